// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

pub type gsGraph_t = *mut GSgraph_st;
pub type gsGraphExec_t = *mut GSgraphExec_st;
pub type gsGraphNode_t = *mut GSgraphNode_st;
pub type gsUserObject_t = *mut GSuserObject_st;
pub type gsGraphConditionalHandle = u64;
record! {
    comparable struct gsKernelNodeParams;
    func: *mut c_void,
    gridDim: dim3,
    blockDim: dim3,
    sharedMemBytes: u32,
    kernelParams: *mut *mut c_void,
    extra: *mut *mut c_void,
}
record! {
    comparable struct gsKernelNodeParamsV2;
    func: *mut c_void,
    gridDim: uint3,
    blockDim: uint3,
    sharedMemBytes: u32,
    kernelParams: *mut *mut c_void,
    extra: *mut *mut c_void,
}
record! {
    comparable struct gsMemsetParams;
    dst: *mut c_void,
    pitch: usize,
    value: u32,
    elementSize: u32,
    width: usize,
    height: usize,
}
pub use super::gsMemsetParams as gsMemsetParamsV2;
record! {
    struct gsHostNodeParams;
    fn_: gsHostFn_t,
    userData: *mut c_void,
}
pub use super::gsHostNodeParams as gsHostNodeParamsV2;
record! {
    comparable struct gsMemcpyNodeParams;
    flags: i32,
    reserved: [i32; 3],
    copyParams: gsMemcpy3DParms,
}
record! {
    comparable struct gsChildGraphNodeParams;
    graph: gsGraph_t,
    ownership: gsGraphChildGraphNodeOwnership,
}
record! {
    comparable struct gsEventRecordNodeParams;
    event: gsEvent_t,
}
record! {
    comparable struct gsEventWaitNodeParams;
    event: gsEvent_t,
}
record! {
    comparable struct gsMemAllocNodeParams;
    poolProps: gsMemPoolProps,
    accessDescs: *const gsMemAccessDesc,
    accessDescCount: usize,
    bytesize: usize,
    dptr: *mut c_void,
}
pub use super::gsMemAllocNodeParams as gsMemAllocNodeParamsV2;
record! {
    comparable struct gsMemFreeNodeParams;
    dptr: *mut c_void,
}
record! {
    comparable struct gsConditionalNodeParams;
    handle: gsGraphConditionalHandle,
    type_: gsGraphConditionalNodeType,
    size: u32,
    phGraph_out: *mut gsGraph_t,
}
record! {
    comparable struct gsExternalSemaphoreSignalNodeParams;
    extSemArray: *mut *mut GSexternalSemaphore_st,
    paramsArray: *const c_void,
    numExtSems: u32,
}
record! {
    comparable struct gsExternalSemaphoreWaitNodeParams;
    extSemArray: *mut *mut GSexternalSemaphore_st,
    paramsArray: *const c_void,
    numExtSems: u32,
}
record! {
    union gsGraphNodeParams__bindgen_ty_1;
    reserved1: [i64; 29],
    kernel: gsKernelNodeParamsV2,
    memcpy: gsMemcpyNodeParams,
    memset: gsMemsetParamsV2,
    host: gsHostNodeParamsV2,
    graph: gsChildGraphNodeParams,
    eventWait: gsEventWaitNodeParams,
    eventRecord: gsEventRecordNodeParams,
    extSemSignal: gsExternalSemaphoreSignalNodeParams,
    extSemWait: gsExternalSemaphoreWaitNodeParams,
    alloc: gsMemAllocNodeParamsV2,
    free: gsMemFreeNodeParams,
    conditional: gsConditionalNodeParams,
}
record! {
    struct gsGraphNodeParams;
    type_: gsGraphNodeType,
    reserved0: [i32; 3],
    __bindgen_anon_1: gsGraphNodeParams__bindgen_ty_1,
    reserved2: i64,
}
record! {
    comparable struct gsGraphEdgeData;
    from_port: u8,
    to_port: u8,
    type_: u8,
    reserved: [u8; 5],
}
record! {
    comparable struct gsGraphInstantiateParams;
    flags: u64,
    uploadStream: gsStream_t,
    errNode_out: gsGraphNode_t,
    result_out: gsGraphInstantiateResult,
}
record! {
    comparable struct gsGraphExecUpdateResultInfo;
    result: gsGraphExecUpdateResult,
    errorNode: gsGraphNode_t,
    errorFromNode: gsGraphNode_t,
}
pub const gsGraphKernelNodePortDefault: u32 = 0;
pub const gsGraphKernelNodePortProgrammatic: u32 = 1;
pub const gsGraphKernelNodePortLaunchCompletion: u32 = 2;
pub use super::gsLaunchAttributeID as gsKernelNodeAttrID;
pub use super::gsLaunchAttributeValue as gsKernelNodeAttrValue;
pub const gsKernelNodeAttributeAccessPolicyWindow: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributeAccessPolicyWindow;
synonym!(gsLaunchAttributeID, gsKernelNodeAttributeAccessPolicyWindow, gsLaunchAttributeAccessPolicyWindow);
pub const gsKernelNodeAttributeCooperative: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributeCooperative;
synonym!(gsLaunchAttributeID, gsKernelNodeAttributeCooperative, gsLaunchAttributeCooperative);
pub const gsKernelNodeAttributePriority: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributePriority;
synonym!(gsLaunchAttributeID, gsKernelNodeAttributePriority, gsLaunchAttributePriority);
pub const gsKernelNodeAttributeClusterDimension: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributeClusterDimension;
synonym!(gsLaunchAttributeID, gsKernelNodeAttributeClusterDimension, gsLaunchAttributeClusterDimension);
pub const gsKernelNodeAttributeMemSyncDomain: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributeMemSyncDomain;
synonym!(gsLaunchAttributeID, gsKernelNodeAttributeMemSyncDomain, gsLaunchAttributeMemSyncDomain);
pub const gsKernelNodeAttributePreferredSharedMemoryCarveout: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributePreferredSharedMemoryCarveout;
synonym!(gsLaunchAttributeID, gsKernelNodeAttributePreferredSharedMemoryCarveout, gsLaunchAttributePreferredSharedMemoryCarveout);
