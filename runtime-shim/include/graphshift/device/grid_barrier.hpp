// The barrier of a whole grid. The runtime starts a cooperative grid only if all of it can run at
// once.
#ifndef GRAPHSHIFT_DEVICE_GRID_BARRIER_HPP
#define GRAPHSHIFT_DEVICE_GRID_BARRIER_HPP

#include "context.hpp"
#include "failures.hpp"
#include "sync.hpp"

namespace gs::detail {

inline bool is_cooperative() { return kernel_context.get().grid != nullptr; }

/// One thread's part for its block. False if the other blocks cannot be expected.
inline bool meet_other_blocks(gsGridState &grid, unsigned blocks) {
  constexpr unsigned phase = 1u << 31;
  // Many seconds of a CPU thread's own time, however busy the machine is.
  constexpr unsigned long long patience = 1ull << 35;
  const device_word<unsigned> arrivals(grid.arrivals), has_given_up(grid.hasGivenUp);
  const bool is_first = item().get_group_linear_id() == 0;
  threadfence();
  const unsigned before = arrivals.fetch_add(is_first ? phase - (blocks - 1) : 1);
  for (unsigned long long polls = 0; ((arrivals.load() ^ before) & phase) == 0; ++polls) {
    if constexpr (!this_target_has_warps) {
      if (polls == patience && device_word<unsigned>(grid.unstarted).load() != 0)
        has_given_up.store(1);
      if (has_given_up.load())
        return false;
    }
  }
  threadfence();
  return true;
}

inline void sync_grid(barrier_place place) {
  syncthreads(place);
  const auto blocks = unsigned(item().get_group_range().size());
  if (blocks != 1 && item().get_local_linear_id() == 0) {
    gsGridState *const grid = kernel_context.get().grid;
    if (!grid || !meet_other_blocks(*grid, blocks)) {
#if defined(__SYCL_DEVICE_ONLY__) && !defined(GS_DETAIL_PTX)
      fail("all blocks run at once, in a cooperative launch", place.file, place.line,
           "grid.sync()");
#else
      trap();
#endif
    }
  }
  syncthreads(place);
}

} // namespace gs::detail

#endif
