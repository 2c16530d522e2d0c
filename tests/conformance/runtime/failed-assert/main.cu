// A kernel's assertion fails in a stream: what runs after it, and which calls give its error.
#undef NDEBUG
#include <cuda_runtime.h>
#include <cassert>
#include <cstdio>

__device__ int checked(int index) {
  assert(index < 2);
  return index;
}
__global__ void fill(int *out) { out[checked(threadIdx.x)] = 1; }
__device__ int variable;

static void show(const char *label, cudaError_t status) { printf("%s: %d\n", label, (int)status); }

int main() {
  int *device, number;
  size_t size;
  cudaStream_t stream, other;
  cudaEvent_t before, after;
  cudaGraph_t graph, second;
  cudaGraphExec_t exec, unused;
  cudaGraphNode_t node;
  cudaMalloc(&device, 64);
  cudaStreamCreate(&stream), cudaStreamCreate(&other);
  cudaEventCreate(&before), cudaEventCreate(&after);
  cudaGraphCreate(&graph, 0);
  cudaGraphInstantiate(&exec, graph, 0);
  fill<<<1, 2, 0, stream>>>(device);
  cudaEventRecord(before, stream);
  show("StreamSynchronize", cudaStreamSynchronize(stream));

  // The gate keeps the kernel from failing before all is queued.
  static volatile bool queued = false;
  static volatile int called = 0, status = -1;
  cudaLaunchHostFunc(stream, [](void *) { while (!queued) {} }, nullptr);
  fill<<<1, 4, 0, stream>>>(device);
  cudaLaunchHostFunc(stream, [](void *) { called = 1; }, nullptr);
  cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t given, void *) { status = given; }, nullptr, 0);
  cudaEventRecord(after, stream);
  queued = true;
  show("EventSynchronize", cudaEventSynchronize(after));
  while (status < 0) {}
  printf("host function called: %d, callback's status: %d\n", called, status);
  show("GetLastError", cudaGetLastError());
  show("GetLastError", cudaGetLastError());

  show("StreamSynchronize", cudaStreamSynchronize(other));
  show("StreamQuery", cudaStreamQuery(other));
  show("EventQuery", cudaEventQuery(before));
  show("EventRecord", cudaEventRecord(before));
  show("StreamWaitEvent", cudaStreamWaitEvent(other, before));
  show("MemGetInfo", cudaMemGetInfo(&size, &size));
  show("DeviceGetLimit", cudaDeviceGetLimit(&size, cudaLimitStackSize));
  show("Memset", cudaMemset(device, 0, 4));
  show("MemcpyToSymbol", cudaMemcpyToSymbol(variable, &number, 4));
  show("StreamBeginCapture", cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  show("GraphInstantiate", cudaGraphInstantiate(&unused, graph, 0));
  show("GraphLaunch", cudaGraphLaunch(exec, stream));
  show("EventDestroy", cudaEventDestroy(before));
  show("StreamDestroy", cudaStreamDestroy(stream));
  show("Free", cudaFree(device));
  show("Malloc", cudaMalloc(&device, 4));
  show("StreamCreate", cudaStreamCreate(&other));
  show("EventCreate", cudaEventCreate(&after));
  fill<<<1, 1>>>(device);
  show("GetLastError", cudaGetLastError());

  cudaDeviceProp properties;
  cudaPointerAttributes attributes;
  show("GetDevice", cudaGetDevice(&number));
  show("GetDeviceCount", cudaGetDeviceCount(&number));
  show("SetDevice", cudaSetDevice(0));
  show("GetDeviceProperties", cudaGetDeviceProperties(&properties, 0));
  show("PointerGetAttributes", cudaPointerGetAttributes(&attributes, &number));
  show("GraphCreate", cudaGraphCreate(&second, 0));
  show("GraphAddEmptyNode", cudaGraphAddEmptyNode(&node, graph, nullptr, 0));
  show("GraphExecDestroy", cudaGraphExecDestroy(exec));
  show("GraphDestroy", cudaGraphDestroy(graph));
  show("DeviceReset", cudaDeviceReset());
}
