#include "loops.cuh"

__global__ void spread(int *v, int n) {
  __shared__ int tile[64];
  EACH(i, n) {
    v[i] = first_of(tile, v[i]);
    __syncthreads();
    PUBLISH(tile, v[i]);
  }
}
