//! Shared, device and static variables: what is reported, and how the output is laid out.

use crate::support::{migrate, migrate_project};

#[test]
fn a_macro_that_takes_a_variables_type_is_reported() {
    let head = "#define SWAP(a, b) { decltype(a) t = a; a = b; b = t; }\n\
                #define SAFE(a) std::remove_reference_t<decltype(a)>\n\
                #define OWN decltype(s)\n__device__ int d;\n";
    for (statement, count) in [
        ("SWAP(s, n);", 1),
        ("SWAP(d, n);", 1),
        ("OWN copy = s;", 1),
        ("SWAP(n, s); SWAP(n, d);", 0),
        ("SAFE(s) a = s; SAFE(d) b = d;", 0),
    ] {
        let found = migrate(format!(
            "{head}__global__ void k(int n) {{ __shared__ int s; {statement} }}"
        ))
        .diagnostics();
        assert_eq!(found.len(), count, "{statement}: {found:?}");
        assert!(found.iter().all(|each| each.ends_with("error GS120")));
    }
}

#[test]
fn what_a_static_local_cannot_be_is_reported() {
    for (statement, expected) in [
        ("static int &r = d;", "error GS120"),
        ("static int *p = &d;", "error GS120"),
        ("static int a, *p = &a;", "error GS120"),
        ("static union { int a; float b; };", "error GS120"),
        ("static const char *p = \"text\";", "warning GS103"),
    ] {
        let found = migrate(format!(
            "__device__ int d; __device__ void f() {{ {statement} }}"
        ))
        .diagnostics();
        assert!(
            matches!(&found[..], [one] if one.ends_with(expected)),
            "{statement}: {found:?}"
        );
    }
}

#[test]
fn constant_shared_and_host_statics_are_no_static_locals() {
    let file = migrate(
        "#define K const\n__device__ void f() { static K int k = 1; static __shared__ int s; }\n\
         void g() { static int h; }\n\
         __host__ __device__ void both(int n) {\n#ifndef __CUDA_ARCH__\nstatic int first = n;\n#endif\n}",
    );
    assert!(!file.text().contains("GS_STATIC"), "{}", file.text());
    assert_eq!(file.diagnostics(), [""; 0]);
}

#[test]
fn a_static_local_of_a_header_is_each_files_own() {
    let files = migrate_project(&[
        (
            "f.cuh",
            "inline __device__ int f() { static int n; return n++; }\ninline __device__ int g() { return f(); }",
        ),
        ("a.cu", "#include \"f.cuh\""),
        ("b.cu", "#include \"f.cuh\""),
    ]);
    assert_eq!(files[0].text().matches("GS_PER_FILE").count(), 2);
    assert_eq!(files[0].diagnostics(), ["1:29 warning GS103"]);
}

#[test]
fn a_header_that_host_code_shares_includes_the_runtime_only_if_the_host_sees_the_mark() {
    let variable = "#ifdef __CUDACC__\n__constant__ int n;\n";
    for (function, is_seen) in [
        ("inline __device__ int f() { return n; }\n#endif", false),
        (
            "#define D __device__\n#else\n#define D\n#endif\ninline D int f() { return n; }",
            true,
        ),
    ] {
        let files = migrate_project(&[
            ("f.h", &*format!("{variable}{function}")),
            ("a.cu", "#include \"f.h\""),
            ("b.cu", "#include \"f.h\""),
            ("c.c", "#include \"f.h\""),
        ]);
        let text = files[0].text();
        assert!(text.contains("GS_PER_FILE"), "{text}");
        assert_eq!(text.starts_with("#include"), is_seen, "{text}");
    }
}

