//! What is reported cannot run, and what is migrated in steps runs right.

use std::collections::BTreeSet;

use crate::graphshift_in;
use crate::support::{folder_with, graphshift, read, repository, run, try_build};

#[test]
fn ptx_runs_or_does_not_build() {
    let source = read(repository("tests/faults/ptx-runs-wrong/a.cu"));
    let folder = folder_with(&[("a.cu", &source)]);
    graphshift_in(&folder, "run .")
        .exits(0)
        .prints("no error\n5\n");
    let folder = folder_with(&[("a.cu", source.replace("laneid", "smid"))]);
    let failed = try_build(folder.path(), &[]).unwrap_err();
    failed.complains("unmigrated_GS140");
}

/// Errors in device functions, each named `f`, which cost nothing until a kernel calls it.
const IN_DEVICE_CODE: [(&str, &str); 3] = [
    (
        "GS112",
        "__device__ void f(int **p) { cudaDeviceSynchronize(); }",
    ),
    ("GS140", "__device__ void f(int **p) { asm(\"brkpt;\"); }"),
    (
        "GS141",
        "__device__ void f(int **p) { *p = (int *)operator new(4); }",
    ),
];

/// Errors that cost nothing until they are compiled. A missing header ends the compilation, so it is last.
const ELSEWHERE: [(&str, &str); 8] = [
    ("GS101", "void f() { cudaIpcCloseMemHandle(0); }"),
    (
        "GS105",
        "#define API(name) cuda##name\nvoid f() { API(Free)(0); API(ThreadExit)(); }",
    ),
    (
        "GS110",
        "#define K(...) __global__ void k(__VA_ARGS__) {}\nK(int n)",
    ),
    ("GS111", "void f() { k<<<1, 1>>(); }"),
    (
        "GS120",
        "__device__ int value;\n__device__ auto address = &value;",
    ),
    (
        "GS130",
        "__global__ void k(int n) { if (threadIdx.x) return; again: __syncthreads(); \
         if (n--) goto again; __syncthreads(); }",
    ),
    (
        "GS150",
        "#if A\n__shared__ int\n#else\n__device__ int\n#endif\nv;",
    ),
    ("GS104", "#include <helper_cuda.h>"),
];

/// The compiler refuses these by itself: an undeclared name, and a file that is still CUDA.
const UNMARKED: [&str; 2] = ["GS102", "GS160"];

fn in_namespaces(cases: &[(&str, &str)], added: &str) -> String {
    let each =
        |(code, text): &(&str, &str)| format!("namespace of_{code} {{\n{text}\n{added}\n}}\n");
    cases.iter().map(each).collect()
}

/// The messages of the compiler's errors, without the lines that it quotes.
fn compiler_errors(name: &str, source: &str) -> String {
    let folder = folder_with(&[(name, source)]);
    let failed = graphshift_in(&folder, "run . -v -X -ferror-limit=0").exits(2);
    let messages = failed
        .stderr
        .lines()
        .filter(|line| line.contains(": error: ") || line.contains(": note: "));
    messages.collect::<Vec<_>>().join("\n")
}

#[test]
fn every_error_of_a_source_has_a_case() {
    let errors = graphshift_cpp::codes::ALL.iter();
    let errors = errors.filter(|code| code.severity == graphshift_core::Severity::Error);
    let cases = IN_DEVICE_CODE.iter().chain(&ELSEWHERE).map(|case| case.0);
    assert_eq!(
        BTreeSet::from_iter(errors.map(|code| code.id)),
        cases.chain(UNMARKED).collect()
    );
}

#[test]
fn a_build_that_reaches_an_error_fails_with_its_code() {
    let caller = "__global__ void caller(int **p) { f(p); }";
    let (hard, soft): (Vec<_>, Vec<_>) = ELSEWHERE.into_iter().partition(|case| case.0 != "GS130");
    let of_kernels = [IN_DEVICE_CODE.as_slice(), &soft].concat();
    for (cases, source) in [
        (
            &of_kernels,
            in_namespaces(&IN_DEVICE_CODE, caller) + &in_namespaces(&soft, ""),
        ),
        (&hard, in_namespaces(&hard, "")),
    ] {
        let errors = compiler_errors("main.cu", &source);
        for (code, _) in cases {
            let forms = ["unmigrated_#", "# was left", "GS_UNMIGRATED(#)"];
            let is_named = forms
                .iter()
                .any(|form| errors.contains(&form.replace('#', code)));
            assert!(is_named, "{code}:\n{errors}");
        }
    }
    let errors = compiler_errors("main.cpp", "int main() { cudaFrobnicate(); }");
    assert!(
        errors.contains("undeclared identifier 'cudaFrobnicate'"),
        "{errors}"
    );
}

const REFUSED_CALL: &str =
    "void wait(void) { cudaGraphAddExternalSemaphoresWaitNode(0, 0, 0, 0, 0); }";

