#include <cuda_runtime.h>

void part11(int *), part14(int *), part20(int *), part23(int *);

int main() {
  int *out;
  cudaMallocManaged(&out, sizeof *out);
  part11(out), part14(out), part20(out), part23(out);
  return cudaGetLastError();
}
