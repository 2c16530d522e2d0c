// Reductions and scans over a warp, or over each equal part of one.
#ifndef GRAPHSHIFT_CUB_WARP_HPP
#define GRAPHSHIFT_CUB_WARP_HPP

#include "../device/warp.hpp"
#include "types.hpp"

namespace gs::cub {

inline unsigned LaneId() { return gs::detail::lane(); }
inline int RowMajorTid(int x, int y, int) {
  const uint3 thread = threadIdx();
  return thread.x + x * (thread.y + y * thread.z);
}

namespace detail {

using gs::detail::shuffle_mode;

/// The lanes of the calling thread's logical warp. One whose size is no power of two is alone in
/// its hardware warp.
template <int Lanes> struct lanes {
  static constexpr int width = (Lanes & (Lanes - 1)) == 0 ? Lanes : warpSize;

  static int rank() { return LaneId() % width; }
  static unsigned mask() { return ~0u >> (warpSize - Lanes) << (LaneId() - rank()); }

  template <shuffle_mode Mode, class T> static T shuffle(T value, int operand) {
    return gs::detail::shuffle<Mode>(mask(), value, operand, width);
  }

  /// Lane 0 gets the total of the first `count`. Neighbours combine first, as in CUB, so that
  /// floating-point sums round the same.
  template <class T, class Op> static T reduce(T value, Op op, int count) {
#pragma unroll
    for (int distance = 1; distance < Lanes; distance *= 2) {
      T later = shuffle<shuffle_mode::down>(value, distance);
      if (rank() + distance < count)
        value = op(value, later);
    }
    return value;
  }

  template <class T, class Op> static T scan(T value, Op op) {
#pragma unroll
    for (int distance = 1; distance < Lanes; distance *= 2) {
      T earlier = shuffle<shuffle_mode::up>(value, distance);
      if (rank() >= distance)
        value = op(earlier, value);
    }
    return value;
  }
};

/// Tells the operator from a start value, which may stand in the same place.
template <class Op, class T>
using if_operator = std::enable_if_t<std::is_invocable_v<Op &, T &, T &>>;

} // namespace detail

template <int Lanes, class T> T ShuffleIndex(T value, int source, unsigned mask) {
  return gs::detail::shuffle<detail::shuffle_mode::index>(mask, value, source, Lanes);
}
template <int Lanes, class T> T ShuffleUp(T value, int distance, int first, unsigned mask) {
  const T other = gs::detail::shuffle<detail::shuffle_mode::up>(mask, value, distance, Lanes);
  return detail::lanes<Lanes>::rank() - distance >= first ? other : value;
}
template <int Lanes, class T> T ShuffleDown(T value, int distance, int last, unsigned mask) {
  const T other = gs::detail::shuffle<detail::shuffle_mode::down>(mask, value, distance, Lanes);
  return detail::lanes<Lanes>::rank() + distance <= last ? other : value;
}

template <class T, int Lanes = warpSize, int = 0> class WarpReduce {
  using lanes = detail::lanes<Lanes>;

public:
  struct TempStorage {};
  explicit WarpReduce(TempStorage &) {}

  template <class Op> T Reduce(T value, Op op, int count = Lanes) {
    return lanes::reduce(value, op, count < Lanes ? count : Lanes);
  }
  T Sum(T value, int count = Lanes) { return Reduce(value, cub::Sum(), count); }
  T Min(T value, int count = Lanes) { return Reduce(value, cub::Min(), count); }
  T Max(T value, int count = Lanes) { return Reduce(value, cub::Max(), count); }

  /// The first lane of each segment gets its total.
  template <class Flag, class Op> T TailSegmentedReduce(T value, Flag is_tail, Op op) {
    return reduce_segments(value, votes(is_tail), op);
  }
  template <class Flag, class Op> T HeadSegmentedReduce(T value, Flag is_head, Op op) {
    return reduce_segments(value, votes(is_head) >> 1, op);
  }
  template <class Flag> T TailSegmentedSum(T value, Flag is_tail) {
    return TailSegmentedReduce(value, is_tail, cub::Sum());
  }
  template <class Flag> T HeadSegmentedSum(T value, Flag is_head) {
    return HeadSegmentedReduce(value, is_head, cub::Sum());
  }

private:
  static unsigned votes(bool yes) {
    return ballot_sync(lanes::mask(), yes) >> (LaneId() - lanes::rank());
  }
  template <class Op> static T reduce_segments(T value, unsigned tails, Op op) {
    const int to_tail = __builtin_ctz((tails | 1u << (Lanes - 1)) >> lanes::rank());
    return lanes::reduce(value, op, lanes::rank() + to_tail + 1);
  }
};

template <class T, int Lanes = warpSize, int = 0> class WarpScan {
  using lanes = detail::lanes<Lanes>;

public:
  struct TempStorage {};
  explicit WarpScan(TempStorage &) {}

  T Broadcast(T value, unsigned source) {
    return lanes::template shuffle<detail::shuffle_mode::index>(value, source);
  }

  /// Without a start value, the first lane's exclusive result is unspecified.
  template <class Op> void Scan(T value, T &inclusive, T &exclusive, Op op) {
    inclusive = lanes::scan(value, op);
    exclusive = lanes::template shuffle<detail::shuffle_mode::up>(inclusive, 1);
  }
  template <class Op> void Scan(T value, T &inclusive, T &exclusive, T start, Op op) {
    Scan(value, inclusive, exclusive, op);
    exclusive = lanes::rank() == 0 ? start : op(start, exclusive);
    inclusive = op(start, inclusive);
  }

  template <class Op> void InclusiveScan(T value, T &out, Op op) { out = lanes::scan(value, op); }
  template <class Op, class = detail::if_operator<Op, T>>
  void InclusiveScan(T value, T &out, Op op, T &total) {
    InclusiveScan(value, out, op);
    total = Broadcast(out, Lanes - 1);
  }
  template <class Op, class = detail::if_operator<Op, T>>
  void InclusiveScan(T value, T &out, T start, Op op) {
    out = op(start, lanes::scan(value, op));
  }
  template <class Op> void InclusiveScan(T value, T &out, T start, Op op, T &total) {
    InclusiveScan(value, out, op, total);
    out = op(start, out);
  }

  template <class Op> void ExclusiveScan(T value, T &out, Op op) { Scan(value, value, out, op); }
  template <class Op, class = detail::if_operator<Op, T>>
  void ExclusiveScan(T value, T &out, Op op, T &total) {
    Scan(value, value, out, op);
    total = Broadcast(value, Lanes - 1);
  }
  template <class Op, class = detail::if_operator<Op, T>>
  void ExclusiveScan(T value, T &out, T start, Op op) {
    Scan(value, value, out, start, op);
  }
  template <class Op> void ExclusiveScan(T value, T &out, T start, Op op, T &total) {
    ExclusiveScan(value, out, op, total);
    out = lanes::rank() == 0 ? start : op(start, out);
  }

  template <class... Total> void InclusiveSum(T value, T &out, Total &...total) {
    InclusiveScan(value, out, Sum(), total...);
  }
  template <class... Total> void ExclusiveSum(T value, T &out, Total &...total) {
    ExclusiveScan(value, out, T(), Sum(), total...);
  }
};

} // namespace gs::cub

#endif
