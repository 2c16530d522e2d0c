// Sorting and shuffling, and the algorithms on sorted ranges.
#ifndef GRAPHSHIFT_THRUST_SORTING_HPP
#define GRAPHSHIFT_THRUST_SORTING_HPP

#include "elementwise.hpp"

namespace gs::thrust {

GS_THRUST_TEMPLATE(class It, class Less = less<detail::value_t<It>>)
void stable_sort(P policy, It first, It last, Less before = {}) {
  detail::run(policy, "sort", [=](auto on) { on.sort(first, last - first, before); });
}
GS_THRUST_TEMPLATE(class Keys, class Values, class Less = less<detail::value_t<Keys>>)
void stable_sort_by_key(P policy, Keys first, Keys last, Values values, Less before = {}) {
  detail::run(policy, "sort_by_key",
              [=](auto on) { on.sort_by_key(first, last - first, values, before); });
}
GS_THRUST_TEMPLATE(class... Arguments) void sort(P policy, Arguments... arguments) {
  thrust::stable_sort(policy, arguments...);
}
GS_THRUST_TEMPLATE(class... Arguments) void sort_by_key(P policy, Arguments... arguments) {
  thrust::stable_sort_by_key(policy, arguments...);
}

namespace detail {

/// A bijection of 64-bit numbers whose results look unrelated.
inline uint64_t scrambled(uint64_t x) {
  for (int round = 0; round < 3; ++round)
    x = (x ^ x >> 32) * 0x9e3779b97f4a7c15;
  return x;
}

/// The number of leading items that `is_before` accepts.
template <class It, class Test> offset bisect(It first, offset n, Test is_before) {
  offset low = 0;
  while (low < n) {
    const offset middle = low + (n - low) / 2;
    if (is_before(at(first, middle)))
      low = middle + 1;
    else
      n = middle;
  }
  return low;
}

enum class search { lower, upper, presence };

/// The function that searches a sorted range for its argument.
template <search Kind, class It, class Less> auto searching(It first, It last, Less before) {
  return [=, n = std::distance(first, last)](const auto &value) mutable {
    if constexpr (Kind == search::upper)
      return bisect(first, n, [&](auto &&item) { return !before(value, item); });
    const offset lower = bisect(first, n, [&](auto &&item) { return before(item, value); });
    return Kind == search::lower ? lower : offset(lower < n && !before(value, at(first, lower)));
  };
}

template <search Kind, class P, class It, class T, class Less>
offset search_one(P policy, It first, It last, T value, Less before) {
  const auto find = [wanted = loaded(value), search = searching<Kind>(first, last, before)](
                        offset) mutable { return search(wanted); };
  return fetch(policy, "binary search", [=](auto on) { return on.evaluate(find); });
}

template <class P, class Merge, class A, class B, class Out, class Less>
offset merge_ranges(P policy, const char *name, Merge algorithm, A a, offset a_count, B b,
                    offset b_count, Out out, Less before) {
  using T = value_t<A>;
  return fetch(policy, name, [=](auto on) {
    const auto result = on.template array<T>(a_count + b_count);
    const offset n = on.merge(algorithm, copy_of<T>(on, a, a_count).get(), a_count,
                              copy_of<T>(on, b, b_count).get(), b_count, result.get(), before);
    copy_items(on, result.get(), n, out);
    return n;
  });
}

} // namespace detail

/// Sorts by random keys. The order is not the one that Thrust gives for the same engine.
GS_THRUST_TEMPLATE(class It, class Engine)
void shuffle(P policy, It first, It last, Engine &&engine) {
  const uint64_t high = engine(), seed = detail::scrambled(high << 32 ^ engine());
  const auto key = [=](detail::offset i) { return detail::scrambled(seed + i); };
  detail::run(policy, "shuffle", [=](auto on) {
    const auto keys = detail::copy_of<uint64_t>(on, detail::indexed(key), last - first);
    on.sort_by_key(keys.get(), last - first, first, less<>());
  });
}
template <class It, class Engine> void shuffle(It first, It last, Engine &&engine) {
  thrust::shuffle(detail::policy_for<It>(), first, last, engine);
}

/// Each search takes one value, or a range of values and a place for the results.
#define GS_DETAIL_SEARCH(name, kind, result)                                                       \
  GS_THRUST_TEMPLATE(class It, class T, class Less = less<>)                                       \
  auto name(P policy, It first, It last, T value, Less before = {}) {                              \
    const auto found =                                                                             \
        detail::search_one<detail::search::kind>(policy, first, last, value, before);              \
    return result;                                                                                 \
  }                                                                                                \
  GS_THRUST_TEMPLATE(class It, class In, class Out, class Less = less<>)                           \
  Out name(P policy, It first, It last, In values, In values_last, Out out, Less before = {}) {    \
    return thrust::transform(policy, values, values_last, out,                                     \
                             detail::searching<detail::search::kind>(first, last, before));        \
  }                                                                                                \
  GS_THRUST_WITHOUT_POLICY(name)
GS_DETAIL_SEARCH(lower_bound, lower, std::next(first, found))
GS_DETAIL_SEARCH(upper_bound, upper, std::next(first, found))
GS_DETAIL_SEARCH(binary_search, presence, found != 0)
#undef GS_DETAIL_SEARCH

GS_THRUST_TEMPLATE(class It, class T, class Less = less<>)
pair<It, It> equal_range(P policy, It first, It last, T value, Less before = {}) {
  return {thrust::lower_bound(policy, first, last, value, before),
          thrust::upper_bound(policy, first, last, value, before)};
}

// oneDPL adds its forms with a policy to the standard library's.
#define GS_DETAIL_MERGE(name)                                                                      \
  GS_THRUST_TEMPLATE(class A, class B, class Out, class Less = less<detail::value_t<A>>)           \
  Out name(P policy, A a, A a_last, B b, B b_last, Out out, Less before = {}) {                    \
    const auto algorithm = [](auto... arguments) { return std::name(arguments...); };              \
    return detail::advanced(out, detail::merge_ranges(policy, #name, algorithm, a,                 \
                                                      std::distance(a, a_last), b,                 \
                                                      std::distance(b, b_last), out, before));     \
  }                                                                                                \
  GS_THRUST_WITHOUT_POLICY(name)
GS_DETAIL_MERGE(merge)
GS_DETAIL_MERGE(set_difference)
GS_DETAIL_MERGE(set_intersection)
GS_DETAIL_MERGE(set_symmetric_difference)
GS_DETAIL_MERGE(set_union)
#undef GS_DETAIL_MERGE

GS_THRUST_TEMPLATE(class A, class B, class AValues, class BValues, class KeysOut, class Out,
                   class Less = less<detail::value_t<A>>)
pair<KeysOut, Out> merge_by_key(P policy, A a, A a_last, B b, B b_last, AValues a_values,
                                BValues b_values, KeysOut keys_out, Out out, Less before = {}) {
  const auto a_items = thrust::make_zip_iterator(a, a_values);
  const auto b_items = thrust::make_zip_iterator(b, b_values);
  const detail::offset n = (a_last - a) + (b_last - b);
  thrust::merge(policy, a_items, a_items + (a_last - a), b_items, b_items + (b_last - b),
                thrust::make_zip_iterator(keys_out, out),
                [=](auto x, auto y) mutable { return before(get<0>(x), get<0>(y)); });
  return {keys_out + n, out + n};
}

GS_THRUST_WITHOUT_POLICY(equal_range)
GS_THRUST_WITHOUT_POLICY(merge_by_key)
GS_THRUST_WITHOUT_POLICY(sort)
GS_THRUST_WITHOUT_POLICY(sort_by_key)
GS_THRUST_WITHOUT_POLICY(stable_sort)
GS_THRUST_WITHOUT_POLICY(stable_sort_by_key)

} // namespace gs::thrust

#endif
