// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

pub type GSdevice = i32;
pub type GSdeviceptr = u64;
pub type GScontext = *mut GSctx_st;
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
pub const GS_STREAM_LEGACY: GSstream = std::ptr::without_provenance_mut(0x1);
pub const GS_STREAM_PER_THREAD: GSstream = std::ptr::without_provenance_mut(0x2);
pub const GS_LAUNCH_PARAM_END: *mut c_void = std::ptr::without_provenance_mut(0x00);
pub const GS_LAUNCH_PARAM_BUFFER_POINTER: *mut c_void = std::ptr::without_provenance_mut(0x01);
pub const GS_LAUNCH_PARAM_BUFFER_SIZE: *mut c_void = std::ptr::without_provenance_mut(0x02);
pub const GS_MEMHOSTALLOC_PORTABLE: u32 = 0x01;
pub const GS_MEMHOSTALLOC_DEVICEMAP: u32 = 0x02;
pub const GS_MEMHOSTALLOC_WRITECOMBINED: u32 = 0x04;
pub const GS_MEMHOSTREGISTER_PORTABLE: u32 = 0x01;
pub const GS_MEMHOSTREGISTER_DEVICEMAP: u32 = 0x02;
