// Every node kind, topology call and capture call of the driver API. Link with -lcuda.
#include <atomic>
#include <chrono>
#include <thread>
#include <cuda.h>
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

static CUcontext context;
static CUstream stream;
static CUdeviceptr cell;
static CUfunction digitFn;
static int result[2];

static void CUDA_CB print(void *label) { printf("%s: %d %d\n", (const char *)label, result[0], result[1]); }
static std::atomic<int> destroyed;
static void CUDA_CB destroy(void *) { destroyed++; }

static CUgraphNode addDigit(CUgraph graph, CUgraphNode after, int d) {
  void *args[] = {&cell, &d};
  CUDA_KERNEL_NODE_PARAMS p = {digitFn, 1, 1, 1, 1, 1, 1, 0, args};
  CUgraphNode node;
  CHECK(cuGraphAddKernelNode(&node, graph, &after, after ? 1 : 0, &p));
  return node;
}

static void launch(CUgraphExec exec) {
  CHECK(cuGraphLaunch(exec, stream));
  CHECK(cuStreamSynchronize(stream));
}

static void spell(const char *label, CUgraph graph) {
  CUgraphExec exec;
  int value;
  CHECK(cuGraphInstantiate(&exec, graph, 0));
  CHECK(cuMemsetD32Async(cell, 0, 1, stream));
  launch(exec);
  CHECK(cuMemcpyDtoH(&value, cell, sizeof value));
  printf("%s: %d\n", label, value);
  CHECK(cuGraphExecDestroy(exec));
}

static void nodeKinds() {
  CUgraph graph, inner, other, embedded;
  CUgraphNode fill, child, empty, copy, host, record, wait;
  CUevent first, second, got;
  CHECK(cuEventCreate(&first, CU_EVENT_DEFAULT));
  CHECK(cuEventCreate(&second, CU_EVENT_DEFAULT));
  CHECK(cuGraphCreate(&graph, 0));
  CHECK(cuGraphCreate(&inner, 0));
  CHECK(cuGraphCreate(&other, 0));
  addDigit(inner, nullptr, 2);
  addDigit(other, nullptr, 8);
  CUDA_MEMSET_NODE_PARAMS set = {cell, 0, 1, 4, 1, 1};
  CUDA_MEMCPY3D out = {};
  out.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  out.srcDevice = cell;
  out.dstMemoryType = CU_MEMORYTYPE_HOST;
  out.dstHost = result;
  out.WidthInBytes = 4;
  out.Height = out.Depth = 1;
  CUDA_HOST_NODE_PARAMS call = {print, (void *)"as added"};
  CHECK(cuGraphAddEventWaitNode(&wait, graph, nullptr, 0, first));
  CHECK(cuGraphAddMemsetNode(&fill, graph, &wait, 1, &set, context));
  CHECK(cuGraphAddChildGraphNode(&child, graph, &fill, 1, inner));
  CHECK(cuGraphAddEmptyNode(&empty, graph, &child, 1));
  CUgraphNode kernel = addDigit(graph, empty, 3);
  CHECK(cuGraphAddMemcpyNode(&copy, graph, &kernel, 1, &out, context));
  CHECK(cuGraphAddHostNode(&host, graph, &copy, 1, &call));
  CHECK(cuGraphAddEventRecordNode(&record, graph, &host, 1, second));

  CUgraphExec exec;
  CUDA_GRAPH_INSTANTIATE_PARAMS how = {CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH};
  cuuint64_t flags;
  CHECK(cuGraphInstantiateWithParams(&exec, graph, &how));
  CHECK(cuGraphExecGetFlags(exec, &flags));
  printf("instantiate result and flags: %d %d\n", (int)how.result_out, (int)flags);
  CHECK(cuGraphUpload(exec, stream));
  CHECK(cuGraphLaunch(exec, stream));
  CHECK(cuEventSynchronize(second));

  set.value = 5;
  out.dstXInBytes = 4;
  call.userData = (void *)"exec set";
  CHECK(cuGraphExecMemsetNodeSetParams(exec, fill, &set, context));
  CHECK(cuGraphExecChildGraphNodeSetParams(exec, child, other));
  out.dstPitch = 8;
  CHECK(cuGraphExecMemcpyNodeSetParams(exec, copy, &out, context));
  CHECK(cuGraphExecHostNodeSetParams(exec, host, &call));
  CHECK(cuGraphExecEventWaitNodeSetEvent(exec, wait, second));
  CHECK(cuGraphExecEventRecordNodeSetEvent(exec, record, first));
  CHECK(cuGraphLaunch(exec, stream));
  CHECK(cuEventSynchronize(first));
  unsigned enabled = 7;
  CHECK(cuGraphNodeSetEnabled(exec, kernel, 0));
  CHECK(cuGraphNodeGetEnabled(exec, kernel, &enabled));
  printf("enabled: %u\n", enabled);
  launch(exec);

  set.value = 7;
  call.userData = (void *)"graph set";
  CHECK(cuGraphMemsetNodeSetParams(fill, &set));
  CHECK(cuGraphMemcpyNodeSetParams(copy, &out));
  CHECK(cuGraphHostNodeSetParams(host, &call));
  CHECK(cuGraphEventWaitNodeSetEvent(wait, second));
  CHECK(cuGraphEventRecordNodeSetEvent(record, first));
  set = {}, out = {}, call = {};
  CHECK(cuGraphMemsetNodeGetParams(fill, &set));
  CHECK(cuGraphMemcpyNodeGetParams(copy, &out));
  CHECK(cuGraphHostNodeGetParams(host, &call));
  printf("memset: %u %u %zu\n", set.value, set.elementSize, set.width);
  printf("memcpy: types %d %d, pointers %d %d, x %zu, width %zu\n", (int)out.srcMemoryType, (int)out.dstMemoryType,
         out.srcDevice == cell, out.dstHost == result, out.dstXInBytes, out.WidthInBytes);
  printf("host: %s\n", (const char *)call.userData);
  cudaMemcpy3DParms seen;
  CHECK(cudaGraphMemcpyNodeGetParams(copy, &seen));
  printf("as the runtime sees the copy: kind %d\n", (int)seen.kind);
  CHECK(cuGraphEventWaitNodeGetEvent(wait, &got));
  printf("wait event: %d\n", got == second);
  CHECK(cuGraphEventRecordNodeGetEvent(record, &got));
  printf("record event: %d\n", got == first);
  CHECK(cuGraphChildGraphNodeGetGraph(child, &embedded));
  code("destroy an embedded graph", cuGraphDestroy(embedded));
  CUgraphExec refused;
  code("instantiate an embedded graph", cuGraphInstantiate(&refused, embedded, 0));
  spell("whole graph", graph);

  CUkernelNodeAttrValue value = {};
  value.priority = -1;
  CUgraphNode twin = addDigit(graph, record, 0);
  CHECK(cuGraphKernelNodeSetAttribute(kernel, CU_KERNEL_NODE_ATTRIBUTE_PRIORITY, &value));
  CHECK(cuGraphKernelNodeCopyAttributes(twin, kernel));
  value.priority = 0;
  CHECK(cuGraphKernelNodeGetAttribute(twin, CU_KERNEL_NODE_ATTRIBUTE_PRIORITY, &value));
  printf("copied priority: %d\n", value.priority);

  char path[] = "/tmp/node-kinds-XXXXXX", word[16] = "";
  FILE *file = fdopen(mkstemp(path), "r");
  CHECK(cuGraphDebugDotPrint(graph, path, CU_GRAPH_DEBUG_DOT_FLAGS_VERBOSE));
  if (fscanf(file, "%15s", word) == 1) printf("drawing starts with: %s\n", word);
  fclose(file);
  remove(path);
  code("drawing into a missing folder", cuGraphDebugDotPrint(graph, "/missing/folder/graph.dot", 0));
  CHECK(cuGraphExecDestroy(exec));
  for (CUgraph g : {graph, inner, other}) CHECK(cuGraphDestroy(g));
}

