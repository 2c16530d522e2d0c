// Preloaded into a migrated program. Has the driver compile all of its kernels before `main`, notes
// each error that SYCL raises, and stands in for the results that programs need to get far.
#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>
#include <sycl/usm.hpp>
#include <ur_api.h>

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <typeinfo>

#define ORIGINAL(function) reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))

namespace {

using main_function = int(int, char **, char **);
main_function *programs_main;

bool is_compiling = false;

void note_fault(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  std::fprintf(stderr, "\nprobe: fault: %s\n", text.c_str());
}

void compile_kernels() {
  // The runtime must have started, or the driver would get the code that is meant for CPUs.
  int devices = 0;
  reinterpret_cast<int (*)(int *)>(dlsym(RTLD_DEFAULT, "gsGetDeviceCount"))(&devices);
  const sycl::queue queue(sycl::gpu_selector_v);
  if (!dlopen("libze_validation_layer.so.1", RTLD_LAZY | RTLD_NOLOAD))
    note_fault("the validation layer is not loaded");
  size_t compiled = 0;
  is_compiling = true;
  for (const sycl::kernel_id &id : sycl::get_kernel_ids()) {
    // oneMKL has thousands of its own. The runs compile those that they use.
    if (std::string_view(id.get_name()).find("oneapi3mkl") != std::string_view::npos)
      continue;
    try {
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(),
                                                              {queue.get_device()}, {id})
          .get_kernel(id);
      ++compiled;
    } catch (const sycl::exception &error) {
      note_fault(std::string("cannot compile ") + id.get_name() + ": " + error.what());
    }
  }
  is_compiling = false;
  std::fprintf(stderr, "probe: compiled %zu kernels\n", compiled);
}

int probed_main(int count, char **arguments, char **variables) {
  compile_kernels();
  if (const char *const seconds = std::getenv("PROBE_SECONDS"))
    alarm(std::atoi(seconds));
  return programs_main(count, arguments, variables);
}

template <class Value> Value about(ur_queue_handle_t queue, ur_queue_info_t question) {
  Value value{};
  ORIGINAL(urQueueGetInfo)(queue, question, sizeof value, &value, nullptr);
  return value;
}

ur_usm_type_t kind_of(ur_queue_handle_t queue, const void *address) {
  ur_usm_type_t kind = UR_USM_TYPE_UNKNOWN;
  ORIGINAL(urUSMGetMemAllocInfo)
  (about<ur_context_handle_t>(queue, UR_QUEUE_INFO_CONTEXT), address, UR_USM_ALLOC_INFO_TYPE,
   sizeof kind, &kind, nullptr);
  return kind;
}

} // namespace

extern "C" int __libc_start_main(main_function *main, int count, char **arguments, void *init,
                                 void *fini, void *loaders_fini, void *stack_end) {
  programs_main = main;
  return ORIGINAL(__libc_start_main)(probed_main, count, arguments, init, fini, loaders_fini,
                                     stack_end);
}

/// Every error of the driver or its validation layers becomes one of these, also those from which
/// the runtime recovers.
extern "C" void throw_noting(void *thrown, std::type_info *type,
                             void (*destroy)(void *)) asm("__cxa_throw");
void throw_noting(void *thrown, std::type_info *type, void (*destroy)(void *)) {
  if (*type == typeid(sycl::exception) && !is_compiling)
    note_fault(static_cast<sycl::exception *>(thrown)->what());
  reinterpret_cast<decltype(&throw_noting)>(dlsym(RTLD_NEXT, "__cxa_throw"))(thrown, type, destroy);
}

/// A copy to the host gives zeros. They are written last, since the driver makes some copies
/// itself, from memory that was never set.
ur_result_t urEnqueueUSMMemcpy(ur_queue_handle_t queue, bool blocking, void *to, const void *from,
                               size_t bytes, uint32_t waits, const ur_event_handle_t *wait_list,
                               ur_event_handle_t *event) {
  const ur_result_t result =
      ORIGINAL(urEnqueueUSMMemcpy)(queue, blocking, to, from, bytes, waits, wait_list, event);
  if (result == UR_RESULT_SUCCESS && kind_of(queue, to) != UR_USM_TYPE_DEVICE &&
      kind_of(queue, from) == UR_USM_TYPE_DEVICE)
    std::memset(to, 0, bytes);
  return result;
}

/// What kernels would write there is zeros. In pinned memory of just a pointer's size, one would
/// leave a variable's address.
ur_result_t urUSMHostAlloc(ur_context_handle_t context, const ur_usm_desc_t *wanted,
                           ur_usm_pool_handle_t pool, size_t bytes, void **address) {
  constexpr size_t largest_variable = 16 << 20;
  const ur_result_t result = ORIGINAL(urUSMHostAlloc)(context, wanted, pool, bytes, address);
  if (result != UR_RESULT_SUCCESS)
    return result;
  std::memset(*address, 0, bytes);
  if (bytes == sizeof(void *))
    *static_cast<void **>(*address) =
        sycl::malloc_device(largest_variable, sycl::queue(sycl::gpu_selector_v));
  return result;
}

ur_result_t urUSMSharedAlloc(ur_context_handle_t context, ur_device_handle_t device,
                             const ur_usm_desc_t *wanted, ur_usm_pool_handle_t pool, size_t bytes,
                             void **address) {
  const ur_result_t result =
      ORIGINAL(urUSMSharedAlloc)(context, device, wanted, pool, bytes, address);
  if (result == UR_RESULT_SUCCESS)
    std::memset(*address, 0, bytes);
  return result;
}
