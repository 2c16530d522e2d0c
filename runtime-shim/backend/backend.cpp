// The SYCL back end. Compile this file with a SYCL compiler and link its object: it hands the core
// its table before main, and starts nothing until the core calls `start`.
#include "graphs.hpp"
#include "grid_layers.hpp"
#include "level_zero.hpp"
#include "markers.hpp"
#include "pages.hpp"
#include "pinning.hpp"
#include "registration.hpp"
#include "static_shared.hpp"

namespace gs::backend {
namespace {

constexpr table make_table() {
  table calls{};
  calls.message = []() -> const char * { return last_message; };

  calls.start = [](uint32_t sub_devices, bool direct, uint32_t *count) {
    calls_driver = direct;
    return guarded([&] { endings::watch([&] { *count = start_devices(sub_devices); }); });
  };
  calls.device = [](uint32_t index) { return target_list::instance().at(index); };
  calls.describe = [](target *on, device_info *info) {
    return guarded([&] {
      *info = describe(on->device);
      info->page_bytes = page_bytes(*on);
      info->holds_grids = !level_zero::holds_one_block(on->device);
    });
  };
  calls.peer = [](target *on, target *peer, peer_request request, bool *possible) {
    return guarded([&] { *possible = request_peer(on->device, peer->device, request); });
  };

  calls.lasting_error = [](target *on) { return on->failures.known(); };

  calls.resident_blocks = [](target *on, const command *work, size_t *blocks) {
    return guarded([&] {
      const may_compile call;
      *blocks = resident_blocks(on->own_queue, work->as.kernel);
    });
  };
  calls.static_shared_bytes = [](target *on, const command *work, bool with_runtimes,
                                 size_t *bytes) {
    return guarded([&] {
      const may_compile call;
      *bytes = static_shared_bytes(on->own_queue, work->as.kernel, with_runtimes);
    });
  };
  calls.ignores_layers = [](target *on, const command *work, bool *ignores) {
    return guarded([&] { *ignores = ignores_layers(entry_name(on->own_queue, work->as.kernel)); });
  };

  calls.allocate = [](target *on, space where, size_t bytes, void **address) {
    return guarded([&] { *address = allocate(*on, where, bytes); });
  };
  calls.clear = [](target *on, void *address, size_t bytes) {
    return guarded([&] { clear(*on, address, bytes); });
  };
  calls.free = [](target *on, void *address) {
    guarded([&] { sycl::free(address, on->context); });
  };
  calls.pin = [](target *on, void *address, size_t bytes, uint32_t flags) {
    pinning made = pinning::none;
    guarded([&] { made = pin(*on, address, bytes, flags); });
    return made;
  };
  calls.unpin = [](target *on, void *address) { guarded([&] { unpin(*on, address); }); };
  calls.free_bytes = [](target *on, size_t *bytes) {
    using free_memory = sycl::ext::intel::info::device::free_memory;
    return guarded([&] { *bytes = on->device.get_info<free_memory>(); });
  };
  calls.page = [](target *on, paging step, uintptr_t address, size_t bytes, uintptr_t operand,
                  uintptr_t *result) {
    return guarded([&] { *result = page(*on, step, address, bytes, operand); });
  };
  calls.space_of = [](target *on, const void *address) {
    space found = space::pageable;
    guarded([&] { found = space_of(*on, address); });
    return found;
  };
  calls.symbol_address = [](target *on, address_query query, void **address) {
    return guarded([&] { *address = symbol_address(*on, query); });
  };
  calls.restore_variable = [](target *on, const void *object, size_t bytes) {
    return guarded([&] { restore_variable(*on, object, bytes); });
  };
  calls.restore_variables = [](target *on) { return guarded([&] { restore_variables(*on); }); };
  calls.resize_heap = [](target *on, size_t bytes, bool is_reset) {
    return guarded([&] { resize_heap(*on, bytes, is_reset); });
  };
  calls.resize_stacks = [](target *on, size_t bytes) {
    return guarded([&] { resize_stacks(*on, bytes); });
  };

  calls.create_queue = [](target *on, bool is_urgent, queue **made) {
    load_kernels(*on);
    return guarded([&] { *made = new queue(on, on->take_queue(is_urgent), false); });
  };
  calls.adopt_queue = [](const void *own_queue, target **on, queue **made) {
    return guarded([&] {
      const auto &own = *static_cast<const sycl::queue *>(own_queue);
      *on = target_list::instance().find_or_add(own.get_device(), own.get_context());
      *made = new queue(*on, own, true);
    });
  };
  calls.wraps = [](queue *on, const void *own_queue) {
    return on->native == *static_cast<const sycl::queue *>(own_queue);
  };
  calls.expose_queue = [](queue *on) -> void * {
    guarded([&] { on->expose(); });
    return &on->native;
  };
  calls.destroy_queue = [](queue *on) {
    guarded([&] { recycle(*on); });
    delete on;
  };
  calls.submit = [](queue *on, const command *work) {
    return on->device->submitting([&] { submit(*on, *work); });
  };
  calls.has_host_work = [](queue *on) { return on->has_host_work(); };
  calls.wait_queue = [](queue *on) { return on->device->waiting([&] { on->wait(); }); };
  calls.queue_done = [](queue *on, bool *done) {
    return on->device->waiting([&] {
      *done = on->is_done();
      on->native.throw_asynchronous();
    });
  };

  calls.mark = [](queue *on, bool timed, marker **made) {
    return on->device->submitting([&] { *made = new marker(mark(*on, timed)); });
  };
  calls.follow = [](queue *on, marker *point) {
    return on->device->submitting([&] { follow(*on, *point); });
  };
  calls.wait_marker = [](marker *point) { return point->on->waiting([&] { point->wait(); }); };
  calls.marker_done = [](marker *point, bool *done) {
    return point->on->waiting([&] { *done = point->is_done(); });
  };
  calls.time_between = [](marker *start, marker *end, int64_t *nanoseconds) {
    return guarded([&] { *nanoseconds = nanoseconds_between(time_at(*start), time_at(*end)); });
  };
  calls.destroy_marker = [](marker *point) { delete point; };

  calls.build_graph = [](target *on, const command *commands, size_t command_count,
                         const edge *edges, size_t edge_count, graph **made) {
    return guarded([&] { *made = new graph(*on, commands, command_count, edges, edge_count); });
  };
  calls.launch_graph = [](queue *on, graph *replayed) {
    return on->device->submitting([&] { replayed->launch(*on); });
  };
  calls.destroy_graph = [](graph *replayed) { delete replayed; };
  return calls;
}

// Before the program's global constructors, which may already use the device.
[[gnu::constructor(101), gnu::used]] void install() {
  static constexpr table calls = make_table();
  gsInstallBackend(&calls);
}

[[gnu::destructor(101), gnu::used]] void end() { endings::finish(); }

} // namespace
} // namespace gs::backend
