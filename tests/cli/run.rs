//! `run`, `flags` and their cache. Programs without device code keep most of these quick.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{self, Ran, folder_with, read, repository, write};
use crate::{graphshift_in, shell};

pub const SAXPY: &str = "a = 1: y[100] = 100\na = 2: y[100] = 300\na = 3: y[100] = 600\n";
pub const SMOOTHING: &str =
    "2 steps: 1024 1536 1024\n4 steps: 896 1120 896\n6 steps: 792 924 792\n";

#[test]
fn the_samples_print_their_sums() {
    for (sample, expected) in [
        ("samples/saxpy/saxpy.cu", SAXPY),
        ("samples/smoothing", SMOOTHING),
    ] {
        let ran = graphshift_in(repository(""), &format!("run {sample}")).exits(0);
        assert_eq!((&*ran.stdout, &*ran.stderr), (expected, ""));
    }
}

#[test]
fn a_program_compiled_ahead_of_time_holds_machine_code() {
    // The section in which the CPU device's compiler keeps it.
    let holds_machine_code =
        |program: &Path| memchr::memmem::find(&fs::read(program).unwrap(), b".ocl.obj").is_some();
    let [late, early] = ["spirv", "cpu"]
        .map(|target| support::build(repository("samples/saxpy/saxpy.cu"), &["--target", target]));
    assert_eq!(
        support::run(&mut support::program(&early)).exits(0).stdout,
        SAXPY
    );
    assert!(holds_machine_code(&early) && !holds_machine_code(&late));
}

#[test]
fn the_program_gets_its_definitions_headers_arguments_and_streams() {
    let main = r#"
        #include <cstdio>
        #include "deep.h"
        #include <graph.h>
        extern "C" int from_c(void);
        int main(int count, char **arguments) {
        #ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
            printf("%d %d %s %s %c\n", make_graph(), from_c(), TEXT, arguments[1], getchar());
        #endif
            fputs("aside", stderr);
            return STATUS + DEEP + count;
        }
    "#;
    let header = "#include <cuda_runtime.h>\n\
                  inline int make_graph() { cudaGraph_t graph; return cudaGraphCreate(&graph, 0); }\n";
    let folder = folder_with(&[
        ("my app/main.cpp", main),
        (
            "my app/c/part.c",
            "int from_c(void) { int class = 7; return class; }\n",
        ),
        ("my app/headers/deep.h", "#define DEEP 10\n"),
        ("common/graph.h", header),
    ]);
    let script = r#"echo z | "$GRAPHSHIFT" run 'my app' -I common -D STATUS=30 -D 'TEXT="$a b"' \
                    --default-stream per-thread -X -std=c++20 -- '-x y'"#;
    let ran = shell(&folder, script).exits(42);
    assert_eq!(ran.stdout, "0 7 $a b -x y z\n");
    assert!(ran.stderr.ends_with("aside"), "{ran}");
}

#[test]
fn failures_name_their_cause() {
    let folder = folder_with(&[
        ("broken/a.cpp", "int main() { return missing; }\n"),
        ("two/a.cpp", "int main() {}\n"),
        ("two/b.cpp", "int main() { return 1; }\n"),
        ("none/a.h", ""),
        ("blas/a.cpp", "#include <oneapi/mkl/blas.hpp>\n"),
        ("sort/a.cpp", "#include <oneapi/dpl/algorithm>\n"),
        (
            "optional/a.cpp",
            "#if 0\n#include <oneapi/mkl/blas.hpp>\n#endif\nint main() {}\n",
        ),
    ]);
    let fails = |arguments: &str, cause: &str| {
        let script = format!("MKLROOT=none DPL_ROOT=none \"$GRAPHSHIFT\" {arguments}");
        assert_eq!(shell(&folder, &script).exits(2).complains(cause).stdout, "");
    };
    fails(
        "run broken",
        "a.cpp:1:21: error: use of undeclared identifier 'missing'",
    );
    fails("run two", "leave the others out with --exclude");
    fails("run none", "holds no CUDA, C++ or C source");
    fails(
        "run two --compiler no-such-compiler",
        "no-such-compiler is not a program",
    );
    fails(
        "run two --target nvidia --cuda-arch hopper",
        "expected one such as sm_90",
    );
    fails(
        "run two --target nvidia --cuda-path two",
        "two has no `include` folder",
    );
    fails(
        "run blas",
        "oneMKL was not found in none, which MKLROOT names",
    );
    fails("run sort", "oneDPL was not found");
    fails("flags --with mkl", "graphshift setup");
    graphshift_in(&folder, "run two --exclude b.cpp").exits(0);
    shell(&folder, "MKLROOT=none \"$GRAPHSHIFT\" run optional").exits(0);
}

