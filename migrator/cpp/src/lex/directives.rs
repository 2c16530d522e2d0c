//! The tests of `#if` and its kin.

use super::source::{Source, Span};

/// How a directive asks whether a macro is defined.
pub enum DefinedTest {
    /// With the word `ifdef` or `ifndef`.
    Directive { word: usize, is_negated: bool },
    /// `defined NAME` or `defined(NAME)`.
    Operator(Span),
}

impl Source<'_> {
    /// The word of the first `#include` that lies among these tokens.
    pub fn include_within(&self, span: Span) -> Option<usize> {
        let bytes = self.byte_range(span);
        let is_before = |directive: &Span| self.offset(directive.start) < bytes.start;
        let later = self.directives[self.directives.partition_point(is_before)..].iter();
        later
            .map(|directive| directive.start)
            .take_while(|&word| self.offset(word) < bytes.end)
            .find(|&word| self.bytes(word) == b"include")
    }

    /// Whether the directive opens a branch that has a condition.
    pub fn is_test(&self, directive: &Span) -> bool {
        let word = self.bytes(directive.start);
        word.starts_with(b"if") || word.starts_with(b"elif")
    }

    /// The names in a test or an `#undef`.
    pub fn macros_named_by(&self, directive: &Span) -> impl Iterator<Item = usize> {
        let names_macros = self.is_test(directive) || self.bytes(directive.start) == b"undef";
        directive
            .clone()
            .skip(1)
            .filter(move |&at| names_macros && self.is_name(at))
    }

    /// Whether the branch is compiled only where all the macros of its test are defined.
    pub fn requires_its_macros(&self, directive: &Span) -> bool {
        !self.bytes(directive.start).ends_with(b"ndef")
            && !directive.clone().any(|at| b"!|".contains(&self.punct(at)))
    }

    pub fn defined_test(&self, name: usize) -> Option<DefinedTest> {
        let word = name - 1 - usize::from(self.punct(name - 1) == b'(');
        match self.bytes(word) {
            b"ifdef" => Some(DefinedTest::Directive {
                word,
                is_negated: false,
            }),
            b"ifndef" => Some(DefinedTest::Directive {
                word,
                is_negated: true,
            }),
            b"defined" => Some(DefinedTest::Operator(word..self.after(word + 1))),
            _ => None,
        }
    }
}
