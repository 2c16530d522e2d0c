// Which attributes, and which of their values, a kernel node, a stream and a launch take.
#include <cuda_runtime.h>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <initializer_list>

__global__ void nothing() {}

static cudaGraphNode_t kernelNode() {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaKernelNodeParams params = {(void *)nothing, 1, 1, 0, nullptr, nullptr};
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  return node;
}

// Prints the codes of a node, a stream and a launch, and the first word that the first two give back.
static void attempt(int number, cudaLaunchAttributeValue value, bool readBack) {
  auto id = (cudaLaunchAttributeID)number;
  cudaGraphNode_t node = kernelNode();
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaLaunchAttributeValue got = {};
  cudaError_t status = cudaGraphKernelNodeSetAttribute(node, id, &value);
  printf(" %d", status);
  if (readBack && status == cudaSuccess && cudaGraphKernelNodeGetAttribute(node, id, &got) == cudaSuccess) printf("=%d", got.priority);
  printf("/%d", status = cudaStreamSetAttribute(stream, id, &value));
  if (readBack && status == cudaSuccess && cudaStreamGetAttribute(stream, id, &got) == cudaSuccess) printf("=%d", got.priority);
  cudaLaunchAttribute attribute = {};
  attribute.id = id, attribute.val = value;
  cudaLaunchConfig_t config = {1, 1, 0, stream, &attribute, 1};
  printf("/%d", cudaLaunchKernelExC(&config, (void *)nothing, nullptr));
  cudaStreamDestroy(stream);
}

static void words() {
  for (int id : {-1, 0, 2, 3, 5, 6, 8, 9, 10, 14, 15, 16, 17, 99}) {
    printf("attribute %d:", id);
    for (int word : {-100, -2, -1, 0, 1, 2, 3, 4, 5, 100, 101}) {
      cudaLaunchAttributeValue value = {};
      value.priority = word;
      attempt(id, value, id != cudaLaunchAttributeNvlinkUtilCentricScheduling);
    }
    printf("\n");
  }
}

static void windows() {
  char *memory;
  int largest;
  cudaMalloc(&memory, 4096);
  cudaDeviceGetAttribute(&largest, cudaDevAttrMaxAccessPolicyWindowSize, 0);
  auto window = [&](const char *label, auto change) {
    cudaLaunchAttributeValue value = {};
    value.accessPolicyWindow = {memory, 4096, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
    change(value.accessPolicyWindow);
    printf("%s:", label);
    attempt(cudaLaunchAttributeAccessPolicyWindow, value, false);
    printf("\n");
  };
  using Window = cudaAccessPolicyWindow;
  window("plain", [](Window &) {});
  window("null", [](Window &w) { w.base_ptr = nullptr; });
  window("largest", [&](Window &w) { w.num_bytes = largest; });
  window("too large", [&](Window &w) { w.num_bytes = largest + (size_t)1; });
  for (float ratio : {-0.1f, 0.f, 1.f, 1.1f, NAN}) window("ratio", [&](Window &w) { w.hitRatio = ratio; });
  window("empty, with a bad ratio", [](Window &w) { w.num_bytes = 0, w.hitRatio = 2; });
  for (int property : {-1, 0, 1, 2, 3}) {
    window("hit", [&](Window &w) { w.hitProp = (cudaAccessProperty)property; });
    window("miss", [&](Window &w) { w.missProp = (cudaAccessProperty)property; });
  }
}

int main() {
  words();
  windows();
}
