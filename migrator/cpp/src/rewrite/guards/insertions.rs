//! Text to put around tokens, kept until it is known that the whole function can be rewritten.

use crate::lex::{Source, Span, last, one};
use crate::rewrite::layout;
use crate::rewrite::rewriter::Rewriter;

enum Insertion {
    Before(String),
    After(String),
    Instead(String),
    Removal,
}

/// They must be added in the order in which they nest, the innermost first.
#[derive(Default)]
pub struct Insertions(Vec<(usize, Insertion)>);

impl Insertions {
    pub fn before(&mut self, at: usize, text: impl Into<String>) {
        self.0.push((at, Insertion::Before(text.into())));
    }

    pub fn after(&mut self, at: usize, text: impl Into<String>) {
        self.0.push((at, Insertion::After(text.into())));
    }

    pub fn instead(&mut self, at: usize, text: impl Into<String>) {
        self.0.push((at, Insertion::Instead(text.into())));
    }

    pub fn wrap(&mut self, span: Span, opening: impl Into<String>, closing: impl Into<String>) {
        self.before(span.start, opening);
        self.after(last(&span), closing);
    }

    /// Only what is added afterwards stays at these tokens.
    pub fn remove(&mut self, span: Span) {
        self.0.extend(span.map(|at| (at, Insertion::Removal)));
    }

    pub fn extend(&mut self, other: Insertions) {
        self.0.extend(other.0);
    }

    pub fn apply(self, rewriter: &mut Rewriter<'_>) {
        for (at, insertion) in self.0 {
            match insertion {
                // `#pragma unroll` must stay directly before its loop.
                Insertion::Before(text) => match rewriter.source.pragma_before(at) {
                    Some(hash) => {
                        let before = &mut rewriter.changes.patch(hash).before;
                        let needs_break = before.is_empty()
                            && !text.trim_end_matches([' ', '\t']).ends_with('\n');
                        *before = format!("{text}{}{before}", if needs_break { "\n" } else { "" });
                    }
                    None => rewriter.prepend(at, &text),
                },
                Insertion::Removal => rewriter.remove(one(at)),
                Insertion::After(text) => rewriter.append(at, &text),
                Insertion::Instead(text) => rewriter.replace(at, text),
            }
        }
    }
}

/// What separates a new line from the one that starts with this token.
pub fn line_break(source: &Source<'_>, at: usize) -> String {
    let indent =
        layout::indent(source.text, source.offset(at)).filter(|_| source.define_at(at).is_none());
    indent.map_or(" ".into(), |indent| format!("\n{indent}"))
}
