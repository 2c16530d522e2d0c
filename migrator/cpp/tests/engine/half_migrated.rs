//! A header that is migrated first tells its includers what its original did.

use crate::support::migrate_project;

#[test]
fn a_migrated_header_keeps_its_functions_effects() {
    let kernel = "#include \"util.cuh\"\n\
                  __global__ void k(int *v, int n) {\n  if (threadIdx.x >= n) return;\n  v[threadIdx.x] = help(n);\n}\n";
    for (body, sign) in [
        ("return __shfl_sync(~0u, n, 0);", "gs::warps"),
        (
            "extern __shared__ int s[]; return s[n];",
            "gs::dynamic_shared_memory",
        ),
    ] {
        let header = format!(
            "__device__ inline int inner(int n) {{ {body} }}\n\
             __device__ inline int help(int n) {{ return inner(n); }}\n"
        );
        let at_once = migrate_project(&[("util.cuh", &*header), ("main.cu", kernel)]);
        assert!(at_once[1].text().contains(sign), "{}", at_once[1].text());
        let later = migrate_project(&[("util.cuh", &*at_once[0].text()), ("main.cu", kernel)]);
        assert_eq!(later[0].text(), at_once[0].text());
        assert_eq!(later[1].text(), at_once[1].text());
    }
}
