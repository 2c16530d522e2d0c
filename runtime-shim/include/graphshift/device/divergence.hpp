// For barriers that some threads of a block reach only to keep the others company.
#ifndef GRAPHSHIFT_DEVICE_DIVERGENCE_HPP
#define GRAPHSHIFT_DEVICE_DIVERGENCE_HPP

#include "sync.hpp"

#include <type_traits>
#include <utility>

namespace gs {

/// A loop's condition for the whole block. A thread that is done stays in the loop, to reach its
/// barriers: it is no longer `active`, and `waits` to go on after the loop.
template <class = void> bool any_goes_on(bool &active, bool &waits, bool goes_on, GS_DETAIL_PLACE) {
  waits |= active && !goes_on;
  active = goes_on;
  return syncthreads_or(goes_on, place) != 0;
}

/// The last parameter of a function that holds a barrier, if inactive threads call it too.
struct activity {
  bool is_active = true;
};

/// Calls a functor. One that takes an `activity` holds a barrier, and so runs in all threads; any
/// other runs only in the active ones.
template <class Functor, class... Arguments>
auto call_with(activity caller, Functor &&functor, Arguments &&...arguments) {
  struct anything {};
  if constexpr (std::is_invocable_v<Functor &, Arguments..., activity> &&
                !std::is_invocable_v<Functor &, Arguments..., anything>) {
    return functor(std::forward<Arguments>(arguments)..., caller);
  } else {
    using result = std::decay_t<std::invoke_result_t<Functor &, Arguments...>>;
    if (!caller.is_active)
      return result();
    return static_cast<result>(functor(std::forward<Arguments>(arguments)...));
  }
}

} // namespace gs

#endif
