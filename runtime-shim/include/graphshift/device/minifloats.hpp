// What fp8, fp6 and fp4 share: their formats, and classes for one, two and four values. Needs no
// SYCL. Only conversions from and to a double compute with one.
#ifndef GRAPHSHIFT_DEVICE_MINIFLOATS_HPP
#define GRAPHSHIFT_DEVICE_MINIFLOATS_HPP

#include "narrow_formats.hpp"

#include <limits>

enum gsRoundMode { gsRoundNearest, gsRoundZero, gsRoundPosInf, gsRoundMinInf };

#if defined(__SYCL_CUDA_ARCH__) && __SYCL_CUDA_ARCH__ >= 890
#define GS_DETAIL_FP8_INSTRUCTIONS
#endif

namespace gs {
namespace detail {

constexpr unsigned float_sign = 0x80000000, float_infinity = 0x7f800000;

/// A float that rounds to any of these formats as `x` would. A finite number stays finite.
template <class Number> float minifloat_source(Number x) { return to_odd_float(x); }
template <class Format> float minifloat_source(narrow<Format> x) { return x; }
template <class = void> float minifloat_source(double x) {
  const auto bits = __builtin_bit_cast(unsigned long long, x);
  const unsigned sign = unsigned(bits >> 32) & float_sign;
  if (x != x)
    return uint_as_float(sign | 0x7fc00000 | (unsigned(bits >> 29) & 0x3fffff));
  const float near = to_odd_float(x);
  return __builtin_isinf(near) && !__builtin_isinf(x) ? uint_as_float(sign | 0x7f7fffff) : near;
}

/// A sign, an exponent and a fraction. Codes above `Largest` are infinite or not a number.
template <int ExponentBits, int FractionBits, unsigned Largest> struct minifloat_format {
  static constexpr int bits = 1 + ExponentBits + FractionBits, slot_bits = bits == 4 ? 4 : 8;
  static constexpr gsRoundMode usual_rounding = gsRoundNearest;

  template <class Number> static unsigned encode(Number number, bool saturates, gsRoundMode mode) {
    constexpr bool is_double = std::is_same<Number, double>::value;
    const float x = minifloat_source(number);
#ifdef GS_DETAIL_FP8_INSTRUCTIONS
    if (bits == 8 && !is_double && saturates) {
      unsigned short pair;
      if constexpr (has_infinity)
        asm("cvt.rn.satfinite.e5m2x2.f32 %0, 0f00000000, %1;" : "=h"(pair) : "f"(x));
      else
        asm("cvt.rn.satfinite.e4m3x2.f32 %0, 0f00000000, %1;" : "=h"(pair) : "f"(x));
      return pair;
    }
#endif
    const unsigned size = float_as_uint(x) & ~float_sign;
    const unsigned sign = float_as_uint(x) & float_sign ? sign_bit : 0;
    // Only a double's NaN keeps its sign and what fits of its fraction.
    if (size > float_infinity)
      return bits == 8 && is_double ? sign | (Largest + 1) | (size >> dropped_bits & 3)
                                    : sign_bit - 1;
    const unsigned code = rounded(size, mode == gsRoundZero);
    return sign | (code <= Largest ? code : saturates ? Largest : Largest + 1);
  }

  static float decode(unsigned code) {
    const unsigned size = code & (sign_bit - 1);
    if (size > Largest + has_infinity)
      return uint_as_float(~float_sign);
    constexpr float least = 1.0f / (1 << (bias - 1 + FractionBits));
    const unsigned value = size > Largest         ? float_infinity
                           : size >> FractionBits ? (size << dropped_bits) + (rebias << 23)
                                                  : float_as_uint(float(size) * least);
    return uint_as_float(code & sign_bit ? value | float_sign : value);
  }

  static narrow<half_format> to_half(unsigned code) {
#ifdef GS_DETAIL_FP8_INSTRUCTIONS
    if constexpr (bits == 8 && !has_infinity) {
      unsigned pair;
      asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"((unsigned short)code));
      return narrow<half_format>::from_bits(pair);
    }
#endif
    return decode(code);
  }

private:
  static constexpr unsigned sign_bit = 1u << (bits - 1);
  static constexpr bool has_infinity = Largest + 2 < sign_bit;
  static constexpr int bias = (1 << (ExponentBits - 1)) - 1, rebias = 127 - bias;
  static constexpr int dropped_bits = 23 - FractionBits;

  /// The code of a positive float, as if the exponent had no upper limit.
  static unsigned rounded(unsigned size, bool truncates) {
    const int exponent = int(size >> 23) - rebias;
    const unsigned digits = exponent > 0 ? size - (rebias << 23) : (size & 0x7fffff) | 0x800000;
    const int shift = exponent > 0    ? dropped_bits
                      : exponent > -9 ? dropped_bits + 1 - exponent
                                      : 31;
    const unsigned to_even = (1u << (shift - 1)) - 1 + (digits >> shift & 1);
    return (digits + (truncates ? 0 : to_even)) >> shift;
  }
};

/// e8m0, a power of two: a float's exponent, with no sign, zero or infinity.
struct scale_format {
  static constexpr int slot_bits = 8;
  static constexpr gsRoundMode usual_rounding = gsRoundPosInf;

