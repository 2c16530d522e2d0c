// What lies behind a handle.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_CONTEXT_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_CONTEXT_HPP

#include "../nvidia/driver.hpp"

#include <graphshift/blas/handles.h>

#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace gs::blas {

struct memory_span {
  void *address;
  size_t bytes;
};

struct nvidia_handle {
  const nvidia::gpu *gpu;
  /// cuBLAS's own handle, which gets the settings before each call.
  std::shared_ptr<void> native;
  std::mutex mutex;
  /// By capture and stream. The captured calls own them.
  std::map<std::pair<unsigned long long, gsStream_t>, std::weak_ptr<void>> workspaces;
  /// Those outside captures, since a new one for each call would be slow.
  std::vector<std::shared_ptr<void>> lasting_workspaces;
};

} // namespace gs::blas

struct gsblasContext {
  gsStream_t stream = nullptr;
  gsblasPointerMode_t pointer_mode = GSBLAS_POINTER_MODE_HOST;
  // oneMKL has no use for these three.
  gsblasMath_t math_mode = GSBLAS_DEFAULT_MATH;
  gsblasAtomicsMode_t atomics_mode = GSBLAS_ATOMICS_NOT_ALLOWED;
  gs::blas::memory_span workspace{};
  /// Null on other devices.
  std::shared_ptr<gs::blas::nvidia_handle> on_nvidia;
};

#endif
