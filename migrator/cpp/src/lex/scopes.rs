//! Whether a name is declared where it stands, and how far that declaration reaches, for the places
//! that have no tree: the first pass, host code, macro bodies and the outline.

use super::declaration::{Declaration, is_nested_declarator, statement_start};
use super::lexer::punct;
use super::outline::Outline;
use super::source::Source;
use super::word::Word;

/// How far behind its captures or parameters a lambda's body is sought.
const LONGEST_TAIL: usize = 12;

/// False where the neighbours rule out that the name is being declared.
pub fn may_be_declared(source: &Source<'_>, at: usize) -> bool {
    let before = source.punct(at - 1);
    let may_precede =
        source.is_name(at - 1) || b"*&>,{})[".contains(&before) || before == punct::ELLIPSIS;
    let may_follow = b"=;,({[):}]".contains(&source.punct(at + 1))
        || source.word(at + 1).is_annotation()
        || source.is_boundary(at + 1);
    may_precede && may_follow
}

/// If the name at `at` is being declared, the token at which its scope ends.
pub fn declared_scope(source: &Source<'_>, outline: &Outline, at: usize) -> Option<usize> {
    let (before, next) = (source.token(at - 1), source.punct(at + 1));
    let parent = source.parent(at);
    if let Some(function) = outline
        .function_at(at)
        .filter(|function| function.word == at)
    {
        // A macro's call that is followed by a block has no return type.
        return (function.name.start > function.head.start || function.in_class)
            .then(|| block_end(source, parent, at));
    }
    if let Some((list, end)) = outline.template_at(at) {
        return names_parameter(source, list.start, at).then_some(*end);
    }
    if matches!(
        before.word,
        Word::ClassKey | Word::Enum | Word::Namespace | Word::Using
    ) {
        let is_defined = b"{:=;".contains(&next) || source.bytes(at + 1) == b"final";
        let is_used = source.word(at - 2) == Word::Using;
        return (is_defined && !is_used).then(|| block_end(source, parent, at));
    }
    let binds = source.punct(parent) == b'['
        && (parent.saturating_sub(2)..parent).any(|at| source.word(at) == Word::Auto);
    if binds {
        return Some(block_end(
            source,
            source
                .ancestors(parent)
                .find(|&open| source.punct(open) == b'{')
                .unwrap_or(0),
            at,
        ));
    }
    // A call after a macro that needs no semicolon.
    let follows_macro =
        before.punct == b')' && source.is_identifier(source.partner(at - 1).max(1) - 1);
    let is_in_body =
        || (outline.function_at(at)).is_some_and(|found| found.body.is_some_and(|open| open < at));
    if !may_be_declared(source, at) || (follows_macro && next == b'(' && is_in_body()) {
        return None;
    }
    let parent = if is_nested_declarator(source, parent) {
        source.parent(parent)
    } else {
        parent
    };
    let member = if source.parent(at) == parent {
        at
    } else {
        source.parent(at)
    };
    // `{a * b}` and a macro's body `a * b` are products.
    let is_complete = |found: &Declaration| {
        b";:".contains(&source.punct(found.end))
            || source.punct(parent) == b'('
            || (source.is_boundary(found.end) && (next == b'=' || !b"*&".contains(&before.punct)))
    };
    let declares = || {
        Declaration::around(source, member)
            .filter(is_complete)
            .is_some_and(|found| {
                found
                    .declarators
                    .iter()
                    .any(|declarator| declarator.name == (at..at + 1))
            })
    };
    match source.punct(parent) {
        b'(' if source.word(parent - 1).is_control() => {
            let is_first = statement_start(source, member) == Some(parent + 1);
            let has_value = source.word(parent - 1) == Word::For || b"={".contains(&next);
            (is_first && has_value && declares()).then(|| controlled_end(source, parent))
        }
        b'(' => {
            parameter_scope(source, outline, parent).filter(|_| names_parameter(source, parent, at))
        }
        b'[' if next == b'=' && b"[,&".contains(&before.punct) => {
            let mut rest = source
                .top_level(source.after(parent)..usize::MAX)
                .take(LONGEST_TAIL);
            rest.find(|&at| source.punct(at) == b'{')
                .map(|body| source.after(body))
        }
        b'[' => None,
        b'{' if b"{,".contains(&before.punct) && is_enumeration(source, parent) => {
            Some(block_end(source, source.parent(parent), at))
        }
        _ => declares().then(|| block_end(source, parent, at)),
    }
}

/// Whether the name ends a parameter of the list at `open`, after a type and before any default.
fn names_parameter(source: &Source<'_>, open: usize, at: usize) -> bool {
    const LONGEST_PARAMETER: usize = 100;
    let earlier = (open + 1..at).rev().take(LONGEST_PARAMETER);
    let mut parameter = earlier.take_while(|&other| {
        source.punct(other) != b',' || source.parent(other) != source.parent(at)
    });
    let before = source.token(at - 1);
    let is_tag =
        matches!(before.word, Word::ClassKey | Word::Typename) && source.punct(open) != b'<';
    let follows_type = (source.is_name(at - 1) && !is_tag)
        || b"*&>)".contains(&before.punct)
        || before.punct == punct::ELLIPSIS;
    follows_type
        && b",)=[>".contains(&source.punct(at + 1))
        && parameter.all(|other| source.punct(other) != b'=')
}

/// The end of what the condition at `header` controls.
fn controlled_end(source: &Source<'_>, header: usize) -> usize {
    let mut rest = source
        .top_level(source.after(header)..usize::MAX)
        .take_while(|&at| !source.ends_group(at));
    let last = rest.find(|&at| {
        b";{".contains(&source.punct(at)) && source.word(source.after(at)) != Word::Else
    });
    last.map_or(source.partner(header), |last| source.after(last))
}

pub fn block_end(source: &Source<'_>, open: usize, at: usize) -> usize {
    // Its members belong to the scope around it.
    if source.is_anonymous_union(open) {
        return block_end(source, source.parent(open), at);
    }
    if open != 0 {
        return source.partner(open);
    }
    let code = source
        .code
        .get(source.code.partition_point(|code| code.end <= at));
    let run = code.or(source.define_at(at).map(|define| &define.body));
    run.map_or(at, |run| run.end)
}

fn is_enumeration(source: &Source<'_>, open: usize) -> bool {
    let head = (1..open).rev().take(8);
    head.take_while(|&at| source.is_name(at) || matches!(source.punct(at), b':' | punct::SCOPE))
        .any(|at| source.word(at) == Word::Enum)
}

/// The end of the function or lambda whose parameters these are.
fn parameter_scope(source: &Source<'_>, outline: &Outline, open: usize) -> Option<usize> {
    if let Some(function) = outline
        .function_at(open)
        .filter(|function| function.parameters == open)
    {
        return Some(function.end);
    }
    // Lambdas, handlers and the methods of local classes have their body close behind.
    let mut tail = source
        .top_level(source.after(open)..usize::MAX)
        .take(LONGEST_TAIL);
    let body = tail.find(|&at| {
        !source.is_name(at) && !matches!(source.punct(at), punct::ARROW | punct::SCOPE)
    });
    match body.filter(|&at| source.punct(at) == b'{') {
        Some(body) => Some(source.after(body)),
        None => {
            is_nested_declarator(source, source.partner(open - 1)).then(|| source.partner(open))
        }
    }
}
