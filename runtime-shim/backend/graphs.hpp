// Native SYCL graphs.
#ifndef GRAPHSHIFT_BACKEND_GRAPHS_HPP
#define GRAPHSHIFT_BACKEND_GRAPHS_HPP

#include "queues.hpp"

namespace gs::backend {

using executable_graph = experimental::command_graph<experimental::graph_state::executable>;

inline executable_graph finalize(target &on, const command *commands, size_t command_count,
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
  const edge *const edges_end = edges + edge_count;
  for (size_t index = 0; index < command_count; ++index) {
    const command &work = commands[index];
    set_up_variables(on, work);
    const auto group = [&](sycl::handler &handler) { record(handler, work); };
    const auto more_edges = [&] { return edges != edges_end && edges->to == index; };
    // `make_edge` searches the graph, so it serves only where the property's fixed list cannot.
    using experimental::property::node::depends_on;
    nodes.push_back(more_edges() ? draft.add(group, {depends_on(nodes[edges++->from])})
                                 : draft.add(group));
    while (more_edges())
      draft.make_edge(nodes[edges++->from], nodes.back());
  }
  return draft.finalize();
}

/// Level Zero makes a launch wait on the host for the graph's last one. So there a graph has
/// several copies, and while all of them are busy its commands are submitted.
class graph_copies {
public:
  graph_copies(const executable_graph &first, const command *commands, size_t command_count,
               const edge *edges, size_t edge_count)
      : copies_{{first, {}}}, commands_(commands, commands + command_count),
        edges_(edges, edges + edge_count) {
    for (command &work : commands_)
      if (work.kind == command::kernel) {
        const void *&arguments = work.as.kernel.launch.args;
        const auto *const bytes = static_cast<const char *>(arguments);
        arguments = arguments_.emplace_back(bytes, bytes + work.as.kernel.argument_bytes).data();
      }
  }

  void launch(queue &on, bool involves_host) {
    const std::lock_guard lock(mutex_);
    if (copy *const idle = idle_copy(*on.device)) {
      const auto group = [&](sycl::handler &handler) { handler.ext_oneapi_graph(idle->native); };
      idle->last_launch = on.submit_with_event(group, involves_host);
      return;
    }
    for (const command &work : commands_)
      submit(on, work);
  }

private:
  static constexpr size_t max_copies = 4;

  struct copy {
    executable_graph native;
    sycl::event last_launch;
  };

  copy *idle_copy(target &on) {
    for (copy &one : copies_)
      if (is_complete(one.last_launch))
        return &one;
    if (copies_.size() == max_copies)
      return nullptr;
    const status made = guarded([&] {
      copies_.push_back(
          {finalize(on, commands_.data(), commands_.size(), edges_.data(), edges_.size()), {}});
    });
    return made == gsSuccess ? &copies_.back() : nullptr;
  }

  std::mutex mutex_;
  std::vector<copy> copies_;
  std::vector<command> commands_;
  std::vector<edge> edges_;
  std::deque<std::vector<char>> arguments_;
};

struct graph {
  graph(target &on, const command *commands, size_t command_count, const edge *edges,
        size_t edge_count)
      : native_(finalize(on, commands, command_count, edges, edge_count)),
        involves_host_(std::any_of(commands, commands + command_count, [](const command &work) {
          return work.kind == command::handler_work;
        })) {
    if (on.device.get_backend() == sycl::backend::ext_oneapi_level_zero)
      copies_.emplace(native_, commands, command_count, edges, edge_count);
  }

  void launch(queue &on) {
    if (copies_)
      return copies_->launch(on, involves_host_);
    on.submit([&](sycl::handler &handler) { handler.ext_oneapi_graph(native_); }, involves_host_);
  }

private:
  const executable_graph native_;
  /// Whether it holds a command group of the program's, which may be a host task.
  const bool involves_host_;
  std::optional<graph_copies> copies_;
};

} // namespace gs::backend

#endif
