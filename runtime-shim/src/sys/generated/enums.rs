// Generated from the C headers by `cargo xtask`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

synonym!(GSdevice_attribute_enum, GS_DEVICE_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK, GS_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
synonym!(GSdevice_attribute_enum, GS_DEVICE_ATTRIBUTE_REGISTERS_PER_BLOCK, GS_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
synonym!(GSdevice_attribute_enum, GS_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, GS_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED);
enumeration! {
    GSdevice_attribute_enum: u32, "CU";
    GS_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
    GS_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X = 2,
    GS_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y = 3,
    GS_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z = 4,
    GS_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X = 5,
    GS_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y = 6,
    GS_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z = 7,
    GS_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK = 8,
    GS_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY = 9,
    GS_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
    GS_DEVICE_ATTRIBUTE_MAX_PITCH = 11,
    GS_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK = 12,
    GS_DEVICE_ATTRIBUTE_CLOCK_RATE = 13,
    GS_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT = 14,
    GS_DEVICE_ATTRIBUTE_GPU_OVERLAP = 15,
    GS_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
    GS_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT = 17,
    GS_DEVICE_ATTRIBUTE_INTEGRATED = 18,
    GS_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY = 19,
    GS_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH = 21,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH = 22,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT = 23,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH = 24,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT = 25,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH = 26,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH = 27,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT = 28,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS = 29,
    GS_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT = 30,
    GS_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS = 31,
    GS_DEVICE_ATTRIBUTE_ECC_ENABLED = 32,
    GS_DEVICE_ATTRIBUTE_PCI_BUS_ID = 33,
    GS_DEVICE_ATTRIBUTE_PCI_DEVICE_ID = 34,
    GS_DEVICE_ATTRIBUTE_TCC_DRIVER = 35,
    GS_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE = 36,
    GS_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH = 37,
    GS_DEVICE_ATTRIBUTE_L2_CACHE_SIZE = 38,
    GS_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR = 39,
    GS_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT = 40,
    GS_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING = 41,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH = 42,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS = 43,
    GS_DEVICE_ATTRIBUTE_CAN_TEX2D_GATHER = 44,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH = 45,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT = 46,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE = 47,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE = 48,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE = 49,
    GS_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID = 50,
    GS_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT = 51,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH = 52,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH = 53,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS = 54,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH = 55,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH = 56,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT = 57,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH = 58,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT = 59,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH = 60,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH = 61,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS = 62,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH = 63,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT = 64,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS = 65,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH = 66,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH = 67,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS = 68,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH = 69,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH = 70,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT = 71,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH = 72,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH = 73,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT = 74,
    GS_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
    GS_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
    GS_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH = 77,
    GS_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED = 78,
    GS_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED = 79,
    GS_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED = 80,
    GS_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
    GS_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR = 82,
    GS_DEVICE_ATTRIBUTE_MANAGED_MEMORY = 83,
    GS_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD = 84,
    GS_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID = 85,
    GS_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED = 86,
    GS_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO = 87,
    GS_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS = 88,
    GS_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS = 89,
    GS_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED = 90,
    GS_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM = 91,
    GS_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1 = 92,
    GS_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V1 = 93,
    GS_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V1 = 94,
    GS_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH = 95,
    GS_DEVICE_ATTRIBUTE_COOPERATIVE_MULTI_DEVICE_LAUNCH = 96,
    GS_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
    GS_DEVICE_ATTRIBUTE_CAN_FLUSH_REMOTE_WRITES = 98,
    GS_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED = 99,
    GS_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES = 100,
    GS_DEVICE_ATTRIBUTE_DIRECT_MANAGED_MEM_ACCESS_FROM_HOST = 101,
    GS_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED = 102,
    GS_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED = 103,
    GS_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED = 104,
    GS_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED = 105,
    GS_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR = 106,
    GS_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED = 107,
    GS_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE = 108,
    GS_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE = 109,
    GS_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED = 110,
    GS_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK = 111,
    GS_DEVICE_ATTRIBUTE_SPARSE_CUDA_ARRAY_SUPPORTED = 112,
    GS_DEVICE_ATTRIBUTE_READ_ONLY_HOST_REGISTER_SUPPORTED = 113,
    GS_DEVICE_ATTRIBUTE_TIMELINE_SEMAPHORE_INTEROP_SUPPORTED = 114,
    GS_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED = 115,
    GS_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED = 116,
    GS_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS = 117,
    GS_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WRITES_ORDERING = 118,
    GS_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES = 119,
    GS_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH = 120,
    GS_DEVICE_ATTRIBUTE_DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED = 121,
    GS_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS = 122,
    GS_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR = 123,
    GS_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED = 124,
    GS_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED = 125,
    GS_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT = 126,
    GS_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED = 127,
    GS_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED = 128,
    GS_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS = 129,
    GS_DEVICE_ATTRIBUTE_NUMA_CONFIG = 130,
    GS_DEVICE_ATTRIBUTE_NUMA_ID = 131,
    GS_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED = 132,
    GS_DEVICE_ATTRIBUTE_MPS_ENABLED = 133,
    GS_DEVICE_ATTRIBUTE_HOST_NUMA_ID = 134,
    GS_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_ALGORITHM_MASK = 136,
    GS_DEVICE_ATTRIBUTE_MEM_DECOMPRESS_MAXIMUM_LENGTH = 137,
    GS_DEVICE_ATTRIBUTE_GPU_PCI_DEVICE_ID = 139,
    GS_DEVICE_ATTRIBUTE_GPU_PCI_SUBSYSTEM_ID = 140,
    GS_DEVICE_ATTRIBUTE_HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = 141,
    GS_DEVICE_ATTRIBUTE_HOST_NUMA_MEMORY_POOLS_SUPPORTED = 142,
    GS_DEVICE_ATTRIBUTE_HOST_NUMA_MULTINODE_IPC_SUPPORTED = 143,
    GS_DEVICE_ATTRIBUTE_HOST_MEMORY_POOLS_SUPPORTED = 144,
    GS_DEVICE_ATTRIBUTE_HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = 145,
    GS_DEVICE_ATTRIBUTE_HOST_ALLOC_DMA_BUF_SUPPORTED = 146,
    GS_DEVICE_ATTRIBUTE_ONLY_PARTIAL_HOST_NATIVE_ATOMIC_SUPPORTED = 147,
}
enumeration! {
    GSmemAttach_flags_enum: u32, "CU";
    GS_MEM_ATTACH_GLOBAL = 1,
    GS_MEM_ATTACH_HOST = 2,
    GS_MEM_ATTACH_SINGLE = 4,
}
synonym!(GSctx_flags_enum, GS_CTX_BLOCKING_SYNC, GS_CTX_SCHED_BLOCKING_SYNC);
enumeration! {
    GSctx_flags_enum: u32, "CU";
    GS_CTX_SCHED_AUTO = 0,
    GS_CTX_SCHED_SPIN = 1,
    GS_CTX_SCHED_YIELD = 2,
    GS_CTX_SCHED_BLOCKING_SYNC = 4,
    GS_CTX_SCHED_MASK = 7,
    GS_CTX_MAP_HOST = 8,
    GS_CTX_COREDUMP_ENABLE = 32,
    GS_CTX_USER_COREDUMP_ENABLE = 64,
    GS_CTX_SYNC_MEMOPS = 128,
    GS_CTX_FLAGS_MASK = 255,
}
enumeration! {
    GSstream_flags_enum: u32, "CU";
    GS_STREAM_DEFAULT = 0,
    GS_STREAM_NON_BLOCKING = 1,
}
enumeration! {
    GSevent_flags_enum: u32, "CU";
    GS_EVENT_DEFAULT = 0,
    GS_EVENT_BLOCKING_SYNC = 1,
    GS_EVENT_DISABLE_TIMING = 2,
    GS_EVENT_INTERPROCESS = 4,
}
enumeration! {
    GSevent_record_flags_enum: u32, "CU";
    GS_EVENT_RECORD_DEFAULT = 0,
    GS_EVENT_RECORD_EXTERNAL = 1,
}
enumeration! {
    GSevent_wait_flags_enum: u32, "CU";
    GS_EVENT_WAIT_DEFAULT = 0,
    GS_EVENT_WAIT_EXTERNAL = 1,
}
enumeration! {
    GSfunction_attribute_enum: u32, "CU";
    GS_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
    GS_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
    GS_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2,
    GS_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
    GS_FUNC_ATTRIBUTE_NUM_REGS = 4,
    GS_FUNC_ATTRIBUTE_PTX_VERSION = 5,
    GS_FUNC_ATTRIBUTE_BINARY_VERSION = 6,
    GS_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7,
    GS_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
    GS_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9,
    GS_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET = 10,
    GS_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH = 11,
    GS_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT = 12,
    GS_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH = 13,
    GS_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14,
    GS_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE = 15,
}
enumeration! {
    GSfunc_cache_enum: u32, "CU";
    GS_FUNC_CACHE_PREFER_NONE = 0,
    GS_FUNC_CACHE_PREFER_SHARED = 1,
    GS_FUNC_CACHE_PREFER_L1 = 2,
    GS_FUNC_CACHE_PREFER_EQUAL = 3,
}
enumeration! {
    GSdevice_P2PAttribute_enum: u32, "CU";
    GS_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK = 1,
    GS_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED = 2,
    GS_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED = 3,
    GS_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED = 4,
}
enumeration! {
    GSmemorytype_enum: u32, "CU";
    GS_MEMORYTYPE_HOST = 1,
    GS_MEMORYTYPE_DEVICE = 2,
    GS_MEMORYTYPE_ARRAY = 3,
    GS_MEMORYTYPE_UNIFIED = 4,
}
enumeration! {
    GScomputemode_enum: u32, "CU";
    GS_COMPUTEMODE_DEFAULT = 0,
    GS_COMPUTEMODE_PROHIBITED = 2,
    GS_COMPUTEMODE_EXCLUSIVE_PROCESS = 3,
}
enumeration! {
    GSlimit_enum: u32, "CU";
    GS_LIMIT_STACK_SIZE = 0,
    GS_LIMIT_PRINTF_FIFO_SIZE = 1,
    GS_LIMIT_MALLOC_HEAP_SIZE = 2,
    GS_LIMIT_DEV_RUNTIME_SYNC_DEPTH = 3,
    GS_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT = 4,
    GS_LIMIT_MAX_L2_FETCH_GRANULARITY = 5,
    GS_LIMIT_PERSISTING_L2_CACHE_SIZE = 6,
    GS_LIMIT_SHMEM_SIZE = 7,
}
enumeration! {
    GSmemAllocationHandleType_enum: u32, "CU";
    GS_MEM_HANDLE_TYPE_NONE = 0,
    GS_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR = 1,
    GS_MEM_HANDLE_TYPE_WIN32 = 2,
    GS_MEM_HANDLE_TYPE_WIN32_KMT = 4,
    GS_MEM_HANDLE_TYPE_FABRIC = 8,
}
enumeration! {
    GSmemAccess_flags_enum: u32, "CU";
    GS_MEM_ACCESS_FLAGS_PROT_NONE = 0,
    GS_MEM_ACCESS_FLAGS_PROT_READ = 1,
    GS_MEM_ACCESS_FLAGS_PROT_READWRITE = 3,
}
synonym!(GSmemLocationType_enum, GS_MEM_LOCATION_TYPE_NONE, GS_MEM_LOCATION_TYPE_INVALID);
enumeration! {
    GSmemLocationType_enum: u32, "CU";
    GS_MEM_LOCATION_TYPE_INVALID = 0,
    GS_MEM_LOCATION_TYPE_DEVICE = 1,
    GS_MEM_LOCATION_TYPE_HOST = 2,
    GS_MEM_LOCATION_TYPE_HOST_NUMA = 3,
    GS_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT = 4,
}
enumeration! {
    GSmemAllocationType_enum: u32, "CU";
    GS_MEM_ALLOCATION_TYPE_INVALID = 0,
    GS_MEM_ALLOCATION_TYPE_PINNED = 1,
    GS_MEM_ALLOCATION_TYPE_MANAGED = 2,
}
enumeration! {
    GSaccessProperty_enum: u32, "CU";
    GS_ACCESS_PROPERTY_NORMAL = 0,
    GS_ACCESS_PROPERTY_STREAMING = 1,
    GS_ACCESS_PROPERTY_PERSISTING = 2,
}
enumeration! {
    GSlaunchAttributeID_enum: u32, "CU";
    GS_LAUNCH_ATTRIBUTE_IGNORE = 0,
    GS_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW = 1,
    GS_LAUNCH_ATTRIBUTE_COOPERATIVE = 2,
    GS_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY = 3,
    GS_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION = 4,
    GS_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE = 5,
    GS_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6,
    GS_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT = 7,
    GS_LAUNCH_ATTRIBUTE_PRIORITY = 8,
    GS_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP = 9,
    GS_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN = 10,
    GS_LAUNCH_ATTRIBUTE_PREFERRED_CLUSTER_DIMENSION = 11,
    GS_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT = 12,
    GS_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE = 13,
    GS_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 14,
    GS_LAUNCH_ATTRIBUTE_NVLINK_UTIL_CENTRIC_SCHEDULING = 16,
}
enumeration! {
    GSjit_option_enum: u32, "CU";
    GS_JIT_MAX_REGISTERS = 0,
    GS_JIT_THREADS_PER_BLOCK = 1,
    GS_JIT_WALL_TIME = 2,
    GS_JIT_INFO_LOG_BUFFER = 3,
    GS_JIT_INFO_LOG_BUFFER_SIZE_BYTES = 4,
    GS_JIT_ERROR_LOG_BUFFER = 5,
    GS_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
    GS_JIT_OPTIMIZATION_LEVEL = 7,
    GS_JIT_TARGET_FROM_CUCONTEXT = 8,
    GS_JIT_TARGET = 9,
    GS_JIT_FALLBACK_STRATEGY = 10,
    GS_JIT_GENERATE_DEBUG_INFO = 11,
    GS_JIT_LOG_VERBOSE = 12,
    GS_JIT_GENERATE_LINE_INFO = 13,
    GS_JIT_CACHE_MODE = 14,
    GS_JIT_NEW_SM3X_OPT = 15,
    GS_JIT_FAST_COMPILE = 16,
    GS_JIT_GLOBAL_SYMBOL_NAMES = 17,
    GS_JIT_GLOBAL_SYMBOL_ADDRESSES = 18,
    GS_JIT_GLOBAL_SYMBOL_COUNT = 19,
    GS_JIT_LTO = 20,
    GS_JIT_FTZ = 21,
    GS_JIT_PREC_DIV = 22,
    GS_JIT_PREC_SQRT = 23,
    GS_JIT_FMA = 24,
    GS_JIT_REFERENCED_KERNEL_NAMES = 25,
    GS_JIT_REFERENCED_KERNEL_COUNT = 26,
    GS_JIT_REFERENCED_VARIABLE_NAMES = 27,
    GS_JIT_REFERENCED_VARIABLE_COUNT = 28,
    GS_JIT_OPTIMIZE_UNUSED_DEVICE_VARIABLES = 29,
    GS_JIT_POSITION_INDEPENDENT_CODE = 30,
    GS_JIT_MIN_CTA_PER_SM = 31,
    GS_JIT_MAX_THREADS_PER_BLOCK = 32,
    GS_JIT_OVERRIDE_DIRECTIVE_VALUES = 33,
    GS_JIT_SPLIT_COMPILE = 34,
    GS_JIT_NUM_OPTIONS = 35,
}
enumeration! {
    GSpointer_attribute_enum: u32, "CU";
    GS_POINTER_ATTRIBUTE_CONTEXT = 1,
    GS_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    GS_POINTER_ATTRIBUTE_DEVICE_POINTER = 3,
    GS_POINTER_ATTRIBUTE_HOST_POINTER = 4,
    GS_POINTER_ATTRIBUTE_IS_MANAGED = 8,
    GS_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
    GS_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
    GS_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
}
enumeration! {
    gsError_enum: u32, "CUDA";
    GS_SUCCESS = 0,
    GS_ERROR_INVALID_VALUE = 1,
    GS_ERROR_OUT_OF_MEMORY = 2,
    GS_ERROR_NOT_INITIALIZED = 3,
    GS_ERROR_DEINITIALIZED = 4,
    GS_ERROR_PROFILER_DISABLED = 5,
    GS_ERROR_PROFILER_NOT_INITIALIZED = 6,
    GS_ERROR_PROFILER_ALREADY_STARTED = 7,
    GS_ERROR_PROFILER_ALREADY_STOPPED = 8,
    GS_ERROR_STUB_LIBRARY = 34,
    GS_ERROR_CALL_REQUIRES_NEWER_DRIVER = 36,
    GS_ERROR_DEVICE_UNAVAILABLE = 46,
    GS_ERROR_NO_DEVICE = 100,
    GS_ERROR_INVALID_DEVICE = 101,
    GS_ERROR_DEVICE_NOT_LICENSED = 102,
    GS_ERROR_INVALID_IMAGE = 200,
    GS_ERROR_INVALID_CONTEXT = 201,
    GS_ERROR_CONTEXT_ALREADY_CURRENT = 202,
    GS_ERROR_MAP_FAILED = 205,
    GS_ERROR_UNMAP_FAILED = 206,
    GS_ERROR_ARRAY_IS_MAPPED = 207,
    GS_ERROR_ALREADY_MAPPED = 208,
    GS_ERROR_NO_BINARY_FOR_GPU = 209,
    GS_ERROR_ALREADY_ACQUIRED = 210,
    GS_ERROR_NOT_MAPPED = 211,
    GS_ERROR_NOT_MAPPED_AS_ARRAY = 212,
    GS_ERROR_NOT_MAPPED_AS_POINTER = 213,
    GS_ERROR_ECC_UNCORRECTABLE = 214,
    GS_ERROR_UNSUPPORTED_LIMIT = 215,
    GS_ERROR_CONTEXT_ALREADY_IN_USE = 216,
    GS_ERROR_PEER_ACCESS_UNSUPPORTED = 217,
    GS_ERROR_INVALID_PTX = 218,
    GS_ERROR_INVALID_GRAPHICS_CONTEXT = 219,
    GS_ERROR_NVLINK_UNCORRECTABLE = 220,
    GS_ERROR_JIT_COMPILER_NOT_FOUND = 221,
    GS_ERROR_UNSUPPORTED_PTX_VERSION = 222,
    GS_ERROR_JIT_COMPILATION_DISABLED = 223,
    GS_ERROR_UNSUPPORTED_EXEC_AFFINITY = 224,
    GS_ERROR_UNSUPPORTED_DEVSIDE_SYNC = 225,
    GS_ERROR_CONTAINED = 226,
    GS_ERROR_INVALID_SOURCE = 300,
    GS_ERROR_FILE_NOT_FOUND = 301,
    GS_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND = 302,
    GS_ERROR_SHARED_OBJECT_INIT_FAILED = 303,
    GS_ERROR_OPERATING_SYSTEM = 304,
    GS_ERROR_INVALID_HANDLE = 400,
    GS_ERROR_ILLEGAL_STATE = 401,
    GS_ERROR_LOSSY_QUERY = 402,
    GS_ERROR_NOT_FOUND = 500,
    GS_ERROR_NOT_READY = 600,
    GS_ERROR_ILLEGAL_ADDRESS = 700,
    GS_ERROR_LAUNCH_OUT_OF_RESOURCES = 701,
    GS_ERROR_LAUNCH_TIMEOUT = 702,
    GS_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING = 703,
    GS_ERROR_PEER_ACCESS_ALREADY_ENABLED = 704,
    GS_ERROR_PEER_ACCESS_NOT_ENABLED = 705,
    GS_ERROR_PRIMARY_CONTEXT_ACTIVE = 708,
    GS_ERROR_CONTEXT_IS_DESTROYED = 709,
    GS_ERROR_ASSERT = 710,
    GS_ERROR_TOO_MANY_PEERS = 711,
    GS_ERROR_HOST_MEMORY_ALREADY_REGISTERED = 712,
    GS_ERROR_HOST_MEMORY_NOT_REGISTERED = 713,
    GS_ERROR_HARDWARE_STACK_ERROR = 714,
    GS_ERROR_ILLEGAL_INSTRUCTION = 715,
    GS_ERROR_MISALIGNED_ADDRESS = 716,
    GS_ERROR_INVALID_ADDRESS_SPACE = 717,
    GS_ERROR_INVALID_PC = 718,
    GS_ERROR_LAUNCH_FAILED = 719,
    GS_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE = 720,
    GS_ERROR_TENSOR_MEMORY_LEAK = 721,
    GS_ERROR_NOT_PERMITTED = 800,
    GS_ERROR_NOT_SUPPORTED = 801,
    GS_ERROR_SYSTEM_NOT_READY = 802,
    GS_ERROR_SYSTEM_DRIVER_MISMATCH = 803,
    GS_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE = 804,
    GS_ERROR_MPS_CONNECTION_FAILED = 805,
    GS_ERROR_MPS_RPC_FAILURE = 806,
    GS_ERROR_MPS_SERVER_NOT_READY = 807,
    GS_ERROR_MPS_MAX_CLIENTS_REACHED = 808,
    GS_ERROR_MPS_MAX_CONNECTIONS_REACHED = 809,
    GS_ERROR_MPS_CLIENT_TERMINATED = 810,
    GS_ERROR_CDP_NOT_SUPPORTED = 811,
    GS_ERROR_CDP_VERSION_MISMATCH = 812,
    GS_ERROR_STREAM_CAPTURE_UNSUPPORTED = 900,
    GS_ERROR_STREAM_CAPTURE_INVALIDATED = 901,
    GS_ERROR_STREAM_CAPTURE_MERGE = 902,
    GS_ERROR_STREAM_CAPTURE_UNMATCHED = 903,
    GS_ERROR_STREAM_CAPTURE_UNJOINED = 904,
    GS_ERROR_STREAM_CAPTURE_ISOLATION = 905,
    GS_ERROR_STREAM_CAPTURE_IMPLICIT = 906,
    GS_ERROR_CAPTURED_EVENT = 907,
    GS_ERROR_STREAM_CAPTURE_WRONG_THREAD = 908,
    GS_ERROR_TIMEOUT = 909,
    GS_ERROR_GRAPH_EXEC_UPDATE_FAILURE = 910,
    GS_ERROR_EXTERNAL_DEVICE = 911,
    GS_ERROR_INVALID_CLUSTER_SIZE = 912,
    GS_ERROR_FUNCTION_NOT_LOADED = 913,
    GS_ERROR_INVALID_RESOURCE_TYPE = 914,
    GS_ERROR_INVALID_RESOURCE_CONFIGURATION = 915,
    GS_ERROR_KEY_ROTATION = 916,
    GS_ERROR_UNKNOWN = 999,
}
enumeration! {
    GSstreamCaptureStatus_enum: u32, "CU";
    GS_STREAM_CAPTURE_STATUS_NONE = 0,
    GS_STREAM_CAPTURE_STATUS_ACTIVE = 1,
    GS_STREAM_CAPTURE_STATUS_INVALIDATED = 2,
}
enumeration! {
    GSstreamCaptureMode_enum: u32, "CU";
    GS_STREAM_CAPTURE_MODE_GLOBAL = 0,
    GS_STREAM_CAPTURE_MODE_THREAD_LOCAL = 1,
    GS_STREAM_CAPTURE_MODE_RELAXED = 2,
}
enumeration! {
    GSstreamUpdateCaptureDependencies_flags_enum: u32, "CU";
    GS_STREAM_ADD_CAPTURE_DEPENDENCIES = 0,
    GS_STREAM_SET_CAPTURE_DEPENDENCIES = 1,
}
enumeration! {
    GSuserObject_flags_enum: u32, "CU";
    GS_USER_OBJECT_NO_DESTRUCTOR_SYNC = 1,
}
enumeration! {
    GSuserObjectRetain_flags_enum: u32, "CU";
    GS_GRAPH_USER_OBJECT_MOVE = 1,
}
enumeration! {
    GSgraphMem_attribute_enum: u32, "CU";
    GS_GRAPH_MEM_ATTR_USED_MEM_CURRENT = 0,
    GS_GRAPH_MEM_ATTR_USED_MEM_HIGH = 1,
    GS_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT = 2,
    GS_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH = 3,
}
enumeration! {
    GSgraphConditionalNodeType_enum: u32, "CU";
    GS_GRAPH_COND_TYPE_IF = 0,
    GS_GRAPH_COND_TYPE_WHILE = 1,
    GS_GRAPH_COND_TYPE_SWITCH = 2,
}
enumeration! {
    GSgraphNodeType_enum: u32, "CU";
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
enumeration! {
    GSgraphChildGraphNodeOwnership_enum: u32, "CU";
    GS_GRAPH_CHILD_GRAPH_OWNERSHIP_CLONE = 0,
    GS_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE = 1,
}
enumeration! {
    GSgraphDependencyType_enum: u32, "CU";
    GS_GRAPH_DEPENDENCY_TYPE_DEFAULT = 0,
    GS_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC = 1,
}
enumeration! {
    GSgraphExecUpdateResult_enum: u32, "CU";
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
enumeration! {
    GSgraphInstantiateResult_enum: u32, "CUDA";
    GS_GRAPH_INSTANTIATE_SUCCESS = 0,
    GS_GRAPH_INSTANTIATE_ERROR = 1,
    GS_GRAPH_INSTANTIATE_INVALID_STRUCTURE = 2,
    GS_GRAPH_INSTANTIATE_NODE_OPERATION_NOT_SUPPORTED = 3,
    GS_GRAPH_INSTANTIATE_MULTIPLE_CTXS_NOT_SUPPORTED = 4,
    GS_GRAPH_INSTANTIATE_CONDITIONAL_HANDLE_UNUSED = 5,
}
enumeration! {
    GSgraphDebugDot_flags_enum: u32, "CU";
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
enumeration! {
    GSgraphInstantiate_flags_enum: u32, "CUDA";
    GS_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH = 1,
    GS_GRAPH_INSTANTIATE_FLAG_UPLOAD = 2,
    GS_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH = 4,
    GS_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY = 8,
}
enumeration! {
    GSstreamWaitValue_flags_enum: u32, "CU";
    GS_STREAM_WAIT_VALUE_GEQ = 0,
    GS_STREAM_WAIT_VALUE_EQ = 1,
    GS_STREAM_WAIT_VALUE_AND = 2,
    GS_STREAM_WAIT_VALUE_NOR = 3,
    GS_STREAM_WAIT_VALUE_FLUSH = 1073741824,
}
enumeration! {
    GSstreamWriteValue_flags_enum: u32, "CU";
    GS_STREAM_WRITE_VALUE_DEFAULT = 0,
    GS_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER = 1,
}
enumeration! {
    GSstreamBatchMemOpType_enum: u32, "CU";
    GS_STREAM_MEM_OP_WAIT_VALUE_32 = 1,
    GS_STREAM_MEM_OP_WRITE_VALUE_32 = 2,
    GS_STREAM_MEM_OP_FLUSH_REMOTE_WRITES = 3,
    GS_STREAM_MEM_OP_WAIT_VALUE_64 = 4,
    GS_STREAM_MEM_OP_WRITE_VALUE_64 = 5,
    GS_STREAM_MEM_OP_BARRIER = 6,
}
enumeration! {
    GSstreamMemoryBarrier_flags_enum: u32, "CU";
    GS_STREAM_MEMORY_BARRIER_TYPE_SYS = 0,
    GS_STREAM_MEMORY_BARRIER_TYPE_GPU = 1,
}
enumeration! {
    GSmemAllocationGranularity_flags_enum: u32, "CU";
    GS_MEM_ALLOC_GRANULARITY_MINIMUM = 0,
    GS_MEM_ALLOC_GRANULARITY_RECOMMENDED = 1,
}
enumeration! {
    GSmemAllocationCompType_enum: u32, "CU";
    GS_MEM_ALLOCATION_COMP_NONE = 0,
    GS_MEM_ALLOCATION_COMP_GENERIC = 1,
}
enumeration! {
    GSarray_format: u32, "CU";
    GS_AD_FORMAT_UNSIGNED_INT8 = 1,
    GS_AD_FORMAT_UNSIGNED_INT16 = 2,
    GS_AD_FORMAT_UNSIGNED_INT32 = 3,
    GS_AD_FORMAT_SIGNED_INT8 = 8,
    GS_AD_FORMAT_SIGNED_INT16 = 9,
    GS_AD_FORMAT_SIGNED_INT32 = 10,
    GS_AD_FORMAT_HALF = 16,
    GS_AD_FORMAT_FLOAT = 32,
}
enumeration! {
    GSresourcetype: u32, "CU";
    GS_RESOURCE_TYPE_ARRAY = 0,
    GS_RESOURCE_TYPE_MIPMAPPED_ARRAY = 1,
    GS_RESOURCE_TYPE_LINEAR = 2,
    GS_RESOURCE_TYPE_PITCH2D = 3,
}
enumeration! {
    GSaddress_mode: u32, "CU";
    GS_TR_ADDRESS_MODE_WRAP = 0,
    GS_TR_ADDRESS_MODE_CLAMP = 1,
    GS_TR_ADDRESS_MODE_MIRROR = 2,
    GS_TR_ADDRESS_MODE_BORDER = 3,
}
enumeration! {
    GSfilter_mode: u32, "CU";
    GS_TR_FILTER_MODE_POINT = 0,
    GS_TR_FILTER_MODE_LINEAR = 1,
}
enumeration! {
    gsDeviceAttr: u32, "cuda";
    gsDevAttrMaxThreadsPerBlock = 1,
    gsDevAttrMaxBlockDimX = 2,
    gsDevAttrMaxBlockDimY = 3,
    gsDevAttrMaxBlockDimZ = 4,
    gsDevAttrMaxGridDimX = 5,
    gsDevAttrMaxGridDimY = 6,
    gsDevAttrMaxGridDimZ = 7,
    gsDevAttrMaxSharedMemoryPerBlock = 8,
    gsDevAttrTotalConstantMemory = 9,
    gsDevAttrWarpSize = 10,
    gsDevAttrMaxPitch = 11,
    gsDevAttrMaxRegistersPerBlock = 12,
    gsDevAttrClockRate = 13,
    gsDevAttrTextureAlignment = 14,
    gsDevAttrGpuOverlap = 15,
    gsDevAttrMultiProcessorCount = 16,
    gsDevAttrKernelExecTimeout = 17,
    gsDevAttrIntegrated = 18,
    gsDevAttrCanMapHostMemory = 19,
    gsDevAttrComputeMode = 20,
    gsDevAttrMaxTexture1DWidth = 21,
    gsDevAttrMaxTexture2DWidth = 22,
    gsDevAttrMaxTexture2DHeight = 23,
    gsDevAttrMaxTexture3DWidth = 24,
    gsDevAttrMaxTexture3DHeight = 25,
    gsDevAttrMaxTexture3DDepth = 26,
    gsDevAttrMaxTexture2DLayeredWidth = 27,
    gsDevAttrMaxTexture2DLayeredHeight = 28,
    gsDevAttrMaxTexture2DLayeredLayers = 29,
    gsDevAttrSurfaceAlignment = 30,
    gsDevAttrConcurrentKernels = 31,
    gsDevAttrEccEnabled = 32,
    gsDevAttrPciBusId = 33,
    gsDevAttrPciDeviceId = 34,
    gsDevAttrTccDriver = 35,
    gsDevAttrMemoryClockRate = 36,
    gsDevAttrGlobalMemoryBusWidth = 37,
    gsDevAttrL2CacheSize = 38,
    gsDevAttrMaxThreadsPerMultiProcessor = 39,
    gsDevAttrAsyncEngineCount = 40,
    gsDevAttrUnifiedAddressing = 41,
    gsDevAttrMaxTexture1DLayeredWidth = 42,
    gsDevAttrMaxTexture1DLayeredLayers = 43,
    gsDevAttrMaxTexture2DGatherWidth = 45,
    gsDevAttrMaxTexture2DGatherHeight = 46,
    gsDevAttrMaxTexture3DWidthAlt = 47,
    gsDevAttrMaxTexture3DHeightAlt = 48,
    gsDevAttrMaxTexture3DDepthAlt = 49,
    gsDevAttrPciDomainId = 50,
    gsDevAttrTexturePitchAlignment = 51,
    gsDevAttrMaxTextureCubemapWidth = 52,
    gsDevAttrMaxTextureCubemapLayeredWidth = 53,
    gsDevAttrMaxTextureCubemapLayeredLayers = 54,
    gsDevAttrMaxSurface1DWidth = 55,
    gsDevAttrMaxSurface2DWidth = 56,
    gsDevAttrMaxSurface2DHeight = 57,
    gsDevAttrMaxSurface3DWidth = 58,
    gsDevAttrMaxSurface3DHeight = 59,
    gsDevAttrMaxSurface3DDepth = 60,
    gsDevAttrMaxSurface1DLayeredWidth = 61,
    gsDevAttrMaxSurface1DLayeredLayers = 62,
    gsDevAttrMaxSurface2DLayeredWidth = 63,
    gsDevAttrMaxSurface2DLayeredHeight = 64,
    gsDevAttrMaxSurface2DLayeredLayers = 65,
    gsDevAttrMaxSurfaceCubemapWidth = 66,
    gsDevAttrMaxSurfaceCubemapLayeredWidth = 67,
    gsDevAttrMaxSurfaceCubemapLayeredLayers = 68,
    gsDevAttrMaxTexture1DLinearWidth = 69,
    gsDevAttrMaxTexture2DLinearWidth = 70,
    gsDevAttrMaxTexture2DLinearHeight = 71,
    gsDevAttrMaxTexture2DLinearPitch = 72,
    gsDevAttrMaxTexture2DMipmappedWidth = 73,
    gsDevAttrMaxTexture2DMipmappedHeight = 74,
    gsDevAttrComputeCapabilityMajor = 75,
    gsDevAttrComputeCapabilityMinor = 76,
    gsDevAttrMaxTexture1DMipmappedWidth = 77,
    gsDevAttrStreamPrioritiesSupported = 78,
    gsDevAttrGlobalL1CacheSupported = 79,
    gsDevAttrLocalL1CacheSupported = 80,
    gsDevAttrMaxSharedMemoryPerMultiprocessor = 81,
    gsDevAttrMaxRegistersPerMultiprocessor = 82,
    gsDevAttrManagedMemory = 83,
    gsDevAttrIsMultiGpuBoard = 84,
    gsDevAttrMultiGpuBoardGroupID = 85,
    gsDevAttrHostNativeAtomicSupported = 86,
    gsDevAttrSingleToDoublePrecisionPerfRatio = 87,
    gsDevAttrPageableMemoryAccess = 88,
    gsDevAttrConcurrentManagedAccess = 89,
    gsDevAttrComputePreemptionSupported = 90,
    gsDevAttrCanUseHostPointerForRegisteredMem = 91,
    gsDevAttrCooperativeLaunch = 95,
    gsDevAttrMaxSharedMemoryPerBlockOptin = 97,
    gsDevAttrCanFlushRemoteWrites = 98,
    gsDevAttrHostRegisterSupported = 99,
    gsDevAttrPageableMemoryAccessUsesHostPageTables = 100,
    gsDevAttrDirectManagedMemAccessFromHost = 101,
    gsDevAttrMaxBlocksPerMultiprocessor = 106,
    gsDevAttrMaxPersistingL2CacheSize = 108,
    gsDevAttrMaxAccessPolicyWindowSize = 109,
    gsDevAttrReservedSharedMemoryPerBlock = 111,
    gsDevAttrSparseCudaArraySupported = 112,
    gsDevAttrHostRegisterReadOnlySupported = 113,
    gsDevAttrTimelineSemaphoreInteropSupported = 114,
    gsDevAttrMemoryPoolsSupported = 115,
    gsDevAttrGPUDirectRDMASupported = 116,
    gsDevAttrGPUDirectRDMAFlushWritesOptions = 117,
    gsDevAttrGPUDirectRDMAWritesOrdering = 118,
    gsDevAttrMemoryPoolSupportedHandleTypes = 119,
    gsDevAttrClusterLaunch = 120,
    gsDevAttrDeferredMappingCudaArraySupported = 121,
    gsDevAttrIpcEventSupport = 125,
    gsDevAttrMemSyncDomainCount = 126,
    gsDevAttrNumaConfig = 130,
    gsDevAttrNumaId = 131,
    gsDevAttrMpsEnabled = 133,
    gsDevAttrHostNumaId = 134,
    gsDevAttrGpuPciDeviceId = 139,
    gsDevAttrGpuPciSubsystemId = 140,
    gsDevAttrHostNumaMemoryPoolsSupported = 142,
    gsDevAttrHostNumaMultinodeIpcSupported = 143,
    gsDevAttrHostMemoryPoolsSupported = 144,
    gsDevAttrOnlyPartialHostNativeAtomicSupported = 147,
    gsDevAttrCooperativeMultiDeviceLaunch = 96,
}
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
    gsDeviceP2PAttr: u32, "cuda";
    gsDevP2PAttrPerformanceRank = 1,
    gsDevP2PAttrAccessSupported = 2,
    gsDevP2PAttrNativeAtomicSupported = 3,
    gsDevP2PAttrCudaArrayAccessSupported = 4,
    gsDevP2PAttrOnlyPartialNativeAtomicSupported = 5,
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
synonym!(gsMemLocationType, gsMemLocationTypeNone, gsMemLocationTypeInvalid);
enumeration! {
    gsMemLocationType: u32, "cuda";
    gsMemLocationTypeInvalid = 0,
    gsMemLocationTypeDevice = 1,
    gsMemLocationTypeHost = 2,
    gsMemLocationTypeHostNuma = 3,
    gsMemLocationTypeHostNumaCurrent = 4,
}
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
enumeration! {
    gsError: u32, "cuda";
    gsSuccess = 0,
    gsErrorInvalidValue = 1,
    gsErrorMemoryAllocation = 2,
    gsErrorInitializationError = 3,
    gsErrorCudartUnloading = 4,
    gsErrorProfilerDisabled = 5,
    gsErrorProfilerNotInitialized = 6,
    gsErrorProfilerAlreadyStarted = 7,
    gsErrorProfilerAlreadyStopped = 8,
    gsErrorInvalidConfiguration = 9,
    gsErrorInvalidPitchValue = 12,
    gsErrorInvalidSymbol = 13,
    gsErrorInvalidHostPointer = 16,
    gsErrorInvalidDevicePointer = 17,
    gsErrorInvalidChannelDescriptor = 20,
    gsErrorInvalidMemcpyDirection = 21,
    gsErrorAddressOfConstant = 22,
    gsErrorSynchronizationError = 25,
    gsErrorInvalidFilterSetting = 26,
    gsErrorInvalidNormSetting = 27,
    gsErrorMixedDeviceExecution = 28,
    gsErrorNotYetImplemented = 31,
    gsErrorMemoryValueTooLarge = 32,
    gsErrorStubLibrary = 34,
    gsErrorInsufficientDriver = 35,
    gsErrorCallRequiresNewerDriver = 36,
    gsErrorDuplicateVariableName = 43,
    gsErrorDevicesUnavailable = 46,
    gsErrorIncompatibleDriverContext = 49,
    gsErrorMissingConfiguration = 52,
    gsErrorPriorLaunchFailure = 53,
    gsErrorLaunchMaxDepthExceeded = 65,
    gsErrorLaunchFileScopedTex = 66,
    gsErrorLaunchFileScopedSurf = 67,
    gsErrorSyncDepthExceeded = 68,
    gsErrorLaunchPendingCountExceeded = 69,
    gsErrorInvalidDeviceFunction = 98,
    gsErrorNoDevice = 100,
    gsErrorInvalidDevice = 101,
    gsErrorDeviceNotLicensed = 102,
    gsErrorSoftwareValidityNotEstablished = 103,
    gsErrorStartupFailure = 127,
    gsErrorInvalidKernelImage = 200,
    gsErrorDeviceUninitialized = 201,
    gsErrorMapBufferObjectFailed = 205,
    gsErrorUnmapBufferObjectFailed = 206,
    gsErrorArrayIsMapped = 207,
    gsErrorAlreadyMapped = 208,
    gsErrorNoKernelImageForDevice = 209,
    gsErrorAlreadyAcquired = 210,
    gsErrorNotMapped = 211,
    gsErrorNotMappedAsArray = 212,
    gsErrorNotMappedAsPointer = 213,
    gsErrorECCUncorrectable = 214,
    gsErrorUnsupportedLimit = 215,
    gsErrorDeviceAlreadyInUse = 216,
    gsErrorPeerAccessUnsupported = 217,
    gsErrorInvalidPtx = 218,
    gsErrorInvalidGraphicsContext = 219,
    gsErrorNvlinkUncorrectable = 220,
    gsErrorJitCompilerNotFound = 221,
    gsErrorUnsupportedPtxVersion = 222,
    gsErrorJitCompilationDisabled = 223,
    gsErrorUnsupportedExecAffinity = 224,
    gsErrorUnsupportedDevSideSync = 225,
    gsErrorContained = 226,
    gsErrorInvalidSource = 300,
    gsErrorFileNotFound = 301,
    gsErrorSharedObjectSymbolNotFound = 302,
    gsErrorSharedObjectInitFailed = 303,
    gsErrorOperatingSystem = 304,
    gsErrorInvalidResourceHandle = 400,
    gsErrorIllegalState = 401,
    gsErrorLossyQuery = 402,
    gsErrorSymbolNotFound = 500,
    gsErrorNotReady = 600,
    gsErrorIllegalAddress = 700,
    gsErrorLaunchOutOfResources = 701,
    gsErrorLaunchTimeout = 702,
    gsErrorLaunchIncompatibleTexturing = 703,
    gsErrorPeerAccessAlreadyEnabled = 704,
    gsErrorPeerAccessNotEnabled = 705,
    gsErrorSetOnActiveProcess = 708,
    gsErrorContextIsDestroyed = 709,
    gsErrorAssert = 710,
    gsErrorTooManyPeers = 711,
    gsErrorHostMemoryAlreadyRegistered = 712,
    gsErrorHostMemoryNotRegistered = 713,
    gsErrorHardwareStackError = 714,
    gsErrorIllegalInstruction = 715,
    gsErrorMisalignedAddress = 716,
    gsErrorInvalidAddressSpace = 717,
    gsErrorInvalidPc = 718,
    gsErrorLaunchFailure = 719,
    gsErrorCooperativeLaunchTooLarge = 720,
    gsErrorTensorMemoryLeak = 721,
    gsErrorNotPermitted = 800,
    gsErrorNotSupported = 801,
    gsErrorSystemNotReady = 802,
    gsErrorSystemDriverMismatch = 803,
    gsErrorCompatNotSupportedOnDevice = 804,
    gsErrorMpsConnectionFailed = 805,
    gsErrorMpsRpcFailure = 806,
    gsErrorMpsServerNotReady = 807,
    gsErrorMpsMaxClientsReached = 808,
    gsErrorMpsMaxConnectionsReached = 809,
    gsErrorMpsClientTerminated = 810,
    gsErrorCdpNotSupported = 811,
    gsErrorCdpVersionMismatch = 812,
    gsErrorStreamCaptureUnsupported = 900,
    gsErrorStreamCaptureInvalidated = 901,
    gsErrorStreamCaptureMerge = 902,
    gsErrorStreamCaptureUnmatched = 903,
    gsErrorStreamCaptureUnjoined = 904,
    gsErrorStreamCaptureIsolation = 905,
    gsErrorStreamCaptureImplicit = 906,
    gsErrorCapturedEvent = 907,
    gsErrorStreamCaptureWrongThread = 908,
    gsErrorTimeout = 909,
    gsErrorGraphExecUpdateFailure = 910,
    gsErrorExternalDevice = 911,
    gsErrorInvalidClusterSize = 912,
    gsErrorFunctionNotLoaded = 913,
    gsErrorInvalidResourceType = 914,
    gsErrorInvalidResourceConfiguration = 915,
    gsErrorUnknown = 999,
    gsErrorApiFailureBase = 10000,
}
synonym!(gsDataType_t, GS_R_8F_UE4M3, GS_R_8F_E4M3);
enumeration! {
    gsDataType_t: u32, "CUDA";
    GS_R_16F = 2,
    GS_C_16F = 6,
    GS_R_16BF = 14,
    GS_C_16BF = 15,
    GS_R_32F = 0,
    GS_C_32F = 4,
    GS_R_64F = 1,
    GS_C_64F = 5,
    GS_R_4I = 16,
    GS_C_4I = 17,
    GS_R_4U = 18,
    GS_C_4U = 19,
    GS_R_8I = 3,
    GS_C_8I = 7,
    GS_R_8U = 8,
    GS_C_8U = 9,
    GS_R_16I = 20,
    GS_C_16I = 21,
    GS_R_16U = 22,
    GS_C_16U = 23,
    GS_R_32I = 10,
    GS_C_32I = 11,
    GS_R_32U = 12,
    GS_C_32U = 13,
    GS_R_64I = 24,
    GS_C_64I = 25,
    GS_R_64U = 26,
    GS_C_64U = 27,
    GS_R_8F_E4M3 = 28,
    GS_R_8F_E5M2 = 29,
    GS_R_8F_UE8M0 = 30,
    GS_R_6F_E2M3 = 31,
    GS_R_6F_E3M2 = 32,
    GS_R_4F_E2M1 = 33,
}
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
    gsGraphDependencyType_enum: u32, "cuda";
    gsGraphDependencyTypeDefault = 0,
    gsGraphDependencyTypeProgrammatic = 1,
}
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
enumeration! {
    gsChannelFormatKind: u32, "cuda";
    gsChannelFormatKindSigned = 0,
    gsChannelFormatKindUnsigned = 1,
    gsChannelFormatKindFloat = 2,
    gsChannelFormatKindNone = 3,
}
enumeration! {
    gsResourceType: u32, "cuda";
    gsResourceTypeArray = 0,
    gsResourceTypeMipmappedArray = 1,
    gsResourceTypeLinear = 2,
    gsResourceTypePitch2D = 3,
}
enumeration! {
    gsTextureAddressMode: u32, "cuda";
    gsAddressModeWrap = 0,
    gsAddressModeClamp = 1,
    gsAddressModeMirror = 2,
    gsAddressModeBorder = 3,
}
enumeration! {
    gsTextureFilterMode: u32, "cuda";
    gsFilterModePoint = 0,
    gsFilterModeLinear = 1,
}
enumeration! {
    gsTextureReadMode: u32, "cuda";
    gsReadModeElementType = 0,
    gsReadModeNormalizedFloat = 1,
}
enumeration! {
    gsSurfaceBoundaryMode: u32, "cuda";
    gsBoundaryModeZero = 0,
    gsBoundaryModeClamp = 1,
    gsBoundaryModeTrap = 2,
}
synonym!(GSlaunchAttributeID_enum, GS_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW, GS_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW);
synonym!(GSlaunchAttributeID_enum, GS_KERNEL_NODE_ATTRIBUTE_COOPERATIVE, GS_LAUNCH_ATTRIBUTE_COOPERATIVE);
synonym!(GSlaunchAttributeID_enum, GS_KERNEL_NODE_ATTRIBUTE_PRIORITY, GS_LAUNCH_ATTRIBUTE_PRIORITY);
synonym!(GSlaunchAttributeID_enum, GS_KERNEL_NODE_ATTRIBUTE_CLUSTER_DIMENSION, GS_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION);
synonym!(gsLaunchAttributeID, gsStreamAttributeAccessPolicyWindow, gsLaunchAttributeAccessPolicyWindow);
synonym!(gsLaunchAttributeID, gsStreamAttributeSynchronizationPolicy, gsLaunchAttributeSynchronizationPolicy);
synonym!(gsLaunchAttributeID, gsStreamAttributePriority, gsLaunchAttributePriority);
synonym!(gsLaunchAttributeID, gsKernelNodeAttributeAccessPolicyWindow, gsLaunchAttributeAccessPolicyWindow);
synonym!(gsLaunchAttributeID, gsKernelNodeAttributeCooperative, gsLaunchAttributeCooperative);
synonym!(gsLaunchAttributeID, gsKernelNodeAttributePriority, gsLaunchAttributePriority);
synonym!(gsLaunchAttributeID, gsKernelNodeAttributeClusterDimension, gsLaunchAttributeClusterDimension);
synonym!(gsLaunchAttributeID, gsKernelNodeAttributeMemSyncDomain, gsLaunchAttributeMemSyncDomain);
synonym!(gsLaunchAttributeID, gsKernelNodeAttributePreferredSharedMemoryCarveout, gsLaunchAttributePreferredSharedMemoryCarveout);
