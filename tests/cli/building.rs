//! `build`, and its stand-in for nvcc. The conformance group `builds` has whole projects.

use crate::support::{folder_with, read};
use crate::{CLEAN, commit_all, graphshift_in, shell};

const MAKEFILE: &str = "\
app: main.o other.o
\tg++ $^ -o $@ -lcudart
%.o: %.cu
\tnvcc -g -MMD -c $<
-include *.d
";

const MAIN: &str = "\
#include <cassert>
#include <cstdio>
static __device__ int own = 1;
__global__ void show() {
  assert(own);
  printf(\"%d at line %d\\n\", own, __LINE__);
}
int other();
int main() {
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf(\"%d\\n\", other());
}
";

const OTHER: &str = "\
#include <cassert>
#include \"limit.h\"
static __device__ int own = 2;
static __global__ void check() { assert(own < LIMIT); }
int other() { check<<<1, 1>>>(); return cudaDeviceSynchronize(); }
";

#[test]
fn make_is_picked_and_a_rerun_compiles_only_what_changed() {
    let folder = folder_with(&[
        ("in/Makefile", MAKEFILE),
        ("in/main.cu", MAIN),
        ("in/other.cu", OTHER),
        ("in/limit.h", "#define LIMIT 3\n"),
        ("in/other.o", "\x7fELF, as CUDA's build left it"),
    ]);
    let listing = || shell(&folder, "ls -lR --full-time in").stdout;
    let before = listing();
    graphshift_in(&folder, "build in --out out")
        .exits(0)
        .complains("with: make");
    assert_eq!(listing(), before);
    shell(&folder, "out/app")
        .exits(0)
        .prints("1 at line 6\n0\n");
    shell(&folder, "grep -q \"$(pwd -P)/in\" out/main.o").exits(0);

    shell(&folder, "echo '#define LIMIT 2' >in/limit.h").exits(0);
    let rerun = graphshift_in(&folder, "build in --out out").exits(0);
    assert!(
        rerun.stdout.contains("other.cu") && !rerun.stdout.contains("main.cu"),
        "{rerun}"
    );
    shell(&folder, "out/app")
        .prints("710\n")
        .complains("other.cu:4");
}

#[test]
fn a_kept_tree_has_its_names_and_lines_and_builds_by_the_printed_command() {
    let broken = MAIN.replace("other());", "missing());");
    let folder = folder_with(&[("in/build.sh", "nvcc main.cu"), ("in/main.cu", &broken)]);
    let migrated = graphshift_in(&folder, "migrate in --keep-build-files --out kept").exits(0);
    let text = read(folder.path().join("kept/main.cu"));
    assert!(
        text.contains("GS_KERNEL") && text.lines().count() == MAIN.lines().count(),
        "{text}"
    );
    let command = migrated.stdout.lines().last().unwrap().trim();
    graphshift_in(&folder, command.strip_prefix("graphshift ").unwrap())
        .exits(2)
        .complains("main.cu:12:");
}

#[test]
fn the_status_is_the_commands_and_what_nvcc_cannot_do_is_said() {
    let folder = folder_with(&[("in/a.cu", "")]);
    graphshift_in(&folder, "build in --out out")
        .exits(2)
        .complains("give the command");
    let build = |line: &str| {
        shell(
            &folder,
            &format!("\"$GRAPHSHIFT\" build in --out out -- sh -c '{line}'"),
        )
    };
    build("exit 7").exits(7);
    build("$CUDA_HOME/bin/nvcc --version")
        .exits(0)
        .prints("release 13.0, V13.0.");
    build("nvcc --help").exits(0).prints("'sm_90'");
    build("nvcc -MM -odir objects -arch=sm_52 a.cu")
        .exits(0)
        .prints("objects/a.o: a.cu");
    let of_host = shell(&folder, "g++ -dumpversion").stdout;
    build("nvcc .c -Xcompiler -dumpversion")
        .exits(0)
        .prints(&of_host);
    for (arguments, cause) in [
        ("-ptx a.cu", "NVIDIA's own code"),
        ("--sanitize=memcheck a.cu", "no counterpart"),
        ("-fPIC a.cu", "-Xcompiler"),
        ("-c a.cu a.cu -o a.o", "2 sources"),
        ("-optf missing a.cu", "cannot read missing"),
        ("-c missing.cu", "missing.cu"),
        ("-c a.cu -o missing/a.o", "its folder does not exist"),
        ("-arch=sm_999 a.cu", "no architecture sm_999"),
        ("-c a.cu -Xcompiler -fno-such-flag", "-fno-such-flag"),
    ] {
        build(&format!("nvcc {arguments}"))
            .exits(2)
            .complains(cause);
    }
}

#[test]
fn generated_host_code_and_probes_find_cudas_names() {
    let probe = "#include <cuda_runtime.h>\n\
                 int main(void) { int count; return cudaGetDeviceCount(&count) != cudaSuccess || CUDART_VERSION < 12000; }";
    let script = "cp probe.txt probe.c; gcc probe.c -lcudart; ./a.out\n\
                  cp probe.txt probe.cu; nvcc -E probe.cu | grep -c gsGetDeviceCount; nvcc -M probe.cu -o list; head -1 list";
    let folder = folder_with(&[
        ("in/probe.txt", probe),
        ("in/build.sh", &format!("set -e\n{script}")),
    ]);
    graphshift_in(&folder, "build in --out out")
        .exits(0)
        .prints("probe.o: probe.cu");
}

#[test]
fn mesons_cuda_language_and_find_cuda_build_a_program() {
    let meson = "project('p', 'cuda', 'cpp')\nexecutable('app', 'main.cu', dependencies: dependency('cuda'))";
    let cmake = "cmake_minimum_required(VERSION 3.18)\nproject(p CXX)\n\
                 find_package(CUDA REQUIRED)\ncuda_add_executable(app main.cu)";
    let main = MAIN.replace("int other();", "int other() { return 5; }");
    for (name, text) in [("in/meson.build", meson), ("in/CMakeLists.txt", cmake)] {
        let folder = folder_with(&[(name, text), ("in/main.cu", &main)]);
        graphshift_in(&folder, "build in --out out").exits(0);
        shell(&folder, "out/build/app").prints("1 at line 6\n5\n");
    }
}

#[test]
fn a_folder_beside_the_project_is_named_and_can_be_given() {
    let folder = folder_with(&[
        ("program/Makefile", "all:\n\tnvcc -I../common -M main.cpp"),
        ("program/main.cpp", "#include <common.h>\n"),
        ("common/common.h", ""),
    ]);
    graphshift_in(&folder, "build program --out alone/out")
        .exits(2)
        .complains("the build names common");
    graphshift_in(
        &folder,
        "build program common --out both -- make -C program",
    )
    .exits(0)
    .prints("../common/common.h");
}

#[test]
fn fat_binaries_are_loaded_as_modules_with_names_of_their_own() {
    let kernel = "__device__ int calls;\n\
                  extern \"C\" __global__ void get(int *out) { *out = VALUE + calls++; }";
    let host = r#"
#include <cuda.h>
#include <cstdio>
#include <fstream>
#include <sstream>
static void show(CUmodule module) {
  CUfunction get;
  CUdeviceptr out, calls;
  int results[2] = {};
  void *arguments[] = {&out};
  cuMemAlloc(&out, 4);
  cuModuleGetFunction(&get, module, "get");
  cuModuleGetGlobal(&calls, nullptr, module, "calls");
  cuLaunchKernel(get, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr);
  cuMemcpyDtoH(results, out, 4);
  cuMemcpyDtoH(results + 1, calls, 4);
  printf("%d/%d ", results[0], results[1]);
}
int main() {
  CUcontext context;
  CUmodule first, second;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  std::ostringstream image;
  image << std::ifstream("twenty.fatbin").rdbuf();
  cuModuleLoad(&first, "kernel.fatbin");
  cuModuleLoadData(&second, image.str().c_str());
  show(first), show(second), show(first);
  cuModuleUnload(first);
  printf("%d ", cuModuleLoad(&first, "twenty.fatbin"));
  cuModuleLoad(&first, "kernel.fatbin");
  show(first);
  std::ofstream("short.fatbin") << image.str().substr(0, 1000);
  printf("%d\n", cuModuleLoad(&first, "short.fatbin"));
}
"#;
    let script = "set -e; nvcc -fatbin -DVALUE=10 kernel.cu; nvcc -fatbin -DVALUE=20 kernel.cu -o twenty.fatbin\n\
                  g++ host.cpp -lcuda; ./a.out";
    let folder = folder_with(&[
        ("in/kernel.cu", kernel),
        ("in/host.cpp", host),
        ("in/build.sh", script),
    ]);
    shell(&folder, "\"$GRAPHSHIFT\" build in --out out")
        .exits(0)
        .prints("10/1 20/1 11/2 801 10/1 200\n");
}

#[test]
fn the_build_sees_what_git_ignores_and_the_rest_is_named() {
    let makefile = "-include config.mk\nSCALE ?= 1\n\
        all: stale.h\n\t@echo scale $(SCALE); cat data/table stale.h made/wait.h\n\
        stale.h: stale.txt\n\tcp $< $@\n";
    let ignored = "config.mk\nstale.h\n*.o\n*.a\ndata\nmade\nhuge\nbuild\n";
    let folder = folder_with(&[
        ("in/.gitignore", ignored),
        ("in/Makefile", makefile),
        ("in/config.mk", "SCALE = 3\n"),
        ("in/data/table", "1 2 3\n"),
        ("in/made/wait.h", CLEAN),
        ("in/stale.txt", "// new\n"),
        ("in/stale.h", "// old\n"),
        ("in/old.o", "\x7fELF"),
        ("in/libold.a", "!<arch>"),
        ("in/build/CMakeCache.txt", ""),
        ("in/huge/weights", ""),
    ]);
    commit_all(folder.path().join("in"));
    shell(
        &folder,
        "touch -d yesterday in/stale.h; truncate -s 300M in/huge/weights",
    )
    .exits(0);
    graphshift_in(&folder, "build in --out out")
        .exits(0)
        .prints("scale 3\n1 2 3\n// new\n")
        .prints("gsDeviceSynchronize")
        .complains("tools made: in/build in/old.o\n")
        .complains("cannot be read: in/huge\n");
    shell(&folder, "echo TOP = $(pwd -P)/in >>in/config.mk").exits(0);
    shell(&folder, "echo 1 >>in/libold.a; echo 2 >>out/libold.a").exits(0);
    let whole = graphshift_in(&folder, "build in in/old.o --out out -- ls old.o libold.a").exits(0);
    let whole = whole.complains("in/config.mk names the project's own folder");
    assert!(!whole.stderr.contains("GS208"), "{whole}");
    graphshift_in(&folder, "migrate in --keep-build-files --out kept")
        .exits(0)
        .complains("in/huge")
        .complains("lacks .git");
    shell(&folder, "make -C kept").prints("scale 3\n1 2 3\n// new\n");
}

#[test]
fn git_gives_the_projects_version_and_writes_nothing_to_it() {
    let script = "git describe --tags --dirty; git -C inner describe --tags; git tag -f made >&2";
    let folder = folder_with(&[
        ("in/build.sh", script),
        ("in/a.cu", CLEAN),
        ("in/inner/b.cu", CLEAN),
    ]);
    commit_all(folder.path().join("in/inner"));
    commit_all(folder.path().join("in"));
    shell(&folder, "git -C in tag v1.4; git -C in/inner tag v7").exits(0);
    let listing = || shell(&folder, "ls -lRA --full-time in").stdout;
    let before = listing();
    let build = || graphshift_in(&folder, "build in --out out").exits(0).stdout;
    assert_eq!(build(), "v1.4\nv7\n");
    assert_eq!(listing(), before);
    shell(&folder, "echo >>in/a.cu").exits(0);
    assert_eq!(build(), "v1.4-dirty\nv7\n");
}
