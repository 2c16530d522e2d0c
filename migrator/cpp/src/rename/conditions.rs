//! Names in `#if`, `#ifdef` and `#undef`, and the names that `#define` defines.

use graphshift_core::Kind;

use crate::lex::one;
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

fn rename(rewriter: &mut Rewriter<'_>, at: usize) {
    if let Some(rule) = rewriter.view.directive_rule(&rewriter.source.name(at)) {
        rewriter.replace(at, &*rule.replacement);
        rewriter.count(at, &rule.name);
    }
}
