#include <cublas_v2.h>

__global__ void count(float *values) { values[threadIdx.x] = threadIdx.x + 1; }

float sum_of_squares(int n) {
  float *values, sum = 0;
  cudaMalloc(&values, n * sizeof(float));
  count<<<1, n>>>(values);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSdot(handle, n, values, 1, values, 1, &sum);
  cublasDestroy(handle);
  cudaFree(values);
  return sum;
}
