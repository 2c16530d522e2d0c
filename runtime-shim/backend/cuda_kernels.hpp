// NVIDIA's own handles of kernels. SYCL's submission takes half as long again as the driver's
// launch, so a kernel that is launched often goes straight to the driver.
#ifndef GRAPHSHIFT_BACKEND_CUDA_KERNELS_HPP
#define GRAPHSHIFT_BACKEND_CUDA_KERNELS_HPP

#include "cuda_driver.hpp"
#include "failures.hpp"

#include <cstring>
#include <map>
#include <mutex>

namespace gs::backend {

/// The driver's record of a kernel node.
struct cuda_launch {
  void *function;
  unsigned grid[3], block[3], shared_bytes;
  void **parameters, **extra;
};

/// Whether the kernel's only parameter is the block of arguments, if it has one at all.
inline bool takes_plain_arguments(const cuda_launch &seen, const kernel_command &work) {
  const auto bytes_of = [&](size_t parameter) {
    size_t offset = 0, bytes = 0;
    const int code = GS_CUDA(cuFuncGetParamInfo, seen.function, parameter, &offset, &bytes);
    return code == 0 ? bytes : code == gsErrorInvalidValue ? 0 : SIZE_MAX;
  };
  const size_t bytes = bytes_of(0);
  if (seen.shared_bytes != 0 || bytes == 0)
    return seen.shared_bytes == 0;
  return bytes == work.argument_bytes && bytes_of(1) == 0 && seen.parameters &&
         std::memcmp(seen.parameters[0], work.launch.args, bytes) == 0;
}

/// Captures a submission, which then does not run, to see what SYCL launches. Null if that is more
/// than one kernel with plain arguments.
inline void *observe_function(sycl::queue unused, const kernel_command &work) {
  constexpr int relaxed = 2;
  void *const stream = sycl::get_native<sycl::backend::ext_oneapi_cuda>(unused);
  if (GS_CUDA(cuStreamBeginCapture_v2, stream, relaxed) != 0)
    return nullptr;
  const status submitted = guarded([&] {
    sycl::ext::oneapi::experimental::submit(
        unused, [&](sycl::handler &handler) { work.submit(&handler, &work.launch); });
  });
  void *graph = nullptr, *nodes[2];
  if (GS_CUDA(cuStreamEndCapture, stream, &graph) != 0)
    return nullptr;
  size_t count = 2;
  cuda_launch seen{};
  const bool is_plain = submitted == gsSuccess &&
                        GS_CUDA(cuGraphGetNodes, graph, &nodes[0], &count) == 0 && count == 1 &&
                        GS_CUDA(cuGraphKernelNodeGetParams, nodes[0], &seen) == 0 &&
                        takes_plain_arguments(seen, work);
  GS_CUDA(cuGraphDestroy, graph);
  return is_plain ? seen.function : nullptr;
}

class cuda_kernels {
public:
  /// Null while SYCL must launch it. `new_queue` gives one that nothing else uses.
  template <class NewQueue> void *function_for(const kernel_command &work, NewQueue &&new_queue) {
    if (work.launch.deviceArgs || work.context.grid || work.context.orders)
      return nullptr;
    const std::lock_guard lock(mutex_);
    kernel &known = by_submit_[reinterpret_cast<uintptr_t>(work.submit)];
    if (++known.launches == launches_before_observing)
      known.function = observe_function(new_queue(), work);
    return known.function;
  }

  void forget_code_in(uintptr_t begin, uintptr_t end) {
    const std::lock_guard lock(mutex_);
    by_submit_.erase(by_submit_.lower_bound(begin), by_submit_.lower_bound(end));
  }

private:
  /// To observe a kernel takes about as long as so many launches gain.
  static constexpr uint64_t launches_before_observing = 16;

  struct kernel {
    uint64_t launches = 0;
    void *function = nullptr;
  };

  std::mutex mutex_;
  std::map<uintptr_t, kernel> by_submit_;
};

} // namespace gs::backend

#endif
