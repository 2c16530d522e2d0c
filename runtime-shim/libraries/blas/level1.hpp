// Level 1: vectors.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_LEVEL1_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_LEVEL1_HPP

#include "call.hpp"

namespace gs::blas {
namespace {

/// At this level a negative length is an empty vector. So is a step below 1, where a call has only
/// one vector.
inline integer length(integer n, integer step = 1) { return n > 0 && step > 0 ? n : 0; }

template <class T, class Alpha = T>
status axpy(handle h, integer n, const Alpha *alpha, const T *x, integer incx, T *y, integer incy) {
  return call(h, true, GS_MKL(axpy), length(n), scalar<Alpha, T>{alpha}, x, incx, y, incy);
}

template <class T, class Alpha = T, class Wanted = Alpha>
status scal(handle h, integer n, const Alpha *alpha, T *x, integer incx) {
  return call(h, true, GS_MKL(scal), length(n, incx), scalar<Alpha, Wanted>{alpha}, x, incx);
}

template <class T> status copy(handle h, integer n, const T *x, integer incx, T *y, integer incy) {
  return call(h, true, GS_MKL(copy), length(n), x, incx, y, incy);
}

template <class T> status swap(handle h, integer n, T *x, integer incx, T *y, integer incy) {
  return call(h, true, GS_MKL(swap), length(n), x, incx, y, incy);
}

template <class T, class Sine = T>
status rot(handle h, integer n, T *x, integer incx, T *y, integer incy, const real<T> *c,
           const Sine *s) {
  return call(h, true, GS_MKL(rot), length(n), x, incx, y, incy, scalar{c}, scalar{s});
}

template <class T>
status dot(handle h, integer n, const T *x, integer incx, const T *y, integer incy, T *result) {
  if constexpr (is_complex<T>)
    return call_for(h, result, GS_MKL(dotu), length(n), x, incx, y, incy);
  else
    return call_for(h, result, GS_MKL(dot), length(n), x, incx, y, incy);
}

template <class T>
status dotc(handle h, integer n, const T *x, integer incx, const T *y, integer incy, T *result) {
  if constexpr (is_complex<T>)
    return call_for(h, result, GS_MKL(dotc), length(n), x, incx, y, incy);
  else
    return dot(h, n, x, incx, y, incy, result);
}

template <class T> status nrm2(handle h, integer n, const T *x, integer incx, real<T> *result) {
  return call_for(h, result, GS_MKL(nrm2), length(n, incx), x, incx);
}

template <class T> status asum(handle h, integer n, const T *x, integer incx, real<T> *result) {
  return call_for(h, result, GS_MKL(asum), length(n, incx), x, incx);
}

/// Positions count from 1.
template <class T, class Position, bool Largest>
status extreme(handle h, integer n, const T *x, integer incx, Position *result) {
  const auto find = [](sycl::queue &queue, auto... passed) {
    if constexpr (Largest)
      return mkl::blas::column_major::iamax(queue, passed..., mkl::index_base::one);
    else
      return mkl::blas::column_major::iamin(queue, passed..., mkl::index_base::one);
  };
  return call_for(h, result, Largest ? "oneMKL iamax" : "oneMKL iamin", find, length(n, incx), x,
                  incx);
}

} // namespace
} // namespace gs::blas

GS_BLAS_ALL(axpy, axpy)
GS_BLAS_ALL(copy, copy)
GS_BLAS_ALL(swap, swap)
GS_BLAS_ALL(scal, scal)
GS_BLAS_NAME(Csscal, scal<gsComplex, float>)
GS_BLAS_NAME(Zdscal, scal<gsDoubleComplex, double>)
GS_BLAS_ALL(rot, rot)
GS_BLAS_NAME(Csrot, rot<gsComplex, float>)
GS_BLAS_NAME(Zdrot, rot<gsDoubleComplex, double>)
GS_BLAS_REAL(dot, dot)
GS_BLAS_COMPLEX(dotu, dot)
GS_BLAS_COMPLEX(dotc, dotc)
GS_BLAS_REAL(nrm2, nrm2)
GS_BLAS_NAME(Scnrm2, nrm2<gsComplex>)
GS_BLAS_NAME(Dznrm2, nrm2<gsDoubleComplex>)
GS_BLAS_REAL(asum, asum)
GS_BLAS_NAME(Scasum, asum<gsComplex>)
GS_BLAS_NAME(Dzasum, asum<gsDoubleComplex>)

#define GS_BLAS_EXTREMES(letter, T)                                                                \
  GS_BLAS_DEFINE(I##letter##amax, extreme<T, int, true>)                                           \
  GS_BLAS_DEFINE(I##letter##amin, extreme<T, int, false>)                                          \
  GS_BLAS_DEFINE(I##letter##amax_64, extreme<T, int64_t, true>)                                    \
  GS_BLAS_DEFINE(I##letter##amin_64, extreme<T, int64_t, false>)
GS_BLAS_EXTREMES(s, float)
GS_BLAS_EXTREMES(d, double)
GS_BLAS_EXTREMES(c, gsComplex)
GS_BLAS_EXTREMES(z, gsDoubleComplex)
#undef GS_BLAS_EXTREMES

#endif
