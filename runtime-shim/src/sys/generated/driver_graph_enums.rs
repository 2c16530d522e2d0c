// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

enumeration! {
    GSstreamCaptureStatus: u32, "CU";
    GS_STREAM_CAPTURE_STATUS_NONE = 0,
    GS_STREAM_CAPTURE_STATUS_ACTIVE = 1,
    GS_STREAM_CAPTURE_STATUS_INVALIDATED = 2,
}
pub use super::GSstreamCaptureStatus as GSstreamCaptureStatus_enum;
enumeration! {
    GSstreamCaptureMode: u32, "CU";
    GS_STREAM_CAPTURE_MODE_GLOBAL = 0,
    GS_STREAM_CAPTURE_MODE_THREAD_LOCAL = 1,
    GS_STREAM_CAPTURE_MODE_RELAXED = 2,
}
pub use super::GSstreamCaptureMode as GSstreamCaptureMode_enum;
enumeration! {
    GSstreamUpdateCaptureDependencies_flags: u32, "CU";
    GS_STREAM_ADD_CAPTURE_DEPENDENCIES = 0,
    GS_STREAM_SET_CAPTURE_DEPENDENCIES = 1,
}
pub use super::GSstreamUpdateCaptureDependencies_flags as GSstreamUpdateCaptureDependencies_flags_enum;
enumeration! {
    GSuserObject_flags: u32, "CU";
    GS_USER_OBJECT_NO_DESTRUCTOR_SYNC = 1,
}
pub use super::GSuserObject_flags as GSuserObject_flags_enum;
enumeration! {
    GSuserObjectRetain_flags: u32, "CU";
    GS_GRAPH_USER_OBJECT_MOVE = 1,
}
pub use super::GSuserObjectRetain_flags as GSuserObjectRetain_flags_enum;
enumeration! {
    GSgraphMem_attribute: u32, "CU";
    GS_GRAPH_MEM_ATTR_USED_MEM_CURRENT = 0,
    GS_GRAPH_MEM_ATTR_USED_MEM_HIGH = 1,
    GS_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT = 2,
    GS_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH = 3,
}
pub use super::GSgraphMem_attribute as GSgraphMem_attribute_enum;
enumeration! {
    GSgraphConditionalNodeType: u32, "CU";
    GS_GRAPH_COND_TYPE_IF = 0,
    GS_GRAPH_COND_TYPE_WHILE = 1,
    GS_GRAPH_COND_TYPE_SWITCH = 2,
}
pub use super::GSgraphConditionalNodeType as GSgraphConditionalNodeType_enum;
enumeration! {
    GSgraphNodeType: u32, "CU";
    GS_GRAPH_NODE_TYPE_KERNEL = 0,
    GS_GRAPH_NODE_TYPE_MEMCPY = 1,
    GS_GRAPH_NODE_TYPE_MEMSET = 2,
    GS_GRAPH_NODE_TYPE_HOST = 3,
    GS_GRAPH_NODE_TYPE_GRAPH = 4,
    GS_GRAPH_NODE_TYPE_EMPTY = 5,
    GS_GRAPH_NODE_TYPE_WAIT_EVENT = 6,
    GS_GRAPH_NODE_TYPE_EVENT_RECORD = 7,
    GS_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL = 8,
    GS_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT = 9,
    GS_GRAPH_NODE_TYPE_MEM_ALLOC = 10,
    GS_GRAPH_NODE_TYPE_MEM_FREE = 11,
    GS_GRAPH_NODE_TYPE_BATCH_MEM_OP = 12,
    GS_GRAPH_NODE_TYPE_CONDITIONAL = 13,
}
pub use super::GSgraphNodeType as GSgraphNodeType_enum;
enumeration! {
    GSgraphChildGraphNodeOwnership: u32, "CU";
    GS_GRAPH_CHILD_GRAPH_OWNERSHIP_CLONE = 0,
    GS_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE = 1,
}
pub use super::GSgraphChildGraphNodeOwnership as GSgraphChildGraphNodeOwnership_enum;
enumeration! {
    GSgraphDependencyType: u32, "CU";
    GS_GRAPH_DEPENDENCY_TYPE_DEFAULT = 0,
    GS_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC = 1,
}
pub use super::GSgraphDependencyType as GSgraphDependencyType_enum;
enumeration! {
    GSgraphExecUpdateResult: u32, "CU";
    GS_GRAPH_EXEC_UPDATE_SUCCESS = 0,
    GS_GRAPH_EXEC_UPDATE_ERROR = 1,
    GS_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED = 2,
    GS_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED = 3,
    GS_GRAPH_EXEC_UPDATE_ERROR_FUNCTION_CHANGED = 4,
    GS_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED = 5,
    GS_GRAPH_EXEC_UPDATE_ERROR_NOT_SUPPORTED = 6,
    GS_GRAPH_EXEC_UPDATE_ERROR_UNSUPPORTED_FUNCTION_CHANGE = 7,
    GS_GRAPH_EXEC_UPDATE_ERROR_ATTRIBUTES_CHANGED = 8,
}
pub use super::GSgraphExecUpdateResult as GSgraphExecUpdateResult_enum;
enumeration! {
    GSgraphInstantiateResult: u32, "CUDA";
    GS_GRAPH_INSTANTIATE_SUCCESS = 0,
    GS_GRAPH_INSTANTIATE_ERROR = 1,
    GS_GRAPH_INSTANTIATE_INVALID_STRUCTURE = 2,
    GS_GRAPH_INSTANTIATE_NODE_OPERATION_NOT_SUPPORTED = 3,
    GS_GRAPH_INSTANTIATE_MULTIPLE_CTXS_NOT_SUPPORTED = 4,
    GS_GRAPH_INSTANTIATE_CONDITIONAL_HANDLE_UNUSED = 5,
}
pub use super::GSgraphInstantiateResult as GSgraphInstantiateResult_enum;
enumeration! {
    GSgraphDebugDot_flags: u32, "CU";
    GS_GRAPH_DEBUG_DOT_FLAGS_VERBOSE = 1,
    GS_GRAPH_DEBUG_DOT_FLAGS_RUNTIME_TYPES = 2,
    GS_GRAPH_DEBUG_DOT_FLAGS_KERNEL_NODE_PARAMS = 4,
    GS_GRAPH_DEBUG_DOT_FLAGS_MEMCPY_NODE_PARAMS = 8,
    GS_GRAPH_DEBUG_DOT_FLAGS_MEMSET_NODE_PARAMS = 16,
    GS_GRAPH_DEBUG_DOT_FLAGS_HOST_NODE_PARAMS = 32,
    GS_GRAPH_DEBUG_DOT_FLAGS_EVENT_NODE_PARAMS = 64,
    GS_GRAPH_DEBUG_DOT_FLAGS_EXT_SEMAS_SIGNAL_NODE_PARAMS = 128,
    GS_GRAPH_DEBUG_DOT_FLAGS_EXT_SEMAS_WAIT_NODE_PARAMS = 256,
    GS_GRAPH_DEBUG_DOT_FLAGS_KERNEL_NODE_ATTRIBUTES = 512,
    GS_GRAPH_DEBUG_DOT_FLAGS_HANDLES = 1024,
    GS_GRAPH_DEBUG_DOT_FLAGS_MEM_ALLOC_NODE_PARAMS = 2048,
    GS_GRAPH_DEBUG_DOT_FLAGS_MEM_FREE_NODE_PARAMS = 4096,
    GS_GRAPH_DEBUG_DOT_FLAGS_BATCH_MEM_OP_NODE_PARAMS = 8192,
    GS_GRAPH_DEBUG_DOT_FLAGS_EXTRA_TOPO_INFO = 16384,
    GS_GRAPH_DEBUG_DOT_FLAGS_CONDITIONAL_NODE_PARAMS = 32768,
}
pub use super::GSgraphDebugDot_flags as GSgraphDebugDot_flags_enum;
enumeration! {
    GSgraphInstantiate_flags: u32, "CUDA";
    GS_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH = 1,
    GS_GRAPH_INSTANTIATE_FLAG_UPLOAD = 2,
    GS_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH = 4,
    GS_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY = 8,
}
pub use super::GSgraphInstantiate_flags as GSgraphInstantiate_flags_enum;
