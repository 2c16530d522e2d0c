// The steps that Thrust's algorithms and CUB's device-wide ones are made of, on a SYCL queue.
//
// oneDPL reduces, scans, sorts and merges. Each form of those takes seconds to compile, so it is
// given plain arrays wherever a copy is cheap, and calls that differ only in iterators share one.
#ifndef GRAPHSHIFT_THRUST_ON_QUEUE_HPP
#define GRAPHSHIFT_THRUST_ON_QUEUE_HPP

#ifndef SYCL_LANGUAGE_VERSION
#error "this header calls oneDPL: compile this file with -fsycl"
#endif

// Only the device back end is used, and the others need libraries of their own.
#ifndef ONEDPL_USE_TBB_BACKEND
#define ONEDPL_USE_TBB_BACKEND 0
#endif
#ifndef ONEDPL_USE_OPENMP_BACKEND
#define ONEDPL_USE_OPENMP_BACKEND 0
#endif
// The predefined policy would make a queue before main.
#ifndef ONEDPL_USE_PREDEFINED_POLICIES
#define ONEDPL_USE_PREDEFINED_POLICIES 0
#endif

#include "../kernel.hpp"
#include "../sycl.hpp"
#include "steps.hpp"

#include <numeric>
#include <vector>

// The host pass also compiles oneDPL's kernels, which it never runs, and optimising them would take
// most of a build's time. What oneDPL includes has come first, and stays optimised.
#ifndef __SYCL_DEVICE_ONLY__
#pragma clang optimize off
#endif
#include <oneapi/dpl/algorithm>
#include <oneapi/dpl/execution>
#include <oneapi/dpl/iterator>
#include <oneapi/dpl/numeric>
#pragma clang optimize on

namespace gs::thrust::detail {

namespace dpl = oneapi::dpl;

/// Objects travel to the device as bytes, as in CUDA, which spares them SYCL's device-copyable
/// rule. The id differs between files, or kernels for different types of one name would share
/// their code.
template <class T, unsigned long long Id> struct alignas(T) boxed {
  T &get() { return *reinterpret_cast<T *>(bytes); }
  template <class... Arguments> decltype(auto) operator()(Arguments... arguments) const {
    boxed copy = *this;
    return copy.get()(arguments...);
  }
  unsigned char bytes[sizeof(T)];
};

template <class T> inline constexpr char type_mark = 0;
template <class T> struct box_type {
  static constexpr auto id =
      gs::detail::hash(__builtin_sycl_unique_stable_id(type_mark<T>)) ^ gs::detail::file_id;
  using type = boxed<T, id>;
};
template <class T> using box_t = typename box_type<T>::type;

template <class T> box_t<T> box(const T &object) {
  box_t<T> result;
  __builtin_memcpy(result.bytes, static_cast<const void *>(std::addressof(object)), sizeof(T));
  return result;
}

/// What oneDPL sees of an item. It has its fast paths only for numbers.
template <class T> using item_t = std::conditional_t<std::is_arithmetic_v<T>, T, box_t<T>>;

template <class T> item_t<T> to_item(const T &value) {
  if constexpr (std::is_arithmetic_v<T>)
    return value;
  else
    return box(value);
}
template <class T> T &from_item(item_t<T> &item) { return reinterpret_cast<T &>(item); }
template <class T> item_t<T> *as_items(T *values) { return reinterpret_cast<item_t<T> *>(values); }

template <template <class> class Known, class T, class F>
inline constexpr bool is_known = std::is_arithmetic_v<T> &&
                                 (std::is_same_v<F, Known<T>> || std::is_same_v<F, Known<void>>);

/// A program's function of two values, as a function of two items.
template <class Result, class T, class Box> struct item_function {
  item_t<Result> operator()(item_t<T> a, item_t<T> b) const {
    Box copy = function;
    return to_item<Result>(copy.get()(from_item<T>(a), from_item<T>(b)));
  }
  Box function;
};

template <class T, class Op> auto combining(const Op &op) {
  if constexpr (is_known<plus, T, Op> && !std::is_same_v<T, bool>)
    return std::plus<T>();
  else
    return item_function<T, T, box_t<Op>>{box(op)};
}

template <class T, class Less> auto ordering(const Less &before) {
  if constexpr (is_known<less, T, Less> && !std::is_same_v<T, bool>)
    return std::less<T>();
  else if constexpr (is_known<greater, T, Less> && !std::is_same_v<T, bool>)
    return std::greater<T>();
  else
    return item_function<bool, T, box_t<Less>>{box(before)};
}

template <class It, class T>
inline constexpr bool is_array_of = std::is_same_v<It, T *> || std::is_same_v<It, device_ptr<T>> ||
                                    std::is_same_v<It, universal_ptr<T>>;
template <class It, class T>
inline constexpr bool is_readable_array_of = is_array_of<It, T> || is_array_of<It, const T>;

/// Adds the kernel that calls `f` with each index below `n`.
template <class Box> void add_each(sycl::handler &handler, offset n, const Box &f) {
  constexpr size_t group = 256;
  const sycl::nd_range<1> range((n + group - 1) / group * group, group);
  handler.parallel_for(range, [=](sycl::nd_item<1> item) {
    if (const offset i = item.get_global_id(0); i < n)
      f(i);
  });
}

/// Each step follows the earlier ones. Those that oneDPL does also wait for them.
class on_queue {
  struct release {
    void operator()(void *memory) const {
      queue->wait();
      sycl::free(memory, *queue);
    }
    sycl::queue *queue;
  };

public:
  explicit on_queue(sycl::queue &queue) : queue_(&queue) {}

