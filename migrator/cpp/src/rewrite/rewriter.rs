//! What a rule works through.

use graphshift_core::{Code, Diagnostic, Severity};

use super::changes::Changes;
use super::layout;
use crate::analysis::FileView;
use crate::index::{Traits, qualifier_note};
use crate::lex::{Source, Span, Word, last, one};

pub struct Rewriter<'a> {
    pub view: &'a FileView<'a>,
    pub source: &'a Source<'a>,
    pub changes: Changes,
    /// The first token of each error so far.
    pub errors: Vec<(usize, &'static Code)>,
}

impl<'a> Rewriter<'a> {
    pub fn new(view: &'a FileView<'a>) -> Rewriter<'a> {
        Rewriter {
            view,
            source: view.source,
            changes: Changes::new(),
            errors: Vec::new(),
        }
    }

    pub fn report(
        &mut self,
        code: &'static Code,
        span: Span,
        message: impl Into<String>,
        help: &str,
    ) {
        let diagnostic =
            Diagnostic::new(code, self.source.byte_range(span.clone()), message).with_help(help);
        self.push(span.start, diagnostic);
    }

    /// What no build compiles needs no person, and what only HIP's does is not CUDA.
    pub fn push(&mut self, at: usize, mut diagnostic: Diagnostic) {
        let conditionals = self.source.conditionals;
        if conditionals.is_for_hip(diagnostic.range.start) {
            return;
        }
        if conditionals.is_dead(diagnostic.range.start) {
            diagnostic.severity = Severity::Warning;
        }
        if diagnostic.severity == Severity::Error {
            self.errors.push((at, diagnostic.code));
        }
        self.changes.diagnostics.push(diagnostic);
    }

    pub fn count(&mut self, at: usize, name: &str) {
        self.changes.count(self.source.offset(at), name);
    }

    pub fn replace(&mut self, at: usize, text: impl Into<String>) {
        self.changes.patch(self.source.token(at)).text = Some(text.into());
    }

    /// Whether the name was taken for CUDA's, and not for the project's own.
    pub fn is_renamed(&self, at: usize) -> bool {
        self.changes
            .patch_at(self.source.offset(at))
            .is_some_and(|patch| patch.text.is_some())
    }

    /// Removes tokens. The comments between them stay.
    pub fn remove(&mut self, span: Span) {
        for at in span {
            self.changes
                .patch(self.source.token(at))
                .remove(self.source.is_in_directive(at));
        }
    }

    /// Takes away the blanks before each token.
    pub fn close_up(&mut self, span: Span) {
        for at in span {
            self.changes.patch(self.source.token(at)).joins_previous = true;
        }
    }

    /// Removes one of CUDA's keywords, with its arguments. A macro stays, as its definition loses the keyword.
    pub fn drop_keyword(&mut self, at: usize) {
        if !self.source.is_identifier(at) {
            self.remove(if self.source.word(at) == Word::Tuning {
                self.source.with_arguments(at)
            } else {
                one(at)
            });
            self.count(at, &self.source.string(at));
            if self.is_meaning_of_macro(at) {
                self.replace(at, qualifier_note(&self.source.string(at)));
            }
        }
    }

    /// Whether a macro stands for this qualifier, which files that migrate later must still know.
    fn is_meaning_of_macro(&self, at: usize) -> bool {
        let source = self.source;
        let stands_for = |name| self.view.traits(name).contains(Traits::written(source, at));
        source.word(at).is_space()
            && source
                .define_at(at)
                .is_some_and(|found| stands_for(found.name))
    }

    /// Puts text before a token, outside what was put there earlier.
    pub fn prepend(&mut self, at: usize, text: &str) {
        self.changes
            .patch(self.source.token(at))
            .before
            .insert_str(0, text);
    }

    /// Puts text after a token, outside what was put there earlier.
    pub fn append(&mut self, at: usize, text: &str) {
        self.changes
            .patch(self.source.token(at))
            .after
            .push_str(text);
    }

    pub fn wrap(&mut self, span: Span, opening: &str, closing: &str) {
        self.prepend(span.start, opening);
        self.append(last(&span), closing);
    }

    /// Indents the lines that start within the span, and those that rules have added there.
    pub fn indent(&mut self, span: Span, step: &str) {
        let source = self.source;
        for at in span.start + 1..span.end {
            let gap = source.token(at - 1).end as usize..source.offset(at);
            for start in layout::lines_to_indent(source.text, gap) {
                *self.changes.added_indent(start) += step;
            }
        }
        for patch in self.changes.patches_in(source.byte_range(span)) {
            let texts = [&mut patch.before, &mut patch.after].into_iter();
            texts
                .chain(&mut patch.text)
                .for_each(|text| layout::indent_added(text, step));
        }
    }

    /// The tokens as they are migrated so far, on one line.
    pub fn render(&self, tokens: impl IntoIterator<Item = usize>) -> String {
        let (mut text, mut previous) = (String::new(), 0);
        for at in tokens {
            let written = self.source.string(at);
            let word = self
                .changes
                .patch_at(self.source.offset(at))
                .map_or(written.clone(), |patch| patch.apply(&written));
            if word.is_empty() {
                continue;
            }
            let touches = at == previous + 1 && self.source.touches_previous(at);
            let closes_up = at != previous + 1 && word.starts_with(['[', ')']);
            if !text.is_empty() && !touches && !closes_up {
                text.push(' ');
            }
            text += &word;
            previous = at;
        }
        text
    }
}
