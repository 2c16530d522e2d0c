//! What one file's migration takes from the others.

use crate::support::migrate_project;

/// The migrated text of each file.
fn texts<const N: usize>(files: [(&str, &str); N]) -> [String; N] {
    let migrated = migrate_project(&files);
    std::array::from_fn(|at| {
        assert_eq!(
            migrated[at].diagnostics(),
            Vec::<String>::new(),
            "{}",
            files[at].0
        );
        migrated[at].text()
    })
}

#[test]
fn qualifiers_come_from_the_macros_of_other_files() {
    let [_, main] = texts([
        (
            "include/port.h",
            "#define entry __global__\n#define KERNEL static entry void\n#define local __shared__",
        ),
        (
            "src/main.cu",
            "#include <port.h>\nKERNEL k(int n) { local int s[4]; }",
        ),
    ]);
    assert!(
        main.ends_with("KERNEL k(int n) { GS_KERNEL((n), k); auto &s = GS_SHARED(int[4]); }"),
        "{main}"
    );
}

#[test]
fn features_and_linkage_follow_calls_across_files() {
    let [header, sum, main] = texts([
        (
            "sum.h",
            "__device__ int sum(int v);\n__device__ int unused(int v);",
        ),
        (
            "sum.cu",
            "#include \"sum.h\"\n#define DOWN(v) __shfl_down_sync(~0u, v, 1)\n__device__ int sum(int v) { return DOWN(v); }",
        ),
        (
            "main.cu",
            "#include \"sum.h\"\n__global__ void a() { sum(1); }\n__global__ void b() {}",
        ),
    ]);
    assert_eq!(header, "GS_EXTERNAL int sum(int v);\nint unused(int v);");
    assert!(sum.contains("GS_EXTERNAL int sum(int v) {"), "{sum}");
    assert!(
        main.contains("GS_KERNEL_USING(gs::warps, (), a)") && main.contains("GS_KERNEL((), b)"),
        "{main}"
    );
}

#[test]
fn a_header_uses_the_variables_of_the_file_that_includes_it() {
    let [_, kernels] = texts([
        ("main.cu", "__constant__ int scale;\n#include \"kernels.h\""),
        (
            "kernels.h",
            "__device__ int f() { return scale; }\nint g(int scale) { return scale; }",
        ),
    ]);
    assert_eq!(
        kernels,
        "int f() { return scale.get(); }\nint g(int scale) { return scale; }"
    );
}

#[test]
fn programs_in_one_tree_stay_apart() {
    let [_, _, _, second] = texts([
        ("a/data.h", "__device__ int count;"),
        ("a/main.cu", "#include \"data.h\""),
        ("b/include/data.h", "extern int count;"),
        (
            "b/main.cu",
            "#include \"data.h\"\nint f() { return count; }",
        ),
    ]);
    assert!(second.ends_with("return count; }"), "{second}");
}

#[test]
fn a_cpp_file_gets_the_device_language_only_if_it_has_device_code() {
    let [_, _, host, device] = texts([
        (
            "guarded.h",
            "#ifdef __CUDACC__\n__global__ void k() {}\n#endif",
        ),
        ("kernels.cu", "__global__ void k() {}"),
        ("host.cpp", "#include \"guarded.h\""),
        ("device.cpp", "#include \"kernels.cu\""),
    ]);
    assert_eq!(host, "#include \"guarded.h\"");
    assert_eq!(
        device,
        "#include <graphshift/device.hpp>\n#include \"kernels.sycl.cpp\""
    );
}

#[test]
fn a_header_of_the_project_may_have_a_name_of_cudas() {
    let [_, main] = texts([
        ("cuda.h", ""),
        ("main.cpp", "#include \"cuda.h\"\n#include <cuda.h>"),
    ]);
    assert_eq!(main, "#include \"cuda.h\"\n#include <graphshift/driver.h>");
}

