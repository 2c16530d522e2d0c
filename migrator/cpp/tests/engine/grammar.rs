//! Forms that cannot be told from neighbouring tokens.

use crate::support::{migrate, sources, workspace};

fn clean(source: &str) -> String {
    let migrated = migrate(source);
    assert_eq!(migrated.diagnostics(), Vec::<String>::new(), "{source}");
    migrated.text()
}

#[test]
fn the_first_line_goes_into_the_body_whatever_the_head() {
    for (head, line) in [
        (
            "template <class T> requires std::is_integral_v<T> && (sizeof(T) > 1) __global__ void k(T *o)",
            "(o), k<T>",
        ),
        (
            "template <class T> __global__ void k(T *o) requires std::is_integral_v<T>",
            "(o), k<T>",
        ),
        (
            "template <class T> __global__ void k(T *o) requires (sizeof(T) == 4)",
            "(o), k<T>",
        ),
        (
            "template <class T> __global__ void k(T *o) requires requires (T a) { a + a; }",
            "(o), k<T>",
        ),
        (
            "template <class T> requires requires { T(); } __global__ void k(T *o)",
            "(o), k<T>",
        ),
        (
            "template <class T> __global__ void k(T *o) requires Num<T> && requires (T a) { -a; } or Small<T>",
            "(o), k<T>",
        ),
        ("__global__ void k(int (*o)[64])", "(o), k"),
        (
            "template <class T, typename std::enable_if<(sizeof(T) > 1)>::type * = nullptr> __global__ void k(T *o)",
            "(o), k<T, gs_Parameter2>",
        ),
        (
            "__global__ void k(int restrict, float * = nullptr, const char *const= 0)",
            "(restrict, gs_argument2, gs_argument3), k",
        ),
        (
            "template <class... Ts> __global__ void k(const Ts *__restrict__... in)",
            "(in...), k<Ts...>",
        ),
        (
            "template <class... Ts> __global__ void k(Ts *const...)",
            "(gs_argument1...), k<Ts...>",
        ),
        (
            "template <class T, class M, M T::*Field> __global__ void k(int geo::Cell::*m)",
            "(m), k<T, M, Field>",
        ),
        (
            "#define UNUSED __attribute__((unused))\n#define ONLY __restrict__\n__global__ void k(int a UNUSED, int *ONLY)",
            "(a, gs_argument2), k",
        ),
        (
            "#define SPARE(name) name\n__global__ void k(int *o, int SPARE(a))",
            "(o, a), k",
        ),
        (
            "#define LIST class T, int N\ntemplate <LIST> __global__ void k(T *o)",
            "(o), k<T, N>",
        ),
        (
            "#define HEAD template <class T, int N>\nHEAD __global__ void k(T *o)",
            "(o), k<T, N>",
        ),
        ("__global__ auto k(int *o) -> void", "(o), k"),
        (
            "template <int N, bool Small = N < 4> __global__ void k(int *o)",
            "(o), k<N, Small>",
        ),
        (
            "template <int N, bool Large = (N > 4)> static __global__ void k(int *o)",
            "(o), k<N, Large>",
        ),
        (
            "template <int N, typename std::enable_if<N < 4, int>::type = 0> __global__ void k(int *o)",
            "(o), k<N, gs_Parameter2>",
        ),
        (
            "template <template <class> class Box, class... Ts> __global__ void k(Box<int> o, Ts... rest)",
            "(o, rest...), k<Box, Ts...>",
        ),
        (
            "__global__ void k(bool a = N < 8, bool b = M > 2)",
            "(a, b), k",
        ),
        (
            "__global__ void k(std::pair<int, int> p, float (*o)[4], void (*f)(int a, int b))",
            "(p, o, f), k",
        ),
        (
            "__global__ void k(const float *RESTRICT in, [[maybe_unused]] IN Cell *o)",
            "(in, o), k",
        ),
    ] {
        let text = clean(&format!("{head} {{ work(); }}"));
        assert!(
            text.ends_with(&format!("{{ GS_KERNEL({line}); work(); }}")),
            "{text}"
        );
    }
}

