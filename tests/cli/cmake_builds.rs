//! Migrated trees under a real CMake. The conformance harness builds those of its cases too.

use std::path::Path;

use graphshift::driver::Library;
use serde_json::Value;

use crate::run::SMOOTHING;
use crate::support::{self, Ran, cmake, folder_with, read, repository};
use crate::{CLEAN, graphshift_in, shell};
use graphshift::driver::facts::FACTS;

#[test]
fn a_tree_without_cmake_builds_with_the_file_that_it_gets() {
    let folder = folder_with::<&str>(&[]);
    let copy = format!(
        "cp -r '{}' 'lissage é'; rm */CMakeLists.txt; \
         printf '#include <omp.h>\\nint threads = omp_get_max_threads();' >'lissage é/threads.cpp'",
        repository("samples/smoothing").display()
    );
    shell(&folder, &copy).exits(0);
    // The runtime's core is left to CMake and rustc here, and the kernels are compiled ahead of time.
    shell(
        &folder,
        "\"$GRAPHSHIFT\" migrate l* --out 'là bas'; rm -rf 'là bas'/graphshift-runtime/lib",
    )
    .exits(0);
    let build = cmake::build(&folder.path().join("là bas"), &["-DGRAPHSHIFT_TARGET=cpu"])
        .unwrap_or_else(|ran| panic!("{ran}"));
    assert_eq!(
        support::run(&mut support::program(build.join("lissage")))
            .exits(0)
            .stdout,
        SMOOTHING
    );
}

#[test]
fn an_old_project_with_a_shared_library_and_blas_builds_and_installs() {
    let folder = folder_with::<&str>(&[]);
    let out = cmake::migrate(&repository("tests/cli/legacy"), folder.path())
        .unwrap_or_else(|ran| panic!("{ran}"));
    let prefix = format!(
        "-DCMAKE_INSTALL_PREFIX={}/installed",
        folder.path().display()
    );
    cmake::build(&out, &["-DCMAKE_BUILD_TYPE=Debug", &prefix])
        .unwrap_or_else(|ran| panic!("{ran}"));
    let ran = shell(
        &folder,
        "cmake --install out/build >&2; rm -r out; installed/bin/legacy",
    )
    .exits(0);
    assert_eq!(
        ran.stdout,
        "scaled by the library: 42\ncounted by the program: 43\nhalved by BLAS: 21.5\n"
    );
}

#[test]
fn a_project_without_cuda_links_an_installed_static_library_that_calls_blas() {
    let folder = folder_with::<&str>(&[]);
    let user = repository("tests/cli/package/user");
    shell(&folder, &format!("cp -r '{}' user", user.display())).exits(0);
    let out = cmake::migrate(&repository("tests/cli/package/library"), folder.path())
        .unwrap_or_else(|ran| panic!("{ran}"));
    cmake::build(&out, &[]).unwrap_or_else(|ran| panic!("{ran}"));
    shell(
        &folder,
        "cmake --install out/build --prefix installed; rm -r out/build",
    )
    .exits(0);
    let prefix = format!("-DCMAKE_PREFIX_PATH={}/installed", folder.path().display());
    let build =
        cmake::build(&folder.path().join("user"), &[&prefix]).unwrap_or_else(|ran| panic!("{ran}"));
    let ran = support::run(&mut support::program(build.join("app/app"))).exits(0);
    assert_eq!(ran.stdout, "30\n");
}

#[test]
fn gcc_links_an_installed_shared_library_that_calls_blas() {
    let folder = folder_with::<&str>(&[]);
    let out = cmake::migrate(&repository("tests/cli/package/library"), folder.path())
        .unwrap_or_else(|ran| panic!("{ran}"));
    cmake::build(&out, &["-DBUILD_SHARED_LIBS=ON"]).unwrap_or_else(|ran| panic!("{ran}"));
    let script = format!(
        "cmake --install out/build --prefix 'là bas' >&2; rm -r out; \
         g++ '{}'/*.cpp -L'là bas/lib' -lsquares -Wl,-rpath,\"$PWD/là bas/lib\" -o app; ./app",
        repository("tests/cli/package/user/app").display()
    );
    assert_eq!(shell(&folder, &script).exits(0).stdout, "30\n");
}

