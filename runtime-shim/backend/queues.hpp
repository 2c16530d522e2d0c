// In-order queues, points in their work, and native graphs.
#ifndef GRAPHSHIFT_BACKEND_QUEUES_HPP
#define GRAPHSHIFT_BACKEND_QUEUES_HPP

#include "commands.hpp"
#include "devices.hpp"

#include <atomic>
#include <chrono>
#include <memory>

namespace gs::backend {

namespace experimental = sycl::ext::oneapi::experimental;

struct queue {
  explicit queue(const sycl::queue &wrapped)
      : native(wrapped), in_order(wrapped.is_in_order()),
        has_device_clock(wrapped.get_device().has(sycl::aspect::ext_oneapi_queue_profiling_tag)) {}

  /// A program's own queue may be out of order, and then gets barriers around the work.
  template <class Submit> void ordered(Submit &&submit) {
    if (!in_order)
      native.ext_oneapi_submit_barrier();
    submit();
    if (!in_order)
      native.ext_oneapi_submit_barrier();
  }

  sycl::queue native;
  const bool in_order, has_device_clock;
};

struct marker {
  sycl::event event;
  /// The host's time at the event, for a device without a clock of its own.
  std::shared_ptr<std::atomic<uint64_t>> host_time;
};

inline uint64_t host_nanoseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

inline marker mark(queue &on, bool timed) {
  if (!timed)
    return {on.native.ext_oneapi_submit_barrier(), nullptr};
  if (on.has_device_clock)
    return {experimental::submit_profiling_tag(on.native), nullptr};
  marker point{{}, std::make_shared<std::atomic<uint64_t>>(host_nanoseconds())};
  if (!on.native.ext_oneapi_empty())
    on.ordered([&] {
      point.event = on.native.submit([&](sycl::handler &handler) {
        handler.host_task([time = point.host_time] { *time = host_nanoseconds(); });
      });
    });
  return point;
}

inline void follow(queue &on, const marker &point) {
  on.native.submit([&](sycl::handler &handler) {
    // A barrier's wait list takes only device events of its own context; a dependency takes any.
    handler.depends_on(point.event);
    handler.ext_oneapi_barrier();
  });
}

inline bool is_reached(const marker &point) {
  using namespace sycl::info;
  return point.event.get_info<event::command_execution_status>() == event_command_status::complete;
}

inline uint64_t nanoseconds_at(const marker &point) {
  if (point.host_time)
    return *point.host_time;
  return point.event.get_profiling_info<sycl::info::event_profiling::command_end>();
}

struct graph {
  experimental::command_graph<experimental::graph_state::executable> native;
};

inline graph build_graph(const target &on, const command *commands, size_t command_count,
                         const edge *edges, size_t edge_count) {
  // Edges lead from earlier commands to later ones, and the check is quadratic.
  experimental::command_graph draft(on.context, on.device,
                                    {experimental::property::graph::no_cycle_check{}});
  std::vector<experimental::node> nodes;
  nodes.reserve(command_count);
  const edge *const edges_end = edges + edge_count;
  for (size_t index = 0; index < command_count; ++index) {
    nodes.push_back(draft.add([&](sycl::handler &handler) { record(handler, commands[index]); }));
    // Adding each edge early keeps the graph's list of roots short.
    for (; edges != edges_end && edges->to <= index; ++edges)
      draft.make_edge(nodes[edges->from], nodes[edges->to]);
  }
  return {draft.finalize()};
}

} // namespace gs::backend

#endif
