// Level 3: matrices.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_LEVEL3_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_LEVEL3_HPP

#include "call.hpp"

namespace gs::blas {
namespace {

/// The place in BLAS's gemm of the first parameter that is not valid, or else 0.
inline int bad_gemm_parameter(operation transa, operation transb, integer m, integer n, integer k,
                              integer lda, integer ldb, integer ldc) {
  const std::pair<int, bool> checks[] = {{1, is_valid(transa)},
                                         {2, is_valid(transb)},
                                         {3, m >= 0},
                                         {4, n >= 0},
                                         {5, k >= 0},
                                         {8, fits(transa, m, k, lda)},
                                         {10, fits(transb, k, n, ldb)},
                                         {13, fits(m, n, ldc)}};
  for (const auto &[place, holds] : checks)
    if (!holds)
      return place;
  return 0;
}

template <class... Arguments> bool product_fits(Arguments... arguments) {
  return bad_gemm_parameter(arguments...) == 0;
}

/// Whether a square matrix can stand on this side of an m by n one.
inline bool sides_fit(side_mode side, integer m, integer n, integer lda, integer ldb) {
  return fits(side == GSBLAS_SIDE_LEFT ? m : n, 0, lda) && fits(m, n, ldb);
}

/// Whether a host scalar is known to be zero.
template <class T> bool is_zero(handle h, const T *factor) {
  return h && factor && h->pointer_mode == GSBLAS_POINTER_MODE_HOST &&
         *keep(h, factor) == native<T>();
}

/// The factors are given as `Factor`, and oneMKL wants them as `Wanted`.
template <class In, class Out = In, class Factor = Out, class Wanted = Factor>
status gemm(handle h, operation transa, operation transb, integer m, integer n, integer k,
            const Factor *alpha, const In *a, integer lda, const In *b, integer ldb,
            const Factor *beta, Out *c, integer ldc) {
  using factor = scalar<Factor, Wanted>;
  if constexpr (sizeof(real<In>) >= sizeof(float)) {
    if (const int place = bad_gemm_parameter(transa, transb, m, n, k, lda, ldb, ldc); place && h)
      name_bad_parameter<In>("GEMM", place);
  }
  return call(h, product_fits(transa, transb, m, n, k, lda, ldb, ldc), GS_MKL(gemm), transa, transb,
              m, n, k, factor{alpha}, a, lda, b, ldb, factor{beta}, c, ldc);
}

template <class T>
status symm(handle h, side_mode side, fill_mode uplo, integer m, integer n, const T *alpha,
            const T *a, integer lda, const T *b, integer ldb, const T *beta, T *c, integer ldc) {
  return call(h, sides_fit(side, m, n, lda, ldb) && fits(m, n, ldc), GS_MKL(symm), side, uplo, m, n,
              scalar{alpha}, a, lda, b, ldb, scalar{beta}, c, ldc);
}

template <class T>
status hemm(handle h, side_mode side, fill_mode uplo, integer m, integer n, const T *alpha,
            const T *a, integer lda, const T *b, integer ldb, const T *beta, T *c, integer ldc) {
  return call(h, sides_fit(side, m, n, lda, ldb) && fits(m, n, ldc), GS_MKL(hemm), side, uplo, m, n,
              scalar{alpha}, a, lda, b, ldb, scalar{beta}, c, ldc);
}

template <class T>
status syrk(handle h, fill_mode uplo, operation trans, integer n, integer k, const T *alpha,
            const T *a, integer lda, const T *beta, T *c, integer ldc) {
  return call(h, fits(trans, n, k, lda) && fits(n, n, ldc), GS_MKL(syrk), uplo, trans, n, k,
              scalar{alpha}, a, lda, scalar{beta}, c, ldc);
}

template <class T>
status herk(handle h, fill_mode uplo, operation trans, integer n, integer k, const real<T> *alpha,
            const T *a, integer lda, const real<T> *beta, T *c, integer ldc) {
  return call(h, fits(trans, n, k, lda) && fits(n, n, ldc), GS_MKL(herk), uplo, trans, n, k,
              scalar{alpha}, a, lda, scalar{beta}, c, ldc);
}

template <class T>
status syr2k(handle h, fill_mode uplo, operation trans, integer n, integer k, const T *alpha,
             const T *a, integer lda, const T *b, integer ldb, const T *beta, T *c, integer ldc) {
  return call(h, fits(trans, n, k, lda) && fits(trans, n, k, ldb) && fits(n, n, ldc), GS_MKL(syr2k),
              uplo, trans, n, k, scalar{alpha}, a, lda, b, ldb, scalar{beta}, c, ldc);
}

template <class T>
status her2k(handle h, fill_mode uplo, operation trans, integer n, integer k, const T *alpha,
             const T *a, integer lda, const T *b, integer ldb, const real<T> *beta, T *c,
             integer ldc) {
  return call(h, fits(trans, n, k, lda) && fits(trans, n, k, ldb) && fits(n, n, ldc), GS_MKL(her2k),
              uplo, trans, n, k, scalar{alpha}, a, lda, b, ldb, scalar{beta}, c, ldc);
}

template <class T>
status trsm(handle h, side_mode side, fill_mode uplo, operation trans, diagonal diag, integer m,
            integer n, const T *alpha, const T *a, integer lda, T *b, integer ldb) {
  return call(h, sides_fit(side, m, n, lda, ldb), GS_MKL(trsm), side, uplo, trans, diag, m, n,
              scalar{alpha}, a, lda, b, ldb);
}

/// Unlike BLAS's, this writes to a third matrix, which may be the second.
template <class T>
status trmm(handle h, side_mode side, fill_mode uplo, operation trans, diagonal diag, integer m,
            integer n, const T *alpha, const T *a, integer lda, const T *b, integer ldb, T *c,
            integer ldc) {
  const bool sizes_fit = sides_fit(side, m, n, lda, ldb) && fits(m, n, ldc);
  if (b == c)
    return call(h, sizes_fit, GS_MKL(trmm), side, uplo, trans, diag, m, n, scalar{alpha}, a, lda, c,
                ldc);
  return call(h, sizes_fit, GS_MKL(trmm), side, uplo, trans, diag, m, n, scalar{alpha}, a, lda, b,
              ldb, native<T>(), c, ldc);
}

/// c = alpha * op(a)
template <class T>
void scaled_copy(sycl::queue &queue, mkl::transpose trans, integer m, integer n, T alpha,
                 const T *a, integer lda, T *c, integer ldc) {
  if (trans != mkl::transpose::nontrans)
    std::swap(m, n);
  if (a == c)
    mkl::blas::column_major::imatcopy(queue, trans, m, n, alpha, c, lda, ldc);
  else
    mkl::blas::column_major::omatcopy(queue, trans, m, n, alpha, a, lda, c, ldc);
}

/// A matrix whose factor is zero need not exist, which is how programs transpose. oneMKL would
/// read it, so factors on the device are fetched at each launch.
template <class T>
status geam(handle h, operation transa, operation transb, integer m, integer n, const T *alpha,
            const T *a, integer lda, const T *beta, const T *b, integer ldb, T *c, integer ldc) {
  const auto term_fits = [=](const T *factor, operation trans, const T *items, integer leading) {
    return factor && is_valid(trans) &&
           (is_zero(h, factor) || (fits(trans, m, n, leading) &&
                                   (items != c || (trans == GSBLAS_OP_N && leading == ldc))));
  };
  if (const status refusal = check(h, term_fits(alpha, transa, a, lda) &&
                                          term_fits(beta, transb, b, ldb) && fits(m, n, ldc)))
    return refusal;
  const auto work = [=, alpha = keep(h, scalar{alpha}), beta = keep(h, scalar{beta}),
                     transa = keep(h, transa), transb = keep(h, transb), a = keep(h, a),
                     b = keep(h, b), c = keep(h, c)](sycl::queue &queue) {
    const native<T> first = alpha.read(queue), second = beta.read(queue), zero{};
    constexpr auto plain = mkl::transpose::nontrans;
    // A product with no terms clears its result.
    if (first == zero && second == zero)
      mkl::blas::column_major::gemm(queue, plain, plain, m, n, 0, zero, c, ldc, c, 1, zero, c, ldc);
    else if (second == zero)
      scaled_copy(queue, transa, m, n, first, a, lda, c, ldc);
    else if (first == zero)
      scaled_copy(queue, transb, m, n, second, b, ldb, c, ldc);
    else
      mkl::blas::column_major::omatadd(queue, transa, transb, m, n, first, a, lda, second, b, ldb,
                                       c, ldc);
  };
  return blas::submit(h, "oneMKL omatadd", work);
}

template <class T>
status dgmm(handle h, side_mode side, integer m, integer n, const T *a, integer lda, const T *x,
            integer incx, T *c, integer ldc) {
  const bool sizes_fit = fits(m, n, lda) && fits(m, n, ldc);
  // oneMKL refuses a step of 0, which makes the diagonal one factor.
  if (const kept_scalar<T, T> factor{keep(h, x), {}}; incx == 0)
    return a == c ? call(h, sizes_fit, GS_MKL(imatcopy), GSBLAS_OP_N, m, n, factor, c, lda, ldc)
                  : call(h, sizes_fit, GS_MKL(omatcopy), GSBLAS_OP_N, m, n, factor, a, lda, c, ldc);
  return call(h, sizes_fit, GS_MKL(dgmm), side, m, n, a, lda, x, incx, c, ldc);
}

} // namespace
} // namespace gs::blas

GS_BLAS_ALL(gemm, gemm)
GS_BLAS_NAME(Hgemm, gemm<gs::half>)
GS_BLAS_COMPLEX(gemm3m, gemm)
GS_BLAS_ALL(symm, symm)
GS_BLAS_COMPLEX(hemm, hemm)
GS_BLAS_ALL(syrk, syrk)
GS_BLAS_COMPLEX(herk, herk)
GS_BLAS_ALL(syr2k, syr2k)
GS_BLAS_COMPLEX(her2k, her2k)
GS_BLAS_ALL(trsm, trsm)
GS_BLAS_ALL(trmm, trmm)
GS_BLAS_ALL(geam, geam)
GS_BLAS_ALL(dgmm, dgmm)

#endif
