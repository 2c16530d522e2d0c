// A barrier still holds when a memory fence of any scope stands directly before it.
#include <cstdio>

template <int Scope> __global__ void count(int *totals) {
  __shared__ int arrived;
  if (threadIdx.x == 0) arrived = 0;
  __syncthreads();
  atomicAdd(&arrived, 1);
  if (Scope == 0) __threadfence_block();
  if (Scope == 1) __threadfence();
  if (Scope == 2) __threadfence_system();
  __syncthreads();
  if (threadIdx.x == 0) totals[Scope] = arrived;
}

int main() {
  int *device, totals[3];
  cudaMalloc(&device, sizeof totals);
  count<0><<<1, 256>>>(device);
  count<1><<<1, 256>>>(device);
  count<2><<<1, 256>>>(device);
  cudaMemcpy(totals, device, sizeof totals, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", totals[0], totals[1], totals[2]);
}