#[test]
fn a_parameter_with_no_name_gets_one_in_its_place() {
    let text = clean(
        "__global__ void k(int, float *__restrict__, int[4], float (*)[2], void (*)(int), int = 1) {}",
    );
    let head = "void k(int gs_argument1, float *__restrict__ gs_argument2, int gs_argument3[4], float (* gs_argument4)[2], \
        void (* gs_argument5)(int), int gs_argument6 = 1)";
    assert!(text.contains(head), "{text}");
}

#[test]
fn a_local_name_hides_a_device_variable() {
    for body in [
        "bool a = n < 8, w = t > n; return w;",
        "auto f = [w = 3](int x) { return x * w; }; return f(1);",
        "auto [a, w] = pair(); return w;",
        "for (int w : list) n += w; return n;",
        "if (int w = n; w > 1) return w; else return -w;",
        "for (int w = 0; w < n; w++) if (t) n--; else n -= w; return n;",
        "int (*w)[4] = rows(); return w[n][t];",
        "Cell (&w)[4] = cells; return w[n].value;",
        "Cell w(n, t); return w.value;",
        "switch (n) { case 1: int w; w = 2; return w; } return 0;",
    ] {
        let text = clean(&format!(
            "__device__ int w;\n__device__ int f(int n, int t) {{ {body} }}"
        ));
        assert!(text.contains(body), "{text}");
    }
}

#[test]
fn a_name_outside_its_scope_is_the_device_variable() {
    for (body, migrated) in [
        ("n * w;", "n * w.get();"),
        ("{ int w; } w = 1;", "{ int w; } w.get() = 1;"),
        (
            "[w = w + 1] { return w; };",
            "[w = w.get() + 1] { return w; };",
        ),
        (
            "for (int w : {w, w}) n = w;",
            "for (int w : {w.get(), w.get()}) n = w;",
        ),
    ] {
        let text = clean(&format!(
            "__device__ int w;\n__device__ void f(int n) {{ {body} }}"
        ));
        assert!(text.contains(migrated), "{text}");
    }
}

#[test]
fn the_thread_index_is_followed_through_ambiguous_syntax() {
    for body in [
        "bool a = n < 8, out = t > n; if (out) return;",
        "int a = (t) - n; if (a) return;",
        "int a = pick(n < 8, t > (n)); if (a) return;",
        "const dim3 id = threadIdx; if (id.x > n) return;",
        "Cell c(t, n); if (c.is_outside) return;",
        "Cell c(t * n); if (c.is_outside) return;",
        "auto [a, b] = split(t); if (b) return;",
        "[[likely]] if (t > n) return;",
        "STEP STEP if (t > n) return;",
        "SWAP(int, n, t); if (t > n) return;",
        "UNROLL for (int i = 0; i < 2; i++) if (t == i) return;",
    ] {
        let text = clean(&format!(
            "#define ADD v[0]++;\n#define STEP ADD ADD\n#define UNROLL _Pragma(\"unroll\")\n\
             __global__ void k(int *v, int n) {{ int t = threadIdx.x; {body} __syncthreads(); }}"
        ));
        assert!(text.contains("gs_active = false"), "{text}");
    }
}

#[test]
fn control_that_cannot_be_read_is_reported() {
    let migrated = migrate(
        "__global__ void k(int n) {\n  n @ 1;\n  try { if (n) return; } catch (...) {}\n  __syncthreads();\n}",
    );
    assert_eq!(migrated.diagnostics(), ["3:3 warning GS131"]);
}

#[test]
fn long_chains_do_not_overflow_the_stack() {
    let (sum, branches) = (
        " + t".repeat(20_000),
        "if (n == 1) n++; else ".repeat(2_000),
    );
    let text = migrate(format!(
        "__global__ void k(int n, int t) {{ n = 1{sum}; {branches}; __syncthreads(); }}"
    ))
    .text();
    assert!(text.contains("gs::syncthreads()"));
}

