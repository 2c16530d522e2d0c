// Variables keep an alignment of up to 256 bytes, however it is spelled and wherever they lie.
#include <cstdint>
#include <cstdio>

#define ALIGNED(bytes) __align__(bytes)

struct __align__(128) Page {
  int first;
};

__device__ char before = 1;
__device__ __align__(256) float table[3] = {1, 2, 3};
__constant__ ALIGNED(256) char small[5] = "abcd";
__device__ int suffixed[3] __attribute__((aligned(256)));
alignas(64) __device__ short standard = 7;
__device__ Page page = {9};
__managed__ __align__(256) int managed = 11;
template <class T> __device__ __align__(256) T instance;

__global__ void look(const void **places, int *sum) {
  static __align__(256) int local[2] = {13, 14};
  static Page local_page;
  ++local[1], ++local_page.first, ++instance<int>;
  const void *all[] = {table, small, suffixed, &standard, &page, &managed, &instance<int>, local, &local_page};
  for (int i = 0; i < 9; ++i) places[i] = all[i];
  *sum = before + table[2] + small[1] + standard + page.first + managed + local[1] + local_page.first + instance<int>;
}

int main() {
  const int alignments[] = {256, 256, 256, 64, 128, 256, 256, 256, 128};
  const void **places, *seen[9];
  int *sum, total;
  cudaMalloc(&places, sizeof seen);
  cudaMalloc(&sum, sizeof total);
  look<<<1, 1>>>(places, sum);
  cudaMemcpy(seen, places, sizeof seen, cudaMemcpyDeviceToHost);
  cudaMemcpy(&total, sum, sizeof total, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 9; ++i) printf("%d off by %d\n", alignments[i], int(uintptr_t(seen[i]) % alignments[i]));
  void *address;
  cudaGetSymbolAddress(&address, table);
  printf("sum %d, same address %d\n", total, address == seen[0]);
}
