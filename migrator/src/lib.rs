//! Moves CUDA-graph programs to SYCL.
//!
//! Each of these layers names only those before it: [`workspace`], [`present`], [`driver`], [`lsp`]
//! and [`cli`]. The front ends, which turn text into edits, are crates of their own.

pub mod cli;
mod compat;
pub mod digest;
pub mod driver;
pub mod embedded;
pub mod lsp;
pub mod present;
pub mod terminal;
pub mod workspace;

pub use compat::*;
