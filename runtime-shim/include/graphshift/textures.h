/* Arrays, and the texture and surface objects that kernels use, for C and C++. */
#ifndef GRAPHSHIFT_TEXTURES_H
#define GRAPHSHIFT_TEXTURES_H

#include "runtime.h"

typedef struct gsArray *gsArray_t;
typedef const struct gsArray *gsArray_const_t;
typedef struct gsMipmappedArray *gsMipmappedArray_t;
typedef const struct gsMipmappedArray *gsMipmappedArray_const_t;
typedef unsigned long long gsTextureObject_t;
typedef unsigned long long gsSurfaceObject_t;
/* A resource cannot be viewed in another format, so this has no definition. */
struct gsResourceViewDesc;

#define gsArrayDefault 0x00
#define gsArrayLayered 0x01
#define gsArraySurfaceLoadStore 0x02
#define gsArrayCubemap 0x04
#define gsArrayTextureGather 0x08

typedef enum gsChannelFormatKind {
  gsChannelFormatKindSigned = 0,
  gsChannelFormatKindUnsigned = 1,
  gsChannelFormatKindFloat = 2,
  gsChannelFormatKindNone = 3
} gsChannelFormatKind;

typedef enum gsResourceType {
  gsResourceTypeArray = 0,
  gsResourceTypeMipmappedArray = 1,
  gsResourceTypeLinear = 2,
  gsResourceTypePitch2D = 3
} gsResourceType;

typedef enum gsTextureAddressMode {
  gsAddressModeWrap = 0,
  gsAddressModeClamp = 1,
  gsAddressModeMirror = 2,
  gsAddressModeBorder = 3
} gsTextureAddressMode;

typedef enum gsTextureFilterMode {
  gsFilterModePoint = 0,
  gsFilterModeLinear = 1
} gsTextureFilterMode;

typedef enum gsTextureReadMode {
  gsReadModeElementType = 0,
  gsReadModeNormalizedFloat = 1
} gsTextureReadMode;

typedef enum gsSurfaceBoundaryMode {
  gsBoundaryModeZero = 0,
  gsBoundaryModeClamp = 1,
  gsBoundaryModeTrap = 2
} gsSurfaceBoundaryMode;

typedef struct gsChannelFormatDesc {
  int x, y, z, w;
  gsChannelFormatKind f;
} gsChannelFormatDesc;

