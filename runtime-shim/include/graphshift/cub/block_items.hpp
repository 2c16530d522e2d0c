// Loading, storing, rearranging and comparing the items that the threads of a block hold.
//
// A tile of items is "blocked" when each thread holds consecutive ones, and "striped" when
// consecutive threads do.
#ifndef GRAPHSHIFT_CUB_BLOCK_ITEMS_HPP
#define GRAPHSHIFT_CUB_BLOCK_ITEMS_HPP

#include "block.hpp"

namespace gs::cub {
namespace detail {

/// Where a thread's items are in the tile.
struct layout {
  int operator[](int item) const { return first + item * step; }
  int first, step;
};

inline layout blocked(int thread, int items) { return {thread * items, 1}; }
inline layout striped(int thread, int threads) { return {thread, threads}; }
inline layout warp_striped(int thread, int items, int lanes = warpSize) {
  return {thread / lanes * lanes * items + thread % lanes, lanes};
}

template <class It, class T, int Items>
void load(layout places, It tile, T (&items)[Items], int count = INT_MAX) {
  for (int i = 0; i < Items; ++i)
    if (places[i] < count)
      items[i] = at(tile, places[i]);
}

template <class It, class T, int Items, class Filler>
void load(layout places, It tile, T (&items)[Items], int count, Filler filler) {
  for (T &item : items)
    item = filler;
  load(places, tile, items, count);
}

template <class It, class T, int Items>
void store(layout places, It tile, T (&items)[Items], int count = INT_MAX) {
  for (int i = 0; i < Items; ++i)
    if (places[i] < count)
      at(tile, places[i]) = items[i];
}

} // namespace detail

// After the items may come the number of valid ones in the tile, and for a load a value for the
// rest.
#define GS_DETAIL_DIRECT(Name, move)                                                               \
  template <class It, class T, int Items, class... Bounds>                                         \
  void Name##DirectBlocked(int thread, It tile, T(&items)[Items], Bounds... bounds) {              \
    detail::move(detail::blocked(thread, Items), tile, items, bounds...);                          \
  }                                                                                                \
  template <int Threads, class It, class T, int Items, class... Bounds>                            \
  void Name##DirectStriped(int thread, It tile, T(&items)[Items], Bounds... bounds) {              \
    detail::move(detail::striped(thread, Threads), tile, items, bounds...);                        \
  }                                                                                                \
  template <class It, class T, int Items, class... Bounds>                                         \
  void Name##DirectWarpStriped(int thread, It tile, T(&items)[Items], Bounds... bounds) {          \
    detail::move(detail::warp_striped(thread, Items), tile, items, bounds...);                     \
  }
GS_DETAIL_DIRECT(Load, load)
GS_DETAIL_DIRECT(Store, store)
#undef GS_DETAIL_DIRECT

// Every algorithm but the striped one ends in a blocked arrangement.
#define GS_DETAIL_MOVERS(Name, NAME, move)                                                         \
  enum Block##Name##Algorithm{                                                                     \
      BLOCK_##NAME##_DIRECT,         BLOCK_##NAME##_STRIPED,                                       \
      BLOCK_##NAME##_VECTORIZE,      BLOCK_##NAME##_TRANSPOSE,                                     \
      BLOCK_##NAME##_WARP_TRANSPOSE, BLOCK_##NAME##_WARP_TRANSPOSE_TIMESLICED};                    \
  template <class T, int X, int Items, Block##Name##Algorithm Algorithm = BLOCK_##NAME##_DIRECT,   \
            int Y = 1, int Z = 1, int = 0>                                                         \
  struct Block##Name : detail::collective<char> {                                                  \
    using collective::collective;                                                                  \
    template <class It, class... Bounds> void Name(It tile, T (&items)[Items], Bounds... bounds) { \
      const int rank = detail::thread_rank();                                                      \
      detail::move(Algorithm == BLOCK_##NAME##_STRIPED ? detail::striped(rank, X * Y * Z)          \
                                                       : detail::blocked(rank, Items),             \
                   tile, items, bounds...);                                                        \
    }                                                                                              \
  };                                                                                               \
  enum Warp##Name##Algorithm{WARP_##NAME##_DIRECT, WARP_##NAME##_STRIPED, WARP_##NAME##_VECTORIZE, \
                             WARP_##NAME##_TRANSPOSE};                                             \
  template <class T, int Items, Warp##Name##Algorithm Algorithm = WARP_##NAME##_DIRECT,            \
            int Lanes = warpSize, int = 0>                                                         \
  struct Warp##Name : detail::collective<char> {                                                   \
    using collective::collective;                                                                  \
    template <class It, class... Bounds> void Name(It tile, T (&items)[Items], Bounds... bounds) { \
      const int rank = detail::lanes<Lanes>::rank();                                               \
      detail::move(Algorithm == WARP_##NAME##_STRIPED ? detail::striped(rank, Lanes)               \
                                                      : detail::blocked(rank, Items),              \
                   tile, items, bounds...);                                                        \
    }                                                                                              \
  };
