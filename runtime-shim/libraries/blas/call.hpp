// How a call reaches oneMKL: its arguments are checked and converted at once, so that a capture
// keeps their values, and the routine runs as work on the handle's stream.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_CALL_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_CALL_HPP

#include "../onemkl.hpp"
#include "handle.hpp"
#include "names.hpp"

#include <oneapi/mkl/blas.hpp>

#include <complex>
#include <cstdio>
#include <memory>

namespace gs::blas {
namespace {

namespace mkl = oneapi::mkl;

using integer = std::int64_t;
using status = gsblasStatus_t;
using handle = gsblasHandle_t;
using operation = gsblasOperation_t;
using fill_mode = gsblasFillMode_t;
using side_mode = gsblasSideMode_t;
using diagonal = gsblasDiagType_t;

template <class Native, class Real> struct element_is {
  using native = Native;
  using real = Real;
};
template <class T> struct element : element_is<T, T> {};
template <> struct element<gsComplex> : element_is<std::complex<float>, float> {};
template <> struct element<gsDoubleComplex> : element_is<std::complex<double>, double> {};
template <> struct element<half> : element_is<sycl::half, half> {};
template <> struct element<bfloat16> : element_is<mkl::bfloat16, bfloat16> {};

/// oneMKL's type with the same bytes.
template <class T> using native = typename element<T>::native;
template <class T> using real = typename element<T>::real;
template <class T> inline constexpr bool is_complex = !std::is_same_v<T, real<T>>;

/// An argument such as alpha, which the pointer mode puts on the host or on the device. oneMKL may
/// want it as another type.
template <class T, class Wanted = T> struct scalar { const T *address; };
template <class T> scalar(const T *) -> scalar<T>;

/// Whether half keeps its usual precision for this number.
inline bool half_holds(float value) {
  return value == 0 || !std::isfinite(value) ||
         (std::abs(value) >= 0x1p-14f && std::abs(value) <= 65504);
}

/// A scalar as the work keeps it.
template <class T, class Wanted> struct kept_scalar {
  /// Waits for the queue if the scalar is on the device.
  native<Wanted> read(sycl::queue &queue) const {
    native<T> found = value;
    if (on_device)
      queue.memcpy(&found, on_device, sizeof found).wait_and_throw();
    if constexpr (std::is_same_v<T, float> && std::is_same_v<Wanted, half>) {
      if (!half_holds(found))
        throw sycl::exception(sycl::errc::feature_not_supported,
                              "a factor is outside half's range");
    }
    return static_cast<native<Wanted>>(found);
  }

  const native<T> *on_device;
  native<T> value;
};

template <class T> bool is_valid(T) { return true; }
template <class T, class Wanted> bool is_valid(scalar<T, Wanted> it) { return it.address; }
inline bool is_valid(operation it) { return unsigned(it) <= GSBLAS_OP_C; }
inline bool is_valid(fill_mode it) { return unsigned(it) <= GSBLAS_FILL_MODE_UPPER; }

// What the work keeps of each kind of argument.
template <class T> T keep(handle, T plain) { return plain; }
template <class T> auto keep(handle, T *array) { return reinterpret_cast<native<T> *>(array); }
template <class T> auto keep(handle, const T *array) {
  return reinterpret_cast<const native<T> *>(array);
}
template <class T, class Wanted> kept_scalar<T, Wanted> keep(handle h, scalar<T, Wanted> it) {
  if (h->pointer_mode == GSBLAS_POINTER_MODE_DEVICE)
    return {keep(h, it.address), {}};
  return {nullptr, sycl::bit_cast<native<T>>(*it.address)};
}
inline mkl::transpose keep(handle, operation it) {
  return it == GSBLAS_OP_N   ? mkl::transpose::nontrans
         : it == GSBLAS_OP_T ? mkl::transpose::trans
                             : mkl::transpose::conjtrans;
}
inline mkl::uplo keep(handle, fill_mode it) {
  return it == GSBLAS_FILL_MODE_LOWER ? mkl::uplo::lower : mkl::uplo::upper;
}
inline mkl::side keep(handle, side_mode it) {
  return it == GSBLAS_SIDE_LEFT ? mkl::side::left : mkl::side::right;
}
inline mkl::diag keep(handle, diagonal it) {
  return it == GSBLAS_DIAG_UNIT ? mkl::diag::unit : mkl::diag::nonunit;
}

// What oneMKL is given at each launch.
template <class T> T pass(sycl::queue &, T kept) { return kept; }
template <class T, class Wanted>
mkl::value_or_pointer<native<Wanted>> pass(sycl::queue &queue, kept_scalar<T, Wanted> kept) {
  if constexpr (std::is_same_v<T, Wanted>) {
    if (kept.on_device)
      return kept.on_device;
  }
  return kept.read(queue);
}

inline status status_of(gsError_t error) {
  if (error == gsSuccess)
    return GSBLAS_STATUS_SUCCESS;
  if (error == gsErrorNotSupported)
    return GSBLAS_STATUS_NOT_SUPPORTED;
  return error == gsErrorMemoryAllocation ? GSBLAS_STATUS_ALLOC_FAILED
                                          : GSBLAS_STATUS_EXECUTION_FAILED;
}

template <class Work> status submit(handle h, const char *name, Work work) {
  return status_of(onemkl::submit(h->stream, name, work));
}

template <class Routine, class... Kept> auto bound(Routine routine, Kept... kept) {
  return [=](sycl::queue &queue) { routine(queue, pass(queue, kept)...); };
}

/// `sizes_fit` is the caller's check of the sizes. oneMKL's own would come too late for a capture.
template <class Routine, class... Arguments>
status call(handle h, bool sizes_fit, const char *name, Routine routine, Arguments... arguments) {
  if (const status refusal = check(h, sizes_fit && (is_valid(arguments) && ...)))
    return refusal;
  return blas::submit(h, name, bound(routine, blas::keep(h, arguments)...));
}

/// As `call`, for a routine whose last argument is its result. In the host pointer mode the call
/// waits for that, which a capture cannot allow.
template <class Result, class Routine, class... Arguments>
status call_for(handle h, Result *result, const char *name, Routine routine,
                Arguments... arguments) {
  if (const status refusal = check(h, result != nullptr))
    return refusal;
  if (h->pointer_mode == GSBLAS_POINTER_MODE_DEVICE)
    return blas::call(h, true, name, routine, arguments..., result);
  if (gsStreamSynchronize(h->stream) != gsSuccess)
    return GSBLAS_STATUS_INTERNAL_ERROR;
  const auto fetch = [routine, result](sycl::queue &queue, auto... passed) {
    const auto release = [&](void *memory) { sycl::free(memory, queue); };
    const std::unique_ptr<native<Result>, decltype(release)> found(
        sycl::malloc_device<native<Result>>(1, queue), release);
    if (!found)
      throw std::bad_alloc();
    const sycl::event done = routine(queue, passed..., found.get());
    queue.memcpy(result, found.get(), sizeof(Result), done).wait_and_throw();
  };
  return blas::call(h, true, name, fetch, arguments...);
}

/// Whether a matrix of this shape can have this leading dimension.
inline bool fits(integer rows, integer columns, integer leading) {
  return rows >= 0 && columns >= 0 && leading >= (rows > 1 ? rows : 1);
}

/// The same for a matrix that has this shape after `op`.
inline bool fits(operation op, integer rows, integer columns, integer leading) {
  return op == GSBLAS_OP_N ? fits(rows, columns, leading) : fits(columns, rows, leading);
}

/// cuBLAS names gemm's first bad parameter on standard output, by its place in BLAS's own call.
template <class T> void name_bad_parameter(const char *routine, int place) {
  const char letter = "SDCZ"[2 * is_complex<T> + (sizeof(real<T>) == sizeof(double))];
  std::printf(" ** On entry to %c%-5s parameter number %d had an illegal value\n", letter, routine,
              place);
}

} // namespace
} // namespace gs::blas

/// The name and the routine that `call` takes.
#define GS_MKL(routine)                                                                            \
  "oneMKL " #routine, [](sycl::queue &queue, auto... passed) {                                     \
    return ::oneapi::mkl::blas::column_major::routine(queue, passed...);                           \
  }

#endif
