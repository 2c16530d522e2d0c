/* The calls that take sizes. All but the factorisations have a form with int, and a "_64" form. */
#ifndef GRAPHSHIFT_BLAS_CALLS_H
#define GRAPHSHIFT_BLAS_CALLS_H

#include "elements.h"
#include "types.h"

GS_BEGIN_C

#define GS_BLAS_INT int
#define GS_BLAS_CALL(name) gsblas##name
#include "matrices.inc"
#include "matrix_vector.inc"
#include "mixed_types.inc"
#include "transfers.inc"
#include "vectors.inc"
#undef GS_BLAS_INT
#undef GS_BLAS_CALL

#define GS_BLAS_INT int64_t
#define GS_BLAS_CALL(name) gsblas##name##_64
#include "matrices.inc"
#include "matrix_vector.inc"
#include "mixed_types.inc"
#include "transfers.inc"
#include "vectors.inc"
#undef GS_BLAS_INT
#undef GS_BLAS_CALL

#include "factorisations.inc"

GS_END_C

#endif
