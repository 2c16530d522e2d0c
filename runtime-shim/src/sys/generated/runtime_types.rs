// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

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
pub const gsStreamLegacy: gsStream_t = std::ptr::without_provenance_mut(0x1);
pub const gsStreamPerThread: gsStream_t = std::ptr::without_provenance_mut(0x2);
pub const gsStreamDefault: u32 = 0x00;
pub const gsStreamNonBlocking: u32 = 0x01;
pub use super::gsLaunchAttributeID as gsStreamAttrID;
pub use super::gsLaunchAttributeValue as gsStreamAttrValue;
pub const gsStreamAttributeAccessPolicyWindow: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributeAccessPolicyWindow;
synonym!(gsLaunchAttributeID, gsStreamAttributeAccessPolicyWindow, gsLaunchAttributeAccessPolicyWindow);
pub const gsStreamAttributeSynchronizationPolicy: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributeSynchronizationPolicy;
synonym!(gsLaunchAttributeID, gsStreamAttributeSynchronizationPolicy, gsLaunchAttributeSynchronizationPolicy);
pub const gsStreamAttributePriority: gsLaunchAttributeID = gsLaunchAttributeID::gsLaunchAttributePriority;
synonym!(gsLaunchAttributeID, gsStreamAttributePriority, gsLaunchAttributePriority);
pub const gsEventDefault: u32 = 0x00;
pub const gsEventBlockingSync: u32 = 0x01;
pub const gsEventDisableTiming: u32 = 0x02;
pub const gsEventInterprocess: u32 = 0x04;
pub const gsEventRecordDefault: u32 = 0x00;
pub const gsEventRecordExternal: u32 = 0x01;
pub const gsEventWaitDefault: u32 = 0x00;
pub const gsEventWaitExternal: u32 = 0x01;
pub const gsHostAllocDefault: u32 = 0x00;
pub const gsHostAllocPortable: u32 = 0x01;
pub const gsHostAllocMapped: u32 = 0x02;
pub const gsHostAllocWriteCombined: u32 = 0x04;
pub const gsHostRegisterDefault: u32 = 0x00;
pub const gsHostRegisterPortable: u32 = 0x01;
pub const gsHostRegisterMapped: u32 = 0x02;
pub const gsHostRegisterReadOnly: u32 = 0x08;
pub const gsMemAttachGlobal: u32 = 0x01;
pub const gsMemAttachHost: u32 = 0x02;
pub const gsMemAttachSingle: u32 = 0x04;
pub const gsDeviceScheduleAuto: u32 = 0x00;
pub const gsDeviceScheduleSpin: u32 = 0x01;
pub const gsDeviceScheduleYield: u32 = 0x02;
pub const gsDeviceScheduleBlockingSync: u32 = 0x04;
pub const gsDeviceBlockingSync: u32 = 0x04;
pub const gsDeviceScheduleMask: u32 = 0x07;
pub const gsDeviceMapHost: u32 = 0x08;
pub const gsDeviceLmemResizeToMax: u32 = 0x10;
pub const gsPeerAccessDefault: u32 = 0x00;
pub const gsOccupancyDefault: u32 = 0x00;
pub const gsOccupancyDisableCachingOverride: u32 = 0x01;
pub const gsCpuDeviceId: i32 = -1;
pub const gsInvalidDeviceId: i32 = -2;
