//! Threads that leave before a barrier.
//!
//! In CUDA a thread that has returned does not hold up `__syncthreads`. In SYCL every work-item must
//! reach every barrier. So in such a kernel a thread does not return: it clears a flag, and skips
//! all work but the barriers.
//!
//! ```cpp
//! if (i >= n) return;        if (i >= n) gs_active = false;
//! tile[t] = in[i];           if (gs_active) { tile[t] = in[i]; }
//! __syncthreads();           gs::syncthreads();
//! out[i] = tile[0];          if (!gs_active) return;
//!                            out[i] = tile[0];
//! ```
//!
//! A barrier within `if (i < n)`, or within a loop that some threads end sooner, is treated alike.
//! Kernels whose threads all take the same path are left as they are.

mod guards;
mod insertions;
mod purity;
mod survey;
mod uniformity;

use super::Rewriter;
use crate::codes;
use crate::lex::{Function, Statement};
use guards::Guards;
use survey::Survey;

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>, function: &Function, is_kernel: bool) {
    let Some(open) = function.body else {
        return;
    };
    let barriers = survey::barriers(rewriter, function.parameters..function.end);
    if barriers.is_empty() {
        return;
    }
    let Some(body) = Statement::parse(rewriter.source, open) else {
        return;
    };
    let survey = Survey::new(
        rewriter,
        &body,
        function.parameters..function.end,
        barriers,
        is_kernel,
    );
    let Some(first) = survey
        .early_returns
        .first()
        .or(survey.divergent.first())
        .copied()
    else {
        return;
    };
    match Guards::plan(rewriter, &survey, &body) {
        Ok(insertions) => insertions.apply(rewriter),
        Err(obstacle) if survey.early_returns.is_empty() || !is_kernel => {
            let help = format!(
                "if it does, make all threads reach the barrier; the tool cannot, because {obstacle}"
            );
            let message = "whether a thread reaches the next barrier may depend on its index";
            rewriter.report(&codes::DIVERGENT_BARRIER, first..first + 1, message, &help);
        }
        Err(obstacle) => {
            let help = format!(
                "put the work under a condition, so that all threads reach the barriers; the tool cannot, because {obstacle}"
            );
            rewriter.report(
                &codes::EARLY_RETURN,
                first..first + 1,
                "some threads may return here, before a barrier",
                &help,
            );
        }
    }
}
