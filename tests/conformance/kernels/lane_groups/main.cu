// Groups that are known only at run time: coalesced threads, partitions by label and by size,
// with their ranks, shuffles, votes, reductions and scans; and a copy by a whole block.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

namespace cg = cooperative_groups;
constexpr int Threads = 64, Rows = 16;

__global__ void groups(const int *in, int *out) {
  __shared__ int values[Threads];
  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, values, in, sizeof values);
  cg::wait(block);
  const int t = block.thread_rank(), v = values[Threads - 1 - t];
  auto warp = cg::tiled_partition<32>(block);
  out += t;

  cg::coalesced_group label = cg::labeled_partition(warp, v % 3);
  out[0 * Threads] = label.size() * 100 + label.thread_rank();
  out[1 * Threads] = cg::reduce(label, v, cg::plus<int>());
  out[2 * Threads] = cg::exclusive_scan(label, v);
  out[3 * Threads] = label.shfl(v, 2) * 100 + label.shfl_up(v, 1);
  out[4 * Threads] = label.ballot(v & 1);
  out[5 * Threads] = label.meta_group_size() * 100 + label.meta_group_rank();

  cg::coalesced_group side = cg::binary_partition(warp, v > 20);
  out[6 * Threads] = side.size() * 100 + cg::reduce(side, v, cg::greater<int>());
  out[7 * Threads] = side.match_any(v % 2);
  out[8 * Threads] = side.meta_group_size() * 100 + side.meta_group_rank();

  cg::thread_group quad = cg::tiled_partition(block, 4);
  quad.sync();
  out[9 * Threads] = quad.size() * 100 + quad.thread_rank();
  auto sixteen = cg::tiled_partition<16>(block);
  out[10 * Threads] = sixteen.match_any(v % 4);
  out[11 * Threads] = sixteen.shfl_down(make_int3(v, t, 1), 5).y;
  out[12 * Threads] = cg::inclusive_scan(sixteen, v, cg::greater<int>());

  warp.sync();
  if (v % 4 == 1) {
    cg::coalesced_group active = cg::coalesced_threads();
    out[13 * Threads] = active.size() * 100 + active.thread_rank();
    out[14 * Threads] = active.shfl(t, 0);
    cg::coalesced_group pair = cg::tiled_partition(active, 2);
    out[15 * Threads] = pair.size() * 100 + pair.shfl(t, 0);
  }
}

int main() {
  int values[Threads], results[Rows][Threads], *in, *out;
  for (int i = 0; i < Threads; i++) values[i] = i * i % 37;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof results);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  for (dim3 block : {dim3(Threads), dim3(4, 8, 2)}) {
    cudaMemset(out, 0, sizeof results);
    groups<<<1, block>>>(in, out);
    cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
    for (int r = 0; r < Rows; r++) {
      unsigned sum = 0;
      for (int t = 0; t < Threads; t++) sum = sum * 31 + results[r][t];
      const int *row = results[r];
      printf("%u wide, row %d: %d %d %d %d %d, checksum %u\n", block.x, r, row[0], row[1], row[2], row[31], row[40], sum);
    }
  }
}
