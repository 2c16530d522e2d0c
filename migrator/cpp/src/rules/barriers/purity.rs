//! What an inactive thread, whose variables may hold anything, can still evaluate.

use super::survey::Survey;
use super::uniformity::{is_assignment, is_increment};
use crate::lex::{Declarator, Source, Span, TokenKind, Word, punct};

/// Functions that are safe to call with any values.
const HARMLESS: [&[u8]; 8] = [
    b"min",
    b"max",
    b"abs",
    b"size_t",
    b"this_thread_block",
    b"tiled_partition",
    b"thread_rank",
    b"size",
];

/// Whether the token reads no memory, changes nothing and cannot trap.
pub fn is_pure(source: &Source<'_>, at: usize) -> bool {
    let before = source.token(at - 1);
    match source.punct(at) {
        b'[' | punct::ARROW => false,
        b'*' => {
            let follows_cast = before.punct == b')' && source.punct(at - 2) == b'*';
            let follows_value = matches!(before.kind, TokenKind::Name | TokenKind::Number)
                || b")]".contains(&before.punct);
            (follows_value && !follows_cast) || b")>".contains(&source.punct(at + 1))
        }
        b'/' | b'%' => {
            let divisor = source.bytes(at + 1);
            source.token(at + 1).kind == TokenKind::Number
                || source.looks_like_macro(at + 1)
                || matches!(divisor, b"blockDim" | b"gridDim" | b"warpSize")
        }
        b'(' => {
            let templated = source.angle_start(at - 1).filter(|_| before.punct == b'>');
            let callee = templated.unwrap_or(at) - 1;
            let name = source.bytes(callee);
            !source.is_identifier(callee) || HARMLESS.contains(&name) || name.starts_with(b"make_")
        }
        _ => !is_assignment(source, at) && !is_increment(source, at),
    }
}

pub fn is_harmless_value(source: &Source<'_>, value: Span, declarator: &Declarator) -> bool {
    if source.punct(value.start) == b'[' {
        // A lambda does nothing until it is called.
        return true;
    }
    // Taking an element's address reads nothing.
    let takes_address = declarator.has_prefix(source, b'&') || source.punct(value.start) == b'&';
    let is_outer_index =
        |at| takes_address && source.punct(at) == b'[' && source.parent(at) < value.start;
    value
        .clone()
        .all(|at| is_pure(source, at) || is_outer_index(at))
}

/// Whether threads that have skipped work still evaluate the header as the others do. The counters
/// of the `stalled` headers stop in inactive threads.
pub fn is_settled_header(
    source: &Source<'_>,
    survey: &Survey<'_>,
    word: Word,
    header: usize,
    stalled: &[Span],
) -> bool {
    let condition = survey.condition(word, header);
    let steps = |at| word == Word::For && (is_assignment(source, at) || is_increment(source, at));
    let ends_by_itself = word == Word::If
        || (word == Word::For
            && !condition.is_empty()
            && condition.end + 1 < source.partner(header));
    ends_by_itself
        && source
            .inside(header)
            .all(|at| steps(at) || is_settled(source, survey, at, stalled, 0))
}

/// Whether the token is pure and, if a variable, has one value which no guard withholds.
fn is_settled(
    source: &Source<'_>,
    survey: &Survey<'_>,
    at: usize,
    stalled: &[Span],
    depth: usize,
) -> bool {
    const DEEPEST: usize = 4;
    if !source.is_identifier(at) || source.is_member_access(at) {
        return is_pure(source, at);
    }
    let uniformity = &survey.uniformity;
    let mut value = uniformity.initial_value(at).unwrap_or_default();
    depth < DEEPEST
        && !uniformity.is_reassigned(at)
        && !uniformity.is_declared_in(at, stalled)
        && value.len() < 30
        && value.all(|at| is_settled(source, survey, at, stalled, depth + 1))
}
