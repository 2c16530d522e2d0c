// The sets of threads that libcu++'s atomics and barriers synchronise, with its values.
#ifndef GRAPHSHIFT_LIBCUDACXX_THREAD_SCOPE_HPP
#define GRAPHSHIFT_LIBCUDACXX_THREAD_SCOPE_HPP

#include "version.h"

namespace gs::cuda {

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10
};

} // namespace gs::cuda

#endif
