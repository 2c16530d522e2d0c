// A kernel's limit on the threads of a block.
#ifndef GRAPHSHIFT_DEVICE_LAUNCH_BOUNDS_HPP
#define GRAPHSHIFT_DEVICE_LAUNCH_BOUNDS_HPP

#include "../registry.h"

#include <sycl/detail/kernel_desc.hpp>

namespace gs {
namespace detail {

/// Set by `launch_bounds` whatever its value, and so the same for host and device.
inline constexpr unsigned has_launch_bounds = 1u << (gsKernelMaxThreadsShift - 1);

/// The bound that counts is that of the device's pass, where macros may give another than on the
/// host. The compiler tells the host the size of each SYCL kernel, so this one, which never runs,
/// has a byte for each thread.
template <class Line, unsigned long long Id> struct bound_as_size {
  char threads[1 + (Line::declared() >> gsKernelMaxThreadsShift)];
  void operator()() const {}
};

#ifdef __SYCL_DEVICE_ONLY__
/// The compiler knows the kind of a kernel by this name.
template <class Name, class Body> [[clang::sycl_kernel]] void kernel_single_task(const Body &body) {
  body();
}
#endif

/// On the host, the device's bound, or 0 for none. The device's pass must instantiate this.
template <class Line, unsigned long long Id> constexpr unsigned max_threads() {
  if constexpr ((Line::declared() & has_launch_bounds) != 0) {
    using probe = bound_as_size<Line, Id>;
#ifdef __SYCL_DEVICE_ONLY__
    (void)&kernel_single_task<probe, probe>;
#else
    if (constexpr auto bytes = sycl::detail::KernelInfo<probe>::getKernelSize(); bytes > 0)
      return bytes - 1;
#endif
  }
  return Line::declared() >> gsKernelMaxThreadsShift;
}

} // namespace detail

/// For GS_KERNEL_USING. The blocks for each multiprocessor and cluster only tune CUDA's compiler.
constexpr unsigned launch_bounds(unsigned long long threads, long long = 0, long long = 0) {
  constexpr unsigned most = 1024;
  return detail::has_launch_bounds | (threads < most ? unsigned(threads) : most)
                                         << gsKernelMaxThreadsShift;
}

} // namespace gs

#endif
