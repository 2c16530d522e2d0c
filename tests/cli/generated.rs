//! Sources that a build generates.

use crate::support::{self, cmake, folder_with};
use crate::{graphshift_in, shell};

const LIST: &str = "\
cmake_minimum_required(VERSION 3.18)
project(p CXX CUDA)
set(TYPE int)
set(N 64)
set(CUDA_VERSION_WANTED 12)
configure_file(templates/exchange.cuh.in exchange.cuh)
configure_file(templates/main.cu.in main.cu)
add_executable(app ${PROJECT_BINARY_DIR}/main.cu)
target_include_directories(app PRIVATE . ${PROJECT_BINARY_DIR})
";

const EXCHANGE: &str = "\
__device__ @TYPE@ bonus = 1000;
__device__ inline ${TYPE} exchange(${TYPE} value) {
  __shared__ ${TYPE} tile[${N}];
  tile[threadIdx.x] = value;
  __syncthreads();
  return tile[31 - threadIdx.x];
}
";

/// Half of the threads leave before a barrier that only the generated header shows.
const KERNEL: &str = "\
#include \"exchange.cuh\"
__global__ void reverse(int *out) {
  if (threadIdx.x >= 32) return;
  out[threadIdx.x] = exchange(threadIdx.x) + bonus;
}
";

const MAIN: &str = "\
#include <cstdio>
#include \"reverse.cuh\"
__constant__ ${TYPE} table_${TYPE}[@N@] = {${N}};
__global__ void show_${TYPE}(const ${TYPE} *values, @TYPE@ count) {
  if (threadIdx.x >= ${N}) return;
  __syncthreads();
  if (threadIdx.x == 0) printf(\"%d %d %d\\n\", values[0], values[count - 1], table_${TYPE}[0]);
}
int main() {
  ${TYPE} *values;
  cudaMalloc(&values, ${N} * sizeof *values);
  reverse<<<1, ${N}>>>(values);
  show_${TYPE}<<<1, 2 * @N@>>>(values, 32);
  return cudaDeviceSynchronize();
}
";

const PRINTED: &str = "1031 1000 64\n";

#[test]
fn placeholders_are_names_and_a_template_is_the_header_that_it_becomes() {
    let folder = folder_with(&[
        ("in/CMakeLists.txt", LIST),
        ("in/templates/exchange.cuh.in", EXCHANGE),
        ("in/templates/main.cu.in", MAIN),
        ("in/reverse.cuh", KERNEL),
    ]);
    let out = cmake::migrate(&folder.path().join("in"), folder.path()).unwrap();
    let build =
        cmake::build(&out, &["-DGRAPHSHIFT_CHECKED=ON"]).unwrap_or_else(|ran| panic!("{ran}"));
    let ran = support::run(&mut support::program(build.join("app")));
    assert_eq!(ran.exits(0).stdout, PRINTED);
}

/// Its header has no template by that name, and its `main.cu` gets CUDA from the build.
fn scripted_project() -> tempfile::TempDir {
    let script = "set -e; mkdir -p made\n\
        fill() { sed -E 's/[$][{]TYPE[}]|@TYPE@/int/g; s/[$][{]N[}]|@N@/64/g; s/@WAIT@/cudaDeviceSynchronize/' $1 >$2; }\n\
        fill exchange.txt made/exchange.cuh; fill main.cu.in made/main.cu\n\
        nvcc $STEP -I. -Imade made/main.cu -o app";
    folder_with(&[
        ("in/build.sh", script),
        ("in/exchange.txt", EXCHANGE),
        (
            "in/main.cu.in",
            &MAIN.replace("cudaDeviceSynchronize", "@WAIT@"),
        ),
        ("in/reverse.cuh", KERNEL),
    ])
}

#[test]
fn the_projects_files_are_migrated_with_the_headers_that_its_build_generates() {
    let folder = scripted_project();
    graphshift_in(&folder, "build in --out out --checked")
        .exits(0)
        .complains("0 errors");
    assert_eq!(shell(&folder, "out/app").exits(0).stdout, PRINTED);
}

#[test]
fn a_kept_tree_is_told_of_a_header_that_it_has_not_seen() {
    let folder = scripted_project();
    graphshift_in(&folder, "migrate in --keep-build-files --out kept").exits(0);
    shell(&folder, "STEP=-M \"$GRAPHSHIFT\" build --migrated kept")
        .exits(0)
        .complains("warning[GS210]")
        .complains("made/exchange.cuh");
}

#[test]
fn a_header_that_the_command_line_includes_is_known_to_the_source() {
    let header = "__device__ inline void wait() { __syncthreads(); }\n";
    let source = "__global__ void k() {\n  if (threadIdx.x > 3) return;\n  wait();\n}\n";
    let script = "nvcc -E -include h/wait.cuh src/a.cu | tail | grep gs_active";
    let folder = folder_with(&[
        ("in/h/wait.cuh", header),
        ("in/src/a.cu", source),
        ("in/build.sh", script),
    ]);
    graphshift_in(&folder, "build in --out out")
        .exits(0)
        .prints("gs_active = false");
}
