// CUB's helpers for host code.
#ifndef GRAPHSHIFT_CUB_HOST_HPP
#define GRAPHSHIFT_CUB_HOST_HPP

#include "../runtime.h"

#include <cstdio>
#include <cstdlib>

namespace gs::cub {

template <class T> struct DoubleBuffer {
  DoubleBuffer(T *current = nullptr, T *alternate = nullptr) : d_buffers{current, alternate} {}
  T *Current() const { return d_buffers[selector]; }
  T *Alternate() const { return d_buffers[selector ^ 1]; }

  T *d_buffers[2];
  int selector = 0;
};

/// Keeps no cache of its own: SYCL's allocator has one.
struct CachingDeviceAllocator {
  template <class... Settings> explicit CachingDeviceAllocator(Settings...) {}

  gsError_t DeviceAllocate(void **memory, size_t bytes, gsStream_t = nullptr) {
    return gsMalloc(memory, bytes);
  }
  gsError_t DeviceFree(void *memory) { return gsFree(memory); }
  gsError_t SetMaxCachedBytes(size_t) { return gsSuccess; }
  gsError_t FreeAllCached() { return gsSuccess; }
};

/// As in CUB, a failure is printed only when the program defines CUB_STDERR.
inline gsError_t Debug(gsError_t error, [[maybe_unused]] const char *file,
                       [[maybe_unused]] int line) {
#ifdef CUB_STDERR
  if (error != gsSuccess)
    std::fprintf(stderr, "%s:%d: %s\n", file, line, gsGetErrorString(error));
#endif
  return error;
}

} // namespace gs::cub

#define GS_CUB_DEBUG(...) ::gs::cub::Debug(gsError_t(__VA_ARGS__), __FILE__, __LINE__)
#define GS_CUB_DEBUG_EXIT(...)                                                                     \
  if (GS_CUB_DEBUG(__VA_ARGS__)) {                                                                 \
    std::exit(1);                                                                                  \
  }

#endif
