/* Handles and parameter records of the driver's graph calls. Field order matters: programs
 * initialise these records by position. */
#ifndef GRAPHSHIFT_DRIVER_GRAPH_TYPES_H
#define GRAPHSHIFT_DRIVER_GRAPH_TYPES_H

#include "graph_enums.h"
#include "memory_calls.h"
#include "types.h"

typedef struct GSgraph_st *GSgraph;
typedef struct GSgraphExec_st *GSgraphExec;
typedef struct GSgraphNode_st *GSgraphNode;
typedef struct GSuserObject_st *GSuserObject;
typedef uint64_t GSgraphConditionalHandle;
typedef GSlaunchAttributeID GSkernelNodeAttrID;
typedef GSlaunchAttributeValue GSkernelNodeAttrValue;

#define GS_GRAPH_COND_ASSIGN_DEFAULT 0x1
#define GS_GRAPH_KERNEL_NODE_PORT_DEFAULT 0
#define GS_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC 1
#define GS_GRAPH_KERNEL_NODE_PORT_LAUNCH_ORDER 2

#define GS_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW GS_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW
#define GS_KERNEL_NODE_ATTRIBUTE_COOPERATIVE GS_LAUNCH_ATTRIBUTE_COOPERATIVE
#define GS_KERNEL_NODE_ATTRIBUTE_PRIORITY GS_LAUNCH_ATTRIBUTE_PRIORITY
#define GS_KERNEL_NODE_ATTRIBUTE_CLUSTER_DIMENSION GS_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION

typedef struct GS_KERNEL_NODE_PARAMS {
  GSfunction func;
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  void **kernelParams;
  void **extra;
  GSkernel kern;
  GScontext ctx;
} GS_KERNEL_NODE_PARAMS;

typedef struct GS_MEMSET_NODE_PARAMS {
  GSdeviceptr dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} GS_MEMSET_NODE_PARAMS;

typedef struct GS_MEMSET_NODE_PARAMS_v2 {
  GSdeviceptr dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
  GScontext ctx;
} GS_MEMSET_NODE_PARAMS_v2;

typedef struct GS_HOST_NODE_PARAMS {
  GShostFn fn;
  void *userData;
} GS_HOST_NODE_PARAMS;

typedef struct GS_MEMCPY_NODE_PARAMS {
  int flags, reserved;
  GScontext copyCtx;
  GS_MEMCPY3D copyParams;
} GS_MEMCPY_NODE_PARAMS;

typedef struct GS_CHILD_GRAPH_NODE_PARAMS {
  GSgraph graph;
  GSgraphChildGraphNodeOwnership ownership;
} GS_CHILD_GRAPH_NODE_PARAMS;

typedef struct GS_EVENT_RECORD_NODE_PARAMS {
  GSevent event;
} GS_EVENT_RECORD_NODE_PARAMS;

typedef struct GS_EVENT_WAIT_NODE_PARAMS {
  GSevent event;
} GS_EVENT_WAIT_NODE_PARAMS;

typedef struct GS_MEM_ALLOC_NODE_PARAMS {
  GSmemPoolProps poolProps;
  const GSmemAccessDesc *accessDescs;
  size_t accessDescCount, bytesize;
  GSdeviceptr dptr;
} GS_MEM_ALLOC_NODE_PARAMS;

typedef struct GS_MEM_FREE_NODE_PARAMS {
  GSdeviceptr dptr;
} GS_MEM_FREE_NODE_PARAMS;

typedef struct GS_CONDITIONAL_NODE_PARAMS {
  GSgraphConditionalHandle handle;
  GSgraphConditionalNodeType type;
  unsigned size;
  GSgraph *phGraph_out;
  GScontext ctx;
} GS_CONDITIONAL_NODE_PARAMS;

/* These three are declared so that code with a fallback compiles; every call that takes one is
 * refused. */
typedef struct GS_EXT_SEM_SIGNAL_NODE_PARAMS {
  struct GSexternalSemaphore_st **extSemArray;
  const void *paramsArray;
  unsigned numExtSems;
} GS_EXT_SEM_SIGNAL_NODE_PARAMS;

typedef struct GS_EXT_SEM_WAIT_NODE_PARAMS {
  struct GSexternalSemaphore_st **extSemArray;
  const void *paramsArray;
  unsigned numExtSems;
} GS_EXT_SEM_WAIT_NODE_PARAMS;

typedef struct GS_BATCH_MEM_OP_NODE_PARAMS {
  GScontext ctx;
  unsigned count;
#ifdef GS_DETAIL_RUST_BINDINGS /* Their field keeps its type. */
  void *paramArray;
#else
  GSstreamBatchMemOpParams *paramArray;
#endif
  unsigned flags;
} GS_BATCH_MEM_OP_NODE_PARAMS;

typedef struct GSgraphNodeParams {
  GSgraphNodeType type;
  int reserved0[3];
  union {
    long long reserved1[29];
    GS_KERNEL_NODE_PARAMS kernel;
    GS_MEMCPY_NODE_PARAMS memcpy;
    GS_MEMSET_NODE_PARAMS_v2 memset;
    GS_HOST_NODE_PARAMS host;
    GS_CHILD_GRAPH_NODE_PARAMS graph;
    GS_EVENT_WAIT_NODE_PARAMS eventWait;
    GS_EVENT_RECORD_NODE_PARAMS eventRecord;
    GS_EXT_SEM_SIGNAL_NODE_PARAMS extSemSignal;
    GS_EXT_SEM_WAIT_NODE_PARAMS extSemWait;
    GS_MEM_ALLOC_NODE_PARAMS alloc;
    GS_MEM_FREE_NODE_PARAMS free;
    GS_BATCH_MEM_OP_NODE_PARAMS memOp;
    GS_CONDITIONAL_NODE_PARAMS conditional;
  };
  long long reserved2;
} GSgraphNodeParams;

typedef struct GSgraphEdgeData {
  unsigned char from_port, to_port, type;
  unsigned char reserved[5];
} GSgraphEdgeData;

typedef struct GS_GRAPH_INSTANTIATE_PARAMS {
  uint64_t flags;
  GSstream hUploadStream;
  GSgraphNode hErrNode_out;
  GSgraphInstantiateResult result_out;
} GS_GRAPH_INSTANTIATE_PARAMS;

typedef struct GSgraphExecUpdateResultInfo {
  GSgraphExecUpdateResult result;
  GSgraphNode errorNode, errorFromNode;
} GSgraphExecUpdateResultInfo;

#endif
