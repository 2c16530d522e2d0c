// Changes of format, and sorting. What needs a sort or a count is done on the host.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_CONVERSIONS_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_CONVERSIONS_HPP

#include "descriptors.hpp"
#include "entries.hpp"

namespace gs::sparse {

template <class Work> status on_host(handle h, Work work) {
  return status_of(gs::submit(h->stream, work, "sparse conversion"));
}

/// For the sizes of buffers: the last argument is the result.
template <class... Arguments> status any_buffer(handle h, Arguments... arguments) {
  return h ? give(std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...)), buffer_bytes)
           : invalid;
}

inline void copy_item(void *to, integer to_at, const void *from, integer from_at, int size) {
  for (int i = 0; i < size; ++i)
    static_cast<char *>(to)[to_at * size + i] = static_cast<const char *>(from)[from_at * size + i];
}

inline status move_items(handle h, const gssparseSpVecDescr *packed, const dense_matrix *spread,
                         bool is_gather) {
  if (!h || !packed || !spread || packed->size != spread->rows)
    return invalid;
  if (packed->type != spread->type)
    return unsupported;
  return for_each(h, "sparse gather or scatter", packed->count,
                  [=, x = *packed, y = spread->values, size = size_of(packed->type)](integer at) {
                    is_gather ? copy_item(x.values, at, y, x.places[at], size)
                              : copy_item(y, x.places[at], x.values, at, size);
                  });
}
inline status gather(handle h, const dense_matrix *from, const gssparseSpVecDescr *to) {
  return move_items(h, to, from, true);
}
inline status scatter(handle h, const gssparseSpVecDescr *from, const dense_matrix *to) {
  return move_items(h, from, to, false);
}

inline status check_alike(handle h, const sparse_matrix *sparse, const dense_matrix *dense) {
  if (!h || !sparse || !dense || sparse->rows != dense->rows || sparse->columns != dense->columns)
    return invalid;
  return sparse->type == dense->type ? success : unsupported;
}

inline status to_dense(handle h, const sparse_matrix *from, const dense_matrix *to, int, void *) {
  if (const status refusal = check_alike(h, from, to))
    return refusal;
  const integer size = size_of(to->type),
                lines = to->order == GSSPARSE_ORDER_ROW ? to->rows : to->columns;
  const integer length = to->rows + to->columns - lines;
  if (const gsError_t error =
          gsMemset2DAsync(to->values, to->leading * size, 0, length * size, lines, h->stream))
    return status_of(error);
  return for_each(h, "sparse to dense", from->count, [size, from = *from, to = *to](integer at) {
    copy_item(to.values, to.offset(from.place_of(at)), from.values, at, size);
  });
}

/// A dense matrix on the host, and its entries that are not zero, by rows.
struct nonzeros {
  nonzeros(sycl::queue &queue, const dense_matrix &matrix) {
    if (matrix.rows == 0 || matrix.columns == 0)
      return;
    const gsDataType type = matrix.type;
    const int size = size_of(type);
    const bool is_complex =
        type == GS_C_16F || type == GS_C_16BF || type == GS_C_32F || type == GS_C_64F;
    const int part = is_complex ? size / 2 : size;
    // The last byte of a floating-point number holds its sign.
    const int last_mask = type == GS_R_8I || type == GS_R_32I ? 0xff : 0x7f;
    bytes = download<char>(queue, matrix.values,
                           (matrix.offset({matrix.rows - 1, matrix.columns - 1}) + 1) * size);
    for (place at{}; at.row < matrix.rows; ++at.row) {
      for (at.column = 0; at.column < matrix.columns; ++at.column) {
        const char *item = &bytes[matrix.offset(at) * size];
        int bits = 0;
        for (int i = 0; i < size; ++i)
          bits |= item[i] & ((i + 1) & (part - 1) ? 0xff : last_mask);
        if (bits)
          all.push_back({at, matrix.offset(at)});
      }
    }
  }
  std::vector<char> bytes;
  entries all;
};

