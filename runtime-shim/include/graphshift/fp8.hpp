// 8-bit floating point with CUDA's layout and conversions, for host and device code. Needs no SYCL.
#ifndef GRAPHSHIFT_FP8_HPP
#define GRAPHSHIFT_FP8_HPP

#include "bfloat16.hpp"

#include "device/hide_macros.inc"

#include "device/minifloats.hpp"

namespace gs {

using fp8_storage_t = unsigned char;
using fp8x2_storage_t = unsigned short;
using fp8x4_storage_t = unsigned;

enum saturation_t { no_saturation, saturate_finite };
enum fp8_interpretation_t { as_e4m3, as_e5m2 };

namespace detail {

using e4m3_format = minifloat_format<4, 3, 0x7e>;
using e5m2_format = minifloat_format<5, 2, 0x7b>;

template <class Number> Number number_of(Number x) { return x; }
template <class Format> narrow<Format> number_of(narrow_raw<Format> x) { return x; }
template <class Format> narrow_pair<Format> number_of(narrow_pair_raw<Format> x) { return x; }

template <class... Numbers>
unsigned to_fp8(saturation_t limit, fp8_interpretation_t kind, Numbers... numbers) {
  return kind == as_e4m3 ? encode_all<e4m3_format>(limit, gsRoundNearest, numbers...)
                         : encode_all<e5m2_format>(limit, gsRoundNearest, numbers...);
}

template <class... Numbers>
unsigned to_e8m0(saturation_t limit, gsRoundMode mode, Numbers... numbers) {
  return encode_all<scale_format>(limit, mode, numbers...);
}

} // namespace detail

using fp8_e4m3 = detail::minifloat<detail::e4m3_format>;
using fp8x2_e4m3 = detail::minifloat_pair<detail::e4m3_format>;
using fp8x4_e4m3 = detail::minifloat_four<detail::e4m3_format>;
using fp8_e5m2 = detail::minifloat<detail::e5m2_format>;
using fp8x2_e5m2 = detail::minifloat_pair<detail::e5m2_format>;
using fp8x4_e5m2 = detail::minifloat_four<detail::e5m2_format>;
using fp8_e8m0 = detail::minifloat<detail::scale_format>;
using fp8x2_e8m0 = detail::minifloat_pair<detail::scale_format>;
using fp8x4_e8m0 = detail::minifloat_four<detail::scale_format>;

/// The functions that take one `Source` or a pair to the format `to`, with two options.
#define GS_DETAIL_CONVERSIONS(name, pair_name, Source, Pair, to, storage, First, Second)           \
  inline storage##_storage_t cvt_##name##_to_##to(Source x, First first, Second second) {          \
    return detail::to_##to(first, second, detail::number_of(x));                                   \
  }                                                                                                \
  inline storage##x2_storage_t cvt_##pair_name##_to_##to##x2(Pair v, First first, Second second) { \
    return detail::to_##to(first, second, detail::number_of(v).x, detail::number_of(v).y);         \
  }
#define GS_DETAIL_ALL_CONVERSIONS(...)                                                             \
  GS_DETAIL_CONVERSIONS(double, double2, double, double2, __VA_ARGS__)                             \
  GS_DETAIL_CONVERSIONS(float, float2, float, float2, __VA_ARGS__)                                 \
  GS_DETAIL_CONVERSIONS(halfraw, halfraw2, half_raw, half2_raw, __VA_ARGS__)                       \
  GS_DETAIL_CONVERSIONS(bfloat16raw, bfloat16raw2, bfloat16_raw, bfloat162_raw, __VA_ARGS__)

GS_DETAIL_ALL_CONVERSIONS(fp8, fp8, saturation_t, fp8_interpretation_t)
GS_DETAIL_CONVERSIONS(double, double2, double, double2, e8m0, fp8, saturation_t, gsRoundMode)
GS_DETAIL_CONVERSIONS(float, float2, float, float2, e8m0, fp8, saturation_t, gsRoundMode)
GS_DETAIL_CONVERSIONS(bfloat16raw, bfloat162raw, bfloat16_raw, bfloat162_raw, e8m0, fp8,
                      saturation_t, gsRoundMode)

inline half_raw cvt_fp8_to_halfraw(fp8_storage_t x, fp8_interpretation_t kind) {
  return kind == as_e4m3 ? detail::e4m3_format::to_half(x) : detail::e5m2_format::to_half(x);
}
inline half2_raw cvt_fp8x2_to_halfraw2(fp8x2_storage_t x, fp8_interpretation_t kind) {
  return {cvt_fp8_to_halfraw(x & 0xff, kind).x, cvt_fp8_to_halfraw(x >> 8, kind).x};
}

inline bfloat16_raw cvt_e8m0_to_bf16raw(fp8_storage_t x) {
  return bfloat16(detail::scale_format::decode(x));
}
inline bfloat162_raw cvt_e8m0x2_to_bf162raw(fp8x2_storage_t x) {
  return {cvt_e8m0_to_bf16raw(x & 0xff).x, cvt_e8m0_to_bf16raw(x >> 8).x};
}

} // namespace gs

#include "device/restore_macros.inc"

#endif
