// Arithmetic and conversions with an explicit rounding mode, and bit casts. Needs no SYCL, and
// keeps to C++11, since host files include it with half.hpp.
//
// SYCL rounds to nearest only. The other modes take that result, find the sign of its error
// exactly, and step to the neighbouring number if it lies on the wrong side. NVIDIA's GPUs have an
// instruction for each mode.
#ifndef GRAPHSHIFT_DEVICE_ROUNDING_HPP
#define GRAPHSHIFT_DEVICE_ROUNDING_HPP

#include "target.h"

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#ifdef __clang__
#define GS_DETAIL_NO_CONTRACTION _Pragma("clang fp contract(off)")
#else
#define GS_DETAIL_NO_CONTRACTION
#endif

namespace gs {
namespace detail {

/// To nearest even, towards zero, up and down.
enum class rounding { rn, rz, ru, rd };

template <class Real> int sign(Real x) { return (x > 0) - (x < 0); }

/// Whether a result's magnitude must grow (1), shrink (-1) or stay, given where the exact value
/// lies.
template <rounding Mode> int correction(bool negative, int exact_minus_rounded) {
  const int outwards = negative ? -exact_minus_rounded : exact_minus_rounded;
  const bool away = Mode == (negative ? rounding::rd : rounding::ru);
  if (Mode == rounding::rn)
    return 0;
  return away ? outwards > 0 : -(outwards < 0);
}

template <rounding Mode, class Real> Real corrected(Real nearest, int exact_minus_rounded) {
  using bits = typename std::conditional<sizeof(Real) == 4, std::int32_t, std::int64_t>::type;
  const bits pattern = __builtin_bit_cast(bits, nearest);
  return __builtin_bit_cast(Real, pattern + correction<Mode>(pattern < 0, exact_minus_rounded));
}

/// As `corrected`, where an infinite result of finite operands is an overflow.
template <rounding Mode, class Real> Real rounded(Real nearest, Real error, bool finite_operands) {
  if (Mode == rounding::rn || !finite_operands)
    return nearest;
  return corrected<Mode>(nearest, __builtin_isinf(nearest) ? -sign(nearest) : sign(error));
}

template <class Real> bool finite(Real x) { return __builtin_isfinite(x); }
template <class Real, class... Rest> bool finite(Real x, Rest... rest) {
  return finite(x) && finite(rest...);
}

constexpr float two_to_32 = float(1ull << 32), two_to_60 = float(1ull << 60);

// These two are never fused with what surrounds them.
template <class Real> Real plain_sum(Real a, Real b) {
  GS_DETAIL_NO_CONTRACTION
  return a + b;
}
template <class Real> Real plain_product(Real a, Real b) {
  GS_DETAIL_NO_CONTRACTION
  return a * b;
}

/// What rounding took from `sum`, which is a + b (Knuth's TwoSum).
template <class Real> Real sum_error(Real a, Real b, Real sum) {
  const Real b_part = sum - a;
  return (a - (sum - b_part)) + (b - b_part);
}

template <rounding Mode, class Real> Real add(Real a, Real b) {
  const Real sum = plain_sum(a, b);
  if (Mode == rounding::rd && sum == 0)
    return -plain_sum(-a, -b); // an exact cancellation gives -0
  return rounded<Mode>(sum, sum_error(a, b, sum), finite(a, b));
}

/// Whether no error of an operation on these can underflow.
template <class Real> bool moderate(Real x) {
  return x == 0 || (std::fabs(x) > Real(1 / two_to_32) && std::fabs(x) < Real(two_to_32));
}
template <class Real, class... Rest> bool moderate(Real x, Rest... rest) {
  return moderate(x) && moderate(rest...);
}

/// Takes the exponent out of a number, and returns it. Errors are then found at a safe scale.
template <class Real> int normalize(Real &x) {
  int exponent = 0;
  if (finite(x))
    x = std::frexp(x, &exponent);
  return exponent;
}

template <rounding Mode, class Real> Real multiply(Real a, Real b) {
  const Real product = plain_product(a, b);
  Real scaled = product;
  if (Mode != rounding::rn && !moderate(a, b))
    scaled = std::ldexp(product, -normalize(a) - normalize(b));
  return rounded<Mode>(product, std::fma(a, b, -scaled), finite(a, b));
}

template <rounding Mode, class Real> Real divide(Real a, Real b) {
  const Real quotient = a / b;
  Real scaled = quotient;
  if (Mode != rounding::rn && !moderate(a, b))
    scaled = std::ldexp(quotient, normalize(b) - normalize(a));
  return rounded<Mode>(quotient, std::fma(-scaled, b, a) * sign(b), finite(a, b) && b != 0);
}

template <rounding Mode, class Real> Real square_root(Real x) {
  const Real root = std::sqrt(x), scale = x < Real(1 / two_to_32) ? Real(two_to_60) : 1;
  const Real scaled = root * scale;
  return rounded<Mode>(root, std::fma(-scaled, scaled, x * scale * scale), finite(root));
}

/// Has the sign of a * b + c - result. From Boldo and Muller, "Exact and approximated error of the
/// FMA".
template <class Real> Real fused_error(Real a, Real b, Real c, Real result) {
  const Real nearest = std::fma(a, b, c);
  if (nearest != result)
    return nearest - result;
  const Real high = plain_product(a, b), low = std::fma(a, b, -high);
  const Real inner = plain_sum(c, low), outer = plain_sum(high, inner);
  return ((outer - result) + sum_error(high, inner, outer)) + sum_error(c, low, inner);
}

template <class Real> Real scaled_fused_error(Real a, Real b, Real c, Real result) {
  // Of a term that is so many bits smaller than the other, only the sign counts.
  constexpr int far = 3 * std::numeric_limits<Real>::digits;
  const int exponent = normalize(a) + normalize(b), distance = normalize(c) - exponent;
  if (a == 0 || b == 0 || (c != 0 && distance > far))
    return a * b;
  return fused_error(a, b, std::ldexp(c, distance < -far ? -far : distance),
                     std::ldexp(result, -exponent));
}

template <rounding Mode, class Real> Real fused(Real a, Real b, Real c) {
  const Real result = std::fma(a, b, c);
  if (Mode == rounding::rn)
    return result;
  const Real error =
      moderate(a, b, c) ? fused_error(a, b, c, result) : scaled_fused_error(a, b, c, result);
  if (Mode == rounding::rd && result == 0 && error == 0)
    return -std::fma(-a, b, -c);
  return rounded<Mode>(result, error, finite(a, b, c));
}

/// Saturates. Not-a-number gives 0, or the top bit alone when either type has 64 bits.
template <class Integer, class Real> constexpr Integer saturated(Real x) {
  using limits = std::numeric_limits<Integer>;
  return __builtin_isnan(x)         ? (sizeof(Real) == 8 || sizeof(Integer) == 8
                                           ? Integer(1ull << (8 * sizeof(Integer) - 1))
                                           : Integer(0))
         : x <= Real(limits::min()) ? limits::min()
         : x >= Real(limits::max()) ? limits::max()
                                    : Integer(x);
}

template <class Integer, rounding Mode, class Real> Integer to_integer(Real x) {
  return saturated<Integer>(Mode == rounding::rn   ? std::rint(x)
                            : Mode == rounding::rz ? std::trunc(x)
                            : Mode == rounding::ru ? std::ceil(x)
                                                   : std::floor(x));
}

template <class From, class Real> bool is_past_integers(Real nearest, std::true_type) {
  return nearest >= Real(2) * Real(std::numeric_limits<From>::max() / 2 + 1);
}
template <class From, class Real> bool is_past_integers(Real, std::false_type) { return false; }

/// The sign of `exact - nearest`, where `nearest` is `exact` converted.
template <class From, class Real> int conversion_error(From exact, Real nearest) {
  if (is_past_integers<From>(nearest, std::is_integral<From>()))
    return -1;
  return (exact > From(nearest)) - (exact < From(nearest));
}

template <class Real, rounding Mode, class From> Real to_real(From x) {
  const Real nearest = Real(x);
  return Mode == rounding::rn ? nearest : corrected<Mode>(nearest, conversion_error(x, nearest));
}

} // namespace detail

/// CUDA's cast of a floating-point value. A narrow type gets the low bits of a saturated `int`.
template <class Integer, class Real> constexpr Integer float_cast(Real x) {
  using word = typename std::conditional<std::is_signed<Integer>::value, int, unsigned>::type;
  return Integer(
      detail::saturated<typename std::conditional<(sizeof(Integer) < 4), word, Integer>::type>(x));
}

#define GS_DETAIL_EACH_ROUNDING(define, ...)                                                       \
  define(rn, __VA_ARGS__) define(rz, __VA_ARGS__) define(ru, __VA_ARGS__) define(rd, __VA_ARGS__)

// As templates, these are only instantiated when used.
#ifdef GS_DETAIL_PTX
// The compiler links CUDA's library of device functions, which has the same names.
#define GS_DETAIL_ROUNDED(mode, name, Result, parameters, arguments, ...)                          \
  extern "C" SYCL_EXTERNAL Result __nv_##name##_##mode parameters;                                 \
  template <detail::rounding = detail::rounding::mode>                                             \
  [[gnu::always_inline]] inline Result name##_##mode parameters {                                  \
    return __nv_##name##_##mode arguments;                                                         \
  }