#[test]
fn a_header_that_plain_cpp_includes_gets_the_macros_that_it_needs() {
    let [_, header, _, _] = texts([
        (
            "port.h",
            "#ifdef __CUDACC__\n#define HD __host__ __device__\n#else\n#define HD\n#endif",
        ),
        (
            "log.h",
            "#include \"port.h\"\nHD inline void say() { printf(\"hi\"); }",
        ),
        ("host.cpp", "#include \"log.h\""),
        ("main.cu", "#include \"log.h\""),
    ]);
    assert_eq!(
        header,
        "#include <graphshift/vector_types.h>\n#include \"port.h\"\nHD inline void say() { GS_PRINTF(\"hi\"); }"
    );
}

#[test]
fn only_the_files_that_use_textures_get_their_headers() {
    let [kernel, host, main] = texts([
        (
            "kernel.cuh",
            "__device__ float f(cudaTextureObject_t t) { return tex1D<float>(t, 0); }",
        ),
        ("host.c", "#include <cuda_runtime.h>\ncudaArray_t array;"),
        ("main.cu", "#include \"kernel.cuh\""),
    ]);
    let has = |text: &str| ["textures.h>", "textures.hpp>"].map(|header| text.contains(header));
    assert_eq!(
        [has(&kernel), has(&host), has(&main)],
        [[true, true], [true, false], [false, false]]
    );
}

#[test]
fn a_header_for_another_vendor_does_not_own_cudas_names() {
    let migrated = migrate_project(&[
        (
            "hip.h",
            "#define cuLinkCreate hipLinkCreate\ntypedef __hip_bfloat16 nv_bfloat16;\nint __vsub4(int, int);",
        ),
        (
            "main.cu",
            "#ifdef HIP\n#include \"hip.h\"\n#endif\nnv_bfloat16 x = __vsub4(cuLinkCreate(), 1);",
        ),
    ]);
    assert!(
        migrated[1]
            .text()
            .ends_with("gs::bfloat16 x = gs::vsub4(cuLinkCreate(), 1);")
    );
    assert_eq!(migrated[1].diagnostics(), ["4:25 error GS101"]);
}

#[test]
fn a_function_as_a_template_argument_may_use_warps() {
    let [_, kernel] = texts([
        (
            "main.cu",
            "#include \"apply.h\"\n__device__ int any(int v) { return __any_sync(~0u, v); }",
        ),
        (
            "apply.h",
            "template <Op F> __global__ void apply(int *v) { *v = F(*v); }",
        ),
    ]);
    assert!(
        kernel.contains("GS_KERNEL_USING(gs::warps, (v), apply<F>)"),
        "{kernel}"
    );
}

const POOL_USER: &str = "#include \"util.cuh\"\n__global__ void k() { pool()[0] = limit; }";
const POOL: &str =
    "__device__ int limit;\n__device__ int *pool() { extern __shared__ int p[]; return p; }";

#[test]
fn with_no_search_path_an_include_has_the_union_of_its_candidates() {
    let [main, _, _] = texts([
        ("src/main.cu", POOL_USER),
        ("src/old/util.cuh", ""),
        ("include/util.cuh", POOL),
    ]);
    assert!(
        main.contains("gs::dynamic_shared_memory") && main.contains("limit.get()"),
        "{main}"
    );
}

#[test]
fn a_candidate_of_another_program_lends_only_its_effects() {
    let [main, _, _, _] = texts([
        ("a/main.cu", POOL_USER),
        ("a/include/util.cuh", "int limit;"),
        ("b/main.cu", POOL_USER),
        ("b/util.cuh", POOL),
    ]);
    assert!(
        main.contains("gs::dynamic_shared_memory") && !main.contains("get()"),
        "{main}"
    );
}

#[test]
fn effects_cross_a_long_chain_of_headers_and_a_circle() {
    const HEADERS: usize = 3000;
    let header = |at: usize| {
        (
            format!("h{at}.cuh"),
            format!(
                "#include \"h{}.cuh\"\n__device__ int f{at}() {{ return f{}(); }}",
                at + 1,
                at + 1
            ),
        )
    };
    let mut files = vec![(
        "main.cu".to_owned(),
        "#include \"h0.cuh\"\n__global__ void k() { f0(); }".to_owned(),
    )];
    files.extend((0..HEADERS).map(header));
    files.push((
        format!("h{HEADERS}.cuh"),
        format!("#include \"h0.cuh\"\n__device__ int f{HEADERS}() {{ return __activemask(); }}"),
    ));
    assert!(migrate_project(&files)[0].text().contains("gs::warps"));
}

