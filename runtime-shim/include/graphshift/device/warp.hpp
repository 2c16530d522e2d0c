// Warp shuffles, votes, matches and reductions. A warp is a sub-group of 32 work-items.
#ifndef GRAPHSHIFT_DEVICE_WARP_HPP
#define GRAPHSHIFT_DEVICE_WARP_HPP

#include "arguments.hpp"
#include "indices.hpp"
#include "shared.hpp"
#include "stop.hpp"

#include <sycl/ext/oneapi/sub_group_mask.hpp>
#include <sycl/group_algorithm.hpp>
#include <sycl/group_barrier.hpp>

namespace gs {
namespace detail {

inline constexpr unsigned all_lanes = 0xffffffff;

enum class shuffle_mode { index, up, down, butterfly };

#ifdef GS_DETAIL_PTX

inline unsigned lane() { return __nvvm_read_ptx_sreg_laneid(); }
inline unsigned active_lanes() { return __nvvm_activemask(); }
inline void sync_lanes(unsigned mask) { __nvvm_bar_warp_sync(mask); }
inline unsigned vote(unsigned mask, bool yes) { return __nvvm_vote_ballot_sync(mask, yes); }

template <shuffle_mode Mode>
unsigned shuffle_word(unsigned mask, unsigned word, unsigned operand, unsigned width) {
  const unsigned segment = (warpSize - width) << 8;
  if constexpr (Mode == shuffle_mode::index)
    return __nvvm_shfl_sync_idx_i32(mask, word, operand, segment | 31);
  else if constexpr (Mode == shuffle_mode::up)
    return __nvvm_shfl_sync_up_i32(mask, word, operand, segment);
  else if constexpr (Mode == shuffle_mode::down)
    return __nvvm_shfl_sync_down_i32(mask, word, operand, segment | 31);
  else
    return __nvvm_shfl_sync_bfly_i32(mask, word, operand, segment | 31);
}

#else

inline sycl::sub_group warp() { return sycl::ext::oneapi::this_work_item::get_sub_group(); }
inline unsigned lane() { return warp().get_local_linear_id(); }
inline void sync_lanes(unsigned) { sycl::group_barrier(warp()); }

/// Stops a kernel that did not ask for sub-groups of 32, rather than let it compute nonsense.
inline void require_warps() {
  if (!holds(hardware_fact::whole_warps) && !has_whole_warps())
    stop("a kernel with warp operations begins with GS_KERNEL_USING(gs::warps, ...)");
}

inline unsigned vote(unsigned mask, bool yes) {
  require_warps();
  unsigned votes = 0;
  sycl::ext::oneapi::group_ballot(warp(), yes).extract_bits(votes);
  return votes & mask;
}

inline unsigned active_lanes() { return vote(all_lanes, true); }

/// A lane whose source would lie outside its segment of `width` lanes reads itself.
template <shuffle_mode Mode> unsigned source_lane(unsigned operand, unsigned width) {
  const unsigned self = lane(), first = self & ~(width - 1), last = self | (width - 1);
  operand %= warpSize;
  if constexpr (Mode == shuffle_mode::index)
    return first | (operand & (width - 1));
  else if constexpr (Mode == shuffle_mode::up)
    return self >= first + operand ? self - operand : self;
  else if constexpr (Mode == shuffle_mode::down)
    return self + operand <= last ? self + operand : self;
  else
    return (self ^ operand) <= last ? self ^ operand : self;
}

/// The CPU device's own shuffle of 32 lanes is several times slower than this.
inline unsigned exchange_through_memory(unsigned word, unsigned source) {
  constexpr unsigned largest_block = 1024;
  auto &words = shared_storage<unsigned[largest_block], 64, shuffle_mode>.get();
  const unsigned self = unsigned(item().get_local_linear_id());
  words[self] = word;
  sync_lanes(all_lanes);
  const unsigned found = words[self - self % warpSize + source];
  sync_lanes(all_lanes);
  return found;
}

/// With a constant distance Intel's shuffles are plain moves. Unlike SYCL's, they also allow each
/// lane its own.
template <shuffle_mode Mode>
unsigned exchange_in_registers(unsigned word, unsigned source, [[maybe_unused]] unsigned distance) {
#ifdef GS_DETAIL_SPIRV
  if constexpr (Mode != shuffle_mode::index) {
    const unsigned found =
        Mode == shuffle_mode::up     ? __spirv_SubgroupShuffleUpINTEL(word, word, distance)
        : Mode == shuffle_mode::down ? __spirv_SubgroupShuffleDownINTEL(word, word, distance)
                                     : __spirv_SubgroupShuffleXorINTEL(word, distance);
    return source == lane() ? word : found;
  }
#endif
  return sycl::select_from_group(warp(), word, source);
}

template <shuffle_mode Mode>
unsigned shuffle_word(unsigned, unsigned word, unsigned operand, unsigned width) {
  require_warps();
  const unsigned source = source_lane<Mode>(operand, width);
  return on_intel_gpu() ? exchange_in_registers<Mode>(word, source, operand % warpSize)
                        : exchange_through_memory(word, source);
}

#endif

template <class T> struct words_of {
  static constexpr size_t count = (sizeof(T) + 3) / 4;
  explicit words_of(const T &value) {
    __builtin_memcpy(words, raw_address(std::addressof(value)), sizeof(T));
  }
  unsigned words[count] = {};
};

template <shuffle_mode Mode, class T>
T shuffle(unsigned mask, T value, unsigned operand, int width) {
  words_of<T> parts(value);
#pragma unroll
  for (unsigned &word : parts.words)
    word = shuffle_word<Mode>(mask, word, operand, width);
  __builtin_memcpy(raw_address(std::addressof(value)), parts.words, sizeof(T));
  return value;
}

/// Small integers and enumerations are shuffled as the int that they promote to.
template <class T, class = void> struct shuffled { using type = T; };
template <class T>
struct shuffled<
    T, std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, std::void_t<decltype(+T())>>> {
  using type = decltype(+T());
};
template <class T> using shuffled_t = typename shuffled<T>::type;

/// Combines the values of the lanes in `mask` and gives each the result.
template <class T, class Combine> T reduce_lanes(unsigned mask, T value, Combine combine) {
  const unsigned members = vote(mask, true);
  if (members == all_lanes) {
#pragma unroll
    for (unsigned distance = warpSize / 2; distance != 0; distance /= 2)
      value = combine(value, shuffle<shuffle_mode::butterfly>(mask, value, distance, warpSize));
    return value;
  }
  T total = shuffle<shuffle_mode::index>(mask, value, __builtin_ctz(members), warpSize);
  for (unsigned rest = members & (members - 1); rest != 0; rest &= rest - 1)
    total =
        combine(total, shuffle<shuffle_mode::index>(mask, value, __builtin_ctz(rest), warpSize));
  return total;
}

inline unsigned match_word(unsigned mask, unsigned word) {
#if defined(GS_DETAIL_PTX) && __SYCL_CUDA_ARCH__ >= 700
  return __nvvm_match_any_sync_i32(mask, word);
#else
  unsigned peers = 0;
#pragma nounroll
  for (unsigned other = 0; other != warpSize; ++other)
    peers |= unsigned(shuffle_word<shuffle_mode::index>(mask, word, other, warpSize) == word)
             << other;
  return peers & vote(mask, true);
#endif
}

} // namespace detail

inline unsigned activemask() { return detail::active_lanes(); }
inline void syncwarp(unsigned mask = detail::all_lanes) { detail::sync_lanes(mask); }

inline unsigned ballot_sync(unsigned mask, int predicate) { return detail::vote(mask, predicate); }
inline int any_sync(unsigned mask, int predicate) { return detail::vote(mask, predicate) != 0; }
inline int all_sync(unsigned mask, int predicate) { return detail::vote(mask, !predicate) == 0; }
inline int uni_sync(unsigned mask, int predicate) {
  const int any = any_sync(mask, predicate);
  return any == all_sync(mask, predicate);
}

inline unsigned ballot(int predicate) { return ballot_sync(activemask(), predicate); }
inline int any(int predicate) { return any_sync(activemask(), predicate); }
inline int all(int predicate) { return all_sync(activemask(), predicate); }

#define GS_DETAIL_SHUFFLE(name, mode, Operand)                                                     \
  template <class T>                                                                               \
  detail::shuffled_t<T> name##_sync(unsigned mask, T value, Operand operand,                       \
                                    int width = warpSize) {                                        \
    return detail::shuffle<detail::shuffle_mode::mode, detail::shuffled_t<T>>(mask, value,         \
                                                                              operand, width);     \
  }                                                                                                \
  template <class T> detail::shuffled_t<T> name(T value, Operand operand, int width = warpSize) {  \
    return name##_sync(activemask(), value, operand, width);                                       \
  }

