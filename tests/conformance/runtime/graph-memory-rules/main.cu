// The rules of allocation and free nodes, across graphs, launches, streams and updates.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#define CHECK(call)                                        \
  do {                                                     \
    cudaError_t err_ = (call);                             \
    if (err_ != cudaSuccess) {                             \
      printf("line %d failed: %d\n", __LINE__, (int)err_); \
      exit(1);                                             \
    }                                                      \
  } while (0)

static bool code(const char *label, cudaError_t status) {
  printf("  %s: %d\n", label, (int)status);
  (void)cudaGetLastError();
  return status == cudaSuccess;
}

static cudaMemAllocNodeParams request(size_t bytes = 256) {
  cudaMemAllocNodeParams params = {};
  params.poolProps.allocType = cudaMemAllocationTypePinned;
  params.poolProps.location.type = cudaMemLocationTypeDevice;
  params.bytesize = bytes;
  return params;
}

// A chain of nodes.
struct Graph {
  cudaGraph_t graph;
  cudaGraphExec_t exec = nullptr;
  cudaGraphNode_t last = nullptr;

  Graph() { CHECK(cudaGraphCreate(&graph, 0)); }
  cudaError_t then(cudaGraphNodeParams &params) {
    cudaGraphNode_t node;
    cudaError_t status = cudaGraphAddNode(&node, graph, last ? &last : nullptr, nullptr, last != nullptr, &params);
    if (status == cudaSuccess) last = node;
    return status;
  }
  char *allocate(size_t bytes = 256) {
    cudaMemAllocNodeParams params = request(bytes);
    cudaGraphNode_t before = last;
    CHECK(cudaGraphAddMemAllocNode(&last, graph, before ? &before : nullptr, before != nullptr, &params));
    return (char *)params.dptr;
  }
  cudaError_t free(void *address) {
    cudaGraphNode_t node;
    cudaError_t status = cudaGraphAddMemFreeNode(&node, graph, last ? &last : nullptr, last != nullptr, address);
    if (status == cudaSuccess) last = node;
    return status;
  }
  cudaError_t embed(Graph &child, cudaGraphChildGraphNodeOwnership ownership) {
    cudaGraphNodeParams params = {};
    params.type = cudaGraphNodeTypeGraph;
    params.graph.graph = child.graph;
    params.graph.ownership = ownership;
    return then(params);
  }
  cudaError_t instantiate(unsigned long long flags = 0) { return cudaGraphInstantiate(&exec, graph, flags); }
  cudaError_t launch() {
    if (!exec) CHECK(instantiate());
    cudaError_t status = cudaGraphLaunch(exec, 0);
    CHECK(cudaDeviceSynchronize());
    return status;
  }
  void destroy() {
    if (exec) CHECK(cudaGraphExecDestroy(exec));
    CHECK(cudaGraphDestroy(graph));
  }
};

static void freedByItsOwnGraph() {
  Graph owner, other;
  char *memory = owner.allocate();
  CHECK(owner.free(memory));
  code("free node in another graph", other.free(memory));
  code("cudaFree before a launch", cudaFree(memory));
  CHECK(owner.launch());
  code("cudaFree after a launch", cudaFree(memory));
  code("cudaFreeAsync", cudaFreeAsync(memory, 0));
  cudaStream_t stream;
  cudaGraph_t captured;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  code("captured free", cudaFreeAsync(memory, stream));
  code("end of that capture", cudaStreamEndCapture(stream, &captured));
  code("relaunch", owner.launch());
}

static void freedByOtherGraphs() {
  Graph owner, first, second;
  char *memory = owner.allocate();
  code("free node in another graph", first.free(memory));
  code("again in that graph", first.free(memory));
  bool two = code("in a third graph", second.free(memory));
  code("instantiate the freeing graph", first.instantiate());
  code("launch it first", first.launch());
  code("allocate", owner.launch());
  code("free", first.launch());
  code("free again", first.launch());
  code("cudaFree", cudaFree(memory));
  code("allocate", owner.launch());
  if (two) code("free by the third graph", second.launch());
  code("cudaFree", cudaFree(memory));
  code("allocate", owner.launch());
  code("cudaFree", cudaFree(memory));
  code("free after cudaFree", first.launch());
}

