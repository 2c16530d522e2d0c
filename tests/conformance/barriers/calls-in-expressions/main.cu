// Calls that wait within larger expressions, after some threads have left.
#include <cstdio>
#include <cuda_runtime.h>

// It sums in place, so what is read before a call differs from what is read after it.
__device__ int block_sum(int *tile, int count, bool waits_first = true) {
  if (waits_first) __syncthreads();
  if (threadIdx.x == 0)
    for (int i = 1; i < count; i++) tile[0] += tile[i];
  __syncthreads();
  const int sum = tile[0];
  __syncthreads();
  return sum;
}

__global__ void divides(int *out, int n) {
  __shared__ int tile[64];
  const int t = threadIdx.x;
  if (t >= n) return;
  tile[t] = t + 1;
  const float inverse = 1.f / block_sum(tile, n);
  out[t] = int(inverse * 1e6f + 0.5f);
  out[t] += tile[t] * 100000 / block_sum(tile, n);
  out[t] += block_sum(tile, n) % block_sum(tile, n / 2, false);
}

__global__ void passes_on(int *out, int n) {
  __shared__ int tile[64];
  const int t = threadIdx.x;
  if (t >= n) return;
  tile[t] = t % 3;
  atomicAdd(&out[t % 4], block_sum(tile, n));
  atomicMax(&out[8 + block_sum(tile, n) % 8], t);
}

struct Board {
  int *tile;
  __device__ Board &put(int value) {
    tile[threadIdx.x] = value;
    __syncthreads();
    return *this;
  }
  __device__ int get(int at) const { return tile[at]; }
};

__global__ void chains(int *out, int n) {
  __shared__ int tile[64];
  const int t = threadIdx.x;
  if (t >= n) return;
  Board board{tile};
  out[t] = board.put(t * t).get(n - 1 - t);
}

template <int Step> struct Scan {
  static __device__ void run(int *tile) {
    Scan<Step / 2>::run(tile);
    __syncthreads();
    const int left = threadIdx.x >= Step ? tile[threadIdx.x - Step] : 0;
    __syncthreads();
    tile[threadIdx.x] += left;
    __syncthreads();
  }
};

template <> struct Scan<0> {
  static __device__ void run(int *tile) { tile[threadIdx.x] *= 2; }
};

#define EACH_WEIGHT(X) X(1) X(2)
#define ADD(weight) out[t] += weight * tile[t / 2];

__global__ void recurses(int *out, int n) {
  __shared__ int tile[64];
  const int t = threadIdx.x;
  if (t >= n) return;
  tile[t] = t;
  Scan<32>::run(tile);
  EACH_WEIGHT(ADD)
  __syncthreads();
  tile[t] = out[t];
  __syncthreads();
  out[t] += tile[n - 1 - t];
}

int main() {
  int host[64], *out;
  cudaMalloc(&out, sizeof host);
  auto run = [&](const char *name, void (*kernel)(int *, int)) {
    cudaMemset(out, 0, sizeof host);
    kernel<<<1, 64>>>(out, 45);
    const int error = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (int value : host) hash = hash * 31 + value;
    printf("%s: error %d, first %d, hash %u\n", name, error, host[0], hash);
  };
  run("divides", divides);
  run("passes on", passes_on);
  run("chains", chains);
  run("recurses", recurses);
}
