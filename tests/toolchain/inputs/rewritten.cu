// Kernels that the runtime leaves alone, and one for each thing that it rewrites. The argument picks one.
#include <cstdio>
#include <cstring>

__device__ int ways(int n) { return n < 2 ? 1 : ways(n - 1) * ways(n - 2) + 1; }
__device__ __noinline__ int twice(int n) { return 2 * n; }
__device__ __noinline__ int square(int n) { return n * n; }

__global__ void plain(int *out, int n) { *out = n + 1; }
__global__ void cast(int *out, int n) { *out = int(n * 1e30f); }
__global__ void shift(int *out, int n) { *out = 1u << (8 * n); }
__global__ void recursion(int *out, int n) { *out = ways(n); }
__global__ void pointer(int *out, int n) {
  int (*volatile chosen)(int) = n > 2 ? square : twice;
  *out = chosen(n);
}
__global__ void doubles(double *out, int n) { *out = n / 2.0; }

// As many bytes of arguments as an Intel GPU takes, and more.
template <int Count> struct table { int entries[Count]; };
template <int Count> __global__ void last(int *out, table<Count> from) { *out = from.entries[Count - 1]; }
__global__ void staged(int *out, table<510> from) {
  extern __shared__ int stage[];
  stage[threadIdx.y] = from.entries[threadIdx.y];
  __syncthreads();
  *out = __shfl_sync(3, stage[1 - threadIdx.y], 0);
}

int main(int, char **arguments) {
  int *out;
  cudaMallocHost(&out, sizeof(double));
  *out = -1;
  const auto is = [&](const char *name) { return !strcmp(arguments[1], name); };
  if (is("plain")) plain<<<1, 1>>>(out, 5);
  if (is("cast")) cast<<<1, 1>>>(out, 5);
  if (is("shift")) shift<<<1, 1>>>(out, 5);
  if (is("recursion")) recursion<<<1, 1>>>(out, 5);
  if (is("pointer")) pointer<<<1, 1>>>(out, 5);
  if (is("doubles")) doubles<<<1, 1>>>((double *)out, 5);
  table<1000> large{};
  large.entries[999] = 7;
  if (is("limit")) last<<<1, 1>>>(out, table<510>{});
  if (is("large")) last<<<1, 1>>>(out, large);
  if (is("staged")) staged<<<1, dim3(1, 2), 8>>>(out, {{8, 9}});
  const cudaError_t launched = cudaGetLastError(), waited = cudaDeviceSynchronize();
  printf("result %d\n", *out);
  return launched || waited;
}
