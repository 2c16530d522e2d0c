// Tiles of several warps. SYCL has no barrier for part of a block, so all tiles wait together.
#ifndef GRAPHSHIFT_DEVICE_WIDE_TILES_HPP
#define GRAPHSHIFT_DEVICE_WIDE_TILES_HPP

#include "sync.hpp"
#include "warp.hpp"

namespace gs::cooperative_groups {

template <unsigned Size> class wide_tile {
  static_assert(Size <= 512, "a tile has at most 512 threads");

public:
  static constexpr unsigned largest_size = Size;

  wide_tile(unsigned rank_in_parent, unsigned parent_size)
      : meta_rank_(rank_in_parent / Size), meta_size_((parent_size + Size - 1) / Size) {}

  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
  static unsigned thread_rank() { return detail::rank_in_block() % Size; }
  unsigned meta_group_rank() const { return meta_rank_; }
  unsigned meta_group_size() const { return meta_size_; }

  static void sync() {
    exchange(0, 0, [](auto) { return 0; });
  }
  static int any(int predicate) {
    return over_all_warps(any_sync(detail::all_lanes, predicate),
                          [](int a, int b) { return a | b; });
  }
  static int all(int predicate) { return !any(!predicate); }

  /// All threads name the same `rank`.
  template <class T> static T shfl(T value, unsigned rank) {
    return exchange(value, rank % warpSize, [=](auto of) { return of(rank % Size / warpSize); });
  }

  template <class T> static T from_previous_thread(T value) {
    const T near = detail::shuffle<detail::shuffle_mode::up>(detail::all_lanes, value, 1, warpSize);
    return exchange(value, warpSize - 1, [&](auto of) {
      return detail::lane() == 0 && own_warp() != 0 ? of(own_warp() - 1) : near;
    });
  }

  /// Joins the results of a reduction in each warp.
  template <class T, class Combine> static T over_all_warps(T value, Combine combine) {
    return exchange(value, 0, [&](auto of) {
      T total = of(0);
      for (unsigned warp = 1; warp < warps; ++warp)
        total = combine(total, of(warp));
      return total;
    });
  }

  /// Joins the results of an inclusive scan in each warp.
  template <class T, class Combine> static T after_earlier_warps(T value, Combine combine) {
    return exchange(value, warpSize - 1, [&](auto of) {
      for (int warp = warps - 2; warp >= 0; --warp) {
        if (unsigned(warp) < own_warp())
          value = combine(of(warp), value);
      }
      return value;
    });
  }

private:
  static constexpr unsigned warps = Size / warpSize, most_warps = 1024 / warpSize;
  static unsigned own_warp() { return thread_rank() / warpSize; }

  /// Each warp shows the value of one lane, and `read` is given a way to see those of its tile.
  template <class T, class Read> static auto exchange(const T &value, unsigned lane, Read read) {
    // Shared memory starts with any bits, so presence is a pattern that is unlikely among them.
    constexpr unsigned present = 0x7c3a91e5;
    auto &values = detail::shared_storage<T[most_warps], 1, wide_tile>.get();
    auto &marks = detail::shared_storage<unsigned[most_warps], 1, presence>.get();
    const unsigned warp = detail::rank_in_block() / warpSize, first = warp - own_warp();
    const bool shows = detail::lane() == lane;
    if (shows) {
      values[warp] = value;
      marks[warp] = present;
    }
    syncthreads();
    if (detail::lane() < detail::block_size() / warpSize && marks[detail::lane()] != present)
      detail::stop("all threads of the block reach each operation of a tile of several warps");
    const auto result = read([&](unsigned other) -> T { return values[first + other]; });
    syncthreads();
    if (shows)
      marks[warp] = 0;
    syncwarp();
    return result;
  }

  struct presence;
  unsigned meta_rank_, meta_size_;
};

template <unsigned Size> struct within_warp {
  static_assert(Size <= warpSize,
                "GS131: some threads may not reach an operation of this tile, which waits with its "
                "whole block. Make all reach it, and remove GS_WITHIN_WARP");
  static constexpr unsigned size = Size;
};

} // namespace gs::cooperative_groups

#define GS_WITHIN_WARP(...) ::gs::cooperative_groups::within_warp<(__VA_ARGS__)>::size

#endif
