#include "check.h"
__device__ int twice(int n) { return 2 * n; }
__device__ int (*chosen)(int) = twice;
void release(cudaIpcMemHandle_t handle) {
  auto wait = [&] { CHECK(cudaDeviceSynchronize()); };
  cudaIpcCloseMemHandle(handle);
}
struct Less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};