#[test]
fn a_makefile_builds_with_the_printed_flags() {
    let makefile = "CXXFLAGS += $(shell $(GRAPHSHIFT) flags --compile)\n\
                    LDLIBS += $(shell $(GRAPHSHIFT) flags --link)\n\
                    saxpy: saxpy.sycl.o\n\t$(CXX) $^ $(LDLIBS) -o $@\n";
    let folder = folder_with(&[("in/saxpy.cu", read(repository("samples/saxpy/saxpy.cu")))]);
    graphshift_in(&folder, "migrate in --out out").exits(0);
    write(folder.path().join("out/Makefile"), makefile);
    let script = format!(
        "make -s -C out CXX='{}'; out/saxpy",
        support::compiler().display()
    );
    assert_eq!(shell(&folder, &script).exits(0).stdout, SAXPY);
}

#[test]
fn a_program_linked_without_its_device_code_says_so() {
    let source = "#include <cstdio>\n__global__ void idle() {}\n\
                  int main() { idle<<<1, 1>>>(); printf(\"%d\\n\", int(cudaGetLastError())); }";
    let folder = folder_with(&[("in/a.cu", source)]);
    graphshift_in(&folder, "migrate in --out out").exits(0);
    let script = format!(
        "cd out; CXX='{}'\n\
         \"$CXX\" $(\"$GRAPHSHIFT\" flags --compile) -c a.sycl.cpp -o a.o\n\
         \"$CXX\" a.o $(\"$GRAPHSHIFT\" flags --link) -fno-sycl -lsycl -o a; ./a",
        support::compiler().display()
    );
    let ran = shell(&folder, &script)
        .exits(0)
        .complains("kernel `idle` cannot run")
        .complains("linked without its device code");
    assert_eq!(ran.stdout, "209\n");
}

#[test]
fn the_nvidia_target_reaches_both_steps() {
    let bench = Bench::new();
    for step in ["--compile", "--link"] {
        let ran = support::run(bench.command().args([
            "flags",
            step,
            "--target=nvidia",
            "--cuda-arch=90",
            "--cuda-path=/usr",
        ]));
        ran.exits(0)
            .prints("-fsycl-targets=nvptx64-nvidia-cuda")
            .prints("-Xsycl-target-backend --cuda-gpu-arch=sm_90 --cuda-path=/usr");
    }
}

#[test]
fn a_math_option_overrides_what_fast_math_implies() {
    let bench = Bench::new();
    let flags = |target| {
        let line = [
            "flags",
            "--compile",
            "--use_fast_math",
            "--ftz=false",
            target,
        ];
        support::run(bench.command().args(line))
    };
    flags("--target=nvidia")
        .exits(0)
        .prints("-fapprox-func -Xclang -fdenormal-fp-math-f32=ieee -DGS_FAST_MATH -DGS_FTZ=false");
    assert!(
        !flags("--target=spirv")
            .exits(0)
            .stdout
            .contains("denormals")
    );
}

/// Stands in for the SYCL compiler: it notes what it is asked to make, and has the system's make it.
const COMPILER: &str = r#"#!/usr/bin/env bash
made=program kept=()
while (($#)); do
  case $1 in
    -c) made=${2##*/} kept+=("$1") ;;
    -X*) shift ;;
    -f* | -W* | --cuda* | --*-no-unused-arguments) ;;
    *) kept+=("$1") ;;
  esac
  shift
