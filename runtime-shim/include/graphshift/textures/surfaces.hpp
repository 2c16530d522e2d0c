// Where a surface's bytes lie.
#ifndef GRAPHSHIFT_TEXTURES_SURFACES_HPP
#define GRAPHSHIFT_TEXTURES_SURFACES_HPP

#include "sampling.hpp"

#ifdef SYCL_LANGUAGE_VERSION
#include "../device/failures.hpp"
#endif

namespace gs::detail {

/// Null where nothing is to be read or written. Rows are padded, so a value that starts in one
/// fits.
template <class Value>
[[gnu::always_inline]] inline Value *
surface_place(gsSurfaceObject_t surface, gsSurfaceBoundaryMode mode, int x, int y, int z) {
  constexpr int bytes = sizeof(Value);
  static_assert(bytes <= 16 && (bytes & (bytes - 1)) == 0, "a surface cannot hold this type");
  const image &of = image_of(surface);
  const image_level &level = of.levels[0];
  const int width = level.size[0] * int(of.texel_bytes);
  const int column = clamped(x, width - 1) & -bytes;
  const int row = clamped(y, level.size[1] - 1), slice = clamped(z, level.size[2] - 1);
  if (column != x || row != y || slice != z) {
#ifdef SYCL_LANGUAGE_VERSION
    if (mode == gsBoundaryModeTrap || x % bytes != 0)
      trap();
#endif
    if (mode != gsBoundaryModeClamp)
      return nullptr;
  }
  return at_address<Value>(level.address + (uint64_t(slice) * level.size[1] + row) * level.pitch +
                           column);
}

} // namespace gs::detail

#endif
