// Rotates an image of 2048 x 2048 floats with a bilinear filter, and prints the time of one pass.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

constexpr int SIDE = 2048, PASSES = 50;

__global__ void rotate(cudaTextureObject_t image, float *out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float u = x / float(SIDE) - 0.5f, v = y / float(SIDE) - 0.5f;
  out[y * SIDE + x] = tex2D<float>(image, 0.875f * u - 0.5f * v + 0.5f, 0.875f * v + 0.5f * u + 0.5f);
}

int main() {
  std::vector<float> pixels(SIDE * SIDE);
  for (size_t i = 0; i < pixels.size(); i++) pixels[i] = i % 251;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc res = {};
  cudaMallocArray(&res.res.array.array, &format, SIDE, SIDE);
  cudaMemcpy2DToArray(res.res.array.array, 0, 0, pixels.data(), 4 * SIDE, 4 * SIDE, SIDE, cudaMemcpyHostToDevice);
  cudaTextureDesc desc = {};
  desc.filterMode = cudaFilterModeLinear;
  desc.normalizedCoords = 1;
  cudaTextureObject_t image;
  cudaCreateTextureObject(&image, &res, &desc, nullptr);
  float *out, milliseconds;
  cudaMalloc(&out, 4 * pixels.size());
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  for (int pass = -5; pass < PASSES; pass++) {
    if (pass == 0) cudaEventRecord(start);
    rotate<<<dim3(SIDE / 32, SIDE / 8), dim3(32, 8)>>>(image, out);
  }
  cudaEventRecord(end);
  cudaMemcpy(pixels.data(), out, 4 * pixels.size(), cudaMemcpyDeviceToHost);
  cudaEventElapsedTime(&milliseconds, start, end);
  double sum = 0;
  for (float value : pixels) sum += value;
  printf("sum %.4f, %.1f us\n", sum, 1000 * milliseconds / PASSES);
}
