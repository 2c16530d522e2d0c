// Static and extern __shared__ memory: in kernels, device functions, templates and at file scope,
// carved into typed pieces, and resized through a graph node update.
#include <graphshift/device.hpp>
#include <cstdio>
#include <vector>

constexpr int TILE = 8;

void transpose(const int *in, int *out, int rows, int cols) {
  GS_KERNEL((in, out, rows, cols), transpose);
  auto &tile = GS_SHARED(int[TILE][TILE + 1]);
  int c = gs::blockIdx().x * TILE + gs::threadIdx().x, r = gs::blockIdx().y * TILE + gs::threadIdx().y;
  if (r < rows && c < cols) tile[gs::threadIdx().y][gs::threadIdx().x] = in[r * cols + c];
  gs::syncthreads();
  c = gs::blockIdx().y * TILE + gs::threadIdx().x, r = gs::blockIdx().x * TILE + gs::threadIdx().y;
  if (r < cols && c < rows) out[r * rows + c] = tile[gs::threadIdx().x][gs::threadIdx().y];
}

template <typename T, int Threads> T blockSum(T v) {
  auto &partial = GS_SHARED(T[Threads]);
  partial[gs::threadIdx().x] = v;
  for (int s = Threads / 2; s > 0; s >>= 1) {
    gs::syncthreads();
    if (gs::threadIdx().x < s) partial[gs::threadIdx().x] += partial[gs::threadIdx().x + s];
  }
  gs::syncthreads();
  T total = partial[0];
  gs::syncthreads();
  return total;
}

// Every call sees the same variable.
int &mailbox() {
  auto &slot = GS_SHARED(int);
  return slot;
}
static gs::shared_variable<int[64]> fileScope;
int neighbour() { return fileScope.get()[(gs::threadIdx().x + 1) % 64]; }

struct Bounds { int lo, hi; };

void statistics(const int *in, int *out) {
  GS_KERNEL((in, out), statistics);
  auto &first = GS_SHARED(int); auto &last = GS_SHARED(int); auto &cursor = GS_SHARED(int *); auto &pair = GS_SHARED(int[2]);
  auto &bounds = GS_SHARED(Bounds);
  const int v = in[gs::blockIdx().x * 64 + gs::threadIdx().x];
  fileScope.get()[gs::threadIdx().x] = v;
  if (gs::threadIdx().x == 0) first = bounds.lo = pair[0] = v, cursor = out + 8 * gs::blockIdx().x;
  if (gs::threadIdx().x == 63) last = bounds.hi = pair[1] = v, mailbox() = 1000 + gs::blockIdx().x;
  int sum = blockSum<int, 64>(v);
  double halves = blockSum<double, 64>(0.5 * v);
  int products = blockSum<int, 64>(v * neighbour());
  if (gs::threadIdx().x == 17) {
    cursor[0] = sum;
    cursor[1] = (int)(halves * 10);
    cursor[2] = products;
    cursor[3] = last - first;
    cursor[4] = bounds.hi + bounds.lo;
    cursor[5] = mailbox();
    cursor[6] = sizeof(fileScope.get()) + sizeof(pair) + sizeof bounds;
    cursor[7] = pair[1];
  }
}

template <typename T> T *dynamicPool() {
  unsigned char *pool = gs::dynamic_shared<unsigned char>();
  return reinterpret_cast<T *>(pool);
}

template <typename T> void carve(int *out) {
  GS_KERNEL_USING(gs::dynamic_shared_memory, (out), carve<T>);
  int *words = gs::dynamic_shared<int>();
  auto &fixed = GS_SHARED(int[4]);
  const int n = gs::blockDim().x, t = gs::threadIdx().x;
  T *wide = dynamicPool<T>();
  short *narrow = (short *)&wide[n];
  wide[t] = 3 * t;
  narrow[t] = -t;
  if (t < 4) fixed[t] = 100 * t;
  gs::syncthreads();
  out[t] = (int)wide[n - 1 - t] + narrow[(t + 1) % n] + fixed[t % 4];
  if (t == 0) out[n] = (void *)words == (void *)wide;
}

static void show(const char *label, const int *d, int n) {
  std::vector<int> h(n);
  gsMemcpy(h.data(), d, n * sizeof(int), gsMemcpyDeviceToHost);
  printf("%s:", label);
  for (int x : h) printf(" %d", x);
  printf("\n");
}

int main() {
  const int rows = 10, cols = 13;
  std::vector<int> h(rows * cols);
  for (int i = 0; i < rows * cols; i++) h[i] = i * 7 % 53;
  int *in, *transposed, *stats, *carved;
  for (int **p : {&in, &transposed, &stats, &carved}) gsMalloc(p, h.size() * sizeof(int));
  gsMemcpy(in, h.data(), h.size() * sizeof(int), gsMemcpyHostToDevice);

  gsStream_t s;
  gsGraph_t graph;
  gsGraphExec_t exec;
  gsStreamCreate(&s);
  gsStreamBeginCapture(s, gsStreamCaptureModeGlobal);
  gs::launch(dim3(2, 2), dim3(TILE, TILE), 0, s), transpose(in, transposed, rows, cols);
  gs::launch(2, 64, 0, s), statistics(transposed, stats);
  gsStreamEndCapture(s, &graph);
  void *args[] = {&carved};
  gsKernelNodeParams p = {(void *)carve<double>, 1, 6, 6 * (sizeof(double) + sizeof(short)), args, nullptr};
  gsGraphNode_t node;
  gsGraphAddKernelNode(&node, graph, nullptr, 0, &p);
  gsGraphInstantiate(&exec, graph);
  gsGraphLaunch(exec, s);
  show("first transposed row", transposed, rows);
  show("last transposed row", transposed + (cols - 1) * rows, rows);
  show("block 0 statistics", stats, 8);
  show("block 1 statistics", stats + 8, 8);
  show("carved, 6 threads", carved, 7);

  p.blockDim = 20;
  p.sharedMemBytes = 20 * (sizeof(double) + sizeof(short));
  printf("resize: %d\n", (int)gsGraphExecKernelNodeSetParams(exec, node, &p));
  gsGraphLaunch(exec, s);
  show("carved, 20 threads", carved, 21);
  gs::launch(1, 8, 8 * (sizeof(int) + sizeof(short))), carve<int>(carved);
  show("carved as int", carved, 9);

  printf("last error: %d\n", (int)gsGetLastError());
  gsGraphExecDestroy(exec);
  gsGraphDestroy(graph);
  gsStreamDestroy(s);
  for (int *q : {in, transposed, stats, carved}) gsFree(q);
}