#else
#define GS_DETAIL_ROUNDED(mode, name, Result, parameters, arguments, ...)                          \
  template <detail::rounding Mode = detail::rounding::mode> Result name##_##mode parameters {      \
    return detail::__VA_ARGS__;                                                                    \
  }
#endif
#define GS_DETAIL_ARITHMETIC(mode, prefix, fma, Real)                                              \
  GS_DETAIL_ROUNDED(mode, prefix##add, Real, (Real a, Real b), (a, b), add<Mode>(a, b))            \
  GS_DETAIL_ROUNDED(mode, prefix##sub, Real, (Real a, Real b), (a, b), add<Mode>(a, -b))           \
  GS_DETAIL_ROUNDED(mode, prefix##mul, Real, (Real a, Real b), (a, b), multiply<Mode>(a, b))       \
  GS_DETAIL_ROUNDED(mode, prefix##div, Real, (Real a, Real b), (a, b), divide<Mode>(a, b))         \
  GS_DETAIL_ROUNDED(mode, prefix##rcp, Real, (Real x), (x), divide<Mode>(Real(1), x))              \
  GS_DETAIL_ROUNDED(mode, prefix##sqrt, Real, (Real x), (x), square_root<Mode>(x))                 \
  GS_DETAIL_ROUNDED(mode, fma, Real, (Real a, Real b, Real c), (a, b, c), fused<Mode>(a, b, c))
// Not the library's, whose conversion of a constant that does not fit the compiler leaves
// undefined.
#define GS_DETAIL_CONVERSION(mode, name, From, To, convert)                                        \
  template <detail::rounding Mode = detail::rounding::mode> To name##_##mode(From x) {             \
    return detail::convert<To, Mode>(x);                                                           \
  }
#define GS_DETAIL_CONVERSIONS(mode, Real, integer, Integer)                                        \
  GS_DETAIL_CONVERSION(mode, Real##2##integer, Real, Integer, to_integer)                          \
  GS_DETAIL_CONVERSION(mode, integer##2##Real, Integer, Real, to_real)
#define GS_DETAIL_REAL(mode, prefix, fma, Real)                                                    \
  GS_DETAIL_ARITHMETIC(mode, prefix, fma, Real)                                                    \
  GS_DETAIL_CONVERSIONS(mode, Real, int, int)                                                      \
  GS_DETAIL_CONVERSIONS(mode, Real, uint, unsigned)                                                \
  GS_DETAIL_CONVERSIONS(mode, Real, ll, long long)                                                 \
  GS_DETAIL_CONVERSIONS(mode, Real, ull, unsigned long long)

GS_DETAIL_EACH_ROUNDING(GS_DETAIL_REAL, f, fmaf, float)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_REAL, d, fma, double)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_CONVERSION, double2float, double, float, to_real)

#undef GS_DETAIL_ROUNDED
#undef GS_DETAIL_ARITHMETIC
#undef GS_DETAIL_CONVERSION
#undef GS_DETAIL_CONVERSIONS
#undef GS_DETAIL_REAL

constexpr int float_as_int(float x) { return __builtin_bit_cast(int, x); }
constexpr unsigned float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
constexpr float int_as_float(int x) { return __builtin_bit_cast(float, x); }
constexpr float uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
constexpr long long double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
constexpr double longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
constexpr int double2hiint(double x) { return int(double_as_longlong(x) >> 32); }
constexpr int double2loint(double x) { return int(double_as_longlong(x)); }
constexpr double hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, std::uint64_t(unsigned(high)) << 32 | unsigned(low));
}

} // namespace gs

#endif
