/* What was cuBLASLt, for C and C++. The calls keep their shape under the prefix "gsblasLt". */
#ifndef GRAPHSHIFT_BLAS_LT_H
#define GRAPHSHIFT_BLAS_LT_H

#include "blas.h"
#include "blas/lt_options.h"

typedef struct gsblasLtContext *gsblasLtHandle_t;

/* A descriptor is its attributes, each at the index of its name. */
typedef struct {
  uint64_t data[8];
} gsblasLtMatrixLayoutOpaque_t, *gsblasLtMatrixLayout_t;
typedef struct {
  uint64_t data[32];
} gsblasLtMatmulDescOpaque_t, *gsblasLtMatmulDesc_t;
typedef struct {
  uint64_t data[16];
} gsblasLtMatmulPreferenceOpaque_t, *gsblasLtMatmulPreference_t;

/* oneMKL chooses its own algorithm, so there is just one but on NVIDIA's GPUs. */
typedef struct {
  uint64_t data[8];
} gsblasLtMatmulAlgo_t;

typedef struct {
  gsblasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  gsblasStatus_t state;
  float wavesCount;
  int reserved[4];
} gsblasLtMatmulHeuristicResult_t;

GS_BEGIN_C

#define GS_LT(name, ...) gsblasStatus_t gsblasLt##name(__VA_ARGS__)
#define GS_LT_DESCRIPTOR(kind, Attribute)                                                          \
  GS_LT(kind##Destroy, gsblasLt##kind##_t descriptor);                                             \
  GS_LT(kind##SetAttribute, gsblasLt##kind##_t descriptor, Attribute name, const void *value,      \
        size_t bytes);                                                                             \
  GS_LT(kind##GetAttribute, gsblasLt##kind##_t descriptor, Attribute name, void *value,            \
        size_t bytes, size_t *written)

GS_LT(Create, gsblasLtHandle_t *made);
GS_LT(Destroy, gsblasLtHandle_t handle);
size_t gsblasLtGetVersion(void);

GS_LT(MatrixLayoutCreate, gsblasLtMatrixLayout_t *made, gsDataType type, uint64_t rows,
      uint64_t columns, int64_t leading);
GS_LT(MatrixLayoutInit, gsblasLtMatrixLayout_t layout, gsDataType type, uint64_t rows,
      uint64_t columns, int64_t leading);
GS_LT_DESCRIPTOR(MatrixLayout, gsblasLtMatrixLayoutAttribute_t);
GS_LT(MatmulDescCreate, gsblasLtMatmulDesc_t *made, gsblasComputeType_t compute, gsDataType scale);
GS_LT(MatmulDescInit, gsblasLtMatmulDesc_t operation, gsblasComputeType_t compute,
      gsDataType scale);
GS_LT_DESCRIPTOR(MatmulDesc, gsblasLtMatmulDescAttributes_t);
GS_LT(MatmulPreferenceCreate, gsblasLtMatmulPreference_t *made);
GS_LT(MatmulPreferenceInit, gsblasLtMatmulPreference_t preference);
GS_LT_DESCRIPTOR(MatmulPreference, gsblasLtMatmulPreferenceAttributes_t);

#define GS_LT_PROBLEM                                                                              \
  gsblasLtHandle_t handle, gsblasLtMatmulDesc_t operation, gsblasLtMatrixLayout_t a,               \
      gsblasLtMatrixLayout_t b, gsblasLtMatrixLayout_t c, gsblasLtMatrixLayout_t d
GS_LT(MatmulAlgoGetHeuristic, GS_LT_PROBLEM, gsblasLtMatmulPreference_t preference, int most,
      gsblasLtMatmulHeuristicResult_t *results, int *found);
GS_LT(MatmulAlgoCheck, GS_LT_PROBLEM, const gsblasLtMatmulAlgo_t *algorithm,
      gsblasLtMatmulHeuristicResult_t *result);
GS_LT(Matmul, gsblasLtHandle_t handle, gsblasLtMatmulDesc_t operation, const void *alpha,
      const void *a, gsblasLtMatrixLayout_t layoutA, const void *b, gsblasLtMatrixLayout_t layoutB,
      const void *beta, const void *c, gsblasLtMatrixLayout_t layoutC, void *d,
      gsblasLtMatrixLayout_t layoutD, const gsblasLtMatmulAlgo_t *algorithm, void *workspace,
      size_t workspaceBytes, gsStream_t stream);

#undef GS_LT
#undef GS_LT_DESCRIPTOR
#undef GS_LT_PROBLEM

GS_END_C

#endif
