/* The driver's graph and capture calls, with the signatures of CUDA 13. They work on the same
 * objects as the runtime's. */
#ifndef GRAPHSHIFT_DRIVER_GRAPH_CALLS_H
#define GRAPHSHIFT_DRIVER_GRAPH_CALLS_H

#include "graph_types.h"

GS_BEGIN_C

/* Graphs and their topology */
GSresult gsDrvGraphCreate(GSgraph *graph, unsigned flags);
GSresult gsDrvGraphDestroy(GSgraph graph);
GSresult gsDrvGraphClone(GSgraph *clone, GSgraph original);
GSresult gsDrvGraphNodeFindInClone(GSgraphNode *found, GSgraphNode original, GSgraph clone);
GSresult gsDrvGraphDestroyNode(GSgraphNode node);
GSresult gsDrvGraphNodeGetType(GSgraphNode node, GSgraphNodeType *type);
GSresult gsDrvGraphGetNodes(GSgraph graph, GSgraphNode *nodes, size_t *count);
GSresult gsDrvGraphGetRootNodes(GSgraph graph, GSgraphNode *nodes, size_t *count);
GSresult gsDrvGraphGetEdges(GSgraph graph, GSgraphNode *from, GSgraphNode *to,
                            GSgraphEdgeData *edgeData, size_t *count);
GSresult gsDrvGraphNodeGetDependencies(GSgraphNode node, GSgraphNode *nodes,
                                       GSgraphEdgeData *edgeData, size_t *count);
GSresult gsDrvGraphNodeGetDependentNodes(GSgraphNode node, GSgraphNode *nodes,
                                         GSgraphEdgeData *edgeData, size_t *count);
GSresult gsDrvGraphAddDependencies(GSgraph graph, const GSgraphNode *from, const GSgraphNode *to,
                                   const GSgraphEdgeData *edgeData, size_t count);
GSresult gsDrvGraphRemoveDependencies(GSgraph graph, const GSgraphNode *from, const GSgraphNode *to,
                                      const GSgraphEdgeData *edgeData, size_t count);
GSresult gsDrvGraphDebugDotPrint(GSgraph graph, const char *path, unsigned flags);

/* Kernel nodes */
GSresult gsDrvGraphAddKernelNode(GSgraphNode *node, GSgraph graph, const GSgraphNode *dependencies,
                                 size_t dependencyCount, const GS_KERNEL_NODE_PARAMS *params);
GSresult gsDrvGraphKernelNodeGetParams(GSgraphNode node, GS_KERNEL_NODE_PARAMS *params);
GSresult gsDrvGraphKernelNodeSetParams(GSgraphNode node, const GS_KERNEL_NODE_PARAMS *params);
GSresult gsDrvGraphExecKernelNodeSetParams(GSgraphExec exec, GSgraphNode node,
                                           const GS_KERNEL_NODE_PARAMS *params);
GSresult gsDrvGraphKernelNodeGetAttribute(GSgraphNode node, GSlaunchAttributeID attribute,
                                          GSlaunchAttributeValue *value);
GSresult gsDrvGraphKernelNodeSetAttribute(GSgraphNode node, GSlaunchAttributeID attribute,
                                          const GSlaunchAttributeValue *value);
GSresult gsDrvGraphKernelNodeCopyAttributes(GSgraphNode dst, GSgraphNode src);

/* Memcpy nodes */
GSresult gsDrvGraphAddMemcpyNode(GSgraphNode *node, GSgraph graph, const GSgraphNode *dependencies,
                                 size_t dependencyCount, const GS_MEMCPY3D *params,
                                 GScontext context);
GSresult gsDrvGraphMemcpyNodeGetParams(GSgraphNode node, GS_MEMCPY3D *params);
GSresult gsDrvGraphMemcpyNodeSetParams(GSgraphNode node, const GS_MEMCPY3D *params);
GSresult gsDrvGraphExecMemcpyNodeSetParams(GSgraphExec exec, GSgraphNode node,
                                           const GS_MEMCPY3D *params, GScontext context);

/* Memset nodes */
GSresult gsDrvGraphAddMemsetNode(GSgraphNode *node, GSgraph graph, const GSgraphNode *dependencies,
                                 size_t dependencyCount, const GS_MEMSET_NODE_PARAMS *params,
                                 GScontext context);
GSresult gsDrvGraphMemsetNodeGetParams(GSgraphNode node, GS_MEMSET_NODE_PARAMS *params);
GSresult gsDrvGraphMemsetNodeSetParams(GSgraphNode node, const GS_MEMSET_NODE_PARAMS *params);
GSresult gsDrvGraphExecMemsetNodeSetParams(GSgraphExec exec, GSgraphNode node,
                                           const GS_MEMSET_NODE_PARAMS *params, GScontext context);

/* Host, empty and child nodes */
GSresult gsDrvGraphAddHostNode(GSgraphNode *node, GSgraph graph, const GSgraphNode *dependencies,
                               size_t dependencyCount, const GS_HOST_NODE_PARAMS *params);