static void ownFreeAfterForeignFree() {
  Graph owner, other, third;
  char *memory = owner.allocate();
  CHECK(other.free(memory));
  code("own free", owner.free(memory));
  other.destroy();
  code("own free once the other graph is gone", owner.free(memory));
  code("a third graph", third.free(memory));
}

static void foreignFreeAfterForeignFree() {
  Graph owner, other, third;
  char *memory = owner.allocate();
  CHECK(other.free(memory));
  other.destroy();
  code("free node once the other graph is gone", third.free(memory));
}

static void ownFreeAfterInstantiation() {
  Graph owner, other;
  char *memory = owner.allocate();
  CHECK(owner.launch());
  code("own free while live", owner.free(memory));
  code("free node in another graph", other.free(memory));
  code("cudaFree", cudaFree(memory));
  code("relaunch", owner.launch());
  code("cudaFree", cudaFree(memory));
}

static void ownFreeAfterEachStage() {
  for (int stage = 0; stage < 4; stage++) {
    Graph owner;
    char *memory = owner.allocate();
    CHECK(owner.instantiate());
    if (stage >= 2) CHECK(owner.launch());
    if (stage >= 2) CHECK(cudaFree(memory));
    if (stage % 2) CHECK(cudaGraphExecDestroy(owner.exec));
    const char *labels[] = {"instantiated", "its executable gone", "launched and freed", "then its executable gone"};
    code(labels[stage], owner.free(memory));
  }
  Graph moved, outer, other;
  char *memory = moved.allocate();
  CHECK(moved.free(memory));
  CHECK(outer.embed(moved, cudaGraphChildGraphOwnershipMove));
  code("freed in a child, then in its parent", outer.free(memory));
}

static void conditionals() {
  Graph outer, body, owner, plain, top;
  cudaGraphNodeParams params = {};
  params.type = cudaGraphNodeTypeConditional;
  CHECK(cudaGraphConditionalHandleCreate(&params.conditional.handle, outer.graph));
  params.conditional.size = 1;
  CHECK(outer.then(params));
  body.graph = params.conditional.phGraph_out[0];
  cudaMemAllocNodeParams allocation = request();
  cudaGraphNode_t node;
  code("allocate in a body", cudaGraphAddMemAllocNode(&node, body.graph, nullptr, 0, &allocation));
  code("free in a body", body.free(owner.allocate()));
  code("move a graph that allocates into it", body.embed(owner, cudaGraphChildGraphOwnershipMove));
  CHECK(plain.instantiate());
  code("move an instantiated graph without allocations", top.embed(plain, cudaGraphChildGraphOwnershipMove));
}

static void notGraphMemory() {
  Graph owner, other;
  char *memory = owner.allocate();
  void *plain, *pooled, *pinned, *managed;
  CHECK(cudaMalloc(&plain, 256));
  CHECK(cudaMallocAsync(&pooled, 256, 0));
  CHECK(cudaMallocHost(&pinned, 256));
  CHECK(cudaMallocManaged(&managed, 256));
  code("null", other.free(nullptr));
  code("the stack", other.free(&plain));
  code("cudaMalloc", other.free(plain));
  code("cudaMallocAsync", other.free(pooled));
  code("pinned", other.free(pinned));
  code("managed", other.free(managed));
  code("inside an allocation", owner.free(memory + 16));
  code("inside another graph's", other.free(memory + 16));
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  for (void *address : {plain, pooled, (void *)nullptr}) {
    cudaGraph_t captured;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    code("captured free", cudaFreeAsync(address, stream));
    code("end of that capture", cudaStreamEndCapture(stream, &captured));
  }
}

static void unorderedFree() {
  Graph owner;
  char *memory = owner.allocate();
  cudaGraphNode_t allocation = owner.last;
  owner.last = nullptr;
  code("free node beside its allocation", owner.free(memory));
  cudaGraphNodeParams empty = {};
  empty.type = cudaGraphNodeTypeEmpty;
  owner.last = nullptr;
  CHECK(owner.then(empty));
  code("free node after an unrelated one", owner.free(memory));
  owner.last = allocation;
  CHECK(owner.then(empty));
  code("free node after a descendant", owner.free(memory));
  if (code("instantiate", owner.instantiate())) code("launch", owner.launch());
}

