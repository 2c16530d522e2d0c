// Native SYCL graphs.
#ifndef GRAPHSHIFT_BACKEND_GRAPHS_HPP
#define GRAPHSHIFT_BACKEND_GRAPHS_HPP

#include "queues.hpp"

namespace gs::backend {

struct graph {
  experimental::command_graph<experimental::graph_state::executable> native;
  /// Whether it holds a command group of the program's, which may be a host task.
  bool involves_host;
};

inline graph build_graph(target &on, const command *commands, size_t command_count,
                         const edge *edges, size_t edge_count) {
  const may_compile call;
  const auto lock = kernel_objects::instance().lock_for_finalizing(commands, command_count);
  listen_for_failures(on);
  connect_heap(on);
  // Edges lead from earlier commands to later ones, and the check is quadratic.
  experimental::command_graph draft(on.context, on.device,
                                    {experimental::property::graph::no_cycle_check{}});
  std::vector<experimental::node> nodes;
  nodes.reserve(command_count);
  bool involves_host = false;
  const edge *const edges_end = edges + edge_count;
  for (size_t index = 0; index < command_count; ++index) {
    const command &work = commands[index];
    set_up_variables(on, work);
    involves_host |= work.kind == command::handler_work;
    const auto group = [&](sycl::handler &handler) { record(handler, work); };
    const auto more_edges = [&] { return edges != edges_end && edges->to == index; };
    // `make_edge` searches the graph, so it serves only where the property's fixed list cannot.
    using experimental::property::node::depends_on;
    nodes.push_back(more_edges() ? draft.add(group, {depends_on(nodes[edges++->from])})
                                 : draft.add(group));
    while (more_edges())
      draft.make_edge(nodes[edges++->from], nodes.back());
  }
  return {draft.finalize(), involves_host};
}

inline void launch(queue &on, graph &replayed) {
  const auto group = [&](sycl::handler &handler) { handler.ext_oneapi_graph(replayed.native); };
  on.submit(group, replayed.involves_host);
}

} // namespace gs::backend

#endif
