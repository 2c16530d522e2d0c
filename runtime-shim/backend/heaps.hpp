// The memory behind malloc and new in kernels. A device gets it once a library has such a kernel.
#ifndef GRAPHSHIFT_BACKEND_HEAPS_HPP
#define GRAPHSHIFT_BACKEND_HEAPS_HPP

#include "variables.hpp"

namespace gs::backend {

/// The caller holds the heap's lock.
inline void connect_heap_now(target &on) {
  using namespace gs::detail;
  device_heap &heap = on.heap;
  library_list &libraries = library_list::instance();
  const uint64_t version = libraries.heap_places_added();
  if (!heap.place.counters) {
    constexpr size_t word_bytes = 32 * heap_unit_bytes, most_words = size_t(1) << 26;
    const size_t words = std::min(heap.bytes / word_bytes + 1, most_words);
    const size_t map_bytes = (sizeof(heap_counters) + words * sizeof(unsigned) + 255) / 256 * 256;
    char *const memory =
        static_cast<char *>(allocate(on, space::device, map_bytes + words * word_bytes));
    clear(on, memory, map_bytes);
    heap.place = {reinterpret_cast<heap_counters *>(memory), memory + map_bytes,
                  unsigned(words * 32)};
  }
  for (const variable &one : libraries.variables())
    if (library_list::is_heap_place(one.name))
      write_variable(on, one.object, &heap.place, sizeof heap.place);
  heap.connected_at = version;
}

inline void connect_heap(target &on) {
  if (on.heap.connected_at == library_list::instance().heap_places_added())
    return;
  const std::lock_guard lock(on.heap.mutex);
  connect_heap_now(on);
}

/// For an idle device. As in CUDA, a heap that a kernel has used changes only by a reset.
inline void resize_heap(target &on, size_t bytes, bool is_reset) {
  device_heap &heap = on.heap;
  const std::lock_guard lock(heap.mutex);
  gs::detail::heap_counters *const old = heap.place.counters;
  if (old && !is_reset) {
    unsigned was_used = 0;
    on.run_now([&](sycl::handler &handler) { handler.copy(&old->was_used, &was_used, 1); });
    if (was_used)
      throw failure{gsErrorInvalidValue, "the heap's size cannot change once a kernel has used it"};
  }
  const size_t old_bytes = std::exchange(heap.bytes, bytes);
  if (!old)
    return;
  // At once, since graphs that are built are launched with no look at the heap.
  const auto old_place = std::exchange(heap.place, {});
  try {
    connect_heap_now(on);
  } catch (...) {
    heap.bytes = old_bytes, heap.place = old_place;
    throw;
  }
  sycl::free(old, on.context);
}

} // namespace gs::backend

#endif
