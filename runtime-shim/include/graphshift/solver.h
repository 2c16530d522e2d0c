/* What was cuSOLVER's dense part, for C and C++. The calls keep their shape under the prefix
 * "gssolver". */
#ifndef GRAPHSHIFT_SOLVER_H
#define GRAPHSHIFT_SOLVER_H

#include "blas.h"

/* Programs test this to learn whether the header was included. */
#define GSSOLVER_COMMON_H_

#define GSSOLVER_VER_MAJOR 12
#define GSSOLVER_VER_MINOR 0
#define GSSOLVER_VER_PATCH 4
#define GSSOLVER_VERSION 12004

typedef struct gssolverDnContext *gssolverDnHandle_t;
typedef struct gssolverDnParams *gssolverDnParams_t;

typedef enum {
  GSSOLVER_STATUS_SUCCESS,
  GSSOLVER_STATUS_NOT_INITIALIZED,
  GSSOLVER_STATUS_ALLOC_FAILED,
  GSSOLVER_STATUS_INVALID_VALUE,
  GSSOLVER_STATUS_ARCH_MISMATCH,
  GSSOLVER_STATUS_MAPPING_ERROR,
  GSSOLVER_STATUS_EXECUTION_FAILED,
  GSSOLVER_STATUS_INTERNAL_ERROR,
  GSSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
  GSSOLVER_STATUS_NOT_SUPPORTED,
  GSSOLVER_STATUS_ZERO_PIVOT,
  GSSOLVER_STATUS_INVALID_LICENSE
} gssolverStatus_t;
typedef enum { GSSOLVER_EIG_MODE_NOVECTOR, GSSOLVER_EIG_MODE_VECTOR } gssolverEigMode_t;
typedef enum {
  GSSOLVER_EIG_TYPE_1 = 1,
  GSSOLVER_EIG_TYPE_2,
  GSSOLVER_EIG_TYPE_3
} gssolverEigType_t;

GS_BEGIN_C

gssolverStatus_t gssolverDnCreate(gssolverDnHandle_t *made);
gssolverStatus_t gssolverDnDestroy(gssolverDnHandle_t handle);
gssolverStatus_t gssolverDnCreateParams(gssolverDnParams_t *made);
gssolverStatus_t gssolverDnDestroyParams(gssolverDnParams_t options);

#define GS_SOLVER(name, ...)                                                                       \
  gssolverStatus_t gssolverDn##name(gssolverDnHandle_t handle, __VA_ARGS__)

GS_SOLVER(SetStream, gsStream_t stream);
GS_SOLVER(GetStream, gsStream_t *stream);

