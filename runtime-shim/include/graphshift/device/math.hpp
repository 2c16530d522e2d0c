// What CUDA's math library adds to C's, under the same global names.
// C's own functions (sqrtf, pow, std::exp) work in SYCL kernels as they are.
#ifndef GRAPHSHIFT_DEVICE_MATH_HPP
#define GRAPHSHIFT_DEVICE_MATH_HPP

#include "rounding.hpp"
#include "special_functions.hpp"

#include <sycl/builtins.hpp>

#include <math.h>
#include <stdlib.h>

namespace gs::detail {

template <class T>
inline constexpr bool is_number = std::is_arithmetic_v<T> ||
                                  (std::is_enum_v<T> && std::is_convertible_v<T, int>);

template <class Left, class Right>
using promoted = std::enable_if_t<is_number<Left> && is_number<Right>,
                                  decltype(+std::declval<Left>() * +std::declval<Right>())>;

template <class Real> Real euclidean_norm(int count, const Real *values) {
  Real length = 0;
  for (int i = 0; i < count; ++i)
    length = sycl::hypot(length, values[i]);
  return length;
}

} // namespace gs::detail

// Templates, so that a program's own min and max, and std's, are preferred.
template <class Left, class Right>
constexpr gs::detail::promoted<Left, Right> min(Left left, Right right) {
  const gs::detail::promoted<Left, Right> a = left, b = right;
  if constexpr (std::is_floating_point_v<decltype(a)>)
    return std::fmin(a, b);
  else
    return b < a ? b : a;
}

template <class Left, class Right>
constexpr gs::detail::promoted<Left, Right> max(Left left, Right right) {
  const gs::detail::promoted<Left, Right> a = left, b = right;
  if constexpr (std::is_floating_point_v<decltype(a)>)
    return std::fmax(a, b);
  else
    return a < b ? b : a;
}

inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

// Some C libraries declare some of these names, so they have C linkage: the definition then belongs
// to that declaration. Each macro line gives `name` for double and `namef` for float.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmissing-exception-spec"
#pragma clang diagnostic ignored "-Wimplicit-exception-spec-mismatch"

#define GS_DETAIL_PAIR(name, Result, parameters, ...)                                              \
  extern "C" inline Result(double) name parameters(double) { return __VA_ARGS__; }                 \
  extern "C" inline Result(float) name##f parameters(float) { return __VA_ARGS__; }
#define GS_DETAIL_SAME(Real) Real
#define GS_DETAIL_VOID(Real) void
#define GS_DETAIL_X(Real) (Real x)
#define GS_DETAIL_XY(Real) (Real x, Real y)
#define GS_DETAIL_XYZ(Real) (Real x, Real y, Real z)
#define GS_DETAIL_XYZW(Real) (Real x, Real y, Real z, Real w)
#define GS_DETAIL_ARRAY(Real) (int count, const Real *values)
#define GS_DETAIL_ORDER_X(Real) (int order, Real x)
#define GS_DETAIL_X_SIN_COS(Real) (Real x, Real * sine, Real * cosine)

/// Also gives the overload of `name` for float.
#define GS_DETAIL_UNARY(name, ...)                                                                 \
  GS_DETAIL_PAIR(name, GS_DETAIL_SAME, GS_DETAIL_X, __VA_ARGS__)                                   \
  template <class Real> std::enable_if_t<std::is_same_v<Real, float>, float> name(Real x) {        \
    return name##f(x);                                                                             \
  }

GS_DETAIL_UNARY(rsqrt, sycl::rsqrt(x))
GS_DETAIL_UNARY(rcbrt, 1 / sycl::cbrt(x))
GS_DETAIL_UNARY(sinpi, sycl::sinpi(x))
GS_DETAIL_UNARY(cospi, sycl::cospi(x))
GS_DETAIL_UNARY(erfinv, gs::detail::inverse_erf(x))
GS_DETAIL_UNARY(erfcinv, gs::detail::inverse_erfc(x))
GS_DETAIL_UNARY(erfcx, gs::detail::scaled_erfc(x))
GS_DETAIL_UNARY(normcdf, gs::detail::normal_cdf(x))
GS_DETAIL_UNARY(normcdfinv, gs::detail::inverse_normal_cdf(x))
GS_DETAIL_UNARY(cyl_bessel_i0, gs::detail::bessel_i(0, x))
GS_DETAIL_UNARY(cyl_bessel_i1, gs::detail::bessel_i(1, x))
GS_DETAIL_PAIR(rhypot, GS_DETAIL_SAME, GS_DETAIL_XY, 1 / sycl::hypot(x, y))
GS_DETAIL_PAIR(norm3d, GS_DETAIL_SAME, GS_DETAIL_XYZ, sycl::hypot(sycl::hypot(x, y), z))
GS_DETAIL_PAIR(rnorm3d, GS_DETAIL_SAME, GS_DETAIL_XYZ, 1 / sycl::hypot(sycl::hypot(x, y), z))
GS_DETAIL_PAIR(norm4d, GS_DETAIL_SAME, GS_DETAIL_XYZW,
               sycl::hypot(sycl::hypot(x, y), sycl::hypot(z, w)))
