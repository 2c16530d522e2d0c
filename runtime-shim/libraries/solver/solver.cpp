// What was cuSOLVER. It has no kernels, so the device's pass reads nothing.
#ifndef __SYCL_DEVICE_ONLY__
#include "../define.hpp"
#include "routines.hpp"
#include "sparse/refactorisation.hpp"

/// oneMKL chooses its own algorithms.
struct gssolverDnParams {};

namespace gs::solver {
namespace {

template <class Object> status create(Object **made) {
  if (!made || !onemkl::has_device())
    return GSSOLVER_STATUS_NOT_INITIALIZED;
  *made = new (std::nothrow) Object;
  return *made ? GSSOLVER_STATUS_SUCCESS : GSSOLVER_STATUS_ALLOC_FAILED;
}

template <class Object> status destroy(Object *object) {
  delete object;
  return GSSOLVER_STATUS_SUCCESS;
}

template <class T> status give(handle h, T *result, T value) {
  if (!h || !result)
    return h ? GSSOLVER_STATUS_INVALID_VALUE : GSSOLVER_STATUS_NOT_INITIALIZED;
  *result = value;
  return GSSOLVER_STATUS_SUCCESS;
}
status set_stream(handle h, gsStream_t stream) { return give(h, h ? &h->stream : nullptr, stream); }
status get_stream(handle h, gsStream_t *stream) { return give(h, stream, h ? h->stream : nullptr); }

/// The program's work space goes unused. Not 0, since programs take a null allocation for a
/// failure.
template <class... Arguments> status work_count(handle h, Arguments... arguments) {
  const auto is_negative = [](auto it) {
    if constexpr (std::is_integral_v<decltype(it)>)
      return it < 0;
    return false;
  };
  auto *const count = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...));
  return give(h, (is_negative(arguments) || ...) ? nullptr : count,
              std::decay_t<decltype(*count)>(16));
}
template <class... Arguments> status work_bytes(handle h, Arguments... arguments) {
  const status refusal = work_count(h, arguments...);
  return refusal ? refusal
                 : work_count(h, std::get<sizeof...(Arguments) - 2>(std::tuple(arguments...)));
}

template <class T> T standard(T plain) { return plain; }
template <class T> auto standard(T *items) { return onemkl::as_standard(items); }

/// Calls `use` with a null pointer to the type, which all `others` must be too.
template <class Use, class... Types> status with_type(Use use, gsDataType type, Types... others) {
  if (((others != type) || ...))
    return GSSOLVER_STATUS_INVALID_VALUE;
  switch (type) {
  case GS_R_32F:
    return use(static_cast<float *>(nullptr));
  case GS_R_64F:
    return use(static_cast<double *>(nullptr));
  case GS_C_32F:
    return use(static_cast<std::complex<float> *>(nullptr));
  case GS_C_64F:
    return use(static_cast<std::complex<double> *>(nullptr));
  default:
    return GSSOLVER_STATUS_INVALID_VALUE;
  }
}

template <class T> T *as(T *, const void *items) {
  return static_cast<T *>(const_cast<void *>(items));
}

} // namespace
} // namespace gs::solver

using namespace gs::solver;

GS_DEFINE(gssolverDnCreate, create)
GS_DEFINE(gssolverDnDestroy, destroy)
GS_DEFINE(gssolverDnCreateParams, create)
GS_DEFINE(gssolverDnDestroyParams, destroy)
GS_DEFINE(gssolverDnSetStream, set_stream)
GS_DEFINE(gssolverDnGetStream, get_stream)

