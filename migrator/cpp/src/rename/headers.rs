//! `#include` lines. CUDA's headers become the runtime's, and an included `.cu` file gets its new name.

use std::path::Path;

use graphshift_core::{
    Diagnostic, Kind, Rule, RuleSet, SourceKind, Status, output_path, source_kind,
};

use crate::index::{Context, Include, Traits};
use crate::lex::{Span, TokenKind, one};
use crate::rewrite::{CAVEAT, HEADER, LACKING_HEADER, Rewriter, UNSEEN_HEADER};

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let tokens = source.directives.iter().cloned().flatten();
    let written = tokens.filter(|&at| source.token(at).kind == TokenKind::HeaderName);
    let by_macros = source.defines.iter().filter(|define| {
        source.may_name_header(define) && view.traits(define.name).contains(Traits::INCLUDED)
    });
    for tokens in written.map(one).chain(by_macros.map(|it| it.body.clone())) {
        let include = Include::written(source, tokens.clone());
        if source_kind(Path::new(&include.name)) == Some(SourceKind::Cuda) {
            if view.context.is_for_nvcc() {
                continue;
            }
            let renamed = output_path(Path::new(&include.name));
            let [open, close] = if include.angled { ['<', '>'] } else { ['"'; 2] };
            replace(
                rewriter,
                tokens,
                format!("{open}{}{close}", renamed.display()),
            );
        } else if let Some(rule) = rule_for(&include, view.context, view.rules) {
            apply(rewriter, tokens, &include, rule);
        }
    }
    let unseen = source.include_macros();
    for at in unseen.filter(|&at| !view.traits(at).contains(Traits::NAMES_HEADER)) {
        if view.context.was_for_nvcc() || view.context.is_device_unit() {
            let message = format!("the header that `{}` names is unknown", source.string(at));
            let help = "if it holds device code, name it in a plain #include";
            rewriter.report(&UNSEEN_HEADER, one(at), message, help);
        }
    }
}

fn replace(rewriter: &mut Rewriter<'_>, tokens: Span, header: String) {
    rewriter.remove(tokens.start + 1..tokens.end);
    rewriter.close_up(tokens.start + 1..tokens.end);
    rewriter.replace(tokens.start, header);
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

fn apply(rewriter: &mut Rewriter<'_>, tokens: Span, include: &Include, rule: &Rule) {
    let (at, is_of_samples) = (tokens.start, rule.group == "samples");
    if !rule.replacement.is_empty() {
        replace(rewriter, tokens.clone(), format!("<{}>", rule.replacement));
        rewriter.count(at, &include.name);
    } else if !is_of_samples {
        // A program may rely on what the header included.
        let brought = match &*rule.header {
            "" => "graphshift/runtime.h",
            header => header,
        };
        replace(rewriter, tokens.clone(), format!("<{brought}>"));
    }
    let (code, verdict) = match rule.status {
        Status::Supported => return,
        Status::Caveat if is_of_samples => (&UNSEEN_HEADER, "was not found"),
        Status::Unsupported if is_of_samples => (&HEADER, "was not found, and so is not migrated"),
        Status::Caveat => (&CAVEAT, "is migrated with a difference"),
        Status::Unsupported => (&LACKING_HEADER, "has no SYCL migration, and is left out"),
    };
    let message = format!("the header `{}` {verdict}", include.name);
    let diagnostic = Diagnostic::new(code, rewriter.source.byte_range(tokens), message);
    rewriter.push(
        at,
        diagnostic.with_help(&*rule.note).with_name(&include.name),
    );
}
