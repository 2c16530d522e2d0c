use graphshift_core::Status;

use crate::analysis::Placement;
use crate::lex::one;
use crate::rewrite::{Rewriter, UNSUPPORTED, VARIABLE, structural_rule};

structural_rule! {
    /// `__global__`, `__device__`, `__host__` and the hints for CUDA's compiler go from functions and lambdas,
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
                None => rewriter.drop_keyword(at),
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