static void freesOutsideGraphs() {
  Graph owner;
  char *memory = owner.allocate();
  code("cudaFree before instantiation", cudaFree(memory));
  code("cudaFreeAsync before instantiation", cudaFreeAsync(memory, 0));
  CHECK(owner.instantiate());
  code("cudaFree before a launch", cudaFree(memory));
  code("launch", owner.launch());
  code("cudaFreeHost", cudaFreeHost(memory));
  code("cudaFree inside", cudaFree(memory + 16));
  code("cudaFree", cudaFree(memory));
  code("cudaFree twice", cudaFree(memory));
  code("cudaFreeAsync after that", cudaFreeAsync(memory, 0));
  code("launch", owner.launch());
  code("cudaFreeAsync", cudaFreeAsync(memory, 0));
  code("cudaFreeAsync twice", cudaFreeAsync(memory, 0));
}

static void relaunches() {
  Graph owner, other;
  char *first = owner.allocate(), *second = owner.allocate();
  CHECK(owner.launch());
  CHECK(cudaFree(first));
  code("one of two is live", owner.launch());
  code("the other was not allocated again", cudaFree(first));
  CHECK(cudaGraphExecDestroy(owner.exec));
  code("instantiate while live", owner.instantiate());
  code("launch a new executable", owner.launch());
  code("upload", cudaGraphUpload(owner.exec, 0));
  CHECK(cudaGraphExecDestroy(owner.exec));
  CHECK(owner.instantiate(cudaGraphInstantiateFlagAutoFreeOnLaunch));
  code("auto-free", owner.launch());
  code("cudaFree", cudaFree(first));
  code("auto-free after cudaFree", owner.launch());
  CHECK(other.free(second));
  code("freeing graph", other.launch());
  code("auto-free after that", owner.launch());
  CHECK(cudaGraphExecDestroy(other.exec));
  code("auto-free on the freeing graph", other.instantiate(cudaGraphInstantiateFlagAutoFreeOnLaunch));
}

static void afterDestruction() {
  Graph live, never, late, later, kept;
  char *memory = live.allocate();
  CHECK(live.launch());
  live.destroy();
  code("free node for live memory", late.free(memory));
  code("launch", late.launch());
  code("launch again", late.launch());
  memory = never.allocate();
  CHECK(kept.free(memory));
  never.destroy();
  code("instantiate a free of memory whose graph is gone", kept.instantiate());
  if (kept.exec) code("launch", kept.launch());
  Graph gone;
  memory = gone.allocate();
  gone.destroy();
  code("free node for memory whose graph is gone", later.free(memory));
  Graph source;
  memory = source.allocate();
  CHECK(source.instantiate());
  CHECK(cudaGraphDestroy(source.graph));
  code("launch with the graph gone", source.launch());
  code("cudaFree", cudaFree(memory));
}

static void graphThatOnlyFrees() {
  Graph owner, other, parent;
  CHECK(other.free(owner.allocate()));
  cudaGraph_t clone;
  cudaGraphExec_t second;
  CHECK(other.instantiate());
  code("second executable", cudaGraphInstantiate(&second, other.graph, 0));
  code("clone", cudaGraphClone(&clone, other.graph));
  code("embed", parent.embed(other, cudaGraphChildGraphOwnershipClone));
  code("destroy the node", cudaGraphDestroyNode(other.last));
}

static void children() {
  Graph parent, child;
  CHECK(parent.embed(child, cudaGraphChildGraphOwnershipClone));
  Graph inner, owner;
  CHECK(cudaGraphChildGraphNodeGetGraph(parent.last, &inner.graph));
  cudaMemAllocNodeParams params = request();
  cudaGraphNode_t node;
  code("allocate in a child", cudaGraphAddMemAllocNode(&node, inner.graph, nullptr, 0, &params));
  code("free in a child", inner.free(owner.allocate()));

  Graph outer, moved, top;
  char *memory = moved.allocate();
  if (!code("move a graph that allocates", outer.embed(moved, cudaGraphChildGraphOwnershipMove))) return;
  code("allocate in it", cudaGraphAddMemAllocNode(&node, moved.graph, nullptr, 0, &params));
  code("free in it", moved.free(memory));
  cudaGraph_t clone;
  code("clone the parent", cudaGraphClone(&clone, outer.graph));
  code("destroy the child node", cudaGraphDestroyNode(outer.last));
  code("free in the parent", outer.free(memory));
  code("free in another graph", top.free(memory));
  code("launch", outer.launch());
  code("relaunch", outer.launch());
  cudaGraphExec_t second;
  code("second executable", cudaGraphInstantiate(&second, outer.graph, 0));
}

