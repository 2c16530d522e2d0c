// Gives routines their public names: gsblasSgemm, gsblasDgemm and so on.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_NAMES_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_NAMES_HPP

#include "../define.hpp"

#include <graphshift/blas/calls.h>

#define GS_BLAS_NAME(name, ...)                                                                    \
  GS_DEFINE(gsblas##name, gs::blas::__VA_ARGS__) GS_DEFINE(gsblas##name##_64, gs::blas::__VA_ARGS__)
#define GS_BLAS_REAL(name, routine)                                                                \
  GS_BLAS_NAME(S##name, routine<float>) GS_BLAS_NAME(D##name, routine<double>)
#define GS_BLAS_COMPLEX(name, routine)                                                             \
  GS_BLAS_NAME(C##name, routine<gsComplex>) GS_BLAS_NAME(Z##name, routine<gsDoubleComplex>)
#define GS_BLAS_ALL(name, routine) GS_BLAS_REAL(name, routine) GS_BLAS_COMPLEX(name, routine)

#endif