#[test]
fn a_renamed_call_that_cannot_work_fails_the_build_only_if_it_is_used() {
    let source = |call| {
        format!(
            "#include <cuda_runtime.h>\nstatic inline {REFUSED_CALL}\nint main(void) {{ {call} }}\n"
        )
    };
    for name in ["main.c", "main.cpp"] {
        let errors = compiler_errors(name, &source("wait();"));
        assert!(errors.contains("GS101 was left"), "{errors}");
        graphshift_in(folder_with(&[(name, source(""))]), "run .").exits(0);
    }
}

#[test]
fn errors_that_no_build_reaches_cost_nothing() {
    let source = format!(
        "{}#ifdef NEVER\n{}#endif\ninline {REFUSED_CALL}\nint main() {{}}\n",
        in_namespaces(&IN_DEVICE_CODE, ""),
        in_namespaces(&ELSEWHERE, "")
    );
    let ran = graphshift_in(folder_with(&[("main.cu", source)]), "run .").exits(0);
    let cases = IN_DEVICE_CODE.iter().chain(&ELSEWHERE);
    cases.fold(ran, |ran, (code, _)| {
        ran.complains(&format!("error[{code}]"))
    });
}

#[test]
fn a_mark_that_is_no_statement_fails_too() {
    let source =
        "__global__ void split(int **p) { *p =\n#if 1\n(int *)operator new(4)\n#endif\n; }\n";
    assert!(compiler_errors("main.cu", source).contains("GS141 was left"));
}

#[test]
fn errors_that_no_kernel_reaches_cost_nothing() {
    let main = r#"
        #include <cstdio>
        __device__ float uncalled(float x) { asm("ex2.approx.ftz.bf16x2 %0, %0;" : "+f"(x)); return x; }
        __device__ int *grow() { return new int; }
        template <class T> __global__ void unused(T *p) { asm volatile("brkpt;"); }
        __global__ void k() {
        #if __CUDA_ARCH__ < 300 || __SYCL_DEVICE_ONLY__
            asm("brkpt;");
        #endif
        #ifdef __NVPTX__
            asm("membar.gl;");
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

#[test]
fn a_file_by_itself_is_told_what_the_rest_of_its_folder_says() {
    for case in repository("migrator/cpp/tests/engine/in_steps")
        .read_dir()
        .unwrap()
    {
        assert_same_in_steps(&case.unwrap().path());
    }
}

fn assert_same_in_steps(source: &std::path::Path) {
    let mut names = Vec::from_iter(
        source
            .read_dir()
            .unwrap()
            .map(|file| file.unwrap().file_name()),
    );
    names.sort_by(|a, b| b.cmp(a));
    let names: Vec<_> = names.iter().map(|name| name.to_str().unwrap()).collect();
    let files = names.iter().map(|&name| (name, read(source.join(name))));
    let files: Vec<_> = files.collect();
    let (at_once, in_steps) = (folder_with(&files), folder_with(&files));
    let status = |folder, path: &str| {
        let ran = graphshift_in(folder, &format!("migrate {path} --in-place --force"));
        ran.status
            .code()
            .filter(|&code| code < 2)
            .unwrap_or_else(|| panic!("{ran}"))
    };
    let worst = names.iter().map(|name| status(&in_steps, name)).max();
    assert_eq!(worst, Some(status(&at_once, ".")));
    for name in names
        .iter()
        .map(|name| graphshift_core::output_path(name.as_ref()))
    {
        let [wanted, found] = [&at_once, &in_steps].map(|folder| read(folder.path().join(&name)));
        assert_eq!(found, wanted);
    }
}

#[test]
fn a_second_run_changes_nothing_and_reports_what_is_left() {
    let main = read(repository("tests/faults/second-migration/main.cu"));
    let folder = folder_with(&[("main.cu", main)]);
    let migrate = || {
        let ran = graphshift_in(&folder, "migrate . --in-place --force").exits(1);
        ran.complains("GS120").complains("GS112")
    };
    migrate();
    migrate().prints("Wrote 0 files");
}

#[test]
fn a_second_run_leaves_the_samples_and_their_build_files_alone() {
    for tree in ["samples", "tests/conformance/apps", "tests/cli/legacy"] {
        let folder = tempfile::tempdir().unwrap();
        let mut once = graphshift();
        once.arg("migrate").arg(repository(tree)).arg("--out");
        let status = run(once.arg(folder.path().join("once")))
            .status
            .code()
            .unwrap();
        graphshift_in(&folder, "migrate once --in-place --force")
            .exits(status)
            .prints("Wrote 0 files");
    }
}

#[test]
fn the_header_of_a_lacking_library_is_fatal_only_where_it_is_used() {
    let unused = "#include <cudnn.h>\nint main() { return cudaDeviceSynchronize(); }\n";
    let used = format!("{unused}void f() {{ cudnnCreate(0); }}\n");
    let folder = folder_with(&[("unused.cpp", unused), ("used.cpp", &used)]);
    graphshift_in(&folder, "run unused.cpp")
        .exits(0)
        .complains("warning[GS108]");
    graphshift_in(&folder, "check used.cpp")
        .exits(1)
        .prints("used.cpp:3:12");
}
