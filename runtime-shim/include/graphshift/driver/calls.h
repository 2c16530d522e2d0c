/* The driver calls around graphs: contexts, modules, memory, streams, events and launches. */
#ifndef GRAPHSHIFT_DRIVER_CALLS_H
#define GRAPHSHIFT_DRIVER_CALLS_H

#include "types.h"

GS_BEGIN_C

/* Start-up, errors and devices */
GSresult gsDrvInit(unsigned flags);
GSresult gsDrvDriverGetVersion(int *version);
GSresult gsDrvGetErrorName(GSresult error, const char **name);
GSresult gsDrvGetErrorString(GSresult error, const char **text);
GSresult gsDrvDeviceGet(GSdevice *device, int ordinal);
GSresult gsDrvDeviceGetCount(int *count);
GSresult gsDrvDeviceGetName(char *name, int capacity, GSdevice device);
GSresult gsDrvDeviceGetUuid(GSuuid *uuid, GSdevice device);
GSresult gsDrvDeviceGetAttribute(int *value, GSdevice_attribute attribute, GSdevice device);
GSresult gsDrvDeviceComputeCapability(int *major, int *minor, GSdevice device);
GSresult gsDrvDeviceTotalMem(size_t *bytes, GSdevice device);
GSresult gsDrvDeviceGetPCIBusId(char *id, int capacity, GSdevice device);
GSresult gsDrvDeviceGetByPCIBusId(GSdevice *device, const char *id);
GSresult gsDrvDeviceGetP2PAttribute(int *value, GSdevice_P2PAttribute attribute, GSdevice device,
                                    GSdevice peer);
GSresult gsDrvDeviceCanAccessPeer(int *canAccess, GSdevice device, GSdevice peer);

/* Contexts: each names a device, and all contexts of a device share its memory and streams. */
GSresult gsDrvDevicePrimaryCtxRetain(GScontext *context, GSdevice device);
GSresult gsDrvDevicePrimaryCtxRelease(GSdevice device);
GSresult gsDrvCtxCreate(GScontext *context, unsigned flags, GSdevice device);
GSresult gsDrvCtxDestroy(GScontext context);
GSresult gsDrvCtxGetCurrent(GScontext *context);
GSresult gsDrvCtxSetCurrent(GScontext context);
GSresult gsDrvCtxPushCurrent(GScontext context);
GSresult gsDrvCtxPopCurrent(GScontext *context);
GSresult gsDrvCtxGetDevice(GSdevice *device);
GSresult gsDrvCtxSynchronize(void);
GSresult gsDrvCtxSetLimit(GSlimit limit, size_t value);
GSresult gsDrvCtxGetLimit(size_t *value, GSlimit limit);
GSresult gsDrvCtxGetStreamPriorityRange(int *least, int *greatest);
GSresult gsDrvCtxEnablePeerAccess(GScontext peer, unsigned flags);
GSresult gsDrvCtxDisablePeerAccess(GScontext peer);

/* Modules: the image is not read. Names are looked up among the kernels and device variables that
 * are linked into the program. */
GSresult gsDrvModuleLoad(GSmodule *module, const char *path);
GSresult gsDrvModuleLoadData(GSmodule *module, const void *image);
GSresult gsDrvModuleLoadDataEx(GSmodule *module, const void *image, unsigned optionCount,
                               GSjit_option *options, void **optionValues);
GSresult gsDrvModuleLoadFatBinary(GSmodule *module, const void *image);
GSresult gsDrvModuleUnload(GSmodule module);
GSresult gsDrvModuleGetFunction(GSfunction *function, GSmodule module, const char *name);
GSresult gsDrvModuleGetGlobal(GSdeviceptr *ptr, size_t *bytes, GSmodule module, const char *name);

/* Kernels */
GSresult gsDrvLaunchKernel(GSfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                           unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                           GSstream stream, void **args, void **extra);
GSresult gsDrvLaunchCooperativeKernel(GSfunction function, unsigned gridX, unsigned gridY,
                                      unsigned gridZ, unsigned blockX, unsigned blockY,
                                      unsigned blockZ, unsigned sharedBytes, GSstream stream,
                                      void **args);
GSresult gsDrvLaunchKernelEx(const GSlaunchConfig *config, GSfunction function, void **args,
                             void **extra);
GSresult gsDrvLaunchHostFunc(GSstream stream, GShostFn function, void *userData);
GSresult gsDrvFuncGetName(const char **name, GSfunction function);
GSresult gsDrvFuncGetAttribute(int *value, GSfunction_attribute attribute, GSfunction function);
GSresult gsDrvFuncSetAttribute(GSfunction function, GSfunction_attribute attribute, int value);
GSresult gsDrvFuncSetCacheConfig(GSfunction function, GSfunc_cache config);
GSresult gsDrvOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, GSfunction function,
                                                        int blockSize, size_t sharedBytes);
GSresult gsDrvOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, GSfunction function,
                                             GSoccupancyB2DSize sharedBytesFor, size_t sharedBytes,
                                             int blockSizeLimit);

