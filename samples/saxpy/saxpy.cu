// Builds a graph of two kernels, replays it, and changes a kernel's argument between replays.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                    \
  do {                                                                 \
    cudaError_t error = (call);                                        \
    if (error != cudaSuccess) {                                        \
      fprintf(stderr, "%s: %s\n", #call, cudaGetErrorString(error));   \
      exit(1);                                                         \
    }                                                                  \
  } while (0)

__global__ void count_up(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = i;
}

__global__ void saxpy(float a, const float *x, float *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}

int main() {
  int n = 1024;
  float a = 1, *x, *y;
  CHECK(cudaMalloc(&x, n * sizeof(float)));
  CHECK(cudaMalloc(&y, n * sizeof(float)));
  CHECK(cudaMemset(y, 0, n * sizeof(float)));

  cudaGraph_t graph;
  CHECK(cudaGraphCreate(&graph, 0));

  void *count_arguments[] = {&x, &n};
  cudaKernelNodeParams params = {};
  params.func = (void *)count_up;
  params.gridDim = dim3(n / 256);
  params.blockDim = dim3(256);
  params.kernelParams = count_arguments;
  cudaGraphNode_t count_node, saxpy_node;
  CHECK(cudaGraphAddKernelNode(&count_node, graph, nullptr, 0, &params));

  void *saxpy_arguments[] = {&a, &x, &y, &n};
  params.func = (void *)saxpy;
  params.kernelParams = saxpy_arguments;
  CHECK(cudaGraphAddKernelNode(&saxpy_node, graph, &count_node, 1, &params));

  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  for (a = 1; a <= 3; a++) {
    CHECK(cudaGraphExecKernelNodeSetParams(exec, saxpy_node, &params));
    CHECK(cudaGraphLaunch(exec, 0));
    float value;
    CHECK(cudaMemcpy(&value, y + 100, sizeof value, cudaMemcpyDeviceToHost));
    printf("a = %g: y[100] = %g\n", a, value);
  }

  CHECK(cudaGraphExecDestroy(exec));
  CHECK(cudaGraphDestroy(graph));
  CHECK(cudaFree(x));
  CHECK(cudaFree(y));
}
