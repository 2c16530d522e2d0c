/* The types that the calls compute with. As in cuBLAS, only C++ has the 16-bit ones. */
#ifndef GRAPHSHIFT_BLAS_ELEMENTS_H
#define GRAPHSHIFT_BLAS_ELEMENTS_H

#include "../device/hide_macros.inc"

#include "../runtime.h"

#ifdef __cplusplus
extern "C++" {
#endif

#include "../complex.h"

#ifdef __cplusplus
#include "../bfloat16.hpp"
#include "../half.hpp"
#endif

#ifdef __cplusplus
}
#endif

#include "../device/restore_macros.inc"

#endif
