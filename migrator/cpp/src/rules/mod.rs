//! The second pass: the rules, applied to one variant of a file.
//!
//! Names are renamed first, so that the structural rules move text that is already migrated.

mod barriers;
mod changes;
mod conditions;
mod device_variables;
mod handover;
mod hazards;
mod includes;
mod kernels;
mod launches;
mod layout;
mod names;
mod namespaces;
mod pasting;
mod qualifiers;
mod shared_memory;
mod variables;

use std::ops::Range;

pub use changes::Changes;

use crate::index::{Context, Traits, device_lambda};
use crate::lex::{Function, Outline, Source, Span, Word};
use graphshift_core::{Code, Diagnostic, RuleSet, Severity};

pub fn rewrite(
    source: &Source<'_>,
    outline: &Outline,
    context: &Context<'_>,
    rules: &RuleSet,
) -> Changes {
    let specifiers = outline
        .functions
        .iter()
        .map(|function| specifiers_of(function, source, context));
    let mut rewriter = Rewriter {
        source,
        outline,
        context,
        rules,
        specifiers: specifiers.collect(),
        device_lambdas: Vec::new(),
        changes: Changes::new(),
    };
    includes::rewrite(&mut rewriter);
    let found = names::rewrite(&mut rewriter);
    qualifiers::rewrite(&mut rewriter, &found.qualifiers);
    for open in found.launches.into_iter().rev() {
        launches::rewrite(&mut rewriter, open);
    }
    for (at, function) in outline.functions.iter().enumerate() {
        let specifiers = rewriter.specifiers[at];
        if specifiers.contains(Traits::KERNEL) {
            kernels::rewrite(&mut rewriter, function);
        }
        if specifiers.intersects(Traits::ON_DEVICE) {
            barriers::rewrite(&mut rewriter, function, specifiers.contains(Traits::KERNEL));
            hazards::check_lockstep(&mut rewriter, function);
            handover::check(&mut rewriter, function);
        }
        if specifiers & (Traits::DEVICE | Traits::HOST) == Traits::DEVICE {
            hazards::check_recursion(&mut rewriter, function);
        }
    }
    conditions::rewrite(&mut rewriter);
    rewriter.changes
}

fn specifiers_of(function: &Function, source: &Source<'_>, context: &Context<'_>) -> Traits {
    let written = context.specifiers(source, function.head.clone());
    let key = source.symbol(function.word).within(function.owner);
    match !function.in_class && context.traits(key).contains(Traits::DEVICE_METHOD) {
        true => written | Traits::DEVICE,
        false => written,
    }
}

/// Where code runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    Host,
    Device,
    Both,
    /// Outside functions, or in a macro that device code does not use.
    Unknown,
}

struct Rewriter<'a> {
    source: &'a Source<'a>,
    outline: &'a Outline,
    context: &'a Context<'a>,
    rules: &'a RuleSet,
    /// Those of each function of the outline.
    specifiers: Vec<Traits>,
    device_lambdas: Vec<Span>,
    changes: Changes,
}

impl Rewriter<'_> {
    fn note_lambda(&mut self, at: usize) {
        if self.source.word(at) == Word::Device || self.source.is_identifier(at) {
            self.device_lambdas.extend(device_lambda(self.source, at));
        }
    }

    fn side(&self, at: usize) -> Side {
        let started = self
            .device_lambdas
            .partition_point(|lambda| lambda.start <= at);
        if started > 0 && self.device_lambdas[started - 1].contains(&at) {
            return Side::Both;
        }
        let specifiers = self
            .outline
            .function_index(at)
            .map(|index| self.specifiers[index]);
        match (specifiers, self.source.define_at(at)) {
            (Some(found), _) if found.contains(Traits::DEVICE | Traits::HOST) => Side::Both,
            (Some(found), _) if found.intersects(Traits::ON_DEVICE) => Side::Device,
            (_, Some(define))
                if self
                    .context
                    .is_used_on_device(self.source.symbol(define.name)) =>
            {
                Side::Both
            }
            (Some(_), None) => Side::Host,
            _ => Side::Unknown,
        }
    }

    fn may_run_on_device(&self, at: usize) -> bool {
        matches!(self.side(at), Side::Device | Side::Both)
    }

    fn traits(&self, at: usize) -> Traits {
        self.context.traits(self.source.symbol(at))
    }

    fn bytes(&self, span: Span) -> Range<usize> {
        let start = self.source.offset(span.start);
        start..(self.source.token(span.end.max(span.start + 1) - 1).end as usize).max(start)
    }

    fn report(&mut self, code: &'static Code, span: Span, message: impl Into<String>, help: &str) {
        let diagnostic = Diagnostic::new(code, self.bytes(span), message).with_help(help);
        self.push(diagnostic);
    }

    /// What no build compiles needs no person.
    fn push(&mut self, mut diagnostic: Diagnostic) {
        if self.source.conditionals.is_dead(diagnostic.range.start) {
            diagnostic.severity = Severity::Warning;
        }
        self.changes.diagnostics.push(diagnostic);
    }

    fn count(&mut self, at: usize, name: &str) {
        self.changes.count(self.source.offset(at), name);
    }

    fn replace(&mut self, at: usize, text: impl Into<String>) {
        self.changes.patch(self.source.token(at)).text = Some(text.into());
    }

    /// Removes tokens. The comments between them stay.
    fn remove(&mut self, span: Span) {
        for at in span {
            let in_directive = self.source.code.last().is_some_and(|code| at > code.end);
            self.changes
                .patch(self.source.token(at))
                .remove(in_directive);
        }
    }

    /// Puts text before a token, outside what was put there earlier.
    fn prepend(&mut self, at: usize, text: &str) {
        self.changes
            .patch(self.source.token(at))
            .before
            .insert_str(0, text);
    }

    /// Puts text after a token, outside what was put there earlier.
    fn append(&mut self, at: usize, text: &str) {
        self.changes
            .patch(self.source.token(at))
            .after
            .push_str(text);
    }

    fn wrap(&mut self, span: Span, opening: &str, closing: &str) {
        self.prepend(span.start, opening);
        self.append(span.end - 1, closing);
    }

    /// The tokens as they are migrated so far, on one line.
    fn render(&self, tokens: impl IntoIterator<Item = usize>) -> String {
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
