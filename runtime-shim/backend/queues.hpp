// In-order queues.
#ifndef GRAPHSHIFT_BACKEND_QUEUES_HPP
#define GRAPHSHIFT_BACKEND_QUEUES_HPP

#include "commands.hpp"
#include "cuda_streams.hpp"
#include "devices.hpp"
#include "endings.hpp"
#include "heaps.hpp"
#include "host_tasks.hpp"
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

/// For NVIDIA's GPUs a program's kernels are one module with the runtime's. SYCL would load it in
/// the first launch, which programs often time. A failure is left for that launch to report.
inline void load_kernels(target &on) {
  if (on.is_nvidias())
    std::call_once(on.kernels_are_loaded, [&] {
      guarded([&] {
        const may_compile call;
        sycl::get_kernel_bundle<latch_kernel, sycl::bundle_state::executable>(on.context,
                                                                              {on.device});
      });
    });
}

/// Whether NVIDIA's driver is given work directly, where that is faster.
inline bool calls_driver = false;

struct queue {
  queue(target *on, const sycl::queue &wrapped, bool shared_with_program)
      : device(on), native(wrapped), in_order(wrapped.is_in_order()),
        has_device_clock(wrapped.get_device().has(sycl::aspect::ext_oneapi_queue_profiling_tag)),
        exposed(shared_with_program) {
    if (on->is_nvidias() && calls_driver && !shared_with_program)
      stream_.emplace(native);
  }

  /// A program's own queue may be out of order, and then gets barriers around the work.
  template <class Submit> void ordered(Submit &&submit) {
    if (!in_order)
      native.ext_oneapi_submit_barrier();
    submit();
    if (!in_order)
      native.ext_oneapi_submit_barrier();
  }

  bool has_host_work() const { return host_work_begun != host_work_awaited; }

  /// NVIDIA's own stream, if there is one and it has been given all of the queue's work.
  cuda_stream *direct_stream() {
    return stream_ && !exposed && !has_host_work() ? &*stream_ : nullptr;
  }

  /// An event of SYCL's for one of the driver's. Only this queue's waits pass through the second
  /// stream, so it adds no order.
  sycl::event relay(const cuda_event &event) {
    const std::lock_guard lock(mutex_);
    if (!relay_)
      relay_.emplace(device->new_queue());
    relay_->follow(event);
    return relay_->reveal();
  }

  void expose() {
    exposed = true;
    reveal_stream();
  }

  /// Submitting without an event saves a tenth of the cost, but DPC++ then loses the order with
  /// host tasks. So work that may involve the host gets events, as does all until the next wait.
  template <class Group> std::optional<sycl::event> submit(Group &&group, bool may_be_host_task) {
    if (may_be_host_task || exposed || has_host_work())
      return submit_with_event(group, may_be_host_task);
    experimental::submit(native, group);
    return std::nullopt;
  }

  template <class Group> sycl::event submit_with_event(Group &&group, bool may_be_host_task) {
    std::optional<sycl::event> event;
    const auto submit = [&] { event = native.submit(group); };
    if (may_be_host_task)
      involving_host(submit);
    else
      ordered(submit);
    return *event;
  }

  sycl::event submit_host_task(const std::function<void()> &work, bool must_run = false) {
    const auto group = [&](sycl::handler &handler) {
      handler.host_task([task = std::make_shared<host_task>(work, must_run)] { task->run(); });
    };
    return submit_with_event(group, true);
  }

  template <class Submit> void involving_host(Submit &&submit) {
    start_host_thread(*device);
    reveal_stream();
    ++host_work_begun;
    ordered(submit);
    ++host_work_begun;
  }

  void wait() {
    const uint64_t begun = host_work_begun;
    if (has_host_work())
      host_task::outlast_all([&] { return native.ext_oneapi_empty(); });
    if (stream_is_ahead())
      stream_->wait();
    native.wait_and_throw();
    host_work_awaited = begun;
  }

  /// To ask an OpenCL queue adds a command to it. So a busy one is asked again only after a barrier
  /// has been reached, or a program that polls would fill the memory.
  bool is_done() {
    const sycl::backend backend = device->device.get_backend();
    if (backend == sycl::backend::ext_oneapi_level_zero && !has_host_work())
      return is_done_by_last_event();
    if (backend != sycl::backend::opencl || has_host_work())
      return (!stream_is_ahead() || stream_->is_done()) && native.ext_oneapi_empty();
    const std::lock_guard lock(mutex_);
    if (last_query_ && !is_complete(*last_query_))
      return false;
    last_query_.reset();
    if (!native.ext_oneapi_empty())
      last_query_ = native.ext_oneapi_submit_barrier();
    return !last_query_;
  }

  target *const device;
  sycl::queue native;
  const bool in_order, has_device_clock;
  std::atomic<bool> exposed;
  std::atomic<uint64_t> host_work_begun{0}, host_work_awaited{0};

private:
  /// On an Arc or a Ponte Vecchio, a queue whose last command has no event seems busy until it is
  /// awaited. So it gets one that has.
  bool is_done_by_last_event() {
    if (native.ext_oneapi_empty())
      return true;
    const std::lock_guard lock(mutex_);
    if (!last_query_ || is_complete(*last_query_))
      last_query_ = native.ext_oneapi_submit_barrier();
    return native.ext_oneapi_empty();
  }

  bool stream_is_ahead() const { return stream_ && stream_->is_ahead(); }

  void reveal_stream() {
    if (stream_is_ahead())
      stream_->reveal();
  }

  std::optional<cuda_stream> stream_;
  /// For the two below.
  std::mutex mutex_;
  std::optional<cuda_stream> relay_;
  std::optional<sycl::event> last_query_;
};

/// DPC++ never frees a queue whose work was awaited only through events, and making one is slow.
/// So the next stream gets it, unless the program may hold it too.
inline void recycle(queue &on) {
  if (!on.is_done())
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
  on.submit_host_task(task, even_after_a_failure);
}

/// Returns whether NVIDIA's driver has taken the work.
inline bool submit_directly(queue &on, const command &work) {
  cuda_stream *const stream = on.direct_stream();
  if (!stream)
    return false;
  target &device = *on.device;
  const auto new_queue = [&] { return device.new_queue(); };
  const bool is_kernel = work.kind == command::kernel;
  return stream->submit(
      work, is_kernel ? device.drivers_kernels.function_for(work.as.kernel, new_queue) : nullptr);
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
  // SYCL can prefetch only to the device.
  if (submit_directly(on, work) || (work.kind == command::prefetch && work.as.prefetch.to_host))
    return;
  const bool deferred = on.has_host_work();
  const auto event = on.submit([&](sycl::handler &handler) { record(handler, work); },
                               work.kind == command::handler_work);
  if (deferred && event)
    kernels.note_deferred(work, &on, *event);
}

} // namespace gs::backend

#endif