done
echo "$made" >>"${0%/*}/made"
exec c++ "${kept[@]}"
"#;

/// A program, with a cache, a compiler and a tiny runtime of its own.
struct Bench(TempDir);

impl Bench {
    fn new() -> Bench {
        let main = "#include <graphshift/device.hpp>\n#include \"a.h\"\nextern \"C\" int printf(const char *, ...);\n\
                    int b();\nint main() { printf(\"%d\", A + b()); }\n";
        let folder = folder_with(&[
            ("app/main.cpp", main),
            ("app/a.h", "#define A 1\n"),
            (
                "app/b.cpp",
                "#ifndef B\n#define B 10\n#endif\nint b() { return B; }\n",
            ),
            ("runtime/Cargo.toml", ""),
            (
                "runtime/backend/backend.cpp",
                "#include <graphshift/common.h>\n",
            ),
            ("runtime/include/graphshift/common.h", ""),
            ("runtime/include/graphshift/device.hpp", ""),
            ("runtime/libraries/define.hpp", ""),
            ("runtime/src/lib.rs", ""),
            (
                "runtime/cmake/core.args",
                "src/lib.rs\n--crate-name=graphshift_shim\n--crate-type=lib\n--emit=obj,dep-info\n",
            ),
            ("compiler.sh", COMPILER),
        ]);
        let facts = repository("runtime-shim/toolchain");
        std::os::unix::fs::symlink(facts, folder.path().join("runtime/toolchain")).unwrap();
        // Another process makes the copy: a file that this one had open for writing may refuse to start.
        shell(&folder, "cp compiler.sh compiler").exits(0);
        fs::set_permissions(
            folder.path().join("compiler"),
            fs::Permissions::from_mode(0o755),
        )
        .unwrap();
        Bench(folder)
    }

    fn command(&self) -> Command {
        let mut command = support::graphshift();
        let variables = [
            ("GRAPHSHIFT_CACHE", "cache"),
            ("GRAPHSHIFT_RUNTIME", "runtime"),
            ("GRAPHSHIFT_CXX", "compiler"),
        ];
        command
            .current_dir(&self.0)
            .envs(variables.map(|(name, file)| (name, self.0.path().join(file))));
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        support::run(self.command().args(arguments.split(' '))).exits(0)
    }

    /// What the compiler made since the last call.
    fn made(&self) -> String {
        let log = self.0.path().join("made");
        let text = fs::read_to_string(&log).unwrap_or_default();
        write(log, "");
        let mut names: Vec<_> = text.lines().collect();
        names.sort();
        names.join(" ")
    }

    #[track_caller]
    fn expect(&self, arguments: &str, output: &str, made: &str) {
        assert_eq!(
            (&*self.run(arguments).stdout, &*self.made()),
            (output, made)
        );
    }

    fn change(&self, script: &str) {
        shell(&self.0, script).exits(0);
    }
}

const EVERYTHING: &str = "b.cpp backend.cpp main.cpp program";

#[test]
fn the_cache_is_keyed_by_sources_flags_compiler_and_the_headers_that_were_read() {
    let bench = Bench::new();
    bench.expect("run app", "11", EVERYTHING);
    bench.expect("run app", "11", "");
    bench.change("cp -r app copy");
    bench.expect("run copy", "11", "");
    bench.change("touch -r app/a.h then; echo '#define A 2' >app/a.h; touch -r then app/a.h");
    bench.expect("run app", "12", "main.cpp program");
    bench.expect("run app -DB=20", "22", "b.cpp main.cpp program");
    bench.change("echo '// new' >runtime/include/graphshift/device.hpp");
    bench.expect("run app", "12", "main.cpp");
    bench.change("echo 'int new_variable;' >runtime/include/graphshift/common.h");
    bench.expect("run app", "12", "backend.cpp program");
    bench.change("echo '# a new release' >>compiler");
    bench.expect("run app", "12", EVERYTHING);
}

