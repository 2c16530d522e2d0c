// Every public path of `graphshift_shim` 0.1.0 with its type, listed from that release's rustdoc. Never edited.

mod listed {
    const _: () = { use graphshift_shim::recording::{Call, Machine, Recording, Replay, Settings}; };
    const _: () = { use graphshift_shim::build::{Kernels, Nvcc, dependent, optional_package, package,
        watch_environment}; };
    const _: () = { use graphshift_shim::driver::{DriverError, result, sys}; };
    const _: () = { use graphshift_shim::runtime::{RuntimeError, result, sys}; };
    const _: () = { use graphshift_shim::safe::{Argument, Arguments, Call, DeviceBuffer, Error, Exec, Graph, Kernel,
        KernelNode, Node, Plain, Result, Shape, Stream}; };
    const _: () = { use graphshift_shim::driver::result::{DriverError}; };
    const _: () = { use graphshift_shim::runtime::result::{RuntimeError}; };
}

use graphshift_shim::{recording, build, driver, runtime, safe, sys};
use graphshift_shim::sys::*;
use std::error::Error;
use std::ffi::CStr;
use std::ffi::c_char;
use std::ffi::c_void;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::process::Child;
use std::process::ExitStatus;
use std::process::Output;

fn types() {
    let _: fn() -> build::Kernels = build::Kernels::new;
    let _: for<'a> fn(&'a mut build::Kernels, &str) -> &'a mut build::Kernels = build::Kernels::std;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::cuda;
    let _: for<'a> fn(&'a mut build::Kernels, &str) -> &'a mut build::Kernels = build::Kernels::cudart;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::ccbin;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::cpp;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::pic;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::debug;
    let _: fn(&mut build::Kernels, u32) -> &mut build::Kernels = build::Kernels::opt_level;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::warnings;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::extra_warnings;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::static_flag;
    let _: fn(&mut build::Kernels, bool) -> &mut build::Kernels = build::Kernels::shared_flag;
    let _: fn(&build::Kernels, &str) -> std::io::Result<()> = build::Kernels::try_compile;
    let _: fn(&build::Kernels, &str) = build::Kernels::compile;
    let _: fn() -> build::Nvcc = build::Nvcc::new;
    let _: fn(&mut build::Nvcc) -> std::io::Result<ExitStatus> = build::Nvcc::status;
    let _: fn(&mut build::Nvcc) -> std::io::Result<Output> = build::Nvcc::output;
    let _: fn(&mut build::Nvcc) -> std::io::Result<Child> = build::Nvcc::spawn;
    let _: fn() = build::dependent;
    let _: fn() = build::optional_package;
    let _: fn() = build::package;
    let _: fn() = build::watch_environment;
    let _: fn(&driver::DriverError) -> Result<&CStr, driver::DriverError> = driver::DriverError::error_name;
    let _: fn(&driver::DriverError) -> Result<&CStr, driver::DriverError> = driver::DriverError::error_string;
    all_variants!(recording::Call; Start CreateQueue Allocate Kernel Submit BuildGraph LaunchGraph Wait);
    record!(recording::Machine; devices: usize, has_graphs: bool, has_warps: bool, is_cpu: bool, block_threads: u32,
        argument_bytes: u64, settings: recording::Settings);
    let _: fn(recording::Machine) -> &'static recording::Recording = recording::Recording::start;
    let _: fn(&'static recording::Recording) = recording::Recording::enter;
    let _: fn(&recording::Recording) -> Vec<recording::Call> = recording::Recording::take_calls;
    let _: fn(&recording::Recording) = recording::Recording::stop_listing_calls;
    let _: fn(&recording::Recording) -> usize = recording::Recording::live_objects;
    let _: fn() -> bool = recording::Recording::is_inside;
    all_variants!(recording::Replay; Auto Native Eager);
    record!(recording::Settings; replay: recording::Replay, max_argument_bytes: Option<usize>, single_queue: bool,
        sub_devices: u32, log: bool);
    let _: fn(&runtime::RuntimeError) -> Result<&CStr, runtime::RuntimeError> = runtime::RuntimeError::error_name;
    let _: fn(&runtime::RuntimeError) -> Result<&CStr, runtime::RuntimeError> = runtime::RuntimeError::error_string;
    variants!(safe::Error; NoDevice OutOfMemory InvalidValue NotSupported UnknownKernel Signature Length HostPanic
        Runtime);
    let _: fn(&mut safe::Exec, &safe::Stream) -> safe::Result<()> = safe::Exec::launch;
    let _: fn(&mut safe::Exec, safe::Node, bool) -> safe::Result<()> = safe::Exec::set_enabled;
    let _: fn(&safe::Exec) -> gsGraphExec_t = safe::Exec::as_raw;
    let _: fn() -> safe::Result<safe::Graph> = safe::Graph::new;
    let _: fn(&mut safe::Graph, &[safe::Node]) -> safe::Result<safe::Node> = safe::Graph::add_empty;
    let _: fn(&safe::Graph) -> safe::Result<safe::Exec> = safe::Graph::instantiate;
    let _: fn(&safe::Graph) -> gsGraph_t = safe::Graph::as_raw;
    let _: fn(safe::Node) -> gsGraphNode_t = safe::Node::as_raw;
    record!(safe::Shape; grid: [u32; 3], block: [u32; 3], shared_bytes: u32);
    let _: fn(u32, u32) -> safe::Shape = safe::Shape::linear;
    let _: fn() -> safe::Result<safe::Stream> = safe::Stream::new;
    let _: fn(&safe::Stream) -> safe::Result<()> = safe::Stream::synchronize;
    let _: fn(&safe::Stream) -> gsStream_t = safe::Stream::as_raw;
    record!(GS_BATCH_MEM_OP_NODE_PARAMS; ctx: GScontext, count: u32, paramArray: *mut c_void, flags: u32);
    record!(GS_CHILD_GRAPH_NODE_PARAMS; graph: GSgraph, ownership: GSgraphChildGraphNodeOwnership);
    record!(GS_CONDITIONAL_NODE_PARAMS; handle: GSgraphConditionalHandle, type_: GSgraphConditionalNodeType, size: u32,
        phGraph_out: *mut GSgraph, ctx: GScontext);
    record!(GS_EVENT_RECORD_NODE_PARAMS; event: GSevent);
    record!(GS_EVENT_WAIT_NODE_PARAMS; event: GSevent);
    record!(GS_EXT_SEM_SIGNAL_NODE_PARAMS; extSemArray: *mut *mut GSexternalSemaphore_st, paramsArray: *const c_void,
        numExtSems: u32);
    record!(GS_EXT_SEM_WAIT_NODE_PARAMS; extSemArray: *mut *mut GSexternalSemaphore_st, paramsArray: *const c_void,
        numExtSems: u32);
    record!(GS_GRAPH_INSTANTIATE_PARAMS; flags: u64, hUploadStream: GSstream, hErrNode_out: GSgraphNode, result_out:
        GSgraphInstantiateResult);
    record!(GS_HOST_NODE_PARAMS; fn_: GShostFn, userData: *mut c_void);
    record!(GS_KERNEL_NODE_PARAMS; func: GSfunction, gridDimX: u32, gridDimY: u32, gridDimZ: u32, blockDimX: u32,
        blockDimY: u32, blockDimZ: u32, sharedMemBytes: u32, kernelParams: *mut *mut c_void, extra: *mut *mut c_void,
        kern: GSkernel, ctx: GScontext);
    record!(GS_MEMCPY2D; srcXInBytes: usize, srcY: usize, srcMemoryType: GSmemorytype, srcHost: *const c_void,
        srcDevice: GSdeviceptr, srcArray: *mut c_void, srcPitch: usize, dstXInBytes: usize, dstY: usize, dstMemoryType:
        GSmemorytype, dstHost: *mut c_void, dstDevice: GSdeviceptr, dstArray: *mut c_void, dstPitch: usize,
        WidthInBytes: usize, Height: usize);
    record!(GS_MEMCPY3D; srcXInBytes: usize, srcY: usize, srcZ: usize, srcLOD: usize, srcMemoryType: GSmemorytype,
        srcHost: *const c_void, srcDevice: GSdeviceptr, srcArray: *mut c_void, reserved0: *mut c_void, srcPitch: usize,
        srcHeight: usize, dstXInBytes: usize, dstY: usize, dstZ: usize, dstLOD: usize, dstMemoryType: GSmemorytype,
        dstHost: *mut c_void, dstDevice: GSdeviceptr, dstArray: *mut c_void, reserved1: *mut c_void, dstPitch: usize,
        dstHeight: usize, WidthInBytes: usize, Height: usize, Depth: usize);
    record!(GS_MEMCPY_NODE_PARAMS; flags: i32, reserved: i32, copyCtx: GScontext, copyParams: GS_MEMCPY3D);
    record!(GS_MEMSET_NODE_PARAMS; dst: GSdeviceptr, pitch: usize, value: u32, elementSize: u32, width: usize, height:
        usize);
    record!(GS_MEMSET_NODE_PARAMS_v2; dst: GSdeviceptr, pitch: usize, value: u32, elementSize: u32, width: usize,
        height: usize, ctx: GScontext);
    record!(GS_MEM_ALLOC_NODE_PARAMS; poolProps: GSmemPoolProps, accessDescs: *const GSmemAccessDesc, accessDescCount:
        usize, bytesize: usize, dptr: GSdeviceptr);
    record!(GS_MEM_FREE_NODE_PARAMS; dptr: GSdeviceptr);
    record!(GSaccessPolicyWindow; base_ptr: *mut c_void, num_bytes: usize, hitRatio: f32, hitProp: GSaccessProperty,
        missProp: GSaccessProperty);
    variants!(GSaccessProperty; GS_ACCESS_PROPERTY_NORMAL GS_ACCESS_PROPERTY_STREAMING GS_ACCESS_PROPERTY_PERSISTING);
    record!(GSclusterDim; x: u32, y: u32, z: u32);
    variants!(GScomputemode; GS_COMPUTEMODE_DEFAULT GS_COMPUTEMODE_PROHIBITED GS_COMPUTEMODE_EXCLUSIVE_PROCESS);
    same::<GScontext>(None::<*mut GSctx_st>);
    record!(GSctxCreateParams; execAffinityParams: *mut c_void, numExecAffinityParams: i32, cigParams: *mut c_void);
    variants!(GSctx_flags; GS_CTX_SCHED_AUTO GS_CTX_SCHED_SPIN GS_CTX_SCHED_YIELD GS_CTX_SCHED_BLOCKING_SYNC
        GS_CTX_SCHED_MASK GS_CTX_MAP_HOST GS_CTX_COREDUMP_ENABLE GS_CTX_USER_COREDUMP_ENABLE GS_CTX_SYNC_MEMOPS
        GS_CTX_FLAGS_MASK);
    let _ = GSctx_flags::GS_CTX_BLOCKING_SYNC;
    same::<GSdevice>(None::<i32>);
    variants!(GSdevice_attribute; GS_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK GS_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X
        GS_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y GS_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z GS_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X
        GS_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y GS_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z
        GS_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK GS_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY
        GS_DEVICE_ATTRIBUTE_WARP_SIZE GS_DEVICE_ATTRIBUTE_MAX_PITCH GS_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK
        GS_DEVICE_ATTRIBUTE_CLOCK_RATE GS_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT GS_DEVICE_ATTRIBUTE_GPU_OVERLAP
        GS_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT GS_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT GS_DEVICE_ATTRIBUTE_INTEGRATED
        GS_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY GS_DEVICE_ATTRIBUTE_COMPUTE_MODE GS_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT
        GS_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS GS_DEVICE_ATTRIBUTE_ECC_ENABLED GS_DEVICE_ATTRIBUTE_PCI_BUS_ID
        GS_DEVICE_ATTRIBUTE_PCI_DEVICE_ID GS_DEVICE_ATTRIBUTE_TCC_DRIVER GS_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE
        GS_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH GS_DEVICE_ATTRIBUTE_L2_CACHE_SIZE
        GS_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR GS_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT
        GS_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING GS_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER GS_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID
        GS_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT GS_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
        GS_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR GS_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED
        GS_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED GS_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED
        GS_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR GS_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR
        GS_DEVICE_ATTRIBUTE_MANAGED_MEMORY GS_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD
        GS_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID GS_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED
        GS_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO GS_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS
        GS_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS GS_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED
        GS_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM GS_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1
        GS_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V1 GS_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V1
        GS_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH GS_DEVICE_ATTRIBUTE_COOPERATIVE_MULTI_DEVICE_LAUNCH
        GS_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN GS_DEVICE_ATTRIBUTE_CAN_FLUSH_REMOTE_WRITES
        GS_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED GS_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES
        GS_DEVICE_ATTRIBUTE_DIRECT_MANAGED_MEM_ACCESS_FROM_HOST GS_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED
        GS_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED
        GS_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED
        GS_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED GS_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR
        GS_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED GS_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE
        GS_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE GS_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED
        GS_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK GS_DEVICE_ATTRIBUTE_SPARSE_CUDA_ARRAY_SUPPORTED
        GS_DEVICE_ATTRIBUTE_READ_ONLY_HOST_REGISTER_SUPPORTED GS_DEVICE_ATTRIBUTE_TIMELINE_SEMAPHORE_INTEROP_SUPPORTED
        GS_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED GS_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED
        GS_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS GS_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WRITES_ORDERING
        GS_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES GS_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH
        GS_DEVICE_ATTRIBUTE_DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED GS_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS
        GS_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR GS_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED
        GS_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED GS_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT
        GS_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED GS_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED
        GS_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS GS_DEVICE_ATTRIBUTE_NUMA_CONFIG GS_DEVICE_ATTRIBUTE_NUMA_ID
        GS_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED GS_DEVICE_ATTRIBUTE_MPS_ENABLED GS_DEVICE_ATTRIBUTE_HOST_NUMA_ID
        GS_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_ALGORITHM_MASK GS_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_MAXIMUM_LENGTH
        GS_DEVICE_ATTRIBUTE_GPU_PCI_DEVICE_ID GS_DEVICE_ATTRIBUTE_GPU_PCI_SUBSYSTEM_ID
        GS_DEVICE_ATTRIBUTE_HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED
        GS_DEVICE_ATTRIBUTE_HOST_NUMA_MEMORY_POOLS_SUPPORTED GS_DEVICE_ATTRIBUTE_HOST_NUMA_MULTINODE_IPC_SUPPORTED
        GS_DEVICE_ATTRIBUTE_HOST_MEMORY_POOLS_SUPPORTED GS_DEVICE_ATTRIBUTE_HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED
        GS_DEVICE_ATTRIBUTE_HOST_ALLOC_DMA_BUF_SUPPORTED GS_DEVICE_ATTRIBUTE_ONLY_PARTIAL_HOST_NATIVE_ATOMIC_SUPPORTED);
    let _ = GSdevice_attribute::GS_DEVICE_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK;
    let _ = GSdevice_attribute::GS_DEVICE_ATTRIBUTE_REGISTERS_PER_BLOCK;
    let _ = GSdevice_attribute::GS_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED;
    same::<GSdeviceptr>(None::<u64>);
    same::<GSevent>(None::<*mut GSevent_st>);
    variants!(GSevent_flags; GS_EVENT_DEFAULT GS_EVENT_BLOCKING_SYNC GS_EVENT_DISABLE_TIMING GS_EVENT_INTERPROCESS);
    variants!(GSevent_record_flags; GS_EVENT_RECORD_DEFAULT GS_EVENT_RECORD_EXTERNAL);
    variants!(GSevent_wait_flags; GS_EVENT_WAIT_DEFAULT GS_EVENT_WAIT_EXTERNAL);
    variants!(GSfunc_cache; GS_FUNC_CACHE_PREFER_NONE GS_FUNC_CACHE_PREFER_SHARED GS_FUNC_CACHE_PREFER_L1
        GS_FUNC_CACHE_PREFER_EQUAL);
    same::<GSfunction>(None::<*mut GSfunc_st>);
    variants!(GSfunction_attribute; GS_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK GS_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES
        GS_FUNC_ATTRIBUTE_CONST_SIZE_BYTES GS_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES GS_FUNC_ATTRIBUTE_NUM_REGS
        GS_FUNC_ATTRIBUTE_PTX_VERSION GS_FUNC_ATTRIBUTE_BINARY_VERSION GS_FUNC_ATTRIBUTE_CACHE_MODE_CA
        GS_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES GS_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
        GS_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET GS_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH
        GS_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT GS_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH
        GS_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED GS_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE);
    same::<GSgraph>(None::<*mut GSgraph_st>);
    variants!(GSgraphChildGraphNodeOwnership; GS_GRAPH_CHILD_GRAPH_OWNERSHIP_CLONE GS_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE);
    same::<GSgraphConditionalHandle>(None::<u64>);
    variants!(GSgraphConditionalNodeType; GS_GRAPH_COND_TYPE_IF GS_GRAPH_COND_TYPE_WHILE GS_GRAPH_COND_TYPE_SWITCH);
    variants!(GSgraphDebugDot_flags; GS_GRAPH_DEBUG_DOT_FLAGS_VERBOSE GS_GRAPH_DEBUG_DOT_FLAGS_RUNTIME_TYPES
        GS_GRAPH_DEBUG_DOT_FLAGS_KERNEL_NODE_PARAMS GS_GRAPH_DEBUG_DOT_FLAGS_MEMCPY_NODE_PARAMS
        GS_GRAPH_DEBUG_DOT_FLAGS_MEMSET_NODE_PARAMS GS_GRAPH_DEBUG_DOT_FLAGS_HOST_NODE_PARAMS
        GS_GRAPH_DEBUG_DOT_FLAGS_EVENT_NODE_PARAMS GS_GRAPH_DEBUG_DOT_FLAGS_EXT_SEMAS_SIGNAL_NODE_PARAMS
        GS_GRAPH_DEBUG_DOT_FLAGS_EXT_SEMAS_WAIT_NODE_PARAMS GS_GRAPH_DEBUG_DOT_FLAGS_KERNEL_NODE_ATTRIBUTES
        GS_GRAPH_DEBUG_DOT_FLAGS_HANDLES GS_GRAPH_DEBUG_DOT_FLAGS_MEM_ALLOC_NODE_PARAMS
        GS_GRAPH_DEBUG_DOT_FLAGS_MEM_FREE_NODE_PARAMS GS_GRAPH_DEBUG_DOT_FLAGS_BATCH_MEM_OP_NODE_PARAMS
        GS_GRAPH_DEBUG_DOT_FLAGS_EXTRA_TOPO_INFO GS_GRAPH_DEBUG_DOT_FLAGS_CONDITIONAL_NODE_PARAMS);
    variants!(GSgraphDependencyType; GS_GRAPH_DEPENDENCY_TYPE_DEFAULT GS_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC);
    record!(GSgraphEdgeData; from_port: u8, to_port: u8, type_: u8, reserved: [u8; 5]);
    same::<GSgraphExec>(None::<*mut GSgraphExec_st>);
    variants!(GSgraphExecUpdateResult; GS_GRAPH_EXEC_UPDATE_SUCCESS GS_GRAPH_EXEC_UPDATE_ERROR
        GS_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED GS_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED
        GS_GRAPH_EXEC_UPDATE_ERROR_FUNCTION_CHANGED GS_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED
        GS_GRAPH_EXEC_UPDATE_ERROR_NOT_SUPPORTED GS_GRAPH_EXEC_UPDATE_ERROR_UNSUPPORTED_FUNCTION_CHANGE
        GS_GRAPH_EXEC_UPDATE_ERROR_ATTRIBUTES_CHANGED);
    record!(GSgraphExecUpdateResultInfo; result: GSgraphExecUpdateResult, errorNode: GSgraphNode, errorFromNode:
        GSgraphNode);
    variants!(GSgraphInstantiateResult; GS_GRAPH_INSTANTIATE_SUCCESS GS_GRAPH_INSTANTIATE_ERROR
        GS_GRAPH_INSTANTIATE_INVALID_STRUCTURE GS_GRAPH_INSTANTIATE_NODE_OPERATION_NOT_SUPPORTED
        GS_GRAPH_INSTANTIATE_MULTIPLE_CTXS_NOT_SUPPORTED GS_GRAPH_INSTANTIATE_CONDITIONAL_HANDLE_UNUSED);
    variants!(GSgraphInstantiate_flags; GS_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH GS_GRAPH_INSTANTIATE_FLAG_UPLOAD
        GS_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH GS_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY);
    variants!(GSgraphMem_attribute; GS_GRAPH_MEM_ATTR_USED_MEM_CURRENT GS_GRAPH_MEM_ATTR_USED_MEM_HIGH
        GS_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT GS_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH);
    same::<GSgraphNode>(None::<*mut GSgraphNode_st>);
    record!(GSgraphNodeParams; type_: GSgraphNodeType, reserved0: [i32; 3], __bindgen_anon_1:
        GSgraphNodeParams__bindgen_ty_1, reserved2: i64);
    members!(GSgraphNodeParams__bindgen_ty_1; reserved1, kernel, memcpy, memset, host, graph, eventWait, eventRecord,
        extSemSignal, extSemWait, alloc, free, memOp, conditional);
    variants!(GSgraphNodeType; GS_GRAPH_NODE_TYPE_KERNEL GS_GRAPH_NODE_TYPE_MEMCPY GS_GRAPH_NODE_TYPE_MEMSET
        GS_GRAPH_NODE_TYPE_HOST GS_GRAPH_NODE_TYPE_GRAPH GS_GRAPH_NODE_TYPE_EMPTY GS_GRAPH_NODE_TYPE_WAIT_EVENT
        GS_GRAPH_NODE_TYPE_EVENT_RECORD GS_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL GS_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT
        GS_GRAPH_NODE_TYPE_MEM_ALLOC GS_GRAPH_NODE_TYPE_MEM_FREE GS_GRAPH_NODE_TYPE_BATCH_MEM_OP
        GS_GRAPH_NODE_TYPE_CONDITIONAL);
    same::<GShostFn>(None::<Option<unsafe extern "C" fn(*mut c_void)>>);
    variants!(GSjit_option; GS_JIT_MAX_REGISTERS GS_JIT_THREADS_PER_BLOCK GS_JIT_WALL_TIME GS_JIT_INFO_LOG_BUFFER
        GS_JIT_INFO_LOG_BUFFER_SIZE_BYTES GS_JIT_ERROR_LOG_BUFFER GS_JIT_ERROR_LOG_BUFFER_SIZE_BYTES
        GS_JIT_OPTIMIZATION_LEVEL GS_JIT_TARGET_FROM_CUCONTEXT GS_JIT_TARGET GS_JIT_FALLBACK_STRATEGY
        GS_JIT_GENERATE_DEBUG_INFO GS_JIT_LOG_VERBOSE GS_JIT_GENERATE_LINE_INFO GS_JIT_CACHE_MODE GS_JIT_NEW_SM3X_OPT
        GS_JIT_FAST_COMPILE GS_JIT_GLOBAL_SYMBOL_NAMES GS_JIT_GLOBAL_SYMBOL_ADDRESSES GS_JIT_GLOBAL_SYMBOL_COUNT
        GS_JIT_LTO GS_JIT_FTZ GS_JIT_PREC_DIV GS_JIT_PREC_SQRT GS_JIT_FMA GS_JIT_REFERENCED_KERNEL_NAMES
        GS_JIT_REFERENCED_KERNEL_COUNT GS_JIT_REFERENCED_VARIABLE_NAMES GS_JIT_REFERENCED_VARIABLE_COUNT
        GS_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES GS_JIT_POSITION_INDEPENDENT_CODE GS_JIT_MIN_CTA_PER_SM
        GS_JIT_MAX_THREADS_PER_BLOCK GS_JIT_OVERRIDE_DIRECTIVE_VALUES GS_JIT_SPLIT_COMPILE GS_JIT_NUM_OPTIONS);
    same::<GSkernel>(None::<*mut GSkern_st>);
    record!(GSlaunchAttribute; id: GSlaunchAttributeID, pad: [c_char; 4], value: GSlaunchAttributeValue);
    variants!(GSlaunchAttributeID; GS_LAUNCH_ATTRIBUTE_IGNORE GS_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW
        GS_LAUNCH_ATTRIBUTE_COOPERATIVE GS_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY GS_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION
        GS_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE GS_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION
        GS_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT GS_LAUNCH_ATTRIBUTE_PRIORITY GS_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP
        GS_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN GS_LAUNCH_ATTRIBUTE_PREFERRED_CLUSTER_DIMENSION
        GS_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT GS_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE
        GS_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT GS_LAUNCH_ATTRIBUTE_NVLINK_UTIL_CENTRIC_SCHEDULING);
    let _ = GSlaunchAttributeID::GS_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW;
    let _ = GSlaunchAttributeID::GS_KERNEL_NODE_ATTRIBUTE_COOPERATIVE;
    let _ = GSlaunchAttributeID::GS_KERNEL_NODE_ATTRIBUTE_PRIORITY;
    let _ = GSlaunchAttributeID::GS_KERNEL_NODE_ATTRIBUTE_CLUSTER_DIMENSION;
    members!(GSlaunchAttributeValue; pad, accessPolicyWindow, cooperative, clusterDim,
        programmaticStreamSerializationAllowed, priority, sharedMemCarveout);
    record!(GSlaunchConfig; gridDimX: u32, gridDimY: u32, gridDimZ: u32, blockDimX: u32, blockDimY: u32, blockDimZ: u32,
        sharedMemBytes: u32, hStream: GSstream, attrs: *mut GSlaunchAttribute, numAttrs: u32);
    variants!(GSlimit; GS_LIMIT_STACK_SIZE GS_LIMIT_PRINTF_FIFO_SIZE GS_LIMIT_MALLOC_HEAP_SIZE
        GS_LIMIT_DEV_RUNTIME_SYNC_DEPTH GS_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT GS_LIMIT_MAX_L2_FETCH_GRANULARITY
        GS_LIMIT_PERSISTING_L2_CACHE_SIZE GS_LIMIT_SHMEM_SIZE);
    record!(GSmemAccessDesc; location: GSmemLocation, flags: GSmemAccess_flags);
    variants!(GSmemAccess_flags; GS_MEM_ACCESS_FLAGS_PROT_NONE GS_MEM_ACCESS_FLAGS_PROT_READ
        GS_MEM_ACCESS_FLAGS_PROT_READWRITE);
    variants!(GSmemAllocationHandleType; GS_MEM_HANDLE_TYPE_NONE GS_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR
        GS_MEM_HANDLE_TYPE_WIN32 GS_MEM_HANDLE_TYPE_WIN32_KMT GS_MEM_HANDLE_TYPE_FABRIC);
    variants!(GSmemAllocationType; GS_MEM_ALLOCATION_TYPE_INVALID GS_MEM_ALLOCATION_TYPE_PINNED
        GS_MEM_ALLOCATION_TYPE_MANAGED);
    variants!(GSmemAttach_flags; GS_MEM_ATTACH_GLOBAL GS_MEM_ATTACH_HOST GS_MEM_ATTACH_SINGLE);
    record!(GSmemLocation; type_: GSmemLocationType, id: i32);
    variants!(GSmemLocationType; GS_MEM_LOCATION_TYPE_INVALID GS_MEM_LOCATION_TYPE_DEVICE GS_MEM_LOCATION_TYPE_HOST
        GS_MEM_LOCATION_TYPE_HOST_NUMA GS_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT);
    let _ = GSmemLocationType::GS_MEM_LOCATION_TYPE_NONE;
    record!(GSmemPoolProps; allocType: GSmemAllocationType, handleTypes: GSmemAllocationHandleType, location:
        GSmemLocation, win32SecurityAttributes: *mut c_void, maxSize: usize, usage: u16, reserved: [u8; 54]);
    variants!(GSmemorytype; GS_MEMORYTYPE_HOST GS_MEMORYTYPE_DEVICE GS_MEMORYTYPE_ARRAY GS_MEMORYTYPE_UNIFIED);
    same::<GSmodule>(None::<*mut GSmod_st>);
    same::<GSoccupancyB2DSize>(None::<Option<unsafe extern "C" fn(i32) -> usize>>);
    variants!(GSpointer_attribute; GS_POINTER_ATTRIBUTE_CONTEXT GS_POINTER_ATTRIBUTE_MEMORY_TYPE
        GS_POINTER_ATTRIBUTE_DEVICE_POINTER GS_POINTER_ATTRIBUTE_HOST_POINTER GS_POINTER_ATTRIBUTE_IS_MANAGED
        GS_POINTER_ATTRIBUTE_DEVICE_ORDINAL GS_POINTER_ATTRIBUTE_RANGE_START_ADDR GS_POINTER_ATTRIBUTE_RANGE_SIZE);
    variants!(GSresult; GS_SUCCESS GS_ERROR_INVALID_VALUE GS_ERROR_OUT_OF_MEMORY GS_ERROR_NOT_INITIALIZED
        GS_ERROR_DEINITIALIZED GS_ERROR_PROFILER_DISABLED GS_ERROR_PROFILER_NOT_INITIALIZED
        GS_ERROR_PROFILER_ALREADY_STARTED GS_ERROR_PROFILER_ALREADY_STOPPED GS_ERROR_STUB_LIBRARY
        GS_ERROR_CALL_REQUIRES_NEWER_DRIVER GS_ERROR_DEVICE_UNAVAILABLE GS_ERROR_NO_DEVICE GS_ERROR_INVALID_DEVICE
        GS_ERROR_DEVICE_NOT_LICENSED GS_ERROR_INVALID_IMAGE GS_ERROR_INVALID_CONTEXT GS_ERROR_CONTEXT_ALREADY_CURRENT
        GS_ERROR_MAP_FAILED GS_ERROR_UNMAP_FAILED GS_ERROR_ARRAY_IS_MAPPED GS_ERROR_ALREADY_MAPPED
        GS_ERROR_NO_BINARY_FOR_GPU GS_ERROR_ALREADY_ACQUIRED GS_ERROR_NOT_MAPPED GS_ERROR_NOT_MAPPED_AS_ARRAY
        GS_ERROR_NOT_MAPPED_AS_POINTER GS_ERROR_ECC_UNCORRECTABLE GS_ERROR_UNSUPPORTED_LIMIT
        GS_ERROR_CONTEXT_ALREADY_IN_USE GS_ERROR_PEER_ACCESS_UNSUPPORTED GS_ERROR_INVALID_PTX
        GS_ERROR_INVALID_GRAPHICS_CONTEXT GS_ERROR_NVLINK_UNCORRECTABLE GS_ERROR_JIT_COMPILER_NOT_FOUND
        GS_ERROR_UNSUPPORTED_PTX_VERSION GS_ERROR_JIT_COMPILATION_DISABLED GS_ERROR_UNSUPPORTED_EXEC_AFFINITY
        GS_ERROR_UNSUPPORTED_DEVSIDE_SYNC GS_ERROR_CONTAINED GS_ERROR_INVALID_SOURCE GS_ERROR_FILE_NOT_FOUND
        GS_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND GS_ERROR_SHARED_OBJECT_INIT_FAILED GS_ERROR_OPERATING_SYSTEM
        GS_ERROR_INVALID_HANDLE GS_ERROR_ILLEGAL_STATE GS_ERROR_LOSSY_QUERY GS_ERROR_NOT_FOUND GS_ERROR_NOT_READY
        GS_ERROR_ILLEGAL_ADDRESS GS_ERROR_LAUNCH_OUT_OF_RESOURCES GS_ERROR_LAUNCH_TIMEOUT
        GS_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING GS_ERROR_PEER_ACCESS_ALREADY_ENABLED GS_ERROR_PEER_ACCESS_NOT_ENABLED
        GS_ERROR_PRIMARY_CONTEXT_ACTIVE GS_ERROR_CONTEXT_IS_DESTROYED GS_ERROR_ASSERT GS_ERROR_TOO_MANY_PEERS
        GS_ERROR_HOST_MEMORY_ALREADY_REGISTERED GS_ERROR_HOST_MEMORY_NOT_REGISTERED GS_ERROR_HARDWARE_STACK_ERROR
        GS_ERROR_ILLEGAL_INSTRUCTION GS_ERROR_MISALIGNED_ADDRESS GS_ERROR_INVALID_ADDRESS_SPACE GS_ERROR_INVALID_PC
        GS_ERROR_LAUNCH_FAILED GS_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE GS_ERROR_TENSOR_MEMORY_LEAK GS_ERROR_NOT_PERMITTED
        GS_ERROR_NOT_SUPPORTED GS_ERROR_SYSTEM_NOT_READY GS_ERROR_SYSTEM_DRIVER_MISMATCH
        GS_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE GS_ERROR_MPS_CONNECTION_FAILED GS_ERROR_MPS_RPC_FAILURE
        GS_ERROR_MPS_SERVER_NOT_READY GS_ERROR_MPS_MAX_CLIENTS_REACHED GS_ERROR_MPS_MAX_CONNECTIONS_REACHED
        GS_ERROR_MPS_CLIENT_TERMINATED GS_ERROR_CDP_NOT_SUPPORTED GS_ERROR_CDP_VERSION_MISMATCH
        GS_ERROR_STREAM_CAPTURE_UNSUPPORTED GS_ERROR_STREAM_CAPTURE_INVALIDATED GS_ERROR_STREAM_CAPTURE_MERGE
        GS_ERROR_STREAM_CAPTURE_UNMATCHED GS_ERROR_STREAM_CAPTURE_UNJOINED GS_ERROR_STREAM_CAPTURE_ISOLATION
        GS_ERROR_STREAM_CAPTURE_IMPLICIT GS_ERROR_CAPTURED_EVENT GS_ERROR_STREAM_CAPTURE_WRONG_THREAD GS_ERROR_TIMEOUT
        GS_ERROR_GRAPH_EXEC_UPDATE_FAILURE GS_ERROR_EXTERNAL_DEVICE GS_ERROR_INVALID_CLUSTER_SIZE
        GS_ERROR_FUNCTION_NOT_LOADED GS_ERROR_INVALID_RESOURCE_TYPE GS_ERROR_INVALID_RESOURCE_CONFIGURATION
        GS_ERROR_KEY_ROTATION GS_ERROR_UNKNOWN);
    let _: fn(GSresult) -> Result<(), driver::DriverError> = GSresult::result;
    same::<GSstream>(None::<*mut GSstream_st>);
    same::<GSstreamCallback>(None::<Option<unsafe extern "C" fn(GSstream, GSresult, *mut c_void)>>);
    variants!(GSstreamCaptureMode; GS_STREAM_CAPTURE_MODE_GLOBAL GS_STREAM_CAPTURE_MODE_THREAD_LOCAL
        GS_STREAM_CAPTURE_MODE_RELAXED);
    variants!(GSstreamCaptureStatus; GS_STREAM_CAPTURE_STATUS_NONE GS_STREAM_CAPTURE_STATUS_ACTIVE
        GS_STREAM_CAPTURE_STATUS_INVALIDATED);
    variants!(GSstreamUpdateCaptureDependencies_flags; GS_STREAM_ADD_CAPTURE_DEPENDENCIES
        GS_STREAM_SET_CAPTURE_DEPENDENCIES);
    variants!(GSstream_flags; GS_STREAM_DEFAULT GS_STREAM_NON_BLOCKING);
    same::<GSuserObject>(None::<*mut GSuserObject_st>);
    variants!(GSuserObjectRetain_flags; GS_GRAPH_USER_OBJECT_MOVE);
    variants!(GSuserObject_flags; GS_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    same::<GSuuid>(None::<GSuuid_st>);
    record!(GSuuid_st; bytes: [c_char; 16]);
    let _: unsafe fn(&Lib, u32) -> GSresult = Lib::gsDrvInit;
    let _: unsafe fn(&Lib, *mut i32) -> GSresult = Lib::gsDrvDriverGetVersion;
    let _: unsafe fn(&Lib, GSresult, *mut *const c_char) -> GSresult = Lib::gsDrvGetErrorName;
    let _: unsafe fn(&Lib, GSresult, *mut *const c_char) -> GSresult = Lib::gsDrvGetErrorString;
    let _: unsafe fn(&Lib, *mut GSdevice, i32) -> GSresult = Lib::gsDrvDeviceGet;
    let _: unsafe fn(&Lib, *mut i32) -> GSresult = Lib::gsDrvDeviceGetCount;
    let _: unsafe fn(&Lib, *mut c_char, i32, GSdevice) -> GSresult = Lib::gsDrvDeviceGetName;
    let _: unsafe fn(&Lib, *mut GSuuid, GSdevice) -> GSresult = Lib::gsDrvDeviceGetUuid;
    let _: unsafe fn(&Lib, *mut i32, GSdevice_attribute, GSdevice) -> GSresult = Lib::gsDrvDeviceGetAttribute;
    let _: unsafe fn(&Lib, *mut i32, *mut i32, GSdevice) -> GSresult = Lib::gsDrvDeviceComputeCapability;
    let _: unsafe fn(&Lib, *mut usize, GSdevice) -> GSresult = Lib::gsDrvDeviceTotalMem;
    let _: unsafe fn(&Lib, *mut i32, GSdevice, GSdevice) -> GSresult = Lib::gsDrvDeviceCanAccessPeer;
    let _: unsafe fn(&Lib, *mut GScontext, GSdevice) -> GSresult = Lib::gsDrvDevicePrimaryCtxRetain;
    let _: unsafe fn(&Lib, GSdevice) -> GSresult = Lib::gsDrvDevicePrimaryCtxRelease;
    let _: unsafe fn(&Lib, *mut GScontext, u32, GSdevice) -> GSresult = Lib::gsDrvCtxCreate;
    let _: unsafe fn(&Lib, GScontext) -> GSresult = Lib::gsDrvCtxDestroy;
    let _: unsafe fn(&Lib, *mut GScontext) -> GSresult = Lib::gsDrvCtxGetCurrent;
    let _: unsafe fn(&Lib, GScontext) -> GSresult = Lib::gsDrvCtxSetCurrent;
    let _: unsafe fn(&Lib, GScontext) -> GSresult = Lib::gsDrvCtxPushCurrent;
    let _: unsafe fn(&Lib, *mut GScontext) -> GSresult = Lib::gsDrvCtxPopCurrent;
    let _: unsafe fn(&Lib, *mut GSdevice) -> GSresult = Lib::gsDrvCtxGetDevice;
    let _: unsafe fn(&Lib) -> GSresult = Lib::gsDrvCtxSynchronize;
    let _: unsafe fn(&Lib, GSlimit, usize) -> GSresult = Lib::gsDrvCtxSetLimit;
    let _: unsafe fn(&Lib, *mut usize, GSlimit) -> GSresult = Lib::gsDrvCtxGetLimit;
    let _: unsafe fn(&Lib, *mut i32, *mut i32) -> GSresult = Lib::gsDrvCtxGetStreamPriorityRange;
    let _: unsafe fn(&Lib, GScontext, u32) -> GSresult = Lib::gsDrvCtxEnablePeerAccess;
    let _: unsafe fn(&Lib, GScontext) -> GSresult = Lib::gsDrvCtxDisablePeerAccess;
    let _: unsafe fn(&Lib, *mut GSmodule, *const c_char) -> GSresult = Lib::gsDrvModuleLoad;
    let _: unsafe fn(&Lib, *mut GSmodule, *const c_void) -> GSresult = Lib::gsDrvModuleLoadData;
    let _: unsafe fn(&Lib, *mut GSmodule, *const c_void, u32, *mut GSjit_option, *mut *mut c_void) -> GSresult =
        Lib::gsDrvModuleLoadDataEx;
    let _: unsafe fn(&Lib, *mut GSmodule, *const c_void) -> GSresult = Lib::gsDrvModuleLoadFatBinary;
    let _: unsafe fn(&Lib, GSmodule) -> GSresult = Lib::gsDrvModuleUnload;
    let _: unsafe fn(&Lib, *mut GSfunction, GSmodule, *const c_char) -> GSresult = Lib::gsDrvModuleGetFunction;
    let _: unsafe fn(&Lib, *mut GSdeviceptr, *mut usize, GSmodule, *const c_char) -> GSresult =
        Lib::gsDrvModuleGetGlobal;
    let _: unsafe fn(&Lib, GSfunction, u32, u32, u32, u32, u32, u32, u32, GSstream, *mut *mut c_void, *mut *mut c_void)
        -> GSresult = Lib::gsDrvLaunchKernel;
    let _: unsafe fn(&Lib, *const GSlaunchConfig, GSfunction, *mut *mut c_void, *mut *mut c_void) -> GSresult =
        Lib::gsDrvLaunchKernelEx;
    let _: unsafe fn(&Lib, GSstream, GShostFn, *mut c_void) -> GSresult = Lib::gsDrvLaunchHostFunc;
    let _: unsafe fn(&Lib, *mut *const c_char, GSfunction) -> GSresult = Lib::gsDrvFuncGetName;
    let _: unsafe fn(&Lib, *mut i32, GSfunction_attribute, GSfunction) -> GSresult = Lib::gsDrvFuncGetAttribute;
    let _: unsafe fn(&Lib, GSfunction, GSfunction_attribute, i32) -> GSresult = Lib::gsDrvFuncSetAttribute;
    let _: unsafe fn(&Lib, GSfunction, GSfunc_cache) -> GSresult = Lib::gsDrvFuncSetCacheConfig;
    let _: unsafe fn(&Lib, *mut i32, GSfunction, i32, usize) -> GSresult =
        Lib::gsDrvOccupancyMaxActiveBlocksPerMultiprocessor;
    let _: unsafe fn(&Lib, *mut i32, *mut i32, GSfunction, GSoccupancyB2DSize, usize, i32) -> GSresult =
        Lib::gsDrvOccupancyMaxPotentialBlockSize;
    let _: unsafe fn(&Lib, *mut GSdeviceptr, usize) -> GSresult = Lib::gsDrvMemAlloc;
    let _: unsafe fn(&Lib, *mut GSdeviceptr, *mut usize, usize, usize, u32) -> GSresult = Lib::gsDrvMemAllocPitch;
    let _: unsafe fn(&Lib, *mut GSdeviceptr, usize, u32) -> GSresult = Lib::gsDrvMemAllocManaged;
    let _: unsafe fn(&Lib, *mut GSdeviceptr, usize, GSstream) -> GSresult = Lib::gsDrvMemAllocAsync;
    let _: unsafe fn(&Lib, *mut *mut c_void, usize) -> GSresult = Lib::gsDrvMemAllocHost;
    let _: unsafe fn(&Lib, *mut *mut c_void, usize, u32) -> GSresult = Lib::gsDrvMemHostAlloc;
    let _: unsafe fn(&Lib, GSdeviceptr) -> GSresult = Lib::gsDrvMemFree;
    let _: unsafe fn(&Lib, GSdeviceptr, GSstream) -> GSresult = Lib::gsDrvMemFreeAsync;
    let _: unsafe fn(&Lib, *mut c_void) -> GSresult = Lib::gsDrvMemFreeHost;
    let _: unsafe fn(&Lib, *mut c_void, usize, u32) -> GSresult = Lib::gsDrvMemHostRegister;
    let _: unsafe fn(&Lib, *mut c_void) -> GSresult = Lib::gsDrvMemHostUnregister;
    let _: unsafe fn(&Lib, *mut GSdeviceptr, *mut c_void, u32) -> GSresult = Lib::gsDrvMemHostGetDevicePointer;
    let _: unsafe fn(&Lib, *mut usize, *mut usize) -> GSresult = Lib::gsDrvMemGetInfo;
    let _: unsafe fn(&Lib, *mut GSdeviceptr, *mut usize, GSdeviceptr) -> GSresult = Lib::gsDrvMemGetAddressRange;
    let _: unsafe fn(&Lib, *mut c_void, GSpointer_attribute, GSdeviceptr) -> GSresult = Lib::gsDrvPointerGetAttribute;
    let _: unsafe fn(&Lib, GSdeviceptr, GSdeviceptr, usize) -> GSresult = Lib::gsDrvMemcpy;
    let _: unsafe fn(&Lib, GSdeviceptr, GSdeviceptr, usize, GSstream) -> GSresult = Lib::gsDrvMemcpyAsync;
    let _: unsafe fn(&Lib, GSdeviceptr, *const c_void, usize) -> GSresult = Lib::gsDrvMemcpyHtoD;
    let _: unsafe fn(&Lib, GSdeviceptr, *const c_void, usize, GSstream) -> GSresult = Lib::gsDrvMemcpyHtoDAsync;
    let _: unsafe fn(&Lib, *mut c_void, GSdeviceptr, usize) -> GSresult = Lib::gsDrvMemcpyDtoH;
    let _: unsafe fn(&Lib, *mut c_void, GSdeviceptr, usize, GSstream) -> GSresult = Lib::gsDrvMemcpyDtoHAsync;
    let _: unsafe fn(&Lib, GSdeviceptr, GSdeviceptr, usize) -> GSresult = Lib::gsDrvMemcpyDtoD;
    let _: unsafe fn(&Lib, GSdeviceptr, GSdeviceptr, usize, GSstream) -> GSresult = Lib::gsDrvMemcpyDtoDAsync;
    let _: unsafe fn(&Lib, *const GS_MEMCPY2D) -> GSresult = Lib::gsDrvMemcpy2D;
    let _: unsafe fn(&Lib, *const GS_MEMCPY2D, GSstream) -> GSresult = Lib::gsDrvMemcpy2DAsync;
    let _: unsafe fn(&Lib, *const GS_MEMCPY3D) -> GSresult = Lib::gsDrvMemcpy3D;
    let _: unsafe fn(&Lib, *const GS_MEMCPY3D, GSstream) -> GSresult = Lib::gsDrvMemcpy3DAsync;
    let _: unsafe fn(&Lib, GSdeviceptr, u8, usize) -> GSresult = Lib::gsDrvMemsetD8;
    let _: unsafe fn(&Lib, GSdeviceptr, u8, usize, GSstream) -> GSresult = Lib::gsDrvMemsetD8Async;
    let _: unsafe fn(&Lib, GSdeviceptr, u16, usize) -> GSresult = Lib::gsDrvMemsetD16;
    let _: unsafe fn(&Lib, GSdeviceptr, u16, usize, GSstream) -> GSresult = Lib::gsDrvMemsetD16Async;
    let _: unsafe fn(&Lib, GSdeviceptr, u32, usize) -> GSresult = Lib::gsDrvMemsetD32;
    let _: unsafe fn(&Lib, GSdeviceptr, u32, usize, GSstream) -> GSresult = Lib::gsDrvMemsetD32Async;
    let _: unsafe fn(&Lib, *mut GSstream, u32) -> GSresult = Lib::gsDrvStreamCreate;
    let _: unsafe fn(&Lib, *mut GSstream, u32, i32) -> GSresult = Lib::gsDrvStreamCreateWithPriority;
    let _: unsafe fn(&Lib, GSstream) -> GSresult = Lib::gsDrvStreamDestroy;
    let _: unsafe fn(&Lib, GSstream) -> GSresult = Lib::gsDrvStreamSynchronize;
    let _: unsafe fn(&Lib, GSstream) -> GSresult = Lib::gsDrvStreamQuery;
    let _: unsafe fn(&Lib, GSstream, *mut u32) -> GSresult = Lib::gsDrvStreamGetFlags;
    let _: unsafe fn(&Lib, GSstream, *mut i32) -> GSresult = Lib::gsDrvStreamGetPriority;
    let _: unsafe fn(&Lib, GSstream, *mut GScontext) -> GSresult = Lib::gsDrvStreamGetCtx;
    let _: unsafe fn(&Lib, GSstream, GSevent, u32) -> GSresult = Lib::gsDrvStreamWaitEvent;
    let _: unsafe fn(&Lib, GSstream, GSstreamCallback, *mut c_void, u32) -> GSresult = Lib::gsDrvStreamAddCallback;
    let _: unsafe fn(&Lib, *mut GSevent, u32) -> GSresult = Lib::gsDrvEventCreate;
    let _: unsafe fn(&Lib, GSevent) -> GSresult = Lib::gsDrvEventDestroy;
    let _: unsafe fn(&Lib, GSevent, GSstream) -> GSresult = Lib::gsDrvEventRecord;
    let _: unsafe fn(&Lib, GSevent, GSstream, u32) -> GSresult = Lib::gsDrvEventRecordWithFlags;
    let _: unsafe fn(&Lib, GSevent) -> GSresult = Lib::gsDrvEventSynchronize;
    let _: unsafe fn(&Lib, GSevent) -> GSresult = Lib::gsDrvEventQuery;
    let _: unsafe fn(&Lib, *mut f32, GSevent, GSevent) -> GSresult = Lib::gsDrvEventElapsedTime;
    let _: unsafe fn(&Lib, *mut GSgraph, u32) -> GSresult = Lib::gsDrvGraphCreate;
    let _: unsafe fn(&Lib, GSgraph) -> GSresult = Lib::gsDrvGraphDestroy;
    let _: unsafe fn(&Lib, *mut GSgraph, GSgraph) -> GSresult = Lib::gsDrvGraphClone;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraphNode, GSgraph) -> GSresult = Lib::gsDrvGraphNodeFindInClone;
    let _: unsafe fn(&Lib, GSgraphNode) -> GSresult = Lib::gsDrvGraphDestroyNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSgraphNodeType) -> GSresult = Lib::gsDrvGraphNodeGetType;
    let _: unsafe fn(&Lib, GSgraph, *mut GSgraphNode, *mut usize) -> GSresult = Lib::gsDrvGraphGetNodes;
    let _: unsafe fn(&Lib, GSgraph, *mut GSgraphNode, *mut usize) -> GSresult = Lib::gsDrvGraphGetRootNodes;
    let _: unsafe fn(&Lib, GSgraph, *mut GSgraphNode, *mut GSgraphNode, *mut GSgraphEdgeData, *mut usize) -> GSresult =
        Lib::gsDrvGraphGetEdges;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSgraphNode, *mut GSgraphEdgeData, *mut usize) -> GSresult =
        Lib::gsDrvGraphNodeGetDependencies;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSgraphNode, *mut GSgraphEdgeData, *mut usize) -> GSresult =
        Lib::gsDrvGraphNodeGetDependentNodes;
    let _: unsafe fn(&Lib, GSgraph, *const GSgraphNode, *const GSgraphNode, *const GSgraphEdgeData, usize) -> GSresult =
        Lib::gsDrvGraphAddDependencies;
    let _: unsafe fn(&Lib, GSgraph, *const GSgraphNode, *const GSgraphNode, *const GSgraphEdgeData, usize) -> GSresult =
        Lib::gsDrvGraphRemoveDependencies;
    let _: unsafe fn(&Lib, GSgraph, *const c_char, u32) -> GSresult = Lib::gsDrvGraphDebugDotPrint;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_KERNEL_NODE_PARAMS) ->
        GSresult = Lib::gsDrvGraphAddKernelNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GS_KERNEL_NODE_PARAMS) -> GSresult = Lib::gsDrvGraphKernelNodeGetParams;
    let _: unsafe fn(&Lib, GSgraphNode, *const GS_KERNEL_NODE_PARAMS) -> GSresult = Lib::gsDrvGraphKernelNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *const GS_KERNEL_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExecKernelNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphNode, GSlaunchAttributeID, *mut GSlaunchAttributeValue) -> GSresult =
        Lib::gsDrvGraphKernelNodeGetAttribute;
    let _: unsafe fn(&Lib, GSgraphNode, GSlaunchAttributeID, *const GSlaunchAttributeValue) -> GSresult =
        Lib::gsDrvGraphKernelNodeSetAttribute;
    let _: unsafe fn(&Lib, GSgraphNode, GSgraphNode) -> GSresult = Lib::gsDrvGraphKernelNodeCopyAttributes;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_MEMCPY3D, GScontext) ->
        GSresult = Lib::gsDrvGraphAddMemcpyNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GS_MEMCPY3D) -> GSresult = Lib::gsDrvGraphMemcpyNodeGetParams;
    let _: unsafe fn(&Lib, GSgraphNode, *const GS_MEMCPY3D) -> GSresult = Lib::gsDrvGraphMemcpyNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *const GS_MEMCPY3D, GScontext) -> GSresult =
        Lib::gsDrvGraphExecMemcpyNodeSetParams;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_MEMSET_NODE_PARAMS,
        GScontext) -> GSresult = Lib::gsDrvGraphAddMemsetNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GS_MEMSET_NODE_PARAMS) -> GSresult = Lib::gsDrvGraphMemsetNodeGetParams;
    let _: unsafe fn(&Lib, GSgraphNode, *const GS_MEMSET_NODE_PARAMS) -> GSresult = Lib::gsDrvGraphMemsetNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *const GS_MEMSET_NODE_PARAMS, GScontext) -> GSresult =
        Lib::gsDrvGraphExecMemsetNodeSetParams;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_HOST_NODE_PARAMS) -> GSresult
        = Lib::gsDrvGraphAddHostNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GS_HOST_NODE_PARAMS) -> GSresult = Lib::gsDrvGraphHostNodeGetParams;
    let _: unsafe fn(&Lib, GSgraphNode, *const GS_HOST_NODE_PARAMS) -> GSresult = Lib::gsDrvGraphHostNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *const GS_HOST_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExecHostNodeSetParams;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize) -> GSresult =
        Lib::gsDrvGraphAddEmptyNode;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, GSgraph) -> GSresult =
        Lib::gsDrvGraphAddChildGraphNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSgraph) -> GSresult = Lib::gsDrvGraphChildGraphNodeGetGraph;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, GSgraph) -> GSresult = Lib::gsDrvGraphExecChildGraphNodeSetParams;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, GSevent) -> GSresult =
        Lib::gsDrvGraphAddEventRecordNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSevent) -> GSresult = Lib::gsDrvGraphEventRecordNodeGetEvent;
    let _: unsafe fn(&Lib, GSgraphNode, GSevent) -> GSresult = Lib::gsDrvGraphEventRecordNodeSetEvent;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, GSevent) -> GSresult = Lib::gsDrvGraphExecEventRecordNodeSetEvent;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, GSevent) -> GSresult =
        Lib::gsDrvGraphAddEventWaitNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSevent) -> GSresult = Lib::gsDrvGraphEventWaitNodeGetEvent;
    let _: unsafe fn(&Lib, GSgraphNode, GSevent) -> GSresult = Lib::gsDrvGraphEventWaitNodeSetEvent;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, GSevent) -> GSresult = Lib::gsDrvGraphExecEventWaitNodeSetEvent;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *mut GS_MEM_ALLOC_NODE_PARAMS) ->
        GSresult = Lib::gsDrvGraphAddMemAllocNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GS_MEM_ALLOC_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphMemAllocNodeGetParams;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, GSdeviceptr) -> GSresult =
        Lib::gsDrvGraphAddMemFreeNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSdeviceptr) -> GSresult = Lib::gsDrvGraphMemFreeNodeGetParams;
    let _: unsafe fn(&Lib, GSdevice, GSgraphMem_attribute, *mut c_void) -> GSresult =
        Lib::gsDrvDeviceGetGraphMemAttribute;
    let _: unsafe fn(&Lib, GSdevice, GSgraphMem_attribute, *mut c_void) -> GSresult =
        Lib::gsDrvDeviceSetGraphMemAttribute;
    let _: unsafe fn(&Lib, GSdevice) -> GSresult = Lib::gsDrvDeviceGraphMemTrim;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, *const GSgraphEdgeData, usize, *mut
        GSgraphNodeParams) -> GSresult = Lib::gsDrvGraphAddNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSgraphNodeParams) -> GSresult = Lib::gsDrvGraphNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *mut GSgraphNodeParams) -> GSresult =
        Lib::gsDrvGraphExecNodeSetParams;
    let _: unsafe fn(&Lib, *mut GSgraphConditionalHandle, GSgraph, GScontext, u32, u32) -> GSresult =
        Lib::gsDrvGraphConditionalHandleCreate;
    let _: unsafe fn(&Lib, *mut GSgraphExec, GSgraph, u64) -> GSresult = Lib::gsDrvGraphInstantiate;
    let _: unsafe fn(&Lib, *mut GSgraphExec, GSgraph, u64) -> GSresult = Lib::gsDrvGraphInstantiateWithFlags;
    let _: unsafe fn(&Lib, *mut GSgraphExec, GSgraph, *mut GS_GRAPH_INSTANTIATE_PARAMS) -> GSresult =
        Lib::gsDrvGraphInstantiateWithParams;
    let _: unsafe fn(&Lib, GSgraphExec, *mut u64) -> GSresult = Lib::gsDrvGraphExecGetFlags;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraph, *mut GSgraphExecUpdateResultInfo) -> GSresult =
        Lib::gsDrvGraphExecUpdate;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, u32) -> GSresult = Lib::gsDrvGraphNodeSetEnabled;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *mut u32) -> GSresult = Lib::gsDrvGraphNodeGetEnabled;
    let _: unsafe fn(&Lib, GSgraphExec, GSstream) -> GSresult = Lib::gsDrvGraphUpload;
    let _: unsafe fn(&Lib, GSgraphExec, GSstream) -> GSresult = Lib::gsDrvGraphLaunch;
    let _: unsafe fn(&Lib, GSgraphExec) -> GSresult = Lib::gsDrvGraphExecDestroy;
    let _: unsafe fn(&Lib, GSstream, GSstreamCaptureMode) -> GSresult = Lib::gsDrvStreamBeginCapture;
    let _: unsafe fn(&Lib, GSstream, GSgraph, *const GSgraphNode, *const GSgraphEdgeData, usize, GSstreamCaptureMode) ->
        GSresult = Lib::gsDrvStreamBeginCaptureToGraph;
    let _: unsafe fn(&Lib, GSstream, *mut GSgraph) -> GSresult = Lib::gsDrvStreamEndCapture;
    let _: unsafe fn(&Lib, GSstream, *mut GSstreamCaptureStatus) -> GSresult = Lib::gsDrvStreamIsCapturing;
    let _: unsafe fn(&Lib, GSstream, *mut GSstreamCaptureStatus, *mut u64, *mut GSgraph, *mut *const GSgraphNode, *mut
        *const GSgraphEdgeData, *mut usize) -> GSresult = Lib::gsDrvStreamGetCaptureInfo;
    let _: unsafe fn(&Lib, GSstream, *mut GSgraphNode, *const GSgraphEdgeData, usize, u32) -> GSresult =
        Lib::gsDrvStreamUpdateCaptureDependencies;
    let _: unsafe fn(&Lib, *mut GSstreamCaptureMode) -> GSresult = Lib::gsDrvThreadExchangeStreamCaptureMode;
    let _: unsafe fn(&Lib, *mut GSuserObject, *mut c_void, GShostFn, u32, u32) -> GSresult = Lib::gsDrvUserObjectCreate;
    let _: unsafe fn(&Lib, GSuserObject, u32) -> GSresult = Lib::gsDrvUserObjectRetain;
    let _: unsafe fn(&Lib, GSuserObject, u32) -> GSresult = Lib::gsDrvUserObjectRelease;
    let _: unsafe fn(&Lib, GSgraph, GSuserObject, u32, u32) -> GSresult = Lib::gsDrvGraphRetainUserObject;
    let _: unsafe fn(&Lib, GSgraph, GSuserObject, u32) -> GSresult = Lib::gsDrvGraphReleaseUserObject;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_EXT_SEM_SIGNAL_NODE_PARAMS)
        -> GSresult = Lib::gsDrvGraphAddExternalSemaphoresSignalNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GS_EXT_SEM_SIGNAL_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExternalSemaphoresSignalNodeGetParams;
    let _: unsafe fn(&Lib, GSgraphNode, *const GS_EXT_SEM_SIGNAL_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExternalSemaphoresSignalNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *const GS_EXT_SEM_SIGNAL_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExecExternalSemaphoresSignalNodeSetParams;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_EXT_SEM_WAIT_NODE_PARAMS) ->
        GSresult = Lib::gsDrvGraphAddExternalSemaphoresWaitNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GS_EXT_SEM_WAIT_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExternalSemaphoresWaitNodeGetParams;
    let _: unsafe fn(&Lib, GSgraphNode, *const GS_EXT_SEM_WAIT_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExternalSemaphoresWaitNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *const GS_EXT_SEM_WAIT_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExecExternalSemaphoresWaitNodeSetParams;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_BATCH_MEM_OP_NODE_PARAMS) ->
        GSresult = Lib::gsDrvGraphAddBatchMemOpNode;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GS_BATCH_MEM_OP_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphBatchMemOpNodeGetParams;
    let _: unsafe fn(&Lib, GSgraphNode, *const GS_BATCH_MEM_OP_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphBatchMemOpNodeSetParams;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraphNode, *const GS_BATCH_MEM_OP_NODE_PARAMS) -> GSresult =
        Lib::gsDrvGraphExecBatchMemOpNodeSetParams;
    let _: unsafe fn(&Lib, GSgraph, *mut GSgraphNode, *mut GSgraphNode, *mut usize) -> GSresult =
        Lib::gsDrvGraphGetEdgesWith4;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSgraphNode, *mut usize) -> GSresult =
        Lib::gsDrvGraphNodeGetDependenciesWith3;
    let _: unsafe fn(&Lib, GSgraphNode, *mut GSgraphNode, *mut usize) -> GSresult =
        Lib::gsDrvGraphNodeGetDependentNodesWith3;
    let _: unsafe fn(&Lib, GSgraph, *const GSgraphNode, *const GSgraphNode, usize) -> GSresult =
        Lib::gsDrvGraphAddDependenciesWith4;
    let _: unsafe fn(&Lib, GSgraph, *const GSgraphNode, *const GSgraphNode, usize) -> GSresult =
        Lib::gsDrvGraphRemoveDependenciesWith4;
    let _: unsafe fn(&Lib, *mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *mut GSgraphNodeParams) -> GSresult =
        Lib::gsDrvGraphAddNodeWith5;
    let _: unsafe fn(&Lib, GSstream, *mut GSgraphNode, usize, u32) -> GSresult =
        Lib::gsDrvStreamUpdateCaptureDependenciesWith4;
    let _: unsafe fn(&Lib, GSstream, *mut GSstreamCaptureStatus, *mut u64, *mut GSgraph, *mut *const GSgraphNode, *mut
        usize) -> GSresult = Lib::gsDrvStreamGetCaptureInfoWith6;
    let _: unsafe fn(&Lib, GSstream, *mut GSstreamCaptureStatus, *mut u64) -> GSresult =
        Lib::gsDrvStreamGetCaptureInfoWith3;
    let _: unsafe fn(&Lib) -> gsError = Lib::gsGetLastError;
    let _: unsafe fn(&Lib) -> gsError = Lib::gsPeekAtLastError;
    let _: unsafe fn(&Lib, gsError) -> *const c_char = Lib::gsGetErrorName;
    let _: unsafe fn(&Lib, gsError) -> *const c_char = Lib::gsGetErrorString;
    let _: unsafe fn(&Lib, *mut i32) -> gsError = Lib::gsDriverGetVersion;
    let _: unsafe fn(&Lib, *mut i32) -> gsError = Lib::gsRuntimeGetVersion;
    let _: unsafe fn(&Lib, *mut i32) -> gsError = Lib::gsGetDeviceCount;
    let _: unsafe fn(&Lib, *mut i32) -> gsError = Lib::gsGetDevice;
    let _: unsafe fn(&Lib, i32) -> gsError = Lib::gsSetDevice;
    let _: unsafe fn(&Lib, *mut gsDeviceProp, i32) -> gsError = Lib::gsGetDeviceProperties;
    let _: unsafe fn(&Lib, *mut i32, gsDeviceAttr, i32) -> gsError = Lib::gsDeviceGetAttribute;
    let _: unsafe fn(&Lib) -> gsError = Lib::gsDeviceSynchronize;
    let _: unsafe fn(&Lib) -> gsError = Lib::gsDeviceReset;
    let _: unsafe fn(&Lib, u32) -> gsError = Lib::gsSetDeviceFlags;
    let _: unsafe fn(&Lib, *mut u32) -> gsError = Lib::gsGetDeviceFlags;
    let _: unsafe fn(&Lib, gsLimit, usize) -> gsError = Lib::gsDeviceSetLimit;
    let _: unsafe fn(&Lib, *mut usize, gsLimit) -> gsError = Lib::gsDeviceGetLimit;
    let _: unsafe fn(&Lib, gsFuncCache) -> gsError = Lib::gsDeviceSetCacheConfig;
    let _: unsafe fn(&Lib, *mut gsFuncCache) -> gsError = Lib::gsDeviceGetCacheConfig;
    let _: unsafe fn(&Lib, gsSharedMemConfig) -> gsError = Lib::gsDeviceSetSharedMemConfig;
    let _: unsafe fn(&Lib, *mut i32, *mut i32) -> gsError = Lib::gsDeviceGetStreamPriorityRange;
    let _: unsafe fn(&Lib, *mut i32, i32, i32) -> gsError = Lib::gsDeviceCanAccessPeer;
    let _: unsafe fn(&Lib, i32, u32) -> gsError = Lib::gsDeviceEnablePeerAccess;
    let _: unsafe fn(&Lib, i32) -> gsError = Lib::gsDeviceDisablePeerAccess;
    let _: unsafe fn(&Lib) -> gsError = Lib::gsCtxResetPersistingL2Cache;
    let _: unsafe fn(&Lib) -> gsError = Lib::gsProfilerStart;
    let _: unsafe fn(&Lib) -> gsError = Lib::gsProfilerStop;
    let _: unsafe fn(&Lib, *mut *mut c_void, usize) -> gsError = Lib::gsMalloc;
    let _: unsafe fn(&Lib, *mut *mut c_void, usize) -> gsError = Lib::gsMallocHost;
    let _: unsafe fn(&Lib, *mut *mut c_void, usize, u32) -> gsError = Lib::gsHostAlloc;
    let _: unsafe fn(&Lib, *mut *mut c_void, usize, u32) -> gsError = Lib::gsMallocManaged;
    let _: unsafe fn(&Lib, *mut *mut c_void, *mut usize, usize, usize) -> gsError = Lib::gsMallocPitch;
    let _: unsafe fn(&Lib, *mut gsPitchedPtr, gsExtent) -> gsError = Lib::gsMalloc3D;
    let _: unsafe fn(&Lib, *mut *mut c_void, usize, gsStream_t) -> gsError = Lib::gsMallocAsync;
    let _: unsafe fn(&Lib, *mut c_void) -> gsError = Lib::gsFree;
    let _: unsafe fn(&Lib, *mut c_void) -> gsError = Lib::gsFreeHost;
    let _: unsafe fn(&Lib, *mut c_void, gsStream_t) -> gsError = Lib::gsFreeAsync;
    let _: unsafe fn(&Lib, *mut c_void, usize, u32) -> gsError = Lib::gsHostRegister;
    let _: unsafe fn(&Lib, *mut c_void) -> gsError = Lib::gsHostUnregister;
    let _: unsafe fn(&Lib, *mut *mut c_void, *mut c_void, u32) -> gsError = Lib::gsHostGetDevicePointer;
    let _: unsafe fn(&Lib, *mut gsPointerAttributes, *const c_void) -> gsError = Lib::gsPointerGetAttributes;
    let _: unsafe fn(&Lib, *mut usize, *mut usize) -> gsError = Lib::gsMemGetInfo;
    let _: unsafe fn(&Lib, *const c_void, usize, i32, gsStream_t) -> gsError = Lib::gsMemPrefetchAsync;
    let _: unsafe fn(&Lib, *const c_void, usize, gsMemoryAdvise, i32) -> gsError = Lib::gsMemAdvise;
    let _: unsafe fn(&Lib, gsStream_t, *mut c_void, usize, u32) -> gsError = Lib::gsStreamAttachMemAsync;
    let _: unsafe fn(&Lib, *mut *mut c_void, *const c_void) -> gsError = Lib::gsGetSymbolAddress;
    let _: unsafe fn(&Lib, *mut usize, *const c_void) -> gsError = Lib::gsGetSymbolSize;
    let _: unsafe fn(&Lib, *mut gsMemPool_t, i32) -> gsError = Lib::gsDeviceGetDefaultMemPool;
    let _: unsafe fn(&Lib, *mut gsMemPool_t, *const gsMemPoolProps) -> gsError = Lib::gsMemPoolCreate;
    let _: unsafe fn(&Lib, gsMemPool_t) -> gsError = Lib::gsMemPoolDestroy;
    let _: unsafe fn(&Lib, gsMemPool_t, gsMemPoolAttr, *mut c_void) -> gsError = Lib::gsMemPoolSetAttribute;
    let _: unsafe fn(&Lib, gsMemPool_t, gsMemPoolAttr, *mut c_void) -> gsError = Lib::gsMemPoolGetAttribute;
    let _: unsafe fn(&Lib, gsMemPool_t, usize) -> gsError = Lib::gsMemPoolTrimTo;
    let _: unsafe fn(&Lib, *mut *mut c_void, usize, gsMemPool_t, gsStream_t) -> gsError = Lib::gsMallocFromPoolAsync;
    let _: unsafe fn(&Lib, *mut c_void, *const c_void, usize, gsMemcpyKind) -> gsError = Lib::gsMemcpy;
    let _: unsafe fn(&Lib, *mut c_void, *const c_void, usize, gsMemcpyKind, gsStream_t) -> gsError = Lib::gsMemcpyAsync;
    let _: unsafe fn(&Lib, *mut c_void, usize, *const c_void, usize, usize, usize, gsMemcpyKind) -> gsError =
        Lib::gsMemcpy2D;
    let _: unsafe fn(&Lib, *mut c_void, usize, *const c_void, usize, usize, usize, gsMemcpyKind, gsStream_t) -> gsError
        = Lib::gsMemcpy2DAsync;
    let _: unsafe fn(&Lib, *const gsMemcpy3DParms) -> gsError = Lib::gsMemcpy3D;
    let _: unsafe fn(&Lib, *const gsMemcpy3DParms, gsStream_t) -> gsError = Lib::gsMemcpy3DAsync;
    let _: unsafe fn(&Lib, *mut c_void, i32, *const c_void, i32, usize) -> gsError = Lib::gsMemcpyPeer;
    let _: unsafe fn(&Lib, *mut c_void, i32, *const c_void, i32, usize, gsStream_t) -> gsError = Lib::gsMemcpyPeerAsync;
    let _: unsafe fn(&Lib, *const c_void, *const c_void, usize, usize, gsMemcpyKind) -> gsError = Lib::gsMemcpyToSymbol;
    let _: unsafe fn(&Lib, *mut c_void, *const c_void, usize, usize, gsMemcpyKind) -> gsError = Lib::gsMemcpyFromSymbol;
    let _: unsafe fn(&Lib, *const c_void, *const c_void, usize, usize, gsMemcpyKind, gsStream_t) -> gsError =
        Lib::gsMemcpyToSymbolAsync;
    let _: unsafe fn(&Lib, *mut c_void, *const c_void, usize, usize, gsMemcpyKind, gsStream_t) -> gsError =
        Lib::gsMemcpyFromSymbolAsync;
    let _: unsafe fn(&Lib, *mut c_void, i32, usize) -> gsError = Lib::gsMemset;
    let _: unsafe fn(&Lib, *mut c_void, i32, usize, gsStream_t) -> gsError = Lib::gsMemsetAsync;
    let _: unsafe fn(&Lib, *mut c_void, usize, i32, usize, usize) -> gsError = Lib::gsMemset2D;
    let _: unsafe fn(&Lib, *mut c_void, usize, i32, usize, usize, gsStream_t) -> gsError = Lib::gsMemset2DAsync;
    let _: unsafe fn(&Lib, gsPitchedPtr, i32, gsExtent) -> gsError = Lib::gsMemset3D;
    let _: unsafe fn(&Lib, gsPitchedPtr, i32, gsExtent, gsStream_t) -> gsError = Lib::gsMemset3DAsync;
    let _: unsafe fn(&Lib, *mut gsStream_t) -> gsError = Lib::gsStreamCreate;
    let _: unsafe fn(&Lib, *mut gsStream_t, u32) -> gsError = Lib::gsStreamCreateWithFlags;
    let _: unsafe fn(&Lib, *mut gsStream_t, u32, i32) -> gsError = Lib::gsStreamCreateWithPriority;
    let _: unsafe fn(&Lib, gsStream_t) -> gsError = Lib::gsStreamDestroy;
    let _: unsafe fn(&Lib, gsStream_t) -> gsError = Lib::gsStreamSynchronize;
    let _: unsafe fn(&Lib, gsStream_t) -> gsError = Lib::gsStreamQuery;
    let _: unsafe fn(&Lib, gsStream_t, *mut u32) -> gsError = Lib::gsStreamGetFlags;
    let _: unsafe fn(&Lib, gsStream_t, *mut i32) -> gsError = Lib::gsStreamGetPriority;
    let _: unsafe fn(&Lib, gsStream_t, *mut i32) -> gsError = Lib::gsStreamGetDevice;
    let _: unsafe fn(&Lib, gsStream_t, *mut u64) -> gsError = Lib::gsStreamGetId;
    let _: unsafe fn(&Lib, gsStream_t, gsLaunchAttributeID, *mut gsLaunchAttributeValue) -> gsError =
        Lib::gsStreamGetAttribute;
    let _: unsafe fn(&Lib, gsStream_t, gsLaunchAttributeID, *const gsLaunchAttributeValue) -> gsError =
        Lib::gsStreamSetAttribute;
    let _: unsafe fn(&Lib, gsStream_t, gsEvent_t, u32) -> gsError = Lib::gsStreamWaitEvent;
    let _: unsafe fn(&Lib, gsStream_t, gsStreamCallback_t, *mut c_void, u32) -> gsError = Lib::gsStreamAddCallback;
    let _: unsafe fn(&Lib, gsStream_t, gsHostFn_t, *mut c_void) -> gsError = Lib::gsLaunchHostFunc;
    let _: unsafe fn(&Lib, *mut gsEvent_t) -> gsError = Lib::gsEventCreate;
    let _: unsafe fn(&Lib, *mut gsEvent_t, u32) -> gsError = Lib::gsEventCreateWithFlags;
    let _: unsafe fn(&Lib, gsEvent_t) -> gsError = Lib::gsEventDestroy;
    let _: unsafe fn(&Lib, gsEvent_t, gsStream_t) -> gsError = Lib::gsEventRecord;
    let _: unsafe fn(&Lib, gsEvent_t, gsStream_t, u32) -> gsError = Lib::gsEventRecordWithFlags;
    let _: unsafe fn(&Lib, gsEvent_t) -> gsError = Lib::gsEventSynchronize;
    let _: unsafe fn(&Lib, gsEvent_t) -> gsError = Lib::gsEventQuery;
    let _: unsafe fn(&Lib, *mut f32, gsEvent_t, gsEvent_t) -> gsError = Lib::gsEventElapsedTime;
    let _: unsafe fn(&Lib, *const c_void, uint3, uint3, *mut *mut c_void, usize, gsStream_t) -> gsError =
        Lib::gsLaunchKernel;
    let _: unsafe fn(&Lib, *const c_void, uint3, uint3, *mut *mut c_void, usize, gsStream_t) -> gsError =
        Lib::gsLaunchCooperativeKernel;
    let _: unsafe fn(&Lib, *const gsLaunchConfig_t, *const c_void, *mut *mut c_void) -> gsError =
        Lib::gsLaunchKernelExC;
    let _: unsafe fn(&Lib, *mut gsFunction_t, *const c_void) -> gsError = Lib::gsGetFuncBySymbol;
    let _: unsafe fn(&Lib, *mut *const c_char, *const c_void) -> gsError = Lib::gsFuncGetName;
    let _: unsafe fn(&Lib, *mut gsFuncAttributes, *const c_void) -> gsError = Lib::gsFuncGetAttributes;
    let _: unsafe fn(&Lib, *const c_void, gsFuncAttribute, i32) -> gsError = Lib::gsFuncSetAttribute;
    let _: unsafe fn(&Lib, *const c_void, gsFuncCache) -> gsError = Lib::gsFuncSetCacheConfig;
    let _: unsafe fn(&Lib, *const c_void, gsSharedMemConfig) -> gsError = Lib::gsFuncSetSharedMemConfig;
    let _: unsafe fn(&Lib, *mut i32, *const c_void, i32, usize) -> gsError =
        Lib::gsOccupancyMaxActiveBlocksPerMultiprocessor;
    let _: unsafe fn(&Lib, *mut i32, *mut i32, *const c_void, usize, i32) -> gsError =
        Lib::gsOccupancyMaxPotentialBlockSize;
    let _: unsafe fn(&Lib, *mut gsGraph_t, u32) -> gsError = Lib::gsGraphCreate;
    let _: unsafe fn(&Lib, gsGraph_t) -> gsError = Lib::gsGraphDestroy;
    let _: unsafe fn(&Lib, *mut gsGraph_t, gsGraph_t) -> gsError = Lib::gsGraphClone;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraphNode_t, gsGraph_t) -> gsError = Lib::gsGraphNodeFindInClone;
    let _: unsafe fn(&Lib, gsGraphNode_t) -> gsError = Lib::gsGraphDestroyNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsGraphNodeType) -> gsError = Lib::gsGraphNodeGetType;
    let _: unsafe fn(&Lib, gsGraph_t, *mut gsGraphNode_t, *mut usize) -> gsError = Lib::gsGraphGetNodes;
    let _: unsafe fn(&Lib, gsGraph_t, *mut gsGraphNode_t, *mut usize) -> gsError = Lib::gsGraphGetRootNodes;
    let _: unsafe fn(&Lib, gsGraph_t, *mut gsGraphNode_t, *mut gsGraphNode_t, *mut gsGraphEdgeData, *mut usize) ->
        gsError = Lib::gsGraphGetEdges;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsGraphNode_t, *mut gsGraphEdgeData, *mut usize) -> gsError =
        Lib::gsGraphNodeGetDependencies;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsGraphNode_t, *mut gsGraphEdgeData, *mut usize) -> gsError =
        Lib::gsGraphNodeGetDependentNodes;
    let _: unsafe fn(&Lib, gsGraph_t, *const gsGraphNode_t, *const gsGraphNode_t, *const gsGraphEdgeData, usize) ->
        gsError = Lib::gsGraphAddDependencies;
    let _: unsafe fn(&Lib, gsGraph_t, *const gsGraphNode_t, *const gsGraphNode_t, *const gsGraphEdgeData, usize) ->
        gsError = Lib::gsGraphRemoveDependencies;
    let _: unsafe fn(&Lib, gsGraph_t, *const c_char, u32) -> gsError = Lib::gsGraphDebugDotPrint;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const gsKernelNodeParams) ->
        gsError = Lib::gsGraphAddKernelNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsKernelNodeParams) -> gsError = Lib::gsGraphKernelNodeGetParams;
    let _: unsafe fn(&Lib, gsGraphNode_t, *const gsKernelNodeParams) -> gsError = Lib::gsGraphKernelNodeSetParams;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *const gsKernelNodeParams) -> gsError =
        Lib::gsGraphExecKernelNodeSetParams;
    let _: unsafe fn(&Lib, gsGraphNode_t, gsLaunchAttributeID, *mut gsLaunchAttributeValue) -> gsError =
        Lib::gsGraphKernelNodeGetAttribute;
    let _: unsafe fn(&Lib, gsGraphNode_t, gsLaunchAttributeID, *const gsLaunchAttributeValue) -> gsError =
        Lib::gsGraphKernelNodeSetAttribute;
    let _: unsafe fn(&Lib, gsGraphNode_t, gsGraphNode_t) -> gsError = Lib::gsGraphKernelNodeCopyAttributes;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const gsMemcpy3DParms) ->
        gsError = Lib::gsGraphAddMemcpyNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsMemcpy3DParms) -> gsError = Lib::gsGraphMemcpyNodeGetParams;
    let _: unsafe fn(&Lib, gsGraphNode_t, *const gsMemcpy3DParms) -> gsError = Lib::gsGraphMemcpyNodeSetParams;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *const gsMemcpy3DParms) -> gsError =
        Lib::gsGraphExecMemcpyNodeSetParams;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut c_void, *const c_void,
        usize, gsMemcpyKind) -> gsError = Lib::gsGraphAddMemcpyNode1D;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut c_void, *const c_void, usize, gsMemcpyKind) -> gsError =
        Lib::gsGraphMemcpyNodeSetParams1D;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *mut c_void, *const c_void, usize, gsMemcpyKind) -> gsError =
        Lib::gsGraphExecMemcpyNodeSetParams1D;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const c_void, *const c_void,
        usize, usize, gsMemcpyKind) -> gsError = Lib::gsGraphAddMemcpyNodeToSymbol;
    let _: unsafe fn(&Lib, gsGraphNode_t, *const c_void, *const c_void, usize, usize, gsMemcpyKind) -> gsError =
        Lib::gsGraphMemcpyNodeSetParamsToSymbol;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *const c_void, *const c_void, usize, usize, gsMemcpyKind) ->
        gsError = Lib::gsGraphExecMemcpyNodeSetParamsToSymbol;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut c_void, *const c_void,
        usize, usize, gsMemcpyKind) -> gsError = Lib::gsGraphAddMemcpyNodeFromSymbol;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut c_void, *const c_void, usize, usize, gsMemcpyKind) -> gsError =
        Lib::gsGraphMemcpyNodeSetParamsFromSymbol;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *mut c_void, *const c_void, usize, usize, gsMemcpyKind) ->
        gsError = Lib::gsGraphExecMemcpyNodeSetParamsFromSymbol;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const gsMemsetParams) -> gsError
        = Lib::gsGraphAddMemsetNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsMemsetParams) -> gsError = Lib::gsGraphMemsetNodeGetParams;
    let _: unsafe fn(&Lib, gsGraphNode_t, *const gsMemsetParams) -> gsError = Lib::gsGraphMemsetNodeSetParams;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *const gsMemsetParams) -> gsError =
        Lib::gsGraphExecMemsetNodeSetParams;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const gsHostNodeParams) ->
        gsError = Lib::gsGraphAddHostNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsHostNodeParams) -> gsError = Lib::gsGraphHostNodeGetParams;
    let _: unsafe fn(&Lib, gsGraphNode_t, *const gsHostNodeParams) -> gsError = Lib::gsGraphHostNodeSetParams;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *const gsHostNodeParams) -> gsError =
        Lib::gsGraphExecHostNodeSetParams;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize) -> gsError =
        Lib::gsGraphAddEmptyNode;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, gsGraph_t) -> gsError =
        Lib::gsGraphAddChildGraphNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsGraph_t) -> gsError = Lib::gsGraphChildGraphNodeGetGraph;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, gsGraph_t) -> gsError =
        Lib::gsGraphExecChildGraphNodeSetParams;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, gsEvent_t) -> gsError =
        Lib::gsGraphAddEventRecordNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsEvent_t) -> gsError = Lib::gsGraphEventRecordNodeGetEvent;
    let _: unsafe fn(&Lib, gsGraphNode_t, gsEvent_t) -> gsError = Lib::gsGraphEventRecordNodeSetEvent;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, gsEvent_t) -> gsError =
        Lib::gsGraphExecEventRecordNodeSetEvent;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, gsEvent_t) -> gsError =
        Lib::gsGraphAddEventWaitNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsEvent_t) -> gsError = Lib::gsGraphEventWaitNodeGetEvent;
    let _: unsafe fn(&Lib, gsGraphNode_t, gsEvent_t) -> gsError = Lib::gsGraphEventWaitNodeSetEvent;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, gsEvent_t) -> gsError = Lib::gsGraphExecEventWaitNodeSetEvent;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut gsMemAllocNodeParams) ->
        gsError = Lib::gsGraphAddMemAllocNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsMemAllocNodeParams) -> gsError = Lib::gsGraphMemAllocNodeGetParams;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut c_void) -> gsError =
        Lib::gsGraphAddMemFreeNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut c_void) -> gsError = Lib::gsGraphMemFreeNodeGetParams;
    let _: unsafe fn(&Lib, i32, gsGraphMemAttributeType, *mut c_void) -> gsError = Lib::gsDeviceGetGraphMemAttribute;
    let _: unsafe fn(&Lib, i32, gsGraphMemAttributeType, *mut c_void) -> gsError = Lib::gsDeviceSetGraphMemAttribute;
    let _: unsafe fn(&Lib, i32) -> gsError = Lib::gsDeviceGraphMemTrim;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, *const gsGraphEdgeData, usize, *mut
        gsGraphNodeParams) -> gsError = Lib::gsGraphAddNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsGraphNodeParams) -> gsError = Lib::gsGraphNodeSetParams;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *mut gsGraphNodeParams) -> gsError =
        Lib::gsGraphExecNodeSetParams;
    let _: unsafe fn(&Lib, *mut gsGraphConditionalHandle, gsGraph_t, u32, u32) -> gsError =
        Lib::gsGraphConditionalHandleCreate;
    let _: unsafe fn(&Lib, *mut gsGraphExec_t, gsGraph_t, u64) -> gsError = Lib::gsGraphInstantiate;
    let _: unsafe fn(&Lib, *mut gsGraphExec_t, gsGraph_t, u64) -> gsError = Lib::gsGraphInstantiateWithFlags;
    let _: unsafe fn(&Lib, *mut gsGraphExec_t, gsGraph_t, *mut gsGraphInstantiateParams) -> gsError =
        Lib::gsGraphInstantiateWithParams;
    let _: unsafe fn(&Lib, gsGraphExec_t, *mut u64) -> gsError = Lib::gsGraphExecGetFlags;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraph_t, *mut gsGraphExecUpdateResultInfo) -> gsError =
        Lib::gsGraphExecUpdate;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, u32) -> gsError = Lib::gsGraphNodeSetEnabled;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *mut u32) -> gsError = Lib::gsGraphNodeGetEnabled;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsStream_t) -> gsError = Lib::gsGraphUpload;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsStream_t) -> gsError = Lib::gsGraphLaunch;
    let _: unsafe fn(&Lib, gsGraphExec_t) -> gsError = Lib::gsGraphExecDestroy;
    let _: unsafe fn(&Lib, gsStream_t, gsStreamCaptureMode) -> gsError = Lib::gsStreamBeginCapture;
    let _: unsafe fn(&Lib, gsStream_t, gsGraph_t, *const gsGraphNode_t, *const gsGraphEdgeData, usize,
        gsStreamCaptureMode) -> gsError = Lib::gsStreamBeginCaptureToGraph;
    let _: unsafe fn(&Lib, gsStream_t, *mut gsGraph_t) -> gsError = Lib::gsStreamEndCapture;
    let _: unsafe fn(&Lib, gsStream_t, *mut gsStreamCaptureStatus) -> gsError = Lib::gsStreamIsCapturing;
    let _: unsafe fn(&Lib, gsStream_t, *mut gsStreamCaptureStatus, *mut u64, *mut gsGraph_t, *mut *const gsGraphNode_t,
        *mut *const gsGraphEdgeData, *mut usize) -> gsError = Lib::gsStreamGetCaptureInfo;
    let _: unsafe fn(&Lib, gsStream_t, *mut gsGraphNode_t, *const gsGraphEdgeData, usize, u32) -> gsError =
        Lib::gsStreamUpdateCaptureDependencies;
    let _: unsafe fn(&Lib, *mut gsStreamCaptureMode) -> gsError = Lib::gsThreadExchangeStreamCaptureMode;
    let _: unsafe fn(&Lib, *mut gsUserObject_t, *mut c_void, gsHostFn_t, u32, u32) -> gsError = Lib::gsUserObjectCreate;
    let _: unsafe fn(&Lib, gsUserObject_t, u32) -> gsError = Lib::gsUserObjectRetain;
    let _: unsafe fn(&Lib, gsUserObject_t, u32) -> gsError = Lib::gsUserObjectRelease;
    let _: unsafe fn(&Lib, gsGraph_t, gsUserObject_t, u32, u32) -> gsError = Lib::gsGraphRetainUserObject;
    let _: unsafe fn(&Lib, gsGraph_t, gsUserObject_t, u32) -> gsError = Lib::gsGraphReleaseUserObject;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const
        gsExternalSemaphoreSignalNodeParams) -> gsError = Lib::gsGraphAddExternalSemaphoresSignalNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsExternalSemaphoreSignalNodeParams) -> gsError =
        Lib::gsGraphExternalSemaphoresSignalNodeGetParams;
    let _: unsafe fn(&Lib, gsGraphNode_t, *const gsExternalSemaphoreSignalNodeParams) -> gsError =
        Lib::gsGraphExternalSemaphoresSignalNodeSetParams;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *const gsExternalSemaphoreSignalNodeParams) -> gsError =
        Lib::gsGraphExecExternalSemaphoresSignalNodeSetParams;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const
        gsExternalSemaphoreWaitNodeParams) -> gsError = Lib::gsGraphAddExternalSemaphoresWaitNode;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsExternalSemaphoreWaitNodeParams) -> gsError =
        Lib::gsGraphExternalSemaphoresWaitNodeGetParams;
    let _: unsafe fn(&Lib, gsGraphNode_t, *const gsExternalSemaphoreWaitNodeParams) -> gsError =
        Lib::gsGraphExternalSemaphoresWaitNodeSetParams;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraphNode_t, *const gsExternalSemaphoreWaitNodeParams) -> gsError =
        Lib::gsGraphExecExternalSemaphoresWaitNodeSetParams;
    let _: unsafe fn(&Lib, gsGraph_t, *mut gsGraphNode_t, *mut gsGraphNode_t, *mut usize) -> gsError =
        Lib::gsGraphGetEdgesWith4;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsGraphNode_t, *mut usize) -> gsError =
        Lib::gsGraphNodeGetDependenciesWith3;
    let _: unsafe fn(&Lib, gsGraphNode_t, *mut gsGraphNode_t, *mut usize) -> gsError =
        Lib::gsGraphNodeGetDependentNodesWith3;
    let _: unsafe fn(&Lib, gsGraph_t, *const gsGraphNode_t, *const gsGraphNode_t, usize) -> gsError =
        Lib::gsGraphAddDependenciesWith4;
    let _: unsafe fn(&Lib, gsGraph_t, *const gsGraphNode_t, *const gsGraphNode_t, usize) -> gsError =
        Lib::gsGraphRemoveDependenciesWith4;
    let _: unsafe fn(&Lib, *mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut gsGraphNodeParams) ->
        gsError = Lib::gsGraphAddNodeWith5;
    let _: unsafe fn(&Lib, gsStream_t, *mut gsGraphNode_t, usize, u32) -> gsError =
        Lib::gsStreamUpdateCaptureDependenciesWith4;
    let _: unsafe fn(&Lib, gsStream_t, *mut gsStreamCaptureStatus, *mut u64, *mut gsGraph_t, *mut *const gsGraphNode_t,
        *mut usize) -> gsError = Lib::gsStreamGetCaptureInfoWith6;
    let _: unsafe fn(&Lib, gsStream_t, *mut gsStreamCaptureStatus, *mut u64) -> gsError =
        Lib::gsStreamGetCaptureInfoWith3;
    let _: unsafe fn(&Lib, *mut gsGraphExec_t, gsGraph_t, *mut gsGraphNode_t, *mut c_char, usize) -> gsError =
        Lib::gsGraphInstantiateWith5;
    let _: unsafe fn(&Lib, *mut GSgraphExec, GSgraph, *mut GSgraphNode, *mut c_char, usize) -> GSresult =
        Lib::gsDrvGraphInstantiateWith5;
    let _: unsafe fn(&Lib, gsGraphExec_t, gsGraph_t, *mut gsGraphNode_t, *mut gsGraphExecUpdateResult) -> gsError =
        Lib::gsGraphExecUpdateWith4;
    let _: unsafe fn(&Lib, GSgraphExec, GSgraph, *mut GSgraphNode, *mut GSgraphExecUpdateResult) -> GSresult =
        Lib::gsDrvGraphExecUpdateWith4;
    let _: unsafe fn(&Lib, *mut GScontext, *mut GSctxCreateParams, u32, GSdevice) -> GSresult =
        Lib::gsDrvCtxCreateWith4;
    same::<cuuint32_t>(None::<u32>);
    same::<cuuint64_t>(None::<u64>);
    record!(gsAccessPolicyWindow; base_ptr: *mut c_void, num_bytes: usize, hitRatio: f32, hitProp: gsAccessProperty,
        missProp: gsAccessProperty);
    variants!(gsAccessProperty; gsAccessPropertyNormal gsAccessPropertyStreaming gsAccessPropertyPersisting);
    record!(gsChildGraphNodeParams; graph: gsGraph_t, ownership: gsGraphChildGraphNodeOwnership);
    variants!(gsComputeMode; gsComputeModeDefault gsComputeModeExclusive gsComputeModeProhibited
        gsComputeModeExclusiveProcess);
    record!(gsConditionalNodeParams; handle: gsGraphConditionalHandle, type_: gsGraphConditionalNodeType, size: u32,
        phGraph_out: *mut gsGraph_t);
    let _: unsafe extern "C" fn() -> gsError = gsCtxResetPersistingL2Cache;
    variants!(gsDataType; GS_R_16F GS_C_16F GS_R_16BF GS_C_16BF GS_R_32F GS_C_32F GS_R_64F GS_C_64F GS_R_4I GS_C_4I
        GS_R_4U GS_C_4U GS_R_8I GS_C_8I GS_R_8U GS_C_8U GS_R_16I GS_C_16I GS_R_16U GS_C_16U GS_R_32I GS_C_32I GS_R_32U
        GS_C_32U GS_R_64I GS_C_64I GS_R_64U GS_C_64U GS_R_8F_E4M3 GS_R_8F_E5M2 GS_R_8F_UE8M0 GS_R_6F_E2M3 GS_R_6F_E3M2
        GS_R_4F_E2M1);
    let _ = gsDataType::GS_R_8F_UE4M3;
    variants!(gsDeviceAttr; gsDevAttrMaxThreadsPerBlock gsDevAttrMaxBlockDimX gsDevAttrMaxBlockDimY
        gsDevAttrMaxBlockDimZ gsDevAttrMaxGridDimX gsDevAttrMaxGridDimY gsDevAttrMaxGridDimZ
        gsDevAttrMaxSharedMemoryPerBlock gsDevAttrTotalConstantMemory gsDevAttrWarpSize gsDevAttrMaxPitch
        gsDevAttrMaxRegistersPerBlock gsDevAttrClockRate gsDevAttrTextureAlignment gsDevAttrGpuOverlap
        gsDevAttrMultiProcessorCount gsDevAttrKernelExecTimeout gsDevAttrIntegrated gsDevAttrCanMapHostMemory
        gsDevAttrComputeMode gsDevAttrSurfaceAlignment gsDevAttrConcurrentKernels gsDevAttrEccEnabled gsDevAttrPciBusId
        gsDevAttrPciDeviceId gsDevAttrTccDriver gsDevAttrMemoryClockRate gsDevAttrGlobalMemoryBusWidth
        gsDevAttrL2CacheSize gsDevAttrMaxThreadsPerMultiProcessor gsDevAttrAsyncEngineCount gsDevAttrUnifiedAddressing
        gsDevAttrPciDomainId gsDevAttrTexturePitchAlignment gsDevAttrComputeCapabilityMajor
        gsDevAttrComputeCapabilityMinor gsDevAttrStreamPrioritiesSupported gsDevAttrGlobalL1CacheSupported
        gsDevAttrLocalL1CacheSupported gsDevAttrMaxSharedMemoryPerMultiprocessor gsDevAttrMaxRegistersPerMultiprocessor
        gsDevAttrManagedMemory gsDevAttrIsMultiGpuBoard gsDevAttrMultiGpuBoardGroupID gsDevAttrHostNativeAtomicSupported
        gsDevAttrSingleToDoublePrecisionPerfRatio gsDevAttrPageableMemoryAccess gsDevAttrConcurrentManagedAccess
        gsDevAttrComputePreemptionSupported gsDevAttrCanUseHostPointerForRegisteredMem gsDevAttrCooperativeLaunch
        gsDevAttrMaxSharedMemoryPerBlockOptin gsDevAttrCanFlushRemoteWrites gsDevAttrHostRegisterSupported
        gsDevAttrPageableMemoryAccessUsesHostPageTables gsDevAttrDirectManagedMemAccessFromHost
        gsDevAttrMaxBlocksPerMultiprocessor gsDevAttrMaxPersistingL2CacheSize gsDevAttrMaxAccessPolicyWindowSize
        gsDevAttrReservedSharedMemoryPerBlock gsDevAttrSparseCudaArraySupported gsDevAttrHostRegisterReadOnlySupported
        gsDevAttrTimelineSemaphoreInteropSupported gsDevAttrMemoryPoolsSupported gsDevAttrGPUDirectRDMASupported
        gsDevAttrGPUDirectRDMAFlushWritesOptions gsDevAttrGPUDirectRDMAWritesOrdering
        gsDevAttrMemoryPoolSupportedHandleTypes gsDevAttrClusterLaunch gsDevAttrDeferredMappingCudaArraySupported
        gsDevAttrIpcEventSupport gsDevAttrMemSyncDomainCount gsDevAttrNumaConfig gsDevAttrNumaId gsDevAttrMpsEnabled
        gsDevAttrHostNumaId gsDevAttrGpuPciDeviceId gsDevAttrGpuPciSubsystemId gsDevAttrHostNumaMemoryPoolsSupported
        gsDevAttrHostNumaMultinodeIpcSupported gsDevAttrHostMemoryPoolsSupported
        gsDevAttrOnlyPartialHostNativeAtomicSupported gsDevAttrCooperativeMultiDeviceLaunch);
    let _: unsafe extern "C" fn(*mut i32, i32, i32) -> gsError = gsDeviceCanAccessPeer;
    let _: unsafe extern "C" fn(i32) -> gsError = gsDeviceDisablePeerAccess;
    let _: unsafe extern "C" fn(i32, u32) -> gsError = gsDeviceEnablePeerAccess;
    let _: unsafe extern "C" fn(*mut i32, gsDeviceAttr, i32) -> gsError = gsDeviceGetAttribute;
    let _: unsafe extern "C" fn(*mut gsFuncCache) -> gsError = gsDeviceGetCacheConfig;
    let _: unsafe extern "C" fn(*mut gsMemPool_t, i32) -> gsError = gsDeviceGetDefaultMemPool;
    let _: unsafe extern "C" fn(i32, gsGraphMemAttributeType, *mut c_void) -> gsError = gsDeviceGetGraphMemAttribute;
    let _: unsafe extern "C" fn(*mut usize, gsLimit) -> gsError = gsDeviceGetLimit;
    let _: unsafe extern "C" fn(*mut i32, *mut i32) -> gsError = gsDeviceGetStreamPriorityRange;
    let _: unsafe extern "C" fn(i32) -> gsError = gsDeviceGraphMemTrim;
    record!(gsDeviceProp; name: [c_char; 256], uuid: gsUUID_t, totalGlobalMem: usize, sharedMemPerBlock: usize,
        sharedMemPerBlockOptin: usize, sharedMemPerMultiprocessor: usize, reservedSharedMemPerBlock: usize,
        totalConstMem: usize, memPitch: usize, textureAlignment: usize, texturePitchAlignment: usize, surfaceAlignment:
        usize, major: i32, minor: i32, multiProcessorCount: i32, warpSize: i32, clockRate: i32, computeMode: i32,
        maxThreadsPerBlock: i32, maxThreadsDim: [i32; 3], maxGridSize: [i32; 3], maxThreadsPerMultiProcessor: i32,
        maxBlocksPerMultiProcessor: i32, regsPerBlock: i32, regsPerMultiprocessor: i32, memoryClockRate: i32,
        memoryBusWidth: i32, l2CacheSize: i32, integrated: i32, canMapHostMemory: i32, unifiedAddressing: i32,
        managedMemory: i32, concurrentManagedAccess: i32, pageableMemoryAccess: i32, canUseHostPointerForRegisteredMem:
        i32, hostRegisterSupported: i32, memoryPoolsSupported: i32, deviceOverlap: i32, concurrentKernels: i32,
        asyncEngineCount: i32, streamPrioritiesSupported: i32, globalL1CacheSupported: i32, localL1CacheSupported: i32,
        singleToDoublePrecisionPerfRatio: i32, pciBusID: i32, pciDeviceID: i32, pciDomainID: i32, ECCEnabled: i32,
        tccDriver: i32, kernelExecTimeoutEnabled: i32, isMultiGpuBoard: i32, multiGpuBoardGroupID: i32,
        hostNativeAtomicSupported: i32, computePreemptionSupported: i32, cooperativeLaunch: i32,
        cooperativeMultiDeviceLaunch: i32, clusterLaunch: i32, ipcEventSupported: i32,
        pageableMemoryAccessUsesHostPageTables: i32, directManagedMemAccessFromHost: i32, persistingL2CacheMaxSize: i32,
        accessPolicyMaxWindowSize: i32, maxTexture1D: i32, maxTexture1DLinear: i32, maxTexture2D: [i32; 2],
        maxTexture3D: [i32; 3], maxTexture1DLayered: [i32; 2], maxTexture2DLayered: [i32; 3], reserved: [i32; 64]);
    let _: unsafe extern "C" fn() -> gsError = gsDeviceReset;
    let _: unsafe extern "C" fn(gsFuncCache) -> gsError = gsDeviceSetCacheConfig;
    let _: unsafe extern "C" fn(i32, gsGraphMemAttributeType, *mut c_void) -> gsError = gsDeviceSetGraphMemAttribute;
    let _: unsafe extern "C" fn(gsLimit, usize) -> gsError = gsDeviceSetLimit;
    let _: unsafe extern "C" fn(gsSharedMemConfig) -> gsError = gsDeviceSetSharedMemConfig;
    let _: unsafe extern "C" fn() -> gsError = gsDeviceSynchronize;
    let _: unsafe extern "C" fn(*mut i32) -> gsError = gsDriverGetVersion;
    let _: unsafe extern "C" fn(*mut GScontext, u32, GSdevice) -> GSresult = gsDrvCtxCreate;
    let _: unsafe extern "C" fn(*mut GScontext, *mut GSctxCreateParams, u32, GSdevice) -> GSresult =
        gsDrvCtxCreateWith4;
    let _: unsafe extern "C" fn(GScontext) -> GSresult = gsDrvCtxDestroy;
    let _: unsafe extern "C" fn(GScontext) -> GSresult = gsDrvCtxDisablePeerAccess;
    let _: unsafe extern "C" fn(GScontext, u32) -> GSresult = gsDrvCtxEnablePeerAccess;
    let _: unsafe extern "C" fn(*mut GScontext) -> GSresult = gsDrvCtxGetCurrent;
    let _: unsafe extern "C" fn(*mut GSdevice) -> GSresult = gsDrvCtxGetDevice;
    let _: unsafe extern "C" fn(*mut usize, GSlimit) -> GSresult = gsDrvCtxGetLimit;
    let _: unsafe extern "C" fn(*mut i32, *mut i32) -> GSresult = gsDrvCtxGetStreamPriorityRange;
    let _: unsafe extern "C" fn(*mut GScontext) -> GSresult = gsDrvCtxPopCurrent;
    let _: unsafe extern "C" fn(GScontext) -> GSresult = gsDrvCtxPushCurrent;
    let _: unsafe extern "C" fn(GScontext) -> GSresult = gsDrvCtxSetCurrent;
    let _: unsafe extern "C" fn(GSlimit, usize) -> GSresult = gsDrvCtxSetLimit;
    let _: unsafe extern "C" fn() -> GSresult = gsDrvCtxSynchronize;
    let _: unsafe extern "C" fn(*mut i32, GSdevice, GSdevice) -> GSresult = gsDrvDeviceCanAccessPeer;
    let _: unsafe extern "C" fn(*mut i32, *mut i32, GSdevice) -> GSresult = gsDrvDeviceComputeCapability;
    let _: unsafe extern "C" fn(*mut GSdevice, i32) -> GSresult = gsDrvDeviceGet;
    let _: unsafe extern "C" fn(*mut i32, GSdevice_attribute, GSdevice) -> GSresult = gsDrvDeviceGetAttribute;
    let _: unsafe extern "C" fn(*mut i32) -> GSresult = gsDrvDeviceGetCount;
    let _: unsafe extern "C" fn(GSdevice, GSgraphMem_attribute, *mut c_void) -> GSresult =
        gsDrvDeviceGetGraphMemAttribute;
    let _: unsafe extern "C" fn(*mut c_char, i32, GSdevice) -> GSresult = gsDrvDeviceGetName;
    let _: unsafe extern "C" fn(*mut GSuuid, GSdevice) -> GSresult = gsDrvDeviceGetUuid;
    let _: unsafe extern "C" fn(GSdevice) -> GSresult = gsDrvDeviceGraphMemTrim;
    let _: unsafe extern "C" fn(GSdevice) -> GSresult = gsDrvDevicePrimaryCtxRelease;
    let _: unsafe extern "C" fn(*mut GScontext, GSdevice) -> GSresult = gsDrvDevicePrimaryCtxRetain;
    let _: unsafe extern "C" fn(GSdevice, GSgraphMem_attribute, *mut c_void) -> GSresult =
        gsDrvDeviceSetGraphMemAttribute;
    let _: unsafe extern "C" fn(*mut usize, GSdevice) -> GSresult = gsDrvDeviceTotalMem;
    let _: unsafe extern "C" fn(*mut i32) -> GSresult = gsDrvDriverGetVersion;
    let _: unsafe extern "C" fn(*mut GSevent, u32) -> GSresult = gsDrvEventCreate;
    let _: unsafe extern "C" fn(GSevent) -> GSresult = gsDrvEventDestroy;
    let _: unsafe extern "C" fn(*mut f32, GSevent, GSevent) -> GSresult = gsDrvEventElapsedTime;
    let _: unsafe extern "C" fn(GSevent) -> GSresult = gsDrvEventQuery;
    let _: unsafe extern "C" fn(GSevent, GSstream) -> GSresult = gsDrvEventRecord;
    let _: unsafe extern "C" fn(GSevent, GSstream, u32) -> GSresult = gsDrvEventRecordWithFlags;
    let _: unsafe extern "C" fn(GSevent) -> GSresult = gsDrvEventSynchronize;
    let _: unsafe extern "C" fn(*mut i32, GSfunction_attribute, GSfunction) -> GSresult = gsDrvFuncGetAttribute;
    let _: unsafe extern "C" fn(*mut *const c_char, GSfunction) -> GSresult = gsDrvFuncGetName;
    let _: unsafe extern "C" fn(GSfunction, GSfunction_attribute, i32) -> GSresult = gsDrvFuncSetAttribute;
    let _: unsafe extern "C" fn(GSfunction, GSfunc_cache) -> GSresult = gsDrvFuncSetCacheConfig;
    let _: unsafe extern "C" fn(GSresult, *mut *const c_char) -> GSresult = gsDrvGetErrorName;
    let _: unsafe extern "C" fn(GSresult, *mut *const c_char) -> GSresult = gsDrvGetErrorString;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const
        GS_BATCH_MEM_OP_NODE_PARAMS) -> GSresult = gsDrvGraphAddBatchMemOpNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, GSgraph) -> GSresult =
        gsDrvGraphAddChildGraphNode;
    let _: unsafe extern "C" fn(GSgraph, *const GSgraphNode, *const GSgraphNode, *const GSgraphEdgeData, usize) ->
        GSresult = gsDrvGraphAddDependencies;
    let _: unsafe extern "C" fn(GSgraph, *const GSgraphNode, *const GSgraphNode, usize) -> GSresult =
        gsDrvGraphAddDependenciesWith4;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize) -> GSresult =
        gsDrvGraphAddEmptyNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, GSevent) -> GSresult =
        gsDrvGraphAddEventRecordNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, GSevent) -> GSresult =
        gsDrvGraphAddEventWaitNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const
        GS_EXT_SEM_SIGNAL_NODE_PARAMS) -> GSresult = gsDrvGraphAddExternalSemaphoresSignalNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const
        GS_EXT_SEM_WAIT_NODE_PARAMS) -> GSresult = gsDrvGraphAddExternalSemaphoresWaitNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_HOST_NODE_PARAMS) ->
        GSresult = gsDrvGraphAddHostNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_KERNEL_NODE_PARAMS) ->
        GSresult = gsDrvGraphAddKernelNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *mut GS_MEM_ALLOC_NODE_PARAMS) ->
        GSresult = gsDrvGraphAddMemAllocNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, GSdeviceptr) -> GSresult =
        gsDrvGraphAddMemFreeNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_MEMCPY3D, GScontext) ->
        GSresult = gsDrvGraphAddMemcpyNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *const GS_MEMSET_NODE_PARAMS,
        GScontext) -> GSresult = gsDrvGraphAddMemsetNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, *const GSgraphEdgeData, usize, *mut
        GSgraphNodeParams) -> GSresult = gsDrvGraphAddNode;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraph, *const GSgraphNode, usize, *mut GSgraphNodeParams) ->
        GSresult = gsDrvGraphAddNodeWith5;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GS_BATCH_MEM_OP_NODE_PARAMS) -> GSresult =
        gsDrvGraphBatchMemOpNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *const GS_BATCH_MEM_OP_NODE_PARAMS) -> GSresult =
        gsDrvGraphBatchMemOpNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSgraph) -> GSresult = gsDrvGraphChildGraphNodeGetGraph;
    let _: unsafe extern "C" fn(*mut GSgraph, GSgraph) -> GSresult = gsDrvGraphClone;
    let _: unsafe extern "C" fn(*mut GSgraphConditionalHandle, GSgraph, GScontext, u32, u32) -> GSresult =
        gsDrvGraphConditionalHandleCreate;
    let _: unsafe extern "C" fn(*mut GSgraph, u32) -> GSresult = gsDrvGraphCreate;
    let _: unsafe extern "C" fn(GSgraph, *const c_char, u32) -> GSresult = gsDrvGraphDebugDotPrint;
    let _: unsafe extern "C" fn(GSgraph) -> GSresult = gsDrvGraphDestroy;
    let _: unsafe extern "C" fn(GSgraphNode) -> GSresult = gsDrvGraphDestroyNode;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSevent) -> GSresult = gsDrvGraphEventRecordNodeGetEvent;
    let _: unsafe extern "C" fn(GSgraphNode, GSevent) -> GSresult = gsDrvGraphEventRecordNodeSetEvent;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSevent) -> GSresult = gsDrvGraphEventWaitNodeGetEvent;
    let _: unsafe extern "C" fn(GSgraphNode, GSevent) -> GSresult = gsDrvGraphEventWaitNodeSetEvent;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *const GS_BATCH_MEM_OP_NODE_PARAMS) -> GSresult =
        gsDrvGraphExecBatchMemOpNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, GSgraph) -> GSresult = gsDrvGraphExecChildGraphNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec) -> GSresult = gsDrvGraphExecDestroy;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, GSevent) -> GSresult = gsDrvGraphExecEventRecordNodeSetEvent;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, GSevent) -> GSresult = gsDrvGraphExecEventWaitNodeSetEvent;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *const GS_EXT_SEM_SIGNAL_NODE_PARAMS) -> GSresult =
        gsDrvGraphExecExternalSemaphoresSignalNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *const GS_EXT_SEM_WAIT_NODE_PARAMS) -> GSresult =
        gsDrvGraphExecExternalSemaphoresWaitNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, *mut u64) -> GSresult = gsDrvGraphExecGetFlags;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *const GS_HOST_NODE_PARAMS) -> GSresult =
        gsDrvGraphExecHostNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *const GS_KERNEL_NODE_PARAMS) -> GSresult =
        gsDrvGraphExecKernelNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *const GS_MEMCPY3D, GScontext) -> GSresult =
        gsDrvGraphExecMemcpyNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *const GS_MEMSET_NODE_PARAMS, GScontext) -> GSresult =
        gsDrvGraphExecMemsetNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *mut GSgraphNodeParams) -> GSresult =
        gsDrvGraphExecNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraph, *mut GSgraphExecUpdateResultInfo) -> GSresult =
        gsDrvGraphExecUpdate;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraph, *mut GSgraphNode, *mut GSgraphExecUpdateResult) -> GSresult =
        gsDrvGraphExecUpdateWith4;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GS_EXT_SEM_SIGNAL_NODE_PARAMS) -> GSresult =
        gsDrvGraphExternalSemaphoresSignalNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *const GS_EXT_SEM_SIGNAL_NODE_PARAMS) -> GSresult =
        gsDrvGraphExternalSemaphoresSignalNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GS_EXT_SEM_WAIT_NODE_PARAMS) -> GSresult =
        gsDrvGraphExternalSemaphoresWaitNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *const GS_EXT_SEM_WAIT_NODE_PARAMS) -> GSresult =
        gsDrvGraphExternalSemaphoresWaitNodeSetParams;
    let _: unsafe extern "C" fn(GSgraph, *mut GSgraphNode, *mut GSgraphNode, *mut GSgraphEdgeData, *mut usize) ->
        GSresult = gsDrvGraphGetEdges;
    let _: unsafe extern "C" fn(GSgraph, *mut GSgraphNode, *mut GSgraphNode, *mut usize) -> GSresult =
        gsDrvGraphGetEdgesWith4;
    let _: unsafe extern "C" fn(GSgraph, *mut GSgraphNode, *mut usize) -> GSresult = gsDrvGraphGetNodes;
    let _: unsafe extern "C" fn(GSgraph, *mut GSgraphNode, *mut usize) -> GSresult = gsDrvGraphGetRootNodes;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GS_HOST_NODE_PARAMS) -> GSresult = gsDrvGraphHostNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *const GS_HOST_NODE_PARAMS) -> GSresult = gsDrvGraphHostNodeSetParams;
    let _: unsafe extern "C" fn(*mut GSgraphExec, GSgraph, u64) -> GSresult = gsDrvGraphInstantiate;
    let _: unsafe extern "C" fn(*mut GSgraphExec, GSgraph, *mut GSgraphNode, *mut c_char, usize) -> GSresult =
        gsDrvGraphInstantiateWith5;
    let _: unsafe extern "C" fn(*mut GSgraphExec, GSgraph, u64) -> GSresult = gsDrvGraphInstantiateWithFlags;
    let _: unsafe extern "C" fn(*mut GSgraphExec, GSgraph, *mut GS_GRAPH_INSTANTIATE_PARAMS) -> GSresult =
        gsDrvGraphInstantiateWithParams;
    let _: unsafe extern "C" fn(GSgraphNode, GSgraphNode) -> GSresult = gsDrvGraphKernelNodeCopyAttributes;
    let _: unsafe extern "C" fn(GSgraphNode, GSlaunchAttributeID, *mut GSlaunchAttributeValue) -> GSresult =
        gsDrvGraphKernelNodeGetAttribute;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GS_KERNEL_NODE_PARAMS) -> GSresult = gsDrvGraphKernelNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, GSlaunchAttributeID, *const GSlaunchAttributeValue) -> GSresult =
        gsDrvGraphKernelNodeSetAttribute;
    let _: unsafe extern "C" fn(GSgraphNode, *const GS_KERNEL_NODE_PARAMS) -> GSresult = gsDrvGraphKernelNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphExec, GSstream) -> GSresult = gsDrvGraphLaunch;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GS_MEM_ALLOC_NODE_PARAMS) -> GSresult =
        gsDrvGraphMemAllocNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSdeviceptr) -> GSresult = gsDrvGraphMemFreeNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GS_MEMCPY3D) -> GSresult = gsDrvGraphMemcpyNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *const GS_MEMCPY3D) -> GSresult = gsDrvGraphMemcpyNodeSetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GS_MEMSET_NODE_PARAMS) -> GSresult = gsDrvGraphMemsetNodeGetParams;
    let _: unsafe extern "C" fn(GSgraphNode, *const GS_MEMSET_NODE_PARAMS) -> GSresult = gsDrvGraphMemsetNodeSetParams;
    let _: unsafe extern "C" fn(*mut GSgraphNode, GSgraphNode, GSgraph) -> GSresult = gsDrvGraphNodeFindInClone;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSgraphNode, *mut GSgraphEdgeData, *mut usize) -> GSresult =
        gsDrvGraphNodeGetDependencies;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSgraphNode, *mut usize) -> GSresult =
        gsDrvGraphNodeGetDependenciesWith3;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSgraphNode, *mut GSgraphEdgeData, *mut usize) -> GSresult =
        gsDrvGraphNodeGetDependentNodes;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSgraphNode, *mut usize) -> GSresult =
        gsDrvGraphNodeGetDependentNodesWith3;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, *mut u32) -> GSresult = gsDrvGraphNodeGetEnabled;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSgraphNodeType) -> GSresult = gsDrvGraphNodeGetType;
    let _: unsafe extern "C" fn(GSgraphExec, GSgraphNode, u32) -> GSresult = gsDrvGraphNodeSetEnabled;
    let _: unsafe extern "C" fn(GSgraphNode, *mut GSgraphNodeParams) -> GSresult = gsDrvGraphNodeSetParams;
    let _: unsafe extern "C" fn(GSgraph, GSuserObject, u32) -> GSresult = gsDrvGraphReleaseUserObject;
    let _: unsafe extern "C" fn(GSgraph, *const GSgraphNode, *const GSgraphNode, *const GSgraphEdgeData, usize) ->
        GSresult = gsDrvGraphRemoveDependencies;
    let _: unsafe extern "C" fn(GSgraph, *const GSgraphNode, *const GSgraphNode, usize) -> GSresult =
        gsDrvGraphRemoveDependenciesWith4;
    let _: unsafe extern "C" fn(GSgraph, GSuserObject, u32, u32) -> GSresult = gsDrvGraphRetainUserObject;
    let _: unsafe extern "C" fn(GSgraphExec, GSstream) -> GSresult = gsDrvGraphUpload;
    let _: unsafe extern "C" fn(u32) -> GSresult = gsDrvInit;
    let _: unsafe extern "C" fn(GSstream, GShostFn, *mut c_void) -> GSresult = gsDrvLaunchHostFunc;
    let _: unsafe extern "C" fn(GSfunction, u32, u32, u32, u32, u32, u32, u32, GSstream, *mut *mut c_void, *mut *mut
        c_void) -> GSresult = gsDrvLaunchKernel;
    let _: unsafe extern "C" fn(*const GSlaunchConfig, GSfunction, *mut *mut c_void, *mut *mut c_void) -> GSresult =
        gsDrvLaunchKernelEx;
    let _: unsafe extern "C" fn(*mut GSdeviceptr, usize) -> GSresult = gsDrvMemAlloc;
    let _: unsafe extern "C" fn(*mut GSdeviceptr, usize, GSstream) -> GSresult = gsDrvMemAllocAsync;
    let _: unsafe extern "C" fn(*mut *mut c_void, usize) -> GSresult = gsDrvMemAllocHost;
    let _: unsafe extern "C" fn(*mut GSdeviceptr, usize, u32) -> GSresult = gsDrvMemAllocManaged;
    let _: unsafe extern "C" fn(*mut GSdeviceptr, *mut usize, usize, usize, u32) -> GSresult = gsDrvMemAllocPitch;
    let _: unsafe extern "C" fn(GSdeviceptr) -> GSresult = gsDrvMemFree;
    let _: unsafe extern "C" fn(GSdeviceptr, GSstream) -> GSresult = gsDrvMemFreeAsync;
    let _: unsafe extern "C" fn(*mut c_void) -> GSresult = gsDrvMemFreeHost;
    let _: unsafe extern "C" fn(*mut GSdeviceptr, *mut usize, GSdeviceptr) -> GSresult = gsDrvMemGetAddressRange;
    let _: unsafe extern "C" fn(*mut usize, *mut usize) -> GSresult = gsDrvMemGetInfo;
    let _: unsafe extern "C" fn(*mut *mut c_void, usize, u32) -> GSresult = gsDrvMemHostAlloc;
    let _: unsafe extern "C" fn(*mut GSdeviceptr, *mut c_void, u32) -> GSresult = gsDrvMemHostGetDevicePointer;
    let _: unsafe extern "C" fn(*mut c_void, usize, u32) -> GSresult = gsDrvMemHostRegister;
    let _: unsafe extern "C" fn(*mut c_void) -> GSresult = gsDrvMemHostUnregister;
    let _: unsafe extern "C" fn(GSdeviceptr, GSdeviceptr, usize) -> GSresult = gsDrvMemcpy;
    let _: unsafe extern "C" fn(*const GS_MEMCPY2D) -> GSresult = gsDrvMemcpy2D;
    let _: unsafe extern "C" fn(*const GS_MEMCPY2D, GSstream) -> GSresult = gsDrvMemcpy2DAsync;
    let _: unsafe extern "C" fn(*const GS_MEMCPY3D) -> GSresult = gsDrvMemcpy3D;
    let _: unsafe extern "C" fn(*const GS_MEMCPY3D, GSstream) -> GSresult = gsDrvMemcpy3DAsync;
    let _: unsafe extern "C" fn(GSdeviceptr, GSdeviceptr, usize, GSstream) -> GSresult = gsDrvMemcpyAsync;
    let _: unsafe extern "C" fn(GSdeviceptr, GSdeviceptr, usize) -> GSresult = gsDrvMemcpyDtoD;
    let _: unsafe extern "C" fn(GSdeviceptr, GSdeviceptr, usize, GSstream) -> GSresult = gsDrvMemcpyDtoDAsync;
    let _: unsafe extern "C" fn(*mut c_void, GSdeviceptr, usize) -> GSresult = gsDrvMemcpyDtoH;
    let _: unsafe extern "C" fn(*mut c_void, GSdeviceptr, usize, GSstream) -> GSresult = gsDrvMemcpyDtoHAsync;
    let _: unsafe extern "C" fn(GSdeviceptr, *const c_void, usize) -> GSresult = gsDrvMemcpyHtoD;
    let _: unsafe extern "C" fn(GSdeviceptr, *const c_void, usize, GSstream) -> GSresult = gsDrvMemcpyHtoDAsync;
    let _: unsafe extern "C" fn(GSdeviceptr, u16, usize) -> GSresult = gsDrvMemsetD16;
    let _: unsafe extern "C" fn(GSdeviceptr, u16, usize, GSstream) -> GSresult = gsDrvMemsetD16Async;
    let _: unsafe extern "C" fn(GSdeviceptr, u32, usize) -> GSresult = gsDrvMemsetD32;
    let _: unsafe extern "C" fn(GSdeviceptr, u32, usize, GSstream) -> GSresult = gsDrvMemsetD32Async;
    let _: unsafe extern "C" fn(GSdeviceptr, u8, usize) -> GSresult = gsDrvMemsetD8;
    let _: unsafe extern "C" fn(GSdeviceptr, u8, usize, GSstream) -> GSresult = gsDrvMemsetD8Async;
    let _: unsafe extern "C" fn(*mut GSfunction, GSmodule, *const c_char) -> GSresult = gsDrvModuleGetFunction;
    let _: unsafe extern "C" fn(*mut GSdeviceptr, *mut usize, GSmodule, *const c_char) -> GSresult =
        gsDrvModuleGetGlobal;
    let _: unsafe extern "C" fn(*mut GSmodule, *const c_char) -> GSresult = gsDrvModuleLoad;
    let _: unsafe extern "C" fn(*mut GSmodule, *const c_void) -> GSresult = gsDrvModuleLoadData;
    let _: unsafe extern "C" fn(*mut GSmodule, *const c_void, u32, *mut GSjit_option, *mut *mut c_void) -> GSresult =
        gsDrvModuleLoadDataEx;
    let _: unsafe extern "C" fn(*mut GSmodule, *const c_void) -> GSresult = gsDrvModuleLoadFatBinary;
    let _: unsafe extern "C" fn(GSmodule) -> GSresult = gsDrvModuleUnload;
    let _: unsafe extern "C" fn(*mut i32, GSfunction, i32, usize) -> GSresult =
        gsDrvOccupancyMaxActiveBlocksPerMultiprocessor;
    let _: unsafe extern "C" fn(*mut i32, *mut i32, GSfunction, GSoccupancyB2DSize, usize, i32) -> GSresult =
        gsDrvOccupancyMaxPotentialBlockSize;
    let _: unsafe extern "C" fn(*mut c_void, GSpointer_attribute, GSdeviceptr) -> GSresult = gsDrvPointerGetAttribute;
    let _: unsafe extern "C" fn(GSstream, GSstreamCallback, *mut c_void, u32) -> GSresult = gsDrvStreamAddCallback;
    let _: unsafe extern "C" fn(GSstream, GSstreamCaptureMode) -> GSresult = gsDrvStreamBeginCapture;
    let _: unsafe extern "C" fn(GSstream, GSgraph, *const GSgraphNode, *const GSgraphEdgeData, usize,
        GSstreamCaptureMode) -> GSresult = gsDrvStreamBeginCaptureToGraph;
    let _: unsafe extern "C" fn(*mut GSstream, u32) -> GSresult = gsDrvStreamCreate;
    let _: unsafe extern "C" fn(*mut GSstream, u32, i32) -> GSresult = gsDrvStreamCreateWithPriority;
    let _: unsafe extern "C" fn(GSstream) -> GSresult = gsDrvStreamDestroy;
    let _: unsafe extern "C" fn(GSstream, *mut GSgraph) -> GSresult = gsDrvStreamEndCapture;
    let _: unsafe extern "C" fn(GSstream, *mut GSstreamCaptureStatus, *mut u64, *mut GSgraph, *mut *const GSgraphNode,
        *mut *const GSgraphEdgeData, *mut usize) -> GSresult = gsDrvStreamGetCaptureInfo;
    let _: unsafe extern "C" fn(GSstream, *mut GSstreamCaptureStatus, *mut u64) -> GSresult =
        gsDrvStreamGetCaptureInfoWith3;
    let _: unsafe extern "C" fn(GSstream, *mut GSstreamCaptureStatus, *mut u64, *mut GSgraph, *mut *const GSgraphNode,
        *mut usize) -> GSresult = gsDrvStreamGetCaptureInfoWith6;
    let _: unsafe extern "C" fn(GSstream, *mut GScontext) -> GSresult = gsDrvStreamGetCtx;
    let _: unsafe extern "C" fn(GSstream, *mut u32) -> GSresult = gsDrvStreamGetFlags;
    let _: unsafe extern "C" fn(GSstream, *mut i32) -> GSresult = gsDrvStreamGetPriority;
    let _: unsafe extern "C" fn(GSstream, *mut GSstreamCaptureStatus) -> GSresult = gsDrvStreamIsCapturing;
    let _: unsafe extern "C" fn(GSstream) -> GSresult = gsDrvStreamQuery;
    let _: unsafe extern "C" fn(GSstream) -> GSresult = gsDrvStreamSynchronize;
    let _: unsafe extern "C" fn(GSstream, *mut GSgraphNode, *const GSgraphEdgeData, usize, u32) -> GSresult =
        gsDrvStreamUpdateCaptureDependencies;
    let _: unsafe extern "C" fn(GSstream, *mut GSgraphNode, usize, u32) -> GSresult =
        gsDrvStreamUpdateCaptureDependenciesWith4;
    let _: unsafe extern "C" fn(GSstream, GSevent, u32) -> GSresult = gsDrvStreamWaitEvent;
    let _: unsafe extern "C" fn(*mut GSstreamCaptureMode) -> GSresult = gsDrvThreadExchangeStreamCaptureMode;
    let _: unsafe extern "C" fn(*mut GSuserObject, *mut c_void, GShostFn, u32, u32) -> GSresult = gsDrvUserObjectCreate;
    let _: unsafe extern "C" fn(GSuserObject, u32) -> GSresult = gsDrvUserObjectRelease;
    let _: unsafe extern "C" fn(GSuserObject, u32) -> GSresult = gsDrvUserObjectRetain;
    variants!(gsError; gsSuccess gsErrorInvalidValue gsErrorMemoryAllocation gsErrorInitializationError
        gsErrorCudartUnloading gsErrorProfilerDisabled gsErrorProfilerNotInitialized gsErrorProfilerAlreadyStarted
        gsErrorProfilerAlreadyStopped gsErrorInvalidConfiguration gsErrorInvalidPitchValue gsErrorInvalidSymbol
        gsErrorInvalidHostPointer gsErrorInvalidDevicePointer gsErrorInvalidChannelDescriptor
        gsErrorInvalidMemcpyDirection gsErrorAddressOfConstant gsErrorSynchronizationError gsErrorInvalidFilterSetting
        gsErrorInvalidNormSetting gsErrorMixedDeviceExecution gsErrorNotYetImplemented gsErrorMemoryValueTooLarge
        gsErrorStubLibrary gsErrorInsufficientDriver gsErrorCallRequiresNewerDriver gsErrorDuplicateVariableName
        gsErrorDevicesUnavailable gsErrorIncompatibleDriverContext gsErrorMissingConfiguration gsErrorPriorLaunchFailure
        gsErrorLaunchMaxDepthExceeded gsErrorLaunchFileScopedTex gsErrorLaunchFileScopedSurf gsErrorSyncDepthExceeded
        gsErrorLaunchPendingCountExceeded gsErrorInvalidDeviceFunction gsErrorNoDevice gsErrorInvalidDevice
        gsErrorDeviceNotLicensed gsErrorSoftwareValidityNotEstablished gsErrorStartupFailure gsErrorInvalidKernelImage
        gsErrorDeviceUninitialized gsErrorMapBufferObjectFailed gsErrorUnmapBufferObjectFailed gsErrorArrayIsMapped
        gsErrorAlreadyMapped gsErrorNoKernelImageForDevice gsErrorAlreadyAcquired gsErrorNotMapped
        gsErrorNotMappedAsArray gsErrorNotMappedAsPointer gsErrorECCUncorrectable gsErrorUnsupportedLimit
        gsErrorDeviceAlreadyInUse gsErrorPeerAccessUnsupported gsErrorInvalidPtx gsErrorInvalidGraphicsContext
        gsErrorNvlinkUncorrectable gsErrorJitCompilerNotFound gsErrorUnsupportedPtxVersion gsErrorJitCompilationDisabled
        gsErrorUnsupportedExecAffinity gsErrorUnsupportedDevSideSync gsErrorContained gsErrorInvalidSource
        gsErrorFileNotFound gsErrorSharedObjectSymbolNotFound gsErrorSharedObjectInitFailed gsErrorOperatingSystem
        gsErrorInvalidResourceHandle gsErrorIllegalState gsErrorLossyQuery gsErrorSymbolNotFound gsErrorNotReady
        gsErrorIllegalAddress gsErrorLaunchOutOfResources gsErrorLaunchTimeout gsErrorLaunchIncompatibleTexturing
        gsErrorPeerAccessAlreadyEnabled gsErrorPeerAccessNotEnabled gsErrorSetOnActiveProcess gsErrorContextIsDestroyed
        gsErrorAssert gsErrorTooManyPeers gsErrorHostMemoryAlreadyRegistered gsErrorHostMemoryNotRegistered
        gsErrorHardwareStackError gsErrorIllegalInstruction gsErrorMisalignedAddress gsErrorInvalidAddressSpace
        gsErrorInvalidPc gsErrorLaunchFailure gsErrorCooperativeLaunchTooLarge gsErrorTensorMemoryLeak
        gsErrorNotPermitted gsErrorNotSupported gsErrorSystemNotReady gsErrorSystemDriverMismatch
        gsErrorCompatNotSupportedOnDevice gsErrorMpsConnectionFailed gsErrorMpsRpcFailure gsErrorMpsServerNotReady
        gsErrorMpsMaxClientsReached gsErrorMpsMaxConnectionsReached gsErrorMpsClientTerminated gsErrorCdpNotSupported
        gsErrorCdpVersionMismatch gsErrorStreamCaptureUnsupported gsErrorStreamCaptureInvalidated
        gsErrorStreamCaptureMerge gsErrorStreamCaptureUnmatched gsErrorStreamCaptureUnjoined
        gsErrorStreamCaptureIsolation gsErrorStreamCaptureImplicit gsErrorCapturedEvent gsErrorStreamCaptureWrongThread
        gsErrorTimeout gsErrorGraphExecUpdateFailure gsErrorExternalDevice gsErrorInvalidClusterSize
        gsErrorFunctionNotLoaded gsErrorInvalidResourceType gsErrorInvalidResourceConfiguration gsErrorUnknown
        gsErrorApiFailureBase);
    let _: fn(gsError) -> Result<(), runtime::RuntimeError> = gsError::result;
    let _: unsafe extern "C" fn(*mut gsEvent_t) -> gsError = gsEventCreate;
    let _: unsafe extern "C" fn(*mut gsEvent_t, u32) -> gsError = gsEventCreateWithFlags;
    let _: unsafe extern "C" fn(gsEvent_t) -> gsError = gsEventDestroy;
    let _: unsafe extern "C" fn(*mut f32, gsEvent_t, gsEvent_t) -> gsError = gsEventElapsedTime;
    let _: unsafe extern "C" fn(gsEvent_t) -> gsError = gsEventQuery;
    let _: unsafe extern "C" fn(gsEvent_t, gsStream_t) -> gsError = gsEventRecord;
    record!(gsEventRecordNodeParams; event: gsEvent_t);
    let _: unsafe extern "C" fn(gsEvent_t, gsStream_t, u32) -> gsError = gsEventRecordWithFlags;
    let _: unsafe extern "C" fn(gsEvent_t) -> gsError = gsEventSynchronize;
    record!(gsEventWaitNodeParams; event: gsEvent_t);
    same::<gsEvent_t>(None::<*mut GSevent_st>);
    record!(gsExtent; width: usize, height: usize, depth: usize);
    record!(gsExternalSemaphoreSignalNodeParams; extSemArray: *mut *mut GSexternalSemaphore_st, paramsArray: *const
        c_void, numExtSems: u32);
    record!(gsExternalSemaphoreWaitNodeParams; extSemArray: *mut *mut GSexternalSemaphore_st, paramsArray: *const
        c_void, numExtSems: u32);
    let _: unsafe extern "C" fn(*mut c_void) -> gsError = gsFree;
    let _: unsafe extern "C" fn(*mut c_void, gsStream_t) -> gsError = gsFreeAsync;
    let _: unsafe extern "C" fn(*mut c_void) -> gsError = gsFreeHost;
    variants!(gsFuncAttribute; gsFuncAttributeMaxDynamicSharedMemorySize gsFuncAttributePreferredSharedMemoryCarveout
        gsFuncAttributeClusterDimMustBeSet gsFuncAttributeRequiredClusterWidth gsFuncAttributeRequiredClusterHeight
        gsFuncAttributeRequiredClusterDepth gsFuncAttributeNonPortableClusterSizeAllowed
        gsFuncAttributeClusterSchedulingPolicyPreference);
    record!(gsFuncAttributes; sharedSizeBytes: usize, constSizeBytes: usize, localSizeBytes: usize, maxThreadsPerBlock:
        i32, numRegs: i32, ptxVersion: i32, binaryVersion: i32, cacheModeCA: i32, maxDynamicSharedSizeBytes: i32,
        preferredShmemCarveout: i32);
    variants!(gsFuncCache; gsFuncCachePreferNone gsFuncCachePreferShared gsFuncCachePreferL1 gsFuncCachePreferEqual);
    let _: unsafe extern "C" fn(*mut gsFuncAttributes, *const c_void) -> gsError = gsFuncGetAttributes;
    let _: unsafe extern "C" fn(*mut *const c_char, *const c_void) -> gsError = gsFuncGetName;
    let _: unsafe extern "C" fn(*const c_void, gsFuncAttribute, i32) -> gsError = gsFuncSetAttribute;
    let _: unsafe extern "C" fn(*const c_void, gsFuncCache) -> gsError = gsFuncSetCacheConfig;
    let _: unsafe extern "C" fn(*const c_void, gsSharedMemConfig) -> gsError = gsFuncSetSharedMemConfig;
    same::<gsFunction_t>(None::<*mut GSfunc_st>);
    let _: unsafe extern "C" fn(*mut i32) -> gsError = gsGetDevice;
    let _: unsafe extern "C" fn(*mut i32) -> gsError = gsGetDeviceCount;
    let _: unsafe extern "C" fn(*mut u32) -> gsError = gsGetDeviceFlags;
    let _: unsafe extern "C" fn(*mut gsDeviceProp, i32) -> gsError = gsGetDeviceProperties;
    let _: unsafe extern "C" fn(gsError) -> *const c_char = gsGetErrorName;
    let _: unsafe extern "C" fn(gsError) -> *const c_char = gsGetErrorString;
    let _: unsafe extern "C" fn(*mut gsFunction_t, *const c_void) -> gsError = gsGetFuncBySymbol;
    let _: unsafe extern "C" fn() -> gsError = gsGetLastError;
    let _: unsafe extern "C" fn(*mut *mut c_void, *const c_void) -> gsError = gsGetSymbolAddress;
    let _: unsafe extern "C" fn(*mut usize, *const c_void) -> gsError = gsGetSymbolSize;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, gsGraph_t) -> gsError =
        gsGraphAddChildGraphNode;
    let _: unsafe extern "C" fn(gsGraph_t, *const gsGraphNode_t, *const gsGraphNode_t, *const gsGraphEdgeData, usize) ->
        gsError = gsGraphAddDependencies;
    let _: unsafe extern "C" fn(gsGraph_t, *const gsGraphNode_t, *const gsGraphNode_t, usize) -> gsError =
        gsGraphAddDependenciesWith4;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize) -> gsError =
        gsGraphAddEmptyNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, gsEvent_t) -> gsError =
        gsGraphAddEventRecordNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, gsEvent_t) -> gsError =
        gsGraphAddEventWaitNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const
        gsExternalSemaphoreSignalNodeParams) -> gsError = gsGraphAddExternalSemaphoresSignalNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const
        gsExternalSemaphoreWaitNodeParams) -> gsError = gsGraphAddExternalSemaphoresWaitNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const gsHostNodeParams) ->
        gsError = gsGraphAddHostNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const gsKernelNodeParams)
        -> gsError = gsGraphAddKernelNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut gsMemAllocNodeParams)
        -> gsError = gsGraphAddMemAllocNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut c_void) -> gsError =
        gsGraphAddMemFreeNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const gsMemcpy3DParms) ->
        gsError = gsGraphAddMemcpyNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut c_void, *const c_void,
        usize, gsMemcpyKind) -> gsError = gsGraphAddMemcpyNode1D;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut c_void, *const c_void,
        usize, usize, gsMemcpyKind) -> gsError = gsGraphAddMemcpyNodeFromSymbol;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const c_void, *const
        c_void, usize, usize, gsMemcpyKind) -> gsError = gsGraphAddMemcpyNodeToSymbol;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *const gsMemsetParams) ->
        gsError = gsGraphAddMemsetNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, *const gsGraphEdgeData, usize, *mut
        gsGraphNodeParams) -> gsError = gsGraphAddNode;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize, *mut gsGraphNodeParams) ->
        gsError = gsGraphAddNodeWith5;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsGraph_t) -> gsError = gsGraphChildGraphNodeGetGraph;
    variants!(gsGraphChildGraphNodeOwnership; gsGraphChildGraphOwnershipClone gsGraphChildGraphOwnershipMove);
    let _: unsafe extern "C" fn(*mut gsGraph_t, gsGraph_t) -> gsError = gsGraphClone;
    same::<gsGraphConditionalHandle>(None::<u64>);
    let _: unsafe extern "C" fn(*mut gsGraphConditionalHandle, gsGraph_t, u32, u32) -> gsError =
        gsGraphConditionalHandleCreate;
    variants!(gsGraphConditionalHandleFlags; gsGraphCondAssignDefault);
    variants!(gsGraphConditionalNodeType; gsGraphCondTypeIf gsGraphCondTypeWhile gsGraphCondTypeSwitch);
    let _: unsafe extern "C" fn(*mut gsGraph_t, u32) -> gsError = gsGraphCreate;
    variants!(gsGraphDebugDotFlags; gsGraphDebugDotFlagsVerbose gsGraphDebugDotFlagsKernelNodeParams
        gsGraphDebugDotFlagsMemcpyNodeParams gsGraphDebugDotFlagsMemsetNodeParams gsGraphDebugDotFlagsHostNodeParams
        gsGraphDebugDotFlagsEventNodeParams gsGraphDebugDotFlagsExtSemasSignalNodeParams
        gsGraphDebugDotFlagsExtSemasWaitNodeParams gsGraphDebugDotFlagsKernelNodeAttributes gsGraphDebugDotFlagsHandles
        gsGraphDebugDotFlagsConditionalNodeParams);
    let _: unsafe extern "C" fn(gsGraph_t, *const c_char, u32) -> gsError = gsGraphDebugDotPrint;
    variants!(gsGraphDependencyType; gsGraphDependencyTypeDefault gsGraphDependencyTypeProgrammatic);
    let _: unsafe extern "C" fn(gsGraph_t) -> gsError = gsGraphDestroy;
    let _: unsafe extern "C" fn(gsGraphNode_t) -> gsError = gsGraphDestroyNode;
    record!(gsGraphEdgeData; from_port: u8, to_port: u8, type_: u8, reserved: [u8; 5]);
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsEvent_t) -> gsError = gsGraphEventRecordNodeGetEvent;
    let _: unsafe extern "C" fn(gsGraphNode_t, gsEvent_t) -> gsError = gsGraphEventRecordNodeSetEvent;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsEvent_t) -> gsError = gsGraphEventWaitNodeGetEvent;
    let _: unsafe extern "C" fn(gsGraphNode_t, gsEvent_t) -> gsError = gsGraphEventWaitNodeSetEvent;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, gsGraph_t) -> gsError =
        gsGraphExecChildGraphNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t) -> gsError = gsGraphExecDestroy;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, gsEvent_t) -> gsError =
        gsGraphExecEventRecordNodeSetEvent;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, gsEvent_t) -> gsError = gsGraphExecEventWaitNodeSetEvent;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *const gsExternalSemaphoreSignalNodeParams) -> gsError =
        gsGraphExecExternalSemaphoresSignalNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *const gsExternalSemaphoreWaitNodeParams) -> gsError =
        gsGraphExecExternalSemaphoresWaitNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t, *mut u64) -> gsError = gsGraphExecGetFlags;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *const gsHostNodeParams) -> gsError =
        gsGraphExecHostNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *const gsKernelNodeParams) -> gsError =
        gsGraphExecKernelNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *const gsMemcpy3DParms) -> gsError =
        gsGraphExecMemcpyNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *mut c_void, *const c_void, usize, gsMemcpyKind) ->
        gsError = gsGraphExecMemcpyNodeSetParams1D;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *mut c_void, *const c_void, usize, usize, gsMemcpyKind) ->
        gsError = gsGraphExecMemcpyNodeSetParamsFromSymbol;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *const c_void, *const c_void, usize, usize, gsMemcpyKind)
        -> gsError = gsGraphExecMemcpyNodeSetParamsToSymbol;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *const gsMemsetParams) -> gsError =
        gsGraphExecMemsetNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *mut gsGraphNodeParams) -> gsError =
        gsGraphExecNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraph_t, *mut gsGraphExecUpdateResultInfo) -> gsError =
        gsGraphExecUpdate;
    variants!(gsGraphExecUpdateResult; gsGraphExecUpdateSuccess gsGraphExecUpdateError
        gsGraphExecUpdateErrorTopologyChanged gsGraphExecUpdateErrorNodeTypeChanged
        gsGraphExecUpdateErrorFunctionChanged gsGraphExecUpdateErrorParametersChanged gsGraphExecUpdateErrorNotSupported
        gsGraphExecUpdateErrorUnsupportedFunctionChange gsGraphExecUpdateErrorAttributesChanged);
    record!(gsGraphExecUpdateResultInfo; result: gsGraphExecUpdateResult, errorNode: gsGraphNode_t, errorFromNode:
        gsGraphNode_t);
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraph_t, *mut gsGraphNode_t, *mut gsGraphExecUpdateResult) -> gsError =
        gsGraphExecUpdateWith4;
    same::<gsGraphExec_t>(None::<*mut GSgraphExec_st>);
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsExternalSemaphoreSignalNodeParams) -> gsError =
        gsGraphExternalSemaphoresSignalNodeGetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, *const gsExternalSemaphoreSignalNodeParams) -> gsError =
        gsGraphExternalSemaphoresSignalNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsExternalSemaphoreWaitNodeParams) -> gsError =
        gsGraphExternalSemaphoresWaitNodeGetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, *const gsExternalSemaphoreWaitNodeParams) -> gsError =
        gsGraphExternalSemaphoresWaitNodeSetParams;
    let _: unsafe extern "C" fn(gsGraph_t, *mut gsGraphNode_t, *mut gsGraphNode_t, *mut gsGraphEdgeData, *mut usize) ->
        gsError = gsGraphGetEdges;
    let _: unsafe extern "C" fn(gsGraph_t, *mut gsGraphNode_t, *mut gsGraphNode_t, *mut usize) -> gsError =
        gsGraphGetEdgesWith4;
    let _: unsafe extern "C" fn(gsGraph_t, *mut gsGraphNode_t, *mut usize) -> gsError = gsGraphGetNodes;
    let _: unsafe extern "C" fn(gsGraph_t, *mut gsGraphNode_t, *mut usize) -> gsError = gsGraphGetRootNodes;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsHostNodeParams) -> gsError = gsGraphHostNodeGetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, *const gsHostNodeParams) -> gsError = gsGraphHostNodeSetParams;
    let _: unsafe extern "C" fn(*mut gsGraphExec_t, gsGraph_t, u64) -> gsError = gsGraphInstantiate;
    variants!(gsGraphInstantiateFlags; gsGraphInstantiateFlagAutoFreeOnLaunch gsGraphInstantiateFlagUpload
        gsGraphInstantiateFlagDeviceLaunch gsGraphInstantiateFlagUseNodePriority);
    record!(gsGraphInstantiateParams; flags: u64, uploadStream: gsStream_t, errNode_out: gsGraphNode_t, result_out:
        gsGraphInstantiateResult);
    variants!(gsGraphInstantiateResult; gsGraphInstantiateSuccess gsGraphInstantiateError
        gsGraphInstantiateInvalidStructure gsGraphInstantiateNodeOperationNotSupported
        gsGraphInstantiateMultipleDevicesNotSupported gsGraphInstantiateConditionalHandleUnused);
    let _: unsafe extern "C" fn(*mut gsGraphExec_t, gsGraph_t, *mut gsGraphNode_t, *mut c_char, usize) -> gsError =
        gsGraphInstantiateWith5;
    let _: unsafe extern "C" fn(*mut gsGraphExec_t, gsGraph_t, u64) -> gsError = gsGraphInstantiateWithFlags;
    let _: unsafe extern "C" fn(*mut gsGraphExec_t, gsGraph_t, *mut gsGraphInstantiateParams) -> gsError =
        gsGraphInstantiateWithParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, gsGraphNode_t) -> gsError = gsGraphKernelNodeCopyAttributes;
    let _: unsafe extern "C" fn(gsGraphNode_t, gsLaunchAttributeID, *mut gsLaunchAttributeValue) -> gsError =
        gsGraphKernelNodeGetAttribute;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsKernelNodeParams) -> gsError = gsGraphKernelNodeGetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, gsLaunchAttributeID, *const gsLaunchAttributeValue) -> gsError =
        gsGraphKernelNodeSetAttribute;
    let _: unsafe extern "C" fn(gsGraphNode_t, *const gsKernelNodeParams) -> gsError = gsGraphKernelNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsStream_t) -> gsError = gsGraphLaunch;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsMemAllocNodeParams) -> gsError = gsGraphMemAllocNodeGetParams;
    variants!(gsGraphMemAttributeType; gsGraphMemAttrUsedMemCurrent gsGraphMemAttrUsedMemHigh
        gsGraphMemAttrReservedMemCurrent gsGraphMemAttrReservedMemHigh);
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut c_void) -> gsError = gsGraphMemFreeNodeGetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsMemcpy3DParms) -> gsError = gsGraphMemcpyNodeGetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, *const gsMemcpy3DParms) -> gsError = gsGraphMemcpyNodeSetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut c_void, *const c_void, usize, gsMemcpyKind) -> gsError =
        gsGraphMemcpyNodeSetParams1D;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut c_void, *const c_void, usize, usize, gsMemcpyKind) -> gsError =
        gsGraphMemcpyNodeSetParamsFromSymbol;
    let _: unsafe extern "C" fn(gsGraphNode_t, *const c_void, *const c_void, usize, usize, gsMemcpyKind) -> gsError =
        gsGraphMemcpyNodeSetParamsToSymbol;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsMemsetParams) -> gsError = gsGraphMemsetNodeGetParams;
    let _: unsafe extern "C" fn(gsGraphNode_t, *const gsMemsetParams) -> gsError = gsGraphMemsetNodeSetParams;
    let _: unsafe extern "C" fn(*mut gsGraphNode_t, gsGraphNode_t, gsGraph_t) -> gsError = gsGraphNodeFindInClone;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsGraphNode_t, *mut gsGraphEdgeData, *mut usize) -> gsError =
        gsGraphNodeGetDependencies;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsGraphNode_t, *mut usize) -> gsError =
        gsGraphNodeGetDependenciesWith3;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsGraphNode_t, *mut gsGraphEdgeData, *mut usize) -> gsError =
        gsGraphNodeGetDependentNodes;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsGraphNode_t, *mut usize) -> gsError =
        gsGraphNodeGetDependentNodesWith3;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, *mut u32) -> gsError = gsGraphNodeGetEnabled;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsGraphNodeType) -> gsError = gsGraphNodeGetType;
    record!(gsGraphNodeParams; type_: gsGraphNodeType, reserved0: [i32; 3], __bindgen_anon_1:
        gsGraphNodeParams__bindgen_ty_1, reserved2: i64);
    members!(gsGraphNodeParams__bindgen_ty_1; reserved1, kernel, memcpy, memset, host, graph, eventWait, eventRecord,
        extSemSignal, extSemWait, alloc, free, conditional);
    let _: unsafe extern "C" fn(gsGraphExec_t, gsGraphNode_t, u32) -> gsError = gsGraphNodeSetEnabled;
    let _: unsafe extern "C" fn(gsGraphNode_t, *mut gsGraphNodeParams) -> gsError = gsGraphNodeSetParams;
    variants!(gsGraphNodeType; gsGraphNodeTypeKernel gsGraphNodeTypeMemcpy gsGraphNodeTypeMemset gsGraphNodeTypeHost
        gsGraphNodeTypeGraph gsGraphNodeTypeEmpty gsGraphNodeTypeWaitEvent gsGraphNodeTypeEventRecord
        gsGraphNodeTypeExtSemaphoreSignal gsGraphNodeTypeExtSemaphoreWait gsGraphNodeTypeMemAlloc gsGraphNodeTypeMemFree
        gsGraphNodeTypeConditional gsGraphNodeTypeCount);
    same::<gsGraphNode_t>(None::<*mut GSgraphNode_st>);
    let _: unsafe extern "C" fn(gsGraph_t, gsUserObject_t, u32) -> gsError = gsGraphReleaseUserObject;
    let _: unsafe extern "C" fn(gsGraph_t, *const gsGraphNode_t, *const gsGraphNode_t, *const gsGraphEdgeData, usize) ->
        gsError = gsGraphRemoveDependencies;
    let _: unsafe extern "C" fn(gsGraph_t, *const gsGraphNode_t, *const gsGraphNode_t, usize) -> gsError =
        gsGraphRemoveDependenciesWith4;
    let _: unsafe extern "C" fn(gsGraph_t, gsUserObject_t, u32, u32) -> gsError = gsGraphRetainUserObject;
    let _: unsafe extern "C" fn(gsGraphExec_t, gsStream_t) -> gsError = gsGraphUpload;
    same::<gsGraph_t>(None::<*mut GSgraph_st>);
    let _: unsafe extern "C" fn(*mut *mut c_void, usize, u32) -> gsError = gsHostAlloc;
    same::<gsHostFn_t>(None::<Option<unsafe extern "C" fn(*mut c_void)>>);
    let _: unsafe extern "C" fn(*mut *mut c_void, *mut c_void, u32) -> gsError = gsHostGetDevicePointer;
    record!(gsHostNodeParams; fn_: gsHostFn_t, userData: *mut c_void);
    let _: unsafe extern "C" fn(*mut c_void, usize, u32) -> gsError = gsHostRegister;
    let _: unsafe extern "C" fn(*mut c_void) -> gsError = gsHostUnregister;
    record!(gsKernelNodeParams; func: *mut c_void, gridDim: uint3, blockDim: uint3, sharedMemBytes: u32, kernelParams:
        *mut *mut c_void, extra: *mut *mut c_void);
    record!(gsKernelNodeParamsV2; func: *mut c_void, gridDim: uint3, blockDim: uint3, sharedMemBytes: u32, kernelParams:
        *mut *mut c_void, extra: *mut *mut c_void);
    same::<gsKernel_t>(None::<*mut GSkern_st>);
    record!(gsLaunchAttribute; id: gsLaunchAttributeID, pad: [c_char; 4], val: gsLaunchAttributeValue);
    variants!(gsLaunchAttributeID; gsLaunchAttributeIgnore gsLaunchAttributeAccessPolicyWindow
        gsLaunchAttributeCooperative gsLaunchAttributeSynchronizationPolicy gsLaunchAttributeClusterDimension
        gsLaunchAttributeClusterSchedulingPolicyPreference gsLaunchAttributeProgrammaticStreamSerialization
        gsLaunchAttributeProgrammaticEvent gsLaunchAttributePriority gsLaunchAttributeMemSyncDomainMap
        gsLaunchAttributeMemSyncDomain gsLaunchAttributePreferredClusterDimension gsLaunchAttributeLaunchCompletionEvent
        gsLaunchAttributeDeviceUpdatableKernelNode gsLaunchAttributePreferredSharedMemoryCarveout
        gsLaunchAttributeNvlinkUtilCentricScheduling);
    let _ = gsLaunchAttributeID::gsStreamAttributeAccessPolicyWindow;
    let _ = gsLaunchAttributeID::gsStreamAttributeSynchronizationPolicy;
    let _ = gsLaunchAttributeID::gsStreamAttributePriority;
    let _ = gsLaunchAttributeID::gsKernelNodeAttributeAccessPolicyWindow;
    let _ = gsLaunchAttributeID::gsKernelNodeAttributeCooperative;
    let _ = gsLaunchAttributeID::gsKernelNodeAttributePriority;
    let _ = gsLaunchAttributeID::gsKernelNodeAttributeClusterDimension;
    let _ = gsLaunchAttributeID::gsKernelNodeAttributeMemSyncDomain;
    let _ = gsLaunchAttributeID::gsKernelNodeAttributePreferredSharedMemoryCarveout;
    members!(gsLaunchAttributeValue; pad, accessPolicyWindow, cooperative, syncPolicy, clusterDim,
        programmaticStreamSerializationAllowed, priority, memSyncDomain, sharedMemCarveout);
    record!(gsLaunchConfig_t; gridDim: uint3, blockDim: uint3, dynamicSmemBytes: usize, stream: gsStream_t, attrs: *mut
        gsLaunchAttribute, numAttrs: u32);
    let _: unsafe extern "C" fn(*const c_void, uint3, uint3, *mut *mut c_void, usize, gsStream_t) -> gsError =
        gsLaunchCooperativeKernel;
    let _: unsafe extern "C" fn(gsStream_t, gsHostFn_t, *mut c_void) -> gsError = gsLaunchHostFunc;
    let _: unsafe extern "C" fn(*const c_void, uint3, uint3, *mut *mut c_void, usize, gsStream_t) -> gsError =
        gsLaunchKernel;
    let _: unsafe extern "C" fn(*const gsLaunchConfig_t, *const c_void, *mut *mut c_void) -> gsError =
        gsLaunchKernelExC;
    variants!(gsLaunchMemSyncDomain; gsLaunchMemSyncDomainDefault gsLaunchMemSyncDomainRemote);
    variants!(gsLimit; gsLimitStackSize gsLimitPrintfFifoSize gsLimitMallocHeapSize gsLimitDevRuntimeSyncDepth
        gsLimitDevRuntimePendingLaunchCount gsLimitMaxL2FetchGranularity gsLimitPersistingL2CacheSize);
    let _: unsafe extern "C" fn(*mut *mut c_void, usize) -> gsError = gsMalloc;
    let _: unsafe extern "C" fn(*mut gsPitchedPtr, gsExtent) -> gsError = gsMalloc3D;
    let _: unsafe extern "C" fn(*mut *mut c_void, usize, gsStream_t) -> gsError = gsMallocAsync;
    let _: unsafe extern "C" fn(*mut *mut c_void, usize, gsMemPool_t, gsStream_t) -> gsError = gsMallocFromPoolAsync;
    let _: unsafe extern "C" fn(*mut *mut c_void, usize) -> gsError = gsMallocHost;
    let _: unsafe extern "C" fn(*mut *mut c_void, usize, u32) -> gsError = gsMallocManaged;
    let _: unsafe extern "C" fn(*mut *mut c_void, *mut usize, usize, usize) -> gsError = gsMallocPitch;
    record!(gsMemAccessDesc; location: gsMemLocation, flags: gsMemAccessFlags);
    variants!(gsMemAccessFlags; gsMemAccessFlagsProtNone gsMemAccessFlagsProtRead gsMemAccessFlagsProtReadWrite);
    let _: unsafe extern "C" fn(*const c_void, usize, gsMemoryAdvise, i32) -> gsError = gsMemAdvise;
    record!(gsMemAllocNodeParams; poolProps: gsMemPoolProps, accessDescs: *const gsMemAccessDesc, accessDescCount:
        usize, bytesize: usize, dptr: *mut c_void);
    variants!(gsMemAllocationHandleType; gsMemHandleTypeNone gsMemHandleTypePosixFileDescriptor gsMemHandleTypeWin32
        gsMemHandleTypeWin32Kmt gsMemHandleTypeFabric);
    variants!(gsMemAllocationType; gsMemAllocationTypeInvalid gsMemAllocationTypePinned gsMemAllocationTypeManaged);
    record!(gsMemFreeNodeParams; dptr: *mut c_void);
    let _: unsafe extern "C" fn(*mut usize, *mut usize) -> gsError = gsMemGetInfo;
    record!(gsMemLocation; type_: gsMemLocationType, id: i32);
    variants!(gsMemLocationType; gsMemLocationTypeInvalid gsMemLocationTypeDevice gsMemLocationTypeHost
        gsMemLocationTypeHostNuma gsMemLocationTypeHostNumaCurrent);
    let _ = gsMemLocationType::gsMemLocationTypeNone;
    variants!(gsMemPoolAttr; gsMemPoolReuseFollowEventDependencies gsMemPoolReuseAllowOpportunistic
        gsMemPoolReuseAllowInternalDependencies gsMemPoolAttrReleaseThreshold gsMemPoolAttrReservedMemCurrent
        gsMemPoolAttrReservedMemHigh gsMemPoolAttrUsedMemCurrent gsMemPoolAttrUsedMemHigh);
    let _: unsafe extern "C" fn(*mut gsMemPool_t, *const gsMemPoolProps) -> gsError = gsMemPoolCreate;
    let _: unsafe extern "C" fn(gsMemPool_t) -> gsError = gsMemPoolDestroy;
    let _: unsafe extern "C" fn(gsMemPool_t, gsMemPoolAttr, *mut c_void) -> gsError = gsMemPoolGetAttribute;
    record!(gsMemPoolProps; allocType: gsMemAllocationType, handleTypes: gsMemAllocationHandleType, location:
        gsMemLocation, win32SecurityAttributes: *mut c_void, maxSize: usize, usage: u16, reserved: [u8; 54]);
    let _: unsafe extern "C" fn(gsMemPool_t, gsMemPoolAttr, *mut c_void) -> gsError = gsMemPoolSetAttribute;
    let _: unsafe extern "C" fn(gsMemPool_t, usize) -> gsError = gsMemPoolTrimTo;
    same::<gsMemPool_t>(None::<*mut GSmemPoolHandle_st>);
    let _: unsafe extern "C" fn(*const c_void, usize, i32, gsStream_t) -> gsError = gsMemPrefetchAsync;
    let _: unsafe extern "C" fn(*mut c_void, *const c_void, usize, gsMemcpyKind) -> gsError = gsMemcpy;
    let _: unsafe extern "C" fn(*mut c_void, usize, *const c_void, usize, usize, usize, gsMemcpyKind) -> gsError =
        gsMemcpy2D;
    let _: unsafe extern "C" fn(*mut c_void, usize, *const c_void, usize, usize, usize, gsMemcpyKind, gsStream_t) ->
        gsError = gsMemcpy2DAsync;
    let _: unsafe extern "C" fn(*const gsMemcpy3DParms) -> gsError = gsMemcpy3D;
    let _: unsafe extern "C" fn(*const gsMemcpy3DParms, gsStream_t) -> gsError = gsMemcpy3DAsync;
    record!(gsMemcpy3DParms; srcArray: *mut c_void, srcPos: gsPos, srcPtr: gsPitchedPtr, dstArray: *mut c_void, dstPos:
        gsPos, dstPtr: gsPitchedPtr, extent: gsExtent, kind: gsMemcpyKind);
    let _: unsafe extern "C" fn(*mut c_void, *const c_void, usize, gsMemcpyKind, gsStream_t) -> gsError = gsMemcpyAsync;
    let _: unsafe extern "C" fn(*mut c_void, *const c_void, usize, usize, gsMemcpyKind) -> gsError = gsMemcpyFromSymbol;
    let _: unsafe extern "C" fn(*mut c_void, *const c_void, usize, usize, gsMemcpyKind, gsStream_t) -> gsError =
        gsMemcpyFromSymbolAsync;
    variants!(gsMemcpyKind; gsMemcpyHostToHost gsMemcpyHostToDevice gsMemcpyDeviceToHost gsMemcpyDeviceToDevice
        gsMemcpyDefault);
    record!(gsMemcpyNodeParams; flags: i32, reserved: [i32; 3], copyParams: gsMemcpy3DParms);
    let _: unsafe extern "C" fn(*mut c_void, i32, *const c_void, i32, usize) -> gsError = gsMemcpyPeer;
    let _: unsafe extern "C" fn(*mut c_void, i32, *const c_void, i32, usize, gsStream_t) -> gsError = gsMemcpyPeerAsync;
    let _: unsafe extern "C" fn(*const c_void, *const c_void, usize, usize, gsMemcpyKind) -> gsError = gsMemcpyToSymbol;
    let _: unsafe extern "C" fn(*const c_void, *const c_void, usize, usize, gsMemcpyKind, gsStream_t) -> gsError =
        gsMemcpyToSymbolAsync;
    variants!(gsMemoryAdvise; gsMemAdviseSetReadMostly gsMemAdviseUnsetReadMostly gsMemAdviseSetPreferredLocation
        gsMemAdviseUnsetPreferredLocation gsMemAdviseSetAccessedBy gsMemAdviseUnsetAccessedBy);
    variants!(gsMemoryType; gsMemoryTypeUnregistered gsMemoryTypeHost gsMemoryTypeDevice gsMemoryTypeManaged);
    let _: unsafe extern "C" fn(*mut c_void, i32, usize) -> gsError = gsMemset;
    let _: unsafe extern "C" fn(*mut c_void, usize, i32, usize, usize) -> gsError = gsMemset2D;
    let _: unsafe extern "C" fn(*mut c_void, usize, i32, usize, usize, gsStream_t) -> gsError = gsMemset2DAsync;
    let _: unsafe extern "C" fn(gsPitchedPtr, i32, gsExtent) -> gsError = gsMemset3D;
    let _: unsafe extern "C" fn(gsPitchedPtr, i32, gsExtent, gsStream_t) -> gsError = gsMemset3DAsync;
    let _: unsafe extern "C" fn(*mut c_void, i32, usize, gsStream_t) -> gsError = gsMemsetAsync;
    record!(gsMemsetParams; dst: *mut c_void, pitch: usize, value: u32, elementSize: u32, width: usize, height: usize);
    let _: unsafe extern "C" fn(*mut i32, *const c_void, i32, usize) -> gsError =
        gsOccupancyMaxActiveBlocksPerMultiprocessor;
    let _: unsafe extern "C" fn(*mut i32, *mut i32, *const c_void, usize, i32) -> gsError =
        gsOccupancyMaxPotentialBlockSize;
    let _: unsafe extern "C" fn() -> gsError = gsPeekAtLastError;
    record!(gsPitchedPtr; ptr: *mut c_void, pitch: usize, xsize: usize, ysize: usize);
    record!(gsPointerAttributes; type_: gsMemoryType, device: i32, devicePointer: *mut c_void, hostPointer: *mut
        c_void);
    let _: unsafe extern "C" fn(*mut gsPointerAttributes, *const c_void) -> gsError = gsPointerGetAttributes;
    record!(gsPos; x: usize, y: usize, z: usize);
    let _: unsafe extern "C" fn() -> gsError = gsProfilerStart;
    let _: unsafe extern "C" fn() -> gsError = gsProfilerStop;
    let _: unsafe extern "C" fn(*mut i32) -> gsError = gsRuntimeGetVersion;
    let _: unsafe extern "C" fn(i32) -> gsError = gsSetDevice;
    let _: unsafe extern "C" fn(u32) -> gsError = gsSetDeviceFlags;
    variants!(gsSharedCarveout; gsSharedmemCarveoutDefault gsSharedmemCarveoutMaxShared gsSharedmemCarveoutMaxL1);
    variants!(gsSharedMemConfig; gsSharedMemBankSizeDefault gsSharedMemBankSizeFourByte gsSharedMemBankSizeEightByte);
    let _: unsafe extern "C" fn(gsStream_t, gsStreamCallback_t, *mut c_void, u32) -> gsError = gsStreamAddCallback;
    let _: unsafe extern "C" fn(gsStream_t, *mut c_void, usize, u32) -> gsError = gsStreamAttachMemAsync;
    let _: unsafe extern "C" fn(gsStream_t, gsStreamCaptureMode) -> gsError = gsStreamBeginCapture;
    let _: unsafe extern "C" fn(gsStream_t, gsGraph_t, *const gsGraphNode_t, *const gsGraphEdgeData, usize,
        gsStreamCaptureMode) -> gsError = gsStreamBeginCaptureToGraph;
    same::<gsStreamCallback_t>(None::<Option<unsafe extern "C" fn(gsStream_t, gsError, *mut c_void)>>);
    variants!(gsStreamCaptureMode; gsStreamCaptureModeGlobal gsStreamCaptureModeThreadLocal gsStreamCaptureModeRelaxed);
    variants!(gsStreamCaptureStatus; gsStreamCaptureStatusNone gsStreamCaptureStatusActive
        gsStreamCaptureStatusInvalidated);
    let _: unsafe extern "C" fn(*mut gsStream_t) -> gsError = gsStreamCreate;
    let _: unsafe extern "C" fn(*mut gsStream_t, u32) -> gsError = gsStreamCreateWithFlags;
    let _: unsafe extern "C" fn(*mut gsStream_t, u32, i32) -> gsError = gsStreamCreateWithPriority;
    let _: unsafe extern "C" fn(gsStream_t) -> gsError = gsStreamDestroy;
    let _: unsafe extern "C" fn(gsStream_t, *mut gsGraph_t) -> gsError = gsStreamEndCapture;
    let _: unsafe extern "C" fn(gsStream_t, gsLaunchAttributeID, *mut gsLaunchAttributeValue) -> gsError =
        gsStreamGetAttribute;
    let _: unsafe extern "C" fn(gsStream_t, *mut gsStreamCaptureStatus, *mut u64, *mut gsGraph_t, *mut *const
        gsGraphNode_t, *mut *const gsGraphEdgeData, *mut usize) -> gsError = gsStreamGetCaptureInfo;
    let _: unsafe extern "C" fn(gsStream_t, *mut gsStreamCaptureStatus, *mut u64) -> gsError =
        gsStreamGetCaptureInfoWith3;
    let _: unsafe extern "C" fn(gsStream_t, *mut gsStreamCaptureStatus, *mut u64, *mut gsGraph_t, *mut *const
        gsGraphNode_t, *mut usize) -> gsError = gsStreamGetCaptureInfoWith6;
    let _: unsafe extern "C" fn(gsStream_t, *mut i32) -> gsError = gsStreamGetDevice;
    let _: unsafe extern "C" fn(gsStream_t, *mut u32) -> gsError = gsStreamGetFlags;
    let _: unsafe extern "C" fn(gsStream_t, *mut u64) -> gsError = gsStreamGetId;
    let _: unsafe extern "C" fn(gsStream_t, *mut i32) -> gsError = gsStreamGetPriority;
    let _: unsafe extern "C" fn(gsStream_t, *mut gsStreamCaptureStatus) -> gsError = gsStreamIsCapturing;
    let _: unsafe extern "C" fn(gsStream_t) -> gsError = gsStreamQuery;
    let _: unsafe extern "C" fn(gsStream_t, gsLaunchAttributeID, *const gsLaunchAttributeValue) -> gsError =
        gsStreamSetAttribute;
    let _: unsafe extern "C" fn(gsStream_t) -> gsError = gsStreamSynchronize;
    let _: unsafe extern "C" fn(gsStream_t, *mut gsGraphNode_t, *const gsGraphEdgeData, usize, u32) -> gsError =
        gsStreamUpdateCaptureDependencies;
    variants!(gsStreamUpdateCaptureDependenciesFlags; gsStreamAddCaptureDependencies gsStreamSetCaptureDependencies);
    let _: unsafe extern "C" fn(gsStream_t, *mut gsGraphNode_t, usize, u32) -> gsError =
        gsStreamUpdateCaptureDependenciesWith4;
    let _: unsafe extern "C" fn(gsStream_t, gsEvent_t, u32) -> gsError = gsStreamWaitEvent;
    same::<gsStream_t>(None::<*mut GSstream_st>);
    variants!(gsSynchronizationPolicy; gsSyncPolicyAuto gsSyncPolicySpin gsSyncPolicyYield gsSyncPolicyBlockingSync);
    let _: unsafe extern "C" fn(*mut gsStreamCaptureMode) -> gsError = gsThreadExchangeStreamCaptureMode;
    same::<gsUUID_t>(None::<GSuuid_st>);
    let _: unsafe extern "C" fn(*mut gsUserObject_t, *mut c_void, gsHostFn_t, u32, u32) -> gsError = gsUserObjectCreate;
    variants!(gsUserObjectFlags; gsUserObjectNoDestructorSync);
    let _: unsafe extern "C" fn(gsUserObject_t, u32) -> gsError = gsUserObjectRelease;
    let _: unsafe extern "C" fn(gsUserObject_t, u32) -> gsError = gsUserObjectRetain;
    variants!(gsUserObjectRetainFlags; gsGraphUserObjectMove);
    same::<gsUserObject_t>(None::<*mut GSuserObject_st>);
    let _: unsafe fn() -> bool = is_culib_present;
    let _: unsafe fn() -> &'static Lib = lib;
    record!(uint3; x: u32, y: u32, z: u32);
    constants!(u32; GSRT_VERSION, GS_GRAPH_COND_ASSIGN_DEFAULT, GS_GRAPH_KERNEL_NODE_PORT_DEFAULT,
        GS_GRAPH_KERNEL_NODE_PORT_LAUNCH_ORDER, GS_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC, GS_MEMHOSTALLOC_DEVICEMAP,
        GS_MEMHOSTALLOC_PORTABLE, GS_MEMHOSTALLOC_WRITECOMBINED, GS_MEMHOSTREGISTER_DEVICEMAP,
        GS_MEMHOSTREGISTER_PORTABLE, GS_VERSION, gsDeviceBlockingSync, gsDeviceLmemResizeToMax, gsDeviceMapHost,
        gsDeviceScheduleAuto, gsDeviceScheduleBlockingSync, gsDeviceScheduleMask, gsDeviceScheduleSpin,
        gsDeviceScheduleYield, gsEventBlockingSync, gsEventDefault, gsEventDisableTiming, gsEventInterprocess,
        gsEventRecordDefault, gsEventRecordExternal, gsEventWaitDefault, gsEventWaitExternal,
        gsGraphKernelNodePortDefault, gsGraphKernelNodePortLaunchCompletion, gsGraphKernelNodePortProgrammatic,
        gsHostAllocDefault, gsHostAllocMapped, gsHostAllocPortable, gsHostAllocWriteCombined, gsHostRegisterDefault,
        gsHostRegisterMapped, gsHostRegisterPortable, gsHostRegisterReadOnly, gsMemAttachGlobal, gsMemAttachHost,
        gsMemAttachSingle, gsOccupancyDefault, gsOccupancyDisableCachingOverride, gsPeerAccessDefault, gsStreamDefault,
        gsStreamNonBlocking);
    constants!(GSlaunchAttributeID; GS_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW,
        GS_KERNEL_NODE_ATTRIBUTE_CLUSTER_DIMENSION, GS_KERNEL_NODE_ATTRIBUTE_COOPERATIVE,
        GS_KERNEL_NODE_ATTRIBUTE_PRIORITY);
    constants!(*mut c_void; GS_LAUNCH_PARAM_BUFFER_POINTER, GS_LAUNCH_PARAM_BUFFER_SIZE, GS_LAUNCH_PARAM_END);
    constants!(GSstream; GS_STREAM_LEGACY, GS_STREAM_PER_THREAD);
    constants!(i32; gsCpuDeviceId, gsInvalidDeviceId);
    constants!(gsLaunchAttributeID; gsKernelNodeAttributeAccessPolicyWindow, gsKernelNodeAttributeClusterDimension,
        gsKernelNodeAttributeCooperative, gsKernelNodeAttributeMemSyncDomain,
        gsKernelNodeAttributePreferredSharedMemoryCarveout, gsKernelNodeAttributePriority,
        gsStreamAttributeAccessPolicyWindow, gsStreamAttributePriority, gsStreamAttributeSynchronizationPolicy);
    constants!(gsStream_t; gsStreamLegacy, gsStreamPerThread);
    implement!([Clone + Debug + Default + Send + Sync] build::Kernels, build::Nvcc, recording::Settings);
    implement!([Clone + Copy + Debug + Display + Eq + Error + PartialEq + Send + Sync] driver::DriverError,
        runtime::RuntimeError);
    implement!([Clone + Copy + Debug + Eq + PartialEq + Send + Sync] recording::Call, safe::Shape);
    implement!([Clone + Default + Send + Sync] recording::Machine);
    implement!([Send + Sync] recording::Recording);
    implement!([Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync] recording::Replay);
    implement!([Clone + Debug + Display + Eq + Error + PartialEq + Send + Sync] safe::Error);
    implement!([Debug + Send + Sync] safe::Exec, safe::Graph, Lib);
    implement!([Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync] safe::Node);
    implement!([Clone + Debug + Send + Sync] safe::Stream);
    implement!([Clone + Copy + Debug + Default + Eq + Hash + Ord + PartialEq + PartialOrd] GS_BATCH_MEM_OP_NODE_PARAMS,
        GS_CHILD_GRAPH_NODE_PARAMS, GS_CONDITIONAL_NODE_PARAMS, GS_EVENT_RECORD_NODE_PARAMS, GS_EVENT_WAIT_NODE_PARAMS,
        GS_EXT_SEM_SIGNAL_NODE_PARAMS, GS_EXT_SEM_WAIT_NODE_PARAMS, GS_GRAPH_INSTANTIATE_PARAMS, GS_KERNEL_NODE_PARAMS,
        GS_MEMCPY2D, GS_MEMCPY3D, GS_MEMCPY_NODE_PARAMS, GS_MEMSET_NODE_PARAMS_v2, GS_MEM_ALLOC_NODE_PARAMS,
        GSctxCreateParams, GSgraphExecUpdateResultInfo, GSlaunchConfig, GSmemPoolProps, gsChildGraphNodeParams,
        gsConditionalNodeParams, gsEventRecordNodeParams, gsEventWaitNodeParams, gsExternalSemaphoreSignalNodeParams,
        gsExternalSemaphoreWaitNodeParams, gsGraphExecUpdateResultInfo, gsGraphInstantiateParams, gsKernelNodeParams,
        gsKernelNodeParamsV2, gsLaunchConfig_t, gsMemAllocNodeParams, gsMemFreeNodeParams, gsMemPoolProps,
        gsMemcpy3DParms, gsMemcpyNodeParams, gsMemsetParams, gsPitchedPtr, gsPointerAttributes);
    implement!([Clone + Copy + Debug + Default] GS_HOST_NODE_PARAMS, GSaccessPolicyWindow, GSgraphNodeParams,
        GSgraphNodeParams__bindgen_ty_1, GSlaunchAttribute, GSlaunchAttributeValue, gsAccessPolicyWindow,
        gsGraphNodeParams, gsGraphNodeParams__bindgen_ty_1, gsHostNodeParams, gsLaunchAttribute,
        gsLaunchAttributeValue);
    implement!([Clone + Copy + Debug + Default + Eq + Hash + Ord + PartialEq + PartialOrd + Send + Sync]
        GS_MEMSET_NODE_PARAMS, GS_MEM_FREE_NODE_PARAMS, GSclusterDim, GSgraphEdgeData, GSmemAccessDesc, GSmemLocation,
        GSuuid_st, gsDeviceProp, gsExtent, gsFuncAttributes, gsGraphEdgeData, gsMemAccessDesc, gsMemLocation, gsPos,
        uint3);
    implement!([Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Send + Sync] GSaccessProperty,
        GScomputemode, GSctx_flags, GSdevice_attribute, GSevent_flags, GSevent_record_flags, GSevent_wait_flags,
        GSfunc_cache, GSfunction_attribute, GSgraphChildGraphNodeOwnership, GSgraphConditionalNodeType,
        GSgraphDebugDot_flags, GSgraphDependencyType, GSgraphExecUpdateResult, GSgraphInstantiateResult,
        GSgraphInstantiate_flags, GSgraphMem_attribute, GSgraphNodeType, GSjit_option, GSlaunchAttributeID, GSlimit,
        GSmemAccess_flags, GSmemAllocationHandleType, GSmemAllocationType, GSmemAttach_flags, GSmemLocationType,
        GSmemorytype, GSpointer_attribute, GSresult, GSstreamCaptureMode, GSstreamCaptureStatus,
        GSstreamUpdateCaptureDependencies_flags, GSstream_flags, GSuserObjectRetain_flags, GSuserObject_flags,
        gsAccessProperty, gsComputeMode, gsDataType, gsDeviceAttr, gsError, gsFuncAttribute, gsFuncCache,
        gsGraphChildGraphNodeOwnership, gsGraphConditionalHandleFlags, gsGraphConditionalNodeType, gsGraphDebugDotFlags,
        gsGraphDependencyType, gsGraphExecUpdateResult, gsGraphInstantiateFlags, gsGraphInstantiateResult,
        gsGraphMemAttributeType, gsGraphNodeType, gsLaunchAttributeID, gsLaunchMemSyncDomain, gsLimit, gsMemAccessFlags,
        gsMemAllocationHandleType, gsMemAllocationType, gsMemLocationType, gsMemPoolAttr, gsMemcpyKind, gsMemoryAdvise,
        gsMemoryType, gsSharedCarveout, gsSharedMemConfig, gsStreamCaptureMode, gsStreamCaptureStatus,
        gsStreamUpdateCaptureDependenciesFlags, gsSynchronizationPolicy, gsUserObjectFlags, gsUserObjectRetainFlags);
    implement!([Clone + Copy + Debug + Send + Sync] GSctx_st, GSevent_st, GSexternalSemaphore_st, GSfunc_st,
        GSgraphExec_st, GSgraphNode_st, GSgraph_st, GSkern_st, GSmemPoolHandle_st, GSmod_st, GSstream_st,
        GSuserObject_st);
}
