// Batches of matrices, at a fixed stride or behind an array of pointers on the device.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_BATCHED_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_BATCHED_HPP

#include "level3.hpp"

namespace gs::blas {
namespace {

/// Runs a routine of oneMKL's "group" form, which takes each size and factor as an array, over one
/// group. The arrays are the work's own members, since oneMKL may read them after it returns.
template <class Routine, class... Kept> class one_group {
  template <class T> struct member {
    T *pass(sycl::queue &) { return &kept; }
    T kept;
  };
  template <class T> struct member<T **> {
    T **pass(sycl::queue &) { return kept; }
    T **kept;
  };
  template <class T, class Wanted> struct member<kept_scalar<T, Wanted>> {
    native<Wanted> *pass(sycl::queue &queue) {
      if (kept.on_device || !is_read)
        value = kept.read(queue);
      is_read = true;
      return &value;
    }
    kept_scalar<T, Wanted> kept;
    native<Wanted> value{};
    bool is_read = false;
  };

public:
  one_group(Routine routine, integer size, Kept... kept)
      : routine_(routine), size_(size), members_({kept}...) {}

  void operator()(sycl::queue &queue) {
    std::apply([&](auto &...it) { routine_(queue, it.pass(queue)..., integer(1), &size_); },
               members_);
  }

private:
  Routine routine_;
  integer size_;
  std::tuple<member<Kept>...> members_;
};

template <class T> auto keep(handle, T *const *matrices) {
  using matrix = decltype(keep(nullptr, *matrices));
  return reinterpret_cast<matrix *>(const_cast<T **>(matrices));
}

template <class Routine, class... Arguments>
status call_batch(handle h, bool sizes_fit, integer count, const char *name, Routine routine,
                  Arguments... arguments) {
  const status refusal = check(h, sizes_fit && count >= 0 && (is_valid(arguments) && ...));
  if (refusal || count == 0)
    return refusal;
  return blas::submit(h, name, one_group(routine, count, keep(h, arguments)...));
}

template <class In, class Out = In, class Factor = Out, class Wanted = Factor>
status gemm_batched(handle h, operation transa, operation transb, integer m, integer n, integer k,
                    const Factor *alpha, const In *const *a, integer lda, const In *const *b,
                    integer ldb, const Factor *beta, Out *const *c, integer ldc, integer count) {
  using factor = scalar<Factor, Wanted>;
  return call_batch(h, product_fits(transa, transb, m, n, k, lda, ldb, ldc), count,
                    GS_MKL(gemm_batch), transa, transb, m, n, k, factor{alpha}, a, lda, b, ldb,
                    factor{beta}, c, ldc);
}

template <class T>
status gemv_batched(handle h, operation trans, integer m, integer n, const T *alpha,
                    const T *const *a, integer lda, const T *const *x, integer incx, const T *beta,
                    T *const *y, integer incy, integer count) {
  return call_batch(h, fits(m, n, lda) && incx != 0 && incy != 0, count, GS_MKL(gemv_batch), trans,
                    m, n, scalar{alpha}, a, lda, x, incx, scalar{beta}, y, incy);
}

template <class T>
status trsm_batched(handle h, side_mode side, fill_mode uplo, operation trans, diagonal diag,
                    integer m, integer n, const T *alpha, const T *const *a, integer lda,
                    T *const *b, integer ldb, integer count) {
  return call_batch(h, sides_fit(side, m, n, lda, ldb), count, GS_MKL(trsm_batch), side, uplo,
                    trans, diag, m, n, scalar{alpha}, a, lda, b, ldb);
}

/// oneMKL wants a stride that spans the whole result, so results that interleave, as the heads of
/// an attention layer do, are computed one by one.
template <class In, class Out = In, class Factor = Out, class Wanted = Factor>
status gemm_strided(handle h, operation transa, operation transb, integer m, integer n, integer k,
                    const Factor *alpha, const In *a, integer lda, integer stride_a, const In *b,
                    integer ldb, integer stride_b, const Factor *beta, Out *c, integer ldc,
                    integer stride_c, integer count) {
  using factor = scalar<Factor, Wanted>;
  const auto multiply = [=](sycl::queue &queue, auto transa, auto transb, auto alpha, auto a,
                            auto b, auto beta, auto c) {
    namespace routines = mkl::blas::column_major;
    if (stride_a >= 0 && stride_b >= 0 && stride_c >= ldc * n) {
      routines::gemm_batch(queue, transa, transb, m, n, k, alpha, a, lda, stride_a, b, ldb,
                           stride_b, beta, c, ldc, stride_c, count);
      return;
    }
    for (integer i = 0; i < count; ++i)
      routines::gemm(queue, transa, transb, m, n, k, alpha, a + i * stride_a, lda, b + i * stride_b,
                     ldb, beta, c + i * stride_c, ldc);
  };
  return call(h, product_fits(transa, transb, m, n, k, lda, ldb, ldc) && count >= 0,
              "oneMKL gemm_batch", multiply, transa, transb, factor{alpha}, a, b, factor{beta}, c);
}

template <class T>
status gemv_strided(handle h, operation trans, integer m, integer n, const T *alpha, const T *a,
                    integer lda, integer stride_a, const T *x, integer incx, integer stride_x,
                    const T *beta, T *y, integer incy, integer stride_y, integer count) {
  return call(h, fits(m, n, lda) && incx != 0 && incy != 0 && count >= 0, GS_MKL(gemv_batch), trans,
              m, n, scalar{alpha}, a, lda, stride_a, x, incx, stride_x, scalar{beta}, y, incy,
              stride_y, count);
}

} // namespace
} // namespace gs::blas

GS_BLAS_ALL(gemmBatched, gemm_batched)
GS_BLAS_NAME(HgemmBatched, gemm_batched<gs::half>)
GS_BLAS_ALL(gemmStridedBatched, gemm_strided)
GS_BLAS_NAME(HgemmStridedBatched, gemm_strided<gs::half>)
GS_BLAS_ALL(gemvBatched, gemv_batched)
GS_BLAS_ALL(gemvStridedBatched, gemv_strided)
GS_BLAS_ALL(trsmBatched, trsm_batched)

#endif
