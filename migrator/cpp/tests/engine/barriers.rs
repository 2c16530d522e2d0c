//! Which kernels are rewritten for their barriers. The conformance cases show that the results are right.

use graphshift_cpp::{Index, migrate_file, summarize};

use crate::support::{RULES, migrate, migrate_project};

fn kernel(body: &str) -> String {
    let source = format!(
        "#define INDEX(name) int name = threadIdx.x
         #define HALF(x) ((x) >> 1 && true)
         __device__ int id() {{ return threadIdx.x; }}
         __device__ void find(int &i, int n = 0) {{ i = id(); }}
         __global__ void k(int *v, int n) {{ __shared__ int s[2]; int t = threadIdx.x, i; {body} }}"
    );
    let migrated = migrate(source);
    assert_eq!(migrated.diagnostics(), Vec::<String>::new(), "{body}");
    migrated.text()
}

#[test]
fn a_path_that_the_whole_block_takes_is_left_alone() {
    for body in [
        "if (blockIdx.x >= n) return; __syncthreads();",
        "if (n) __syncthreads(); else __syncthreads();",
        "if constexpr (!Tile::fits() || !other<Tile>()) return; __syncthreads();",
        "constexpr int rows = Tile::rows(); for (i = 0; i < rows; i++) __syncthreads();",
        "if (t < 16) __syncwarp(0xffff); else __syncwarp(0xffff0000);",
        "if (v[blockIdx.x] == 0) return; __syncthreads();",
        "s[0] = t; __syncthreads(); if (s[0]) return; __syncthreads();",
        "__syncthreads(); if (t) return; v[0] = 1;",
        "for (i = t; i < n; i++) v[i] = 0; for (i = 0; i < n; i++) __syncthreads();",
        "for (int j = t; j < n; j++) v[j] = 0; for (int j = 0; j < v[0]; j++) __syncthreads();",
        "while (__syncthreads_or(v[t]--)) {}",
        "int *p = v; p[t] = t; for (i = 0; i < sizeof *p + p[0]; i++) __syncthreads();",
        "find(i, n); if (n) return; __syncthreads();",
        "if (unsigned(n) > long(2)) return; __syncthreads();",
        "auto copy = n; if (copy) return; __syncthreads(); find(i, copy + 1);",
        "i = HALF(t); if (HALF(n)) return; __syncthreads();",
        "for (i = 0; i < n; i++) { if (i % 2) continue; __syncthreads(); if (t) continue; v[i]++; }",
        "int a[2] = {n, n}; atomicAdd(v + t, a[1]); if (a[0]) return; __syncthreads();",
        "printf(\"%d %d\", n, t); if (sqrtf(n) > size_t(n)) return; __syncthreads();",
        "if (__syncthreads_or(t) && n) __syncthreads();",
        "for (i = 0; i < n; i++) { __syncthreads(); if (t) continue; v[0]++; }",
    ] {
        assert!(!kernel(body).contains("gs_active"), "{body}");
    }
}

#[test]
fn a_path_that_depends_on_the_thread_is_rewritten() {
    for body in [
        "if (t >= n) return; __syncthreads();",
        "if (id() >= n) return; __syncthreads();",
        "if (t) { if constexpr (Tile::fits()) return; } __syncthreads();",
        "find(i); if (i >= n) return; __syncthreads();",
        "i = 0; if (t) i = 1; if (i) return; __syncthreads();",
        "if (atomicAdd(v, 1) > n) return; __syncthreads();",
        "for (i = 0; i < n; i++) { __syncthreads(); if (t > i) return; }",
        "for (i = t; i < n; i += 32) __syncthreads();",
        "if (t < n) { __syncthreads(); }",
        "int *p = &i; *p = t; if (i) return; __syncthreads();",
        "int &r = i; r = t; if (i) return; __syncthreads();",
        "int a[2]; int *p = a; p[0] = t; if (a[0]) return; __syncthreads();",
        "i = 0; auto set = [&] { i = 1; }; if (t) set(); if (i) return; __syncthreads();",
        "Box box(id()); if (box.held) return; __syncthreads();",
        "if (unknown(n)) return; __syncthreads();",
        "if (t) return; if (__syncthreads_or(n) && v[t]) v[0] = 1;",
        "if (t) return; n > 32 ? __syncthreads() : __syncwarp();",
        "INDEX(j); if (j >= n) return; __syncthreads();",
        "if (t) return; auto f = [&](int j) { return v[j]; }; __syncthreads(); f(0);",
    ] {
        assert!(kernel(body).contains("bool gs_active = true;"), "{body}");
    }
}

