/* Level 3: matrices. */

/* For every type, and in C++ for half too. */
#define GS_BLAS_PRODUCTS(letter, T)                                                                \
  gsblasStatus_t GS_BLAS_CALL(letter##gemm)(                                                       \
      gsblasHandle_t handle, gsblasOperation_t transa, gsblasOperation_t transb, GS_BLAS_INT m,    \
      GS_BLAS_INT n, GS_BLAS_INT k, const T *alpha, const T *a, GS_BLAS_INT lda, const T *b,       \
      GS_BLAS_INT ldb, const T *beta, T *c, GS_BLAS_INT ldc);                                      \
  gsblasStatus_t GS_BLAS_CALL(letter##gemmBatched)(                                                \
      gsblasHandle_t handle, gsblasOperation_t transa, gsblasOperation_t transb, GS_BLAS_INT m,    \
      GS_BLAS_INT n, GS_BLAS_INT k, const T *alpha, const T *const *a, GS_BLAS_INT lda,            \
      const T *const *b, GS_BLAS_INT ldb, const T *beta, T *const *c, GS_BLAS_INT ldc,             \
      GS_BLAS_INT count);                                                                          \
  gsblasStatus_t GS_BLAS_CALL(letter##gemmStridedBatched)(                                         \
      gsblasHandle_t handle, gsblasOperation_t transa, gsblasOperation_t transb, GS_BLAS_INT m,    \
      GS_BLAS_INT n, GS_BLAS_INT k, const T *alpha, const T *a, GS_BLAS_INT lda,                   \
      long long stride_a, const T *b, GS_BLAS_INT ldb, long long stride_b, const T *beta, T *c,    \
      GS_BLAS_INT ldc, long long stride_c, GS_BLAS_INT count);
GS_BLAS_PRODUCTS(S, float)
GS_BLAS_PRODUCTS(D, double)
GS_BLAS_PRODUCTS(C, gsComplex)
GS_BLAS_PRODUCTS(Z, gsDoubleComplex)
#ifdef __cplusplus
GS_BLAS_PRODUCTS(H, gs::half)
#endif
#undef GS_BLAS_PRODUCTS

/* For every type. */
#define GS_BLAS_ALL(letter, T)                                                                     \
  gsblasStatus_t GS_BLAS_CALL(letter##symm)(                                                       \
      gsblasHandle_t handle, gsblasSideMode_t side, gsblasFillMode_t uplo, GS_BLAS_INT m,          \
      GS_BLAS_INT n, const T *alpha, const T *a, GS_BLAS_INT lda, const T *b, GS_BLAS_INT ldb,     \
      const T *beta, T *c, GS_BLAS_INT ldc);                                                       \
  gsblasStatus_t GS_BLAS_CALL(letter##syrk)(gsblasHandle_t handle, gsblasFillMode_t uplo,          \
                                            gsblasOperation_t trans, GS_BLAS_INT n, GS_BLAS_INT k, \
                                            const T *alpha, const T *a, GS_BLAS_INT lda,           \
                                            const T *beta, T *c, GS_BLAS_INT ldc);                 \
  gsblasStatus_t GS_BLAS_CALL(letter##syr2k)(                                                      \
      gsblasHandle_t handle, gsblasFillMode_t uplo, gsblasOperation_t trans, GS_BLAS_INT n,        \
      GS_BLAS_INT k, const T *alpha, const T *a, GS_BLAS_INT lda, const T *b, GS_BLAS_INT ldb,     \
      const T *beta, T *c, GS_BLAS_INT ldc);                                                       \
  gsblasStatus_t GS_BLAS_CALL(letter##trsm)(                                                       \
      gsblasHandle_t handle, gsblasSideMode_t side, gsblasFillMode_t uplo,                         \
      gsblasOperation_t trans, gsblasDiagType_t diag, GS_BLAS_INT m, GS_BLAS_INT n,                \
      const T *alpha, const T *a, GS_BLAS_INT lda, T *b, GS_BLAS_INT ldb);                         \
  gsblasStatus_t GS_BLAS_CALL(letter##trsmBatched)(                                                \
      gsblasHandle_t handle, gsblasSideMode_t side, gsblasFillMode_t uplo,                         \
      gsblasOperation_t trans, gsblasDiagType_t diag, GS_BLAS_INT m, GS_BLAS_INT n,                \
      const T *alpha, const T *const *a, GS_BLAS_INT lda, T *const *b, GS_BLAS_INT ldb,            \
      GS_BLAS_INT count);                                                                          \
  gsblasStatus_t GS_BLAS_CALL(letter##trmm)(gsblasHandle_t handle, gsblasSideMode_t side,          \
                                            gsblasFillMode_t uplo, gsblasOperation_t trans,        \
                                            gsblasDiagType_t diag, GS_BLAS_INT m, GS_BLAS_INT n,   \
                                            const T *alpha, const T *a, GS_BLAS_INT lda,           \
                                            const T *b, GS_BLAS_INT ldb, T *c, GS_BLAS_INT ldc);   \
  gsblasStatus_t GS_BLAS_CALL(letter##geam)(                                                       \
      gsblasHandle_t handle, gsblasOperation_t transa, gsblasOperation_t transb, GS_BLAS_INT m,    \
      GS_BLAS_INT n, const T *alpha, const T *a, GS_BLAS_INT lda, const T *beta, const T *b,       \
      GS_BLAS_INT ldb, T *c, GS_BLAS_INT ldc);                                                     \
  gsblasStatus_t GS_BLAS_CALL(letter##dgmm)(                                                       \
      gsblasHandle_t handle, gsblasSideMode_t side, GS_BLAS_INT m, GS_BLAS_INT n, const T *a,      \
      GS_BLAS_INT lda, const T *x, GS_BLAS_INT incx, T *c, GS_BLAS_INT ldc);
