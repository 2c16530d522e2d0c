// Shifts by the operand's width or more: both directions and signs, in macros, templates and warps.
#include <cstdio>

#define LOW_BITS(n) ((1u << (n)) - 1)

template <class T> __host__ __device__ T above(T value, int count) { return value >> count; }

struct Results {
  unsigned mask, right, compound, rotated, lanes;
  int negative, narrow;
  unsigned long long wide_left, wide_right;
  long long wide_negative;
};

__global__ void shift(const int *counts, unsigned word, unsigned long long wide, Results *out) {
  const int n = counts[threadIdx.x];
  Results &r = out[threadIdx.x];
  r.mask = LOW_BITS(n);
  r.right = above(word, n);
  r.compound = word;
  r.compound <<= n;
  r.rotated = unsigned(n) <= 32 ? word << n | word >> (32 - n) : 0;
  r.lanes = __ballot_sync(~0u, threadIdx.x % 3 == 0) & ~(~0u << n);
  r.negative = int(word) >> n;
  r.narrow = (unsigned char)word >> n;
  r.wide_left = wide << n;
  r.wide_right = above(wide, n);
  r.wide_negative = above<long long>(wide, n);
}

int main() {
  const int values[] = {0, 1, 7, 31, 32, 33, 63, 64, 65, 256, -1};
  const int count = sizeof values / sizeof *values;
  int *counts;
  Results *out;
  cudaMallocManaged(&counts, 32 * sizeof *counts);
  cudaMallocManaged(&out, 32 * sizeof *out);
  for (int i = 0; i < 32; ++i) counts[i] = values[i % count];
  shift<<<1, 32>>>(counts, 0x89abcdefu, 0xfedcba9876543211ull, out);
  cudaDeviceSynchronize();
  for (int i = 0; i < count; ++i) {
    const Results &r = out[i];
    printf("%d: %x %x %x %x %x %d %d %llx %llx %lld\n", counts[i], r.mask, r.right, r.compound, r.rotated, r.lanes,
           r.negative, r.narrow, r.wide_left, r.wide_right, r.wide_negative);
  }
}
