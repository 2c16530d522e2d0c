// Cooperative launches. SYCL's root groups would need an entry point of their own in every kernel,
// and its query the kernel's type, so both are taken from the command group's private members.
#ifndef GRAPHSHIFT_BACKEND_COOPERATION_HPP
#define GRAPHSHIFT_BACKEND_COOPERATION_HPP

#include "failures.hpp"

namespace gs::backend {

inline void set_cooperative(sycl::handler &handler);
inline std::string kernel_name(const sycl::handler &handler);

/// An explicit instantiation may name private members.
template <auto SetCooperative, auto Name> struct handler_members {
  friend void set_cooperative(sycl::handler &handler) { (handler.*SetCooperative)(true); }
  friend std::string kernel_name(const sycl::handler &handler) { return (handler.*Name).data(); }
};
template struct handler_members<&sycl::handler::setKernelIsCooperative,
                                &sycl::handler::MKernelName>;

/// The CPU's driver would allow one block, so there the core sees to it that all run at once.
inline void make_cooperative(sycl::handler &handler) {
  if (!sycl::detail::getDeviceFromHandler(handler).is_cpu())
    set_cooperative(handler);
}

/// SYCL's name for the entry point that would run.
inline std::string entry_name(sycl::queue &queue, const kernel_command &work) {
  struct unsubmitted {
    std::string name;
  };
  try {
    queue.submit([&](sycl::handler &handler) {
      work.submit(&handler, &work.launch);
      throw unsubmitted{kernel_name(handler)};
    });
  } catch (const unsubmitted &kernel) {
    return kernel.name;
  }
  throw failure{gsErrorInvalidDeviceFunction, ""};
}

inline sycl::kernel_id entry_id(sycl::queue &queue, const kernel_command &work) {
  const std::string name = entry_name(queue, work);
  for (const sycl::kernel_id &id : sycl::get_kernel_ids())
    if (id.get_name() == name)
      return id;
  throw failure{gsErrorInvalidDeviceFunction, ""};
}

inline auto compiled(sycl::queue &queue, const sycl::kernel_id &id) {
  return sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(),
                                                                 {queue.get_device()}, {id});
}

inline size_t resident_blocks(sycl::queue &queue, const kernel_command &work) {
  using most = sycl::ext::oneapi::experimental::info::kernel_queue_specific::max_num_work_groups;
  const sycl::kernel_id id = entry_id(queue, work);
  const auto &[x, y, z] = work.launch.block;
  return compiled(queue, id).get_kernel(id).ext_oneapi_get_info<most>(
      queue, sycl::range<3>(1, 1, x * y * z), work.launch.sharedBytes);
}

} // namespace gs::backend

#endif
