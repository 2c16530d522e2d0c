// Setting device variables up, and back to their first values.
#ifndef GRAPHSHIFT_BACKEND_VARIABLES_HPP
#define GRAPHSHIFT_BACKEND_VARIABLES_HPP

#include "commands.hpp"
#include "devices.hpp"
#include "libraries.hpp"

#include <cxxabi.h>

namespace gs::backend {

/// Equal for commands that run the same SYCL kernel. Empty for those that run none of their own.
inline std::optional<entry_point> entry_point_of(const command &work) {
  switch (work.kind) {
  case command::kernel: {
    const auto &[submit, launch, bytes, context, steering] = work.as.kernel;
    // These choose among the kernel's entry points, which may lie in different images.
    const uint32_t block = launch.block[0] << 18 | launch.block[1] << 7 | launch.block[2];
    return entry_point{reinterpret_cast<uintptr_t>(submit),
                       block << 1 | (launch.deviceArgs != nullptr)};
  }
  case command::copy_rows:
    return entry_point{work.kind, copies_words(work.as.copy_rows)};
  case command::fill:
    if (work.as.fill.height != 1)
      return entry_point{work.kind, work.as.fill.element_bytes};
    [[fallthrough]];
  default:
    return std::nullopt;
  }
}

inline void refuse_if_it_cannot_run(const std::string &kernel) {
  const std::optional<std::string> function = library_list::instance().obstacle_of(kernel);
  if (!function)
    return;
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(function->c_str(), nullptr, nullptr, nullptr), std::free);
  throw failure{gsErrorNotSupported, reason_for(call_failure::recursion_waits) +
                                         (" in `" + (plain ? plain.get() : *function) + '`')};
}

/// DPC++ sets up the variables of a kernel's image when the kernel is first submitted. It does not
/// when the kernel joins a graph, and it frees the wrong events if the kernel is submitted again
/// while that work is half done. So each kernel first runs over an empty range, to the end.
inline void set_up_variables(target &on, command work) {
  const std::optional<entry_point> entry = entry_point_of(work);
  if (!entry || !library_list::instance().may_have_variables())
    return;
  on.entry_points.once(*entry, [&] {
    if (work.kind == command::kernel) {
      std::fill_n(work.as.kernel.launch.grid, 3, 0u);
      work.as.kernel.context = {};
    } else if (work.kind == command::fill) {
      work.as.fill.height = 0;
    } else {
      work.as.copy_rows.depth = 0;
    }
    on.run_now([&](sycl::handler &handler) {
      record(handler, work);
      if (work.kind == command::kernel && !on.is_nvidias())
        refuse_if_it_cannot_run(kernel_name(handler));
    });
  });
}

/// `object` is the variable on the host.
inline void write_variable(target &on, const void *object, const void *value, size_t bytes) {
  using any_size = sycl::ext::oneapi::experimental::device_global<char[1ull << 40]>;
  auto &global = *static_cast<any_size *>(const_cast<void *>(object));
  on.run_now([&](sycl::handler &handler) { handler.memcpy(global, value, bytes); });
}

/// The host's object holds a pointer and then the first value, as SYCL's device_global does.
inline void restore_variable(target &on, const void *object, size_t bytes) {
  write_variable(on, object, static_cast<void *const *>(object) + 1, bytes);
}

template <class Value>
void write_copies(target &on, const runtime_variable &of, const Value &value) {
  for (const variable &one : library_list::instance().variables())
    if (of.is_named(one.name))
      write_variable(on, one.object, &value, sizeof value);
}

/// Gives the device's log to the libraries that have a kernel which can fail. Most have none.
inline void listen_for_failures(target &on) {
  const runtime_variable &channel = library_list::instance().failure_channel;
  const auto make_log = [&](size_t bytes) {
    void *const memory = allocate(on, space::pinned, bytes);
    if (on.device.is_cpu())
      on.failures.print_before_a_crash();
    return memory;
  };
  on.failures.listen(channel.copies, make_log,
                     [&](kernel_failures::log *log) { write_copies(on, channel, log); });
}

inline void restore_variables(target &on) {
  library_list &libraries = library_list::instance();
  if (!libraries.is_informed())
    throw failure{gsErrorNotSupported,
                  "device variables cannot be reset: link with the flags of `graphshift flags`"};
  for (const variable &one : libraries.variables())
    if (!libraries.is_set_by_runtime(one.name))
      restore_variable(on, one.object, one.bytes);
}

} // namespace gs::backend

#endif
