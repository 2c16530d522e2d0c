// Hands an entry point to SYCL. `handler::parallel_for` is a chain of six templates, and compiling
// it for each entry point takes half the time of a file with many kernels. So with the compiler
// whose headers we know, one function does for all of them what that chain does.
#ifndef GRAPHSHIFT_DEVICE_SUBMISSION_HPP
#define GRAPHSHIFT_DEVICE_SUBMISSION_HPP

#include "shared.hpp"

#include <sycl/accessor.hpp>
#include <sycl/handler.hpp>

#include <atomic>
#include <cstring>
#include <optional>

namespace gs::detail {

class dynamic_shared_allocation {
public:
#ifndef __SYCL_DEVICE_ONLY__
  // Compiled once for a file, not for each of its kernels.
  [[gnu::noinline]] dynamic_shared_allocation(const dynamic_shared_allocation &) = default;
  [[gnu::noinline]] ~dynamic_shared_allocation() = default;
#endif
  [[gnu::noinline]] dynamic_shared_allocation(size_t bytes, sycl::handler &handler)
      : memory_(bytes == 0 ? 1 : (bytes + sizeof(unit) - 1) / sizeof(unit), handler) {}

  /// Every work-item stores the same address before it reads it, so no barrier is needed.
  void publish() const {
    dynamic_shared_start() = memory_.get_multi_ptr<sycl::access::decorated::yes>().get();
  }

private:
  using unit = dynamic_shared_unit;
  sycl::local_accessor<unit> memory_;
};

#if defined(GS_DETAIL_KNOWS_HANDLER) && !defined(__SYCL_DEVICE_ONLY__)

/// What the device's pass found out about an entry point.
struct entry_description {
  const char *name;
  size_t bytes;
  int parameter_count;
  sycl::detail::kernel_param_desc_t (*parameter)(int);
  /// SYCL's, from the first submission on.
  std::atomic<sycl::detail::KernelNameBasedCacheT *> cache{nullptr};
};

/// The bytes of a kernel's lambda, and the one capture that they only point to.
class captures final : public sycl::detail::HostKernelBase {
public:
  static captures *copy(const void *kernel, size_t bytes, const dynamic_shared_allocation *memory) {
    auto *const made = ::new (::operator new(sizeof(captures) + bytes)) captures;
    std::memcpy(made->getPtr(), kernel, bytes);
    if (memory)
      made->memory_.emplace(*memory);
    return made;
  }
  static void operator delete(void *made) { ::operator delete(made); }

  char *getPtr() override { return reinterpret_cast<char *>(this + 1); }
  void InstantiateKernelOnHost() override {}

private:
  std::optional<dynamic_shared_allocation> memory_;
};

} // namespace gs::detail

/// The handler is open to every instance of this template.
template <>
struct sycl::detail::KernelWrapper<sycl::detail::WrapAs::parallel_for, gs::detail::captures, void,
                                   void, void, void, void> {
  [[gnu::noinline]] static void submit(handler &to, const nd_range<3> &range,
                                       gs::detail::entry_description &entry, const void *kernel,
                                       const gs::detail::dynamic_shared_allocation *memory,
                                       bool has_shared_memory) {
    const std::string_view name = entry.name;
    to.throwIfActionIsCreated();
    to.verifyUsedKernelBundleInternal(string_view(name));
    to.setType(CGType::Kernel);
    to.setNDRangeDescriptor(range);
    to.MHostKernel.reset(gs::detail::captures::copy(kernel, entry.bytes, memory));
    to.setKernelInfo(to.MHostKernel->getPtr(), entry.parameter_count, entry.parameter, false,
                     has_shared_memory);
    to.MKernelName = name;
    if (KernelNameBasedCacheT *none = nullptr; !entry.cache)
      entry.cache.compare_exchange_strong(none, createKernelNameBasedCache());
    to.setKernelNameBasedCachePtr(entry.cache);
  }
};

namespace gs::detail {

using submitter = sycl::detail::KernelWrapper<sycl::detail::WrapAs::parallel_for, captures, void,
                                              void, void, void, void>;

template <class Kernel> struct entry_found : sycl::detail::KernelInfo<Kernel> {
  static_assert(entry_found::getName()[0] == '\0' || sizeof(Kernel) == entry_found::getKernelSize(),
                "a kernel's parameters have other sizes on the device than on the host");
};

#endif

/// `memory` is what `kernel` has captured, if anything. Given the `Bound` of a block's size,
/// NVIDIA's assembler leaves enough registers for the largest block.
template <unsigned Bound, class Kernel>
[[gnu::always_inline]] inline void
parallel_for([[maybe_unused]] sycl::handler &handler,
             [[maybe_unused]] const sycl::nd_range<3> &range, const Kernel &kernel,
             [[maybe_unused]] const dynamic_shared_allocation *memory = nullptr) {
#if defined(GS_DETAIL_KNOWS_HANDLER) && !defined(__SYCL_DEVICE_ONLY__)
  using found = entry_found<Kernel>;
  static entry_description entry = {found::getName(), sizeof(Kernel), found::getNumParams(),
                                    sycl::detail::getKernelParamDesc<Kernel>};
  submitter::submit(handler, range, entry, &kernel, memory, memory != nullptr);
#elif defined(GS_DETAIL_KNOWS_HANDLER) && defined(GS_DETAIL_SPIRV)
  sycl::detail::KernelWrapperHelperFuncs::kernel_parallel_for<Kernel, sycl::nd_item<3>>(kernel);
#else
// The compiler warns of any property beside the attribute for sub-groups, and keeps both.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#pragma clang diagnostic ignored "-Wignored-attributes"
  namespace oneapi = sycl::ext::oneapi::experimental;
  if constexpr (this_target_has_warps && Bound != 0)
    handler.parallel_for(range, oneapi::properties{oneapi::max_linear_work_group_size<Bound>},
                         kernel);
  else
    handler.parallel_for(range, kernel);
#pragma clang diagnostic pop
#endif
}

} // namespace gs::detail

#endif
