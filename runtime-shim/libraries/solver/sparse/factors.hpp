// Factorisations by oneMKL's routines for the host.
#ifndef GRAPHSHIFT_LIBRARIES_SOLVER_SPARSE_FACTORS_HPP
#define GRAPHSHIFT_LIBRARIES_SOLVER_SPARSE_FACTORS_HPP

#include "matrix.hpp"

#include <mkl_lapack.h>
#include <mkl_pardiso.h>
#include <mkl_sparse_qr.h>
#include <mkl_spblas.h>

#include <random>

namespace gs::solver::sparse {

enum class method { lu, cholesky, qr };

template <class V> using onemkl_type = std::conditional_t<onemkl::is_complex<V>, MKL_Complex16, V>;
template <class V> auto *items_of(std::vector<V> &it) {
  return reinterpret_cast<onemkl_type<V> *>(it.data());
}
template <class V, class Real, class Complex> auto either(Real real, Complex complex) {
  return std::get<onemkl::is_complex<V>>(std::pair(real, complex));
}

template <class V> struct factors {
  using vector = std::vector<V>;
  virtual ~factors() = default;
  virtual vector solve(vector b) = 0;
  /// A column whose pivot is no larger than `tolerance`, or else -1.
  virtual int zero_pivot(double tolerance) = 0;
};

/// LAPACK shows its pivots, and so finds the column that cuSOLVER does.
template <class V> class dense_factors : public factors<V> {
public:
  dense_factors(const matrix<V> &a, method how)
      : how_(how), m_(a.m), n_(a.n), items_(m_ * n_), tau_(n_), work_(64 * n_), swaps_(n_) {
    a.for_each([&](index i, index j, V value) { items_[i + j * m_] = value; });
    const index size = work_.size();
    index info = 0;
    if (how == method::lu)
      either<V>(dgetrf, zgetrf)(&m_, &n_, items_of(items_), &m_, swaps_.data(), &info);
    else if (how == method::cholesky)
      either<V>(dpotrf, zpotrf)("L", &n_, items_of(items_), &m_, &info);
    else
      either<V>(dgeqrf, zgeqrf)(&m_, &n_, items_of(items_), &m_, items_of(tau_), items_of(work_),
                                &size, &info);
    if (info > 0)
      items_[(info - 1) * (m_ + 1)] = 0;
  }

  std::vector<V> solve(std::vector<V> b) override {
    const index one = 1, size = work_.size();
    index info = 0;
    auto *const a = items_of(items_), *const x = items_of(b);
    if (how_ == method::lu)
      either<V>(dgetrs, zgetrs)("N", &n_, &one, a, &m_, swaps_.data(), x, &m_, &info);
    else if (how_ == method::cholesky)
      either<V>(dpotrs, zpotrs)("L", &n_, &one, a, &m_, x, &m_, &info);
    else {
      either<V>(dormqr, zunmqr)("L", either<V>("T", "C"), &m_, &one, &n_, a, &m_, items_of(tau_), x,
                                &m_, items_of(work_), &size, &info);
      either<V>(dtrtrs, ztrtrs)("U", "N", "N", &n_, &one, a, &m_, x, &m_, &info);
    }
    b.resize(n_);
    return info ? std::vector<V>(n_, NAN) : b;
  }

  int zero_pivot(double tolerance) override {
    for (index j = 0; j < n_; ++j)
      if (!(std::abs(items_[j * (m_ + 1)]) > tolerance))
        return j;
    return -1;
  }

private:
  method how_;
  index m_, n_;
  std::vector<V> items_, tau_, work_;
  indices swaps_;
};

/// oneMKL's sparse solvers hide or replace their pivots. But what they fail to recover of a known
/// solution is a null vector, if the matrix has one.
template <class V> int dependent_column(const matrix<V> &a, factors<V> &of_a, double tolerance) {
  std::minstd_rand engine;
  std::vector<V> lost(a.n);
  for (V &it : lost)
    it = std::uniform_real_distribution(1.0, 2.0)(engine);
  index largest = 0;
  for (int round = 0; round < 2; ++round) {
    const auto found = of_a.solve(a.times(lost));
    for (index j = 0; j < a.n; ++j) {
      if (!std::isfinite(std::abs(lost[j] -= found[j])))
        return j;
      if (std::abs(lost[j]) > std::abs(lost[largest]))
        largest = j;
    }
    const double size = std::abs(lost[largest]);
    if (size == 0)
      return -1;
    for (V &it : lost)
      it /= size;
  }
  double residual = 0;
  for (const V it : a.times(lost))
    residual = std::max(residual, std::abs(it));
  return residual <= tolerance ? largest : -1;
}

template <class V> matrix<V> upper_half(const matrix<V> &a) {
  return a.rebuilt([](auto &all, index i, index j, V it) {
    if (i <= j)
      all.push_back({i, j, it});
  });
}

/// The values are PARDISO's.
enum class ordering { minimum_degree = 0, nested_dissection = 2 };

template <class V> class pardiso_solver {
public:
  pardiso_solver(matrix<V> a, bool is_hermitian, ordering how)
      : order(a.n), a_(std::move(a)), type_(is_hermitian ? either<V>(2, 4) : either<V>(11, 13)) {
    pardisoinit(state_, &type_, options);
    // The ordering, which is to be returned; steps of refinement; indices from 0.
    options[1] = index(how), options[4] = 2, options[7] = 4, options[34] = 1;
  }
  pardiso_solver(const pardiso_solver &) = delete;
  ~pardiso_solver() { call(-1, nullptr, nullptr); }

  /// False if a pivot was zero, or negative where it may not be.
  bool run(index phase, V *b = nullptr, V *x = nullptr) {
    const index error = call(phase, b, x);
    if (error == -2)
      throw std::bad_alloc();
    if (error && error != -4)
      throw std::runtime_error("oneMKL's PARDISO gave " + std::to_string(error));
    return !error;
  }

  static constexpr index analyse = 11, factorise = 12, solve = 33;
  index options[64] = {};
  indices order;

private:
  index call(index phase, V *b, V *x) {
    const index one = 1, silent = 0;
    index error = 0;
    pardiso(state_, &one, &one, &type_, &phase, &a_.n, a_.values.data(), a_.offsets.data(),
            a_.columns.data(), order.data(), &one, options, &silent, b, x, &error);
    return error;
  }

  matrix<V> a_;
  index type_;
  void *state_[64] = {};
};

inline indices low_fill_order(const matrix<double> &a, ordering how) {
  const auto both_ways = a.rebuilt([](auto &all, index i, index j, double) {
    all.push_back({std::min(i, j), std::max(i, j), 1});
  });
  pardiso_solver<double> solver(both_ways, true, how);
  solver.run(solver.analyse);
  return solver.order;
}

template <class V> class pardiso_factors : public factors<V> {
public:
  pardiso_factors(const matrix<V> &a, bool is_hermitian)
      : a_(a), is_hermitian_(is_hermitian), solver_(is_hermitian ? upper_half(a) : a.shifted(0),
                                                    is_hermitian, ordering::nested_dissection) {
    solver_.options[4] = 0;
    const bool is_zero =
        std::count(a.values.begin(), a.values.end(), V()) == index(a.values.size());
    if (is_zero || !solver_.run(solver_.factorise))
      breakdown_ = std::clamp<index>(solver_.options[29] - 1, 0, a.n - 1);
  }

  std::vector<V> solve(std::vector<V> b) override {
    std::vector<V> x(a_.n);
    return breakdown_ < 0 && solver_.run(solver_.solve, b.data(), x.data())
               ? x
               : std::vector<V>(a_.n, NAN);
  }

  /// Cholesky's pivots are the roots of LU's.
  int zero_pivot(double tolerance) override {
    return breakdown_ >= 0
               ? breakdown_
               : dependent_column(a_, *this, is_hermitian_ ? tolerance * tolerance : tolerance);
  }

private:
  matrix<V> a_;
  bool is_hermitian_;
  pardiso_solver<V> solver_;
  index breakdown_ = -1;
};

/// oneMKL's sparse QR is real, so a complex number becomes a block of 2 x 2.
template <class V> class qr_factors : public factors<V> {
public:
  explicit qr_factors(const matrix<V> &a) : a_(a), real_(as_real(a.shifted(0))) {
    sparse_matrix_t made = nullptr;
    check(mkl_sparse_d_create_csr(&made, SPARSE_INDEX_BASE_ZERO, real_.m, real_.n,
                                  real_.offsets.data(), real_.offsets.data() + 1,
                                  real_.columns.data(), real_.values.data()));
    handle_.reset(made, mkl_sparse_destroy);
    check(mkl_sparse_qr_reorder(made, {SPARSE_MATRIX_TYPE_GENERAL, {}, {}}));
    check(mkl_sparse_d_qr_factorize(made, nullptr));
  }

  std::vector<V> solve(std::vector<V> b) override {
    std::vector<V> x(a_.n);
    check(mkl_sparse_d_qr_solve(SPARSE_OPERATION_NON_TRANSPOSE, handle_.get(), nullptr,
                                SPARSE_LAYOUT_ROW_MAJOR, 1, reinterpret_cast<double *>(x.data()), 1,
                                reinterpret_cast<double *>(b.data()), 1));
    return x;
  }
  int zero_pivot(double tolerance) override { return dependent_column(a_, *this, tolerance); }

private:
  static void check(sparse_status_t outcome) {
    if (outcome)
      throw std::runtime_error("oneMKL's sparse QR gave " + std::to_string(outcome));
  }
  static matrix<double> as_real(const matrix<double> &a) { return a; }
  static matrix<double> as_real(const matrix<std::complex<double>> &a) {
    std::vector<entry<double>> all;
    a.for_each([&](index i, index j, std::complex<double> it) {
      all.insert(all.end(), {{2 * i, 2 * j, it.real()},
                             {2 * i, 2 * j + 1, -it.imag()},
                             {2 * i + 1, 2 * j, it.imag()},
                             {2 * i + 1, 2 * j + 1, it.real()}});
    });
    return {2 * a.m, 2 * a.n, all};
  }

  matrix<V> a_;
  matrix<double> real_;
  std::shared_ptr<std::remove_pointer_t<sparse_matrix_t>> handle_;
};

/// Cholesky reads only the lower half.
template <class V> std::unique_ptr<factors<V>> factorise(const matrix<V> &a, method how) {
  constexpr index most_dense_items = 1 << 16;
  if (a.m * a.n <= most_dense_items)
    return std::make_unique<dense_factors<V>>(a, how);
  if (how == method::qr)
    return std::make_unique<qr_factors<V>>(a);
  if (how == method::lu)
    return std::make_unique<pardiso_factors<V>>(a, false);
  const auto hermitian = a.rebuilt([](auto &all, index i, index j, V it) {
    if (i >= j)
      all.push_back({i, j, it});
    if (i > j)
      all.push_back({j, i, onemkl::conjugate_if(true, it)});
  });
  return std::make_unique<pardiso_factors<V>>(hermitian, true);
}

/// P A Q' = L U, without L's diagonal. PARDISO keeps its factors to itself, so these are LAPACK's,
/// of a band.
template <class V> struct explicit_lu {
  explicit explicit_lu(const matrix<V> &a) : q(narrow_band_order(a)), p(q) {
    const indices places = inverse_of(q);
    index reach = 0, info = 0;
    a.for_each(
        [&](index i, index j, V) { reach = std::max(reach, std::abs(places[i] - places[j])); });
    const index n = a.n, leading = 3 * reach + 1;
    std::vector<V> band(leading * n);
    const auto item = [&](index i, index j) -> V & {
      return band[2 * reach + i - j + j * leading];
    };
    a.for_each([&](index i, index j, V value) { item(places[i], places[j]) = value; });
    indices swaps(n);
    either<V>(dgbtrf, zgbtrf)(&n, &n, &reach, &reach, items_of(band), &leading, swaps.data(),
                              &info);
    // LAPACK leaves each column of L in the order that the rows had at its step.
    for (index j = 0; j < n; ++j) {
      std::swap(p[j], p[swaps[j] - 1]);
      for (index i = std::max<index>(j - 2 * reach, 0); i < std::min(j + reach + 1, n); ++i)
        if (i == j || item(i, j) != V())
          (i > j ? lower : upper).push_back({i > j ? p[i] : i, j, item(i, j)});
    }
    const indices rows = inverse_of(p);
    for (entry<V> &it : lower)
      it.row = rows[it.row];
  }

  indices q, p;
  std::vector<entry<V>> lower, upper;
};

} // namespace gs::solver::sparse

#endif
