//! Barriers and thread indices that the kernel does not spell. Each row is what comes before a kernel, and its body.

use crate::support::{Migrated, migrate};

#[rustfmt::skip]
const GUARDED: &[(&str, &str)] = &[
    ("struct B { __device__ void w() { __syncthreads(); } }; struct D : B { __device__ void go() { w(); } };", "if (t >= n) return; D d; d.go();"),
    ("struct B { int i = threadIdx.x; }; struct D : B { };", "D d; if (d.i >= n) return; __syncthreads();"),
    ("struct B { int i = threadIdx.x; }; struct D { B b; };", "D d; if (d.b.i >= n) return; __syncthreads();"),
    ("__device__ int id(int x = threadIdx.x); __device__ int id(int x) { return x; }", "if (id() >= n) return; __syncthreads();"),
    ("struct B { int i = threadIdx.x; }; using A = B; typedef A C;", "C d; if (d.i >= n) return; __syncthreads();"),
    ("struct B { int i = threadIdx.x; };", "using A = B; A d; if (d.i >= n) return; __syncthreads();"),
    ("", "struct B { int i = threadIdx.x; }; B d; if (d.i >= n) return; __syncthreads();"),
    ("", "struct B { __device__ static int w() { return threadIdx.x; } }; if (B::w() > n) return; __syncthreads();"),
    ("#include <cooperative_groups.h>\nnamespace cg = cooperative_groups; __device__ int r(cg::thread_block b) { return b.thread_rank(); }", "auto b = cg::this_thread_block(); if (r(b) >= n) return; cg::sync(b);"),
    ("#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;", "auto b = cg::this_thread_block(); auto w = cg::tiled_partition<32>(b); if (w.meta_group_rank()) return; b.sync();"),
    ("#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;", "if (t >= n) return; cg::thread_block::sync();"),
    ("#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;", "auto b = cg::this_thread_block(); if (t >= n) return; cg::wait(b);"),
    ("#include <cuda/pipeline>\nnamespace cg = cooperative_groups;", "__shared__ cuda::pipeline_shared_state<SCOPE, 1> s; auto p = cuda::make_pipeline(cg::this_thread_block(), &s); if (t >= n) return; p.consumer_wait();"),
    ("#include <cub/cub.cuh>", "using W = cub::BlockScan<int,64>; __shared__ W::TempStorage ts; int r = 0; W(ts).ExclusiveSum(1, r); if (r > n) return; __syncthreads();"),
    ("", "int a = 0; memcpy(&a, &t, 4); if (a) return; __syncthreads();"),
    ("", "int a = 0, b = 0; std::tie(a, b) = std::make_tuple(t, t); if (a) return; __syncthreads();"),
    ("union U { int i; float f; };", "U u; u.f = t; if (u.i) return; __syncthreads();"),
    ("", "int a = 0; reinterpret_cast<float&>(a) = t; if (a) return; __syncthreads();"),
    ("#define ID ({ int q = threadIdx.x; q; })", "if (ID > n) return; __syncthreads();"),
    ("template <class... A> __device__ int sum(A... a) { return (a + ...); }", "if (sum(1, t) > n) return; __syncthreads();"),
    ("struct W { __device__ void operator()() const { __syncthreads(); } }; __device__ constexpr W w{}; __device__ void go() { w(); }", "if (t >= n) return; go();"),
    ("#define ID(x) x##Idx.x", "if (ID(thread) > n) return; __syncthreads();"),
    ("#define DEF(name, d) __device__ int name() { return threadIdx.d; }\nDEF(idx, x)\n__device__ int twice() { return 2 * idx(); }", "if (twice() > n) return; __syncthreads();"),
    ("#define BODY { if (threadIdx.x > n) return; __syncthreads(); }", "BODY"),
    ("template <int N> __device__ void red(int *s) { if constexpr (N > 0) { s[threadIdx.x] += N; __syncthreads(); red<N/2>(s); } }", "if (t >= n) return; red<32>(s);"),
    ("template <int N> struct R { static __device__ void go() { __syncthreads(); R<N-1>::go(); } }; template <> struct R<0> { static __device__ void go() {} };", "if (t >= n) return; R<3>::go();"),
    ("__device__ void w(int) { __syncthreads(); } __device__ void w(float *p) { *p = 1; }", "if (t >= n) return; w(1);"),
    ("__device__ int red(int x, bool all = true) { __syncthreads(); return x; }", "if (t >= n) return; v[t] = red(t);"),
    ("__host__ __device__ void w() {\n#ifdef __CUDA_ARCH__\n__syncthreads();\n#endif\n}", "if (t >= n) return; w();"),
    ("struct H { int *p; }; __device__ void set(H h) { *h.p = threadIdx.x; }", "int a = 0; H h{&a}; set(h); if (a) return; __syncthreads();"),
    ("struct A { __device__ A &put() { __syncthreads(); return *this; } __device__ int get() { __syncthreads(); return 1; } };", "if (t >= n) return; A a; v[t] = a.put().get();"),
    ("struct A { __device__ int operator()() { __syncthreads(); return 0; } };", "if (t >= n) return; __syncthreads(); v[t] = erfinvf(n);"),
    ("#define K __global__\n#define MAKE(name) K void name() { __syncthreads(); }\nMAKE(other)", "if (t >= n) return; __syncthreads(); unseen(v);"),
    ("struct R { int *s; __device__ R(int *s) : s(s) {} __device__ int all() { __syncthreads(); return *s; } };", "if (t >= n) return; v[t] = R(s).all();"),
    ("template <class G> __device__ void wait(G group) { group.sync(); }", "if (t >= n) return; wait(cooperative_groups::this_thread_block());"),
    ("__device__ void last(int *v) { __syncthreads(); }", "if (t >= n) return void(); __syncthreads(); if (n) return last(v); v[t] = 1;"),
    ("#ifdef __CUDACC__\n#define SYNC __syncthreads\n#else\n#define SYNC host_barrier\n#endif", "if (t >= n) return; SYNC();"),
    ("struct F { __device__ void operator()() { __syncthreads(); } }; struct A { int *p; __device__ A(int *p) : p(p) {} };", "if (t >= n) return; A a(v); __syncthreads(); *a.p = 1;"),
];

