// 6-bit and 4-bit floating point, for host and device code. Needs no SYCL.
#ifndef GRAPHSHIFT_FP4_HPP
#define GRAPHSHIFT_FP4_HPP

#include "fp8.hpp"

#include "device/hide_macros.inc"

namespace gs {

using fp6_storage_t = unsigned char;
using fp6x2_storage_t = unsigned short;
using fp6x4_storage_t = unsigned;
using fp4_storage_t = unsigned char;
using fp4x2_storage_t = unsigned char;
using fp4x4_storage_t = unsigned short;

enum fp6_interpretation_t { as_e2m3, as_e3m2 };
enum fp4_interpretation_t { as_e2m1 };

namespace detail {

using e2m3_format = minifloat_format<2, 3, 0x1f>;
using e3m2_format = minifloat_format<3, 2, 0x1f>;
using e2m1_format = minifloat_format<2, 1, 0x7>;

template <class... Numbers>
unsigned to_fp6(fp6_interpretation_t kind, gsRoundMode mode, Numbers... numbers) {
  return kind == as_e2m3 ? encode_all<e2m3_format>(true, mode, numbers...)
                         : encode_all<e3m2_format>(true, mode, numbers...);
}

template <class... Numbers>
unsigned to_fp4(fp4_interpretation_t, gsRoundMode mode, Numbers... numbers) {
  return encode_all<e2m1_format>(true, mode, numbers...);
}

} // namespace detail

using fp6_e2m3 = detail::minifloat<detail::e2m3_format>;
using fp6x2_e2m3 = detail::minifloat_pair<detail::e2m3_format>;
using fp6x4_e2m3 = detail::minifloat_four<detail::e2m3_format>;
using fp6_e3m2 = detail::minifloat<detail::e3m2_format>;
using fp6x2_e3m2 = detail::minifloat_pair<detail::e3m2_format>;
using fp6x4_e3m2 = detail::minifloat_four<detail::e3m2_format>;
using fp4_e2m1 = detail::minifloat<detail::e2m1_format>;
using fp4x2_e2m1 = detail::minifloat_pair<detail::e2m1_format>;
using fp4x4_e2m1 = detail::minifloat_four<detail::e2m1_format>;

GS_DETAIL_ALL_CONVERSIONS(fp6, fp6, fp6_interpretation_t, gsRoundMode)
GS_DETAIL_ALL_CONVERSIONS(fp4, fp4, fp4_interpretation_t, gsRoundMode)

inline half_raw cvt_fp6_to_halfraw(fp6_storage_t x, fp6_interpretation_t kind) {
  return kind == as_e2m3 ? detail::e2m3_format::to_half(x) : detail::e3m2_format::to_half(x);
}
inline half2_raw cvt_fp6x2_to_halfraw2(fp6x2_storage_t x, fp6_interpretation_t kind) {
  return {cvt_fp6_to_halfraw(x & 0xff, kind).x, cvt_fp6_to_halfraw(x >> 8, kind).x};
}

inline half_raw cvt_fp4_to_halfraw(fp4_storage_t x, fp4_interpretation_t) {
  return detail::e2m1_format::to_half(x);
}
inline half2_raw cvt_fp4x2_to_halfraw2(fp4x2_storage_t x, fp4_interpretation_t kind) {
  return {cvt_fp4_to_halfraw(x, kind).x, cvt_fp4_to_halfraw(x >> 4, kind).x};
}

} // namespace gs

#include "device/restore_macros.inc"

#endif
