// Masks and casts whose operands the compiler knows.
#include <cmath>
#include <cstdio>

template <class T, int Bits> __device__ T low_bits() { return (T(1) << Bits) - 1; }
__device__ int converted(float value) { return value; }

template <int Bits> __global__ void masks(unsigned word, unsigned long long *out) {
  const int width = Bits;
  out[0] = word & ((1u << Bits) - 1);
  out[1] = low_bits<unsigned, Bits>();
  out[2] = low_bits<unsigned long long, 2 * Bits>();
  out[3] = 0xffffffffu >> width;
  out[4] = word & ~(~0u << Bits);
}

__global__ void casts(long long *out) {
  int farthest = INFINITY;
  out[0] = farthest;
  out[1] = (int)-3e10f;
  out[2] = converted(3e10f);
  out[3] = (unsigned)-1.0f;
  out[4] = (long long)1e30;
}

int main() {
  unsigned long long *out;
  cudaMallocManaged(&out, 5 * sizeof *out);
  for (auto kernel : {masks<7>, masks<32>}) {
    kernel<<<1, 1>>>(0x89abcdefu, out);
    cudaDeviceSynchronize();
    printf("%llx %llx %llx %llx %llx\n", out[0], out[1], out[2], out[3], out[4]);
  }
  casts<<<1, 1>>>((long long *)out);
  cudaDeviceSynchronize();
  printf("%lld %lld %lld %lld %lld\n", out[0], out[1], out[2], out[3], out[4]);
}