GS_DETAIL_PAIR(rnorm4d, GS_DETAIL_SAME, GS_DETAIL_XYZW,
               1 / sycl::hypot(sycl::hypot(x, y), sycl::hypot(z, w)))
GS_DETAIL_PAIR(norm, GS_DETAIL_SAME, GS_DETAIL_ARRAY, gs::detail::euclidean_norm(count, values))
GS_DETAIL_PAIR(rnorm, GS_DETAIL_SAME, GS_DETAIL_ARRAY,
               1 / gs::detail::euclidean_norm(count, values))
GS_DETAIL_PAIR(sincospi, GS_DETAIL_VOID, GS_DETAIL_X_SIN_COS, *sine = sycl::sinpi(x),
               void(*cosine = sycl::cospi(x)))

// The host's C library has these, and some or all devices lack them.
#ifdef __SYCL_DEVICE_ONLY__
extern "C" inline double nan(const char *) { return __builtin_nan(""); }
extern "C" inline float nanf(const char *) { return __builtin_nanf(""); }
GS_DETAIL_PAIR(sincos, GS_DETAIL_VOID, GS_DETAIL_X_SIN_COS, *sine = sycl::sin(x),
               void(*cosine = sycl::cos(x)))
GS_DETAIL_PAIR(exp10, GS_DETAIL_SAME, GS_DETAIL_X, sycl::exp10(x))
GS_DETAIL_PAIR(j0, GS_DETAIL_SAME, GS_DETAIL_X, gs::detail::bessel_j(0, x))
GS_DETAIL_PAIR(j1, GS_DETAIL_SAME, GS_DETAIL_X, gs::detail::bessel_j(1, x))
GS_DETAIL_PAIR(jn, GS_DETAIL_SAME, GS_DETAIL_ORDER_X, gs::detail::bessel_j(order, x))
GS_DETAIL_PAIR(y0, GS_DETAIL_SAME, GS_DETAIL_X, gs::detail::bessel_y(0, x))
GS_DETAIL_PAIR(y1, GS_DETAIL_SAME, GS_DETAIL_X, gs::detail::bessel_y(1, x))
GS_DETAIL_PAIR(yn, GS_DETAIL_SAME, GS_DETAIL_ORDER_X, gs::detail::bessel_y(order, x))
#endif

#pragma clang diagnostic pop

#undef GS_DETAIL_PAIR
#undef GS_DETAIL_SAME
#undef GS_DETAIL_VOID
#undef GS_DETAIL_X
#undef GS_DETAIL_XY
#undef GS_DETAIL_XYZ
#undef GS_DETAIL_XYZW
#undef GS_DETAIL_ARRAY
#undef GS_DETAIL_ORDER_X
#undef GS_DETAIL_X_SIN_COS
#undef GS_DETAIL_UNARY

// The device compiler rejects these four by name, whoever defines them, so its pass sees other
// names.
#ifdef __SYCL_DEVICE_ONLY__
template <class Real> long gs_lround(Real x) {
  return gs::detail::to_integer<long, gs::detail::rounding::rz>(std::round(x));
}
template <class Real> long gs_lrint(Real x) {
  return gs::detail::to_integer<long, gs::detail::rounding::rz>(std::rint(x));
}
template <class Real> long long gs_llround(Real x) { return gs_lround(x); }
template <class Real> long long gs_llrint(Real x) { return gs_lrint(x); }
namespace std {
using ::gs_llrint, ::gs_llround, ::gs_lrint, ::gs_lround;
}
#define lround(x) gs_lround(x)
#define lroundf(x) gs_lround<float>(x)
#define llround(x) gs_llround(x)
#define llroundf(x) gs_llround<float>(x)
#define lrint(x) gs_lrint(x)
#define lrintf(x) gs_lrint<float>(x)
#define llrint(x) gs_llrint(x)
#define llrintf(x) gs_llrint<float>(x)
#endif

template <class Real>
std::enable_if_t<std::is_same_v<Real, float>> sincos(Real x, Real *sine, Real *cosine) {
  sincosf(x, sine, cosine);
}
template <class Real>
std::enable_if_t<std::is_same_v<Real, float>> sincospi(Real x, Real *sine, Real *cosine) {
  sincospif(x, sine, cosine);
}
template <class Real> std::enable_if_t<std::is_same_v<Real, float>, float> exp10(Real x) {
  return exp10f(x);
}
inline float fdividef(float x, float y) { return x / y; }
inline double fdivide(double x, double y) { return x / y; }

#endif
