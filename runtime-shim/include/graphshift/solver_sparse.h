/* What was cuSOLVER's sparse part and its refactorisation, for C and C++. */
#ifndef GRAPHSHIFT_SOLVER_SPARSE_H
#define GRAPHSHIFT_SOLVER_SPARSE_H

#include "solver.h"
#include "sparse.h"

typedef struct gssolverSpContext *gssolverSpHandle_t;
typedef struct gssolverRfCommon *gssolverRfHandle_t;
typedef struct gssolverCsrluInfoHost *gssolverCsrluInfoHost_t;
typedef struct gssolverCsrqrInfoHost *gssolverCsrqrInfoHost_t;
typedef struct gssolverCsrqrInfo *gssolverCsrqrInfo_t;
typedef struct gssolverCsrcholInfoHost *gssolverCsrcholInfoHost_t;
typedef struct gssolverCsrcholInfo *gssolverCsrcholInfo_t;

typedef enum {
  GSSOLVERRF_RESET_VALUES_FAST_MODE_OFF,
  GSSOLVERRF_RESET_VALUES_FAST_MODE_ON
} gssolverRfResetValuesFastMode_t;
typedef enum {
  GSSOLVERRF_MATRIX_FORMAT_CSR,
  GSSOLVERRF_MATRIX_FORMAT_CSC
} gssolverRfMatrixFormat_t;
typedef enum {
  GSSOLVERRF_UNIT_DIAGONAL_STORED_L,
  GSSOLVERRF_UNIT_DIAGONAL_STORED_U,
  GSSOLVERRF_UNIT_DIAGONAL_ASSUMED_L,
  GSSOLVERRF_UNIT_DIAGONAL_ASSUMED_U
} gssolverRfUnitDiagonal_t;
typedef enum {
  GSSOLVERRF_FACTORIZATION_ALG0,
  GSSOLVERRF_FACTORIZATION_ALG1,
  GSSOLVERRF_FACTORIZATION_ALG2
} gssolverRfFactorization_t;
typedef enum {
  GSSOLVERRF_TRIANGULAR_SOLVE_ALG1 = 1,
  GSSOLVERRF_TRIANGULAR_SOLVE_ALG2,
  GSSOLVERRF_TRIANGULAR_SOLVE_ALG3
} gssolverRfTriangularSolve_t;

GS_BEGIN_C

#define GS_SP(name, ...) gssolverStatus_t gssolverSp##name(gssolverSpHandle_t handle, __VA_ARGS__)
#define GS_SP_INFO(kind)                                                                           \
  gssolverStatus_t gssolverSpCreate##kind(gssolver##kind##_t *made);                               \
  gssolverStatus_t gssolverSpDestroy##kind(gssolver##kind##_t info)
#define GS_SP_PATTERN int count, gssparseMatDescr_t options, const int *offsets, const int *columns
#define GS_SP_MATRIX(T)                                                                            \
  int count, gssparseMatDescr_t options, const T *values, const int *offsets, const int *columns
#define GS_SP_SIZES size_t *innerBytes, size_t *workBytes

gssolverStatus_t gssolverSpCreate(gssolverSpHandle_t *made);
gssolverStatus_t gssolverSpDestroy(gssolverSpHandle_t handle);
GS_SP(SetStream, gsStream_t stream);
GS_SP(GetStream, gsStream_t *stream);
GS_SP_INFO(CsrluInfoHost);
GS_SP_INFO(CsrqrInfoHost);
GS_SP_INFO(CsrqrInfo);
GS_SP_INFO(CsrcholInfoHost);
GS_SP_INFO(CsrcholInfo);

GS_SP(XcsrissymHost, int n, int count, gssparseMatDescr_t options, const int *starts,
      const int *ends, const int *columns, int *isSymmetric);
