// For programs that mix migrated code with SYCL of their own.
#ifndef GRAPHSHIFT_SYCL_HPP
#define GRAPHSHIFT_SYCL_HPP

#include "interop.h"

#include <string>
#include <sycl/sycl.hpp>
#include <type_traits>
#include <utility>

namespace gs {
namespace detail {

template <class Target, class F> gsWork make_work(F &&function, const char *name) {
  using Stored = std::decay_t<F>;
  return {std::is_same_v<Target, sycl::queue> ? gsWorkOnQueue : gsWorkInCommandGroup,
          [](void *target, void *data) {
            (*static_cast<Stored *>(data))(*static_cast<Target *>(target));
          },
          [](void *data) { delete static_cast<Stored *>(data); },
          new Stored(std::forward<F>(function)), name};
}

template <class F>
using work_target =
    std::conditional_t<std::is_invocable_v<F &, sycl::handler &>, sycl::handler, sycl::queue>;

} // namespace detail

// The in-order queue behind a stream. Work submitted to it is ordered with the stream's, but a
// capture does not see it: use gs::submit for that. Throws sycl::exception for a bad stream.
inline sycl::queue get_queue(gsStream_t stream = nullptr) {
  void *queue = nullptr;
  if (gsError_t status = gsStreamGetQueue(stream, &queue))
    throw sycl::exception(sycl::errc::invalid,
                          std::string("gs::get_queue: ") + gsGetErrorString(status));
  return *static_cast<sycl::queue *>(queue);
}

// A non-blocking stream over the caller's queue. Destroy it with gsStreamDestroy.
inline gsError_t create_stream(gsStream_t *stream, const sycl::queue &queue) {
  return gsStreamCreateFromQueue(stream, &queue);
}

// Launches an executable graph on the caller's queue, after the work that is already there.
inline gsError_t launch_graph(gsGraphExec_t exec, const sycl::queue &queue) {
  return gsGraphLaunchOnQueue(exec, &queue);
}

// Puts a command group `f(sycl::handler &)` or queue work `f(sycl::queue &)` on a stream. During a
// capture nothing runs: a copy of `f` becomes a node, so it must capture by value.
template <class F> gsError_t submit(gsStream_t stream, F &&f, const char *name = "SYCL work") {
  const gsWork work = detail::make_work<detail::work_target<F>>(std::forward<F>(f), name);
  return gsLaunchWork(stream, &work);
}

// Adds a node made from a copy of `f`, which is as for gs::submit.
template <class F>
gsError_t add_node(gsGraphNode_t *node, gsGraph_t graph, const gsGraphNode_t *dependencies,
                   size_t dependencyCount, F &&f, const char *name = "SYCL work") {
  const gsWork work = detail::make_work<detail::work_target<F>>(std::forward<F>(f), name);
  return gsGraphAddWorkNode(node, graph, dependencies, dependencyCount, &work);
}

} // namespace gs

#endif
