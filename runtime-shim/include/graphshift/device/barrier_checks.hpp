// With GS_CHECKED, a barrier that only some threads of a block reach ends the program.
//
// Nothing can be relied on after such a barrier. So each thread says where it goes before it waits
// or ends, and compares that with what the thread before it said.
#ifndef GRAPHSHIFT_DEVICE_BARRIER_CHECKS_HPP
#define GRAPHSHIFT_DEVICE_BARRIER_CHECKS_HPP

#include "indices.hpp"
#include "shared.hpp"
#include "stop.hpp"

#include <sycl/atomic_ref.hpp>
#include <sycl/group_barrier.hpp>

#include <array>
#include <string_view>

namespace gs::detail {

#if defined(GS_CHECKED) && defined(__SYCL_DEVICE_ONLY__)
inline constexpr bool checks_barriers = true;
#else
inline constexpr bool checks_barriers = false;
#endif

/// As a default argument, `here()` is the place of the call.
struct barrier_place {
  const char *file;
  unsigned line, column;

  static constexpr barrier_place here(const char *file = __builtin_FILE(),
                                      unsigned line = __builtin_LINE(),
                                      unsigned column = __builtin_COLUMN()) {
    return {file, line, column};
  }
};

/// Where the threads of a block go next.
struct meeting {
  static constexpr unsigned nowhere = 0, kernel_end = ~0u;
  static constexpr unsigned columns = 256;

  unsigned destination;
  /// At all barriers so far.
  unsigned arrivals;
  const char *file, *kernel;
};

template <class = void> inline shared_variable<meeting> next_meeting;

using meeting_word =
    sycl::atomic_ref<unsigned, sycl::memory_order::acq_rel, sycl::memory_scope::work_group,
                     sycl::access::address_space::local_space>;

inline void stop_at_barrier(const meeting &next, const char *file, unsigned line) {
  stop("all threads of the block reach this barrier", file, line, next.kernel);
}

template <class Lazy = void> void start_next_meeting() {
  next_meeting<Lazy>.get().destination = meeting::nowhere;
  sycl::group_barrier(item().get_group());
}

template <class Lazy = void> void check_arrival(barrier_place place) {
  if constexpr (checks_barriers) {
    meeting &next = next_meeting<Lazy>.get();
    const unsigned own = place.line * meeting::columns + place.column % meeting::columns;
    next.file = place.file;
    const unsigned other = meeting_word(next.destination).exchange(own);
    if (other != meeting::nowhere && other != own)
      stop_at_barrier(next, place.file, place.line);
    ++meeting_word(next.arrivals);
    sycl::group_barrier(item().get_group());
    // The lanes of a warp take their branches in turn, so the missing ones may have said nothing
    // yet.
    if (next.arrivals % block_size() != 0)
      stop_at_barrier(next, place.file, place.line);
    start_next_meeting<Lazy>();
  }
}

/// From a signature that ends in `[Kernel = &name]`.
template <auto Kernel> constexpr auto spell_kernel() {
  constexpr std::string_view signature = __PRETTY_FUNCTION__;
  constexpr size_t start = signature.find('&') + 1;
  std::array<char, signature.size() - start> name{};
  for (size_t at = 0; at + 1 < name.size(); ++at)
    name[at] = signature[start + at];
  return name;
}

template <auto Kernel> inline constexpr auto kernel_name = spell_kernel<Kernel>();

template <auto Kernel, class Lazy = void> void check_kernel_start() {
  if constexpr (checks_barriers) {
    meeting &first = next_meeting<Lazy>.get();
    first.kernel = kernel_name<Kernel>.data();
    first.arrivals = 0;
    start_next_meeting<Lazy>();
  }
}

template <class Lazy = void> void check_kernel_end() {
  if constexpr (checks_barriers) {
    meeting &next = next_meeting<Lazy>.get();
    const unsigned other = meeting_word(next.destination).exchange(meeting::kernel_end);
    if (other != meeting::nowhere && other != meeting::kernel_end)
      stop_at_barrier(next, next.file, other / meeting::columns);
  }
}

} // namespace gs::detail

#endif
