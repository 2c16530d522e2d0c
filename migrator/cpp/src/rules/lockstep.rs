use crate::analysis::{lockstep_store, unordered_read};
use crate::lex::one;
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// Two forms of race get a warning: steps on volatile memory with no barrier between them, and a first
    /// thread that reads what the others have just written. Both work only while a warp runs in lockstep.
    name: "lockstep",
    codes: [LOCKSTEP],
    fixture: r#"
__device__ void fold(volatile int *v, int t) {
  v[t] += v[t + 16];
  v[t] += v[t + 8];
}
__device__ void total(int *parts, int *out) {
  parts[threadIdx.x] = 1;
  if (threadIdx.x == 0) *out = parts[0] + parts[1];
}
"#,
}

codes! {
    LOCKSTEP = "GS132", Warning, "code that relies on a warp running in lockstep",
    "Threads seem to read what their neighbours wrote, with no barrier in between. Neither current \
     NVIDIA GPUs nor SYCL promise an order. Put a barrier between the write and the read; within a \
     warp, __syncwarp() or shuffles will do.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    for routine in rewriter.view.device_routines() {
        if let Some(at) = lockstep_store(routine) {
            let message = "these steps rely on the threads of a warp running in lockstep";
            rewriter.report(
                &LOCKSTEP,
                one(at),
                message,
                "put `__syncwarp()` between each read and write",
            );
        }
        if let Some(at) = unordered_read(routine) {
            let message = format!(
                "one thread seems to read what others wrote to `{}`, with no barrier",
                rewriter.source.string(at)
            );
            rewriter.report(
                &LOCKSTEP,
                one(at),
                message,
                "put `__syncthreads()` before the `if`",
            );
        }
    }
}
