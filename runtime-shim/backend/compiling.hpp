// The calls in which the driver may compile a kernel. Its compiler has global destructors, so exit
// handlers must not run while another thread is in one.
#ifndef GRAPHSHIFT_BACKEND_COMPILING_HPP
#define GRAPHSHIFT_BACKEND_COMPILING_HPP

#include "failures.hpp"

#include <atomic>
#include <chrono>
#include <thread>

namespace gs::backend {

/// Lives as long as such a call.
class may_compile {
public:
  may_compile() {
    ++calls_;
    if (is_refused_) {
      --calls_;
      throw failure{gsErrorCudartUnloading, ""};
    }
  }
  may_compile(const may_compile &) = delete;
  ~may_compile() { --calls_; }

  /// The wait is bounded, since a call may itself be waiting for the caller.
  static void refuse_and_wait() {
    using namespace std::chrono_literals;
    is_refused_ = true;
    const auto deadline = std::chrono::steady_clock::now() + 20s;
    while (calls_ > 0 && std::chrono::steady_clock::now() < deadline)
      std::this_thread::sleep_for(1ms);
  }

  /// For a forked child.
  static void forget_other_threads() { calls_ = 0; }

private:
  static inline std::atomic<int> calls_;
  static inline std::atomic<bool> is_refused_;
};

} // namespace gs::backend

#endif
