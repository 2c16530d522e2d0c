// Floating-point constants that their integer types cannot hold.
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>

#define FAR 1e10

__global__ void convert(long long *out) {
  int best = INFINITY, worst = -FLT_MAX;
  const unsigned distance = FAR;
  out[0] = best;
  out[1] = worst;
  out[2] = distance;
  out[3] = (unsigned char)300.5f;
  out[4] = short(70000.f);
  out[5] = static_cast<uint16_t>(-5.f);
  out[6] = (signed char)-1e30;
  out[7] = (int)NAN;
  out[8] = (long long)NAN;
  out[9] = (unsigned)-1.0f + 5;
  out[10] = (int64_t)1e30;
}

int main() {
  long long *out, seen[11];
  cudaMalloc(&out, sizeof seen);
  cudaMemset(out, 0x77, sizeof seen);
  convert<<<1, 1>>>(out);
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 11; ++i) printf("%d: %lld\n", i, seen[i]);
}
