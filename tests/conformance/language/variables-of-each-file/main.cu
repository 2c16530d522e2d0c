// Without -rdc each file has its own variables, also within the inline functions and templates that use them.
#include "state.cuh"
#include <cstdio>

__device__ int bias = 1;

void other(int *out);

__global__ void main_kernel(int *out) {
  staged = 4;
  *out = Model()(unstaged()) + bias;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 2 * sizeof(int));
  configure(2, 30);
  other(out);
  main_kernel<<<1, 1>>>(out);
  evaluate<<<1, 1>>>(out + 1);
  cudaDeviceSynchronize();
  printf("main: %d %d, %d visits\n", out[0], out[1], visits);
}
