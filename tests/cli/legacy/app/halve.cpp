// Host code that needs oneMKL only because of what it includes.
#include <cublas_v2.h>
#include <cuda_runtime.h>

extern "C" float halve(float number) {
  float *value, factor = 0.5f;
  cudaMallocHost(&value, sizeof *value);
  *value = number;
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSscal(handle, 1, &factor, value, 1);
  cudaDeviceSynchronize();
  cublasDestroy(handle);
  return *value;
}
