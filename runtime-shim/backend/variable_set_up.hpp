// Mends how DPC++ sets device variables up. No setting changes this, so its imports are redirected.
#ifndef GRAPHSHIFT_BACKEND_VARIABLE_SET_UP_HPP
#define GRAPHSHIFT_BACKEND_VARIABLE_SET_UP_HPP

#include "imports.hpp"

#include <ur_api.h>

namespace gs::backend {

/// CUDA's, for allocations. It aligns no variable further, whatever `__align__` asks.
inline constexpr uint32_t cuda_alignment = 256;

namespace variable_set_up {

inline decltype(&urUSMDeviceAlloc) allocate;
inline decltype(&urEnqueueDeviceGlobalVariableWrite) write;

/// DPC++ names no alignment for a variable, not even its type's.
inline ur_result_t allocate_aligned(ur_context_handle_t context, ur_device_handle_t device,
                                    const ur_usm_desc_t *wanted, ur_usm_pool_handle_t pool,
                                    size_t bytes, void **address) {
  ur_usm_desc_t aligned = wanted ? *wanted : ur_usm_desc_t{UR_STRUCTURE_TYPE_USM_DESC, {}, 0, 0};
  if (aligned.align == 0)
    aligned.align = cuda_alignment;
  return allocate(context, device, &aligned, pool, bytes, address);
}

/// DPC++ frees the wrong events if a kernel is submitted again while these writes are half done.
/// The runtime's own kernels are set up ahead, but oneDPL and the program's SYCL code submit theirs
/// as they please.
inline ur_result_t write_and_wait(ur_queue_handle_t queue, ur_program_handle_t program,
                                  const char *name, bool blocking, size_t bytes, size_t offset,
                                  const void *from, uint32_t waits,
                                  const ur_event_handle_t *wait_list, ur_event_handle_t *event) {
  const bool is_set_up = bytes == sizeof(void *) && offset == 0 && waits == 0;
  const ur_result_t written = write(queue, program, name, blocking || is_set_up, bytes, offset,
                                    from, waits, wait_list, event);
  if (written != UR_RESULT_ERROR_UNSUPPORTED_FEATURE || !is_set_up)
    return written;
  // Intel's GPU compiler has dropped a variable that images.hpp listed, as no kernel reaches it.
  const auto only_event =
      reinterpret_cast<decltype(&urEnqueueEventsWait)>(dlsym(RTLD_DEFAULT, "urEnqueueEventsWait"));
  return only_event(queue, 0, nullptr, event);
}

inline void mend() {
  redirect("urUSMDeviceAlloc", allocate_aligned, allocate);
  redirect("urEnqueueDeviceGlobalVariableWrite", write_and_wait, write);
}

} // namespace variable_set_up
} // namespace gs::backend

#endif
