// The bits of half and bfloat16. Needs no SYCL, and declares no global name.
#ifndef GRAPHSHIFT_DEVICE_NARROW_FORMATS_HPP
#define GRAPHSHIFT_DEVICE_NARROW_FORMATS_HPP

#include "narrow.hpp"

namespace gs {
namespace detail {

struct half_format {
  static float to_float(unsigned short bits) {
#if defined(GS_DETAIL_PTX)
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#elif defined(__SYCL_DEVICE_ONLY__)
    return __builtin_bit_cast(_Float16, bits);
#else
    const unsigned size = bits & ~narrow_sign;
    const float value = size >= infinite ? uint_as_float(size << 13 | 0x7f800000)
                        : size >= normal ? uint_as_float((size << 13) + rebias)
                                         : float(size) * (1.0f / (1 << 24));
    return bits & narrow_sign ? -value : value;
#endif
  }

  static unsigned short from_float(float x) {
#if defined(GS_DETAIL_PTX)
    unsigned short bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
#elif defined(__SYCL_DEVICE_ONLY__)
    return x != x ? narrow_nan : __builtin_bit_cast(unsigned short, _Float16(x));
#else
    const float size = std::fabs(x);
    const unsigned sign = float_as_uint(x) >> 16 & narrow_sign, bits = float_as_uint(size);
    if (x != x)
      return narrow_nan;
    if (size >= 65520)
      return sign | infinite;
    if (size < 1.0f / (1 << 14))
      return sign | unsigned(std::rint(size * (1 << 24)));
    return sign | (bits - rebias + 0xfff + (bits >> 13 & 1)) >> 13;
#endif
  }

  static constexpr unsigned infinite = 0x7c00, normal = 0x400, rebias = (127 - 15) << 23;
};

struct bfloat16_format {
  static float to_float(unsigned short bits) { return uint_as_float(unsigned(bits) << 16); }

  static unsigned short from_float(float x) {
#if defined(GS_DETAIL_PTX) && __SYCL_CUDA_ARCH__ >= 800
    unsigned short bits;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
#else
    const unsigned bits = float_as_uint(x);
    return x != x ? narrow_nan : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
#endif
  }
};

} // namespace detail
} // namespace gs

#endif
