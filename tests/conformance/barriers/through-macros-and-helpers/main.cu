// Threads that leave through macros, ranges and helpers that take a lambda.
#include <cstdio>
#include <cuda_runtime.h>

#define EACH(i, n) \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define OWN_OR_RETURN(i, n)                            \
  const int i = blockIdx.x * blockDim.x + threadIdx.x; \
  if (i >= (n)) return
#define SKIP_IF(when) if (when) continue
#define PUBLISH(tile, value)     \
  do {                           \
    tile[threadIdx.x] = (value); \
    __syncthreads();             \
  } while (0)
#define PUBLISH_NEGATED(tile, value) PUBLISH(tile, -value)

__device__ int scale = 3;
#define PUBLISH_SCALED(tile, value) tile[threadIdx.x] = scale * (value); __syncthreads()

__global__ void loop_macro(const int *in, int *out, int n) {
  __shared__ int tile[64];
  EACH(i, n) {
    tile[threadIdx.x] = in[i];
    __syncthreads();
    out[i] = tile[threadIdx.x / 2] + 1;
    __syncthreads();
  }
}

__global__ void returning_macro(const int *in, int *out, int n) {
  __shared__ int tile[64];
  OWN_OR_RETURN(i, n);
  PUBLISH_NEGATED(tile, -in[i]);
  out[i] = tile[threadIdx.x / 3];
  __syncthreads();
  PUBLISH_SCALED(tile, out[i]);
  out[i] += tile[threadIdx.x / 2];
}

__global__ void skipping_macro(const int *in, int *out, int n) {
  __shared__ int tile[64];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int round = 0, step = 1; round < in[0] + 3; ++round, step *= 2) {
    SKIP_IF(round == 1);
    PUBLISH(tile, in[i] + step);
    out[i] += tile[threadIdx.x / 2];
    __syncthreads();
  }
}

struct Strided {
  int first, last, step;
  struct Position {
    int at, step;
    __device__ int operator*() const { return at; }
    __device__ void operator++() { at += step; }
    __device__ bool operator!=(const Position &end) const { return at < end.at; }
  };
  __device__ Position begin() const { return {first, step}; }
  __device__ Position end() const { return {last, step}; }
};

__device__ Strided strided(int n) {
  return {int(blockIdx.x * blockDim.x + threadIdx.x), n, int(blockDim.x * gridDim.x)};
}

__global__ void range_of_values(const int *in, int *out, int n) {
  __shared__ int tile[64];
  for (int i : strided(n)) {
    tile[threadIdx.x] = in[i];
    __syncthreads();
    out[i] = tile[threadIdx.x / 4] * 2;
    __syncthreads();
  }
}

struct Cells {
  int *first, *last;
  __device__ int *begin() const { return first; }
  __device__ int *end() const { return last; }
};

__global__ void range_of_references(const int *in, int *out, int n) {
  __shared__ int tile[64];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (2 * i >= n) return;
  Cells own{out + 2 * i, out + min(2 * i + 2, n)};
  for (auto &cell : own) {
    tile[threadIdx.x] = in[&cell - out];
    __syncthreads();
    cell = tile[threadIdx.x / 2];
    __syncthreads();
  }
}

template <class Body> __device__ void each(int n, Body body) {
  EACH(i, n) body(i);
}

__global__ void lambda_in_helper(const int *in, int *out, int n) {
  __shared__ int tile[64];
  each(n, [&](int i) {
    tile[threadIdx.x] = in[i];
    __syncthreads();
    out[i] = tile[threadIdx.x & ~3] - 5;
    __syncthreads();
  });
}

struct Smooth {
  int *tile;
  __device__ int operator()(int value) const {
    tile[threadIdx.x] = value;
    __syncthreads();
    return value + tile[threadIdx.x / 2];
  }
};

template <class Step> __global__ void functor_of_element(const int *in, int *out, int n) {
  __shared__ int tile[64];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = i < n ? in : nullptr;
  if (!row) return;
  const int &far = in[row[i] % n];
  Step step{tile};
  out[i] = step(row[i]);
  out[i] += far;
}

__device__ int next_turn(int turn) {
  __syncthreads();
  return turn + 1;
}

__global__ void barrier_in_header(const int *in, int *out, int n) {
  __shared__ int tile[64];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (int turn = next_turn(0); turn < 3; turn = next_turn(turn)) {
    tile[threadIdx.x] = in[i] * turn;
    __syncthreads();
    out[i] += tile[threadIdx.x / 2];
  }
}

int main() {
  const int size = 320;
  int host[size], *in, *out;
  for (int i = 0; i < size; i++) host[i] = i * 37 % 101;
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  auto run = [&](const char *name, void (*kernel)(const int *, int *, int), int n) {
    cudaMemset(out, 0, sizeof host);
    kernel<<<2, 64>>>(in, out, n);
    const int error = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (int value : host) hash = hash * 31 + value;
    printf("%s: error %d, last %d, hash %u\n", name, error, host[n - 1], hash);
  };
  run("loop macro", loop_macro, 300);
  run("returning macro", returning_macro, 100);
  run("skipping macro", skipping_macro, 100);
  run("range of values", range_of_values, 300);
  run("range of references", range_of_references, 201);
  run("lambda in helper", lambda_in_helper, 300);
  run("functor of element", functor_of_element<Smooth>, 100);
  run("barrier in header", barrier_in_header, 100);
}