/* Allocation */
GSresult gsDrvMemAlloc(GSdeviceptr *ptr, size_t bytes);
GSresult gsDrvMemAllocPitch(GSdeviceptr *ptr, size_t *pitch, size_t width, size_t height,
                            unsigned elementSize);
GSresult gsDrvMemAllocManaged(GSdeviceptr *ptr, size_t bytes, unsigned flags);
GSresult gsDrvMemAllocAsync(GSdeviceptr *ptr, size_t bytes, GSstream stream);
GSresult gsDrvMemAllocHost(void **ptr, size_t bytes);
GSresult gsDrvMemHostAlloc(void **ptr, size_t bytes, unsigned flags);
GSresult gsDrvMemFree(GSdeviceptr ptr);
GSresult gsDrvMemFreeAsync(GSdeviceptr ptr, GSstream stream);
GSresult gsDrvMemFreeHost(void *ptr);
GSresult gsDrvMemHostRegister(void *ptr, size_t bytes, unsigned flags);
GSresult gsDrvMemHostUnregister(void *ptr);
GSresult gsDrvMemHostGetDevicePointer(GSdeviceptr *devicePtr, void *hostPtr, unsigned flags);
GSresult gsDrvMemGetInfo(size_t *freeBytes, size_t *totalBytes);
GSresult gsDrvMemGetAddressRange(GSdeviceptr *base, size_t *bytes, GSdeviceptr ptr);
GSresult gsDrvPointerGetAttribute(void *value, GSpointer_attribute attribute, GSdeviceptr ptr);

/* Copies and fills */
GSresult gsDrvMemcpy(GSdeviceptr dst, GSdeviceptr src, size_t bytes);
GSresult gsDrvMemcpyAsync(GSdeviceptr dst, GSdeviceptr src, size_t bytes, GSstream stream);
GSresult gsDrvMemcpyHtoD(GSdeviceptr dst, const void *src, size_t bytes);
GSresult gsDrvMemcpyHtoDAsync(GSdeviceptr dst, const void *src, size_t bytes, GSstream stream);
GSresult gsDrvMemcpyDtoH(void *dst, GSdeviceptr src, size_t bytes);
GSresult gsDrvMemcpyDtoHAsync(void *dst, GSdeviceptr src, size_t bytes, GSstream stream);
GSresult gsDrvMemcpyDtoD(GSdeviceptr dst, GSdeviceptr src, size_t bytes);
GSresult gsDrvMemcpyDtoDAsync(GSdeviceptr dst, GSdeviceptr src, size_t bytes, GSstream stream);
GSresult gsDrvMemcpy2D(const GS_MEMCPY2D *params);
GSresult gsDrvMemcpy2DAsync(const GS_MEMCPY2D *params, GSstream stream);
GSresult gsDrvMemcpy3D(const GS_MEMCPY3D *params);
GSresult gsDrvMemcpy3DAsync(const GS_MEMCPY3D *params, GSstream stream);
GSresult gsDrvMemsetD8(GSdeviceptr dst, unsigned char value, size_t count);
GSresult gsDrvMemsetD8Async(GSdeviceptr dst, unsigned char value, size_t count, GSstream stream);
GSresult gsDrvMemsetD16(GSdeviceptr dst, unsigned short value, size_t count);
GSresult gsDrvMemsetD16Async(GSdeviceptr dst, unsigned short value, size_t count, GSstream stream);
GSresult gsDrvMemsetD32(GSdeviceptr dst, unsigned value, size_t count);
GSresult gsDrvMemsetD32Async(GSdeviceptr dst, unsigned value, size_t count, GSstream stream);

/* Streams and events */
GSresult gsDrvStreamCreate(GSstream *stream, unsigned flags);
GSresult gsDrvStreamCreateWithPriority(GSstream *stream, unsigned flags, int priority);
GSresult gsDrvStreamDestroy(GSstream stream);
GSresult gsDrvStreamSynchronize(GSstream stream);
GSresult gsDrvStreamQuery(GSstream stream);
GSresult gsDrvStreamGetFlags(GSstream stream, unsigned *flags);
GSresult gsDrvStreamGetPriority(GSstream stream, int *priority);
GSresult gsDrvStreamGetCtx(GSstream stream, GScontext *context);
GSresult gsDrvStreamWaitEvent(GSstream stream, GSevent event, unsigned flags);
GSresult gsDrvStreamAddCallback(GSstream stream, GSstreamCallback callback, void *userData,
                                unsigned flags);
GSresult gsDrvEventCreate(GSevent *event, unsigned flags);
GSresult gsDrvEventDestroy(GSevent event);
GSresult gsDrvEventRecord(GSevent event, GSstream stream);
GSresult gsDrvEventRecordWithFlags(GSevent event, GSstream stream, unsigned flags);
GSresult gsDrvEventSynchronize(GSevent event);
GSresult gsDrvEventQuery(GSevent event);
GSresult gsDrvEventElapsedTime(float *milliseconds, GSevent start, GSevent end);

GS_END_C

#endif
