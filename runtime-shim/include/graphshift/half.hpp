// IEEE half precision with CUDA's layout and functions, for host and device code. Needs no SYCL.
#ifndef GRAPHSHIFT_HALF_HPP
#define GRAPHSHIFT_HALF_HPP

#include "device/hide_macros.inc"

#include "device/narrow.hpp"

namespace gs {
namespace detail {

struct half_format {
  static float to_float(unsigned short bits) {
#ifdef __SYCL_DEVICE_ONLY__
    return __builtin_bit_cast(_Float16, bits);
#else
    const unsigned size = bits & ~narrow_sign;
    const float value = size >= infinite ? uint_as_float(size << 13 | 0x7f800000)
                        : size >= normal ? uint_as_float((size << 13) + rebias)
                                         : float(size) * 0x1p-24f;
    return bits & narrow_sign ? -value : value;
#endif
  }

  static unsigned short from_float(float x) {
#ifdef __SYCL_DEVICE_ONLY__
    return x != x ? narrow_nan : __builtin_bit_cast(unsigned short, _Float16(x));
#else
    const float size = std::fabs(x);
    const unsigned sign = float_as_uint(x) >> 16 & narrow_sign, bits = float_as_uint(size);
    if (x != x)
      return narrow_nan;
    if (size >= 65520)
      return sign | infinite;
    if (size < 0x1p-14f)
      return sign | unsigned(std::rint(size * 0x1p24f));
    return sign | (bits - rebias + 0xfff + (bits >> 13 & 1)) >> 13;
#endif
  }

  static constexpr unsigned infinite = 0x7c00, normal = 0x400, rebias = (127 - 15) << 23;
};

} // namespace detail

using half = detail::narrow<detail::half_format>;
using half2 = detail::narrow_pair<detail::half_format>;
using half_raw = detail::narrow_raw<detail::half_format>;
using half2_raw = detail::narrow_pair_raw<detail::half_format>;

inline half2 half2half2(half x) { return {x, x}; }

} // namespace gs

using gs::half;
using gs::half2;

#define GS_INF_FP16 ::gs::half::from_bits(0x7c00)
#define GS_NAN_FP16 ::gs::half::from_bits(0x7fff)
#define GS_MIN_DENORM_FP16 ::gs::half::from_bits(0x0001)
#define GS_MAX_NORMAL_FP16 ::gs::half::from_bits(0x7bff)
#define GS_NEG_ZERO_FP16 ::gs::half::from_bits(0x8000)
#define GS_ZERO_FP16 ::gs::half::from_bits(0x0000)
#define GS_ONE_FP16 ::gs::half::from_bits(0x3c00)

#define GS_NUMBER half
#define GS_PAIR half2
#define GS_NAME(before, after) before##half##after
#include "device/narrow_functions.inc"

#include "device/restore_macros.inc"

#endif
