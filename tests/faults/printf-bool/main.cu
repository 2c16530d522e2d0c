// Arguments and formats that Intel's GPU compiler must take.
#include <cstdio>

__global__ void flag(int x) { printf("%d\n", x > 0); }
__global__ void cast(int x) { printf("%d %u %lld\n", (int)(x > 0), unsigned(x < 0), -(long long)(x > 0)); }
__global__ void small(char c, short s, bool b) { printf("%c %d %d %d\n", c, c, s, b); }
__global__ void real(int x) { printf("%.1f\n", float(x > 0)); }
__global__ void choice(int x) { printf("%s\n", x ? "yes" : "no"); }
__device__ __noinline__ void say(const char *text) { printf("%s\n", text); }
__global__ void passed(int x) { say(x ? "a" : "b"); }
__device__ __noinline__ void note(const char *format, int x) { printf(format, x > 0); }
__global__ void formats(int x) { note(x ? "on %d\n" : "off %d\n", x); }
__global__ void starred(int x) { printf("%*d\n", x + 2, x > 0); }

int main() {
  flag<<<1, 1>>>(1);
  cast<<<1, 1>>>(1);
  small<<<1, 1>>>('a', -3, true);
  real<<<1, 1>>>(1);
  choice<<<1, 1>>>(1);
  passed<<<1, 1>>>(1);
  formats<<<1, 1>>>(1);
  starred<<<1, 1>>>(1);
  return cudaGetLastError() || cudaDeviceSynchronize();
}
