//! What a kernel is taken to use, and the forms in and around kernels that are reported.

use crate::support::{migrate, migrate_project};

const CALLEES: &str = "\
__device__ int warp_sum(int v) { return __shfl_xor_sync(~0u, v, 1); }
struct Scratch { int *p; __device__ Scratch() { extern __shared__ int s[]; p = s; } };
";

#[test]
fn what_a_kernel_does_not_name_may_use_warps_and_dynamic_shared_memory() {
    for (kernel, feature) in [
        (
            "template <class S> __global__ void k() { S s; }",
            "gs::dynamic_shared_memory",
        ),
        (
            "#define R(op) warp_##op(1)\n__global__ void k() { R(sum); }",
            "gs::warps",
        ),
        (
            "#define CAT(a, b) a##b\n__global__ void k() { CAT(warp_, sum)(1); }",
            "gs::warps",
        ),
        (
            "#define R(op) warp_##op(1)\n__device__ void f() { R(sum); }\n__global__ void k() { f(); }",
            "gs::warps",
        ),
        (
            "#define K(op) __global__ void k_##op() { warp_##op(1); }\nK(sum)",
            "gs::warps",
        ),
    ] {
        let text = migrate(format!("{CALLEES}{kernel}")).text();
        assert!(text.contains(feature), "{text}");
    }
}

#[test]
fn a_paste_that_calls_nothing_leaves_a_kernel_plain() {
    for kernel in [
        "#define K(op) __global__ void k_##op() {}\nK(sum)",
        "#define SET(n) v##n = 1\n__global__ void k(int v1) { SET(1); }",
        "#define SAY(f, ...) printf(f, ##__VA_ARGS__)\n__global__ void k() { SAY(\"a\"); }",
    ] {
        let text = migrate(format!("{CALLEES}{kernel}")).text();
        assert!(text.contains("GS_KERNEL(("), "{text}");
    }
}

#[test]
fn unroll_stays_only_before_what_may_be_a_loop() {
    for (next, stays) in [
        ("for (;;) {}", true),
        ("do {} while (n);", true),
        ("EACH(i) {}", true),
        ("{ n = 1; }", false),
        ("if (n) for (;;) {}", false),
        ("", false),
    ] {
        let text = migrate(format!(
            "__device__ void f(int n) {{\n  #pragma unroll 2\n{next}\n}}"
        ))
        .text();
        assert_eq!(!text.contains("// #pragma unroll 2"), stays, "{text}");
    }
}

#[test]
fn repeated_calls_are_reported_at_their_place() {
    for (code, expected) in [
        (
            "void f() { g(1 + (rand()), h(rand())); }",
            &["1:12 warning GS147"][..],
        ),
        (
            "void f() { Normal<float> normal;\n           g(normal(engine), normal(engine)); }",
            &["2:12 warning GS147"],
        ),
        (
            "int n; int next() { return ++n; }\nvoid f() { g(next(), next()); }",
            &["2:12 warning GS147"],
        ),
        (
            "int one() { return 1; }\nvoid f() { g(one(), one(), strlen(s), strlen(s)); }",
            &[],
        ),
        (
            "void f() { Point p(rand(), rand()); }",
            &["1:18 warning GS147"],
        ),
        (
            "void f() { calls[0](rand(), rand()); }",
            &["1:19 warning GS147"],
        ),
        (
            "void f() { p = new Point(rand(), rand()); }",
            &["1:20 warning GS147"],
        ),
        (
            "void f() { g((rand(), rand())); for (int a = rand(), b = rand();;); }",
            &[],
        ),
        ("void f() { g(rand() + rand(), 1); g(rand()); }", &[]),
        (
            "void f() { g(v.begin(), v.begin() + 1, at(1), at(2)); }",
            &[],
        ),
    ] {
        assert_eq!(migrate(code).diagnostics(), expected, "{code}");
    }
}

