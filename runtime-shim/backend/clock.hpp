// The time between two events, which must be as fine in an old process as in a new one.
#ifndef GRAPHSHIFT_BACKEND_CLOCK_HPP
#define GRAPHSHIFT_BACKEND_CLOCK_HPP

#include "cuda_driver.hpp"

#include <cmath>

namespace gs::backend {

struct timestamp {
  uint64_t nanoseconds;
  /// The driver's own event, on an NVIDIA device.
  void *cuda_event = nullptr;
};

/// SYCL's CUDA adapter passes its times through `float` milliseconds since it started, so their
/// steps grow: to 15.6 microseconds after 131 seconds. The driver subtracts before it rounds.
inline int64_t nanoseconds_between(const timestamp &start, const timestamp &end) {
  if (start.cuda_event && end.cuda_event)
    if (const auto time = cuda_driver::milliseconds_between(start.cuda_event, end.cuda_event))
      return std::llround(*time * 1e6);
  return static_cast<int64_t>(end.nanoseconds - start.nanoseconds);
}

} // namespace gs::backend

#endif