GS_SP(XcsrsymrcmHost, int n, GS_SP_PATTERN, int *order);
GS_SP(XcsrsymmdqHost, int n, GS_SP_PATTERN, int *order);
GS_SP(XcsrsymamdHost, int n, GS_SP_PATTERN, int *order);
GS_SP(XcsrmetisndHost, int n, GS_SP_PATTERN, const int64_t *tuning, int *order);
GS_SP(Xcsrperm_bufferSizeHost, int m, int n, GS_SP_PATTERN, const int *p, const int *q,
      size_t *workBytes);
GS_SP(XcsrpermHost, int m, int n, int count, gssparseMatDescr_t options, int *offsets, int *columns,
      const int *p, const int *q, int *map, void *work);

GS_SP(XcsrluAnalysisHost, int n, GS_SP_PATTERN, gssolverCsrluInfoHost_t info);
GS_SP(XcsrcholAnalysisHost, int n, GS_SP_PATTERN, gssolverCsrcholInfoHost_t info);
GS_SP(XcsrcholAnalysis, int n, GS_SP_PATTERN, gssolverCsrcholInfo_t info);
GS_SP(XcsrqrAnalysisHost, int m, int n, GS_SP_PATTERN, gssolverCsrqrInfoHost_t info);
GS_SP(XcsrqrAnalysis, int m, int n, GS_SP_PATTERN, gssolverCsrqrInfo_t info);
GS_SP(XcsrqrAnalysisBatched, int m, int n, GS_SP_PATTERN, gssolverCsrqrInfo_t info);
GS_SP(XcsrluNnzHost, int *lowerCount, int *upperCount, gssolverCsrluInfoHost_t info);

#define GS_SP_AT_ONCE(name, T, Real)                                                               \
  GS_SP(name, int n, GS_SP_MATRIX(T), const T *b, Real tolerance, int reorder, T *x,               \
        int *singularity)
