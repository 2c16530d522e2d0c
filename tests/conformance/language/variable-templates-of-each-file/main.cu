// Without -rdc each file has its own instances of a header's variable templates.
#include "counters.cuh"
#include <cstdio>

void other(int *out);

__global__ void main_kernel(int *out) {
  out[0] = count(1);
  out[1] = next_ticket();
  out[2] = counter<int>;
}

int main() {
  int *out, seen[3];
  cudaMalloc(&out, sizeof seen);
  for (int round = 0; round < 2; ++round) {
    other(out);
    main_kernel<<<1, 1>>>(out);
    cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
    printf("main: %d %d %d\n", seen[0], seen[1], seen[2]);
  }
  advance<<<1, 1>>>(10, out);
  cudaMemcpy(seen, out, sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(seen + 1, counter<int>, sizeof(int));
  printf("advanced to %d, read as %d\n", seen[0], seen[1]);
}
