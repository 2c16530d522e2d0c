/* Options and results of the graph and capture calls. */
#ifndef GRAPHSHIFT_RUNTIME_GRAPH_ENUMS_H
#define GRAPHSHIFT_RUNTIME_GRAPH_ENUMS_H

typedef enum gsStreamCaptureStatus {
  gsStreamCaptureStatusNone = 0,
  gsStreamCaptureStatusActive = 1,
  gsStreamCaptureStatusInvalidated = 2
} gsStreamCaptureStatus;

typedef enum gsStreamCaptureMode {
  gsStreamCaptureModeGlobal = 0,
  gsStreamCaptureModeThreadLocal = 1,
  gsStreamCaptureModeRelaxed = 2
} gsStreamCaptureMode;

typedef enum gsStreamUpdateCaptureDependenciesFlags {
  gsStreamAddCaptureDependencies = 0,
  gsStreamSetCaptureDependencies = 1
} gsStreamUpdateCaptureDependenciesFlags;

typedef enum gsUserObjectFlags { gsUserObjectNoDestructorSync = 1 } gsUserObjectFlags;

typedef enum gsUserObjectRetainFlags { gsGraphUserObjectMove = 1 } gsUserObjectRetainFlags;

typedef enum gsGraphMemAttributeType {
  gsGraphMemAttrUsedMemCurrent = 0,
  gsGraphMemAttrUsedMemHigh = 1,
  gsGraphMemAttrReservedMemCurrent = 2,
  gsGraphMemAttrReservedMemHigh = 3
} gsGraphMemAttributeType;

typedef enum gsGraphConditionalHandleFlags {
  gsGraphCondAssignDefault = 1
} gsGraphConditionalHandleFlags;

typedef enum gsGraphConditionalNodeType {
  gsGraphCondTypeIf = 0,
  gsGraphCondTypeWhile = 1,
  gsGraphCondTypeSwitch = 2
} gsGraphConditionalNodeType;

typedef enum gsGraphNodeType {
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
  gsGraphNodeTypeCount = 14
} gsGraphNodeType;

typedef enum gsGraphChildGraphNodeOwnership {
  gsGraphChildGraphOwnershipClone = 0,
  gsGraphChildGraphOwnershipMove = 1
} gsGraphChildGraphNodeOwnership;

typedef enum gsGraphDependencyType_enum {
  gsGraphDependencyTypeDefault = 0,
  gsGraphDependencyTypeProgrammatic = 1
} gsGraphDependencyType;

typedef enum gsGraphExecUpdateResult {
  gsGraphExecUpdateSuccess = 0,
  gsGraphExecUpdateError = 1,
  gsGraphExecUpdateErrorTopologyChanged = 2,
  gsGraphExecUpdateErrorNodeTypeChanged = 3,
  gsGraphExecUpdateErrorFunctionChanged = 4,
  gsGraphExecUpdateErrorParametersChanged = 5,
  gsGraphExecUpdateErrorNotSupported = 6,
  gsGraphExecUpdateErrorUnsupportedFunctionChange = 7,
  gsGraphExecUpdateErrorAttributesChanged = 8
} gsGraphExecUpdateResult;

typedef enum gsGraphInstantiateResult {
  gsGraphInstantiateSuccess = 0,
  gsGraphInstantiateError = 1,
  gsGraphInstantiateInvalidStructure = 2,
  gsGraphInstantiateNodeOperationNotSupported = 3,
  gsGraphInstantiateMultipleDevicesNotSupported = 4,
  gsGraphInstantiateConditionalHandleUnused = 5
} gsGraphInstantiateResult;

typedef enum gsGraphDebugDotFlags {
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
  gsGraphDebugDotFlagsConditionalNodeParams = 32768
} gsGraphDebugDotFlags;

typedef enum gsGraphInstantiateFlags {
  gsGraphInstantiateFlagAutoFreeOnLaunch = 1,
  gsGraphInstantiateFlagUpload = 2,
  gsGraphInstantiateFlagDeviceLaunch = 4,
  gsGraphInstantiateFlagUseNodePriority = 8
} gsGraphInstantiateFlags;

#endif
