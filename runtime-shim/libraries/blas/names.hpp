// Gives routines their public names: gsblasSgemm, gsblasDgemm and so on.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_NAMES_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_NAMES_HPP

#include "../define.hpp"
#include "on_nvidia.hpp"

#include <graphshift/blas/calls.h>

/// Defines a call as the routine, or on NVIDIA's GPUs as cuBLAS's function of its name.
#define GS_BLAS_DEFINE(name, ...)                                                                  \
  GS_DEFINE(gsblas##name, [](gsblasHandle_t h, auto... rest) {                                     \
    if (!h || !h->on_nvidia)                                                                       \
      return gs::blas::__VA_ARGS__(h, rest...);                                                    \
    static const gs::blas::nvidia_function function = gs::blas::find_function("cublas" #name);     \
    return gs::blas::forward(*h, function, rest...);                                               \
  })
#define GS_BLAS_NAME(name, ...)                                                                    \
  GS_BLAS_DEFINE(name, __VA_ARGS__) GS_BLAS_DEFINE(name##_64, __VA_ARGS__)
#define GS_BLAS_REAL(name, routine)                                                                \
  GS_BLAS_NAME(S##name, routine<float>) GS_BLAS_NAME(D##name, routine<double>)
#define GS_BLAS_COMPLEX(name, routine)                                                             \
  GS_BLAS_NAME(C##name, routine<gsComplex>) GS_BLAS_NAME(Z##name, routine<gsDoubleComplex>)
#define GS_BLAS_ALL(name, routine) GS_BLAS_REAL(name, routine) GS_BLAS_COMPLEX(name, routine)

#endif
