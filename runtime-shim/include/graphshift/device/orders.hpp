// Launches and runtime calls in kernels. Each leaves an order, which the runtime carries out when
// the kernel has ended. Orders run one after another, so streams and events have nothing to do.
#ifndef GRAPHSHIFT_DEVICE_ORDERS_HPP
#define GRAPHSHIFT_DEVICE_ORDERS_HPP

#include "../kernel.hpp"

namespace gs::detail {

inline gsError_t noted(gsError_t error) {
  last_error() = error;
  return error;
}

/// Returns where `bytes` more may be written, or null if the list is full.
inline char *leave_order(gsOrder order, gsStream_t stream, unsigned bytes = 0) {
  gsOrderList *const list = kernel_context.get().orders;
  order.bytes = sizeof order + (bytes + 15) / 16 * 16;
  order.isTail = stream == gsStreamTailLaunch || stream == gsStreamGraphTailLaunch;
  const auto start = device_word<unsigned long long>(list->asked).fetch_add(order.bytes);
  if (start + order.bytes > list->capacity)
    return noted(gsErrorLaunchPendingCountExceeded), nullptr;
  auto *const place = reinterpret_cast<gsOrder *>(reinterpret_cast<char *>(list + 1) + start);
  *place = order;
  return reinterpret_cast<char *>(place + 1);
}

inline gsError_t order_work(gsOrderKind kind, const void *target, uintptr_t source, size_t count,
                            gsStream_t stream) {
  gsOrder order{};
  order.kind = kind, order.target = uintptr_t(target), order.source = source, order.count = count;
  return count == 0 || leave_order(order, stream) ? gsSuccess : gsErrorLaunchPendingCountExceeded;
}

inline bool is_launchable(dim3 grid, dim3 block) {
  const auto fits = [](unsigned size, unsigned most) { return size - 1 < most; };
  return fits(grid.x, INT_MAX) && fits(grid.y, 65535) && fits(grid.z, 65535) &&
         fits(block.x, 1024) && fits(block.y, 1024) && fits(block.z, 64) &&
         block.x * block.y * block.z <= 1024;
}

template <auto Function, unsigned long long File> struct child_name;

template <auto Function, unsigned long long File, class = decltype(Function)> struct child;

/// A kernel has no address on the device, so an order names it by a number that both passes know.
template <auto Function, unsigned long long File, class... Parameters, bool NoThrow>
struct child<Function, File, void (*)(Parameters...) noexcept(NoThrow)> {
  using name = child_name<Function, File> *;
  static constexpr unsigned long long id = hash(__builtin_sycl_unique_stable_name(name));
  launch_configuration configuration;

#ifdef __SYCL_DEVICE_ONLY__
  void operator()(Parameters... arguments) const {
    const auto &[grid, block, shared_bytes, stream] = configuration;
    if (!is_launchable(grid, block))
      return void(noted(gsErrorInvalidConfiguration));
    const gsOrder order{0,
                        gsOrderKernel,
                        0,
                        id,
                        0,
                        0,
                        {grid.x, grid.y, grid.z},
                        {block.x, block.y, block.z},
                        unsigned(shared_bytes),
                        0};
    constexpr auto layout =
        argument_block<std::index_sequence_for<Parameters...>, Parameters...>::layout();
    if ([[maybe_unused]] char *const to = leave_order(order, stream, layout.bytes)) {
      [[maybe_unused]] const gsParamLayout *next = layout.parameters;
      (store(to + next++->offset, parameter<Parameters>::value_of(arguments)), ...);
    }
  }

  template <class T> static void store(char *to, const T &value) {
    __builtin_memcpy(to, raw_address(std::addressof(value)), sizeof value);
  }
#else
  void operator()(Parameters... arguments) const {
    const auto &[grid, block, shared_bytes, stream] = configuration;
    launch(grid, block, shared_bytes, stream), Function(std::forward<Parameters>(arguments)...);
  }

