// Points in a queue's work.
#ifndef GRAPHSHIFT_BACKEND_MARKERS_HPP
#define GRAPHSHIFT_BACKEND_MARKERS_HPP

#include "clock.hpp"
#include "queues.hpp"

namespace gs::backend {

struct marker {
  target *on;
  /// Whether only the host can tell when it is reached.
  bool behind_host_work;
  /// SYCL's or the driver's. A point that has neither was reached at once.
  std::optional<sycl::event> event;
  std::shared_ptr<cuda_event> drivers_event;
  /// The host's time at the event, for a device without a clock of its own.
  std::shared_ptr<std::atomic<uint64_t>> host_time;

  void wait() {
    if (behind_host_work)
      host_task::outlast_all([&] { return is_done(); });
    if (drivers_event)
      drivers_event->wait();
    else if (event)
      event->wait_and_throw();
  }

  bool is_done() const {
    return drivers_event ? drivers_event->is_done() : !event || is_complete(*event);
  }
};

inline uint64_t host_nanoseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

inline marker mark(queue &on, bool timed) {
  marker point{on.device, false, {}, nullptr, nullptr};
  if (cuda_stream *const stream = on.direct_stream()) {
    point.drivers_event = stream->record(timed);
    return point;
  }
  if (!timed) {
    point.event = on.native.ext_oneapi_submit_barrier();
  } else if (on.has_device_clock) {
    point.event = experimental::submit_profiling_tag(on.native);
  } else {
    point.host_time = std::make_shared<std::atomic<uint64_t>>(host_nanoseconds());
    const auto read_clock = [time = point.host_time] { *time = host_nanoseconds(); };
    if (!on.native.ext_oneapi_empty())
      point.event = on.submit_host_task(read_clock);
  }
  point.behind_host_work = on.exposed || on.has_host_work();
  return point;
}

inline void follow(queue &on, const sycl::event &event, bool needs_host) {
  const auto wait = [&](sycl::handler &handler) {
    // A barrier's wait list takes only device events of its own context; a dependency takes any.
    handler.depends_on(event);
    handler.ext_oneapi_barrier();
  };
  on.submit(wait, needs_host);
}

inline void follow(queue &on, const marker &point) {
  if (point.event)
    return follow(on, *point.event, point.behind_host_work || point.on != on.device);
  const std::shared_ptr<cuda_event> &event = point.drivers_event;
  if (!event)
    return;
  if (cuda_stream *const stream = on.direct_stream())
    return stream->follow(*event);
  if (on.device->is_nvidias())
    return follow(on, on.relay(*event), false);
  on.submit_host_task([event] { event->wait(); });
}

inline timestamp time_at(const marker &point) {
  if (point.host_time)
    return {*point.host_time};
  if (point.drivers_event)
    return {0, point.drivers_event->handle()};
  timestamp time{point.event->get_profiling_info<sycl::info::event_profiling::command_end>()};
  if (point.on->is_nvidias())
    time.cuda_event = sycl::get_native<sycl::backend::ext_oneapi_cuda>(*point.event);
  return time;
}

} // namespace gs::backend

#endif
