// Makes DPC++ wait for the writes with which it sets device variables up.
//
// It frees the wrong events if a kernel is submitted again while those writes are half done. The
// runtime's own kernels are set up ahead, but oneDPL and the program's SYCL code submit theirs as
// they please. No setting changes this, so SYCL's import of the writing function is redirected.
#ifndef GRAPHSHIFT_BACKEND_VARIABLE_WRITES_HPP
#define GRAPHSHIFT_BACKEND_VARIABLE_WRITES_HPP

#include "imports.hpp"

namespace gs::backend::variable_writes {

inline int write_and_wait(void *queue, void *program, const char *name, bool blocking, size_t bytes,
                          size_t offset, const void *from, uint32_t waits, const void *wait_list,
                          void *event);
inline decltype(&write_and_wait) original;

inline int write_and_wait(void *queue, void *program, const char *name, bool blocking, size_t bytes,
                          size_t offset, const void *from, uint32_t waits, const void *wait_list,
                          void *event) {
  const bool is_set_up = bytes == sizeof(void *) && offset == 0 && waits == 0;
  return original(queue, program, name, blocking || is_set_up, bytes, offset, from, waits,
                  wait_list, event);
}

inline void make_blocking() {
  redirect("urEnqueueDeviceGlobalVariableWrite", write_and_wait, original);
}

} // namespace gs::backend::variable_writes

#endif
