/* malloc, free, new and delete for code that may run in a kernel. On the host they are the host's.
 */
#ifndef GRAPHSHIFT_HEAP_H
#define GRAPHSHIFT_HEAP_H

#include <stdlib.h>

#ifdef GS_DEVICE_COMPILER
#include "device/hide_macros.inc"

#include "device/heap.hpp"

#include "device/restore_macros.inc"
#endif

#if defined(GS_DEVICE_COMPILER) && defined(__SYCL_DEVICE_ONLY__)
#define GS_DETAIL_HAS_DEVICE_HEAP 1
#define GS_MALLOC ::gs::detail::take_from_heap
#define GS_FREE ::gs::detail::return_to_heap
#else
#define GS_MALLOC malloc
#define GS_FREE free
#endif

#ifdef __cplusplus

#include <new>

namespace gs {
/// SYCL refuses a plain `new` in a kernel, so that is written `new (gs::heap) T`.
enum heap_tag { heap };
} // namespace gs

#ifdef GS_DETAIL_HAS_DEVICE_HEAP

// As in CUDA, a full heap gives null.
inline void *operator new(size_t bytes, gs::heap_tag) noexcept { return GS_MALLOC(bytes); }
inline void *operator new[](size_t bytes, gs::heap_tag) noexcept { return GS_MALLOC(bytes); }

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winline-new-delete"
inline void operator delete(void *object) noexcept { GS_FREE(object); }
inline void operator delete[](void *object) noexcept { GS_FREE(object); }
inline void operator delete(void *object, size_t) noexcept { GS_FREE(object); }
inline void operator delete[](void *object, size_t) noexcept { GS_FREE(object); }
inline void operator delete(void *object, std::align_val_t) noexcept { GS_FREE(object); }
inline void operator delete[](void *object, std::align_val_t) noexcept { GS_FREE(object); }
inline void operator delete(void *object, size_t, std::align_val_t) noexcept { GS_FREE(object); }
inline void operator delete[](void *object, size_t, std::align_val_t) noexcept { GS_FREE(object); }
#pragma clang diagnostic pop

inline void *operator new(size_t bytes, std::align_val_t alignment, gs::heap_tag) noexcept {
  return gs::detail::take_aligned_from_heap(bytes, size_t(alignment));
}
inline void *operator new[](size_t bytes, std::align_val_t alignment, gs::heap_tag) noexcept {
  return gs::detail::take_aligned_from_heap(bytes, size_t(alignment));
}

#else

inline void *operator new(size_t bytes, gs::heap_tag) { return operator new(bytes); }
inline void *operator new[](size_t bytes, gs::heap_tag) { return operator new[](bytes); }
// For a constructor that throws.
inline void operator delete(void *object, gs::heap_tag) noexcept { operator delete(object); }
inline void operator delete[](void *object, gs::heap_tag) noexcept { operator delete[](object); }

#ifdef __cpp_aligned_new
inline void *operator new(size_t bytes, std::align_val_t alignment, gs::heap_tag) {
  return operator new(bytes, alignment);
}
inline void *operator new[](size_t bytes, std::align_val_t alignment, gs::heap_tag) {
  return operator new[](bytes, alignment);
}
#endif

#endif
#endif

#endif
