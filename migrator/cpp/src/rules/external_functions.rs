use crate::index::Traits;
use crate::rewrite::{COMMON_HEADER, Need, Rewriter, structural_rule};

structural_rule! {
    /// A device function that one file declares and another defines is marked `GS_EXTERNAL` in both, as SYCL
    /// asks, and so is a virtual one. Others are not: the mark is an error on a function that the device cannot run.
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
    let (view, source) = (rewriter.view, rewriter.source);
    for routine in view.routines().filter(|routine| {
        let can_be_external =
            || !(view.outline).is_in_unnamed_namespace(source, routine.function.word);
        routine.is_external() || (routine.is_virtual_on_device() && can_be_external())
    }) {
        if let Some(at) = routine.specifier_at(Traits::DEVICE) {
            match source.is_identifier(at) {
                true => rewriter.prepend(at, "GS_EXTERNAL "),
                false => rewriter.replace(at, "GS_EXTERNAL"),
            }
            rewriter.changes.need(COMMON_HEADER, Need::InHostUnit);
        }
    }
}
