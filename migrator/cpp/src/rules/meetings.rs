use crate::analysis::meetings_across_branches;
use crate::lex::one;
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// NVIDIA's GPUs let threads that wait in the two sides of an `if` release each other. Migrated code
    /// runs one side after the other, so such a branch is reported unless its condition is proven uniform.
    name: "meetings",
    codes: [MEETING],
    fixture: r#"
__global__ void swap_halves(int *slot, int *out) {
  int lane = threadIdx.x;
  if (lane < 16) {
    slot[lane] = 1;
    __syncwarp();
    out[lane] = slot[lane + 16];
  } else {
    slot[lane] = 2;
    __syncwarp();
    out[lane] = slot[lane - 16];
  }
}
"#,
}

codes! {
    MEETING = "GS135", Warning, "threads that wait for each other in different branches",
    "On NVIDIA's GPUs a __syncthreads or __syncwarp in one side of an `if` can meet the one in the other \
     side. In SYCL each side runs by itself, and so does not see what the other writes before its \
     barrier. If all threads that wait for each other take the same side, nothing needs to change; \
     otherwise split the `if` in two, with one barrier between them.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let view = rewriter.view;
    for routine in view.device_routines().chain(view.lambda_routines()) {
        for at in meetings_across_branches(routine) {
            rewriter.report(
                &MEETING,
                one(at),
                "threads may wait for each other in the two sides of this `if`",
                "if they do, split the `if` in two, with one barrier between them",
            );
        }
    }
}
