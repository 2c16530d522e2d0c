// The steps that algorithms are made of, done in sequence: on the host, or by one thread of a
// kernel. on_queue.hpp has the same steps for a device, and describes them.
#ifndef GRAPHSHIFT_THRUST_ON_HOST_HPP
#define GRAPHSHIFT_THRUST_ON_HOST_HPP

#include "iterators.hpp"

#include <memory>

namespace gs::thrust::detail {

/// Temporary items, which are assigned before they are read.
template <class T> class host_array {
  /// Other items are left as bytes, so that they need no default constructor.
  static constexpr bool is_constructed = !std::is_trivially_copyable_v<T>;
  struct alignas(T) bytes {
    unsigned char each[sizeof(T)];
  };
  using item = std::conditional_t<is_constructed && std::is_default_constructible_v<T>, T, bytes>;

public:
  explicit host_array(offset n) : items_(new item[n]) {}
  T *get() const { return reinterpret_cast<T *>(items_.get()); }

private:
  std::unique_ptr<item[]> items_;
};

struct on_host {
  template <class T> host_array<T> array(offset n) const { return host_array<T>(n); }

  template <class F> void each(offset n, F f) const {
    for (offset i = 0; i < n; ++i)
      f(i);
  }

  template <class F> offset evaluate(F f) const { return f(0); }

  template <class T, class Op, class Read> T reduce(offset n, T total, Op op, Read read) const {
    for (offset i = 0; i < n; ++i) {
      T item = read(i);
      total = op(total, item);
    }
    return total;
  }

  template <class T, class In, class Out, class Op>
  void scan(In in, offset n, Out out, Op op) const {
    if (n <= 0)
      return;
    T total = at(in, 0);
    at(out, 0) = total;
    for (offset i = 1; i < n; ++i) {
      T item = at(in, i);
      at(out, i) = total = op(total, item);
    }
  }

  template <class T, class In, class Out, class Op>
  void scan_from(T total, In in, offset n, Out out, Op op) const {
    for (offset i = 0; i < n; ++i) {
      T item = at(in, i);
      at(out, i) = total;
      total = op(total, item);
    }
  }

  template <class Keep, class Emit> offset select(offset n, Keep keep, Emit emit) const {
    offset kept = 0;
    for (offset i = 0; i < n; ++i) {
      const bool is_kept = keep(i);
      emit(i, is_kept, is_kept ? kept : i - kept);
      kept += is_kept;
    }
    return kept;
  }

  template <class It, class Less> void sort(It first, offset n, Less before) const {
    using T = value_t<It>;
#ifdef __SYCL_DEVICE_ONLY__
    // A kernel can neither recurse nor allocate, and sorts only a few items.
    for (offset i = 1; i < n; ++i) {
      T item = at(first, i);
      offset hole = i;
      for (; hole > 0; --hole) {
        T earlier = at(first, hole - 1);
        if (!before(item, earlier))
          break;
        at(first, hole) = earlier;
      }
      at(first, hole) = item;
    }
#else
    const host_array<T> items(n);
    for (offset i = 0; i < n; ++i)
      items.get()[i] = at(first, i);
    std::stable_sort(items.get(), items.get() + n, before);
    for (offset i = 0; i < n; ++i)
      at(first, i) = items.get()[i];
#endif
  }

  template <class Keys, class Values, class Less>
  void sort_by_key(Keys keys, offset n, Values values, Less before) const {
    sort(thrust::make_zip_iterator(keys, values), n,
         [&](auto a, auto b) { return before(get<0>(a), get<0>(b)); });
  }

  template <class T, class Merge, class Less>
  offset merge(Merge algorithm, T *a, offset a_count, T *b, offset b_count, T *out,
               Less before) const {
    return algorithm(a, a + a_count, b, b + b_count, out, before) - out;
  }
};

} // namespace gs::thrust::detail

#endif