#[test]
fn launch_bounds_come_from_a_header_whether_or_not_it_is_migrated() {
    let header = "#define BOUNDED __launch_bounds__(LIMIT)
        template <int N = 4> __global__ void __launch_bounds__(8 * N) declared(int *v);";
    let main = "#include \"k.cuh\"
        template <int N> __global__ void declared(int *v) {}
        __global__ void BOUNDED through_macro() {}";
    let at_once = migrate_project(&[("k.cuh", header), ("main.cu", main)]);
    let text = at_once[1].text();
    assert!(
        text.contains("(gs::launch_bounds(8 * N), (v), declared<N>)"),
        "{text}"
    );
    assert!(
        text.contains("(gs::launch_bounds(LIMIT), (), through_macro)"),
        "{text}"
    );
    let later = migrate_project(&[("k.cuh", &*at_once[0].text()), ("main.cu", main)]);
    assert_eq!(later[1].text(), text);
}

#[test]
fn launch_bounds_on_which_a_macros_definitions_differ_are_reported() {
    let migrated = migrate(
        "#if A\n#define B __launch_bounds__(1)\n#else\n#define B __launch_bounds__(2)\n#endif\n__global__ B void k() {}",
    );
    assert_eq!(migrated.diagnostics(), ["6:12 warning GS114"]);
    assert!(!migrated.text().contains("gs::launch_bounds"));
}

#[test]
fn a_long_first_line_wraps_under_its_list() {
    let names: Vec<_> = (0..12)
        .map(|number| format!("parameter_{number}"))
        .collect();
    let text = migrate(format!(
        "__global__ void k(int {}) {{\n  work();\n}}",
        names.join(", int ")
    ))
    .text();
    let (first, rest) = (names[..6].join(", "), names[6..].join(", "));
    let wrapped = format!("{{\n  GS_KERNEL(({first},\n             {rest}), k);\n  work();");
    assert!(text.contains(&wrapped), "{text}");
}

#[test]
fn masks_call_the_runtime_unless_their_count_is_small() {
    for (written, migrated) in [
        ("(1u << n) - 1", "gs::shift_left(1u, n) - 1"),
        ("(T(1)<<(n + 1))-1u", "gs::shift_left(T(1), (n + 1))-1u"),
        ("v & ~0ull >> 64 - n", "v & gs::shift_right(~0ull, 64 - n)"),
        (
            "FULL << threadIdx.x",
            "gs::shift_left(FULL, gs::threadIdx().x)",
        ),
        (
            "(unsigned)-1 >> ((1 << n) - 1)",
            "gs::shift_right((unsigned)-1, (gs::shift_left(1, n) - 1))",
        ),
        ("(1u << 32) - 1", "gs::shift_left(1u, 32) - 1"),
        ("f(~0u << n)", "f(gs::shift_left(~0u, n))"),
        ("(1ull << 32) - 1", ""),
        ("(1 << n % 32) - 1", ""),
        ("~0u << (n & 31)", ""),
        ("1 << n", ""),
        ("log << 1 << n", ""),
        ("Fixed<Fixed<1>>(n)", ""),
        ("Fixed<Fixed<int, ~0u>>(n)", ""),
        ("v - 1 >> n", ""),
        ("(v) - 1 >> n", ""),
        ("v * ~0u >> n", ""),
        ("(uint64_t)1 << 32", ""),
        ("v.FULL >> n", ""),
        ("1u << 32", "gs::shift_left(1u, 32)"),
        ("T(1) << sizeof(T)", "gs::shift_left(T(1), sizeof(T))"),
        ("~0u >> n < v", "gs::shift_right(~0u, n) < v"),
        ("f((~0u << n))", "f(gs::shift_left(~0u, n))"),
        ("(T)(~0u << n)", "(T)(gs::shift_left(~0u, n))"),
        (
            "(static_cast<T>(1) << W<T>::bits) - T(1)",
            "gs::shift_left(static_cast<T>(1), W<T>::bits) - T(1)",
        ),
    ] {
        let text = migrate(format!(
            "#define FULL 0xffffffff\ntemplate <class T> __device__ T f(T v, int n) {{ return {written}; }}"
        ))
        .text();
        let expected = if migrated.is_empty() {
            written
        } else {
            migrated
        };
        assert!(text.contains(&format!("return {expected};")), "{text}");
    }
    let on_host = "unsigned f(int n) { return (1u << n) - 1; }";
    assert!(migrate(on_host).text().ends_with(on_host));
}

