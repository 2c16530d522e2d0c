//! Text to put around tokens, kept until it is known that the whole function can be rewritten.

use std::collections::BTreeMap;

use crate::lex::{Source, Span, last, one};
use crate::rewrite::layout;
use crate::rewrite::rewriter::Rewriter;

enum Insertion {
    Before(String),
    After(String),
    Instead(String),
    Removal,
    /// The blanks before the token go.
    CloseUp,
    /// With the end of its span.
    Indent(usize, String),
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

    /// Puts `line_break` in place of the blanks before a token, unless that starts a line.
    pub fn break_before(&mut self, source: &Source<'_>, at: usize, line_break: &str) {
        if layout::indent(source.text, source.offset(at)).is_none() {
            self.0.push((at, Insertion::CloseUp));
            self.before(at, line_break);
        }
    }

    /// Indents the lines that start within the span, also those that have been added so far.
    pub fn indent(&mut self, span: Span, step: &str) {
        self.0
            .push((span.start, Insertion::Indent(span.end, step.to_owned())));
    }

    pub fn extend(&mut self, other: Insertions) {
        self.0.extend(other.0);
    }

    pub fn apply(self, rewriter: &mut Rewriter<'_>) {
        // `#pragma unroll` must stay directly before its loop.
        let mut above_pragmas = BTreeMap::<usize, String>::new();
        for (at, insertion) in self.0 {
            match insertion {
                Insertion::Before(text) if rewriter.source.pragma_before(at).is_some() => {
                    above_pragmas.entry(at).or_default().insert_str(0, &text)
                }
                Insertion::Before(text) => rewriter.prepend(at, &text),
                Insertion::Removal => rewriter.remove(one(at)),
                Insertion::After(text) => rewriter.append(at, &text),
                Insertion::Instead(text) => rewriter.replace(at, text),
                Insertion::CloseUp => rewriter.close_up(one(at)),
                Insertion::Indent(end, step) => {
                    rewriter.indent(at..end, &step);
                    for (_, text) in above_pragmas.range_mut(at..end) {
                        layout::indent_added(text, &step);
                    }
                }
            }
        }
        for (at, text) in above_pragmas {
            put_above_pragma(rewriter, at, &text);
        }
    }
}

/// `text` was meant to stand before the token, and may end in that token's new indent.
fn put_above_pragma(rewriter: &mut Rewriter<'_>, at: usize, text: &str) {
    let (source, offset) = (rewriter.source, rewriter.source.offset(at));
    let Some(hash) = source.pragma_before(at) else {
        return;
    };
    let written = layout::line_indent(source.text, offset);
    let added = rewriter
        .changes
        .added_indent(layout::blanks_before(source.text, offset));
    let outer = format!("{added}{written}");
    let inner = match text.rsplit_once('\n') {
        Some((_, blanks)) if blanks.trim().is_empty() => blanks,
        _ => &outer,
    };
    *added = inner.strip_suffix(&written).unwrap_or_default().to_owned();
    let is_indented = !layout::line_indent(source.text, hash.start as usize).is_empty();
    let patch = rewriter.changes.patch(hash);
    patch.joins_previous = true;
    let of_pragma = if is_indented { inner } else { "" };
    let lines = format!("{outer}{}\n{of_pragma}", text.trim_end());
    patch.before.insert_str(0, &lines);
}

/// What separates a new line from the one that starts with this token.
pub fn line_break(source: &Source<'_>, at: usize) -> String {
    let indent =
        layout::indent(source.text, source.offset(at)).filter(|_| source.define_at(at).is_none());
    indent.map_or(" ".into(), |indent| format!("\n{indent}"))
}

/// What separates the parts of a statement: a blank, unless it has several lines already.
pub fn break_within(source: &Source<'_>, span: Span) -> String {
    let (text, at) = (source.text, span.start);
    let is_one_line = !layout::has_line_end(&text[source.byte_range(span)]);
    match is_one_line || source.define_at(at).is_some() {
        true => " ".into(),
        false => format!("\n{}", layout::line_indent(text, source.offset(at))),
    }
}
