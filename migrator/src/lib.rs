//! Moves CUDA-graph programs to SYCL.

pub mod cli;
pub mod config;
pub mod embedded;
pub mod engine;
pub mod paths;
pub mod project;
pub mod runtime;
pub mod terminal;
