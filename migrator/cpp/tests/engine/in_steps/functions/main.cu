#include "groups.h"
#include "included.cu"
#include "plain.h"
__device__ void trace(int n) { TRACE(n); }
__global__ void uniform(int *out, int n) {
  Range range(n);
  if (blockIdx.x >= twice(n) || !range.has(blockIdx.x)) return;
  cg::this_thread_block().sync();
  trace(hits);
  *out = elsewhere(n);
}
__global__ void varying(int *out, int n) {
  assign(n, lane());
  if (n) return;
  cg::this_thread_block().sync();
  *out = 1;
}
void run(int *out) {
  each<<<1, 32>>>([=] __device__(int i) { out[i] = elsewhere(i); });
}
