// A pool keeps freed memory up to its threshold, and never hands out what queued work still uses.
#include <cstdint>
#include <cstdio>
#include <vector>

__global__ void fill(unsigned *cells, unsigned value, unsigned delay) {
  for (volatile unsigned left = delay; left; left = left - 1) {}
  cells[threadIdx.x] = value;
}

__global__ void add(unsigned *sum, const unsigned *cells, unsigned delay) {
  for (volatile unsigned left = delay; left; left = left - 1) {}
  atomicAdd(sum, cells[threadIdx.x]);
}

static cudaMemPool_t pool;

static void show(const char *when) {
  uint64_t used = 0, reserved = 0;
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved);
  printf("%s: uses %llu, %s\n", when, (unsigned long long)used, reserved ? "holds memory" : "holds none");
}

int main() {
  const size_t bytes = 1 << 20;
  cudaStream_t streams[3];
  for (cudaStream_t &stream : streams) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaDeviceGetDefaultMemPool(&pool, 0);

  unsigned *first, *second;
  cudaMallocAsync(&first, bytes, streams[0]);
  show("allocated");
  cudaFreeAsync(first, streams[0]);
  cudaMallocAsync(&second, bytes, streams[0]);
  printf("the stream gets the same memory: %d\n", first == second);
  cudaFreeAsync(second, streams[0]);
  cudaStreamSynchronize(streams[0]);
  show("after a wait");

  uint64_t all = UINT64_MAX;
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &all);
  unsigned *sums;
  cudaMalloc(&sums, 3 * sizeof *sums);
  cudaMemset(sums, 0, 3 * sizeof *sums);
  cudaDeviceSynchronize();
  for (unsigned round = 0; round < 300; ++round) {
    const unsigned turn = round % 3;
    unsigned *scratch;
    cudaMallocAsync(&scratch, bytes, streams[turn]);
    fill<<<1, 32, 0, streams[turn]>>>(scratch, turn + 1, 0);
    add<<<1, 32, 0, streams[turn]>>>(sums + turn, scratch, turn * 2000);
    cudaFreeAsync(scratch, streams[turn]);
  }
  cudaDeviceSynchronize();
  unsigned totals[3];
  cudaMemcpy(totals, sums, sizeof totals, cudaMemcpyDeviceToHost);
  printf("sums: %u %u %u\n", totals[0], totals[1], totals[2]);
  show("with no threshold");
  cudaMemPoolTrimTo(pool, 0);
  show("trimmed");

  std::vector<unsigned *> small(200);
  for (unsigned round = 0; round < 2; ++round) {
    for (size_t i = round; i < small.size(); i += round + 1) {
      if (round) cudaFree(small[i]);
      cudaMalloc(&small[i], 128 + i);
      fill<<<1, 32>>>(small[i], i, 0);
    }
  }
  cudaMemset(sums, 0, sizeof *sums);
  for (unsigned *cells : small) add<<<1, 32>>>(sums, cells, 0);
  cudaMemcpy(totals, sums, sizeof *sums, cudaMemcpyDeviceToHost);
  printf("small allocations: %u\n", totals[0]);
  printf("status %d\n", cudaGetLastError());
}
