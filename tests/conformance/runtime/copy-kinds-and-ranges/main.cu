// nvcc: -lcuda
// Which kinds and ranges a copy may have, in each form of the calls that describe one. A row of codes
// is for the sources pageable, registered, pinned, device and managed; a group, for such a destination.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#define CHECK(call)                                        \
  do {                                                     \
    int err_ = (call);                                     \
    if (err_ != 0) {                                       \
      printf("line %d failed: %d\n", __LINE__, err_);      \
      exit(1);                                             \
    }                                                      \
  } while (0)

constexpr size_t BYTES = 4096;
enum Space { PAGEABLE, REGISTERED, PINNED, DEVICE, MANAGED, SPACES };
static const char *const NAMES[] = {"pageable", "registered", "pinned", "device", "managed"};
static char *sources[SPACES], *targets[SPACES];
static cudaStream_t stream;
__device__ char variable[BYTES];

static void allocate() {
  if (stream) return;
  for (char **side : {sources, targets}) {
    side[PAGEABLE] = (char *)calloc(4, BYTES);
    side[REGISTERED] = (char *)aligned_alloc(BYTES, 4 * BYTES);
    CHECK(cudaHostRegister(side[REGISTERED], BYTES, 0));
    CHECK(cudaMallocHost(&side[PINNED], BYTES));
    CHECK(cudaMalloc(&side[DEVICE], BYTES));
    CHECK(cudaMallocManaged(&side[MANAGED], BYTES));
  }
  CHECK(cudaStreamCreate(&stream));
}

struct Graph {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t exec = nullptr;
  Graph() { CHECK(cudaGraphCreate(&graph, 0)); }
  Graph(int to, int from, cudaMemcpyKind kind) : Graph() {
    CHECK(cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, targets[to], sources[from], 64, kind));
  }
  cudaGraphExec_t instantiated() {
    CHECK(cudaGraphInstantiate(&exec, graph, 0));
    return exec;
  }
  ~Graph() {
    if (exec) CHECK(cudaGraphExecDestroy(exec));
    CHECK(cudaGraphDestroy(graph));
  }
};

static cudaMemcpy3DParms volume(void *to, void *from, cudaMemcpyKind kind, size_t width = 64, size_t height = 2, size_t depth = 2) {
  cudaMemcpy3DParms copy = {};
  copy.dstPtr = make_cudaPitchedPtr(to, 512, 512, 4);
  copy.srcPtr = make_cudaPitchedPtr(from, 512, 512, 4);
  copy.extent = make_cudaExtent(width, height, depth);
  copy.kind = kind;
  return copy;
}

static CUDA_MEMCPY3D driverCopy(void *to, void *from, cudaMemcpyKind kind, size_t bytes = 64) {
  auto type = [&](bool onDevice) { return kind == cudaMemcpyDefault ? CU_MEMORYTYPE_UNIFIED : onDevice ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST; };
  CUDA_MEMCPY3D copy = {};
  copy.srcMemoryType = type(kind & 2), copy.srcHost = from, copy.srcDevice = (CUdeviceptr)from;
  copy.dstMemoryType = type(kind & 1), copy.dstHost = to, copy.dstDevice = (CUdeviceptr)to;
  copy.WidthInBytes = bytes, copy.Height = copy.Depth = 1;
  return copy;
}

static CUcontext context() {
  CUcontext current;
  CHECK(cuCtxGetCurrent(&current));
  return current;
}

template <class Attempt> static void row(Attempt attempt) {
  for (int to = 0; to < SPACES; to++) {
    printf(" |");
    for (int from = 0; from < SPACES; from++) printf(" %d", (int)attempt(targets[to], sources[from]));
  }
  printf("\n");
}

template <class Attempt> static void table(const char *label, Attempt attempt) {
  printf("%s\n", label);
  for (int kind = 0; kind <= cudaMemcpyDefault; kind++) {
    printf("  kind %d", kind);
    row([&](char *to, char *from) { return attempt(to, from, (cudaMemcpyKind)kind); });
  }
}

