/* The short vector types, with CUDA's sizes and alignments, for C, C++ and device code.
 * They are plain structs because sycl::vec pads three elements to four and has no members. */
#ifndef GRAPHSHIFT_VECTOR_TYPES_H
#define GRAPHSHIFT_VECTOR_TYPES_H

#include "common.h"
#include "device/target.h"
#include "dim3.h"
#include "unmigrated.h"

#define GS_ALIGN(bytes) __attribute__((aligned(bytes)))
#define GS_NOINLINE __attribute__((__noinline__))

/* printf where a kernel may call it; device.hpp gives the device's own. SYCL needs to see the
 * format as a literal, so this is a macro. */
#define GS_PRINTF(...) printf(__VA_ARGS__)

/* Marks a device function that is defined in one file and called in another. */
#ifdef SYCL_EXTERNAL
#define GS_EXTERNAL SYCL_EXTERNAL
#else
#define GS_EXTERNAL
#endif

#define GS_VECTOR_MAKER(type, parameters, ...)                                                     \
  static __inline__ type make_##type parameters {                                                  \
    type made = {__VA_ARGS__};                                                                     \
    return made;                                                                                   \
  }

/* For NVIDIA GPUs the compiler makes two accesses of 8 bytes of a struct's assignment, but one of
 * 16 bytes of its members'. So a template assigns those, and wins over the trivial operator by that
 * one's qualifier. Unions and other types that hold a vector must still get the trivial one: the
 * compiler looks for it only once, and that is made to happen before the template is viable. */
#ifdef GS_DETAIL_PTX
#define GS_VECTOR_ASSIGNMENT(type, ...)                                                            \
  type &operator=(const type &) __restrict = default;                                              \
  template <class Self = type, class = decltype(gs_assigns_members((Self *)0)),                    \
            class = char[sizeof(Self) < 16 ? -1 : 1]>                                              \
  __attribute__((__always_inline__)) constexpr type &operator=(const type &other) noexcept {       \
    const type from = other;                                                                       \
    return __VA_ARGS__, *this;                                                                     \
  }
#define GS_VECTOR_HOLDER(type)                                                                     \
  union gs_holder_of_##type {                                                                      \
    type held;                                                                                     \
  };                                                                                               \
  static_assert(__is_trivially_assignable(gs_holder_of_##type &, gs_holder_of_##type), "");        \
  void gs_assigns_members(type *);
#else
#define GS_VECTOR_ASSIGNMENT(type, ...)
#define GS_VECTOR_HOLDER(type)
#endif

#define GS_VECTOR_3(type, T)                                                                       \
  typedef struct type {                                                                            \
    T x, y, z;                                                                                     \
  } type;

#define GS_VECTOR_4(type, T, alignment)                                                            \
  typedef struct GS_ALIGN(alignment) type {                                                        \
    T x, y, z, w;                                                                                  \
    GS_VECTOR_ASSIGNMENT(type, x = from.x, y = from.y, z = from.z, w = from.w)                     \
  } type;                                                                                          \
  GS_VECTOR_HOLDER(type)                                                                           \
  GS_VECTOR_MAKER(type, (T x, T y, T z, T w), x, y, z, w)

#define GS_VECTORS(name, T)                                                                        \
  typedef struct name##1 {                                                                         \
    T x;                                                                                           \
  }                                                                                                \
  name##1;                                                                                         \
  typedef struct GS_ALIGN(2 * sizeof(T)) name##2 {                                                 \
    T x, y;                                                                                        \
    GS_VECTOR_ASSIGNMENT(name##2, x = from.x, y = from.y)                                          \
  }                                                                                                \
  name##2;                                                                                         \
  GS_VECTOR_HOLDER(name##2)                                                                        \
  GS_VECTOR_MAKER(name##1, (T x), x)                                                               \
  GS_VECTOR_MAKER(name##2, (T x, T y), x, y)                                                       \
  GS_VECTOR_MAKER(name##3, (T x, T y, T z), x, y, z)                                               \
  GS_VECTOR_4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#define GS_NARROW_VECTORS(name, T) GS_VECTOR_3(name##3, T) GS_VECTORS(name, T)

#define GS_WIDE_VECTORS(name, T)                                                                   \
  GS_NARROW_VECTORS(name, T)                                                                       \
  GS_VECTOR_4(name##4_16a, T, 16)                                                                  \
  GS_VECTOR_4(name##4_32a, T, 32)

/* The names pass through several macros, so a program's `#define uint ...` must not reach them. */
#pragma push_macro("uchar")
#pragma push_macro("ushort")
#pragma push_macro("uint")
#pragma push_macro("ulong")
#undef uchar
#undef ushort
#undef uint
#undef ulong

#ifdef GS_DETAIL_PTX
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-copy"
extern "C++" {
#endif

GS_NARROW_VECTORS(char, signed char)
GS_NARROW_VECTORS(uchar, unsigned char)
GS_NARROW_VECTORS(short, short)
GS_NARROW_VECTORS(ushort, unsigned short)
GS_NARROW_VECTORS(int, int)
GS_VECTORS(uint, unsigned) /* uint3 is in dim3.h */
GS_NARROW_VECTORS(float, float)
GS_WIDE_VECTORS(long, long)
GS_WIDE_VECTORS(ulong, unsigned long)
GS_WIDE_VECTORS(longlong, long long)
GS_WIDE_VECTORS(ulonglong, unsigned long long)
GS_WIDE_VECTORS(double, double)

#ifdef GS_DETAIL_PTX
}
#pragma clang diagnostic pop
#endif

#pragma pop_macro("uchar")
#pragma pop_macro("ushort")
#pragma pop_macro("uint")
#pragma pop_macro("ulong")

#undef GS_VECTOR_MAKER
#undef GS_VECTOR_ASSIGNMENT
#undef GS_VECTOR_HOLDER
#undef GS_VECTOR_3
#undef GS_VECTOR_4
#undef GS_VECTORS
#undef GS_NARROW_VECTORS
#undef GS_WIDE_VECTORS

#endif
