// Migrated code after edits by hand. The argument chooses a kernel; only kernel 0 is right.
#include <graphshift/device.hpp>

#include <graphshift/cooperative_groups.hpp>

#include <cstdio>
#include <cstdlib>

void all_meet(int *out, int n) {
  GS_KERNEL((out, n), all_meet);
  for (int turn = 0; turn < 3; ++turn)
    n += gs::syncthreads_count(gs::threadIdx().x < 5);
  if (gs::blockIdx().x == 1)
    return;
  gs::syncthreads();
  if (gs::threadIdx().x == 0)
    *out = n;
}

void last_leave(int *out, int n) {
  GS_KERNEL((out, n), last_leave);
  if (gs::threadIdx().x >= n)
    return;
  gs::syncthreads(); // 1
  *out = n;
}

void first_leaves(int *out, int n) {
  GS_KERNEL((out, n), first_leaves);
  if (gs::threadIdx().x == 0)
    return;
  gs::cooperative_groups::this_thread_block().sync(); // 2
  *out = n;
}

template <class T> void loops_unequally(int *out, T n) {
  GS_KERNEL_USING(gs::warps, (out, n), loops_unequally<T>);
  for (int at = gs::threadIdx().x; at < 3 * n; at += 64)
    *out = gs::syncthreads_or(gs::shfl_sync(~0u, at, 0)); // 3
}

void parts(int *out, int n) {
  GS_KERNEL((out, n), parts);
  gs::threadIdx().x < n ? gs::syncthreads() : gs::syncthreads(); // 4
  *out = n;
}

int main(int, char **arguments) {
  void (*kernels[])(int *, int) = {all_meet, last_leave, first_leaves, loops_unequally, parts};
  int *out, result;
  gsMalloc(&out, sizeof *out);
  gs::launch(2, 64), kernels[atoi(arguments[1])](out, 32);
  if (gsMemcpy(&result, out, sizeof result, gsMemcpyDeviceToHost) != gsSuccess)
    return 1;
  printf("%d\n", result);
}
