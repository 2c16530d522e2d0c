// What the block-level classes share. They take CUB's choices of algorithm, which change no result.
#ifndef GRAPHSHIFT_CUB_BLOCK_HPP
#define GRAPHSHIFT_CUB_BLOCK_HPP

#include "../device/sync.hpp"
#include "warp.hpp"

namespace gs::cub::detail {

inline int thread_rank() { return int(gs::detail::item().get_local_linear_id()); }
inline auto block() { return gs::detail::item().get_group(); }

constexpr int warps_in(int threads) { return (threads + warpSize - 1) / warpSize; }

/// The SYCL operator for one of the program's, where any order gives the same result; else void.
template <class T, class Op> auto choose_group_operator() {
  using std::is_same_v;
  if constexpr (!std::is_integral_v<T> || sizeof(T) < sizeof(int))
    return;
  else if constexpr (is_same_v<Op, Sum> || is_same_v<Op, thrust::plus<T>>)
    return sycl::plus<T>();
  else if constexpr (is_same_v<Op, Min> || is_same_v<Op, thrust::minimum<T>>)
    return sycl::minimum<T>();
  else if constexpr (is_same_v<Op, Max> || is_same_v<Op, thrust::maximum<T>>)
    return sycl::maximum<T>();
}
template <class T, class Op> using group_operator = decltype(choose_group_operator<T, Op>());

/// Holds the program's storage, or else shared memory of the class's own.
template <class Storage> class collective {
public:
  struct TempStorage : Uninitialized<Storage> {};

  collective() : collective(GS_SHARED(TempStorage)) {}
  collective(TempStorage &storage) : storage_(storage.Alias()) {}

protected:
  Storage &storage_;
};

} // namespace gs::cub::detail

#endif
