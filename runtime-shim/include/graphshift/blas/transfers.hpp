// Copies of strided vectors and column-major matrices between the host and the device.
#ifndef GRAPHSHIFT_BLAS_TRANSFERS_HPP
#define GRAPHSHIFT_BLAS_TRANSFERS_HPP

#include "../runtime.h"
#include "types.h"

namespace gs::blas {

/// Without a stream the copy blocks.
template <class... Stream>
gsblasStatus_t copy_matrix(int64_t rows, int64_t columns, int64_t bytes, const void *from,
                           int64_t from_step, void *to, int64_t to_step, Stream... stream) {
  if (rows < 0 || columns < 0 || bytes <= 0 || from_step <= 0 || to_step <= 0)
    return GSBLAS_STATUS_INVALID_VALUE;
  if (rows == from_step && rows == to_step) {
    from_step = to_step = rows *= columns;
    columns = 1;
  }
  gsError_t error = gsSuccess;
  if constexpr (sizeof...(stream) == 0)
    error = gsMemcpy2D(to, to_step * bytes, from, from_step * bytes, rows * bytes, columns,
                       gsMemcpyDefault);
  else
    error = gsMemcpy2DAsync(to, to_step * bytes, from, from_step * bytes, rows * bytes, columns,
                            gsMemcpyDefault, stream...);
  return error == gsSuccess ? GSBLAS_STATUS_SUCCESS : GSBLAS_STATUS_MAPPING_ERROR;
}

template <class... Stream>
gsblasStatus_t copy_vector(int64_t n, int64_t bytes, const void *from, int64_t from_step, void *to,
                           int64_t to_step, Stream... stream) {
  return copy_matrix(1, n, bytes, from, from_step, to, to_step, stream...);
}

} // namespace gs::blas

inline gsblasStatus_t gsblasSetVector(int64_t n, int64_t bytes, const void *x, int64_t incx,
                                      void *y, int64_t incy) {
  return gs::blas::copy_vector(n, bytes, x, incx, y, incy);
}
inline gsblasStatus_t gsblasSetMatrix(int64_t rows, int64_t columns, int64_t bytes, const void *a,
                                      int64_t lda, void *b, int64_t ldb) {
  return gs::blas::copy_matrix(rows, columns, bytes, a, lda, b, ldb);
}
inline constexpr auto &gsblasSetVectorAsync = gs::blas::copy_vector<gsStream_t>;
inline constexpr auto &gsblasSetMatrixAsync = gs::blas::copy_matrix<gsStream_t>;

// The pointers say which way a copy goes.
inline constexpr auto &gsblasGetVector = gsblasSetVector;
inline constexpr auto &gsblasGetMatrix = gsblasSetMatrix;
inline constexpr auto &gsblasGetVectorAsync = gsblasSetVectorAsync;
inline constexpr auto &gsblasGetMatrixAsync = gsblasSetMatrixAsync;

#endif
