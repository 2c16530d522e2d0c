// The end of the process, also where SYCL does not expect it: in a host function or a forked child.
//
// There SYCL's exit handlers wait for threads that will never answer. Handlers cannot be removed,
// and the program's earlier ones lie behind them. So they run on threads that may be left waiting,
// and the process ends before SYCL's libraries are finalized.
#ifndef GRAPHSHIFT_BACKEND_ENDINGS_HPP
#define GRAPHSHIFT_BACKEND_ENDINGS_HPP

#include "backend.h"
#include "compiling.hpp"

#include <cxxabi.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <thread>

namespace gs::backend {

class endings {
public:
  /// Calls `start`, which starts SYCL, between the registrations of two exit handlers.
  template <class Start> static void watch(Start &&start) {
    std::atexit(after_sycl_handlers);
    start();
    // Twice, since a second thread may call `exit` while the first is in its handler.
    on_exit(before_sycl_handlers, nullptr);
    on_exit(before_sycl_handlers, nullptr);
    pthread_atfork(nullptr, nullptr, [] {
      may_compile::forget_other_threads();
      on_exit(leave_sycl, nullptr);
      gsCloseRuntime(ending::fork);
    });
  }

  static void call(const host_command &host) {
    watch_this_thread();
    is_in_host_function_ = true;
    host.function(host.data);
    is_in_host_function_ = false;
  }

  /// `exit` destroys its thread's objects before it runs any handler. The program's handlers may
  /// call the runtime, and must not wait for the host function that they run in.
  static void watch_this_thread() {
    struct watcher {
      ~watcher() {
        if (is_in_host_function_)
          on_exit(leave_sycl, nullptr);
      }
    };
    thread_local const watcher own;
  }

  /// For the runtime's last destructor. That comes before the exit handlers if a library's global
  /// constructor started SYCL.
  static void finish() {
    if (!has_left_sycl_)
      return gsCloseRuntime(ending::exit);
    std::cout.flush();
    std::clog.flush();
    std::fflush(nullptr);
    _exit(status_);
  }

private:
  /// Registered after SYCL's handlers and destructors, so that it runs before them.
  static void leave_sycl(int status, void *) {
    status_ = status;
    is_leaving_ = true;
    has_left_sycl_ = true;
    gsCloseRuntime(ending::exit_in_host_function);
    may_compile::refuse_and_wait();
  }

  static void before_sycl_handlers(int, void *) {
    if (!has_left_sycl_)
      return gsCloseRuntime(ending::exit);
    if (!is_leaving_)
      sleep_for_ever();
    pass_sycl_handlers();
  }

  /// Each new thread goes on after the handler in which the last one is stuck.
  static void pass_sycl_handlers() {
    using namespace std::chrono_literals;
    for (unsigned waited = 0; !has_passed_; ++waited) {
      if (waited % 100 == 0)
        std::thread([] {
          is_passing_ = true;
          abi::__cxa_finalize(nullptr);
          has_passed_ = true;
        }).detach();
      std::this_thread::sleep_for(1ms);
    }
  }

  static void after_sycl_handlers() {
    if (!is_passing_)
      return;
    // For a thread that was only slow.
    std::atexit(after_sycl_handlers);
    has_passed_ = true;
    sleep_for_ever();
  }

  [[noreturn]] static void sleep_for_ever() {
    while (true)
      pause();
  }

  static inline thread_local bool is_in_host_function_, is_leaving_, is_passing_;
  static inline std::atomic<bool> has_left_sycl_, has_passed_;
  static inline int status_;
};

} // namespace gs::backend

#endif
