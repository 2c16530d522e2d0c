// What the runtime tells kernels of a texture or a surface. An object is the address of one of
// these in device memory.
#ifndef GRAPHSHIFT_TEXTURES_IMAGE_H
#define GRAPHSHIFT_TEXTURES_IMAGE_H

#include <stdint.h>

namespace gs::detail {

/// A flat image or a cube may have layers.
enum class image_shape : uint32_t { linear, flat, volume, cube };
enum class channel_encoding : uint32_t { word, half, unsigned_8, signed_8, unsigned_16, signed_16 };

struct image_level {
  uint64_t address, pitch;
  /// Texels, rows, and slices, layers or faces. Only a linear image may be empty.
  int32_t size[3];
};

struct image {
  image_shape shape;
  channel_encoding encoding;
  uint32_t channels, texel_bytes;
  /// Wrap and mirror have become clamp where coordinates are not normalized.
  uint32_t address_modes[3];
  uint32_t filters, normalizes_coordinates, normalizes_values;
  /// Each channel's bits, as memory would hold them.
  uint32_t border[4];
  uint32_t filters_levels;
  float level_bias, lowest_level, highest_level;
  image_level levels[18];
};

} // namespace gs::detail

#endif
