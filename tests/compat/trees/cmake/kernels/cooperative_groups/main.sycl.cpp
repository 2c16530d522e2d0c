// Cooperative groups: the block, static tiles, a generic thread_group, reduce and scan,
// with results reported by device printf from one thread.
#include <graphshift/device.hpp>
#include <graphshift/cooperative_groups.hpp>
#include <graphshift/cooperative_groups.hpp>
#include <graphshift/cooperative_groups.hpp>
#include <cstdio>

namespace cg = gs::cooperative_groups;

int groupSum(cg::thread_group g, int *scratch, int v) {
  const int rank = g.thread_rank();
  for (int half = g.size() / 2; half > 0; half /= 2) {
    scratch[rank] = v;
    g.sync();
    if (rank < half) v += scratch[rank + half];
    g.sync();
  }
  return v;
}

template <unsigned Size, class Parent> int tileSum(const cg::thread_block_tile<Size, Parent> &tile, int v) {
  for (int d = tile.size() / 2; d > 0; d /= 2) v += tile.shfl_down(v, d);
  return tile.shfl(v, 0);
}

void groups(int reporter, int tag) {
  GS_KERNEL_USING(gs::warps, (reporter, tag), groups);
  auto &scratch = GS_SHARED(int[64]); auto &blockTotal = GS_SHARED(int);
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  auto octet = cg::tiled_partition<8>(warp);
  const int rank = block.thread_rank(), v = rank * 5 % 23 + block.group_index().x;

  int total = groupSum(block, scratch, v);
  if (rank == 0) blockTotal = total;
  cg::sync(block);

  int warpTotal = cg::reduce(warp, v, cg::plus<int>());
  int warpMax = cg::reduce(warp, v, cg::greater<int>());
  float octetMin = cg::reduce(octet, 0.5f * v, cg::less<float>());
  int bits = cg::reduce(octet, 1 << v, [](int a, int b) { return a | b; });
  int octetTotal = tileSum(octet, v);
  int inclusive = cg::inclusive_scan(warp, v), exclusive = cg::exclusive_scan(octet, v);
  unsigned ballot = octet.ballot(v & 1);
  int any = octet.any(v == 22), all = warp.all(v < 30);
  int swapped = octet.shfl_xor(v, 1), previous = octet.shfl_up(v, 1);

  if (cg::this_grid().thread_rank() != reporter) return;
  GS_PRINTF("%d-D block: rank %d of %d, index %u %u, total %d\n", tag, rank, (int)block.size(), block.thread_index().x,
         block.thread_index().y, blockTotal);
  GS_PRINTF("%d-D warp: rank %d, tile %d of %d\n", tag, (int)warp.thread_rank(), (int)warp.meta_group_rank(),
         (int)warp.meta_group_size());
  GS_PRINTF("%d-D octet: rank %d, tile %d of %d\n", tag, (int)octet.thread_rank(), (int)octet.meta_group_rank(),
         (int)octet.meta_group_size());
  GS_PRINTF("%d-D reduce: %d %d %.1f %#x %d\n", tag, warpTotal, warpMax, octetMin, bits, octetTotal);
  GS_PRINTF("%d-D scan: %d %d\n", tag, inclusive, exclusive);
  GS_PRINTF("%d-D votes: %02x %d %d\n", tag, ballot, any != 0, all != 0);
  GS_PRINTF("%d-D shuffles: %d %d\n", tag, swapped, previous);
}

int main() {
  gsStream_t s;
  gsStreamCreate(&s);
  for (int shape = 0; shape < 2; shape++) {
    gsGraph_t graph;
    gsGraphExec_t exec;
    gsStreamBeginCapture(s, gsStreamCaptureModeGlobal);
    gs::launch(2, shape ? dim3(16, 4) : dim3(64), 0, s), groups(shape ? 64 + 45 : 11, shape + 1);
    gsStreamEndCapture(s, &graph);
    gsGraphInstantiate(&exec, graph);
    printf("launching shape: %d\n", shape);
    fflush(stdout);
    gsGraphLaunch(exec, s);
    printf("synchronised: %d\n", (int)gsDeviceSynchronize());
    gsGraphExecDestroy(exec);
    gsGraphDestroy(graph);
  }
  gsStreamDestroy(s);
}
