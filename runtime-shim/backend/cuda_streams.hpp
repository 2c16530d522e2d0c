// Work that goes straight into the NVIDIA stream behind a queue. SYCL's CUDA adapter makes up to
// six calls of the driver for an event, and cannot prefetch to the host.
#ifndef GRAPHSHIFT_BACKEND_CUDA_STREAMS_HPP
#define GRAPHSHIFT_BACKEND_CUDA_STREAMS_HPP

#include "cuda_driver.hpp"
#include "failures.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace gs::backend {

inline void check_driver(int code) {
  if (code != 0)
    throw failure{gsErrorLaunchFailure, "NVIDIA's driver gave error " + std::to_string(code)};
}

/// For the code of a query.
inline bool is_ready(int code) {
  if (code != gsErrorNotReady)
    check_driver(code);
  return code == 0;
}

class cuda_event {
public:
  /// In the current context.
  cuda_event(void *context, bool timed) : kind_(context, timed) {
    constexpr unsigned untimed = 2;
    const std::lock_guard lock(spares().mutex);
    std::vector<void *> &kept = spares().events[kind_];
    if (kept.empty()) {
      check_driver(GS_CUDA(cuEventCreate, &handle_, timed ? 0u : untimed));
    } else {
      handle_ = kept.back();
      kept.pop_back();
    }
  }
  cuda_event(const cuda_event &) = delete;
  /// Streams that wait for it are not affected when it is recorded again.
  ~cuda_event() {
    const std::lock_guard lock(spares().mutex);
    spares().events[kind_].push_back(handle_);
  }

  void *handle() const { return handle_; }

  void wait() const {
    cuda_driver::enter(kind_.first);
    check_driver(GS_CUDA(cuEventSynchronize, handle_));
  }

  bool is_done() const {
    cuda_driver::enter(kind_.first);
    return is_ready(GS_CUDA(cuEventQuery, handle_));
  }

private:
  /// The context, and whether it is timed.
  using kind = std::pair<void *, bool>;
  struct spare_events {
    std::mutex mutex;
    std::map<kind, std::vector<void *>> events;
  };
  /// Never destroyed, since the driver may be gone.
  static spare_events &spares() {
    static spare_events *const kept = new spare_events;
    return *kept;
  }

  const kind kind_;
  void *handle_ = nullptr;
};

/// Whatever SYCL has been given must have reached the stream, so the queue may have no host work.
class cuda_stream {
public:
  explicit cuda_stream(const sycl::queue &in_order)
      : queue_(in_order), handle_(sycl::get_native<backend>(in_order)),
        device_(sycl::get_native<backend>(in_order.get_device())),
        context_(cuda_driver::context_of(device_)) {}

  std::shared_ptr<cuda_event> record(bool timed) {
    cuda_driver::enter(context_);
    auto event = std::make_shared<cuda_event>(context_, timed);
    issued(GS_CUDA(cuEventRecord, event->handle(), handle_));
    return event;
  }

  void follow(const cuda_event &event) {
    cuda_driver::enter(context_);
    issued(GS_CUDA(cuStreamWaitEvent, handle_, event.handle(), 0u));
  }

  /// Returns whether it is done. If not, SYCL may be able to, or else names the cause.
  bool submit(const command &work, void *function) {
    cuda_driver::enter(context_);
    const bool is_issued = issue(work, function) == 0;
    issued_ += is_issued;
    return is_issued;
  }

  /// An event of SYCL's behind all that the stream holds. SYCL's own work is ordered by it.
  sycl::event reveal() {
    const uint64_t issued = issued_;
    const sycl::event event = sycl::ext::oneapi::experimental::submit_profiling_tag(queue_);
    known_ = issued;
    return event;
  }

  /// Whether it may hold work of which SYCL knows nothing.
  bool is_ahead() const { return issued_ != known_; }

  void wait() {
    const uint64_t issued = issued_;
    cuda_driver::enter(context_);
    check_driver(GS_CUDA(cuStreamSynchronize, handle_));
    known_ = issued;
  }

  bool is_done() const {
    cuda_driver::enter(context_);
    return is_ready(GS_CUDA(cuStreamQuery, handle_));
  }

private:
  static constexpr auto backend = sycl::backend::ext_oneapi_cuda;

  int issue(const command &work, void *function) {
    constexpr int host = -1;
    const auto &as = work.as;
    switch (work.kind) {
    case command::kernel:
      return function ? launch(function, as.kernel.launch) : gsErrorNotSupported;
    case command::copy:
      return GS_CUDA(cuMemcpyAsync, as.copy.to, as.copy.from, as.copy.bytes, handle_);
    case command::fill:
      return as.fill.height == 1 ? fill(as.fill) : gsErrorNotSupported;
    case command::prefetch:
      return GS_CUDA(cuMemPrefetchAsync, as.prefetch.address, as.prefetch.bytes,
                     as.prefetch.to_host ? host : device_, handle_);
    default:
      return gsErrorNotSupported;
    }
  }

  int launch(void *function, const gsKernelLaunch &launch) {
    const auto &grid = launch.grid, &block = launch.block;
    const void *parameters[] = {launch.args};
    return GS_CUDA(cuLaunchKernel, function, grid[0], grid[1], grid[2], block[0], block[1],
                   block[2], 0u, handle_, &parameters[0], nullptr);
  }

  int fill(const fill_command &row) {
    if (row.element_bytes == 1)
      return GS_CUDA(cuMemsetD8Async, row.address, uint8_t(row.value), row.width, handle_);
    if (row.element_bytes == 2)
      return GS_CUDA(cuMemsetD16Async, row.address, uint16_t(row.value), row.width, handle_);
    return GS_CUDA(cuMemsetD32Async, row.address, row.value, row.width, handle_);
  }

  void issued(int code) {
    check_driver(code);
    ++issued_;
  }

  sycl::queue queue_;
  void *const handle_;
  const int device_;
  void *const context_;
  std::atomic<uint64_t> issued_{0}, known_{0};
};

} // namespace gs::backend

#endif
