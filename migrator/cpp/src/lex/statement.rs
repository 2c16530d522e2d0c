//! The statements of a function's body.

use super::source::{Source, Span};
use super::word::Word;

/// How deep statements may nest, each `else if` included.
const DEEPEST: usize = 150;

#[derive(Debug)]
pub struct Statement {
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Debug)]
pub enum StatementKind {
    /// An expression, a declaration, a jump or a label.
    Simple,
    Block(Vec<Statement>),
    /// `if`, `for`, `while`, `do` or `switch`, or a macro that is followed by a block.
    Control {
        word: Word,
        /// The opening parenthesis of the condition.
        header: usize,
        body: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
}

impl Statement {
    pub fn parse(source: &Source<'_>, start: usize) -> Option<Statement> {
        parse(source, start, 0)
    }

    /// The statements directly within this one.
    pub fn children(&self) -> Vec<&Statement> {
        match &self.kind {
            StatementKind::Simple => Vec::new(),
            StatementKind::Block(statements) => statements.iter().collect(),
            StatementKind::Control {
                body, otherwise, ..
            } => [&**body].into_iter().chain(otherwise.as_deref()).collect(),
        }
    }
}

fn parse(source: &Source<'_>, start: usize, depth: usize) -> Option<Statement> {
    if depth == DEEPEST || source.ends_group(start) {
        return None;
    }
    let inner = |at| parse(source, at, depth + 1).map(Box::new);
    let word = source.word(start);
    let header = start + 1 + usize::from(source.word(start + 1) == Word::Constexpr);
    let has_header = source.punct(header) == b'(';
    let heads_block = || source.is_identifier(start) && source.punct(source.after(header)) == b'{';
    let (end, kind) = if source.punct(start) == b'{' {
        let (mut statements, mut at) = (Vec::new(), start + 1);
        while at < source.partner(start) {
            let statement = parse(source, at, depth + 1)?;
            at = statement.span.end;
            statements.push(statement);
        }
        (source.after(start), StatementKind::Block(statements))
    } else if word == Word::Do {
        let body = inner(start + 1)?;
        let header = body.span.end + 1;
        if source.word(header - 1) != Word::While || source.punct(header) != b'(' {
            return None;
        }
        (
            simple_end(source, header),
            StatementKind::Control {
                word,
                header,
                body,
                otherwise: None,
            },
        )
    } else if has_header && (word.is_control() || heads_block()) {
        let body = inner(source.after(header))?;
        let has_else = word == Word::If && source.word(body.span.end) == Word::Else;
        let otherwise = if has_else {
            Some(inner(body.span.end + 1)?)
        } else {
            None
        };
        let end = otherwise.as_ref().unwrap_or(&body).span.end;
        (
            end,
            StatementKind::Control {
                word,
                header,
                body,
                otherwise,
            },
        )
    } else {
        match simple_end(source, start) {
            // A macro with no semicolon, such as one for `#pragma unroll`, belongs to the loop after it.
            end if source.punct(end - 1) != b';'
                && source.punct(end - 1) != b':'
                && matches!(source.word(end), Word::For | Word::While) =>
            {
                let rest = inner(end)?;
                (rest.span.end, rest.kind)
            }
            end => (end, StatementKind::Simple),
        }
    };
    Some(Statement {
        span: start..end,
        kind,
    })
}

fn simple_end(source: &Source<'_>, start: usize) -> usize {
    let is_label = source.word(start) == Word::Case || source.punct(start + 1) == b':';
    let mut at = start;
    while !source.ends_group(at) {
        match source.punct(at) {
            b';' => return at + 1,
            b':' if is_label => return at + 1,
            // A macro with no semicolon came before.
            _ if at > start && source.word(at).is_control() => break,
            _ => at = source.after(at),
        }
    }
    at
}
