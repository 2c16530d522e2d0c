// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

enumeration! {
    gsMemoryType: u32, "cuda";
    gsMemoryTypeUnregistered = 0,
    gsMemoryTypeHost = 1,
    gsMemoryTypeDevice = 2,
    gsMemoryTypeManaged = 3,
}
enumeration! {
    gsMemcpyKind: u32, "cuda";
    gsMemcpyHostToHost = 0,
    gsMemcpyHostToDevice = 1,
    gsMemcpyDeviceToHost = 2,
    gsMemcpyDeviceToDevice = 3,
    gsMemcpyDefault = 4,
}
enumeration! {
    gsAccessProperty: u32, "cuda";
    gsAccessPropertyNormal = 0,
    gsAccessPropertyStreaming = 1,
    gsAccessPropertyPersisting = 2,
}
enumeration! {
    gsSynchronizationPolicy: u32, "cuda";
    gsSyncPolicyAuto = 1,
    gsSyncPolicySpin = 2,
    gsSyncPolicyYield = 3,
    gsSyncPolicyBlockingSync = 4,
}
enumeration! {
    gsFuncAttribute: u32, "cuda";
    gsFuncAttributeMaxDynamicSharedMemorySize = 8,
    gsFuncAttributePreferredSharedMemoryCarveout = 9,
    gsFuncAttributeClusterDimMustBeSet = 10,
    gsFuncAttributeRequiredClusterWidth = 11,
    gsFuncAttributeRequiredClusterHeight = 12,
    gsFuncAttributeRequiredClusterDepth = 13,
    gsFuncAttributeNonPortableClusterSizeAllowed = 14,
    gsFuncAttributeClusterSchedulingPolicyPreference = 15,
}
enumeration! {
    gsFuncCache: u32, "cuda";
    gsFuncCachePreferNone = 0,
    gsFuncCachePreferShared = 1,
    gsFuncCachePreferL1 = 2,
    gsFuncCachePreferEqual = 3,
}
enumeration! {
    gsSharedMemConfig: u32, "cuda";
    gsSharedMemBankSizeDefault = 0,
    gsSharedMemBankSizeFourByte = 1,
    gsSharedMemBankSizeEightByte = 2,
}
enumeration! {
    gsSharedCarveout: i32, "cuda";
    gsSharedmemCarveoutDefault = -1,
    gsSharedmemCarveoutMaxShared = 100,
    gsSharedmemCarveoutMaxL1 = 0,
}
enumeration! {
    gsComputeMode: u32, "cuda";
    gsComputeModeDefault = 0,
    gsComputeModeExclusive = 1,
    gsComputeModeProhibited = 2,
    gsComputeModeExclusiveProcess = 3,
}
enumeration! {
    gsLimit: u32, "cuda";
    gsLimitStackSize = 0,
    gsLimitPrintfFifoSize = 1,
    gsLimitMallocHeapSize = 2,
    gsLimitDevRuntimeSyncDepth = 3,
    gsLimitDevRuntimePendingLaunchCount = 4,
    gsLimitMaxL2FetchGranularity = 5,
    gsLimitPersistingL2CacheSize = 6,
}
enumeration! {
    gsMemoryAdvise: u32, "cuda";
    gsMemAdviseSetReadMostly = 1,
    gsMemAdviseUnsetReadMostly = 2,
    gsMemAdviseSetPreferredLocation = 3,
    gsMemAdviseUnsetPreferredLocation = 4,
    gsMemAdviseSetAccessedBy = 5,
    gsMemAdviseUnsetAccessedBy = 6,
}
enumeration! {
    gsMemPoolAttr: u32, "cuda";
    gsMemPoolReuseFollowEventDependencies = 1,
    gsMemPoolReuseAllowOpportunistic = 2,
    gsMemPoolReuseAllowInternalDependencies = 3,
    gsMemPoolAttrReleaseThreshold = 4,
    gsMemPoolAttrReservedMemCurrent = 5,
    gsMemPoolAttrReservedMemHigh = 6,
    gsMemPoolAttrUsedMemCurrent = 7,
    gsMemPoolAttrUsedMemHigh = 8,
}
enumeration! {
    gsMemLocationType: u32, "cuda";
    gsMemLocationTypeInvalid = 0,
    gsMemLocationTypeDevice = 1,
    gsMemLocationTypeHost = 2,
    gsMemLocationTypeHostNuma = 3,
    gsMemLocationTypeHostNumaCurrent = 4,
}
synonym!(gsMemLocationType, gsMemLocationTypeNone, gsMemLocationTypeInvalid);
enumeration! {
    gsMemAccessFlags: u32, "cuda";
    gsMemAccessFlagsProtNone = 0,
    gsMemAccessFlagsProtRead = 1,
    gsMemAccessFlagsProtReadWrite = 3,
}
enumeration! {
    gsMemAllocationType: u32, "cuda";
    gsMemAllocationTypeInvalid = 0,
    gsMemAllocationTypePinned = 1,
    gsMemAllocationTypeManaged = 2,
}
enumeration! {
    gsMemAllocationHandleType: u32, "cuda";
    gsMemHandleTypeNone = 0,
    gsMemHandleTypePosixFileDescriptor = 1,
    gsMemHandleTypeWin32 = 2,
    gsMemHandleTypeWin32Kmt = 4,
    gsMemHandleTypeFabric = 8,
}
enumeration! {
    gsLaunchMemSyncDomain: u32, "cuda";
    gsLaunchMemSyncDomainDefault = 0,
    gsLaunchMemSyncDomainRemote = 1,
}
enumeration! {
    gsLaunchAttributeID: u32, "cuda";
    gsLaunchAttributeIgnore = 0,
    gsLaunchAttributeAccessPolicyWindow = 1,
    gsLaunchAttributeCooperative = 2,
    gsLaunchAttributeSynchronizationPolicy = 3,
    gsLaunchAttributeClusterDimension = 4,
    gsLaunchAttributeClusterSchedulingPolicyPreference = 5,
    gsLaunchAttributeProgrammaticStreamSerialization = 6,
    gsLaunchAttributeProgrammaticEvent = 7,
    gsLaunchAttributePriority = 8,
    gsLaunchAttributeMemSyncDomainMap = 9,
    gsLaunchAttributeMemSyncDomain = 10,
    gsLaunchAttributePreferredClusterDimension = 11,
    gsLaunchAttributeLaunchCompletionEvent = 12,
    gsLaunchAttributeDeviceUpdatableKernelNode = 13,
    gsLaunchAttributePreferredSharedMemoryCarveout = 14,
    gsLaunchAttributeNvlinkUtilCentricScheduling = 16,
}
