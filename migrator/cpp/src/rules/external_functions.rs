use crate::analysis::Routine;
use crate::index::Traits;
use crate::lex::Word;
use crate::rewrite::{COMMON_HEADER, Need, Rewriter, structural_rule};

structural_rule! {
    /// A device function that one file declares and another defines is marked `GS_EXTERNAL` in both, as SYCL
    /// asks. Others are not: the mark is an error on a function that the device cannot run.
    name: "external-functions",
    codes: [],
    fixture: r#"
// file: sum.cu
__device__ int sum(int a, int b) { return a + b; }
// file: main.cu
__device__ int sum(int a, int b);
__device__ int twice(int a) { return sum(a, a); }
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let source = rewriter.source;
    for routine in rewriter
        .view
        .routines()
        .filter(|routine| is_external(*routine))
    {
        if let Some(at) = routine.specifier_at(Traits::DEVICE) {
            match source.is_identifier(at) {
                true => rewriter.prepend(at, "GS_EXTERNAL "),
                false => rewriter.replace(at, "GS_EXTERNAL"),
            }
            rewriter.changes.need(COMMON_HEADER, Need::InHostUnit);
        }
    }
}

fn is_external(
    Routine {
        view,
        function,
        specifiers,
        ..
    }: Routine<'_>,
) -> bool {
    let name = view.source.symbol(function.word);
    let is_called = |key| view.context.traits(key).contains(Traits::EXTERNAL);
    let is_static = specifiers.contains(Traits::STATIC) && !function.in_class;
    let is_inline =
        specifiers.contains(Traits::INLINE) || (function.in_class && function.body.is_some());
    let is_instantiation =
        function.template.is_none() && view.source.word(function.head.start) == Word::Template;
    specifiers.contains(Traits::DEVICE)
        && !(is_static || is_inline || is_instantiation)
        && (is_called(name.within(function.owner)) || (!function.in_class && is_called(name)))
}
