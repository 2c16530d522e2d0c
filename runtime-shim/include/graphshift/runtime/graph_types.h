/* Handles and parameter records of the graph calls. Field order matters: programs initialise these
 * records by position. */
#ifndef GRAPHSHIFT_RUNTIME_GRAPH_TYPES_H
#define GRAPHSHIFT_RUNTIME_GRAPH_TYPES_H

#include "graph_enums.h"
#include "types.h"

typedef struct GSgraph_st *gsGraph_t;
typedef struct GSgraphExec_st *gsGraphExec_t;
typedef struct GSgraphNode_st *gsGraphNode_t;
typedef struct GSuserObject_st *gsUserObject_t;
typedef unsigned long long gsGraphConditionalHandle;

#define gsGraphKernelNodePortDefault 0
#define gsGraphKernelNodePortProgrammatic 1
#define gsGraphKernelNodePortLaunchCompletion 2

#define gsKernelNodeAttrID gsLaunchAttributeID
#define gsKernelNodeAttrValue gsLaunchAttributeValue
#define gsKernelNodeAttributeAccessPolicyWindow gsLaunchAttributeAccessPolicyWindow
#define gsKernelNodeAttributeCooperative gsLaunchAttributeCooperative
#define gsKernelNodeAttributePriority gsLaunchAttributePriority
#define gsKernelNodeAttributeClusterDimension gsLaunchAttributeClusterDimension
#define gsKernelNodeAttributeMemSyncDomain gsLaunchAttributeMemSyncDomain
#define gsKernelNodeAttributePreferredSharedMemoryCarveout                                         \
  gsLaunchAttributePreferredSharedMemoryCarveout

typedef struct gsKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams;
  void **extra;
} gsKernelNodeParams;

/* The form inside gsGraphNodeParams: without constructors, so that the union stays trivial. */
typedef struct gsKernelNodeParamsV2 {
  void *func;
  uint3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams;
  void **extra;
} gsKernelNodeParamsV2;

typedef struct gsMemsetParams {
  void *dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} gsMemsetParams, gsMemsetParamsV2;

typedef struct gsHostNodeParams {
  gsHostFn_t fn;
  void *userData;
} gsHostNodeParams, gsHostNodeParamsV2;

typedef struct gsMemcpyNodeParams {
  int flags;
  int reserved[3];
  gsMemcpy3DParms copyParams;
} gsMemcpyNodeParams;

typedef struct gsChildGraphNodeParams {
  gsGraph_t graph;
  gsGraphChildGraphNodeOwnership ownership;
} gsChildGraphNodeParams;

typedef struct gsEventRecordNodeParams {
  gsEvent_t event;
} gsEventRecordNodeParams;

typedef struct gsEventWaitNodeParams {
  gsEvent_t event;
} gsEventWaitNodeParams;

typedef struct gsMemAllocNodeParams {
  gsMemPoolProps poolProps;
  const gsMemAccessDesc *accessDescs;
  size_t accessDescCount, bytesize;
  void *dptr;
} gsMemAllocNodeParams, gsMemAllocNodeParamsV2;

typedef struct gsMemFreeNodeParams {
  void *dptr;
} gsMemFreeNodeParams;

typedef struct gsConditionalNodeParams {
  gsGraphConditionalHandle handle;
  gsGraphConditionalNodeType type;
  unsigned size;
  gsGraph_t *phGraph_out;
} gsConditionalNodeParams;

/* Declared so that code with a fallback compiles; every call that takes one is refused. */
typedef struct gsExternalSemaphoreSignalNodeParams {
  struct GSexternalSemaphore_st **extSemArray;
  const void *paramsArray;
  unsigned numExtSems;
} gsExternalSemaphoreSignalNodeParams;

typedef struct gsExternalSemaphoreWaitNodeParams {
  struct GSexternalSemaphore_st **extSemArray;
  const void *paramsArray;
  unsigned numExtSems;
} gsExternalSemaphoreWaitNodeParams;

typedef struct gsGraphNodeParams {
  gsGraphNodeType type;
  int reserved0[3];
  union {
    long long reserved1[29];
    gsKernelNodeParamsV2 kernel;
    gsMemcpyNodeParams memcpy;
    gsMemsetParamsV2 memset;
    gsHostNodeParamsV2 host;
    gsChildGraphNodeParams graph;
    gsEventWaitNodeParams eventWait;
    gsEventRecordNodeParams eventRecord;
    gsExternalSemaphoreSignalNodeParams extSemSignal;
    gsExternalSemaphoreWaitNodeParams extSemWait;
    gsMemAllocNodeParamsV2 alloc;
    gsMemFreeNodeParams free;
    gsConditionalNodeParams conditional;
  };
  long long reserved2;
} gsGraphNodeParams;

typedef struct gsGraphEdgeData {
  unsigned char from_port, to_port, type;
  unsigned char reserved[5];
} gsGraphEdgeData;

typedef struct gsGraphInstantiateParams {
  unsigned long long flags;
  gsStream_t uploadStream;
  gsGraphNode_t errNode_out;
  gsGraphInstantiateResult result_out;
} gsGraphInstantiateParams;

typedef struct gsGraphExecUpdateResultInfo {
  gsGraphExecUpdateResult result;
  gsGraphNode_t errorNode, errorFromNode;
} gsGraphExecUpdateResultInfo;

#endif
