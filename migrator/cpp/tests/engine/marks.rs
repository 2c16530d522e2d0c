//! Errors in device code are marked, and a second run reports them again.

use crate::support::{Migrated, migrate, migrate_project};

fn codes(file: &Migrated) -> Vec<&str> {
    let diagnostics = file.migration.diagnostics.iter();
    diagnostics.map(|found| found.code.id).collect()
}

#[test]
fn each_is_marked_where_it_compiles_and_is_reported_again() {
    for (body, marked) in [
        (
            "if (n) asm volatile(\"trap;\"); else n++;",
            "if (n) GS_UNMIGRATED(GS140, asm volatile(\"trap;\")); else",
        ),
        (
            "n++; if (n) n--; else *p = new int;",
            "n++; GS_UNMIGRATED(GS141); if (n)",
        ),
        (
            "for (;;) { int *a[][1] = {{new int}}; }",
            "{ GS_UNMIGRATED(GS141); int *a",
        ),
        (
            "n++; do { n--; } while (new int);",
            "n++; GS_UNMIGRATED(GS141); do",
        ),
        (
            "*p =\n#if A\nnew int\n#else\n0\n#endif\n;",
            "\nGS_UNMIGRATED_TOKEN(GS141) new int",
        ),
        ("k<<<1, 1>>>(p, n);", "GS_UNMIGRATED(GS112); gs::launch"),
        ("cudaTextureObject_t t;", "GS_UNMIGRATED(GS101); cudaTex"),
        (
            "if (threadIdx.x) return; wait();",
            "GS_UNMIGRATED(GS130); if (gs::threadIdx().x) return;",
        ),
    ] {
        let once = migrate(format!(
            "__device__ void wait(int = 0) {{ __syncthreads(); }}\n\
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
