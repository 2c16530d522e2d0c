// Which cooperative grids are refused, and by which call; two at once; threads that leave early.
#include <cooperative_groups.h>
#include <cstdio>

namespace cg = cooperative_groups;

#define TRY(label, call) printf("%s: %d\n", label, (int)(call))

template <class Group> __device__ void meet(Group &group) { group.sync(); }

// Each round, every block reads what all the others have added.
__global__ void rounds(unsigned *count, unsigned *wrong, int times) {
  extern __shared__ unsigned seen[];
  if (threadIdx.y == 2) return;
  auto grid = cg::this_grid();
  for (int round = 1; round <= times; round++) {
    if (threadIdx.x + threadIdx.y == 0) atomicAdd(count, 1);
    cg::sync(grid);
    seen[threadIdx.x] = *(volatile unsigned *)count;
    meet(grid);
    if (seen[threadIdx.x] != round * gridDim.x) atomicAdd(wrong, 1);
  }
}

__global__ void validity(unsigned *out) { *out = cg::this_grid().is_valid(); }

int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  const dim3 block(32, 3);
  int each, times = 40;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, rounds, 96, 128);
  const unsigned most = each * device.multiProcessorCount;
  unsigned *words, host[4];
  cudaMalloc(&words, sizeof host);
  cudaMemset(words, 0, sizeof host);
  unsigned *counts[] = {words, words + 1}, *wrong = words + 2, *valid = words + 3;
  void *args[2][3] = {{&counts[0], &wrong, &times}, {&counts[1], &wrong, &times}};
  cudaStream_t streams[2];
  for (int i = 0; i < 2; i++) {
    cudaStreamCreate(&streams[i]);
    TRY("launch", cudaLaunchCooperativeKernel((void *)rounds, most, block, args[i], 128, streams[i]));
  }
  cudaMemcpy(host, words, sizeof host, cudaMemcpyDeviceToHost);
  printf("supported %d, rounds %u %u, wrong %u\n", device.cooperativeLaunch, host[0] / most, host[1] / most, host[2]);

  validity<<<1, 1>>>(valid);
  cudaMemcpy(host, valid, 4, cudaMemcpyDeviceToHost);
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeCooperative;
  attribute.val.cooperative = 1;
  cudaLaunchConfig_t config = {1, 1, 0, nullptr, &attribute, 1};
  cudaLaunchKernelEx(&config, validity, valid);
  cudaMemcpy(host + 1, valid, 4, cudaMemcpyDeviceToHost);
  printf("valid: plain %u, cooperative %u\n", host[0], host[1]);

  cudaGraph_t graph;
  cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
  TRY("captured, too large", cudaLaunchCooperativeKernel((void *)rounds, most + 1, block, args[0], 128, streams[0]));
  TRY("its capture", cudaStreamEndCapture(streams[0], &graph));

  cudaGraphNode_t node;
  cudaGraphExec_t exec;
  cudaGraphCreate(&graph, 0);
  cudaKernelNodeParams params = {(void *)rounds, dim3(most), block, 128, args[0], nullptr};
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  cudaGraphKernelNodeSetAttribute(node, cudaKernelNodeAttributeCooperative, &attribute.val);
  cudaGraphInstantiate(&exec, graph, 0);
  params.gridDim.x++;
  TRY("set, too large", cudaGraphKernelNodeSetParams(node, &params));
  TRY("exec-set, too large", cudaGraphExecKernelNodeSetParams(exec, node, &params));
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  TRY("attribute, too large", cudaGraphKernelNodeSetAttribute(node, cudaKernelNodeAttributeCooperative, &attribute.val));

  cudaGetLastError();
  rounds<<<1, block, 128>>>(words, wrong, 1);
  TRY("a barrier in a plain launch", cudaDeviceSynchronize());
  return 0;
}
