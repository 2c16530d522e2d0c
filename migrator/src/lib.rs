//! Moves CUDA-graph programs to SYCL.
