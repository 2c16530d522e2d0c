//! Names in `#if`, `#ifdef` and `#undef`, and the names that `#define` defines.

use graphshift_core::Kind;

use crate::lex::{Word, one};
use crate::rewrite::Rewriter;

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>) {
    let (source, rules) = (rewriter.source, rewriter.view.rules);
    for at in source
        .directives
        .iter()
        .flat_map(|directive| source.macros_named_by(directive))
    {
        rename(rewriter, at);
    }
    for define in &source.defines {
        rename(rewriter, define.name);
        if let Some(rule) = rules
            .get_bytes(source.bytes(define.name))
            .filter(|rule| rule.kind == Kind::Macro)
        {
            rewriter.report_row(one(define.name), rule, &rule.name);
        }
    }
}

/// A qualified replacement has no meaning to the preprocessor, so its name stays.
fn rename(rewriter: &mut Rewriter<'_>, at: usize) {
    let source = rewriter.source;
    let rule = rewriter
        .view
        .rules
        .get_bytes(&source.name(at))
        .filter(|rule| {
            rule.kind != Kind::Header && Word::of(rule.replacement.as_bytes()) == Word::Other
        });
    if let Some(rule) =
        rule.filter(|rule| !rule.replacement.is_empty() && !rule.replacement.contains("::"))
    {
        rewriter.replace(at, &*rule.replacement);
        rewriter.count(at, &rule.name);
    }
}
