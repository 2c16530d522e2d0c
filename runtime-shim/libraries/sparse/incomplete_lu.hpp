// LU without fill-in, by oneMKL's routine for the host, which computes in double.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_INCOMPLETE_LU_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_INCOMPLETE_LU_HPP

#include "conversions.hpp"
#include "operands.hpp"

#include <mkl_rci.h>

#include <atomic>

struct gssparseCsrilu02Info {
  /// The first row whose pivot is missing or zero, in the matrix's base, or else -1.
  std::shared_ptr<std::atomic<int>> zero_pivot = std::make_shared<std::atomic<int>>(-1);
};

namespace gs::sparse {

/// Where each row has its diagonal, up to the first row that has none.
inline std::vector<integer> diagonal_of(const entries &sorted) {
  std::vector<integer> places;
  for (size_t at = 0; at < sorted.size(); ++at) {
    if (sorted[at].row == sorted[at].column && sorted[at].row == integer(places.size()))
      places.push_back(at);
  }
  return places;
}

/// Overwrites the values with the factors, and gives the first row with a zero pivot, or `rows`.
template <class Real>
integer factorise(const entries &sorted, const std::vector<integer> &diagonal,
                  std::vector<Real> &values) {
  // oneMKL would stop at a zero without saying where, so this stands in for it.
  constexpr double nearly_zero = 1e-300;
  const MKL_INT rows = diagonal.size();
  std::vector<MKL_INT> offsets, columns;
  std::vector<double> given, factors(sorted.size());
  for (const integer offset : offsets_of(sorted, rows))
    offsets.push_back(offset + 1);
  for (const entry &it : sorted) {
    columns.push_back(it.column + 1);
    given.push_back(it.row == it.column && values[it.source] == 0 ? nearly_zero
                                                                  : values[it.source]);
  }
  MKL_INT options[128] = {}, error = 0;
  double limits[128] = {};
  options[30] = 1, limits[30] = limits[31] = nearly_zero;
  dcsrilu0(&rows, given.data(), offsets.data(), columns.data(), factors.data(), options, limits,
           &error);
  if (error)
    throw std::runtime_error("oneMKL's dcsrilu0 gave " + std::to_string(error));
  integer first_zero = rows;
  for (integer row = rows; row-- > 0;) {
    if (double &pivot = factors[diagonal[row]]; std::abs(Real(pivot)) <= nearly_zero)
      pivot = 0, first_zero = row;
  }
  for (size_t at = 0; at < sorted.size(); ++at)
    values[sorted[at].source] = factors[at];
  return first_zero;
}

template <step Step, class Real>
status incomplete_lu(handle h, int m, int count, const gssparseMatDescr *options,
                     const Real *values, const int *offsets, const int *columns,
                     gssparseCsrilu02Info *info, gssparseSolvePolicy_t, void *) {
  if (!options || !info || (count && !values))
    return invalid;
  const sparse_matrix matrix =
      plain(GSSPARSE_FORMAT_CSR, m, m, count, offsets, columns, options->base);
  if (!is_valid(h, matrix))
    return invalid;
  if (options->type != GSSPARSE_MATRIX_TYPE_GENERAL)
    return GSSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
  return on_host(h, [=, zero_pivot = info->zero_pivot](sycl::queue &queue) {
    entries all = entries_of(queue, matrix);
    sort_by_row(all);
    const std::vector<integer> diagonal = diagonal_of(all);
    integer first_zero = diagonal.size();
    if (Step == step::run && m > 0 && first_zero == m) {
      std::vector<Real> items = download<Real>(queue, values, count);
      first_zero = factorise(all, diagonal, items);
      upload(queue, moved(values, 0), items);
    }
    *zero_pivot = first_zero == m ? -1 : first_zero + matrix.inner.base;
  });
}

inline status zero_pivot(handle h, const gssparseCsrilu02Info *info, int *position) {
  if (!h || !info || !position)
    return invalid;
  if (gsStreamSynchronize(h->stream) != gsSuccess)
    return GSSPARSE_STATUS_INTERNAL_ERROR;
  const int row = *info->zero_pivot;
  if (h->pointer_mode == GSSPARSE_POINTER_MODE_HOST)
    *position = row;
  else if (const status failure = for_each(h, "zero pivot", 1, [=](integer) { *position = row; }))
    return failure;
  return row < 0 ? success : GSSPARSE_STATUS_ZERO_PIVOT;
}

} // namespace gs::sparse

#define GS_SPARSE_INCOMPLETE_LU(letter)                                                            \
  GS_SPARSE_NAME(letter##csrilu02_bufferSize, any_buffer)                                          \
  GS_SPARSE_NAME(letter##csrilu02_analysis, incomplete_lu<gs::sparse::step::prepare>)              \
  GS_SPARSE_NAME(letter##csrilu02, incomplete_lu<gs::sparse::step::run>)
GS_SPARSE_INCOMPLETE_LU(S)
GS_SPARSE_INCOMPLETE_LU(D)
GS_SPARSE_NAME(CreateCsrilu02Info, make_default)
GS_SPARSE_NAME(DestroyCsrilu02Info, destroy)
GS_SPARSE_NAME(Xcsrilu02_zeroPivot, zero_pivot)

#endif
