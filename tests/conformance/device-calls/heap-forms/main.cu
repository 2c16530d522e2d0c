// The device's heap: many threads at once, its limit, running out, and every way to ask for memory.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

constexpr int BLOCKS = 16, THREADS = 128, ALL = BLOCKS * THREADS;
constexpr size_t MEGABYTE = 1 << 20;

__device__ int faults, alive;

__global__ void plain() {}

// Each thread replaces its block several times, and checks that no other has written to it.
__global__ void churn(unsigned char **blocks, int round) {
  int id = blockIdx.x * THREADS + threadIdx.x, owner = (id + 333 * round) % ALL;
  int size = 1 + owner * 37 % 1500;
  for (int turn = 0; turn < 4; turn++) {
    if (unsigned char *old = blocks[owner]) {
      for (int i = 0; i < size; i++)
        if (old[i] != (unsigned char)(owner + i)) atomicAdd(&faults, 1);
      free(old);
    }
    auto *fresh = blocks[owner] = (unsigned char *)malloc(size);
    if (!fresh || uintptr_t(fresh) % 16) atomicAdd(&faults, 1);
    for (int i = 0; fresh && i < size; i++) fresh[i] = owner + i;
  }
}

__global__ void release(unsigned char **blocks) { free(blocks[blockIdx.x * THREADS + threadIdx.x]); }

__global__ void exhaust(size_t limit) {
  void *blocks[64];
  int count = 0;
  while (count < 64 && (blocks[count] = malloc(MEGABYTE))) count++;
  printf("runs out: %d, at about its limit: %d\n", count < 64,
         count * MEGABYTE > limit / 2 && count * MEGABYTE <= limit);
  while (count) free(blocks[--count]);
  void *half = malloc(limit / 2);
  printf("one piece again: %d\n", half != nullptr);
  free(half);
  char *volatile tooLarge = new char[4 * limit];
  void *volatile absurd = malloc(size_t(1) << 40);
  printf("too large: %d %d\n", tooLarge == nullptr, absurd == nullptr);
}

struct Counted {
  int value = 7;
  __device__ Counted() { alive++; }
  __device__ ~Counted() { alive--; }
};

struct Pooled {
  int value;
  __device__ static void *operator new(size_t bytes) { return alive += 100, malloc(bytes); }
  __device__ static void operator delete(void *block) { alive -= 100, free(block); }
};

__host__ __device__ int sumOfSquares(int count) {
  int *values = new int[count], *sum = (int *)std::malloc(sizeof(int));
  *sum = 0;
  for (int i = 0; i < count; i++) *sum += values[i] = i * i;
  int result = *sum;
  delete[] values;
  std::free(sum);
  return result;
}

__global__ void forms(size_t limit) {
  Counted *several = new Counted[5];
  Pooled *pooled = new Pooled{3};
  printf("alive %d, values %d %d, sum %d\n", alive, several[4].value, pooled->value, sumOfSquares(9));
  delete[] several;
  delete pooled;
  free(nullptr);
  printf("alive %d\n", alive);

  float *floats = nullptr;
  int made = cudaMalloc((void **)&floats, 8 * sizeof(float));
  floats[7] = 1.5f;
  printf("cudaMalloc %d, %g, ", made, floats[7]);
  printf("cudaFree %d, ", cudaFree(floats));
  printf("too large %d\n", cudaMalloc((void **)&floats, 4 * limit));
}

static size_t limit() {
  size_t bytes = 0;
  cudaDeviceGetLimit(&bytes, cudaLimitMallocHeapSize);
  return bytes;
}

int main() {
  printf("default: %zu\n", limit());
  plain<<<1, 1>>>();
  printf("set after another kernel: %d\n", cudaDeviceSetLimit(cudaLimitMallocHeapSize, 24 * MEGABYTE));

  unsigned char **blocks;
  cudaMalloc(&blocks, ALL * sizeof *blocks);
  cudaMemset(blocks, 0, ALL * sizeof *blocks);
  for (int round = 0; round < 6; round++) churn<<<BLOCKS, THREADS>>>(blocks, round);
  release<<<BLOCKS, THREADS>>>(blocks);
  int found = -1;
  cudaMemcpyFromSymbol(&found, faults, sizeof found);
  printf("faults: %d\n", found);

  printf("set after use: %d\n", cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 * MEGABYTE));
  printf("limit: %zu\n", limit());
  exhaust<<<1, 1>>>(limit());
  cudaDeviceSynchronize();
  forms<<<1, 1>>>(limit());
  cudaDeviceSynchronize();
  printf("on the host: %d\n", sumOfSquares(9));

  cudaDeviceReset();
  printf("set after a reset: %d\n", cudaDeviceSetLimit(cudaLimitMallocHeapSize, 40 * MEGABYTE));
  exhaust<<<1, 1>>>(limit());
  printf("end: %d\n", cudaDeviceSynchronize());
}
