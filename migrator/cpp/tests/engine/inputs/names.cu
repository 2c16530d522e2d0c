/* cudaMalloc in a comment stays. */

#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include "more_kernels.cu"

namespace cg = cooperative_groups;

#if defined(__CUDACC__) && CUDART_VERSION >= 12000
#define CALL(name, ...) cuda##name(__VA_ARGS__)
#endif
#ifndef SYCL_LANGUAGE_VERSION
#define OWN(name) cuda##name
#endif
#define LOG(...) printf(__VA_ARGS__)
#define HOST_LOG(...) printf(__VA_ARGS__)
#define NAME(symbol) #symbol

#if __CUDA_ARCH__ < 350
template <class T> __device__ T __ldg(const T *address) { return *address; }
#endif

struct Launch {
  dim3 blockDim, gridDim;
  cudaError_t cudaFree(void *memory) { return ::cudaFree(memory); }
  unsigned threads() const;
};
unsigned Launch::threads() const { return blockDim.x; }

int cudaTally;

__attribute__((__noinline__)) __device__ float load(const float *from) { return __ldg(from + threadIdx.x); }

static inline __forceinline__ __device__ void say(int warpSize) { std::printf("%d\n", warpSize); }

__global__ void kernel(Launch launch, __nv_bfloat16 *out) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  LOG("%d %d\n", launch.blockDim.x, blockDim.x * warpSize);
}

void host(cudaDeviceProp properties) {
  dim3 gridDim(2), blockDim(properties.warpSize);
  CALL(Free, nullptr);
  OWN(Tally)++;
  HOST_LOG("cudaMalloc %s %d\n", NAME(cudaMalloc), cudaMemcpyKind::cudaMemcpyDefault);
  apply<<<gridDim, blockDim>>>([] __device__(int i) { printf("%d\n", i + threadIdx.x); });
}

struct NodeParams : cudaKernelNodeParams {
  NodeParams() { gridDim = blockDim = dim3(1); }
};

struct Buffer {
  ~Buffer() { cudaFree(memory); }
};

#ifndef __CUDACC__
#define __align__(bytes) alignas(bytes)
#define __forceinline__
#endif

__constant__ int scale, flags[4];
#define SCALED(x) x * scale
#define FAST(x) 2 * __expf(x)
#define WAIT_IF(c) if (c) __syncthreads();

__device__ int products(int a, Pair pair) {
  int both[] = {a * scale, a};
  if (a && flags[0]) return both[0];
  auto [scale, rest] = pair;
  return scale;
}

#define __shfl_up(v, d) __shfl_up_sync(~0u, v, d, 16)
__device__ __const__ int width = 16;
__device__ int previous(int v) { return __shfl_up(v, width); }
