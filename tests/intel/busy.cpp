// Preloaded into a migrated program. Makes the device seem to finish nothing until it is awaited,
// and then prints what it was given.
#include <ur_api.h>

#include <dlfcn.h>

#include <cstdio>
#include <set>

#define ORIGINAL(function) reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))

namespace {

std::set<void *> running_graphs, running_events;
ur_queue_handle_t busy_queue;
unsigned graphs, waits, kernels;

} // namespace

ur_result_t urEnqueueCommandBufferExp(ur_queue_handle_t queue, ur_exp_command_buffer_handle_t graph,
                                      uint32_t count, const ur_event_handle_t *wait_list,
                                      ur_event_handle_t *event) {
  const ur_result_t result =
      ORIGINAL(urEnqueueCommandBufferExp)(queue, graph, count, wait_list, event);
  busy_queue = queue;
  ++graphs;
  // Level Zero's adapter waits here for a graph that is still running.
  waits += !running_graphs.insert(graph).second;
  if (event)
    running_events.insert(*event);
  return result;
}

ur_result_t urEnqueueKernelLaunch(ur_queue_handle_t queue, ur_kernel_handle_t kernel, uint32_t axes,
                                  const size_t *offset, const size_t *grid, const size_t *block,
                                  uint32_t properties,
                                  const ur_kernel_launch_property_t *property_list, uint32_t count,
                                  const ur_event_handle_t *wait_list, ur_event_handle_t *event) {
  ++kernels;
  return ORIGINAL(urEnqueueKernelLaunch)(queue, kernel, axes, offset, grid, block, properties,
                                         property_list, count, wait_list, event);
}

ur_result_t urEventGetInfo(ur_event_handle_t event, ur_event_info_t question, size_t bytes,
                           void *answer, size_t *answers_bytes) {
  if (question != UR_EVENT_INFO_COMMAND_EXECUTION_STATUS || !running_events.count(event))
    return ORIGINAL(urEventGetInfo)(event, question, bytes, answer, answers_bytes);
  *static_cast<ur_event_status_t *>(answer) = UR_EVENT_STATUS_RUNNING;
  return UR_RESULT_SUCCESS;
}

ur_result_t urQueueFinish(ur_queue_handle_t queue) {
  if (queue == busy_queue && graphs) {
    std::printf("%u graphs, %u kernels, %u waits\n", graphs, kernels, waits);
    graphs = waits = kernels = 0;
    running_graphs.clear();
    running_events.clear();
  }
  return ORIGINAL(urQueueFinish)(queue);
}
