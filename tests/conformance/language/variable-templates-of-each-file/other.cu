#include "counters.cuh"
#include <cstdio>

__global__ void other_kernel(int *out) {
  out[0] = count(100);
  next_ticket();
  out[1] = next_ticket();
}

void other(int *out) {
  int seen[3];
  other_kernel<<<1, 1>>>(out);
  cudaMemcpy(seen, out, 2 * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(seen + 2, counter<int>, sizeof(int));
  printf("other: %d %d, read as %d\n", seen[0], seen[1], seen[2]);
}
