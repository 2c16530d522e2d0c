/* Handles, flags and parameter records of the driver calls around graphs. */
#ifndef GRAPHSHIFT_DRIVER_TYPES_H
#define GRAPHSHIFT_DRIVER_TYPES_H

#include "../common.h"
#include "device_attributes.h"
#include "enums.h"
#include "errors.h"

typedef int GSdevice;
typedef unsigned long long GSdeviceptr;
typedef struct GSctx_st *GScontext;
typedef struct GSmod_st *GSmodule;
typedef struct GSfunc_st *GSfunction;
typedef struct GSkern_st *GSkernel;
typedef struct GSstream_st *GSstream;
typedef struct GSevent_st *GSevent;
typedef struct GSuuid_st GSuuid;

typedef void (*GShostFn)(void *userData);
typedef size_t (*GSoccupancyB2DSize)(int blockSize);
typedef void (*GSstreamCallback)(GSstream stream, GSresult status, void *userData);

#define GS_STREAM_LEGACY ((GSstream)0x1)
#define GS_STREAM_PER_THREAD ((GSstream)0x2)

#define GS_LAUNCH_PARAM_END ((void *)0x00)
#define GS_LAUNCH_PARAM_BUFFER_POINTER ((void *)0x01)
#define GS_LAUNCH_PARAM_BUFFER_SIZE ((void *)0x02)

#define GS_MEMHOSTALLOC_PORTABLE 0x01
#define GS_MEMHOSTALLOC_DEVICEMAP 0x02
#define GS_MEMHOSTALLOC_WRITECOMBINED 0x04
#define GS_MEMHOSTREGISTER_PORTABLE 0x01
#define GS_MEMHOSTREGISTER_DEVICEMAP 0x02

/* Only an all-zero record is accepted. */
typedef struct GSctxCreateParams {
  void *execAffinityParams;
  int numExecAffinityParams;
  void *cigParams;
} GSctxCreateParams;

/* The arrays of these two records are those of textures.h. */
typedef struct GS_MEMCPY2D {
  size_t srcXInBytes, srcY;
  GSmemorytype srcMemoryType;
  const void *srcHost;
  GSdeviceptr srcDevice;
  void *srcArray;
  size_t srcPitch;
  size_t dstXInBytes, dstY;
  GSmemorytype dstMemoryType;
  void *dstHost;
  GSdeviceptr dstDevice;
  void *dstArray;
  size_t dstPitch;
  size_t WidthInBytes, Height;
} GS_MEMCPY2D;

typedef struct GS_MEMCPY3D {
  size_t srcXInBytes, srcY, srcZ, srcLOD;
  GSmemorytype srcMemoryType;
  const void *srcHost;
  GSdeviceptr srcDevice;
  void *srcArray, *reserved0;
  size_t srcPitch, srcHeight;
  size_t dstXInBytes, dstY, dstZ, dstLOD;
  GSmemorytype dstMemoryType;
  void *dstHost;
  GSdeviceptr dstDevice;
  void *dstArray, *reserved1;
  size_t dstPitch, dstHeight;
  size_t WidthInBytes, Height, Depth;
} GS_MEMCPY3D;

typedef struct GSmemLocation {
  GSmemLocationType type;
  int id;
} GSmemLocation;

typedef struct GSmemAccessDesc {
  GSmemLocation location;
  GSmemAccess_flags flags;
} GSmemAccessDesc;

typedef struct GSmemPoolProps {
  GSmemAllocationType allocType;
  GSmemAllocationHandleType handleTypes;
  GSmemLocation location;
  void *win32SecurityAttributes;
  size_t maxSize;
  unsigned short usage;
  unsigned char reserved[54];
} GSmemPoolProps;

typedef struct GSaccessPolicyWindow {
  void *base_ptr;
  size_t num_bytes;
  float hitRatio;
  GSaccessProperty hitProp, missProp;
} GSaccessPolicyWindow;

typedef struct GSclusterDim {
  unsigned x, y, z;
} GSclusterDim;

typedef union GSlaunchAttributeValue {
  char pad[64];
  GSaccessPolicyWindow accessPolicyWindow;
  int cooperative;
  GSclusterDim clusterDim;
  int programmaticStreamSerializationAllowed;
  int priority;
  unsigned sharedMemCarveout;
} GSlaunchAttributeValue;

typedef struct GSlaunchAttribute {
  GSlaunchAttributeID id;
  char pad[4];
  GSlaunchAttributeValue value;
} GSlaunchAttribute;

typedef struct GSlaunchConfig {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  GSstream hStream;
  GSlaunchAttribute *attrs;
  unsigned numAttrs;
} GSlaunchConfig;

#endif
