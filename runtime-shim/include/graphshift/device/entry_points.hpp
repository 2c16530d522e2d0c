// The SYCL kernels that call a migrated kernel. Each costs compile time, so a kernel gets only:
//   direct    arguments by value, the block as a 3D work-group;
//   indirect  arguments read from device memory, the block as a 3D or a 1D work-group, and steered
//             by a plan (if it has arguments);
//   flat      the block as a 1D work-group (if it uses warps, and has no arguments).
#ifndef GRAPHSHIFT_DEVICE_ENTRY_POINTS_HPP
#define GRAPHSHIFT_DEVICE_ENTRY_POINTS_HPP

#include "arguments.hpp"
#include "bare_entries.hpp"
#include "barrier_checks.hpp"
#include "context.hpp"
#include "indices.hpp"
#include "submission.hpp"

#include <sycl/device.hpp>

#include <atomic>
#include <cstring>

// NVIDIA's GPUs have no other size, and the attribute would put such kernels into a module of their
// own, in which the addresses of another's functions are not valid.
#ifdef GS_DETAIL_PTX
#define GS_DETAIL_IN_WARPS
#else
#define GS_DETAIL_IN_WARPS [[sycl::reqd_sub_group_size(warpSize)]]
#endif

namespace gs::detail {

enum class entry_kind { direct, indirect, flat };

/// A compiler that works ahead of time fails at an entry point with more than its device takes.
#ifdef GS_DETAIL_MOST_BYTES_BY_VALUE
inline constexpr size_t most_bytes_by_value = GS_DETAIL_MOST_BYTES_BY_VALUE;
#else
inline constexpr size_t most_bytes_by_value = ~size_t(0);
#endif

[[gnu::noinline]] inline bool needs_flat_layout(sycl::handler &handler,
                                                const unsigned (&block)[3]) {
  // On NVIDIA GPUs sub-groups are the hardware's warps, whatever the block's shape.
  return block[0] % warpSize != 0 && block[1] * block[2] != 1 &&
         sycl::detail::getDeviceFromHandler(handler).get_backend() !=
             sycl::backend::ext_oneapi_cuda;
}

/// The core knows which launches need their arguments in memory, unless it is an earlier release's.
[[noreturn, gnu::noinline]] inline void refuse_arguments_by_value() {
  throw sycl::exception(sycl::errc::feature_not_supported,
                        "the kernel was compiled for a later graphshift runtime than is loaded");
}

template <class Block> struct in_memory {
  const char *arguments;
  gsKernelSteering steering;

  explicit in_memory(const gsKernelLaunch *launch)
      : arguments(static_cast<const char *>(launch->deviceArgs)),
        steering(reinterpret_cast<const gsLaunchInContext *>(launch)->steering) {}

  bool is_shut_out() const { return steering.gate && *steering.gate != steering.body; }
  const Block &own() const {
    return *reinterpret_cast<const Block *>(arguments + blockIdx().z * steering.stride);
  }
};

/// `Line` holds what GS_KERNEL declares. Its bound may differ between the passes, and so must not
/// be part of a kernel's name.
template <auto Function, unsigned Features, class Line, unsigned long long Id, class... Parameters>
struct entry_points {
  using block = argument_block<std::index_sequence_for<Parameters...>, Parameters...>;

  static constexpr bool uses_warps = (Features & gsKernelUsesWarps) != 0;
  static constexpr bool uses_dynamic_shared = (Features & gsKernelUsesDynamicShared) != 0;
  /// A local accessor is passed as a pointer, two ranges and an offset.
  static constexpr unsigned added_bytes =
      (uses_dynamic_shared ? 4 * sizeof(size_t) : 0) +
      (Features & context_features ? sizeof(in_context<block>) - sizeof(block) : 0);
  static constexpr bool fits_by_value = sizeof(block) + added_bytes <= most_bytes_by_value;
  /// Told of more than any device takes, the core always puts the arguments into memory.
  static constexpr unsigned hidden_bytes = fits_by_value ? added_bytes : 1u << 30;

