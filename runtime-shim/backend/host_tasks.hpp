// The back end's host tasks, from their submission to their end.
#ifndef GRAPHSHIFT_BACKEND_HOST_TASKS_HPP
#define GRAPHSHIFT_BACKEND_HOST_TASKS_HPP

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <utility>

namespace gs::backend {

class host_task {
public:
  host_task(std::function<void()> work, bool must_run)
      : work_(std::move(work)), must_run_(must_run) {
    const std::lock_guard lock(all().mutex);
    ++all().unfinished;
  }
  host_task(const host_task &) = delete;

  /// DPC++ drops a task unrun if the work before it has failed. An exception means that it was
  /// never submitted.
  ~host_task() {
    if (!has_started_ && must_run_ && !std::uncaught_exceptions())
      work_();
    finish();
  }

  void run() {
    has_started_ = true;
    ++all().running;
    work_();
    finish();
  }

  /// To wait for a command behind a host task, DPC++ holds a lock that other threads need to
  /// submit, though the task may be waiting for them. So waits begin here. This returns once no
  /// queue has a task left, since one may follow another, or `is_done` shows that none is in the
  /// way.
  template <class IsDone> static void outlast_all(IsDone &&is_done) {
    constexpr std::chrono::microseconds between_looks(200);
    // A task behind a command that SYCL has failed to submit never starts.
    constexpr int most_looks_with_none_running = 5000;
    for (int idle = 0; idle < most_looks_with_none_running && !is_done();) {
      std::unique_lock lock(all().mutex);
      if (all().none_left.wait_for(lock, between_looks, [] { return all().unfinished == 0; }))
        return;
      idle = all().running ? 0 : idle + 1;
    }
  }

private:
  struct census {
    std::mutex mutex;
    std::condition_variable none_left;
    size_t unfinished = 0;
    std::atomic<size_t> running{0};
  };

  /// Never destroyed, since waits may come while the process exits.
  static census &all() {
    static census *const tasks = new census;
    return *tasks;
  }

  void finish() {
    const std::lock_guard lock(all().mutex);
    if (!std::exchange(work_, nullptr))
      return;
    all().running -= has_started_;
    if (--all().unfinished == 0)
      all().none_left.notify_all();
  }

  /// Empty once it has finished.
  std::function<void()> work_;
  const bool must_run_;
  bool has_started_ = false;
};

} // namespace gs::backend

#endif