#[test]
fn a_macros_shift_calls_the_runtime_unless_it_cannot() {
    let macros = "#define LOW(n) ((1u << (n)) - 1)\n#define TWICE(n) LOW(2 * (n))\n";
    let kernel = "__global__ void k(int *v) { *v = LOW(32); }\n";
    let calls =
        |files: &[(&str, &str)]| migrate_project(files)[0].text().contains("gs::shift_left");
    let user = format!("#include \"a.h\"\n{kernel}");
    assert!(calls(&[("a.h", macros), ("k.cu", &user)]));
    let tested = format!("{user}#if TWICE(2) > 3\n#endif\n");
    assert!(!calls(&[("a.h", macros), ("k.cu", &tested)]));
    let host = "#include \"a.h\"\n";
    assert!(!calls(&[("a.h", macros), ("k.cu", &user), ("c.c", host)]));
    let global = "#define WARP 32\nconst unsigned all = (1u << WARP) - 1;";
    assert!(calls(&[("k.cu", global)]));
}

#[test]
fn a_constant_calls_the_runtime_only_if_an_integer_cannot_hold_it() {
    for (statement, cast) in [
        ("unsigned a = 1, b = -1.5;", "unsigned>(-1.5)"),
        ("const int a = 1e10;", "long long>(1e10))"),
        ("[] __device__ { int a = 1e30; };", "int>(1e30);"),
        ("long long a = FAR;", "long long>(FAR)"),
        ("f(static_cast<uint8_t>(256.f));", "uint8_t>(256.f)"),
        ("f(int(2147483647.f));", "int>(2147483647.f)"),
        ("f((short)-FLT_MAX * 2);", "short>(-FLT_MAX)"),
        ("int a = 2147483647.0, b = -2147483648.5;", ""),
        ("float a = INFINITY; long double b = 1e30;", ""),
        ("int a = 1e10 / n; unsigned b = -0.5f, c = -1;", ""),
        ("auto a = 1e30; bool b = 1e30; f(1e30, (n) - 1e30);", ""),
    ] {
        let text = format!("#define FAR (1e30)\n__device__ void g(int n) {{ {statement} }}");
        let text = migrate(text).text();
        let found = text.split_once("gs::float_cast<").map(|parts| parts.1);
        assert_eq!(found.is_some(), !cast.is_empty(), "{text}");
        assert!(found.is_none_or(|rest| rest.starts_with(cast)), "{text}");
    }
}

#[test]
fn wide_integers_change_where_they_may_reach_a_kernel() {
    for (written, migrated) in [
        (
            "typedef unsigned const __int128 A;",
            "typedef const gsUint128 A;",
        ),
        (
            "__int128 unsigned a; signed __int128 b;",
            "gsUint128 a; gsInt128 b;",
        ),
        (
            "__device__ void f() { __shared__ __uint128_t s[2]; }",
            "GS_SHARED(gsUint128[2])",
        ),
        (
            "void f() { __int128_t *p; k<<<1, 1>>>(p); }",
            "{ gsInt128 *p;",
        ),
        ("void f() { __int128_t a; }", "{ __int128_t a;"),
    ] {
        let text = migrate(written).text();
        assert!(text.contains(migrated), "{text}");
        assert_eq!(
            text.contains("<graphshift/int128.h>"),
            migrated.contains("gs"),
            "{text}"
        );
    }
}

#[test]
fn a_macro_may_hold_the_head_up_to_the_name() {
    for (head, line) in [
        ("__global__ void name", "GS_KERNEL((out), fill);"),
        ("__global__ void my_##name", "GS_KERNEL((out), my_fill);"),
        (
            "template <class T> __global__ void name",
            "GS_KERNEL((out), fill<T>);",
        ),
    ] {
        let migrated = migrate(format!(
            "#define KERNEL(name) {head}\nKERNEL(fill)(int *out) {{}}"
        ));
        assert!(migrated.text().contains(line), "{}", migrated.text());
    }
}

#[test]
fn a_parameter_may_have_braces_as_its_default() {
    let migrated = migrate("template <class Op> __global__ void k(int *out, Op op = {}) {}");
    assert!(migrated.text().contains("GS_KERNEL((out, op), k<Op>);"));
}