template <class Attempt> static void symbolTable(const char *label, Attempt attempt) {
  printf("%s", label);
  for (int kind = 0; kind <= cudaMemcpyDefault; kind++) {
    printf(" |");
    for (int space = 0; space < SPACES; space++) printf(" %d", (int)attempt(sources[space], (cudaMemcpyKind)kind));
  }
  printf("\n");
}

#define COPY [](char *to, char *from, cudaMemcpyKind kind)
#define SYMBOL [](char *other, cudaMemcpyKind kind)

static void nodeKinds() {
  allocate();
  table("add", COPY { Graph g; return cudaGraphAddMemcpyNode1D(&g.node, g.graph, nullptr, 0, to, from, 64, kind); });
  table("set", COPY { Graph g(DEVICE, DEVICE, cudaMemcpyDefault); return cudaGraphMemcpyNodeSetParams1D(g.node, to, from, 64, kind); });
  table("add 3D", COPY { Graph g; auto copy = volume(to, from, kind); return cudaGraphAddMemcpyNode(&g.node, g.graph, nullptr, 0, &copy); });
  table("add any node", COPY {
    Graph g;
    cudaGraphNodeParams params = {};
    params.type = cudaGraphNodeTypeMemcpy;
    params.memcpy.copyParams = volume(to, from, kind);
    return cudaGraphAddNode(&g.node, g.graph, nullptr, nullptr, 0, &params);
  });
  table("driver add", COPY { Graph g; auto copy = driverCopy(to, from, kind); return cuGraphAddMemcpyNode(&g.node, g.graph, nullptr, 0, &copy, context()); });
  symbolTable("add to a symbol", SYMBOL { Graph g; return cudaGraphAddMemcpyNodeToSymbol(&g.node, g.graph, nullptr, 0, variable, other, 64, 0, kind); });
  symbolTable("add from a symbol", SYMBOL { Graph g; return cudaGraphAddMemcpyNodeFromSymbol(&g.node, g.graph, nullptr, 0, other, variable, 64, 0, kind); });
  symbolTable("set to a symbol", SYMBOL { Graph g(DEVICE, DEVICE, cudaMemcpyDefault); return cudaGraphMemcpyNodeSetParamsToSymbol(g.node, variable, other, 64, 0, kind); });
  symbolTable("set from a symbol", SYMBOL { Graph g(DEVICE, DEVICE, cudaMemcpyDefault); return cudaGraphMemcpyNodeSetParamsFromSymbol(g.node, other, variable, 64, 0, kind); });
}

static void capturedKinds() {
  allocate();
  table("capture", COPY {
    cudaGraph_t graph;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    int status = cudaMemcpyAsync(to, from, 64, kind, stream), end = cudaStreamEndCapture(stream, &graph);
    if (end == 0) CHECK(cudaGraphDestroy(graph));
    return status + 1000 * end;
  });
}

static void streamKinds() {
  allocate();
  table("cudaMemcpy", COPY { return cudaMemcpy(to, from, 64, kind); });
  table("cudaMemcpyAsync", COPY { return cudaMemcpyAsync(to, from, 64, kind, stream); });
  table("cudaMemcpy2D", COPY { return cudaMemcpy2D(to, 512, from, 512, 64, 2, kind); });
  table("cudaMemcpy3D", COPY { auto copy = volume(to, from, kind); return cudaMemcpy3D(&copy); });
  symbolTable("cudaMemcpyToSymbol", SYMBOL { return cudaMemcpyToSymbol(variable, other, 64, 0, kind); });
  symbolTable("cudaMemcpyFromSymbol", SYMBOL { return cudaMemcpyFromSymbol(other, variable, 64, 0, kind); });
  CHECK(cudaDeviceSynchronize());
}

static cudaMemcpyKind natural(int to, int from) { return (cudaMemcpyKind)((to >= DEVICE) + 2 * (from >= DEVICE)); }