#[test]
fn damaged_and_older_entries_are_built_again() {
    let bench = Bench::new();
    bench.expect("run app", "11", EVERYTHING);
    bench.change("find cache -name '*.program' -exec truncate -s 100 {} +");
    bench.expect("run app", "11", "program");
    bench.change("find cache -type f -exec sh -c 'for f; do echo damage >\"$f\"; done' - {} +");
    bench.expect("run app", "11", EVERYTHING);
    bench.change("mv cache/build-v1 cache/build-v0");
    bench.expect("run app", "11", EVERYTHING);
    bench.run("clean").prints("Removed");
    bench.expect("run app", "11", EVERYTHING);
}

#[test]
fn concurrent_runs_build_each_part_once() {
    let bench = Bench::new();
    bench.change("cp -r app copy");
    std::thread::scope(|scope| {
        for path in ["run app", "run copy"].repeat(3) {
            scope.spawn(|| assert_eq!(bench.run(path).stdout, "11"));
        }
    });
    assert_eq!(bench.made(), EVERYTHING);
}

#[test]
fn the_program_can_be_kept() {
    let bench = Bench::new();
    bench.expect("run app -o kept", "", EVERYTHING);
    assert_eq!(shell(&bench.0, "rm -r cache; ./kept").exits(0).stdout, "11");
}

#[test]
fn sources_that_the_compiler_would_misread_are_staged_so_that_it_does_not() {
    let bench = Bench::new();
    let utf16 = "\u{FEFF}int b() { return 20; }\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    write(bench.0.path().join("app/b.cpp"), utf16.collect::<Vec<_>>());
    write(
        bench.0.path().join("app/a.h"),
        b"// \x88\xEA\x97\x97\x95\x5C\r\n#define A \\\r\n 2\r\n",
    );
    assert_eq!(bench.run("run app").stdout, "22");
}

#[test]
fn openmp_is_turned_on_for_a_program_that_calls_it() {
    let main = "#include <omp.h>\nint main() { int sum = 0;\n#pragma omp parallel num_threads(3) reduction(+: sum)\n\
                sum += omp_get_num_threads();\nreturn sum; }\n";
    graphshift_in(folder_with(&[("main.cpp", main)]), "run .").exits(9);
}

#[test]
fn files_named_like_standard_headers_do_not_take_their_place() {
    let main = "#include <random>\n#include <time.h>\n#include \"time.h\"\n#include <sub/top.h>\n\
                #define NAME \"named.h\"\n#include NAME\n\
                int main() { std::mt19937 random; return time(0) ? OWN + TOP + NAMED : 0; }\n";
    let folder = folder_with(&[
        ("src/main.cpp", main),
        ("src/time.h", "#define OWN 1\n"),
        ("sub/top.h", "#define TOP 2\n"),
        ("named.h", "#define NAMED 4\n"),
        ("random", "a program"),
        ("limits", "a script"),
    ]);
    graphshift_in(&folder, "run .").exits(7);
    write(
        folder.path().join("src/main.cpp"),
        main.replace("<sub/top.h>", "\"../sub/top.h\""),
    );
    write(folder.path().join("time.h"), "#error not the system's\n");
    graphshift_in(&folder, "run .").exits(7);
}

#[test]
fn the_test_script_finds_a_compiler_or_says_how_to_get_one() {
    let folder = folder_with(&[("bin/icpx", "")]);
    let script = format!(
        "chmod +x bin/icpx; unset GRAPHSHIFT_CXX; XDG_CACHE_HOME=$PWD; source '{}'; \
         (PATH=$PWD/bin; need_compiler; echo \"$GRAPHSHIFT_CXX\"); PATH=/none; need_compiler",
        repository("scripts/toolchain.sh").display()
    );
    shell(&folder, &script)
        .exits(2)
        .prints("/bin/icpx")
        .complains("install micromamba");
}

#[test]
fn c_complex_numbers_work_beside_a_kernel() {
    let folder = folder_with(&[("in/main.cu", include_str!("c_complex.cu"))]);
    let ran = shell(&folder, "\"$GRAPHSHIFT\" run in").exits(0);
    assert_eq!(ran.stdout, "26.502 9.018, -0.416 0.909, 77.000\n");
}
