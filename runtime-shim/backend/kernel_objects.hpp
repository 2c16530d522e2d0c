// DPC++ keeps one native object for each kernel, and finalizing a graph sets that object's
// arguments without the lock that submissions take. This keeps the two apart.
#ifndef GRAPHSHIFT_BACKEND_KERNEL_OBJECTS_HPP
#define GRAPHSHIFT_BACKEND_KERNEL_OBJECTS_HPP

#include "failures.hpp"

#include <map>
#include <mutex>
#include <shared_mutex>
#include <utility>

namespace gs::backend {

inline bool is_complete(const sycl::event &event) {
  const auto status = event.get_info<sycl::info::event::command_execution_status>();
  return status == sycl::info::event_command_status::complete;
}

class kernel_objects {
public:
  /// Never destroyed, since SYCL may be gone.
  static kernel_objects &instance() {
    static kernel_objects *const objects = new kernel_objects;
    return *objects;
  }

  auto lock_for_submitting() { return std::shared_lock(use_); }

  /// A submission behind a host task reaches the device later, from one of SYCL's own threads.
  void note_deferred(const command &work, const void *queue, const sycl::event &event) {
    if (const uintptr_t kernel = identity(work)) {
      const std::lock_guard lock(deferred_mutex_);
      deferred_.insert_or_assign({kernel, queue}, event);
    }
  }

  /// For a queue whose work is done.
  void forget(const void *queue) {
    const auto submitting = lock_for_submitting();
    const std::lock_guard lock(deferred_mutex_);
    for (auto entry = deferred_.begin(); entry != deferred_.end();)
      entry = entry->first.second == queue ? deferred_.erase(entry) : std::next(entry);
  }

  /// Waiting for a deferred submission could wait for the program itself, so this fails instead.
  auto lock_for_finalizing(const command *commands, size_t count) {
    std::unique_lock lock(use_);
    for (size_t index = 0; index < count && !deferred_.empty(); ++index) {
      const uintptr_t kernel = identity(commands[index]);
      auto entry = deferred_.lower_bound({kernel, nullptr});
      for (; entry != deferred_.end() && entry->first.first == kernel;
           entry = deferred_.erase(entry))
        if (!is_complete(entry->second))
          throw failure{gsErrorNotReady, "one of its kernels is queued behind a host function"};
    }
    return lock;
  }

private:
  /// Equal for commands that may use one kernel, and 0 for those that use none.
  static uintptr_t identity(const command &work) {
    switch (work.kind) {
    case command::kernel:
      return reinterpret_cast<uintptr_t>(work.as.kernel.submit);
    case command::handler_work:
      return reinterpret_cast<uintptr_t>(work.as.work.run);
    case command::copy_rows:
    case command::latch:
      return work.kind;
    case command::fill:
      return work.as.fill.height == 1 ? 0u : work.kind;
    default:
      return 0;
    }
  }

  std::shared_mutex use_;
  std::mutex deferred_mutex_;
  std::map<std::pair<uintptr_t, const void *>, sycl::event> deferred_;
};

} // namespace gs::backend

#endif
