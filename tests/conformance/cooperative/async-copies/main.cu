// nvcc: -arch=sm_90
// Each way to copy asynchronously and to wait for it, and the operations of tiles of several warps.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
#include <cstdio>

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;
constexpr int BLOCK = 512, ITEMS = 8 * BLOCK;

__global__ void primitives(const int *in, int *out) {
  __shared__ alignas(16) int staged[BLOCK][8];
  const int t = threadIdx.x;
  __pipeline_memcpy_async(staged[t], in + 4 * t, 16);
  __pipeline_commit();
  __pipeline_memcpy_async(staged[t] + 4, in + 2 * t, 8, 4);
  __pipeline_memcpy_async(staged[t] + 6, in + t, 4);
  __pipeline_commit();
  __pipeline_wait_prior(1);
  out[t] = staged[t][3];
  __pipeline_wait_prior(0);
  out[t] += 3 * staged[t][4] + 5 * staged[t][5] + 7 * staged[t][6];
}

// Threads take different numbers of turns, since none waits for another.
__global__ void ownPipeline(const int *in, int *out) {
  __shared__ alignas(16) int staged[2][BLOCK][4];
  const int t = threadIdx.x;
  if (t % 7 == 0) return;
  cuda::pipeline<cuda::thread_scope_thread> pipe = cuda::make_pipeline();
  for (int turn = 0; turn <= t % 3; turn++) {
    for (int stage = 0; stage < 2; stage++) {
      pipe.producer_acquire();
      cuda::memcpy_async(staged[stage][t], in + 4 * (t + stage + turn), cuda::aligned_size_t<16>(16), pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    out[t] += staged[0][t][turn];
    pipe.consumer_release();
    cuda::pipeline_consumer_wait_prior<0>(pipe);
    out[t] += 2 * staged[1][t][3];
  }
}

__global__ void warpPipelines(const int *in, int *out) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> states[BLOCK / 32];
  __shared__ char staged[BLOCK / 32][45];
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const int w = warp.meta_group_rank();
  auto pipe = cuda::make_pipeline(warp, &states[w]);
  for (int turn = 0; turn <= w % 3; turn++) {
    pipe.producer_acquire();
    cuda::memcpy_async(warp, staged[w], (const char *)in + w + turn, 45, pipe);
    pipe.producer_commit();
    pipe.consumer_wait();
    out[threadIdx.x] += staged[w][44 - warp.thread_rank()];
    pipe.consumer_release();
  }
}

struct CountPhases {
  int *count;
  __device__ void operator()() noexcept { ++*count; }
};

__global__ void splitBarrier(const int *in, int *out) {
  using Counting = cuda::barrier<cuda::thread_scope_block, CountPhases>;
  __shared__ cuda::barrier<cuda::thread_scope_block> copied;
  __shared__ alignas(Counting) char room[sizeof(Counting)];
  __shared__ int staged[BLOCK], phases;
  auto block = cg::this_thread_block();
  const int t = threadIdx.x;
  if (t == 0) {
    init(&copied, block.size());
    phases = 0;
    new (room) Counting(block.size(), CountPhases{&phases});
  }
  block.sync();
  for (int turn = 0; turn < 3; turn++) {
    cuda::memcpy_async(block, staged, in + turn * BLOCK, sizeof staged, copied);
    auto token = copied.arrive();
    out[t] *= 3;
    copied.wait(std::move(token));
    out[t] += staged[BLOCK - 1 - t];
    reinterpret_cast<Counting *>(room)->arrive_and_wait();
    out[t] += 1000 * phases;
  }
}

__global__ void groupCopy(const int *in, int *out) {
  __shared__ alignas(16) int staged[BLOCK];
  auto block = cg::this_thread_block();
  cg::memcpy_async(block, staged, in, cuda::aligned_size_t<16>(sizeof staged));
  cg::wait(block);
  out[threadIdx.x] = staged[threadIdx.x ^ 77];
}

template <int Size> __global__ void wideTiles(const int *in, int *out) {
  __shared__ int staged[BLOCK];
  auto tile = cg::tiled_partition<Size>(cg::this_thread_block());
  const int t = threadIdx.x, v = in[t];
  staged[t] = v;
  tile.sync();
  int sum = staged[t ^ (Size - 1)] + tile.meta_group_rank() * tile.meta_group_size() + tile.thread_rank();
  sum += 3 * int(cg::reduce(tile, double(v), cg::plus<double>())) + 5 * cg::reduce(tile, v, cg::less<int>());
  sum += 7 * cg::inclusive_scan(tile, v) + 11 * cg::exclusive_scan(tile, v);
  sum += 13 * tile.shfl(v, Size - 19) + 17 * tile.any(t == 100) + 19 * tile.all(t != 300);
  out[t] = sum + cg::tiled_partition<16>(tile).meta_group_rank();
}

int *in, *out;

void report(const char *name) {
  int found[BLOCK];
  const int status = cudaMemcpy(found, out, sizeof found, cudaMemcpyDeviceToHost);
  unsigned digest = 0;
  for (int value : found) digest = digest * 31 + value;
  printf("%s: status %d, %d %d, all %08x\n", name, status, found[1], found[BLOCK - 2], digest);
  cudaMemset(out, 0, sizeof found);
}

int main() {
  static int items[ITEMS];
  for (int i = 0; i < ITEMS; i++) items[i] = (i * i + 7 * i + 3) % 1009;
  cudaMalloc(&in, sizeof items);
  cudaMalloc(&out, BLOCK * sizeof(int));
  cudaMemcpy(in, items, sizeof items, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, BLOCK * sizeof(int));
  primitives<<<1, BLOCK>>>(in, out);
  report("primitives");
  ownPipeline<<<1, BLOCK>>>(in, out);
  report("a thread's pipeline");
  warpPipelines<<<1, BLOCK>>>(in, out);
  report("a warp's pipeline");
  splitBarrier<<<1, BLOCK>>>(in, out);
  report("barriers");
  groupCopy<<<1, BLOCK>>>(in, out);
  report("a block's copy");
  wideTiles<64><<<1, BLOCK>>>(in, out);
  report("tiles of 64");
  wideTiles<256><<<1, BLOCK>>>(in, out);
  report("tiles of 256");
  wideTiles<512><<<1, BLOCK>>>(in, out);
  report("tiles of 512");
}
