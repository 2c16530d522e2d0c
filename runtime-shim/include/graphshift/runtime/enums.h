/* Options of the device, memory, stream and launch calls. */
#ifndef GRAPHSHIFT_RUNTIME_ENUMS_H
#define GRAPHSHIFT_RUNTIME_ENUMS_H

typedef enum gsMemoryType {
  gsMemoryTypeUnregistered = 0,
  gsMemoryTypeHost = 1,
  gsMemoryTypeDevice = 2,
  gsMemoryTypeManaged = 3
} gsMemoryType;

typedef enum gsMemcpyKind {
  gsMemcpyHostToHost = 0,
  gsMemcpyHostToDevice = 1,
  gsMemcpyDeviceToHost = 2,
  gsMemcpyDeviceToDevice = 3,
  gsMemcpyDefault = 4
} gsMemcpyKind;

typedef enum gsAccessProperty {
  gsAccessPropertyNormal = 0,
  gsAccessPropertyStreaming = 1,
  gsAccessPropertyPersisting = 2
} gsAccessProperty;

typedef enum gsSynchronizationPolicy {
  gsSyncPolicyAuto = 1,
  gsSyncPolicySpin = 2,
  gsSyncPolicyYield = 3,
  gsSyncPolicyBlockingSync = 4
} gsSynchronizationPolicy;

typedef enum gsFuncAttribute {
  gsFuncAttributeMaxDynamicSharedMemorySize = 8,
  gsFuncAttributePreferredSharedMemoryCarveout = 9,
  gsFuncAttributeClusterDimMustBeSet = 10,
  gsFuncAttributeRequiredClusterWidth = 11,
  gsFuncAttributeRequiredClusterHeight = 12,
  gsFuncAttributeRequiredClusterDepth = 13,
  gsFuncAttributeNonPortableClusterSizeAllowed = 14,
  gsFuncAttributeClusterSchedulingPolicyPreference = 15
} gsFuncAttribute;

typedef enum gsFuncCache {
  gsFuncCachePreferNone = 0,
  gsFuncCachePreferShared = 1,
  gsFuncCachePreferL1 = 2,
  gsFuncCachePreferEqual = 3
} gsFuncCache;

typedef enum gsSharedMemConfig {
  gsSharedMemBankSizeDefault = 0,
  gsSharedMemBankSizeFourByte = 1,
  gsSharedMemBankSizeEightByte = 2
} gsSharedMemConfig;

typedef enum gsSharedCarveout {
  gsSharedmemCarveoutDefault = -1,
  gsSharedmemCarveoutMaxShared = 100,
  gsSharedmemCarveoutMaxL1 = 0
} gsSharedCarveout;

typedef enum gsComputeMode {
  gsComputeModeDefault = 0,
  gsComputeModeExclusive = 1,
  gsComputeModeProhibited = 2,
  gsComputeModeExclusiveProcess = 3
} gsComputeMode;

typedef enum gsLimit {
  gsLimitStackSize = 0,
  gsLimitPrintfFifoSize = 1,
  gsLimitMallocHeapSize = 2,
  gsLimitDevRuntimeSyncDepth = 3,
  gsLimitDevRuntimePendingLaunchCount = 4,
  gsLimitMaxL2FetchGranularity = 5,
  gsLimitPersistingL2CacheSize = 6
} gsLimit;

typedef enum gsMemoryAdvise {
  gsMemAdviseSetReadMostly = 1,
  gsMemAdviseUnsetReadMostly = 2,
  gsMemAdviseSetPreferredLocation = 3,
  gsMemAdviseUnsetPreferredLocation = 4,
  gsMemAdviseSetAccessedBy = 5,
  gsMemAdviseUnsetAccessedBy = 6
} gsMemoryAdvise;

typedef enum gsDeviceP2PAttr {
  gsDevP2PAttrPerformanceRank = 1,
  gsDevP2PAttrAccessSupported = 2,
  gsDevP2PAttrNativeAtomicSupported = 3,
  gsDevP2PAttrCudaArrayAccessSupported = 4,
  gsDevP2PAttrOnlyPartialNativeAtomicSupported = 5
} gsDeviceP2PAttr;

typedef enum gsMemPoolAttr {
  gsMemPoolReuseFollowEventDependencies = 1,
  gsMemPoolReuseAllowOpportunistic = 2,
  gsMemPoolReuseAllowInternalDependencies = 3,
  gsMemPoolAttrReleaseThreshold = 4,
  gsMemPoolAttrReservedMemCurrent = 5,
  gsMemPoolAttrReservedMemHigh = 6,
  gsMemPoolAttrUsedMemCurrent = 7,
  gsMemPoolAttrUsedMemHigh = 8
} gsMemPoolAttr;

typedef enum gsMemLocationType {
  gsMemLocationTypeInvalid = 0,
  gsMemLocationTypeNone = 0,
  gsMemLocationTypeDevice = 1,
  gsMemLocationTypeHost = 2,
  gsMemLocationTypeHostNuma = 3,
  gsMemLocationTypeHostNumaCurrent = 4
} gsMemLocationType;

typedef enum gsMemAccessFlags {
  gsMemAccessFlagsProtNone = 0,
  gsMemAccessFlagsProtRead = 1,
  gsMemAccessFlagsProtReadWrite = 3
} gsMemAccessFlags;

typedef enum gsMemAllocationType {
  gsMemAllocationTypeInvalid = 0,
  gsMemAllocationTypePinned = 1,
  gsMemAllocationTypeManaged = 2
} gsMemAllocationType;

typedef enum gsMemAllocationHandleType {
  gsMemHandleTypeNone = 0,
  gsMemHandleTypePosixFileDescriptor = 1,
  gsMemHandleTypeWin32 = 2,
  gsMemHandleTypeWin32Kmt = 4,
  gsMemHandleTypeFabric = 8
} gsMemAllocationHandleType;

typedef enum gsLaunchMemSyncDomain {
  gsLaunchMemSyncDomainDefault = 0,
  gsLaunchMemSyncDomainRemote = 1
} gsLaunchMemSyncDomain;

typedef enum gsLaunchAttributeID {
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
  gsLaunchAttributeNvlinkUtilCentricScheduling = 16
} gsLaunchAttributeID;

#endif
