// Integer, bit and packed (SIMD within a word) intrinsics.
#ifndef GRAPHSHIFT_DEVICE_INTEGER_HPP
#define GRAPHSHIFT_DEVICE_INTEGER_HPP

#include "../vector_types.h"
#include "target.h"

#include <sycl/builtins.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace gs {

namespace detail {
/// Whether a shift of an integer moves all its bits out, and C++ may then give anything. NVIDIA's
/// devices need no help with a count that is not constant, and the host has none in CUDA.
template <class Value, class Count>
[[gnu::always_inline]] constexpr bool shifts_all_out(Count count) {
#if !defined(__SYCL_DEVICE_ONLY__) || defined(__NVPTX__)
  if (!__builtin_constant_p(count))
    return false;
#endif
  return static_cast<unsigned long long>(count) >= 8 * sizeof(Value);
}
} // namespace detail

/// `value << count`, which is 0 for a count of the width or more.
template <class Value, class Count>
[[gnu::always_inline]] constexpr auto shift_left(Value value, Count count) {
  using result = decltype(value << count);
  if constexpr (std::is_integral_v<result>)
    return detail::shifts_all_out<result>(count)
               ? result(0)
               : result(std::make_unsigned_t<result>(value) << count);
  else
    return value << count;
}

/// `value >> count`, of which a count of the width or more leaves only the sign.
template <class Value, class Count>
[[gnu::always_inline]] constexpr auto shift_right(Value value, Count count) {
  using result = decltype(value >> count);
  if constexpr (std::is_integral_v<result>) {
    if (detail::shifts_all_out<result>(count))
      return result(value >> (8 * sizeof(result) - 1) >> 1);
  }
  return value >> count;
}

inline int popc(unsigned x) { return __builtin_popcount(x); }
inline int popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int clz(unsigned x) { return __builtin_clzg(x, 32); }
inline int clzll(unsigned long long x) { return __builtin_clzg(x, 64); }
inline int ffs(unsigned x) { return __builtin_ctzg(x, -1) + 1; }
inline int ffsll(unsigned long long x) { return __builtin_ctzg(x, -1) + 1; }
inline unsigned brev(unsigned x) { return __builtin_bitreverse32(x); }
inline unsigned long long brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

/// The position of the offset-th set bit from `base`, upwards or downwards; all ones if there is
/// none.
inline unsigned fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0)
    return mask >> base & 1 ? base : ~0u;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned position = base; position < 32; position += step) {
    if (mask >> position & 1 && (offset -= step) == 0)
      return position;
  }
  return ~0u;
}

namespace detail {
inline std::uint64_t join(unsigned low, unsigned high) { return std::uint64_t(high) << 32 | low; }
inline std::int64_t signed_24(int x) { return int(unsigned(x) << 8) >> 8; }
} // namespace detail

inline unsigned byte_perm(unsigned x, unsigned y, unsigned selector) {
#ifdef GS_DETAIL_PTX
  return __nvvm_prmt(x, y, selector & 0x7777);
#else
  unsigned result = 0;
  for (unsigned i = 0; i != 4; ++i)
    result |= unsigned(detail::join(x, y) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
#endif
}

inline unsigned funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return unsigned(detail::join(low, high) << (shift < 32 ? shift : 32) >> 32);
}
inline unsigned funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return unsigned(detail::join(low, high) >> (shift < 32 ? shift : 32));
}
inline unsigned funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return funnelshift_lc(low, high, shift % 32);
}
inline unsigned funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return funnelshift_rc(low, high, shift % 32);
}

inline int mul24(int x, int y) { return int(detail::signed_24(x) * detail::signed_24(y)); }
inline unsigned umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
inline int mulhi(int x, int y) { return int(std::int64_t(x) * y >> 32); }
inline unsigned umulhi(unsigned x, unsigned y) { return unsigned(std::uint64_t(x) * y >> 32); }
inline long long mul64hi(long long x, long long y) { return sycl::mul_hi(x, y); }
inline unsigned long long umul64hi(unsigned long long x, unsigned long long y) {
  return sycl::mul_hi(x, y);
}

