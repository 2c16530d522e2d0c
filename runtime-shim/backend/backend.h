// What the Rust core asks of a back end. src/backend declares the same, and documents each call.
#ifndef GRAPHSHIFT_BACKEND_H
#define GRAPHSHIFT_BACKEND_H

#include "../include/graphshift/registry.h"

#include <cstddef>
#include <cstdint>

namespace gs::backend {

struct target;
struct queue;
struct marker;
struct graph;

/// A CUDA error code.
using status = uint32_t;

struct device_info {
  char name[256];
  unsigned char uuid[16];
  uint64_t memory_bytes, cache_bytes, shared_bytes, argument_bytes, page_bytes;
  uint32_t pci_address[3], block_threads, block_size[3], compute_units, clock_mhz;
  uint32_t unit_threads, memory_clock_mhz, memory_bus_bits;
  bool has_graphs, has_warps, has_managed_memory, is_cpu, graphs_leak;
  bool is_integrated, reads_registered_memory, has_concurrent_managed_memory, holds_grids;
  bool warps_span_rows;
};

enum class space : uint32_t { pageable, pinned, device, managed };
enum class pinning : uint32_t { none, for_copies, for_kernels };
enum class ending : uint32_t { exit, exit_in_host_function, fork };
enum class peer_request : uint32_t { ask, enable, disable };
enum class paging : uint32_t { reserve, unreserve, create, destroy, map, unmap, protect };

struct rows {
  char *address;
  size_t row_pitch, slice_pitch;
};

struct kernel_command {
  void (*submit)(void *handler, const gsKernelLaunch *launch);
  gsKernelLaunch launch;
  size_t argument_bytes;
  gsKernelContext context;
  gsKernelSteering steering;
};

struct copy_command {
  void *to;
  const void *from;
  size_t bytes;
};

struct copy_rows_command {
  rows to, from;
  size_t width, height, depth;
  bool on_device;
};

struct fill_command {
  char *address;
  size_t pitch, width, height;
  uint32_t value, element_bytes;
};

struct host_command {
  void (*function)(void *data);
  void *data;
};

struct work_command {
  void (*run)(void *queue_or_handler, void *data);
  void *data;
};

struct condition_words {
  uint32_t value, chosen, turns;
};

struct latch_command {
  condition_words *condition;
  const uint32_t *outer_gate;
  uint32_t outer_body;
  bool is_switch;
};

struct prefetch_command {
  void *address;
  size_t bytes;
  bool to_host;
};

struct command {
  enum : uint32_t {
    kernel,
    copy,
    copy_rows,
    fill,
    host,
    handler_work,
    queue_work,
    cleanup,
    latch,
    prefetch
  } kind;
  union {
    kernel_command kernel;
    copy_command copy;
    copy_rows_command copy_rows;
    fill_command fill;
    host_command host;
    work_command work;
    latch_command latch;
    prefetch_command prefetch;
  } as;
};

struct edge {
  uint32_t from, to;
};

using address_query = void (*)(void *handler, void **slot);

struct table {
  /// Explains this thread's last failure; may be empty.
  const char *(*message)();
  status (*start)(uint32_t sub_devices, bool direct, uint32_t *count);
  target *(*device)(uint32_t index);
  status (*describe)(target *, device_info *);
  status (*peer)(target *, target *peer, peer_request, bool *possible);
  status (*lasting_error)(target *);
  status (*resident_blocks)(target *, const command *, size_t *blocks);
  status (*static_shared_bytes)(target *, const command *, bool with_runtimes, size_t *bytes);
  status (*ignores_layers)(target *, const command *, bool *ignores);
  status (*allocate)(target *, space, size_t bytes, void **address);
  status (*clear)(target *, void *address, size_t bytes);
  void (*free)(target *, void *address);
  pinning (*pin)(target *, void *address, size_t bytes, uint32_t flags);
  void (*unpin)(target *, void *address);
  status (*free_bytes)(target *, size_t *bytes);
  status (*page)(target *, paging, uintptr_t address, size_t bytes, uintptr_t operand,
                 uintptr_t *result);
  space (*space_of)(target *, const void *address);
  status (*symbol_address)(target *, address_query, void **address);
  status (*restore_variable)(target *, const void *object, size_t bytes);
  status (*restore_variables)(target *);
  status (*resize_heap)(target *, size_t bytes, bool is_reset);
  status (*resize_stacks)(target *, size_t bytes);
  status (*create_queue)(target *, bool is_urgent, queue **);
  status (*adopt_queue)(const void *own_queue, target **, queue **);
  bool (*wraps)(queue *, const void *own_queue);
  void *(*expose_queue)(queue *);
  void (*destroy_queue)(queue *);
  status (*submit)(queue *, const command *);
  bool (*has_host_work)(queue *);
  status (*wait_queue)(queue *);
  status (*queue_done)(queue *, bool *done);
  status (*mark)(queue *, bool timed, marker **);
  status (*follow)(queue *, marker *);
  status (*wait_marker)(marker *);
  status (*marker_done)(marker *, bool *done);
  status (*time_between)(marker *start, marker *end, int64_t *nanoseconds);
  void (*destroy_marker)(marker *);
  status (*build_graph)(target *, const command *, size_t commands, const edge *, size_t edges,
                        graph **);
  status (*launch_graph)(queue *, graph *);
  void (*destroy_graph)(graph *);
};

} // namespace gs::backend

// What the back end asks of the core, within one copy of the runtime.
#pragma GCC visibility push(hidden)
extern "C" {
void gsInstallBackend(const gs::backend::table *table);
void gsCloseRuntime(gs::backend::ending how);
bool gsForgetLibrary(uintptr_t begin, uintptr_t end);
void *gsFindInServingCopy(const char *function);
}
#pragma GCC visibility pop

#endif