static void movedFree() {
  Graph outer, moved, other;
  char *memory = outer.allocate();
  CHECK(moved.free(memory));
  if (!code("move a graph that frees", outer.embed(moved, cudaGraphChildGraphOwnershipMove))) return;
  code("free in the parent too", outer.free(memory));
  code("launch", outer.launch());
  code("relaunch", outer.launch());
  Graph instantiated;
  CHECK(instantiated.free(instantiated.allocate()));
  CHECK(instantiated.instantiate());
  code("move an instantiated graph", other.embed(instantiated, cudaGraphChildGraphOwnershipMove));
}

static void update(const char *label, Graph &running, Graph &next) {
  cudaGraphExecUpdateResultInfo info = {};
  cudaError_t status = cudaGraphExecUpdate(running.exec, next.graph, &info);
  printf("  %s: %d, result %d\n", label, (int)status, (int)info.result);
  (void)cudaGetLastError();
}

static void updates() {
  Graph running, same, larger, instantiated;
  CHECK(running.free(running.allocate()));
  CHECK(same.free(same.allocate()));
  CHECK(larger.free(larger.allocate(8 << 20)));
  CHECK(instantiated.free(instantiated.allocate()));
  CHECK(instantiated.instantiate());
  CHECK(running.launch());
  update("from its own graph", running, running);
  update("from a graph with an executable", running, instantiated);
  update("from a like graph", running, same);
  code("launch", running.launch());
  cudaGraphExec_t second;
  if (code("instantiate the new source", cudaGraphInstantiate(&second, same.graph, 0))) CHECK(cudaGraphExecDestroy(second));
  if (code("instantiate the old source", cudaGraphInstantiate(&second, running.graph, 0))) CHECK(cudaGraphExecDestroy(second));
  update("from a larger allocation", running, larger);
  code("launch", running.launch());

  Graph branching[3];
  for (Graph &graph : branching) {
    cudaGraphNodeParams params = {};
    params.type = cudaGraphNodeTypeConditional;
    CHECK(cudaGraphConditionalHandleCreate(&params.conditional.handle, graph.graph));
    params.conditional.size = 1;
    CHECK(graph.then(params));
  }
  CHECK(branching[0].instantiate());
  CHECK(branching[1].instantiate());
  update("conditional, from a graph with an executable", branching[0], branching[1]);
  update("conditional, from a like graph", branching[0], branching[2]);
  code("instantiate the new source", branching[2].instantiate());
  code("instantiate the old source", cudaGraphInstantiate(&second, branching[0].graph, 0));

  Graph keeps, keepsToo;
  char *first = keeps.allocate(), *next = keepsToo.allocate();
  CHECK(keeps.launch());
  update("while its memory is live", keeps, keepsToo);
  code("launch", keeps.launch());
  code("free the old", cudaFree(first));
  code("free the new", cudaFree(next));
}

static void fixedNodes() {
  Graph owner;
  char *memory = owner.allocate();
  cudaGraphNode_t allocation = owner.last;
  CHECK(owner.free(memory));
  CHECK(owner.instantiate());
  cudaGraphNodeParams params = {};
  params.type = cudaGraphNodeTypeMemFree;
  params.free.dptr = memory;
  code("set a free node", cudaGraphNodeSetParams(owner.last, &params));
  code("set it in the executable", cudaGraphExecNodeSetParams(owner.exec, owner.last, &params));
  code("disable it", cudaGraphNodeSetEnabled(owner.exec, owner.last, 0));
  code("destroy the allocation", cudaGraphDestroyNode(allocation));
  cudaMemAllocNodeParams got;
  code("allocation of a free node", cudaGraphMemAllocNodeGetParams(owner.last, &got));
  code("address of an allocation node", cudaGraphMemFreeNodeGetParams(allocation, &got.dptr));
  cudaGraphNode_t copy;
  static char host[512];
  code("copy past its end", cudaGraphAddMemcpyNode1D(&copy, owner.graph, &allocation, 1, host, memory, 512, cudaMemcpyDeviceToHost));
}

