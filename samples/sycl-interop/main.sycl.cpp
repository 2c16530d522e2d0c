// Mixes migrated code with SYCL of your own: graphshift run samples/sycl-interop
#include <graphshift/device.hpp>
#include <graphshift/sycl.hpp>

#include <cstdio>
#include <cstdlib>

// A kernel as the migrator leaves it.
GS_GLOBAL void add(int *values, int amount) {
  GS_KERNEL((values, amount), add);
  values[gs::threadIdx().x] += amount;
}

static void check(gsError_t status) {
  if (status != gsSuccess) {
    std::fprintf(stderr, "%s\n", gsGetErrorString(status));
    std::exit(1);
  }
}

int main() {
  constexpr int count = 4;
  gsStream_t stream;
  check(gsStreamCreate(&stream));

  // A stream's queue is in order with the stream, and shares its memory.
  sycl::queue queue = gs::get_queue(stream);
  int *values = sycl::malloc_shared<int>(count, queue);
  const auto show = [&](const char *label) {
    std::printf("%s: %d %d %d %d\n", label, values[0], values[1], values[2], values[3]);
  };
  queue.parallel_for(count, [=](sycl::id<1> i) { values[i] = static_cast<int>(i); });
  gs::launch(1, count, 0, stream), add(values, 10);
  check(gsStreamSynchronize(stream));
  show("on the stream's queue");

  // Queue work joins a capture through gs::submit, and a command group can be added as a node.
  gsGraph_t graph;
  gsGraphNode_t captured[2], negate;
  size_t nodes = 2;
  check(gsStreamBeginCapture(stream, gsStreamCaptureModeGlobal));
  check(gs::submit(stream, [=](sycl::queue &on) { on.fill(values, 0, 1); }));
  gs::launch(1, count, 0, stream), add(values, 100);
  check(gsStreamEndCapture(stream, &graph));
  check(gsGraphGetNodes(graph, captured, &nodes));
  check(gs::add_node(&negate, graph, &captured[1], 1, [=](sycl::handler &handler) {
    handler.parallel_for(count, [=](sycl::id<1> i) { values[i] = -values[i]; });
  }));
  gsGraphExec_t exec;
  check(gsGraphInstantiate(&exec, graph));

  // Your own queue, in order or not, can take a launch or carry a stream.
  sycl::queue own(queue.get_context(), queue.get_device());
  check(gs::launch_graph(exec, own));
  own.wait();
  show("launched on your queue");

  gsStream_t overOwn;
  check(gs::create_stream(&overOwn, own));
  check(gsGraphLaunch(exec, overOwn));
  gs::launch(1, count, 0, overOwn), add(values, 1);
  own.wait();
  show("on a stream over your queue");

  check(gsStreamDestroy(overOwn));
  check(gsGraphExecDestroy(exec));
  check(gsGraphDestroy(graph));
  sycl::free(values, queue);
  check(gsStreamDestroy(stream));
}