GS_DETAIL_SHUFFLE(shfl, index, int)
GS_DETAIL_SHUFFLE(shfl_up, up, unsigned)
GS_DETAIL_SHUFFLE(shfl_down, down, unsigned)
GS_DETAIL_SHUFFLE(shfl_xor, butterfly, int)
#undef GS_DETAIL_SHUFFLE

template <class T> unsigned match_any_sync(unsigned mask, T value) {
  unsigned peers = mask;
  for (const unsigned word : detail::words_of<T>(value).words)
    peers &= detail::match_word(mask, word);
  return peers;
}

template <class T> unsigned match_all_sync(unsigned mask, T value, int *all_match) {
  const unsigned members = detail::vote(mask, true);
  *all_match = match_any_sync(mask, value) == members;
  return *all_match ? mask : 0;
}

#define GS_DETAIL_REDUCTION(name, Result, expression)                                              \
  template <class T> Result reduce_##name##_sync(unsigned mask, T value) {                         \
    using word = Result;                                                                           \
    return detail::reduce_lanes<word>(mask, value,                                                 \
                                      [](word a, word b) -> word { return expression; });          \
  }

GS_DETAIL_REDUCTION(add, detail::shuffled_t<T>, unsigned(a) + unsigned(b))
GS_DETAIL_REDUCTION(min, detail::shuffled_t<T>, b < a ? b : a)
GS_DETAIL_REDUCTION(max, detail::shuffled_t<T>, a < b ? b : a)
GS_DETAIL_REDUCTION(and, unsigned, (a & b))
GS_DETAIL_REDUCTION(or, unsigned, a | b)
GS_DETAIL_REDUCTION(xor, unsigned, a ^ b)
#undef GS_DETAIL_REDUCTION

} // namespace gs

#endif
