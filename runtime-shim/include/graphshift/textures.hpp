// The functions by which kernels read textures, and read and write surfaces.
#ifndef GRAPHSHIFT_TEXTURES_HPP
#define GRAPHSHIFT_TEXTURES_HPP

#include "textures.h"

#include "device/hide_macros.inc"

#include "textures/sampling.hpp"
#include "textures/surfaces.hpp"

namespace gs {

template <class Texel> Texel tex1Dfetch(gsTextureObject_t texture, int x) {
  const detail::image &from = detail::image_of(texture);
  const detail::image_level &level = from.levels[0];
  if (from.shape != detail::image_shape::linear || unsigned(x) >= unsigned(level.size[0]))
    return Texel{};
  constexpr int channels = detail::texel_traits<Texel>::channels;
  return detail::convert_texel<Texel>(detail::read_texel<channels>(from, level, x, 0, 0));
}

/// One channel of the four texels that a linear filter would blend.
template <class Texel>
Texel tex2Dgather(gsTextureObject_t texture, float x, float y, int channel = 0) {
  const detail::image &from = detail::image_of(texture);
  const detail::image_level &level = from.levels[0];
  if (from.shape != detail::image_shape::flat)
    return Texel{};
  const detail::neighbours across = detail::neighbours_of(from, 0, level.size[0], x);
  const detail::neighbours down = detail::neighbours_of(from, 1, level.size[1], y);
  const auto corner = [&](int column, int row) {
    return detail::read_texel<4>(from, level, across.index[column], down.index[row], 0)
        .channel[channel & 3];
  };
  return detail::convert_texel<Texel>({{corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)}});
}

#define GS_DETAIL_LIST(...) __VA_ARGS__

/// Defines a function, and its twin that takes a level of detail. The last argument is the point.
#define GS_DETAIL_SAMPLER(name, shape, parameters, ...)                                            \
  template <class Texel> Texel name(gsTextureObject_t texture, GS_DETAIL_LIST parameters) {        \
    using namespace detail;                                                                        \
    const image &from = image_of(texture);                                                         \
    return sample<Texel, image_shape::shape>(from, __VA_ARGS__, 0);                                \
  }                                                                                                \
  template <class Texel>                                                                           \
  Texel name##Lod(gsTextureObject_t texture, GS_DETAIL_LIST parameters, float level) {             \
    using namespace detail;                                                                        \
    const image &from = image_of(texture);                                                         \
    return sample<Texel, image_shape::shape>(from, __VA_ARGS__, level + from.level_bias);          \
  }

GS_DETAIL_SAMPLER(tex1D, flat, (float x), {x, 0, 0, 0})
GS_DETAIL_SAMPLER(tex2D, flat, (float x, float y), {x, y, 0, 0})
GS_DETAIL_SAMPLER(tex3D, volume, (float x, float y, float z), {x, y, z, 0})
// Unlike a single row, a layer is read along its middle, so no border above it counts.
GS_DETAIL_SAMPLER(tex1DLayered, flat, (float x, int layer), {x, 0.5f, 0, layer_index(from, layer)})
GS_DETAIL_SAMPLER(tex2DLayered, flat, (float x, float y, int layer),
                  {x, y, 0, layer_index(from, layer)})
GS_DETAIL_SAMPLER(texCubemap, cube, (float x, float y, float z), on_cube(x, y, z, 0))
GS_DETAIL_SAMPLER(texCubemapLayered, cube, (float x, float y, float z, int layer),
                  on_cube(x, y, z, layer_index(from, layer, 6)))

/// Defines the form that gives its result through a pointer.
#define GS_DETAIL_INTO_POINTER(name)                                                               \
  template <class Texel, class... Place>                                                           \
  void name(Texel *result, unsigned long long object, Place... place) {                            \
    *result = name<Texel>(object, place...);                                                       \
  }

GS_DETAIL_INTO_POINTER(tex1Dfetch)
GS_DETAIL_INTO_POINTER(tex2Dgather)
GS_DETAIL_INTO_POINTER(tex1D)
GS_DETAIL_INTO_POINTER(tex1DLod)
GS_DETAIL_INTO_POINTER(tex2D)
GS_DETAIL_INTO_POINTER(tex2DLod)
GS_DETAIL_INTO_POINTER(tex3D)
GS_DETAIL_INTO_POINTER(tex3DLod)
GS_DETAIL_INTO_POINTER(tex1DLayered)
GS_DETAIL_INTO_POINTER(tex1DLayeredLod)
GS_DETAIL_INTO_POINTER(tex2DLayered)
GS_DETAIL_INTO_POINTER(tex2DLayeredLod)
GS_DETAIL_INTO_POINTER(texCubemap)
GS_DETAIL_INTO_POINTER(texCubemapLod)
GS_DETAIL_INTO_POINTER(texCubemapLayered)
GS_DETAIL_INTO_POINTER(texCubemapLayeredLod)

/// Defines a surface's read and write. `x` counts bytes. The last arguments are the row and slice.
#define GS_DETAIL_SURFACE(name, parameters, ...)                                                   \
  template <class Value>                                                                           \
  Value name##read(gsSurfaceObject_t surface, GS_DETAIL_LIST parameters,                           \
                   gsSurfaceBoundaryMode mode = gsBoundaryModeTrap) {                              \
    const Value *place = detail::surface_place<Value>(surface, mode, x, __VA_ARGS__);              \
    return place ? *place : Value{};                                                               \
  }                                                                                                \
  GS_DETAIL_INTO_POINTER(name##read)                                                               \
  template <class Value>                                                                           \
  void name##write(Value value, gsSurfaceObject_t surface, GS_DETAIL_LIST parameters,              \
                   gsSurfaceBoundaryMode mode = gsBoundaryModeTrap) {                              \
    if (Value *place = detail::surface_place<Value>(surface, mode, x, __VA_ARGS__))                \
      *place = value;                                                                              \
  }

GS_DETAIL_SURFACE(surf1D, (int x), 0, 0)
GS_DETAIL_SURFACE(surf2D, (int x, int y), y, 0)
GS_DETAIL_SURFACE(surf3D, (int x, int y, int z), y, z)
GS_DETAIL_SURFACE(surf1DLayered, (int x, int layer), 0, layer)
GS_DETAIL_SURFACE(surf2DLayered, (int x, int y, int layer), y, layer)
GS_DETAIL_SURFACE(surfCubemap, (int x, int y, int face), y, face)
GS_DETAIL_SURFACE(surfCubemapLayered, (int x, int y, int face), y, face)

#undef GS_DETAIL_SURFACE
#undef GS_DETAIL_INTO_POINTER
#undef GS_DETAIL_SAMPLER
#undef GS_DETAIL_LIST

} // namespace gs

#include "device/restore_macros.inc"

#endif
