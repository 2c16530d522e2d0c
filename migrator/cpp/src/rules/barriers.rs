use crate::analysis::{Barriers, Divergence, Routine};
use crate::lex::one;
use crate::rewrite::{Guards, Rewriter, codes, structural_rule};

structural_rule! {
    /// In CUDA a thread that has returned does not hold up `__syncthreads`. In SYCL every work-item must reach
    /// every barrier. So in such a kernel a thread does not return: it clears a flag, and skips all work but the
    /// barriers. A barrier within `if (i < n)`, or within a loop that some threads end sooner, is treated alike.
    /// Kernels whose threads all take the same path are left as they are.
    name: "barriers",
    codes: [EARLY_RETURN, DIVERGENT_BARRIER],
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
__device__ void chosen() {
  switch (threadIdx.x) { case 0: __syncthreads(); }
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
     to change; otherwise move the barrier out of the condition.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    for routine in rewriter.view.device_routines() {
        if let Some(barriers) = Barriers::find(routine) {
            guard(rewriter, routine, &Divergence::new(routine, barriers));
        }
    }
}

fn guard<'a>(rewriter: &mut Rewriter<'a>, routine: Routine<'a>, divergence: &Divergence<'a>) {
    let Some(&first) = divergence
        .early_returns
        .first()
        .or(divergence.divergent.first())
    else {
        return;
    };
    match Guards::plan(rewriter, divergence) {
        Ok(insertions) => insertions.apply(rewriter),
        Err(obstacle) if divergence.early_returns.is_empty() || !routine.is_kernel() => {
            let help = format!(
                "if it does, make all threads reach the barrier; the tool cannot, because {obstacle}"
            );
            let message = "whether a thread reaches the next barrier may depend on its index";
            rewriter.report(&DIVERGENT_BARRIER, one(first), message, &help);
        }
        Err(obstacle) => {
            let help = format!(
                "put the work under a condition, so that all threads reach the barriers; the tool cannot, because {obstacle}"
            );
            rewriter.report(
                &EARLY_RETURN,
                one(first),
                "some threads may return here, before a barrier",
                &help,
            );
        }
    }
}
