// Shows what the runtime does where CUDA has no say. The first argument chooses what to show.
#include <cuda.h>
#include <cuda_runtime.h>
#include <graphshift/sycl.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <string>
#include <thread>
#include <vector>

#define CHECK(call)                                     \
  do {                                                  \
    if (int status = (int)(call)) {                     \
      printf("line %d failed: %d\n", __LINE__, status); \
      exit(1);                                          \
    }                                                   \
  } while (0)

extern "C" void oldSignaturesFromC(void);
void relay();

__device__ int counter = 40;

__global__ void digit(int *cell, int d) { *cell = *cell * 10 + d; }
__global__ void count(int *cell) { *cell = ++counter; }
__global__ void farewell() { printf("the kernel ran\n"); }

struct Table {
  int entries[30];
};

// 128 bytes of arguments, and a local accessor.
__global__ void staged(Table table, int *cell) {
  extern __shared__ int tile[];
  tile[0] = table.entries[29];
  *cell = tile[0];
}

static int *managedZero() {
  int *cell;
  CHECK(cudaMallocManaged(&cell, sizeof(int)));
  *cell = 0;
  return cell;
}

static cudaKernelNodeParams digitParams(void **args) { return {(void *)digit, dim3(1), dim3(1), 0, args, nullptr}; }

static cudaGraph_t twoDigits(int *cell, cudaGraphNode_t *nodes) {
  cudaGraph_t graph;
  int d;
  void *args[] = {&cell, &d};
  const cudaKernelNodeParams params = digitParams(args);
  CHECK(cudaGraphCreate(&graph, 0));
  for (d = 1; d <= 2; d++) CHECK(cudaGraphAddKernelNode(&nodes[d - 1], graph, nodes, d - 1, &params));
  return graph;
}

static bool adapterIsLoaded() {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);)
    if (line.find("libur_adapter") != line.npos) return true;
  return false;
}

static void startUp() {
  cudaGraphNode_t nodes[2];
  cudaGraph_t graph = twoDigits(nullptr, nodes), clone;
  cudaGraphExec_t exec;
  CHECK(cudaGraphClone(&clone, graph));
  CHECK(cudaGraphDestroyNode(nodes[1]));
  CHECK(cudaGraphInstantiate(&exec, clone, 0));
  CHECK(cudaGraphDebugDotPrint(clone, "/dev/null", cudaGraphDebugDotFlagsVerbose));
  printf("started after building: %d\n", adapterIsLoaded());
  int devices = -1;
  printf("upload: %d\n", (int)cudaGraphUpload(exec, 0));
  printf("count: %d\n", (int)cudaGetDeviceCount(&devices));
  if (devices) printf("started after the upload: %d\n", adapterIsLoaded());
}

static void twoDevices() {
  int devices, current, *cell = managedZero(), d = 5;
  cudaGraphNode_t nodes[2];
  cudaGraphExec_t exec;
  CHECK(cudaGetDeviceCount(&devices));
  CHECK(cudaGraphInstantiate(&exec, twoDigits(cell, nodes), 0));
  void *args[] = {&cell, &d};
  const cudaKernelNodeParams params = digitParams(args);
  for (int launch = 0; launch < 4; launch++) {
    if (launch == 2) CHECK(cudaGraphExecKernelNodeSetParams(exec, nodes[1], &params));
    CHECK(cudaSetDevice(launch % 2));
    CHECK(cudaGraphLaunch(exec, 0));
  }
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaGetDevice(&current));
  printf("device %d of %d: %d\n", current, devices, *cell);
}

static void twoContexts() {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t exec;
  const cudaKernelNodeParams params = {(void *)farewell, dim3(1), dim3(1), 0, nullptr, nullptr};
  CHECK(cudaGraphCreate(&graph, 0));
  CHECK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params));
  CHECK(cudaGraphAddKernelNode(&node, graph, &node, 1, &params));
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  const sycl::device device = gs::get_queue().get_device();
  sycl::queue apart(sycl::context(device), device);
  for (int round = 0; round < 2; round++) {
    CHECK(cudaGraphLaunch(exec, 0));
    CHECK(gs::launch_graph(exec, apart));
  }
  apart.wait();
}

static void arguments() {
  int *cell = managedZero();
  Table table = {};
  table.entries[29] = 7;
  staged<<<1, 1, 4>>>(table, cell);
  CHECK(cudaDeviceSynchronize());
  printf("result: %d\n", *cell);
}

static void failures() {
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  const auto throwLater = [](sycl::handler &handler) { handler.host_task([] { throw std::runtime_error("thrown later"); }); };
  const auto refused = [](sycl::queue &queue) { queue.parallel_for(sycl::nd_range<1>(1 << 20, 1 << 20), [](sycl::nd_item<1>) {}); };
  printf("submit: %d\n", (int)gs::submit(stream, throwLater));
  printf("synchronize: %d\n", (int)cudaStreamSynchronize(stream));
  printf("oversized group: %d\n", (int)gs::submit(stream, refused, "huge"));
  // It fails as a kernel with doubles does on a device without them.
  const auto lacking = [](sycl::handler &handler) { handler.single_task([]() [[sycl::device_has(sycl::aspect::custom)]] {}); };
  printf("missing aspect: %d\n", (int)gs::submit(stream, lacking, "exotic"));
  printf("shared memory: %d\n", (int)cudaFuncSetAttribute(staged, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 30));
  printf("afterwards: %d\n", (int)cudaStreamSynchronize(stream));
}