#[test]
fn a_counter_that_stops_in_inactive_threads_steers_no_barrier() {
    let text = kernel(
        "for (int a = 0; a < v[0]; a++) { if (t) return; for (int b = 0; b < a; b++) __syncthreads(); }",
    );
    assert_eq!(text.matches("gs::any_goes_on").count(), 2, "{text}");
}

#[test]
fn a_device_function_may_get_the_index_from_its_caller() {
    let migrated =
        migrate("__device__ void f(int t, int n) { if (t >= n) return; __syncthreads(); }");
    assert!(migrated.text().contains("if (t >= n) gs_active = false;"));
}

#[test]
fn a_functor_that_is_a_member_or_a_local_may_wait() {
    for holder in [
        "template <class F> __device__ void go(int x) { F f; f(x); }",
        "template <class F> __device__ void go(int x) { auto f = make<F>(); f(x); }",
        "template <class F> struct Held { F f; __device__ void run(int x) { f(x); } };
         template <class F> __device__ void go(int x) { Held<F> held; held.run(x); }",
        "template <class F> struct Held { F f; };
         template <class F> __device__ void go(int x) { Held<F> held; held.f(x); }",
    ] {
        let migrated = migrate(format!(
            "struct Wait {{ __device__ void operator()(int) const {{ __syncthreads(); }} }};
             template <class F> __device__ F make() {{ return {{}}; }}
             {holder}
             template <class F> __global__ void k(int n) {{ if (threadIdx.x > n) return; go<F>(n); }}"
        ));
        assert_eq!(migrated.diagnostics(), Vec::<String>::new(), "{holder}");
        let text = migrated.text();
        assert!(text.contains("gs::call_with("), "{text}");
        assert!(text.contains("go<F>(n, gs::activity{gs_active})"), "{text}");
    }
}

#[test]
fn an_object_may_read_the_index_in_its_operators() {
    for body in [
        "if (own[0]) return; __syncthreads();",
        "if (*own) return; __syncthreads();",
        "if (own.inner[0]) return; __syncthreads();",
        "for (int i : own) __syncthreads();",
        "if (Seat{}.index) return; __syncthreads();",
    ] {
        let migrated = migrate(format!(
            "struct Row {{ int *p; __device__ int operator[](int i) const {{ return p[i + threadIdx.x]; }} }};
             struct Seat {{ int index = threadIdx.x; }};
             template <class T> __global__ void k(T own) {{ {body} }}"
        ));
        assert!(migrated.text().contains("bool gs_active = true;"), "{body}");
    }
}

