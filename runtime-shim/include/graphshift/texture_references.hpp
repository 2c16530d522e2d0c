// CUDA 11's texture and surface references. Each is a device variable that holds an object.
#ifndef GRAPHSHIFT_TEXTURE_REFERENCES_HPP
#define GRAPHSHIFT_TEXTURE_REFERENCES_HPP

#include "textures.hpp"

#include "device/hide_macros.inc"

#include "device/variables.hpp"

#define gsTextureType1D 0x01
#define gsTextureType2D 0x02
#define gsTextureType3D 0x03
#define gsTextureTypeCubemap 0x0c
#define gsTextureType1DLayered 0xf1
#define gsTextureType2DLayered 0xf2
#define gsTextureTypeCubemapLayered 0xfc
#define gsSurfaceType1D 0x01
#define gsSurfaceType2D 0x02
#define gsSurfaceType3D 0x03
#define gsSurfaceTypeCubemap 0x0c
#define gsSurfaceType1DLayered 0xf1
#define gsSurfaceType2DLayered 0xf2
#define gsSurfaceTypeCubemapLayered 0xfc

#ifdef __SYCL_DEVICE_ONLY__
#define GS_DETAIL_REFERENCE                                                                        \
  [[gnu::visibility("hidden"), __sycl_detail__::global_variable_allowed,                           \
    __sycl_detail__::device_global,                                                                \
    __sycl_detail__::add_ir_attributes_global_variable("sycl-device-global-size", 8)]]
// The device's object is only an address, but the host's code must compile in its pass too.
#define GS_DETAIL_ON_HOST(type, name, ...) static type name
#else
#define GS_DETAIL_REFERENCE [[gnu::visibility("hidden")]]
#define GS_DETAIL_ON_HOST(type, name, ...)                                                         \
  mutable type name { __VA_ARGS__ }
#endif

namespace gs {
namespace detail {

using object_variable = device_variable<unsigned long long>;

/// Makes the variable hold `object`, and destroys what it held.
inline gsError_t replace_object(const object_variable &variable, unsigned long long &held,
                                unsigned long long object) {
  // Kernels that were launched before must not see the new one.
  gsError_t status = gsDeviceSynchronize();
  if (status == gsSuccess)
    status = gsMemcpyToSymbol(variable, &object, sizeof object);
  if (status == gsSuccess)
    std::swap(held, object);
  gsDestroyTextureObject(object);
  return status;
}

/// The host's side of a texture reference.
struct binding {
  const object_variable *variable;
  gsTextureDesc sampling;
  gsTextureObject_t object = 0;

  gsError_t bind(const gsResourceDesc &resource) {
    gsTextureDesc used = sampling;
    // Linear memory is only fetched from.
    if (resource.resType == gsResourceTypeLinear)
      used.filterMode = gsFilterModePoint;
    gsTextureObject_t made;
    const gsError_t status = gsCreateTextureObject(&made, &resource, &used, nullptr);
    return status == gsSuccess ? replace_object(*variable, object, made) : status;
  }

  gsError_t unbind() { return object ? replace_object(*variable, object, 0) : gsSuccess; }

