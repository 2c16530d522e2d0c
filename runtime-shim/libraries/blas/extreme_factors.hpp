// oneMKL takes the factors of a half result as half, where cuBLAS takes float. Factors outside
// half's range are therefore applied on the host.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_EXTREME_FACTORS_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_EXTREME_FACTORS_HPP

#include "batched.hpp"
#include "level1.hpp"

namespace gs::blas {
namespace {

template <class... Factors> bool has_extreme(handle h, Factors... factors) {
  return h && h->pointer_mode == GSBLAS_POINTER_MODE_HOST && (factors && ...) &&
         !(half_holds(*factors) && ...);
}

inline std::vector<half> packed(sycl::queue &queue, const half *from, integer rows, integer columns,
                                integer leading) {
  std::vector<half> items(rows * columns);
  const size_t width = rows * sizeof(half);
  queue.ext_oneapi_memcpy2d(items.data(), width, from, leading * sizeof(half), width, columns)
      .wait_and_throw();
  return items;
}

/// Replaces each item by `update(its place when packed, its value)`.
template <class Update>
void update_on_host(sycl::queue &queue, half *matrix, integer rows, integer columns,
                    integer leading, Update update) {
  std::vector<half> items = packed(queue, matrix, rows, columns, leading);
  for (size_t at = 0; at < items.size(); ++at)
    items[at] = half(update(at, float(items[at])));
  const size_t width = rows * sizeof(half);
  queue.ext_oneapi_memcpy2d(matrix, leading * sizeof(half), items.data(), width, width, columns)
      .wait_and_throw();
}

inline status scal_half(handle h, integer n, const float *alpha, half *x, integer incx) {
  if (!has_extreme(h, alpha))
    return scal<half, float, half>(h, n, alpha, x, incx);
  if (!length(n, incx))
    return GSBLAS_STATUS_SUCCESS;
  return blas::submit(h, "scal on the host", [=, alpha = *alpha](sycl::queue &queue) {
    update_on_host(queue, x, 1, n, incx, [&](size_t, float value) { return alpha * value; });
  });
}

inline status axpy_half(handle h, integer n, const float *alpha, const half *x, integer incx,
                        half *y, integer incy) {
  if (!has_extreme(h, alpha) || !incx || !incy)
    return axpy<half, float>(h, n, alpha, x, incx, y, incy);
  if (n <= 0)
    return GSBLAS_STATUS_SUCCESS;
  return blas::submit(h, "axpy on the host", [=, alpha = *alpha](sycl::queue &queue) {
    const std::vector<half> terms = packed(queue, x, 1, n, std::abs(incx));
    update_on_host(queue, y, 1, n, std::abs(incy), [&](size_t at, float value) {
      return alpha * float(terms[(incx < 0) == (incy < 0) ? at : n - 1 - at]) + value;
    });
  });
}

inline status gemm_strided_half(handle h, operation transa, operation transb, integer m, integer n,
                                integer k, const float *alpha, const half *a, integer lda,
                                integer stride_a, const half *b, integer ldb, integer stride_b,
                                const float *beta, half *c, integer ldc, integer stride_c,
                                integer count) {
  if (!has_extreme(h, alpha, beta) || !product_fits(transa, transb, m, n, k, lda, ldb, ldc) ||
      count < 0)
    return gemm_strided<half, half, float, half>(h, transa, transb, m, n, k, alpha, a, lda,
                                                 stride_a, b, ldb, stride_b, beta, c, ldc, stride_c,
                                                 count);
  if (!m || !n)
    return GSBLAS_STATUS_SUCCESS;
  return blas::submit(
      h, "oneMKL gemm",
      [=, alpha = *alpha, beta = *beta, transa = keep(h, transa), transb = keep(h, transb),
       a = keep(h, a), b = keep(h, b)](sycl::queue &queue) {
        const onemkl::scratch<float> product(queue, m * n);
        for (integer i = 0; i < count; ++i) {
          mkl::blas::column_major::gemm(queue, transa, transb, m, n, k, alpha, a + i * stride_a,
                                        lda, b + i * stride_b, ldb, 0.0f, product.get(), m)
              .wait_and_throw();
          const std::vector<float> sums = onemkl::download<float>(queue, product.get(), m * n);
          update_on_host(queue, c + i * stride_c, m, n, ldc, [&](size_t at, float value) {
            return sums[at] + (beta == 0 ? 0 : beta * value);
          });
        }
      });
}

inline status gemm_half(handle h, operation transa, operation transb, integer m, integer n,
                        integer k, const float *alpha, const half *a, integer lda, const half *b,
                        integer ldb, const float *beta, half *c, integer ldc) {
  if (has_extreme(h, alpha, beta))
    return gemm_strided_half(h, transa, transb, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc,
                             0, 1);
  return gemm<half, half, float, half>(h, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c,
                                       ldc);
}

} // namespace
} // namespace gs::blas

#endif
