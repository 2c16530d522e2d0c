// Finding and describing devices, and their memory.
#ifndef GRAPHSHIFT_BACKEND_DEVICES_HPP
#define GRAPHSHIFT_BACKEND_DEVICES_HPP

#include "../include/graphshift/heap_layout.hpp"
#include "compiling.hpp"
#include "cuda_kernels.hpp"
#include "driver_programs.hpp"
#include "failures.hpp"
#include "kernel_failures.hpp"
#include "libraries.hpp"
#include "tbb.hpp"
#include "unloaded_programs.hpp"
#include "variable_set_up.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <memory>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <vector>

namespace gs::backend {

/// The address of a kernel's `submit` or the kind of a command, and which of its forms is meant.
using entry_point = std::pair<uintptr_t, uint32_t>;

class entry_point_set {
public:
  /// Calls `action` unless it has succeeded for `entry`. No caller returns before it has.
  template <class Action> void once(entry_point entry, Action &&action) {
    if (contains(entry))
      return;
    const std::lock_guard turn(acting_);
    if (contains(entry))
      return;
    action();
    const std::lock_guard lock(mutex_);
    entries_.insert(entry);
  }

  void forget_code_in(const extent &library) {
    const std::lock_guard lock(mutex_);
    entries_.erase(entries_.lower_bound({library.begin, 0}),
                   entries_.lower_bound({library.end, 0}));
  }

private:
  bool contains(entry_point entry) {
    const std::shared_lock lock(mutex_);
    return entries_.count(entry) != 0;
  }

  std::mutex acting_;
  std::shared_mutex mutex_;
  std::set<entry_point> entries_;
};

struct device_heap {
  std::mutex mutex;
  /// CUDA's default.
  size_t bytes = 8 << 20;
  gs::detail::heap_place place{};
  /// How many libraries had asked for it when they were last told its place.
  std::atomic<uint64_t> connected_at{0};
};

struct target {
  using high_priority = sycl::ext::oneapi::property::queue::priority_high;

  target(const sycl::device &device, const sycl::context &context)
      : device(device), context(context), own_queue(context, device, rethrow_first) {}

  /// Runs the back end's own set-up work, beside whatever the program has queued.
  template <class Group> void run_now(Group &&group) {
    const may_compile call;
    own_queue.submit(group).wait_and_throw();
  }

  bool is_nvidias() const { return device.get_backend() == sycl::backend::ext_oneapi_cuda; }

  /// As `guarded`, for a call that fails if the device has met a kernel's failure by itself.
  template <class Action> status submitting(Action &&action) {
    const status outcome = guarded(action);
    if (outcome == gsSuccess)
      return outcome;
    if (is_nvidias())
      failures.note(cuda_driver::lasting_error());
    return lasting_error_or(outcome);
  }

  /// As `submitting`, for a wait or a query, which also finds what kernels have left in the log.
  template <class Action> status waiting(Action &&action) {
    const status outcome = submitting(action);
    failures.check();
    return lasting_error_or(outcome);
  }

  status lasting_error_or(status outcome) const {
    return failures.known() ? fail(static_cast<gsError_t>(failures.known()), "") : outcome;
  }

  sycl::queue take_queue(bool is_urgent) {
    const std::lock_guard lock(spare_mutex);
    std::vector<sycl::queue> &spares = spare_queues[is_urgent];
    if (spares.empty())
      return new_queue(is_urgent);
    const sycl::queue spare = spares.back();
    spares.pop_back();
    return spare;
  }

  void keep_queue(const sycl::queue &idle) {
    const std::lock_guard lock(spare_mutex);
    spare_queues[idle.has_property<high_priority>()].push_back(idle);
  }

  sycl::queue new_queue(bool is_urgent = false) const {
    const sycl::property::queue::in_order in_order;
    return sycl::queue(context, device, rethrow_first,
                       is_urgent ? sycl::property_list{in_order, high_priority()}
                                 : sycl::property_list{in_order});
  }

  const sycl::device device;
  const sycl::context context;
  sycl::queue own_queue;
  /// Those whose variables are set up.
  entry_point_set entry_points;
  cuda_kernels drivers_kernels;
  std::once_flag kernels_are_loaded;
  kernel_failures failures;
  device_heap heap;
  std::mutex spare_mutex;
  /// Idle ones, of streams that were destroyed. The urgent ones are the second.
  std::vector<sycl::queue> spare_queues[2];
};

/// Every target so far, the numbered devices first. It is never destroyed, since SYCL may be gone.
class target_list {
public:
  static target_list &instance() {
    static target_list *const list = new target_list;
    return *list;
  }

