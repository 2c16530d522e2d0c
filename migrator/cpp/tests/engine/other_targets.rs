//! Code for other processors, for HIP and for SYCL is not taken for CUDA's.

use crate::support::migrate;

fn reports(operands: &str) -> bool {
    let source = format!("__host__ __device__ void f(int x) {{ asm volatile({operands}); }}");
    !migrate(source).diagnostics().is_empty()
}

#[test]
fn only_ptx_is_reported() {
    for ptx in [
        r#""mov.u32 %0, %%smid;" : "=r"(x)"#,
        r#""\n\t" "brkpt;""#,
        r#""{ .reg .pred p;""#,
        r#""}""#,
        r#""@%0 bra DONE;" :: "r"(x)"#,
        r#""DONE:""#,
        r#""add" TYPE " %0, %0, 1;" : "+r"(x)"#,
        r#"INSTRUCTION : "+r"(x)"#,
        r#"R"(exit;)""#,
    ] {
        assert!(reports(ptx), "{ptx}");
    }
    for other in [
        r#""" ::: "memory""#,
        r#""pause""#,
        r#""lock; xaddl %0, %1" : "+r"(x)"#,
        r#""bsrl %1, %0;" : "=r"(x) : "r"(x)"#,
        r#""dmb ish" ::: "memory""#,
        r#""vadd.f32 q0, q1, q2""#,
        r#""v_add_f32 %0, %1, %2;" : "=v"(x)"#,
        r#""s_waitcnt lgkmcnt(0)""#,
    ] {
        assert!(!reports(other), "{other}");
    }
}

#[test]
fn what_only_hip_compiles_is_not_reported() {
    for (before, is_reported) in [
        ("#ifdef __HIPCC__", false),
        ("#if defined(__HIP_PLATFORM_AMD__) && A > 1", false),
        ("#if defined __gfx90a__ || (defined(APP_USE_HIP))", false),
        ("#if A\n#elif __HIPCC__", false),
        ("#ifndef USE_ROCM\n#else", false),
        ("#if !defined(__HIPCC__) || A\n#elif B", false),
        ("#ifdef __HIPCC__\n#else", true),
        ("#ifndef __HIPCC__", true),
        ("#if defined(__CUDACC__) || defined(__HIPCC__)", true),
        ("#if !defined(__HIPCC__) && A\n#else", true),
        ("#if __HIPCC__ == 0", true),
    ] {
        let found = migrate(format!("{before}\ncudaIpcMemHandle_t t;\n#endif\n")).diagnostics();
        assert_eq!(!found.is_empty(), is_reported, "{before}");
    }
}

#[test]
fn a_test_of_a_sycl_macros_value_stays_false() {
    let text = migrate("#if __SYCL_DEVICE_ONLY__\n#endif\n").text();
    assert!(text.contains("#if (__SYCL_DEVICE_ONLY__ * !defined(GS_DEVICE_COMPILER))\n"));
}
