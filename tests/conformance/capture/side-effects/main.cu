// Calls beside a capture of a non-blocking stream, and what ends a capture early.
#include <functional>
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

static int *cell;
static cudaStream_t stream, other;

static void probe(const char *label, std::function<cudaError_t(cudaGraph_t)> call) {
  printf("%s:", label);
  for (cudaStreamCaptureMode mode : {cudaStreamCaptureModeGlobal, cudaStreamCaptureModeRelaxed}) {
    cudaStreamCaptureStatus status;
    cudaGraph_t graph;
    size_t nodes = 0;
    CHECK(cudaStreamBeginCapture(stream, mode));
    digit<<<1, 1, 0, stream>>>(cell, 1);
    CHECK(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph));
    int result = call(graph);
    int end = cudaStreamEndCapture(stream, &graph);
    (void)cudaGetLastError();
    if (!end) {
      CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
      CHECK(cudaGraphDestroy(graph));
    }
    printf(" | call %d end %d nodes %zu", result, end, nodes);
  }
  printf("\n");
}

int main() {
  int host = 0;
  cudaEvent_t event;
  cudaGraphExec_t exec;
  cudaGraph_t graph;
  CHECK(cudaMalloc(&cell, 64));
  CHECK(cudaMemset(cell, 0, 64));
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  CHECK(cudaEventCreate(&event));
  digit<<<1, 1, 0, other>>>(cell, 1);
  CHECK(cudaEventRecord(event, other));
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  CHECK(cudaDeviceSynchronize());

  using G = cudaGraph_t;
  probe("synchronize another stream", [](G) { return cudaStreamSynchronize(other); });
  probe("query another stream", [](G) { return cudaStreamQuery(other); });
  probe("synchronize an outside event", [&](G) { return cudaEventSynchronize(event); });
  probe("synchronize the device", [](G) { return cudaDeviceSynchronize(); });
  probe("synchronous memcpy", [&](G) { return cudaMemcpy(&host, cell, 4, cudaMemcpyDeviceToHost); });
  probe("synchronous memset", [](G) { return cudaMemset(cell, 0, 4); });
  probe("free null", [](G) { return cudaFree(nullptr); });
  probe("allocate on another stream", [](G) {
    void *ptr;
    cudaError_t status = cudaMallocAsync(&ptr, 64, other);
    return status ? status : cudaFreeAsync(ptr, other);
  });
  probe("copy nothing", [&](G) { return cudaMemcpyAsync(cell, &host, 0, cudaMemcpyHostToDevice, stream); });
  probe("fill nothing", [](G) { return cudaMemsetAsync(cell, 0, 0, stream); });
  probe("copy to null", [&](G) { return cudaMemcpyAsync(nullptr, &host, 4, cudaMemcpyHostToDevice, stream); });
  probe("3D fill", [](G) { return cudaMemset3DAsync(make_cudaPitchedPtr(cell, 8, 8, 2), 0, make_cudaExtent(4, 2, 2), stream); });
  probe("wait on an event never recorded", [](G) {
    cudaEvent_t fresh;
    CHECK(cudaEventCreate(&fresh));
    return cudaStreamWaitEvent(stream, fresh, 0);
  });
  probe("upload a graph", [&](G) { return cudaGraphUpload(exec, stream); });
  probe("instantiate the graph under capture", [](G g) {
    cudaGraphExec_t early;
    return cudaGraphInstantiate(&early, g, 0);
  });
  probe("clone it", [](G g) {
    cudaGraph_t clone;
    return cudaGraphClone(&clone, g);
  });
  probe("destroy one of its nodes", [](G g) {
    cudaGraphNode_t node;
    size_t one = 1;
    CHECK(cudaGraphGetNodes(g, &node, &one));
    return cudaGraphDestroyNode(node);
  });
  probe("capture into it twice", [](G g) {
    cudaError_t status = cudaStreamBeginCaptureToGraph(other, g, nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed);
    if (!status) cudaStreamEndCapture(other, &g);
    return status;
  });
  for (int join = 0; join < 2; join++)
    probe(join ? "destroy a joined stream" : "destroy an unjoined stream", [&](G) {
      cudaStream_t side;
      cudaEvent_t link;
      CHECK(cudaStreamCreate(&side));
      CHECK(cudaEventCreate(&link));
      CHECK(cudaEventRecord(link, stream));
      CHECK(cudaStreamWaitEvent(side, link, 0));
      digit<<<1, 1, 0, side>>>(cell, 2);
      CHECK(cudaEventRecord(link, side));
      if (join) CHECK(cudaStreamWaitEvent(stream, link, 0));
      CHECK(cudaEventDestroy(link));
      return cudaStreamDestroy(side);
    });

  CHECK(cudaStreamBeginCapture(other, cudaStreamCaptureModeGlobal));
  code("destroy the capturing stream", cudaStreamDestroy(other));
  void *ptr;
  code("allocate afterwards", cudaMalloc(&ptr, 64));
  return 0;
}
