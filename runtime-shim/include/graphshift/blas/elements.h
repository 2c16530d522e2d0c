/* The types that the calls compute with. As in cuBLAS, only C++ has the 16-bit ones. */
#ifndef GRAPHSHIFT_BLAS_ELEMENTS_H
#define GRAPHSHIFT_BLAS_ELEMENTS_H

#include "../device/hide_macros.inc"

#include "../runtime.h"

#ifdef __cplusplus
extern "C++" {
#endif

#include "../complex.h"

#if defined(__cplusplus) && __cplusplus >= 201703L
#include "../bfloat16.hpp"
#include "../half.hpp"
#elif defined(__cplusplus)
/* Its definition needs C++17. Older code can still pass pointers to it. */
namespace gs {
namespace detail {
struct half_format;
template <class> class narrow;
} // namespace detail
typedef detail::narrow<detail::half_format> half;
} // namespace gs
using gs::half;
#endif

#ifdef __cplusplus
}
#endif

#include "../device/restore_macros.inc"

#endif
