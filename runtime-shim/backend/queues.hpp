// In-order queues, and points in their work.
#ifndef GRAPHSHIFT_BACKEND_QUEUES_HPP
#define GRAPHSHIFT_BACKEND_QUEUES_HPP

#include "commands.hpp"
#include "devices.hpp"

#include <atomic>
#include <chrono>
#include <memory>

namespace gs::backend {

namespace experimental = sycl::ext::oneapi::experimental;

struct queue {
  queue(const sycl::queue &wrapped, bool shared_with_program)
      : native(wrapped), in_order(wrapped.is_in_order()),
        has_device_clock(wrapped.get_device().has(sycl::aspect::ext_oneapi_queue_profiling_tag)),
        exposed(shared_with_program) {}

  /// A program's own queue may be out of order, and then gets barriers around the work.
  template <class Submit> void ordered(Submit &&submit) {
    if (!in_order)
      native.ext_oneapi_submit_barrier();
    submit();
    if (!in_order)
      native.ext_oneapi_submit_barrier();
  }

  /// Submitting without an event saves a tenth of the cost, but DPC++ then loses the order with
  /// host tasks. So work that may involve the host gets events, as does all until the next wait.
  template <class Group> void submit(Group &&group) {
    ordered([&] {
      if (exposed || host_work_begun != host_work_awaited)
        native.submit(group);
      else
        experimental::submit(native, group);
    });
  }

  template <class Submit> void involving_host(Submit &&submit) {
    ++host_work_begun;
    ordered(submit);
    ++host_work_begun;
  }

  void wait() {
    const uint64_t begun = host_work_begun;
    native.wait_and_throw();
    host_work_awaited = begun;
  }

  sycl::queue native;
  const bool in_order, has_device_clock;
  std::atomic<bool> exposed;
  std::atomic<uint64_t> host_work_begun{0}, host_work_awaited{0};
};

inline void submit(queue &on, const command &work) {
  const auto group = [&](sycl::handler &handler) { record(handler, work); };
  if (work.kind == command::queue_work)
    on.involving_host([&] { work.as.work.run(&on.native, work.as.work.data); });
  else if (work.kind == command::copy_rows && !work.as.copy_rows.on_device)
    on.involving_host([&] { copy_pageable_rows(on.native, work.as.copy_rows); });
  else if (work.kind == command::host || work.kind == command::handler_work)
    on.involving_host([&] { on.native.submit(group); });
  else
    on.submit(group);
}

struct marker {
  sycl::event event;
  /// The host's time at the event, for a device without a clock of its own.
  std::shared_ptr<std::atomic<uint64_t>> host_time;
};

inline uint64_t host_nanoseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

inline marker mark(queue &on, bool timed) {
  if (!timed)
    return {on.native.ext_oneapi_submit_barrier(), nullptr};
  if (on.has_device_clock)
    return {experimental::submit_profiling_tag(on.native), nullptr};
  marker point{{}, std::make_shared<std::atomic<uint64_t>>(host_nanoseconds())};
  if (!on.native.ext_oneapi_empty())
    on.involving_host([&] {
      point.event = on.native.submit([&](sycl::handler &handler) {
        handler.host_task([time = point.host_time] { *time = host_nanoseconds(); });
      });
    });
  return point;
}

inline void follow(queue &on, const marker &point) {
  on.involving_host([&] {
    on.native.submit([&](sycl::handler &handler) {
      // A barrier's wait list takes only device events of its own context; a dependency takes any.
      handler.depends_on(point.event);
      handler.ext_oneapi_barrier();
    });
  });
}

inline bool is_reached(const marker &point) {
  using namespace sycl::info;
  return point.event.get_info<event::command_execution_status>() == event_command_status::complete;
}

inline uint64_t nanoseconds_at(const marker &point) {
  if (point.host_time)
    return *point.host_time;
  return point.event.get_profiling_info<sycl::info::event_profiling::command_end>();
}

} // namespace gs::backend

#endif
