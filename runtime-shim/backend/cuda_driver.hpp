// What SYCL's CUDA adapter loses, asked of NVIDIA's driver itself. The adapter has loaded that.
#ifndef GRAPHSHIFT_BACKEND_CUDA_DRIVER_HPP
#define GRAPHSHIFT_BACKEND_CUDA_DRIVER_HPP

#include <dlfcn.h>

#include <cstdint>
#include <optional>

namespace gs::backend::cuda_driver {

template <class Function> Function *find(const char *name) {
  void *const driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  return driver ? reinterpret_cast<Function *>(dlsym(driver, name)) : nullptr;
}

inline std::optional<float> milliseconds_between(void *start, void *end) {
  static const auto elapsed = find<int(float *, void *, void *)>("cuEventElapsedTime");
  float milliseconds;
  if (!elapsed || elapsed(&milliseconds, start, end) != 0)
    return std::nullopt;
  return milliseconds;
}

/// The error that has ended this thread's context, or 0. The adapter calls them all "unknown".
inline uint32_t lasting_error() {
  constexpr int illegal_address = 700, assertion = 710, stack_error = 714, launch_failure = 719;
  // A call that does not wait, and that every such error fails.
  static const auto query = find<int(void *)>("cuStreamQuery");
  const int error = query ? query(nullptr) : 0;
  const bool lasts = error == illegal_address || error == assertion ||
                     (error >= stack_error && error <= launch_failure);
  return lasts ? error : 0;
}

/// Returns the driver's code. The adapter works in each device's primary context.
inline uint32_t set_stack_bytes(int device, size_t bytes) {
  constexpr int stack_size = 0;
  void *context = nullptr;
  if (const int error = find<int(void **, int)>("cuDevicePrimaryCtxRetain")(&context, device))
    return error;
  find<int(void *)>("cuCtxPushCurrent_v2")(context);
  const int error = find<int(int, size_t)>("cuCtxSetLimit")(stack_size, bytes);
  find<int(void **)>("cuCtxPopCurrent_v2")(&context);
  find<int(int)>("cuDevicePrimaryCtxRelease_v2")(device);
  return error;
}

} // namespace gs::backend::cuda_driver

#endif
