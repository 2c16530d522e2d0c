#define SIDES 4
#include "shape.cuh"

__noinline__ inline __device__ int helper(int n) { return n + 2; }

struct Step {
  __noinline__ __device__ int operator()(int n) const { return n + 20; }
};

__global__ void other_kernel(int *out) {
  out[0] = helper(1);
  out[1] = Step()(1);
  out[2] = sides();
}

void other(int *out) {
  other_kernel<<<1, 1>>>(out);
  perimeter<<<1, 1>>>(out + 3, 5);
}
