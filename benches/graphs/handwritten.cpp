// The graph benchmark as a SYCL programmer would write it. A replay is the faster of a native graph
// and plain submissions; an updated graph is submissions, since not every device can update one.
#include "timing.h"

#include <sycl/sycl.hpp>

namespace experimental = sycl::ext::oneapi::experimental;

static auto bump(unsigned *cell, unsigned step) {
  return [=](sycl::handler &handler) {
    handler.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) { *cell += step; });
  };
}

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  std::vector<unsigned> result(maxNodes);
  unsigned *cells = sycl::malloc_device<unsigned>(maxNodes, queue);
  queue.fill(cells, 0u, maxNodes).wait();
  Sums sums;
  for (const Shape &shape : shapes) {
    const auto completed = [&](auto start) {
      return [&, start] {
        const double time = timeOf([&] {
          start();
          queue.wait();
        });
        sums.countLaunch(shape);
        return time;
      };
    };
    const auto submit = completed([&] {
      for (int node = 0; node < shape.nodes; ++node)
        experimental::submit(queue, bump(cells + node, sums.steps[node]));
    });
    experimental::command_graph draft(queue);
    std::vector<experimental::node> nodes;
    for (int node = 0; node < shape.nodes; ++node) {
      nodes.push_back(draft.add(bump(cells + node, sums.steps[node])));
      for (int dependency : shape.dependencies(node))
        draft.make_edge(nodes[dependency], nodes[node]);
    }
    auto graph = draft.finalize();
    measure("replay", shape, completed([&] { experimental::execute_graph(queue, graph); }));
    for (const char *task : {"replay", "set-one", "set-all"})
      measure(task, shape, submit);
  }
  queue.copy(cells, result.data(), maxNodes).wait();
  sycl::free(cells, queue);
  sums.check(result);
}
