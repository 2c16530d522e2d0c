#include <cublas_v2.h>

extern "C" float sum_in_cxx(cublasHandle_t handle, const float *x) {
  float sum = 0;
  cublasSasum(handle, 6, x, 1, &sum);
  return sum;
}