GSresult gsDrvGraphHostNodeGetParams(GSgraphNode node, GS_HOST_NODE_PARAMS *params);
GSresult gsDrvGraphHostNodeSetParams(GSgraphNode node, const GS_HOST_NODE_PARAMS *params);
GSresult gsDrvGraphExecHostNodeSetParams(GSgraphExec exec, GSgraphNode node,
                                         const GS_HOST_NODE_PARAMS *params);
GSresult gsDrvGraphAddEmptyNode(GSgraphNode *node, GSgraph graph, const GSgraphNode *dependencies,
                                size_t dependencyCount);
GSresult gsDrvGraphAddChildGraphNode(GSgraphNode *node, GSgraph graph,
                                     const GSgraphNode *dependencies, size_t dependencyCount,
                                     GSgraph child);
GSresult gsDrvGraphChildGraphNodeGetGraph(GSgraphNode node, GSgraph *child);
GSresult gsDrvGraphExecChildGraphNodeSetParams(GSgraphExec exec, GSgraphNode node, GSgraph child);

/* Event nodes */
GSresult gsDrvGraphAddEventRecordNode(GSgraphNode *node, GSgraph graph,
                                      const GSgraphNode *dependencies, size_t dependencyCount,
                                      GSevent event);
GSresult gsDrvGraphEventRecordNodeGetEvent(GSgraphNode node, GSevent *event);
GSresult gsDrvGraphEventRecordNodeSetEvent(GSgraphNode node, GSevent event);
GSresult gsDrvGraphExecEventRecordNodeSetEvent(GSgraphExec exec, GSgraphNode node, GSevent event);
GSresult gsDrvGraphAddEventWaitNode(GSgraphNode *node, GSgraph graph,
                                    const GSgraphNode *dependencies, size_t dependencyCount,
                                    GSevent event);
GSresult gsDrvGraphEventWaitNodeGetEvent(GSgraphNode node, GSevent *event);
GSresult gsDrvGraphEventWaitNodeSetEvent(GSgraphNode node, GSevent event);
GSresult gsDrvGraphExecEventWaitNodeSetEvent(GSgraphExec exec, GSgraphNode node, GSevent event);

/* Allocation nodes */
GSresult gsDrvGraphAddMemAllocNode(GSgraphNode *node, GSgraph graph,
                                   const GSgraphNode *dependencies, size_t dependencyCount,
                                   GS_MEM_ALLOC_NODE_PARAMS *params);
GSresult gsDrvGraphMemAllocNodeGetParams(GSgraphNode node, GS_MEM_ALLOC_NODE_PARAMS *params);
GSresult gsDrvGraphAddMemFreeNode(GSgraphNode *node, GSgraph graph, const GSgraphNode *dependencies,
                                  size_t dependencyCount, GSdeviceptr ptr);
GSresult gsDrvGraphMemFreeNodeGetParams(GSgraphNode node, GSdeviceptr *ptr);
GSresult gsDrvDeviceGetGraphMemAttribute(GSdevice device, GSgraphMem_attribute attribute,
                                         void *value);
GSresult gsDrvDeviceSetGraphMemAttribute(GSdevice device, GSgraphMem_attribute attribute,
                                         void *value);
GSresult gsDrvDeviceGraphMemTrim(GSdevice device);

/* Nodes of any type, conditional ones among them */
GSresult gsDrvGraphAddNode(GSgraphNode *node, GSgraph graph, const GSgraphNode *dependencies,
                           const GSgraphEdgeData *edgeData, size_t dependencyCount,
                           GSgraphNodeParams *params);
GSresult gsDrvGraphNodeSetParams(GSgraphNode node, GSgraphNodeParams *params);
GSresult gsDrvGraphExecNodeSetParams(GSgraphExec exec, GSgraphNode node, GSgraphNodeParams *params);
GSresult gsDrvGraphConditionalHandleCreate(GSgraphConditionalHandle *handle, GSgraph graph,
                                           GScontext context, unsigned defaultValue,
                                           unsigned flags);

/* Executable graphs */
GSresult gsDrvGraphInstantiate(GSgraphExec *exec, GSgraph graph, unsigned long long flags);
GSresult gsDrvGraphInstantiateWithFlags(GSgraphExec *exec, GSgraph graph, unsigned long long flags);
GSresult gsDrvGraphInstantiateWithParams(GSgraphExec *exec, GSgraph graph,
                                         GS_GRAPH_INSTANTIATE_PARAMS *params);
