// Scales a half by a factor on the device that half cannot hold.
#include <cstdio>
#include <cublas_v2.h>

int main() {
  const float factor = 1e-8f;
  float *memory;
  cudaMalloc(&memory, 2 * sizeof factor);
  cudaMemcpy(memory, &factor, sizeof factor, cudaMemcpyHostToDevice);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  puts(cublasGetStatusName(cublasScalEx(handle, 1, memory, CUDA_R_32F, memory + 1, CUDA_R_16F, 1, CUDA_R_32F)));
}
