// Making, changing and reading descriptors.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_DESCRIPTORS_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_DESCRIPTORS_HPP

#include "handle.hpp"
#include "matrix_options.hpp"

namespace gs::sparse {

using index_type = gssparseIndexType_t;
using index_base = gssparseIndexBase_t;

inline bool is_valid(indices it) {
  return (it.type == GSSPARSE_INDEX_32I || it.is_wide()) && unsigned(it.base) <= 1;
}

template <class Made>
status make_vector(Made **made, integer size, const void *values, gsDataType type) {
  const dense_matrix column{size, 1, size ? size : 1, moved(values, 0), type, GSSPARSE_ORDER_COL};
  return make(made, gssparseDnVecDescr{column}, size >= 0 && size_of(type) && (values || !size));
}

template <class Made>
status make_sparse_vector(Made **made, integer size, integer count, const void *places,
                          const void *values, index_type width, index_base base, gsDataType type) {
  const gssparseSpVecDescr vector{
      size, count, {moved(places, 0), width, base}, moved(values, 0), type};
  return make(made, vector,
              count >= 0 && count <= size && is_valid(vector.places) && size_of(type));
}

template <class Made>
status make_dense(Made **made, integer rows, integer columns, integer leading, const void *values,
                  gsDataType type, gssparseOrder_t order) {
  const bool fits = order == GSSPARSE_ORDER_ROW ? leading >= columns
                                                : order == GSSPARSE_ORDER_COL && leading >= rows;
  return make(made, gssparseDnMatDescr{{rows, columns, leading, moved(values, 0), type, order}},
              rows >= 0 && columns >= 0 && fits && size_of(type));
}

template <gssparseFormat_t Format, class Made>
status make_sparse(Made **made, integer rows, integer columns, integer count, const void *outer,
                   const void *inner, const void *values, index_type outer_width,
                   index_type inner_width, index_base base, gsDataType type) {
  const sparse_matrix matrix{Format,
                             rows,
                             columns,
                             count,
                             {moved(outer, 0), outer_width, base},
                             {moved(inner, 0), inner_width, base},
                             moved(values, 0),
                             type};
  return make(made, gssparseSpMatDescr{matrix},
              rows >= 0 && columns >= 0 && count >= 0 && is_valid(matrix.outer) &&
                  is_valid(matrix.inner) && size_of(type));
}

template <class Made>
status make_coo(Made **made, integer rows, integer columns, integer count, const void *outer,
                const void *inner, const void *values, index_type width, index_base base,
                gsDataType type) {
  return make_sparse<GSSPARSE_FORMAT_COO>(made, rows, columns, count, outer, inner, values, width,
                                          width, base, type);
}

template <class Object, class Data> status get_values(const Object *it, Data **values) {
  return it ? give(values, it->values) : invalid;
}
template <class Object> status set_values(Object *it, void *values) {
  return it ? give(&it->values, values) : invalid;
}

template <class Data>
status get_vector(const dense_matrix *it, integer *size, Data **values, gsDataType *type) {
  return it ? give(size, it->rows, values, it->values, type, it->type) : invalid;
}
template <class Data>
status get_dense(const dense_matrix *it, integer *rows, integer *columns, integer *leading,
                 Data **values, gsDataType *type, gssparseOrder_t *order) {
  return it ? give(rows, it->rows, columns, it->columns, leading, it->leading, values, it->values,
                   type, it->type, order, it->order)
            : invalid;
}
inline status get_size(const sparse_matrix *it, integer *rows, integer *columns, integer *count) {
  return it ? give(rows, it->rows, columns, it->columns, count, it->count) : invalid;
}
template <class Data>
status get_csr(const sparse_matrix *it, integer *rows, integer *columns, integer *count,
               Data **outer, Data **inner, Data **values, index_type *outer_width,
               index_type *inner_width, index_base *base, gsDataType *type) {
  if (get_size(it, rows, columns, count) || it->format != GSSPARSE_FORMAT_CSR)
    return invalid;
  return give(outer, it->outer.address, inner, it->inner.address, values, it->values, outer_width,
              it->outer.type, inner_width, it->inner.type, base, it->inner.base, type, it->type);
}
inline status get_base(const sparse_matrix *it, index_base *base) {
  return it ? give(base, it->inner.base) : invalid;
}

template <gssparseFormat_t Format>
status set_pointers(sparse_matrix *it, void *outer, void *inner, void *values) {
  if (!it || it->format != Format)
    return invalid;
  return give(&it->outer.address, outer, &it->inner.address, inner, &it->values, values);
}

inline status set_attribute(sparse_matrix *it, gssparseSpMatAttribute_t attribute,
                            const void *value, size_t bytes) {
  if (!value || bytes != sizeof(int) || unsigned(attribute) > GSSPARSE_SPMAT_DIAG_TYPE)
    return invalid;
  const int number = *static_cast<const int *>(value);
  if (attribute == GSSPARSE_SPMAT_FILL_MODE)
    return set_up_to<&sparse_matrix::fill, GSSPARSE_FILL_MODE_UPPER>(it,
                                                                     gssparseFillMode_t(number));
  return set_up_to<&sparse_matrix::diagonal, GSSPARSE_DIAG_TYPE_UNIT>(it,
                                                                      gssparseDiagType_t(number));
}
inline status get_attribute(const sparse_matrix *it, gssparseSpMatAttribute_t attribute,
                            void *value, size_t bytes) {
  if (!it || bytes != sizeof(int) || unsigned(attribute) > GSSPARSE_SPMAT_DIAG_TYPE)
    return invalid;
  return give(static_cast<int *>(value),
              attribute == GSSPARSE_SPMAT_FILL_MODE ? int(it->fill) : int(it->diagonal));
}

template <class Matrix> status set_batch(Matrix *it, int count, integer stride) {
  return it && count > 0 && stride >= 0 ? give(&it->batch, count, &it->stride, stride) : invalid;
}
inline status set_csr_batch(sparse_matrix *it, int count, integer outer_stride, integer stride) {
  return outer_stride < 0 || set_batch(it, count, stride) ? invalid
                                                          : give(&it->outer_stride, outer_stride);
}
inline status set_coo_batch(sparse_matrix *it, int count, integer stride) {
  return set_csr_batch(it, count, stride, stride);
}

template <auto Member> auto option(const gssparseMatDescr *options) {
  return (options ? *options : gssparseMatDescr()).*Member;
}

} // namespace gs::sparse