#[test]
fn a_macro_is_written_out_only_where_guards_need_it() {
    let each = "#define EACH(i, n) for (int i = threadIdx.x; i < (n); i += 32)\n";
    let [header, main] = [each, "#include \"each.cuh\"
        __global__ void plain(int *v) { EACH(i, 64) v[i] = 0; __syncthreads(); }
        __global__ void waits(int *v) { EACH(j, 40) { asm(\"brkpt;\"); __syncthreads(); } cudaNoSuchCall(); }"];
    let files = migrate_project(&[("each.cuh", header), ("main.cu", main)]);
    let text = files[1].text();
    assert!(text.contains("EACH(i, 64) v[i] = 0;"), "{text}");
    assert!(
        text.contains("for (int j = gs::threadIdx().x; gs::any_goes_on("),
        "{text}"
    );
    // Places are those of the original, also after a macro on the same line.
    assert_eq!(
        files[1].diagnostics(),
        ["3:55 error GS140", "3:89 error GS102"]
    );
}

#[test]
fn a_function_that_waits_matters_to_a_template_only_if_it_may_be_its_argument() {
    let diagnostics = |host| {
        let source = format!(
            "__device__ void waits() {{ __syncthreads(); }} __device__ void works() {{}}
             template <void (*step)()> __global__ void k() {{ if (threadIdx.x) return; step(); }}
             {host}"
        );
        migrate(source).diagnostics()
    };
    assert_eq!(
        diagnostics("void f() { k<works><<<1, 2>>>(); }"),
        Vec::<String>::new()
    );
    for host in [
        "void f() { k<&waits><<<1, 2>>>(); }",
        "constexpr auto chosen = waits; void f() { k<chosen><<<1, 2>>>(); }",
        "#define RUN(step) k<step><<<1, 2>>>()\nvoid f() { RUN(waits); }",
    ] {
        assert_eq!(diagnostics(host), ["2:79 error GS130"], "{host}");
    }
}

#[test]
fn what_cannot_be_guarded_is_reported() {
    for (source, code) in [
        (
            "struct Log { int *v; __device__ ~Log() { v[0]++; } };\n__global__ void k(int *v) { if (threadIdx.x) { Log log{v}; return; } __syncthreads(); }",
            "error GS130",
        ),
        (
            "#define SKIP(i) if (i##Idx.x || threadIdx.x) continue\n__global__ void k() { for (;;) { SKIP(block); __syncthreads(); } }",
            "warning GS131",
        ),
        (
            "#if A\n#define STEP(i) if (i) __syncthreads()\n#else\n#define STEP(i) if (!i) __syncthreads()\n#endif\n__global__ void k() { STEP(threadIdx.x); }",
            "warning GS131",
        ),
        (
            "template <class F> __device__ void f(F g) { keep(g); g(); }\n__global__ void k() { if (threadIdx.x) return; f([] { __syncthreads(); }); }",
            "error GS130",
        ),
        (
            "__global__ void k() { auto wait = [] { __syncthreads(); }; if (threadIdx.x) return; twice(wait); }",
            "error GS130",
        ),
        (
            "struct Gate { __device__ Gate() { __syncthreads(); } };\n__global__ void k() { if (threadIdx.x) return; Gate gate; }",
            "error GS130",
        ),
        (
            "struct Gate { __device__ ~Gate() { __syncthreads(); } };",
            "warning GS131",
        ),
        (
            "template <class G> __device__ void f(G held, int t) { if (t) held.group.sync(); }",
            "warning GS131",
        ),
        (
            "__global__ void k(int *v) { *v = threadIdx.x && __syncthreads_or(1); }",
            "warning GS131",
        ),
        (
            "__device__ void f(int n = first()) { __syncthreads(); }\n__global__ void k() { if (threadIdx.x) return; f(); }",
            "error GS130",
        ),
    ] {
        let diagnostics = migrate(source).diagnostics();
        assert!(
            matches!(&diagnostics[..], [one] if one.ends_with(code)),
            "{source}\n{diagnostics:?}"
        );
    }
}

const LEAVES: &str =
    "#include \"wait.cuh\"\n__global__ void k() { if (threadIdx.x) return; outer(); }";

#[test]
fn functions_of_other_files_are_guarded_only_for_a_caller_that_needs_it() {
    let migrate_with = |main| {
        migrate_project(&[
            ("inner.cu", "__device__ void inner() { __syncthreads(); }"),
            (
                "wait.cuh",
                "__device__ void inner();\n__device__ inline void outer() { inner(); }",
            ),
            ("main.cu", main),
        ])
    };
    for file in migrate_with(LEAVES) {
        assert_eq!(file.diagnostics(), [""; 0]);
        assert!(file.text().contains("gs::activity"), "{}", file.text());
    }
    for file in migrate_with(&LEAVES.replace("threadIdx", "blockIdx")) {
        assert!(!file.text().contains("gs::activity"), "{}", file.text());
    }
}

#[test]
fn what_one_file_cannot_guard_changes_none() {
    for (header, other) in [
        (
            "__device__ inline void outer(int = first()) { __syncthreads(); }",
            "",
        ),
        (
            "__device__ inline void outer() { __syncthreads(); }",
            "#include \"wait.cuh\"\n__global__ void other() { call<outer>(); }",
        ),
    ] {
        let files = [
            ("main.cu", LEAVES),
            ("wait.cuh", header),
            ("other.cu", other),
        ];
        let migrated = migrate_project(&files);
        assert_eq!(migrated[0].diagnostics(), ["2:40 error GS130"], "{header}");
        assert!(!migrated[1].text().contains("gs_"), "{header}");
    }
}

#[test]
fn a_function_of_a_file_that_is_not_migrated_is_reported() {
    let files = [
        ("main.cu", LEAVES),
        (
            "wait.cuh",
            "__device__ inline void outer() { __syncthreads(); }",
        ),
    ];
    let summary = |(name, text): (&str, &str)| {
        (
            name.into(),
            summarize(name.as_ref(), text.as_bytes(), &RULES),
        )
    };
    let index = Index::from_iter(files.map(summary));
    let migration = migrate_file("main.cu".as_ref(), LEAVES.as_bytes(), &index, &RULES);
    assert_eq!(migration.diagnostics[0].code.id, "GS130");
}

#[test]
fn guards_are_indented_like_their_neighbours() {
    let source = "\
__global__ void k(int *v, int n) {
\tif (threadIdx.x >= n) return;
#pragma unroll
\tfor (int i = 0; i < 2; i++)
\t\tv[i] = 0;
\t// Note.

\tv[2] = R\"(a
b)\"[0];
\t__syncthreads();
}";
    let wanted = "\
\tbool gs_active = true;
\tif (gs::threadIdx().x >= n) gs_active = false;
\tif (gs_active) {
#pragma unroll
\t\tfor (int i = 0; i < 2; i++)
\t\t\tv[i] = 0;
\t\t// Note.

\t\tv[2] = R\"(a
b)\"[0];
\t}
\tgs::syncthreads();
}";
    for line_end in ["\n", "\r\n"] {
        let text = migrate(source.replace('\n', line_end)).text();
        assert!(text.ends_with(&wanted.replace('\n', line_end)), "{text}");
    }
}

