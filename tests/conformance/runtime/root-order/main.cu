// The order in which a graph lists its roots.
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdio>
#include <vector>

__global__ void nothing() {}

static void show(const char *label, cudaGraph_t graph) {
  cudaGraphNode_t all[16], roots[16];
  size_t count = 16, rootCount = 16;
  cudaGraphGetNodes(graph, all, &count);
  cudaGraphGetRootNodes(graph, roots, &rootCount);
  printf("%s:", label);
  for (size_t i = 0; i < rootCount; i++) printf(" %d", (int)(std::find(all, all + count, roots[i]) - all));
  printf("\n");
}

int main() {
  cudaGraph_t graph, clone;
  cudaGraphNode_t nodes[8];
  cudaGraphCreate(&graph, 0);
  for (int i = 0; i < 5; i++) cudaGraphAddEmptyNode(&nodes[i], graph, nullptr, 0);
  show("five roots", graph);
  cudaGraphNode_t some[] = {nodes[2], nodes[0], nodes[3]};
  cudaGraphAddEmptyNode(&nodes[5], graph, some, 3);
  show("a node after three", graph);
  cudaGraphAddDependencies(graph, &nodes[4], &nodes[1], nullptr, 1);
  show("one is no root", graph);
  cudaGraphRemoveDependencies(graph, &nodes[4], &nodes[1], nullptr, 1);
  show("a root again", graph);
  cudaGraphClone(&clone, graph);
  show("clone", clone);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);
  show("instantiated", graph);

  cudaStream_t streams[3];
  cudaEvent_t event;
  cudaEventCreate(&event);
  for (cudaStream_t &stream : streams) cudaStreamCreate(&stream);
  for (auto order : std::vector<std::vector<int>>{{0, 1, 2}, {2, 1, 0}, {1, 0, 2}}) {
    cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
    cudaEventRecord(event, streams[0]);
    for (int i : {1, 2}) cudaStreamWaitEvent(streams[i], event);
    for (int i : order) nothing<<<1, 1, 0, streams[i]>>>();
    for (int i : {1, 2}) cudaEventRecord(event, streams[i]), cudaStreamWaitEvent(streams[0], event);
    nothing<<<1, 1, 0, streams[0]>>>();
    cudaStreamEndCapture(streams[0], &graph);
    show("captured", graph);
  }
}
