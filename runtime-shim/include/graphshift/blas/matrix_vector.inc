/* Level 2: a matrix and vectors. */

/* For every type. */
#define GS_BLAS_ALL(letter, T)                                                                     \
  gsblasStatus_t GS_BLAS_CALL(letter##gemv)(                                                       \
      gsblasHandle_t handle, gsblasOperation_t trans, GS_BLAS_INT m, GS_BLAS_INT n,                \
      const T *alpha, const T *a, GS_BLAS_INT lda, const T *x, GS_BLAS_INT incx, const T *beta,    \
      T *y, GS_BLAS_INT incy);                                                                     \
  gsblasStatus_t GS_BLAS_CALL(letter##gemvBatched)(                                                \
      gsblasHandle_t handle, gsblasOperation_t trans, GS_BLAS_INT m, GS_BLAS_INT n,                \
      const T *alpha, const T *const *a, GS_BLAS_INT lda, const T *const *x, GS_BLAS_INT incx,     \
      const T *beta, T *const *y, GS_BLAS_INT incy, GS_BLAS_INT count);                            \
  gsblasStatus_t GS_BLAS_CALL(letter##gemvStridedBatched)(                                         \
      gsblasHandle_t handle, gsblasOperation_t trans, GS_BLAS_INT m, GS_BLAS_INT n,                \
      const T *alpha, const T *a, GS_BLAS_INT lda, long long stride_a, const T *x,                 \
      GS_BLAS_INT incx, long long stride_x, const T *beta, T *y, GS_BLAS_INT incy,                 \
      long long stride_y, GS_BLAS_INT count);                                                      \
  gsblasStatus_t GS_BLAS_CALL(letter##gbmv)(                                                       \
      gsblasHandle_t handle, gsblasOperation_t trans, GS_BLAS_INT m, GS_BLAS_INT n,                \
      GS_BLAS_INT kl, GS_BLAS_INT ku, const T *alpha, const T *a, GS_BLAS_INT lda, const T *x,     \
      GS_BLAS_INT incx, const T *beta, T *y, GS_BLAS_INT incy);                                    \
  gsblasStatus_t GS_BLAS_CALL(letter##symv)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, GS_BLAS_INT n, const T *alpha, const T *a,     \
      GS_BLAS_INT lda, const T *x, GS_BLAS_INT incx, const T *beta, T *y, GS_BLAS_INT incy);       \
  gsblasStatus_t GS_BLAS_CALL(letter##syr)(gsblasHandle_t handle, gsblasFillMode_t uplo,           \
                                           GS_BLAS_INT n, const T *alpha, const T *x,              \
                                           GS_BLAS_INT incx, T *a, GS_BLAS_INT lda);               \
  gsblasStatus_t GS_BLAS_CALL(letter##syr2)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, GS_BLAS_INT n, const T *alpha, const T *x,     \
      GS_BLAS_INT incx, const T *y, GS_BLAS_INT incy, T *a, GS_BLAS_INT lda);                      \
  gsblasStatus_t GS_BLAS_CALL(letter##trmv)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, gsblasOperation_t trans,                       \
      gsblasDiagType_t diag, GS_BLAS_INT n, const T *a, GS_BLAS_INT lda, T *x, GS_BLAS_INT incx);  \
  gsblasStatus_t GS_BLAS_CALL(letter##trsv)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, gsblasOperation_t trans,                       \
      gsblasDiagType_t diag, GS_BLAS_INT n, const T *a, GS_BLAS_INT lda, T *x, GS_BLAS_INT incx);  \
  gsblasStatus_t GS_BLAS_CALL(letter##tbmv)(gsblasHandle_t handle, gsblasFillMode_t uplo,          \
                                            gsblasOperation_t trans, gsblasDiagType_t diag,        \
                                            GS_BLAS_INT n, GS_BLAS_INT k, const T *a,              \
                                            GS_BLAS_INT lda, T *x, GS_BLAS_INT incx);              \
  gsblasStatus_t GS_BLAS_CALL(letter##tbsv)(gsblasHandle_t handle, gsblasFillMode_t uplo,          \
                                            gsblasOperation_t trans, gsblasDiagType_t diag,        \
                                            GS_BLAS_INT n, GS_BLAS_INT k, const T *a,              \
                                            GS_BLAS_INT lda, T *x, GS_BLAS_INT incx);              \
  gsblasStatus_t GS_BLAS_CALL(letter##tpmv)(gsblasHandle_t handle, gsblasFillMode_t uplo,          \
                                            gsblasOperation_t trans, gsblasDiagType_t diag,        \
                                            GS_BLAS_INT n, const T *a, T *x, GS_BLAS_INT incx);    \
  gsblasStatus_t GS_BLAS_CALL(letter##tpsv)(gsblasHandle_t handle, gsblasFillMode_t uplo,          \
                                            gsblasOperation_t trans, gsblasDiagType_t diag,        \
                                            GS_BLAS_INT n, const T *a, T *x, GS_BLAS_INT incx);
