// How a call of one of NVIDIA's libraries becomes work on a stream.
//
// On an idle stream it runs on the CUDA stream behind the queue. Otherwise the driver captures it,
// which keeps its host scalars and gives its status, and that CUDA graph joins a SYCL graph. Native
// commands are used only there, since the CUDA adapter for DPC++ 2025.3 lacks them for queues.
#ifndef GRAPHSHIFT_LIBRARIES_NVIDIA_CALLS_HPP
#define GRAPHSHIFT_LIBRARIES_NVIDIA_CALLS_HPP

#include "driver.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace gs::nvidia {
namespace {

namespace experimental = sycl::ext::oneapi::experimental;

/// Only a private member of a handler tells this, and an explicit instantiation may name one.
bool builds_graph(const sycl::handler &handler);
template <auto Graph> struct graph_access {
  friend bool builds_graph(const sycl::handler &handler) { return (handler.*Graph)() != nullptr; }
};
template struct graph_access<&sycl::handler::getCommandGraph>;

/// Makes the call on a CUDA stream. It throws a `refusal` for a bad status.
using library_call = std::function<void(void *stream)>;

class recording {
public:
  recording(const gpu &on, const library_call &call) : gpu_(on) {
    void *const context = on.context;
    constexpr unsigned non_blocking = 1;
    constexpr int relaxed = 2;
    const in_context scope(context);
    void *made = nullptr;
    GS_DRIVER(cuStreamCreate, &made, non_blocking);
    const object stream = own(made, context, driver(), "cuStreamDestroy_v2");
    GS_DRIVER(cuStreamBeginCapture_v2, stream.get(), relaxed);
    std::exception_ptr failure;
    try {
      call(stream.get());
    } catch (...) {
      failure = std::current_exception();
    }
    made = nullptr;
    const int ended = invoke(function_of(driver(), "cuStreamEndCapture"), stream.get(), &made);
    if (made)
      graph_ = own(made, context, driver(), "cuGraphDestroy");
    if (failure)
      std::rethrow_exception(failure);
    if (ended)
      throw failed_call("cuStreamEndCapture", ended);
  }

  /// Such a graph cannot be another's child.
  bool allocates() const {
    constexpr int allocation_node = 10;
    size_t count = 0;
    GS_DRIVER(cuGraphGetNodes, graph_.get(), nullptr, &count);
    std::vector<void *> nodes(count);
    if (count)
      GS_DRIVER(cuGraphGetNodes, graph_.get(), nodes.data(), &count);
    return std::any_of(nodes.begin(), nodes.end(), [](void *node) {
      int type = 0;
      GS_DRIVER(cuGraphNodeGetType, node, &type);
      return type == allocation_node;
    });
  }

  void replay(sycl::handler &handler) {
    if (builds_graph(handler))
      return join_graph(handler);
    std::call_once(is_finalized_, [&] {
      experimental::command_graph draft(gpu_.sycl_context, gpu_.device);
      draft.add([&](sycl::handler &inner) { join_graph(inner); });
      alone_ = draft.finalize();
    });
    handler.ext_oneapi_graph(*alone_);
  }

  /// What the graph's kernels use.
  std::vector<object> needs;

private:
  void join_graph(sycl::handler &handler) const {
    handler.ext_codeplay_enqueue_native_command([context = gpu_.context,
                                                 child = graph_](sycl::interop_handle native) {
      const in_context scope(context);
      void *node = nullptr;
      GS_DRIVER(cuGraphAddChildGraphNode, &node, native.ext_codeplay_get_native_graph<backend>(),
                nullptr, size_t(0), child.get());
    });
  }

  const gpu &gpu_;
  object graph_;
  std::once_flag is_finalized_;
  std::optional<experimental::command_graph<experimental::graph_state::executable>> alone_;
};

/// Makes the recording of a call, for the capture of this id, or 0 for none.
using recorder = std::function<std::shared_ptr<recording>(unsigned long long capture)>;

inline void require(gsError_t error) {
  if (error)
    throw std::runtime_error(gsGetErrorString(error));
}

/// Makes the call at once if the queue is idle, or if the call `blocks`. Otherwise SYCL may be
/// holding earlier work back behind a host task, which the CUDA stream knows nothing of.
inline bool call_directly(const gpu &on, sycl::queue &queue, const library_call &call,
                          bool blocks) {
  if (blocks)
    queue.wait_and_throw();
  else if (!queue.ext_oneapi_empty())
    return false;
  const in_context scope(on.context);
  call(sycl::get_native<backend>(queue));
  // An event that SYCL knows, behind the work that it does not.
  experimental::submit_profiling_tag(queue);
  return true;
}

inline bool try_directly(const gpu &on, gsStream_t stream, const char *name,
                         const library_call &call, bool blocks) {
  // Behind a step of the host's, the work runs after this function has returned.
  struct attempt {
    std::mutex mutex;
    const library_call *call;
    bool is_made = false;
    std::exception_ptr failure;
  };
  const auto shared = std::make_shared<attempt>();
  shared->call = &call;
  const auto try_now = [shared, &on, blocks](sycl::queue &queue) {
    const std::lock_guard lock(shared->mutex);
    try {
      shared->is_made = shared->call && call_directly(on, queue, *shared->call, blocks);
    } catch (...) {
      shared->failure = std::current_exception();
    }
  };
  const gsError_t error = gs::submit(stream, try_now, name);
  const std::lock_guard lock(shared->mutex);
  shared->call = nullptr;
  require(error);
  if (shared->failure)
    std::rethrow_exception(shared->failure);
  return shared->is_made;
}

/// `name` must outlive the work. A call that `blocks` gives the host a result.
inline void issue(const gpu &on, gsStream_t stream, const char *name, const library_call &call,
                  const recorder &record, bool blocks = false) {
  gsStreamCaptureStatus capture = gsStreamCaptureStatusNone;
  unsigned long long id = 0;
  require(gsStreamGetCaptureInfo(stream, &capture, &id));
  if (capture != gsStreamCaptureStatusNone || !try_directly(on, stream, name, call, blocks)) {
    const auto made = record(capture == gsStreamCaptureStatusNone ? 0 : id);
    require(gs::submit(
        stream, [made](sycl::handler &handler) { made->replay(handler); }, name));
  }
}

/// Gives the library's status, or prints another cause and gives `failed`.
template <class Status, class Action> Status status_of(Status failed, Action action) {
  try {
    action();
    return Status();
  } catch (const refusal &error) {
    return Status(error.status);
  } catch (const std::exception &error) {
    std::fprintf(stderr, "graphshift: %s\n", error.what());
    return failed;
  }
}

} // namespace
} // namespace gs::nvidia

#endif
