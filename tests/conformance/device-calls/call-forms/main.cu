// What is called through a pointer, virtually or recursively is device code like any other: it has
// the thread's index, its warp, its block's barrier and memory, and the device's variables.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
namespace cg = cooperative_groups;

constexpr int THREADS = 64;
typedef int (*Step)(int);

#define COUNTER(name) __device__ int name = 5;
#define HOOK(name, function) __device__ Step name = function
#define SCALE __constant__ int scale = 3;
COUNTER(bias)
SCALE
__shared__ int ring[THREADS];

static __device__ int byIndex(int n) { return n + 100 * threadIdx.x + 10000 * blockIdx.x; }
__device__ int byVariables(int n) { return n * scale + bias; }
__device__ int byWarp(int n) { return __shfl_xor_sync(~0u, n, 5); }
__device__ int byBlock(int n) {
  ring[threadIdx.x] = n;
  __syncthreads();
  return ring[THREADS - 1 - threadIdx.x];
}
template <int N> __device__ int times(int n) { return N * n; }

__device__ Step steps[] = {byIndex, &byVariables, byWarp, byBlock, times<7>};
HOOK(hook, times<-1>);

__global__ void apply(Step step, int *out) {
  int value = step(threadIdx.x);
  __syncthreads();
  out[blockIdx.x * THREADS + threadIdx.x] = value + (step == steps[3] ? 1000 * ring[2] : 0);
}

__global__ void giveLambda(Step *out) { *out = [](int n) { return n * n; }; }

// Values and addresses in device variables.
struct Link {
  int value;
  Link *next;
};
__device__ int numbers[4] = {1, 2, 3, 4};
__device__ int *third = numbers + 2;
__device__ Link tail = {20, nullptr}, head = {10, &tail};

struct Wide {
  double values[5];
};
__device__ Wide reversed(Wide in, bool negate) {
  Wide out;
  for (int i = 0; i < 5; i++) out.values[i] = negate ? -in.values[4 - i] : in.values[4 - i];
  in.values[0] = 99;
  return out;
}
__device__ Wide (*transform)(Wide, bool) = reversed;

__global__ void follow() {
  Wide given = {{1, 2, 3, 4, 5}}, got = transform(given, true);
  printf("links %d %d, wide %g %g\n", *third, head.next->value, given.values[0], got.values[0]);
  third = numbers;
}

__device__ bool isOdd(unsigned n);
__device__ bool isEven(unsigned n) { return n == 0 || isOdd(n - 1); }
__device__ bool isOdd(unsigned n) { return n != 0 && isEven(n - 1); }
struct Tree {
  template <class T> __device__ T leaves(T depth) const {
    return depth < 2 ? T(threadIdx.x) : leaves(depth - 1) + 2 * leaves(depth - 2);
  }
};
__device__ int larger(int a, int b) { return a > b ? a : b; }

__global__ void recur(int *out) {
  int own = 2 * Tree().leaves(int(threadIdx.x % 7)) + isEven(threadIdx.x % 9);
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  out[blockIdx.x * THREADS + threadIdx.x] = cg::reduce(tile, own, larger);
}

// Two bases, an override that does not say so, and destructors that are not written.
__device__ int destroyed;
struct Tally {
  __device__ ~Tally() { destroyed++; }
};
struct Named {
  __device__ virtual void say() const = 0;
  virtual ~Named() = default;
};
struct Valued {
  int base = 1;
  __device__ virtual int operator()(int n) const { return base + n; }
  __device__ int twice(int n) const { return 2 * (*this)(n); }
  __device__ virtual ~Valued() {}
};
template <class T> struct Both : Named, Valued {
  T factor;
  Tally tally;
  __device__ Both(T factor) : factor(factor) {}
  __device__ void say() const { printf("both %d in thread %d\n", int(factor), threadIdx.x); }
  __device__ int operator()(int n) const final { return int(factor * n) + threadIdx.x; }
};

__global__ void make(Valued **values, Named **name) {
  auto *both = new Both<float>(2.5f);
  values[0] = new Valued, values[1] = both, *name = both;
}
__global__ void use(Valued **values, Named **name, int *out) {
  int (Valued::*method)(int) const = blockIdx.x ? &Valued::twice : &Valued::operator();
  out[blockIdx.x * THREADS + threadIdx.x] = (values[threadIdx.x % 2]->*method)(10);
  if (blockIdx.x == 0 && threadIdx.x == 37) (*name)->say();
}
__global__ void drop(Valued **values) {
  delete values[0];
  delete values[1];
  printf("destroyed %d\n", destroyed);
}

static void show(const char *label, const int *out) {
  int host[2 * THREADS];
  cudaError_t error = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned digest = 0;
  for (int value : host) digest = digest * 31 + value;
  printf("%s: %d, %d %d %d %d, %08x\n", label, error, host[0], host[1], host[37], host[100], digest);
}

int main() {
  int *out;
  void **slots;
  cudaDeviceSetLimit(cudaLimitStackSize, 4096);
  cudaMalloc(&out, 2 * THREADS * sizeof(int));
  cudaMalloc(&slots, 3 * sizeof(void *));

  Step table[7];
  cudaMemcpyFromSymbol(table, steps, sizeof steps);
  cudaMemcpyFromSymbol(&table[5], hook, sizeof hook);
  giveLambda<<<1, 1>>>((Step *)slots);
  cudaMemcpy(&table[6], slots, sizeof(Step), cudaMemcpyDeviceToHost);
  int newBias = 6;
  cudaMemcpyToSymbol(bias, &newBias, sizeof newBias);
  const char *names[] = {"index", "variables", "warp", "block", "template", "macro", "lambda"};
  for (int i = 0; i < 7; i++) {
    apply<<<2, THREADS>>>(table[i], out);
    show(names[i], out);
  }

  recur<<<2, THREADS>>>(out);
  show("recursion", out);

  make<<<1, 1>>>((Valued **)slots, (Named **)slots + 2);
  use<<<2, THREADS>>>((Valued **)slots, (Named **)slots + 2, out);
  cudaDeviceSynchronize();
  show("virtual", out);
  drop<<<1, 1>>>((Valued **)slots);

  for (int round = 0; round < 3; round++) {
    follow<<<1, 1>>>();
    cudaDeviceSynchronize();
    if (round == 1) cudaDeviceReset();
  }
}
