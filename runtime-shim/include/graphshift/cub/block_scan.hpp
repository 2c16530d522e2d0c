// Prefix scans over a block.
#ifndef GRAPHSHIFT_CUB_BLOCK_SCAN_HPP
#define GRAPHSHIFT_CUB_BLOCK_SCAN_HPP

#include "block.hpp"

namespace gs::cub {

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

/// Each scan takes one value or an array of them, and may end with a variable for the block's total
/// or with a function that turns that total into a prefix.
template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1, int = 0>
class BlockScan : public detail::collective<T[detail::warps_in(X * Y * Z)]> {
  static constexpr int threads = X * Y * Z;
  template <class Op> using if_operator = detail::if_operator<Op, T>;

public:
  using BlockScan::collective::collective;

  template <class In, class Out, class... Last>
  void InclusiveSum(In &&in, Out &out, Last &...last) {
    scan<true>(in, out, nullptr, Sum(), last...);
  }
  template <class In, class Out, class Op, class... Last, class = if_operator<Op>>
  void InclusiveScan(In &&in, Out &out, Op op, Last &...last) {
    scan<true>(in, out, nullptr, op, last...);
  }
  template <class In, class Out, class Op, class... Last, class = if_operator<Op>>
  void InclusiveScan(In &&in, Out &out, T start, Op op, Last &...last) {
    scan<true>(in, out, &start, op, last...);
  }

  template <class In, class Out, class... Last>
  void ExclusiveSum(In &&in, Out &out, Last &...last) {
    ExclusiveScan(in, out, T(), Sum(), last...);
  }
  template <class In, class Out, class Op, class... Last, class = if_operator<Op>>
  void ExclusiveScan(In &&in, Out &out, Op op, Last &...last) {
    scan<false>(in, out, nullptr, op, last...);
  }
  template <class In, class Out, class Op, class... Last, class = if_operator<Op>>
  void ExclusiveScan(In &&in, Out &out, T start, Op op, Last &...last) {
    scan<false>(in, out, &start, op, last...);
  }

private:
  struct sums {
    /// The total of the earlier threads; unspecified in thread 0.
    T before;
    T total;
  };

  template <class Op> sums scan_threads(T value, Op op) {
    using Native = detail::group_operator<T, Op>;
    if constexpr (!std::is_void_v<Native>) {
      return {sycl::exclusive_scan_over_group(detail::block(), value, Native()),
              sycl::reduce_over_group(detail::block(), value, Native())};
    } else {
      using lanes = detail::lanes<warpSize>;
      const int rank = detail::thread_rank(), own = rank / warpSize;
      const T inclusive = lanes::scan(value, op);
      T before = lanes::shuffle<detail::shuffle_mode::up>(inclusive, 1);
      if (rank % warpSize == warpSize - 1 || rank == threads - 1)
        this->storage_[own] = inclusive;
      syncthreads();
      T total = this->storage_[0];
      for (int warp = 1; warp < detail::warps_in(threads); ++warp) {
        if (warp == own)
          before = rank % warpSize == 0 ? total : op(total, before);
        total = op(total, this->storage_[warp]);
      }
      syncthreads();
      return {before, total};
    }
  }

  /// The first warp calls the function, and thread 0's answer counts.
  template <class Prefix> T ask(Prefix &prefix, T total) {
    if (detail::thread_rank() < warpSize)
      total = prefix(total);
    if (detail::thread_rank() == 0)
      this->storage_[0] = total;
    syncthreads();
    total = this->storage_[0];
    syncthreads();
    return total;
  }

  template <bool Inclusive, int Items, class Op, class... Last>
  void scan(T (&in)[Items], T (&out)[Items], const T *start, Op op, Last &...last) {
    T own = in[0];
    for (int i = 1; i < Items; ++i)
      own = op(own, in[i]);
    sums found = scan_threads(own, op);

    bool has_prefix = start != nullptr;
    T prefix = has_prefix ? *start : own;
    if constexpr ((std::is_invocable_v<Last &, T &> || ...)) {
      prefix = ask(last..., found.total);
      has_prefix = true;
    } else {
      ((last = found.total), ...);
    }
    if (detail::thread_rank() != 0) {
      prefix = has_prefix ? op(prefix, found.before) : found.before;
      has_prefix = true;
    }

    for (int i = 0; i < Items; ++i) {
      const T next = has_prefix || i != 0 ? op(prefix, in[i]) : in[i];
      out[i] = Inclusive ? next : prefix;
      prefix = next;
    }
  }

  template <bool Inclusive, class Op, class... Last>
  void scan(T in, T &out, const T *start, Op op, Last &...last) {
    T items[1] = {in};
    scan<Inclusive>(items, items, start, op, last...);
    out = items[0];
  }
};

} // namespace gs::cub

#endif
