// Device-wide sorts, all of them stable.
#ifndef GRAPHSHIFT_CUB_DEVICE_SORT_HPP
#define GRAPHSHIFT_CUB_DEVICE_SORT_HPP

#include "device_call.hpp"
#include "host.hpp"

namespace gs::cub {
namespace detail {

/// An array and where its sorted items go. That of values is empty when only keys are sorted.
template <class T> struct moved {
  const T *in = nullptr;
  T *out = nullptr;
};

/// The choice of buffer is made at the call, so a graph keeps it.
template <class T> moved<T> flip(const void *storage, size_t bytes, DoubleBuffer<T> &buffers) {
  const moved<T> result{buffers.Current(), buffers.Alternate()};
  if (storage && bytes >= storage_bytes)
    buffers.selector ^= 1;
  return result;
}

/// Sorts the indices by their keys' bits, so that one sort serves all types of one width.
template <class Key>
void sort_indices(on_queue on, const Key *keys, offset *indices, offset n, radix_order<Key> order) {
  const auto bits = steps::copy_of<typename radix_order<Key>::bits>(
      on, steps::indexed([=](offset i) { return order(keys[indices[i]]); }), n);
  on.sort_by_key(bits.get(), n, indices, thrust::less<>());
}

/// Moves the item at `from[i]` to `to[i]`. Programs sort in place, although CUB forbids it.
template <class T, class To>
void rearrange(on_queue on, moved<T> array, const offset *from, To to, offset n) {
  if constexpr (!std::is_same_v<T, NullType>) {
    const auto items = steps::copy_of<T>(on, thrust::make_permutation_iterator(array.in, from), n);
    steps::copy_items(on, items.get(), n, thrust::make_permutation_iterator(array.out, to));
  }
}

template <class Key, class Value>
gsError_t radix_sort(void *storage, size_t &bytes, moved<Key> keys, moved<Value> values, offset n,
                     radix_order<Key> order, gsStream_t stream) {
  return call(storage, bytes, stream, "cub::DeviceRadixSort", [=](on_queue on) {
    const thrust::counting_iterator<offset> places(0);
    const auto indices = steps::copy_of<offset>(on, places, n);
    sort_indices(on, keys.in, indices.get(), n, order);
    rearrange(on, keys, indices.get(), places, n);
    rearrange(on, values, indices.get(), places, n);
  });
}

/// Sorts by key and then by segment. Items in no segment are left alone.
template <class Key, class Value, class Begins, class Ends>
gsError_t segmented_sort(void *storage, size_t &bytes, moved<Key> keys, moved<Value> values,
                         offset n, offset segments, Begins begins, Ends ends,
                         radix_order<Key> order, gsStream_t stream) {
  if (n > INT_MAX)
    return gsErrorNotSupported;
  return call(storage, bytes, stream, "cub::DeviceSegmentedSort", [=](on_queue on) {
    // A segment is known by where it begins, which also orders the segments.
    const auto owners = steps::copy_of<int>(on, thrust::constant_iterator<int>(-1), n);
    on.each(segments, [=, owner = owners.get()](offset segment) {
      for (offset i = at(begins, segment); i < offset(at(ends, segment)); ++i)
        owner[i] = at(begins, segment);
    });
    const auto places = on.array<offset>(n);
    const offset count =
        steps::copy_kept(on, thrust::counting_iterator<offset>(0), n, places.get(),
                         [owner = owners.get()](offset i) { return owner[i] >= 0; });
    const auto indices = steps::copy_of<offset>(on, places.get(), count);
    sort_indices(on, keys.in, indices.get(), count, order);
    sort_indices<int>(on, owners.get(), indices.get(), count, {false, 0, 31});
    rearrange(on, keys, indices.get(), places.get(), count);
    rearrange(on, values, indices.get(), places.get(), count);
  });
}

} // namespace detail

// Each sort has a form for keys and one for pairs, over two arrays or a DoubleBuffer. What follows
// the number of items differs between the classes, whose `sort` takes it.
#define GS_DETAIL_SORTS(Keys, Pairs, descending)                                                   \
  template <class Key, class... Rest>                                                              \
  static gsError_t Keys(void *storage, size_t &bytes, const Key *in, Key *out, detail::offset n,   \
                        Rest... rest) {                                                            \
    return sort<Key, NullType>(storage, bytes, {in, out}, {}, n, descending, rest...);             \
  }                                                                                                \
  template <class Key, class... Rest>                                                              \
  static gsError_t Keys(void *storage, size_t &bytes, DoubleBuffer<Key> &keys, detail::offset n,   \
                        Rest... rest) {                                                            \
    return sort<Key, NullType>(storage, bytes, detail::flip(storage, bytes, keys), {}, n,          \
                               descending, rest...);                                               \
  }                                                                                                \
  template <class Key, class Value, class... Rest>                                                 \
  static gsError_t Pairs(void *storage, size_t &bytes, const Key *in, Key *out,                    \
                         const Value *values, Value *values_out, detail::offset n, Rest... rest) { \
    return sort<Key, Value>(storage, bytes, {in, out}, {values, values_out}, n, descending,        \
                            rest...);                                                              \
  }                                                                                                \
  template <class Key, class Value, class... Rest>                                                 \
  static gsError_t Pairs(void *storage, size_t &bytes, DoubleBuffer<Key> &keys,                    \
                         DoubleBuffer<Value> &values, detail::offset n, Rest... rest) {            \
    return sort<Key, Value>(storage, bytes, detail::flip(storage, bytes, keys),                    \
                            detail::flip(storage, bytes, values), n, descending, rest...);         \
  }

namespace detail {

/// A stream that has passed through a parameter pack, where the default stream `0` is a number.
struct any_stream {
  any_stream(gsStream_t stream = nullptr) : handle(stream) {}
  any_stream(std::nullptr_t) {}
  any_stream(long) {}
  gsStream_t handle = nullptr;
};

} // namespace detail

class DeviceRadixSort {
  template <class Key, class Value>
  static gsError_t sort(void *storage, size_t &bytes, detail::moved<Key> keys,
                        detail::moved<Value> values, detail::offset n, bool descending,
                        int begin_bit = 0, int end_bit = 8 * sizeof(Key),
                        detail::any_stream stream = {}) {
    return detail::radix_sort(storage, bytes, keys, values, n, {descending, begin_bit, end_bit},
                              stream.handle);
  }

public:
  GS_DETAIL_SORTS(SortKeys, SortPairs, false)
  GS_DETAIL_SORTS(SortKeysDescending, SortPairsDescending, true)
};

class DeviceSegmentedRadixSort {
  template <class Key, class Value, class Begins, class Ends>
  static gsError_t sort(void *storage, size_t &bytes, detail::moved<Key> keys,
                        detail::moved<Value> values, detail::offset n, bool descending,
                        detail::offset segments, Begins begins, Ends ends, int begin_bit = 0,
                        int end_bit = 8 * sizeof(Key), detail::any_stream stream = {}) {
    return detail::segmented_sort(storage, bytes, keys, values, n, segments, begins, ends,
                                  {descending, begin_bit, end_bit}, stream.handle);
  }

public:
  GS_DETAIL_SORTS(SortKeys, SortPairs, false)
  GS_DETAIL_SORTS(SortKeysDescending, SortPairsDescending, true)
};

class DeviceSegmentedSort {
  template <class Key, class Value, class Begins, class Ends>
  static gsError_t sort(void *storage, size_t &bytes, detail::moved<Key> keys,
                        detail::moved<Value> values, detail::offset n, bool descending,
                        detail::offset segments, Begins begins, Ends ends,
                        detail::any_stream stream = {}) {
    return detail::segmented_sort(storage, bytes, keys, values, n, segments, begins, ends,
                                  {descending, 0, 8 * sizeof(Key)}, stream.handle);
  }

public:
  GS_DETAIL_SORTS(SortKeys, SortPairs, false)
  GS_DETAIL_SORTS(SortKeysDescending, SortPairsDescending, true)
  GS_DETAIL_SORTS(StableSortKeys, StableSortPairs, false)
  GS_DETAIL_SORTS(StableSortKeysDescending, StableSortPairsDescending, true)
};

#undef GS_DETAIL_SORTS

struct DeviceMergeSort {
#define GS_DETAIL_SORTS(Keys, KeysCopy, Pairs)                                                     \
  template <class It, class Less>                                                                  \
  static gsError_t Keys(void *storage, size_t &bytes, It keys, detail::offset n, Less before,      \
                        gsStream_t stream = nullptr) {                                             \
    return detail::call(storage, bytes, stream, name,                                              \
                        [=](detail::on_queue on) { on.sort(keys, n, before); });                   \
  }                                                                                                \
  template <class In, class Out, class Less>                                                       \
  static gsError_t KeysCopy(void *storage, size_t &bytes, In in, Out out, detail::offset n,        \
                            Less before, gsStream_t stream = nullptr) {                            \
    return detail::call(storage, bytes, stream, name, [=](detail::on_queue on) {                   \
      detail::steps::copy_items(on, in, n, out);                                                   \
      on.sort(out, n, before);                                                                     \
    });                                                                                            \
  }                                                                                                \
  template <class It, class Values, class Less>                                                    \
  static gsError_t Pairs(void *storage, size_t &bytes, It keys, Values values, detail::offset n,   \
                         Less before, gsStream_t stream = nullptr) {                               \
    return detail::call(storage, bytes, stream, name,                                              \
                        [=](detail::on_queue on) { on.sort_by_key(keys, n, values, before); });    \
  }
  GS_DETAIL_SORTS(SortKeys, SortKeysCopy, SortPairs)
  GS_DETAIL_SORTS(StableSortKeys, StableSortKeysCopy, StableSortPairs)
#undef GS_DETAIL_SORTS

  template <class In, class Values, class Out, class ValuesOut, class Less>
  static gsError_t SortPairsCopy(void *storage, size_t &bytes, In in, Values values, Out out,
                                 ValuesOut values_out, detail::offset n, Less before,
                                 gsStream_t stream = nullptr) {
    return detail::call(storage, bytes, stream, name, [=](detail::on_queue on) {
      detail::steps::copy_items(on, in, n, out);
      detail::steps::copy_items(on, values, n, values_out);
      on.sort_by_key(out, n, values_out, before);
    });
  }

private:
  static constexpr const char *name = "cub::DeviceMergeSort";
};

} // namespace gs::cub

#endif
