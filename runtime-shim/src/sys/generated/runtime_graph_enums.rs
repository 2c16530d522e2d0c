// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

enumeration! {
    gsStreamCaptureStatus: u32, "cuda";
    gsStreamCaptureStatusNone = 0,
    gsStreamCaptureStatusActive = 1,
    gsStreamCaptureStatusInvalidated = 2,
}
enumeration! {
    gsStreamCaptureMode: u32, "cuda";
    gsStreamCaptureModeGlobal = 0,
    gsStreamCaptureModeThreadLocal = 1,
    gsStreamCaptureModeRelaxed = 2,
}
enumeration! {
    gsStreamUpdateCaptureDependenciesFlags: u32, "cuda";
    gsStreamAddCaptureDependencies = 0,
    gsStreamSetCaptureDependencies = 1,
}
enumeration! {
    gsUserObjectFlags: u32, "cuda";
    gsUserObjectNoDestructorSync = 1,
}
enumeration! {
    gsUserObjectRetainFlags: u32, "cuda";
    gsGraphUserObjectMove = 1,
}
enumeration! {
    gsGraphMemAttributeType: u32, "cuda";
    gsGraphMemAttrUsedMemCurrent = 0,
    gsGraphMemAttrUsedMemHigh = 1,
    gsGraphMemAttrReservedMemCurrent = 2,
    gsGraphMemAttrReservedMemHigh = 3,
}
enumeration! {
    gsGraphConditionalHandleFlags: u32, "cuda";
    gsGraphCondAssignDefault = 1,
}
enumeration! {
    gsGraphConditionalNodeType: u32, "cuda";
    gsGraphCondTypeIf = 0,
    gsGraphCondTypeWhile = 1,
    gsGraphCondTypeSwitch = 2,
}
enumeration! {
    gsGraphNodeType: u32, "cuda";
    gsGraphNodeTypeKernel = 0,
    gsGraphNodeTypeMemcpy = 1,
    gsGraphNodeTypeMemset = 2,
    gsGraphNodeTypeHost = 3,
    gsGraphNodeTypeGraph = 4,
    gsGraphNodeTypeEmpty = 5,
    gsGraphNodeTypeWaitEvent = 6,
    gsGraphNodeTypeEventRecord = 7,
    gsGraphNodeTypeExtSemaphoreSignal = 8,
    gsGraphNodeTypeExtSemaphoreWait = 9,
    gsGraphNodeTypeMemAlloc = 10,
    gsGraphNodeTypeMemFree = 11,
    gsGraphNodeTypeConditional = 13,
    gsGraphNodeTypeCount = 14,
}
enumeration! {
    gsGraphChildGraphNodeOwnership: u32, "cuda";
    gsGraphChildGraphOwnershipClone = 0,
    gsGraphChildGraphOwnershipMove = 1,
}
enumeration! {
    gsGraphDependencyType: u32, "cuda";
    gsGraphDependencyTypeDefault = 0,
    gsGraphDependencyTypeProgrammatic = 1,
}
pub use super::gsGraphDependencyType as gsGraphDependencyType_enum;
enumeration! {
    gsGraphExecUpdateResult: u32, "cuda";
    gsGraphExecUpdateSuccess = 0,
    gsGraphExecUpdateError = 1,
    gsGraphExecUpdateErrorTopologyChanged = 2,
    gsGraphExecUpdateErrorNodeTypeChanged = 3,
    gsGraphExecUpdateErrorFunctionChanged = 4,
    gsGraphExecUpdateErrorParametersChanged = 5,
    gsGraphExecUpdateErrorNotSupported = 6,
    gsGraphExecUpdateErrorUnsupportedFunctionChange = 7,
    gsGraphExecUpdateErrorAttributesChanged = 8,
}
enumeration! {
    gsGraphInstantiateResult: u32, "cuda";
    gsGraphInstantiateSuccess = 0,
    gsGraphInstantiateError = 1,
    gsGraphInstantiateInvalidStructure = 2,
    gsGraphInstantiateNodeOperationNotSupported = 3,
    gsGraphInstantiateMultipleDevicesNotSupported = 4,
    gsGraphInstantiateConditionalHandleUnused = 5,
}
enumeration! {
    gsGraphDebugDotFlags: u32, "cuda";
    gsGraphDebugDotFlagsVerbose = 1,
    gsGraphDebugDotFlagsKernelNodeParams = 4,
    gsGraphDebugDotFlagsMemcpyNodeParams = 8,
    gsGraphDebugDotFlagsMemsetNodeParams = 16,
    gsGraphDebugDotFlagsHostNodeParams = 32,
    gsGraphDebugDotFlagsEventNodeParams = 64,
    gsGraphDebugDotFlagsExtSemasSignalNodeParams = 128,
    gsGraphDebugDotFlagsExtSemasWaitNodeParams = 256,
    gsGraphDebugDotFlagsKernelNodeAttributes = 512,
    gsGraphDebugDotFlagsHandles = 1024,
    gsGraphDebugDotFlagsConditionalNodeParams = 32768,
}
enumeration! {
    gsGraphInstantiateFlags: u32, "cuda";
    gsGraphInstantiateFlagAutoFreeOnLaunch = 1,
    gsGraphInstantiateFlagUpload = 2,
    gsGraphInstantiateFlagDeviceLaunch = 4,
    gsGraphInstantiateFlagUseNodePriority = 8,
}
