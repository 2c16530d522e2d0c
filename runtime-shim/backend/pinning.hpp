// Memory of the program's that it registers. Without this, a GPU's copies go through a buffer.
#ifndef GRAPHSHIFT_BACKEND_PINNING_HPP
#define GRAPHSHIFT_BACKEND_PINNING_HPP

#include "devices.hpp"

namespace gs::backend {

inline void enter_context(const target &on) {
  const int device = sycl::get_native<sycl::backend::ext_oneapi_cuda>(on.device);
  cuda_driver::enter(cuda_driver::context_of(device));
}

/// Memory that the driver refuses is still copied, as pageable memory is.
inline pinning pin(const target &on, void *address, size_t bytes, uint32_t flags) {
  if (on.device.is_cpu())
    return pinning::none;
  if (!on.is_nvidias()) {
    sycl::ext::oneapi::experimental::prepare_for_device_copy(address, bytes, on.context);
    return pinning::for_copies;
  }
  constexpr unsigned portable_and_mapped = 3;
  enter_context(on);
  if (GS_CUDA(cuMemHostRegister_v2, address, bytes, flags | portable_and_mapped) != 0)
    return pinning::none;
  void *on_device = nullptr;
  GS_CUDA(cuMemHostGetDevicePointer_v2, &on_device, address, 0u);
  return on_device == address ? pinning::for_kernels : pinning::for_copies;
}

inline void unpin(const target &on, void *address) {
  if (!on.is_nvidias())
    return sycl::ext::oneapi::experimental::release_from_device_copy(address, on.context);
  enter_context(on);
  GS_CUDA(cuMemHostUnregister, address);
}

} // namespace gs::backend

#endif
