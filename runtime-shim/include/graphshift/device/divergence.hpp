// For barriers that some threads of a block reach only to keep the others company.
#ifndef GRAPHSHIFT_DEVICE_DIVERGENCE_HPP
#define GRAPHSHIFT_DEVICE_DIVERGENCE_HPP

#include "sync.hpp"

#include <iterator>
#include <optional>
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

namespace detail {

/// A reference into a temporary would not outlive the function that returns it.
template <class T>
using lasting = std::conditional_t<std::is_lvalue_reference_v<T>, T, std::decay_t<T>>;

template <class T> struct zeroes {
  alignas(T) static constexpr unsigned char bytes[sizeof(T)] = {};
};

/// What an inactive thread gets for a value or a reference. It may read that, and never writes it.
template <class Result> Result blank() {
  using object = std::remove_reference_t<Result>;
  // A class's own default constructor may work.
  if constexpr (std::is_trivially_default_constructible_v<Result> ||
                !std::is_move_constructible_v<Result>)
    return Result();
  else
    return static_cast<Result &&>(*(object *)zeroes<object>::bytes);
}

template <class Make, class Result = std::invoke_result_t<Make &>>
Result if_active(bool active, Make make) {
  if (active)
    return make();
  return blank<Result>();
}

namespace ranges {
using std::begin;
using std::end;
template <class Range> auto first_of(Range &range) { return begin(range); }
template <class Range> auto end_of(Range &range) { return end(range); }
} // namespace ranges

template <class Make, class Vote> class range_in_step {
  using range = std::invoke_result_t<Make &>;

  struct progress {
    range whole;
    decltype(ranges::first_of(whole)) at = ranges::first_of(whole);
    decltype(ranges::end_of(whole)) end = ranges::end_of(whole);
    explicit progress(Make &make) : whole(make()) {}
  };
  using element = decltype(*std::declval<progress &>().at);

  struct iterator {
    range_in_step &of;
    bool operator!=(const iterator &) { return of.vote(of.active && of.own->at != of.own->end); }
    void operator++() {
      if (of.active)
        ++of.own->at;
    }
    element operator*() {
      if (of.active)
        return *of.own->at;
      return blank<element>();
    }
  };

  const bool &active;
  Vote vote;
  std::optional<progress> own;

public:
  range_in_step(const bool &active, Make make, Vote vote) : active(active), vote(vote) {
    if (active)
      own.emplace(make);
  }
  iterator begin() { return {*this}; }
  iterator end() { return {*this}; }
};

template <class Make> auto in_step(bool &active, bool &waits, Make make, GS_DETAIL_PLACE) {
  auto vote = [&, place](bool goes_on) { return any_goes_on(active, waits, goes_on, place); };
  return range_in_step(active, make, vote);
}

} // namespace detail

/// What an inactive thread gets in place of a value of this type.
template <class T> std::decay_t<T> blank() { return detail::blank<std::decay_t<T>>(); }

} // namespace gs

#define GS_DETAIL_LAZY(...)                                                                        \
  [&]() -> ::gs::detail::lasting<decltype((__VA_ARGS__))> { return __VA_ARGS__; }

/// An expression that only active threads evaluate. A reference stays one.
#define GS_IF_ACTIVE(...) ::gs::detail::if_active(gs_active, GS_DETAIL_LAZY(__VA_ARGS__))

/// The same for a value that may be a constant expression, which it then stays.
#define GS_IF_ACTIVE_OR_CONSTANT(...)                                                              \
  (__builtin_constant_p((__VA_ARGS__)) || gs_active ? (__VA_ARGS__)                                \
                                                    : ::gs::blank<decltype(__VA_ARGS__)>())

/// A range for the whole block, as `any_goes_on` is a condition. Only active threads evaluate it.
#define GS_RANGE_IN_STEP(waits, ...)                                                               \
  ::gs::detail::in_step(gs_active, waits, GS_DETAIL_LAZY(__VA_ARGS__))

#endif
