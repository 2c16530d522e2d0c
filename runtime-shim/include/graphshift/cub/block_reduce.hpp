// Reductions and histograms over a block.
#ifndef GRAPHSHIFT_CUB_BLOCK_REDUCE_HPP
#define GRAPHSHIFT_CUB_BLOCK_REDUCE_HPP

#include "../device/atomics.hpp"
#include "block.hpp"

namespace gs::cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};

/// The result is thread 0's alone.
template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1,
          int = 0>
class BlockReduce : public detail::collective<T[detail::warps_in(X * Y * Z)]> {
  static constexpr int threads = X * Y * Z;

public:
  using BlockReduce::collective::collective;

  template <class Op> T Reduce(T value, Op op, int count = threads) {
    using Native = detail::group_operator<T, Op>;
    const int rank = detail::thread_rank();
    if constexpr (!std::is_void_v<Native>) {
      const T share = rank < count ? value : sycl::known_identity_v<Native, T>;
      return sycl::reduce_over_group(detail::block(), share, Native());
    } else {
      // Warps first, and then their totals in order, which is how CUB rounds.
      count = count < threads ? count : threads;
      const int left = count - rank / warpSize * warpSize;
      value = detail::lanes<warpSize>::reduce(value, op, left < warpSize ? left : warpSize);
      if constexpr (threads > warpSize) {
        if (rank % warpSize == 0)
          this->storage_[rank / warpSize] = value;
        syncthreads();
        for (int warp = 1; rank == 0 && warp < detail::warps_in(count); ++warp)
          value = op(value, this->storage_[warp]);
        // Programs that reuse the storage without a barrier win that race on a GPU.
        syncthreads();
      }
      return value;
    }
  }

  template <int Items, class Op> T Reduce(T (&items)[Items], Op op) {
    T total = items[0];
    for (int i = 1; i < Items; ++i)
      total = op(total, items[i]);
    return Reduce(total, op);
  }

  T Sum(T value, int count = threads) { return Reduce(value, cub::Sum(), count); }
  template <int Items> T Sum(T (&items)[Items]) { return Reduce(items, cub::Sum()); }
};

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int X, int Items, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT,
          int Y = 1, int Z = 1, int = 0>
class BlockHistogram : public detail::collective<char> {
public:
  using collective::collective;

  template <class Counter> void InitHistogram(Counter *bins) {
    for (int bin = detail::thread_rank(); bin < Bins; bin += X * Y * Z)
      bins[bin] = 0;
  }
  template <class Counter> void Composite(T (&items)[Items], Counter *bins) {
    syncthreads();
    for (const T &item : items)
      gs::atomicAdd(bins + item, Counter(1));
    syncthreads();
  }
  template <class Counter> void Histogram(T (&items)[Items], Counter *bins) {
    InitHistogram(bins);
    Composite(items, bins);
  }
};

} // namespace gs::cub

#endif
