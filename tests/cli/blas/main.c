/* cuBLAS from C, also through a pointer of the call's own type. */
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <stdio.h>

float sum_in_cxx(cublasHandle_t handle, const float *x);

int main(void) {
  cublasStatus_t (*const axpy)(cublasHandle_t, int, const float *, const float *, int, float *, int) = cublasSaxpy;
  const float two = 2;
  float host[6] = {1, 2, 3, 10, 20, 30}, *x;
  int64_t place = -1;
  cublasHandle_t handle;
  if (cudaMalloc((void **)&x, sizeof host) || cublasCreate(&handle) ||
      cublasSetVector(6, sizeof *host, host, 1, x, 1) || axpy(handle, 3, &two, x, -1, x + 3, 1) ||
      cublasIsamax_64(handle, 6, x, 1, &place) || cublasGetVector_64(6, sizeof *host, x, 1, host, 1))
    return 1;
  printf("%g %g %g, largest at %d, sum %g\n", host[3], host[4], host[5], (int)place, sum_in_cxx(handle, x));
  return cublasDestroy(handle);
}
