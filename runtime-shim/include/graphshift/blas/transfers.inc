/* Copies of vectors and matrices between the host and the device. */

gsblasStatus_t GS_BLAS_CALL(SetVector)(GS_BLAS_INT n, GS_BLAS_INT bytes, const void *x,
                                       GS_BLAS_INT incx, void *y, GS_BLAS_INT incy);
gsblasStatus_t GS_BLAS_CALL(SetMatrix)(GS_BLAS_INT rows, GS_BLAS_INT columns, GS_BLAS_INT bytes,
                                       const void *a, GS_BLAS_INT lda, void *b, GS_BLAS_INT ldb);
gsblasStatus_t GS_BLAS_CALL(GetVector)(GS_BLAS_INT n, GS_BLAS_INT bytes, const void *x,
                                       GS_BLAS_INT incx, void *y, GS_BLAS_INT incy);
gsblasStatus_t GS_BLAS_CALL(GetMatrix)(GS_BLAS_INT rows, GS_BLAS_INT columns, GS_BLAS_INT bytes,
                                       const void *a, GS_BLAS_INT lda, void *b, GS_BLAS_INT ldb);
gsblasStatus_t GS_BLAS_CALL(SetVectorAsync)(GS_BLAS_INT n, GS_BLAS_INT bytes, const void *x,
                                            GS_BLAS_INT incx, void *y, GS_BLAS_INT incy,
                                            gsStream_t stream);
gsblasStatus_t GS_BLAS_CALL(SetMatrixAsync)(GS_BLAS_INT rows, GS_BLAS_INT columns,
                                            GS_BLAS_INT bytes, const void *a, GS_BLAS_INT lda,
                                            void *b, GS_BLAS_INT ldb, gsStream_t stream);
gsblasStatus_t GS_BLAS_CALL(GetVectorAsync)(GS_BLAS_INT n, GS_BLAS_INT bytes, const void *x,
                                            GS_BLAS_INT incx, void *y, GS_BLAS_INT incy,
                                            gsStream_t stream);
gsblasStatus_t GS_BLAS_CALL(GetMatrixAsync)(GS_BLAS_INT rows, GS_BLAS_INT columns,
                                            GS_BLAS_INT bytes, const void *a, GS_BLAS_INT lda,
                                            void *b, GS_BLAS_INT ldb, gsStream_t stream);
