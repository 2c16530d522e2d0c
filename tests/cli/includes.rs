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
    known.prints("+GS_GLOBAL void k() { GS_KERNEL((), k); use(limit); }");
    unknown.prints("GS_KERNEL_USING(gs::warps, (), k)");
}

const OWN_HEADERS: [(&str, &str); 4] = [
    (
        "a/main.cu",
        "#include \"util.h\"\n__global__ void a() { use(w); }\n",
    ),
    ("a/inc/util.h", "__device__ int w;\n"),
    (
        "b/main.cu",
        "#include \"util.h\"\nKERNEL void b() { use(w); }\n",
    ),
    (
        "b/inc/util.h",
        "#define KERNEL __global__\nconstexpr int w = 1;\n",
    ),
];

#[test]
fn each_program_gets_its_own_header_of_a_shared_name() {
    let cmake = "project(both CUDA)\nadd_executable(a a/main.cu)\ntarget_include_directories(a PRIVATE a/inc)\n\
        add_executable(b b/main.cu)\ntarget_include_directories(b PRIVATE b/inc)\n";
    let database = r#"[{"directory": "a", "file": "main.cu", "command": "nvcc -Iinc main.cu"},
        {"directory": "b", "file": "main.cu", "command": "nvcc -Iinc main.cu"}]"#;
    for (build, command) in [
        (("CMakeLists.txt", cmake), "diff ."),
        (("compile_commands.json", database), "diff . -p ."),
    ] {
        let folder = folder_with(&[&OWN_HEADERS[..], &[build]].concat());
        graphshift_in(&folder, command)
            .prints("GS_KERNEL((), a); use(w.get());")
            .prints("GS_KERNEL((), b); use(w);");
    }
}

#[test]
fn include_next_goes_on_along_the_search_path() {
    let folder = folder_with(&[
        (
            "main.cu",
            "#include <config.h>\n__global__ void k() { use(w); }\n",
        ),
        ("first/config.h", "#include_next <config.h>\n"),
        ("second/config.h", "#include_next \"config.h\"\n"),
        ("third/config.h", "__device__ int w;\n"),
    ]);
    graphshift_in(&folder, "diff . -I first -I second -I third").prints("use(w.get());");
}

#[test]
fn a_header_that_the_build_puts_first_is_followed() {
    let sources = [
        (
            "inc/first.h",
            "__device__ inline void wait() { __syncthreads(); }\n",
        ),
        (
            "main.cu",
            "__global__ void k() { if (threadIdx.x) return; wait(); }\n",
        ),
    ];
    let database = r#"[{"file": "main.cu", "command": "nvcc -Iinc -include first.h main.cu"}]"#;
    for (build, command) in [
        (
            (
                "Makefile",
                "FLAGS = -include $(ROOT)/inc/first.h\n-include rules.mk\n",
            ),
            "diff .",
        ),
        (
            (
                "CMakeLists.txt",
                "add_compile_options(--pre-include=${PROJECT_SOURCE_DIR}/inc/first.h)\n",
            ),
            "diff .",
        ),
        (("compile_commands.json", database), "diff . -p ."),
    ] {
        let folder = folder_with(&[&sources[..], &[build]].concat());
        graphshift_in(&folder, command).prints("wait(gs::activity{gs_active});");
    }
}