#[rustfmt::skip]
const REPORTED: &[(&str, &str)] = &[
    ("struct B { __device__ B() { __syncthreads(); } }; struct D : B { };", "if (t >= n) return; D d;"),
    ("", "struct B { __device__ static void w() { __syncthreads(); } }; if (t >= n) return; B::w();"),
    ("constexpr auto w = [] __device__ () { __syncthreads(); }; __device__ void go() { w(); }", "if (t >= n) return; go();"),
    ("__device__ void step_a() { __syncthreads(); }\n#define CALL(x) step_##x()", "if (t >= n) return; CALL(a);"),
    ("#define DEF(name) __device__ void name() { __syncthreads(); }\nDEF(w)", "if (t >= n) return; w();"),
    ("#define DEF(name) __device__ void name() { __syncthreads(); }\nDEF(w)\n__device__ void go() { w(); }", "if (t >= n) return; go();"),
    ("struct A { int x; __device__ A &operator+=(int) { __syncthreads(); return *this; } };", "if (t >= n) return; A a; a += 1;"),
    ("__device__ void wait() { __syncthreads(); } constexpr auto alias = wait;", "if (t >= n) return; alias();"),
    ("#define KERNEL(name, body) __global__ void name() { if (threadIdx.x) return; body; }\nKERNEL(other, __syncthreads())", ""),
    ("", "if (t >= n) return;\n#include \"body.inc\"\n"),
    ("#define NAME(n) my_##n\n__device__ void NAME(wait)(int) { __syncthreads(); }", "if (t >= n) return; my_wait(1);"),
    ("#include <cuda/barrier>", "__shared__ cuda::barrier<SCOPE> b; if (t >= n) return; b.arrive_and_wait();"),
    ("namespace cg = cooperative_groups;", "auto w = cg::tiled_partition<64>(cg::this_thread_block()); if (t < 64) w.sync();"),
    ("namespace cg = cooperative_groups; constexpr int W = 128;", "auto w = cg::tiled_partition<W>(cg::this_thread_block()); if (t >= n) return; v[t] = cg::reduce(w, t, cg::plus<int>());"),
    ("namespace cg = cooperative_groups;\n#define W (64)\n__device__ int vote(cg::thread_block_tile<W> w) { return w.any(1); }", ""),
    ("namespace cg = cooperative_groups;\ntemplate <int W> __global__ void rows(int *v, int n) { auto w = cg::tiled_partition<W>(cg::this_thread_block()); if (w.meta_group_rank() >= n) return; *v = cg::reduce(w, 1, cg::plus<int>()); }", ""),
    ("namespace cg = cooperative_groups;", "auto w = cg::tiled_partition<ELSEWHERE>(cg::this_thread_block()); for (int r = w.meta_group_rank(); r < n; r += 4) v[r] = cg::reduce(w, 1, cg::plus<int>());"),
];

