/* The handles, statuses and options of what was cuSPARSE, with cuSPARSE's values. */
#ifndef GRAPHSHIFT_SPARSE_TYPES_H
#define GRAPHSHIFT_SPARSE_TYPES_H

/* Programs test these to learn whether the header was included. */
#define GSSPARSE_H_
#define GSSPARSEAPI

#define GSSPARSE_VER_MAJOR 12
#define GSSPARSE_VER_MINOR 6
#define GSSPARSE_VER_PATCH 3
#define GSSPARSE_VERSION 12603

typedef struct gssparseContext *gssparseHandle_t;
typedef struct gssparseMatDescr *gssparseMatDescr_t;
typedef struct gssparseSpSVDescr *gssparseSpSVDescr_t;
typedef struct gssparseSpSMDescr *gssparseSpSMDescr_t;
typedef struct gssparseSpGEMMDescr *gssparseSpGEMMDescr_t;
typedef struct gssparseCsrilu02Info *gssparseCsrilu02Info_t;

#define GS_SPARSE_DESCRIPTOR(kind)                                                                 \
  typedef struct gssparse##kind##Descr *gssparse##kind##Descr_t;                                   \
  typedef const struct gssparse##kind##Descr *gssparseConst##kind##Descr_t
GS_SPARSE_DESCRIPTOR(SpVec);
GS_SPARSE_DESCRIPTOR(DnVec);
GS_SPARSE_DESCRIPTOR(SpMat);
GS_SPARSE_DESCRIPTOR(DnMat);
#undef GS_SPARSE_DESCRIPTOR

typedef enum {
  GSSPARSE_STATUS_SUCCESS,
  GSSPARSE_STATUS_NOT_INITIALIZED,
  GSSPARSE_STATUS_ALLOC_FAILED,
  GSSPARSE_STATUS_INVALID_VALUE,
  GSSPARSE_STATUS_ARCH_MISMATCH,
  GSSPARSE_STATUS_MAPPING_ERROR,
  GSSPARSE_STATUS_EXECUTION_FAILED,
  GSSPARSE_STATUS_INTERNAL_ERROR,
  GSSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
  GSSPARSE_STATUS_ZERO_PIVOT,
  GSSPARSE_STATUS_NOT_SUPPORTED,
  GSSPARSE_STATUS_INSUFFICIENT_RESOURCES
} gssparseStatus_t;

typedef enum { GSSPARSE_POINTER_MODE_HOST, GSSPARSE_POINTER_MODE_DEVICE } gssparsePointerMode_t;

typedef enum { GSSPARSE_ACTION_SYMBOLIC, GSSPARSE_ACTION_NUMERIC } gssparseAction_t;

typedef enum {
  GSSPARSE_MATRIX_TYPE_GENERAL,
  GSSPARSE_MATRIX_TYPE_SYMMETRIC,
  GSSPARSE_MATRIX_TYPE_HERMITIAN,
  GSSPARSE_MATRIX_TYPE_TRIANGULAR
} gssparseMatrixType_t;

typedef enum { GSSPARSE_FILL_MODE_LOWER, GSSPARSE_FILL_MODE_UPPER } gssparseFillMode_t;

typedef enum { GSSPARSE_DIAG_TYPE_NON_UNIT, GSSPARSE_DIAG_TYPE_UNIT } gssparseDiagType_t;

typedef enum { GSSPARSE_INDEX_BASE_ZERO, GSSPARSE_INDEX_BASE_ONE } gssparseIndexBase_t;

typedef enum {
  GSSPARSE_OPERATION_NON_TRANSPOSE,
  GSSPARSE_OPERATION_TRANSPOSE,
  GSSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} gssparseOperation_t;

typedef enum { GSSPARSE_DIRECTION_ROW, GSSPARSE_DIRECTION_COLUMN } gssparseDirection_t;

typedef enum { GSSPARSE_FORMAT_CSR = 1, GSSPARSE_FORMAT_CSC, GSSPARSE_FORMAT_COO } gssparseFormat_t;

typedef enum { GSSPARSE_ORDER_COL = 1, GSSPARSE_ORDER_ROW } gssparseOrder_t;

typedef enum { GSSPARSE_INDEX_16U = 1, GSSPARSE_INDEX_32I, GSSPARSE_INDEX_64I } gssparseIndexType_t;

typedef enum { GSSPARSE_SPMAT_FILL_MODE, GSSPARSE_SPMAT_DIAG_TYPE } gssparseSpMatAttribute_t;

typedef enum { GSSPARSE_CSR2CSC_ALG_DEFAULT = 1, GSSPARSE_CSR2CSC_ALG1 = 1 } gssparseCsr2CscAlg_t;

typedef enum { GSSPARSE_SPARSETODENSE_ALG_DEFAULT } gssparseSparseToDenseAlg_t;

typedef enum { GSSPARSE_DENSETOSPARSE_ALG_DEFAULT } gssparseDenseToSparseAlg_t;

typedef enum {
  GSSPARSE_SPMV_ALG_DEFAULT,
  GSSPARSE_SPMV_COO_ALG1,
  GSSPARSE_SPMV_CSR_ALG1,
  GSSPARSE_SPMV_CSR_ALG2,
  GSSPARSE_SPMV_COO_ALG2
} gssparseSpMVAlg_t;

typedef enum { GSSPARSE_SPSV_ALG_DEFAULT } gssparseSpSVAlg_t;

typedef enum { GSSPARSE_SPSM_ALG_DEFAULT } gssparseSpSMAlg_t;

typedef enum {
  GSSPARSE_SPMM_ALG_DEFAULT,
  GSSPARSE_SPMM_COO_ALG1,
  GSSPARSE_SPMM_COO_ALG2,
  GSSPARSE_SPMM_COO_ALG3,
  GSSPARSE_SPMM_CSR_ALG1,
  GSSPARSE_SPMM_COO_ALG4,
  GSSPARSE_SPMM_CSR_ALG2,
  GSSPARSE_SPMM_CSR_ALG3 = 12
} gssparseSpMMAlg_t;

typedef enum {
  GSSPARSE_SPGEMM_DEFAULT,
  GSSPARSE_SPGEMM_ALG1 = 3,
  GSSPARSE_SPGEMM_ALG2,
  GSSPARSE_SPGEMM_ALG3
} gssparseSpGEMMAlg_t;

typedef enum { GSSPARSE_SDDMM_ALG_DEFAULT } gssparseSDDMMAlg_t;

typedef enum {
  GSSPARSE_SOLVE_POLICY_NO_LEVEL,
  GSSPARSE_SOLVE_POLICY_USE_LEVEL
} gssparseSolvePolicy_t;

#endif
