// Entry points for NVIDIA GPUs that take no item and no accessor, since either multiplies the time
// to compile them. See `item` and `dynamic_shared_array`.
#ifndef GRAPHSHIFT_DEVICE_BARE_ENTRIES_HPP
#define GRAPHSHIFT_DEVICE_BARE_ENTRIES_HPP

#include "submission.hpp"

#ifdef GS_DETAIL_BARE_ENTRIES
namespace gs::detail {

/// As a kernel's first capture, this asks for dynamic shared memory.
class dynamic_shared_request {
public:
  // SYCL's adapter divides by the size.
  explicit dynamic_shared_request(size_t bytes) : bytes_(bytes == 0 ? 1 : bytes) {}

  /// The compiler would drop an unused parameter, and SYCL the request with it.
  [[gnu::always_inline]] void keep() const {
#ifdef __SYCL_DEVICE_ONLY__
    asm volatile("" ::"l"(bytes_));
#endif
  }

private:
  [[maybe_unused]] size_t bytes_;
};

#ifdef __SYCL_DEVICE_ONLY__

/// The compiler knows the kind of a kernel by this name, and drops an attribute that has none.
template <class Name, class Body, class Bound>
[[__sycl_detail__::add_ir_attributes_function(Bound::value ? "sycl-max-linear-work-group-size" : "",
                                              Bound::value)]] [[clang::sycl_kernel]] void
kernel_parallel_for(const Body &body) {
  body();
}

#else

template <class Kernel> sycl::detail::kernel_param_desc_t parameter_after_request(int number) {
  constexpr sycl::detail::kernel_param_desc_t first = entry_found<Kernel>::getParamDesc(0);
  static_assert(first.offset == 0 && first.info == sizeof(dynamic_shared_request));
  if (number == 0)
    return {sycl::detail::kernel_param_kind_t::kind_work_group_memory, first.info, first.offset};
  return entry_found<Kernel>::getParamDesc(number);
}

#endif

/// As `parallel_for`, for a `kernel` without parameters.
template <unsigned Bound, bool HasRequest, class Kernel>
[[gnu::always_inline]] inline void add_bare_entry([[maybe_unused]] sycl::handler &handler,
                                                  [[maybe_unused]] const sycl::nd_range<3> &range,
                                                  const Kernel &kernel) {
#ifdef __SYCL_DEVICE_ONLY__
  kernel_parallel_for<Kernel, Kernel, std::integral_constant<size_t, Bound>>(kernel);
#else
  using found = entry_found<Kernel>;
  if constexpr (HasRequest && found::getName()[0] != '\0') {
    static entry_description entry = {found::getName(), sizeof(Kernel), found::getNumParams(),
                                      parameter_after_request<Kernel>};
    submitter::submit(handler, range, entry, &kernel, nullptr, true);
  } else {
    parallel_for<Bound>(handler, range, kernel);
  }
#endif
}

} // namespace gs::detail
#endif

#endif
