//! Moves CUDA-graph programs to SYCL.

pub mod embedded;
pub mod engine;
