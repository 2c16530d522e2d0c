// Static locals of device code: one for each function or instance, shared by all kernels.
#include <cstdio>
#include <type_traits>

struct Range {
  int low, high;
};

__device__ int next_ticket() {
  static int issued = 100;
  return atomicAdd(&issued, 1);
}

template <class T, int Step> __device__ T advance() {
  static T position = Step;
  return position += Step;
}

__host__ __device__ int calls() {
  static int count = 10;
  return ++count;
}

struct Counter {
  __device__ int next() {
    static unsigned total;
    return ++total;
  }
};

__device__ int tables(int i) {
  constexpr int rows = 2;
  static int primes[] = {2, 3, 5}, grid[rows][2] = {{1, 2}, {3, 4}}, *last;
  static Range range{7, 9};
  static char word[8] = "abc";
  static struct { double sum; } totals = {0.5};
  static const int fixed[2] = {1000, 2000};
  static_assert(std::is_same<decltype(primes), int[3]>::value, "");
  const int before = last ? *last : 0;
  last = &primes[i];
  totals.sum += 1;
  return before + ++primes[i] + grid[i][1]++ + range.high++ + word[i]++ + fixed[i] + 2 * totals.sum;
}

__global__ void first(int *out, int mode) {
  static __device__ int launches = 5;
  static __constant__ int weights[2] = {30, 40};
  auto bump = [=] { return ++launches; };
  out[0] = next_ticket(), out[1] = advance<int, 2>(), out[2] = advance<float, 3>();
  out[3] = calls(), out[4] = Counter().next(), out[5] = tables(mode);
  bump();
  out[6] = launches + weights[mode];
  switch (mode) {
  case 0:
    static int seen = 50;
    seen += 10;
  default:
    out[7] = ++seen;
  }
}

__global__ void second(int *out) {
  static int arrived;
  atomicAdd(&arrived, 1);
  __syncthreads();
  if (threadIdx.x == 0)
    out[0] = next_ticket(), out[1] = advance<int, 2>(), out[2] = arrived;
}

void show(int count, const int *out) {
  cudaDeviceSynchronize();
  for (int i = 0; i < count; ++i)
    printf("%d%c", out[i], i + 1 < count ? ' ' : '\n');
}

int main() {
  for (int life = 0; life < 2; ++life) {
    printf("host %d\n", calls());
    int *out;
    cudaMallocManaged(&out, 8 * sizeof(int));
    for (int mode = 0; mode < 2; ++mode) {
      first<<<1, 1>>>(out, mode);
      show(8, out);
      second<<<1, 64>>>(out);
      show(3, out);
    }
    cudaDeviceReset();
  }
}
