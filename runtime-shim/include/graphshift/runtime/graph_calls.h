/* Graphs, executable graphs and stream capture, with the signatures of CUDA 13. */
#ifndef GRAPHSHIFT_RUNTIME_GRAPH_CALLS_H
#define GRAPHSHIFT_RUNTIME_GRAPH_CALLS_H

#include "graph_types.h"

GS_BEGIN_C

/* Graphs and their topology */
gsError_t gsGraphCreate(gsGraph_t *graph, unsigned flags);
gsError_t gsGraphDestroy(gsGraph_t graph);
gsError_t gsGraphClone(gsGraph_t *clone, gsGraph_t original);
gsError_t gsGraphNodeFindInClone(gsGraphNode_t *found, gsGraphNode_t original, gsGraph_t clone);
gsError_t gsGraphDestroyNode(gsGraphNode_t node);
gsError_t gsGraphNodeGetType(gsGraphNode_t node, gsGraphNodeType *type);
gsError_t gsGraphGetNodes(gsGraph_t graph, gsGraphNode_t *nodes, size_t *count);
gsError_t gsGraphGetRootNodes(gsGraph_t graph, gsGraphNode_t *nodes, size_t *count);
gsError_t gsGraphGetEdges(gsGraph_t graph, gsGraphNode_t *from, gsGraphNode_t *to,
                          gsGraphEdgeData *edgeData, size_t *count);
gsError_t gsGraphNodeGetDependencies(gsGraphNode_t node, gsGraphNode_t *nodes,
                                     gsGraphEdgeData *edgeData, size_t *count);
gsError_t gsGraphNodeGetDependentNodes(gsGraphNode_t node, gsGraphNode_t *nodes,
                                       gsGraphEdgeData *edgeData, size_t *count);
gsError_t gsGraphAddDependencies(gsGraph_t graph, const gsGraphNode_t *from,
                                 const gsGraphNode_t *to, const gsGraphEdgeData *edgeData,
                                 size_t count);
gsError_t gsGraphRemoveDependencies(gsGraph_t graph, const gsGraphNode_t *from,
                                    const gsGraphNode_t *to, const gsGraphEdgeData *edgeData,
                                    size_t count);
gsError_t gsGraphDebugDotPrint(gsGraph_t graph, const char *path, unsigned flags);

/* Kernel nodes */
gsError_t gsGraphAddKernelNode(gsGraphNode_t *node, gsGraph_t graph,
                               const gsGraphNode_t *dependencies, size_t dependencyCount,
                               const gsKernelNodeParams *params);
gsError_t gsGraphKernelNodeGetParams(gsGraphNode_t node, gsKernelNodeParams *params);
gsError_t gsGraphKernelNodeSetParams(gsGraphNode_t node, const gsKernelNodeParams *params);
gsError_t gsGraphExecKernelNodeSetParams(gsGraphExec_t exec, gsGraphNode_t node,
                                         const gsKernelNodeParams *params);
gsError_t gsGraphKernelNodeGetAttribute(gsGraphNode_t node, gsLaunchAttributeID attribute,
                                        gsLaunchAttributeValue *value);
gsError_t gsGraphKernelNodeSetAttribute(gsGraphNode_t node, gsLaunchAttributeID attribute,
                                        const gsLaunchAttributeValue *value);
gsError_t gsGraphKernelNodeCopyAttributes(gsGraphNode_t dst, gsGraphNode_t src);

/* Memcpy nodes */
gsError_t gsGraphAddMemcpyNode(gsGraphNode_t *node, gsGraph_t graph,
                               const gsGraphNode_t *dependencies, size_t dependencyCount,
                               const gsMemcpy3DParms *params);
gsError_t gsGraphMemcpyNodeGetParams(gsGraphNode_t node, gsMemcpy3DParms *params);
gsError_t gsGraphMemcpyNodeSetParams(gsGraphNode_t node, const gsMemcpy3DParms *params);
gsError_t gsGraphExecMemcpyNodeSetParams(gsGraphExec_t exec, gsGraphNode_t node,
                                         const gsMemcpy3DParms *params);
