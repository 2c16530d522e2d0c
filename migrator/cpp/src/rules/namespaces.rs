//! Qualified names such as `cub::DeviceScan::InclusiveSum`.
//!
//! The longest row that matches decides. One with a replacement stands for all the words that it
//! matches; otherwise only the namespace is renamed. Behind an alias or `using namespace`, which are
//! themselves renamed, a row can only report and ask for its header.

use super::{Rewriter, names};
use crate::index::Traits;
use crate::lex::{Span, Word, punct};
use graphshift_core::{Rule, Status};

/// Returns the token after what it dealt with.
pub(super) fn rewrite(rewriter: &mut Rewriter<'_>, at: usize, namespace: &Rule) -> usize {
    let source = rewriter.source;
    let before = at - 1 - usize::from(source.punct(at - 1) == punct::SCOPE);
    let is_aliased =
        source.punct(before) == b'=' && before > 2 && source.word(before - 2) == Word::Namespace;
    let is_namespace = source.punct(at + 1) == punct::SCOPE
        || source.word(before) == Word::Namespace
        || is_aliased;
    let is_own = namespace.replacement.is_empty() && rewriter.traits(at).contains(Traits::OWN);
    if !is_namespace
        || source.qualifier(at).is_some()
        || (is_own && !matches!(source.bytes(at + 2), b"std"))
    {
        return at + 1;
    }
    match longest_row(rewriter, at, &namespace.name) {
        Some((rule, tokens, name)) if !rule.replacement.is_empty() => {
            names::apply(rewriter, tokens.clone(), rule, &name);
            return tokens.end;
        }
        Some((rule, tokens, name)) if rule.status == Status::Unsupported => {
            names::report(rewriter, tokens, rule, &name)
        }
        _ if namespace.status == Status::Unsupported => {
            let name = source.spell(at..word_end(rewriter, at));
            names::apply(rewriter, at..at + 1, namespace, &name);
        }
        found => {
            names::apply(rewriter, at..at + 1, namespace, &namespace.name);
            if let Some((rule, tokens, name)) = found {
                names::report(rewriter, tokens, rule, &name);
            }
        }
    }
    at + 1
}

pub(super) fn check_alias(rewriter: &mut Rewriter<'_>, at: usize) {
    let path = rewriter.context.aliased(rewriter.source.symbol(at));
    if let Some((rule, tokens, name)) = path.and_then(|path| longest_row(rewriter, at, path)) {
        names::require_header(rewriter, rule);
        names::report(rewriter, tokens, rule, &name);
    }
}

/// Reports a bare name that an opened namespace has a row for.
pub(super) fn check_opened(rewriter: &mut Rewriter<'_>, at: usize, opened: &[&str]) {
    let source = rewriter.source;
    if opened.is_empty()
        || !(source.is_name(at + 1) || matches!(source.punct(at + 1), b'(' | b'<' | punct::SCOPE))
    {
        return;
    }
    for namespace in opened {
        let path = format!("{namespace}::{}", source.string(at));
        if let Some(rule) = rewriter.rules.get(&path) {
            names::require_header(rewriter, rule);
            names::report(rewriter, at..at + 1, rule, &path);
        }
    }
}

/// The token after `a::b::c`.
fn word_end(rewriter: &Rewriter<'_>, mut at: usize) -> usize {
    while rewriter.source.punct(at + 1) == punct::SCOPE && rewriter.source.is_identifier(at + 2) {
        at += 2;
    }
    at + 1
}

/// The row for the name at `at`, whose first word stands for `path`, with its tokens and its name.
fn longest_row<'a>(
    rewriter: &Rewriter<'a>,
    at: usize,
    path: &str,
) -> Option<(&'a Rule, Span, String)> {
    const MOST_WORDS: usize = 8;
    let (mut name, mut found) = (path.to_owned(), None);
    for word in (at + 2..word_end(rewriter, at)).step_by(2).take(MOST_WORDS) {
        name = format!("{name}::{}", rewriter.source.string(word));
        let family = || {
            rewriter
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
            .rules
            .get(&name)
            .or_else(|| family().filter(is_nearer))
        {
            found = Some((rule, at..word + 1, name.clone()));
        }
    }
    found
}
