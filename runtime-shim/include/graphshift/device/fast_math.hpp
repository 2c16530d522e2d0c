// The fast intrinsics, and the functions that nvcc's math options replace by them. Those options
// arrive as macros; what they ask of operators takes compiler flags (toolchain/targets.txt).
#ifndef GRAPHSHIFT_DEVICE_FAST_MATH_HPP
#define GRAPHSHIFT_DEVICE_FAST_MATH_HPP

#include "hardware.hpp"
#include "math.hpp"

namespace gs {

// SYCL promises no accuracy for its native functions, and the CPU device's have about 11 bits,
// where CUDA's intrinsics have 21. So only GPUs are imprecise: NVIDIA's by CUDA's own library, and
// Intel's by their instructions.
// These follow the options of the file that calls them, so no copy may be shared with another.
#ifdef GS_DETAIL_PTX
#define GS_DETAIL_INTRINSIC(name, parameters, arguments, ...)                                      \
  extern "C" SYCL_EXTERNAL float __nv_##name parameters;                                           \
  [[gnu::always_inline]] inline float name parameters { return __nv_##name arguments; }
#else
#define GS_DETAIL_INTRINSIC(name, parameters, arguments, ...)                                      \
  inline float name parameters { return __VA_ARGS__; }
#define GS_DETAIL_NATIVE(name, ...)                                                                \
  detail::on_intel_gpu() ? sycl::native::name(__VA_ARGS__) : sycl::name(__VA_ARGS__)

namespace detail {
/// One Newton step on the exact residual makes the estimate round correctly.
inline float rounded_rsqrt(float x) {
  const float estimate = 1 / std::sqrt(x), scaled = x * estimate;
  const float residual =
      std::fma(-scaled, estimate, 1.0f) - std::fma(x, estimate, -scaled) * estimate;
  return __builtin_isfinite(residual) ? std::fma(0.5f * estimate, residual, estimate) : estimate;
}
} // namespace detail
#endif

GS_DETAIL_INTRINSIC(fast_expf, (float x), (x), GS_DETAIL_NATIVE(exp, x))
GS_DETAIL_INTRINSIC(fast_exp10f, (float x), (x), GS_DETAIL_NATIVE(exp10, x))
GS_DETAIL_INTRINSIC(fast_logf, (float x), (x), GS_DETAIL_NATIVE(log, x))
GS_DETAIL_INTRINSIC(fast_log2f, (float x), (x), GS_DETAIL_NATIVE(log2, x))
GS_DETAIL_INTRINSIC(fast_log10f, (float x), (x), GS_DETAIL_NATIVE(log10, x))
GS_DETAIL_INTRINSIC(fast_sinf, (float x), (x), GS_DETAIL_NATIVE(sin, x))
GS_DETAIL_INTRINSIC(fast_cosf, (float x), (x), GS_DETAIL_NATIVE(cos, x))
GS_DETAIL_INTRINSIC(fast_tanf, (float x), (x), GS_DETAIL_NATIVE(tan, x))
GS_DETAIL_INTRINSIC(fast_powf, (float x, float y), (x, y), GS_DETAIL_NATIVE(powr, x, y))
GS_DETAIL_INTRINSIC(fast_fdividef, (float x, float y), (x, y),
                    detail::on_intel_gpu() ? sycl::native::divide(x, y) : x / y)
GS_DETAIL_INTRINSIC(frsqrt_rn, (float x), (x), detail::rounded_rsqrt(x))
/// Clamps to [0, 1]; not-a-number gives 0.
GS_DETAIL_INTRINSIC(saturatef, (float x), (x), x > 0 ? (x < 1 ? x : 1) : 0)
#undef GS_DETAIL_INTRINSIC
#undef GS_DETAIL_NATIVE

inline float fast_tanhf(float x) {
#if defined(GS_DETAIL_PTX) && __SYCL_CUDA_ARCH__ >= 750
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return sycl::tanh(x);
#endif
}

[[gnu::always_inline]] inline void fast_sincosf(float x, float *sine, float *cosine) {
  *sine = fast_sinf(x);
  *cosine = fast_cosf(x);
}

} // namespace gs

#ifdef GS_DETAIL_PTX

// An overload with this attribute is preferred to the library's function of the same parameters,
// and has another symbol, so files with other options keep theirs.
#define GS_DETAIL_PREFERRED __attribute__((__enable_if__(true, ""), __always_inline__))
#define GS_DETAIL_REPLACE(name, parameters, ...)                                                   \
  inline float name##f parameters GS_DETAIL_PREFERRED { return __VA_ARGS__; }                      \
  namespace std {                                                                                  \
  inline float name parameters GS_DETAIL_PREFERRED { return __VA_ARGS__; }                         \
  using ::name##f;                                                                                 \
  }                                                                                                \
  using std::name;

#ifdef GS_FAST_MATH
GS_DETAIL_REPLACE(exp, (float x), gs::fast_expf(x))
GS_DETAIL_REPLACE(log, (float x), gs::fast_logf(x))
GS_DETAIL_REPLACE(log2, (float x), gs::fast_log2f(x))
GS_DETAIL_REPLACE(log10, (float x), gs::fast_log10f(x))
GS_DETAIL_REPLACE(sin, (float x), gs::fast_sinf(x))
GS_DETAIL_REPLACE(cos, (float x), gs::fast_cosf(x))
GS_DETAIL_REPLACE(tan, (float x), gs::fast_tanf(x))
GS_DETAIL_REPLACE(tanh, (float x), gs::fast_tanhf(x))
GS_DETAIL_REPLACE(pow, (float x, float y), gs::fast_powf(x, y))
// C++ has no such functions.
inline float exp10f(float x) GS_DETAIL_PREFERRED { return gs::fast_exp10f(x); }
inline float exp10(float x) GS_DETAIL_PREFERRED { return gs::fast_exp10f(x); }
inline void sincosf(float x, float *sine, float *cosine) GS_DETAIL_PREFERRED {
  gs::fast_sincosf(x, sine, cosine);
}
inline void sincos(float x, float *sine, float *cosine) GS_DETAIL_PREFERRED {
  gs::fast_sincosf(x, sine, cosine);
}
#endif

// As with nvcc, an option that is given by itself overrides what fast math implies.
#if defined(GS_PREC_SQRT) ? !GS_PREC_SQRT : defined(GS_FAST_MATH)
#if defined(GS_FTZ)                       ? GS_FTZ : defined(GS_FAST_MATH)
GS_DETAIL_REPLACE(sqrt, (float x), __nvvm_sqrt_approx_ftz_f(x))
#else
GS_DETAIL_REPLACE(sqrt, (float x), __nvvm_sqrt_approx_f(x))
#endif
#endif

#undef GS_DETAIL_PREFERRED
#undef GS_DETAIL_REPLACE

#endif

#endif
