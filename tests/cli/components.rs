//! The runtime's C libraries, by the example of cuBLAS, in each way to a build but CMake's and Cargo's.

use tempfile::TempDir;

use crate::support::{self, folder_with};
use crate::{graphshift_in, shell};

const RESULT: &str = "16 24 32, largest at 6, sum 78\n";
/// Includes the header, and calls nothing of it.
const IDLE: &str = "#include <cublas_v2.h>\nint main(void) { return cudaGetLastError(); }\n";

fn project() -> TempDir {
    folder_with(&[
        ("in/main.c", include_str!("blas/main.c")),
        ("in/sum.cpp", include_str!("blas/sum.cpp")),
        ("in/idle.c", IDLE),
    ])
}

fn gives_the_result(folder: &TempDir, program: &str) {
    let ran = shell(folder, program).exits(0);
    assert_eq!((&*ran.stdout, &*ran.stderr), (RESULT, ""));
}

fn loads_mkl(folder: &TempDir, program: &str) -> bool {
    let listing = shell(folder, &format!("ldd {program}")).exits(0);
    listing.stdout.contains("libmkl")
}

#[test]
fn the_projects_own_compilers_build_and_link_calls() {
    let folder = project();
    let script = "set -e; gcc -std=c99 -Wall -Werror -c main.c; g++ -std=c++11 -fPIC -c sum.cpp\n\
                  g++ -Wl,--no-as-needed main.o sum.o -lcublas -lcudart -o app\n\
                  g++ -shared sum.o -lcublas -o libsum.so\n\
                  gcc main.o \"$PWD/libsum.so\" -lcublas -lcudart -o split\n\
                  gcc idle.c -lcudart -o idle";
    support::write(folder.path().join("in/build.sh"), script);
    let built = graphshift_in(&folder, "build in --out out").exits(0);
    assert!(!built.stderr.contains("ld:"), "{built}");
    gives_the_result(&folder, "out/app");
    gives_the_result(&folder, "out/split");
    assert!(loads_mkl(&folder, "out/app") && !loads_mkl(&folder, "out/idle"));
}

#[test]
fn run_links_the_library_only_for_a_call() {
    let folder = project();
    graphshift_in(&folder, "run in --exclude idle.c -o app").exits(0);
    gives_the_result(&folder, "./app");
    let idle = "run in --exclude main.c --exclude sum.cpp -o idle";
    graphshift_in(&folder, idle).exits(0);
    assert!(!loads_mkl(&folder, "./idle"));
}

#[test]
fn flags_link_the_library_for_a_call_or_when_asked() {
    let folder = project();
    graphshift_in(&folder, "migrate in --out out").exits(0);
    let script = format!(
        r#"cd out; cxx='{}'; flags() {{ "$GRAPHSHIFT" flags "$@"; }}
        eval "gcc $(flags --host) -c main.c idle.c sum.cpp"
        eval "\"$cxx\" main.o sum.o $(flags --link) -o found"
        eval "\"$cxx\" $(flags --link --with mkl) main.o sum.o -o asked"
        eval "\"$cxx\" idle.o $(flags --link) -o idle""#,
        support::compiler().display()
    );
    shell(&folder, &script).exits(0);
    gives_the_result(&folder, "out/found");
    gives_the_result(&folder, "out/asked");
    assert!(!loads_mkl(&folder, "out/idle"));
}

#[test]
fn a_missing_library_stops_only_its_callers_and_is_named() {
    let folder = project();
    let without = |line: &str| shell(&folder, &format!("MKLROOT=none \"$GRAPHSHIFT\" {line}"));
    let idle = without("build in --out out -- gcc idle.c -lcublas -lcudart").exits(0);
    assert!(!idle.stderr.contains("oneMKL"), "{idle}");
    without("build in --out out -- gcc main.c sum.cpp -lcublas")
        .exits(1)
        .complains("graphshift setup");
    without("run in --exclude idle.c")
        .exits(2)
        .complains("graphshift setup");
}

#[test]
fn the_header_of_the_first_release_keeps_its_sizes_and_onemkls_names() {
    // As an int, this length would be 1.
    let main = "#include <graphshift/blas.hpp>\n\
                int main() {\n\
                  gsblasHandle_t handle;\n\
                  float *x = sycl::malloc_shared<float>(1, gs::get_queue()), two = 2;\n\
                  *x = 3;\n\
                  gsblasCreate(&handle);\n\
                  gsblasSscal(handle, 1 - (int64_t(1) << 32), &two, x, 1);\n\
                  gs::submit(nullptr, [=](sycl::queue &queue) {\n\
                    oneapi::mkl::blas::column_major::scal(queue, 1, 5.0f, x, 1);\n\
                  });\n\
                  gsDeviceSynchronize();\n\
                  return *x;\n\
                }\n";
    let folder = folder_with(&[("main.cpp", main)]);
    graphshift_in(&folder, "run .").exits(15);
}

#[test]
fn only_the_components_that_a_tree_names_are_made() {
    let main = "#define HEADER(name) <graphshift/name.h>\n#include HEADER(rand)\n\
                int main(void) { gsrandGenerator_t made; return gsrandCreateGeneratorHost(&made, 100); }\n";
    let folder = folder_with(&[("in/main.c", main)]);
    let build = |options: &str| {
        graphshift_in(
            &folder,
            &format!("build in --out out{options} -- gcc main.c -lcurand -lcublas"),
        )
    };
    build("").exits(1).complains("--component rand");
    build(" --component random")
        .exits(2)
        .complains("blas, rand");
    build(" --component rand").exits(0);
    shell(&folder, "out/a.out").exits(0);
    assert!(!loads_mkl(&folder, "out/a.out"));
}

#[test]
fn a_factor_that_would_be_lost_is_refused() {
    let folder = folder_with(&[("in/main.cpp", include_str!("blas/device_factor.cpp"))]);
    let ran = graphshift_in(&folder, "run in").exits(0);
    assert_eq!(ran.stdout, "CUBLAS_STATUS_NOT_SUPPORTED\n");
    assert!(ran.stderr.contains("outside half's range"), "{ran}");
}
