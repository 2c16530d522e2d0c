// The device's heap. Threads that run in lockstep cannot wait for each other, so there is no lock:
// a thread claims a run of bits in a map, and gives them back if another was faster.
#ifndef GRAPHSHIFT_DEVICE_HEAP_HPP
#define GRAPHSHIFT_DEVICE_HEAP_HPP

#include "../heap_layout.hpp"
#include "failures.hpp"
#include "fence.hpp"
#include "orders.hpp"

// Outside `gs`, so that each library has its own. The back end looks for this name in device
// images.
namespace gs_heap {
inline gs::device_variable<gs::detail::heap_place> place;

/// SYCL would learn of it only after the file's global constructors, which may launch kernels.
[[gnu::constructor(101), maybe_unused]] static void announce() {
  sycl::detail::device_global_map::add(&place, __builtin_sycl_unique_stable_id(place));
}
} // namespace gs_heap

namespace gs::detail {

class heap_map {
public:
  static constexpr unsigned none = ~0u;

  explicit heap_map(const heap_place &place) : counters_(*place.counters), units_(place.units) {}

  /// Returns the first of `count` units, or `none`.
  unsigned take(unsigned count) const {
    if (word(counters_.was_used).load() == 0)
      word(counters_.was_used).store(1);
    if (count > units_ - word(counters_.taken).load())
      return none;
    // Each thread gets a guess of its own, which holds until the heap has been used once over.
    unsigned from = word(counters_.next_guess).fetch_add(count) % units_;
    bool was_overtaken = false;
    // A search that met another thread's claim may have passed units which that thread gave back.
    for (int pass = 0; pass < 2 || (was_overtaken && pass < 8); ++pass, from = 0) {
      was_overtaken = false;
      for (; (from = find(from, count)) != none; was_overtaken = true)
        if (claim(from, count))
          return word(counters_.taken).fetch_add(count), from;
    }
    return none;
  }

  void give_back(unsigned first, unsigned count) const {
    word(counters_.taken).fetch_sub(count);
    clear(first, first + count);
    // Short-lived blocks then reuse one place, and leave the rest in one piece.
    unsigned guess = word(counters_.next_guess).load();
    if (guess % units_ == (first + count) % units_)
      word(counters_.next_guess).compare_exchange_strong(guess, guess - count);
  }

private:
  using word = device_word<unsigned>;

  word word_of(unsigned unit) const {
    return word(reinterpret_cast<unsigned *>(&counters_ + 1)[unit / 32]);
  }
  static unsigned next_word(unsigned unit) { return (unit | 31) + 1; }
  /// The bits from `unit` to `end`, as far as they lie in its word.
  static unsigned mask(unsigned unit, unsigned end) {
    return (~0u << unit % 32) & (end < next_word(unit) ? ~(~0u << end % 32) : ~0u);
  }

  /// The first run of free units that starts at `from` or later.
  unsigned find(unsigned from, unsigned count) const {
    for (unsigned unit = from; count <= units_ - from;) {
      if (unit >= from + count)
        return from;
      const unsigned taken = word_of(unit).load() & mask(unit, from + count);
      if (taken == 0)
        unit = next_word(unit);
      else
        unit = from =
            word_of(unit).load() == ~0u ? next_word(unit) : next_word(unit) - __builtin_clz(taken);
    }
    return none;
  }

  bool claim(unsigned first, unsigned count) const {
    for (unsigned unit = first; unit < first + count; unit = next_word(unit)) {
      const unsigned wanted = mask(unit, first + count);
      unsigned bits = word_of(unit).load();
      while ((bits & wanted) == 0 && !word_of(unit).compare_exchange_strong(bits, bits | wanted)) {
      }
      if ((bits & wanted) != 0)
        return clear(first, unit), false;
    }
    return true;
  }

  void clear(unsigned first, unsigned end) const {
    for (unsigned unit = first; unit < end; unit = next_word(unit))
      word_of(unit).fetch_and(~mask(unit, end));
  }

  heap_counters &counters_;
  const unsigned units_;
};

/// Stands before each block. Its size is CUDA's alignment.
struct alignas(16) block_head {
  unsigned first, count, seal;

  static unsigned seal_of(size_t offset) { return unsigned(offset) ^ 0x9e3779b9; }
};

inline void *take_aligned_from_heap(size_t bytes, size_t alignment) {
  const heap_place &place = gs_heap::place.get();
  // There is no heap for a kernel that the program submits to a queue of its own.
  if (!place.counters)
    return nullptr;
  const bool may_fit = bytes < size_t(place.units) * heap_unit_bytes;
  const unsigned count =
      may_fit ? unsigned((alignment + bytes + heap_unit_bytes - 1) / heap_unit_bytes) : ~0u;
  const unsigned first = heap_map(place).take(count);
  if (first == heap_map::none)
    return nullptr;
  fence(sycl::memory_order::acquire, sycl::memory_scope::device);
  size_t offset = size_t(first) * heap_unit_bytes + sizeof(block_head);
  offset += -(uintptr_t(place.memory) + offset) & (alignment - 1);
  reinterpret_cast<block_head *>(place.memory + offset)[-1] = {first, count,
                                                               block_head::seal_of(offset)};
  return place.memory + offset;
}

inline void *take_from_heap(size_t bytes) {
  return take_aligned_from_heap(bytes, sizeof(block_head));
}

/// Returns false, and does nothing, unless it is null or a block that is taken.
inline bool try_return_to_heap(void *block) {
  const heap_place &place = gs_heap::place.get();
  const size_t offset = uintptr_t(block) - uintptr_t(place.memory);
  if (!block || offset == 0 || offset % sizeof(block_head) != 0 ||
      offset >= size_t(place.units) * heap_unit_bytes)
    return !block;
  block_head &head = reinterpret_cast<block_head *>(place.memory + offset)[-1];
  unsigned seal = block_head::seal_of(offset);
  if (!device_word<unsigned>(head.seal).compare_exchange_strong(seal, ~seal))
    return false;
  const unsigned first = device_word<unsigned>(head.first).load();
  const unsigned count = device_word<unsigned>(head.count).load();
  fence(sycl::memory_order::release, sycl::memory_scope::device);
  heap_map(place).give_back(first, count);
  return true;
}

inline void return_to_heap(void *block) {
  if (try_return_to_heap(block))
    return;
#ifdef GS_DETAIL_FAIL
  fail("what is freed is a block of the device's heap", __FILE__, __LINE__, "free");
#else
  trap();
#endif
}

} // namespace gs::detail

// The device's forms of calls that the host has too.
#ifdef __SYCL_DEVICE_ONLY__

inline gsError_t gsMalloc(void **block, size_t bytes) {
  *block = gs::detail::take_from_heap(bytes);
  return *block ? gsSuccess : gs::detail::noted(gsErrorMemoryAllocation);
}

inline gsError_t gsFree(void *block) {
  return gs::detail::try_return_to_heap(block) ? gsSuccess : gs::detail::noted(gsErrorInvalidValue);
}

#endif

#endif
