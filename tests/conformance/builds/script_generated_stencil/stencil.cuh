#pragma once
#include "weights.cuh"

template <int Radius> __global__ void smooth(const int *in, int *out) {
  __shared__ int tile[32];
  const int t = threadIdx.x;
  tile[t] = in[t];
  __syncthreads();
  out[t] = outer * tile[(t + 32 - Radius) % 32] + middle * tile[t] +
           outer * tile[(t + Radius) % 32];
}
