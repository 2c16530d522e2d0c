#include <cstdio>

void smooth_1(const int *in, int *out);
void smooth_2(const int *in, int *out);

__global__ void fill(int *values) {
  if (threadIdx.x >= 32) return;
  values[threadIdx.x] = threadIdx.x * threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) printf("line %d, architecture %d\n", __LINE__,
#ifdef __CUDA_ARCH__
                               __CUDA_ARCH__
#else
                               0
#endif
    );
}

int main() {
  int *values, result[32];
  cudaMalloc(&values, 2 * sizeof result);
  fill<<<1, 64>>>(values);
  smooth_1(values, values + 32);
  smooth_2(values + 32, values);
  cudaMemcpy(result, values, sizeof result, cudaMemcpyDeviceToHost);
  printf("%s:%d: %d %d %d\n", __FILE__, __LINE__, result[0], result[9], result[31]);
}
