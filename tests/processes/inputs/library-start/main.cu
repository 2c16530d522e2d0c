// The program has device variables, and oneDPL submits its kernels again and again without a wait.
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include <cstdio>

__device__ int low = 1, high = 2, stride = 3;
__constant__ int bias = 4;

int main() {
  thrust::device_vector<int> values(100000);
  thrust::sequence(values.begin(), values.end());
  thrust::sort(values.begin(), values.end(), thrust::greater<int>());
  printf("%d %d\n", (int)values[0], (int)values[99999]);
}
