//! What the words of a macro's expansion say, for the questions that need no tree.

use graphshift_core::Decoded;

use super::view::FileView;
use crate::index::Choice;
use crate::lex::{Span, Symbol, Word, block_end, declared_scope, read_variants};

/// Tokens with the project's macros replaced, and a space between them.
pub struct Expanded(String);

impl Expanded {
    /// Tokens whose expansion does not end stay as they are.
    pub fn of(view: &FileView<'_>, tokens: Span) -> Expanded {
        Expanded::by(view, tokens, Choice::First)
    }

    pub fn by(view: &FileView<'_>, tokens: Span, choice: Choice) -> Expanded {
        let written = view.source.spell(tokens);
        Expanded(view.context.expand(&written, choice).unwrap_or(written))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Without the parentheses that a macro has around a constant.
    pub fn bare(&self) -> &str {
        self.0.trim_matches(['(', ' ', ')'])
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split(' ')
    }

    pub fn keywords(&self) -> impl Iterator<Item = Word> {
        self.words().map(|word| Word::of(word.as_bytes()))
    }

    pub fn names(&self, name: &str) -> bool {
        self.words().any(|word| word == name)
    }
}

/// Those of the `wanted` names that the macro at the start of a statement declares, each with its scope.
pub fn declared_by_macro(
    view: &FileView<'_>,
    at: usize,
    wanted: impl Fn(Symbol) -> bool,
) -> Vec<(Symbol, Span)> {
    let (source, call) = (view.source, view.source.with_arguments(at));
    let (expanded, mut found) = (Expanded::of(view, call.clone()), Vec::new());
    if !expanded
        .words()
        .any(|word| wanted(Symbol::new(word.as_bytes())))
    {
        return found;
    }
    let mut rest = source.top_level(call.end..usize::MAX);
    let end = rest.find(|&at| source.ends_group(at) || b";{".contains(&source.punct(at)));
    let statement_end = source.after(end.unwrap_or(call.end));
    // The first `;` stands for the statement that the macro may control, and the second for the rest of the block.
    let function = format!("void x() {{ {} ; ; }}", expanded.text());
    let _ = read_variants(&Decoded::new(function.as_bytes()), |inner, outline| {
        let close = inner.code[0].end - 1;
        for name in inner.code[0]
            .clone()
            .filter(|&name| inner.is_identifier(name) && wanted(inner.symbol(name)))
        {
            let end = match declared_scope(inner, outline, name).filter(|_| inner.parent(name) != 0)
            {
                Some(end) if end >= close => block_end(source, source.parent(at), at),
                Some(end) if end == close - 1 => statement_end,
                Some(_) => call.end,
                None => continue,
            };
            found.push((inner.symbol(name), at..end));
        }
    });
    found
}
