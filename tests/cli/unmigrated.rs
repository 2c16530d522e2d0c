//! What is reported cannot run, and what is migrated in steps runs right.

use crate::graphshift_in;
use crate::support::{folder_with, read, repository, try_build};

#[test]
fn reported_ptx_does_not_build() {
    let failed = try_build(&repository("tests/faults/ptx-runs-wrong/a.cu"), &[]).unwrap_err();
    failed.complains("unmigrated_GS140");
}

#[test]
fn a_reported_return_before_a_barrier_does_not_build() {
    let main = "__device__ void meet(int = 0) { __syncthreads(); }\n\
                __global__ void k() { if (threadIdx.x) return; meet(); }\n\
                __global__ void split(int **p) { *p =\n#if 1\nnew int\n#endif\n; }\n\
                int main() { k<<<1, 64>>>(); }\n";
    let folder = folder_with(&[("main.cu", main)]);
    try_build(folder.path(), &[])
        .unwrap_err()
        .complains("unmigrated_GS130")
        .complains("GS141");
}

#[test]
fn errors_that_no_kernel_reaches_cost_nothing() {
    let main = r#"
        #include <cstdio>
        __device__ float uncalled(float x) { asm("ex2.approx.f32 %0, %0;" : "+f"(x)); return x; }
        __device__ int *grow() { return new int; }
        template <class T> __global__ void unused(T *p) { asm volatile("trap;"); }
        __global__ void k() {
        #if __CUDA_ARCH__ < 300 || __SYCL_DEVICE_ONLY__
            asm("trap;");
        #endif
            printf("ran\n");
        }
        int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }
    "#;
    let folder = folder_with(&[("main.cu", main)]);
    graphshift_in(&folder, "run .").exits(0).prints("ran\n");
}

#[test]
fn a_header_may_be_migrated_before_its_source() {
    let folder = folder_with(&["util.cuh", "main.cu"].map(|name| {
        let path = repository("tests/faults/one-file-at-a-time").join(name);
        (name, read(path))
    }));
    for name in ["util.cuh", "main.cu"] {
        graphshift_in(&folder, &format!("migrate {name} --in-place --force")).exits(0);
    }
    graphshift_in(&folder, "run .")
        .exits(0)
        .prints("64, want 64\n");
}
