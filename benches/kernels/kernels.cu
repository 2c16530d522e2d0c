#include "kernels.h"

__global__ void saxpy(float a, const float *x, const float *y, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = a * x[i] + y[i];
}

__global__ void stencil(const float *in, float *out, int edge) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= edge - 1 || y >= edge - 1)
    return;
  const int i = y * edge + x;
  out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - edge] + in[i + edge]);
}

__global__ void product(const float *a, const float *b, float *out, int edge) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int tx = threadIdx.x, ty = threadIdx.y;
  const int column = blockIdx.x * tile + tx, row = blockIdx.y * tile + ty;
  float sum = 0;
  for (int start = 0; start < edge; start += tile) {
    a_tile[ty][tx] = a[row * edge + start + tx];
    b_tile[ty][tx] = b[(start + ty) * edge + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k)
      sum += a_tile[ty][k] * b_tile[k][tx];
    __syncthreads();
  }
  out[row * edge + column] = sum;
}

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_down_sync(0xffffffff, value, distance);
  return value;
}

__global__ void reduce(const float *in, float *block_sums, int n) {
  __shared__ float warp_sums[block / 32];
  const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  float sum = warp_sum(i < n ? in[i] : 0);
  if (t % 32 == 0)
    warp_sums[t / 32] = sum;
  __syncthreads();
  if (t < 32) {
    sum = warp_sum(t < block / 32 ? warp_sums[t] : 0);
    if (t == 0)
      block_sums[blockIdx.x] = sum;
  }
}

__global__ void intrinsics(const float *in, float *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = in[i] + 1;
  out[i] = __expf(-x) * __sinf(x) + __logf(x) * __cosf(x);
}

const Kernels cuda_kernels = {
    [](float a, const float *x, const float *y, float *out, int n) {
      saxpy<<<n / block, block>>>(a, x, y, out, n);
    },
    [](const float *in, float *out, int edge) {
      stencil<<<dim3(edge / tile, edge / tile), dim3(tile, tile)>>>(in, out, edge);
    },
    [](const float *a, const float *b, float *out, int edge) {
      product<<<dim3(edge / tile, edge / tile), dim3(tile, tile)>>>(a, b, out, edge);
    },
    [](const float *in, float *block_sums, int n) {
      reduce<<<n / block, block>>>(in, block_sums, n);
    },
    [](const float *in, float *out, int n) { intrinsics<<<n / block, block>>>(in, out); }};
