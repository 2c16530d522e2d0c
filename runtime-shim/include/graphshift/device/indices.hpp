// Thread and block indices, and how a CUDA grid maps to an nd_range.
//
// A warp is 32 consecutive threads of a block, across rows, but a sub-group may end with its row.
// So warp code in a block with other row lengths runs "flat", as a 1D work-group. The block's shape
// then rides in the range's global offset, which any function can read and nothing else uses.
#ifndef GRAPHSHIFT_DEVICE_INDICES_HPP
#define GRAPHSHIFT_DEVICE_INDICES_HPP

#include "../dim3.h"
#include "target.h"

#include <sycl/ext/oneapi/free_function_queries.hpp>
#include <sycl/nd_range.hpp>

namespace gs {

inline constexpr int warpSize = 32;

namespace detail {

#ifdef GS_DETAIL_PTX
inline constexpr bool this_target_has_warps = true;
#else
inline constexpr bool this_target_has_warps = false;
#endif

#ifdef GS_DETAIL_BARE_ENTRIES
/// An item has no state. SYCL's way to make one names the global offset, and for that the compiler
/// would add a second copy of the kernel.
inline sycl::nd_item<3> item() {
  struct bare_item : sycl::nd_item<3> {
    bare_item() {}
  };
  return bare_item();
}
#else
inline sycl::nd_item<3> item() { return sycl::ext::oneapi::this_work_item::get_nd_item<3>(); }
#endif
inline unsigned rank_in_block() { return unsigned(item().get_local_linear_id()); }
inline unsigned block_size() { return unsigned(item().get_local_range().size()); }

template <class Extent> uint3 to_uint3(const Extent &extent) {
  return {static_cast<unsigned>(extent[2]), static_cast<unsigned>(extent[1]),
          static_cast<unsigned>(extent[0])};
}

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

[[gnu::noinline]] inline sycl::nd_range<3> launch_range(const unsigned (&grid)[3],
                                                        const unsigned (&block)[3], bool is_flat) {
  const sycl::range<3> groups(grid[2], grid[1], grid[0]);
  const sycl::range<3> shape(block[2], block[1], block[0]);
  if (!is_flat)
    return {groups * shape, shape};
  const sycl::range<3> line(1, 1, shape.size());
  return {groups * line, line, sycl::id<3>(block[2], block[1], block[0])};
}

/// The block's shape in a flat launch, and zeros otherwise.
inline uint3 flat_shape() {
  if constexpr (this_target_has_warps)
    return {0, 0, 0};
  return to_uint3(item().get_offset());
}

#pragma clang diagnostic pop

/// Exact for numbers up to 1,024, a block's size. The one division is the same for the whole block.
inline unsigned quotient(unsigned index, unsigned extent) {
  constexpr unsigned bits = 21;
  return index * ((1u << bits) / extent + 1) >> bits;
}

inline bool has_whole_warps() {
  return item().get_sub_group().get_max_local_range()[0] == warpSize;
}

/// Lets the compiler drop the checks of warp operations, which the CPU device is slow to compile.
[[gnu::always_inline]] inline void assume_whole_warps() {
  [[maybe_unused]] const bool whole = this_target_has_warps || has_whole_warps();
  __builtin_assume(whole);
}

/// Lets the compiler drop the flat arithmetic, which would keep a CPU from vectorising.
[[gnu::always_inline]] inline void assume_native_layout() {
  [[maybe_unused]] const bool native = flat_shape().x == 0;
  __builtin_assume(native);
}

} // namespace detail

[[gnu::always_inline]] inline uint3 threadIdx() {
  const uint3 id = detail::to_uint3(detail::item().get_local_id());
  const uint3 shape = detail::flat_shape();
  if (shape.x == 0)
    return id;
  const unsigned row = detail::quotient(id.x, shape.x), plane = detail::quotient(row, shape.y);
  return {id.x - row * shape.x, row - plane * shape.y, plane};
}

[[gnu::always_inline]] inline dim3 blockDim() {
  const uint3 shape = detail::flat_shape();
  return shape.x == 0 ? detail::to_uint3(detail::item().get_local_range()) : shape;
}

[[gnu::always_inline]] inline uint3 blockIdx() {
  return detail::to_uint3(detail::item().get_group().get_group_id());
}

[[gnu::always_inline]] inline dim3 gridDim() {
  return detail::to_uint3(detail::item().get_group_range());
}

} // namespace gs

#endif
