// Tuples and pairs. Unlike std::tuple, a tuple of plain values can be copied as bytes.
#ifndef GRAPHSHIFT_THRUST_TUPLE_HPP
#define GRAPHSHIFT_THRUST_TUPLE_HPP

#include "../device/hide_macros.inc"

#include <stddef.h>
#include <tuple>
#include <type_traits>
#include <utility>

namespace gs::thrust {

using std::get;
using std::ignore;
using std::make_pair;
using std::pair;
using std::swap;
using std::tuple_element;
using std::tuple_element_t;
using std::tuple_size;
using std::tuple_size_v;

template <class... T> class tuple;

namespace detail {

template <size_t Index, class T> struct tuple_item {
  constexpr tuple_item() : value() {}
  template <class U>
  constexpr tuple_item(std::in_place_t, U &&from) : value(std::forward<U>(from)) {}
  T value;
};

/// Assignment goes through a reference.
template <size_t Index, class T> struct tuple_item<Index, T &> {
  constexpr tuple_item(std::in_place_t, T &from) : value(from) {}
  tuple_item(const tuple_item &) = default;
  constexpr tuple_item &operator=(const tuple_item &other) {
    value = other.value;
    return *this;
  }
  T &value;
};

template <class Indices, class... T> struct tuple_items;

template <size_t... Index, class... T>
struct tuple_items<std::index_sequence<Index...>, T...> : tuple_item<Index, T>... {
  tuple_items() = default;
  template <class... U>
  constexpr tuple_items(std::in_place_t place, U &&...from)
      : tuple_item<Index, T>(place, std::forward<U>(from))... {}

  template <class F> constexpr decltype(auto) apply(F &&f) const {
    return f(static_cast<const tuple_item<Index, T> &>(*this).value...);
  }
  template <class... U> constexpr void assign(const U &...from) {
    ((static_cast<tuple_item<Index, T> &>(*this).value = from), ...);
  }
  constexpr auto references() const {
    return std::tuple<const T &...>(static_cast<const tuple_item<Index, T> &>(*this).value...);
  }
};

} // namespace detail

template <size_t Index, class T> constexpr T &get(detail::tuple_item<Index, T> &item) {
  return item.value;
}
template <size_t Index, class T> constexpr const T &get(const detail::tuple_item<Index, T> &item) {
  return item.value;
}
template <size_t Index, class T> constexpr T &&get(detail::tuple_item<Index, T> &&item) {
  return std::forward<T>(item.value);
}

template <class... T>
class tuple : public detail::tuple_items<std::index_sequence_for<T...>, T...> {
  using items = detail::tuple_items<std::index_sequence_for<T...>, T...>;
  template <class... U> static constexpr bool is_made_from() {
    if constexpr (sizeof...(U) == sizeof...(T) && sizeof...(U) > 0)
      return (std::is_constructible_v<T, U> && ...);
    return false;
  }
  template <class... U> using if_made_from = std::enable_if_t<is_made_from<U...>()>;

  template <class Other, size_t... Index>
  constexpr tuple(std::in_place_t place, const Other &other, std::index_sequence<Index...>)
      : items(place, thrust::get<Index>(other)...) {}

public:
  tuple() = default;
  template <class... U, class = if_made_from<U &&...>>
  constexpr tuple(U &&...from) : items(std::in_place, std::forward<U>(from)...) {}
  template <class... U, class = if_made_from<const U &...>>
  constexpr tuple(const tuple<U...> &other)
      : tuple(std::in_place, other, std::index_sequence_for<T...>()) {}
  template <class U, class V, class = if_made_from<const U &, const V &>>
  constexpr tuple(const pair<U, V> &other) : items(std::in_place, other.first, other.second) {}

  template <class... U> constexpr tuple &operator=(const tuple<U...> &other) {
    other.apply([this](const auto &...from) { this->assign(from...); });
    return *this;
  }
  template <class U, class V> constexpr tuple &operator=(const pair<U, V> &other) {
    this->assign(other.first, other.second);
    return *this;
  }
};

template <class... T> tuple(T...) -> tuple<T...>;

template <class... T> constexpr tuple<T...> make_tuple(T... values) {
  return {std::move(values)...};
}
template <class... T> constexpr tuple<T &...> tie(T &...variables) { return {variables...}; }

#define GS_DETAIL_COMPARE(op)                                                                      \
  template <class... T, class... U>                                                                \
  constexpr bool operator op(const tuple<T...> &a, const tuple<U...> &b) {                         \
    return a.references() op b.references();                                                       \
  }
GS_DETAIL_COMPARE(==)
GS_DETAIL_COMPARE(!=)
GS_DETAIL_COMPARE(<)
GS_DETAIL_COMPARE(<=)
GS_DETAIL_COMPARE(>)
GS_DETAIL_COMPARE(>=)
#undef GS_DETAIL_COMPARE

} // namespace gs::thrust

template <class... T>
struct std::tuple_size<gs::thrust::tuple<T...>> : std::tuple_size<std::tuple<T...>> {};
template <size_t Index, class... T>
struct std::tuple_element<Index, gs::thrust::tuple<T...>>
    : std::tuple_element<Index, std::tuple<T...>> {};

#include "../device/restore_macros.inc"

#endif