GS_DETAIL_MOVERS(Load, LOAD, load)
GS_DETAIL_MOVERS(Store, STORE, store)
#undef GS_DETAIL_MOVERS

template <class T, int X, int Items, bool = false, int Y = 1, int Z = 1, int = 0>
class BlockExchange : public detail::collective<T[X * Y * Z * Items]> {
  static constexpr int threads = X * Y * Z;

  static auto Blocked() { return detail::blocked(detail::thread_rank(), Items); }
  static auto Striped() { return detail::striped(detail::thread_rank(), threads); }
  static auto WarpStriped() {
    return detail::warp_striped(detail::thread_rank(), Items, std::min(threads, warpSize));
  }

  /// A negative place leaves an item out.
  template <class Places, class Out>
  void exchange(const Places &from, const T (&in)[Items], detail::layout to, Out (&out)[Items]) {
    for (int i = 0; i < Items; ++i)
      if (int(from[i]) >= 0)
        this->storage_[from[i]] = in[i];
    syncthreads();
    detail::load(to, +this->storage_, out);
    syncthreads();
  }

public:
  using BlockExchange::collective::collective;

#define GS_DETAIL_EXCHANGE(name, from, to)                                                         \
  template <class Out> void name(const T(&in)[Items], Out(&out)[Items]) {                          \
    exchange(from(), in, to(), out);                                                               \
  }                                                                                                \
  void name(T(&items)[Items]) { name(items, items); }
  GS_DETAIL_EXCHANGE(BlockedToStriped, Blocked, Striped)
  GS_DETAIL_EXCHANGE(StripedToBlocked, Striped, Blocked)
  GS_DETAIL_EXCHANGE(BlockedToWarpStriped, Blocked, WarpStriped)
  GS_DETAIL_EXCHANGE(WarpStripedToBlocked, WarpStriped, Blocked)
#undef GS_DETAIL_EXCHANGE

#define GS_DETAIL_SCATTER(name, to)                                                                \
  template <class Out, class Rank>                                                                 \
  void name(const T(&in)[Items], Out(&out)[Items], Rank(&ranks)[Items]) {                          \
    exchange(ranks, in, to(), out);                                                                \
  }                                                                                                \
  template <class Rank> void name(T(&items)[Items], Rank(&ranks)[Items]) {                         \
    name(items, items, ranks);                                                                     \
  }
  GS_DETAIL_SCATTER(ScatterToBlocked, Blocked)
  GS_DETAIL_SCATTER(ScatterToStriped, Striped)
  GS_DETAIL_SCATTER(ScatterToStripedGuarded, Striped)
#undef GS_DETAIL_SCATTER
};

