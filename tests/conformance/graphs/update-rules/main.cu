// Finer rules of cudaGraphExecUpdate, edge data, moved child graphs and allocation reuse.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(call)                                   \
  do {                                                \
    int err_ = (int)(call);                           \
    if (err_ != 0) {                                  \
      printf("line %d failed: %d\n", __LINE__, err_); \
      exit(1);                                        \
    }                                                 \
  } while (0)

// Prints a status and clears the last error.
static void code(const char *label, int status) {
  printf("%s: %d\n", label, status);
  (void)cudaGetLastError();
}

// Appends a decimal digit, so that the result spells the order of execution.
__global__ void digit(int *cell, int d) { *cell = *cell * 10 + d; }

__global__ void choose(cudaGraphConditionalHandle handle, unsigned value) { cudaGraphSetConditional(handle, value); }

static int *cell;

static cudaGraph_t create() {
  cudaGraph_t graph;
  CHECK(cudaGraphCreate(&graph, 0));
  return graph;
}

static cudaGraphNode_t addDigit(cudaGraph_t graph, cudaGraphNode_t after, int d) {
  void *args[] = {&cell, &d};
  cudaKernelNodeParams p = {(void *)digit, dim3(1), dim3(1), 0, args, nullptr};
  cudaGraphNode_t node;
  CHECK(cudaGraphAddKernelNode(&node, graph, &after, after ? 1 : 0, &p));
  return node;
}

static void spell(const char *label, cudaGraphExec_t exec) {
  int value[2];
  CHECK(cudaMemset(cell, 0, 64));
  CHECK(cudaGraphLaunch(exec, 0));
  CHECK(cudaMemcpy(value, cell, sizeof value, cudaMemcpyDeviceToHost));
  printf("%s: %d %d\n", label, value[0], value[1]);
}

// Instantiates build(0), updates it with build(1), and launches it.
template <class Build>
static void update(const char *label, Build build, unsigned long long flags = 0) {
  cudaGraph_t before = create(), after = create();
  build(before, 0);
  build(after, 1);
  cudaGraphExec_t exec;
  cudaGraphExecUpdateResultInfo info = {};
  CHECK(cudaGraphInstantiate(&exec, before, flags));
  int status = cudaGraphExecUpdate(exec, after, &info);
  (void)cudaGetLastError();
  printf("%s: status %d result %d\n", label, status, (int)info.result);
  CHECK(cudaGraphDestroy(before));
  CHECK(cudaGraphDestroy(after));
  spell("  then", exec);
  CHECK(cudaGraphExecDestroy(exec));
}

static cudaMemAllocNodeParams allocation(size_t bytes) {
  cudaMemAllocNodeParams p = {};
  p.poolProps.allocType = cudaMemAllocationTypePinned;
  p.poolProps.location.type = cudaMemLocationTypeDevice;
  p.bytesize = bytes;
  return p;
}

