/* The driver's waits for values and writes of them, and its virtual memory. */
#ifndef GRAPHSHIFT_DRIVER_MEMORY_CALLS_H
#define GRAPHSHIFT_DRIVER_MEMORY_CALLS_H

#include "types.h"

typedef enum GSstreamWaitValue_flags_enum {
  GS_STREAM_WAIT_VALUE_GEQ = 0,
  GS_STREAM_WAIT_VALUE_EQ = 1,
  GS_STREAM_WAIT_VALUE_AND = 2,
  GS_STREAM_WAIT_VALUE_NOR = 3,
  GS_STREAM_WAIT_VALUE_FLUSH = 1073741824
} GSstreamWaitValue_flags;

typedef enum GSstreamWriteValue_flags_enum {
  GS_STREAM_WRITE_VALUE_DEFAULT = 0,
  GS_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER = 1
} GSstreamWriteValue_flags;

typedef enum GSstreamBatchMemOpType_enum {
  GS_STREAM_MEM_OP_WAIT_VALUE_32 = 1,
  GS_STREAM_MEM_OP_WRITE_VALUE_32 = 2,
  GS_STREAM_MEM_OP_FLUSH_REMOTE_WRITES = 3,
  GS_STREAM_MEM_OP_WAIT_VALUE_64 = 4,
  GS_STREAM_MEM_OP_WRITE_VALUE_64 = 5,
  GS_STREAM_MEM_OP_BARRIER = 6
} GSstreamBatchMemOpType;

typedef enum GSstreamMemoryBarrier_flags_enum {
  GS_STREAM_MEMORY_BARRIER_TYPE_SYS = 0,
  GS_STREAM_MEMORY_BARRIER_TYPE_GPU = 1
} GSstreamMemoryBarrier_flags;

struct GSstreamMemOpValueParams {
  GSstreamBatchMemOpType operation;
  GSdeviceptr address;
  union {
    uint32_t value;
    uint64_t value64;
  };
  unsigned flags;
  GSdeviceptr alias;
};

struct GSstreamMemOpFlagsParams {
  GSstreamBatchMemOpType operation;
  unsigned flags;
};

typedef union GSstreamBatchMemOpParams {
  GSstreamBatchMemOpType operation;
  struct GSstreamMemOpValueParams waitValue, writeValue;
  struct GSstreamMemOpFlagsParams flushRemoteWrites, memoryBarrier;
  uint64_t pad[6];
} GSstreamBatchMemOpParams;

typedef unsigned long long GSmemGenericAllocationHandle;

typedef enum GSmemAllocationGranularity_flags_enum {
  GS_MEM_ALLOC_GRANULARITY_MINIMUM = 0,
  GS_MEM_ALLOC_GRANULARITY_RECOMMENDED = 1
} GSmemAllocationGranularity_flags;

typedef enum GSmemAllocationCompType_enum {
  GS_MEM_ALLOCATION_COMP_NONE = 0,
  GS_MEM_ALLOCATION_COMP_GENERIC = 1
} GSmemAllocationCompType;

/* These change nothing. */
struct GSmemAllocationHints {
  unsigned char compressionType, gpuDirectRDMACapable;
  unsigned short usage;
  unsigned char reserved[4];
};

typedef struct GSmemAllocationProp {
  GSmemAllocationType type;
  GSmemAllocationHandleType requestedHandleTypes;
  GSmemLocation location;
  void *win32HandleMetaData;
  struct GSmemAllocationHints allocFlags;
} GSmemAllocationProp;

GS_BEGIN_C

GSresult gsDrvStreamWaitValue32(GSstream stream, GSdeviceptr ptr, uint32_t value, unsigned flags);
GSresult gsDrvStreamWaitValue64(GSstream stream, GSdeviceptr ptr, uint64_t value, unsigned flags);
GSresult gsDrvStreamWriteValue32(GSstream stream, GSdeviceptr ptr, uint32_t value, unsigned flags);
GSresult gsDrvStreamWriteValue64(GSstream stream, GSdeviceptr ptr, uint64_t value, unsigned flags);
GSresult gsDrvStreamBatchMemOp(GSstream stream, unsigned count,
                               GSstreamBatchMemOpParams *operations, unsigned flags);

GSresult gsDrvMemGetAllocationGranularity(size_t *bytes, const GSmemAllocationProp *properties,
                                          GSmemAllocationGranularity_flags option);
GSresult gsDrvMemAddressReserve(GSdeviceptr *ptr, size_t bytes, size_t alignment, GSdeviceptr wish,
                                unsigned long long flags);
GSresult gsDrvMemAddressFree(GSdeviceptr ptr, size_t bytes);
GSresult gsDrvMemCreate(GSmemGenericAllocationHandle *handle, size_t bytes,
                        const GSmemAllocationProp *properties, unsigned long long flags);
GSresult gsDrvMemGetAllocationPropertiesFromHandle(GSmemAllocationProp *properties,
                                                   GSmemGenericAllocationHandle handle);
GSresult gsDrvMemRetainAllocationHandle(GSmemGenericAllocationHandle *handle, void *ptr);
GSresult gsDrvMemRelease(GSmemGenericAllocationHandle handle);
GSresult gsDrvMemMap(GSdeviceptr ptr, size_t bytes, size_t offset,
                     GSmemGenericAllocationHandle handle, unsigned long long flags);
GSresult gsDrvMemUnmap(GSdeviceptr ptr, size_t bytes);
GSresult gsDrvMemSetAccess(GSdeviceptr ptr, size_t bytes, const GSmemAccessDesc *list,
                           size_t count);
GSresult gsDrvMemGetAccess(unsigned long long *flags, const GSmemLocation *location,
                           GSdeviceptr ptr);

GS_END_C

#endif