  /// Optimising this would only merge a few copies, and take as long as the rest of the kernel's
  /// host code.
  [[clang::optnone]] static void submit(void *sycl_handler, const gsKernelLaunch *launch) {
    auto &handler = *static_cast<sycl::handler *>(sycl_handler);
    const bool is_flat = uses_warps && needs_flat_layout(handler, launch->block);
    const sycl::nd_range<3> range = launch_range(launch->grid, launch->block, is_flat);
    if constexpr (sizeof...(Parameters) != 0) {
      if (launch->deviceArgs)
        return add<entry_kind::indirect>(handler, range, *launch,
                                         with_context<Features>(in_memory<block>(launch), launch));
      if (is_flat || !fits_by_value)
        refuse_arguments_by_value();
      if constexpr (fits_by_value) {
        block arguments;
        std::memcpy(&arguments, launch->args, sizeof arguments);
        add<entry_kind::direct>(handler, range, *launch, with_context<Features>(arguments, launch));
      }
    } else {
      if constexpr (uses_warps) {
        if (is_flat)
          return add<entry_kind::flat>(handler, range, *launch,
                                       with_context<Features>(block{}, launch));
      }
      add<entry_kind::direct>(handler, range, *launch, with_context<Features>(block{}, launch));
    }
  }

private:
  /// The compiler refuses recursion and calls through pointers in what it sees a kernel call,
  /// though it can compile both. That search does not follow destructors; its other checks do.
  struct unchecked_call {
    const block &arguments;
    [[gnu::always_inline]] ~unchecked_call() { arguments.template call<Function>(); }
  };

  template <entry_kind Kind> [[gnu::always_inline]] static void run(const block &arguments) {
    if constexpr (uses_warps) {
      keep_all_lanes_running();
      assume_whole_warps();
    }
    if constexpr (Kind == entry_kind::direct || !uses_warps)
      assume_native_layout();
    check_kernel_start<Function>();
    if constexpr (Kind != entry_kind::flat || !this_target_has_warps)
      static_cast<void>(unchecked_call{arguments});
    check_kernel_end();
  }
  template <entry_kind Kind> [[gnu::always_inline]] static void run(const in_memory<block> &given) {
    if (!given.is_shut_out())
      run<Kind>(given.own());
  }
  template <entry_kind Kind, class Arguments>
  [[gnu::always_inline]] static void run(const in_context<Arguments> &given) {
    enter<Features>(given.context);
    run<Kind>(given.arguments);
  }

// The compiler warns of any property beside the attribute for sub-groups, and keeps both.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-attributes"

  template <entry_kind Kind, class Arguments>
  [[gnu::always_inline]] static void add(sycl::handler &handler, const sycl::nd_range<3> &range,
                                         [[maybe_unused]] const gsKernelLaunch &launch,
                                         const Arguments &arguments) {
    constexpr unsigned bound = Line::declared() >> gsKernelMaxThreadsShift;
#ifdef GS_DETAIL_BARE_ENTRIES
    if constexpr (uses_dynamic_shared) {
      const dynamic_shared_request request(launch.sharedBytes);
      add_bare_entry<bound, true>(handler, range, [request, arguments] {
        request.keep();
        run<Kind>(arguments);
      });
    } else {
      add_bare_entry<bound, false>(handler, range, [=] { run<Kind>(arguments); });
    }
#else
    if constexpr (uses_dynamic_shared) {
      const dynamic_shared_allocation memory(launch.sharedBytes, handler);
      if constexpr (uses_warps)
        parallel_for<bound>(
            handler, range,
            [=](sycl::nd_item<3>) GS_DETAIL_IN_WARPS {
              memory.publish();
              run<Kind>(arguments);
            },
            &memory);
      else
        parallel_for<bound>(
            handler, range,
            [=](sycl::nd_item<3>) {
              memory.publish();
              run<Kind>(arguments);
            },
            &memory);
    } else if constexpr (uses_warps) {
      parallel_for<bound>(handler, range,
                          [=](sycl::nd_item<3>) GS_DETAIL_IN_WARPS { run<Kind>(arguments); });
    } else {
      parallel_for<bound>(handler, range, [=](sycl::nd_item<3>) { run<Kind>(arguments); });
    }
#endif
  }

#pragma clang diagnostic pop
};

} // namespace gs::detail

#endif
