// Kernels, launches, qualifiers and API calls that exist only inside #define bodies,
// with token pasting, stringification and error-check macros.
#include <graphshift/device.hpp>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                       \
  do {                                                                    \
    gsError_t err_ = (call);                                            \
    if (err_ != gsSuccess) {                                            \
      fprintf(stderr, "%s:%d %s: %s\n", __FILE__, __LINE__, #call,        \
              gsGetErrorString(err_));                                  \
      exit(EXIT_FAILURE);                                                 \
    }                                                                     \
  } while (0)
#define GRAPH(op, ...) CHECK(gsGraph##op(__VA_ARGS__))
#define TRACE(label, call) printf("%s: %d\n", label, (int)(call))
#define COPY(dst, src, n, from, to) CHECK(gsMemcpy(dst, src, (n) * sizeof *(dst), gsMemcpy##from##To##to))

#define KERNEL void
#define DEVICE_INLINE static inline
#define TID(axis) (gs::blockIdx().axis * gs::blockDim().axis + gs::threadIdx().axis)
#define GRID_LOOP(i, n) for (int i = TID(x); i < (n); i += gs::blockDim().x * gs::gridDim().x)
#define TILE(type, name, count) auto &name = GS_SHARED(type[count])
#define BARRIER gs::syncthreads()

#define DEFINE_BINARY(name, op)                                   \
  void name##_kernel(int *a, int b, int n) { GS_KERNEL((a, b, n), name##_kernel);           \
    GRID_LOOP(i, n) { a[i] = a[i] op b; }                         \
  }                                                               \
  static void name(int *a, int b, int n, gsStream_t s) {        \
    gs::launch(2, 3, 0, s), name##_kernel(a, b, n);                       \
  }
DEFINE_BINARY(plus, +)
DEFINE_BINARY(times, *)
DEFINE_BINARY(shift, <<)

#define LAUNCH(kernel, grid, block, ...) (gs::launch(grid, block, 0, stream), kernel(__VA_ARGS__))
#define CONFIG(n) ->* gs::chevrons(((n) + 3) / 4, 4, 0, stream)
#define ONE_BLOCK 1, COUNT, 0, stream
#define FUNC_OF(name) (void *)name##_kernel
#define COUNT 8

DEVICE_INLINE int mirror(int i) { return COUNT - 1 - i; }

KERNEL init(int *a, int n) { GS_KERNEL((a, n), init); GRID_LOOP(i, n) a[i] = i; }

KERNEL flip(int *a) {
  GS_KERNEL((a), flip);
  TILE(int, tile, COUNT);
  tile[gs::threadIdx().x] = a[gs::threadIdx().x];
  BARRIER;
  a[gs::threadIdx().x] = tile[mirror(gs::threadIdx().x)];
}

template <int A, int B> KERNEL linear(int *a) { GS_KERNEL((a), linear<A, B>); a[TID(x)] = A * a[TID(x)] + B; }

static void show(const char *label, int *d) {
  int h[COUNT];
  COPY(h, d, COUNT, Device, Host);
  printf("%s:", label);
  for (int i = 0; i < COUNT; i++) printf(" %d", h[i]);
  printf("\n");
}

int main(void) {
  int *d;
  gsStream_t stream;
  gsGraph_t graph;
  gsGraphExec_t exec;
  CHECK(gsMalloc(&d, COUNT * sizeof(int)));
  TRACE("create", gsStreamCreate(&stream));

  LAUNCH(init, 1, 2, d, COUNT);
  show("launch macro", d);
  plus(d, 3, COUNT, stream);
  show("generated wrapper", d);
  times_kernel CONFIG(COUNT) (d, 5, COUNT);
  show("chevrons in a macro", d);
  gs::launch(ONE_BLOCK), flip(d);
  show("configuration in a macro", d);
  LAUNCH((linear<2, 1>), dim3(2, 1), 4, d);
  show("parenthesised template", d);
  CHECK(((gs::launch(ONE_BLOCK), linear<1, -1>(d)), gsGetLastError()));
  show("launch as a macro argument", d);

  TRACE("begin", gsStreamBeginCapture(stream, gsStreamCaptureModeGlobal));
  times(d, 3, COUNT, stream);
  shift(d, 1, COUNT, stream);
  LAUNCH(flip, 1, COUNT, d);
  TRACE("end", gsStreamEndCapture(stream, &graph));
  GRAPH(Instantiate, &exec, graph, 0);
  GRAPH(Launch, exec, stream);
  show("captured", d);
  GRAPH(ExecDestroy, exec);
  GRAPH(Destroy, graph);

  int b = -400, n = COUNT;
  void *args[] = {&d, &b, &n};
  gsKernelNodeParams p = {FUNC_OF(plus), dim3(1), dim3(5), 0, args, NULL};
  gsGraphNode_t node;
  GRAPH(Create, &graph, 0);
  GRAPH(AddKernelNode, &node, graph, NULL, 0, &p);
  GRAPH(Instantiate, &exec, graph, 0);
  TRACE("launch", gsGraphLaunch(exec, stream));
  show("pasted func", d);
  GRAPH(ExecDestroy, exec);
  GRAPH(Destroy, graph);
  TRACE("destroy", gsStreamDestroy(stream));
  TRACE("free", gsFree(d));
  return 0;
}
