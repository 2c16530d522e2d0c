//! Which file an `#include` means.

use crate::graphshift_in;
use crate::support::{folder_with, repository};

#[test]
fn the_search_path_decides_and_not_the_nearest_file() {
    graphshift_in(repository("tests/faults/hidden-header"), "run . -I include")
        .exits(0)
        .prints("0 63 (want 0 63)\n");
}

#[test]
fn a_file_that_the_search_path_passes_over_lends_nothing() {
    let folder = folder_with(&[
        (
            "src/main.cu",
            "#include \"util.cuh\"\n__global__ void k() { use(limit); }\n",
        ),
        (
            "src/old/util.cuh",
            "__device__ int limit;\n__device__ void use(int) { __syncwarp(); }\n",
        ),
        (
            "include/util.cuh",
            "enum { limit };\n__device__ void use(int) {}\n",
        ),
    ]);
    let [known, unknown] =
        ["diff . -I include", "diff ."].map(|command| graphshift_in(&folder, command));
    known.prints("+void k() { GS_KERNEL((), k); use(limit); }");
    unknown.prints("GS_KERNEL_USING(gs::warps, (), k)");
}
