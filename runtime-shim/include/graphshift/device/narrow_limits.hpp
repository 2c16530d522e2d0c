// The limits of half and bfloat16, which libcu++ has.
#ifndef GRAPHSHIFT_DEVICE_NARROW_LIMITS_HPP
#define GRAPHSHIFT_DEVICE_NARROW_LIMITS_HPP

#include "narrow_formats.hpp"

#include <limits>

namespace std {

/// Partial, so that a program may still have a specialisation of its own.
template <class Format> class numeric_limits<gs::detail::narrow<Format>> {
  using number = gs::detail::narrow<Format>;
  static constexpr bool is_half = is_same<Format, gs::detail::half_format>::value;
  static constexpr int fraction_bits = is_half ? 10 : 7, exponent_bias = is_half ? 15 : 127;
  static constexpr unsigned infinite = (2 * exponent_bias + 1) << fraction_bits;
  static constexpr number power_of_two(int exponent) {
    return number::from_bits((exponent_bias + exponent) << fraction_bits);
  }

public:
  static constexpr bool is_specialized = true, is_signed = true, is_integer = false,
                        is_exact = false, has_infinity = true, has_quiet_NaN = true,
                        has_signaling_NaN = true, has_denorm_loss = false, is_iec559 = true,
                        is_bounded = true, is_modulo = false, traps = false,
                        tinyness_before = false;
  static constexpr float_denorm_style has_denorm = denorm_present;
  static constexpr float_round_style round_style = round_to_nearest;
  static constexpr int radix = 2, digits = fraction_bits + 1, digits10 = is_half ? 3 : 2,
                       max_digits10 = digits10 + 2, min_exponent = 2 - exponent_bias,
                       max_exponent = exponent_bias + 1, min_exponent10 = is_half ? -4 : -37,
                       max_exponent10 = is_half ? 4 : 38;

  static constexpr number(min)() noexcept { return power_of_two(1 - exponent_bias); }
  static constexpr number(max)() noexcept { return number::from_bits(infinite - 1); }
  static constexpr number lowest() noexcept { return number::from_bits(0x8000 | (infinite - 1)); }
  static constexpr number epsilon() noexcept { return power_of_two(-fraction_bits); }
  static constexpr number round_error() noexcept { return power_of_two(-1); }
  static constexpr number denorm_min() noexcept { return number::from_bits(1); }
  static constexpr number infinity() noexcept { return number::from_bits(infinite); }
  static constexpr number quiet_NaN() noexcept {
    return number::from_bits(infinite | 1 << (fraction_bits - 1));
  }
  static constexpr number signaling_NaN() noexcept {
    return number::from_bits(infinite | 1 << (fraction_bits - 2));
  }
};

} // namespace std

#endif
