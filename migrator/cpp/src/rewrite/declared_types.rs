//! Shared and device variables are reached through references, which `decltype` of a bare name must not show.

use super::general_codes::VARIABLE;
use super::rewriter::Rewriter;
use crate::analysis::{Expanded, FileView};
use crate::index::Traits;
use crate::lex::{Declaration, Span, Symbol, Word, one};

pub fn keep_declared_type(rewriter: &mut Rewriter<'_>, name: Span) {
    let source = rewriter.source;
    let open = source.parent(name.start);
    if open != 0 && source.word(open - 1) == Word::Decltype && source.inside(open) == name {
        rewriter.wrap(open - 1..name.end + 1, "std::remove_reference_t<", ">");
    } else if gives_its_type(rewriter.view, name.clone()) {
        rewriter.wrap(name, "gs::copy_of(", ")");
    }
}

/// Whether `decltype(auto)` takes the type of a variable or a result from this name.
fn gives_its_type(view: &FileView<'_>, name: Span) -> bool {
    let (source, before) = (view.source, name.start - 1);
    let is_deduced = |mut tokens: Span| tokens.any(|at| source.is_decltype_auto(at));
    if source.word(before) == Word::Return {
        return source.punct(name.end) == b';' && head_around(view, before).is_some_and(is_deduced);
    }
    b"={(".contains(&source.punct(before))
        && b";,)}".contains(&source.punct(name.end))
        && source.is_identifier(before - 1)
        && Declaration::around(source, before - 1).is_some_and(|found| {
            is_deduced(found.specifiers)
                && found
                    .declarators
                    .iter()
                    .any(|each| each.value(source) == Some(name.clone()))
        })
}

/// What stands before the body of the innermost lambda or function.
fn head_around(view: &FileView<'_>, at: usize) -> Option<Span> {
    let (source, function) = (view.source, view.outline.function_at(at)?);
    let body = function.body?;
    let mut lambdas = (body..at).rev().filter_map(|open| source.lambda_at(open));
    Some(match lambdas.find(|lambda| lambda.contains(&at)) {
        Some(lambda) => lambda.start..source.partner(lambda.end - 1),
        None => function.head.start..body,
    })
}

pub fn may_hide_decltype(view: &FileView<'_>) -> bool {
    view.context
        .traits(Symbol::ANY_MACRO)
        .contains(Traits::HOLDS_DECLTYPE)
}

/// Reports a macro that takes the variable's type. Its body cannot change, since it serves other names too.
pub fn report_hidden_decltype(rewriter: &mut Rewriter<'_>, call: usize, name: &str) {
    let (view, source) = (rewriter.view, rewriter.source);
    if !may_hide_decltype(view) || !view.is_macro(call) {
        return;
    }
    let expanded = Expanded::of(view, source.with_arguments(call));
    let (text, wanted) = (expanded.text(), format!("decltype ( {name} )"));
    let drops_reference = |before: &str| {
        let word = before
            .trim_end_matches([' ', '<', '('])
            .rsplit(' ')
            .next()
            .unwrap_or_default();
        matches!(
            word.trim_end_matches("_t"),
            "remove_reference" | "remove_cvref" | "decay" | "sizeof" | "alignof"
        )
    };
    let count = text
        .match_indices(&wanted)
        .filter(|(at, _)| !drops_reference(&text[..*at]))
        .count();
    // Those that the call spells out are mended where they stand.
    let is_written = |at: &usize| {
        source.word(*at) == Word::Decltype && source.spell(source.arguments_of(*at)) == name
    };
    if count > source.with_arguments(call).filter(is_written).count() {
        let message = format!(
            "`{}` takes the type of `{name}`, which would be a reference",
            source.string(call)
        );
        let help = "wrap the macro's `decltype` in `std::remove_reference_t`";
        rewriter.report(&VARIABLE, one(call), message, help);
    }
}
