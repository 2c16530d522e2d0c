// Handles and their settings, and the names of statuses.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_HANDLE_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_HANDLE_HPP

#include "../define.hpp"
#include "on_nvidia.hpp"

namespace gs::blas {
namespace {

inline gsblasStatus_t check(gsblasHandle_t handle, bool is_valid) {
  if (!handle)
    return GSBLAS_STATUS_NOT_INITIALIZED;
  return is_valid ? GSBLAS_STATUS_SUCCESS : GSBLAS_STATUS_INVALID_VALUE;
}

template <class T>
gsblasStatus_t set(gsblasHandle_t handle, T gsblasContext::*setting, T value, bool is_valid) {
  const gsblasStatus_t status = check(handle, is_valid);
  if (status == GSBLAS_STATUS_SUCCESS)
    handle->*setting = value;
  return status;
}

template <class T> gsblasStatus_t get(gsblasHandle_t handle, T gsblasContext::*setting, T *value) {
  const gsblasStatus_t status = check(handle, value != nullptr);
  if (status == GSBLAS_STATUS_SUCCESS)
    *value = handle->*setting;
  return status;
}

struct status_words {
  const char *name, *text;
};

/// Programs print these, so they read as they did on CUDA.
inline status_words words_for(gsblasStatus_t status) {
  switch (status) {
  case GSBLAS_STATUS_SUCCESS:
    return {"CUBLAS_STATUS_SUCCESS", "success"};
  case GSBLAS_STATUS_NOT_INITIALIZED:
    return {"CUBLAS_STATUS_NOT_INITIALIZED", "the library was not initialized"};
  case GSBLAS_STATUS_ALLOC_FAILED:
    return {"CUBLAS_STATUS_ALLOC_FAILED", "the resource allocation failed"};
  case GSBLAS_STATUS_INVALID_VALUE:
    return {"CUBLAS_STATUS_INVALID_VALUE",
            "an unsupported value or parameter was passed to the function"};
  case GSBLAS_STATUS_ARCH_MISMATCH:
    return {"CUBLAS_STATUS_ARCH_MISMATCH",
            "the function requires an architectural feature absent from the device"};
  case GSBLAS_STATUS_MAPPING_ERROR:
    return {"CUBLAS_STATUS_MAPPING_ERROR", "an access to GPU memory space failed"};
  case GSBLAS_STATUS_EXECUTION_FAILED:
    return {"CUBLAS_STATUS_EXECUTION_FAILED", "the function failed to launch on the GPU"};
  case GSBLAS_STATUS_INTERNAL_ERROR:
    return {"CUBLAS_STATUS_INTERNAL_ERROR", "an internal operation failed"};
  case GSBLAS_STATUS_NOT_SUPPORTED:
    return {"CUBLAS_STATUS_NOT_SUPPORTED", "the requested functionality is not supported"};
  case GSBLAS_STATUS_LICENSE_ERROR:
    return {"CUBLAS_STATUS_LICENSE_ERROR", "the license check failed"};
  }
  return {"<unknown>", "<unknown>"};
}

} // namespace
} // namespace gs::blas

GS_PUBLIC gsblasStatus_t gsblasCreate(gsblasHandle_t *handle) {
  int device = 0;
  if (!handle || gsGetDevice(&device) != gsSuccess)
    return GSBLAS_STATUS_NOT_INITIALIZED;
  *handle = nullptr;
  return gs::nvidia::status_of(GSBLAS_STATUS_NOT_INITIALIZED, [&] {
    auto made = std::make_unique<gsblasContext>();
    made->on_nvidia = gs::blas::make_nvidia_handle();
    *handle = made.release();
  });
}

/// Work that was issued or captured outlives the handle.
GS_PUBLIC gsblasStatus_t gsblasDestroy(gsblasHandle_t handle) {
  const gsblasStatus_t status = gs::blas::check(handle, true);
  delete handle;
  return status;
}

/// As on CUDA, this also ends the use of the program's workspace.
GS_PUBLIC gsblasStatus_t gsblasSetStream(gsblasHandle_t handle, gsStream_t stream) {
  gs::blas::set(handle, &gsblasContext::workspace, {}, true);
  return gs::blas::set(handle, &gsblasContext::stream, stream, true);
}
GS_PUBLIC gsblasStatus_t gsblasGetStream(gsblasHandle_t handle, gsStream_t *stream) {
  return gs::blas::get(handle, &gsblasContext::stream, stream);
}

GS_PUBLIC gsblasStatus_t gsblasSetPointerMode(gsblasHandle_t handle, gsblasPointerMode_t mode) {
  return gs::blas::set(handle, &gsblasContext::pointer_mode, mode,
                       unsigned(mode) <= GSBLAS_POINTER_MODE_DEVICE);
}
GS_PUBLIC gsblasStatus_t gsblasGetPointerMode(gsblasHandle_t handle, gsblasPointerMode_t *mode) {
  return gs::blas::get(handle, &gsblasContext::pointer_mode, mode);
}

GS_PUBLIC gsblasStatus_t gsblasSetMathMode(gsblasHandle_t handle, gsblasMath_t mode) {
  const unsigned base = mode & ~GSBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
  return gs::blas::set(handle, &gsblasContext::math_mode, mode,
                       base <= GSBLAS_FP32_EMULATED_BF16X9_MATH);
}
GS_PUBLIC gsblasStatus_t gsblasGetMathMode(gsblasHandle_t handle, gsblasMath_t *mode) {
  return gs::blas::get(handle, &gsblasContext::math_mode, mode);
}

GS_PUBLIC gsblasStatus_t gsblasSetAtomicsMode(gsblasHandle_t handle, gsblasAtomicsMode_t mode) {
  return gs::blas::set(handle, &gsblasContext::atomics_mode, mode,
                       unsigned(mode) <= GSBLAS_ATOMICS_ALLOWED);
}
GS_PUBLIC gsblasStatus_t gsblasGetAtomicsMode(gsblasHandle_t handle, gsblasAtomicsMode_t *mode) {
  return gs::blas::get(handle, &gsblasContext::atomics_mode, mode);
}

GS_PUBLIC gsblasStatus_t gsblasSetWorkspace(gsblasHandle_t handle, void *workspace, size_t bytes) {
  constexpr uintptr_t alignment = 256;
  return gs::blas::set(handle, &gsblasContext::workspace, {workspace, bytes},
                       reinterpret_cast<uintptr_t>(workspace) % alignment == 0);
}

GS_PUBLIC gsblasStatus_t gsblasGetVersion(gsblasHandle_t, int *version) {
  if (!version)
    return GSBLAS_STATUS_INVALID_VALUE;
  *version = GSBLAS_VERSION;
  return GSBLAS_STATUS_SUCCESS;
}

GS_PUBLIC const char *gsblasGetStatusName(gsblasStatus_t status) {
  return gs::blas::words_for(status).name;
}
GS_PUBLIC const char *gsblasGetStatusString(gsblasStatus_t status) {
  return gs::blas::words_for(status).text;
}

#endif