inline int hadd(int x, int y) { return int((std::int64_t(x) + y) >> 1); }
inline int rhadd(int x, int y) { return int((std::int64_t(x) + y + 1) >> 1); }
inline unsigned uhadd(unsigned x, unsigned y) { return unsigned((std::uint64_t(x) + y) >> 1); }
inline unsigned urhadd(unsigned x, unsigned y) { return unsigned((std::uint64_t(x) + y + 1) >> 1); }
inline unsigned usad(unsigned x, unsigned y, unsigned sum) { return (x > y ? x - y : y - x) + sum; }
inline unsigned sad(int x, int y, unsigned sum) {
  return (x > y ? unsigned(x) - y : unsigned(y) - x) + sum;
}

namespace detail {

template <class Part> int part(unsigned word, unsigned index) {
  return Part(word >> 8 * sizeof(Part) * index);
}

/// Applies `operation` to each pair of parts, and packs the results.
template <class Part, class Operation>
unsigned per_part(unsigned a, unsigned b, Operation operation) {
  constexpr unsigned bits = 8 * sizeof(Part), mask = (1u << bits) - 1;
  unsigned result = 0;
  for (unsigned i = 0; i != 32 / bits; ++i)
    result |= (unsigned(operation(part<Part>(a, i), part<Part>(b, i))) & mask) << bits * i;
  return result;
}

template <class Part> int saturate(int value) {
  constexpr int low = std::numeric_limits<Part>::min(), high = std::numeric_limits<Part>::max();
  return value < low ? low : value > high ? high : value;
}

inline int distance(int x, int y) { return x > y ? x - y : y - x; }

template <class Part> unsigned sum_of_distances(unsigned a, unsigned b) {
  unsigned sum = 0;
  for (unsigned i = 0; i != 4 / sizeof(Part); ++i)
    sum += distance(part<Part>(a, i), part<Part>(b, i));
  return sum;
}

/// Multiplies the parts of `a` by as many bytes of `b`, from its byte `first`.
template <class Part, class Byte>
unsigned dot(unsigned a, unsigned b, unsigned first, unsigned sum) {
#ifdef GS_DETAIL_PTX
#define GS_DETAIL_DOT(opcode)                                                                      \
  if constexpr (std::is_signed_v<Byte>)                                                            \
    asm(opcode ".s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));                           \
  else                                                                                             \
    asm(opcode ".u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b))
  if constexpr (sizeof(Part) == 1) {
    GS_DETAIL_DOT("dp4a");
  } else if (first == 0) {
    GS_DETAIL_DOT("dp2a.lo");
  } else {
    GS_DETAIL_DOT("dp2a.hi");
  }
#undef GS_DETAIL_DOT
#else
  for (unsigned i = 0; i != 4 / sizeof(Part); ++i)
    sum += part<Part>(a, i) * part<Byte>(b, first + i);
#endif
  return sum;
}

template <class Vector> unsigned word(Vector packed) {
  return __builtin_bit_cast(unsigned, packed);
}

} // namespace detail

#define GS_DETAIL_DOTS(Word, Byte, Short, Bytes, Shorts)                                           \
  inline Word dp4a(Word a, Word b, Word sum) { return detail::dot<Byte, Byte>(a, b, 0, sum); }     \
  inline Word dp2a_lo(Word a, Word b, Word sum) { return detail::dot<Short, Byte>(a, b, 0, sum); } \
  inline Word dp2a_hi(Word a, Word b, Word sum) { return detail::dot<Short, Byte>(a, b, 2, sum); } \
  inline Word dp4a(Bytes a, Bytes b, Word sum) {                                                   \
    return dp4a(Word(detail::word(a)), Word(detail::word(b)), sum);                                \
  }                                                                                                \
  inline Word dp2a_lo(Shorts a, Bytes b, Word sum) {                                               \
    return dp2a_lo(Word(detail::word(a)), Word(detail::word(b)), sum);                             \
  }                                                                                                \
  inline Word dp2a_hi(Shorts a, Bytes b, Word sum) {                                               \
    return dp2a_hi(Word(detail::word(a)), Word(detail::word(b)), sum);                             \
  }