  target *at(size_t index) {
    const std::lock_guard lock(mutex_);
    return &targets_[index];
  }

  target *find_or_add(const sycl::device &device, const sycl::context &context) {
    const std::lock_guard lock(mutex_);
    for (target &known : targets_)
      if (known.device == device && known.context == context)
        return &known;
    return &targets_.emplace_back(device, context);
  }

  void forget_code_in(const extent &library) {
    const std::lock_guard lock(mutex_);
    for (target &known : targets_) {
      known.entry_points.forget_code_in(library);
      known.drivers_kernels.forget_code_in(library.begin, library.end);
    }
  }

private:
  std::mutex mutex_;
  std::deque<target> targets_;
};

inline sycl::device preferred_device() {
  try {
    return sycl::device(sycl::default_selector_v);
  } catch (const sycl::exception &) {
    throw failure{gsErrorNoDevice,
                  "no SYCL device was found. `graphshift doctor` lists devices, and "
                  "ONEAPI_DEVICE_SELECTOR must match one. The compiler of `graphshift setup` comes "
                  "with a CPU device (intel-opencl-rt)."};
  }
}

inline std::vector<sycl::device> split(const sycl::device &device, uint32_t count) {
  const uint32_t most = device.get_info<sycl::info::device::partition_max_sub_devices>();
  if (count > most)
    throw failure{gsErrorInitializationError, "GRAPHSHIFT_SUBDEVICES is " + std::to_string(count) +
                                                  ", but the device allows " +
                                                  std::to_string(most)};
  using sycl::info::partition_property;
  const size_t units = device.get_info<sycl::info::device::max_compute_units>() / count;
  auto parts = device.create_sub_devices<partition_property::partition_equally>(units);
  parts.erase(parts.begin() + count, parts.end());
  return parts;
}

/// The devices are the preferred one and its like. They use their platform's default context, so
/// that the program's own queues share their memory.
inline uint32_t start_devices(uint32_t sub_devices) {
  tbb::load_for_older_cxx_library();
  variable_set_up::mend();
  unloaded_programs::watch();
  driver_programs::watch();
  kernel_cache::watch();
  const sycl::device preferred = preferred_device();
  const sycl::platform platform = preferred.get_platform();
  const auto type = preferred.get_info<sycl::info::device::device_type>();
  const auto devices = sub_devices ? split(preferred, sub_devices) : platform.get_devices(type);
  const sycl::context context =
      sub_devices ? sycl::context(devices) : sycl::queue(preferred).get_context();
  for (const sycl::device &device : devices)
    target_list::instance().find_or_add(device, context);
  return static_cast<uint32_t>(devices.size());
}

/// To SYCL, an Intel GPU's compute unit is a vector engine. A block runs on a core, which has
/// several.
inline void count_cores(const sycl::device &device, device_info &info) {
  namespace query = sycl::ext::intel::info::device;
  if (!device.is_gpu() || !device.has(sycl::aspect::ext_intel_gpu_eu_count_per_subslice) ||
      !device.has(sycl::aspect::ext_intel_gpu_hw_threads_per_eu))
    return;
  const uint32_t engines = std::max(device.get_info<query::gpu_eu_count_per_subslice>(), 1u);
  info.compute_units = std::max(info.compute_units / engines, 1u);
  // Each thread of an engine runs a warp.
  info.unit_threads = engines * device.get_info<query::gpu_hw_threads_per_eu>() * 32;
}

inline void describe_memory(const sycl::device &device, device_info &info) {
  namespace query = sycl::ext::intel::info::device;
  using sycl::aspect;
  if (device.has(aspect::ext_intel_memory_clock_rate))
    info.memory_clock_mhz = device.get_info<query::memory_clock_rate>();
  if (device.has(aspect::ext_intel_memory_bus_width))
    info.memory_bus_bits = device.get_info<query::memory_bus_width>();
  info.has_managed_memory = device.has(aspect::usm_shared_allocations);
  info.has_concurrent_managed_memory =
      device.is_cpu() || device.has(aspect::usm_atomic_shared_allocations);
  info.reads_registered_memory =
      device.is_cpu() || device.get_backend() == sycl::backend::ext_oneapi_cuda;
  // SYCL has no successor of this query.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  info.is_integrated = device.get_info<sycl::info::device::host_unified_memory>();
#pragma clang diagnostic pop
}

inline device_info describe(const sycl::device &device) {
  namespace query = sycl::info::device;
  using sycl::aspect;
  device_info info{};
  std::snprintf(info.name, sizeof info.name, "%s", device.get_info<query::name>().c_str());
  if (device.has(aspect::ext_intel_device_info_uuid))
    std::memcpy(info.uuid, device.get_info<sycl::ext::intel::info::device::uuid>().data(), 16);
  if (device.has(aspect::ext_intel_pci_address)) {
    auto &[domain, bus, slot] = info.pci_address;
    const std::string address = device.get_info<sycl::ext::intel::info::device::pci_address>();
    std::sscanf(address.c_str(), "%x:%x:%x", &domain, &bus, &slot);
  }
  info.memory_bytes = device.get_info<query::global_mem_size>();
  info.cache_bytes = device.get_info<query::global_mem_cache_size>();
  info.shared_bytes = device.get_info<query::local_mem_size>();
  info.argument_bytes = device.get_info<query::max_parameter_size>();
  info.block_threads = static_cast<uint32_t>(device.get_info<query::max_work_group_size>());
  // SYCL's last dimension is CUDA's x.
  const auto sizes = device.get_info<query::max_work_item_sizes<3>>();
  for (int axis = 0; axis < 3; ++axis)
    info.block_size[axis] = static_cast<uint32_t>(sizes[2 - axis]);
  info.compute_units = device.get_info<query::max_compute_units>();
  info.clock_mhz = device.get_info<query::max_clock_frequency>();
  info.has_graphs =
      device.has(aspect::ext_oneapi_graph) || device.has(aspect::ext_oneapi_limited_graph);
  info.graphs_leak = device.is_cpu() && device.get_backend() == sycl::backend::opencl;
  const auto widths = device.get_info<query::sub_group_sizes>();
  info.warps_span_rows = device.get_backend() == sycl::backend::ext_oneapi_cuda;
  info.has_warps = std::find(widths.begin(), widths.end(), 32) != widths.end();
  info.is_cpu = device.is_cpu();
  count_cores(device, info);
  describe_memory(device, info);
  return info;
}

inline bool request_peer(sycl::device device, const sycl::device &peer, peer_request request) {
  // Parts of one CPU share all memory.
  if (device.is_cpu())
    return true;
  if (request == peer_request::enable)
    device.ext_oneapi_enable_peer_access(peer);
  else if (request == peer_request::disable)
    device.ext_oneapi_disable_peer_access(peer);
  return device.ext_oneapi_can_access_peer(peer);
}

/// Empty if the device is simply full.
inline std::string why_not_allocated(const sycl::device &device, size_t bytes) {
  const size_t most = device.get_info<sycl::info::device::max_mem_alloc_size>();
  if (device.get_backend() != sycl::backend::ext_oneapi_level_zero || bytes <= most ||
      bytes > device.get_info<sycl::info::device::global_mem_size>())
    return "";
  return "an allocation of " + std::to_string(bytes) + " bytes is over the device's limit of " +
         std::to_string(most) + ", which " + large_blocks_setting + "=1 lifts";
}

inline void *allocate(const target &on, space where, size_t bytes) {
  using sycl::usm::alloc;
  const alloc kind = where == space::device   ? alloc::device
                     : where == space::pinned ? alloc::host
                                              : alloc::shared;
  void *address = sycl::aligned_alloc(cuda_alignment, bytes, on.device, on.context, kind);
  if (!address)
    throw failure{gsErrorMemoryAllocation, why_not_allocated(on.device, bytes)};
  return address;
}

inline void clear(target &on, void *address, size_t bytes) {
  // A CPU's threads may all be busy with the program's kernels.
  if (on.device.is_cpu())
    std::memset(address, 0, bytes);
  else
    on.run_now([&](sycl::handler &handler) { handler.memset(address, 0, bytes); });
}

inline space space_of(const target &on, const void *address) {
  switch (sycl::get_pointer_type(address, on.context)) {
  case sycl::usm::alloc::host:
    return space::pinned;
  case sycl::usm::alloc::device:
    return space::device;
  case sycl::usm::alloc::shared:
    return space::managed;
  default:
    return space::pageable;
  }
}

inline void *symbol_address(target &on, address_query query) {
  const auto release = [&](void **slot) { sycl::free(slot, on.context); };
  const std::unique_ptr<void *, decltype(release)> slot(
      static_cast<void **>(allocate(on, space::pinned, sizeof(void *))), release);
  on.run_now([&](sycl::handler &handler) { query(&handler, slot.get()); });
  return *slot;
}

} // namespace gs::backend

#endif
