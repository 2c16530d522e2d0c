//! The migration of build files. It does no I/O: what it needs to know of other files, it asks of a
//! [`graphshift_core::ProjectView`].
//!
//! `toolchain` links to the runtime's folder of that name, which `cargo package` copies.

pub mod architectures;
pub mod arguments;
pub mod cmake;
pub mod makefile;
#[path = "../toolchain/nvcc.rs"]
pub mod nvcc;
pub mod pre_includes;
pub mod settings;
