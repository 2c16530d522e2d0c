// Kernel parameters of every kind of type, the mixed-type calls that CUDA's overloads allow,
// and atomics that name their order.
#include <cstdio>
#include <cuda_fp16.h>
using namespace std;

enum Plain { First, Second };
enum class Small : char { X, Y, Z };
union Either { int i; float f; };
struct Empty {};
struct Table { double values[20]; char last; };
struct Flags { unsigned low : 3, high : 9; bool set; };
struct View {
  int *data;
  __host__ __device__ View(int *data) : data(data) {}
  __host__ __device__ View(const View &other) : data(other.data) {}
  __host__ __device__ ~View() {}
};

__global__ void scalars(float *__restrict__ out, const float *__restrict__ const in, volatile int *counter, const int n,
                        bool yes, Plain plain, Small small, half h, size_t size, signed char tiny) {
  out[0] = in[0] + *counter + n + yes + plain + (int)small + (float)h + size + tiny;
}

__global__ void objects(float out[], Empty, Either either, Table table, Flags flags, View view, int rows[][4], void *raw) {
  table.values[3] += threadIdx.x;  // each thread has its own copy
  __syncthreads();
  if (threadIdx.x == 1)
    out[1] = either.i + table.values[3] + table.last + flags.low + flags.high + flags.set + view.data[1] + rows[1][2] + *(int *)raw;
}

__global__ void mixed(float *out, int n) {
  static const int steps[3] = {1, 2, 3};
  out[2] = min(n, 3u) + max(1.0, 2.5f) + abs(-n) + pow(2, n) + sqrt(4.0 * n * n) + min(7LL, 9LL) + steps[n];
  out[3] = 0;
  atomicAdd(out + 3, 1);
  const float product = out[4] * out[4];  // fused with the next statement's sum
  out[4] = product - 1;
}

// The shuffle is reached only through an operator of an argument.
struct Swap {
  __device__ int operator()(int v) const { return __shfl_xor_sync(~0u, v, 16); }
};
template <class Function> __global__ void apply(float *out, Function function) {
  const int v = function(threadIdx.x);
  if (threadIdx.x == 3) out[5] = v;
}

extern __shared__ int pool[];

__global__ void ordered(float *out, int *words) {
  cudaGridDependencySynchronize();
  pool[threadIdx.x] = __nv_atomic_load_n(words + threadIdx.x, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
  __syncthreads();
  __nv_atomic_fetch_add(words, pool[3 - threadIdx.x], __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_max(words + 1, 10 * pool[threadIdx.x], __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_SYSTEM);
  __syncthreads();
  int expected = 0;
  if (threadIdx.x == 0 && !__nv_atomic_compare_exchange_n(words, &expected, 5, false, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE))
    out[6] = 1000 * expected + words[1];
}

int main() {
  float *out;
  int *numbers;
  cudaMallocManaged(&out, 8 * sizeof(float));
  cudaMallocManaged(&numbers, 8 * sizeof(int));
  for (int i = 0; i < 8; i++) numbers[i] = 1 << i;
  out[4] = 1 + 1.0f / 8192;
  out[7] = 0.25f;
  Table table = {{0, 0, 0, 1000}, 'a'};
  scalars<<<1, 1>>>(out, out + 7, numbers + 7, 20, true, Second, Small::Z, 0.5f, 4000, -3);
  objects<<<1, 4>>>(out, Empty(), Either{7}, table, Flags{5, 300, true}, numbers, (int(*)[4])numbers, numbers + 3);
  mixed<<<1, 1>>>(out, 2);
  apply<<<1, 32>>>(out, Swap());
  ordered<<<1, 4, 4 * sizeof(int)>>>(out, numbers);
  printf("status: %d\n", (int)cudaDeviceSynchronize());
  for (int i = 0; i < 7; i++) printf("result %d: %.9g\n", i, out[i]);
}