static void executableKinds() {
  allocate();
  const int pairs[][2] = {{PAGEABLE, PINNED}, {DEVICE, PAGEABLE}, {PINNED, DEVICE}, {MANAGED, DEVICE}};
  for (auto [to, from] : pairs)
    for (cudaMemcpyKind first : {natural(to, from), cudaMemcpyDefault}) {
      printf("an executable that copies %s to %s with kind %d\n", NAMES[from], NAMES[to], first);
      for (cudaMemcpyKind kind : {natural(to, from), cudaMemcpyDefault}) {
        printf("  set to kind %d", kind);
        row([&, to = to, from = from](char *newTo, char *newFrom) {
          Graph g(to, from, first);
          return cudaGraphExecMemcpyNodeSetParams1D(g.instantiated(), g.node, newTo, newFrom, 128, kind);
        });
      }
    }
  symbolTable("set an executable to a symbol", SYMBOL { Graph g(DEVICE, DEVICE, kind); return cudaGraphExecMemcpyNodeSetParamsToSymbol(g.instantiated(), g.node, variable, other, 64, 0, kind); });
  symbolTable("set an executable from a symbol", SYMBOL { Graph g(DEVICE, DEVICE, kind); return cudaGraphExecMemcpyNodeSetParamsFromSymbol(g.instantiated(), g.node, other, variable, 64, 0, kind); });
}

static void ranges() {
  allocate();
  printf("one byte too many");
  row([](char *to, char *from) { Graph g; return cudaGraphAddMemcpyNode1D(&g.node, g.graph, nullptr, 0, to, from, BYTES + 1, cudaMemcpyDefault); });
  printf("past the destination");
  row([](char *to, char *from) { Graph g; return cudaGraphAddMemcpyNode1D(&g.node, g.graph, nullptr, 0, to + 8, from, BYTES, cudaMemcpyDefault); });
  printf("driver, past the source");
  row([](char *to, char *from) { Graph g; auto copy = driverCopy(to, from + 8, cudaMemcpyDefault, BYTES); return cuGraphAddMemcpyNode(&g.node, g.graph, nullptr, 0, &copy, context()); });
  printf("one slice too many");
  row([](char *to, char *from) { Graph g; auto copy = volume(to, from, cudaMemcpyDefault, 64, 1, 3); return cudaGraphAddMemcpyNode(&g.node, g.graph, nullptr, 0, &copy); });
  printf("fills:");
  for (size_t width : {BYTES, BYTES + 1})
    for (char *to : targets) {
      Graph g;
      cudaMemsetParams fill = {to, 0, 1, 1, width, 1};
      printf(" %d", cudaGraphAddMemsetNode(&g.node, g.graph, nullptr, 0, &fill));
    }
  printf("\nfills in a stream:");
  for (char *to : targets) printf(" %d", cudaMemsetAsync(to, 0, 64, stream));
  printf("\n");
  CHECK(cudaDeviceSynchronize());
}