#[test]
fn a_function_that_two_files_define_is_each_files_own() {
    let helper = "inline __device__ int f() { return 1; }";
    let kernel = "template <class T> __global__ void k(T *) {}";
    let method = "struct S { __device__ int get() { return 1; } };";
    let counter = "inline __host__ __device__ int next() { static int n; return ++n; }";
    let program = &*format!("{helper}\nint main() {{}}");
    let declared = &*format!("inline __device__ int f();\n{helper}");
    for (first, second, header, marks) in [
        (helper, helper, "", "static"),
        (helper, program, "", "static"),
        (program, helper, "", "static"),
        (declared, helper, "", "static static"),
        (kernel, kernel, "", "static"),
        (method, method, "", "GS_PER_FILE"),
        (helper, helper, "inline __device__ int f();", "GS_PER_FILE"),
        (
            kernel,
            kernel,
            "template <class T> __global__ void k(T *);",
            "",
        ),
        (counter, counter, "", "GS_PER_FILE"),
        (program, program, "", ""),
        (helper, "", "", ""),
    ] {
        let files = migrate_project(&[("a.cu", first), ("b.cu", second), ("c.cuh", header)]);
        let text = files[0].text();
        let words = text.split_whitespace();
        let found = Vec::from_iter(words.filter(|it| ["static", "GS_PER_FILE"].contains(it)));
        assert_eq!(found.join(" "), marks, "{text}\nbeside {second}");
    }
}

#[test]
fn a_header_is_each_files_own_where_they_give_it_different_macros() {
    let header = "inline __device__ int f() { return N; }\n\
        template <class T> __global__ void k(T *v) { *v = f(); }";
    for (value, differs) in [(1, false), (2, true)] {
        let files = migrate_project(&[
            ("k.cuh", header),
            ("a.cu", "#define N 1\n#include \"k.cuh\""),
            ("b.cu", &format!("#define N {value}\n#include \"k.cuh\"")),
        ]);
        for mark in ["GS_PER_FILE", "static"] {
            assert_eq!(files[0].text().contains(mark), differs, "{mark}");
        }
    }
}

#[test]
fn an_extern_declaration_keeps_a_variable_shared() {
    let files = migrate_project(&[
        (
            "v.cuh",
            "extern __device__ int v;\ninline __device__ int f() { return v; }",
        ),
        ("a.cu", "#include \"v.cuh\"\n__device__ int v;"),
        ("b.cu", "#include \"v.cuh\""),
        ("other/c.cu", "__device__ int v, alone;"),
    ]);
    for text in files.iter().map(|file| file.text()) {
        assert!(
            !text.contains("static") && !text.contains("GS_PER_FILE"),
            "{text}"
        );
    }
}

#[test]
fn the_files_that_share_a_constant_agree_on_its_wrapper() {
    let files = migrate_project(&[
        (
            "t.cuh",
            "__device__ const int n = 2; __device__ const int t[n] = {1, 2};",
        ),
        (
            "a.cu",
            "#include \"t.cuh\"\nvoid f(int *h) { cudaMemcpyFromSymbol(h, t, n * 4); }",
        ),
        (
            "b.cu",
            "#include \"t.cuh\"\n__device__ int g() { return t[n - 1]; }",
        ),
    ]);
    assert!(
        files[2].text().contains("t.get()[n - 1]"),
        "{}",
        files[2].text()
    );
}

#[test]
fn a_value_from_another_file_in_parentheses_is_reported() {
    let files = migrate_project(&[
        (
            "n.h",
            "#define N 4\n#define REAL float\nconstexpr int m = 2;",
        ),
        (
            "a.cu",
            "#include \"n.h\"\n__device__ int v(N);\n__device__ int w(m);\n__device__ int f(REAL);",
        ),
    ]);
    assert_eq!(
        files[1].diagnostics(),
        ["2:16 error GS120", "3:16 error GS120"]
    );
}

#[test]
fn no_initializer_reads_as_a_function() {
    let text = migrate("const int n = 1; __device__ V a = V(), b = V(n), c(n);").text();
    for expected in ["a((V()));", "b((V(n)));", "c((V(n)));"] {
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn each_variable_gets_a_line() {
    let text =
        migrate("namespace n {\r\n  __device__ int a,* b,\r\n                 c;\r\n}\r\n").text();
    let expected = "  gs::device_variable<int> a; GS_SYMBOL(a);\r\n  \
                    gs::device_variable<int *> b; GS_SYMBOL(b);\r\n  \
                    gs::device_variable<int> c; GS_SYMBOL(c);\r\n}";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn a_moved_declaration_lands_below_the_kernels_first_line() {
    let text = migrate(
        "__global__ void k(int m) { // why\n    switch (m) {\n    case 0:\n        __shared__ int s;\n    default:;\n    }\n}",
    )
    .text();
    let expected = "// why\n    GS_KERNEL((m), k);\n    auto &s = GS_SHARED(int);\n    switch";
    assert!(text.contains(expected), "{text}");
}