typedef struct gsResourceDesc {
  gsResourceType resType;
  union {
    struct {
      gsArray_t array;
    } array;
    struct {
      gsMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void *devPtr;
      gsChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      gsChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
    struct {
      int reserved[32];
    } reserved;
  } res;
  unsigned flags;
} gsResourceDesc;

typedef struct gsTextureDesc {
  gsTextureAddressMode addressMode[3];
  gsTextureFilterMode filterMode;
  gsTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  gsTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
} gsTextureDesc;

GS_BEGIN_C

gsChannelFormatDesc gsCreateChannelDesc(int x, int y, int z, int w, gsChannelFormatKind kind);

gsError_t gsMallocArray(gsArray_t *array, const gsChannelFormatDesc *format, size_t width,
                        size_t height GS_DEFAULT(0), unsigned flags GS_DEFAULT(0));
gsError_t gsMalloc3DArray(gsArray_t *array, const gsChannelFormatDesc *format, gsExtent extent,
                          unsigned flags GS_DEFAULT(0));
gsError_t gsFreeArray(gsArray_t array);
gsError_t gsArrayGetInfo(gsChannelFormatDesc *format, gsExtent *extent, unsigned *flags,
                         gsArray_t array);
gsError_t gsGetChannelDesc(gsChannelFormatDesc *format, gsArray_const_t array);
gsError_t gsMallocMipmappedArray(gsMipmappedArray_t *mipmap, const gsChannelFormatDesc *format,
                                 gsExtent extent, unsigned levels, unsigned flags GS_DEFAULT(0));
gsError_t gsGetMipmappedArrayLevel(gsArray_t *array, gsMipmappedArray_const_t mipmap,
                                   unsigned level);
gsError_t gsFreeMipmappedArray(gsMipmappedArray_t mipmap);

/* In these copies `x`, `width` and `bytes` count bytes, and `y` and `height` rows. */
gsError_t gsMemcpy2DToArray(gsArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                            size_t width, size_t height, gsMemcpyKind kind);
gsError_t gsMemcpy2DToArrayAsync(gsArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                 size_t width, size_t height, gsMemcpyKind kind,
                                 gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpy2DFromArray(void *to, size_t pitch, gsArray_const_t from, size_t x, size_t y,
                              size_t width, size_t height, gsMemcpyKind kind);
gsError_t gsMemcpy2DFromArrayAsync(void *to, size_t pitch, gsArray_const_t from, size_t x, size_t y,
                                   size_t width, size_t height, gsMemcpyKind kind,
                                   gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpy2DArrayToArray(gsArray_t to, size_t toX, size_t toY, gsArray_const_t from,
                                 size_t fromX, size_t fromY, size_t width, size_t height,
                                 gsMemcpyKind kind GS_DEFAULT(gsMemcpyDeviceToDevice));
gsError_t gsMemcpyToArray(gsArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                          gsMemcpyKind kind);
gsError_t gsMemcpyToArrayAsync(gsArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                               gsMemcpyKind kind, gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpyFromArray(void *to, gsArray_const_t from, size_t x, size_t y, size_t bytes,
                            gsMemcpyKind kind);
gsError_t gsMemcpyFromArrayAsync(void *to, gsArray_const_t from, size_t x, size_t y, size_t bytes,
                                 gsMemcpyKind kind, gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpyArrayToArray(gsArray_t to, size_t toX, size_t toY, gsArray_const_t from,
                               size_t fromX, size_t fromY, size_t bytes,
                               gsMemcpyKind kind GS_DEFAULT(gsMemcpyDeviceToDevice));

gsError_t gsCreateTextureObject(gsTextureObject_t *texture, const gsResourceDesc *resource,
                                const gsTextureDesc *sampling,
                                const struct gsResourceViewDesc *view);
gsError_t gsDestroyTextureObject(gsTextureObject_t texture);
gsError_t gsGetTextureObjectResourceDesc(gsResourceDesc *resource, gsTextureObject_t texture);
gsError_t gsGetTextureObjectTextureDesc(gsTextureDesc *sampling, gsTextureObject_t texture);
gsError_t gsCreateSurfaceObject(gsSurfaceObject_t *surface, const gsResourceDesc *resource);
gsError_t gsDestroySurfaceObject(gsSurfaceObject_t surface);
gsError_t gsGetSurfaceObjectResourceDesc(gsResourceDesc *resource, gsSurfaceObject_t surface);

GS_END_C

static inline gsChannelFormatDesc gsCreateChannelDescHalf(void) {
  return gsCreateChannelDesc(16, 0, 0, 0, gsChannelFormatKindFloat);
}
static inline gsChannelFormatDesc gsCreateChannelDescHalf1(void) {
  return gsCreateChannelDescHalf();
}
static inline gsChannelFormatDesc gsCreateChannelDescHalf2(void) {
  return gsCreateChannelDesc(16, 16, 0, 0, gsChannelFormatKindFloat);
}
static inline gsChannelFormatDesc gsCreateChannelDescHalf4(void) {
  return gsCreateChannelDesc(16, 16, 16, 16, gsChannelFormatKindFloat);
}

#ifdef __cplusplus
extern "C++" {
#include "textures/texel_types.hpp"

template <class Texel> constexpr gsChannelFormatDesc gsCreateChannelDesc() {
  using traits = gs::detail::texel_traits<Texel>;
  using channel = typename traits::channel;
  constexpr int count = traits::channels, bits = 8 * sizeof(channel);
  return {count > 0 ? bits : 0, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0,
          count == 0                               ? gsChannelFormatKindNone
          : std::is_floating_point<channel>::value ? gsChannelFormatKindFloat
          : std::is_signed<channel>::value         ? gsChannelFormatKindSigned
                                                   : gsChannelFormatKindUnsigned};
}
}
#endif

#endif
