use graphshift_core::Effects;

use crate::analysis::Side;
use crate::lex::one;
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// A function that reads `threadIdx` and has no `__global__` or `__device__` gets a warning. Usually a macro
    /// of a header that was not found holds the qualifier.
    name: "unmarked-functions",
    codes: [UNMARKED],
    fixture: r#"
void fill(int *v) { v[threadIdx.x] = 1; }
"#,
}

codes! {
    UNMARKED = "GS113", Warning, "a thread index in a function that is not marked as device code",
    "The function reads threadIdx, and no __global__ or __device__ was found on it, so it was \
     migrated as host code. If a macro holds the qualifier, add the folder of its header with -I.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let view = rewriter.view;
    for site in view
        .sites
        .iter()
        .filter(|site| site.effects.contains(Effects::THREAD_INDEX))
    {
        // A list of macro calls reads as a declaration, and what they become is not known.
        let has_body = || {
            let function = view.outline.function_index(site.at);
            function.is_some_and(|index| view.outline.functions[index].body.is_some())
        };
        if view.side(site.at) == Side::Host && has_body() && rewriter.is_renamed(site.at) {
            let message = format!(
                "`{}` in a function that is not marked as device code",
                view.source.string(site.at)
            );
            let help =
                "if a macro holds its qualifier, add the folder of that macro's header with -I";
            rewriter.report(&UNMARKED, one(site.at), message, help);
        }
    }
}
