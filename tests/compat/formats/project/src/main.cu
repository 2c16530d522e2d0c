#include <cuda_runtime.h>
#include <wait.h>

void fill(void **data) {
  myCudaTimer timer;
  cudaMalloc(data, 4);
  myTextureBind(*data);
}
