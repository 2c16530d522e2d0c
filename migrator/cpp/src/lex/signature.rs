//! The parameters of functions and templates.

use super::declaration::is_nested_declarator;
use super::lexer::punct;
use super::source::{Source, Span};
use super::word::Word;

#[derive(Debug, Clone)]
pub struct Parameter {
    pub span: Span,
    /// Where there is no name, this is empty and says where one would stand.
    pub name: Span,
    pub is_pack: bool,
}

/// The parameters in the parentheses or angle brackets at `open`.
pub fn parameters(source: &Source<'_>, open: usize) -> Vec<Parameter> {
    let of_template = source.punct(open) == b'<';
    let list = match of_template {
        true => open + 1..source.angle_end(open).unwrap_or(open),
        false => source.inside(open),
    };
    if list.len() == 1 && source.bytes(list.start) == b"void" {
        return Vec::new();
    }
    let pieces = source
        .split_list(list)
        .into_iter()
        .filter(|piece| !piece.is_empty());
    pieces
        .map(|piece| parameter(source, piece, of_template))
        .collect()
}

fn parameter(source: &Source<'_>, span: Span, of_template: bool) -> Parameter {
    let (mut name, mut has_type, mut is_pack) = (None, false, false);
    let (mut at, mut end) = (span.start, span.end);
    while at < end {
        let token = source.token(at);
        let mut next = source.after(at);
        match (token.word, token.punct) {
            (Word::Other, b'[') if source.punct(at + 1) == b'[' => {}
            (_, b'(') if is_nested_declarator(source, at) => {
                (next, end) = (at + 1, source.partner(at))
            }
            (_, b'=' | b'[') => end = at,
            (_, b'(') if name.is_some() => end = at,
            (_, b'*' | b'&') => name = None,
            (_, punct::ELLIPSIS) => (name, is_pack) = (None, true),
            (Word::Template, _) => next = source.after_angles(at + 1),
            (Word::Typename | Word::ClassKey, _) => has_type = of_template,
            (Word::BuiltInType | Word::Auto | Word::Decltype, _) => (name, has_type) = (None, true),
            (Word::Other, _) if token.is_identifier() || token.punct == punct::SCOPE => {
                next = source.name_end(at).min(end);
                let is_plain =
                    (at..next).all(|at| !matches!(source.punct(at), punct::SCOPE | b'<'));
                let is_macro_call = source.punct(next) == b'(' && source.looks_like_macro(at);
                name = (has_type && is_plain && !is_macro_call).then_some(at..next);
                has_type = true;
            }
            _ => {}
        }
        at = next.max(at + 1);
    }
    Parameter {
        span,
        name: name.unwrap_or(end..end),
        is_pack,
    }
}
