/* The stream is made here and used in the shared library, so both must see one runtime. */
#include <cuda_runtime_api.h>
#include <stdio.h>

void scale(int *value, cudaStream_t stream);
void count(int *value, cudaStream_t stream);
float halve(float number);

int main(void) {
  int *value;
  cudaStream_t stream;
  cudaMallocHost((void **)&value, sizeof *value);
  cudaStreamCreate(&stream);
  *value = 6;
  scale(value, stream);
  cudaStreamSynchronize(stream);
  printf("scaled by the library: %d\n", *value);
  count(value, stream);
  cudaStreamSynchronize(stream);
  printf("counted by the program: %d\n", *value);
  printf("halved by BLAS: %g\n", halve(*value));
  return cudaGetLastError();
}