#define GS_SOLVER(name, routine)                                                                   \
  GS_DEFINE(gssolverDn##name, [](auto... all) { return routine(standard(all)...); })
#define GS_SOLVER_SIZED(name, routine)                                                             \
  GS_SOLVER(name, routine) GS_DEFINE(gssolverDn##name##_bufferSize, work_count)
#define GS_SOLVER_ROUTINES(letter, orthogonal, symmetric)                                          \
  GS_SOLVER_SIZED(letter##getrf, getrf)                                                            \
  GS_SOLVER(letter##getrs, getrs)                                                                  \
  GS_SOLVER_SIZED(letter##potrf, potrf)                                                            \
  GS_SOLVER_SIZED(letter##potri, potri)                                                            \
  GS_SOLVER(letter##potrs, potrs)                                                                  \
  GS_SOLVER_SIZED(letter##geqrf, geqrf)                                                            \
  GS_SOLVER_SIZED(orthogonal##mqr, apply_q)                                                        \
  GS_SOLVER_SIZED(orthogonal##gqr, form_q)                                                         \
  GS_SOLVER_SIZED(symmetric##evd, eigen)                                                           \
  GS_SOLVER_SIZED(symmetric##gvd, pencil)                                                          \
  GS_SOLVER_SIZED(letter##gesvd, gesvd)

GS_SOLVER_ROUTINES(S, Sor, Ssy)
GS_SOLVER_ROUTINES(D, Dor, Dsy)
GS_SOLVER_ROUTINES(C, Cun, Che)
GS_SOLVER_ROUTINES(Z, Zun, Zhe)

GS_DEFINE(gssolverDnXgetrf_bufferSize, work_bytes)
GS_DEFINE(gssolverDnXpotrf_bufferSize, work_bytes)
GS_DEFINE(gssolverDnXgeqrf_bufferSize, work_bytes)
GS_DEFINE(gssolverDnXsyevd_bufferSize, work_bytes)

#define GS_SOLVER_WIDE(name, ...)                                                                  \
  GS_PUBLIC status gssolverDnX##name(handle h, gssolverDnParams_t, __VA_ARGS__, int *info)
#define GS_SOLVER_WORK gsDataType compute, void *, size_t, void *, size_t

GS_SOLVER_WIDE(getrf, integer m, integer n, gsDataType type, void *a, integer lda, integer *pivots,
               GS_SOLVER_WORK) {
  return with_type([=](auto it) { return getrf(h, m, n, as(it, a), lda, nullptr, pivots, info); },
                   type, compute);
}
GS_SOLVER_WIDE(getrs, gsblasOperation_t op, integer n, integer sides, gsDataType type,
               const void *a, integer lda, const integer *pivots, gsDataType other, void *b,
               integer ldb) {
  return with_type(
      [=](auto it) { return getrs(h, op, n, sides, as(it, a), lda, pivots, as(it, b), ldb, info); },
      type, other);
}
GS_SOLVER_WIDE(potrf, fill_mode part, integer n, gsDataType type, void *a, integer lda,
               GS_SOLVER_WORK) {
  return with_type([=](auto it) { return potrf(h, part, n, as(it, a), lda, nullptr, 0, info); },
                   type, compute);
}
GS_SOLVER_WIDE(potrs, fill_mode part, integer n, integer sides, gsDataType type, const void *a,
               integer lda, gsDataType other, void *b, integer ldb) {
  return with_type(
      [=](auto it) { return potrs(h, part, n, sides, as(it, a), lda, as(it, b), ldb, info); }, type,
      other);
}
GS_SOLVER_WIDE(geqrf, integer m, integer n, gsDataType type, void *a, integer lda, gsDataType other,
               void *tau, GS_SOLVER_WORK) {
  return with_type(
      [=](auto it) { return geqrf(h, m, n, as(it, a), lda, as(it, tau), nullptr, 0, info); }, type,
      other, compute);
}
GS_SOLVER_WIDE(syevd, gssolverEigMode_t job, fill_mode part, integer n, gsDataType type, void *a,
               integer lda, gsDataType of_values, void *values, GS_SOLVER_WORK) {
  const auto solve = [=](auto it) {
    using real = decltype(std::abs(*it));
    if (of_values != (sizeof(real) == sizeof(float) ? GS_R_32F : GS_R_64F))
      return GSSOLVER_STATUS_INVALID_VALUE;
    return eigen(h, job, part, n, as(it, a), lda, static_cast<real *>(values), nullptr, 0, info);
  };
  return with_type(solve, type, compute);
}

#endif
