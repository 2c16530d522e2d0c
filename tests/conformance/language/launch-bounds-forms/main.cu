// Launch bounds, however they are spelled, limit launches, nodes, attributes and occupancy.
#include <cstdio>

#define BOUNDED(threads) __launch_bounds__(2 * (threads), 1)
#define SMALL_KERNEL __global__ void BOUNDED(16)
#define DEFINE_KERNEL(name, threads) __global__ void __launch_bounds__(threads) name(int *v) { ++*v; }
#if __CUDA_ARCH__ >= 200
#define MOST_THREADS 192
#else
#define MOST_THREADS 96
#endif

__global__ void __launch_bounds__(100) plain(int *v) { atomicAdd(v, 1); }
template <int Rows, int Columns>
__launch_bounds__(Rows * Columns, 2) __global__ void tiled(int *v) { atomicAdd(v, __shfl_sync(~0u, 1, 0)); }
__global__ void BOUNDED(24) through_macro(int *v) { ++*v; }
SMALL_KERNEL through_two(int *v) { ++*v; }
DEFINE_KERNEL(defined, 160)
__global__ void __launch_bounds__(128) declared(int *v);
__global__ void declared(int *v) { ++*v; }
__global__ void __launch_bounds__(MOST_THREADS) by_architecture(int *v) { ++*v; }

void describe(const char *name, void (*kernel)(int *), int *v) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, kernel);
  int most = attributes.maxThreadsPerBlock, grid, block, within, beyond;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, kernel);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&within, kernel, most, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&beyond, kernel, most + 32, 0);
  kernel<<<1, most>>>(v);
  int fits = cudaGetLastError();
  kernel<<<1, most + 1>>>(v);
  int too_many = cudaGetLastError();
  printf("%s: %d, suggestion fits %d, resident %d %d, launches %d %d\n", name, most, block <= most, within > 0,
         beyond > 0, fits, too_many);
}

int main() {
  int *v;
  cudaMallocManaged(&v, sizeof *v);
  describe("plain", plain, v);
  describe("tiled<2, 32>", tiled<2, 32>, v);
  describe("tiled<4, 32>", tiled<4, 32>, v);
  describe("through_macro", through_macro, v);
  describe("through_two", through_two, v);
  describe("defined", defined, v);
  describe("declared", declared, v);
  describe("by_architecture", by_architecture, v);
  cudaDeviceSynchronize();

  *v = 0;
  plain<<<1, dim3(10, 5, 2)>>>(v);
  printf("10 x 5 x 2: %d\n", cudaGetLastError());
  plain<<<1, dim3(10, 5, 3)>>>(v);
  printf("10 x 5 x 3: %d\n", cudaGetLastError());

  cudaGraph_t graph;
  cudaGraphNode_t node, refused;
  cudaGraphExec_t exec;
  cudaGraphCreate(&graph, 0);
  void *arguments[] = {&v};
  cudaKernelNodeParams fitting = {(void *)plain, dim3(1), dim3(100), 0, arguments, nullptr}, large = fitting;
  large.blockDim.x = 101;
  printf("add %d", cudaGraphAddKernelNode(&node, graph, nullptr, 0, &fitting));
  printf(" %d\n", cudaGraphAddKernelNode(&refused, graph, nullptr, 0, &large));
  printf("set %d\n", cudaGraphKernelNodeSetParams(node, &large));
  printf("instantiate %d\n", cudaGraphInstantiate(&exec, graph, 0));
  printf("set in the executable %d\n", cudaGraphExecKernelNodeSetParams(exec, node, &large));
  cudaGraphLaunch(exec, 0);
  cudaDeviceSynchronize();
  printf("threads %d\n", *v);
}