#[test]
fn a_shared_header_calls_back_into_each_program_apart() {
    let program = |body| {
        format!(
            "__device__ int step() {{ return {body}; }}\n#include \"run.h\"\n__global__ void k() {{ run(); }}"
        )
    };
    let [_, warp, plain] = texts([
        ("run.h", "__device__ inline int run() { return step(); }"),
        ("warp.cu", &program("__activemask()")),
        ("plain.cu", &program("1")),
    ]);
    assert!(
        warp.contains("gs::warps") && !plain.contains("gs::warps"),
        "{warp}\n{plain}"
    );
}

#[test]
fn a_missing_helper_of_the_samples_is_reported() {
    let main = (
        "main.cu",
        "#include <helper_cuda.h>\n#include \"helper_timer.h\"\n",
    );
    let alone = migrate_project(&[main]);
    assert_eq!(
        alone[0].diagnostics(),
        ["1:10 error GS104", "2:10 warning GS107"]
    );
    let found = migrate_project(&[main, ("Common/helper_cuda.h", ""), ("helper_timer.h", "")]);
    assert_eq!(found[0].diagnostics(), [""; 0]);
}

#[test]
fn a_header_that_a_macro_names_is_followed_or_reported() {
    let names =
        "#define RUNTIME <cuda_runtime.h>\n#define STATE \"state.cuh\"\n#define TEXT \"text.cu\"\n";
    let main = "#include \"names.h\"\n#define PART \"part.cu\"\n\
                #include RUNTIME\n#include STATE\n#include PART\n#include QUOTED(other.h)\n\
                __global__ void k() { first = second; }\n";
    let migrated = migrate_project(&[
        ("main.cu", main),
        ("names.h", names),
        ("state.cuh", "__device__ int first;"),
        ("part.cu", "__device__ int second;"),
    ]);
    let text = migrated[0].text();
    assert!(
        text.contains("PART \"part.sycl.cpp\"") && text.contains("first.get() = second.get();"),
        "{text}"
    );
    assert_eq!(migrated[0].diagnostics(), ["6:10 warning GS107"]);
    assert_eq!(
        migrated[1].text(),
        names.replace("cuda_runtime.h", "graphshift/runtime.h")
    );
}

#[test]
fn only_launches_in_device_code_reach_a_kernels_first_line() {
    const HEAD: &str = "#define ON_DEVICE __device__\n#define START leaf<<<1, 1>>>()\n__global__ void leaf() {}\n\
        struct Host { void operator()(); };\nstruct Device { __device__ void go(); };\n\
        void Host::operator()() { START; cudaGraphLaunch(0, 0); }\n\
        void Device::go() { leaf<<<1, 1>>>(); }\nON_DEVICE void helper() { START; }\n\
        __device__ void again() { cudaGraphLaunch(0, 0); }\n";
    for (body, line) in [
        ("f();", "GS_KERNEL((f), k<F>)"),
        ("helper();", "(gs::launches, (f)"),
        ("f.go();", "(gs::launches, (f)"),
        ("again();", "(gs::launches | gs::graph_launches, (f)"),
        (
            "cooperative_groups::this_grid().sync();",
            "(gs::whole_grid, (f)",
        ),
    ] {
        let source = format!("{HEAD}template <class F> __global__ void k(F f) {{ {body} }}");
        let [main] = texts([("main.cu", &*source)]);
        assert!(main.contains(line), "{main}");
    }
}

#[test]
fn a_class_that_shares_a_name_with_cuda_is_renamed_with_its_constructors() {
    let source = "namespace mine {\n\
        template <class T> struct cudaArray { cudaArray(); cudaArray(const cudaArray &) = default; ~cudaArray(); };\n\
        template <class T> cudaArray<T>::cudaArray() {}\n\
        struct Row : cudaArray<int> { Row() : cudaArray() {} };\n\
        }\n";
    let [text] = texts([("a.cu", source)]);
    assert!(
        text.ends_with(&source.replace("cudaArray", "gsArray")),
        "{text}"
    );
}
