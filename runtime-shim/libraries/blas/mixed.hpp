// The "Ex" calls, whose element types are arguments. Other mixtures than these are not supported.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_MIXED_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_MIXED_HPP

#include "extreme_factors.hpp"

#include <optional>

namespace gs::blas {
namespace {

/// Lets a `void *` argument become whichever pointer the chosen routine takes.
struct untyped {
  template <class T> operator T *() const { return static_cast<T *>(const_cast<void *>(address)); }
  const void *address;
};

template <class... T> struct types {};

/// The real type that sums are kept in, if the compute type is one.
inline std::optional<gsDataType> sum_type(gsblasComputeType_t compute) {
  switch (compute) {
  case GSBLAS_COMPUTE_16F:
  case GSBLAS_COMPUTE_16F_PEDANTIC:
    return GS_R_16F;
  case GSBLAS_COMPUTE_32F:
  case GSBLAS_COMPUTE_32F_PEDANTIC:
  case GSBLAS_COMPUTE_32F_FAST_16F:
  case GSBLAS_COMPUTE_32F_FAST_16BF:
  case GSBLAS_COMPUTE_32F_FAST_TF32:
  case GSBLAS_COMPUTE_32F_EMULATED_16BFX9:
    return GS_R_32F;
  case GSBLAS_COMPUTE_64F:
  case GSBLAS_COMPUTE_64F_PEDANTIC:
    return GS_R_64F;
  case GSBLAS_COMPUTE_32I:
  case GSBLAS_COMPUTE_32I_PEDANTIC:
    return GS_R_32I;
  }
  return std::nullopt;
}

/// Calls `routine` with the template arguments of `gemm` for these types.
template <class Routine>
status with_product_types(gsDataType a, gsDataType b, gsDataType c, gsblasComputeType_t compute,
                          Routine routine) {
  const auto are = [&](gsDataType in, gsDataType out, gsDataType sum) {
    return a == in && b == in && c == out && sum_type(compute) == sum;
  };
  if (are(GS_R_32F, GS_R_32F, GS_R_32F))
    return routine(types<float>());
  if (are(GS_R_64F, GS_R_64F, GS_R_64F))
    return routine(types<double>());
  if (are(GS_C_32F, GS_C_32F, GS_R_32F))
    return routine(types<gsComplex>());
  if (are(GS_C_64F, GS_C_64F, GS_R_64F))
    return routine(types<gsDoubleComplex>());
  if (are(GS_R_16F, GS_R_16F, GS_R_16F))
    return routine(types<half>());
  if (are(GS_R_16F, GS_R_16F, GS_R_32F))
    return routine(types<half, half, float, half>());
  if (are(GS_R_16F, GS_R_32F, GS_R_32F))
    return routine(types<half, float>());
  if (are(GS_R_16BF, GS_R_16BF, GS_R_32F))
    return routine(types<bfloat16, bfloat16, float>());
  if (are(GS_R_16BF, GS_R_32F, GS_R_32F))
    return routine(types<bfloat16, float>());
  if (are(GS_R_8I, GS_R_32F, GS_R_32F))
    return routine(types<int8_t, float>());
  if (are(GS_R_8I, GS_R_32I, GS_R_32I))
    return routine(types<int8_t, int32_t, int32_t, float>());
  return GSBLAS_STATUS_NOT_SUPPORTED;
}

/// Calls `routine` with the type of a vector's elements and the type that it is computed in.
template <class Routine>
status with_vector_types(gsDataType type, bool others_match, Routine routine) {
  if (!others_match)
    return GSBLAS_STATUS_NOT_SUPPORTED;
  switch (type) {
  case GS_R_16F:
    return routine(half(), float());
  case GS_R_16BF:
    return routine(bfloat16(), float());
  case GS_R_32F:
    return routine(float(), float());
  case GS_R_64F:
    return routine(double(), double());
  case GS_C_32F:
    return routine(gsComplex(), gsComplex());
  case GS_C_64F:
    return routine(gsDoubleComplex(), gsDoubleComplex());
  default:
    return GSBLAS_STATUS_NOT_SUPPORTED;
  }
}

inline gsDataType computed_as(gsDataType type) {
  return type == GS_R_16F || type == GS_R_16BF ? GS_R_32F : type;
}

inline gsDataType real_part(gsDataType type) {
  return type == GS_C_32F ? GS_R_32F : type == GS_C_64F ? GS_R_64F : type;
}

template <class... T> auto &gemm_for(types<T...>) { return gemm<T...>; }
template <class... T> auto &gemm_batched_for(types<T...>) { return gemm_batched<T...>; }
template <class... T> auto &gemm_strided_for(types<T...>) { return gemm_strided<T...>; }
inline auto &gemm_for(types<half, half, float, half>) { return gemm_half; }
inline auto &gemm_strided_for(types<half, half, float, half>) { return gemm_strided_half; }

inline status gemm_ex(handle h, operation transa, operation transb, integer m, integer n, integer k,
                      const void *alpha, const void *a, gsDataType a_type, integer lda,
                      const void *b, gsDataType b_type, integer ldb, const void *beta, void *c,
                      gsDataType c_type, integer ldc, gsblasComputeType_t compute,
                      gsblasGemmAlgo_t) {
  return with_product_types(a_type, b_type, c_type, compute, [&](auto chosen) {
    return gemm_for(chosen)(h, transa, transb, m, n, k, untyped{alpha}, untyped{a}, lda, untyped{b},
                            ldb, untyped{beta}, untyped{c}, ldc);
  });
}

inline status sgemm_ex(handle h, operation transa, operation transb, integer m, integer n,
                       integer k, const float *alpha, const void *a, gsDataType a_type, integer lda,
                       const void *b, gsDataType b_type, integer ldb, const float *beta, void *c,
                       gsDataType c_type, integer ldc) {
  return gemm_ex(h, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c, c_type,
                 ldc, GSBLAS_COMPUTE_32F, GSBLAS_GEMM_DEFAULT);
}

inline status gemm_batched_ex(handle h, operation transa, operation transb, integer m, integer n,
                              integer k, const void *alpha, const void *const *a, gsDataType a_type,
                              integer lda, const void *const *b, gsDataType b_type, integer ldb,
                              const void *beta, void *const *c, gsDataType c_type, integer ldc,
                              integer count, gsblasComputeType_t compute, gsblasGemmAlgo_t) {
  return with_product_types(a_type, b_type, c_type, compute, [&](auto chosen) {
    return gemm_batched_for(chosen)(h, transa, transb, m, n, k, untyped{alpha}, untyped{a}, lda,
                                    untyped{b}, ldb, untyped{beta}, untyped{c}, ldc, count);
  });
}

inline status gemm_strided_ex(handle h, operation transa, operation transb, integer m, integer n,
                              integer k, const void *alpha, const void *a, gsDataType a_type,
                              integer lda, integer stride_a, const void *b, gsDataType b_type,
                              integer ldb, integer stride_b, const void *beta, void *c,
                              gsDataType c_type, integer ldc, integer stride_c, integer count,
                              gsblasComputeType_t compute, gsblasGemmAlgo_t) {
  return with_product_types(a_type, b_type, c_type, compute, [&](auto chosen) {
    return gemm_strided_for(chosen)(h, transa, transb, m, n, k, untyped{alpha}, untyped{a}, lda,
                                    stride_a, untyped{b}, ldb, stride_b, untyped{beta}, untyped{c},
                                    ldc, stride_c, count);
  });
}

template <bool Conjugate>
status dot_ex(handle h, integer n, const void *x, gsDataType type, integer incx, const void *y,
              gsDataType y_type, integer incy, void *result, gsDataType result_type,
              gsDataType execution) {
  const bool match = y_type == type && result_type == type && execution == computed_as(type);
  return with_vector_types(type, match, [&](auto item, auto) {
    const auto routine = Conjugate ? dotc<decltype(item)> : dot<decltype(item)>;
    return routine(h, n, untyped{x}, incx, untyped{y}, incy, untyped{result});
  });
}

inline status nrm2_ex(handle h, integer n, const void *x, gsDataType type, integer incx,
                      void *result, gsDataType result_type, gsDataType execution) {
  const bool match =
      result_type == real_part(type) && real_part(execution) == computed_as(result_type);
  return with_vector_types(type, match, [&](auto item, auto) {
    return nrm2<decltype(item)>(h, n, untyped{x}, incx, untyped{result});
  });
}

inline status axpy_ex(handle h, integer n, const void *alpha, gsDataType alpha_type, const void *x,
                      gsDataType type, integer incx, void *y, gsDataType y_type, integer incy,
                      gsDataType execution) {
  const bool match = y_type == type && alpha_type == execution && execution == computed_as(type);
  if (match && type == GS_R_16F)
    return axpy_half(h, n, untyped{alpha}, untyped{x}, incx, untyped{y}, incy);
  return with_vector_types(type, match, [&](auto item, auto factor) {
    return axpy<decltype(item), decltype(factor)>(h, n, untyped{alpha}, untyped{x}, incx,
                                                  untyped{y}, incy);
  });
}

inline status scal_ex(handle h, integer n, const void *alpha, gsDataType alpha_type, void *x,
                      gsDataType type, integer incx, gsDataType execution) {
  const bool match = alpha_type == execution && execution == computed_as(type);
  if (match && type == GS_R_16F)
    return scal_half(h, n, untyped{alpha}, untyped{x}, incx);
  return with_vector_types(type, match, [&](auto item, auto factor) {
    using T = decltype(item);
    return scal<T, decltype(factor), T>(h, n, untyped{alpha}, untyped{x}, incx);
  });
}

} // namespace
} // namespace gs::blas

GS_BLAS_NAME(GemmEx, gemm_ex)
GS_BLAS_NAME(SgemmEx, sgemm_ex)
GS_BLAS_NAME(GemmBatchedEx, gemm_batched_ex)
GS_BLAS_NAME(GemmStridedBatchedEx, gemm_strided_ex)
GS_BLAS_NAME(DotEx, dot_ex<false>)
GS_BLAS_NAME(DotcEx, dot_ex<true>)
GS_BLAS_NAME(Nrm2Ex, nrm2_ex)
GS_BLAS_NAME(AxpyEx, axpy_ex)
GS_BLAS_NAME(ScalEx, scal_ex)

#endif
