/* The calls around graphs: devices, memory, streams, events and launches. */
#ifndef GRAPHSHIFT_RUNTIME_CALLS_H
#define GRAPHSHIFT_RUNTIME_CALLS_H

#include "types.h"

GS_BEGIN_C

/* Errors and versions */
gsError_t gsGetLastError(void);
gsError_t gsPeekAtLastError(void);
const char *gsGetErrorName(gsError_t error);
const char *gsGetErrorString(gsError_t error);
gsError_t gsDriverGetVersion(int *version);
gsError_t gsRuntimeGetVersion(int *version);

/* Devices */
gsError_t gsGetDeviceCount(int *count);
gsError_t gsGetDevice(int *device);
gsError_t gsSetDevice(int device);
gsError_t gsGetDeviceProperties(gsDeviceProp *properties, int device);
gsError_t gsDeviceGetAttribute(int *value, gsDeviceAttr attribute, int device);
gsError_t gsDeviceSynchronize(void);
gsError_t gsDeviceReset(void);
gsError_t gsSetDeviceFlags(unsigned flags);
gsError_t gsGetDeviceFlags(unsigned *flags);
gsError_t gsDeviceSetLimit(gsLimit limit, size_t value);
gsError_t gsDeviceGetLimit(size_t *value, gsLimit limit);
gsError_t gsDeviceSetCacheConfig(gsFuncCache config);
gsError_t gsDeviceGetCacheConfig(gsFuncCache *config);
gsError_t gsDeviceSetSharedMemConfig(gsSharedMemConfig config);
gsError_t gsDeviceGetStreamPriorityRange(int *least, int *greatest);
gsError_t gsDeviceGetPCIBusId(char *id, int capacity, int device);
gsError_t gsDeviceGetByPCIBusId(int *device, const char *id);
gsError_t gsDeviceGetP2PAttribute(int *value, gsDeviceP2PAttr attribute, int device, int peer);
gsError_t gsDeviceCanAccessPeer(int *canAccess, int device, int peer);
gsError_t gsDeviceEnablePeerAccess(int peer, unsigned flags);
gsError_t gsDeviceDisablePeerAccess(int peer);
gsError_t gsCtxResetPersistingL2Cache(void);
gsError_t gsProfilerStart(void);
gsError_t gsProfilerStop(void);

