// LAPACK's routines, from oneMKL. Each finds its own work space, and reports through `info` on the
// device.
#ifndef GRAPHSHIFT_LIBRARIES_SOLVER_ROUTINES_HPP
#define GRAPHSHIFT_LIBRARIES_SOLVER_ROUTINES_HPP

#include "../onemkl.hpp"

#include <graphshift/solver.h>
#include <oneapi/mkl/lapack.hpp>

#include <numeric>

struct gssolverDnContext {
  gsStream_t stream = nullptr;
};

namespace gs::solver {
namespace {

namespace mkl = oneapi::mkl;
namespace lapack = mkl::lapack;
using onemkl::download, onemkl::is_complex, onemkl::scratch, onemkl::upload;

using integer = std::int64_t;
using handle = gssolverDnHandle_t;
using status = gssolverStatus_t;
using fill_mode = gsblasFillMode_t;

/// What must hold of the argument at a place, counted as LAPACK does.
struct condition {
  int place;
  bool holds;
};

bool spans(integer leading, integer rows) { return leading >= std::max<integer>(rows, 1); }
bool is_half(fill_mode it) { return unsigned(it) <= GSBLAS_FILL_MODE_UPPER; }
mkl::uplo in_mkl(fill_mode it) {
  return it == GSBLAS_FILL_MODE_LOWER ? mkl::uplo::lower : mkl::uplo::upper;
}
mkl::job in_mkl(gssolverEigMode_t it) { return it ? mkl::job::vec : mkl::job::novec; }
template <class T> mkl::transpose in_mkl(gsblasOperation_t it) {
  return it == GSBLAS_OP_N                    ? mkl::transpose::nontrans
         : it == GSBLAS_OP_C && is_complex<T> ? mkl::transpose::conjtrans
                                              : mkl::transpose::trans;
}

/// Runs `routine` with a scratchpad, and gives LAPACK's info: 0, or where the computation broke
/// down.
template <class T, class Routine> int outcome(sycl::queue &queue, integer count, Routine routine) {
  const scratch<T> pad(queue, count);
  try {
    routine(pad.get(), count).wait_and_throw();
    queue.wait_and_throw();
    return 0;
  } catch (const lapack::computation_error &failure) {
    return failure.info();
  }
}

#define GS_LAPACK(routine, sizes, ...)                                                             \
  outcome<T>(queue, lapack::routine##_scratchpad_size<T> sizes, [&](T *pad, integer count) {       \
    return lapack::routine(queue, __VA_ARGS__, pad, count);                                        \
  })

enum class capture { allowed, refused };

/// `work` gives the info, and is skipped for an empty problem.
template <class Work>
status issue(handle h, int *info, std::initializer_list<condition> conditions, bool is_empty,
             Work work, capture use = capture::allowed) {
  if (!h)
    return GSSOLVER_STATUS_NOT_INITIALIZED;
  const auto broken =
      std::find_if(conditions.begin(), conditions.end(), [](condition it) { return !it.holds; });
  const int refusal = broken == conditions.end() ? 0 : -broken->place;
  if (!refusal && use == capture::refused && gsStreamSynchronize(h->stream) != gsSuccess)
    return GSSOLVER_STATUS_INTERNAL_ERROR;
  const gsError_t error = onemkl::submit(h->stream, "oneMKL's LAPACK", [=](sycl::queue &queue) {
    const int found = refusal || is_empty ? refusal : work(queue);
    if (info)
      upload(queue, info, std::vector{found});
  });
  return refusal                            ? GSSOLVER_STATUS_INVALID_VALUE
         : !error                           ? GSSOLVER_STATUS_SUCCESS
         : error == gsErrorMemoryAllocation ? GSSOLVER_STATUS_ALLOC_FAILED
         : error == gsErrorNotSupported     ? GSSOLVER_STATUS_NOT_SUPPORTED
                                            : GSSOLVER_STATUS_EXECUTION_FAILED;
}

/// Without `pivots` no rows are swapped.
template <class T, class Pivot>
status getrf(handle h, integer m, integer n, T *a, integer lda, void *, Pivot *pivots, int *info) {
  return issue(h, info, {{1, m >= 0}, {2, n >= 0}, {4, spans(lda, m)}}, !m || !n,
               [=](sycl::queue &queue) {
                 if (!pivots)
                   return GS_LAPACK(getrfnp, (queue, m, n, lda), m, n, a, lda);
                 const scratch<integer> wide(queue, std::min(m, n));
                 const int found = GS_LAPACK(getrf, (queue, m, n, lda), m, n, a, lda, wide.get());
                 const auto rows = download<integer>(queue, wide.get(), std::min(m, n));
                 upload(queue, pivots, std::vector<Pivot>(rows.begin(), rows.end()));
                 return found;
               });
}

template <class T, class Pivot>
status getrs(handle h, gsblasOperation_t op, integer n, integer sides, const T *a, integer lda,
             const Pivot *pivots, T *b, integer ldb, int *info) {
  return issue(h, info,
               {{1, unsigned(op) <= GSBLAS_OP_C},
                {2, n >= 0},
                {3, sides >= 0},
                {5, spans(lda, n)},
                {8, spans(ldb, n)}},
               !n || !sides, [=](sycl::queue &queue) {
                 std::vector<integer> rows(n);
                 if (pivots)
                   std::copy_n(download<Pivot>(queue, pivots, n).begin(), n, rows.begin());
                 else
                   std::iota(rows.begin(), rows.end(), 1);
                 const scratch<integer> wide(queue, rows);
                 const auto how = in_mkl<T>(op);
                 // A singular factor is the factorisation's to report.
                 GS_LAPACK(getrs, (queue, how, n, sides, lda, ldb), how, n, sides, a, lda,
                           wide.get(), b, ldb);
                 return 0;
               });
}

template <class T>
status potrf(handle h, fill_mode half, integer n, T *a, integer lda, void *, int, int *info) {
  return issue(h, info, {{1, is_half(half)}, {2, n >= 0}, {4, spans(lda, n)}}, !n,
               [=](sycl::queue &queue) {
                 return GS_LAPACK(potrf, (queue, in_mkl(half), n, lda), in_mkl(half), n, a, lda);
               });
}

template <class T>
status potri(handle h, fill_mode half, integer n, T *a, integer lda, void *, int, int *info) {
  return issue(h, info, {{1, is_half(half)}, {2, n >= 0}, {4, spans(lda, n)}}, !n,
               [=](sycl::queue &queue) {
                 return GS_LAPACK(potri, (queue, in_mkl(half), n, lda), in_mkl(half), n, a, lda);
               });
}

template <class T>
status potrs(handle h, fill_mode half, integer n, integer sides, const T *a, integer lda, T *b,
             integer ldb, int *info) {
  return issue(
      h, info,
      {{1, is_half(half)}, {2, n >= 0}, {3, sides >= 0}, {5, spans(lda, n)}, {7, spans(ldb, n)}},
      !n || !sides, [=](sycl::queue &queue) {
        GS_LAPACK(potrs, (queue, in_mkl(half), n, sides, lda, ldb), in_mkl(half), n, sides, a, lda,
                  b, ldb);
        return 0;
      });
}

template <class T>
status geqrf(handle h, integer m, integer n, T *a, integer lda, T *tau, void *, int, int *info) {
  return issue(
      h, info, {{1, m >= 0}, {2, n >= 0}, {4, spans(lda, m)}}, !m || !n,
      [=](sycl::queue &queue) { return GS_LAPACK(geqrf, (queue, m, n, lda), m, n, a, lda, tau); });
}

#define GS_LAPACK_EITHER(real, complex, ...)                                                       \
  if constexpr (is_complex<T>)                                                                     \
    return GS_LAPACK(complex, __VA_ARGS__);                                                        \
  else                                                                                             \
    return GS_LAPACK(real, __VA_ARGS__)

template <class T>
status apply_q(handle h, gsblasSideMode_t side, gsblasOperation_t op, integer m, integer n,
               integer k, const T *a, integer lda, const T *tau, T *c, integer ldc, void *, int,
               int *info) {
  const integer order = side == GSBLAS_SIDE_LEFT ? m : n;
  const bool has_op = op == GSBLAS_OP_N || op == (is_complex<T> ? GSBLAS_OP_C : GSBLAS_OP_T);
  return issue(h, info,
               {{1, unsigned(side) <= 1},
                {2, has_op},
                {3, m >= 0},
                {4, n >= 0},
                {5, k >= 0 && k <= order},
                {7, spans(lda, order)},
                {10, spans(ldc, m)}},
               !m || !n || !k, [=](sycl::queue &queue) {
                 const auto where = side == GSBLAS_SIDE_LEFT ? mkl::side::left : mkl::side::right;
                 const auto how = in_mkl<T>(op);
                 GS_LAPACK_EITHER(ormqr, unmqr, (queue, where, how, m, n, k, lda, ldc), where, how,
                                  m, n, k, a, lda, tau, c, ldc);
               });
}

template <class T>
status form_q(handle h, integer m, integer n, integer k, T *a, integer lda, const T *tau, void *,
              int, int *info) {
  return issue(h, info,
               {{1, m >= 0}, {2, n >= 0 && n <= m}, {3, k >= 0 && k <= n}, {5, spans(lda, m)}}, !n,
               [=](sycl::queue &queue) {
                 GS_LAPACK_EITHER(orgqr, ungqr, (queue, m, n, k, lda), m, n, k, a, lda, tau);
               });
}

template <class T, class Real>
status eigen(handle h, gssolverEigMode_t job, fill_mode half, integer n, T *a, integer lda,
             Real *values, void *, int, int *info) {
  const auto work = [=](sycl::queue &queue) {
    GS_LAPACK_EITHER(syevd, heevd, (queue, in_mkl(job), in_mkl(half), n, lda), in_mkl(job),
                     in_mkl(half), n, a, lda, values);
  };
  return issue(h, info,
               {{1, unsigned(job) <= 1}, {2, is_half(half)}, {3, n >= 0}, {5, spans(lda, n)}}, !n,
               work, capture::refused);
}

template <class T, class Real>
status pencil(handle h, gssolverEigType_t type, gssolverEigMode_t job, fill_mode half, integer n,
              T *a, integer lda, T *b, integer ldb, Real *values, void *, int, int *info) {
  const auto work = [=](sycl::queue &queue) {
    GS_LAPACK_EITHER(sygvd, hegvd, (queue, type, in_mkl(job), in_mkl(half), n, lda, ldb), type,
                     in_mkl(job), in_mkl(half), n, a, lda, b, ldb, values);
  };
  return issue(h, info,
               {{1, type >= 1 && type <= 3},
                {2, unsigned(job) <= 1},
                {3, is_half(half)},
                {4, n >= 0},
                {6, spans(lda, n)},
                {8, spans(ldb, n)}},
               !n, work, capture::refused);
}

template <class T, class Real>
status gesvd(handle h, char job_u, char job_vt, integer m, integer n, T *a, integer lda,
             Real *values, T *u, integer ldu, T *vt, integer ldvt, void *, int, void *, int *info) {
  if (h && m >= 0 && m < n)
    return GSSOLVER_STATUS_INVALID_VALUE;
  const auto is_job = [](char it) { return it == 'A' || it == 'S' || it == 'O' || it == 'N'; };
  const auto is_apart = [](char it) { return it == 'A' || it == 'S'; };
  const auto work = [=](sycl::queue &queue) {
    const auto job = [](char it) {
      return it == 'A'   ? mkl::jobsvd::vectors
             : it == 'S' ? mkl::jobsvd::somevec
             : it == 'O' ? mkl::jobsvd::vectorsina
                         : mkl::jobsvd::novec;
    };
    return GS_LAPACK(gesvd, (queue, job(job_u), job(job_vt), m, n, lda, ldu, ldvt), job(job_u),
                     job(job_vt), m, n, a, lda, values, u, ldu, vt, ldvt);
  };
  return issue(h, info,
               {{1, is_job(job_u)},
                {2, is_job(job_vt) && (job_u != 'O' || job_vt != 'O')},
                {3, m >= 0},
                {4, n >= 0},
                {6, spans(lda, m)},
                {9, spans(ldu, is_apart(job_u) ? m : 1)},
                {11, spans(ldvt, is_apart(job_vt) ? n : 1)}},
               !n, work, capture::refused);
}

} // namespace
} // namespace gs::solver

#endif
