// The graph benchmark as a SYCL programmer would write it. A replay is the faster of a native graph
// and plain submissions; an updated graph is submissions, since not every device can update one.
#include "timing.h"

#include <memory>
#include <sycl/sycl.hpp>

namespace experimental = sycl::ext::oneapi::experimental;

static auto bump(unsigned *cell, unsigned step) {
  return [=](sycl::handler &handler) {
    handler.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) { *cell += step; });
  };
}

std::vector<Round> handwrittenRounds(const std::string &task, const Shape &shape) {
  if (task != "replay" && task != "set-one" && task != "set-all")
    return {};
  sycl::queue queue{sycl::property::queue::in_order{}};
  unsigned *cells = sycl::malloc_device<unsigned>(maxNodes, queue);
  queue.fill(cells, 0u, maxNodes).wait();
  // Checks the results when the last round is dropped.
  const std::shared_ptr<Sums> sums(new Sums, [=](Sums *final) mutable {
    std::vector<unsigned> result(maxNodes);
    queue.copy(cells, result.data(), maxNodes).wait();
    final->check(result);
    sycl::free(cells, queue);
    delete final;
  });
  const auto completed = [=](auto start) -> Round {
    return [=]() mutable {
      const double time = timeOf([&] {
        start(queue);
        queue.wait();
      });
      sums->countLaunch(shape);
      return time;
    };
  };
  std::vector<Round> ways{completed([=](sycl::queue &on) {
    for (int node = 0; node < shape.nodes; ++node)
      experimental::submit(on, bump(cells + node, sums->steps[node]));
  })};
  if (task != "replay")
    return ways;

  experimental::command_graph draft(queue);
  std::vector<experimental::node> nodes;
  for (int node = 0; node < shape.nodes; ++node) {
    nodes.push_back(draft.add(bump(cells + node, sums->steps[node])));
    for (int dependency : shape.dependencies(node))
      draft.make_edge(nodes[dependency], nodes[node]);
  }
  ways.push_back(completed([graph = draft.finalize()](sycl::queue &on) mutable {
    experimental::execute_graph(on, graph);
  }));
  return ways;
}
