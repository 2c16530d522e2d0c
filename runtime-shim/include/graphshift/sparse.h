/* What was cuSPARSE, for C and C++. The calls keep their shape under the prefix "gssparse". */
#ifndef GRAPHSHIFT_SPARSE_H
#define GRAPHSHIFT_SPARSE_H

#include "blas/elements.h"
#include "sparse/types.h"

GS_BEGIN_C

#define GS_SPARSE(name, ...) gssparseStatus_t gssparse##name(__VA_ARGS__)
#define GS_SPARSE_ON(name, ...) GS_SPARSE(name, gssparseHandle_t handle, __VA_ARGS__)

const char *gssparseGetErrorName(gssparseStatus_t status);
const char *gssparseGetErrorString(gssparseStatus_t status);
GS_SPARSE(Create, gssparseHandle_t *made);
GS_SPARSE(Destroy, gssparseHandle_t handle);
GS_SPARSE_ON(GetVersion, int *version);
GS_SPARSE_ON(SetStream, gsStream_t stream);
GS_SPARSE_ON(GetStream, gsStream_t *stream);
GS_SPARSE_ON(SetPointerMode, gssparsePointerMode_t mode);
GS_SPARSE_ON(GetPointerMode, gssparsePointerMode_t *mode);

#include "sparse/descriptors.inc"
#include "sparse/operations.inc"

#undef GS_SPARSE
#undef GS_SPARSE_ON

GS_END_C

#endif
