// The core's commands as SYCL command groups, the same for a queue and for a graph.
#ifndef GRAPHSHIFT_BACKEND_COMMANDS_HPP
#define GRAPHSHIFT_BACKEND_COMMANDS_HPP

#include "failures.hpp"

namespace gs::backend {

// SYCL's own 2D copies and fills throw inside a graph, so rows are handled by kernels.

template <class Unit> void copy_rows_by(sycl::handler &handler, const copy_rows_command &copy) {
  const sycl::range<3> range(copy.depth, copy.height, copy.width / sizeof(Unit));
  handler.parallel_for(range, [to = copy.to, from = copy.from](sycl::id<3> at) {
    const auto row = [&](const rows &side) {
      return reinterpret_cast<Unit *>(side.address + at[0] * side.slice_pitch +
                                      at[1] * side.row_pitch);
    };
    row(to)[at[2]] = row(from)[at[2]];
  });
}

inline void copy_rows(sycl::handler &handler, const copy_rows_command &copy) {
  const auto bits = [](const rows &side) {
    return reinterpret_cast<uintptr_t>(side.address) | side.row_pitch | side.slice_pitch;
  };
  if ((bits(copy.to) | bits(copy.from) | copy.width) % sizeof(uint32_t) == 0)
    copy_rows_by<uint32_t>(handler, copy);
  else
    copy_rows_by<uint8_t>(handler, copy);
}

template <class Element> void fill_with(sycl::handler &handler, const fill_command &fill) {
  const auto value = static_cast<Element>(fill.value);
  if (fill.height == 1)
    return handler.fill(fill.address, value, fill.width);
  handler.parallel_for(sycl::range<2>(fill.height, fill.width),
                       [value, address = fill.address, pitch = fill.pitch](sycl::id<2> at) {
                         reinterpret_cast<Element *>(address + at[0] * pitch)[at[1]] = value;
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

/// Takes every command but those that need a queue.
inline void record(sycl::handler &handler, const command &work) {
  const auto &as = work.as;
  switch (work.kind) {
  case command::kernel:
    return as.kernel.submit(&handler, &as.kernel.launch);
  case command::copy:
    return handler.memcpy(as.copy.to, as.copy.from, as.copy.bytes);
  case command::copy_rows:
    return copy_rows(handler, as.copy_rows);
  case command::fill:
    return fill(handler, as.fill);
  case command::host:
    return handler.host_task([call = as.host] { call.function(call.data); });
  case command::handler_work:
    return as.work.run(&handler, as.work.data);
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
