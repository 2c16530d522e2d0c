// A constant that is shifted by its whole width, in macros, templates and outside functions.
#include <cstdint>
#include <cstdio>

#define WARP_SIZE 32
#define FULL_MASK ((1u << WARP_SIZE) - 1)
#define LOW_BITS(n) ((1u << (n)) - 1)
#define LOW_WIDE(n) ((uint64_t(1) << (n)) - 1)
#define HIGH_BITS(n) (~0u << (32 - (n)))
#define BIT(n) (1u << n)
#define FIELD(n) (LOW_BITS(n) & 0xf0f0f0f0)
#define PAGE(n) (1u << (n))
#if PAGE(2) != 4
#error
#endif

const unsigned all_lanes = (1u << WARP_SIZE) - 1;

template <int Bits> __device__ unsigned low_bits() {
  const unsigned size = 1u << Bits;
  return size - 1;
}

__global__ void shift(unsigned word, uint64_t *out) {
  out[0] = word & LOW_BITS(32);
  out[1] = word & LOW_BITS(12);
  out[2] = LOW_WIDE(64);
  out[3] = HIGH_BITS(0) + 5;
  out[4] = BIT(32) + 5;
  out[5] = FIELD(32);
  out[6] = word & FULL_MASK;
  out[7] = word & all_lanes;
  out[8] = word & low_bits<32>();
  out[9] = (1u << 32) + PAGE(3);
}

int main() {
  uint64_t *out, seen[10];
  cudaMalloc(&out, sizeof seen);
  cudaMemset(out, 0x77, sizeof seen);
  shift<<<1, 1>>>(0x89abcdefu, out);
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 10; ++i) printf("%d: %llx\n", i, (unsigned long long)seen[i]);
}
