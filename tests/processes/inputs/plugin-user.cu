// A migrated program that links plugins/plugin.cu, and has a variable of the same name.
#include <cstdio>

__device__ int base = 7;
__global__ void fill(int *p);
extern "C" void work(void *stream, void *buffer);

int main() {
  cudaStream_t stream;
  int *buffer, own = 0, filled[2] = {};
  cudaStreamCreate(&stream);
  cudaMalloc(&buffer, sizeof filled);
  work(stream, buffer);

  cudaMemset(buffer, 0, sizeof filled);
  void *arguments[] = {&buffer};
  cudaLaunchKernel((void *)fill, 1, 1, arguments, 0, stream);
  fill<<<1, 1, 0, stream>>>(buffer + 1);
  cudaMemcpy(filled, buffer, sizeof filled, cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(&own, base, sizeof own);
  printf("program: %d %d, own %d, error %d\n", filled[0], filled[1], own, cudaGetLastError());
}
