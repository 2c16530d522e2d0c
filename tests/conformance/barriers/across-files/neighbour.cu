#include "reduce.cuh"

__device__ int neighbour(int value, int count) {
    __shared__ int slots[128];
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[(threadIdx.x + 1) % count];
}
