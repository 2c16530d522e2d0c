// Level 2: a matrix and vectors.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_LEVEL2_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_LEVEL2_HPP

#include "call.hpp"

namespace gs::blas {
namespace {

template <class T>
status gemv(handle h, operation trans, integer m, integer n, const T *alpha, const T *a,
            integer lda, const T *x, integer incx, const T *beta, T *y, integer incy) {
  // Unlike BLAS, cuBLAS takes a negative size for an empty matrix.
  if (m <= 0 || n <= 0)
    return check(h, true);
  return call(h, fits(m, n, lda) && incx != 0 && incy != 0, GS_MKL(gemv), trans, m, n,
              scalar{alpha}, a, lda, x, incx, scalar{beta}, y, incy);
}

template <class T>
status gbmv(handle h, operation trans, integer m, integer n, integer kl, integer ku, const T *alpha,
            const T *a, integer lda, const T *x, integer incx, const T *beta, T *y, integer incy) {
  return call(
      h, m >= 0 && kl >= 0 && ku >= 0 && fits(kl + ku + 1, n, lda) && incx != 0 && incy != 0,
      GS_MKL(gbmv), trans, m, n, kl, ku, scalar{alpha}, a, lda, x, incx, scalar{beta}, y, incy);
}

template <class T>
status ger(handle h, integer m, integer n, const T *alpha, const T *x, integer incx, const T *y,
           integer incy, T *a, integer lda) {
  return call(h, fits(m, n, lda) && incx != 0 && incy != 0, GS_MKL(ger), m, n, scalar{alpha}, x,
              incx, y, incy, a, lda);
}

template <class T>
status geru(handle h, integer m, integer n, const T *alpha, const T *x, integer incx, const T *y,
            integer incy, T *a, integer lda) {
  return call(h, fits(m, n, lda) && incx != 0 && incy != 0, GS_MKL(geru), m, n, scalar{alpha}, x,
              incx, y, incy, a, lda);
}

template <class T>
status gerc(handle h, integer m, integer n, const T *alpha, const T *x, integer incx, const T *y,
            integer incy, T *a, integer lda) {
  return call(h, fits(m, n, lda) && incx != 0 && incy != 0, GS_MKL(gerc), m, n, scalar{alpha}, x,
              incx, y, incy, a, lda);
}

template <class T>
status symv(handle h, fill_mode uplo, integer n, const T *alpha, const T *a, integer lda,
            const T *x, integer incx, const T *beta, T *y, integer incy) {
  return call(h, fits(n, n, lda) && incx != 0 && incy != 0, GS_MKL(symv), uplo, n, scalar{alpha}, a,
              lda, x, incx, scalar{beta}, y, incy);
}

template <class T>
status hemv(handle h, fill_mode uplo, integer n, const T *alpha, const T *a, integer lda,
            const T *x, integer incx, const T *beta, T *y, integer incy) {
  return call(h, fits(n, n, lda) && incx != 0 && incy != 0, GS_MKL(hemv), uplo, n, scalar{alpha}, a,
              lda, x, incx, scalar{beta}, y, incy);
}

template <class T>
status sbmv(handle h, fill_mode uplo, integer n, integer k, const T *alpha, const T *a, integer lda,
            const T *x, integer incx, const T *beta, T *y, integer incy) {
  return call(h, k >= 0 && fits(k + 1, n, lda) && incx != 0 && incy != 0, GS_MKL(sbmv), uplo, n, k,
              scalar{alpha}, a, lda, x, incx, scalar{beta}, y, incy);
}

template <class T>
status hbmv(handle h, fill_mode uplo, integer n, integer k, const T *alpha, const T *a, integer lda,
            const T *x, integer incx, const T *beta, T *y, integer incy) {
  return call(h, k >= 0 && fits(k + 1, n, lda) && incx != 0 && incy != 0, GS_MKL(hbmv), uplo, n, k,
              scalar{alpha}, a, lda, x, incx, scalar{beta}, y, incy);
}

template <class T>
status spmv(handle h, fill_mode uplo, integer n, const T *alpha, const T *a, const T *x,
            integer incx, const T *beta, T *y, integer incy) {
  return call(h, n >= 0 && incx != 0 && incy != 0, GS_MKL(spmv), uplo, n, scalar{alpha}, a, x, incx,
              scalar{beta}, y, incy);
}

template <class T>
status hpmv(handle h, fill_mode uplo, integer n, const T *alpha, const T *a, const T *x,
            integer incx, const T *beta, T *y, integer incy) {
  return call(h, n >= 0 && incx != 0 && incy != 0, GS_MKL(hpmv), uplo, n, scalar{alpha}, a, x, incx,
              scalar{beta}, y, incy);
}

template <class T>
status syr(handle h, fill_mode uplo, integer n, const T *alpha, const T *x, integer incx, T *a,
           integer lda) {
  return call(h, fits(n, n, lda) && incx != 0, GS_MKL(syr), uplo, n, scalar{alpha}, x, incx, a,
              lda);
}

template <class T>
status her(handle h, fill_mode uplo, integer n, const real<T> *alpha, const T *x, integer incx,
           T *a, integer lda) {
  return call(h, fits(n, n, lda) && incx != 0, GS_MKL(her), uplo, n, scalar{alpha}, x, incx, a,
              lda);
}

template <class T>
status spr(handle h, fill_mode uplo, integer n, const T *alpha, const T *x, integer incx, T *a) {
  return call(h, n >= 0 && incx != 0, GS_MKL(spr), uplo, n, scalar{alpha}, x, incx, a);
}

template <class T>
status hpr(handle h, fill_mode uplo, integer n, const real<T> *alpha, const T *x, integer incx,
           T *a) {
  return call(h, n >= 0 && incx != 0, GS_MKL(hpr), uplo, n, scalar{alpha}, x, incx, a);
}

template <class T>
status syr2(handle h, fill_mode uplo, integer n, const T *alpha, const T *x, integer incx,
            const T *y, integer incy, T *a, integer lda) {
  return call(h, fits(n, n, lda) && incx != 0 && incy != 0, GS_MKL(syr2), uplo, n, scalar{alpha}, x,
              incx, y, incy, a, lda);
}

template <class T>
status her2(handle h, fill_mode uplo, integer n, const T *alpha, const T *x, integer incx,
            const T *y, integer incy, T *a, integer lda) {
  return call(h, fits(n, n, lda) && incx != 0 && incy != 0, GS_MKL(her2), uplo, n, scalar{alpha}, x,
              incx, y, incy, a, lda);
}

template <class T>
status spr2(handle h, fill_mode uplo, integer n, const T *alpha, const T *x, integer incx,
            const T *y, integer incy, T *a) {
  return call(h, n >= 0 && incx != 0 && incy != 0, GS_MKL(spr2), uplo, n, scalar{alpha}, x, incx, y,
              incy, a);
}

template <class T>
status hpr2(handle h, fill_mode uplo, integer n, const T *alpha, const T *x, integer incx,
            const T *y, integer incy, T *a) {
  return call(h, n >= 0 && incx != 0 && incy != 0, GS_MKL(hpr2), uplo, n, scalar{alpha}, x, incx, y,
              incy, a);
}

template <class T>
status trmv(handle h, fill_mode uplo, operation trans, diagonal diag, integer n, const T *a,
            integer lda, T *x, integer incx) {
  return call(h, fits(n, n, lda) && incx != 0, GS_MKL(trmv), uplo, trans, diag, n, a, lda, x, incx);
}

template <class T>
status trsv(handle h, fill_mode uplo, operation trans, diagonal diag, integer n, const T *a,
            integer lda, T *x, integer incx) {
  return call(h, fits(n, n, lda) && incx != 0, GS_MKL(trsv), uplo, trans, diag, n, a, lda, x, incx);
}

template <class T>
status tbmv(handle h, fill_mode uplo, operation trans, diagonal diag, integer n, integer k,
            const T *a, integer lda, T *x, integer incx) {
  return call(h, k >= 0 && fits(k + 1, n, lda) && incx != 0, GS_MKL(tbmv), uplo, trans, diag, n, k,
              a, lda, x, incx);
}

template <class T>
status tbsv(handle h, fill_mode uplo, operation trans, diagonal diag, integer n, integer k,
            const T *a, integer lda, T *x, integer incx) {
  return call(h, k >= 0 && fits(k + 1, n, lda) && incx != 0, GS_MKL(tbsv), uplo, trans, diag, n, k,
              a, lda, x, incx);
}

template <class T>
status tpmv(handle h, fill_mode uplo, operation trans, diagonal diag, integer n, const T *a, T *x,
            integer incx) {
  return call(h, n >= 0 && incx != 0, GS_MKL(tpmv), uplo, trans, diag, n, a, x, incx);
}

template <class T>
status tpsv(handle h, fill_mode uplo, operation trans, diagonal diag, integer n, const T *a, T *x,
            integer incx) {
  return call(h, n >= 0 && incx != 0, GS_MKL(tpsv), uplo, trans, diag, n, a, x, incx);
}

} // namespace
} // namespace gs::blas

