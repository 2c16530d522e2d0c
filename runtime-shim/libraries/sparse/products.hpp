// SpMV, SpMM, SDDMM, Axpby and SpGEMM.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_PRODUCTS_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_PRODUCTS_HPP

#include "operands.hpp"

struct gssparseSpGEMMDescr {
  /// The product, from its computation until it is copied out.
  gs::sparse::entries pattern;
  std::vector<char> values;
  bool is_computed = false;
};

namespace gs::sparse {

template <class T>
void multiply(sycl::queue &queue, operation op_a, operation op_b, T alpha, const sparse_matrix &a,
              const dense_matrix &b, T beta, const dense_matrix &c) {
  if (c.rows == 0 || c.columns == 0)
    return;
  if (a.count == 0)
    return assign(queue, c, beta, c);

  dense_matrix x = b.after(op_b);
  std::optional<dense_copy<T>> reordered;
  if (x.order != c.order || (op_b == adjoint && onemkl::is_complex<T>))
    x = reordered.emplace(queue, b, op_b, c.order);

  const bool is_vector = c.columns == 1 && x.row_step() == 1 && c.row_step() == 1;
  const auto apply = [&](mkl::transpose op, mkl::sparse::matrix_handle_t matrix) {
    const T *const from = static_cast<T *>(x.values);
    T *const to = static_cast<T *>(c.values);
    if (is_vector)
      mkl::sparse::gemv(queue, op, alpha, matrix, from, beta, to);
    else
      mkl::sparse::gemm(queue, layout_of(c), op, mkl::transpose::nontrans, alpha, matrix, from,
                        c.columns, x.leading, beta, to, c.leading);
  };
  const bool is_transposed = (op_a != as_is) != a.is_by_column();
  const bool has_routine = (is_vector || (a.is_compressed() && !is_transposed)) &&
                           !(op_a == adjoint && onemkl::is_complex<T>);
  if (has_routine && a.outer.type == a.inner.type)
    apply(is_transposed ? mkl::transpose::trans : mkl::transpose::nontrans,
          mkl_matrix<T>(queue, a));
  else
    apply(mkl::transpose::nontrans, csr_copy<T>(queue, {queue, a, op_a}).matrix);
}

template <step Step, class Last> status unless_run(Last last) {
  if constexpr (Step == step::size)
    return give(last, buffer_bytes);
  return success;
}

template <class... Counts> bool batches_fit(integer of_result, Counts... counts) {
  return ((counts == 1 || counts == of_result) && ...);
}

template <step Step, class Last>
status spmm(handle h, operation op_a, operation op_b, const void *alpha, const sparse_matrix *a,
            const dense_matrix *b, const void *beta, const dense_matrix *c, gsDataType type, int,
            Last last) {
  if (!product_fits(h, op_a, op_b, a, b, c) || !alpha || !beta ||
      !batches_fit(c->batch, a->batch, b->batch))
    return invalid;
  const auto issue = [&](auto zero) {
    using T = decltype(zero);
    if constexpr (Step != step::run)
      return unless_run<Step>(last);
    else
      return status_of(
          onemkl::submit(h->stream, "oneMKL's sparse product",
                         [op_a, op_b, alpha = scalar<T>(h, alpha), beta = scalar<T>(h, beta),
                          a = *a, b = *b, c = *c](sycl::queue &queue) {
                           for (integer i = 0; i < c.batch; ++i)
                             multiply(queue, op_a, op_b, alpha.read(queue), a.of_batch(i),
                                      b.of_batch(i), beta.read(queue), c.of_batch(i));
                         }));
  };
  return with_type(issue, type, a->type, b->type, c->type);
}

template <step Step, class... Rest> status spmv(handle h, operation op, Rest... rest) {
  return spmm<Step>(h, op, as_is, rest...);
}

/// oneMKL has no such routine.
template <step Step, class Last>
status sddmm(handle h, operation op_a, operation op_b, const void *alpha, const dense_matrix *a,
             const dense_matrix *b, const void *beta, const sparse_matrix *c, gsDataType type, int,
             Last last) {
  if (!h || !alpha || !beta || !a || !b || !c || unsigned(op_a) > adjoint ||
      unsigned(op_b) > adjoint)
    return invalid;
  const dense_matrix left = a->after(op_a), right = b->after(op_b);
  if (left.columns != right.rows || left.rows != c->rows || right.columns != c->columns ||
      !batches_fit(c->batch, a->batch, b->batch))
    return invalid;
  const auto issue = [&](auto zero) {
    using T = decltype(zero);
    if constexpr (Step != step::run)
      return unless_run<Step>(last);
    else
      return for_each(h, "sampled product", c->count * c->batch,
                      [left, right, op_a, op_b, alpha = scalar<T>(h, alpha),
                       beta = scalar<T>(h, beta), all = *c](integer i) {
                        const integer nth = i / all.count, at = i % all.count;
                        const sparse_matrix result = all.of_batch(nth);
                        const dense_matrix x = left.of_batch(nth), y = right.of_batch(nth);
                        const place where = result.place_of(at);
                        T sum = 0, &value = static_cast<T *>(result.values)[at];
                        for (integer k = 0; k < x.columns; ++k)
                          sum += conjugate_if(op_a == adjoint, x.item<T>({where.row, k})) *
                                 conjugate_if(op_b == adjoint, y.item<T>({k, where.column}));
                        value = alpha.in_kernel() * sum +
                                (beta.in_kernel() == T(0) ? T(0) : beta.in_kernel() * value);
                      });
  };
  return with_type(issue, type, a->type, b->type, c->type);
}

inline status axpby(handle h, const void *alpha, const gssparseSpVecDescr *x, const void *beta,
                    const dense_matrix *y) {
  if (!h || !alpha || !beta || !x || !y || x->size != y->rows)
    return invalid;
  const auto issue = [&](auto zero) {
    using T = decltype(zero);
    T *const to = static_cast<T *>(y->values);
    const status scaled =
        for_each(h, "sparse axpby", y->rows, [to, beta = scalar<T>(h, beta)](integer at) {
          to[at] = beta.in_kernel() == T(0) ? T(0) : beta.in_kernel() * to[at];
        });
    return scaled
               ? scaled
               : for_each(h, "sparse axpby", x->count,
                          [to, alpha = scalar<T>(h, alpha), x = *x](integer at) {
                            to[x.places[at]] += alpha.in_kernel() * static_cast<T *>(x.values)[at];
                          });
  };
  return with_type(issue, x->type, y->type);
}

template <class T>
void multiply(sycl::queue &queue, const sparse_matrix &a, const sparse_matrix &b,
              gssparseSpGEMMDescr &result) {
  namespace routines = mkl::sparse;
  using request = routines::matmat_request;
  result = {{}, {}, true};
  if (a.count == 0 || b.count == 0)
    return;
  const csr_copy<T> left(queue, {queue, a, as_is}), right(queue, {queue, b, as_is});
  const scratch<integer> offsets(queue, a.rows + 1);
  mkl_matrix<T> product(queue, wide_csr(a.rows, b.columns, 0, offsets.get(), nullptr, nullptr));

  routines::matmat_descr_t plan = nullptr;
  routines::init_matmat_descr(&plan);
  const std::shared_ptr<void> release(nullptr,
                                      [&](void *) { routines::release_matmat_descr(&plan); });
  const auto general = routines::matrix_view_descr::general;
  routines::set_matmat_data(plan, general, mkl::transpose::nontrans, general,
                            mkl::transpose::nontrans, general);
  const std::shared_ptr<integer> count(sycl::malloc_host<integer>(1, queue),
                                       [&](integer *it) { sycl::free(it, queue); });
  const auto ask = [&](request what, integer *answer) {
    routines::matmat(queue, left.matrix, right.matrix, product, what, plan, answer, nullptr, {})
        .wait_and_throw();
  };
  ask(request::work_estimation, nullptr);
  ask(request::compute, nullptr);
  ask(request::get_nnz, count.get());
  if (*count == 0)
    return;
  const scratch<integer> inner(queue, *count);
  const scratch<T> values(queue, *count);
  const sparse_matrix whole =
      wide_csr(a.rows, b.columns, *count, offsets.get(), inner.get(), values.get());
  product.point_to(whole);
  ask(request::finalize, nullptr);
  result.pattern = entries_of(queue, whole);
  sort_by_row(result.pattern);
  result.values = download<char>(queue, values.get(), *count * sizeof(T));
}

/// The program learns the product's size from the second step, and gets its entries from the third.
template <step Step>
status spgemm(handle h, operation op_a, operation op_b, const void *alpha, const sparse_matrix *a,
              const sparse_matrix *b, const void *beta, sparse_matrix *c, gsDataType type, int,
              gssparseSpGEMMDescr *plan, size_t *bytes = nullptr, void *buffer = nullptr) {
  if (!h || !alpha || !beta || !a || !b || !c || !plan)
    return invalid;
  if (op_a != as_is || op_b != as_is || c->format != GSSPARSE_FORMAT_CSR)
    return unsupported;
  if (a->columns != b->rows || a->rows != c->rows || b->columns != c->columns)
    return invalid;
  const auto issue = [&](auto zero) {
    using T = decltype(zero);
    if (Step != step::run && !buffer)
      return give(bytes, buffer_bytes);
    if (Step == step::size)
      return success;
    if (Step == step::prepare) {
      const auto compute = [=](sycl::queue &queue) {
        multiply<T>(queue, *a, *b, *plan);
        c->count = plan->pattern.size();
      };
      return awaited(h,
                     [&] { return onemkl::submit(h->stream, "oneMKL's sparse product", compute); });
    }
    if (!plan->is_computed || c->count != integer(plan->pattern.size()) || !c->outer.address ||
        (c->count && !(c->inner.address && c->values)))
      return invalid;
    const auto copy = [alpha = scalar<T>(h, alpha), beta = scalar<T>(h, beta), c = *c,
                       product = *plan](sycl::queue &queue) {
      const T factor = alpha.read(queue), kept = beta.read(queue);
      std::vector<T> values =
          kept == T(0) ? std::vector<T>(c.count) : download<T>(queue, c.values, c.count);
      const T *const computed = reinterpret_cast<const T *>(product.values.data());
      for (integer at = 0; at < c.count; ++at)
        values[at] = factor * computed[product.pattern[at].source] + kept * values[at];
      write_pattern(queue, c, product.pattern);
      upload(queue, c.values, values);
    };
    return status_of(gs::submit(h->stream, copy, "sparse product's copy"));
  };
  return with_type(issue, type, a->type, b->type, c->type);
}

} // namespace gs::sparse

#define GS_SPARSE_PRODUCT(name, routine)                                                           \
  GS_SPARSE_NAME(name##_bufferSize, routine<gs::sparse::step::size>)                               \
  GS_SPARSE_NAME(name##_preprocess, routine<gs::sparse::step::prepare>)                            \
  GS_SPARSE_NAME(name, routine<gs::sparse::step::run>)
GS_SPARSE_PRODUCT(SpMV, spmv)
GS_SPARSE_PRODUCT(SpMM, spmm)
GS_SPARSE_PRODUCT(SDDMM, sddmm)
GS_SPARSE_NAME(Axpby, axpby)
GS_SPARSE_NAME(SpGEMM_createDescr, make_default)
GS_SPARSE_NAME(SpGEMM_destroyDescr, destroy)
GS_SPARSE_NAME(SpGEMM_workEstimation, spgemm<gs::sparse::step::size>)
GS_SPARSE_NAME(SpGEMM_compute, spgemm<gs::sparse::step::prepare>)
GS_SPARSE_NAME(SpGEMM_copy, spgemm<gs::sparse::step::run>)

#endif
