/* The driver's forms of arrays, textures and surfaces. Their handles are the runtime's. */
#ifndef GRAPHSHIFT_DRIVER_TEXTURES_H
#define GRAPHSHIFT_DRIVER_TEXTURES_H

#include "types.h"

typedef struct GSarray_st *GSarray;
typedef struct GSmipmappedArray_st *GSmipmappedArray;
typedef unsigned long long GStexObject;
typedef unsigned long long GSsurfObject;
/* A resource cannot be viewed in another format, so this has no definition. */
struct GS_RESOURCE_VIEW_DESC;

#define GS_ARRAY3D_LAYERED 0x01
#define GS_ARRAY3D_SURFACE_LDST 0x02
#define GS_ARRAY3D_CUBEMAP 0x04
#define GS_ARRAY3D_TEXTURE_GATHER 0x08

#define GS_TRSF_READ_AS_INTEGER 0x01
#define GS_TRSF_NORMALIZED_COORDINATES 0x02
#define GS_TRSF_SRGB 0x10
#define GS_TRSF_DISABLE_TRILINEAR_OPTIMIZATION 0x20
#define GS_TRSF_SEAMLESS_CUBEMAP 0x40

typedef enum GSarray_format {
  GS_AD_FORMAT_UNSIGNED_INT8 = 0x01,
  GS_AD_FORMAT_UNSIGNED_INT16 = 0x02,
  GS_AD_FORMAT_UNSIGNED_INT32 = 0x03,
  GS_AD_FORMAT_SIGNED_INT8 = 0x08,
  GS_AD_FORMAT_SIGNED_INT16 = 0x09,
  GS_AD_FORMAT_SIGNED_INT32 = 0x0a,
  GS_AD_FORMAT_HALF = 0x10,
  GS_AD_FORMAT_FLOAT = 0x20
} GSarray_format;

typedef enum GSresourcetype {
  GS_RESOURCE_TYPE_ARRAY = 0,
  GS_RESOURCE_TYPE_MIPMAPPED_ARRAY = 1,
  GS_RESOURCE_TYPE_LINEAR = 2,
  GS_RESOURCE_TYPE_PITCH2D = 3
} GSresourcetype;

typedef enum GSaddress_mode {
  GS_TR_ADDRESS_MODE_WRAP = 0,
  GS_TR_ADDRESS_MODE_CLAMP = 1,
  GS_TR_ADDRESS_MODE_MIRROR = 2,
  GS_TR_ADDRESS_MODE_BORDER = 3
} GSaddress_mode;

typedef enum GSfilter_mode {
  GS_TR_FILTER_MODE_POINT = 0,
  GS_TR_FILTER_MODE_LINEAR = 1
} GSfilter_mode;

typedef struct GS_ARRAY_DESCRIPTOR {
  size_t Width, Height;
  GSarray_format Format;
  unsigned NumChannels;
} GS_ARRAY_DESCRIPTOR;

typedef struct GS_ARRAY3D_DESCRIPTOR {
  size_t Width, Height, Depth;
  GSarray_format Format;
  unsigned NumChannels, Flags;
} GS_ARRAY3D_DESCRIPTOR;

typedef struct GS_RESOURCE_DESC {
  GSresourcetype resType;
  union {
    struct {
      GSarray hArray;
    } array;
    struct {
      GSmipmappedArray hMipmappedArray;
    } mipmap;
    struct {
      GSdeviceptr devPtr;
      GSarray_format format;
      unsigned numChannels;
      size_t sizeInBytes;
    } linear;
    struct {
      GSdeviceptr devPtr;
      GSarray_format format;
      unsigned numChannels;
      size_t width, height, pitchInBytes;
    } pitch2D;
    struct {
      int reserved[32];
    } reserved;
  } res;
  unsigned flags;
} GS_RESOURCE_DESC;

typedef struct GS_TEXTURE_DESC {
  GSaddress_mode addressMode[3];
  GSfilter_mode filterMode;
  unsigned flags, maxAnisotropy;
  GSfilter_mode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  float borderColor[4];
  int reserved[12];
} GS_TEXTURE_DESC;

GS_BEGIN_C

GSresult gsDrvArrayCreate(GSarray *array, const GS_ARRAY_DESCRIPTOR *shape);
GSresult gsDrvArray3DCreate(GSarray *array, const GS_ARRAY3D_DESCRIPTOR *shape);
GSresult gsDrvArrayGetDescriptor(GS_ARRAY_DESCRIPTOR *shape, GSarray array);
GSresult gsDrvArray3DGetDescriptor(GS_ARRAY3D_DESCRIPTOR *shape, GSarray array);
GSresult gsDrvArrayDestroy(GSarray array);
GSresult gsDrvMipmappedArrayCreate(GSmipmappedArray *mipmap, const GS_ARRAY3D_DESCRIPTOR *shape,
                                   unsigned levels);
GSresult gsDrvMipmappedArrayGetLevel(GSarray *array, GSmipmappedArray mipmap, unsigned level);
GSresult gsDrvMipmappedArrayDestroy(GSmipmappedArray mipmap);

/* These copies stay within an array's first row, and count bytes. */
GSresult gsDrvMemcpyHtoA(GSarray to, size_t offset, const void *from, size_t bytes);
GSresult gsDrvMemcpyHtoAAsync(GSarray to, size_t offset, const void *from, size_t bytes,
                              GSstream stream);
GSresult gsDrvMemcpyAtoH(void *to, GSarray from, size_t offset, size_t bytes);
GSresult gsDrvMemcpyAtoHAsync(void *to, GSarray from, size_t offset, size_t bytes, GSstream stream);
GSresult gsDrvMemcpyDtoA(GSarray to, size_t offset, GSdeviceptr from, size_t bytes);
GSresult gsDrvMemcpyAtoD(GSdeviceptr to, GSarray from, size_t offset, size_t bytes);
GSresult gsDrvMemcpyAtoA(GSarray to, size_t toOffset, GSarray from, size_t fromOffset,
                         size_t bytes);

GSresult gsDrvTexObjectCreate(GStexObject *texture, const GS_RESOURCE_DESC *resource,
                              const GS_TEXTURE_DESC *sampling,
                              const struct GS_RESOURCE_VIEW_DESC *view);
GSresult gsDrvTexObjectDestroy(GStexObject texture);
GSresult gsDrvTexObjectGetResourceDesc(GS_RESOURCE_DESC *resource, GStexObject texture);
GSresult gsDrvTexObjectGetTextureDesc(GS_TEXTURE_DESC *sampling, GStexObject texture);
GSresult gsDrvSurfObjectCreate(GSsurfObject *surface, const GS_RESOURCE_DESC *resource);
GSresult gsDrvSurfObjectDestroy(GSsurfObject surface);
GSresult gsDrvSurfObjectGetResourceDesc(GS_RESOURCE_DESC *resource, GSsurfObject surface);

GS_END_C

#endif
