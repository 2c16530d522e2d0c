// Failed assertions, traps and calls. As in CUDA, the first one ends a device's use.
#ifndef GRAPHSHIFT_BACKEND_KERNEL_FAILURES_HPP
#define GRAPHSHIFT_BACKEND_KERNEL_FAILURES_HPP

#include "../include/graphshift/failure_log.hpp"
#include "../include/graphshift/runtime/errors.h"
#include "backend.h"
#include "failed_calls.hpp"

#include <signal.h>

#include <atomic>
#include <cstdio>
#include <mutex>

namespace gs::backend {

class kernel_failures {
public:
  using log = gs::detail::failure_log;

  /// The error that a wait has met, or 0. Calls that do not wait go by this, so that what they
  /// return does not depend on how fast the kernel was.
  status known() const { return known_.load(std::memory_order_relaxed); }

  void note(status error) {
    if (error)
      known_ = error;
  }

  /// Looks at the log, and prints the assertions that have failed since last time.
  status check() {
    if (const log *const notes = log_.load(std::memory_order_acquire); notes && error_in(*notes)) {
      print_new(*notes);
      note(error_in(*notes));
    }
    return known();
  }

  /// Calls `connect` with the log, unless that was done at this `version` of the loaded libraries.
  template <class Allocate, class Connect>
  void listen(uint64_t version, Allocate &&allocate, Connect &&connect) {
    if (connected_at_.load(std::memory_order_acquire) == version)
      return;
    const std::lock_guard lock(connecting_);
    if (!log_)
      log_ = new (allocate(sizeof(log))) log{};
    if (connected_at_ != version)
      connect(log_.load());
    connected_at_ = version;
  }

  /// On a CPU, a work-item that goes on after its assertion may end the process with a bad access.
  /// The assertion is then printed first.
  void print_before_a_crash() {
    next_watched_ = watched_.exchange(this);
    if (next_watched_)
      return;
    struct sigaction action = {};
    action.sa_sigaction = on_bad_access;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &action, &earlier_action_);
  }

private:
  /// The first two are what CUDA gave on an H200.
  static status error_in(const log &notes) {
    switch (notes.failed_call) {
    case call_failure::none:
      return notes.error;
    case call_failure::no_such_function:
      return gsErrorInvalidPc;
    case call_failure::stack_is_full:
      return gsErrorIllegalAddress;
    default:
      return gsErrorLaunchFailure;
    }
  }

  void print_new(const log &notes) {
    if (notes.failed_call != call_failure::none && !has_printed_call_.exchange(true))
      dprintf(2, "graphshift: %s\n", reason_for(notes.failed_call));
    for (unsigned index = 0; index != log::capacity; ++index) {
      const auto &it = notes.assertions[index];
      if (it.is_complete && !printed_[index].exchange(true))
        dprintf(2, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                it.file, it.line, it.function, it.block[0], it.block[1], it.block[2], it.thread[0],
                it.thread[1], it.thread[2], it.condition);
    }
  }

  /// Steps aside, so that the access is made again under whatever handled it before.
  static void on_bad_access(int signal, siginfo_t *cause, void *) {
    for (kernel_failures *device = watched_; device; device = device->next_watched_)
      if (const log *const notes = device->log_)
        device->print_new(*notes);
    sigaction(signal, &earlier_action_, nullptr);
    if (const bool was_sent = cause->si_code <= 0; was_sent)
      raise(signal);
  }

  std::atomic<log *> log_{nullptr};
  std::atomic<status> known_{0};
  std::atomic<bool> printed_[log::capacity] = {}, has_printed_call_{false};
  std::mutex connecting_;
  std::atomic<uint64_t> connected_at_{0};
  kernel_failures *next_watched_ = nullptr;
  static inline std::atomic<kernel_failures *> watched_{nullptr};
  static inline struct sigaction earlier_action_;
};

} // namespace gs::backend

#endif
