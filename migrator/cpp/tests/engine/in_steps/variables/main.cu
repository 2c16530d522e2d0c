#include "uses.h"
__global__ void k(float *out) {
  if (blockIdx.x >= LIMIT) return;
  turn = model::steps;
  __syncthreads();
  *out = first() + total;
}
void set(int *values) { cudaMemcpyToSymbol(limits, values, sizeof limits); }
