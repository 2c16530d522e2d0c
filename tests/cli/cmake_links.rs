//! Whether CMake links device code file by file.

use crate::graphshift_in;
use crate::support::{self, cmake, folder_with, read};
use graphshift::driver::facts::FACTS;

const HEAD: &str = "cmake_minimum_required(VERSION 3.18)\nproject(a CXX CUDA)\n";

/// For a program of `count` files, of which the first two hold `sources`.
fn links_by_file(count: usize, settings: &str, sources: [&str; 2], option: &[&str]) -> bool {
    let list = format!("{HEAD}{settings}\nfile(GLOB all *.cu)\nadd_executable(app ${{all}})\n");
    let names = Vec::from_iter((0..count).map(|number| format!("{number}.cu")));
    let texts = sources.into_iter().chain(std::iter::repeat(""));
    let mut files = Vec::from_iter(names.iter().map(String::as_str).zip(texts));
    files.push(("CMakeLists.txt", &list));
    let folder = folder_with(&files);
    graphshift_in(&folder, "migrate . --out out").exits(0);
    let out = folder.path().join("out");
    cmake::configure(&out, option).exits(0);
    read(out.join("build/CMakeFiles/app.dir/link.txt")).contains(&FACTS.words("flags.file-link")[0])
}

#[test]
fn many_files_are_linked_apart_unless_device_code_may_cross_them() {
    assert!(links_by_file(16, "", ["", ""], &[]));
    assert!(links_by_file(16, "# No -rdc here.", ["", ""], &[]));
    assert!(!links_by_file(15, "", ["", ""], &[]));
    for settings in [
        "set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)",
        "set(CMAKE_CUDA_FLAGS -rdc=true)",
    ] {
        assert!(!links_by_file(16, settings, ["", ""], &[]), "{settings}");
    }
    for option in [
        "-DCMAKE_CUDA_SEPARABLE_COMPILATION=ON",
        "-DGRAPHSHIFT_LINK_BY_FILE=OFF",
    ] {
        assert!(!links_by_file(16, "", ["", ""], &[option]), "{option}");
    }
    let caller = "__device__ int one();\n__global__ void k(int *n) { *n = one(); }";
    for sources in [
        ["__device__ int one() { return 1; }", caller],
        ["SYCL_EXTERNAL int one();", ""],
    ] {
        assert!(!links_by_file(16, "", sources, &[]), "{sources:?}");
    }
}

#[test]
fn files_that_are_linked_apart_share_templates_and_keep_their_variables() {
    let list = format!(
        "{HEAD}add_library(parts STATIC part.cu unneeded.cu)\n\
         add_executable(app main.cu)\ntarget_link_libraries(app parts)\n"
    );
    let header = "#include <cstdio>\n\
        template <class T> __global__ void show(T n) { printf(\"%d\\n\", int(n * 1e9f)); }\n\
        static __global__ void own() { printf(\"%d\\n\", ++count); }\n\
        static void run(int n) { show<<<1, 1>>>(n); own<<<1, 1>>>(); cudaDeviceSynchronize(); }";
    let source = |count, rest| {
        format!("static __device__ int count = {count};\n#include \"both.cuh\"\n{rest}")
    };
    let main = source(20, "void part();\nint main() { run(3); part(); run(-3); }");
    let folder = folder_with(&[
        ("in/CMakeLists.txt", &*list),
        ("in/both.cuh", header),
        ("in/part.cu", &source(10, "void part() { run(1); }")),
        ("in/unneeded.cu", &source(0, "void never() { run(0); }")),
        ("in/main.cu", &main),
    ]);
    let options = ["-DGRAPHSHIFT_LINK_BY_FILE=ON", "-DGRAPHSHIFT_TARGET=cpu"];
    let build = cmake::migrate(&folder.path().join("in"), folder.path())
        .and_then(|out| cmake::build(&out, &options))
        .unwrap_or_else(|ran| panic!("{ran}"));
    let ran = support::run(&mut support::program(build.join("app")));
    assert_eq!(
        ran.exits(0).stdout,
        "2147483647\n21\n1000000000\n11\n-2147483648\n22\n"
    );
}
