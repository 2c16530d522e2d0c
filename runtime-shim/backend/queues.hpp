// In-order queues, and points in their work.
#ifndef GRAPHSHIFT_BACKEND_QUEUES_HPP
#define GRAPHSHIFT_BACKEND_QUEUES_HPP

#include "clock.hpp"
#include "commands.hpp"
#include "devices.hpp"
#include "endings.hpp"
#include "heaps.hpp"
#include "kernel_objects.hpp"
#include "variables.hpp"

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <optional>

namespace gs::backend {

namespace experimental = sycl::ext::oneapi::experimental;

/// The first host task makes SYCL's thread for them take the loader's lock. `dlclose` holds that
/// while it waits for queued work, so the thread must have been past it. The wait is bounded, since
/// a library's global constructor may be the caller, and holds the lock too.
inline void start_host_thread(target &on) {
  static std::once_flag once;
  std::call_once(once, [&] {
    const auto started = std::make_shared<std::promise<void>>();
    on.own_queue.submit([&](sycl::handler &handler) {
      handler.host_task([started] {
        endings::watch_this_thread();
        started->set_value();
      });
    });
    started->get_future().wait_for(std::chrono::seconds(1));
  });
}

struct queue {
  queue(target *on, const sycl::queue &wrapped, bool shared_with_program)
      : device(on), native(wrapped), in_order(wrapped.is_in_order()),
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

  bool has_host_work() const { return host_work_begun != host_work_awaited; }

  /// Submitting without an event saves a tenth of the cost, but DPC++ then loses the order with
  /// host tasks. So work that may involve the host gets events, as does all until the next wait.
  template <class Group> std::optional<sycl::event> submit(Group &&group, bool may_be_host_task) {
    std::optional<sycl::event> event;
    if (may_be_host_task)
      involving_host([&] { event = native.submit(group); });
    else if (exposed || has_host_work())
      ordered([&] { event = native.submit(group); });
    else
      experimental::submit(native, group);
    return event;
  }

  template <class Submit> void involving_host(Submit &&submit) {
    start_host_thread(*device);
    ++host_work_begun;
    ordered(submit);
    ++host_work_begun;
  }

  void wait() {
    const uint64_t begun = host_work_begun;
    native.wait_and_throw();
    host_work_awaited = begun;
  }

  target *const device;
  sycl::queue native;
  const bool in_order, has_device_clock;
  std::atomic<bool> exposed;
  std::atomic<uint64_t> host_work_begun{0}, host_work_awaited{0};
};

/// DPC++ never frees a queue whose work was awaited only through events, and making one is slow.
/// So the next stream gets it, unless the program may hold it too.
inline void recycle(queue &on) {
  if (!on.native.ext_oneapi_empty())
    return;
  kernel_objects::instance().forget(&on);
  on.native.wait_and_throw();
  if (on.exposed)
    return;
  on.device->keep_queue(on.native);
}

/// As in CUDA, the program's host functions do not run once a kernel has failed.
inline void submit_to_host(queue &on, const host_command &call, bool even_after_a_failure) {
  const auto task = [call, even_after_a_failure, device = on.device] {
    if (device->is_nvidias())
      device->failures.note(cuda_driver::lasting_error());
    if (device->failures.check() == gsSuccess || even_after_a_failure)
      endings::call(call);
  };
  on.submit([&](sycl::handler &handler) { handler.host_task(task); }, true);
}

inline void submit(queue &on, const command &work) {
  if (work.kind == command::host || work.kind == command::cleanup)
    return submit_to_host(on, work.as.host, work.kind == command::cleanup);
  listen_for_failures(*on.device);
  connect_heap(*on.device);
  if (work.kind == command::queue_work)
    return on.involving_host([&] { work.as.work.run(&on.native, work.as.work.data); });
  if (work.kind == command::copy_rows && !work.as.copy_rows.on_device)
    return on.involving_host([&] { copy_pageable_rows(on.native, work.as.copy_rows); });
  const may_compile call;
  kernel_objects &kernels = kernel_objects::instance();
  const auto lock = kernels.lock_for_submitting();
  set_up_variables(*on.device, work);
  const bool deferred = on.has_host_work();
  const auto event = on.submit([&](sycl::handler &handler) { record(handler, work); },
                               work.kind == command::handler_work);
  if (deferred && event)
    kernels.note_deferred(work, &on, *event);
}

struct marker {
  target *on;
  /// Whether only the host can tell when it is reached.
  bool behind_host_work;
  sycl::event event;
  /// The host's time at the event, for a device without a clock of its own.
  std::shared_ptr<std::atomic<uint64_t>> host_time;
};

inline uint64_t host_nanoseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

inline marker mark(queue &on, bool timed) {
  marker point{on.device, false, {}, nullptr};
  if (!timed) {
    point.event = on.native.ext_oneapi_submit_barrier();
  } else if (on.has_device_clock) {
    point.event = experimental::submit_profiling_tag(on.native);
  } else {
    point.host_time = std::make_shared<std::atomic<uint64_t>>(host_nanoseconds());
    const auto read_clock = [time = point.host_time] { *time = host_nanoseconds(); };
    if (!on.native.ext_oneapi_empty())
      point.event =
          *on.submit([&](sycl::handler &handler) { handler.host_task(read_clock); }, true);
  }
  point.behind_host_work = on.exposed || on.has_host_work();
  return point;
}

inline void follow(queue &on, const marker &point) {
  const auto wait = [&](sycl::handler &handler) {
    // A barrier's wait list takes only device events of its own context; a dependency takes any.
    handler.depends_on(point.event);
    handler.ext_oneapi_barrier();
  };
  on.submit(wait, point.behind_host_work || point.on != on.device);
}

inline timestamp time_at(const marker &point) {
  if (point.host_time)
    return {*point.host_time};
  timestamp time{point.event.get_profiling_info<sycl::info::event_profiling::command_end>()};
  if (point.on->is_nvidias())
    time.cuda_event = sycl::get_native<sycl::backend::ext_oneapi_cuda>(point.event);
  return time;
}

} // namespace gs::backend

#endif
