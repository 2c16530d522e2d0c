//! The steps of the stand-in for nvcc, and builds that probe it or are cut short.

use crate::support::folder_with;
use crate::{graphshift_in, shell};

const CALLER: &str = "\
#include <cstdio>
__device__ int triple(int);
__global__ void show(int n) { printf(\"%d\\n\", triple(n)); }
int call(int n) { show<<<1, 1>>>(n); return cudaDeviceSynchronize(); }
";
const CALLEE: &str = "__device__ int triple(int n) { return 3 * n; }\n";
const HOST: &str = "int call(int);\nint main() { return call(5); }\n";

#[test]
fn relocatable_code_goes_into_an_archive_a_device_link_and_a_shared_library() {
    let script = "set -e\n\
        nvcc -dc -Xcompiler -fPIC caller.cu callee.cu\n\
        nvcc -lib caller.o callee.o -o libboth.a\n\
        nvcc -dlink -L. -lboth -o images.o\n\
        g++ host.cpp images.o -L. -lboth -lcudart -o static\n\
        nvcc -shared caller.o callee.o -o libshared.so\n\
        g++ host.cpp ./libshared.so -o dynamic";
    let folder = folder_with(&[
        ("in/build.sh", script),
        ("in/caller.cu", CALLER),
        ("in/callee.cu", CALLEE),
        ("in/host.cpp", HOST),
    ]);
    graphshift_in(&folder, "build in --out out")
        .exits(0)
        .complains("with: bash build.sh");
    assert_eq!(
        shell(&folder, "cd out; ./static; ./dynamic")
            .exits(0)
            .stdout,
        "15\n15\n"
    );
}

#[test]
fn option_files_reach_a_program_of_any_name_that_is_run_at_once() {
    let program = "#include <cstdio>\n\
        __global__ void show() {\n#ifdef __CUDA_ARCH__\n  printf(\"%d %s %d\\n\", __CUDA_ARCH__, TEXT, HOSTS);\n#endif\n}\n\
        int main(int, char **words) { show<<<1, 1>>>(); cudaDeviceSynchronize(); puts(words[2]); return 9; }\n";
    let script = "chmod +x linker; nvcc --options-file outer.rsp -x cu program.kernels -run -run-args one,two";
    let folder = folder_with(&[
        ("in/build.sh", script),
        (
            "in/outer.rsp",
            "--use_fast_math -ccbin ./linker\n-optf inner.rsp",
        ),
        (
            "in/inner.rsp",
            "-gencode arch=compute_86,code=sm_86 '-DTEXT=\"a b\"' -Xcompiler -DHOSTS=4,-flto,-fno-aggressive-loop-optimizations",
        ),
        ("in/linker", "#!/bin/sh\necho linking >&2; exec g++ \"$@\""),
        ("in/program.kernels", program),
    ]);
    let ran = graphshift_in(&folder, "build in --out out").exits(9);
    let ran = ran.complains("lacks `-fno-aggressive-loop-optimizations`");
    assert_eq!(ran.complains("linking").stdout, "860 a b 4\ntwo\n");
}

#[test]
fn cmakes_trial_builds_get_true_answers() {
    let list = "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\n\
        include(CheckLanguage)\ncheck_language(CUDA)\nenable_language(CUDA)\nfind_package(CUDAToolkit REQUIRED)\n\
        find_library(runtime cudart PATHS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)\n\
        file(WRITE ${PROJECT_BINARY_DIR}/good.cu \"__global__ void k() {}\\nint main() { k<<<1, 1>>>(); return 3 + cudaDeviceSynchronize(); }\")\n\
        try_run(status good ${PROJECT_BINARY_DIR} ${PROJECT_BINARY_DIR}/good.cu)\n\
        try_compile(bad ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/bad.cu)\n\
        message(\"${CMAKE_CUDA_COMPILER_ID} ${CUDAToolkit_VERSION_MAJOR} ${good} ${status} ${bad}\")";
    let folder = folder_with(&[
        ("in/CMakeLists.txt", list),
        ("in/bad.cu", "#include <absent.h>\n"),
    ]);
    shell(&folder, "\"$GRAPHSHIFT\" build in --out 'a b'")
        .exits(0)
        .complains("NVIDIA 13 TRUE 3 FALSE");
}

#[test]
fn parallel_jobs_that_are_killed_resume_and_a_debugger_finds_the_original_line() {
    // The guards add lines before `last`.
    let guarded = "__global__ void k(int *v) {\n  if (threadIdx.x > 3) return;\n  __syncthreads();\n}\n\
                   extern \"C\" int last() { return 0; }\n";
    let makefile = "app: callee.o caller.o guarded.o host.cpp\n\tnvcc $^ -o $@\n\
                    %.o: %.cu\n\tnvcc -g -dc $<\n";
    let folder = folder_with(&[
        ("in/Makefile", makefile),
        ("in/caller.cu", CALLER),
        ("in/callee.cu", CALLEE),
        ("in/guarded.cu", guarded),
        ("in/host.cpp", HOST),
    ]);
    // With two jobs, the third file is still to be compiled when the first is done.
    let interrupt = "set -m; TMPDIR=$PWD \"$GRAPHSHIFT\" build in --out out -- make -j2 &\n\
                     until [ -e out/callee.o ] || ! kill -0 $!; do sleep 0.05; done\n\
                     kill -KILL -- -$!; wait $! || test ! -e out/app";
    shell(&folder, interrupt).exits(0);
    let resumed = graphshift_in(&folder, "build in --out out -- make -j3").exits(0);
    assert!(!resumed.stdout.contains("callee.cu"), "{resumed}");
    shell(&folder, "out/app").exits(0).prints("15\n");
    let original = folder.path().canonicalize().unwrap().join("in/guarded.cu");
    shell(
        &folder,
        "addr2line -e out/app $(nm out/app | sed -n 's/ T last$//p')",
    )
    .prints(&format!("{}:5\n", original.display()));
}

#[test]
fn flags_for_the_host_are_read_as_a_shell_reads_them() {
    let script = r#"echo 'int main() {}' >a.c
        nvcc a.c "-Xcompiler=-Wl\,-rpath\,'\$ORIGIN/' -O1" '-Xlinker=-rpath,"/a b"/\$c'
        readelf -d a.out"#;
    graphshift_in(
        folder_with(&[("in/build.sh", script)]),
        "build in --out out",
    )
    .exits(0)
    .prints("[$ORIGIN/:/a b/$c]");
}

#[test]
fn a_generated_file_defines_a_device_function_and_a_link_without_it_fails() {
    let script = format!(
        "set -e\necho '{CALLEE}' >callee.cu\nnvcc -dc caller.cu callee.cu\n\
         nvcc caller.o callee.o host.cpp -run\n\
         echo '__device__ int triple(int n) {{ return __shfl_sync(1, n, 0); }}' >warps.cu\n\
         echo quiet so far >&2; nvcc -dc warps.cu\nnvcc -dlink caller.o"
    );
    let folder = folder_with(&[
        ("in/build.sh", &*script),
        ("in/caller.cu", CALLER),
        ("in/host.cpp", HOST),
    ]);
    let ran = graphshift_in(&folder, "build in --out out")
        .exits(2)
        .prints("15\n")
        .complains("migrated without warps.cu")
        .complains("a function that the device link lacks");
    assert!(
        ran.stderr.find("GS210") > ran.stderr.find("quiet so far"),
        "{ran}"
    );
}

#[test]
fn code_that_declares_cudas_functions_itself_links_and_reaches_the_runtime() {
    let declared = r#"
int printf(const char *, ...), fflush(void *);
int cuInit(unsigned), cudaMalloc(void **, long), cudaMemset(void *, int, long);
int cuMemcpyDtoH_v2(void *, void *, long), cuMemFree(unsigned);
int curandCreateGenerator(void **, int);
int main(void) {
  void *memory, *generator;
  int value = 0, status = cuInit(0);
  status |= cudaMalloc(&memory, 4);
  status |= cudaMemset(memory, 1, 4);
  status |= cuMemcpyDtoH_v2(&value, memory, 4);
  status |= curandCreateGenerator(&generator, 100);
  printf("%d %x\n", status, value);
  fflush(0);
  return cuMemFree(0);
}
"#;
    let script = "set -e; gcc -w -x c declared.txt -lcurand -lcudart -lcuda -o declared\n\
        probe() { echo \"char $1(); int main() { return $1(); }\" | gcc -x c - -l$2 && echo yes || echo no; }\n\
        probe cudaMalloc cudart; probe cuInit cuda; probe cudaGraphicsGLRegisterBuffer cudart";
    let folder = folder_with(&[("in/build.sh", script), ("in/declared.txt", declared)]);
    graphshift_in(&folder, "build in --out out")
        .exits(0)
        .prints("yes\nyes\nno\n");
    let ran = shell(&folder, "out/declared").prints("0 1010101\n");
    let ran = ran.complains("the symbol cuMemFree has other arguments");
    assert!(!ran.status.success());
}

#[test]
fn bin2c_gives_a_files_bytes_as_an_array() {
    let main = "#include <stdio.h>\n#include \"both.h\"\n\
        int main(void) { printf(\"%s %x %x %u\\n\", imageBytes, words[0], words[1], wordsLength); }";
    let script = "set -e; bin2c --padd 0 data >both.h\n\
        $CUDA_HOME/bin/bin2c -c -st -l --name words -t int data >>both.h; gcc main.c; ./a.out";
    let folder = folder_with(&[
        ("in/build.sh", script),
        ("in/main.c", main),
        ("in/data", "abcde"),
    ]);
    graphshift_in(&folder, "build in --out out")
        .exits(0)
        .prints("abcde 64636261 65 2\n");
}
