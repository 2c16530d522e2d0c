// Cooperative groups: the grid, the block, and its tiles.
#ifndef GRAPHSHIFT_COOPERATIVE_GROUPS_HPP
#define GRAPHSHIFT_COOPERATIVE_GROUPS_HPP

#include "device.hpp"

#include "device/hide_macros.inc"

#include "device/copies.hpp"
#include "device/grid_barrier.hpp"
#include "device/wide_tiles.hpp"

namespace gs::detail {

inline unsigned lanes_below() { return (1u << lane()) - 1; }

/// The aligned run of `size` lanes that holds this one.
inline unsigned tile_lanes(unsigned size) {
  return all_lanes >> (warpSize - size) << (lane() & ~(size - 1));
}

// The loops over lanes have a fixed length: the CPU device takes seconds to compile divergent ones.

/// The lanes of `lanes` whose ranks among them are set in `ranks`.
inline unsigned ranks_to_lanes(unsigned lanes, unsigned ranks) {
  unsigned found = 0;
#pragma nounroll
  for (unsigned lane = 0; lane != warpSize; ++lane) {
    const unsigned member = lanes >> lane & 1;
    found |= (ranks & member) << lane;
    ranks >>= member;
  }
  return found;
}

/// The ranks, among `lanes`, of those that are set in `chosen`.
inline unsigned lanes_to_ranks(unsigned lanes, unsigned chosen) {
  unsigned ranks = 0;
#pragma nounroll
  for (int lane = warpSize - 1; lane >= 0; --lane)
    ranks = ranks << (lanes >> lane & 1) | ((chosen & lanes) >> lane & 1);
  return ranks;
}

} // namespace gs::detail

namespace gs::cooperative_groups {

/// A block, or some lanes of a warp.
class thread_group {
public:
  void sync(GS_DETAIL_PLACE) const {
    lanes_ == whole_block ? syncthreads(place) : syncwarp(lanes_);
  }
  unsigned long long num_threads() const {
    return lanes_ == whole_block ? detail::block_size() : popc(lanes_);
  }
  unsigned long long size() const { return num_threads(); }
  unsigned long long thread_rank() const {
    return lanes_ == whole_block ? detail::rank_in_block() : popc(lanes_ & detail::lanes_below());
  }

protected:
  static constexpr unsigned whole_block = 0;
  explicit thread_group(unsigned lanes) : lanes_(lanes) {}
  unsigned lanes_;

  friend thread_group tiled_partition(const thread_group &parent, unsigned size);
};

class thread_block : public thread_group {
public:
  struct arrival_token {};

  static void sync(GS_DETAIL_PLACE) { syncthreads(place); }
  static arrival_token barrier_arrive() { return {}; }
  static void barrier_wait(arrival_token &&, GS_DETAIL_PLACE) { sync(place); }
  static unsigned thread_rank() { return detail::rank_in_block(); }
  static unsigned num_threads() { return detail::block_size(); }
  static unsigned size() { return num_threads(); }
  static dim3 group_index() { return blockIdx(); }
  static dim3 thread_index() { return threadIdx(); }
  static dim3 dim_threads() { return blockDim(); }
  static dim3 group_dim() { return blockDim(); }

private:
  thread_block() : thread_group(whole_block) {}
  friend thread_block this_thread_block();
};

inline thread_block this_thread_block() { return {}; }

/// Wide tiles have shared memory of their own.
template <unsigned LargestBlock = 1024> struct block_tile_memory {};
template <unsigned LargestBlock> thread_block this_thread_block(block_tile_memory<LargestBlock> &) {
  return this_thread_block();
}

class grid_group {
public:
  /// Whether the grid can synchronise.
  static bool is_valid() { return detail::is_cooperative(); }
  struct arrival_token {};
  static void sync(GS_DETAIL_PLACE) { detail::sync_grid(place); }
  static arrival_token barrier_arrive() { return {}; }
  static void barrier_wait(arrival_token &&, GS_DETAIL_PLACE) { sync(place); }

