// bfloat16, the upper half of a float, for host and device code. Needs no SYCL.
#ifndef GRAPHSHIFT_BFLOAT16_HPP
#define GRAPHSHIFT_BFLOAT16_HPP

#include "half.hpp"

#include "device/hide_macros.inc"

namespace gs {

using bfloat16 = detail::narrow<detail::bfloat16_format>;
using bfloat162 = detail::narrow_pair<detail::bfloat16_format>;
using bfloat16_raw = detail::narrow_raw<detail::bfloat16_format>;
using bfloat162_raw = detail::narrow_pair_raw<detail::bfloat16_format>;

inline bfloat162 bfloat162bfloat162(bfloat16 x) { return {x, x}; }

} // namespace gs

#define GS_INF_BF16 ::gs::bfloat16::from_bits(0x7f80)
#define GS_NAN_BF16 ::gs::bfloat16::from_bits(0x7fff)
#define GS_MIN_DENORM_BF16 ::gs::bfloat16::from_bits(0x0001)
#define GS_MAX_NORMAL_BF16 ::gs::bfloat16::from_bits(0x7f7f)
#define GS_NEG_ZERO_BF16 ::gs::bfloat16::from_bits(0x8000)
#define GS_ZERO_BF16 ::gs::bfloat16::from_bits(0x0000)
#define GS_ONE_BF16 ::gs::bfloat16::from_bits(0x3f80)

#define GS_NUMBER bfloat16
#define GS_PAIR bfloat162
#define GS_NAME(before, after) before##bfloat16##after
#include "device/narrow_functions.inc"

#include "device/narrow_limits.hpp"
#include "device/restore_macros.inc"

#endif
