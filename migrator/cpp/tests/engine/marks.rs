//! Errors are marked, and a second run reports them again.

use crate::support::{Migrated, migrate, migrate_project};

fn codes(file: &Migrated) -> Vec<&str> {
    let diagnostics = file.migration.diagnostics.iter();
    diagnostics.map(|found| found.code.id).collect()
}

#[test]
fn each_is_marked_where_it_compiles_and_is_reported_again() {
    for (body, marked) in [
        (
            "if (n) asm volatile(\"brkpt;\"); else n++;",
            "if (n) GS_UNMIGRATED(GS140, asm volatile(\"brkpt;\")); else",
        ),
        (
            "n++; if (n) n--; else *p = operator new(4);",
            "n++; GS_UNMIGRATED(GS141); if (n)",
        ),
        (
            "for (;;) { int *a[][1] = {{operator new(4)}}; }",
            "{ GS_UNMIGRATED(GS141); int *a",
        ),
        (
            "n++; do { n--; } while (operator new(4));",
            "n++; GS_UNMIGRATED(GS141); do",
        ),
        (
            "*p =\n#if A\noperator new(4)\n#else\n0\n#endif\n;",
            "GS_UNMIGRATED_TOKEN(GS141) new",
        ),
        (
            "cudaDeviceSynchronize();",
            "GS_UNMIGRATED(GS112); gsDeviceSynchronize",
        ),
        ("cudaIpcMemHandle_t t;", "GS_UNMIGRATED(GS101); cudaIpc"),
        (
            "if (threadIdx.x) return; wait();",
            "GS_UNMIGRATED(GS130); if (gs::threadIdx().x) return;",
        ),
    ] {
        let once = migrate(format!(
            "__device__ void wait(int = first()) {{ __syncthreads(); }}\n\
             __global__ void k(int **p, int n) {{ {body} }}"
        ));
        assert!(once.text().contains(marked), "{}", once.text());
        let twice = migrate_project(&[("main.sycl.cpp", &once.bytes)]).remove(0);
        assert_eq!((twice.text(), codes(&twice)), (once.text(), codes(&once)));
    }
}

#[test]
fn a_name_that_may_be_the_projects_own_is_left_to_the_compiler() {
    let migrated = migrate("__global__ void k() { cudaFrobnicate(); }");
    assert_eq!(codes(&migrated), ["GS102"]);
    assert!(!migrated.text().contains("GS_UNMIGRATED"));
}

#[test]
fn errors_outside_device_code_are_marked_once_and_reported_again() {
    for (source, marked) in [
        (
            "#  include <helper_cuda.h>\n",
            "#  error GS_UNMIGRATED(GS104)\n#include <helper_cuda.h>",
        ),
        (
            "cudaIpcMemHandle_t t;",
            "GS_UNMIGRATED_HERE(GS101); cudaIpc",
        ),
        (
            "template <class T> T f(cudaIpcMemHandle_t a) {}",
            "GS_UNMIGRATED_HERE(GS101); template",
        ),
        (
            "void f(cudaIpcMemHandle_t a) { cudaIpcCloseMemHandle(a); }",
            "a) { GS_UNMIGRATED_HERE(GS101); cudaIpcClose",
        ),
        (
            "struct S { int a; cudaIpcMemHandle_t b; };",
            "int a; GS_UNMIGRATED_HERE(GS101); cudaIpcMemHandle_t",
        ),
        (
            "#define FREE(a) cudaIpcCloseMemHandle(a)\n",
            "(a) GS_UNMIGRATED_HERE(GS101) cudaIpcCloseMemHandle",
        ),
        (
            "void f() { if (a) a++; else cudaIpcCloseMemHandle(0); }",
            "{ GS_UNMIGRATED_HERE(GS101); if",
        ),
        (
            "void f() { cudaGraphAddExternalSemaphoresWaitNode(0, 0, 0, 0, 0); }",
            "{ GS_UNMIGRATED_ON_HOST(GS101); gsGraphAdd",
        ),
        (
            "__device__ int n;\n__device__ auto p = &n;",
            "GS_UNMIGRATED_HERE(GS120); __device__ auto p",
        ),
    ] {
        let once = migrate(source);
        assert!(once.text().contains(marked), "{}", once.text());
        let twice = migrate_project(&[("main.sycl.cpp", &once.bytes)]).remove(0);
        assert_eq!((twice.text(), codes(&twice)), (once.text(), codes(&once)));
    }
}

#[test]
fn ptx_may_stay_in_a_branch_for_nvidia() {
    for (before, is_reported) in [
        ("#ifdef __NVPTX__", false),
        ("#if defined(__NVPTX__) && A", false),
        ("#ifndef __NVPTX__\n#else", false),
        ("#ifdef __NVPTX__\n#else", true),
        ("#if defined(__NVPTX__) || A", true),
    ] {
        let once = migrate(format!(
            "__global__ void k() {{\n{before}\nasm(\"brkpt;\");\n#endif\n}}"
        ));
        assert_eq!(codes(&once) == ["GS140"], is_reported, "{before}");
        assert_eq!(
            once.text().contains("GS_UNMIGRATED"),
            is_reported,
            "{before}"
        );
    }
}
