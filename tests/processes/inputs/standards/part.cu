#include <cassert>
#include <cstdio>

static __device__ int first = 100;

static __global__ void sum(int *out) {
  assert(out);
  if (!out) __trap();
  int value = threadIdx.x;
  for (int distance = 16; distance; distance /= 2) value += __shfl_down_sync(~0u, value, distance);
  if (threadIdx.x == 0) *out = first + value;
}

// What C++17 has removed, and projects of C++11 may hold.
void PART(int *out) throw(int) {
  register bool done = false;
  done++;
  sum<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  printf("C++%ld: %d\n", __cplusplus / 100 % 100, done ? *out : 0);
}

// As tests do that must check in every build type.
#undef NDEBUG
#include <cassert>
