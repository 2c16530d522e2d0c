// The intrinsics for dynamic programming, for host and device code. Needs no SYCL.
#ifndef GRAPHSHIFT_DPX_HPP
#define GRAPHSHIFT_DPX_HPP

namespace gs {
namespace detail {

/// The greatest or least of `a + addend`, `b` and `c`, in each `Part` of the words.
template <class Part, bool IsGreatest, bool Rectifies>
unsigned dpx_extreme(unsigned a, unsigned addend, unsigned b, unsigned c) {
  constexpr unsigned bits = 8 * sizeof(Part), mask = ~0u >> (32 - bits);
  const auto better = [](Part x, Part y) { return (x < y) == IsGreatest ? y : x; };
  unsigned result = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const Part sum = Part((a >> shift) + (addend >> shift));
    const Part best = better(better(sum, Part(b >> shift)), Part(c >> shift));
    result |= (Rectifies && int(best) < 0 ? 0 : unsigned(best) & mask) << shift;
  }
  return result;
}

} // namespace detail

#define GS_DETAIL_DPX(order, is_greatest, type, Word, Part, rectifies)                             \
  inline Word vi##order##3##type(Word a, Word b, Word c) {                                         \
    return detail::dpx_extreme<Part, is_greatest, rectifies>(a, 0, b, c);                          \
  }                                                                                                \
  inline Word viadd##order##type(Word a, Word b, Word c) {                                         \
    return detail::dpx_extreme<Part, is_greatest, rectifies>(a, b, c, c);                          \
  }

#define GS_DETAIL_DPX_RECTIFIED(order, is_greatest, type, Word, Part)                              \
  GS_DETAIL_DPX(order, is_greatest, type, Word, Part, true)                                        \
  inline Word vi##order##type(Word a, Word b) { return vi##order##3##type(a, b, b); }

// The flags say whether the first operand is the result.
#define GS_DETAIL_DPX_WORD(order, is_greatest, type, Word)                                         \
  GS_DETAIL_DPX(order, is_greatest, type, Word, Word, false)                                       \
  inline Word vib##order##type(Word a, Word b, bool *is_first) {                                   \
    const Word best = vi##order##3##type(a, b, b);                                                 \
    return *is_first = best == a, best;                                                            \
  }

#define GS_DETAIL_DPX_PAIR(order, is_greatest, type, Part)                                         \
  GS_DETAIL_DPX(order, is_greatest, type, unsigned, Part, false)                                   \
  inline unsigned vib##order##type(unsigned a, unsigned b, bool *in_high, bool *in_low) {          \
    const unsigned best = vi##order##3##type(a, b, b);                                             \
    return *in_high = (best ^ a) >> 16 == 0, *in_low = (best ^ a) << 16 == 0, best;                \
  }

#define GS_DETAIL_DPX_ORDER(order, is_greatest)                                                    \
  GS_DETAIL_DPX_WORD(order, is_greatest, _s32, int)                                                \
  GS_DETAIL_DPX_WORD(order, is_greatest, _u32, unsigned)                                           \
  GS_DETAIL_DPX_PAIR(order, is_greatest, _s16x2, short)                                            \
  GS_DETAIL_DPX_PAIR(order, is_greatest, _u16x2, unsigned short)                                   \
  GS_DETAIL_DPX_RECTIFIED(order, is_greatest, _s32_relu, int, int)                                 \
  GS_DETAIL_DPX_RECTIFIED(order, is_greatest, _s16x2_relu, unsigned, short)

#pragma push_macro("max")
#pragma push_macro("min")
#undef max
#undef min
GS_DETAIL_DPX_ORDER(max, true)
GS_DETAIL_DPX_ORDER(min, false)
#pragma pop_macro("min")
#pragma pop_macro("max")

#undef GS_DETAIL_DPX_ORDER
#undef GS_DETAIL_DPX_PAIR
#undef GS_DETAIL_DPX_WORD
#undef GS_DETAIL_DPX_RECTIFIED
#undef GS_DETAIL_DPX

} // namespace gs

#endif
