// Ends the process with a failed assertion, also in a build that turns the program's own off.
// Include this before SYCL's headers.
#ifndef GRAPHSHIFT_DEVICE_STOP_HPP
#define GRAPHSHIFT_DEVICE_STOP_HPP

// SYCL declares the C library's handler of assertions in a form that may only follow the library's
// own. This lets a file turn assertions on again later.
#if defined(NDEBUG) && !defined(__DPCPP_SYCL_EXTERNAL)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <assert.h>
#pragma pop_macro("NDEBUG")
#endif
#include <assert.h>
#include <stdint.h>

#ifdef __SYCL_DEVICE_ONLY__
/// From DPC++'s device library. The last six are the global and the local index.
extern "C" __attribute__((sycl_device)) void __devicelib_assert_fail(const char *, const char *,
                                                                     int32_t, const char *,
                                                                     uint64_t, uint64_t, uint64_t,
                                                                     uint64_t, uint64_t, uint64_t);
#endif

namespace gs::detail {

inline void stop([[maybe_unused]] const char *reason, [[maybe_unused]] const char *file = __FILE__,
                 [[maybe_unused]] unsigned line = __LINE__,
                 [[maybe_unused]] const char *function = "") {
#ifdef __SYCL_DEVICE_ONLY__
  __devicelib_assert_fail(reason, file, line, function, 0, 0, 0, 0, 0, 0);
#else
  __builtin_trap();
#endif
}

} // namespace gs::detail

#endif