static void topology() {
  CUgraph graph, clone;
  CUgraphNode found, list[4];
  CHECK(cuGraphCreate(&graph, 0));
  CUgraphNode a = addDigit(graph, nullptr, 1), b = addDigit(graph, a, 2), c = addDigit(graph, b, 3);
  CHECK(cuGraphRemoveDependencies(graph, &a, &b, nullptr, 1));
  CHECK(cuGraphAddDependencies(graph, &c, &a, nullptr, 1));
  spell("reordered", graph);
  size_t count = 4;
  CHECK(cuGraphNodeGetDependencies(a, list, nullptr, &count));
  printf("dependencies: %zu %d\n", count, list[0] == c);
  count = 4;
  CHECK(cuGraphNodeGetDependentNodes(b, list, nullptr, &count));
  printf("dependents: %zu %d\n", count, list[0] == c);
  CHECK(cuGraphClone(&clone, graph));
  CHECK(cuGraphNodeFindInClone(&found, b, clone));
  CHECK(cuGraphDestroyNode(found));
  spell("clone without its first node", clone);

  CUuserObject object;
  CHECK(cuUserObjectCreate(&object, nullptr, destroy, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC));
  CHECK(cuUserObjectRetain(object, 1));
  CHECK(cuGraphRetainUserObject(clone, object, 1, CU_GRAPH_USER_OBJECT_MOVE));
  CHECK(cuUserObjectRelease(object, 1));
  printf("destroyed while the graph holds it: %d\n", destroyed.load());
  CHECK(cuGraphReleaseUserObject(clone, object, 1));
  for (int i = 0; i < 1000 && !destroyed; i++) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  printf("destroyed afterwards: %d\n", destroyed.load());

  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  CHECK(cuThreadExchangeStreamCaptureMode(&mode));
  printf("earlier mode: %d\n", (int)mode);
  CHECK(cuThreadExchangeStreamCaptureMode(&mode));
  CHECK(cuStreamBeginCaptureToGraph(stream, graph, &b, nullptr, 1, CU_STREAM_CAPTURE_MODE_GLOBAL));
  CHECK(cuStreamUpdateCaptureDependencies(stream, &a, nullptr, 1, CU_STREAM_ADD_CAPTURE_DEPENDENCIES));
  CUstreamCaptureStatus status;
  cuuint64_t id;
  CUgraph capturing;
  const CUgraphNode *dependencies;
  CHECK(cuStreamGetCaptureInfo(stream, &status, &id, &capturing, &dependencies, nullptr, &count));
  printf("capture info: %d %d %zu\n", (int)status, capturing == graph, count);
  code("destroy the graph under capture", cuGraphDestroy(graph));
  digit<<<1, 1, 0, stream>>>((int *)cell, 4);
  CHECK(cuStreamEndCapture(stream, &capturing));
  spell("captured onto the end", graph);
  CHECK(cuGraphDestroy(graph));
  CHECK(cuGraphDestroy(clone));
}

