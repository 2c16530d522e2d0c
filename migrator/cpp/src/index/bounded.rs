//! Declarations that may give launch bounds to a kernel that is defined elsewhere. Each head is kept
//! as a macro, so that the definition's file can expand it like one that it names itself.

use super::collect::Collector;
use super::macros::Macro;
use crate::lex::{Define, Function, Source, Symbol, Word};

/// The name of the macro that stands for the heads of the function's declarations.
pub fn bounded_declaration(source: &Source<'_>, function: &Function) -> String {
    format!("gs_declaration_of_{}", source.string(function.word))
}

impl Collector<'_> {
    pub fn note_launch_bounds(&mut self, function: &Function) {
        let source = self.source;
        let head = function.head.start..function.name.start;
        let may_have_bounds =
            |at| source.word(at) == Word::LaunchBounds || source.looks_like_macro(at);
        if function.body.is_some()
            || function.in_class
            || source.is_in_directive(function.word)
            || source.is_split(head.start, head.end)
            || !source.outside_angles(head.clone()).any(may_have_bounds)
        {
            return;
        }
        let define = Define {
            name: function.word,
            parameters: None,
            body: head,
        };
        let name = Symbol::new(bounded_declaration(source, function).as_bytes());
        self.summary
            .macros
            .entry(name)
            .or_default()
            .push(Macro::new(source, &define));
    }
}
