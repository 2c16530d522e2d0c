use graphshift_core::Effects;

use crate::analysis::{FunctionsThatWait, WITHIN_WARP, Waiting, early_reuses, possibly_wide_sizes};
use crate::lex::{Word, one};
use crate::rewrite::{Obstacle, Rewriter, codes, guard_all, structural_rule};

structural_rule! {
    /// In CUDA a thread that has returned does not hold up `__syncthreads`. In SYCL every work-item must reach
    /// every barrier. So in such a kernel a thread does not return: it clears a flag, and skips all work but the
    /// barriers. A barrier within `if (i < n)`, or within a loop that some threads end sooner, is treated alike.
    /// Kernels whose threads all take the same path are left as they are.
    name: "barriers",
    codes: [EARLY_RETURN, DIVERGENT_BARRIER, EARLY_REUSE],
    fixture: r#"
__global__ void first(const int *in, int *out, int n) {
  __shared__ int tile[256];
  int i = threadIdx.x;
  if (i >= n) return;
  tile[i] = in[i];
  __syncthreads();
  out[i] = tile[0];
}
__global__ void jumps(int n) {
  if (threadIdx.x > n) return;
again:
  __syncthreads();
  if (n--) goto again;
  __syncthreads();
}
__global__ void again(int *v) {
  __shared__ int first;
  for (int i = 0; i < 2; i++) {
    if (threadIdx.x == 0) first = v[i];
    __syncthreads();
    v[2 + threadIdx.x] += first;
  }
}
__device__ void chosen() {
  threadIdx.x ? __syncthreads() : void();
}
"#,
}

codes! {
    EARLY_RETURN = "GS130", Error, "some threads return before a barrier",
    "In CUDA a thread that has returned does not hold up __syncthreads. In SYCL every work-item of a \
     group must reach each barrier, or results are wrong. The tool rewrites such kernels where it \
     can; here it could not. Replace the return with a condition around the work, so that all \
     threads reach the barriers.";

    DIVERGENT_BARRIER = "GS131", Warning, "a barrier that some threads may not reach",
    "Whether this barrier is reached seems to depend on the thread's index. In SYCL every work-item \
     of a group must reach it. If all threads of a block always take the same path, nothing needs \
     to change; otherwise move the barrier out of the condition. `graphshift run --checked` tells which it is.";

    EARLY_REUSE = "GS136", Warning, "shared memory is written again with no barrier after its reads",
    "A loop's next round, or the next call of a function, writes what the threads read after the last \
     barrier. That is a race in CUDA too, but a GPU's warps are seldom far enough apart to lose it. A CPU \
     runs each warp to its next barrier, and so gets another result.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (source, functions) = (rewriter.source, FunctionsThatWait::new(rewriter.view));
    let mut reported = Vec::new();
    for Obstacle {
        at,
        is_early_return,
        reason,
    } in guard_all(rewriter, &functions)
    {
        reported.push(at);
        if is_early_return {
            let help = format!(
                "put the work under a condition, so that all threads reach the barriers; the tool cannot, because {reason}"
            );
            rewriter.report(
                &EARLY_RETURN,
                one(at),
                "some threads may return here, before a barrier",
                &help,
            );
        } else {
            let help = format!(
                "if it does, make all threads reach the barrier; the tool cannot, because {reason}"
            );
            let message = "whether a thread reaches the next barrier may depend on its index";
            rewriter.report(&DIVERGENT_BARRIER, one(at), message, &help);
        }
    }
    for at in (functions.all.iter()).flat_map(|waiting| early_reuses(&functions, waiting)) {
        rewriter.report(
            &EARLY_REUSE,
            one(at),
            "this seems to write shared memory that slower threads still read",
            "put `__syncthreads()` between those reads and this",
        );
    }
    for routine in rewriter.view.device_routines() {
        // Most tiles of unknown size are a warp or less, so the compiler decides.
        if let Some(at) = functions.parting_before_tile(routine) {
            for size in possibly_wide_sizes(routine) {
                rewriter.prepend(size.start, &format!("{WITHIN_WARP}("));
                rewriter.append(size.end - 1, ")");
            }
            if !reported.contains(&at) {
                rewriter.report(
                    &DIVERGENT_BARRIER,
                    one(at),
                    "threads may part here, before an operation of a tile whose size is not known",
                    "a tile of more than 32 threads waits with its whole block, and fails to compile \
                     here: make all threads reach the operation, and remove GS_WITHIN_WARP",
                );
            }
        }
        if let Some(include) = source.include_within(routine.function.rest()) {
            rewriter.report(
                &DIVERGENT_BARRIER,
                one(include),
                "the barriers and returns of a file that a function includes get no guards",
                "if it has any, check that all threads of a block reach each barrier",
            );
        }
    }
    for Waiting {
        routine, barriers, ..
    } in &functions.all
    {
        let function = routine.function;
        let is_operator =
            source.word(function.word) == Word::Operator && !function.is_call_operator(source);
        // Its callers are not analysed if only its own tree shows that it waits.
        let is_hidden = !routine.is_kernel()
            && !routine.is_lambda()
            && !rewriter.view.has_effect(function.word, Effects::BARRIER)
            && barriers.has_hidden;
        if is_operator || is_hidden || function.is_destructor(source) {
            let message = "this holds a barrier, and the places that run it cannot be found";
            rewriter.report(
                &DIVERGENT_BARRIER,
                one(function.word),
                message,
                "check that all threads of a block reach each of them",
            );
        }
    }
}
