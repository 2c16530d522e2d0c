// How kernels tell the runtime of a failed assertion or a trap. Programs do not use this directly.
#ifndef GRAPHSHIFT_FAILURE_LOG_HPP
#define GRAPHSHIFT_FAILURE_LOG_HPP

namespace gs::detail {

struct failed_assertion {
  /// Set last.
  volatile unsigned is_complete;
  unsigned line, block[3], thread[3];
  char file[256], function[256], condition[256];
};

/// Why code that the runtime has rewritten could not make a call.
enum class call_failure : unsigned { none, no_such_function, stack_is_full, recursion_waits };

/// In host memory, which the runtime reads at no cost. There is one for each device.
struct failure_log {
  static constexpr unsigned capacity = 64;

  /// The code of the first failure, or 0.
  volatile unsigned error;
  failed_assertion assertions[capacity];
  /// Set in place of `error`.
  volatile call_failure failed_call;
};

/// The value of a device variable that only kernels which can fail refer to.
struct failure_channel {
  /// So many failures are likely to be those of a loop that only the first would have left.
  static constexpr unsigned most = 1u << 26;

  failure_log *log;
  /// Counted here, since not every device has atomics on host memory.
  unsigned failures;
};

} // namespace gs::detail

#endif
