#pragma once

__device__ int scale;

#define EACH(i, n) for (int i = threadIdx.x; i < (n); i += blockDim.x)
#define PUBLISH(tile, value)             \
  do {                                   \
    tile[threadIdx.x] = scale * (value); \
    __syncthreads();                     \
  } while (0)

__device__ inline int first_of(int *tile, int value) {
  PUBLISH(tile, value);
  return tile[0];
}
