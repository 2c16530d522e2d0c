// Algorithms that give the host one value.
#ifndef GRAPHSHIFT_THRUST_REDUCTIONS_HPP
#define GRAPHSHIFT_THRUST_REDUCTIONS_HPP

#include "elementwise.hpp"

namespace gs::thrust {
namespace detail {

template <class P, class T, class Op, class Read>
T reduce_indices(P policy, const char *name, offset n, T start, Op op, Read read) {
  using Total = accumulator_t<Op, T, decltype(read(n))>;
  return fetch(policy, name, [=](auto on) { return T(on.reduce(n, Total(start), op, read)); });
}

/// The first index that `test` accepts, or else `n`.
template <class P, class Test> offset first_index(P policy, offset n, Test test) {
  return reduce_indices(policy, "find", n, n, minimum<offset>(),
                        [=](offset i) mutable { return test(i) ? i : n; });
}

} // namespace detail

GS_THRUST_TEMPLATE(class It, class F, class T, class Op)
T transform_reduce(P policy, It first, It last, F f, T start, Op op) {
  return detail::reduce_indices(policy, "reduce", std::distance(first, last), start, op,
                                [=](detail::offset i) mutable { return f(detail::at(first, i)); });
}

GS_THRUST_TEMPLATE(class It, class T, class Op)
auto reduce(P policy, It first, It last, T start, Op op) {
  return thrust::transform_reduce(policy, first, last, identity<detail::value_t<It>>(),
                                  detail::loaded(start), op);
}
GS_THRUST_TEMPLATE(class It, class T = detail::value_t<It>)
auto reduce(P policy, It first, It last, T start = T()) {
  return thrust::reduce(policy, first, last, start,
                        plus<std::decay_t<decltype(detail::loaded(start))>>());
}

GS_THRUST_TEMPLATE(class It, class It2, class T, class Sum = plus<T>, class Product = multiplies<T>)
T inner_product(P policy, It first, It last, It2 second, T start, Sum sum = {},
                Product product = {}) {
  return detail::reduce_indices(policy, "inner_product", std::distance(first, last), start, sum,
                                [=](detail::offset i) mutable -> T {
                                  return product(detail::at(first, i), detail::at(second, i));
                                });
}

GS_THRUST_TEMPLATE(class It, class Predicate)
detail::offset count_if(P policy, It first, It last, Predicate predicate) {
  return detail::reduce_indices(policy, "count", std::distance(first, last), detail::offset(0),
                                plus<detail::offset>(), detail::satisfying(first, predicate));
}
GS_THRUST_TEMPLATE(class It, class T) detail::offset count(P policy, It first, It last, T value) {
  return thrust::count_if(policy, first, last, detail::equal_to_value(value));
}

GS_THRUST_TEMPLATE(class It, class Predicate)
It find_if(P policy, It first, It last, Predicate predicate) {
  return std::next(first, detail::first_index(policy, std::distance(first, last),
                                              detail::satisfying(first, predicate)));
}
GS_THRUST_TEMPLATE(class It, class Predicate)
It find_if_not(P policy, It first, It last, Predicate predicate) {
  return thrust::find_if(policy, first, last, std::not_fn(predicate));
}
GS_THRUST_TEMPLATE(class It, class T) It find(P policy, It first, It last, T value) {
  return thrust::find_if(policy, first, last, detail::equal_to_value(value));
}
GS_THRUST_TEMPLATE(class It, class Predicate)
It partition_point(P policy, It first, It last, Predicate predicate) {
  return thrust::find_if_not(policy, first, last, predicate);
}

GS_THRUST_TEMPLATE(class It, class Predicate)
bool any_of(P policy, It first, It last, Predicate predicate) {
  return thrust::count_if(policy, first, last, predicate) != 0;
}
GS_THRUST_TEMPLATE(class It, class Predicate)
bool none_of(P policy, It first, It last, Predicate predicate) {
  return !thrust::any_of(policy, first, last, predicate);
}
GS_THRUST_TEMPLATE(class It, class Predicate)
bool all_of(P policy, It first, It last, Predicate predicate) {
  return thrust::count_if(policy, first, last, predicate) == std::distance(first, last);
}
GS_THRUST_TEMPLATE(class It, class Predicate)
bool is_partitioned(P policy, It first, It last, Predicate predicate) {
  return thrust::all_of(
      policy, first, std::next(first, thrust::count_if(policy, first, last, predicate)), predicate);
}

GS_THRUST_TEMPLATE(class It, class It2, class Equal = equal_to<>)
pair<It, It2> mismatch(P policy, It first, It last, It2 second, Equal equal = {}) {
  const detail::offset found =
      detail::first_index(policy, std::distance(first, last), [=](detail::offset i) mutable {
        return !equal(detail::at(first, i), detail::at(second, i));
      });
  return {std::next(first, found), std::next(second, found)};
}
GS_THRUST_TEMPLATE(class It, class It2, class Equal = equal_to<>)
bool equal(P policy, It first, It last, It2 second, Equal same = {}) {
  return thrust::mismatch(policy, first, last, second, same).first == last;
}

GS_THRUST_TEMPLATE(class It, class Less = less<detail::value_t<It>>)
It is_sorted_until(P policy, It first, It last, Less before = {}) {
  if (first == last)
    return last;
  return thrust::mismatch(policy, std::next(first), last, first, std::not_fn(before)).first;
}
GS_THRUST_TEMPLATE(class It, class Less = less<detail::value_t<It>>)
bool is_sorted(P policy, It first, It last, Less before = {}) {
  return thrust::is_sorted_until(policy, first, last, before) == last;
}

GS_THRUST_TEMPLATE(class It, class Less = less<detail::value_t<It>>)
It min_element(P policy, It first, It last, Less before = {}) {
  const detail::offset n = std::distance(first, last);
  return std::next(first, detail::fetch(policy, "min_element", [=](auto on) {
                     return detail::least(on, first, n, before);
                   }));
}
GS_THRUST_TEMPLATE(class It, class Less = less<detail::value_t<It>>)
It max_element(P policy, It first, It last, Less before = {}) {
  return thrust::min_element(policy, first, last, detail::reversed(before));
}
GS_THRUST_TEMPLATE(class It, class Less = less<detail::value_t<It>>)
pair<It, It> minmax_element(P policy, It first, It last, Less before = {}) {
  return {thrust::min_element(policy, first, last, before),
          thrust::max_element(policy, first, last, before)};
}

GS_THRUST_WITHOUT_POLICY(all_of)
GS_THRUST_WITHOUT_POLICY(any_of)
GS_THRUST_WITHOUT_POLICY(count)
GS_THRUST_WITHOUT_POLICY(count_if)
GS_THRUST_WITHOUT_POLICY(equal)
GS_THRUST_WITHOUT_POLICY(find)
GS_THRUST_WITHOUT_POLICY(find_if)
GS_THRUST_WITHOUT_POLICY(find_if_not)
GS_THRUST_WITHOUT_POLICY(inner_product)
GS_THRUST_WITHOUT_POLICY(is_partitioned)
GS_THRUST_WITHOUT_POLICY(is_sorted)
GS_THRUST_WITHOUT_POLICY(is_sorted_until)
GS_THRUST_WITHOUT_POLICY(max_element)
GS_THRUST_WITHOUT_POLICY(min_element)
GS_THRUST_WITHOUT_POLICY(minmax_element)
GS_THRUST_WITHOUT_POLICY(mismatch)
GS_THRUST_WITHOUT_POLICY(none_of)
GS_THRUST_WITHOUT_POLICY(partition_point)
GS_THRUST_WITHOUT_POLICY(reduce)
GS_THRUST_WITHOUT_POLICY(transform_reduce)

} // namespace gs::thrust

#endif