#[test]
fn device_code_reaches_the_members_of_static_libraries_that_no_host_code_needs() {
    let list = "cmake_minimum_required(VERSION 3.18)\nproject(a CXX CUDA)\n\
        set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\nadd_library(objects OBJECT factor.cu)\n\
        add_library(inner STATIC $<TARGET_OBJECTS:objects> unneeded.cpp)\n\
        add_library(outer STATIC scale.cu kernel.cu)\ntarget_link_libraries(outer PRIVATE inner)\n\
        add_executable(app main.cpp)\ntarget_link_libraries(app outer)\n";
    let scale = "extern __device__ int factor;\n__device__ int scale(int n) { return factor * n; }";
    let kernel = "#include <cstdio>\n__device__ int scale(int);\n\
        __global__ void show(int n) { printf(\"%d\\n\", scale(n)); }\n\
        int call() { show<<<1, 1>>>(6); return cudaDeviceSynchronize(); }";
    let folder = folder_with(&[
        ("in/CMakeLists.txt", list),
        ("in/factor.cu", "__device__ int factor = 7;"),
        ("in/scale.cu", scale),
        ("in/kernel.cu", kernel),
        ("in/unneeded.cpp", "int absent();\nint n = absent();"),
        ("in/main.cpp", "int call();\nint main() { return call(); }"),
    ]);
    let build = cmake::migrate(&folder.path().join("in"), folder.path())
        .and_then(|out| cmake::build(&out, &["-DCMAKE_BUILD_TYPE=Release"]))
        .unwrap_or_else(|ran| panic!("{ran}"));
    let ran = support::run(&mut support::program(build.join("app")));
    assert_eq!(ran.exits(0).stdout, "42\n");
}

