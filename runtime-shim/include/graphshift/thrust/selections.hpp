// Algorithms that keep some of the items, in their order.
#ifndef GRAPHSHIFT_THRUST_SELECTIONS_HPP
#define GRAPHSHIFT_THRUST_SELECTIONS_HPP

#include "reductions.hpp"

namespace gs::thrust {

GS_THRUST_TEMPLATE(class In, class Stencil, class Out, class Predicate)
Out copy_if(P policy, In first, In last, Stencil stencil, Out out, Predicate predicate) {
  const detail::offset n = std::distance(first, last);
  return detail::advanced(out, detail::fetch(policy, "copy_if", [=](auto on) {
                            // Programs filter in place, although Thrust does not promise that it
                            // works.
                            return detail::move_kept(on, first, n, out,
                                                     detail::satisfying(stencil, predicate));
                          }));
}
GS_THRUST_TEMPLATE(class In, class Out, class Predicate)
Out copy_if(P policy, In first, In last, Out out, Predicate predicate) {
  return thrust::copy_if(policy, first, last, first, out, predicate);
}

GS_THRUST_TEMPLATE(class In, class Stencil, class Out, class Predicate)
Out remove_copy_if(P policy, In first, In last, Stencil stencil, Out out, Predicate predicate) {
  return thrust::copy_if(policy, first, last, stencil, out, std::not_fn(predicate));
}
GS_THRUST_TEMPLATE(class In, class Out, class Predicate)
Out remove_copy_if(P policy, In first, In last, Out out, Predicate predicate) {
  return thrust::remove_copy_if(policy, first, last, first, out, predicate);
}
GS_THRUST_TEMPLATE(class In, class Out, class T)
Out remove_copy(P policy, In first, In last, Out out, T value) {
  return thrust::remove_copy_if(policy, first, last, out, detail::equal_to_value(value));
}

GS_THRUST_TEMPLATE(class It, class Stencil, class Predicate)
It remove_if(P policy, It first, It last, Stencil stencil, Predicate predicate) {
  return thrust::remove_copy_if(policy, first, last, stencil, first, predicate);
}
GS_THRUST_TEMPLATE(class It, class Predicate)
It remove_if(P policy, It first, It last, Predicate predicate) {
  return thrust::remove_copy_if(policy, first, last, first, predicate);
}
GS_THRUST_TEMPLATE(class It, class T) It remove(P policy, It first, It last, T value) {
  return thrust::remove_copy(policy, first, last, first, value);
}

GS_THRUST_TEMPLATE(class In, class Out, class Equal = equal_to<detail::value_t<In>>)
Out unique_copy(P policy, In first, In last, Out out, Equal equal = {}) {
  const detail::offset n = std::distance(first, last);
  return detail::advanced(out, detail::fetch(policy, "unique", [=](auto on) {
                            return detail::move_kept(on, first, n, out,
                                                     detail::run_starts(first, equal));
                          }));
}
GS_THRUST_TEMPLATE(class It, class Equal = equal_to<detail::value_t<It>>)
It unique(P policy, It first, It last, Equal equal = {}) {
  return thrust::unique_copy(policy, first, last, first, equal);
}
GS_THRUST_TEMPLATE(class It, class Equal = equal_to<detail::value_t<It>>)
detail::offset unique_count(P policy, It first, It last, Equal equal = {}) {
  const counting_iterator<detail::offset> zero(0);
  return thrust::count_if(policy, zero, zero + std::distance(first, last),
                          detail::run_starts(first, equal));
}

GS_THRUST_TEMPLATE(class Keys, class In, class KeysOut, class Out,
                   class Equal = equal_to<detail::value_t<Keys>>)
pair<KeysOut, Out> unique_by_key_copy(P policy, Keys first, Keys last, In in, KeysOut keys_out,
                                      Out out, Equal equal = {}) {
  const detail::offset n = std::distance(first, last);
  const detail::offset kept = detail::fetch(policy, "unique_by_key", [=](auto on) {
    return detail::move_kept(on, thrust::make_zip_iterator(first, in), n,
                             thrust::make_zip_iterator(keys_out, out),
                             detail::run_starts(first, equal));
  });
  return {keys_out + kept, out + kept};
}
GS_THRUST_TEMPLATE(class Keys, class Values, class Equal = equal_to<detail::value_t<Keys>>)
pair<Keys, Values> unique_by_key(P policy, Keys first, Keys last, Values values, Equal equal = {}) {
  return thrust::unique_by_key_copy(policy, first, last, values, first, values, equal);
}

GS_THRUST_TEMPLATE(class In, class Stencil, class Kept, class Others, class Predicate)
pair<Kept, Others> stable_partition_copy(P policy, In first, In last, Stencil stencil, Kept kept,
                                         Others others, Predicate predicate) {
  const detail::offset n = std::distance(first, last);
  const auto emit = [=](detail::offset i, bool is_kept, detail::offset rank) {
    if (is_kept)
      detail::at(kept, rank) = detail::at(first, i);
    else
      detail::at(others, rank) = detail::at(first, i);
  };
  const detail::offset count = detail::fetch(policy, "partition_copy", [=](auto on) {
    return on.select(n, detail::satisfying(stencil, predicate), emit);
  });
  return {detail::advanced(kept, count), detail::advanced(others, n - count)};
}
GS_THRUST_TEMPLATE(class In, class Kept, class Others, class Predicate)
pair<Kept, Others> stable_partition_copy(P policy, In first, In last, Kept kept, Others others,
                                         Predicate predicate) {
  return thrust::stable_partition_copy(policy, first, last, first, kept, others, predicate);
}

GS_THRUST_TEMPLATE(class It, class Stencil, class Predicate)
It stable_partition(P policy, It first, It last, Stencil stencil, Predicate predicate) {
  const detail::offset n = std::distance(first, last);
  return std::next(first, detail::fetch(policy, "partition", [=](auto on) {
                     const auto split = on.template array<detail::value_t<It>>(n);
                     const detail::offset kept = detail::split_kept(
                         on, first, n, split.get(), detail::satisfying(stencil, predicate));
                     on.each(n, [first, n, kept, item = split.get()](detail::offset i) {
                       detail::at(first, i) = item[i < kept ? i : n - 1 - (i - kept)];
                     });
                     return kept;
                   }));
}
GS_THRUST_TEMPLATE(class It, class Predicate)
It stable_partition(P policy, It first, It last, Predicate predicate) {
  return thrust::stable_partition(policy, first, last, first, predicate);
}

GS_THRUST_TEMPLATE(class... Arguments) auto partition(P policy, Arguments... arguments) {
  return thrust::stable_partition(policy, arguments...);
}
GS_THRUST_TEMPLATE(class... Arguments) auto partition_copy(P policy, Arguments... arguments) {
  return thrust::stable_partition_copy(policy, arguments...);
}

GS_THRUST_WITHOUT_POLICY(copy_if)
GS_THRUST_WITHOUT_POLICY(partition)
GS_THRUST_WITHOUT_POLICY(partition_copy)
GS_THRUST_WITHOUT_POLICY(remove)
GS_THRUST_WITHOUT_POLICY(remove_copy)
GS_THRUST_WITHOUT_POLICY(remove_copy_if)
GS_THRUST_WITHOUT_POLICY(remove_if)
GS_THRUST_WITHOUT_POLICY(stable_partition)
GS_THRUST_WITHOUT_POLICY(stable_partition_copy)
GS_THRUST_WITHOUT_POLICY(unique)
GS_THRUST_WITHOUT_POLICY(unique_by_key)
GS_THRUST_WITHOUT_POLICY(unique_by_key_copy)
GS_THRUST_WITHOUT_POLICY(unique_copy)
GS_THRUST_WITHOUT_POLICY(unique_count)

} // namespace gs::thrust

#endif
