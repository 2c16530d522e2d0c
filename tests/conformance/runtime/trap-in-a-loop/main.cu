// A trap in the body of a loop node ends the loop, and its error sticks. Assertions are off.
#define NDEBUG
#include <cuda_runtime.h>
#include <cassert>
#include <cstdio>

__global__ void step(int *count) {
  assert(false);
  if (++*count == 3) __trap();
}

int main() {
  int *count;
  cudaMalloc(&count, sizeof *count);
  cudaMemset(count, 0, sizeof *count);
  step<<<1, 1>>>(count);
  printf("first step: %d\n", (int)cudaDeviceSynchronize());

  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t exec;
  cudaGraphCreate(&graph, 0);
  cudaGraphNodeParams loop = {};
  loop.type = cudaGraphNodeTypeConditional;
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1, cudaGraphCondAssignDefault);
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop);
  void *arguments[] = {&count};
  cudaKernelNodeParams kernel = {(void *)step, 1, 1, 0, arguments, nullptr};
  cudaGraphAddKernelNode(&node, loop.conditional.phGraph_out[0], nullptr, 0, &kernel);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaError_t status = cudaGraphLaunch(exec, 0);
  if (status == cudaSuccess) status = cudaStreamSynchronize(0);
  printf("loop: %d, %s\n", (int)status, cudaGetErrorString(status));
  int host;
  printf("copy: %d\n", (int)cudaMemcpy(&host, count, sizeof host, cudaMemcpyDeviceToHost));
}
