// Assertions and traps, where CUDA's recordings cannot show what happens: on standard error, or
// because the failing thread goes on.
#undef NDEBUG
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <string>

__host__ __device__ constexpr int half(int even) {
  assert(even % 2 == 0);
  return even / 2;
}
static_assert(half(4) == 2);

__global__ void halve(int number) { half(number + threadIdx.y + blockIdx.x * 2); }

__global__ void store(int *place) {
  assert(place != nullptr);
  *(volatile int *)place = 1;
}

__global__ void watch(volatile int *flag) {
  for (int round = 0; !*flag; ++round)
    if (round > 100) __trap();
}

[[noreturn]] __device__ __noinline__ int give_up() { __trap(); }

__global__ void declare_the_end(int *zero, bool in_a_call) {
  if (zero[0] == int(threadIdx.x)) {
    if (in_a_call) zero[1] = give_up();
    __trap();
    __builtin_unreachable();
  }
  __syncthreads();
  zero[1] = 7;
}

static const bool early = [] {
  if (getenv("FAIL_EARLY")) halve<<<1, 1>>>(1);
  return true;
}();

int main(int, char **arguments) {
  const std::string what = arguments[1];
  int *zero;
  if (what == "threads") halve<<<2, dim3(1, 2)>>>(0);
  if (what == "crowd") halve<<<1000, 256>>>(1);
  if (what == "after-reset") halve<<<1, 1>>>(0), cudaDeviceReset(), halve<<<1, 1>>>(1);
  if (what == "unawaited") return halve<<<1, 1>>>(1), 0;
  if (what == "bad-access") store<<<1, 1>>>(nullptr);
  if (what == "endless") cudaMalloc(&zero, sizeof *zero), watch<<<1, 1>>>(zero);
  if (what == "unreachable" || what == "noreturn")
    cudaMalloc(&zero, 2 * sizeof *zero), declare_the_end<<<1, 64>>>(zero, what == "noreturn");
  if (what == "host") half(what.size() + 1);
  printf("status %d\n", (int)cudaDeviceSynchronize());
}
