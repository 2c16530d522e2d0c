// Copies of strided vectors and column-major matrices between the host and the device.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_TRANSFERS_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_TRANSFERS_HPP

#include "names.hpp"

namespace gs::blas {
namespace {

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

} // namespace
} // namespace gs::blas

#define GS_BLAS_TRANSFER(name, routine)                                                            \
  GS_DEFINE(gsblas##name, gs::blas::routine) GS_DEFINE(gsblas##name##_64, gs::blas::routine)

// The pointers say which way a copy goes.
GS_BLAS_TRANSFER(SetVector, copy_vector<>)
GS_BLAS_TRANSFER(GetVector, copy_vector<>)
GS_BLAS_TRANSFER(SetMatrix, copy_matrix<>)
GS_BLAS_TRANSFER(GetMatrix, copy_matrix<>)
GS_BLAS_TRANSFER(SetVectorAsync, copy_vector<gsStream_t>)
GS_BLAS_TRANSFER(GetVectorAsync, copy_vector<gsStream_t>)
GS_BLAS_TRANSFER(SetMatrixAsync, copy_matrix<gsStream_t>)
GS_BLAS_TRANSFER(GetMatrixAsync, copy_matrix<gsStream_t>)

#endif