fn kernel(before: &str, body: &str) -> Migrated {
    migrate(format!(
        "{before}\n__global__ void k(int *v, int n) {{ __shared__ int s[64]; int t = threadIdx.x; {body} }}"
    ))
}

#[test]
fn these_are_guarded() {
    for (before, body) in GUARDED {
        let migrated = kernel(before, body);
        let text = migrated.text();
        assert_eq!(migrated.diagnostics(), Vec::<String>::new(), "{text}");
        assert!(text.contains("bool gs_active = true;"), "{text}");
    }
}

#[test]
fn these_are_reported() {
    for (before, body) in REPORTED {
        let diagnostics = kernel(before, body).diagnostics();
        assert!(
            matches!(&diagnostics[..], [one] if one.ends_with("GS130") || one.ends_with("GS131")),
            "{before} {body}: {diagnostics:?}"
        );
    }
}

#[test]
fn what_waits_for_no_other_warp_is_left_alone() {
    for body in [
        "auto p = cuda::make_pipeline(); if (t >= n) return; p.consumer_wait(); p.consumer_release();",
        "auto w = cg::tiled_partition<32>(cg::this_thread_block()); if (t >= n) return; cg::wait(w);",
        "auto w = cg::tiled_partition<64>(cg::this_thread_block()); w.sync(); if (t < n) v[t] = w.thread_rank();",
        "auto w = cg::tiled_partition<ELSEWHERE>(cg::this_thread_block()); w.sync(); if (t < n) v[t] = w.thread_rank();",
    ] {
        let migrated = kernel("namespace cg = cooperative_groups;", body);
        assert_eq!(migrated.diagnostics(), Vec::<String>::new(), "{body}");
        assert!(!migrated.text().contains("gs_active"), "{body}");
    }
}

#[test]
fn a_barrier_after_a_macro_with_no_semicolon_is_one() {
    let macros = "#define EACH(X) X(1) X(2)\n#define ADD(k) v[t] += k;\n#define ALL EACH(ADD)
        #define SAME(code) code\n#define SYNC __syncthreads()";
    for work in [
        "EACH(ADD)",
        "ALL",
        "SAME(v[t]++;)",
        "SAME(ADD(1))\n",
        "UNSEEN(1)\n",
    ] {
        for (barrier, migrated) in [
            ("__syncthreads();", "gs::syncthreads();"),
            ("SYNC;", "SYNC;"),
        ] {
            let text = kernel(
                macros,
                &format!("if (t >= n) return; {work} {barrier} v[0] = 1;"),
            )
            .text();
            let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
            let expected = format!(
                "if (gs_active) {{ {} }} {migrated} if (!gs_active) return;",
                work.trim()
            );
            assert!(words.contains(&expected), "{text}");
        }
    }
}

#[test]
fn a_shuffle_that_no_call_names_needs_warps() {
    let shuffle = "{ return __shfl_xor_sync(~0u, 1, 1); }";
    for (before, body) in [
        (
            format!("#define MAKE(n) __device__ int swap_##n() {shuffle}\nMAKE(a)"),
            "*v = swap_a();",
        ),
        (
            format!("__device__ int swap() {shuffle} constexpr auto alias = swap;"),
            "*v = alias();",
        ),
        (String::new(), "\n#include \"body.inc\"\n"),
        (
            "__device__ void work() {\n#include \"body.inc\"\n}".to_owned(),
            "work();",
        ),
    ] {
        assert!(
            kernel(&before, body).text().contains("gs::warps"),
            "{before} {body}"
        );
    }
}

