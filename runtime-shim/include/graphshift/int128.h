/* 128-bit integers that kernels can use too, with the size, alignment and results of __int128.
 * For SPIR-V the compiler refuses that type, so from C++14 on these are classes that keep two
 * halves. */
#ifndef GRAPHSHIFT_INT128_H
#define GRAPHSHIFT_INT128_H

#if !defined(__cplusplus) || __cplusplus < 201402L

__extension__ typedef __int128 gsInt128;
__extension__ typedef unsigned __int128 gsUint128;

#else
extern "C++" {

#include "int128_halves.hpp"

#include <limits>
#include <type_traits>

/* A namespace of their own, so that a call with such an argument finds nothing else of ours. */
namespace gs_wide {

#if defined(__SYCL_DEVICE_ONLY__) && !defined(__NVPTX__)
using native_signed = gs_halves::pair<true>;
using native_unsigned = gs_halves::pair<false>;
#else
__extension__ typedef __int128 native_signed;
__extension__ typedef unsigned __int128 native_unsigned;
#endif

template <class Type>
using is_native = std::integral_constant<bool, std::is_same<Type, native_signed>::value ||
                                                   std::is_same<Type, native_unsigned>::value>;
template <class Type>
using is_number =
    std::integral_constant<bool, std::is_arithmetic<Type>::value || std::is_enum<Type>::value ||
                                     is_native<Type>::value>;
using half = unsigned long long;
template <bool Condition> using only_if = typename std::enable_if<Condition, int>::type;

/* GPUs have no instruction that converts between floats and these, and the compiler no function. */
#ifdef __SYCL_DEVICE_ONLY__
template <class Type> struct needs_help : std::is_floating_point<Type> {};
#else
template <class Type> struct needs_help : std::false_type {};
#endif

template <class To, class From, only_if<!needs_help<To>::value && !needs_help<From>::value> = 0>
constexpr To gs_convert(From value) {
  return To(value);
}

template <class To, class From, only_if<needs_help<From>::value> = 0>
constexpr To gs_convert(From value) {
  constexpr From unit = From(half(1) << 63) * 2;
  const From size = value < 0 ? -value : value;
  const half high = half(size / unit), low = half(size - From(high) * unit);
  return To((native_unsigned(high) << 64 | low) * native_unsigned(value < 0 ? -1 : 1));
}

template <class To> constexpr To round_halves(half high, half low) {
  if (high == 0)
    return To(low);
  // The lowest bit stands for all that are dropped, so that the result is rounded once.
  const int zeros = __builtin_clzll(high);
  const half top = high << zeros | low >> 1 >> (63 - zeros) | (low << zeros != 0);
  return To(top) * To(half(1) << (63 - zeros)) * 2;
}

template <class To, class From, only_if<needs_help<To>::value> = 0>
constexpr To gs_convert(From value) {
  if (value < 0)
    return -round_halves<To>(half(-native_unsigned(value) >> 64), -half(value));
  return round_halves<To>(half(value >> 64), half(value));
}

template <bool Signed> class alignas(16) integer {
  using native = typename std::conditional<Signed, native_signed, native_unsigned>::type;

public:
  integer() = default;
  template <class Number, only_if<is_number<Number>::value> = 0>
  constexpr integer(Number value)
      : low_(half(gs_convert<native>(value))), high_(half(gs_convert<native>(value) >> 64)) {}
  constexpr integer(const integer<!Signed> &other) : integer(other.gs_value()) {}

  template <class Number, only_if<is_number<Number>::value && !std::is_enum<Number>::value> = 0>
  constexpr operator Number() const {
    return gs_convert<Number>(gs_value());
  }
  constexpr native gs_value() const { return native(native_unsigned(high_) << 64 | low_); }

  constexpr integer operator+() const { return *this; }
  constexpr integer operator-() const { return -gs_value(); }
  constexpr integer operator~() const { return ~gs_value(); }
  constexpr integer &operator++() { return *this = gs_value() + 1; }
  constexpr integer &operator--() { return *this = gs_value() - 1; }
  constexpr integer operator++(int) { return (++*this).gs_value() - 1; }
  constexpr integer operator--(int) { return (--*this).gs_value() + 1; }

private:
  half low_, high_;
};

template <class Type> struct is_wide : std::false_type {};
template <bool Signed> struct is_wide<integer<Signed>> : std::true_type {};
template <class Left, class Right>
using if_operands =
    only_if<(is_wide<Left>::value && (is_wide<Right>::value || is_number<Right>::value)) ||
            (is_number<Left>::value && is_wide<Right>::value)>;

/* An operand as the built-in operator takes it, beside another of type `Other`. */
template <class Other, class Number> constexpr Number gs_unwrap(Number value) { return value; }
template <class Other, bool Signed> constexpr auto gs_unwrap(integer<Signed> value) {
  using native = decltype(value.gs_value());
  return gs_convert<
      typename std::conditional<std::is_floating_point<Other>::value, Other, native>::type>(
      value.gs_value());
}
template <class Number> constexpr Number gs_wrap(Number value) { return value; }
constexpr integer<true> gs_wrap(native_signed value) { return value; }
constexpr integer<false> gs_wrap(native_unsigned value) { return value; }

/* The built-in operator does the work, and so chooses the result's type. */
#define GS_DETAIL_WIDE_OPERATOR(symbol)                                                            \
  template <class Left, class Right, if_operands<Left, Right> = 0>                                 \
  constexpr auto operator symbol(Left left, Right right) {                                         \
    return gs_wrap(gs_unwrap<Right>(left) symbol gs_unwrap<Left>(right));                          \
  }
#define GS_DETAIL_WIDE_ARITHMETIC(symbol)                                                          \
  GS_DETAIL_WIDE_OPERATOR(symbol)                                                                  \
  template <class Left, class Right, if_operands<Left, Right> = 0>                                 \
  constexpr Left &operator symbol##=(Left &left, Right right) {                                    \
    return left = static_cast<Left>(left symbol right);                                            \
  }

GS_DETAIL_WIDE_ARITHMETIC(+)
GS_DETAIL_WIDE_ARITHMETIC(-)
GS_DETAIL_WIDE_ARITHMETIC(*)
GS_DETAIL_WIDE_ARITHMETIC(/)
GS_DETAIL_WIDE_ARITHMETIC(%)
GS_DETAIL_WIDE_ARITHMETIC(&)
GS_DETAIL_WIDE_ARITHMETIC(|)
GS_DETAIL_WIDE_ARITHMETIC(^)
GS_DETAIL_WIDE_ARITHMETIC(<<)
GS_DETAIL_WIDE_ARITHMETIC(>>)
GS_DETAIL_WIDE_OPERATOR(==)
GS_DETAIL_WIDE_OPERATOR(!=)
GS_DETAIL_WIDE_OPERATOR(<)
GS_DETAIL_WIDE_OPERATOR(<=)
GS_DETAIL_WIDE_OPERATOR(>)
GS_DETAIL_WIDE_OPERATOR(>=)

#undef GS_DETAIL_WIDE_ARITHMETIC
#undef GS_DETAIL_WIDE_OPERATOR

} // namespace gs_wide

using gsInt128 = gs_wide::integer<true>;
using gsUint128 = gs_wide::integer<false>;

namespace std {
/* The standard library would answer 0 for a type that it does not know. */
template <bool Signed>
struct numeric_limits<gs_wide::integer<Signed>>
    : numeric_limits<typename conditional<Signed, long, unsigned long>::type> {
  static constexpr int digits = 128 - Signed, digits10 = 38;
  static constexpr gs_wide::integer<Signed> max() noexcept { return ~gsUint128(0) >> int(Signed); }
  static constexpr gs_wide::integer<Signed> min() noexcept { return ~max(); }
  static constexpr gs_wide::integer<Signed> lowest() noexcept { return min(); }
};
} // namespace std
}
#endif

#endif
