// The built-in operators of __int128, computed with 64 bits. Intel's GPU compiler crashes on any
// wider integer, so int128.h takes these for SPIR-V.
#ifndef GRAPHSHIFT_INT128_HALVES_HPP
#define GRAPHSHIFT_INT128_HALVES_HPP

#include <type_traits>

namespace gs_halves {

using half = unsigned long long;
constexpr half low_quarter = 0xffffffff;

template <bool Condition> using only_if = typename std::enable_if<Condition, int>::type;
template <class Type>
using if_integer = only_if<std::is_integral<Type>::value || std::is_enum<Type>::value>;

/// A type of at least 64 bits that holds every value of `Integer`.
template <class Integer>
using widened = std::common_type_t<
    typename std::conditional_t<std::is_enum<Integer>::value, std::underlying_type<Integer>,
                                std::remove_cv<Integer>>::type,
    long long>;

/// Only signed ones convert by themselves, so that mixed operands become unsigned.
template <bool Signed> struct pair {
  half low, high;

  constexpr pair(half low, half high) : low(low), high(high) {}
  template <class Integer, if_integer<Integer> = 0>
  constexpr pair(Integer value) : pair(half(value), half(widened<Integer>(value) >> 63 >> 1)) {}
  template <bool Other, only_if<Other> = 0>
  constexpr pair(pair<Other> value) : pair(value.low, value.high) {}
  template <bool Other, only_if<!Other> = 0>
  explicit constexpr pair(pair<Other> value) : pair(value.low, value.high) {}

  explicit constexpr operator bool() const { return (low | high) != 0; }
  template <class Integer, if_integer<Integer> = 0> explicit constexpr operator Integer() const {
    return Integer(std::common_type_t<widened<Integer>, half>(high) << 63 << 1 | low);
  }

  constexpr bool is_negative() const { return Signed && high >> 63; }
  constexpr pair<false> size() const { return pair<false>(is_negative() ? -*this : *this); }

  friend constexpr bool operator==(pair a, pair b) { return a.low == b.low && a.high == b.high; }
  friend constexpr bool operator!=(pair a, pair b) { return !(a == b); }
  friend constexpr bool operator<(pair a, pair b) {
    constexpr half sign = half(Signed) << 63;
    return a.high == b.high ? a.low < b.low : (a.high ^ sign) < (b.high ^ sign);
  }
  friend constexpr bool operator>(pair a, pair b) { return b < a; }
  friend constexpr bool operator<=(pair a, pair b) { return !(b < a); }
  friend constexpr bool operator>=(pair a, pair b) { return !(a < b); }

  friend constexpr pair operator~(pair a) { return {~a.low, ~a.high}; }
  friend constexpr pair operator&(pair a, pair b) { return {a.low & b.low, a.high & b.high}; }
  friend constexpr pair operator|(pair a, pair b) { return {a.low | b.low, a.high | b.high}; }
  friend constexpr pair operator^(pair a, pair b) { return {a.low ^ b.low, a.high ^ b.high}; }

  friend constexpr pair operator-(pair a) { return pair(0) - a; }
  friend constexpr pair operator+(pair a, pair b) {
    return {a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
  }
  friend constexpr pair operator-(pair a, pair b) {
    return {a.low - b.low, a.high - b.high - (a.low < b.low)};
  }
  friend constexpr pair operator*(pair a, pair b) {
    const half a0 = a.low & low_quarter, a1 = a.low >> 32;
    const half b0 = b.low & low_quarter, b1 = b.low >> 32;
    const half first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (first & low_quarter);
    const half carried = a1 * b1 + (first >> 32) + (second >> 32);
    return {a.low * b.low, carried + a.low * b.high + a.high * b.low};
  }
  friend constexpr pair operator/(pair a, pair b) {
    const pair size(quotient(a.size(), b.size()));
    return a.is_negative() != b.is_negative() ? -size : size;
  }
  friend constexpr pair operator%(pair a, pair b) { return a - a / b * b; }
};

template <bool Signed, class Count>
constexpr pair<Signed> operator<<(pair<Signed> value, Count count) {
  const unsigned bits = unsigned(count), within = bits & 63;
  if (bits >= 64)
    return {0, bits < 128 ? value.low << within : 0};
  return {value.low << within, value.high << within | value.low >> 1 >> (63 - within)};
}

template <bool Signed, class Count>
constexpr pair<Signed> operator>>(pair<Signed> value, Count count) {
  const unsigned bits = unsigned(count), within = bits & 63;
  const half fill = value.is_negative() ? ~half(0) : 0;
  const half upper = value.high >> within | fill << 1 << (63 - within);
  if (bits >= 64)
    return {bits < 128 ? upper : fill, fill};
  return {value.low >> within | value.high << 1 << (63 - within), upper};
}

template <class Integer, bool Signed, if_integer<Integer> = 0>
constexpr auto operator<<(Integer value, pair<Signed> count) {
  return value << unsigned(count);
}
template <class Integer, bool Signed, if_integer<Integer> = 0>
constexpr auto operator>>(Integer value, pair<Signed> count) {
  return value >> unsigned(count);
}

/// Long division with digits of 32 bits. The divisor has its top bit set, and exceeds `value.high`.
constexpr half short_quotient(pair<false> value, half divisor) {
  const half upper = divisor >> 32, lower = divisor & low_quarter;
  half result = 0, rest = value.high;
  for (int place = 0; place != 2; ++place) {
    const half next = place == 0 ? value.low >> 32 : value.low & low_quarter;
    // A guess from the divisor's upper digit is at most two too large.
    half digit = rest / upper, spare = rest - digit * upper;
    while (spare <= low_quarter && (digit > low_quarter || digit * lower > (spare << 32 | next)))
      --digit, spare += upper;
    rest = (rest << 32 | next) - digit * divisor;
    result = result << 32 | digit;
  }
  return result;
}

constexpr pair<false> quotient(pair<false> value, pair<false> divisor) {
  if (!divisor)
    return ~divisor;
  if (divisor.high == 0) {
    const int zeros = __builtin_clzll(divisor.low);
    const half high = value.high / divisor.low;
    const pair<false> rest(value.low, value.high - high * divisor.low);
    return {short_quotient(rest << zeros, divisor.low << zeros), high};
  }
  // The divisor's first 64 bits give the result, or one more.
  const int zeros = __builtin_clzll(divisor.high);
  const half guess = short_quotient(value >> 1, (divisor << zeros).high) >> (63 - zeros);
  const half least = guess - (guess != 0);
  return least + (value - divisor * least >= divisor);
}

} // namespace gs_halves

#endif