namespace detail {

/// Visits each item of a blocked tile together with a neighbour.
template <class T, int Threads> class neighbours : public collective<T[Threads]> {
public:
  using neighbours::collective::collective;

protected:
  /// Calls `pair(i, item, neighbour)`, or `edge(i, item)` for the item that has no neighbour among
  /// the first `count`. They may overwrite the items.
  template <int Side, int Items, class Pair, class Edge, class... Beyond>
  void visit(const T (&items)[Items], int count, Pair pair, Edge edge, Beyond... beyond) {
    const int rank = thread_rank();
    this->storage_[rank] = items[Side < 0 ? Items - 1 : 0];
    syncthreads();
    for (int step = 0; step < Items; ++step) {
      const int i = Side < 0 ? Items - 1 - step : step, place = rank * Items + i;
      const T item = items[i];
      if (place < count && place + Side >= 0 && place + Side < count)
        pair(i, item, step == Items - 1 ? this->storage_[rank + Side] : items[i + Side]);
      else if (sizeof...(beyond) != 0 && place < count)
        (pair(i, item, beyond), ...);
      else
        edge(i, item);
    }
    syncthreads();
  }
};

} // namespace detail

/// A call may end with the item that lies beyond the tile's edge.
template <class T, int X, int Y = 1, int Z = 1, int = 0>
class BlockAdjacentDifference : public detail::neighbours<T, X * Y * Z> {
  template <int Side, int Items, class Out, class Op, class... Beyond>
  void subtract(T (&in)[Items], Out (&out)[Items], Op op, int count, Beyond... beyond) {
    this->template visit<Side>(
        in, count, [&](int i, T item, T other) { out[i] = op(item, other); },
        [&](int i, T item) { out[i] = item; }, beyond...);
  }

public:
  using BlockAdjacentDifference::neighbours::neighbours;

  template <int Items, class Out, class Op, class... Beyond>
  void SubtractLeft(T (&in)[Items], Out (&out)[Items], Op op, Beyond... beyond) {
    subtract<-1>(in, out, op, X * Y * Z * Items, beyond...);
  }
  template <int Items, class Out, class Op, class... Beyond>
  void SubtractRight(T (&in)[Items], Out (&out)[Items], Op op, Beyond... beyond) {
    subtract<1>(in, out, op, X * Y * Z * Items, beyond...);
  }
  template <int Items, class Out, class Op, class... Beyond>
  void SubtractLeftPartialTile(T (&in)[Items], Out (&out)[Items], Op op, int count,
                               Beyond... beyond) {
    subtract<-1>(in, out, op, count, beyond...);
  }
  template <int Items, class Out, class Op>
  void SubtractRightPartialTile(T (&in)[Items], Out (&out)[Items], Op op, int count) {
    subtract<1>(in, out, op, count);
  }
};

template <class T, int X, int Y = 1, int Z = 1, int = 0>
class BlockDiscontinuity : public detail::neighbours<T, X * Y * Z> {
  /// The operator may also take the index of its second item.
  template <int Items, class Op> static bool differ(Op &op, T a, T b, int i) {
    if constexpr (std::is_invocable_v<Op &, T &, T &, int>)
      return op(a, b, detail::thread_rank() * Items + i);
    else
      return op(a, b);
  }

public:
  using BlockDiscontinuity::neighbours::neighbours;

  template <int Items, class Flag, class Op, class... Beyond>
  void FlagHeads(Flag (&heads)[Items], T (&in)[Items], Op op, Beyond... beyond) {
    this->template visit<-1>(
        in, X * Y * Z * Items,
        [&](int i, T item, T other) { heads[i] = differ<Items>(op, other, item, i); },
        [&](int i, T) { heads[i] = 1; }, beyond...);
  }
  template <int Items, class Flag, class Op, class... Beyond>
  void FlagTails(Flag (&tails)[Items], T (&in)[Items], Op op, Beyond... beyond) {
    this->template visit<1>(
        in, X * Y * Z * Items,
        [&](int i, T item, T other) { tails[i] = differ<Items>(op, item, other, i + 1); },
        [&](int i, T) { tails[i] = 1; }, beyond...);
  }
  template <int Items, class Flag, class Op>
  void FlagHeadsAndTails(Flag (&heads)[Items], Flag (&tails)[Items], T (&in)[Items], Op op) {
    FlagHeads(heads, in, op);
    FlagTails(tails, in, op);
  }
};

} // namespace gs::cub

#endif
