use graphshift_core::Effects;

use crate::analysis::{FileView, Side, Site};
use crate::index::Traits;
use crate::lex::{Word, one};
use crate::rewrite::{Rewriter, codes, structural_rule};
use crate::tree::{Expression, ExpressionKind};

structural_rule! {
    /// Host code that repeats a call with state, such as `rand()`, in two arguments of a function is reported.
    /// GCC evaluates arguments from the last, and the SYCL compiler from the first.
    name: "argument-order",
    codes: [ARGUMENT_ORDER],
    fixture: r#"
float2 drawn() { return make_float2(rand() % 8, rand() % 8); }
float2 in_order() { return {rand(), rand()}; }
float2 same(float x) { return make_float2(sinf(x), sinf(x)); }
"#,
}

codes! {
    ARGUMENT_ORDER = "GS147", Warning, "arguments whose order of evaluation may matter",
    "nvcc's host compiler, GCC, evaluates a call's arguments from the last to the first, and the \
     SYCL compiler from the first to the last. Compute them in statements of their own.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    // The calls so far among the arguments of one outermost call.
    let (mut calls, mut end) = (Vec::<usize>::new(), 0);
    for site in &view.sites {
        let at = site.at;
        if source.punct(source.parent(at)) != b'(' || !is_host_call(view, site) {
            continue;
        }
        if at >= end {
            calls.clear();
            let parentheses = source
                .ancestors(at)
                .take_while(|&open| source.punct(open) == b'(');
            end = parentheses.last().map_or(0, |open| source.after(open));
        }
        let text = |name| source.with_arguments(name).map(|at| source.bytes(at));
        let mut recent = calls.iter().rev().take(MOST_COMPARED);
        let twin = recent.find(|&&other| text(other).eq(text(at)));
        // Tokens find the few candidates, so that no other host function is parsed.
        if let Some(&twin) = twin
            && has_state(view, at)
            && let Some(callee) = call_between(view, twin, at)
        {
            let message = format!(
                "two arguments call `{}`, and are no longer evaluated from the last",
                source.string(at)
            );
            let help = "if its value changes, compute the arguments first, the last one first";
            rewriter.report(&ARGUMENT_ORDER, one(callee), message, help);
        }
        calls.push(at);
    }
}

/// Keeps the time linear in a very long list.
const MOST_COMPARED: usize = 32;

fn is_host_call(view: &FileView<'_>, site: &Site) -> bool {
    let (source, at) = (view.source, site.at);
    site.word == Word::Other
        && source.has_arguments(at)
        && !site
            .effects
            .intersects(Effects::PURE | Effects::BY_VALUE | Effects::SCALAR)
        && !site.traits.intersects(Traits::TYPE | Traits::DEVICE_CODE)
        && view.is_free_name(at)
        && (source.arguments_of(at).is_empty() || !(view.is_macro(at) || source.follows_scope(at)))
        && view.side(at) == Side::Host
}

/// The token before the `(` of the call or initializer that has the two in different arguments.
/// What the parser did not understand may be one.
fn call_between<'a>(view: &'a FileView<'a>, first: usize, second: usize) -> Option<usize> {
    let holds_both = |part: &Expression| part.span.contains(&first) && part.span.contains(&second);
    let mut are_apart = true;
    let body = view.routine_at(second)?.body()?;
    body.statement.walk_expressions(&mut |part| {
        // The innermost comes last.
        if holds_both(part) {
            are_apart = matches!(
                part.kind,
                ExpressionKind::Call { .. } | ExpressionKind::List(_) | ExpressionKind::Unknown(_)
            );
        }
    });
    let open = view.source.ancestors(second).find(|&open| open < first)?;
    let is_call = view.source.punct(open) == b'(' && !view.source.keyword_before(open).is_control();
    (are_apart && is_call).then_some(open - 1)
}

/// Whether the callee is named for random numbers, is a local object, or is a function of this file
/// that takes a reference or names something that lasts.
fn has_state<'a>(view: &'a FileView<'a>, callee: usize) -> bool {
    let (source, outline) = (view.source, view.outline);
    let is_random = |at| source.string(at).to_ascii_lowercase().contains("rand");
    let is_callee = |at| source.bytes(at) == source.bytes(callee);
    let is_global = |name: usize| {
        let mut spans = outline
            .variables
            .iter()
            .map(|variables| variables.span.clone());
        spans.any(|span| {
            !source.has_word(span.clone(), Word::Const)
                && source.top_level(span).any(|at| {
                    b"=;,[".contains(&source.punct(at + 1))
                        && source.bytes(at) == source.bytes(name)
                })
        })
    };
    let lasts = |site: &Site| {
        site.word == Word::Static
            || (view.is_free_name(site.at) && (is_random(site.at) || is_global(site.at)))
    };
    let caller = outline.function_at(callee);
    let mut earlier = view
        .sites_in(caller.map_or(callee, |caller| caller.parameters)..callee)
        .iter();
    is_random(callee)
        || earlier.any(|site| is_callee(site.at) && view.declared_scope(site.at).is_some())
        || view.routines().any(|routine| {
            is_callee(routine.function.word)
                && routine.function.owner.is_none()
                && (routine.function.reference_parameters(source).any(|is| is)
                    || routine.sites().iter().any(lasts))
        })
}