static void genericAndMemory() {
  CUgraph graph;
  CUgraphNode chooser, branch, body, alloc, freeing;
  CUgraphConditionalHandle handle;
  CHECK(cuGraphCreate(&graph, 0));
  CHECK(cuGraphConditionalHandleCreate(&handle, graph, context, 0, CU_GRAPH_COND_ASSIGN_DEFAULT));
  unsigned pick = 1;
  int d = 6;
  void *args[] = {&handle, &pick}, *digitArgs[] = {&cell, &d};
  CUgraphNodeParams kernel = {CU_GRAPH_NODE_TYPE_KERNEL}, conditional = {CU_GRAPH_NODE_TYPE_CONDITIONAL};
  CHECK(cudaGetFuncBySymbol(&kernel.kernel.func, (const void *)choose));
  kernel.kernel.gridDimX = kernel.kernel.gridDimY = kernel.kernel.gridDimZ = 1;
  kernel.kernel.blockDimX = kernel.kernel.blockDimY = kernel.kernel.blockDimZ = 1;
  kernel.kernel.kernelParams = args;
  CHECK(cuGraphAddNode(&chooser, graph, nullptr, nullptr, 0, &kernel));
  conditional.conditional = {handle, CU_GRAPH_COND_TYPE_IF, 1, nullptr, context};
  CHECK(cuGraphAddNode(&branch, graph, &chooser, nullptr, 1, &conditional));
  body = addDigit(conditional.conditional.phGraph_out[0], nullptr, 5);
  spell("branch taken", graph);
  kernel.kernel.func = digitFn;
  kernel.kernel.kernelParams = digitArgs;
  CHECK(cuGraphNodeSetParams(body, &kernel));
  CUgraphExec exec;
  CHECK(cuGraphInstantiate(&exec, graph, 0));
  launch(exec);
  d = 7;
  CHECK(cuGraphExecNodeSetParams(exec, body, &kernel));
  launch(exec);
  CHECK(cuMemcpyDtoH(&d, cell, sizeof d));
  printf("generic set, then exec set: %d\n", d);
  CHECK(cuGraphExecDestroy(exec));
  CHECK(cuGraphDestroy(graph));

  CUDA_MEM_ALLOC_NODE_PARAMS params = {}, got;
  params.poolProps.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  params.poolProps.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  params.bytesize = 64 << 20;
  CUdeviceptr freed;
  CHECK(cuGraphCreate(&graph, 0));
  CHECK(cuGraphAddMemAllocNode(&alloc, graph, nullptr, 0, &params));
  CHECK(cuGraphAddMemFreeNode(&freeing, graph, &alloc, 1, params.dptr));
  CHECK(cuGraphMemAllocNodeGetParams(alloc, &got));
  CHECK(cuGraphMemFreeNodeGetParams(freeing, &freed));
  printf("allocation: %zu %d %d\n", got.bytesize, got.dptr == params.dptr, freed == params.dptr);
  auto used = [](const char *label) {
    cuuint64_t now, high;
    CHECK(cuDeviceGetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_USED_MEM_CURRENT, &now));
    CHECK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &high));
    printf("%s: used %d MiB, high %d MiB\n", label, (int)(now >> 20), (int)(high >> 20));
  };
  used("before the launch");
  spell("allocating graph", graph);
  used("after the launch");
  CHECK(cuGraphDestroy(graph));
  CHECK(cuDeviceGraphMemTrim(0));
  used("after trimming");
  cuuint64_t amount = 5;
  code("set the high mark to 5", cuDeviceSetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_USED_MEM_HIGH, &amount));
  amount = 0;
  code("set the current amount", cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &amount));
  CHECK(cuDeviceSetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_USED_MEM_HIGH, &amount));
  CHECK(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrReservedMemHigh, &amount));
  used("after resetting");
  CHECK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemHigh, &amount));
  printf("reserved high: %d\n", (int)amount);
}

int main() {
  CHECK(cudaSetDevice(0));
  CHECK(cuCtxGetCurrent(&context));
  CHECK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
  CHECK(cuMemAlloc(&cell, sizeof(int)));
  CHECK(cudaGetFuncBySymbol(&digitFn, (const void *)digit));
  nodeKinds();
  topology();
  genericAndMemory();
  return 0;
}