inline status count_for(handle h, const dense_matrix *from, sparse_matrix *to, int, void *) {
  if (const status refusal = check_alike(h, to, from))
    return refusal;
  const auto count = [=](sycl::queue &queue) {
    const nonzeros found(queue, from->after(operation(to->is_by_column())));
    to->count = found.all.size();
    if (to->is_compressed() && to->outer.address)
      write(queue, to->outer, offsets_of(found.all, to->lines()));
  };
  return awaited(h, [&] { return gs::submit(h->stream, count); });
}

inline status to_sparse(handle h, const dense_matrix *from, const sparse_matrix *to, int, void *) {
  if (const status refusal = check_alike(h, to, from))
    return refusal;
  return on_host(
      h, [from = from->after(operation(to->is_by_column())), to = *to](sycl::queue &queue) {
        const nonzeros found(queue, from);
        if (integer(found.all.size()) > to.count)
          throw std::length_error("a dense matrix has more entries than its analysis found");
        write_pattern(queue, to, found.all);
        write_values(queue, to.values, found.all, found.bytes, size_of(to.type));
      });
}

template <gsDataType Type>
status count_by_line(handle h, gssparseDirection_t direction, int m, int n,
                     const gssparseMatDescr *options, const void *a, int leading, int *counts,
                     int *total) {
  if (!h || !options || !total || m < 0 || n < 0 || leading < m || unsigned(direction) > 1)
    return invalid;
  const dense_matrix matrix =
      dense_matrix{m, n, leading, moved(a, 0), Type, GSSPARSE_ORDER_COL}.after(
          operation(direction));
  const auto count = [=](sycl::queue &queue) {
    const nonzeros found(queue, matrix);
    std::vector<int> each_line(matrix.rows);
    for (const entry &it : found.all)
      ++each_line[it.row];
    upload(queue, counts, each_line);
    upload(queue, total, std::vector{int(found.all.size())});
  };
  if (h->pointer_mode == GSSPARSE_POINTER_MODE_DEVICE)
    return on_host(h, count);
  return awaited(h, [&] { return gs::submit(h->stream, count); });
}

/// The older calls give a matrix as its arrays of int.
inline sparse_matrix plain(gssparseFormat_t format, int m, int n, int count, const int *outer,
                           const int *inner, index_base base) {
  return {format,
          m,
          n,
          count,
          {moved(outer, 0), GSSPARSE_INDEX_32I, base},
          {moved(inner, 0), GSSPARSE_INDEX_32I, base},
          nullptr,
          GS_R_32I};
}
inline bool is_valid(handle h, const sparse_matrix &it) {
  return h && it.rows >= 0 && it.columns >= 0 && it.count >= 0 && is_valid(it.outer) &&
         (!it.count || (it.outer.address && it.inner.address));
}

inline status csr_to_csc(handle h, int m, int n, int count, const void *values, const int *offsets,
                         const int *columns, void *new_values, int *new_offsets, int *rows,
                         gsDataType type, gssparseAction_t action, index_base base, int, void *) {
  const sparse_matrix from = plain(GSSPARSE_FORMAT_CSR, m, n, count, offsets, columns, base),
                      to = plain(GSSPARSE_FORMAT_CSC, m, n, count, new_offsets, rows, base);
  if (!is_valid(h, from) || !is_valid(h, to) || !size_of(type))
    return invalid;
  return on_host(h, [=, size = size_of(type)](sycl::queue &queue) {
    entries all = entries_of(queue, from, true);
    sort_by_row(all);
    write_pattern(queue, to, all);
    if (action == GSSPARSE_ACTION_NUMERIC)
      write_values(queue, new_values, all, download<char>(queue, values, from.count * size), size);
  });
}

inline status coo_to_csr(handle h, const int *rows, int count, int m, int *offsets,
                         index_base base) {
  if (!is_valid(h, plain(GSSPARSE_FORMAT_COO, m, 0, count, rows, offsets, base)))
    return invalid;
  return for_each(h, "COO to CSR", offsets ? m + integer(1) : 0, [=](integer row) {
    offsets[row] = std::lower_bound(rows, rows + count, row + base) - rows + base;
  });
}