#define GS_SP_SQUARE(name, where, Info, T, Real)                                                   \
  GS_SP(name##BufferInfo##where, int n, GS_SP_MATRIX(T), Info info, GS_SP_SIZES);                  \
  GS_SP(name##ZeroPivot##where, Info info, Real tolerance, int *position);                         \
  GS_SP(name##Solve##where, int n, const T *b, T *x, Info info, void *work)
#define GS_SP_EITHER_SIDE(letter, where, T, Real)                                                  \
  GS_SP_AT_ONCE(letter##csrlsvqr##where, T, Real);                                                 \
  GS_SP_AT_ONCE(letter##csrlsvchol##where, T, Real);                                               \
  GS_SP_SQUARE(letter##csrchol, where, gssolverCsrcholInfo##where##_t, T, Real);                   \
  GS_SP(letter##csrcholFactor##where, int n, GS_SP_MATRIX(T), gssolverCsrcholInfo##where##_t info, \
        void *work);                                                                               \
  GS_SP(letter##csrqrBufferInfo##where, int m, int n, GS_SP_MATRIX(T),                             \
        gssolverCsrqrInfo##where##_t info, GS_SP_SIZES);                                           \
  GS_SP(letter##csrqrSetup##where, int m, int n, GS_SP_MATRIX(T), T shift,                         \
        gssolverCsrqrInfo##where##_t info);                                                        \
  GS_SP(letter##csrqrFactor##where, int m, int n, int count, T *b, T *x,                           \
        gssolverCsrqrInfo##where##_t info, void *work);                                            \
  GS_SP(letter##csrqrZeroPivot##where, gssolverCsrqrInfo##where##_t info, Real tolerance,          \
        int *position);                                                                            \
  GS_SP(letter##csrqrSolve##where, int m, int n, T *b, T *x, gssolverCsrqrInfo##where##_t info,    \
        void *work)
#define GS_SP_ROUTINES(letter, T, Real)                                                            \
  GS_SP_EITHER_SIDE(letter, , T, Real);                                                            \
  GS_SP_EITHER_SIDE(letter, Host, T, Real);                                                        \
  GS_SP_AT_ONCE(letter##csrlsvluHost, T, Real);                                                    \
  GS_SP_SQUARE(letter##csrlu, Host, gssolverCsrluInfoHost_t, T, Real);                             \
  GS_SP(letter##csrluFactorHost, int n, GS_SP_MATRIX(T), gssolverCsrluInfoHost_t info,             \
        Real threshold, void *work);                                                               \
  GS_SP(letter##csrluExtractHost, int *p, int *q, gssparseMatDescr_t ofLower, T *lower,            \
        int *lowerOffsets, int *lowerColumns, gssparseMatDescr_t ofUpper, T *upper,                \
        int *upperOffsets, int *upperColumns, gssolverCsrluInfoHost_t info, void *work);           \
  GS_SP(letter##csrqrBufferInfoBatched, int m, int n, GS_SP_MATRIX(T), int batch,                  \
        gssolverCsrqrInfo_t info, GS_SP_SIZES);                                                    \
  GS_SP(letter##csrqrsvBatched, int m, int n, GS_SP_MATRIX(T), const T *b, T *x, int batch,        \
        gssolverCsrqrInfo_t info, void *work)

GS_SP_ROUTINES(S, float, float);
GS_SP_ROUTINES(D, double, double);
GS_SP_ROUTINES(C, gsComplex, float);
GS_SP_ROUTINES(Z, gsDoubleComplex, double);

#define GS_RF(name, ...) gssolverStatus_t gssolverRf##name(__VA_ARGS__)
#define GS_RF_MATRIX(name) int name##Count, int *name##Offsets, int *name##Columns, double *name
#define GS_RF_SETTINGS(verb, POINTER)                                                              \
  GS_RF(verb##MatrixFormat, gssolverRfHandle_t handle, gssolverRfMatrixFormat_t POINTER format,    \
        gssolverRfUnitDiagonal_t POINTER diagonal);                                                \
  GS_RF(verb##NumericProperties, gssolverRfHandle_t handle, double POINTER zero,                   \
        double POINTER boost);                                                                     \
  GS_RF(verb##Algs, gssolverRfHandle_t handle, gssolverRfFactorization_t POINTER factor,           \
        gssolverRfTriangularSolve_t POINTER solve);                                                \
  GS_RF(verb##ResetValuesFastMode, gssolverRfHandle_t handle,                                      \
        gssolverRfResetValuesFastMode_t POINTER mode)

GS_RF(Create, gssolverRfHandle_t *made);
GS_RF(Destroy, gssolverRfHandle_t handle);
GS_RF_SETTINGS(Set, );
GS_RF_SETTINGS(Get, *);
GS_RF(SetupHost, int n, GS_RF_MATRIX(a), GS_RF_MATRIX(l), GS_RF_MATRIX(u), int *p, int *q,
      gssolverRfHandle_t handle);
GS_RF(SetupDevice, int n, GS_RF_MATRIX(a), GS_RF_MATRIX(l), GS_RF_MATRIX(u), int *p, int *q,
      gssolverRfHandle_t handle);
GS_RF(ResetValues, int n, GS_RF_MATRIX(a), int *p, int *q, gssolverRfHandle_t handle);
GS_RF(Analyze, gssolverRfHandle_t handle);
GS_RF(Refactor, gssolverRfHandle_t handle);
GS_RF(Solve, gssolverRfHandle_t handle, int *p, int *q, int sides, double *work, int ldWork,
      double *x, int ldx);

#undef GS_SP
#undef GS_SP_INFO
#undef GS_SP_PATTERN
#undef GS_SP_MATRIX
#undef GS_SP_SIZES
#undef GS_SP_AT_ONCE
#undef GS_SP_SQUARE
#undef GS_SP_EITHER_SIDE
#undef GS_SP_ROUTINES
#undef GS_RF
#undef GS_RF_MATRIX
#undef GS_RF_SETTINGS

GS_END_C

#endif