GS_BLAS_ALL(S, float)
GS_BLAS_ALL(D, double)
GS_BLAS_ALL(C, gsComplex)
GS_BLAS_ALL(Z, gsDoubleComplex)
#undef GS_BLAS_ALL

/* For complex numbers. */
#define GS_BLAS_COMPLEX(letter, T, Real)                                                           \
  gsblasStatus_t GS_BLAS_CALL(letter##gemm3m)(                                                     \
      gsblasHandle_t handle, gsblasOperation_t transa, gsblasOperation_t transb, GS_BLAS_INT m,    \
      GS_BLAS_INT n, GS_BLAS_INT k, const T *alpha, const T *a, GS_BLAS_INT lda, const T *b,       \
      GS_BLAS_INT ldb, const T *beta, T *c, GS_BLAS_INT ldc);                                      \
  gsblasStatus_t GS_BLAS_CALL(letter##hemm)(                                                       \
      gsblasHandle_t handle, gsblasSideMode_t side, gsblasFillMode_t uplo, GS_BLAS_INT m,          \
      GS_BLAS_INT n, const T *alpha, const T *a, GS_BLAS_INT lda, const T *b, GS_BLAS_INT ldb,     \
      const T *beta, T *c, GS_BLAS_INT ldc);                                                       \
  gsblasStatus_t GS_BLAS_CALL(letter##herk)(gsblasHandle_t handle, gsblasFillMode_t uplo,          \
                                            gsblasOperation_t trans, GS_BLAS_INT n, GS_BLAS_INT k, \
                                            const Real *alpha, const T *a, GS_BLAS_INT lda,        \
                                            const Real *beta, T *c, GS_BLAS_INT ldc);              \
  gsblasStatus_t GS_BLAS_CALL(letter##her2k)(                                                      \
      gsblasHandle_t handle, gsblasFillMode_t uplo, gsblasOperation_t trans, GS_BLAS_INT n,        \
      GS_BLAS_INT k, const T *alpha, const T *a, GS_BLAS_INT lda, const T *b, GS_BLAS_INT ldb,     \
      const Real *beta, T *c, GS_BLAS_INT ldc);
GS_BLAS_COMPLEX(C, gsComplex, float)
GS_BLAS_COMPLEX(Z, gsDoubleComplex, double)
#undef GS_BLAS_COMPLEX
