// Threads that leave a kernel at different times while the others go on through barriers:
// by return, by break, at the end of a bounds check, and from a loop with a bound of their own.
#include <graphshift/device.hpp>
#include <cstdio>
#include <vector>

#define SYNC() gs::syncthreads()

struct Pair {
  int a, b;
};

void valuesAcrossBarriers(const int *in, int *out, int n) {
  GS_KERNEL((in, out, n), valuesAcrossBarriers);
  auto &s = GS_SHARED(int[96]);
  const int t = gs::threadIdx().x;
  bool gs_active = true;
  if (t >= n) gs_active = false;
  int own = gs_active ? in[t] : 0, twice = 2 * own;
  const Pair pair = gs_active ? reinterpret_cast<const Pair *>(in)[t / 2] : decltype(pair){};
  auto next = gs_active ? in[t + 1] * 0.5f : std::decay_t<decltype(in[t + 1] * 0.5f)>{};
  const int *row = gs_active ? in + in[t] % 3 : nullptr;
  int &slot = s[t];
  if (gs_active) { slot = own; }
  SYNC();
  int sum = gs_active ? s[n - 1 - t] : 0;
  SYNC();
  if (gs_active) { slot = sum + twice; }
  gs::syncthreads();
  if (!gs_active) return;
  out[t] = s[(t + 1) % n] + pair.b + (int)next + row[0];
}

void returnFromInnerLoop(const int *in, int *out, int n) {
  GS_KERNEL((in, out, n), returnFromInnerLoop);
  auto &s = GS_SHARED(int[96]);
  const int t = gs::threadIdx().x;
  s[t] = 0;
  bool gs_active = true;
  for (int k = 0; k < 4; k++) {
    if (t >= n || in[t + k] % 11 == 0) {
      out[t] = -k;
      { gs_active = false; goto gs_next1; }
    }
    s[t] += in[t + k];
  } gs_next1:;
  gs::syncthreads();
  if (!gs_active) return;
  out[t] = s[t] + s[95 - t];
}

void boundsCheck(const int *in, int *out, int n) {
  GS_KERNEL((in, out, n), boundsCheck);
  auto &s = GS_SHARED(int[96]);
  const int t = gs::threadIdx().x;
  bool gs_active = true;
  {
  bool gs_waits2 = (gs_active && !(t < n)); gs_active &= !gs_waits2; {
    if (gs_active) { s[t] = in[t]; }
{ bool gs_waits1 = false;
    #pragma unroll
    for (int step = 1; gs::any_goes_on(gs_active, gs_waits1, gs_active && (step <= 4)); gs_active && (step *= 2, true)) {
      gs::syncthreads();
      const int left = gs_active ? (t >= step ? s[t - step] : 0) : 0;
      gs::syncthreads();
      if (gs_active) { s[t] += left; }
    }
    gs_active |= gs_waits1; }
    if (gs_active) { out[t] = s[t]; }
  }
  gs_active |= gs_waits2; }
}

void ownLoopBound(const int *in, int *out, int n) {
  GS_KERNEL((in, out, n), ownLoopBound);
  auto &s = GS_SHARED(int[96]);
  int total = 0;
bool gs_active = true;
  { bool gs_waits1 = false;
  #pragma unroll 1
  for (int i = gs::threadIdx().x; gs::any_goes_on(gs_active, gs_waits1, gs_active && (i < n + 96)); gs_active && (i += gs::blockDim().x, true)) {
    if (gs_active) { s[gs::threadIdx().x] = in[i]; }
    gs::syncthreads();
    if (gs_active) {
    total += s[gs::threadIdx().x / 2];
    out[gs::threadIdx().x] = total;
    }
    gs::syncthreads();
  }
  gs_active |= gs_waits1; }
}

