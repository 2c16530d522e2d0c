// The core's commands as SYCL command groups, the same for a queue and for a graph.
#ifndef GRAPHSHIFT_BACKEND_COMMANDS_HPP
#define GRAPHSHIFT_BACKEND_COMMANDS_HPP

#include "cooperation.hpp"
#include "failures.hpp"

#include <algorithm>

namespace gs::backend {

// SYCL's own 2D copies and fills throw inside a graph, so rows are handled by kernels.

/// GPUs allow no more work-groups in the slower dimensions, so a work-item may take several rows.
inline size_t spread(size_t rows) { return std::min<size_t>(rows, 65535); }

template <class Unit> void copy_rows_by(sycl::handler &handler, const copy_rows_command &copy) {
  const sycl::range<2> range(spread(copy.height * copy.depth), copy.width / sizeof(Unit));
  handler.parallel_for(range, [copy, stride = range[0]](sycl::id<2> at) {
    for (size_t index = at[0]; index < copy.height * copy.depth; index += stride) {
      const auto row = [&](const rows &side) {
        return reinterpret_cast<Unit *>(side.address + index / copy.height * side.slice_pitch +
                                        index % copy.height * side.row_pitch);
      };
      row(copy.to)[at[1]] = row(copy.from)[at[1]];
    }
  });
}

inline bool copies_words(const copy_rows_command &copy) {
  const auto bits = [](const rows &side) {
    return reinterpret_cast<uintptr_t>(side.address) | side.row_pitch | side.slice_pitch;
  };
  return (bits(copy.to) | bits(copy.from) | copy.width) % sizeof(uint32_t) == 0;
}

inline void copy_rows(sycl::handler &handler, const copy_rows_command &copy) {
  if (copies_words(copy))
    copy_rows_by<uint32_t>(handler, copy);
  else
    copy_rows_by<uint8_t>(handler, copy);
}

template <class Element> void fill_with(sycl::handler &handler, const fill_command &fill) {
  const auto value = static_cast<Element>(fill.value);
  if (fill.height == 1)
    return handler.fill(fill.address, value, fill.width);
  const sycl::range<2> range(spread(fill.height), fill.width);
  handler.parallel_for(range, [fill, value, stride = range[0]](sycl::id<2> at) {
    for (size_t row = at[0]; row < fill.height; row += stride)
      reinterpret_cast<Element *>(fill.address + row * fill.pitch)[at[1]] = value;
  });
}

inline void fill(sycl::handler &handler, const fill_command &fill) {
  if (fill.element_bytes == 1)
    fill_with<uint8_t>(handler, fill);
  else if (fill.element_bytes == 2)
    fill_with<uint16_t>(handler, fill);
  else
    fill_with<uint32_t>(handler, fill);
}

class latch_kernel;

inline void latch(sycl::handler &handler, const latch_command &latch) {
  handler.single_task<latch_kernel>([latch] {
    condition_words &words = *latch.condition;
    uint32_t body = latch.is_switch ? words.value : words.value == 0;
    if (latch.outer_gate && *latch.outer_gate != latch.outer_body)
      body = UINT32_MAX;
    words.chosen = body;
    words.turns += body == 0;
  });
}

/// Takes every command but those that need a queue.
inline void record(sycl::handler &handler, const command &work) {
  const auto &as = work.as;
  switch (work.kind) {
  case command::kernel:
    as.kernel.submit(&handler, &as.kernel.launch);
    if (as.kernel.context.grid)
      make_cooperative(handler);
    return;
  case command::copy:
    return handler.memcpy(as.copy.to, as.copy.from, as.copy.bytes);
  case command::copy_rows:
    return copy_rows(handler, as.copy_rows);
  case command::fill:
    return fill(handler, as.fill);
  case command::latch:
    return latch(handler, as.latch);
  case command::prefetch:
    return handler.prefetch(as.prefetch.address, as.prefetch.bytes);
  case command::handler_work:
    return as.work.run(&handler, as.work.data);
  case command::host:
  case command::cleanup:
  case command::queue_work:
    throw failure{gsErrorInvalidValue, "work for a queue cannot join a command group"};
  }
}

/// For rows of pageable memory, which kernels cannot reach.
inline void copy_pageable_rows(sycl::queue &queue, const copy_rows_command &copy) {
  for (size_t slice = 0; slice < copy.depth; ++slice)
    queue.ext_oneapi_memcpy2d(copy.to.address + slice * copy.to.slice_pitch, copy.to.row_pitch,
                              copy.from.address + slice * copy.from.slice_pitch,
                              copy.from.row_pitch, copy.width, copy.height);
}

} // namespace gs::backend

#endif