static void shapes() {
  allocate();
  // Each change is tried as a node and as a call, with one, two and three dimensions.
  auto attempt = [](const char *label, auto change) {
    printf("%s:", label);
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
      cudaMemcpy3DParms copy = volume(targets[DEVICE], sources[PAGEABLE], cudaMemcpyHostToDevice, 64, 1 + (dimensions > 1), 1 + (dimensions > 2));
      change(copy);
      Graph g;
      printf(" %d", cudaGraphAddMemcpyNode(&g.node, g.graph, nullptr, 0, &copy));
      printf("/%d", cudaMemcpy3D(&copy));
    }
    printf("\n");
  };
  using Copy = cudaMemcpy3DParms;
  attempt("source pitch below the width", [](Copy &c) { c.srcPtr.pitch = 32; });
  attempt("destination pitch below the width", [](Copy &c) { c.dstPtr.pitch = 32; });
  attempt("pitch 0", [](Copy &c) { c.dstPtr.pitch = 0; });
  attempt("one row with a pitch of 2 GiB", [](Copy &c) { c.srcPtr.pitch = (size_t)1 << 31, c.extent.height = c.extent.depth = 1; });
  attempt("source row leaves its pitch", [](Copy &c) { c.srcPos.x = 480; });
  attempt("destination row leaves its pitch", [](Copy &c) { c.dstPos.x = 480; });
  attempt("source rows leave their slice", [](Copy &c) { c.srcPos.y = 4; });
  attempt("destination rows leave their slice", [](Copy &c) { c.dstPos.y = 4; });
  attempt("slices without rows", [](Copy &c) { c.srcPtr.ysize = 0; });
  attempt("slices of one row", [](Copy &c) { c.srcPtr.ysize = 1; });
  attempt("second slice without rows", [](Copy &c) { c.srcPtr.ysize = 0, c.srcPos.z = 1; });
  attempt("second row with pitch 0", [](Copy &c) { c.srcPtr.pitch = 0, c.srcPos.y = 1; });
  attempt("slices leave the allocation", [](Copy &c) { c.dstPos.z = 2; });
  attempt("no width", [](Copy &c) { c.extent.width = 0; });
  attempt("no depth", [](Copy &c) { c.extent.depth = 0; });
  attempt("null source", [](Copy &c) { c.srcPtr.ptr = nullptr; });
  attempt("unknown kind", [](Copy &c) { c.kind = (cudaMemcpyKind)7; });
  for (int i = 0; i < 4096; i++) sources[PINNED][i] = i / 32;
  for (cudaPos position : {make_cudaPos(32, 0, 0), make_cudaPos(0, 1, 0), make_cudaPos(32, 1, 0), make_cudaPos(0, 0, 1), make_cudaPos(32, 2, 1)})
    for (size_t pitch : {0, 128}) {
      cudaMemcpy3DParms copy = volume(targets[PINNED], sources[PINNED], cudaMemcpyDefault, 64, 1, 1);
      copy.srcPtr.pitch = pitch, copy.srcPtr.ysize = 0, copy.srcPos = position;
      targets[PINNED][0] = -1;
      int status = cudaMemcpy3D(&copy);
      printf("from %zu,%zu,%zu with pitch %zu and no rows: %d, offset %d\n", position.x, position.y, position.z, pitch, status, targets[PINNED][0] * 32);
    }
  Graph g;
  CUDA_MEMCPY3D narrow = driverCopy(targets[DEVICE], sources[DEVICE], cudaMemcpyDefault);
  narrow.Height = 2, narrow.srcPitch = 32, narrow.dstPitch = 64;
  printf("driver, pitch below the width: %d/%d\n", cuGraphAddMemcpyNode(&g.node, g.graph, nullptr, 0, &narrow, context()), cuMemcpy3D(&narrow));
  narrow.srcPitch = 0;
  printf("driver, pitch 0: %d/%d\n", cuGraphAddMemcpyNode(&g.node, g.graph, nullptr, 0, &narrow, context()), cuMemcpy3D(&narrow));
  printf("2D, pitch below the width: %d\n", cudaMemcpy2D(targets[DEVICE], 32, sources[DEVICE], 64, 64, 2, cudaMemcpyDefault));
  printf("no bytes: %d\n", cudaGraphAddMemcpyNode1D(&g.node, g.graph, nullptr, 0, targets[DEVICE], sources[DEVICE], 0, cudaMemcpyDefault));
  printf("onto itself: %d\n", cudaGraphAddMemcpyNode1D(&g.node, g.graph, nullptr, 0, targets[DEVICE], targets[DEVICE], 64, cudaMemcpyDefault));
  printf("unknown kind: %d\n", cudaGraphAddMemcpyNode1D(&g.node, g.graph, nullptr, 0, targets[DEVICE], sources[DEVICE], 64, (cudaMemcpyKind)7));
  printf("past a symbol: %d\n", cudaGraphAddMemcpyNodeToSymbol(&g.node, g.graph, nullptr, 0, variable, sources[DEVICE], 64, BYTES - 8, cudaMemcpyDefault));
  char *freed;
  CHECK(cudaMalloc(&freed, BYTES));
  CHECK(cudaFree(freed));
  printf("freed memory: %d\n", cudaGraphAddMemcpyNode1D(&g.node, g.graph, nullptr, 0, freed, sources[DEVICE], 64, cudaMemcpyDeviceToDevice));
}

int main() {
  nodeKinds();
  capturedKinds();
  streamKinds();
  executableKinds();
  ranges();
  shapes();
}