GSresult gsDrvGraphExecGetFlags(GSgraphExec exec, uint64_t *flags);
GSresult gsDrvGraphExecUpdate(GSgraphExec exec, GSgraph graph, GSgraphExecUpdateResultInfo *info);
GSresult gsDrvGraphNodeSetEnabled(GSgraphExec exec, GSgraphNode node, unsigned enabled);
GSresult gsDrvGraphNodeGetEnabled(GSgraphExec exec, GSgraphNode node, unsigned *enabled);
GSresult gsDrvGraphUpload(GSgraphExec exec, GSstream stream);
GSresult gsDrvGraphLaunch(GSgraphExec exec, GSstream stream);
GSresult gsDrvGraphExecDestroy(GSgraphExec exec);

/* Stream capture */
GSresult gsDrvStreamBeginCapture(GSstream stream, GSstreamCaptureMode mode);
GSresult gsDrvStreamBeginCaptureToGraph(GSstream stream, GSgraph graph,
                                        const GSgraphNode *dependencies,
                                        const GSgraphEdgeData *edgeData, size_t dependencyCount,
                                        GSstreamCaptureMode mode);
GSresult gsDrvStreamEndCapture(GSstream stream, GSgraph *graph);
GSresult gsDrvStreamIsCapturing(GSstream stream, GSstreamCaptureStatus *status);
GSresult gsDrvStreamGetCaptureInfo(GSstream stream, GSstreamCaptureStatus *status, uint64_t *id,
                                   GSgraph *graph, const GSgraphNode **dependencies,
                                   const GSgraphEdgeData **edgeData, size_t *dependencyCount);
GSresult gsDrvStreamUpdateCaptureDependencies(GSstream stream, GSgraphNode *dependencies,
                                              const GSgraphEdgeData *edgeData,
                                              size_t dependencyCount, unsigned flags);
GSresult gsDrvThreadExchangeStreamCaptureMode(GSstreamCaptureMode *mode);

/* User objects */
GSresult gsDrvUserObjectCreate(GSuserObject *object, void *data, GShostFn destroy,
                               unsigned references, unsigned flags);
GSresult gsDrvUserObjectRetain(GSuserObject object, unsigned count);
GSresult gsDrvUserObjectRelease(GSuserObject object, unsigned count);
GSresult gsDrvGraphRetainUserObject(GSgraph graph, GSuserObject object, unsigned count,
                                    unsigned flags);
GSresult gsDrvGraphReleaseUserObject(GSgraph graph, GSuserObject object, unsigned count);

/* SYCL has no counterpart of these nodes: each call returns "not supported". */
GSresult gsDrvGraphAddExternalSemaphoresSignalNode(GSgraphNode *node, GSgraph graph,
                                                   const GSgraphNode *dependencies,
                                                   size_t dependencyCount,
                                                   const GS_EXT_SEM_SIGNAL_NODE_PARAMS *params);
GSresult gsDrvGraphExternalSemaphoresSignalNodeGetParams(GSgraphNode node,
                                                         GS_EXT_SEM_SIGNAL_NODE_PARAMS *params);
GSresult
gsDrvGraphExternalSemaphoresSignalNodeSetParams(GSgraphNode node,
                                                const GS_EXT_SEM_SIGNAL_NODE_PARAMS *params);
GSresult
gsDrvGraphExecExternalSemaphoresSignalNodeSetParams(GSgraphExec exec, GSgraphNode node,
                                                    const GS_EXT_SEM_SIGNAL_NODE_PARAMS *params);
GSresult gsDrvGraphAddExternalSemaphoresWaitNode(GSgraphNode *node, GSgraph graph,
                                                 const GSgraphNode *dependencies,
                                                 size_t dependencyCount,
                                                 const GS_EXT_SEM_WAIT_NODE_PARAMS *params);
GSresult gsDrvGraphExternalSemaphoresWaitNodeGetParams(GSgraphNode node,
                                                       GS_EXT_SEM_WAIT_NODE_PARAMS *params);
GSresult gsDrvGraphExternalSemaphoresWaitNodeSetParams(GSgraphNode node,
                                                       const GS_EXT_SEM_WAIT_NODE_PARAMS *params);
GSresult
gsDrvGraphExecExternalSemaphoresWaitNodeSetParams(GSgraphExec exec, GSgraphNode node,
                                                  const GS_EXT_SEM_WAIT_NODE_PARAMS *params);
GSresult gsDrvGraphAddBatchMemOpNode(GSgraphNode *node, GSgraph graph,
                                     const GSgraphNode *dependencies, size_t dependencyCount,
                                     const GS_BATCH_MEM_OP_NODE_PARAMS *params);
GSresult gsDrvGraphBatchMemOpNodeGetParams(GSgraphNode node, GS_BATCH_MEM_OP_NODE_PARAMS *params);
GSresult gsDrvGraphBatchMemOpNodeSetParams(GSgraphNode node,
                                           const GS_BATCH_MEM_OP_NODE_PARAMS *params);
GSresult gsDrvGraphExecBatchMemOpNodeSetParams(GSgraphExec exec, GSgraphNode node,
                                               const GS_BATCH_MEM_OP_NODE_PARAMS *params);

GS_END_C

#endif