  static unsigned long long num_blocks() { return detail::item().get_group_range().size(); }
  static unsigned long long block_rank() { return detail::item().get_group_linear_id(); }
  static unsigned long long num_threads() { return num_blocks() * detail::block_size(); }
  static unsigned long long size() { return num_threads(); }
  static unsigned long long thread_rank() {
    return block_rank() * detail::block_size() + detail::rank_in_block();
  }
  static dim3 block_index() { return blockIdx(); }
  static dim3 dim_blocks() { return gridDim(); }
  static dim3 group_dim() { return gridDim(); }
  static dim3 dim_threads() {
    const dim3 grid = gridDim(), block = blockDim();
    return {grid.x * block.x, grid.y * block.y, grid.z * block.z};
  }
  static dim3 thread_index() {
    const dim3 block = blockIdx(), shape = blockDim(), thread = threadIdx();
    return {block.x * shape.x + thread.x, block.y * shape.y + thread.y,
            block.z * shape.z + thread.z};
  }
};

inline grid_group this_grid() { return {}; }

/// What tiles and coalesced groups share.
class lane_group : public thread_group {
public:
  void sync() const { syncwarp(lanes_); }
  unsigned meta_group_rank() const { return meta_rank_; }
  unsigned meta_group_size() const { return meta_size_; }
  int any(int predicate) const { return any_sync(lanes_, predicate); }
  int all(int predicate) const { return all_sync(lanes_, predicate); }
  unsigned lanes() const { return lanes_; }

protected:
  lane_group(unsigned lanes, unsigned meta_rank, unsigned meta_size)
      : thread_group(lanes), meta_rank_(meta_rank), meta_size_(meta_size) {
    __builtin_assume(lanes != whole_block);
  }

private:
  unsigned meta_rank_, meta_size_;
};

/// Adds the votes that give one bit for each rank, by `Group::by_rank`.
template <class Group> class voting_group : public lane_group {
public:
  unsigned ballot(int predicate) const { return ranks(ballot_sync(lanes_, predicate)); }
  template <class T> unsigned match_any(T value) const {
    return ranks(match_any_sync(lanes_, value));
  }
  template <class T> unsigned match_all(T value, int &all_match) const {
    return ranks(match_all_sync(lanes_, value, &all_match));
  }

protected:
  using lane_group::lane_group;

private:
  unsigned ranks(unsigned chosen) const { return Group::by_rank(lanes_, chosen); }
};

class coalesced_group : public voting_group<coalesced_group> {
public:
  static constexpr unsigned largest_size = warpSize;
  static unsigned by_rank(unsigned lanes, unsigned chosen) {
    return detail::lanes_to_ranks(lanes, chosen);
  }

  explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
      : voting_group(lanes, meta_rank, meta_size) {}

  unsigned num_threads() const { return popc(lanes_); }
  unsigned size() const { return num_threads(); }
  unsigned thread_rank() const { return popc(lanes_ & detail::lanes_below()); }

  template <class T> T shfl(T value, unsigned rank) const {
    const unsigned source = ffs(detail::ranks_to_lanes(lanes_, 1u << rank % warpSize)) - 1;
    return detail::shuffle<detail::shuffle_mode::index>(lanes_, value, source, warpSize);
  }
  template <class T> T shfl_up(T value, unsigned distance) const {
    return shfl(value, thread_rank() - (distance <= thread_rank() ? distance : 0));
  }
  template <class T> T shfl_down(T value, unsigned distance) const {
    return shfl(value, thread_rank() + (distance < size() - thread_rank() ? distance : 0));
  }
};

template <unsigned Size> class lane_tile : public voting_group<lane_tile<Size>> {
  template <detail::shuffle_mode Mode, class T> T shuffle(T value, unsigned operand) const {
    return detail::shuffle<Mode>(this->lanes(), value, operand, Size);
  }

public:
  static constexpr unsigned largest_size = Size;
  static unsigned by_rank(unsigned, unsigned chosen) {
    return chosen >> (detail::lane() & ~(Size - 1));
  }

  lane_tile(unsigned rank_in_parent, unsigned parent_size)
      : voting_group<lane_tile>(detail::tile_lanes(Size), rank_in_parent / Size,
                                (parent_size + Size - 1) / Size) {}

  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
  static unsigned thread_rank() { return detail::rank_in_block() % Size; }

  template <class T> T shfl(T value, int rank) const {
    return shuffle<detail::shuffle_mode::index>(value, rank);
  }
  template <class T> T shfl_up(T value, unsigned distance) const {
    return shuffle<detail::shuffle_mode::up>(value, distance);
  }
  template <class T> T shfl_down(T value, unsigned distance) const {
    return shuffle<detail::shuffle_mode::down>(value, distance);
  }
  template <class T> T shfl_xor(T value, unsigned bits) const {
    return shuffle<detail::shuffle_mode::butterfly>(value, bits);
  }
};

template <unsigned Size>
using tile_of = std::conditional_t<(Size > warpSize), wide_tile<Size>, lane_tile<Size>>;

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public tile_of<Size> {
  static_assert(Size != 0 && (Size & (Size - 1)) == 0, "a tile's size is a power of two");

public:
  thread_block_tile(unsigned rank_in_parent, unsigned parent_size)
      : tile_of<Size>(rank_in_parent, parent_size) {}
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
public:
  using thread_block_tile<Size>::thread_block_tile;
};

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return {unsigned(parent.thread_rank()), unsigned(parent.size())};
}

template <class = void> thread_block_tile<1> this_thread() { return {0, 1}; }

inline coalesced_group coalesced_threads() { return coalesced_group(activemask()); }

inline coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  const unsigned tile = parent.thread_rank() / size;
  const unsigned ranks = detail::all_lanes >> (warpSize - size) << tile * size;
  const unsigned lanes = detail::ranks_to_lanes(parent.lanes(), ranks);
  return coalesced_group(lanes, tile, (parent.size() + size - 1) / size);
}

