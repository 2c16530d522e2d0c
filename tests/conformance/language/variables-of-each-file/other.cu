#include "state.cuh"
#include <cstdio>

__device__ int bias = 7;

__global__ void other_kernel(int *out) {
  staged = 3;
  *out = Model()(unstaged()) + bias;
}

void other(int *out) {
  configure(100, 5000);
  other_kernel<<<1, 1>>>(out);
  evaluate<<<1, 1>>>(out + 1);
  evaluate<<<1, 1>>>(out + 1);
  cudaDeviceSynchronize();
  printf("other: %d %d, %d visits\n", out[0], out[1], visits);
}
