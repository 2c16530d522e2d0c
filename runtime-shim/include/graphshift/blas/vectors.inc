/* Level 1: vectors. */

/* For every type. */
#define GS_BLAS_ALL(letter, T, Real)                                                               \
  gsblasStatus_t GS_BLAS_CALL(letter##axpy)(gsblasHandle_t handle, GS_BLAS_INT n, const T *alpha,  \
                                            const T *x, GS_BLAS_INT incx, T *y, GS_BLAS_INT incy); \
  gsblasStatus_t GS_BLAS_CALL(letter##copy)(gsblasHandle_t handle, GS_BLAS_INT n, const T *x,      \
                                            GS_BLAS_INT incx, T *y, GS_BLAS_INT incy);             \
  gsblasStatus_t GS_BLAS_CALL(letter##swap)(gsblasHandle_t handle, GS_BLAS_INT n, T * x,           \
                                            GS_BLAS_INT incx, T * y, GS_BLAS_INT incy);            \
  gsblasStatus_t GS_BLAS_CALL(letter##scal)(gsblasHandle_t handle, GS_BLAS_INT n, const T *alpha,  \
                                            T *x, GS_BLAS_INT incx);                               \
  gsblasStatus_t GS_BLAS_CALL(letter##rot)(gsblasHandle_t handle, GS_BLAS_INT n, T * x,            \
                                           GS_BLAS_INT incx, T * y, GS_BLAS_INT incy,              \
                                           const Real *c, const T *s);
GS_BLAS_ALL(S, float, float)
GS_BLAS_ALL(D, double, double)
GS_BLAS_ALL(C, gsComplex, float)
GS_BLAS_ALL(Z, gsDoubleComplex, double)
#undef GS_BLAS_ALL

/* For real numbers. */
#define GS_BLAS_REAL(letter, T)                                                                    \
  gsblasStatus_t GS_BLAS_CALL(letter##dot)(gsblasHandle_t handle, GS_BLAS_INT n, const T *x,       \
                                           GS_BLAS_INT incx, const T *y, GS_BLAS_INT incy,         \
                                           T *result);
GS_BLAS_REAL(S, float)
GS_BLAS_REAL(D, double)
#undef GS_BLAS_REAL

/* For complex numbers. */
#define GS_BLAS_COMPLEX(letter, T)                                                                 \
  gsblasStatus_t GS_BLAS_CALL(letter##dotu)(gsblasHandle_t handle, GS_BLAS_INT n, const T *x,      \
                                            GS_BLAS_INT incx, const T *y, GS_BLAS_INT incy,        \
                                            T *result);                                            \
  gsblasStatus_t GS_BLAS_CALL(letter##dotc)(gsblasHandle_t handle, GS_BLAS_INT n, const T *x,      \
                                            GS_BLAS_INT incx, const T *y, GS_BLAS_INT incy,        \
                                            T *result);
GS_BLAS_COMPLEX(C, gsComplex)
GS_BLAS_COMPLEX(Z, gsDoubleComplex)
#undef GS_BLAS_COMPLEX

/* Complex vectors with real factors. */
gsblasStatus_t GS_BLAS_CALL(Csscal)(gsblasHandle_t handle, GS_BLAS_INT n, const float *alpha,
                                    gsComplex *x, GS_BLAS_INT incx);
gsblasStatus_t GS_BLAS_CALL(Csrot)(gsblasHandle_t handle, GS_BLAS_INT n, gsComplex *x,
                                   GS_BLAS_INT incx, gsComplex *y, GS_BLAS_INT incy, const float *c,
                                   const float *s);
gsblasStatus_t GS_BLAS_CALL(Zdscal)(gsblasHandle_t handle, GS_BLAS_INT n, const double *alpha,
                                    gsDoubleComplex *x, GS_BLAS_INT incx);
gsblasStatus_t GS_BLAS_CALL(Zdrot)(gsblasHandle_t handle, GS_BLAS_INT n, gsDoubleComplex *x,
                                   GS_BLAS_INT incx, gsDoubleComplex *y, GS_BLAS_INT incy,
                                   const double *c, const double *s);

#define GS_BLAS_NORMS(letters, T, Real)                                                            \
  gsblasStatus_t GS_BLAS_CALL(letters##nrm2)(gsblasHandle_t handle, GS_BLAS_INT n, const T *x,     \
                                             GS_BLAS_INT incx, Real *result);                      \
  gsblasStatus_t GS_BLAS_CALL(letters##asum)(gsblasHandle_t handle, GS_BLAS_INT n, const T *x,     \
                                             GS_BLAS_INT incx, Real *result);
GS_BLAS_NORMS(S, float, float)
GS_BLAS_NORMS(D, double, double)
GS_BLAS_NORMS(Sc, gsComplex, float)
GS_BLAS_NORMS(Dz, gsDoubleComplex, double)
#undef GS_BLAS_NORMS

/* Positions count from 1. */
#define GS_BLAS_EXTREMES(letter, T)                                                                \
  gsblasStatus_t GS_BLAS_CALL(I##letter##amax)(gsblasHandle_t handle, GS_BLAS_INT n, const T *x,   \
                                               GS_BLAS_INT incx, GS_BLAS_INT *result);             \
  gsblasStatus_t GS_BLAS_CALL(I##letter##amin)(gsblasHandle_t handle, GS_BLAS_INT n, const T *x,   \
                                               GS_BLAS_INT incx, GS_BLAS_INT *result);
GS_BLAS_EXTREMES(s, float)
GS_BLAS_EXTREMES(d, double)
GS_BLAS_EXTREMES(c, gsComplex)
GS_BLAS_EXTREMES(z, gsDoubleComplex)
#undef GS_BLAS_EXTREMES