inline thread_group tiled_partition(const thread_group &parent, unsigned size) {
  if (parent.lanes_ != thread_group::whole_block)
    return tiled_partition(coalesced_group(parent.lanes_), size);
  // The block's last warp may be short.
  const unsigned left = detail::block_size() - (detail::rank_in_block() - detail::lane());
  const unsigned present = left < warpSize ? (1u << left) - 1 : detail::all_lanes;
  return coalesced_group(detail::tile_lanes(size) & present);
}

template <class Label> coalesced_group labeled_partition(const lane_group &parent, Label label) {
  const unsigned peers = match_any_sync(parent.lanes(), label), first = peers & -peers;
  const unsigned leaders = ballot_sync(parent.lanes(), first == 1u << detail::lane());
  return coalesced_group(peers, popc(leaders & (first - 1)), popc(leaders));
}

inline coalesced_group binary_partition(const lane_group &parent, bool side) {
  const unsigned chosen = ballot_sync(parent.lanes(), side), others = parent.lanes() & ~chosen;
  const bool split = chosen != 0 && others != 0;
  return coalesced_group(side ? chosen : others, split && side, 1 + split);
}

template <class Group> void sync(const Group &group, GS_DETAIL_PLACE) {
  if constexpr (std::is_same_v<Group, thread_block> || std::is_same_v<Group, thread_group>)
    group.sync(place);
  else
    group.sync();
}
template <class Group> void synchronize(const Group &group, GS_DETAIL_PLACE) { sync(group, place); }
template <class Group> auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group &group) { return group.size(); }

// `less` and `greater` give the smaller and the larger value.
#define GS_DETAIL_COMBINER(name, ...)                                                              \
  template <class T> struct name {                                                                 \
    T operator()(T a, T b) const { return __VA_ARGS__; }                                           \
  };
GS_DETAIL_COMBINER(plus, a + b)
GS_DETAIL_COMBINER(less, b < a ? b : a)
GS_DETAIL_COMBINER(greater, a < b ? b : a)
GS_DETAIL_COMBINER(bit_and, (a & b))
GS_DETAIL_COMBINER(bit_or, a | b)
GS_DETAIL_COMBINER(bit_xor, a ^ b)
#undef GS_DETAIL_COMBINER

template <class Group, class T, class Combine = plus<T>>
auto inclusive_scan(const Group &group, T value, Combine combine = {}) {
  std::decay_t<decltype(combine(value, value))> total = value;
  if constexpr (Group::largest_size > warpSize) {
    total = cooperative_groups::inclusive_scan(tiled_partition<warpSize>(group), total, combine);
    return group.after_earlier_warps(total, combine);
  } else {
    for (unsigned distance = 1; distance < Group::largest_size; distance *= 2) {
      const auto earlier = group.shfl_up(total, distance);
      if (distance <= group.thread_rank())
        total = combine(earlier, total);
    }
    return total;
  }
}

template <class Group, class T, class Combine = plus<T>>
auto exclusive_scan(const Group &group, T value, Combine combine = {}) {
  auto earlier = cooperative_groups::inclusive_scan(group, value, combine);
  if constexpr (Group::largest_size > warpSize)
    earlier = group.from_previous_thread(earlier);
  else
    earlier = group.shfl_up(earlier, 1);
  return group.thread_rank() == 0 ? decltype(earlier){} : earlier;
}

template <unsigned Size, class T, class Combine>
auto reduce(const thread_block_tile<Size> &tile, T value, Combine combine) {
  std::decay_t<decltype(combine(value, value))> total = value;
  if constexpr (Size > warpSize) {
    total = cooperative_groups::reduce(tiled_partition<warpSize>(tile), total, combine);
    return tile.over_all_warps(total, combine);
  } else {
#pragma unroll
    for (unsigned distance = Size / 2; distance != 0; distance /= 2)
      total = combine(total, tile.shfl_xor(total, distance));
    return total;
  }
}

template <class T, class Combine>
auto reduce(const coalesced_group &group, T value, Combine combine) {
  return group.shfl(cooperative_groups::inclusive_scan(group, value, combine), group.size() - 1);
}

template <class Group, class Function, class... Arguments>
void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0)
    function(std::forward<Arguments>(arguments)...);
}

template <class Group, class Function, class... Arguments>
auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments) {
  using result = std::decay_t<std::invoke_result_t<Function, Arguments...>>;
  return group.shfl(
      group.thread_rank() == 0 ? function(std::forward<Arguments>(arguments)...) : result{}, 0);
}

/// Copies at once, so `wait` is only a barrier.
template <class Group, class To, class From, class Bytes>
void memcpy_async(const Group &group, To *to, const From *from, Bytes bytes) {
  detail::copy_share<detail::copy_unit<To, From, Bytes>>(to, from, bytes, group.thread_rank(),
                                                         group.size());
}

template <class Group, class T>
void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count) {
  memcpy_async(group, to, from, sizeof(T) * (room < count ? room : count));
}

template <class Group> void wait(const Group &group, GS_DETAIL_PLACE) { sync(group, place); }
template <unsigned Stage, class Group> void wait_prior(const Group &group, GS_DETAIL_PLACE) {
  sync(group, place);
}

} // namespace gs::cooperative_groups

#include "device/restore_macros.inc"

#endif
