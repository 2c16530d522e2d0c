use graphshift_core::Status;

use crate::analysis::Placement;
use crate::lex::{Word, one};
use crate::rewrite::{MACROS_HEADER, Need, Rewriter, UNSUPPORTED, VARIABLE, structural_rule};

structural_rule! {
    /// `__global__` becomes `GS_GLOBAL`, and `__launch_bounds__` outside a definition `GS_LAUNCH_BOUNDS`; both
    /// only tell the reader. `__device__`, `__host__` and the hints for CUDA's compiler go from functions and lambdas,
    /// since SYCL finds device code by what kernels call. A macro that stands for them stays, and loses them in
    /// its definition.
    name: "qualifiers",
    codes: [],
    fixture: r#"
#define BOTH __host__ __device__
BOTH inline int twice(int n) { return 2 * n; }
__global__ void __launch_bounds__(256) declared(int *v);
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for (at, placement) in view.placements() {
        let (at, name) = (*at, source.string(*at));
        match placement {
            Placement::NoVariable => match view
                .rules
                .get(&name)
                .filter(|rule| rule.status == Status::Unsupported)
            {
                Some(rule) => rewriter.report(
                    &UNSUPPORTED,
                    one(at),
                    format!("`{name}` has no SYCL migration"),
                    &rule.note,
                ),
                None => match source.word(at) {
                    Word::Global => keep_as(rewriter, at, "GS_GLOBAL"),
                    Word::LaunchBounds => keep_as(rewriter, at, "GS_LAUNCH_BOUNDS"),
                    _ => rewriter.drop_keyword(at),
                },
            },
            Placement::NoDeclaration => {
                let message = format!("no declaration of a variable was found around `{name}`");
                rewriter.report(
                    &VARIABLE,
                    one(at),
                    message,
                    "write the declaration out, without macros",
                );
            }
            Placement::Variables(..) | Placement::NoKernel => {}
        }
    }
}

fn keep_as(rewriter: &mut Rewriter<'_>, keyword: usize, name: &str) {
    let source = rewriter.source;
    if source.is_reserved(keyword) {
        rewriter.replace(keyword, name);
        rewriter.count(keyword, &source.string(keyword));
        // Otherwise the header that gave a host compiler the keyword gives it the new name.
        if rewriter.view.is_macro(keyword) {
            rewriter.changes.need(MACROS_HEADER, Need::InHostUnit);
        }
    }
}