#[test]
fn shared_memory_that_is_written_again_too_soon_is_reported() {
    let sum = "__device__ int sum(int x) { __shared__ int part[2]; part[threadIdx.x / 32] = x;
        __syncthreads(); return part[0] + part[1]; }";
    for (body, is_race) in [
        ("v[0] = sum(t); v[1] = sum(n);", true),
        ("v[0] = sum(t); __syncthreads(); v[1] = sum(n);", false),
        ("if (n) v[0] = sum(t); else v[1] = sum(n);", false),
        ("while (n--) v[n] = sum(t);", true),
        (
            "while (n--) { s[t] = n; __syncthreads(); v[t] += s[63 - t]; }",
            true,
        ),
        (
            "while (n--) { s[t] = n; __syncthreads(); v[t] += s[63 - t]; __syncthreads(); }",
            false,
        ),
        (
            "while (n--) { s[t] = n; __syncthreads(); v[t] += s[t]; }",
            false,
        ),
        (
            "while (n--) { s[t] = n; __syncthreads(); if (t == 0) v[n] = s[0]; }",
            false,
        ),
        (
            "while (n--) { int half = n % 2 * 32; s[half + t] = n; __syncthreads(); v[t] += s[half]; }",
            false,
        ),
    ] {
        let found = kernel(sum, body).diagnostics();
        assert_eq!(found.len(), usize::from(is_race), "{body}: {found:?}");
        assert!(found.iter().all(|one| one.ends_with("warning GS136")));
    }
}

#[test]
fn a_call_gives_the_defaults_that_lie_before_the_flag() {
    let before = "__device__ void wait(int a, bool b = true, float c = -1.f) { __syncthreads(); }";
    let text = kernel(before, "if (t) return; wait(1); wait(2, false);").text();
    assert!(
        text.contains("wait(1, true, -1.f, gs::activity{gs_active})"),
        "{text}"
    );
    assert!(
        text.contains("wait(2, false, -1.f, gs::activity{gs_active})"),
        "{text}"
    );
}

#[test]
fn recursion_below_a_virtual_function_is_reported() {
    let functions = "__device__ int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
        __device__ int half(int a) { return gcd(a, 2); }";
    for (specifier, reports) in [("virtual", 1), ("", 0)] {
        let class = format!("struct S {{ __device__ {specifier} int f() {{ return half(6); }} }};");
        let found = kernel(&format!("{functions}\n{class}"), "*v = S().f();").diagnostics();
        let count = found.iter().filter(|one| one.ends_with("GS142")).count();
        assert_eq!((count, found.len()), (reports, reports), "{found:?}");
    }
}

#[test]
fn a_tile_that_threads_may_miss_compiles_only_as_large_as_a_warp() {
    let uneven = "for (int r = w.meta_group_rank(); r < n; r += 4) w.sync();";
    for (size, rest, is_bounded) in [
        ("2 * ELSEWHERE", uneven, true),
        ("64", uneven, true),
        ("32", uneven, false),
        ("ELSEWHERE", "w.sync();", false),
    ] {
        let body = format!("auto w = cg::tiled_partition<{size}>(cg::this_thread_block()); {rest}");
        let text = kernel("namespace cg = cooperative_groups;", &body).text();
        let bounded = format!("<GS_WITHIN_WARP({size})>");
        assert_eq!(text.contains(&bounded), is_bounded, "{text}");
        assert_eq!(migrate(&text).text(), text);
    }
}

#[test]
fn comparisons_do_not_change_the_length_of_a_table_of_addresses() {
    let functions = "struct E { bool on; int (*f)(int); };
        __device__ int g(int x) { return x; }\n#define G g\n";
    for list in [
        "{2 > 1, G}, {true, G}",
        "{1 < 2, G}, {true, G}",
        "make<1, 2>(G), {true, G}",
    ] {
        let text = migrate(format!("{functions}__device__ E table[] = {{{list}}};")).text();
        assert!(text.contains("<E[2]> table"), "{text}");
    }
}