  /// Where the caller can learn of it, a misaligned `address` is moved back.
  gsError_t bind_memory(size_t *offset, gsResourceDesc &resource, void *&address, size_t &length,
                        size_t unit) {
    constexpr size_t alignment = 512;
    const bool had_no_error = gsPeekAtLastError() == gsSuccess;
    gsError_t status = bind(resource);
    if (offset)
      *offset = status == gsErrorInvalidValue ? uintptr_t(address) % alignment : 0;
    if (!offset || *offset == 0)
      return status;
    if (had_no_error)
      gsGetLastError();
    address = static_cast<char *>(address) - *offset;
    length += *offset / unit;
    return bind(resource);
  }
};

/// A field of a texture reference. CUDA reads those at each launch, so a change binds it again.
template <class Value> class setting {
public:
  constexpr setting(binding &owner, Value &value) : owner_(owner), value_(value) {}
  operator Value() const { return value_; }
  setting &operator=(const setting &other) { return *this = Value(other); }

  /// A failure leaves its code for gsGetLastError.
  setting &operator=(Value value) {
    gsResourceDesc resource;
    if (std::exchange(value_, value) != value && owner_.object &&
        gsGetTextureObjectResourceDesc(&resource, owner_.object) == gsSuccess)
      owner_.bind(resource);
    return *this;
  }

private:
  binding &owner_;
  Value &value_;
};

using address_settings = setting<gsTextureAddressMode>[3];

constexpr gsTextureDesc first_sampling(gsTextureReadMode mode) {
  gsTextureDesc sampling{};
  for (gsTextureAddressMode &each : sampling.addressMode)
    each = gsAddressModeClamp;
  sampling.readMode = mode;
  return sampling;
}

template <int Channels>
using floats =
    std::conditional_t<Channels == 1, float, std::conditional_t<Channels == 2, float2, float4>>;

inline size_t texel_bytes(const gsChannelFormatDesc &format) {
  const int bits = format.x + format.y + format.z + format.w;
  return bits > 8 ? bits / 8 : 1;
}

} // namespace detail

template <class Texel, int Kind = gsTextureType1D, gsTextureReadMode Mode = gsReadModeElementType>
class GS_DETAIL_REFERENCE texture : public detail::object_variable {
public:
  using result = std::conditional_t<Mode == gsReadModeElementType, Texel,
                                    detail::floats<detail::texel_traits<Texel>::channels>>;

  /// Uses are spelled so where another `#if` branch declares the name as a device variable.
  texture &get() { return *this; }
  gsTextureObject_t object() const { return detail::object_variable::get(); }

  GS_DETAIL_ON_HOST(detail::binding, bound, this, detail::first_sampling(Mode));
  GS_DETAIL_ON_HOST(gsChannelFormatDesc, channelDesc, gsCreateChannelDesc<Texel>());
  GS_DETAIL_ON_HOST(detail::setting<int>, normalized, bound, bound.sampling.normalizedCoords);
  GS_DETAIL_ON_HOST(detail::setting<gsTextureFilterMode>, filterMode, bound,
                    bound.sampling.filterMode);
  GS_DETAIL_ON_HOST(detail::address_settings, addressMode, {bound, bound.sampling.addressMode[0]},
                    {bound, bound.sampling.addressMode[1]}, {bound, bound.sampling.addressMode[2]});
};

template <class Unused, int Kind = gsSurfaceType1D>
class GS_DETAIL_REFERENCE surface : public detail::object_variable {
public:
  surface &get() { return *this; }
  operator gsSurfaceObject_t() const { return detail::object_variable::get(); }

  GS_DETAIL_ON_HOST(gsSurfaceObject_t, bound, 0);
};

#undef GS_DETAIL_ON_HOST
#undef GS_DETAIL_REFERENCE

/// A reference that is not bound reads as zero.
#define GS_DETAIL_OF_REFERENCE(name)                                                               \
  template <class Texel, int Kind, gsTextureReadMode Mode, class... Place>                         \
  auto name(const texture<Texel, Kind, Mode> &reference, Place... place) {                         \
    using result = typename texture<Texel, Kind, Mode>::result;                                    \
    const gsTextureObject_t object = reference.object();                                           \
    return object ? name<result>(object, place...) : result{};                                     \
  }

GS_DETAIL_OF_REFERENCE(tex1Dfetch)
GS_DETAIL_OF_REFERENCE(tex1D)
GS_DETAIL_OF_REFERENCE(tex2D)
GS_DETAIL_OF_REFERENCE(tex3D)
GS_DETAIL_OF_REFERENCE(tex1DLayered)
GS_DETAIL_OF_REFERENCE(tex2DLayered)
GS_DETAIL_OF_REFERENCE(texCubemap)
GS_DETAIL_OF_REFERENCE(texCubemapLayered)

#undef GS_DETAIL_OF_REFERENCE

} // namespace gs

/// Starts a call that takes a texture reference.
#define GS_DETAIL_BINDER template <class Texel, int Kind, gsTextureReadMode Mode> gsError_t

