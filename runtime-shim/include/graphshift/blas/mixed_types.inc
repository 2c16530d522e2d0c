/* The "Ex" calls, whose element types are arguments. */

gsblasStatus_t GS_BLAS_CALL(GemmEx)(gsblasHandle_t handle, gsblasOperation_t transa,
                                    gsblasOperation_t transb, GS_BLAS_INT m, GS_BLAS_INT n,
                                    GS_BLAS_INT k, const void *alpha, const void *a,
                                    gsDataType a_type, GS_BLAS_INT lda, const void *b,
                                    gsDataType b_type, GS_BLAS_INT ldb, const void *beta, void *c,
                                    gsDataType c_type, GS_BLAS_INT ldc, gsblasComputeType_t compute,
                                    gsblasGemmAlgo_t algorithm);
gsblasStatus_t GS_BLAS_CALL(GemmBatchedEx)(gsblasHandle_t handle, gsblasOperation_t transa,
                                           gsblasOperation_t transb, GS_BLAS_INT m, GS_BLAS_INT n,
                                           GS_BLAS_INT k, const void *alpha, const void *const *a,
                                           gsDataType a_type, GS_BLAS_INT lda, const void *const *b,
                                           gsDataType b_type, GS_BLAS_INT ldb, const void *beta,
                                           void *const *c, gsDataType c_type, GS_BLAS_INT ldc,
                                           GS_BLAS_INT count, gsblasComputeType_t compute,
                                           gsblasGemmAlgo_t algorithm);
gsblasStatus_t GS_BLAS_CALL(GemmStridedBatchedEx)(
    gsblasHandle_t handle, gsblasOperation_t transa, gsblasOperation_t transb, GS_BLAS_INT m,
    GS_BLAS_INT n, GS_BLAS_INT k, const void *alpha, const void *a, gsDataType a_type,
    GS_BLAS_INT lda, long long stride_a, const void *b, gsDataType b_type, GS_BLAS_INT ldb,
    long long stride_b, const void *beta, void *c, gsDataType c_type, GS_BLAS_INT ldc,
    long long stride_c, GS_BLAS_INT count, gsblasComputeType_t compute, gsblasGemmAlgo_t algorithm);
gsblasStatus_t GS_BLAS_CALL(SgemmEx)(gsblasHandle_t handle, gsblasOperation_t transa,
                                     gsblasOperation_t transb, GS_BLAS_INT m, GS_BLAS_INT n,
                                     GS_BLAS_INT k, const float *alpha, const void *a,
                                     gsDataType a_type, GS_BLAS_INT lda, const void *b,
                                     gsDataType b_type, GS_BLAS_INT ldb, const float *beta, void *c,
                                     gsDataType c_type, GS_BLAS_INT ldc);
gsblasStatus_t GS_BLAS_CALL(DotEx)(gsblasHandle_t handle, GS_BLAS_INT n, const void *x,
                                   gsDataType type, GS_BLAS_INT incx, const void *y,
                                   gsDataType y_type, GS_BLAS_INT incy, void *result,
                                   gsDataType result_type, gsDataType execution);
gsblasStatus_t GS_BLAS_CALL(DotcEx)(gsblasHandle_t handle, GS_BLAS_INT n, const void *x,
                                    gsDataType type, GS_BLAS_INT incx, const void *y,
                                    gsDataType y_type, GS_BLAS_INT incy, void *result,
                                    gsDataType result_type, gsDataType execution);
gsblasStatus_t GS_BLAS_CALL(Nrm2Ex)(gsblasHandle_t handle, GS_BLAS_INT n, const void *x,
                                    gsDataType type, GS_BLAS_INT incx, void *result,
                                    gsDataType result_type, gsDataType execution);
gsblasStatus_t GS_BLAS_CALL(AxpyEx)(gsblasHandle_t handle, GS_BLAS_INT n, const void *alpha,
                                    gsDataType alpha_type, const void *x, gsDataType type,
                                    GS_BLAS_INT incx, void *y, gsDataType y_type, GS_BLAS_INT incy,
                                    gsDataType execution);
gsblasStatus_t GS_BLAS_CALL(ScalEx)(gsblasHandle_t handle, GS_BLAS_INT n, const void *alpha,
                                    gsDataType alpha_type, void *x, gsDataType type,
                                    GS_BLAS_INT incx, gsDataType execution);
