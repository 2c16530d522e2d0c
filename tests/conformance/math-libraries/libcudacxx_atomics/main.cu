// libcu++'s atomics of each width, in global, shared and static memory and on the host; its <bit>; NVTX's results.
#include <cstdio>

#include <cuda/atomic>
#include <cuda/std/bit>
#include <cuda/std/type_traits>
#include <nvtx3/nvtx3.hpp>

struct Totals {
  float sum;
  long long lowest;
  unsigned short shorts[2];
  int ofBlocks, winners, fromStatic;
  unsigned bits;
};
struct Own { static constexpr const char *name = "own"; };
__device__ cuda::atomic<int, cuda::thread_scope_device> ticket;

__global__ void count(Totals *t) {
  __shared__ cuda::atomic<int, cuda::thread_scope_block> inBlock;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) inBlock.store(0);
  __syncthreads();
  inBlock += 2;
  cuda::atomic_ref<float, cuda::thread_scope_device>(t->sum).fetch_add(0.5f, cuda::std::memory_order_relaxed);
  cuda::atomic_ref<long long, cuda::thread_scope_device>(t->lowest).fetch_min(-i * 10000000000LL);
  cuda::atomic_ref<unsigned short, cuda::thread_scope_device>(t->shorts[i % 2]).fetch_sub(1 + i % 2);
  cuda::std::atomic_ref<unsigned>(t->bits).fetch_or(cuda::std::rotl(1u, cuda::std::popcount(unsigned(i)) + 30));
  int expected = 0;
  if (cuda::atomic_ref<int>(t->winners).compare_exchange_strong(expected, 7)) atomicAdd(&t->ofBlocks, 1000);
  cuda::atomic_ref<int, cuda::thread_scope_device>(t->fromStatic).fetch_max(++ticket);
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&t->ofBlocks, inBlock.load());
}

int main() {
  NVTX3_FUNC_RANGE_IN(Own);
  nvtx3::scoped_range_in<Own> range{"count", nvtx3::rgb{1, 2, 3}, nvtx3::payload{4}, nvtx3::category{5}};
  Totals t, *device;
  cudaMalloc(&device, sizeof t);
  cudaMemset(device, 0, sizeof t);
  count<<<4, 64>>>(device);
  cudaMemcpy(&t, device, sizeof t, cudaMemcpyDeviceToHost);
  printf("%g %lld %d %d %d %d %d %x\n", t.sum, t.lowest, t.shorts[0], t.shorts[1], t.ofBlocks, t.winners, t.fromStatic, t.bits);

  static_assert(cuda::std::is_same_v<cuda::std::remove_cvref_t<const int &>, int>);
  int items[4];
  cuda::std::atomic<int *> cursor{items};
  cursor += 3;
  printf("%d %d %u\n", int(--cursor - items), cuda::std::countl_zero(5u), cuda::std::bit_ceil(5u));
  printf("push %d,", nvtxRangePush("outer"));
  printf(" pop %d, start %d\n", nvtxRangePop(), (int)nvtxRangeStartA("other"));
}
