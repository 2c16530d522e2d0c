// Virtual memory, by SYCL's extension. For a CPU the core uses the host's.
#ifndef GRAPHSHIFT_BACKEND_PAGES_HPP
#define GRAPHSHIFT_BACKEND_PAGES_HPP

#include "devices.hpp"

namespace gs::backend {

inline size_t page_bytes(const target &on) {
  using namespace sycl::ext::oneapi::experimental;
  // That of NVIDIA's GPUs, which programs take for granted.
  if (on.device.is_cpu())
    return 2 << 20;
  if (!on.device.has(sycl::aspect::ext_oneapi_virtual_mem))
    return 0;
  return get_mem_granularity(on.device, on.context, granularity_mode::recommended);
}

inline uintptr_t page(const target &on, paging step, uintptr_t address, size_t bytes,
                      uintptr_t operand) {
  using namespace sycl::ext::oneapi::experimental;
  using mode = address_access_mode;
  const void *const start = reinterpret_cast<void *>(address);
  switch (step) {
  case paging::reserve:
    return reserve_virtual_mem(address, bytes, on.context);
  case paging::unreserve:
    free_virtual_mem(address, bytes, on.context);
    break;
  case paging::create:
    return reinterpret_cast<uintptr_t>(new physical_mem(on.device, on.context, bytes));
  case paging::destroy:
    delete reinterpret_cast<physical_mem *>(operand);
    break;
  case paging::map:
    reinterpret_cast<physical_mem *>(operand)->map(address, bytes, mode::none);
    break;
  case paging::unmap:
    unmap(start, bytes, on.context);
    break;
  case paging::protect:
    set_access_mode(start, bytes,
                    operand == 0   ? mode::none
                    : operand == 1 ? mode::read
                                   : mode::read_write,
                    on.context);
  }
  return 0;
}

} // namespace gs::backend

#endif
