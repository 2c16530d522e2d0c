// Pointers and objects that pass between kernels which a compiler may put into different modules.
#include <cstdio>

struct Step {
  __device__ virtual int after(int value) const = 0;
};
struct Next : Step {
  __device__ int after(int value) const override { return value + 1; }
};
__device__ int twice(int value) { return 2 * value; }

struct Calls {
  Step *step;
  int (*function)(int);
  double wide;
  int narrow;
};

__global__ void make(Calls *calls) { *calls = {new Next, twice, 0.5, 0}; }
__global__ void withDoubles(Calls *calls) {
  calls->wide = calls->wide * calls->step->after(2) + calls->function(3);
}
__global__ void __launch_bounds__(64) withBounds(Calls *calls) {
  calls->narrow = calls->step->after(calls->function(20));
}

int main() {
  Calls *calls, host;
  cudaMalloc(&calls, sizeof host);
  make<<<1, 1>>>(calls);
  withDoubles<<<1, 1>>>(calls);
  withBounds<<<1, 1>>>(calls);
  int status = cudaMemcpy(&host, calls, sizeof host, cudaMemcpyDeviceToHost);
  printf("status %d: %g %d\n", status, host.wide, host.narrow);
}
