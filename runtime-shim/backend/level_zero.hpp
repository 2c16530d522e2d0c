// What SYCL does not tell of Intel's GPUs. The adapter has loaded their driver.
#ifndef GRAPHSHIFT_BACKEND_LEVEL_ZERO_HPP
#define GRAPHSHIFT_BACKEND_LEVEL_ZERO_HPP

#include "failures.hpp"

#include <dlfcn.h>

namespace gs::backend::level_zero {

constexpr sycl::backend backend = sycl::backend::ext_oneapi_level_zero;

/// Whether the driver allows any cooperative grid just one block. It does so on the GPUs whose
/// vector engines have eight lanes, but says that only of a compiled kernel.
inline bool holds_one_block(const sycl::device &device) {
  return device.get_backend() == backend && device.has(sycl::aspect::ext_intel_gpu_eu_simd_width) &&
         device.get_info<sycl::ext::intel::info::device::gpu_eu_simd_width>() == 8;
}

/// The driver's records, so that builds need none of its headers.
struct kernel_description {
  uint32_t type = 0x1d;
  const void *next = nullptr;
  uint32_t flags = 0;
  const char *name;
};

struct kernel_properties {
  uint32_t type = 0x1e;
  void *next = nullptr;
  uint32_t arguments_and_sizes[8], shared_bytes, private_bytes, spilled_bytes;
  uint8_t uuid[32];
};

/// Whether the driver's function succeeded.
template <class... Arguments> bool call(const char *name, Arguments... arguments) {
  static void *const loader = dlopen("libze_loader.so.1", RTLD_LAZY | RTLD_NOLOAD);
  void *const function = loader ? dlsym(loader, name) : nullptr;
  return function && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

/// The driver hands out shared memory in steps of this.
constexpr size_t shared_unit_bytes = 1024;

/// What a block takes before any dynamic shared memory. It is asked of a new handle, since the
/// answer for SYCL's own includes that of the last launch.
inline size_t shared_bytes(const sycl::kernel_bundle<sycl::bundle_state::executable> &bundle,
                           const std::string &kernel) {
  kernel_description description;
  description.name = kernel.c_str();
  for (const auto module : sycl::get_native<backend>(bundle)) {
    void *handle;
    if (!call("zeKernelCreate", module, &description, &handle))
      continue;
    kernel_properties properties{};
    const bool is_told = call("zeKernelGetProperties", handle, &properties);
    call("zeKernelDestroy", handle);
    if (is_told)
      return properties.shared_bytes;
  }
  throw failure{gsErrorNotSupported, ""};
}

} // namespace gs::backend::level_zero

#endif