gsError_t gsGraphAddMemcpyNode1D(gsGraphNode_t *node, gsGraph_t graph,
                                 const gsGraphNode_t *dependencies, size_t dependencyCount,
                                 void *dst, const void *src, size_t bytes, gsMemcpyKind kind);
gsError_t gsGraphMemcpyNodeSetParams1D(gsGraphNode_t node, void *dst, const void *src, size_t bytes,
                                       gsMemcpyKind kind);
gsError_t gsGraphExecMemcpyNodeSetParams1D(gsGraphExec_t exec, gsGraphNode_t node, void *dst,
                                           const void *src, size_t bytes, gsMemcpyKind kind);
gsError_t gsGraphAddMemcpyNodeToSymbol(gsGraphNode_t *node, gsGraph_t graph,
                                       const gsGraphNode_t *dependencies, size_t dependencyCount,
                                       const void *symbol, const void *src, size_t bytes,
                                       size_t offset, gsMemcpyKind kind);
gsError_t gsGraphMemcpyNodeSetParamsToSymbol(gsGraphNode_t node, const void *symbol,
                                             const void *src, size_t bytes, size_t offset,
                                             gsMemcpyKind kind);
gsError_t gsGraphExecMemcpyNodeSetParamsToSymbol(gsGraphExec_t exec, gsGraphNode_t node,
                                                 const void *symbol, const void *src, size_t bytes,
                                                 size_t offset, gsMemcpyKind kind);
gsError_t gsGraphAddMemcpyNodeFromSymbol(gsGraphNode_t *node, gsGraph_t graph,
                                         const gsGraphNode_t *dependencies, size_t dependencyCount,
                                         void *dst, const void *symbol, size_t bytes, size_t offset,
                                         gsMemcpyKind kind);
gsError_t gsGraphMemcpyNodeSetParamsFromSymbol(gsGraphNode_t node, void *dst, const void *symbol,
                                               size_t bytes, size_t offset, gsMemcpyKind kind);
gsError_t gsGraphExecMemcpyNodeSetParamsFromSymbol(gsGraphExec_t exec, gsGraphNode_t node,
                                                   void *dst, const void *symbol, size_t bytes,
                                                   size_t offset, gsMemcpyKind kind);

/* Memset nodes */
gsError_t gsGraphAddMemsetNode(gsGraphNode_t *node, gsGraph_t graph,
                               const gsGraphNode_t *dependencies, size_t dependencyCount,
                               const gsMemsetParams *params);
gsError_t gsGraphMemsetNodeGetParams(gsGraphNode_t node, gsMemsetParams *params);
gsError_t gsGraphMemsetNodeSetParams(gsGraphNode_t node, const gsMemsetParams *params);
gsError_t gsGraphExecMemsetNodeSetParams(gsGraphExec_t exec, gsGraphNode_t node,
                                         const gsMemsetParams *params);

/* Host, empty and child nodes */
gsError_t gsGraphAddHostNode(gsGraphNode_t *node, gsGraph_t graph,
                             const gsGraphNode_t *dependencies, size_t dependencyCount,
                             const gsHostNodeParams *params);
gsError_t gsGraphHostNodeGetParams(gsGraphNode_t node, gsHostNodeParams *params);
gsError_t gsGraphHostNodeSetParams(gsGraphNode_t node, const gsHostNodeParams *params);
gsError_t gsGraphExecHostNodeSetParams(gsGraphExec_t exec, gsGraphNode_t node,
                                       const gsHostNodeParams *params);
gsError_t gsGraphAddEmptyNode(gsGraphNode_t *node, gsGraph_t graph,
                              const gsGraphNode_t *dependencies, size_t dependencyCount);
gsError_t gsGraphAddChildGraphNode(gsGraphNode_t *node, gsGraph_t graph,
                                   const gsGraphNode_t *dependencies, size_t dependencyCount,
                                   gsGraph_t child);
gsError_t gsGraphChildGraphNodeGetGraph(gsGraphNode_t node, gsGraph_t *child);
gsError_t gsGraphExecChildGraphNodeSetParams(gsGraphExec_t exec, gsGraphNode_t node,
                                             gsGraph_t child);

