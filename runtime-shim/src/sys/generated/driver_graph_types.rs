// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

pub type GSgraph = *mut GSgraph_st;
pub type GSgraphExec = *mut GSgraphExec_st;
pub type GSgraphNode = *mut GSgraphNode_st;
pub type GSuserObject = *mut GSuserObject_st;
pub type GSgraphConditionalHandle = u64;
pub use super::GSlaunchAttributeID as GSkernelNodeAttrID;
pub use super::GSlaunchAttributeValue as GSkernelNodeAttrValue;
record! {
    comparable struct GS_KERNEL_NODE_PARAMS;
    func: GSfunction,
    gridDimX: u32,
    gridDimY: u32,
    gridDimZ: u32,
    blockDimX: u32,
    blockDimY: u32,
    blockDimZ: u32,
    sharedMemBytes: u32,
    kernelParams: *mut *mut c_void,
    extra: *mut *mut c_void,
    kern: GSkernel,
    ctx: GScontext,
}
record! {
    comparable struct GS_MEMSET_NODE_PARAMS;
    dst: GSdeviceptr,
    pitch: usize,
    value: u32,
    elementSize: u32,
    width: usize,
    height: usize,
}
record! {
    comparable struct GS_MEMSET_NODE_PARAMS_v2;
    dst: GSdeviceptr,
    pitch: usize,
    value: u32,
    elementSize: u32,
    width: usize,
    height: usize,
    ctx: GScontext,
}
record! {
    struct GS_HOST_NODE_PARAMS;
    fn_: GShostFn,
    userData: *mut c_void,
}
record! {
    comparable struct GS_MEMCPY_NODE_PARAMS;
    flags: i32,
    reserved: i32,
    copyCtx: GScontext,
    copyParams: GS_MEMCPY3D,
}
record! {
    comparable struct GS_CHILD_GRAPH_NODE_PARAMS;
    graph: GSgraph,
    ownership: GSgraphChildGraphNodeOwnership,
}
record! {
    comparable struct GS_EVENT_RECORD_NODE_PARAMS;
    event: GSevent,
}
record! {
    comparable struct GS_EVENT_WAIT_NODE_PARAMS;
    event: GSevent,
}
record! {
    comparable struct GS_MEM_ALLOC_NODE_PARAMS;
    poolProps: GSmemPoolProps,
    accessDescs: *const GSmemAccessDesc,
    accessDescCount: usize,
    bytesize: usize,
    dptr: GSdeviceptr,
}
record! {
    comparable struct GS_MEM_FREE_NODE_PARAMS;
    dptr: GSdeviceptr,
}
record! {
    comparable struct GS_CONDITIONAL_NODE_PARAMS;
    handle: GSgraphConditionalHandle,
    type_: GSgraphConditionalNodeType,
    size: u32,
    phGraph_out: *mut GSgraph,
    ctx: GScontext,
}
record! {
    comparable struct GS_EXT_SEM_SIGNAL_NODE_PARAMS;
    extSemArray: *mut *mut GSexternalSemaphore_st,
    paramsArray: *const c_void,
    numExtSems: u32,
}
record! {
    comparable struct GS_EXT_SEM_WAIT_NODE_PARAMS;
    extSemArray: *mut *mut GSexternalSemaphore_st,
    paramsArray: *const c_void,
    numExtSems: u32,
}
record! {
    comparable struct GS_BATCH_MEM_OP_NODE_PARAMS;
    ctx: GScontext,
    count: u32,
    paramArray: *mut c_void,
    flags: u32,
}
record! {
    union GSgraphNodeParams__bindgen_ty_1;
    reserved1: [i64; 29],
    kernel: GS_KERNEL_NODE_PARAMS,
    memcpy: GS_MEMCPY_NODE_PARAMS,
    memset: GS_MEMSET_NODE_PARAMS_v2,
    host: GS_HOST_NODE_PARAMS,
    graph: GS_CHILD_GRAPH_NODE_PARAMS,
    eventWait: GS_EVENT_WAIT_NODE_PARAMS,
    eventRecord: GS_EVENT_RECORD_NODE_PARAMS,
    extSemSignal: GS_EXT_SEM_SIGNAL_NODE_PARAMS,
    extSemWait: GS_EXT_SEM_WAIT_NODE_PARAMS,
    alloc: GS_MEM_ALLOC_NODE_PARAMS,
    free: GS_MEM_FREE_NODE_PARAMS,
    memOp: GS_BATCH_MEM_OP_NODE_PARAMS,
    conditional: GS_CONDITIONAL_NODE_PARAMS,
}
record! {
    struct GSgraphNodeParams;
    type_: GSgraphNodeType,
    reserved0: [i32; 3],
    __bindgen_anon_1: GSgraphNodeParams__bindgen_ty_1,
    reserved2: i64,
}
record! {
    comparable struct GSgraphEdgeData;
    from_port: u8,
    to_port: u8,
    type_: u8,
    reserved: [u8; 5],
}
record! {
    comparable struct GS_GRAPH_INSTANTIATE_PARAMS;
    flags: u64,
    hUploadStream: GSstream,
    hErrNode_out: GSgraphNode,
    result_out: GSgraphInstantiateResult,
}
record! {
    comparable struct GSgraphExecUpdateResultInfo;
    result: GSgraphExecUpdateResult,
    errorNode: GSgraphNode,
    errorFromNode: GSgraphNode,
}
pub const GS_GRAPH_COND_ASSIGN_DEFAULT: u32 = 0x1;
pub const GS_GRAPH_KERNEL_NODE_PORT_DEFAULT: u32 = 0;
pub const GS_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC: u32 = 1;
pub const GS_GRAPH_KERNEL_NODE_PORT_LAUNCH_ORDER: u32 = 2;
pub const GS_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW: GSlaunchAttributeID = GSlaunchAttributeID::GS_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW;
synonym!(GSlaunchAttributeID, GS_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW, GS_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW);
pub const GS_KERNEL_NODE_ATTRIBUTE_COOPERATIVE: GSlaunchAttributeID = GSlaunchAttributeID::GS_LAUNCH_ATTRIBUTE_COOPERATIVE;
synonym!(GSlaunchAttributeID, GS_KERNEL_NODE_ATTRIBUTE_COOPERATIVE, GS_LAUNCH_ATTRIBUTE_COOPERATIVE);
pub const GS_KERNEL_NODE_ATTRIBUTE_PRIORITY: GSlaunchAttributeID = GSlaunchAttributeID::GS_LAUNCH_ATTRIBUTE_PRIORITY;
synonym!(GSlaunchAttributeID, GS_KERNEL_NODE_ATTRIBUTE_PRIORITY, GS_LAUNCH_ATTRIBUTE_PRIORITY);
pub const GS_KERNEL_NODE_ATTRIBUTE_CLUSTER_DIMENSION: GSlaunchAttributeID = GSlaunchAttributeID::GS_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
synonym!(GSlaunchAttributeID, GS_KERNEL_NODE_ATTRIBUTE_CLUSTER_DIMENSION, GS_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION);
