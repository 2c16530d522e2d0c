/* Handles, flags and parameter records of the device, memory, stream and launch calls. */
#ifndef GRAPHSHIFT_RUNTIME_TYPES_H
#define GRAPHSHIFT_RUNTIME_TYPES_H

#include "../common.h"
#include "../dim3.h"
#include "../vector_types.h"
#include "device_attributes.h"
#include "enums.h"
#include "errors.h"

typedef struct GSstream_st *gsStream_t;
typedef struct GSevent_st *gsEvent_t;
typedef struct GSfunc_st *gsFunction_t;
typedef struct GSkern_st *gsKernel_t;
typedef struct GSmemPoolHandle_st *gsMemPool_t;
typedef struct GSuuid_st gsUUID_t;

typedef void (*gsHostFn_t)(void *userData);
typedef void (*gsStreamCallback_t)(gsStream_t stream, gsError_t status, void *userData);

#define gsStreamLegacy ((gsStream_t)0x1)
#define gsStreamPerThread ((gsStream_t)0x2)
/* For launches by kernels. */
#define gsStreamTailLaunch ((gsStream_t)0x3)
#define gsStreamFireAndForget ((gsStream_t)0x4)
#define gsStreamGraphTailLaunch ((gsStream_t)0x0100000000000000)
#define gsStreamGraphFireAndForget ((gsStream_t)0x0200000000000000)
#define gsStreamGraphFireAndForgetAsSibling ((gsStream_t)0x0300000000000000)
#define gsStreamDefault 0x00
#define gsStreamNonBlocking 0x01
#define gsStreamAttrID gsLaunchAttributeID
#define gsStreamAttrValue gsLaunchAttributeValue
#define gsStreamAttributeAccessPolicyWindow gsLaunchAttributeAccessPolicyWindow
#define gsStreamAttributeSynchronizationPolicy gsLaunchAttributeSynchronizationPolicy
#define gsStreamAttributePriority gsLaunchAttributePriority

#define gsEventDefault 0x00
#define gsEventBlockingSync 0x01
#define gsEventDisableTiming 0x02
#define gsEventInterprocess 0x04
#define gsEventRecordDefault 0x00
#define gsEventRecordExternal 0x01
#define gsEventWaitDefault 0x00
#define gsEventWaitExternal 0x01

#define gsHostAllocDefault 0x00
#define gsHostAllocPortable 0x01
#define gsHostAllocMapped 0x02
#define gsHostAllocWriteCombined 0x04
#define gsHostRegisterDefault 0x00
#define gsHostRegisterPortable 0x01
#define gsHostRegisterMapped 0x02
#define gsHostRegisterReadOnly 0x08
#define gsMemAttachGlobal 0x01
#define gsMemAttachHost 0x02
#define gsMemAttachSingle 0x04

#define gsDeviceScheduleAuto 0x00
#define gsDeviceScheduleSpin 0x01
#define gsDeviceScheduleYield 0x02
#define gsDeviceScheduleBlockingSync 0x04
#define gsDeviceBlockingSync 0x04
#define gsDeviceScheduleMask 0x07
#define gsDeviceMapHost 0x08
#define gsDeviceLmemResizeToMax 0x10
#define gsPeerAccessDefault 0x00
#define gsOccupancyDefault 0x00
#define gsOccupancyDisableCachingOverride 0x01
#define gsCpuDeviceId ((int)-1)
#define gsInvalidDeviceId ((int)-2)

/* Holds the fields of CUDA 11 to 13. One that SYCL cannot answer is 0, or a typical GPU's value
 * where programs divide by it. */
