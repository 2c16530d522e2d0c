//! `#include` lines. CUDA's headers become the runtime's, and an included `.cu` file gets its new name.

use std::path::Path;

use graphshift_core::{
    Diagnostic, Kind, Rule, RuleSet, SourceKind, Status, output_path, source_kind,
};

use crate::index::{Context, Include};
use crate::lex::{TokenKind, one};
use crate::rewrite::{CAVEAT, HEADER, Rewriter};

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>) {
    let source = rewriter.source;
    let tokens = source.directives.iter().cloned().flatten();
    for at in tokens.filter(|&at| source.token(at).kind == TokenKind::HeaderName) {
        let written = source.string(at);
        let include = Include::written(source, at);
        if source_kind(Path::new(&include.name)) == Some(SourceKind::Cuda) {
            let renamed = output_path(Path::new(&include.name));
            rewriter.replace(
                at,
                written.replace(&include.name, &renamed.to_string_lossy()),
            );
        } else if let Some(rule) = rule_for(&include, rewriter.view.context, rewriter.view.rules) {
            apply(rewriter, at, &include, rule);
        }
    }
}

fn rule_for<'r>(include: &Include, context: &Context<'_>, rules: &'r RuleSet) -> Option<&'r Rule> {
    let exact = rules
        .get(&include.name)
        .filter(|rule| rule.kind == Kind::Header);
    let rule = exact.or_else(|| rules.family(include.name.as_bytes(), true))?;
    // A quoted name that only starts like CUDA's is more likely a header that was not given.
    let is_own = context.is_own_header(include, rule.replacement.is_empty())
        || (exact.is_none() && !include.angled && !rule.name.contains('/'));
    (!is_own).then_some(rule)
}

fn apply(rewriter: &mut Rewriter<'_>, at: usize, include: &Include, rule: &Rule) {
    if !rule.replacement.is_empty() {
        rewriter.replace(at, format!("<{}>", rule.replacement));
        rewriter.count(at, &include.name);
    }
    let (code, verdict) = match rule.status {
        Status::Supported => return,
        Status::Caveat => (&CAVEAT, "is migrated with a difference"),
        Status::Unsupported => (&HEADER, "has no SYCL migration"),
    };
    let message = format!("the header `{}` {verdict}", include.name);
    let diagnostic = Diagnostic::new(code, rewriter.source.byte_range(one(at)), message);
    rewriter.push(
        at,
        diagnostic.with_help(&*rule.note).with_name(&include.name),
    );
}
