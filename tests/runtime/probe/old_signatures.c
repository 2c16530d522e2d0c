/* The signatures of CUDA 11 and 12, and the _v2 names, called from C. */
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdio.h>

void oldSignaturesFromC(void) {
  cudaGraph_t graph, captured;
  cudaGraphNode_t a, b, from, to, errorNode;
  cudaGraphExec_t exec, second;
  cudaStream_t stream;
  struct cudaGraphNodeParams empty = {cudaGraphNodeTypeEmpty};
  enum cudaGraphExecUpdateResult result;
  enum cudaStreamCaptureStatus status;
  CUgraphExecUpdateResult driverResult;
  const cudaGraphNode_t *tail;
  unsigned long long id;
  size_t edges = 1, before = 1, after = 1, driverEdges, tailCount;
  char log[8] = "stale";
  int failed = cudaGraphCreate(&graph, 0) || cudaGraphAddNode(&a, graph, NULL, 0, &empty) ||
               cudaGraphAddNode(&b, graph, NULL, NULL, 0, &empty) || cudaGraphAddDependencies(graph, &b, &a, 1) ||
               cudaGraphRemoveDependencies(graph, &b, &a, 1) || cudaGraphAddDependencies_v2(graph, &a, &b, NULL, 1) ||
               cudaGraphGetEdges(graph, &from, &to, &edges) || cudaGraphNodeGetDependencies(b, &from, &before) ||
               cudaGraphNodeGetDependentNodes(a, &to, &after) || cuGraphGetEdges(graph, NULL, NULL, &driverEdges) ||
               cudaGraphInstantiate(&exec, graph, &errorNode, log, sizeof log) ||
               cuGraphInstantiate_v2(&second, graph, NULL, NULL, 0) || cudaGraphExecUpdate(exec, graph, &errorNode, &result) ||
               cuGraphExecUpdate(second, graph, &errorNode, &driverResult) || cudaStreamCreate(&stream) ||
               cudaStreamBeginCaptureToGraph(stream, graph, NULL, NULL, 0, cudaStreamCaptureModeGlobal) ||
               cudaStreamUpdateCaptureDependencies(stream, &b, 1, cudaStreamSetCaptureDependencies) ||
               cudaStreamGetCaptureInfo(stream, &status, &id) ||
               cudaStreamGetCaptureInfo_v2(stream, &status, &id, &captured, &tail, &tailCount);
  if (failed)
    printf("failed: %d\n", (int)cudaGetLastError());
  else
    printf("edges %zu %zu %zu %zu, ends %d, log '%s', updates %d %d, tail %d\n", edges, before, after, driverEdges,
           from == a && to == b, log, (int)result, (int)driverResult, tailCount == 1 && tail[0] == b);
}
