// The types that a texel can have. Needs no SYCL.
#ifndef GRAPHSHIFT_TEXTURES_TEXEL_TYPES_HPP
#define GRAPHSHIFT_TEXTURES_TEXEL_TYPES_HPP

#include "../vector_types.h"

#include <type_traits>

namespace gs {
namespace detail {

template <class Channel, int Channels> struct texel_of {
  using channel = Channel;
  static constexpr int channels = Channels;
};

template <class Texel> struct texel_traits : texel_of<char, 0> {};
template <> struct texel_traits<char> : texel_of<char, 1> {};

#define GS_DETAIL_TEXELS(name, Channel)                                                            \
  template <> struct texel_traits<Channel> : texel_of<Channel, 1> {};                              \
  template <> struct texel_traits<name##1> : texel_of<Channel, 1> {};                              \
  template <> struct texel_traits<name##2> : texel_of<Channel, 2> {};                              \
  template <> struct texel_traits<name##4> : texel_of<Channel, 4> {};

GS_DETAIL_TEXELS(char, signed char)
GS_DETAIL_TEXELS(uchar, unsigned char)
GS_DETAIL_TEXELS(short, short)
GS_DETAIL_TEXELS(ushort, unsigned short)
GS_DETAIL_TEXELS(int, int)
GS_DETAIL_TEXELS(uint, unsigned)
GS_DETAIL_TEXELS(float, float)

#undef GS_DETAIL_TEXELS

} // namespace detail
} // namespace gs

#endif
