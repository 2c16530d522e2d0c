// What a launch tells a kernel that synchronises its grid or launches work. Its entry point leaves
// that in shared memory, where any function finds it. Other kernels have none of this.
#ifndef GRAPHSHIFT_DEVICE_CONTEXT_HPP
#define GRAPHSHIFT_DEVICE_CONTEXT_HPP

#include "shared.hpp"

#include <sycl/atomic_ref.hpp>

namespace gs::detail {

inline constexpr unsigned launching_features = gsKernelLaunches | gsKernelLaunchesGraphs;
inline constexpr unsigned context_features = gsKernelUsesGrid | launching_features;

inline shared_variable<gsKernelContext> kernel_context;
inline shared_variable<unsigned short[1024]> last_errors;

inline unsigned short &last_error() { return last_errors.get()[item().get_local_linear_id()]; }

template <class T>
using device_word = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;

template <class Arguments> struct in_context {
  Arguments arguments;
  gsKernelContext context;
};

template <unsigned Features, class Arguments>
decltype(auto) with_context(const Arguments &arguments, const gsKernelLaunch *launch) {
  if constexpr ((Features & context_features) != 0)
    return in_context<Arguments>{arguments,
                                 reinterpret_cast<const gsLaunchInContext *>(launch)->context};
  else
    return arguments;
}

/// Every work-item stores the same before it reads it, so no barrier is needed.
template <unsigned Features>
[[gnu::always_inline]] inline void enter(const gsKernelContext &context) {
  kernel_context.get() = context;
  if constexpr ((Features & launching_features) != 0)
    last_error() = 0;
  if constexpr ((Features & gsKernelUsesGrid) != 0 && !this_target_has_warps) {
    if (context.grid && item().get_local_linear_id() == 0)
      if (const device_word<unsigned> unstarted(context.grid->unstarted); unstarted.load() != 0)
        --unstarted;
  }
}

} // namespace gs::detail

#endif