inline status csr_to_coo(handle h, const int *offsets, int count, int m, int *rows,
                         index_base base) {
  const sparse_matrix from = plain(GSSPARSE_FORMAT_CSR, m, 0, count, offsets, rows, base);
  if (!is_valid(h, from))
    return invalid;
  return for_each(h, "CSR to COO", count, [=](integer at) { rows[at] = from.line_of(at) + base; });
}

inline status identity(handle h, int count, int *permutation) {
  if (!h || count < 0 || (count && !permutation))
    return invalid;
  return for_each(h, "identity permutation", count, [=](integer at) { permutation[at] = at; });
}

/// Sorts a matrix's pattern by lines, and `permutation` with it.
inline status sort(handle h, sparse_matrix matrix, int *permutation) {
  if (!is_valid(h, matrix))
    return invalid;
  return on_host(h, [=](sycl::queue &queue) {
    entries all = entries_of(queue, matrix, matrix.is_by_column());
    if (all.empty())
      return;
    sort_by_row(all);
    write_pattern(queue, matrix, all);
    if (permutation)
      write_values(queue, permutation, all,
                   download<char>(queue, permutation, all.size() * sizeof(int)), sizeof(int));
  });
}

template <gssparseFormat_t Format>
status sort_lines(handle h, int m, int n, int count, const gssparseMatDescr *options,
                  const int *offsets, int *inner, int *permutation, void *) {
  return options ? sort(h, plain(Format, m, n, count, offsets, inner, options->base), permutation)
                 : invalid;
}

/// The base is not given, and does not matter.
template <bool ByRow>
status sort_coo(handle h, int m, int n, int count, int *rows, int *columns, int *permutation,
                void *) {
  if (m < 0 || n < 0)
    return invalid;
  return sort(h,
              plain(GSSPARSE_FORMAT_COO, INT_MAX, INT_MAX, count, ByRow ? rows : columns,
                    ByRow ? columns : rows, GSSPARSE_INDEX_BASE_ZERO),
              permutation);
}

} // namespace gs::sparse

GS_SPARSE_NAME(Gather, gather)
GS_SPARSE_NAME(Scatter, scatter)
GS_SPARSE_NAME(SparseToDense_bufferSize, any_buffer)
GS_SPARSE_NAME(SparseToDense, to_dense)
GS_SPARSE_NAME(DenseToSparse_bufferSize, any_buffer)
GS_SPARSE_NAME(DenseToSparse_analysis, count_for)
GS_SPARSE_NAME(DenseToSparse_convert, to_sparse)
GS_SPARSE_NAME(Snnz, count_by_line<GS_R_32F>)
GS_SPARSE_NAME(Dnnz, count_by_line<GS_R_64F>)
GS_SPARSE_NAME(Cnnz, count_by_line<GS_C_32F>)
GS_SPARSE_NAME(Znnz, count_by_line<GS_C_64F>)
GS_SPARSE_NAME(Csr2cscEx2_bufferSize, any_buffer)
GS_SPARSE_NAME(Csr2cscEx2, csr_to_csc)
GS_SPARSE_NAME(Xcoo2csr, coo_to_csr)
GS_SPARSE_NAME(Xcsr2coo, csr_to_coo)
GS_SPARSE_NAME(CreateIdentityPermutation, identity)
GS_SPARSE_NAME(Xcsrsort_bufferSizeExt, any_buffer)
GS_SPARSE_NAME(Xcscsort_bufferSizeExt, any_buffer)
GS_SPARSE_NAME(Xcoosort_bufferSizeExt, any_buffer)
GS_SPARSE_NAME(Xcsrsort, sort_lines<GSSPARSE_FORMAT_CSR>)
GS_SPARSE_NAME(Xcscsort, sort_lines<GSSPARSE_FORMAT_CSC>)
GS_SPARSE_NAME(XcoosortByRow, sort_coo<true>)
GS_SPARSE_NAME(XcoosortByColumn, sort_coo<false>)

#endif