/* Allocation */
gsError_t gsMalloc(void **ptr, size_t bytes);
gsError_t gsMallocHost(void **ptr, size_t bytes);
gsError_t gsHostAlloc(void **ptr, size_t bytes, unsigned flags);
gsError_t gsMallocManaged(void **ptr, size_t bytes, unsigned flags GS_DEFAULT(gsMemAttachGlobal));
gsError_t gsMallocPitch(void **ptr, size_t *pitch, size_t width, size_t height);
gsError_t gsMalloc3D(gsPitchedPtr *ptr, gsExtent extent);
gsError_t gsMallocAsync(void **ptr, size_t bytes, gsStream_t stream);
gsError_t gsFree(void *ptr);
gsError_t gsFreeHost(void *ptr);
gsError_t gsFreeAsync(void *ptr, gsStream_t stream);
gsError_t gsHostRegister(void *ptr, size_t bytes, unsigned flags);
gsError_t gsHostUnregister(void *ptr);
gsError_t gsHostGetDevicePointer(void **devicePtr, void *hostPtr, unsigned flags);
gsError_t gsPointerGetAttributes(gsPointerAttributes *attributes, const void *ptr);
gsError_t gsMemGetInfo(size_t *freeBytes, size_t *totalBytes);
gsError_t gsMemPrefetchAsync(const void *ptr, size_t bytes, int device,
                             gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemAdvise(const void *ptr, size_t bytes, gsMemoryAdvise advice, int device);
gsError_t gsStreamAttachMemAsync(gsStream_t stream, void *ptr, size_t bytes GS_DEFAULT(0),
                                 unsigned flags GS_DEFAULT(gsMemAttachSingle));
gsError_t gsGetSymbolAddress(void **ptr, const void *symbol);
gsError_t gsGetSymbolSize(size_t *bytes, const void *symbol);

/* Memory pools */
gsError_t gsDeviceGetDefaultMemPool(gsMemPool_t *pool, int device);
gsError_t gsDeviceGetMemPool(gsMemPool_t *pool, int device);
gsError_t gsDeviceSetMemPool(int device, gsMemPool_t pool);
gsError_t gsMemPoolSetAccess(gsMemPool_t pool, const gsMemAccessDesc *list, size_t count);
gsError_t gsMemPoolGetAccess(gsMemAccessFlags *flags, gsMemPool_t pool, gsMemLocation *location);
gsError_t gsMemPoolCreate(gsMemPool_t *pool, const gsMemPoolProps *properties);
gsError_t gsMemPoolDestroy(gsMemPool_t pool);
gsError_t gsMemPoolSetAttribute(gsMemPool_t pool, gsMemPoolAttr attribute, void *value);
gsError_t gsMemPoolGetAttribute(gsMemPool_t pool, gsMemPoolAttr attribute, void *value);
gsError_t gsMemPoolTrimTo(gsMemPool_t pool, size_t keepBytes);
gsError_t gsMallocFromPoolAsync(void **ptr, size_t bytes, gsMemPool_t pool, gsStream_t stream);

/* Copies and fills */
gsError_t gsMemcpy(void *dst, const void *src, size_t bytes, gsMemcpyKind kind);
gsError_t gsMemcpyAsync(void *dst, const void *src, size_t bytes, gsMemcpyKind kind,
                        gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpy2D(void *dst, size_t dstPitch, const void *src, size_t srcPitch, size_t width,
                     size_t height, gsMemcpyKind kind);
gsError_t gsMemcpy2DAsync(void *dst, size_t dstPitch, const void *src, size_t srcPitch,
                          size_t width, size_t height, gsMemcpyKind kind,
                          gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpy3D(const gsMemcpy3DParms *params);
gsError_t gsMemcpy3DAsync(const gsMemcpy3DParms *params, gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t bytes);
gsError_t gsMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice, size_t bytes,
                            gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpyToSymbol(const void *symbol, const void *src, size_t bytes,
                           size_t offset GS_DEFAULT(0),
                           gsMemcpyKind kind GS_DEFAULT(gsMemcpyHostToDevice));
gsError_t gsMemcpyFromSymbol(void *dst, const void *symbol, size_t bytes,
                             size_t offset GS_DEFAULT(0),
                             gsMemcpyKind kind GS_DEFAULT(gsMemcpyDeviceToHost));
gsError_t gsMemcpyToSymbolAsync(const void *symbol, const void *src, size_t bytes, size_t offset,
                                gsMemcpyKind kind, gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t bytes, size_t offset,
                                  gsMemcpyKind kind, gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemset(void *dst, int value, size_t bytes);
gsError_t gsMemsetAsync(void *dst, int value, size_t bytes, gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemset2D(void *dst, size_t pitch, int value, size_t width, size_t height);
gsError_t gsMemset2DAsync(void *dst, size_t pitch, int value, size_t width, size_t height,
                          gsStream_t stream GS_DEFAULT(0));
gsError_t gsMemset3D(gsPitchedPtr dst, int value, gsExtent extent);
gsError_t gsMemset3DAsync(gsPitchedPtr dst, int value, gsExtent extent,
                          gsStream_t stream GS_DEFAULT(0));

/* Streams */
gsError_t gsStreamCreate(gsStream_t *stream);
gsError_t gsStreamCreateWithFlags(gsStream_t *stream, unsigned flags);
gsError_t gsStreamCreateWithPriority(gsStream_t *stream, unsigned flags, int priority);
gsError_t gsStreamDestroy(gsStream_t stream);
gsError_t gsStreamSynchronize(gsStream_t stream);
gsError_t gsStreamQuery(gsStream_t stream);
gsError_t gsStreamGetFlags(gsStream_t stream, unsigned *flags);
gsError_t gsStreamGetPriority(gsStream_t stream, int *priority);
gsError_t gsStreamGetDevice(gsStream_t stream, int *device);
gsError_t gsStreamGetId(gsStream_t stream, unsigned long long *id);
gsError_t gsStreamGetAttribute(gsStream_t stream, gsLaunchAttributeID attribute,
                               gsLaunchAttributeValue *value);
gsError_t gsStreamSetAttribute(gsStream_t stream, gsLaunchAttributeID attribute,
                               const gsLaunchAttributeValue *value);
gsError_t gsStreamWaitEvent(gsStream_t stream, gsEvent_t event, unsigned flags GS_DEFAULT(0));
gsError_t gsStreamAddCallback(gsStream_t stream, gsStreamCallback_t callback, void *userData,
                              unsigned flags);
gsError_t gsLaunchHostFunc(gsStream_t stream, gsHostFn_t function, void *userData);

/* Events */
gsError_t gsEventCreate(gsEvent_t *event);
gsError_t gsEventCreateWithFlags(gsEvent_t *event, unsigned flags);
gsError_t gsEventDestroy(gsEvent_t event);
gsError_t gsEventRecord(gsEvent_t event, gsStream_t stream GS_DEFAULT(0));
gsError_t gsEventRecordWithFlags(gsEvent_t event, gsStream_t stream GS_DEFAULT(0),
                                 unsigned flags GS_DEFAULT(0));
gsError_t gsEventSynchronize(gsEvent_t event);
gsError_t gsEventQuery(gsEvent_t event);
gsError_t gsEventElapsedTime(float *milliseconds, gsEvent_t start, gsEvent_t end);

/* Kernels */
gsError_t gsLaunchKernel(const void *func, dim3 grid, dim3 block, void **args, size_t sharedBytes,
                         gsStream_t stream);
gsError_t gsLaunchCooperativeKernel(const void *func, dim3 grid, dim3 block, void **args,
                                    size_t sharedBytes, gsStream_t stream);
gsError_t gsLaunchKernelExC(const gsLaunchConfig_t *config, const void *func, void **args);
gsError_t gsGetFuncBySymbol(gsFunction_t *function, const void *func);
gsError_t gsFuncGetName(const char **name, const void *func);
gsError_t gsFuncGetAttributes(gsFuncAttributes *attributes, const void *func);
gsError_t gsFuncSetAttribute(const void *func, gsFuncAttribute attribute, int value);
gsError_t gsFuncSetCacheConfig(const void *func, gsFuncCache config);
gsError_t gsFuncSetSharedMemConfig(const void *func, gsSharedMemConfig config);
gsError_t gsOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *func, int blockSize,
                                                      size_t sharedBytes);
gsError_t gsOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, const void *func,
                                           size_t sharedBytes, int blockSizeLimit);

GS_END_C

#endif
