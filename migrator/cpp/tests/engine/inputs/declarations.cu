// Kernels and variables whose declarations are hidden by macros, split over #if branches,
// or lack names; and a portable branch for SYCL that CUDA's compiler never takes.
#include <cstdio>
#include <type_traits>

#define KERNEL(name) extern "C" __global__ void name(int *out, int k)
#define PARAMETERS int *out, int k
#define PREFIXED(name) my_##name
#define LOCAL __shared__
#define TABLE static __constant__
#define ALIGNED(bytes) __align__(bytes)
#define NAME_OF(symbol) #symbol
#define WARP_KERNEL(name, value) __global__ void name(int *out, int k) { out[threadIdx.x] = value; }
#define WITH_SCALE

struct Point { int x, y; };
TABLE int squares[] = {0, 1, 4, 9};
__device__ int zeros[4] = {0}, one[1] = {1};
__device__ Point corners[][2] = {{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}};
__device__ struct { int hits; } counters;
__device__ int braced{6};
template <class T> __device__ T perType = T(3);
__constant__ char word[] = "abc";
extern __shared__ int pool[];

struct Holder {
  int zeros;
  __device__ int twice() const;
};
__device__ int Holder::twice() const { return 2 * zeros; }

KERNEL(wholeSignature) { out[threadIdx.x] = k + squares[threadIdx.x]; }

__global__ void listInMacro(PARAMETERS) { out[threadIdx.x] = k * corners[1][threadIdx.x % 2].y + zeros[threadIdx.x] + one[0]; }

__global__ void PREFIXED(pasted)(int *out, int k) {
  LOCAL ALIGNED(32) int cells[4];
  __shared__ union {
    int words[4];
    char bytes[16];
  } both;
  __shared__ struct { int first; } named;
  cells[threadIdx.x] = both.words[threadIdx.x] = k + threadIdx.x;
  if (threadIdx.x == 0) named.first = (size_t)cells % 32;
  __syncthreads();
  out[threadIdx.x] = cells[3 - threadIdx.x] + both.bytes[4] + named.first;
}

__global__ void
__launch_bounds__(32)
splitParameters(int *out,
#ifdef WITH_SCALE
                int scale,
#endif
                int k) {
#ifdef WITH_SCALE
  k *= scale;
#endif
  out[threadIdx.x] = k + braced + perType<int> + word[threadIdx.x];
}

template <class T, int, class = std::enable_if_t<std::is_integral<T>::value>>
__global__ void unnamed(T *out, const Point, int[2]) {
  int squares = 5;
  out[threadIdx.x] = squares + ::squares[2] + Holder{4}.twice() + atomicAdd(&counters.hits, 0);
}

namespace outer {
__global__ void k(int *out, int k) {
  pool[threadIdx.x] = k;
  __syncthreads();
#if defined(SYCL_LANGUAGE_VERSION)
  out[threadIdx.x] = -1;
#else
  out[threadIdx.x] = pool[3 - threadIdx.x];
#endif
}
} // namespace outer

WARP_KERNEL(fromLane, __shfl_sync(0xf, k * threadIdx.y + threadIdx.x, 3))

extern __device__ int elsewhere;
void setScale(int value) { cudaMemcpyToSymbol(perType<int>, &value, sizeof value); }