GS_DETAIL_BINDER gsBindTexture(size_t *offset, const gs::texture<Texel, Kind, Mode> &reference,
                               const void *memory, const gsChannelFormatDesc &format,
                               size_t bytes = UINT_MAX) {
  gsResourceDesc resource{};
  resource.resType = gsResourceTypeLinear;
  auto &linear = resource.res.linear;
  const size_t most_bytes = gs::detail::texel_bytes(format) << 29;
  linear = {const_cast<void *>(memory), format, bytes < most_bytes ? bytes : most_bytes};
  return reference.bound.bind_memory(offset, resource, linear.devPtr, linear.sizeInBytes, 1);
}

GS_DETAIL_BINDER gsBindTexture(size_t *offset, const gs::texture<Texel, Kind, Mode> &reference,
                               const void *memory, size_t bytes = UINT_MAX) {
  return gsBindTexture(offset, reference, memory, reference.channelDesc, bytes);
}

GS_DETAIL_BINDER gsBindTexture(size_t *offset, const gs::texture<Texel, Kind, Mode> *reference,
                               const void *memory, const gsChannelFormatDesc *format,
                               size_t bytes = UINT_MAX) {
  return gsBindTexture(offset, *reference, memory, *format, bytes);
}

GS_DETAIL_BINDER gsBindTexture2D(size_t *offset, const gs::texture<Texel, Kind, Mode> &reference,
                                 const void *memory, const gsChannelFormatDesc &format,
                                 size_t width, size_t height, size_t pitch) {
  gsResourceDesc resource{};
  resource.resType = gsResourceTypePitch2D;
  auto &rows = resource.res.pitch2D;
  rows = {const_cast<void *>(memory), format, width, height, pitch};
  return reference.bound.bind_memory(offset, resource, rows.devPtr, rows.width,
                                     gs::detail::texel_bytes(format));
}

GS_DETAIL_BINDER gsBindTexture2D(size_t *offset, const gs::texture<Texel, Kind, Mode> &reference,
                                 const void *memory, size_t width, size_t height, size_t pitch) {
  return gsBindTexture2D(offset, reference, memory, reference.channelDesc, width, height, pitch);
}

GS_DETAIL_BINDER gsBindTexture2D(size_t *offset, const gs::texture<Texel, Kind, Mode> *reference,
                                 const void *memory, const gsChannelFormatDesc *format,
                                 size_t width, size_t height, size_t pitch) {
  return gsBindTexture2D(offset, *reference, memory, *format, width, height, pitch);
}

/// The array's own format counts.
GS_DETAIL_BINDER gsBindTextureToArray(const gs::texture<Texel, Kind, Mode> &reference,
                                      gsArray_const_t array, const gsChannelFormatDesc & = {}) {
  gsResourceDesc resource{};
  resource.res.array.array = const_cast<gsArray_t>(array);
  return reference.bound.bind(resource);
}

GS_DETAIL_BINDER gsBindTextureToArray(const gs::texture<Texel, Kind, Mode> *reference,
                                      gsArray_const_t array, const gsChannelFormatDesc *) {
  return gsBindTextureToArray(*reference, array);
}

GS_DETAIL_BINDER gsUnbindTexture(const gs::texture<Texel, Kind, Mode> &reference) {
  return reference.bound.unbind();
}

GS_DETAIL_BINDER gsUnbindTexture(const gs::texture<Texel, Kind, Mode> *reference) {
  return reference->bound.unbind();
}

#undef GS_DETAIL_BINDER

template <class Unused, int Kind>
gsError_t gsBindSurfaceToArray(const gs::surface<Unused, Kind> &reference, gsArray_const_t array,
                               const gsChannelFormatDesc & = {}) {
  gsResourceDesc resource{};
  resource.res.array.array = const_cast<gsArray_t>(array);
  gsSurfaceObject_t made;
  const gsError_t status = gsCreateSurfaceObject(&made, &resource);
  return status == gsSuccess ? gs::detail::replace_object(reference, reference.bound, made)
                             : status;
}

#include "device/restore_macros.inc"

#endif
