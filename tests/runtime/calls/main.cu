// Recursion beside barriers and shuffles, and the calls that fail a kernel.
#include <cstdio>
#include <cstring>

__device__ int sum(int *values, int count) {
  if (count == 1) return values[0];
  int halves[2] = {sum(values, count / 2), sum(values + count / 2, count - count / 2)};
  return count == 2 ? halves[0] + halves[1] : sum(halves, 2);
}
__global__ void around(int *out) {
  int values[16];
  for (int i = 0; i < 16; i++) values[i] = i + threadIdx.x;
  int own = sum(values, 1 + threadIdx.x % 16);
  __syncthreads();
  out[threadIdx.x] = __shfl_xor_sync(~0u, own, 1);
}

__device__ int nest(int depth) {
  volatile int kept[4];
  kept[depth & 3] = depth;
  return depth ? nest(depth - 1) + kept[depth & 3] : 0;
}
__global__ void descend(int *out, int depth) { out[threadIdx.x] = nest(depth + threadIdx.x); }

__device__ int spread(int value, int step) {
  return step ? spread(value + 1, step / 2) + __shfl_xor_sync(~0u, value, step) : value;
}
__global__ void within(int *out) { out[threadIdx.x] = spread(threadIdx.x, out[0] + 16); }

__global__ void callNull(int *out, int (*function)(int)) { *out = function(1); }

__device__ int (*spreader)(int, int) = spread;
__global__ void pointed(int *out) { out[threadIdx.x] = spreader(threadIdx.x, 16); }

__global__ void freeTwice() {
  void *block = malloc(8);
  free(block);
  free(block);
}

int main(int, char **arguments) {
  const auto is = [&](const char *what) { return !strcmp(arguments[1], what); };
  int *out, host[64] = {};
  cudaMalloc(&out, 1024 * sizeof *out);
  if (is("around")) around<<<1, 64>>>(out);
  if (is("shallow")) descend<<<1, 64>>>(out, 100);
  if (is("deep")) descend<<<1, 64>>>(out, 100000);
  if (is("raised") || is("crowded")) cudaDeviceSetLimit(cudaLimitStackSize, 64 << 10);
  if (is("crowded")) around<<<1, 1024>>>(out);
  if (is("deeper") || is("raised")) descend<<<1, 64>>>(out, 1000);
  if (is("within")) within<<<1, 64>>>(out), printf("launch %d\n", cudaGetLastError());
  if (is("pointed")) pointed<<<1, 64>>>(out);
  if (is("null")) callNull<<<1, 1>>>(out, nullptr);
  if (is("twice")) freeTwice<<<1, 1>>>();
  int status = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("status %d: %d %d %d\n", status, host[0], host[5], host[40]);
}
