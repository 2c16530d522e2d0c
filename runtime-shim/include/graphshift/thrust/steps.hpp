// Steps that are built from those of an executor, which is an on_host or an on_queue.
#ifndef GRAPHSHIFT_THRUST_STEPS_HPP
#define GRAPHSHIFT_THRUST_STEPS_HPP

#include "iterators.hpp"

namespace gs::thrust::detail {

template <class On, class In, class Out> void copy_items(On on, In in, offset n, Out out) {
  on.each(n, [=](offset i) { at(out, i) = at(in, i); });
}

template <class T, class On, class In> auto copy_of(On on, In in, offset n) {
  auto items = on.template array<T>(n);
  copy_items(on, in, n, items.get());
  return items;
}

/// The iterator whose items are `f(0)`, `f(1)` and so on.
template <class F> auto indexed(F f) {
  return thrust::make_transform_iterator(counting_iterator<offset>(0), f);
}

/// The items with `start` folded into the first, for an inclusive scan that has a start value.
template <class T, class In, class Op> auto started_at(T start, In in, Op op) {
  return indexed([=](offset i) mutable {
    T item = at(in, i);
    return i == 0 ? T(op(start, item)) : item;
  });
}

/// The type in which `op` accumulates items onto a start value.
template <class Op, class Start, class Item>
using accumulator_t =
    std::decay_t<typename std::conditional_t<std::is_invocable_v<Op &, Start &, Item &>,
                                             std::invoke_result<Op &, Start &, Item &>,
                                             std::common_type<Start>>::type>;

/// The index of the first of the smallest items, of which there must be one.
template <class On, class It, class Less> offset least(On on, It first, offset n, Less before) {
  const auto choose = [=](offset a, offset b) mutable {
    const offset early = a < b ? a : b, late = a < b ? b : a;
    value_t<It> early_item = at(first, early), late_item = at(first, late);
    return before(late_item, early_item) ? late : early;
  };
  return on.reduce(n, offset(0), choose, identity<offset>());
}

template <class Less> auto reversed(Less before) {
  return [=](auto &a, auto &b) mutable { return before(b, a); };
}

/// Tells whether an index starts a run of equal keys.
template <class Keys, class Equal> auto run_starts(Keys keys, Equal equal) {
  return [=](offset i) mutable { return i == 0 || !equal(at(keys, i - 1), at(keys, i)); };
}

template <class T> struct run_total {
  T value;
  bool has_start;
};

template <class T, class Op> struct within_runs {
  run_total<T> operator()(run_total<T> a, run_total<T> b) {
    return b.has_start ? b : run_total<T>{T(op(a.value, b.value)), a.has_start};
  }
  Op op;
};

/// The inclusive scan of `read(i)`, begun anew wherever `starts(i)`.
template <class T, class On, class Starts, class Read, class Op>
auto scan_runs(On on, offset n, Starts starts, Read read, Op op) {
  auto totals = on.template array<run_total<T>>(n);
  on.each(n, [=, to = totals.get()](offset i) mutable { to[i] = {T(read(i)), starts(i)}; });
  on.template scan<run_total<T>>(totals.get(), n, totals.get(), within_runs<T, Op>{op});
  return totals;
}

template <class T, class On, class Keys, class In, class Out, class Equal, class Op>
void inclusive_scan_runs(On on, Keys keys, offset n, In in, Out out, Equal equal, Op op) {
  const auto read = [=](offset i) -> T { return at(in, i); };
  const auto totals = scan_runs<T>(on, n, run_starts(keys, equal), read, op);
  on.each(n, [=, from = totals.get()](offset i) { at(out, i) = from[i].value; });
}

template <class T, class On, class Keys, class In, class Out, class Equal, class Op>
void exclusive_scan_runs(On on, Keys keys, offset n, In in, Out out, T start, Equal equal, Op op) {
  const auto shifted = [=, starts = run_starts(keys, equal)](offset i) mutable {
    return starts(i) ? start : T(at(in, i - 1));
  };
  inclusive_scan_runs<T>(on, keys, n, indexed(shifted), out, equal, op);
}

/// Writes the first key and the total of each run, and returns the number of runs.
template <class T, class On, class Keys, class In, class KeysOut, class Out, class Equal, class Op>
offset reduce_runs(On on, Keys keys, offset n, In in, KeysOut keys_out, Out out, Equal equal,
                   Op op) {
  const auto read = [=](offset i) -> T { return at(in, i); };
  const auto totals = scan_runs<T>(on, n, run_starts(keys, equal), read, op);
  // The output may overlap the input.
  const auto old_keys = copy_of<value_t<Keys>>(on, keys, n);
  const auto emit = [=, key = old_keys.get(), total = totals.get()](offset i, bool starts,
                                                                    offset rank) {
    const offset run = starts ? rank : i - rank - 1;
    if (starts && i > 0)
      at(out, run - 1) = total[i - 1].value;
    if (starts)
      at(keys_out, run) = key[i];
    if (i == n - 1)
      at(out, run) = total[i].value;
  };
  return on.select(n, run_starts(old_keys.get(), equal), emit);
}

/// Copies the items whose index `keep` accepts, and returns their number.
template <class On, class In, class Out, class Keep>
offset copy_kept(On on, In in, offset n, Out out, Keep keep) {
  return on.select(n, keep, [=](offset i, bool is_kept, offset rank) {
    if (is_kept)
      at(out, rank) = at(in, i);
  });
}

/// The same where `out` may be `in`.
template <class On, class In, class Out, class Keep>
offset move_kept(On on, In in, offset n, Out out, Keep keep) {
  const auto kept = on.template array<value_t<In>>(n);
  const offset count = copy_kept(on, in, n, kept.get(), keep);
  copy_items(on, kept.get(), count, out);
  return count;
}

/// Copies the kept items to the front of `out`, and the others to its back in reverse.
template <class On, class In, class Out, class Keep>
offset split_kept(On on, In in, offset n, Out out, Keep keep) {
  return on.select(n, keep, [=](offset i, bool is_kept, offset rank) {
    at(out, is_kept ? rank : n - 1 - rank) = at(in, i);
  });
}

/// Tells whether the item at an index satisfies a predicate.
template <class It, class Predicate> auto satisfying(It items, Predicate predicate) {
  return [=](offset i) mutable -> bool { return predicate(at(items, i)); };
}

} // namespace gs::thrust::detail

#endif
