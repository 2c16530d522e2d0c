// A failed assertion or a trap, which the host gets as CUDA's error.
//
// NVIDIA's devices do that themselves. Others can only end the process, and SYCL cannot end one
// work-item. So there the work-item leaves a note for the runtime, and goes on.
#ifndef GRAPHSHIFT_DEVICE_FAILURES_HPP
#define GRAPHSHIFT_DEVICE_FAILURES_HPP

#include "../failure_log.hpp"
#include "atomics.hpp"
#include "stop.hpp"
#include "variables.hpp"

#include <sycl/atomic_fence.hpp>

// Outside `gs`, so that each library has its own. The back end looks for this name in device
// images.
namespace gs_failures {
inline gs::device_variable<gs::detail::failure_channel> channel;

/// SYCL would learn of it only after the file's global constructors, which may launch kernels.
[[gnu::constructor(101), maybe_unused]] static void announce() {
  sycl::detail::device_global_map::add(&channel, __builtin_sycl_unique_stable_id(channel));
}
} // namespace gs_failures

namespace gs {
namespace detail {

template <size_t Size> void copy_text(char (&to)[Size], const char *from) {
  for (size_t at = 0; at + 1 < Size && from[at]; ++at)
    to[at] = from[at];
}

/// It is handed the indices and stays a call: otherwise a CPU does not vectorise the kernel.
[[gnu::noinline, gnu::cold]] inline void note_failure(uint3 block, uint3 thread,
                                                      const char *condition, const char *file,
                                                      unsigned line, const char *function) {
  failure_channel &channel = gs_failures::channel.get();
  const unsigned earlier = atomicAdd(&channel.failures, 1u);
  // There is no log for a kernel that the program submits to a queue of its own.
  if (!channel.log || earlier == failure_channel::most)
    return stop(condition ? condition : "trap", file, line, function);
  if (condition && earlier < failure_log::capacity) {
    failed_assertion &note = channel.log->assertions[earlier];
    note.line = line;
    note.block[0] = block.x, note.block[1] = block.y, note.block[2] = block.z;
    note.thread[0] = thread.x, note.thread[1] = thread.y, note.thread[2] = thread.z;
    copy_text(note.file, file);
    copy_text(note.function, function);
    copy_text(note.condition, condition);
    sycl::atomic_fence(sycl::memory_order::release, sycl::memory_scope::device);
    note.is_complete = true;
  }
  if (earlier == 0)
    channel.log->error = condition ? gsErrorAssert : gsErrorLaunchFailure;
}

/// Without a condition, it is a trap.
[[gnu::always_inline]] inline void fail(const char *condition, const char *file, unsigned line,
                                        const char *function) {
  note_failure(blockIdx(), threadIdx(), condition, file, line, function);
}

} // namespace detail

inline void trap() {
#if defined(__SYCL_DEVICE_ONLY__) && !defined(GS_DETAIL_PTX)
  detail::fail(nullptr, __FILE__, __LINE__, "");
#else
  __builtin_trap();
#endif
}

} // namespace gs

// From here on, each inclusion of <assert.h> makes `assert` call `fail`.
#if defined(__SYCL_DEVICE_ONLY__) && !defined(GS_DETAIL_PTX)
#define GS_DETAIL_FAIL ::gs::detail::fail
#include <assert.h>
#endif

#endif
