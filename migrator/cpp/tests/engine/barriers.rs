//! Which kernels are rewritten for their barriers. The conformance cases show that the results are right.

use crate::support::migrate;

fn kernel(body: &str) -> String {
    let source = format!(
        "#define INDEX(name) int name = threadIdx.x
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
        "if (v[blockIdx.x] == 0) return; __syncthreads();",
        "s[0] = t; __syncthreads(); if (s[0]) return; __syncthreads();",
        "__syncthreads(); if (t) return; v[0] = 1;",
        "for (i = t; i < n; i++) v[i] = 0; for (i = 0; i < n; i++) __syncthreads();",
        "for (int j = t; j < n; j++) v[j] = 0; for (int j = 0; j < v[0]; j++) __syncthreads();",
        "while (__syncthreads_or(v[t]--)) {}",
        "int *p = v; p[t] = t; for (i = 0; i < sizeof *p + p[0]; i++) __syncthreads();",
        "find(i, n); if (n) return; __syncthreads();",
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
        "find(i); if (i >= n) return; __syncthreads();",
        "i = 0; if (t) i = 1; if (i) return; __syncthreads();",
        "if (atomicAdd(v, 1) > n) return; __syncthreads();",
        "for (i = 0; i < n; i++) { __syncthreads(); if (t > i) return; }",
        "for (i = t; i < n; i += 32) __syncthreads();",
        "if (t < n) { __syncthreads(); }",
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
fn a_return_or_barrier_out_of_sight_is_reported() {
    for source in [
        "#define BOUND(i, n) if (i >= n) return\n__global__ void k() { BOUND(threadIdx.x, 5); __syncthreads(); }",
        "__global__ void k() { auto wait = [] { __syncthreads(); }; if (threadIdx.x) return; wait(); }",
    ] {
        let diagnostics = migrate(source).diagnostics();
        assert!(
            matches!(&diagnostics[..], [one] if one.ends_with("error GS130")),
            "{source}"
        );
    }
}