typedef struct gsDeviceProp {
  char name[256];
  gsUUID_t uuid;
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  size_t reservedSharedMemPerBlock, totalConstMem, memPitch;
  size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
  int major, minor, multiProcessorCount, warpSize, clockRate, computeMode;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, regsPerBlock, regsPerMultiprocessor;
  int memoryClockRate, memoryBusWidth, l2CacheSize;
  int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int pageableMemoryAccess, canUseHostPointerForRegisteredMem, hostRegisterSupported;
  int memoryPoolsSupported, deviceOverlap, concurrentKernels, asyncEngineCount;
  int streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
  int singleToDoublePrecisionPerfRatio;
  int pciBusID, pciDeviceID, pciDomainID;
  /* Always 0, but for cooperativeLaunch and accessPolicyMaxWindowSize. */
  int ECCEnabled, tccDriver, kernelExecTimeoutEnabled;
  int isMultiGpuBoard, multiGpuBoardGroupID, hostNativeAtomicSupported, computePreemptionSupported;
  int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch, ipcEventSupported;
  int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost;
  int persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int maxTexture1D, maxTexture1DLinear, maxTexture2D[2], maxTexture3D[3];
  int maxTexture1DLayered[2], maxTexture2DLayered[3];
#ifdef GS_DETAIL_RUST_BINDINGS
  /* Rust programs may name every field of the first release, so their struct gains none. */
  int reserved[64];
#else
  __extension__ union {
    int reserved[64];
    struct {
      int maxTexture1DMipmap, maxTexture2DMipmap[2], maxTexture2DLinear[3];
      int maxTexture2DGather[2], maxTexture3DAlt[3], maxTextureCubemap;
      int maxTextureCubemapLayered[2], maxSurface1D, maxSurface2D[2];
      int maxSurface3D[3], maxSurface1DLayered[2], maxSurface2DLayered[3];
      int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
    };
  };
#endif
} gsDeviceProp;

typedef struct gsFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
} gsFuncAttributes;

typedef struct gsPointerAttributes {
  gsMemoryType type;
  int device;
  void *devicePointer;
  void *hostPointer;
} gsPointerAttributes;

typedef struct gsPos {
  size_t x, y, z;
} gsPos;

typedef struct gsExtent {
  size_t width, height, depth;
} gsExtent;

typedef struct gsPitchedPtr {
  void *ptr;
  size_t pitch, xsize, ysize;
} gsPitchedPtr;

typedef struct gsMemcpy3DParms {
  /* Each array is null or a gsArray_t. With one, `extent` counts its elements and not bytes. */
  void *srcArray;
  gsPos srcPos;
  gsPitchedPtr srcPtr;
  void *dstArray;
  gsPos dstPos;
  gsPitchedPtr dstPtr;
  gsExtent extent;
  gsMemcpyKind kind;
} gsMemcpy3DParms;

typedef struct gsMemLocation {
  gsMemLocationType type;
  int id;
} gsMemLocation;

typedef struct gsMemAccessDesc {
  gsMemLocation location;
  gsMemAccessFlags flags;
} gsMemAccessDesc;

typedef struct gsMemPoolProps {
  gsMemAllocationType allocType;
  gsMemAllocationHandleType handleTypes;
  gsMemLocation location;
  void *win32SecurityAttributes;
  size_t maxSize;
  unsigned short usage;
  unsigned char reserved[54];
} gsMemPoolProps;

typedef struct gsAccessPolicyWindow {
  void *base_ptr;
  size_t num_bytes;
  float hitRatio;
  gsAccessProperty hitProp, missProp;
} gsAccessPolicyWindow;

typedef union gsLaunchAttributeValue {
  char pad[64];
  gsAccessPolicyWindow accessPolicyWindow;
  int cooperative;
  gsSynchronizationPolicy syncPolicy;
  uint3 clusterDim;
  int programmaticStreamSerializationAllowed;
  int priority;
  gsLaunchMemSyncDomain memSyncDomain;
  unsigned sharedMemCarveout;
} gsLaunchAttributeValue;

typedef struct gsLaunchAttribute {
  gsLaunchAttributeID id;
  char pad[4];
  gsLaunchAttributeValue val;
} gsLaunchAttribute;

typedef struct gsLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  gsStream_t stream;
  gsLaunchAttribute *attrs;
  unsigned numAttrs;
} gsLaunchConfig_t;

static inline gsPos make_gsPos(size_t x, size_t y, size_t z) {
  gsPos position = {x, y, z};
  return position;
}

static inline gsExtent make_gsExtent(size_t width, size_t height, size_t depth) {
  gsExtent extent = {width, height, depth};
  return extent;
}

static inline gsPitchedPtr make_gsPitchedPtr(void *ptr, size_t pitch, size_t xsize, size_t ysize) {
  gsPitchedPtr pitched = {ptr, pitch, xsize, ysize};
  return pitched;
}

#endif
