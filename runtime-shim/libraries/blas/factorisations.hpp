// Batches of small factorisations, by oneMKL's LAPACK for the host. Its SYCL form is one more
// package, which every program that calls cuBLAS would then need.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_FACTORISATIONS_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_FACTORISATIONS_HPP

#include "mixed.hpp"

#include <mkl_lapacke.h>

#include <numeric>

namespace gs::blas {
namespace {

using onemkl::download, onemkl::upload;
using pivot_list = std::vector<lapack_int>;

/// The routine for `T`.
#define GS_LAPACKE(prefix, name, ...)                                                              \
  std::get<2 * is_complex<T> + (sizeof(real<T>) == sizeof(double))>(                               \
      std::make_tuple(prefix##s##name##_work, prefix##d##name##_work, prefix##c##name##_work,      \
                      prefix##z##name##_work))(LAPACK_COL_MAJOR, __VA_ARGS__)

/// Copies of the matrices behind an array of pointers, each packed.
template <class T> class on_host {
public:
  on_host(sycl::queue &queue, const T *const *matrices, integer rows, integer columns,
          integer leading, int count)
      : queue_(queue), places_(download<T *>(queue, matrices, count)), rows_(rows),
        columns_(columns), leading_(leading), items_(rows * columns * count) {
    each_run([&](T *device, T *host, size_t bytes) { copy(host, device, bytes); });
  }
  untyped operator[](int nth) { return {items(nth)}; }
  T *items(int nth) { return items_.data() + nth * rows_ * columns_; }
  void write_back() {
    each_run([&](T *device, T *host, size_t bytes) { copy(device, host, bytes); });
  }

private:
  void copy(void *to, const void *from, size_t bytes) {
    is_cpu_ ? (void)std::memcpy(to, from, bytes) : (void)queue_.memcpy(to, from, bytes);
  }

  template <class Copy> void each_run(Copy copy) {
    const integer together = leading_ == rows_ ? columns_ : 1;
    for (size_t nth = 0; nth < places_.size(); ++nth) {
      for (integer column = 0; column < columns_; column += together)
        copy(places_[nth] + column * leading_, items(nth) + column * rows_,
             together * rows_ * sizeof(T));
    }
    queue_.wait_and_throw();
  }

  sycl::queue &queue_;
  const bool is_cpu_ = queue_.get_device().is_cpu();
  std::vector<T *> places_;
  integer rows_, columns_, leading_;
  std::vector<T> items_;
};

/// Without `pivots`, no rows are swapped.
inline pivot_list pivots_of(sycl::queue &queue, const int *pivots, integer n, int count) {
  const auto given = download<int>(queue, pivots, pivots ? n * count : 0);
  pivot_list all(n * count);
  for (size_t at = 0; at < all.size(); ++at)
    all[at] = pivots ? given[at] : at % n + 1;
  return all;
}

/// `conditions` pairs what must hold of an argument with its place, which `info` then gets.
template <class Work>
status factorise(handle h, int *info, std::initializer_list<std::pair<bool, int>> conditions,
                 bool is_empty, Work work) {
  const auto broken =
      std::find_if(conditions.begin(), conditions.end(), [](auto it) { return !it.first; });
  if (info)
    *info = broken == conditions.end() ? 0 : -broken->second;
  const status refusal = check(h, broken == conditions.end());
  return refusal || is_empty ? refusal : blas::submit(h, "oneMKL's batched LAPACK", work);
}

template <class T>
status getrf_batched(handle h, int n, T *const *a, int lda, int *pivots, int *infos, int count) {
  return factorise(
      h, nullptr, {{fits(n, n, lda) && count >= 0, 0}}, !n || !count, [=](sycl::queue &queue) {
        on_host<T> matrices(queue, a, n, n, lda, count);
        pivot_list rows(integer(n) * count);
        std::vector<int> found(count);
        for (int i = 0; i < count; ++i)
          found[i] = pivots
                         ? GS_LAPACKE(LAPACKE_, getrf, n, n, matrices[i], n, &rows[integer(i) * n])
                         : GS_LAPACKE(LAPACKE_mkl_, getrfnp, n, n, matrices[i], n);
        matrices.write_back();
        if (pivots)
          upload(queue, pivots, std::vector<int>(rows.begin(), rows.end()));
        if (infos)
          upload(queue, infos, found);
      });
}

template <class T>
status getrs_batched(handle h, operation op, int n, int sides, const T *const *a, int lda,
                     const int *pivots, T *const *b, int ldb, int *info, int count) {
  return factorise(h, info,
                   {{is_valid(op), 1},
                    {n >= 0, 2},
                    {sides >= 0, 3},
                    {fits(n, n, lda), 5},
                    {fits(n, sides, ldb), 8},
                    {count >= 0, 10}},
                   !n || !sides || !count, [=](sycl::queue &queue) {
                     on_host<T> factors(queue, a, n, n, lda, count),
                         results(queue, b, n, sides, ldb, count);
                     const pivot_list rows = pivots_of(queue, pivots, n, count);
                     for (int i = 0; i < count; ++i)
                       GS_LAPACKE(LAPACKE_, getrs, "NTC"[op], n, sides, factors[i], n,
                                  &rows[integer(i) * n], results[i], n);
                     results.write_back();
                   });
}

template <class T>
status invert_batched(handle h, int n, const T *const *a, int lda, const int *pivots, T *const *c,
                      int ldc, int *infos, int count, bool is_factored = true) {
  return factorise(h, nullptr, {{fits(n, n, lda) && fits(n, n, ldc) && count >= 0, 0}},
                   !n || !count, [=](sycl::queue &queue) {
                     on_host<T> matrices(queue, a, n, n, lda, count),
                         inverses(queue, c, n, n, ldc, count);
                     pivot_list rows = pivots_of(queue, pivots, n, count);
                     std::vector<int> found(count);
                     std::vector<T> work(n);
                     for (int i = 0; i < count; ++i) {
                       std::copy_n(matrices.items(i), integer(n) * n, inverses.items(i));
                       if (!is_factored)
                         GS_LAPACKE(LAPACKE_, getrf, n, n, inverses[i], n, &rows[integer(i) * n]);
                       found[i] = GS_LAPACKE(LAPACKE_, getri, n, inverses[i], n,
                                             &rows[integer(i) * n], untyped{work.data()}, n);
                     }
                     inverses.write_back();
                     if (infos)
                       upload(queue, infos, found);
                   });
}

template <class T>
status matinv_batched(handle h, int n, const T *const *a, int lda, T *const *c, int ldc, int *infos,
                      int count) {
  if (h && n > 32 && count > 0)
    return GSBLAS_STATUS_INVALID_VALUE;
  return invert_batched<T>(h, n, a, lda, nullptr, c, ldc, infos, count, false);
}

template <class T>
status geqrf_batched(handle h, int m, int n, T *const *a, int lda, T *const *tau, int *info,
                     int count) {
  return factorise(h, info, {{m >= 0, 1}, {n >= 0, 2}, {fits(m, n, lda), 4}, {count >= 0, 7}},
                   !m || !n || !count, [=](sycl::queue &queue) {
                     on_host<T> matrices(queue, a, m, n, lda, count),
                         factors(queue, tau, std::min(m, n), 1, m, count);
                     std::vector<T> work(n);
                     for (int i = 0; i < count; ++i)
                       GS_LAPACKE(LAPACKE_, geqrf, m, n, matrices[i], m, factors[i],
                                  untyped{work.data()}, n);
                     matrices.write_back(), factors.write_back();
                   });
}

template <class T>
status gels_batched(handle h, operation op, int m, int n, int sides, T *const *a, int lda,
                    T *const *c, int ldc, int *info, int *infos, int count) {
  if (h && (op != GSBLAS_OP_N || m < n))
    return GSBLAS_STATUS_NOT_SUPPORTED;
  return factorise(h, info,
                   {{m >= 0, 2},
                    {n >= 0, 3},
                    {sides >= 0, 4},
                    {fits(m, n, lda), 6},
                    {fits(m, sides, ldc), 8},
                    {count >= 0, 11}},
                   !n || !sides || !count, [=](sycl::queue &queue) {
                     on_host<T> matrices(queue, a, m, n, lda, count),
                         results(queue, c, m, sides, ldc, count);
                     std::vector<int> found(count);
                     std::vector<T> work(n + std::max(n, sides));
                     for (int i = 0; i < count; ++i)
                       found[i] = GS_LAPACKE(LAPACKE_, gels, 'N', m, n, sides, matrices[i], m,
                                             results[i], m, untyped{work.data()}, work.size());
                     matrices.write_back(), results.write_back();
                     if (infos)
                       upload(queue, infos, found);
                   });
}

} // namespace
} // namespace gs::blas

#define GS_BLAS_FACTORISATION(name, routine)                                                       \
  GS_BLAS_DEFINE(S##name##Batched, routine<float>)                                                 \
  GS_BLAS_DEFINE(D##name##Batched, routine<double>)                                                \
  GS_BLAS_DEFINE(C##name##Batched, routine<gsComplex>)                                             \
  GS_BLAS_DEFINE(Z##name##Batched, routine<gsDoubleComplex>)
GS_BLAS_FACTORISATION(getrf, getrf_batched)
GS_BLAS_FACTORISATION(getrs, getrs_batched)
GS_BLAS_FACTORISATION(getri, invert_batched)
GS_BLAS_FACTORISATION(matinv, matinv_batched)
GS_BLAS_FACTORISATION(geqrf, geqrf_batched)
GS_BLAS_FACTORISATION(gels, gels_batched)

#endif
