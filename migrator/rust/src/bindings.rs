//! The crates that bind CUDA, and what becomes of each part of them.

use proc_macro2::TokenStream;
use quote::quote;

pub const SHIM_PACKAGE: &str = "graphshift-shim";

const RAW_CRATES: [&str; 3] = ["cust_raw", "cuda_driver_sys", "cuda_runtime_sys"];
const WRAPPER_CRATES: [&str; 4] = ["cudarc", "cust", "rustacuda", "rustacuda_core"];
const BUILD_CRATES: [&str; 5] = [
    "bindgen_cuda",
    "cuda_builder",
    "cudaforge",
    "find_cuda_helper",
    "cuda_config",
];

/// What cudarc's `driver::*` holds beside the names that start with `Cuda`.
const GLOB_NAMES: [&str; 11] = [
    "sys",
    "result",
    "safe",
    "DriverError",
    "RuntimeError",
    "LaunchConfig",
    "LaunchAsync",
    "DevicePtr",
    "DevicePtrMut",
    "DeviceRepr",
    "PushKernelArg",
];

/// Methods of the safe layers that call CUDA. Without types, the name is all there is to go by.
const WRAPPER_METHODS: [&str; 22] = [
    "alloc",
    "alloc_zeros",
    "begin_capture",
    "bind_to_thread",
    "clone_dtoh",
    "clone_htod",
    "default_stream",
    "device_ptr",
    "device_ptr_mut",
    "end_capture",
    "fork_default_stream",
    "get_func",
    "launch_builder",
    "load_function",
    "load_module",
    "load_ptx",
    "memset_zeros",
    "new_event",
    "new_stream",
    "record_event",
    "synchronize",
    "as_device_ptr",
];
const WRAPPER_METHOD_PREFIXES: [&str; 5] = ["cu_", "memcpy_", "htod_", "dtoh_", "dtod_"];

/// What a path into another crate is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// A module or error type that the shim has under the same name.
    Mirrored,
    /// An item of the raw bindings, or a member of one.
    Raw,
    Wrapper,
    RuntimeCompiler,
    BuildTool,
    /// A crate that is not known to bind CUDA.
    Foreign,
}

impl Part {
    pub fn is_migrated(self) -> bool {
        matches!(self, Part::Mirrored | Part::Raw)
    }
}

/// `path` starts with the crate's real name.
pub fn classify(path: &[String]) -> Part {
    let path: Vec<&str> = path.iter().map(String::as_str).collect();
    match path[..] {
        [name] if RAW_CRATES.contains(&name) => Part::Mirrored,
        [name, ..] if RAW_CRATES.contains(&name) => Part::Raw,
        ["cust", "sys"] | ["cudarc"] => Part::Mirrored,
        ["cust", "sys", ..] => Part::Raw,
        ["cudarc", "driver" | "runtime", ref rest @ ..] => match rest {
            [] | ["sys"] => Part::Mirrored,
            ["sys", ..] => Part::Raw,
            [error, ..] | ["result", error, ..]
                if ["DriverError", "RuntimeError"].contains(error) =>
            {
                Part::Mirrored
            }
            _ => Part::Wrapper,
        },
        ["cudarc", "nvrtc", ..] => Part::RuntimeCompiler,
        [name, ..] if WRAPPER_CRATES.contains(&name) => Part::Wrapper,
        [name, ..] if BUILD_CRATES.contains(&name) => Part::BuildTool,
        _ => Part::Foreign,
    }
}

pub fn is_binding_crate(name: &str) -> bool {
    RAW_CRATES.contains(&name) || WRAPPER_CRATES.contains(&name)
}

/// The path that takes the place of a binding crate's name.
pub fn shim_root(name: &str) -> String {
    code(&if RAW_CRATES.contains(&name) {
        quote!(graphshift_shim::sys)
    } else {
        quote!(graphshift_shim)
    })
}

/// The text of generated tokens, none of which needs a space.
pub fn code(tokens: &TokenStream) -> String {
    tokens.to_string().replace(' ', "")
}

/// Whether `use module::*` brings in `name`, as far as that is known of another crate.
pub fn glob_exports(module: &[String], name: &str) -> bool {
    let inside = [module, &[name.to_owned()]].concat();
    match (classify(&inside), module) {
        (Part::Raw, _) => looks_like_cuda(name) || name == "lib",
        (_, [root]) if root == "cudarc" => ["driver", "runtime", "nvrtc"].contains(&name),
        (Part::Mirrored | Part::Wrapper, _) => {
            name.starts_with("Cuda") || GLOB_NAMES.contains(&name)
        }
        _ => false,
    }
}

pub fn is_wrapper_method(name: &str) -> bool {
    WRAPPER_METHODS.contains(&name)
        || WRAPPER_METHOD_PREFIXES
            .iter()
            .any(|prefix| name.starts_with(prefix))
}

/// Whether a name is spelled like those of CUDA's C headers.
pub fn looks_like_cuda(name: &str) -> bool {
    let after = |prefix, test: fn(char) -> bool| {
        name.strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(test))
    };
    is_cuda_call(name)
        || after("CU", char::is_lowercase)
        || ["CU_", "CUDA_", "CUDART_", "cuuint"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
}

/// Whether a name is spelled like a function of CUDA or of one of its libraries.
pub fn is_cuda_call(name: &str) -> bool {
    let rest = |prefix: &&str| name.strip_prefix(*prefix);
    let prefixes = [
        "cu", "cuda", "nvrtc", "cublas", "cudnn", "curand", "cufft", "cusparse", "nccl",
    ];
    prefixes
        .iter()
        .filter_map(rest)
        .any(|rest| rest.starts_with(char::is_uppercase))
}

/// Whether a file can have anything to do with CUDA.
pub fn mentions_cuda(bytes: &[u8]) -> bool {
    let words = bytes.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    let mut words = words.filter_map(|word| str::from_utf8(word).ok());
    words.any(|word| {
        looks_like_cuda(word)
            || word.contains("cuda")
            || ["cu", "cust", "cust_raw", "nvcc", "ptx", "__global__"].contains(&word)
    })
}
