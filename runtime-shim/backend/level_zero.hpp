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

/// The driver's `ze_kernel_properties_t`, so that builds need none of its headers.
struct kernel_properties {
  uint32_t type = 0x1e;
  void *next = nullptr;
  uint32_t arguments_and_sizes[8], shared_bytes, private_bytes, spilled_bytes;
  uint8_t uuid[32];
};

/// What a block takes before any dynamic shared memory.
inline size_t shared_bytes(const sycl::kernel &kernel) {
  static void *const loader = dlopen("libze_loader.so.1", RTLD_LAZY | RTLD_NOLOAD);
  const auto describe = reinterpret_cast<int (*)(void *, kernel_properties *)>(
      loader ? dlsym(loader, "zeKernelGetProperties") : nullptr);
  kernel_properties properties{};
  if (!describe || describe(sycl::get_native<backend>(kernel), &properties) != 0)
    throw failure{gsErrorNotSupported, ""};
  return properties.shared_bytes;
}

} // namespace gs::backend::level_zero

#endif
