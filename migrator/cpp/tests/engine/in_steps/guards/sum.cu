#include "sum.cuh"
__device__ int total(int value) {
  __shared__ int sum;
  sum = 0;
  __syncthreads();
  atomicAdd(&sum, value);
  __syncthreads();
  return sum;
}
