//! Moves CUDA-graph programs to SYCL.

pub mod build;
pub mod cli;
pub mod cmake;
pub mod config;
pub mod diff;
pub mod digest;
pub mod embedded;
pub mod engine;
pub mod lsp;
pub mod output;
pub mod project;
pub mod report;
pub mod runtime;
pub mod rust;
pub mod terminal;

pub use graphshift_core::paths;
