// The memory fence under the device language's fences and ordered atomics.
#ifndef GRAPHSHIFT_DEVICE_FENCE_HPP
#define GRAPHSHIFT_DEVICE_FENCE_HPP

#include "hardware.hpp"

#include <sycl/atomic_fence.hpp>

namespace gs::detail {

inline void fence(sycl::memory_order order, sycl::memory_scope scope) {
  sycl::atomic_fence(order, scope);
#ifndef __NVPTX__
  // The CPU driver drops a barrier that follows a fence directly.
  if (!on_intel_gpu()) {
    [[maybe_unused]] volatile char apart = 0;
  }
#endif
}

} // namespace gs::detail

#endif