static void arguments() {
  cudaMemAccessDesc access;
  auto attempt = [&](const char *label, auto change) {
    Graph graph;
    access = {{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtReadWrite};
    cudaMemAllocNodeParams params = request(), got;
    params.accessDescs = &access, params.accessDescCount = 1;
    change(params);
    if (code(label, cudaGraphAddMemAllocNode(&graph.last, graph.graph, nullptr, 0, &params))) {
      CHECK(cudaGraphMemAllocNodeGetParams(graph.last, &got));
      printf("    read back:");
      for (size_t i = 0; i < got.accessDescCount; i++)
        printf(" type %d id %d flags %d", got.accessDescs[i].location.type, got.accessDescs[i].location.id, got.accessDescs[i].flags);
      printf(", limit %zu\n", got.poolProps.maxSize);
    }
    graph.destroy();
  };
  using Params = cudaMemAllocNodeParams;
  attempt("plain", [](Params &) {});
  attempt("no list", [](Params &p) { p.accessDescCount = 0; });
  cudaMemAccessDesc twice[2] = {access, access};
  attempt("one device twice", [&](Params &p) { p.accessDescs = twice, p.accessDescCount = 2; });
  for (int value : {0, 1, 2, 4}) attempt("access flags", [&](Params &) { access.flags = (cudaMemAccessFlags)value; });
  for (int value : {0, 2, 3, 9}) attempt("access location", [&](Params &) { access.location.type = (cudaMemLocationType)value; });
  for (int value : {-1, 99}) attempt("access device", [&](Params &) { access.location.id = value; });
  for (int value : {0, 2, 9}) attempt("allocation type", [&](Params &p) { p.poolProps.allocType = (cudaMemAllocationType)value; });
  for (int value : {1, 2, 64}) attempt("handle types", [&](Params &p) { p.poolProps.handleTypes = (cudaMemAllocationHandleType)value; });
  for (int value : {0, 2, 3, 9}) attempt("location", [&](Params &p) { p.poolProps.location.type = (cudaMemLocationType)value; });
  for (int value : {-1, 99}) attempt("device", [&](Params &p) { p.poolProps.location.id = value; });
  attempt("limit", [](Params &p) { p.poolProps.maxSize = 1 << 30; });
  attempt("security attributes", [&](Params &p) { p.poolProps.win32SecurityAttributes = &access; });
  attempt("reserved bytes", [](Params &p) { p.poolProps.reserved[3] = 1; });
  attempt("too large", [](Params &p) { p.bytesize = (size_t)1 << 60; });
  attempt("largest size", [](Params &p) { p.bytesize = (size_t)-1; });
  unsigned long long value = 0;
  code("attribute of device 99", cudaDeviceGetGraphMemAttribute(99, cudaGraphMemAttrUsedMemHigh, &value));
  code("attribute of device -1", cudaDeviceGetGraphMemAttribute(-1, cudaGraphMemAttrUsedMemHigh, &value));
  code("set on device 99", cudaDeviceSetGraphMemAttribute(99, cudaGraphMemAttrUsedMemHigh, &value));
  code("trim device 99", cudaDeviceGraphMemTrim(99));
}

#define RUN(scenario) puts(#scenario), scenario()

int main() {
  RUN(freedByItsOwnGraph);
  RUN(freedByOtherGraphs);
  RUN(ownFreeAfterForeignFree);
  RUN(foreignFreeAfterForeignFree);
  RUN(ownFreeAfterInstantiation);
  RUN(ownFreeAfterEachStage);
  RUN(conditionals);
  RUN(notGraphMemory);
  RUN(unorderedFree);
  RUN(freesOutsideGraphs);
  RUN(relaunches);
  RUN(afterDestruction);
  RUN(graphThatOnlyFrees);
  RUN(children);
  RUN(movedFree);
  RUN(updates);
  RUN(fixedNodes);
  RUN(arguments);
}
