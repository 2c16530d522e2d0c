// How the runtime hands kernels their heap. Programs do not use this directly.
#ifndef GRAPHSHIFT_HEAP_LAYOUT_HPP
#define GRAPHSHIFT_HEAP_LAYOUT_HPP

namespace gs::detail {

/// The heap is taken in units of this size.
inline constexpr unsigned heap_unit_bytes = 32;

/// Starts as zeros, as do the words behind it, which have a bit for each unit that is taken.
struct heap_counters {
  unsigned was_used;
  /// In units.
  unsigned taken, next_guess;
};

/// The value of a device variable that only kernels which use the heap refer to.
struct heap_place {
  heap_counters *counters;
  char *memory;
  /// A multiple of 32.
  unsigned units;
};

} // namespace gs::detail

#endif
