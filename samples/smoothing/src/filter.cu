#include "filter.h"

constexpr int kBlock = 128;

__global__ void smooth_kernel(const float *in, float *out, int n) {
  __shared__ float tile[kBlock + 2];
  int t = threadIdx.x, i = blockIdx.x * kBlock + t;
  tile[t + 1] = in[i];
  if (t == 0) tile[0] = in[(i + n - 1) % n];
  if (t == kBlock - 1) tile[kBlock + 1] = in[(i + 1) % n];
  __syncthreads();
  out[i] = (tile[t] + 2 * tile[t + 1] + tile[t + 2]) / 4;
}

void smooth(const float *in, float *out, int n, cudaStream_t stream) {
  smooth_kernel<<<n / kBlock, kBlock, 0, stream>>>(in, out, n);
}
