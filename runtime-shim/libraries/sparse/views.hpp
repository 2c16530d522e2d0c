// The program's arrays as vectors and matrices. Work keeps copies of these, never the descriptors.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_VIEWS_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_VIEWS_HPP

#include <graphshift/sparse.h>

#include <cstdint>

namespace gs::sparse {

using integer = std::int64_t;
using operation = gssparseOperation_t;

/// 0 for a type that no call takes.
inline int size_of(gsDataType type) {
  switch (type) {
  case GS_R_8I:
    return 1;
  case GS_R_16F:
  case GS_R_16BF:
    return 2;
  case GS_R_32F:
  case GS_R_32I:
  case GS_C_16F:
  case GS_C_16BF:
    return 4;
  case GS_R_64F:
  case GS_C_32F:
    return 8;
  case GS_C_64F:
    return 16;
  default:
    return 0;
  }
}

inline void *moved(const void *address, integer bytes) {
  return static_cast<char *>(const_cast<void *>(address)) + bytes;
}

struct indices {
  bool is_wide() const { return type == GSSPARSE_INDEX_64I; }
  /// From 0. Only where the array can be read.
  integer operator[](integer at) const {
    return (is_wide() ? static_cast<integer *>(address)[at] : static_cast<int *>(address)[at]) -
           base;
  }
  void skip(integer count) { address = moved(address, count * (is_wide() ? 8 : 4)); }

  void *address;
  gssparseIndexType_t type;
  gssparseIndexBase_t base;
};

struct place {
  integer row, column;
};

struct dense_matrix {
  integer row_step() const { return order == GSSPARSE_ORDER_ROW ? leading : 1; }
  integer column_step() const { return order == GSSPARSE_ORDER_ROW ? 1 : leading; }
  integer offset(place at) const { return at.row * row_step() + at.column * column_step(); }
  template <class T> T &item(place at) const { return static_cast<T *>(values)[offset(at)]; }

  /// Without the conjugation.
  dense_matrix after(operation op) const {
    if (op == GSSPARSE_OPERATION_NON_TRANSPOSE)
      return *this;
    return {columns, rows,  leading,
            values,  type,  order == GSSPARSE_ORDER_ROW ? GSSPARSE_ORDER_COL : GSSPARSE_ORDER_ROW,
            batch,   stride};
  }
  dense_matrix of_batch(integer nth) const {
    dense_matrix one = *this;
    one.values = moved(values, batch > 1 ? nth * stride * size_of(type) : 0);
    return one;
  }

  integer rows, columns, leading;
  void *values;
  gsDataType type;
  gssparseOrder_t order;
  integer batch = 1, stride = 0;
};

struct sparse_matrix {
  bool is_compressed() const { return format != GSSPARSE_FORMAT_COO; }
  bool is_by_column() const { return format == GSSPARSE_FORMAT_CSC; }
  integer lines() const { return is_by_column() ? columns : rows; }
  integer rows_after(operation op) const { return op ? columns : rows; }
  integer columns_after(operation op) const { return op ? rows : columns; }

  /// The row, or in CSC the column, of an entry.
  integer line_of(integer entry) const {
    if (!is_compressed())
      return outer[entry];
    integer low = 0, high = lines();
    while (high - low > 1) {
      const integer middle = (low + high) / 2;
      (outer[middle] <= entry ? low : high) = middle;
    }
    return low;
  }
  place place_at(integer line, integer index) const {
    return is_by_column() ? place{index, line} : place{line, index};
  }
  place place_of(integer entry) const { return place_at(line_of(entry), inner[entry]); }

  sparse_matrix of_batch(integer nth) const {
    sparse_matrix one = *this;
    nth = batch > 1 ? nth : 0;
    one.outer.skip(nth * outer_stride), one.inner.skip(nth * stride);
    one.values = moved(values, nth * stride * size_of(type));
    return one;
  }

  gssparseFormat_t format;
  integer rows, columns, count;
  /// The offsets of the lines, or COO's rows; and the indices within the lines.
  indices outer, inner;
  void *values;
  gsDataType type;
  gssparseFillMode_t fill = GSSPARSE_FILL_MODE_LOWER;
  gssparseDiagType_t diagonal = GSSPARSE_DIAG_TYPE_NON_UNIT;
  integer batch = 1, outer_stride = 0, stride = 0;
};

} // namespace gs::sparse

struct gssparseSpMatDescr : gs::sparse::sparse_matrix {};
struct gssparseDnMatDescr : gs::sparse::dense_matrix {};
/// One column.
struct gssparseDnVecDescr : gs::sparse::dense_matrix {};
struct gssparseSpVecDescr {
  gs::sparse::integer size, count;
  gs::sparse::indices places;
  void *values;
  gsDataType type;
};

#endif
