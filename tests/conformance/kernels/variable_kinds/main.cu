// Variables of every storage and awkward type, and the C library's services in a kernel.
#include <cassert>
#include <cstdio>
#include <cstring>

struct Range { int low, high; };
struct Empty { __host__ __device__ Empty() {} int value; };

__managed__ int visits = 5;
__device__ __managed__ float weights[3] = {0.5f, 1.5f};
__constant__ float4 corners[2] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
__constant__ Range range = {-2, 9};
__device__ const char greeting[] = "hello";
__device__ volatile int flag;
__device__ unsigned long long ticket = 1ull << 40;
static __device__ double2 pairs[64];
__device__ char tiny = 'a';

template <int Index> __device__ int &cell() {
  __shared__ int value;
  return value;
}

__global__ void touch(int *out) {
  __shared__ Empty boxes[4];
  __shared__ float4 wide[4];
  __shared__ char odd[3];
  const int t = threadIdx.x;
  boxes[t].value = 10 * t;
  wide[t] = corners[t % 2];
  if (t < 3) odd[t] = greeting[t];
  if (t == 0) cell<0>() = 1, cell<1>() = 2, flag = 7;
  __syncthreads();
  auto mirrored = [=] { return boxes[3 - t].value; };
  assert(range.low < range.high);
  Range copy;
  memcpy(&copy, &range, sizeof copy);
  int zeros[4];
  memset(zeros, 0, sizeof zeros);
  atomicAdd(&visits, 1);
  atomicAdd(&ticket, 1);
  pairs[t] = make_double2(t, weights[t % 3]);
  out[t] = mirrored() + (int)wide[3 - t].w + odd[t % 3] + copy.high + zeros[t] + flag + cell<0>() * cell<1>();
  if (t == 0) weights[2] = 4, tiny++, out[4] = (size_t)wide % 16 + (size_t)corners % 16 + (size_t)pairs % 16;
}

__global__ void waitAWhile(int *out) {
  const clock_t start = clock();
  while (clock() - start < 1000) {}
  __nanosleep(10);
  out[5] = 1;
}

int main() {
  int *out, results[6];
  cudaMalloc(&out, sizeof results);
  visits += 10;
  touch<<<1, 4>>>(out);
  waitAWhile<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  for (int result : results) printf("result: %d\n", result);
  printf("managed: %d %g %g %g\n", visits, weights[0], weights[1], weights[2]);

  unsigned long long tickets;
  double2 second;
  char letter;
  cudaMemcpyFromSymbol(&tickets, ticket, sizeof ticket);
  cudaMemcpyFromSymbol(&second, pairs, sizeof second, sizeof second);
  cudaMemcpyFromSymbol(&letter, tiny, 1);
  printf("device: %llx %g %g %c\n", tickets, second.x, second.y, letter);

  const int reset = 100;
  printf("copy to a managed symbol: %d\n", (int)cudaMemcpyToSymbol(visits, &reset, sizeof reset));
  touch<<<1, 4>>>(out);
  cudaDeviceSynchronize();
  printf("visits: %d\n", visits);
}
