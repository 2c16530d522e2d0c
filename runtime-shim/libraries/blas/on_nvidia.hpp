// On NVIDIA's GPUs, where oneMKL does not run, a call goes to cuBLAS with the same arguments.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_ON_NVIDIA_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_ON_NVIDIA_HPP

#include "../nvidia/calls.hpp"
#include "context.hpp"

#include <string_view>

namespace gs::blas {
namespace {

inline void *cublas() {
  static void *const library = nvidia::load("libcublas");
  return library;
}

/// Null if the current device is not NVIDIA's.
inline std::shared_ptr<nvidia_handle> make_nvidia_handle() {
  const nvidia::gpu *const gpu = nvidia::current_gpu();
  if (!gpu)
    return nullptr;
  const nvidia::in_context scope(gpu->context);
  void *made = nullptr;
  GS_NVIDIA(cublas(), cublasCreate_v2, &made);
  auto handle = std::make_shared<nvidia_handle>();
  handle->gpu = gpu;
  handle->native = nvidia::own(made, gpu->context, cublas(), "cublasDestroy_v2");
  return handle;
}

struct nvidia_function {
  const char *name;
  void *address;
  /// Whether the host pointer mode puts its result on the host.
  bool has_result;
};

/// Where there is a "_v2" form, the plain name is that of the API without handles.
inline nvidia_function find_function(const char *name) {
  std::string second(name);
  second.insert(std::min(second.find("_64"), second.size()), "_v2");
  void *const address = dlsym(cublas(), second.c_str());
  bool has_result = false;
  for (const char *routine : {"dot", "Dot", "nrm2", "Nrm2", "asum", "amax", "amin"})
    has_result |= second.find(routine) != second.npos;
  return {name, address ? address : dlsym(cublas(), name), has_result};
}

/// The workspace of the calls that one capture records on one stream, which run in turn.
inline nvidia::object workspace_for(nvidia_handle &handle, unsigned long long capture,
                                    gsStream_t stream, size_t bytes) {
  const std::lock_guard lock(handle.mutex);
  auto &all = handle.workspaces;
  for (auto each = all.begin(); each != all.end();)
    each = each->second.expired() ? all.erase(each) : std::next(each);
  auto &known = all[{capture, stream}];
  nvidia::object memory = known.lock();
  if (!memory) {
    const nvidia::in_context scope(handle.gpu->context);
    void *made = nullptr;
    GS_DRIVER(cuMemAlloc_v2, &made, bytes);
    known = memory = nvidia::own(made, handle.gpu->context, nvidia::driver(), "cuMemFree_v2");
    if (capture == 0)
      handle.lasting_workspaces.push_back(memory);
  }
  return memory;
}

/// `call(arguments, handle)` calls the function with cuBLAS's handle, and gives its status.
inline gsblasStatus_t forward_erased(const gsblasContext &h, const nvidia_function &function,
                                     int (*call)(const void *, void *), const void *arguments) {
  if (!function.address)
    return GSBLAS_STATUS_NOT_SUPPORTED;
  nvidia_handle &handle = *h.on_nvidia;
  memory_span workspace = h.workspace;
  const nvidia::library_call on_stream = [&](void *stream) {
    const std::lock_guard lock(handle.mutex);
    void *const native = handle.native.get();
    GS_NVIDIA(cublas(), cublasSetStream_v2, native, stream);
    if (workspace.address)
      GS_NVIDIA(cublas(), cublasSetWorkspace_v2, native, workspace.address, workspace.bytes);
    GS_NVIDIA(cublas(), cublasSetPointerMode_v2, native, h.pointer_mode);
    GS_NVIDIA(cublas(), cublasSetMathMode, native, h.math_mode);
    GS_NVIDIA(cublas(), cublasSetAtomicsMode, native, h.atomics_mode);
    if (const int status = call(arguments, native))
      throw nvidia::refusal(function.name, status);
  };
  const auto record = [&](unsigned long long capture) {
    auto made = std::make_shared<nvidia::recording>(*handle.gpu, on_stream);
    if (made->allocates()) {
      // What NVIDIA advises for its largest GPUs.
      constexpr size_t bytes = 32 << 20;
      const nvidia::object memory = workspace_for(handle, capture, h.stream, bytes);
      workspace = {memory.get(), bytes};
      made = std::make_shared<nvidia::recording>(*handle.gpu, on_stream);
      made->needs.push_back(memory);
    }
    made->needs.push_back(handle.native);
    return made;
  };
  const bool blocks = function.has_result && h.pointer_mode == GSBLAS_POINTER_MODE_HOST;
  if (blocks && gsStreamSynchronize(h.stream) != gsSuccess)
    return GSBLAS_STATUS_INTERNAL_ERROR;
  return nvidia::status_of(GSBLAS_STATUS_EXECUTION_FAILED, [&] {
    nvidia::issue(*handle.gpu, h.stream, function.name, on_stream, record, blocks);
  });
}

/// Small, since there is one for each signature.
template <class... Arguments>
gsblasStatus_t forward(const gsblasContext &h, const nvidia_function &function,
                       Arguments... arguments) {
  const auto bound = [&](void *native) {
    return nvidia::invoke(function.address, native, arguments...);
  };
  return forward_erased(
      h, function,
      [](const void *it, void *native) { return (*static_cast<decltype(bound) *>(it))(native); },
      &bound);
}

} // namespace
} // namespace gs::blas

#endif
