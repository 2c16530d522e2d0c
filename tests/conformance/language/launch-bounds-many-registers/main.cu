// A kernel that would like more registers than its largest block leaves it still runs with that block.
#include <cstdio>

constexpr int threads = 1024, values = 96;

template <bool Shuffles> __global__ void __launch_bounds__(threads) mix(unsigned *v, int rounds) {
  unsigned kept[values];
#pragma unroll
  for (int i = 0; i < values; ++i) kept[i] = v[threadIdx.x] * (2 * i + 1) + i;
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int i = 0; i < values; ++i) kept[i] = kept[i] * kept[(i + 37) % values] + round;
  }
  unsigned sum = 0;
#pragma unroll
  for (int i = 0; i < values; ++i) sum += kept[i] ^ i;
  v[threadIdx.x] = Shuffles ? __shfl_xor_sync(~0u, sum, 1) : sum;
}

int main() {
  static unsigned seen[threads];
  for (int i = 0; i < threads; ++i) seen[i] = 3 * i + 1;
  unsigned *v;
  cudaMalloc(&v, sizeof seen);
  cudaMemcpy(v, seen, sizeof seen, cudaMemcpyHostToDevice);
  for (auto kernel : {mix<false>, mix<true>}) {
    kernel<<<1, threads>>>(v, 3);
    const int status = cudaGetLastError();
    cudaMemcpy(seen, v, sizeof seen, cudaMemcpyDeviceToHost);
    printf("status %d: %x %x\n", status, seen[0], seen[threads - 1]);
  }
}