  [[gnu::constructor(101), gnu::used]] static void announce() {
    gsRegisterChild(id, reinterpret_cast<const void *>(Function));
  }
#endif
};

/// Picks the one function whose first parameters are these. A call could choose no other.
template <class... First> struct starting_with {
  template <class... Rest> static constexpr auto pick(void (*kernel)(First..., Rest...)) {
    return kernel;
  }
};
using only_function = starting_with<>;

/// Adds the types of the arguments one by one, until `Find` finds a single kernel.
template <class Find, class... First> auto choice_among(starting_with<First...>, overload<>) {
  return overload<First...>();
}
template <class Find, class Next, class... Later, class... First>
auto choice_among(starting_with<First...> choice, overload<Next, Later...>) {
  if constexpr (std::is_invocable_v<Find, starting_with<First...>>)
    return choice;
  else
    return choice_among<Find>(starting_with<First..., Next>(), overload<Later...>());
}

template <class Find> struct children {
  launch_configuration configuration;

  template <class... Arguments> void operator()(Arguments &&...arguments) const {
    using choice =
        decltype(choice_among<Find>(only_function(), overload<std::decay_t<Arguments>...>()));
    static_assert(
        std::is_invocable_v<Find, choice>,
        "GS112: to launch an overloaded kernel or a template from device code, write its template "
        "arguments, or give each argument the type of its parameter");
    std::invoke_result_t<Find, choice>{configuration}(std::forward<Arguments>(arguments)...);
  }
};

template <class Find> struct child_launch {
  explicit child_launch(Find) {}

  auto operator()(dim3 grid, dim3 block, size_t shared_bytes = 0,
                  gsStream_t stream = nullptr) const {
    if constexpr (std::is_invocable_v<Find, only_function>)
      return std::invoke_result_t<Find, only_function>{{grid, block, shared_bytes, stream}};
    else
      return children<Find>{{grid, block, shared_bytes, stream}};
  }
};

} // namespace gs::detail

/// A launch in device code: `GS_CHILD(kernel<T>)(grid, block, bytes, stream)(arguments)`.
#define GS_CHILD(...)                                                                              \
  (::gs::detail::child_launch(                                                                     \
      [](auto gs_choice)                                                                           \
          -> ::gs::detail::child<decltype(gs_choice)::pick(&__VA_ARGS__), ::gs::detail::file_id> { \
        return {};                                                                                 \
      }))

inline gsGraphExec_t gsGetCurrentGraphExec() {
#ifdef __SYCL_DEVICE_ONLY__
  return reinterpret_cast<gsGraphExec_t>(gs::detail::kernel_context.get().orders->currentGraph);
#else
  return nullptr;
#endif
}

// The device's forms of calls that the host has too.
#ifdef __SYCL_DEVICE_ONLY__

inline gsError_t gsPeekAtLastError() { return gsError_t(gs::detail::last_error()); }
inline gsError_t gsGetLastError() { return gsError_t(std::exchange(gs::detail::last_error(), 0)); }

inline const char *gsGetErrorString(gsError_t error) {
  return error == gsSuccess                     ? "no error"
         : error == gsErrorInvalidValue         ? "invalid argument"
         : error == gsErrorMemoryAllocation     ? "out of memory"
         : error == gsErrorInvalidConfiguration ? "invalid configuration argument"
         : error == gsErrorLaunchPendingCountExceeded
             ? "launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount"
         : error == gsErrorNotSupported ? "operation not supported"
                                        : "unrecognized error code";
}

inline gsError_t gsStreamCreateWithFlags(gsStream_t *stream, unsigned) {
  return *stream = nullptr, gsSuccess;
}
inline gsError_t gsStreamDestroy(gsStream_t) { return gsSuccess; }
inline gsError_t gsStreamWaitEvent(gsStream_t, gsEvent_t, unsigned) { return gsSuccess; }
inline gsError_t gsEventCreateWithFlags(gsEvent_t *event, unsigned) {
  return *event = nullptr, gsSuccess;
}
inline gsError_t gsEventRecord(gsEvent_t, gsStream_t) { return gsSuccess; }
inline gsError_t gsEventDestroy(gsEvent_t) { return gsSuccess; }

inline gsError_t gsMemcpyAsync(void *to, const void *from, size_t bytes, gsMemcpyKind,
                               gsStream_t stream) {
  return gs::detail::order_work(gsOrderCopy, to, uintptr_t(from), bytes, stream);
}

inline gsError_t gsMemsetAsync(void *to, int value, size_t bytes, gsStream_t stream) {
  return gs::detail::order_work(gsOrderFill, to, static_cast<unsigned char>(value), bytes, stream);
}

inline gsError_t gsGraphLaunch(gsGraphExec_t graph, gsStream_t stream) {
  using namespace gs::detail;
  gsOrderList &list = *kernel_context.get().orders;
  if (!list.isInGraph)
    return noted(gsErrorNotSupported);
  const unsigned long long handle = uintptr_t(graph);
  bool is_valid =
      stream == gsStreamGraphFireAndForget || stream == gsStreamGraphFireAndForgetAsSibling;
  // A graph can be queued as a tail only once.
  for (unsigned at = 0; stream == gsStreamGraphTailLaunch && !is_valid && at != gsMaxTailGraphs;
       ++at) {
    unsigned long long found = 0;
    is_valid =
        device_word<unsigned long long>(list.tailGraphs[at]).compare_exchange_strong(found, handle);
    if (found == handle)
      break;
  }
  return graph && is_valid ? order_work(gsOrderGraph, graph, 0, 1, stream)
                           : noted(gsErrorInvalidValue);
}

#endif

#endif
