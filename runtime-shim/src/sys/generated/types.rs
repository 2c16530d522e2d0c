// Generated from the C headers by `cargo xtask`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

opaque!(GSstream_st);
opaque!(GSevent_st);
opaque!(GSgraph_st);
opaque!(GSgraphExec_st);
opaque!(GSgraphNode_st);
opaque!(GSuserObject_st);
opaque!(GSfunc_st);
opaque!(GSkern_st);
opaque!(GSmemPoolHandle_st);
opaque!(GSexternalSemaphore_st);
pub use super::GSdevice_attribute_enum as GSdevice_attribute;
pub use super::GSmemAttach_flags_enum as GSmemAttach_flags;
pub use super::GSctx_flags_enum as GSctx_flags;
pub use super::GSstream_flags_enum as GSstream_flags;
pub use super::GSevent_flags_enum as GSevent_flags;
pub use super::GSevent_record_flags_enum as GSevent_record_flags;
pub use super::GSevent_wait_flags_enum as GSevent_wait_flags;
pub use super::GSfunction_attribute_enum as GSfunction_attribute;
pub use super::GSfunc_cache_enum as GSfunc_cache;
pub use super::GSdevice_P2PAttribute_enum as GSdevice_P2PAttribute;
pub use super::GSmemorytype_enum as GSmemorytype;
pub use super::GScomputemode_enum as GScomputemode;
pub use super::GSlimit_enum as GSlimit;
pub use super::GSmemAllocationHandleType_enum as GSmemAllocationHandleType;
pub use super::GSmemAccess_flags_enum as GSmemAccess_flags;
pub use super::GSmemLocationType_enum as GSmemLocationType;
pub use super::GSmemAllocationType_enum as GSmemAllocationType;
pub use super::GSaccessProperty_enum as GSaccessProperty;
pub use super::GSlaunchAttributeID_enum as GSlaunchAttributeID;
pub use super::GSjit_option_enum as GSjit_option;
pub use super::GSpointer_attribute_enum as GSpointer_attribute;
pub use super::gsError_enum as GSresult;
pub type GSdevice = i32;
pub type GSdeviceptr = u64;
opaque!(GSctx_st);
pub type GScontext = *mut GSctx_st;
opaque!(GSmod_st);
pub type GSmodule = *mut GSmod_st;
pub type GSfunction = *mut GSfunc_st;
pub type GSkernel = *mut GSkern_st;
pub type GSstream = *mut GSstream_st;
pub type GSevent = *mut GSevent_st;
pub type GSuuid = GSuuid_st;
pub type GShostFn = Option<unsafe extern "C" fn(userData: *mut c_void)>;
pub type GSoccupancyB2DSize = Option<unsafe extern "C" fn(blockSize: i32) -> usize>;
pub type GSstreamCallback = Option<unsafe extern "C" fn(stream: GSstream, status: GSresult, userData: *mut c_void)>;
record! {
    comparable struct GSctxCreateParams;
    execAffinityParams: *mut c_void,
    numExecAffinityParams: i32,
    cigParams: *mut c_void,
}
record! {
    comparable struct GS_MEMCPY2D;
    srcXInBytes: usize,
    srcY: usize,
    srcMemoryType: GSmemorytype,
    srcHost: *const c_void,
    srcDevice: GSdeviceptr,
    srcArray: *mut c_void,
    srcPitch: usize,
    dstXInBytes: usize,
    dstY: usize,
    dstMemoryType: GSmemorytype,
    dstHost: *mut c_void,
    dstDevice: GSdeviceptr,
    dstArray: *mut c_void,
    dstPitch: usize,
    WidthInBytes: usize,
    Height: usize,
}
record! {
    comparable struct GS_MEMCPY3D;
    srcXInBytes: usize,
    srcY: usize,
    srcZ: usize,
    srcLOD: usize,
    srcMemoryType: GSmemorytype,
    srcHost: *const c_void,
    srcDevice: GSdeviceptr,
    srcArray: *mut c_void,
    reserved0: *mut c_void,
    srcPitch: usize,
    srcHeight: usize,
    dstXInBytes: usize,
    dstY: usize,
    dstZ: usize,
    dstLOD: usize,
    dstMemoryType: GSmemorytype,
    dstHost: *mut c_void,
    dstDevice: GSdeviceptr,
    dstArray: *mut c_void,
    reserved1: *mut c_void,
    dstPitch: usize,
    dstHeight: usize,
    WidthInBytes: usize,
    Height: usize,
    Depth: usize,
}
record! {
    comparable struct GSmemLocation;
    type_: GSmemLocationType,
    id: i32,
}
record! {
    comparable struct GSmemAccessDesc;
    location: GSmemLocation,
    flags: GSmemAccess_flags,
}
record! {
    comparable struct GSmemPoolProps;
    allocType: GSmemAllocationType,
    handleTypes: GSmemAllocationHandleType,
    location: GSmemLocation,
    win32SecurityAttributes: *mut c_void,
    maxSize: usize,
    usage: u16,
    reserved: [u8; 54],
}
record! {
    struct GSaccessPolicyWindow;
    base_ptr: *mut c_void,
    num_bytes: usize,
    hitRatio: f32,
    hitProp: GSaccessProperty,
    missProp: GSaccessProperty,
}
record! {
    comparable struct GSclusterDim;
    x: u32,
    y: u32,
    z: u32,
}
record! {
    union GSlaunchAttributeValue;
    pad: [c_char; 64],
    accessPolicyWindow: GSaccessPolicyWindow,
    cooperative: i32,
    clusterDim: GSclusterDim,
    programmaticStreamSerializationAllowed: i32,
    priority: i32,
    sharedMemCarveout: u32,
}
record! {
    struct GSlaunchAttribute;
    id: GSlaunchAttributeID,
    pad: [c_char; 4],
    value: GSlaunchAttributeValue,
}
record! {
    comparable struct GSlaunchConfig;
    gridDimX: u32,
    gridDimY: u32,
    gridDimZ: u32,
    blockDimX: u32,
    blockDimY: u32,
    blockDimZ: u32,
    sharedMemBytes: u32,
    hStream: GSstream,
    attrs: *mut GSlaunchAttribute,
    numAttrs: u32,
}
pub use super::GSstreamCaptureStatus_enum as GSstreamCaptureStatus;
pub use super::GSstreamCaptureMode_enum as GSstreamCaptureMode;
pub use super::GSstreamUpdateCaptureDependencies_flags_enum as GSstreamUpdateCaptureDependencies_flags;
pub use super::GSuserObject_flags_enum as GSuserObject_flags;
pub use super::GSuserObjectRetain_flags_enum as GSuserObjectRetain_flags;
pub use super::GSgraphMem_attribute_enum as GSgraphMem_attribute;
pub use super::GSgraphConditionalNodeType_enum as GSgraphConditionalNodeType;
pub use super::GSgraphNodeType_enum as GSgraphNodeType;
pub use super::GSgraphChildGraphNodeOwnership_enum as GSgraphChildGraphNodeOwnership;
pub use super::GSgraphDependencyType_enum as GSgraphDependencyType;
pub use super::GSgraphExecUpdateResult_enum as GSgraphExecUpdateResult;
pub use super::GSgraphInstantiateResult_enum as GSgraphInstantiateResult;
pub use super::GSgraphDebugDot_flags_enum as GSgraphDebugDot_flags;
pub use super::GSgraphInstantiate_flags_enum as GSgraphInstantiate_flags;
pub use super::GSstreamWaitValue_flags_enum as GSstreamWaitValue_flags;
pub use super::GSstreamWriteValue_flags_enum as GSstreamWriteValue_flags;
pub use super::GSstreamBatchMemOpType_enum as GSstreamBatchMemOpType;
pub use super::GSstreamMemoryBarrier_flags_enum as GSstreamMemoryBarrier_flags;
record! {
    struct GSstreamMemOpValueParams;
    operation: GSstreamBatchMemOpType,
    address: GSdeviceptr,
    __bindgen_anon_1: GSstreamMemOpValueParams__bindgen_ty_1,
    flags: u32,
    alias: GSdeviceptr,
}
record! {
    union GSstreamMemOpValueParams__bindgen_ty_1;
    value: u32,
    value64: u64,
}
record! {
    comparable struct GSstreamMemOpFlagsParams;
    operation: GSstreamBatchMemOpType,
    flags: u32,
}
record! {
    union GSstreamBatchMemOpParams;
    operation: GSstreamBatchMemOpType,
    waitValue: GSstreamMemOpValueParams,
    writeValue: GSstreamMemOpValueParams,
    flushRemoteWrites: GSstreamMemOpFlagsParams,
    memoryBarrier: GSstreamMemOpFlagsParams,
    pad: [u64; 6],
}
pub type GSmemGenericAllocationHandle = u64;
pub use super::GSmemAllocationGranularity_flags_enum as GSmemAllocationGranularity_flags;
pub use super::GSmemAllocationCompType_enum as GSmemAllocationCompType;
record! {
    comparable struct GSmemAllocationHints;
    compressionType: u8,
    gpuDirectRDMACapable: u8,
    usage: u16,
    reserved: [u8; 4],
}
record! {
    comparable struct GSmemAllocationProp;
    type_: GSmemAllocationType,
    requestedHandleTypes: GSmemAllocationHandleType,
    location: GSmemLocation,
    win32HandleMetaData: *mut c_void,
    allocFlags: GSmemAllocationHints,
}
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
    struct GSgraphNodeParams;
    type_: GSgraphNodeType,
    reserved0: [i32; 3],
    __bindgen_anon_1: GSgraphNodeParams__bindgen_ty_1,
    reserved2: i64,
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
opaque!(GSarray_st);
pub type GSarray = *mut GSarray_st;
opaque!(GSmipmappedArray_st);
pub type GSmipmappedArray = *mut GSmipmappedArray_st;
pub type GStexObject = u64;
pub type GSsurfObject = u64;
opaque!(GS_RESOURCE_VIEW_DESC);
record! {
    comparable struct GS_ARRAY_DESCRIPTOR;
    Width: usize,
    Height: usize,
    Format: GSarray_format,
    NumChannels: u32,
}
record! {
    comparable struct GS_ARRAY3D_DESCRIPTOR;
    Width: usize,
    Height: usize,
    Depth: usize,
    Format: GSarray_format,
    NumChannels: u32,
    Flags: u32,
}
record! {
    struct GS_RESOURCE_DESC;
    resType: GSresourcetype,
    res: GS_RESOURCE_DESC__bindgen_ty_1,
    flags: u32,
}
record! {
    union GS_RESOURCE_DESC__bindgen_ty_1;
    array: GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_1,
    mipmap: GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_2,
    linear: GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_3,
    pitch2D: GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_4,
    reserved: GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_5,
}
record! {
    comparable struct GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_1;
    hArray: GSarray,
}
record! {
    comparable struct GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_2;
    hMipmappedArray: GSmipmappedArray,
}
record! {
    comparable struct GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_3;
    devPtr: GSdeviceptr,
    format: GSarray_format,
    numChannels: u32,
    sizeInBytes: usize,
}
record! {
    comparable struct GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_4;
    devPtr: GSdeviceptr,
    format: GSarray_format,
    numChannels: u32,
    width: usize,
    height: usize,
    pitchInBytes: usize,
}
record! {
    comparable struct GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_5;
    reserved: [i32; 32],
}
record! {
    struct GS_TEXTURE_DESC;
    addressMode: [GSaddress_mode; 3],
    filterMode: GSfilter_mode,
    flags: u32,
    maxAnisotropy: u32,
    mipmapFilterMode: GSfilter_mode,
    mipmapLevelBias: f32,
    minMipmapLevelClamp: f32,
    maxMipmapLevelClamp: f32,
    borderColor: [f32; 4],
    reserved: [i32; 12],
}
pub use super::gsError as gsError_t;
pub type gsStream_t = *mut GSstream_st;
pub type gsEvent_t = *mut GSevent_st;
pub type gsFunction_t = *mut GSfunc_st;
pub type gsKernel_t = *mut GSkern_st;
pub type gsMemPool_t = *mut GSmemPoolHandle_st;
pub type gsUUID_t = GSuuid_st;
pub type gsHostFn_t = Option<unsafe extern "C" fn(userData: *mut c_void)>;
pub type gsStreamCallback_t = Option<unsafe extern "C" fn(stream: gsStream_t, status: gsError_t, userData: *mut c_void)>;
record! {
    comparable struct gsDeviceProp;
    name: [c_char; 256],
    uuid: gsUUID_t,
    totalGlobalMem: usize,
    sharedMemPerBlock: usize,
    sharedMemPerBlockOptin: usize,
    sharedMemPerMultiprocessor: usize,
    reservedSharedMemPerBlock: usize,
    totalConstMem: usize,
    memPitch: usize,
    textureAlignment: usize,
    texturePitchAlignment: usize,
    surfaceAlignment: usize,
    major: i32,
    minor: i32,
    multiProcessorCount: i32,
    warpSize: i32,
    clockRate: i32,
    computeMode: i32,
    maxThreadsPerBlock: i32,
    maxThreadsDim: [i32; 3],
    maxGridSize: [i32; 3],
    maxThreadsPerMultiProcessor: i32,
    maxBlocksPerMultiProcessor: i32,
    regsPerBlock: i32,
    regsPerMultiprocessor: i32,
    memoryClockRate: i32,
    memoryBusWidth: i32,
    l2CacheSize: i32,
    integrated: i32,
    canMapHostMemory: i32,
    unifiedAddressing: i32,
    managedMemory: i32,
    concurrentManagedAccess: i32,
    pageableMemoryAccess: i32,
    canUseHostPointerForRegisteredMem: i32,
    hostRegisterSupported: i32,
    memoryPoolsSupported: i32,
    deviceOverlap: i32,
    concurrentKernels: i32,
    asyncEngineCount: i32,
    streamPrioritiesSupported: i32,
    globalL1CacheSupported: i32,
    localL1CacheSupported: i32,
    singleToDoublePrecisionPerfRatio: i32,
    pciBusID: i32,
    pciDeviceID: i32,
    pciDomainID: i32,
    ECCEnabled: i32,
    tccDriver: i32,
    kernelExecTimeoutEnabled: i32,
    isMultiGpuBoard: i32,
    multiGpuBoardGroupID: i32,
    hostNativeAtomicSupported: i32,
    computePreemptionSupported: i32,
    cooperativeLaunch: i32,
    cooperativeMultiDeviceLaunch: i32,
    clusterLaunch: i32,
    ipcEventSupported: i32,
    pageableMemoryAccessUsesHostPageTables: i32,
    directManagedMemAccessFromHost: i32,
    persistingL2CacheMaxSize: i32,
    accessPolicyMaxWindowSize: i32,
    maxTexture1D: i32,
    maxTexture1DLinear: i32,
    maxTexture2D: [i32; 2],
    maxTexture3D: [i32; 3],
    maxTexture1DLayered: [i32; 2],
    maxTexture2DLayered: [i32; 3],
    reserved: [i32; 64],
}
record! {
    comparable struct gsFuncAttributes;
    sharedSizeBytes: usize,
    constSizeBytes: usize,
    localSizeBytes: usize,
    maxThreadsPerBlock: i32,
    numRegs: i32,
    ptxVersion: i32,
    binaryVersion: i32,
    cacheModeCA: i32,
    maxDynamicSharedSizeBytes: i32,
    preferredShmemCarveout: i32,
}
record! {
    comparable struct gsPointerAttributes;
    type_: gsMemoryType,
    device: i32,
    devicePointer: *mut c_void,
    hostPointer: *mut c_void,
}
record! {
    comparable struct gsPos;
    x: usize,
    y: usize,
    z: usize,
}
record! {
    comparable struct gsExtent;
    width: usize,
    height: usize,
    depth: usize,
}
record! {
    comparable struct gsPitchedPtr;
    ptr: *mut c_void,
    pitch: usize,
    xsize: usize,
    ysize: usize,
}
record! {
    comparable struct gsMemcpy3DParms;
    srcArray: *mut c_void,
    srcPos: gsPos,
    srcPtr: gsPitchedPtr,
    dstArray: *mut c_void,
    dstPos: gsPos,
    dstPtr: gsPitchedPtr,
    extent: gsExtent,
    kind: gsMemcpyKind,
}
record! {
    comparable struct gsMemLocation;
    type_: gsMemLocationType,
    id: i32,
}
record! {
    comparable struct gsMemAccessDesc;
    location: gsMemLocation,
    flags: gsMemAccessFlags,
}
record! {
    comparable struct gsMemPoolProps;
    allocType: gsMemAllocationType,
    handleTypes: gsMemAllocationHandleType,
    location: gsMemLocation,
    win32SecurityAttributes: *mut c_void,
    maxSize: usize,
    usage: u16,
    reserved: [u8; 54],
}
record! {
    struct gsAccessPolicyWindow;
    base_ptr: *mut c_void,
    num_bytes: usize,
    hitRatio: f32,
    hitProp: gsAccessProperty,
    missProp: gsAccessProperty,
}
record! {
    union gsLaunchAttributeValue;
    pad: [c_char; 64],
    accessPolicyWindow: gsAccessPolicyWindow,
    cooperative: i32,
    syncPolicy: gsSynchronizationPolicy,
    clusterDim: uint3,
    programmaticStreamSerializationAllowed: i32,
    priority: i32,
    memSyncDomain: gsLaunchMemSyncDomain,
    sharedMemCarveout: u32,
}
record! {
    struct gsLaunchAttribute;
    id: gsLaunchAttributeID,
    pad: [c_char; 4],
    val: gsLaunchAttributeValue,
}
record! {
    comparable struct gsLaunchConfig_t;
    gridDim: dim3,
    blockDim: dim3,
    dynamicSmemBytes: usize,
    stream: gsStream_t,
    attrs: *mut gsLaunchAttribute,
    numAttrs: u32,
}
pub use super::gsDataType_t as gsDataType;
pub use super::gsGraphDependencyType_enum as gsGraphDependencyType;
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
    struct gsGraphNodeParams;
    type_: gsGraphNodeType,
    reserved0: [i32; 3],
    __bindgen_anon_1: gsGraphNodeParams__bindgen_ty_1,
    reserved2: i64,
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
opaque!(gsArray);
pub type gsArray_t = *mut gsArray;
pub type gsArray_const_t = *const gsArray;
opaque!(gsMipmappedArray);
pub type gsMipmappedArray_t = *mut gsMipmappedArray;
pub type gsMipmappedArray_const_t = *const gsMipmappedArray;
pub type gsTextureObject_t = u64;
pub type gsSurfaceObject_t = u64;
opaque!(gsResourceViewDesc);
record! {
    comparable struct gsChannelFormatDesc;
    x: i32,
    y: i32,
    z: i32,
    w: i32,
    f: gsChannelFormatKind,
}
record! {
    struct gsResourceDesc;
    resType: gsResourceType,
    res: gsResourceDesc__bindgen_ty_1,
    flags: u32,
}
record! {
    union gsResourceDesc__bindgen_ty_1;
    array: gsResourceDesc__bindgen_ty_1__bindgen_ty_1,
    mipmap: gsResourceDesc__bindgen_ty_1__bindgen_ty_2,
    linear: gsResourceDesc__bindgen_ty_1__bindgen_ty_3,
    pitch2D: gsResourceDesc__bindgen_ty_1__bindgen_ty_4,
    reserved: gsResourceDesc__bindgen_ty_1__bindgen_ty_5,
}
record! {
    comparable struct gsResourceDesc__bindgen_ty_1__bindgen_ty_1;
    array: gsArray_t,
}
record! {
    comparable struct gsResourceDesc__bindgen_ty_1__bindgen_ty_2;
    mipmap: gsMipmappedArray_t,
}
record! {
    comparable struct gsResourceDesc__bindgen_ty_1__bindgen_ty_3;
    devPtr: *mut c_void,
    desc: gsChannelFormatDesc,
    sizeInBytes: usize,
}
record! {
    comparable struct gsResourceDesc__bindgen_ty_1__bindgen_ty_4;
    devPtr: *mut c_void,
    desc: gsChannelFormatDesc,
    width: usize,
    height: usize,
    pitchInBytes: usize,
}
record! {
    comparable struct gsResourceDesc__bindgen_ty_1__bindgen_ty_5;
    reserved: [i32; 32],
}
record! {
    struct gsTextureDesc;
    addressMode: [gsTextureAddressMode; 3],
    filterMode: gsTextureFilterMode,
    readMode: gsTextureReadMode,
    sRGB: i32,
    borderColor: [f32; 4],
    normalizedCoords: i32,
    maxAnisotropy: u32,
    mipmapFilterMode: gsTextureFilterMode,
    mipmapLevelBias: f32,
    minMipmapLevelClamp: f32,
    maxMipmapLevelClamp: f32,
    disableTrilinearOptimization: i32,
    seamlessCubemap: i32,
}
pub use super::gsLaunchAttributeID as gsStreamAttrID;
pub use super::gsLaunchAttributeValue as gsStreamAttrValue;
pub use super::gsLaunchAttributeID as gsKernelNodeAttrID;
pub use super::gsLaunchAttributeValue as gsKernelNodeAttrValue;
