//! What macros are to the grammar.

use crate::lex::{Define, Source, Symbol, Word, last, punct};

/// What a macro's use is to the grammar. Of several definitions, the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MacroShape {
    /// Nothing, or only attributes and specifiers.
    Annotation,
    /// A value, a type, or a statement that lacks its semicolon.
    Other,
    /// Whole statements.
    Statement,
    /// The head of a loop or an `if`.
    Header,
}

impl MacroShape {
    pub fn of(source: &Source<'_>, define: &Define) -> MacroShape {
        let mut body = define.body.clone();
        let end = last(&body);
        let mut rest = std::iter::successors(Some(body.start), |&at| annotation_end(source, at));
        match source.punct(end) {
            _ if rest.any(|at| at >= body.end) => MacroShape::Annotation,
            b')' if source.keyword_before(source.partner(end)).is_control()
                && source.word(body.start) != Word::Do =>
            {
                MacroShape::Header
            }
            // An X macro gives whatever its argument does, which is usually statements.
            b')' if source.is_macro_parameter(source.partner(end).max(1) - 1)
                && source.punct(source.partner(end).max(2) - 2) != punct::PASTE =>
            {
                MacroShape::Statement
            }
            b';' | b'}' if body.any(|at| source.punct(at) == b';') => MacroShape::Statement,
            _ => MacroShape::Other,
        }
    }
}

/// The name that a macro's body ends with, alone or called. If that is a macro too, it may decide the shape.
pub fn final_name(source: &Source<'_>, define: &Define) -> Option<Symbol> {
    let end = last(&define.body);
    let name = if source.punct(end) == b')' {
        source.partner(end).max(1) - 1
    } else {
        end
    };
    (define.body.contains(&name) && source.is_identifier(name)).then(|| source.symbol(name))
}

pub trait Macros {
    /// None for a name that the project does not define as a macro.
    fn shape(&self, name: Symbol) -> Option<MacroShape>;
    /// Whether the project has a function or macro of this name, and no type.
    fn may_be_called(&self, name: Symbol) -> bool;
}

/// For text whose macros are expanded.
pub struct NoMacros;

impl Macros for NoMacros {
    fn shape(&self, _: Symbol) -> Option<MacroShape> {
        None
    }

    fn may_be_called(&self, _: Symbol) -> bool {
        false
    }
}

/// The end of what tells the grammar nothing, and which the parser may not know.
pub(super) fn annotation_end(source: &Source<'_>, at: usize) -> Option<usize> {
    match source.word(at) {
        Word::Attribute if source.bytes(at) == b"static_assert" => None,
        word if word.is_annotation() => Some(source.with_arguments(at).end),
        word if word.is_space() => Some(at + 1),
        Word::Restrict | Word::GridConstant | Word::Inline => Some(at + 1),
        Word::Specifier if source.bytes(at).starts_with(b"__") => Some(at + 1),
        _ if source.punct(at) == b'[' && source.punct(at + 1) == b'[' => Some(source.after(at)),
        _ => None,
    }
}