  /// Temporary items.
  template <class T> std::unique_ptr<T, release> array(offset n) const {
    void *memory = sycl::aligned_alloc_device(std::max<size_t>(alignof(T), 64),
                                              std::max<offset>(n, 1) * sizeof(T), *queue_);
    if (!memory)
      throw std::bad_alloc();
    return {static_cast<T *>(memory), release{queue_}};
  }

  template <class F> void each(offset n, const F &f) const {
    if (n > 0)
      ordered(queue_->submit([&](sycl::handler &handler) { add_each(handler, n, box(f)); }));
  }

  /// Computes `f(0)` on the device.
  template <class F> offset evaluate(F f) const {
    const auto result = copy_of<offset>(*this, indexed(f), 1);
    return read(result.get());
  }

  /// Combines `start` and `read(i)` for each index, in any order.
  template <class T, class Op, class Read> T reduce(offset n, T start, Op op, Read read) const {
    const dpl::counting_iterator<offset> zero(0);
    item_t<T> total = dpl::transform_reduce(
        policy(), zero, zero + std::max<offset>(n, 0), to_item(start), combining<T>(op),
        box([read](offset i) mutable { return to_item<T>(read(i)); }));
    return from_item<T>(total);
  }

  /// The inclusive scan, in type T. `out` may be `in`.
  template <class T, class In, class Out, class Op>
  void scan(In in, offset n, Out out, Op op) const {
    if (n <= 0)
      return;
    if constexpr (!is_readable_array_of<In, T>) {
      scan<T>(copy_of<T>(*this, in, n).get(), n, out, op);
    } else if constexpr (!is_array_of<Out, T>) {
      const auto totals = array<T>(n);
      scan<T>(in, n, totals.get(), op);
      copy_items(*this, totals.get(), n, out);
    } else {
      item_t<T> *items = as_items(const_cast<T *>(raw_pointer_cast(in)));
      // For an operator that it knows, oneDPL would add some twenty kernels for short inputs.
      dpl::inclusive_scan(policy(), items, items + n, as_items(raw_pointer_cast(out)),
                          item_function<T, T, box_t<Op>>{box(op)});
    }
  }

  /// The exclusive scan.
  template <class T, class In, class Out, class Op>
  void scan_from(T start, In in, offset n, Out out, Op op) const {
    const auto shifted = array<T>(n);
    each(n, [=, to = shifted.get()](offset i) { to[i] = i == 0 ? start : T(at(in, i - 1)); });
    scan<T>(shifted.get(), n, out, op);
  }

  /// Calls `emit(i, is_kept, rank)` for each index, with its rank among the kept ones or among the
  /// others, and returns how many are kept.
  template <class Keep, class Emit> offset select(offset n, Keep keep, Emit emit) const {
    if (n <= 0)
      return 0;
    const auto counts = array<offset>(n + 1);
    offset *before = counts.get();
    each(n + 1, [=](offset i) mutable { before[i] = i > 0 && keep(i - 1); });
    scan<offset>(before, n + 1, before, plus<>());
    each(n, [=](offset i) mutable {
      const bool is_kept = before[i + 1] != before[i];
      emit(i, is_kept, is_kept ? before[i] : i - before[i]);
    });
    return read(before + n);
  }

  /// Sorts are stable, as Thrust's and CUB's are in practice.
  template <class It, class Less> void sort(It first, offset n, Less before) const {
    using T = value_t<It>;
    if constexpr (is_array_of<It, T>) {
      item_t<T> *items = as_items(raw_pointer_cast(first));
      dpl::stable_sort(policy(), items, items + n, ordering<T>(before));
    } else {
      const auto items = copy_of<T>(*this, first, n);
      sort(items.get(), n, before);
      copy_items(*this, items.get(), n, first);
    }
  }

  template <class Keys, class Values, class Less>
  void sort_by_key(Keys keys, offset n, Values values, Less before) const {
    using Key = value_t<Keys>;
    if constexpr (!is_array_of<Keys, Key>) {
      const auto items = copy_of<Key>(*this, keys, n);
      sort_by_key(items.get(), n, values, before);
      copy_items(*this, items.get(), n, keys);
    } else if constexpr (std::is_same_v<Values, offset *>) {
      item_t<Key> *items = as_items(raw_pointer_cast(keys));
      dpl::stable_sort_by_key(policy(), items, items + n, values, ordering<Key>(before));
    } else {
      const auto order = copy_of<offset>(*this, counting_iterator<offset>(0), n);
      sort_by_key(keys, n, order.get(), before);
      const auto old = copy_of<value_t<Values>>(*this, values, n);
      copy_items(*this, thrust::make_permutation_iterator(old.get(), order.get()), n, values);
    }
  }

  /// Runs oneDPL's merge or one of its set operations, and returns the length of the result.
  template <class T, class Merge, class Less>
  offset merge(Merge algorithm, T *a, offset a_count, T *b, offset b_count, T *out,
               Less before) const {
    return algorithm(policy(), as_items(a), as_items(a + a_count), as_items(b),
                     as_items(b + b_count), as_items(out), ordering<T>(before)) -
           as_items(out);
  }

private:
  dpl::execution::device_policy<> policy() const {
    return dpl::execution::device_policy<>(*queue_);
  }

  offset read(const offset *address) const {
    offset value = 0;
    queue_->memcpy(&value, address, sizeof value).wait_and_throw();
    return value;
  }

  /// A stream over a program's own queue may be out of order.
  void ordered(sycl::event step) const {
    if (!queue_->is_in_order())
      step.wait_and_throw();
  }

  sycl::queue *queue_;
};

} // namespace gs::thrust::detail

#endif
