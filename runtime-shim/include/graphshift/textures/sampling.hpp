// Reads ordinary memory as NVIDIA's texture units would.
#ifndef GRAPHSHIFT_TEXTURES_SAMPLING_HPP
#define GRAPHSHIFT_TEXTURES_SAMPLING_HPP

#include "../half.hpp"
#include "../textures.h"
#include "image.h"

namespace gs::detail {

/// Each channel as a float's bits, or as an integer that is extended to 32 bits.
template <int Channels> struct texel { uint32_t channel[Channels]; };

template <class Texel> using texel_for = texel<texel_traits<Texel>::channels>;

template <class Value> Value *at_address(uint64_t address) {
#ifdef __SYCL_DEVICE_ONLY__
  return (Value *)reinterpret_cast<__attribute__((opencl_global)) Value *>(address);
#else
  return reinterpret_cast<Value *>(address);
#endif
}

inline const image &image_of(unsigned long long object) { return *at_address<const image>(object); }

inline int clamped(int value, int last) { return value < 0 ? 0 : value > last ? last : value; }

template <class Texel> Texel convert_texel(const texel_for<Texel> &from) {
  using traits = texel_traits<Texel>;
  static_assert(traits::channels > 0, "a texture cannot be read as this type");
  typename traits::channel values[traits::channels];
  for (int at = 0; at != traits::channels; ++at) {
    if constexpr (std::is_floating_point_v<typename traits::channel>)
      values[at] = uint_as_float(from.channel[at]);
    else
      values[at] = static_cast<typename traits::channel>(from.channel[at]);
  }
  return __builtin_bit_cast(Texel, values);
}

inline uint32_t stored_bits(channel_encoding encoding, uint64_t address, int channel) {
  if (encoding == channel_encoding::word)
    return at_address<const uint32_t>(address)[channel];
  if (encoding == channel_encoding::unsigned_8 || encoding == channel_encoding::signed_8)
    return at_address<const uint8_t>(address)[channel];
  return at_address<const uint16_t>(address)[channel];
}

inline bool has_sign(channel_encoding encoding) {
  return encoding == channel_encoding::signed_8 || encoding == channel_encoding::signed_16;
}

inline uint32_t widened(channel_encoding encoding, uint32_t bits) {
  return encoding == channel_encoding::half        ? float_as_uint(gs::half::from_bits(bits))
         : encoding == channel_encoding::signed_8  ? uint32_t(int8_t(bits))
         : encoding == channel_encoding::signed_16 ? uint32_t(int16_t(bits))
                                                   : bits;
}

/// The integer that a normalized read takes for 1.
inline int unit_of(channel_encoding encoding) {
  const bool is_byte =
      encoding == channel_encoding::unsigned_8 || encoding == channel_encoding::signed_8;
  return (is_byte ? 0xff : 0xffff) >> has_sign(encoding);
}

/// A negative index stands for the border.
template <int Channels>
[[gnu::always_inline]] inline texel<Channels>
load_texel(const image &from, const image_level &level, int x, int y, int z) {
  const uint64_t row = uint64_t(unsigned(z)) * unsigned(level.size[1]) + unsigned(y);
  const uint64_t address =
      level.address + row * level.pitch + uint64_t(unsigned(x)) * from.texel_bytes;
  texel<Channels> loaded{};
  for (int at = 0; at != Channels; ++at) {
    if (at == 0 || at < int(from.channels)) {
      const bool is_border = (x | y | z) < 0;
      loaded.channel[at] = widened(
          from.encoding, is_border ? from.border[at] : stored_bits(from.encoding, address, at));
    }
  }
  return loaded;
}

/// One texel, in the image's read mode.
template <int Channels>
[[gnu::always_inline]] inline texel<Channels>
read_texel(const image &from, const image_level &level, int x, int y, int z) {
  texel<Channels> read = load_texel<Channels>(from, level, x, y, z);
  if (from.normalizes_values) {
    const int unit = unit_of(from.encoding);
    for (uint32_t &bits : read.channel)
      bits = float_as_uint(float(int(bits) < -unit ? -unit : int(bits)) / float(unit));
  }
  return read;
}

/// In 512ths of a texel, and so near to the image that `texel_index` needs no division.
inline int fixed_coordinate(const image &from, int axis, int size, float at) {
  const auto floor_within = [](float value, float limit) {
    return value != value ? 0
                          : int(__builtin_floorf(value < -limit  ? -limit
                                                 : value > limit ? limit
                                                                 : value));
  };
  if (!from.normalizes_coordinates)
    return floor_within(at * 512, 0x1p30f);
  // The hardware keeps 21 bits of a normalized coordinate's fraction.
  constexpr int one = 1 << 21;
  const uint32_t mode = from.address_modes[axis];
  if (mode == gsAddressModeWrap || mode == gsAddressModeMirror)
    at -= 2 * __builtin_truncf(at * 0.5f);
  int fixed = floor_within(at * one, 2 * one);
  if (mode == gsAddressModeWrap)
    fixed &= one - 1;
  else if (mode == gsAddressModeMirror)
    fixed = ((fixed + one) & (2 * one - 1)) - one;
  return int(int64_t(fixed) * size >> 12);
}

/// Gives -1 for the border.
inline int texel_index(const image &from, int axis, int size, int index) {
  const uint32_t mode = from.address_modes[axis];
  if (unsigned(index) < unsigned(size))
    return index;
  if (mode == gsAddressModeBorder)
    return -1;
  if (mode == gsAddressModeWrap)
    return index < 0 ? size - 1 : 0;
  return clamped(mode == gsAddressModeMirror && index < 0 ? ~index : index, size - 1);
}

inline int nearest_texel(const image &from, int axis, int size, float at) {
  return texel_index(from, axis, size, fixed_coordinate(from, axis, size, at) >> 9);
}

/// The two texels around a coordinate, and the second one's weight in 256ths.
struct neighbours {
  int index[2];
  int weight;
};

inline neighbours neighbours_of(const image &from, int axis, int size, float at) {
  const int fixed = (fixed_coordinate(from, axis, size, at) - 255) >> 1, first = fixed >> 8;
  // A clamped coordinate has no fraction, which shows in how the other weights round.
  const bool is_clamped =
      from.address_modes[axis] == gsAddressModeClamp && unsigned(first) >= unsigned(size - 1);
  return {{texel_index(from, axis, size, first), texel_index(from, axis, size, first + 1)},
          is_clamped ? 0 : fixed & 255};
}

/// The second part of a weight that is split in two. Products are rounded to 8 bits again.
inline int share_of(int weight, int fraction) { return (weight * fraction + 128) >> 8; }
/// The same with halves rounded down.
inline int lesser_share_of(int weight, int fraction) { return (weight * fraction + 127) >> 8; }

/// Sums texels with weights that add up to 256, and rounds once, to the precision of their format.
template <int Channels> class blend {
public:
  [[gnu::always_inline]] void add(const image &from, const texel<Channels> &next, int weight) {
    for (int at = 0; at != Channels; ++at) {
      if (from.normalizes_values) {
        const int unit = unit_of(from.encoding), value = int(next.channel[at]);
        sum_[at] += float(weight * (value < -unit ? -unit : value));
        continue;
      }
      // An infinity without weight must not spread, and denormals count as zero.
      const bool counts = weight != 0 && next.channel[at] & 0x7f800000;
      const float value = counts ? uint_as_float(next.channel[at]) : 0,
                  factor = float(weight) / 256;
      const float product = plain_product(value, factor), sum = plain_sum(sum_[at], product);
      error_[at] += __builtin_fmaf(value, factor, -product) + sum_error(sum_[at], product, sum);
      sum_[at] = sum;
    }
  }

  [[gnu::always_inline]] texel<Channels> result(const image &from) const {
    texel<Channels> blended;
    for (int at = 0; at != Channels; ++at) {
      uint32_t bits =
          float_as_uint(__builtin_isfinite(sum_[at]) ? sum_[at] + error_[at] : sum_[at]);
      if (from.normalizes_values)
        bits = float_as_uint(normalized(from.encoding, int(sum_[at])));
      else if (from.encoding == channel_encoding::half && __builtin_isfinite(sum_[at]))
        bits = (bits + 0x1000) & ~0x1fffu;
      blended.channel[at] = bits;
    }
    return blended;
  }

private:
  /// Integers are filtered with 16 bits.
  static float normalized(channel_encoding encoding, int sum) {
    if (encoding == channel_encoding::unsigned_8)
      sum *= 257;
    else if (encoding == channel_encoding::signed_8)
      return __builtin_rintf(float(sum) * (32767.0f / 127 / 256)) / 32767;
    return float((sum + 128) >> 8) / (has_sign(encoding) ? 32767.0f : 65535.0f);
  }

  float sum_[Channels] = {}, error_[Channels] = {};
};

/// Where to sample. A volume has `z`; any other image has `slice`, which counts layers or faces.
struct sample_point {
  float x, y, z;
  int slice;
};

/// Adds one level's texels around a point, which together get `weight`.
template <bool IsVolume, int Channels>
[[gnu::always_inline]] inline void add_level(blend<Channels> &sum, const image &from,
                                             const image_level &level, sample_point at,
                                             int weight) {
  const auto around = [&](int axis, float coordinate) {
    if (from.filters)
      return neighbours_of(from, axis, level.size[axis], coordinate);
    const int index = nearest_texel(from, axis, level.size[axis], coordinate);
    return neighbours{{index, index}, 0};
  };
  const neighbours x = around(0, at.x), y = around(1, at.y);
  const neighbours z = IsVolume ? around(2, at.z) : neighbours{{at.slice, at.slice}, 0};
  const int back = lesser_share_of(weight, z.weight);
#pragma GCC unroll 4
  for (int slice = 0; slice != 1 + IsVolume; ++slice) {
    const int whole = slice ? back : weight - back;
    const int right = share_of(whole, x.weight), left = whole - right;
    const int lower_right = share_of(right, y.weight);
    const int lower_left = lesser_share_of(left, y.weight);
    const int weights[] = {left - lower_left, right - lower_right, lower_left, lower_right};
#pragma GCC unroll 4
    for (int corner = 0; corner != 4; ++corner) {
      const int column = x.index[corner & 1], row = y.index[corner >> 1];
      sum.add(from, load_texel<Channels>(from, level, column, row, z.index[slice]),
              weights[corner]);
    }
  }
}

/// `detail` is the level of detail, with its bias.
template <class Texel, image_shape Shape>
Texel sample(const image &from, sample_point at, float detail) {
  constexpr bool is_volume = Shape == image_shape::volume;
  constexpr int channels = texel_traits<Texel>::channels;
  if (from.shape != Shape)
    return Texel{};
  int first = 0, second_weight = 0;
  if (from.highest_level > 0) {
    detail = __builtin_fminf(__builtin_fmaxf(detail, from.lowest_level), from.highest_level);
    const int fixed = int(detail * 256);
    first = (from.filters_levels ? fixed : fixed + 128) >> 8;
    second_weight = from.filters_levels ? fixed & 255 : 0;
  }
  const image_level &level = from.levels[first];
  if (!from.filters && second_weight == 0) {
    const int x = nearest_texel(from, 0, level.size[0], at.x);
    const int y = nearest_texel(from, 1, level.size[1], at.y);
    const int z = is_volume ? nearest_texel(from, 2, level.size[2], at.z) : at.slice;
    return convert_texel<Texel>(read_texel<channels>(from, level, x, y, z));
  }
  blend<channels> sum;
  add_level<is_volume>(sum, from, level, at, 256 - second_weight);
  if (second_weight != 0)
    add_level<is_volume>(sum, from, from.levels[first + 1], at, second_weight);
  return convert_texel<Texel>(sum.result(from));
}

/// A negative layer is a large one.
inline int layer_index(const image &from, int layer, int faces = 1) {
  const unsigned last = from.levels[0].size[2] / faces - 1;
  return int(unsigned(layer) < last ? layer : last) * faces;
}

/// The face that a direction points at, and the normalized place on it.
inline sample_point on_cube(float x, float y, float z, int first_face) {
  const float ax = __builtin_fabsf(x), ay = __builtin_fabsf(y), az = __builtin_fabsf(z);
  const auto on_face = [&](int face, float across, float down, float distance) {
    const float scale = distance == 0 ? 0 : 0.5f / distance;
    return sample_point{across * scale + 0.5f, down * scale + 0.5f, 0, first_face + face};
  };
  if (az >= ax && az >= ay)
    return z < 0 ? on_face(5, -x, -y, az) : on_face(4, x, -y, az);
  if (ay >= ax)
    return y < 0 ? on_face(3, x, -z, ay) : on_face(2, x, z, ay);
  return x < 0 ? on_face(1, z, -y, ax) : on_face(0, -z, -y, ax);
}

} // namespace gs::detail

#endif
