/* Before CUDA 11 the compute type was a data type. */
inline gsblasStatus_t GS_BLAS_CALL(GemmEx)(gsblasHandle_t handle, gsblasOperation_t transa,
                                           gsblasOperation_t transb, GS_BLAS_INT m, GS_BLAS_INT n,
                                           GS_BLAS_INT k, const void *alpha, const void *a,
                                           gsDataType a_type, GS_BLAS_INT lda, const void *b,
                                           gsDataType b_type, GS_BLAS_INT ldb, const void *beta,
                                           void *c, gsDataType c_type, GS_BLAS_INT ldc,
                                           gsDataType compute, gsblasGemmAlgo_t algorithm) {
  return GS_BLAS_CALL(GemmEx)(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type,
                              ldb, beta, c, c_type, ldc, gs::detail::compute_type_of(compute),
                              algorithm);
}
inline gsblasStatus_t GS_BLAS_CALL(GemmBatchedEx)(
    gsblasHandle_t handle, gsblasOperation_t transa, gsblasOperation_t transb, GS_BLAS_INT m,
    GS_BLAS_INT n, GS_BLAS_INT k, const void *alpha, const void *const *a, gsDataType a_type,
    GS_BLAS_INT lda, const void *const *b, gsDataType b_type, GS_BLAS_INT ldb, const void *beta,
    void *const *c, gsDataType c_type, GS_BLAS_INT ldc, GS_BLAS_INT count, gsDataType compute,
    gsblasGemmAlgo_t algorithm) {
  return GS_BLAS_CALL(GemmBatchedEx)(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b,
                                     b_type, ldb, beta, c, c_type, ldc, count,
                                     gs::detail::compute_type_of(compute), algorithm);
}
inline gsblasStatus_t GS_BLAS_CALL(GemmStridedBatchedEx)(
    gsblasHandle_t handle, gsblasOperation_t transa, gsblasOperation_t transb, GS_BLAS_INT m,
    GS_BLAS_INT n, GS_BLAS_INT k, const void *alpha, const void *a, gsDataType a_type,
    GS_BLAS_INT lda, long long stride_a, const void *b, gsDataType b_type, GS_BLAS_INT ldb,
    long long stride_b, const void *beta, void *c, gsDataType c_type, GS_BLAS_INT ldc,
    long long stride_c, GS_BLAS_INT count, gsDataType compute, gsblasGemmAlgo_t algorithm) {
  return GS_BLAS_CALL(GemmStridedBatchedEx)(
      handle, transa, transb, m, n, k, alpha, a, a_type, lda, stride_a, b, b_type, ldb, stride_b,
      beta, c, c_type, ldc, stride_c, count, gs::detail::compute_type_of(compute), algorithm);
}
