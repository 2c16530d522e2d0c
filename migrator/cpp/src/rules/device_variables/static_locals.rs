//! A static local of device code is a device variable without saying so. SYCL takes only constant ones.

use super::initializers::{device_address, report_address, warn_of_strings};
use crate::analysis::{Expanded, FileView, Routine, Side};
use crate::index::Traits;
use crate::lex::{Declaration, Declarator, Word, last, one};
use crate::rewrite::local_references::jumps;
use crate::rewrite::local_references::local_uses::{self, StandIn};
use crate::rewrite::{CAVEAT, Parts, Rewriter, VARIABLE, separate};

/// Returns the ends of the declarations that it has dealt with.
pub fn rewrite_all(rewriter: &mut Rewriter<'_>) -> Vec<usize> {
    let (view, source) = (rewriter.view, rewriter.source);
    let mut done = Vec::new();
    for routine in view.device_routines().chain(view.lambda_routines()) {
        let mut names = Vec::new();
        let keywords = routine
            .sites()
            .iter()
            .filter(|site| site.word == Word::Static || site.traits.contains(Traits::STATIC));
        for at in keywords.map(|site| site.at) {
            let Some(found) = Declaration::with_specifier(source, at)
                .filter(|found| is_variable(view, found) && is_on_device(routine, at))
            else {
                continue;
            };
            done.push(found.end);
            names.extend(
                found
                    .declarators
                    .iter()
                    .map(|each| source.symbol(last(&each.name))),
            );
            if let Some(obstacle) = obstacle(view, &found) {
                let message = format!("this static variable of device code {obstacle}");
                rewriter.report(
                    &VARIABLE,
                    one(at),
                    message,
                    "declare it `__device__` at namespace scope",
                );
            } else if let Some(at) = (found.declarators.iter()).find_map(|each| {
                device_address(view, each, &names).filter(|&at| source.is_identifier(at))
            }) {
                report_address(rewriter, at);
            } else {
                rewrite(rewriter, &found);
                warn_of_copies(rewriter, routine, at);
            }
        }
    }
    done
}

/// Whether it declares something that may change, and is not shared.
fn is_variable(view: &FileView<'_>, declaration: &Declaration) -> bool {
    let source = view.source;
    let expanded = Expanded::of(
        view,
        declaration.specifiers.start..declaration.type_body.unwrap_or(declaration.specifiers.end),
    );
    let has = |word| expanded.keywords().any(|found| found == word);
    let is_constant = |each: &Declarator| {
        declaration.is_fixed(source, each)
            || has(Word::Constexpr)
            || (has(Word::Const) && !each.has_prefix(source, b'*'))
    };
    let is_union = declaration
        .type_body
        .is_some_and(|body| source.is_anonymous_union(body));
    is_union
        || (declaration.declares_variables(source)
            && !has(Word::Shared)
            && !declaration.declarators.iter().all(is_constant))
}

/// In a function for both sides, an `#if` may keep the variable for the host.
fn is_on_device(Routine { view, function, .. }: Routine<'_>, at: usize) -> bool {
    let may_be_for_host =
        || view.context.is_in_host_unit() || view.source.is_split(function.parameters, at);
    view.side(at) == Side::Device || !may_be_for_host()
}

fn obstacle(view: &FileView<'_>, declaration: &Declaration) -> Option<&'static str> {
    let (source, mut declarators) = (view.source, declaration.declarators.iter());
    if declaration.declarators.is_empty() {
        Some("has no name")
    } else if declarators.clone().any(|each| each.is_reference(source)) {
        Some("is a reference")
    } else {
        declarators
            .any(|each| each.name.len() > 1)
            .then_some("has a pasted name")
    }
}

fn rewrite(rewriter: &mut Rewriter<'_>, declaration: &Declaration) {
    let new_place = jumps::new_place(rewriter, declaration);
    let parts = Parts::take(rewriter, declaration);
    for declarator in &declaration.declarators {
        warn_of_strings(rewriter, declarator);
        let name = rewriter.source.spell(declarator.name.clone());
        let (opening, tokens) = (
            format!("GS_STATIC({name}, {} ", parts.base),
            declarator.span.start..declarator.end,
        );
        if let Some(body) = new_place {
            let statement = format!("{opening}{});", rewriter.render(tokens));
            jumps::move_to(rewriter, body, declarator, statement);
        } else {
            rewriter.wrap(tokens, &opening, ")");
            separate(rewriter, declaration, declarator, declarator.span.start);
        }
        local_uses::rewrite(rewriter, declarator, StandIn::Reference);
    }
}

fn warn_of_copies(rewriter: &mut Rewriter<'_>, routine: Routine<'_>, at: usize) {
    let is_internal = routine.specifiers.contains(Traits::STATIC) && !routine.function.in_class;
    if !is_internal && rewriter.view.context.is_in_several_device_units() {
        let message = "each file that includes this gets its own variable, as without `-rdc`";
        let help = "to share one, define it `__device__` in one file and declare it `extern` here";
        rewriter.report(&CAVEAT, one(at), message, help);
    }
}
