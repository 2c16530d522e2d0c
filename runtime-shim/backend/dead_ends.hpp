// A thread goes on after its trap, and so can reach what the program has declared unreachable, as
// the end of a function that does not return. The driver would run whatever code lies next, or drop
// the trap. So in a module that can fail, each such place returns.
#ifndef GRAPHSHIFT_BACKEND_DEAD_ENDS_HPP
#define GRAPHSHIFT_BACKEND_DEAD_ENDS_HPP

#include "failed_calls.hpp"

namespace gs::backend::spirv {

class dead_ends : code_writer {
public:
  static void apply(indexed_module &module) {
    if (module.named(failure_channel_name))
      dead_ends(module).run();
  }

private:
  explicit dead_ends(indexed_module &module) : code_writer(module) {}

  void run() {
    word result_type = 0;
    module_.filter(part::functions, [&](instruction one) {
      if (one.code() == op::function)
        result_type = one[0];
      if (one.code() == op::unreachable)
        leave_with_zeros(result_type);
      return one.code() != op::unreachable;
    });
  }
};

} // namespace gs::backend::spirv

#endif
