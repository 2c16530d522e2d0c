// NVIDIA's driver and libraries, found at run time, and the driver's objects with owners.
#ifndef GRAPHSHIFT_LIBRARIES_NVIDIA_DRIVER_HPP
#define GRAPHSHIFT_LIBRARIES_NVIDIA_DRIVER_HPP

#include <graphshift/sycl.hpp>

#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>

namespace gs::nvidia {

struct gpu {
  /// The driver's.
  void *context;
  sycl::context sycl_context;
  sycl::device device;
};

namespace {

constexpr auto backend = sycl::backend::ext_oneapi_cuda;

/// Calls a C function that returns a status. The arguments must have its parameters' sizes.
template <class... Arguments> int invoke(void *function, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

struct failed_call : std::runtime_error {
  failed_call(const std::string &function, int status)
      : std::runtime_error(function + " gave " + std::to_string(status)), status(status) {}
  int status;
};
/// A library's status, which the program is given as it is.
struct refusal : failed_call {
  using failed_call::failed_call;
};

inline void *function_of(void *library, const char *name) {
  void *const found = dlsym(library, name);
  return found ? found : throw std::runtime_error(std::string("NVIDIA's library lacks ") + name);
}

/// Null unless SYCL's adapter has loaded it.
inline void *driver() {
  static void *const loaded = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  return loaded;
}

/// The newest release that the loader finds.
inline void *load(const std::string &name) {
  for (const char *release : {".so.13", ".so.12"})
    if (void *const library = dlopen((name + release).c_str(), RTLD_LAZY | RTLD_NODELETE))
      return library;
  throw std::runtime_error("an NVIDIA GPU needs " + name + ".so.13 or .12: " + dlerror());
}

/// Calls a function of `library`, and throws unless it succeeds.
#define GS_NVIDIA_CALL(Error, library, name, ...)                                                  \
  do {                                                                                             \
    static void *const function = ::gs::nvidia::function_of(library, #name);                       \
    if (const int outcome = ::gs::nvidia::invoke(function, __VA_ARGS__))                           \
      throw ::gs::nvidia::Error(#name, outcome);                                                   \
  } while (false)
#define GS_NVIDIA(library, ...) GS_NVIDIA_CALL(refusal, library, __VA_ARGS__)
#define GS_DRIVER(...) GS_NVIDIA_CALL(failed_call, ::gs::nvidia::driver(), __VA_ARGS__)

/// The current device, or null if that is not NVIDIA's. It is never destroyed.
inline const gpu *current_gpu() {
  static std::mutex mutex;
  static auto &known = *new std::map<int, const gpu *>;
  int device = 0;
  if (gsGetDevice(&device) != gsSuccess || !driver())
    return nullptr;
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(device); found != known.end())
    return found->second;
  // A stream of its own, since one whose queue was handed out submits more slowly.
  gsStream_t probe = nullptr;
  if (const gsError_t error = gsStreamCreateWithFlags(&probe, gsStreamNonBlocking))
    throw std::runtime_error(gsGetErrorString(error));
  const std::shared_ptr<void> destroy(nullptr, [=](void *) { gsStreamDestroy(probe); });
  const sycl::queue queue = get_queue(probe);
  if (queue.get_backend() != backend)
    return known[device] = nullptr;
  void *context = nullptr;
  GS_DRIVER(cuStreamGetCtx, sycl::get_native<backend>(queue), &context);
  return known[device] = new gpu{context, queue.get_context(), queue.get_device()};
}

class in_context {
public:
  explicit in_context(void *context) { GS_DRIVER(cuCtxPushCurrent_v2, context); }
  in_context(const in_context &) = delete;
  ~in_context() {
    void *left = nullptr;
    invoke(pop_, &left);
  }

private:
  static void *pop_function() {
    static void *const function = function_of(driver(), "cuCtxPopCurrent_v2");
    return function;
  }
  void *const pop_ = pop_function();
};

using object = std::shared_ptr<void>;

/// Takes an object that `library` has made. Once the process is exiting it is left alone, since the
/// library may be gone.
inline object own(void *made, void *context, void *library, const char *destructor) {
  static std::atomic<bool> is_exiting;
  [[maybe_unused]] static const int registered = std::atexit([] { is_exiting = true; });
  return {made, [context, destroy = function_of(library, destructor)](void *it) {
            try {
              if (!is_exiting)
                in_context{context}, invoke(destroy, it);
            } catch (const failed_call &) {
              // The object went with its context.
            }
          }};
}

} // namespace
} // namespace gs::nvidia

#endif
