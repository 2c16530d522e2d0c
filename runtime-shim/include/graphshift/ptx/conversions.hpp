// What the conversions and the comparisons mean.
#ifndef GRAPHSHIFT_PTX_CONVERSIONS_HPP
#define GRAPHSHIFT_PTX_CONVERSIONS_HPP

#include "bits.hpp"
#include "reals.hpp"

namespace gs::detail::isa {

template <rounding Mode, class Real> Real whole_number(Real x) {
  return Mode == rounding::rn   ? std::rint(x)
         : Mode == rounding::rz ? std::trunc(x)
         : Mode == rounding::ru ? std::ceil(x)
                                : std::floor(x);
}

template <class Op, class To, class From> To convert(From x) {
  constexpr rounding mode = Op::mode();
  if constexpr (std::is_class_v<From>)
    return convert<Op, To>(float(x));
  else if constexpr (std::is_integral_v<To> && std::is_integral_v<From> && Op::has("sat"))
    return clamped<To>(x);
  else if constexpr (std::is_integral_v<To> && std::is_integral_v<From>)
    return To(x);
  else if constexpr (std::is_integral_v<To>)
    return to_integer<To, mode>(flushed<Op>(x));
  else if constexpr (std::is_class_v<To>)
    return finished<Op>(To::template rounded<mode>(x));
  else if constexpr (Op::has("rni", "rzi", "rmi", "rpi"))
    return finished<Op>(whole_number<mode>(flushed<Op>(x)));
  else if constexpr (Op::has("rna"))
    return __builtin_isfinite(x) ? from_bits<float>((to_bits(x) + 0x1000) & ~0x1fff)
                                 : from_bits<float>(to_bits(x) & ~0x1fff);
  else if constexpr (std::is_integral_v<From>)
    return to_real<To, mode>(x);
  else if constexpr (sizeof(To) >= sizeof(From))
    return finished<Op>(To(flushed<Op>(x)));
  else
    return finished<Op>(
        unless_tiny<Op>(to_real<To, mode>(x), [=] { return to_real<To, Op::mode()>(2 * x); }));
}

template <class Op> constexpr auto conversion_meaning() {
  using To = type_of<Op>;
  using From = type_of<Op, 1>;
  if constexpr (is_packed<To>)
    return [](From high, From low) {
      return To{convert<Op, decltype(To::low)>(low), convert<Op, decltype(To::low)>(high)};
    };
  else
    return [](From x) { return convert<Op, To>(x); };
}

template <class Op, class T> bool compare(T a, T b) {
  if constexpr (std::is_signed_v<T> && Op::has("lo", "ls", "hi", "hs")) {
    return compare<Op, std::make_unsigned_t<T>>(a, b);
  } else {
    constexpr bool if_less = Op::has("ne", "lt", "le", "lo", "ls", "neu", "ltu", "leu", "num");
    constexpr bool if_equal = Op::has("eq", "le", "ge", "ls", "hs", "equ", "leu", "geu", "num");
    constexpr bool if_greater = Op::has("ne", "gt", "ge", "hi", "hs", "neu", "gtu", "geu", "num");
    constexpr bool if_unordered = Op::has("equ", "neu", "ltu", "leu", "gtu", "geu", "nan");
    a = flushed<Op>(a), b = flushed<Op>(b);
    return a < b ? if_less : a == b ? if_equal : a > b ? if_greater : if_unordered;
  }
}

template <class Op> constexpr auto comparison_meaning() {
  using T = type_of<Op>;
  if constexpr (Op::is("setp") && Op::has("and", "or", "xor"))
    return [](T a, T b, bool c) { return logic<Op>(compare<Op>(a, b), c); };
  else if constexpr (Op::is("setp"))
    return [](T a, T b) { return compare<Op>(a, b); };
  else if constexpr (Op::is("set"))
    return [](type_of<Op, 1> a, type_of<Op, 1> b) {
      return compare<Op>(a, b) ? T(std::is_integral_v<T> ? -1 : 1) : T(0);
    };
  else if constexpr (Op::is("selp"))
    return [](T a, T b, bool c) { return c ? a : b; };
  else if constexpr (Op::is("slct"))
    return [](T a, T b, type_of<Op, 1> c) { return flushed<Op>(c) >= 0 ? a : b; };
  else
    return [](T x) {
      constexpr bool if_nan = Op::has("notanumber"), if_infinite = Op::has("infinite", "number");
      constexpr bool if_tiny = Op::has("finite", "number", "subnormal");
      constexpr bool otherwise = Op::has("finite", "number", "normal");
      return x != x               ? if_nan
             : __builtin_isinf(x) ? if_infinite
             : is_subnormal(x)    ? if_tiny
                                  : otherwise;
    };
}

} // namespace gs::detail::isa

#endif
