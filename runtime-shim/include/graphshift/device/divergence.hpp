// For loops that hold a barrier, and that some threads of a block would leave before others.
#ifndef GRAPHSHIFT_DEVICE_DIVERGENCE_HPP
#define GRAPHSHIFT_DEVICE_DIVERGENCE_HPP

#include "sync.hpp"

#include <utility>

namespace gs {

/// A loop's condition for the whole block. A thread that is done stays in the loop, to reach its
/// barriers: it is no longer `active`, and `waits` to go on after the loop.
template <class = void> bool any_goes_on(bool &active, bool &waits, bool goes_on) {
  waits |= active && !goes_on;
  active = goes_on;
  return syncthreads_or(goes_on) != 0;
}

} // namespace gs

#endif
