// cuSOLVER's refactorisation. oneMKL takes no factors or pivots from outside, so each matrix is
// factorised anew.
#ifndef GRAPHSHIFT_LIBRARIES_SOLVER_SPARSE_REFACTORISATION_HPP
#define GRAPHSHIFT_LIBRARIES_SOLVER_SPARSE_REFACTORISATION_HPP

#include "calls.hpp"

struct gssolverRfCommon : sp::progress<double> {
  std::tuple<gssolverRfMatrixFormat_t, gssolverRfUnitDiagonal_t> format;
  std::tuple<double, double> zero_and_boost;
  std::tuple<gssolverRfFactorization_t, gssolverRfTriangularSolve_t> algorithms{
      GSSOLVERRF_FACTORIZATION_ALG0, GSSOLVERRF_TRIANGULAR_SOLVE_ALG1};
  std::tuple<gssolverRfResetValuesFastMode_t> fast_mode;
};

namespace gs::solver::sparse {

using rf_handle = gssolverRfHandle_t;

template <auto Member, class... Values> status set_settings(rf_handle h, Values... values) {
  return h ? (h->*Member = std::tuple(values...), success) : GSSOLVER_STATUS_NOT_INITIALIZED;
}
template <auto Member, class... Values> status get_settings(rf_handle h, Values *...values) {
  return !h                ? GSSOLVER_STATUS_NOT_INITIALIZED
         : (values && ...) ? (std::tie(*values...) = h->*Member, success)
                           : invalid;
}

template <side Side>
status reset_values(int n, int count, int *offsets, int *columns, double *values, int *, int *,
                    rf_handle h) {
  gssolverSpContext on_default_stream;
  gssparseMatDescr plain;
  const pattern a(h ? &on_default_stream : nullptr, n, n, count, &plain, offsets, columns, values);
  return a.refusal ? a.refusal : await<Side>(nullptr, [=](memory at) {
    auto all = a.entries(at, at.read(values, count));
    if (std::get<0>(h->format) == GSSOLVERRF_MATRIX_FORMAT_CSC)
      for (entry<double> &it : all)
        std::swap(it.row, it.column);
    h->found.reset();
    h->a.emplace(n, n, all);
  });
}

template <side Side>
status set_up(int n, int count, int *offsets, int *columns, double *values, int, int *, int *,
              double *, int, int *, int *, double *, int *p, int *q, rf_handle h) {
  return reset_values<Side>(n, count, offsets, columns, values, p, q, h);
}

inline status has_matrix(rf_handle h) {
  return !h ? GSSOLVER_STATUS_NOT_INITIALIZED : h->a ? success : invalid;
}

inline status refactor(rf_handle h) {
  if (const status refusal = has_matrix(h))
    return refusal;
  const auto [zero, boost] = h->zero_and_boost;
  int pivot = -1;
  const status outcome = perform<host>(nullptr, [&, zero = zero](memory) {
    h->found = factorise(*h->a, method::lu);
    pivot = h->found->zero_pivot(zero);
  });
  if (pivot >= 0 && boost > 0)
    std::fputs("graphshift: oneMKL cannot boost a zero pivot\n", stderr);
  return pivot >= 0 ? GSSOLVER_STATUS_ZERO_PIVOT : outcome;
}

inline status solve_refactored(rf_handle h, int *, int *, int sides, double *, int, double *x,
                               int ldx) {
  if (const status refusal = h && h->found ? success : refactor(h))
    return refusal;
  return !x || sides < 1 || ldx < h->a->n ? invalid : await<device>(nullptr, [=](memory at) {
    for (index i = 0; i < sides; ++i)
      h->solve(at, x + i * ldx, x + i * ldx);
  });
}

} // namespace gs::solver::sparse

#define GS_RF(name, ...) GS_DEFINE(gssolverRf##name, sp::__VA_ARGS__)
#define GS_RF_SETTINGS(name, member)                                                               \
  GS_RF(Set##name, set_settings<&gssolverRfCommon::member>)                                        \
  GS_RF(Get##name, get_settings<&gssolverRfCommon::member>)

GS_RF(Create, create)
GS_RF(Destroy, destroy)
GS_RF_SETTINGS(MatrixFormat, format)
GS_RF_SETTINGS(NumericProperties, zero_and_boost)
GS_RF_SETTINGS(Algs, algorithms)
GS_RF_SETTINGS(ResetValuesFastMode, fast_mode)
GS_RF(SetupHost, set_up<sp::host>)
GS_RF(SetupDevice, set_up<sp::device>)
GS_RF(ResetValues, reset_values<sp::device>)
GS_RF(Analyze, has_matrix)
GS_RF(Refactor, refactor)
GS_RF(Solve, solve_refactored)

#endif
