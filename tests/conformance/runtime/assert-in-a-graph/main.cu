// A graph is updated until an assertion fails in its second kernel, between barriers and shuffles.
#undef NDEBUG
#include <cuda_runtime.h>
#include <cassert>
#include <cstdio>
#include <initializer_list>

__global__ void number(int *values) { values[threadIdx.x] = threadIdx.x; }

__global__ void total(const int *values, int limit, int *sum) {
  __shared__ int ofWarp[2];
  int value = values[threadIdx.x];
  assert(value < limit && "a value is out of range");
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
  if (threadIdx.x % 32 == 0) ofWarp[threadIdx.x / 32] = value;
  __syncthreads();
  if (threadIdx.x == 0) *sum = ofWarp[0] + ofWarp[1] + limit;
}

int main() {
  int *values, *sum, limit = 0, result;
  cudaMalloc(&values, 64 * sizeof(int));
  cudaMalloc(&sum, sizeof(int));
  cudaGraph_t graph;
  cudaGraphNode_t first, second;
  cudaGraphExec_t exec;
  void *arguments[] = {&values, &limit, &sum};
  cudaKernelNodeParams params = {(void *)number, 1, 64, 0, arguments, nullptr};
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&first, graph, nullptr, 0, &params);
  params.func = (void *)total;
  cudaGraphAddKernelNode(&second, graph, &first, 1, &params);
  cudaGraphInstantiate(&exec, graph, 0);
  for (int next : {1000, 100, 64, 63}) {
    limit = next, result = -1;
    cudaGraphExecKernelNodeSetParams(exec, second, &params);
    cudaGraphLaunch(exec, 0);
    // The copy is the first call that waits.
    cudaError_t status = cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
    printf("limit %d: %s", limit, cudaGetErrorName(status));
    if (status == cudaSuccess) printf(", sum %d", result);
    printf("\n");
  }
  printf("launch again: %s\n", cudaGetErrorString(cudaGraphLaunch(exec, 0)));
}
