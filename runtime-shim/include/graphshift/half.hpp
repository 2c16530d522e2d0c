// IEEE half precision with CUDA's layout and functions, for host and device code. Needs no SYCL.
#ifndef GRAPHSHIFT_HALF_HPP
#define GRAPHSHIFT_HALF_HPP

#include "device/hide_macros.inc"

#include "device/narrow_formats.hpp"

namespace gs {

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

#include "device/narrow_limits.hpp"
#include "device/restore_macros.inc"

#endif
