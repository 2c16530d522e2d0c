//! Qualified names such as `cub::DeviceScan::InclusiveSum`.
//!
//! The longest row that matches decides. One with a replacement stands for all the words that it
//! matches; otherwise only the namespace is renamed. Behind an alias or `using namespace`, which are
//! themselves renamed, a row can only report and ask for its header.

use graphshift_core::{Rule, Status};

use crate::index::Traits;
use crate::lex::{Span, one};
use crate::rewrite::Rewriter;

/// Returns the token after what it dealt with.
pub(super) fn rewrite(rewriter: &mut Rewriter<'_>, at: usize, namespace: &Rule) -> usize {
    let source = rewriter.source;
    let is_own = namespace.replacement.is_empty() && rewriter.view.traits(at).contains(Traits::OWN);
    let is_standard = source
        .path_words(at)
        .nth(1)
        .is_some_and(|word| source.bytes(word) == b"std");
    if source.namespace_role(at).is_none() || (is_own && !is_standard) {
        return one(at).end;
    }
    match longest_row(rewriter, at, &namespace.name) {
        Some((rule, tokens, name)) if !rule.replacement.is_empty() => {
            rewriter.apply_row(tokens.clone(), rule, &name);
            return tokens.end;
        }
        Some((rule, tokens, name)) if rule.status == Status::Unsupported => {
            rewriter.report_row(tokens, rule, &name)
        }
        _ if namespace.status == Status::Unsupported => {
            let name = source.spell(
                at..source
                    .path_words(at)
                    .last()
                    .map_or(at, |word| one(word).end),
            );
            rewriter.apply_row(one(at), namespace, &name);
        }
        found => {
            rewriter.apply_row(one(at), namespace, &namespace.name);
            if let Some((rule, tokens, name)) = found {
                rewriter.report_row(tokens, rule, &name);
            }
        }
    }
    one(at).end
}

pub(super) fn check_alias(rewriter: &mut Rewriter<'_>, at: usize) {
    let path = rewriter.view.context.aliased(rewriter.source.symbol(at));
    if let Some((rule, tokens, name)) = path.and_then(|path| longest_row(rewriter, at, path)) {
        rewriter.require_header(rule);
        rewriter.report_row(tokens, rule, &name);
    }
}

/// Reports a bare name that an opened namespace has a row for.
pub(super) fn check_opened(rewriter: &mut Rewriter<'_>, at: usize, opened: &[&str]) {
    let source = rewriter.source;
    if opened.is_empty() || !source.is_function_or_type(at) {
        return;
    }
    for namespace in opened {
        let path = format!("{namespace}::{}", source.string(at));
        if let Some(rule) = rewriter.view.rules.get(&path) {
            rewriter.require_header(rule);
            rewriter.report_row(one(at), rule, &path);
        }
    }
}

/// The row for the name at `at`, whose first word stands for `path`, with its tokens and its name.
fn longest_row<'a>(
    rewriter: &Rewriter<'a>,
    at: usize,
    path: &str,
) -> Option<(&'a Rule, Span, String)> {
    const MOST_WORDS: usize = 8;
    let (mut name, mut found) = (path.to_owned(), None);
    for word in rewriter.source.path_words(at).skip(1).take(MOST_WORDS) {
        name = format!("{name}::{}", rewriter.source.string(word));
        let family = || {
            rewriter
                .view
                .rules
                .family(name.as_bytes(), false)
                .filter(|rule| rule.name.contains("::"))
        };
        let is_nearer = |rule: &&Rule| {
            found
                .as_ref()
                .is_none_or(|(known, _, _): &(&Rule, _, _)| rule.name.len() > known.name.len())
        };
        if let Some(rule) = rewriter
            .view
            .rules
            .get(&name)
            .or_else(|| family().filter(is_nearer))
        {
            found = Some((rule, at..one(word).end, name.clone()));
        }
    }
    found
}
