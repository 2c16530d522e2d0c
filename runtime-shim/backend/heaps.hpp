// The memory behind malloc and new in kernels, which a device gets once a library has such a
// kernel, and the stacks of recursion.
#ifndef GRAPHSHIFT_BACKEND_HEAPS_HPP
#define GRAPHSHIFT_BACKEND_HEAPS_HPP

#include "variables.hpp"

namespace gs::backend {

/// The caller holds the heap's lock.
inline void connect_heap_now(target &on) {
  using namespace gs::detail;
  device_heap &heap = on.heap;
  const runtime_variable &place = library_list::instance().heap_place;
  const uint64_t version = place.copies;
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
  write_copies(on, place, heap.place);
  heap.connected_at = version;
}

inline void connect_heap(target &on) {
  if (on.heap.connected_at == library_list::instance().heap_place.copies)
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

/// `bytes` is cudaLimitStackSize.
inline void resize_stacks(target &on, size_t bytes) {
  // CUDA's limit on a thread's local memory.
  if (bytes > 512 << 10)
    throw failure{gsErrorInvalidValue, "a thread's stack has at most 512 KiB"};
  // A loop saves each value in eight bytes, so its frames are larger than CUDA's.
  if (!on.is_nvidias())
    return library_list::instance().grow_stacks(uint32_t(4 * bytes));
  if (const uint32_t error = cuda_driver::set_stack_bytes(
          sycl::get_native<sycl::backend::ext_oneapi_cuda>(on.device), bytes))
    throw failure{static_cast<gsError_t>(error), ""};
}

} // namespace gs::backend

#endif
