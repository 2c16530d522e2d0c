#include "check.h"
__device__ int twice(int n) { return 2 * n; }
__device__ int (*chosen)(int) = twice;
void release(cudaArray_t array) {
  auto wait = [&] { CHECK(cudaDeviceSynchronize()); };
  cudaFreeArray(array);
}
struct Less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};
