//! Runs tree-sitter, and masks what it rejects.

use std::cell::RefCell;
use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::text::{Repairs, Role, Text};
use crate::lex::{Source, Span, Word};

/// The parser reports its progress every 100 steps. Good text takes about one step a byte; recovery
/// from errors has no bound of its own.
const BYTES_FOR_A_REPORT: usize = 4;
const FREE_REPORTS: usize = 100;

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new({
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_cpp::LANGUAGE.into()).expect("the grammar fits the library");
        parser
    });
}

/// None if it takes too many steps.
pub(super) fn parse(text: &[u8]) -> Option<Tree> {
    let mut reports = 0..FREE_REPORTS + text.len() / BYTES_FOR_A_REPORT;
    let mut progress = |_: &ParseState| {
        reports
            .next()
            .map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    };
    PARSER.with_borrow_mut(|parser| {
        parser.reset();
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.parse_with_options(
            &mut |offset, _| text.get(offset..).unwrap_or_default(),
            None,
            Some(options),
        )
    })
}

/// Masks the smallest part around each error. Returns false if nothing is left to mask.
pub(super) fn mask_errors(
    source: &Source<'_>,
    text: &Text,
    root: Node<'_>,
    within: &Span,
    repairs: &mut Repairs,
) -> bool {
    let mut masks = Vec::new();
    let (mut pending, mut cursor) = (vec![root], root.walk());
    while let Some(node) = pending.pop() {
        let before = pending.len();
        pending.extend(
            node.children(&mut cursor)
                .filter(|child| child.has_error() || child.is_error()),
        );
        if pending.len() == before {
            // What is missing belongs to the piece before it.
            let offset = if node.is_missing() {
                node.start_byte().max(1) - 1
            } else {
                node.start_byte()
            };
            let piece = text.piece_at(offset);
            masks.extend(mask_around(
                source,
                piece.tokens.start,
                piece.role,
                within,
                repairs,
            ));
        }
    }
    let mut is_changed = false;
    for (tokens, role) in masks {
        let mask = repairs.masked.entry(tokens.start).or_insert((0, role));
        if mask.0 < tokens.end {
            (*mask, is_changed) = ((tokens.end, role), true);
        }
    }
    is_changed
}

/// What parentheses hold, or else the statement, or else the statement around that.
fn mask_around(
    source: &Source<'_>,
    at: usize,
    role: Role,
    within: &Span,
    repairs: &Repairs,
) -> Option<(Span, Role)> {
    let mut member = match source.punct(at) {
        b')' => source.partner(at) + 1,
        b'(' => at + 1,
        _ if source.is_identifier(at) && source.has_arguments(at) => source.arguments_of(at).start,
        _ => at,
    };
    for open in source
        .ancestors(member)
        .take_while(|open| within.contains(open))
    {
        let mask = match source.punct(open) {
            b'(' if source.word(open - 1) != Word::For => {
                Some((source.inside(open), Role::MaskedOperand))
            }
            b'{' if !b"=,(".contains(&source.punct(open - 1)) => Some((
                statement_around(source, open, member),
                Role::MaskedStatement,
            )),
            _ => None,
        };
        let is_new = |(tokens, _): &(Span, Role)| {
            let is_tried = repairs
                .masked
                .get(&tokens.start)
                .is_some_and(|mask| mask.0 >= tokens.end);
            let is_this_mask = role == Role::MaskedStatement && tokens.start == at;
            !(tokens.is_empty() || is_tried || is_this_mask)
        };
        if let Some(mask) = mask.filter(is_new) {
            return Some(mask);
        }
        member = open;
    }
    None
}

/// The tokens of a block from the `;` or block before `member` to the next, with any `else`.
fn statement_around(source: &Source<'_>, open: usize, member: usize) -> Span {
    let block = source.inside(open);
    let ends = |&at: &usize| {
        let next = source.after(at);
        let is_continued = source.word(next) == Word::Else
            || (source.punct(at) == b'{' && b";,".contains(&source.punct(next)));
        b";{".contains(&source.punct(at)) && !is_continued
    };
    let mut start = block.start;
    for end in source
        .top_level(block.clone())
        .filter(ends)
        .map(|at| source.after(at))
    {
        if end > member {
            return start..end;
        }
        start = end;
    }
    start..block.end
}