/// Configures a migrated project, and returns how that went with each source's command.
fn configure(files: &[(&str, &str)], options: &[&str]) -> (Ran, impl Fn(&str) -> String + use<>) {
    let folder = folder_with(files);
    graphshift_in(&folder, "migrate . --out out").exits(0);
    let out = folder.path().join("out");
    let ran = cmake::configure(
        &out,
        &[options, &["-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]].concat(),
    );
    let listing = out.join("build/compile_commands.json");
    let commands: Vec<Value> = if listing.exists() {
        serde_json::from_str(&read(listing)).unwrap()
    } else {
        Vec::new()
    };
    (ran, move |name: &str| {
        let found = commands
            .iter()
            .find(|entry| Path::new(entry["file"].as_str().unwrap()).ends_with(name));
        found.unwrap()["command"].as_str().unwrap().to_owned()
    })
}

#[test]
fn each_file_gets_only_the_flags_that_it_needs() {
    let list = "cmake_minimum_required(VERSION 3.18)\nproject(a CUDA CXX)\n\
                set(CMAKE_CUDA_ARCHITECTURES 100 75-real 90)\nset(CMAKE_CUDA_STANDARD 20)\n\
                set(CMAKE_CUDA_FLAGS -DON_DEVICE)\nadd_library(plain plain.cpp)\n\
                add_library(handed INTERFACE)\ntarget_sources(handed INTERFACE ${PROJECT_SOURCE_DIR}/b.cu)\n\
                add_executable(a $<$<BOOL:1>:a.cu> host.cpp)\ntarget_link_libraries(a handed)\n\
                add_library(sort sort.cpp)\ntarget_include_directories(sort PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/h>)\n";
    let files = [
        ("CMakeLists.txt", list),
        ("a.cu", ""),
        ("b.cu", ""),
        ("host.cpp", CLEAN),
        ("plain.cpp", ""),
        ("sort.cpp", "#include <first.h>\n"),
        (
            "h/first.h",
            "#include \"second.h\"\n#include <oneapi/dpl/algorithm>\n",
        ),
        (
            "h/second.h",
            "#include \"first.h\"\n#include <cuda_runtime.h>\n",
        ),
    ];
    let (ran, command_of) = configure(&files, &["-DGRAPHSHIFT_TARGET=nvidia"]);
    assert_eq!(ran.exits(0).stderr, "");
    let toolchain = support::compiler()
        .canonicalize()
        .unwrap()
        .with_file_name("../");
    let dpl = Library::Dpl
        .find(&toolchain)
        .expect("scripts/test installs oneDPL")
        .compile
        .concat();
    let flags = [
        "-fp-model=precise",
        "graphshift-runtime/include",
        "++20",
        "--cuda-gpu-arch=sm_75",
        "-DON_DEVICE",
        &dpl,
    ];
    for (name, expected) in [
        ("plain.cpp", "x....."),
        ("host.cpp", "xxx..."),
        ("a.sycl.cpp", "xxxxx."),
        ("b.sycl.cpp", "xxxxx."),
        ("sort.cpp", "xxxx.x"),
        ("runtime.cpp", "xx.x.."),
    ] {
        let command = command_of(name);
        let found: String = flags
            .iter()
            .map(|flag| if command.contains(flag) { 'x' } else { '.' })
            .collect();
        assert_eq!(found, expected, "{command}");
    }
}

#[test]
fn math_options_reach_only_the_device_code_that_had_them() {
    let list = "cmake_minimum_required(VERSION 3.18)\nproject(a CUDA CXX)\n\
        set(CMAKE_CUDA_FLAGS --fmad=false)\nadd_library(handed INTERFACE)\n\
        target_compile_options(handed INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math>)\n\
        add_executable(a a.cu host.cpp)\ntarget_link_libraries(a handed)\n\
        add_library(b b.cu)\ntarget_compile_options(b PRIVATE --ftz=true)\nadd_library(c c.cu)\n";
    let mut files = vec![("CMakeLists.txt", list), ("host.cpp", CLEAN)];
    files.extend(["a.cu", "b.cu", "c.cu"].map(|name| (name, "")));
    let (ran, command_of) = configure(&files, &["-DGRAPHSHIFT_TARGET=nvidia"]);
    assert_eq!(ran.exits(0).stderr, "");
    let flags = [
        "-DGS_FAST_MATH",
        "-Xarch_device -fapprox-func",
        "-Xarch_device -fgpu-flush-denormals-to-zero",
        "-Xarch_device -ffp-contract=off",
    ];
    for (name, expected) in [
        ("host.cpp", [false; 4]),
        ("a.sycl.cpp", [true; 4]),
        ("b.sycl.cpp", [false, false, true, true]),
        ("c.sycl.cpp", [false, false, false, true]),
    ] {
        let command = command_of(name);
        let found = flags.map(|flag| command.contains(flag));
        assert_eq!(found, expected, "{command}");
    }
}

#[test]
fn settings_for_one_language_keep_to_its_files() {
    let list = "cmake_minimum_required(VERSION 3.18)\nproject(a C CXX CUDA)\n\
        add_compile_definitions($<$<COMPILE_LANGUAGE:CXX>:FOLDER_CXX>)\n\
        add_library(handed INTERFACE)\n\
        target_compile_options(handed INTERFACE \"$<$<COMPILE_LANGUAGE:CUDA>:-DHANDED_1;-Xcompiler=-DHANDED_2>\")\n\
        add_executable(a a.cu host.cpp c.c)\ntarget_link_libraries(a handed)\n\
        target_compile_definitions(a PRIVATE $<$<NOT:$<COMPILE_LANGUAGE:CUDA>>:NOT_CUDA> $<$<COMPILE_LANGUAGE:C,CUDA>:C_OR_CUDA>)\n\
        target_include_directories(a PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:/of/cuda>)\n\
        add_library(unlinked b.cu)\nadd_library(plain plain.cpp)\ntarget_link_libraries(plain handed)\n";
    let expected = [
        ("a.cu", "a.sycl.cpp", "HANDED_1 HANDED_2 C_OR_CUDA /of/cuda"),
        ("host.cpp", "host.cpp", "FOLDER_CXX NOT_CUDA"),
        ("c.c", "c.c", "NOT_CUDA C_OR_CUDA"),
        ("b.cu", "b.sycl.cpp", ""),
        ("plain.cpp", "plain.cpp", "FOLDER_CXX"),
    ];
    let mut files = vec![("CMakeLists.txt", list)];
    files.extend(expected.map(|(name, ..)| (name, "")));
    let (ran, command_of) = configure(&files, &[]);
    assert_eq!(ran.exits(0).stderr, "");
    for (_, name, settings) in expected {
        let command = command_of(name);
        let all = "FOLDER_CXX HANDED_1 HANDED_2 NOT_CUDA C_OR_CUDA /of/cuda".split(' ');
        let found = Vec::from_iter(all.filter(|setting| command.contains(setting)));
        assert_eq!(found.join(" "), settings, "{command}");
    }
}

#[test]
fn a_project_that_once_broke_in_silence_is_mended_or_reported() {
    let case = repository("tests/faults/unreported");
    graphshift_in(&case, "check .").exits(1).prints("GS104");
    let [list, other] = ["CMakeLists.txt", "other-toolchain.cmake"];
    let (text, toolchain) = (read(case.join(list)), read(case.join(other)));
    let files = [(list, &*text), (other, &toolchain), ("a.cu", "")];
    let folder = folder_with(&files);
    graphshift_in(&folder, "migrate . --out out").exits(0);
    assert_eq!(read(folder.path().join("out").join(other)), toolchain);
    let (ran, command_of) = configure(&files, &[]);
    ran.exits(0);
    let command = command_of("a.sycl.cpp");
    for flag in ["++14", "compress-mode", "extended-lambda"] {
        assert!(!command.contains(flag), "{command}");
    }
}

#[test]
fn a_dollar_in_a_name_stays_text() {
    let names = ["${HOME}", "$<1:b>", "$ENV{HOME}"];
    let sources = names.map(|name| format!("{name}.cu"));
    let mut files = vec![("main.cu", "int main() {}")];
    files.extend(sources.iter().map(|name| (&**name, "")));
    let (ran, command_of) = configure(&files, &[]);
    ran.exits(0);
    for name in names {
        assert!(command_of(&format!("{name}.sycl.cpp")).contains("-fsycl"));
    }
}

#[test]
fn what_is_missing_is_named_with_its_remedy() {
    let files = [
        (
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.18)\nproject(a CUDA)\nadd_executable(a a.cu)\n",
        ),
        ("a.cu", "#include <oneapi/mkl/blas.hpp>\n"),
    ];
    configure(&files, &["-DCMAKE_CXX_COMPILER=c++"])
        .0
        .exits(1)
        .complains("-DCMAKE_CXX_COMPILER=icpx")
        .complains(&format!(
            "={}",
            FACTS.compiler_folder().join("bin/icpx").display()
        ));
    configure(
        &files,
        &["-DGRAPHSHIFT_TARGET=nvidia", "-DGRAPHSHIFT_CUDA_PATH=/dev"],
    )
    .0
    .exits(1)
    .complains("has no `include` folder");
    configure(&files, &["-DGRAPHSHIFT_TARGET=amd"])
        .0
        .exits(1)
        .complains("expected spirv, cpu, intel-gpu or nvidia");
    configure(&files, &["-DMKLROOT=/none"])
        .0
        .exits(0)
        .complains("graphshift setup");
}
