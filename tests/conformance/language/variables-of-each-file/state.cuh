#pragma once

__constant__ int factor;
static __device__ int offset;
__managed__ int visits;
__shared__ int staged;

inline __device__ __noinline__ int scaled(int x) { return x * factor; }
template <class T> __device__ __noinline__ T shifted(T x) { return scaled(x) + offset; }
inline __device__ __noinline__ int unstaged() { return staged; }

struct Model {
  __device__ __noinline__ int operator()(int x) const { return shifted(x); }
};

template <class T> __global__ void evaluate(T *out) {
  staged = 2;
  *out = Model()(unstaged());
  ++visits;
}

static void configure(int new_factor, int new_offset) {
  cudaMemcpyToSymbol(factor, &new_factor, sizeof(int));
  cudaMemcpyToSymbol(offset, &new_offset, sizeof(int));
}