int main() {
  CHECK(cudaMalloc(&cell, 64));
  cudaGraphNode_t node;

  update("nodes added in another order", [&](cudaGraph_t g, int next) {
    if (!next) return (void)addDigit(g, addDigit(g, nullptr, 1), 2);
    cudaGraphNode_t last = addDigit(g, nullptr, 4), first = addDigit(g, nullptr, 3);
    CHECK(cudaGraphAddDependencies(g, &first, &last, nullptr, 1));
  });
  update("longer 1D memset", [&](cudaGraph_t g, int next) {
    cudaMemsetParams p = {cell, 0, 5, 4, 1u + next, 1};
    CHECK(cudaGraphAddMemsetNode(&node, g, nullptr, 0, &p));
  });
  for (int reshape = 0; reshape < 2; reshape++)
    update(reshape ? "2D copy with another extent" : "2D copy from another address", [&](cudaGraph_t g, int next) {
      cudaMemcpy3DParms p = {};
      p.srcPtr = make_cudaPitchedPtr(cell + (reshape ? 0 : next), 8, 8, 4);
      p.dstPtr = make_cudaPitchedPtr(cell + 8, 8, 8, 4);
      p.extent = make_cudaExtent(4, 2 + reshape * next, 1);
      p.kind = cudaMemcpyDeviceToDevice;
      CHECK(cudaGraphAddMemcpyNode(&node, g, nullptr, 0, &p));
    });
  for (int grow = 0; grow < 2; grow++)
    update(grow ? "child with another node" : "child with other values", [&](cudaGraph_t g, int next) {
      cudaGraph_t child = create();
      cudaGraphNode_t first = addDigit(child, nullptr, 1 + next);
      if (grow && next) addDigit(child, first, 9);
      CHECK(cudaGraphAddChildGraphNode(&node, g, nullptr, 0, child));
      CHECK(cudaGraphDestroy(child));
    });
  for (unsigned long long flags : {0, (int)cudaGraphInstantiateFlagUseNodePriority})
    update(flags ? "priority in use" : "priority not in use", [&](cudaGraph_t g, int next) {
      cudaKernelNodeAttrValue value = {};
      value.priority = -next;
      CHECK(cudaGraphKernelNodeSetAttribute(addDigit(g, nullptr, 1 + next), cudaKernelNodeAttributePriority, &value));
    }, flags);
  for (int retype = 0; retype < 2; retype++)
    update(retype ? "conditional of another type" : "conditional with another default", [&](cudaGraph_t g, int next) {
      cudaGraphNodeParams p = {cudaGraphNodeTypeConditional};
      CHECK(cudaGraphConditionalHandleCreate(&p.conditional.handle, g, next, cudaGraphCondAssignDefault));
      p.conditional.type = retype && next ? cudaGraphCondTypeSwitch : cudaGraphCondTypeIf;
      p.conditional.size = 2;
      CHECK(cudaGraphAddNode(&node, g, nullptr, nullptr, 0, &p));
      addDigit(p.conditional.phGraph_out[0], nullptr, 1 + next);
      addDigit(p.conditional.phGraph_out[1], nullptr, 7 + next);
    });
  update("conditional set by a kernel", [&](cudaGraph_t g, int next) {
    cudaGraphNodeParams p = {cudaGraphNodeTypeConditional};
    CHECK(cudaGraphConditionalHandleCreate(&p.conditional.handle, g));
    void *args[] = {&p.conditional.handle, &next};
    cudaKernelNodeParams k = {(void *)choose, dim3(1), dim3(1), 0, args, nullptr};
    cudaGraphNode_t chooser;
    CHECK(cudaGraphAddKernelNode(&chooser, g, nullptr, 0, &k));
    p.conditional.size = 1;
    CHECK(cudaGraphAddNode(&node, g, &chooser, nullptr, 1, &p));
    addDigit(p.conditional.phGraph_out[0], nullptr, 6);
  });
  update("allocation nodes", [&](cudaGraph_t g, int next) {
    cudaMemAllocNodeParams p = allocation(256);
    CHECK(cudaGraphAddMemAllocNode(&node, g, nullptr, 0, &p));
    cudaGraphNode_t work = addDigit(g, node, 1 + next);
    CHECK(cudaGraphAddMemFreeNode(&node, g, &work, 1, p.dptr));
  });

  cudaGraph_t graph = create();
  cudaGraphNode_t a = addDigit(graph, nullptr, 1), b = addDigit(graph, nullptr, 2), from, to;
  cudaGraphEdgeData data = {cudaGraphKernelNodePortProgrammatic, 0, cudaGraphDependencyTypeProgrammatic}, got = {};
  size_t count = 1;
  code("programmatic edge", cudaGraphAddDependencies(graph, &a, &b, &data, 1));
  CHECK(cudaGraphGetEdges(graph, &from, &to, &got, &count));
  printf("edge data: %d %d %d\n", got.from_port, got.to_port, got.type);
  code("edges without their data", cudaGraphGetEdges(graph, &from, &to, nullptr, &count));
  code("dependencies without their data", cudaGraphNodeGetDependencies(b, &from, nullptr, &count));
  code("only the count", cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &count));
  CHECK(cudaGraphAddEmptyNode(&node, graph, nullptr, 0));
  code("programmatic edge to an empty node", cudaGraphAddDependencies(graph, &a, &node, &data, 1));
  code("remove it with its data", cudaGraphRemoveDependencies(graph, &a, &b, &data, 1));
  CHECK(cudaGraphDestroy(graph));

  graph = create();
  cudaGraph_t child = create(), embedded;
  cudaMemAllocNodeParams first = allocation(4096), second = first, beside = first;
  CHECK(cudaGraphAddMemAllocNode(&a, child, nullptr, 0, &first));
  CHECK(cudaGraphAddMemFreeNode(&b, child, &a, 1, first.dptr));
  CHECK(cudaGraphAddMemAllocNode(&from, child, nullptr, 0, &beside));
  CHECK(cudaGraphAddMemFreeNode(&node, child, &from, 1, beside.dptr));
  CHECK(cudaGraphAddMemAllocNode(&a, child, &b, 1, &second));
  CHECK(cudaGraphAddMemFreeNode(&b, child, &a, 1, second.dptr));
  printf("address reused after the free, and beside it: %d %d\n", second.dptr == first.dptr, beside.dptr == first.dptr);
  addDigit(child, b, 3);
  cudaGraphNodeParams move = {cudaGraphNodeTypeGraph};
  move.graph = {child, cudaGraphChildGraphOwnershipMove};
  code("move an allocating graph into a parent", cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &move));
  CHECK(cudaGraphChildGraphNodeGetGraph(node, &embedded));
  printf("the embedded graph is the moved one: %d\n", embedded == child);
  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  spell("moved child", exec);
  CHECK(cudaGraphExecDestroy(exec));
  CHECK(cudaGraphDestroy(graph));
  return 0;
}
