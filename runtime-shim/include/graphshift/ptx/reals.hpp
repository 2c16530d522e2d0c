// What the instructions of floating-point arithmetic mean. An approximate one is precise here.
#ifndef GRAPHSHIFT_PTX_REALS_HPP
#define GRAPHSHIFT_PTX_REALS_HPP

#include "operands.hpp"

#include <cmath>

namespace gs::detail::isa {

/// Not by a comparison: for SPIR-V, the test that the compiler makes of one misses negative
/// numbers.
template <class Real> bool is_subnormal(Real x) {
  return (to_bits(x) & ~to_bits(-Real(0))) - 1 < to_bits(std::numeric_limits<Real>::min()) - 1;
}

inline float without_subnormal(float x) {
  const word32 bits = to_bits(x);
  return from_bits<float>(bits & 0x7f800000 ? bits : bits & 0x80000000);
}

template <class Op, class T> T flushed(T x) {
  if constexpr (std::is_same_v<T, float> && Op::has("ftz"))
    return without_subnormal(x);
  else
    return x;
}

/// Applies `.ftz`, `.sat` and `.relu` to a result.
template <class Op, class T> T finished(T x) {
  x = flushed<Op>(x);
  if constexpr (Op::has("sat"))
    return x > T(1) ? T(1) : x > T(0) ? x : T(0);
  else if constexpr (Op::has("relu"))
    return x <= T(0) ? T(0) : x;
  else
    return x;
}

template <class Op, class Real> Real compute(Real a) {
  if constexpr (Op::is("abs"))
    return std::fabs(a);
  else if constexpr (Op::is("neg"))
    return -a;
  else if constexpr (Op::is("rcp"))
    return divide<Op::mode(), Real>(1, a);
  else if constexpr (Op::is("sqrt"))
    return square_root<Op::mode()>(a);
  else if constexpr (Op::is("rsqrt"))
    return 1 / std::sqrt(a);
  else if constexpr (Op::is("sin"))
    return std::sin(a);
  else if constexpr (Op::is("cos"))
    return std::cos(a);
  else if constexpr (Op::is("lg2"))
    return std::log2(a);
  else if constexpr (Op::is("ex2"))
    return std::exp2(a);
  else
    return std::tanh(a);
}

template <class Op, class Real> Real compute(Real a, Real b) {
  if constexpr (Op::is("add")) {
    return add<Op::mode()>(a, b);
  } else if constexpr (Op::is("sub")) {
    return add<Op::mode()>(a, -b);
  } else if constexpr (Op::is("mul")) {
    return multiply<Op::mode()>(a, b);
  } else if constexpr (Op::is("div")) {
    // The approximation multiplies by a reciprocal, which it flushes.
    constexpr bool is_approximate = Op::has("approx");
    const bool is_huge = is_approximate && std::fabs(b) > Real(0x1p126f);
    return is_huge ? a * std::copysign(Real(0), b) : divide<Op::mode()>(a, b);
  } else if constexpr (Op::is("copysign")) {
    return std::copysign(b, a);
  } else {
    constexpr bool is_least = Op::is("min"), keeps_nan = Op::has("NaN");
    if (a != a || b != b)
      return (a != a) == keeps_nan ? a : b;
    return (a == b ? std::signbit(a) : a < b) == is_least ? a : b;
  }
}

template <class Op, class Real> Real compute(Real a, Real b, Real c) {
  return fused<Op::mode()>(a, b, c);
}

/// `.ftz` also flushes what reaches the least normal number only by a subnormal's coarser rounding.
/// `doubled` gives twice the result, which has all its digits.
template <class Op, class Real, class Doubled> Real unless_tiny(Real result, Doubled doubled) {
  if constexpr (std::is_same_v<Real, float> && Op::has("ftz"))
    if (std::fabs(result) == 0x1p-126f && std::fabs(doubled()) < 0x1p-125f)
      return result * 0;
  return result;
}

template <class Op, class Real, class... Same> Real on_flushed(Real a, Same... rest) {
  const Real result = compute<Op>(a, rest...);
  if constexpr (Op::is("mul", "div"))
    return unless_tiny<Op>(result, [=] { return compute<Op>(2 * a, rest...); });
  else if constexpr (Op::is("fma", "mad"))
    return unless_tiny<Op>(result, [=] {
      return [=](Real b, Real c) { return compute<Op>(2 * a, b, 2 * c); }(rest...);
    });
  else
    return result;
}

template <class Op, class T, class... Same> T real_operation(T a, Same... rest) {
  if constexpr (is_packed<T>)
    return {real_operation<Op>(a.low, rest.low...), real_operation<Op>(a.high, rest.high...)};
  else if constexpr (std::is_floating_point_v<T>)
    return finished<Op>(on_flushed<Op>(flushed<Op>(a), flushed<Op>(rest)...));
  else if constexpr (sizeof...(rest) == 2)
    return finished<Op>(T::fused(a, rest...));
  else
    return finished<Op>(T(compute<Op>(float(a), float(rest)...)));
}

template <class Op> constexpr auto real_meaning() {
  using T = type_of<Op>;
  if constexpr (Op::is("fma", "mad"))
    return [](T a, T b, T c) { return real_operation<Op>(a, b, c); };
  else if constexpr (Op::is("add", "sub", "mul", "div", "min", "max", "copysign"))
    return [](T a, T b) { return real_operation<Op>(a, b); };
  else if constexpr (Op::has("approx") || Op::is("abs", "neg", "rcp", "sqrt"))
    return [](T a) { return real_operation<Op>(a); };
}

} // namespace gs::detail::isa

#endif