#[test]
fn a_thread_that_has_left_runs_no_constructor_that_does_work() {
    for work in [
        "add<int>(n);",
        "held = n ? 0 : add(n);",
        "Add()(n);",
        "Add{n};",
        "n++;",
    ] {
        let parameter = if work == "n++;" { "int &n" } else { "int n" };
        let source = format!(
            "struct Note {{ int held; __device__ Note({parameter}) {{ {work} }} }};
             __global__ void k(int n) {{ if (threadIdx.x) return; Note note(n); __syncthreads(); n = note.held; }}"
        );
        let text = migrate(source).text();
        assert!(
            text.contains("Note note = GS_IF_ACTIVE(Note(n));"),
            "{text}"
        );
    }
}

#[test]
fn a_parameter_is_uniform_only_if_every_call_says_so() {
    let is_guarded = |calls: &str| {
        let helper =
            "__device__ void steps(int n) { for (int i = 0; i < n; i++) __syncthreads(); }";
        migrate(format!("{helper}\n__global__ void k(int n) {{ {calls} }}"))
            .text()
            .contains("gs_active")
    };
    assert!(!is_guarded("steps(n); steps(blockDim.x / 2);"));
    assert!(is_guarded("steps(n); steps(threadIdx.x);"));
    assert!(is_guarded(""));
}

#[test]
fn a_prototype_gives_the_new_parameter_its_default() {
    let text = migrate("__device__ int sum(void);\n__global__ void k(int *v) { if (threadIdx.x) return; v[1] += sum(); }\n__device__ int sum(void) { __syncthreads(); return 1; }").text();
    for part in [
        "int sum(gs::activity gs_caller = {});",
        "auto gs_value = sum(gs::activity{gs_active}); if (gs_active) v[1] += gs_value; }",
        "int sum(gs::activity gs_caller) { bool gs_active = gs_caller.is_active;",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn no_goto_skips_the_flag() {
    let text = migrate("#define DONE goto done\n__global__ void k(int n) { if (n) DONE; if (threadIdx.x) return; __syncthreads(); done:; }").text();
    assert!(
        text.find("bool gs_active") < text.find("if (n) DONE"),
        "{text}"
    );
}

#[test]
fn a_template_of_another_file_may_call_its_next_instance() {
    let header = "template <int N> __device__ void fold() { __syncthreads(); fold<N / 2>(); }
        template <> __device__ inline void fold<0>() {}";
    let main = "#include \"fold.cuh\"\n__global__ void k() { if (threadIdx.x) return; fold<4>(); }";
    let files = migrate_project(&[("fold.cuh", header), ("main.cu", main)]);
    assert!(
        files[0]
            .text()
            .contains("fold<N / 2>(gs::activity{gs_active})")
    );
    assert!(
        files[0]
            .text()
            .contains("fold<0>(gs::activity gs_caller) {}")
    );
    assert!(files[1].text().contains("fold<4>(gs::activity{gs_active})"));
}
