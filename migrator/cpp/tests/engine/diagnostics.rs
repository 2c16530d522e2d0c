//! Each diagnostic is given at its place, and not where the name is the project's own.

use graphshift_cpp::{MAX_NESTING, codes};

use crate::support::migrate;

const CASES: &[(&str, &str)] = &[
    (
        "template <int A> __global__ void __launch_bounds__(A) k();\ntemplate <int B> __global__ void k() {}",
        "2:34 warning GS114",
    ),
    ("void f() { g(rand(), rand()); }", "1:12 warning GS147"),
    (
        "#ifdef CUDNN_H_\ncudnnStatus_t a, b = CUDNN_STATUS_SUCCESS;\n#endif",
        "1:8 warning GS106",
    ),
    ("#include HEADER\n", "1:10 warning GS107"),
    ("cudaIpcMemHandle_t t;", "1:1 error GS101"),
    ("extern texture<float> t;", "1:8 error GS101"),
    ("typedef texture<float, 2> image;", "1:9 error GS101"),
    (
        "#define IMAGE(name) texture<float> name;\n",
        "1:21 error GS101",
    ),
    ("void f() { cudaFrobnicate(); }", "1:12 error GS102"),
    (
        "__device__ long f() { return clock64(); }",
        "1:30 warning GS103",
    ),
    ("#include <helper_cuda.h>", "1:10 error GS104"),
    ("#include <cudnn.h>", "1:10 warning GS108"),
    (
        "#define API(name) cuda##name\nvoid f() { API(Free)(0); API(ThreadExit)(); }",
        "1:19 error GS105",
    ),
    (
        "#define DNN(op) cudnn##op\nvoid f() { DNN(Create)(0); }",
        "1:17 error GS101",
    ),
    (
        "#define ADD(type) nppiAdd_##type##_C1R\n",
        "1:19 error GS101",
    ),
    (
        "#define SOLVE(how) cusolverSpDcsrlsv##how\nvoid f() { SOLVE(qr)(); SOLVE(svd)(); }",
        "1:20 error GS105",
    ),
    (
        "#define K(...) __global__ void k(__VA_ARGS__) {}",
        "1:32 error GS110",
    ),
    ("void f() { k<<<1, 1>>(); }", "1:13 error GS111"),
    (
        "__global__ void k() { cudaDeviceSynchronize(); }",
        "1:23 error GS112",
    ),
    (
        "UNSEEN int f() { return threadIdx.x; }",
        "1:25 warning GS113",
    ),
    (
        "__device__ int a[2]; __device__ auto p = a;",
        "1:42 error GS120",
    ),
    (
        "__device__ void wait(int = first()) { __syncthreads(); }\n__global__ void k() { if (threadIdx.x) return; wait(); }",
        "2:40 error GS130",
    ),
    (
        "__device__ void wait(int = first()) { __syncthreads(); }\n__global__ void k() { if (threadIdx.x) wait(); }",
        "2:23 warning GS131",
    ),
    (
        "__device__ void f(volatile int *v, int t) { v[t] += v[t + 2]; v[t] += v[t + 1]; }",
        "1:45 warning GS132",
    ),
    (
        "__global__ void k(int *v) { v[threadIdx.x] = 1;\nif (threadIdx.x == 0) v[0] += v[1]; }",
        "2:31 warning GS132",
    ),
    (
        "__device__ void fill(int *v) { v[threadIdx.x] = 1; }\n__device__ void use(int *v);\n\
         __global__ void k(int *v) { fill(v);\nif (threadIdx.x == 0) { use(v); } }",
        "4:29 warning GS132",
    ),
    (
        "__global__ void k() { if (threadIdx.x < 32) __syncthreads(); else __syncthreads(); }",
        "1:23 warning GS135",
    ),
    (
        "__global__ void k(int *v) { __shared__ int s; for (;;) { s = *v; __syncthreads(); *v = s; } }",
        "1:58 warning GS136",
    ),
    (
        "__global__ void k() { if (threadIdx.x < 16) __syncwarp(); else __syncwarp(); }",
        "1:23 warning GS135",
    ),
    (
        "__device__ void f() { asm(\"brkpt;\"); }",
        "1:23 error GS140",
    ),
    (
        "__global__ void k(void **p) { *p = operator new(4); }",
        "1:45 error GS141",
    ),
    (
        "__device__ int f(int n) { return n ? f(n - 1) : __ballot_sync(~0u, 1); }",
        "1:38 warning GS142",
    ),
    (
        "namespace { struct A { __device__ virtual void f() {} }; }",
        "1:48 warning GS142",
    ),
    (
        "#define V(n) __device__ int n;\n#define W(n) V(n)",
        "2:14 error GS120",
    ),
    (
        "__device__ void w() { __syncthreads(); } __device__ void (*p)() = w;\n\
         __global__ void k(void (*f)()) { if (threadIdx.x) return; f(); }",
        "2:51 error GS130",
    ),
    (
        "__device__ void w() { __syncthreads(); } struct S { void (*f)(); }; __device__ S s = {w};\n\
         __device__ void g(S *t) { t->f(); }\n\
         __global__ void k(S *t) { if (threadIdx.x) return; g(t); }",
        "3:44 error GS130",
    ),
    (
        "struct A { __device__ virtual void w() { __syncthreads(); } };\n\
         __global__ void k(A *a) { if (threadIdx.x) return; a->w(); }",
        "2:44 error GS130",
    ),
    (
        "#if A\n__shared__ int\n#else\n__device__ int\n#endif\nv;",
        "6:1 error GS150",
    ),
    (
        "__global__ void k() { __device__ int n; }",
        "1:38 error GS120",
    ),
    (
        "__global__ void k(int m) { const int n = 4; switch (m) { case 0: __shared__ int s[n]; default:; } }",
        "1:81 error GS120",
    ),
    (
        "__global__ void k(int s) { switch (s) { case 0: __shared__ int s[4]; case 1:; } }",
        "1:64 error GS120",
    ),
    ("#if 0\ncudaIpcMemHandle_t t;\n#endif", "2:1 warning GS101"),
];

