// C++ forms of the runtime calls, which take typed pointers, kernels and device variables.
#ifndef GRAPHSHIFT_RUNTIME_TYPED_CALLS_HPP
#define GRAPHSHIFT_RUNTIME_TYPED_CALLS_HPP

#include "calls.h"
#include "graph_calls.h"

#include <utility>

namespace gs {
namespace detail {

template <class T> void **untyped(T **ptr) { return (void **)(void *)ptr; }

template <class T> const void *symbol_address(const T &symbol) {
  return (const void *)__builtin_addressof(symbol);
}

template <class... Args>
gsError_t launch_values(const gsLaunchConfig_t *config, const void *func, Args &&...args) {
  void *pointers[] = {(void *)__builtin_addressof(args)..., nullptr};
  return gsLaunchKernelExC(config, func, pointers);
}

template <class T> T convert_to(T value) { return value; }

} // namespace detail
} // namespace gs

// Called by a kernel. A handle is the address of its value, in memory that the host reads too.
inline void gsGraphSetConditional(gsGraphConditionalHandle handle, unsigned value) {
  *reinterpret_cast<volatile unsigned *>(handle) = value;
}

inline gsError_t gsEventCreate(gsEvent_t *event, unsigned flags) {
  return gsEventCreateWithFlags(event, flags);
}

// Allocation

template <class T> gsError_t gsMalloc(T **ptr, size_t bytes) {
  return gsMalloc(gs::detail::untyped(ptr), bytes);
}
template <class T> gsError_t gsMallocHost(T **ptr, size_t bytes, unsigned flags = 0) {
  return gsHostAlloc(gs::detail::untyped(ptr), bytes, flags);
}
template <class T> gsError_t gsHostAlloc(T **ptr, size_t bytes, unsigned flags) {
  return gsHostAlloc(gs::detail::untyped(ptr), bytes, flags);
}
template <class T>
gsError_t gsMallocManaged(T **ptr, size_t bytes, unsigned flags = gsMemAttachGlobal) {
  return gsMallocManaged(gs::detail::untyped(ptr), bytes, flags);
}
template <class T> gsError_t gsMallocPitch(T **ptr, size_t *pitch, size_t width, size_t height) {
  return gsMallocPitch(gs::detail::untyped(ptr), pitch, width, height);
}
template <class T> gsError_t gsMallocAsync(T **ptr, size_t bytes, gsStream_t stream) {
  return gsMallocAsync(gs::detail::untyped(ptr), bytes, stream);
}
template <class T>
gsError_t gsMallocAsync(T **ptr, size_t bytes, gsMemPool_t pool, gsStream_t stream) {
  return gsMallocFromPoolAsync(gs::detail::untyped(ptr), bytes, pool, stream);
}
template <class T>
gsError_t gsMallocFromPoolAsync(T **ptr, size_t bytes, gsMemPool_t pool, gsStream_t stream) {
  return gsMallocFromPoolAsync(gs::detail::untyped(ptr), bytes, pool, stream);
}
template <class T> gsError_t gsHostGetDevicePointer(T **devicePtr, void *hostPtr, unsigned flags) {
  return gsHostGetDevicePointer(gs::detail::untyped(devicePtr), hostPtr, flags);
}
inline gsError_t gsMemPrefetchAsync(const void *ptr, size_t bytes, gsMemLocation location, unsigned,
                                    gsStream_t stream = 0) {
  return gsMemPrefetchAsync(
      ptr, bytes, location.type == gsMemLocationTypeDevice ? location.id : gsCpuDeviceId, stream);
}
inline gsError_t gsMemAdvise(const void *ptr, size_t bytes, gsMemoryAdvise advice,
                             gsMemLocation location) {
  return gsMemAdvise(ptr, bytes, advice,
                     location.type == gsMemLocationTypeDevice ? location.id : gsCpuDeviceId);
}

// Device variables

