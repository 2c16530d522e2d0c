// Sorting a block's items, with SYCL's group sort.
#ifndef GRAPHSHIFT_CUB_BLOCK_SORT_HPP
#define GRAPHSHIFT_CUB_BLOCK_SORT_HPP

#include "block_items.hpp"
#include "block_scan.hpp"

#include <sycl/ext/oneapi/experimental/group_sort.hpp>

namespace gs::cub {
namespace detail {

template <class Key, class Value, int Count> struct sort_storage {
  static_assert(Count <= UINT16_MAX + 1, "a tile's places must fit in 16 bits");
  union {
    Uninitialized<Key[Count]> keys;
    Uninitialized<Value[Count]> values;
  };
  uint16_t order[Count];
  uint16_t scratch[Count];
};

template <class Key, class Value, int Threads, int Items>
class block_sort : public collective<sort_storage<Key, Value, Threads * Items>> {
public:
  using block_sort::collective::collective;

protected:
  /// Sorts the first `count` of a blocked tile. The places are what is sorted, and they break ties.
  template <class Less, class... Values>
  void sort(layout result, int count, Less before, Key (&keys)[Items], Values &...values) {
    auto &storage = this->storage_;
    const layout own = blocked(thread_rank(), Items);
    const Key *tile = storage.keys.Alias();
    store(own, +storage.keys.Alias(), keys);
    for (int i = 0; i < Items; ++i)
      storage.order[own[i]] = own[i];
    syncthreads();

    [[maybe_unused]] const auto by_key = [=](uint16_t a, uint16_t b) {
      Less less = before;
      return (a < b) != bool(less(tile[a < b ? b : a], tile[a < b ? a : b]));
    };
    // A length that the compiler knew would unroll the sort, which the CPU device is slow to
    // compile.
    [[maybe_unused]] const volatile int length = count;
#ifdef __SYCL_DEVICE_ONLY__
    // This is what joint_sort runs. Its way of placing the scratch memory crashes the CPU device.
    sycl::detail::merge_sort(block(), +storage.order, length, by_key, +storage.scratch);
#endif
    syncthreads();

    gather(result, tile, keys);
    ((store(own, +storage.values.Alias(), values), syncthreads(),
      gather(result, storage.values.Alias(), values)),
     ...);
  }

private:
  template <class T> void gather(layout result, const T *tile, T (&items)[Items]) {
    for (int i = 0; i < Items; ++i)
      items[i] = tile[this->storage_.order[result[i]]];
    syncthreads();
  }
};

} // namespace detail

template <class Key, int X, int Items, class Value = NullType, int = 4, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int = 0, int Y = 1, int Z = 1, int = 0>
class BlockRadixSort : public detail::block_sort<Key, Value, X * Y * Z, Items> {
  static constexpr int threads = X * Y * Z, key_bits = 8 * sizeof(Key);

  template <class... Values>
  void sort_bits(bool to_striped, detail::radix_order<Key> order, Key (&keys)[Items],
                 Values &...values) {
    const int rank = detail::thread_rank();
    this->sort(
        to_striped ? detail::striped(rank, threads) : detail::blocked(rank, Items), threads * Items,
        [=](Key a, Key b) { return order(a) < order(b); }, keys, values...);
  }

public:
  using BlockRadixSort::block_sort::block_sort;

#define GS_DETAIL_SORT(name, descending, to_striped)                                               \
  void name(Key(&keys)[Items], int begin_bit = 0, int end_bit = key_bits) {                        \
    sort_bits(to_striped, {descending, begin_bit, end_bit}, keys);                                 \
  }                                                                                                \
  void name(Key(&keys)[Items], Value(&values)[Items], int begin_bit = 0, int end_bit = key_bits) { \
    sort_bits(to_striped, {descending, begin_bit, end_bit}, keys, values);                         \
  }
  GS_DETAIL_SORT(Sort, false, false)
  GS_DETAIL_SORT(SortDescending, true, false)
  GS_DETAIL_SORT(SortBlockedToStriped, false, true)
  GS_DETAIL_SORT(SortDescendingBlockedToStriped, true, true)
#undef GS_DETAIL_SORT
};

template <class Key, int X, int Items, class Value = NullType, int Y = 1, int Z = 1>
class BlockMergeSort : public detail::block_sort<Key, Value, X * Y * Z, Items> {
  static constexpr int tile = X * Y * Z * Items;
  static detail::layout own() { return detail::blocked(detail::thread_rank(), Items); }

public:
  using BlockMergeSort::block_sort::block_sort;

  /// Items beyond `count` are unspecified afterwards, so the value for them is not needed.
  template <class Less> void Sort(Key (&keys)[Items], Less before, int count = tile, Key = Key()) {
    this->sort(own(), std::min(count, tile), before, keys);
  }
  template <class Less>
  void Sort(Key (&keys)[Items], Value (&values)[Items], Less before, int count = tile,
            Key = Key()) {
    this->sort(own(), std::min(count, tile), before, keys, values);
  }
  template <class... Arguments> void StableSort(Arguments &&...arguments) { Sort(arguments...); }
};

} // namespace gs::cub

#endif