GS_BLAS_ALL(gemv, gemv)
GS_BLAS_ALL(gbmv, gbmv)
GS_BLAS_REAL(ger, ger)
GS_BLAS_COMPLEX(geru, geru)
GS_BLAS_COMPLEX(gerc, gerc)
GS_BLAS_ALL(symv, symv)
GS_BLAS_COMPLEX(hemv, hemv)
GS_BLAS_REAL(sbmv, sbmv)
GS_BLAS_COMPLEX(hbmv, hbmv)
GS_BLAS_REAL(spmv, spmv)
GS_BLAS_COMPLEX(hpmv, hpmv)
GS_BLAS_ALL(syr, syr)
GS_BLAS_COMPLEX(her, her)
GS_BLAS_REAL(spr, spr)
GS_BLAS_COMPLEX(hpr, hpr)
GS_BLAS_ALL(syr2, syr2)
GS_BLAS_COMPLEX(her2, her2)
GS_BLAS_REAL(spr2, spr2)
GS_BLAS_COMPLEX(hpr2, hpr2)
GS_BLAS_ALL(trmv, trmv)
GS_BLAS_ALL(trsv, trsv)
GS_BLAS_ALL(tbmv, tbmv)
GS_BLAS_ALL(tbsv, tbsv)
GS_BLAS_ALL(tpmv, tpmv)
GS_BLAS_ALL(tpsv, tpsv)

#endif
