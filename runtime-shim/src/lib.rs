//! The graphshift runtime: CUDA's graph model over SYCL.
//!
//! Migrated C and C++ call it through the headers in `include/`. The core owns all that CUDA
//! defines, and reaches a device only through a back end. `unsafe` stays in the modules that face C.
#![deny(unsafe_code)]

#[macro_use]
mod layout;

#[allow(unsafe_code)]
mod abi;
mod backend;
mod device;
mod error;
mod exec;
#[allow(unsafe_code)]
mod foreign;
mod graph;
mod handle;
#[allow(unsafe_code)]
mod loader;
mod lock;
mod memory;
mod module;
mod op;
mod queue;
#[allow(unsafe_code)]
pub mod recording;
mod registry;
mod settings;
mod shim;
mod stream;
mod texture;
mod thread;

// What Rust programs use. C and C++ programs get the crate without it.
#[cfg(feature = "rust-api")]
pub mod build;
#[cfg(feature = "rust-api")]
#[allow(unsafe_code)]
pub mod driver;
#[cfg(feature = "rust-api")]
#[allow(unsafe_code)]
pub mod runtime;
#[cfg(feature = "rust-api")]
#[allow(unsafe_code)]
pub mod safe;
#[cfg(feature = "rust-api")]
#[allow(unsafe_code)]
pub mod sys;
