// The arithmetic of half and bfloat16, as NVIDIA's GPUs have it: on a number's bits, or on a pair's
// at once. It is all `asm`, since under --ftz the compiler would flush small halves too.
#ifndef GRAPHSHIFT_DEVICE_NARROW_INSTRUCTIONS_HPP
#define GRAPHSHIFT_DEVICE_NARROW_INSTRUCTIONS_HPP

#include "target.h"

namespace gs {
namespace detail {

struct half_format;
struct bfloat16_format;

/// The assembler may fuse `add`, `sub` and `mul` with each other, but not their `_rn` forms.
enum class narrow_operation { add, sub, mul, add_rn, sub_rn, mul_rn, minimum, maximum };

#ifdef GS_DETAIL_PTX

/// `Bits` holds a number or a pair.
template <class Format, class Bits> struct narrow_instructions;

template <class Format>
inline constexpr bool has_instructions = __is_same(Format, half_format) || __SYCL_CUDA_ARCH__ >=
                                                                               800;
template <class Format>
inline constexpr bool has_atomic_add = __is_same(Format, half_format) || __SYCL_CUDA_ARCH__ >= 900;
constexpr bool has_extremes = __SYCL_CUDA_ARCH__ >= 800;

#if defined(GS_FMAD) && !GS_FMAD
#define GS_DETAIL_FUSIBLE ".rn"
#else
#define GS_DETAIL_FUSIBLE ""
#endif

#define GS_DETAIL_CASE(name, opcode, constraint)                                                   \
  if constexpr (Operation == narrow_operation::name)                                               \
  asm(opcode " %0, %1, %2;" : "=" constraint(result) : constraint(a), constraint(b))

#define GS_DETAIL_DIRECT_SUMS(type, constraint, ...)                                               \
  GS_DETAIL_CASE(add, "add" GS_DETAIL_FUSIBLE type, constraint);                                   \
  GS_DETAIL_CASE(sub, "sub" GS_DETAIL_FUSIBLE type, constraint);                                   \
  GS_DETAIL_CASE(mul, "mul" GS_DETAIL_FUSIBLE type, constraint);                                   \
  GS_DETAIL_CASE(add_rn, "add.rn" type, constraint);                                               \
  GS_DETAIL_CASE(sub_rn, "sub.rn" type, constraint);                                               \
  GS_DETAIL_CASE(mul_rn, "mul.rn" type, constraint)

/// Before sm_90, bfloat16 has only the fused instruction. Its constants here are 1, -1 and -0.
#define GS_DETAIL_FUSED_SUMS(type, constraint, Bits)                                               \
  if (Operation == narrow_operation::add || Operation == narrow_operation::add_rn)                 \
    return fused(b, Bits(0x3f803f80), a);                                                          \
  if (Operation == narrow_operation::sub || Operation == narrow_operation::sub_rn)                 \
    return fused(b, Bits(0xbf80bf80), a);                                                          \
  if (Operation == narrow_operation::mul || Operation == narrow_operation::mul_rn)                 \
  return fused(a, b, Bits(0x80008000))

#define GS_DETAIL_INSTRUCTIONS(Format, Bits, type, constraint, sums)                               \
  template <> struct narrow_instructions<Format, Bits> {                                           \
    using bits = Bits;                                                                             \
    static bits fused(bits a, bits b, bits c) {                                                    \
      bits result;                                                                                 \
      asm("fma.rn" type " %0, %1, %2, %3;"                                                         \
          : "=" constraint(result)                                                                 \
          : constraint(a), constraint(b), constraint(c));                                          \
      return result;                                                                               \
    }                                                                                              \
    template <narrow_operation Operation>                                                          \
    [[gnu::always_inline]] static bits apply(bits a, bits b) {                                     \
      bits result;                                                                                 \
      sums(type, constraint, bits);                                                                \
      GS_DETAIL_CASE(minimum, "min" type, constraint);                                             \
      GS_DETAIL_CASE(maximum, "max" type, constraint);                                             \
      return result;                                                                               \
    }                                                                                              \
    static bits atomic_add(void *address, bits value) {                                            \
      asm volatile("atom.add.noftz" type " %0, [%1], %0;"                                          \
                   : "+" constraint(value)                                                         \
                   : "l"(address)                                                                  \
                   : "memory");                                                                    \
      return value;                                                                                \
    }                                                                                              \
  }
#define GS_DETAIL_FORMAT(Format, type, sums)                                                       \
  GS_DETAIL_INSTRUCTIONS(Format, unsigned short, type, "h", sums);                                 \
  GS_DETAIL_INSTRUCTIONS(Format, unsigned, type "x2", "r", sums)

GS_DETAIL_FORMAT(half_format, ".f16", GS_DETAIL_DIRECT_SUMS);
#if __SYCL_CUDA_ARCH__ >= 900
GS_DETAIL_FORMAT(bfloat16_format, ".bf16", GS_DETAIL_DIRECT_SUMS);
#elif __SYCL_CUDA_ARCH__ >= 800
GS_DETAIL_FORMAT(bfloat16_format, ".bf16", GS_DETAIL_FUSED_SUMS);
#endif

#undef GS_DETAIL_FUSIBLE
#undef GS_DETAIL_CASE
#undef GS_DETAIL_DIRECT_SUMS
#undef GS_DETAIL_FUSED_SUMS
#undef GS_DETAIL_INSTRUCTIONS
#undef GS_DETAIL_FORMAT

#endif

} // namespace detail
} // namespace gs

#endif
