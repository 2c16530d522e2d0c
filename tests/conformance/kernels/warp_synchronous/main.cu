// Code that leans on a warp's threads running in step: volatile shared memory without barriers,
// and shuffles and votes in kernels whose every store is guarded by a test of the index.
#include <cstdio>

__device__ void finish(volatile int *s, int t) {
  s[t] += s[t + 32];
  s[t] += s[t + 16];
  s[t] += s[t + 8];
  s[t] += s[t + 4];
  s[t] += s[t + 2];
  s[t] += s[t + 1];
}

__global__ void unrolledTail(const int *in, int *out) {
  __shared__ int s[64];
  const int t = threadIdx.x;
  s[t] = in[blockIdx.x * 64 + t];
  __syncthreads();
  if (t < 32) finish((volatile int *)s, t);
  if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void paddedScan(const int *in, int *out) {
  __shared__ volatile int s[128];
  const int t = threadIdx.x, at = 2 * t - t % 32 + 32;
  s[at - 32] = 0;
  s[at] = in[t];
  for (int d = 1; d < 32; d *= 2) s[at] = s[at] + s[at - d];
  if (t % 32 == 31) out[t / 32] = s[at];
}

__global__ void guardedShuffle(const int *in, int *out) {
  int v = in[blockIdx.x * 32 + threadIdx.x];
  for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d);
  if (threadIdx.x == 0) out[blockIdx.x] = v;
}

__global__ void guardedVote(const int *in, int *out) {
  const unsigned odd = __ballot_sync(~0u, in[blockIdx.x * 32 + threadIdx.x] & 1);
  if (threadIdx.x < 1) out[blockIdx.x] = odd;
}

__global__ void guardedCount(const int *in, int *out) {
  const int large = __syncthreads_count(in[blockIdx.x * 64 + threadIdx.x] > 40);
  if (threadIdx.x == 0) out[blockIdx.x] = large;
}

// Each warp loops a different number of times.
__global__ void unevenWarps(const int *in, int *out) {
  const int warp = threadIdx.x / 32;
  int total = 0;
  for (int round = 0; round <= 2 * warp; round++) total += __shfl_sync(~0u, in[threadIdx.x] + total, round + 1);
  if (threadIdx.x % 32 == 7) out[warp] = total;
}

// Math calls, a private array and an atomic beside a shuffle that only one warp reaches.
__global__ void busyWarp(const int *in, int *out) {
  int history[8];
  for (int i = 0; i < 8; i++) history[i] = (int)sqrtf(in[threadIdx.x + i]);
  if (threadIdx.x >= 32) {
    const int v = __shfl_xor_sync(~0u, history[in[threadIdx.x] % 8], 1);
    atomicAdd(out + threadIdx.x % 2, v);
  }
}

int main() {
  int values[128], results[7][2], *in, *out;
  for (int i = 0; i < 128; i++) values[i] = (i * i + 5 * i / 3) % 89;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof results);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof results);
  unrolledTail<<<2, 64>>>(in, out);
  paddedScan<<<1, 64>>>(in, out + 2);
  guardedShuffle<<<2, 32>>>(in, out + 4);
  guardedVote<<<2, 32>>>(in, out + 6);
  guardedCount<<<2, 64>>>(in, out + 8);
  unevenWarps<<<1, 64>>>(in, out + 10);
  busyWarp<<<1, 64>>>(in, out + 12);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  const char *labels[] = {"unrolled tail", "padded scan", "guarded shuffle", "guarded vote", "guarded count", "uneven warps", "busy warp"};
  for (int r = 0; r < 7; r++) printf("%s: %d %d\n", labels[r], results[r][0], results[r][1]);
}