#define GS_SPARSE_DESCRIBE(Const)                                                                  \
  GS_SPARSE_NAME(Create##Const##DnVec, make_vector)                                                \
  GS_SPARSE_NAME(Create##Const##SpVec, make_sparse_vector)                                         \
  GS_SPARSE_NAME(Create##Const##DnMat, make_dense)                                                 \
  GS_SPARSE_NAME(Create##Const##Coo, make_coo)                                                     \
  GS_SPARSE_NAME(Create##Const##Csr, make_sparse<GSSPARSE_FORMAT_CSR>)                             \
  GS_SPARSE_NAME(Create##Const##Csc, make_sparse<GSSPARSE_FORMAT_CSC>)                             \
  GS_SPARSE_NAME(Const##DnVecGet, get_vector)                                                      \
  GS_SPARSE_NAME(Const##DnMatGet, get_dense)                                                       \
  GS_SPARSE_NAME(Const##CsrGet, get_csr)
GS_SPARSE_DESCRIBE()
GS_SPARSE_DESCRIBE(Const)

#define GS_SPARSE_EACH(kind)                                                                       \
  GS_SPARSE_NAME(Destroy##kind, destroy)                                                           \
  GS_SPARSE_NAME(kind##SetValues, set_values)                                                      \
  GS_SPARSE_NAME(kind##GetValues, get_values) GS_SPARSE_NAME(Const##kind##GetValues, get_values)
GS_SPARSE_EACH(DnVec)
GS_SPARSE_EACH(SpVec)
GS_SPARSE_EACH(DnMat)
GS_SPARSE_EACH(SpMat)

GS_SPARSE_NAME(CsrSetPointers, set_pointers<GSSPARSE_FORMAT_CSR>)
GS_SPARSE_NAME(CscSetPointers, set_pointers<GSSPARSE_FORMAT_CSC>)
GS_SPARSE_NAME(CooSetPointers, set_pointers<GSSPARSE_FORMAT_COO>)
GS_SPARSE_NAME(SpMatGetSize, get_size)
GS_SPARSE_NAME(SpMatGetFormat, get<&gssparseSpMatDescr::format>)
GS_SPARSE_NAME(SpMatGetIndexBase, get_base)
GS_SPARSE_NAME(SpMatSetAttribute, set_attribute)
GS_SPARSE_NAME(SpMatGetAttribute, get_attribute)
GS_SPARSE_NAME(CsrSetStridedBatch, set_csr_batch)
GS_SPARSE_NAME(CooSetStridedBatch, set_coo_batch)
GS_SPARSE_NAME(DnMatSetStridedBatch, set_batch)

GS_SPARSE_NAME(CreateMatDescr, make_default)
GS_SPARSE_NAME(DestroyMatDescr, destroy)
#define GS_SPARSE_OPTION(name, member, last)                                                       \
  GS_SPARSE_NAME(SetMat##name, set_up_to<&gssparseMatDescr::member, last>)                         \
  GS_SPARSE_NAME(GetMat##name, option<&gssparseMatDescr::member>)
GS_SPARSE_OPTION(Type, type, GSSPARSE_MATRIX_TYPE_TRIANGULAR)
GS_SPARSE_OPTION(FillMode, fill, GSSPARSE_FILL_MODE_UPPER)
GS_SPARSE_OPTION(DiagType, diagonal, GSSPARSE_DIAG_TYPE_UNIT)
GS_SPARSE_OPTION(IndexBase, base, GSSPARSE_INDEX_BASE_ONE)

#endif