GS_BLAS_ALL(S, float)
GS_BLAS_ALL(D, double)
GS_BLAS_ALL(C, gsComplex)
GS_BLAS_ALL(Z, gsDoubleComplex)
#undef GS_BLAS_ALL

/* For real numbers. */
#define GS_BLAS_REAL(letter, T)                                                                    \
  gsblasStatus_t GS_BLAS_CALL(letter##ger)(gsblasHandle_t handle, GS_BLAS_INT m, GS_BLAS_INT n,    \
                                           const T *alpha, const T *x, GS_BLAS_INT incx,           \
                                           const T *y, GS_BLAS_INT incy, T *a, GS_BLAS_INT lda);   \
  gsblasStatus_t GS_BLAS_CALL(letter##sbmv)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, GS_BLAS_INT n, GS_BLAS_INT k, const T *alpha,  \
      const T *a, GS_BLAS_INT lda, const T *x, GS_BLAS_INT incx, const T *beta, T *y,              \
      GS_BLAS_INT incy);                                                                           \
  gsblasStatus_t GS_BLAS_CALL(letter##spmv)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, GS_BLAS_INT n, const T *alpha, const T *a,     \
      const T *x, GS_BLAS_INT incx, const T *beta, T *y, GS_BLAS_INT incy);                        \
  gsblasStatus_t GS_BLAS_CALL(letter##spr)(gsblasHandle_t handle, gsblasFillMode_t uplo,           \
                                           GS_BLAS_INT n, const T *alpha, const T *x,              \
                                           GS_BLAS_INT incx, T *a);                                \
  gsblasStatus_t GS_BLAS_CALL(letter##spr2)(gsblasHandle_t handle, gsblasFillMode_t uplo,          \
                                            GS_BLAS_INT n, const T *alpha, const T *x,             \
                                            GS_BLAS_INT incx, const T *y, GS_BLAS_INT incy, T *a);
GS_BLAS_REAL(S, float)
GS_BLAS_REAL(D, double)
#undef GS_BLAS_REAL

/* For complex numbers. */
#define GS_BLAS_COMPLEX(letter, T, Real)                                                           \
  gsblasStatus_t GS_BLAS_CALL(letter##geru)(gsblasHandle_t handle, GS_BLAS_INT m, GS_BLAS_INT n,   \
                                            const T *alpha, const T *x, GS_BLAS_INT incx,          \
                                            const T *y, GS_BLAS_INT incy, T *a, GS_BLAS_INT lda);  \
  gsblasStatus_t GS_BLAS_CALL(letter##gerc)(gsblasHandle_t handle, GS_BLAS_INT m, GS_BLAS_INT n,   \
                                            const T *alpha, const T *x, GS_BLAS_INT incx,          \
                                            const T *y, GS_BLAS_INT incy, T *a, GS_BLAS_INT lda);  \
  gsblasStatus_t GS_BLAS_CALL(letter##hemv)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, GS_BLAS_INT n, const T *alpha, const T *a,     \
      GS_BLAS_INT lda, const T *x, GS_BLAS_INT incx, const T *beta, T *y, GS_BLAS_INT incy);       \
  gsblasStatus_t GS_BLAS_CALL(letter##hbmv)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, GS_BLAS_INT n, GS_BLAS_INT k, const T *alpha,  \
      const T *a, GS_BLAS_INT lda, const T *x, GS_BLAS_INT incx, const T *beta, T *y,              \
      GS_BLAS_INT incy);                                                                           \
  gsblasStatus_t GS_BLAS_CALL(letter##hpmv)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, GS_BLAS_INT n, const T *alpha, const T *a,     \
      const T *x, GS_BLAS_INT incx, const T *beta, T *y, GS_BLAS_INT incy);                        \
  gsblasStatus_t GS_BLAS_CALL(letter##her)(gsblasHandle_t handle, gsblasFillMode_t uplo,           \
                                           GS_BLAS_INT n, const Real *alpha, const T *x,           \
                                           GS_BLAS_INT incx, T *a, GS_BLAS_INT lda);               \
  gsblasStatus_t GS_BLAS_CALL(letter##hpr)(gsblasHandle_t handle, gsblasFillMode_t uplo,           \
                                           GS_BLAS_INT n, const Real *alpha, const T *x,           \
                                           GS_BLAS_INT incx, T *a);                                \
  gsblasStatus_t GS_BLAS_CALL(letter##her2)(                                                       \
      gsblasHandle_t handle, gsblasFillMode_t uplo, GS_BLAS_INT n, const T *alpha, const T *x,     \
      GS_BLAS_INT incx, const T *y, GS_BLAS_INT incy, T *a, GS_BLAS_INT lda);                      \
  gsblasStatus_t GS_BLAS_CALL(letter##hpr2)(gsblasHandle_t handle, gsblasFillMode_t uplo,          \
                                            GS_BLAS_INT n, const T *alpha, const T *x,             \
                                            GS_BLAS_INT incx, const T *y, GS_BLAS_INT incy, T *a);
GS_BLAS_COMPLEX(C, gsComplex, float)
GS_BLAS_COMPLEX(Z, gsDoubleComplex, double)
#undef GS_BLAS_COMPLEX