/* Event nodes */
gsError_t gsGraphAddEventRecordNode(gsGraphNode_t *node, gsGraph_t graph,
                                    const gsGraphNode_t *dependencies, size_t dependencyCount,
                                    gsEvent_t event);
gsError_t gsGraphEventRecordNodeGetEvent(gsGraphNode_t node, gsEvent_t *event);
gsError_t gsGraphEventRecordNodeSetEvent(gsGraphNode_t node, gsEvent_t event);
gsError_t gsGraphExecEventRecordNodeSetEvent(gsGraphExec_t exec, gsGraphNode_t node,
                                             gsEvent_t event);
gsError_t gsGraphAddEventWaitNode(gsGraphNode_t *node, gsGraph_t graph,
                                  const gsGraphNode_t *dependencies, size_t dependencyCount,
                                  gsEvent_t event);
gsError_t gsGraphEventWaitNodeGetEvent(gsGraphNode_t node, gsEvent_t *event);
gsError_t gsGraphEventWaitNodeSetEvent(gsGraphNode_t node, gsEvent_t event);
gsError_t gsGraphExecEventWaitNodeSetEvent(gsGraphExec_t exec, gsGraphNode_t node, gsEvent_t event);

/* Allocation nodes */
gsError_t gsGraphAddMemAllocNode(gsGraphNode_t *node, gsGraph_t graph,
                                 const gsGraphNode_t *dependencies, size_t dependencyCount,
                                 gsMemAllocNodeParams *params);
gsError_t gsGraphMemAllocNodeGetParams(gsGraphNode_t node, gsMemAllocNodeParams *params);
gsError_t gsGraphAddMemFreeNode(gsGraphNode_t *node, gsGraph_t graph,
                                const gsGraphNode_t *dependencies, size_t dependencyCount,
                                void *ptr);
gsError_t gsGraphMemFreeNodeGetParams(gsGraphNode_t node, void *ptr);
gsError_t gsDeviceGetGraphMemAttribute(int device, gsGraphMemAttributeType attribute, void *value);
gsError_t gsDeviceSetGraphMemAttribute(int device, gsGraphMemAttributeType attribute, void *value);
gsError_t gsDeviceGraphMemTrim(int device);

/* Nodes of any type, conditional ones among them */
gsError_t gsGraphAddNode(gsGraphNode_t *node, gsGraph_t graph, const gsGraphNode_t *dependencies,
                         const gsGraphEdgeData *edgeData, size_t dependencyCount,
                         gsGraphNodeParams *params);
gsError_t gsGraphNodeSetParams(gsGraphNode_t node, gsGraphNodeParams *params);
gsError_t gsGraphExecNodeSetParams(gsGraphExec_t exec, gsGraphNode_t node,
                                   gsGraphNodeParams *params);
gsError_t gsGraphConditionalHandleCreate(gsGraphConditionalHandle *handle, gsGraph_t graph,
                                         unsigned defaultValue GS_DEFAULT(0),
                                         unsigned flags GS_DEFAULT(0));

/* Executable graphs */
gsError_t gsGraphInstantiate(gsGraphExec_t *exec, gsGraph_t graph,
                             unsigned long long flags GS_DEFAULT(0));
gsError_t gsGraphInstantiateWithFlags(gsGraphExec_t *exec, gsGraph_t graph,
                                      unsigned long long flags GS_DEFAULT(0));
gsError_t gsGraphInstantiateWithParams(gsGraphExec_t *exec, gsGraph_t graph,
                                       gsGraphInstantiateParams *params);
gsError_t gsGraphExecGetFlags(gsGraphExec_t exec, unsigned long long *flags);
gsError_t gsGraphExecUpdate(gsGraphExec_t exec, gsGraph_t graph, gsGraphExecUpdateResultInfo *info);
gsError_t gsGraphNodeSetEnabled(gsGraphExec_t exec, gsGraphNode_t node, unsigned enabled);
gsError_t gsGraphNodeGetEnabled(gsGraphExec_t exec, gsGraphNode_t node, unsigned *enabled);
gsError_t gsGraphUpload(gsGraphExec_t exec, gsStream_t stream);
gsError_t gsGraphLaunch(gsGraphExec_t exec, gsStream_t stream);
gsError_t gsGraphExecDestroy(gsGraphExec_t exec);