template <class T> gsError_t gsGetSymbolAddress(void **ptr, const T &symbol) {
  return gsGetSymbolAddress(ptr, gs::detail::symbol_address(symbol));
}
template <class T> gsError_t gsGetSymbolSize(size_t *bytes, const T &symbol) {
  return gsGetSymbolSize(bytes, gs::detail::symbol_address(symbol));
}
template <class T>
gsError_t gsMemcpyToSymbol(const T &symbol, const void *src, size_t bytes, size_t offset = 0,
                           gsMemcpyKind kind = gsMemcpyHostToDevice) {
  return gsMemcpyToSymbol(gs::detail::symbol_address(symbol), src, bytes, offset, kind);
}
template <class T>
gsError_t gsMemcpyFromSymbol(void *dst, const T &symbol, size_t bytes, size_t offset = 0,
                             gsMemcpyKind kind = gsMemcpyDeviceToHost) {
  return gsMemcpyFromSymbol(dst, gs::detail::symbol_address(symbol), bytes, offset, kind);
}
template <class T>
gsError_t gsMemcpyToSymbolAsync(const T &symbol, const void *src, size_t bytes, size_t offset = 0,
                                gsMemcpyKind kind = gsMemcpyHostToDevice, gsStream_t stream = 0) {
  return gsMemcpyToSymbolAsync(gs::detail::symbol_address(symbol), src, bytes, offset, kind,
                               stream);
}
template <class T>
gsError_t gsMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t bytes, size_t offset = 0,
                                  gsMemcpyKind kind = gsMemcpyDeviceToHost, gsStream_t stream = 0) {
  return gsMemcpyFromSymbolAsync(dst, gs::detail::symbol_address(symbol), bytes, offset, kind,
                                 stream);
}
template <class T>
gsError_t gsGraphAddMemcpyNodeToSymbol(gsGraphNode_t *node, gsGraph_t graph,
                                       const gsGraphNode_t *dependencies, size_t dependencyCount,
                                       const T &symbol, const void *src, size_t bytes,
                                       size_t offset, gsMemcpyKind kind) {
  return gsGraphAddMemcpyNodeToSymbol(node, graph, dependencies, dependencyCount,
                                      gs::detail::symbol_address(symbol), src, bytes, offset, kind);
}
template <class T>
gsError_t gsGraphAddMemcpyNodeFromSymbol(gsGraphNode_t *node, gsGraph_t graph,
                                         const gsGraphNode_t *dependencies, size_t dependencyCount,
                                         void *dst, const T &symbol, size_t bytes, size_t offset,
                                         gsMemcpyKind kind) {
  return gsGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, dependencyCount, dst,
                                        gs::detail::symbol_address(symbol), bytes, offset, kind);
}
template <class T>
gsError_t gsGraphMemcpyNodeSetParamsToSymbol(gsGraphNode_t node, const T &symbol, const void *src,
                                             size_t bytes, size_t offset, gsMemcpyKind kind) {
  return gsGraphMemcpyNodeSetParamsToSymbol(node, gs::detail::symbol_address(symbol), src, bytes,
                                            offset, kind);
}
template <class T>
gsError_t gsGraphMemcpyNodeSetParamsFromSymbol(gsGraphNode_t node, void *dst, const T &symbol,
                                               size_t bytes, size_t offset, gsMemcpyKind kind) {
  return gsGraphMemcpyNodeSetParamsFromSymbol(node, dst, gs::detail::symbol_address(symbol), bytes,
                                              offset, kind);
}
template <class T>
gsError_t gsGraphExecMemcpyNodeSetParamsToSymbol(gsGraphExec_t exec, gsGraphNode_t node,
                                                 const T &symbol, const void *src, size_t bytes,
                                                 size_t offset, gsMemcpyKind kind) {
  return gsGraphExecMemcpyNodeSetParamsToSymbol(exec, node, gs::detail::symbol_address(symbol), src,
                                                bytes, offset, kind);
}
template <class T>
gsError_t gsGraphExecMemcpyNodeSetParamsFromSymbol(gsGraphExec_t exec, gsGraphNode_t node,
                                                   void *dst, const T &symbol, size_t bytes,
                                                   size_t offset, gsMemcpyKind kind) {
  return gsGraphExecMemcpyNodeSetParamsFromSymbol(
      exec, node, dst, gs::detail::symbol_address(symbol), bytes, offset, kind);
}

// Kernels

template <class T>
gsError_t gsLaunchKernel(T *func, dim3 grid, dim3 block, void **args, size_t sharedBytes = 0,
                         gsStream_t stream = 0) {
  return gsLaunchKernel((const void *)func, grid, block, args, sharedBytes, stream);
}
template <class T>
gsError_t gsLaunchCooperativeKernel(T *func, dim3 grid, dim3 block, void **args,
                                    size_t sharedBytes = 0, gsStream_t stream = 0) {
  return gsLaunchCooperativeKernel((const void *)func, grid, block, args, sharedBytes, stream);
}
template <class... Params, class... Args>
gsError_t gsLaunchKernelEx(const gsLaunchConfig_t *config, void (*func)(Params...),
                           Args &&...args) {
  return gs::detail::launch_values(config, (const void *)func,
                                   gs::detail::convert_to<Params>(std::forward<Args>(args))...);
}
template <class T> gsError_t gsFuncGetName(const char **name, T *func) {
  return gsFuncGetName(name, (const void *)func);
}
template <class T> gsError_t gsFuncGetAttributes(gsFuncAttributes *attributes, T *func) {
  return gsFuncGetAttributes(attributes, (const void *)func);
}
template <class T> gsError_t gsFuncSetAttribute(T *func, gsFuncAttribute attribute, int value) {
  return gsFuncSetAttribute((const void *)func, attribute, value);
}
template <class T> gsError_t gsFuncSetCacheConfig(T *func, gsFuncCache config) {
  return gsFuncSetCacheConfig((const void *)func, config);
}
template <class T> gsError_t gsFuncSetSharedMemConfig(T *func, gsSharedMemConfig config) {
  return gsFuncSetSharedMemConfig((const void *)func, config);
}
template <class T>
gsError_t gsOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T *func, int blockSize,
                                                      size_t sharedBytes) {
  return gsOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)func, blockSize,
                                                     sharedBytes);
}
template <class T>
gsError_t gsOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, T *func,
                                           size_t sharedBytes = 0, int blockSizeLimit = 0) {
  return gsOccupancyMaxPotentialBlockSize(minGridSize, blockSize, (const void *)func, sharedBytes,
                                          blockSizeLimit);
}

#endif
