// Matrices as oneMKL takes them. It has every routine only for CSR that is not transposed, and for
// dense operands of one order, so other forms are copied.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_OPERANDS_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_OPERANDS_HPP

#include "entries.hpp"

#include <oneapi/mkl/spblas.hpp>

#include <optional>

namespace gs::sparse {

namespace mkl = oneapi::mkl;

inline constexpr operation as_is = GSSPARSE_OPERATION_NON_TRANSPOSE,
                           adjoint = GSSPARSE_OPERATION_CONJUGATE_TRANSPOSE;

/// oneMKL's handle of arrays that it does not own. CSC becomes the CSR of its transpose.
template <class T> class mkl_matrix {
public:
  mkl_matrix(sycl::queue &queue, const sparse_matrix &matrix) : queue_(queue) {
    mkl::sparse::init_matrix_handle(&handle_);
    point_to(matrix);
  }
  mkl_matrix(const mkl_matrix &) = delete;
  ~mkl_matrix() { mkl::sparse::release_matrix_handle(queue_, &handle_); }
  operator mkl::sparse::matrix_handle_t() const { return handle_; }

  void point_to(const sparse_matrix &it) {
    it.inner.is_wide() ? point_to<integer>(it) : point_to<std::int32_t>(it);
  }

private:
  template <class Index> void point_to(const sparse_matrix &it) {
    const auto base = it.inner.base ? mkl::index_base::one : mkl::index_base::zero;
    auto *const outer = static_cast<Index *>(it.outer.address), *const inner = static_cast<Index *>(
                                                                    it.inner.address);
    const integer lines = it.lines(), length = it.rows + it.columns - lines;
    if (it.is_compressed())
      mkl::sparse::set_csr_data(queue_, handle_, lines, length, it.count, base, outer, inner,
                                static_cast<T *>(it.values));
    else
      mkl::sparse::set_coo_data(queue_, handle_, lines, length, it.count, base, outer, inner,
                                static_cast<T *>(it.values));
  }

  sycl::queue queue_;
  mkl::sparse::matrix_handle_t handle_ = nullptr;
};

inline sparse_matrix wide_csr(integer rows, integer columns, integer count, integer *offsets,
                              integer *inner, void *values) {
  return {GSSPARSE_FORMAT_CSR,
          rows,
          columns,
          count,
          {offsets, GSSPARSE_INDEX_64I, {}},
          {inner, GSSPARSE_INDEX_64I, {}},
          values,
          {}};
}

/// op(matrix), on the host.
template <class T> struct host_matrix {
  host_matrix(sycl::queue &queue, const sparse_matrix &matrix, operation op)
      : rows(matrix.rows_after(op)), columns(matrix.columns_after(op)),
        all(entries_of(queue, matrix, op)),
        values(download<T>(queue, matrix.values, matrix.count)) {
    for (T &value : values)
      value = conjugate_if(op == adjoint, value);
    sort_by_row(all);
  }
  std::vector<T> ordered_values() const {
    std::vector<T> ordered;
    for (const entry &it : all)
      ordered.push_back(values[it.source]);
    return ordered;
  }

  integer rows, columns;
  entries all;
  std::vector<T> values;
};

/// Sorted CSR in arrays of its own.
template <class T> struct csr_copy {
  csr_copy(sycl::queue &queue, const host_matrix<T> &from)
      : offsets(queue, offsets_of(from.all, from.rows)),
        inner(queue, each(from.all, &entry::column)), values(queue, from.ordered_values()),
        matrix(queue, wide_csr(from.rows, from.columns, from.all.size(), offsets.get(), inner.get(),
                               values.get())) {}

  scratch<integer> offsets, inner;
  scratch<T> values;
  mkl_matrix<T> matrix;
};

/// Sets `to` to `factor` times `from`, where a factor of 0 gives 0 for NaN too.
template <class T>
void assign(sycl::queue &queue, dense_matrix to, T factor, dense_matrix from,
            bool conjugates = false) {
  queue.parallel_for(sycl::range(to.rows * to.columns), [=](sycl::id<1> i) {
    const place at{integer(i[0]) % to.rows, integer(i[0]) / to.rows};
    const T value = conjugate_if(conjugates, from.item<T>(at));
    to.item<T>(at) = factor == T(0) ? T(0) : factor == T(1) ? value : factor * value;
  });
  if (queue.get_device().is_cpu())
    queue.wait_and_throw();
}

/// op(matrix) in an order of the caller's choice.
template <class T> struct dense_copy : dense_matrix {
  dense_copy(sycl::queue &queue, const dense_matrix &matrix, operation op, gssparseOrder_t wanted)
      : dense_matrix(matrix.after(op)), memory(queue, rows * columns) {
    order = wanted, leading = order == GSSPARSE_ORDER_ROW ? columns : rows, values = memory.get();
    assign(queue, *this, T(1), matrix.after(op), op == adjoint);
  }
  scratch<T> memory;
};

inline mkl::layout layout_of(const dense_matrix &it) {
  return it.order == GSSPARSE_ORDER_ROW ? mkl::layout::row_major : mkl::layout::col_major;
}

/// Whether op(a) op(b) has the shape of c.
inline bool product_fits(handle h, operation op_a, operation op_b, const sparse_matrix *a,
                         const dense_matrix *b, const dense_matrix *c) {
  return h && a && b && c && unsigned(op_a) <= adjoint && unsigned(op_b) <= adjoint &&
         a->columns_after(op_a) == b->after(op_b).rows && a->rows_after(op_a) == c->rows &&
         b->after(op_b).columns == c->columns;
}

/// The steps of a call share their checks.
enum class step { size, prepare, run };

} // namespace gs::sparse

#endif
