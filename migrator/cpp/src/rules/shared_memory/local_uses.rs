//! A function's `__shared__` variable has static storage, and the reference that stands for it does not.
//! Lambdas and `decltype` would see the difference.

use std::collections::BTreeSet;

use crate::analysis::{FileView, Hiding};
use crate::index::Choice;
use crate::lex::{Declaration, Declarator, Source, Span, Word, last, one};
use crate::rewrite::{Rewriter, has_built_in_type, keep_declared_type};

pub fn rewrite(
    rewriter: &mut Rewriter<'_>,
    declaration: &Declaration,
    declarator: &Declarator,
    is_dynamic: bool,
) {
    let (view, source) = (rewriter.view, rewriter.source);
    let declared = last(&declarator.name);
    let scope = scope(source, declarator.end);
    // A constant reference is never captured.
    let is_constant = !is_dynamic && has_built_in_type(source, declaration);
    let lambdas: Vec<Span> = scope
        .clone()
        .filter(|&at| !is_constant && source.punct(at) == b'[')
        .filter_map(|open| source.lambda_at(open).map(|lambda| open..lambda.end))
        .collect();
    if lambdas.is_empty() && !scope.clone().any(|at| source.word(at) == Word::Decltype) {
        return;
    }
    let (name, symbol) = (source.string(declared), source.symbol(declared));
    let (mut hiding, mut capturing) = (Hiding::<()>::default(), BTreeSet::new());
    for at in scope.filter(|&at| view.is_free_name(at) && !source.follows_scope(at)) {
        let is_named = source.symbol(at) == symbol;
        if is_named && let Some(inner) = view.declared_scope(at) {
            hiding.declare(symbol, inner, ());
        } else if hiding.innermost(symbol, at).is_none() {
            if is_named {
                keep_declared_type(rewriter, one(at));
            }
            let around = lambdas
                .iter()
                .filter(|lambda| (source.after(lambda.start)..lambda.end).contains(&at))
                .filter(|_| is_named || expands_to(view, at, &name));
            capturing.extend(around.map(|lambda| lambda.start));
        }
    }
    let is_pointer = is_dynamic && declarator.is_array(source);
    for open in capturing {
        capture(rewriter, open, &name, is_pointer);
    }
}

/// From a token to the end of its block. Empty outside blocks.
pub fn scope(source: &Source<'_>, from: usize) -> Span {
    match source.parent(from) {
        0 => from..from,
        open => from..source.partner(open).max(from),
    }
}

fn expands_to(view: &FileView<'_>, at: usize, name: &str) -> bool {
    let call = || view.source.spell(view.source.with_arguments(at));
    view.is_macro(at)
        && view
            .context
            .expand(&call(), Choice::First)
            .is_some_and(|text| {
                text.split(|found: char| !found.is_alphanumeric() && found != '_')
                    .any(|word| word == name)
            })
}

/// Captures a pointer by value and a reference by reference, unless the lambda's default does so.
fn capture(rewriter: &mut Rewriter<'_>, open: usize, name: &str, is_pointer: bool) {
    let source = rewriter.source;
    let (default, prefix) = if is_pointer { (b'=', "") } else { (b'&', "&") };
    if source.punct(open + 1) == default && b",]".contains(&source.punct(open + 2)) {
        return;
    }
    let end = source.partner(open) - 1;
    let is_empty = end == open && rewriter.render(one(open)) == "[";
    let comma = if is_empty { "" } else { ", " };
    rewriter.append(end, &format!("{comma}{prefix}{name}"));
}