/* Stream capture */
gsError_t gsStreamBeginCapture(gsStream_t stream, gsStreamCaptureMode mode);
gsError_t gsStreamBeginCaptureToGraph(gsStream_t stream, gsGraph_t graph,
                                      const gsGraphNode_t *dependencies,
                                      const gsGraphEdgeData *edgeData, size_t dependencyCount,
                                      gsStreamCaptureMode mode);
gsError_t gsStreamEndCapture(gsStream_t stream, gsGraph_t *graph);
gsError_t gsStreamIsCapturing(gsStream_t stream, gsStreamCaptureStatus *status);
gsError_t gsStreamGetCaptureInfo(gsStream_t stream, gsStreamCaptureStatus *status,
                                 unsigned long long *id, gsGraph_t *graph,
                                 const gsGraphNode_t **dependencies,
                                 const gsGraphEdgeData **edgeData, size_t *dependencyCount);
gsError_t gsStreamUpdateCaptureDependencies(gsStream_t stream, gsGraphNode_t *dependencies,
                                            const gsGraphEdgeData *edgeData, size_t dependencyCount,
                                            unsigned flags GS_DEFAULT(0));
gsError_t gsThreadExchangeStreamCaptureMode(gsStreamCaptureMode *mode);

/* User objects */
gsError_t gsUserObjectCreate(gsUserObject_t *object, void *data, gsHostFn_t destroy,
                             unsigned references, unsigned flags);
gsError_t gsUserObjectRetain(gsUserObject_t object, unsigned count GS_DEFAULT(1));
gsError_t gsUserObjectRelease(gsUserObject_t object, unsigned count GS_DEFAULT(1));
gsError_t gsGraphRetainUserObject(gsGraph_t graph, gsUserObject_t object,
                                  unsigned count GS_DEFAULT(1), unsigned flags GS_DEFAULT(0));
gsError_t gsGraphReleaseUserObject(gsGraph_t graph, gsUserObject_t object,
                                   unsigned count GS_DEFAULT(1));

/* SYCL has no counterpart of these nodes: each call returns "not supported". */
gsError_t gsGraphAddExternalSemaphoresSignalNode(gsGraphNode_t *node, gsGraph_t graph,
                                                 const gsGraphNode_t *dependencies,
                                                 size_t dependencyCount,
                                                 const gsExternalSemaphoreSignalNodeParams *params);
gsError_t gsGraphExternalSemaphoresSignalNodeGetParams(gsGraphNode_t node,
                                                       gsExternalSemaphoreSignalNodeParams *params);
gsError_t
gsGraphExternalSemaphoresSignalNodeSetParams(gsGraphNode_t node,
                                             const gsExternalSemaphoreSignalNodeParams *params);
gsError_t
gsGraphExecExternalSemaphoresSignalNodeSetParams(gsGraphExec_t exec, gsGraphNode_t node,
                                                 const gsExternalSemaphoreSignalNodeParams *params);
gsError_t gsGraphAddExternalSemaphoresWaitNode(gsGraphNode_t *node, gsGraph_t graph,
                                               const gsGraphNode_t *dependencies,
                                               size_t dependencyCount,
                                               const gsExternalSemaphoreWaitNodeParams *params);
gsError_t gsGraphExternalSemaphoresWaitNodeGetParams(gsGraphNode_t node,
                                                     gsExternalSemaphoreWaitNodeParams *params);
gsError_t
gsGraphExternalSemaphoresWaitNodeSetParams(gsGraphNode_t node,
                                           const gsExternalSemaphoreWaitNodeParams *params);
gsError_t
gsGraphExecExternalSemaphoresWaitNodeSetParams(gsGraphExec_t exec, gsGraphNode_t node,
                                               const gsExternalSemaphoreWaitNodeParams *params);

GS_END_C

#endif