/* A routine that takes the same arguments as the call for its work's size, but for `const`. */
#define GS_SOLVER_SIZED(name, Element, ARGUMENTS, Real)                                            \
  GS_SOLVER(name##_bufferSize, ARGUMENTS(const, Element, Real), int *workCount);                   \
  GS_SOLVER(name, ARGUMENTS(, Element, Real), Element *work, int workCount, int *info)
#define GS_SOLVER_TRIANGLE(Const, Element, Real) gsblasFillMode_t half, int n, Element *a, int lda
#define GS_SOLVER_APPLY_Q(Const, Element, Real)                                                    \
  gsblasSideMode_t side, gsblasOperation_t op, int m, int n, int k, const Element *a, int lda,     \
      const Element *tau, Const Element *c, int ldc
#define GS_SOLVER_FORM_Q(Const, Element, Real)                                                     \
  int m, int n, int k, Const Element *a, int lda, const Element *tau
#define GS_SOLVER_EIGEN(Const, Element, Real)                                                      \
  gssolverEigMode_t job, gsblasFillMode_t half, int n, Const Element *a, int lda, Const Real *values
#define GS_SOLVER_PENCIL(Const, Element, Real)                                                     \
  gssolverEigType_t type, gssolverEigMode_t job, gsblasFillMode_t half, int n, Const Element *a,   \
      int lda, Const Element *b, int ldb, Const Real *values

/* LAPACK names orthogonal and symmetric matrices otherwise when they are complex. */
#define GS_SOLVER_ROUTINES(letter, orthogonal, symmetric, Element, Real)                           \
  GS_SOLVER(letter##getrf_bufferSize, int m, int n, Element *a, int lda, int *workCount);          \
  GS_SOLVER(letter##getrf, int m, int n, Element *a, int lda, Element *work, int *pivots,          \
            int *info);                                                                            \
  GS_SOLVER(letter##getrs, gsblasOperation_t op, int n, int sides, const Element *a, int lda,      \
            const int *pivots, Element *b, int ldb, int *info);                                    \
  GS_SOLVER_SIZED(letter##potrf, Element, GS_SOLVER_TRIANGLE, Real);                               \
  GS_SOLVER_SIZED(letter##potri, Element, GS_SOLVER_TRIANGLE, Real);                               \
  GS_SOLVER(letter##potrs, gsblasFillMode_t half, int n, int sides, const Element *a, int lda,     \
            Element *b, int ldb, int *info);                                                       \
  GS_SOLVER(letter##geqrf_bufferSize, int m, int n, Element *a, int lda, int *workCount);          \
  GS_SOLVER(letter##geqrf, int m, int n, Element *a, int lda, Element *tau, Element *work,         \
            int workCount, int *info);                                                             \
  GS_SOLVER_SIZED(orthogonal##mqr, Element, GS_SOLVER_APPLY_Q, Real);                              \
  GS_SOLVER_SIZED(orthogonal##gqr, Element, GS_SOLVER_FORM_Q, Real);                               \
  GS_SOLVER_SIZED(symmetric##evd, Element, GS_SOLVER_EIGEN, Real);                                 \
  GS_SOLVER_SIZED(symmetric##gvd, Element, GS_SOLVER_PENCIL, Real);                                \
  GS_SOLVER(letter##gesvd_bufferSize, int m, int n, int *workCount);                               \
  GS_SOLVER(letter##gesvd, signed char jobU, signed char jobVt, int m, int n, Element *a, int lda, \
            Real *values, Element *u, int ldu, Element *vt, int ldvt, Element *work,               \
            int workCount, Real *realWork, int *info)

GS_SOLVER_ROUTINES(S, Sor, Ssy, float, float);
GS_SOLVER_ROUTINES(D, Dor, Dsy, double, double);
GS_SOLVER_ROUTINES(C, Cun, Che, gsComplex, float);
GS_SOLVER_ROUTINES(Z, Zun, Zhe, gsDoubleComplex, double);

/* The forms with 64-bit sizes, whose element types are arguments. */
#define GS_SOLVER_WIDE(name, ...) GS_SOLVER(X##name, gssolverDnParams_t options, __VA_ARGS__)
#define GS_SOLVER_MATRIX(Const, name) gsDataType name##Type, Const void *name, int64_t ld##name
#define GS_SOLVER_SIZES gsDataType computeType, size_t *deviceBytes, size_t *hostBytes
#define GS_SOLVER_WORK                                                                             \
  gsDataType computeType, void *deviceWork, size_t deviceBytes, void *hostWork, size_t hostBytes,  \
      int *info

GS_SOLVER_WIDE(getrf_bufferSize, int64_t m, int64_t n, GS_SOLVER_MATRIX(const, a), GS_SOLVER_SIZES);
GS_SOLVER_WIDE(getrf, int64_t m, int64_t n, GS_SOLVER_MATRIX(, a), int64_t *pivots, GS_SOLVER_WORK);
GS_SOLVER_WIDE(getrs, gsblasOperation_t op, int64_t n, int64_t sides, GS_SOLVER_MATRIX(const, a),
               const int64_t *pivots, GS_SOLVER_MATRIX(, b), int *info);
GS_SOLVER_WIDE(potrf_bufferSize, gsblasFillMode_t half, int64_t n, GS_SOLVER_MATRIX(const, a),
               GS_SOLVER_SIZES);
GS_SOLVER_WIDE(potrf, gsblasFillMode_t half, int64_t n, GS_SOLVER_MATRIX(, a), GS_SOLVER_WORK);
GS_SOLVER_WIDE(potrs, gsblasFillMode_t half, int64_t n, int64_t sides, GS_SOLVER_MATRIX(const, a),
               GS_SOLVER_MATRIX(, b), int *info);
GS_SOLVER_WIDE(geqrf_bufferSize, int64_t m, int64_t n, GS_SOLVER_MATRIX(const, a),
               gsDataType tauType, const void *tau, GS_SOLVER_SIZES);
GS_SOLVER_WIDE(geqrf, int64_t m, int64_t n, GS_SOLVER_MATRIX(, a), gsDataType tauType, void *tau,
               GS_SOLVER_WORK);
GS_SOLVER_WIDE(syevd_bufferSize, gssolverEigMode_t job, gsblasFillMode_t half, int64_t n,
               GS_SOLVER_MATRIX(const, a), gsDataType valueType, const void *values,
               GS_SOLVER_SIZES);
GS_SOLVER_WIDE(syevd, gssolverEigMode_t job, gsblasFillMode_t half, int64_t n,
               GS_SOLVER_MATRIX(, a), gsDataType valueType, void *values, GS_SOLVER_WORK);

#undef GS_SOLVER
#undef GS_SOLVER_SIZED
#undef GS_SOLVER_TRIANGLE
#undef GS_SOLVER_APPLY_Q
#undef GS_SOLVER_FORM_Q
#undef GS_SOLVER_EIGEN
#undef GS_SOLVER_PENCIL
#undef GS_SOLVER_ROUTINES
#undef GS_SOLVER_WIDE
#undef GS_SOLVER_MATRIX
#undef GS_SOLVER_SIZES
#undef GS_SOLVER_WORK

GS_END_C

#endif