#[test]
fn constraints_stay_as_they_are() {
    let [(_, source)] = &sources(&workspace().join("tests/faults/requires-clause"))[..] else {
        panic!("the folder holds one source");
    };
    let text = clean(str::from_utf8(source).unwrap());
    assert_eq!(
        text.matches("); o[gs::threadIdx().x] = 1; }").count(),
        6,
        "{text}"
    );
    assert!(
        text.contains("requires requires (T a) { a + a; } { GS_KERNEL((o), k4<T>);"),
        "{text}"
    );
}

#[test]
fn a_comparison_in_a_launch_is_part_of_its_kernel() {
    for kernel in ["k<int, N < 2>", "ops::k<N < 2>", "k<Box<int>, N < 2, 3>"] {
        let text = clean(&format!(
            "void run() {{ if (a < b) {kernel}<<<1, 2>>>(p); }}"
        ));
        assert!(
            text.contains(&format!("if (a < b) gs::launch(1, 2), {kernel}(p);")),
            "{text}"
        );
    }
}

#[test]
fn the_test_around_a_first_line_has_the_new_names() {
    let text = clean("#ifdef __CUDACC__\n__global__\n#endif\nvoid k(int *o) {\n  *o = 1;\n}");
    assert!(
        text.contains("#if defined(GS_DEVICE_COMPILER)\n  GS_KERNEL((o), k);"),
        "{text}"
    );
}

#[test]
fn an_inherited_member_hides_a_built_in_name_and_another_class_does_not() {
    let text = clean(
        "struct Base { int warpSize = 7; }; struct Middle : Base {}; struct Other {};
         struct Near : Middle { __device__ int f() { return warpSize; } };
         struct Far : Other { __device__ int g() { return warpSize; } };",
    );
    assert!(
        text.contains("f() { return warpSize; }") && text.contains("g() { return gs::warpSize; }"),
        "{text}"
    );
}

#[test]
fn a_lambda_with_template_parameters_is_device_code() {
    assert!(
        clean(
            "void run() { each([]<class T> __device__ (T t) { printf(\"%d\", threadIdx.x); }); }"
        )
        .contains("GS_PRINTF")
    );
}

#[test]
fn a_trailing_return_type_is_renamed_and_a_member_is_not() {
    let text = clean(
        "struct Own { int cudaExtent; };\nauto f(Own *o) NOEXCEPT->cudaError_t { o->cudaExtent; }\nauto g() -> cudaStream_t;",
    );
    assert!(
        text.contains("->gsError_t { o->cudaExtent; }") && text.contains("-> gsStream_t;"),
        "{text}"
    );
}

#[test]
fn an_attribute_of_a_shared_variable_is_no_part_of_its_type() {
    let text = clean(
        "__device__ void f() { [[maybe_unused]] __shared__ int a[2]; [[gnu::aligned(64)]] __shared__ int b[2]; }",
    );
    assert!(
        text.contains(
            "[[maybe_unused]] auto &a = GS_SHARED(int[2]); auto &b = GS_SHARED_ALIGNED(64, int[2]);"
        ),
        "{text}"
    );
}

#[test]
fn a_kernel_that_cannot_be_found_is_reported_and_the_next_function_is_left_alone() {
    for kernel in [
        "void k(int *p) BODY",
        "void (k)(int *p) {}",
        "void k [[maybe_unused]] (int *p) {}",
    ] {
        let migrated = migrate(format!(
            "__global__ {kernel}\nint main() {{ k<<<1, 1>>>(0); }}"
        ));
        assert_eq!(migrated.diagnostics(), ["1:1 error GS110"], "{kernel}");
        assert!(!migrated.text().contains("GS_KERNEL"), "{kernel}");
    }
}

#[test]
fn only_uses_of_a_device_variable_go_through_its_wrapper() {
    let text = clean(
        "__device__ float (*w)[4];\n__device__ float f() { goto w; w: return w[offsetof(S, w)][0]; }",
    );
    assert!(
        text.contains("{ goto w; w: return w.get()[offsetof(S, w)][0]; }"),
        "{text}"
    );
}
