// What SYCL's CUDA adapter loses or lacks, asked of NVIDIA's driver itself. The adapter has loaded
// that.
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

constexpr int not_found = 500;

/// Calls one of the driver's functions, and gives its code. The arguments must have its parameters'
/// sizes.
#define GS_CUDA(name, ...)                                                                         \
  [](auto... arguments) {                                                                          \
    static const auto function =                                                                   \
        ::gs::backend::cuda_driver::find<int(decltype(arguments)...)>(#name);                      \
    return function ? function(arguments...) : ::gs::backend::cuda_driver::not_found;              \
  }(__VA_ARGS__)

inline std::optional<float> milliseconds_between(void *start, void *end) {
  float milliseconds;
  if (GS_CUDA(cuEventElapsedTime, &milliseconds, start, end) != 0)
    return std::nullopt;
  return milliseconds;
}

/// The error that has ended this thread's context, or 0. The adapter calls them all "unknown".
inline uint32_t lasting_error() {
  constexpr int illegal_address = 700, assertion = 710, stack_error = 714, launch_failure = 719;
  // A call that does not wait, and that every such error fails.
  const int error = GS_CUDA(cuStreamQuery, nullptr);
  const bool lasts = error == illegal_address || error == assertion ||
                     (error >= stack_error && error <= launch_failure);
  return lasts ? error : 0;
}

/// The adapter works in each device's primary context, and holds that until the process ends.
inline void *context_of(int device) {
  void *context = nullptr;
  if (GS_CUDA(cuDevicePrimaryCtxRetain, &context, device) == 0)
    GS_CUDA(cuDevicePrimaryCtxRelease_v2, device);
  return context;
}

/// As the adapter does before each call, and likewise for good.
inline void enter(void *context) {
  void *current = nullptr;
  if (GS_CUDA(cuCtxGetCurrent, &current) != 0 || current != context)
    GS_CUDA(cuCtxSetCurrent, context);
}

/// Returns the driver's code.
inline uint32_t set_stack_bytes(int device, size_t bytes) {
  constexpr int stack_size = 0;
  enter(context_of(device));
  return GS_CUDA(cuCtxSetLimit, stack_size, bytes);
}

} // namespace gs::backend::cuda_driver

#endif
