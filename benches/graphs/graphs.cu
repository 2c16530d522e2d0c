// Times building, replaying and updating graphs of tiny kernels, to completion, in microseconds.
#include "timing.h"

#define CHECK(call)                                                                                \
  do {                                                                                             \
    if (cudaError_t status = (call)) {                                                             \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status));                 \
      std::exit(1);                                                                                \
    }                                                                                              \
  } while (0)

__global__ void bump(unsigned *cell, unsigned step) { *cell += step; }

static unsigned *cells, *history;
static cudaStream_t stream;
static Sums sums;

struct Params {
  unsigned *cell;
  void *arguments[2];
  cudaKernelNodeParams value;

  explicit Params(int node)
      : cell(cells + node), arguments{&cell, &sums.steps[node]}, value{(void *)bump, dim3(1),
                                                                       dim3(1),      0,
                                                                       arguments,    nullptr} {}
};

struct Built {
  cudaGraph_t graph;
  std::vector<cudaGraphNode_t> nodes;
  double addTime;

  explicit Built(const Shape &shape) : nodes(shape.nodes) {
    CHECK(cudaGraphCreate(&graph, 0));
    addTime = timeOf([&] {
      for (int node = 0; node < shape.nodes; ++node) {
        const bool joins = shape.fan && node == shape.nodes - 1;
        const int first = joins ? 1 : shape.fan || node == 0 ? 0 : node - 1;
        const int count = joins ? node - 1 : node != 0;
        const Params params(node);
        CHECK(cudaGraphAddKernelNode(&nodes[node], graph, &nodes[first], count, &params.value));
      }
    });
  }
  ~Built() { CHECK(cudaGraphDestroy(graph)); }
};

static void launch(cudaGraphExec_t exec) {
  CHECK(cudaGraphLaunch(exec, stream));
  CHECK(cudaStreamSynchronize(stream));
}

/// Measures `update` and a launch, on a fresh executable graph.
template <class Update> static void replay(const char *task, const Shape &shape, Update update) {
  Built built(shape);
  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, built.graph, 0));
  measure(task, shape, [&] {
    const double time = timeOf([&] {
      update([&](int node) {
        ++sums.steps[node];
        const Params params(node);
        CHECK(cudaGraphExecKernelNodeSetParams(exec, built.nodes[node], &params.value));
      });
      launch(exec);
    });
    sums.countLaunch(shape);
    return time;
  });
  CHECK(cudaGraphExecDestroy(exec));
}

/// A token loop: every round captures the chain again, with a tenth of the arguments changed. The
/// copy puts the last cell in another place each round.
static void recapture(const char *task, const Shape &shape, bool withCopy) {
  const int last = shape.nodes - 1;
  cudaGraphExec_t exec = nullptr;
  int round = 0;
  measure(task, shape, [&] {
    unsigned *slot = history + round++ % maxNodes;
    for (int node = 0; node < shape.nodes; node += 10)
      ++sums.steps[node];
    const double time = timeOf([&] {
      cudaGraph_t graph;
      cudaGraphExecUpdateResultInfo info;
      CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
      for (int node = 0; node < shape.nodes; ++node)
        bump<<<1, 1, 0, stream>>>(cells + node, sums.steps[node]);
      if (withCopy)
        CHECK(cudaMemcpyAsync(slot, cells + last, sizeof *slot, cudaMemcpyDeviceToHost, stream));
      CHECK(cudaStreamEndCapture(stream, &graph));
      CHECK(exec ? cudaGraphExecUpdate(exec, graph, &info) : cudaGraphInstantiate(&exec, graph, 0));
      CHECK(cudaGraphDestroy(graph));
      launch(exec);
    });
    sums.countLaunch(shape);
    if (withCopy && *slot != sums.expected[last])
      CHECK(cudaErrorUnknown);
    return time;
  });
  if (exec)
    CHECK(cudaGraphExecDestroy(exec));
}

static void firstLaunch(const Shape &shape) {
  measure("first-launch", shape, [&] {
    const double start = microseconds();
    Built built(shape);
    cudaGraphExec_t exec;
    CHECK(cudaGraphInstantiate(&exec, built.graph, 0));
    launch(exec);
    const double time = microseconds() - start;
    CHECK(cudaGraphExecDestroy(exec));
    sums.countLaunch(shape);
    return time;
  });
}

int main() {
  std::vector<unsigned> result(maxNodes);
  const size_t bytes = maxNodes * sizeof(unsigned);
  CHECK(cudaMalloc(&cells, bytes));
  CHECK(cudaMallocHost(&history, bytes));
  CHECK(cudaMemset(cells, 0, bytes));
  CHECK(cudaStreamCreate(&stream));
  for (const Shape &shape : shapes) {
    replay("replay", shape, [](auto) {});
    replay("set-one", shape, [&](auto set) { set(shape.nodes / 2); });
    replay("set-all", shape, [&](auto set) {
      for (int node = 0; node < shape.nodes; ++node)
        set(node);
    });
    if (!shape.fan) {
      recapture("recapture", shape, false);
      recapture("recapture-with-copy", shape, true);
    }
    firstLaunch(shape);
    measure("add-node", shape, [&] { return Built(shape).addTime / shape.nodes; });
  }
  CHECK(cudaMemcpy(result.data(), cells, bytes, cudaMemcpyDeviceToHost));
  sums.check(result);
}