#[test]
fn each_is_given_at_its_place() {
    for &(source, expected) in CASES {
        assert_eq!(migrate(source).diagnostics(), [expected], "{source}");
    }
}

#[test]
fn a_first_thread_that_waits_or_reads_its_own_element_is_not_reported() {
    for rest in [
        "__syncthreads(); if (threadIdx.x == 0) *out = v[1];",
        "if (threadIdx.x == 0) *out = v[0] + v[threadIdx.x];",
        "if (threadIdx.x == 0) v[40] = out[1];",
    ] {
        let kernel =
            format!("__global__ void k(int *v, int *out) {{ v[threadIdx.x] = 1; {rest} }}");
        assert!(migrate(&kernel).diagnostics().is_empty(), "{rest}");
    }
}

#[test]
fn every_code_has_a_case() {
    for code in codes::ALL.iter().filter(|code| ***code != codes::TOO_LARGE) {
        assert!(
            CASES
                .iter()
                .any(|(_, expected)| expected.ends_with(code.id)),
            "{}",
            code.id
        );
    }
}

#[test]
fn too_deep_a_file_is_left_alone() {
    for opening in ["{", "#if A\n"] {
        let deepest = migrate(opening.repeat(MAX_NESTING) + "cudaFree");
        assert!(deepest.text().ends_with("gsFree"));
        let migration = migrate(opening.repeat(MAX_NESTING + 1) + "cudaFree").migration;
        assert_eq!(
            (migration.edits.len(), migration.diagnostics[0].code),
            (0, &codes::TOO_LARGE)
        );
    }
}

#[test]
fn own_names_of_cudas_kind_are_not_reported() {
    let migrated = migrate(
        "#define cudaCheck(call) call
         #ifdef CU_FAST
         int speed = CU_FAST;
         #endif
         enum Mode { cudaModeA, cudaModeB = 2 };
         struct cudaTimer { float cudaTime; } cudaClock;
         typedef int cuIndex;
         template <class cudaType> cuIndex cudaRun(cudaType cudaInput, int (*cudaCallback)(int)) {
           int cuda = 0, *cudaBuffer[2];
           for (int cuI = 0; cuI < cuda; cuI++) cudaCheck(cudaCallback(cudaInput));
           goto cudaDone;
         cudaDone:
           return cudaClock.cudaTime + cudaModeB + *cudaBuffer[0];
         }",
    );
    assert_eq!(migrated.diagnostics(), Vec::<String>::new());
}

#[test]
fn a_pasted_prefix_may_end_within_a_word_of_a_librarys_name() {
    let migrated = migrate(
        "#define SOLVE(how) cusolverSpDcsrlsv##how
         #define OWN(rest) cur##rest + npp##rest
         int f() { return SOLVE(qr)() + SOLVE(chol)() + OWN(sor); }",
    );
    assert_eq!(migrated.diagnostics(), Vec::<String>::new());
    assert!(migrated.text().contains(" gssolverSpDcsrlsv##how"));
    assert!(migrated.text().contains(" cur##rest + npp##rest"));
}

#[test]
fn chevrons_may_open_a_file() {
    assert!(
        migrate("<<<1, 1>>>(a);")
            .text()
            .ends_with("->* gs::chevrons(1, 1)(a);")
    );
}

#[test]
fn a_list_of_macro_calls_is_no_host_function() {
    let list = "OP(a, p[threadIdx.x] = 1)\nOP(b, p[threadIdx.x] = 2)\n";
    assert!(migrate(list).diagnostics().is_empty());
}