void untilDone(const int *in, int *out, int n) {
  GS_KERNEL((in, out, n), untilDone);
  auto &rounds = GS_SHARED(int);
  int left = gs::threadIdx().x < n ? in[gs::threadIdx().x] % 7 : 0;
  if (gs::threadIdx().x == 0) rounds = 0, left = 9;
  bool gs_active = true;
  { bool gs_waits1 = false;
  while (gs::any_goes_on(gs_active, gs_waits1, gs_active && (true))) {
    gs::syncthreads();
    if (gs_active) { if (left-- == 0) gs_waits1 = true, gs_active = false; }
    if (gs_active) { out[gs::threadIdx().x] += rounds; }
    gs::syncthreads();
    if (gs_active) { if (gs::threadIdx().x == 0) rounds++; }
  }
  gs_active |= gs_waits1; }
}

void votesOfTheRest(const int *in, int *out, int n) {
  GS_KERNEL((in, out, n), votesOfTheRest);
  const int t = gs::threadIdx().x;
  bool gs_active = true;
  if (t >= (n + 31) / 32 * 32) gs_active = false;
  int value = gs_active ? in[t] : 0;
  const int odd = gs::syncthreads_count(gs_active && (value & 1));
  int rounds = 0;
  { bool gs_waits1 = false;
  do { bool gs_skips1 = false; {
    if (gs_active) {
    value /= 2;
    if (++rounds == 2) gs_skips1 = true, gs_active = false;
    }
    if (gs_active) { out[t] += rounds; }
  } gs_active |= gs_skips1; } while (gs::any_goes_on(gs_active, gs_waits1, (gs::syncthreads_or(gs_active && (value > 0))) && gs_active));
  gs_active |= gs_waits1; }
  if (!gs_active) return;
  out[t] += 1000 * odd;
}

void branchOnLoadedValue(const int *in, int *out, int n) {
  GS_KERNEL((in, out, n), branchOnLoadedValue);
  auto &s = GS_SHARED(int[96]);
  const int t = gs::threadIdx().x;
  bool gs_active = true;
  if (t >= n) gs_active = false;
  const int mode = gs_active ? in[n] & 1 : 0;
  if (gs_active) { s[t] = t; }
  {
  bool gs_waits1 = (gs_active && !(mode)); gs_active &= !gs_waits1; {
    gs::syncthreads();
    if (gs_active) { out[t] = s[n - 1 - t]; }
  } std::swap(gs_active, gs_waits1); {
    if (gs_active) { s[t] *= 3; }
    gs::syncthreads();
    if (gs_active) { out[t] = s[t / 2]; }
  }
  gs_active |= gs_waits1; }
}

int main() {
  const int size = 256;
  std::vector<int> h(size);
  for (int i = 0; i < size; i++) h[i] = (i * i * 7 + i / 3 + 3) % 101;
  int *in, *out;
  gsMalloc(&in, size * sizeof(int));
  gsMalloc(&out, size * sizeof(int));
  gsMemcpy(in, h.data(), size * sizeof(int), gsMemcpyHostToDevice);
  const struct {
    const char *name;
    void (*kernel)(const int *, int *, int);
  } kernels[] = {{"values across barriers", valuesAcrossBarriers}, {"return from an inner loop", returnFromInnerLoop},
                 {"bounds check", boundsCheck},                    {"own loop bound", ownLoopBound},
                 {"until done", untilDone},                        {"votes of the rest", votesOfTheRest},
                 {"branch on a loaded value", branchOnLoadedValue}};
  for (const auto &entry : kernels) {
    printf("%s:", entry.name);
    for (int n : {96, 70, 33, 5}) {
      gsMemset(out, 0, size * sizeof(int));
      gs::launch(1, 96), entry.kernel(in, out, n);
      gsMemcpy(h.data(), out, size * sizeof(int), gsMemcpyDeviceToHost);
      long long weighted = 0;
      for (int i = 0; i < size; i++) weighted += (long long)h[i] * (i + 1);
      printf(" %lld", weighted);
    }
    printf("\n");
  }
  printf("last error: %d\n", (int)gsGetLastError());
}
