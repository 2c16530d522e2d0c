//! Lambdas and `decltype` would see that a reference stands for the variable.

use std::collections::BTreeSet;

use crate::analysis::{Expanded, Hiding};
use crate::lex::{Declarator, Source, Span, Word, last, one};
use crate::rewrite::declared_types::{
    keep_declared_type, may_hide_decltype, report_hidden_decltype,
};
use crate::rewrite::rewriter::Rewriter;

/// What stands for the variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StandIn {
    /// A reference that is a constant expression, and so is never captured.
    Constant,
    Reference,
    Pointer,
}

pub fn rewrite(rewriter: &mut Rewriter<'_>, declarator: &Declarator, stand_in: StandIn) {
    let (view, source) = (rewriter.view, rewriter.source);
    let declared = last(&declarator.name);
    let scope = scope(source, declarator.end);
    let lambdas: Vec<Span> = scope
        .clone()
        .filter(|&at| stand_in != StandIn::Constant && source.punct(at) == b'[')
        .filter_map(|open| source.lambda_at(open).map(|lambda| open..lambda.end))
        .collect();
    let function = view
        .outline
        .function_at(declared)
        .map_or(scope.clone(), |found| found.head.start..found.end);
    let has_decltype = || {
        view.sites_in(function)
            .iter()
            .any(|site| site.word == Word::Decltype)
    };
    if lambdas.is_empty() && !may_hide_decltype(view) && !has_decltype() {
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
            } else {
                report_hidden_decltype(rewriter, at, &name);
            }
            let around = lambdas
                .iter()
                .filter(|lambda| (source.after(lambda.start)..lambda.end).contains(&at))
                .filter(|_| {
                    is_named
                        || (view.is_macro(at)
                            && Expanded::of(view, source.with_arguments(at)).names(&name))
                });
            capturing.extend(around.map(|lambda| lambda.start));
        }
    }
    for open in capturing {
        capture(rewriter, open, &name, stand_in == StandIn::Pointer);
    }
}

/// From a token to the end of its block. Empty outside blocks.
pub fn scope(source: &Source<'_>, from: usize) -> Span {
    match source.parent(from) {
        0 => from..from,
        open => from..source.partner(open).max(from),
    }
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