static struct UsesTheDeviceLast {
  bool armed = false;
  ~UsesTheDeviceLast() {
    if (armed) printf("in a global destructor: %d\n", (int)cudaFree(nullptr));
  }
} last;

static void leave() {
  last.armed = true;
  farewell<<<1, 1>>>();
}

static void threads() {
  std::vector<std::thread> all;
  int results[8];
  for (int thread = 0; thread < 8; thread++)
    all.emplace_back([&results, thread] {
      int *cell = managedZero(), d = thread;
      void *args[] = {&cell, &d};
      const cudaKernelNodeParams params = digitParams(args);
      results[thread] = 0;
      for (int round = 0; round < 200; round++) {
        cudaGraphNode_t nodes[2];
        cudaGraph_t graph = twoDigits(cell, nodes);
        cudaGraphExec_t exec;
        CHECK(cudaGraphInstantiate(&exec, graph, 0));
        CHECK(cudaMemsetAsync(cell, 0, sizeof(int), cudaStreamPerThread));
        CHECK(cudaGraphLaunch(exec, cudaStreamPerThread));
        CHECK(cudaGraphExecKernelNodeSetParams(exec, nodes[1], &params));
        CHECK(cudaGraphLaunch(exec, cudaStreamPerThread));
        CHECK(cudaGraphExecDestroy(exec));
        CHECK(cudaGraphDestroy(graph));
        CHECK(cudaStreamSynchronize(cudaStreamPerThread));
        results[thread] += *cell == 1210 + thread;
      }
    });
  for (int thread = 0; thread < 8; thread++) {
    all[thread].join();
    printf("%d ", results[thread]);
  }
}

// A host function holds back a kernel while a graph of the same kernel is first launched.
static void gate() {
  static std::atomic<bool> open{false};
  int *cell = managedZero();
  cudaGraphNode_t nodes[2];
  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, twoDigits(cell, nodes), 0));
  CHECK(cudaLaunchHostFunc(0, [](void *) { while (!open) std::this_thread::yield(); }, nullptr));
  digit<<<1, 1>>>(cell, 9);
  CHECK(cudaGraphLaunch(exec, 0));
  open = true;
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaGraphLaunch(exec, 0));
  CHECK(cudaDeviceSynchronize());
  printf("result: %d\n", *cell);
}

// Each turn is captured anew, and the last has one more kernel.
static void recapture() {
  int *cell = managedZero();
  cudaStream_t stream;
  cudaGraphExec_t exec;
  CHECK(cudaStreamCreate(&stream));
  for (int turn = 1; turn <= 5; ++turn) {
    cudaGraph_t graph;
    cudaGraphExecUpdateResultInfo result;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int node = 0; node < (turn < 5 ? 2 : 3); ++node) digit<<<1, 1, 0, stream>>>(cell, turn);
    CHECK(cudaStreamEndCapture(stream, &graph));
    if (turn == 1) CHECK(cudaGraphInstantiate(&exec, graph, 0));
    else if (cudaGraphExecUpdate(exec, graph, &result) != cudaSuccess) break;
    CHECK(cudaGraphLaunch(exec, stream));
  }
  CHECK(cudaStreamSynchronize(stream));
  printf("result: %d\n", *cell);
}

static void fresh() {
  int dirty = 0;
  for (int round = 0; round < 30; round++) {
    int *memory, value;
    CHECK(round % 3 == 0 ? cudaMalloc(&memory, 4) : round % 3 == 1 ? cudaMallocManaged(&memory, 4) : cudaMallocHost(&memory, 4));
    CHECK(cudaMemcpy(&value, memory, 4, cudaMemcpyDefault));
    dirty += value != 0;
    CHECK(cudaMemset(memory, 0xff, 4));
    CHECK(round % 3 == 2 ? cudaFreeHost(memory) : cudaFree(memory));
  }
  printf("not zero: %d\n", dirty);
}

static void tallRows() {
  const int rows = 70001;
  int *from, *to, right = 0;
  CHECK(cudaMallocManaged(&from, rows * 8));
  CHECK(cudaMallocManaged(&to, rows * 12));
  CHECK(cudaMemset2D(from, 8, 1, 4, rows));
  CHECK(cudaMemcpy2D(to + 1, 12, from, 8, 8, rows, cudaMemcpyDefault));
  for (int row = 0; row < rows; row++) right += to[3 * row] == 0 && to[3 * row + 1] == 0x01010101 && to[3 * row + 2] == 0;
  printf("rows: %d\n", right);
}

static void module() {
  CUmodule module;
  CUfunction function;
  CUdeviceptr address;
  size_t bytes;
  int *cell = managedZero(), value = 0;
  void *args[] = {&cell};
  CHECK(cuModuleLoad(&module, "kernels.ptx"));
  CHECK(cuModuleGetFunction(&function, module, "count"));
  CHECK(cuModuleGetGlobal(&address, &bytes, module, "counter"));
  CHECK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, args, nullptr));
  CHECK(cuMemcpyDtoH(&value, address, bytes));
  printf("by name: %d %d\n", *cell, value);
}

int main(int, char **argv) {
  const std::map<std::string, void (*)()> shows = {
      {"start-up", startUp}, {"two-devices", twoDevices}, {"two-contexts", twoContexts}, {"arguments", arguments},
      {"failures", failures}, {"leave", leave}, {"threads", threads}, {"module", module}, {"gate", gate},
      {"recapture", recapture}, {"fresh", fresh}, {"tall-rows", tallRows}, {"relay", relay}, {"c", oldSignaturesFromC}};
  shows.at(argv[1])();
}
