//! Checked builds stop at a barrier that only some threads reach.

use crate::graphshift_in;
use crate::support::{self, build, cmake, folder_with, read, repository};

const FAULT: &str = "tests/faults/unguarded-barriers";

#[test]
fn each_way_to_miss_a_barrier_is_named_with_its_kernel_and_line() {
    let program = build(repository(FAULT), &["--checked"]);
    let run = |number: usize| support::run(support::program(&program).arg(number.to_string()));
    run(0).exits(0).prints("47\n");
    let source = read(repository(FAULT).join("main.sycl.cpp"));
    let kernels = ["last_leave", "first_leaves", "loops_unequally", "parts"];
    for (number, kernel) in (1..).zip(kernels) {
        let is_marked = |line: &str| line.ends_with(&format!("// {number}"));
        let line = source.lines().position(is_marked).unwrap() + 1;
        let failed = run(number).succeeded().unwrap_err();
        failed.complains(&format!("main.sycl.cpp:{line}: {kernel}"));
    }
}

const WARNED_OF: &str = "\
__global__ void
count(int *out) {
  int turns = threadIdx.x;
again:
  __syncthreads();
  if (turns--) goto again;
}
int main() { count<<<1, 64>>>(nullptr); return cudaDeviceSynchronize(); }
";

#[test]
fn run_names_the_line_of_the_original() {
    let folder = folder_with(&[("main.cu", WARNED_OF)]);
    let failed = graphshift_in(&folder, "run . --checked").succeeded();
    failed.unwrap_err().complains("main.cu:5: count");
}

#[test]
fn cmake_has_an_option() {
    let folder = folder_with(&[("count/main.cu", WARNED_OF)]);
    let built = cmake::migrate(&folder.path().join("count"), folder.path())
        .and_then(|out| cmake::build(&out, &["-DGRAPHSHIFT_CHECKED=ON"]))
        .unwrap_or_else(|ran| panic!("{ran}"));
    let failed = support::run(&mut support::program(built.join("count"))).succeeded();
    failed
        .unwrap_err()
        .complains("main.sycl.cpp:")
        .complains(": count: ");
}
