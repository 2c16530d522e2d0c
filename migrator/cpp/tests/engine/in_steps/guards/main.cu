#include "sum.cuh"
__global__ void some(int *out, int n) {
  if (threadIdx.x >= n) return;
  out[threadIdx.x] = twice_total(1);
}
