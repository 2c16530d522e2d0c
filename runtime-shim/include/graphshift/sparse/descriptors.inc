/* Descriptions of vectors and matrices. They point to the program's arrays, and own nothing. */

/* Each call has a form for constant data. */
#define GS_SPARSE_DESCRIBE(Const, Data)                                                            \
  GS_SPARSE(Create##Const##DnVec, gssparse##Const##DnVecDescr_t *made, int64_t size, Data *values, \
            gsDataType type);                                                                      \
  GS_SPARSE(Create##Const##SpVec, gssparse##Const##SpVecDescr_t *made, int64_t size,               \
            int64_t count, Data *indices, Data *values, gssparseIndexType_t indexType,             \
            gssparseIndexBase_t base, gsDataType type);                                            \
  GS_SPARSE(Create##Const##DnMat, gssparse##Const##DnMatDescr_t *made, int64_t rows,               \
            int64_t columns, int64_t leading, Data *values, gsDataType type,                       \
            gssparseOrder_t order);                                                                \
  GS_SPARSE(Create##Const##Coo, gssparse##Const##SpMatDescr_t *made, int64_t rows,                 \
            int64_t columns, int64_t count, Data *rowIndices, Data *columnIndices, Data *values,   \
            gssparseIndexType_t indexType, gssparseIndexBase_t base, gsDataType type);             \
  GS_SPARSE(Create##Const##Csr, GS_SPARSE_COMPRESSED(Const, Data));                                \
  GS_SPARSE(Create##Const##Csc, GS_SPARSE_COMPRESSED(Const, Data));                                \
  GS_SPARSE(Const##DnVecGetValues, gssparse##Const##DnVecDescr_t vector, Data **values);           \
  GS_SPARSE(Const##SpVecGetValues, gssparse##Const##SpVecDescr_t vector, Data **values);           \
  GS_SPARSE(Const##DnMatGetValues, gssparse##Const##DnMatDescr_t matrix, Data **values);           \
  GS_SPARSE(Const##SpMatGetValues, gssparse##Const##SpMatDescr_t matrix, Data **values);           \
  GS_SPARSE(Const##DnVecGet, gssparse##Const##DnVecDescr_t vector, int64_t *size, Data **values,   \
            gsDataType *type);                                                                     \
  GS_SPARSE(Const##DnMatGet, gssparse##Const##DnMatDescr_t matrix, int64_t *rows,                  \
            int64_t *columns, int64_t *leading, Data **values, gsDataType *type,                   \
            gssparseOrder_t *order);                                                               \
  GS_SPARSE(Const##CsrGet, gssparse##Const##SpMatDescr_t matrix, int64_t *rows, int64_t *columns,  \
            int64_t *count, Data **offsets, Data **indices, Data **values,                         \
            gssparseIndexType_t *offsetType, gssparseIndexType_t *indexType,                       \
            gssparseIndexBase_t *base, gsDataType *type)
#define GS_SPARSE_COMPRESSED(Const, Data)                                                          \
  gssparse##Const##SpMatDescr_t *made, int64_t rows, int64_t columns, int64_t count,               \
      Data *offsets, Data *indices, Data *values, gssparseIndexType_t offsetType,                  \
      gssparseIndexType_t indexType, gssparseIndexBase_t base, gsDataType type
GS_SPARSE_DESCRIBE(, void);
GS_SPARSE_DESCRIBE(Const, const void);
#undef GS_SPARSE_DESCRIBE
#undef GS_SPARSE_COMPRESSED

#define GS_SPARSE_EACH(kind)                                                                       \
  GS_SPARSE(Destroy##kind, gssparseConst##kind##Descr_t descriptor);                               \
  GS_SPARSE(kind##SetValues, gssparse##kind##Descr_t descriptor, void *values)
GS_SPARSE_EACH(DnVec);
GS_SPARSE_EACH(SpVec);
GS_SPARSE_EACH(DnMat);
GS_SPARSE_EACH(SpMat);
#undef GS_SPARSE_EACH

GS_SPARSE(CsrSetPointers, gssparseSpMatDescr_t matrix, void *offsets, void *indices, void *values);
GS_SPARSE(CscSetPointers, gssparseSpMatDescr_t matrix, void *offsets, void *indices, void *values);
GS_SPARSE(CooSetPointers, gssparseSpMatDescr_t matrix, void *rows, void *columns, void *values);
GS_SPARSE(SpMatGetSize, gssparseConstSpMatDescr_t matrix, int64_t *rows, int64_t *columns,
          int64_t *count);
GS_SPARSE(SpMatGetFormat, gssparseConstSpMatDescr_t matrix, gssparseFormat_t *format);
GS_SPARSE(SpMatGetIndexBase, gssparseConstSpMatDescr_t matrix, gssparseIndexBase_t *base);
GS_SPARSE(SpMatSetAttribute, gssparseSpMatDescr_t matrix, gssparseSpMatAttribute_t attribute,
          void *value, size_t bytes);
GS_SPARSE(SpMatGetAttribute, gssparseConstSpMatDescr_t matrix, gssparseSpMatAttribute_t attribute,
          void *value, size_t bytes);
GS_SPARSE(CsrSetStridedBatch, gssparseSpMatDescr_t matrix, int count, int64_t offsetStride,
          int64_t stride);
GS_SPARSE(CooSetStridedBatch, gssparseSpMatDescr_t matrix, int count, int64_t stride);
GS_SPARSE(DnMatSetStridedBatch, gssparseDnMatDescr_t matrix, int count, int64_t stride);

/* The older descriptor, which holds only options. */
GS_SPARSE(CreateMatDescr, gssparseMatDescr_t *made);
GS_SPARSE(DestroyMatDescr, gssparseMatDescr_t options);
#define GS_SPARSE_OPTION(name, Type)                                                               \
  GS_SPARSE(SetMat##name, gssparseMatDescr_t options, Type value);                                 \
  Type gssparseGetMat##name(gssparseMatDescr_t options)
GS_SPARSE_OPTION(Type, gssparseMatrixType_t);
GS_SPARSE_OPTION(FillMode, gssparseFillMode_t);
GS_SPARSE_OPTION(DiagType, gssparseDiagType_t);
GS_SPARSE_OPTION(IndexBase, gssparseIndexBase_t);
#undef GS_SPARSE_OPTION
