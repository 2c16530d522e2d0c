/* Products, solvers and conversions. None uses the buffer that the program gives it. */

#define GS_SPARSE_STEPS(name, middle, last, ...)                                                   \
  GS_SPARSE_ON(name##_bufferSize, __VA_ARGS__, size_t *bytes);                                     \
  GS_SPARSE_ON(name##middle, __VA_ARGS__, void *buffer);                                           \
  GS_SPARSE_ON(name##last, __VA_ARGS__, void *buffer)
#define GS_SPARSE_SOLVER(name, ...)                                                                \
  GS_SPARSE(name##_createDescr, gssparse##name##Descr_t *made);                                    \
  GS_SPARSE(name##_destroyDescr, gssparse##name##Descr_t plan);                                    \
  GS_SPARSE_ON(name##_bufferSize, __VA_ARGS__, gssparse##name##Descr_t plan, size_t *bytes);       \
  GS_SPARSE_ON(name##_analysis, __VA_ARGS__, gssparse##name##Descr_t plan, void *buffer);          \
  GS_SPARSE_ON(name##_solve, __VA_ARGS__, gssparse##name##Descr_t plan)
#define GS_SPARSE_ONE_OP gssparseOperation_t opA, const void *alpha
#define GS_SPARSE_TWO_OPS gssparseOperation_t opA, gssparseOperation_t opB, const void *alpha
#define GS_SPARSE_SPGEMM                                                                           \
  GS_SPARSE_TWO_OPS, gssparseConstSpMatDescr_t a, gssparseConstSpMatDescr_t b, const void *beta,   \
      gssparseSpMatDescr_t c, gsDataType type, gssparseSpGEMMAlg_t algorithm,                      \
      gssparseSpGEMMDescr_t plan

GS_SPARSE_STEPS(SpMV, _preprocess, , GS_SPARSE_ONE_OP, gssparseConstSpMatDescr_t a,
                gssparseConstDnVecDescr_t x, const void *beta, gssparseDnVecDescr_t y,
                gsDataType type, gssparseSpMVAlg_t algorithm);
GS_SPARSE_STEPS(SpMM, _preprocess, , GS_SPARSE_TWO_OPS, gssparseConstSpMatDescr_t a,
                gssparseConstDnMatDescr_t b, const void *beta, gssparseDnMatDescr_t c,
                gsDataType type, gssparseSpMMAlg_t algorithm);
GS_SPARSE_STEPS(SDDMM, _preprocess, , GS_SPARSE_TWO_OPS, gssparseConstDnMatDescr_t a,
                gssparseConstDnMatDescr_t b, const void *beta, gssparseSpMatDescr_t c,
                gsDataType type, gssparseSDDMMAlg_t algorithm);
GS_SPARSE_SOLVER(SpSV, GS_SPARSE_ONE_OP, gssparseConstSpMatDescr_t a, gssparseConstDnVecDescr_t x,
                 gssparseDnVecDescr_t y, gsDataType type, gssparseSpSVAlg_t algorithm);
GS_SPARSE_SOLVER(SpSM, GS_SPARSE_TWO_OPS, gssparseConstSpMatDescr_t a, gssparseConstDnMatDescr_t b,
                 gssparseDnMatDescr_t c, gsDataType type, gssparseSpSMAlg_t algorithm);

GS_SPARSE(SpGEMM_createDescr, gssparseSpGEMMDescr_t *made);
GS_SPARSE(SpGEMM_destroyDescr, gssparseSpGEMMDescr_t plan);
GS_SPARSE_ON(SpGEMM_workEstimation, GS_SPARSE_SPGEMM, size_t *bytes, void *buffer);
GS_SPARSE_ON(SpGEMM_compute, GS_SPARSE_SPGEMM, size_t *bytes, void *buffer);
GS_SPARSE_ON(SpGEMM_copy, GS_SPARSE_SPGEMM);

GS_SPARSE_ON(Gather, gssparseConstDnVecDescr_t from, gssparseSpVecDescr_t to);
GS_SPARSE_ON(Scatter, gssparseConstSpVecDescr_t from, gssparseDnVecDescr_t to);
GS_SPARSE_ON(Axpby, const void *alpha, gssparseConstSpVecDescr_t x, const void *beta,
             gssparseDnVecDescr_t y);

GS_SPARSE_STEPS(DenseToSparse, _analysis, _convert, gssparseConstDnMatDescr_t from,
                gssparseSpMatDescr_t to, gssparseDenseToSparseAlg_t algorithm);
GS_SPARSE_ON(SparseToDense_bufferSize, gssparseConstSpMatDescr_t from, gssparseDnMatDescr_t to,
             gssparseSparseToDenseAlg_t algorithm, size_t *bytes);
GS_SPARSE_ON(SparseToDense, gssparseConstSpMatDescr_t from, gssparseDnMatDescr_t to,
             gssparseSparseToDenseAlg_t algorithm, void *buffer);

#define GS_SPARSE_SIZES int m, int n, int count
#define GS_SPARSE_TRANSPOSE                                                                        \
  GS_SPARSE_SIZES, const void *values, const int *offsets, const int *columns, void *newValues,    \
      int *newOffsets, int *rows, gsDataType type, gssparseAction_t action,                        \
      gssparseIndexBase_t base, gssparseCsr2CscAlg_t algorithm
#define GS_SPARSE_COUNT(letter, Element)                                                           \
  GS_SPARSE_ON(letter##nnz, gssparseDirection_t direction, int m, int n,                           \
               gssparseMatDescr_t options, const Element *a, int leading, int *counts, int *total)

GS_SPARSE_ON(Csr2cscEx2_bufferSize, GS_SPARSE_TRANSPOSE, size_t *bytes);
GS_SPARSE_ON(Csr2cscEx2, GS_SPARSE_TRANSPOSE, void *buffer);
GS_SPARSE_ON(Xcoo2csr, const int *rows, int count, int m, int *offsets, gssparseIndexBase_t base);
GS_SPARSE_ON(Xcsr2coo, const int *offsets, int count, int m, int *rows, gssparseIndexBase_t base);
GS_SPARSE_ON(CreateIdentityPermutation, int count, int *permutation);
GS_SPARSE_ON(Xcsrsort_bufferSizeExt, GS_SPARSE_SIZES, const int *offsets, const int *indices,
             size_t *bytes);
GS_SPARSE_ON(Xcscsort_bufferSizeExt, GS_SPARSE_SIZES, const int *offsets, const int *indices,
             size_t *bytes);
GS_SPARSE_ON(Xcoosort_bufferSizeExt, GS_SPARSE_SIZES, const int *rows, const int *columns,
             size_t *bytes);
GS_SPARSE_ON(Xcsrsort, GS_SPARSE_SIZES, gssparseMatDescr_t options, const int *offsets,
             int *indices, int *permutation, void *buffer);
GS_SPARSE_ON(Xcscsort, GS_SPARSE_SIZES, gssparseMatDescr_t options, const int *offsets,
             int *indices, int *permutation, void *buffer);
GS_SPARSE_ON(XcoosortByRow, GS_SPARSE_SIZES, int *rows, int *columns, int *permutation,
             void *buffer);
GS_SPARSE_ON(XcoosortByColumn, GS_SPARSE_SIZES, int *rows, int *columns, int *permutation,
             void *buffer);
GS_SPARSE_COUNT(S, float);
GS_SPARSE_COUNT(D, double);
GS_SPARSE_COUNT(C, gsComplex);
GS_SPARSE_COUNT(Z, gsDoubleComplex);

#define GS_SPARSE_FACTOR(name, Values, ...)                                                        \
  GS_SPARSE_ON(name, int m, int count, gssparseMatDescr_t options, Values *values,                 \
               const int *offsets, const int *columns, gssparseCsrilu02Info_t info, __VA_ARGS__)
#define GS_SPARSE_INCOMPLETE_LU(letter, Real)                                                      \
  GS_SPARSE_FACTOR(letter##csrilu02_bufferSize, Real, int *bytes);                                 \
  GS_SPARSE_FACTOR(letter##csrilu02_analysis, const Real, gssparseSolvePolicy_t policy,            \
                   void *buffer);                                                                  \
  GS_SPARSE_FACTOR(letter##csrilu02, Real, gssparseSolvePolicy_t policy, void *buffer)

GS_SPARSE(CreateCsrilu02Info, gssparseCsrilu02Info_t *made);
GS_SPARSE(DestroyCsrilu02Info, gssparseCsrilu02Info_t info);
GS_SPARSE_ON(Xcsrilu02_zeroPivot, gssparseCsrilu02Info_t info, int *position);
GS_SPARSE_INCOMPLETE_LU(S, float);
GS_SPARSE_INCOMPLETE_LU(D, double);

#undef GS_SPARSE_FACTOR
#undef GS_SPARSE_INCOMPLETE_LU
#undef GS_SPARSE_STEPS
#undef GS_SPARSE_SOLVER
#undef GS_SPARSE_ONE_OP
#undef GS_SPARSE_TWO_OPS
#undef GS_SPARSE_SPGEMM
#undef GS_SPARSE_SIZES
#undef GS_SPARSE_TRANSPOSE
#undef GS_SPARSE_COUNT
