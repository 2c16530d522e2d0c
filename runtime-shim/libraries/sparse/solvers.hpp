// SpSV and SpSM. As on CUDA, the analysis copies the triangle, and the solver reads only that copy.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_SOLVERS_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_SOLVERS_HPP

#include "operands.hpp"

namespace gs::sparse {

struct analysis {
  gsDataType type;
  integer order;
  mkl::uplo half;
  /// A csr_copy of `type`, once the analysis has run.
  std::shared_ptr<void> triangle;
};

struct solver {
  std::shared_ptr<analysis> analysed;
};

/// Drops the other half, and gives each row one entry on the diagonal.
template <class T> void keep_triangle(host_matrix<T> &matrix, mkl::uplo half, bool is_unit) {
  entries kept;
  std::vector<T> diagonal(matrix.rows, T(is_unit));
  for (const entry &it : matrix.all) {
    if (it.row == it.column)
      diagonal[it.row] += is_unit ? T(0) : matrix.values[it.source];
    else if ((it.column < it.row) == (half == mkl::uplo::lower))
      kept.push_back(it);
  }
  for (integer row = 0; row < matrix.rows; ++row) {
    kept.push_back({{row, row}, integer(matrix.values.size())});
    matrix.values.push_back(diagonal[row]);
  }
  sort_by_row(kept);
  matrix.all = std::move(kept);
}

template <class T> status analyse(handle h, operation op, const sparse_matrix &a, solver &plan) {
  const bool is_lower = (a.fill == GSSPARSE_FILL_MODE_LOWER) == (op == as_is);
  plan.analysed = std::make_shared<analysis>(
      analysis{a.type, a.rows, is_lower ? mkl::uplo::lower : mkl::uplo::upper, {}});
  return status_of(onemkl::submit(
      h->stream, "oneMKL's sparse analysis", [op, a, made = plan.analysed](sycl::queue &queue) {
        if (a.rows == 0)
          return;
        host_matrix<T> matrix(queue, a, op);
        keep_triangle(matrix, made->half, a.diagonal == GSSPARSE_DIAG_TYPE_UNIT);
        const auto copy = std::make_shared<csr_copy<T>>(queue, matrix);
        mkl::sparse::optimize_trsv(queue, made->half, mkl::transpose::nontrans, mkl::diag::nonunit,
                                   copy->matrix)
            .wait_and_throw();
        made->triangle = copy;
      }));
}

template <class T>
status solve(handle h, operation op_b, scalar<T> alpha, dense_matrix b, dense_matrix c,
             std::shared_ptr<analysis> analysed) {
  return status_of(onemkl::submit(h->stream, "oneMKL's sparse solver", [=](sycl::queue &queue) {
    if (c.rows == 0 || c.columns == 0)
      return;
    if (!analysed->triangle)
      throw std::logic_error("a sparse solver runs before its analysis");
    const auto &matrix = static_cast<csr_copy<T> *>(analysed->triangle.get())->matrix;
    // Always a copy, since the result may overwrite its right-hand side.
    const dense_copy<T> sides(queue, b, op_b, c.order);
    const auto plain = mkl::transpose::nontrans;
    T *const to = static_cast<T *>(c.values);
    if (c.columns == 1 && c.row_step() == 1)
      mkl::sparse::trsv(queue, analysed->half, plain, mkl::diag::nonunit, alpha.read(queue), matrix,
                        sides.memory.get(), to);
    else
      mkl::sparse::trsm(queue, layout_of(c), plain, plain, analysed->half, mkl::diag::nonunit,
                        alpha.read(queue), matrix, sides.memory.get(), c.columns, sides.leading, to,
                        c.leading);
  }));
}

template <step Step>
status spsm(handle h, operation op_a, operation op_b, const void *alpha, const sparse_matrix *a,
            const dense_matrix *b, const dense_matrix *c, gsDataType type, int, solver *plan,
            void *last = nullptr) {
  // Until the solver runs, the dense operands may be missing.
  const bool fits =
      Step != step::run && !(b && c) ? h && a : product_fits(h, op_a, op_b, a, b, c) && alpha;
  if (!fits || !plan || a->rows != a->columns)
    return invalid;
  const auto issue = [&](auto zero) {
    using T = decltype(zero);
    if (Step == step::size)
      return give(static_cast<size_t *>(last), buffer_bytes);
    if (Step == step::prepare)
      return analyse<T>(h, op_a, *a, *plan);
    if (!plan->analysed || plan->analysed->type != type || plan->analysed->order != a->rows)
      return invalid;
    return solve(h, op_b, scalar<T>(h, alpha), *b, *c, plan->analysed);
  };
  return with_type(issue, type, a->type, b ? b->type : type, c ? c->type : type);
}

template <step Step, class... Rest> status spsv(handle h, operation op, Rest... rest) {
  return spsm<Step>(h, op, as_is, rest...);
}

} // namespace gs::sparse

#define GS_SPARSE_SOLVER(name, routine)                                                            \
  struct gssparse##name##Descr : gs::sparse::solver {};                                            \
  GS_SPARSE_NAME(name##_createDescr, make_default)                                                 \
  GS_SPARSE_NAME(name##_destroyDescr, destroy)                                                     \
  GS_SPARSE_NAME(name##_bufferSize, routine<gs::sparse::step::size>)                               \
  GS_SPARSE_NAME(name##_analysis, routine<gs::sparse::step::prepare>)                              \
  GS_SPARSE_NAME(name##_solve, routine<gs::sparse::step::run>)
GS_SPARSE_SOLVER(SpSV, spsv)
GS_SPARSE_SOLVER(SpSM, spsm)

#endif
