// Without -rdc each file keeps its own device code, also where two give one name different bodies.
#define SIDES 3
#include "shape.cuh"
#include <cstdio>

void other(int *out);

__noinline__ inline __device__ int helper(int n) { return n + 1; }

struct Step {
  __noinline__ __device__ int operator()(int n) const { return n + 10; }
};

__global__ void main_kernel(int *out) {
  out[0] = helper(1);
  out[1] = Step()(1);
  out[2] = sides();
}

int main() {
  int *out;
  cudaMallocManaged(&out, 8 * sizeof(int));
  main_kernel<<<1, 1>>>(out);
  perimeter<<<1, 1>>>(out + 3, 5);
  other(out + 4);
  printf("status %d\n", int(cudaDeviceSynchronize()));
  for (int file = 0; file < 2; file++) {
    const int *it = out + 4 * file;
    printf("helper %d, step %d, sides %d, perimeter %d\n", it[0], it[1], it[2], it[3]);
  }
}