GS_DETAIL_DOTS(int, signed char, short, char4, short2)
GS_DETAIL_DOTS(unsigned, unsigned char, unsigned short, uchar4, ushort2)
#undef GS_DETAIL_DOTS

// Each line below gives name2, on halfwords, and name4, on bytes.
#define GS_DETAIL_PACKED_AS(name, Part, expression)                                                \
  template <class = void> unsigned name(unsigned a, unsigned b) {                                  \
    using P = Part;                                                                                \
    return detail::per_part<P>(a, b, [](int x, int y) { return expression; });                     \
  }
#define GS_DETAIL_PACKED(name, sign, expression)                                                   \
  GS_DETAIL_PACKED_AS(name##2, sign short, expression)                                             \
  GS_DETAIL_PACKED_AS(name##4, sign char, expression)
#define GS_DETAIL_PACKED_EITHER(name, expression)                                                  \
  GS_DETAIL_PACKED(name##s, signed, expression) GS_DETAIL_PACKED(name##u, unsigned, expression)
#define GS_DETAIL_PACKED_ORDER(name, relation)                                                     \
  GS_DETAIL_PACKED_EITHER(vset##name, x relation y)                                                \
  GS_DETAIL_PACKED_EITHER(vcmp##name, -(x relation y))

GS_DETAIL_PACKED(vadd, unsigned, x + y)
GS_DETAIL_PACKED(vsub, unsigned, x - y)
GS_DETAIL_PACKED(vaddss, signed, detail::saturate<P>(x + y))
GS_DETAIL_PACKED(vaddus, unsigned, detail::saturate<P>(x + y))
GS_DETAIL_PACKED(vsubss, signed, detail::saturate<P>(x - y))
GS_DETAIL_PACKED(vsubus, unsigned, detail::saturate<P>(x - y))
GS_DETAIL_PACKED(vhaddu, unsigned, (x + y) >> 1)
GS_DETAIL_PACKED(vseteq, unsigned, x == y)
GS_DETAIL_PACKED(vsetne, unsigned, x != y)
GS_DETAIL_PACKED(vcmpeq, unsigned, -(x == y))
GS_DETAIL_PACKED(vcmpne, unsigned, -(x != y))
GS_DETAIL_PACKED_EITHER(vavg, (x + y + (x + y >= 0)) >> 1)
GS_DETAIL_PACKED_EITHER(vabsdiff, detail::distance(x, y))
GS_DETAIL_PACKED_EITHER(vmax, x > y ? x : y)
GS_DETAIL_PACKED_EITHER(vmin, x < y ? x : y)
GS_DETAIL_PACKED_ORDER(ge, >=)
GS_DETAIL_PACKED_ORDER(gt, >)
GS_DETAIL_PACKED_ORDER(le, <=)
GS_DETAIL_PACKED_ORDER(lt, <)

#define GS_DETAIL_PACKED_REST(count, Part)                                                         \
  template <class = void> unsigned vabs##count(unsigned a) { return vabsdiffs##count(a, 0); }      \
  template <class = void> unsigned vneg##count(unsigned a) { return vsub##count(0, a); }           \
  template <class = void> unsigned vnegss##count(unsigned a) { return vsubss##count(0, a); }       \
  template <class = void> unsigned vabsss##count(unsigned a) {                                     \
    return vmaxs##count(a, vnegss##count(a));                                                      \
  }                                                                                                \
  inline unsigned vsads##count(unsigned a, unsigned b) {                                           \
    return detail::sum_of_distances<signed Part>(a, b);                                            \
  }                                                                                                \
  inline unsigned vsadu##count(unsigned a, unsigned b) {                                           \
    return detail::sum_of_distances<unsigned Part>(a, b);                                          \
  }

GS_DETAIL_PACKED_REST(2, short)
GS_DETAIL_PACKED_REST(4, char)

#undef GS_DETAIL_PACKED_AS
#undef GS_DETAIL_PACKED
#undef GS_DETAIL_PACKED_EITHER
#undef GS_DETAIL_PACKED_ORDER
#undef GS_DETAIL_PACKED_REST

} // namespace gs

#endif