  template <class Number> static unsigned encode(Number number, bool saturates, gsRoundMode mode) {
    const unsigned size = float_as_uint(minifloat_source(number)) & ~float_sign;
    if (size > float_infinity)
      return nan;
    const unsigned code = (mode == gsRoundPosInf && size > least ? size + 0x7fffff : size) >> 23;
    return saturates && code == nan ? nan - 1 : code;
  }

  static float decode(unsigned code) {
    code &= 0xff;
    return uint_as_float(code == nan ? 0x7fff0000 : code == 0 ? least : code << 23);
  }
  static narrow<half_format> to_half(unsigned code) { return decode(code); }

private:
  static constexpr unsigned nan = 0xff, least = 0x400000;
};

/// The codes of several numbers, the first in the lowest bits.
template <class Format> unsigned encode_all(bool, gsRoundMode) { return 0; }
template <class Format, class Number, class... Numbers>
unsigned encode_all(bool saturates, gsRoundMode mode, Number first, Numbers... rest) {
  return Format::encode(first, saturates, mode) | encode_all<Format>(saturates, mode, rest...)
                                                      << Format::slot_bits;
}

template <class Format, int Count> struct minifloat_codes {
  static constexpr int bits = Count * Format::slot_bits;
  typename std::conditional<
      bits <= 8, unsigned char,
      typename std::conditional<bits == 16, unsigned short, unsigned>::type>::type __x;

protected:
  template <class... Numbers> void set(Numbers... numbers) {
    __x = encode_all<Format>(true, Format::usual_rounding, numbers...);
  }
  float float_at(int index) const { return Format::decode(__x >> index * Format::slot_bits); }
  narrow<half_format> half_at(int index) const {
    return Format::to_half(__x >> index * Format::slot_bits);
  }
};

template <class Format> struct minifloat : minifloat_codes<Format, 1> {
  minifloat() = default;
  explicit minifloat(float x) { this->set(x); }
  template <class Other> explicit minifloat(narrow<Other> x) { this->set(x); }
  template <class Number, class = typename std::enable_if<std::is_arithmetic<Number>::value ||
                                                          std::is_enum<Number>::value>::type>
  explicit minifloat(Number x) {
    this->set(+x);
  }

  explicit operator float() const { return this->float_at(0); }
  explicit operator double() const { return float(*this); }
  explicit operator narrow<half_format>() const { return this->half_at(0); }
  explicit operator narrow<bfloat16_format>() const { return float(*this); }
  explicit operator bool() const { return float_as_uint(float(*this)) & ~float_sign; }
  template <class Integer, class = typename std::enable_if<std::is_integral<Integer>::value>::type>
  explicit operator Integer() const {
    return to_integer<Integer, rounding::rz>(float(*this));
  }
};

template <class Format> struct minifloat_pair : minifloat_codes<Format, 2> {
  minifloat_pair() = default;
  template <class Other> explicit minifloat_pair(narrow_pair<Other> v) { this->set(v.x, v.y); }
  explicit minifloat_pair(float2 v) { this->set(v.x, v.y); }
  explicit minifloat_pair(double2 v) { this->set(v.x, v.y); }

  explicit operator float2() const { return {this->float_at(0), this->float_at(1)}; }
  explicit operator narrow_pair<half_format>() const {
    return {this->half_at(0), this->half_at(1)};
  }
  explicit operator narrow_pair<bfloat16_format>() const {
    return {this->float_at(0), this->float_at(1)};
  }
};

template <class Format> struct minifloat_four : minifloat_codes<Format, 4> {
  minifloat_four() = default;
  template <class Other> explicit minifloat_four(narrow_pair<Other> low, narrow_pair<Other> high) {
    this->set(low.x, low.y, high.x, high.y);
  }
  explicit minifloat_four(float4 v) { this->set(v.x, v.y, v.z, v.w); }
  template <class Doubles, class = typename std::enable_if<
                               std::is_same<decltype(Doubles::w), double>::value>::type>
  explicit minifloat_four(Doubles v) {
    this->set(v.x, v.y, v.z, v.w);
  }

  explicit operator float4() const {
    return {this->float_at(0), this->float_at(1), this->float_at(2), this->float_at(3)};
  }
};

} // namespace detail
} // namespace gs

namespace std {

// What is not given here fails to compile, where the primary template would give zeros.
template <class Format> class numeric_limits<gs::detail::minifloat<Format>> {};

template <int ExponentBits, int FractionBits, unsigned Largest>
class numeric_limits<
    gs::detail::minifloat<gs::detail::minifloat_format<ExponentBits, FractionBits, Largest>>> {
  using number =
      gs::detail::minifloat<gs::detail::minifloat_format<ExponentBits, FractionBits, Largest>>;
  static constexpr number of_code(unsigned code) {
    number made{};
    made.__x = code;
    return made;
  }

public:
  static constexpr bool is_specialized = true, is_signed = true, is_integer = false;
  static constexpr int radix = 2;

  static constexpr number(min)() noexcept { return of_code(1 << FractionBits); }
  static constexpr number(max)() noexcept { return of_code(Largest); }
  static constexpr number lowest() noexcept {
    return of_code(1 << (ExponentBits + FractionBits) | Largest);
  }
  static constexpr number denorm_min() noexcept { return of_code(1); }
};

} // namespace std

#undef GS_DETAIL_FP8_INSTRUCTIONS

#endif
