//! The data that the build script puts into the binary.

pub use graphshift_core::RULE_TABLES as RULES;

/// Each file of the runtime, by its path below `runtime-shim`, sorted.
pub static RUNTIME: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));

/// The runtime's compiled core. Empty in debug builds.
pub static CORE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/core.o"));
