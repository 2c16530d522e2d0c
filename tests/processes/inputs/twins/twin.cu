#include "state.cuh"

#include <cstdio>

__constant__ int table[VALUE + 1] = {VALUE};
__managed__ int calls = 100 * VALUE;
static __device__ int own = VALUE;
template <class T> __device__ T scale = T(1000 * VALUE);

template <class T> __global__ void read(T *out) { out[0] = scale<T> + table[0]; }
__global__ void step(int *out) {
  out[1] = next_step();
  out[2] = own++ * VALUE;
  ++calls;
}

static cudaGraphExec_t instantiate(cudaStream_t stream, int *out) {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemset2DAsync(out, 8, 0, 8, 2, stream);
  read<<<1, 1, 0, stream>>>(out);
  step<<<1, 1, 0, stream>>>(out);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphDestroy(graph);
  return exec;
}

#define JOIN(name, value) name##value
#define NUMBERED(name, value) JOIN(name, value)
#define EXPORT(name) extern "C" __attribute__((visibility("default"))) auto NUMBERED(name, VALUE)

EXPORT(stream)() -> void * {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  return stream;
}

EXPORT(buffer)() -> void * {
  void *buffer;
  cudaMalloc(&buffer, 16);
  return buffer;
}

EXPORT(work)(void *stream, void *buffer) -> void {
  cudaGraphExec_t exec = instantiate((cudaStream_t)stream, (int *)buffer);
  int out[3] = {}, steps = 0;
  cudaGraphLaunch(exec, (cudaStream_t)stream);
  cudaGraphExecDestroy(exec);
  cudaMemcpy(out, buffer, sizeof out, cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(&steps, state::steps, sizeof steps);
  printf("%d: %d %d %d, steps %d, calls %d, error %d\n", VALUE, out[0], out[1], out[2], steps, calls,
         cudaGetLastError());
}

// Leaves the graph alive, and its launch and a host function queued.
EXPORT(start)(void *stream, void *buffer) -> void * {
  cudaGraphExec_t exec = instantiate((cudaStream_t)stream, (int *)buffer);
  for (int i = 0; i < 100; ++i) cudaGraphLaunch(exec, (cudaStream_t)stream);
  cudaLaunchHostFunc((cudaStream_t)stream, [](void *) { puts("the queued work ended"); }, nullptr);
  return exec;
}

EXPORT(finish)(void *stream, void *exec) -> void {
  const int launched = cudaGraphLaunch((cudaGraphExec_t)exec, (cudaStream_t)stream);
  printf("launch %d, destroy %d\n", launched, cudaGraphExecDestroy((cudaGraphExec_t)exec));
  cudaGetLastError();
}

EXPORT(reset)() -> void { cudaDeviceReset(); }
