// Kernels and launches. A kernel stays a plain function whose first line is GS_KERNEL: called on
// the host it submits itself, and on the device it runs its body.
#ifndef GRAPHSHIFT_KERNEL_HPP
#define GRAPHSHIFT_KERNEL_HPP

#include "device/entry_points.hpp"
#include "device/first_line.hpp"
#include "device/launch_bounds.hpp"
#include "name_hash.hpp"
#include "runtime.h"

#include <tuple>

namespace gs {

/// What GS_KERNEL_USING can declare, joined by `|`, beside `launch_bounds`.
inline constexpr unsigned warps = gsKernelUsesWarps;
inline constexpr unsigned dynamic_shared_memory = gsKernelUsesDynamicShared;
inline constexpr unsigned whole_grid = gsKernelUsesGrid;
inline constexpr unsigned launches = gsKernelLaunches;
inline constexpr unsigned graph_launches = gsKernelLaunchesGraphs;

namespace detail {

struct launch_configuration {
  dim3 grid, block;
  size_t shared_bytes;
  gsStream_t stream;
};

} // namespace detail

/// Configures the kernel call that follows in the same expression: `gs::launch(g, b), k(args)`.
/// Launches form a stack, because a kernel's arguments may themselves launch kernels, or throw.
class launch {
public:
  launch(dim3 grid, dim3 block, size_t shared_bytes = 0, gsStream_t stream = nullptr)
      : configuration_{grid, block, shared_bytes, stream}, outer_(pending_) {
    pending_ = this;
  }
  launch(const launch &) = delete;
  launch &operator=(const launch &) = delete;
  ~launch() {
    if (pending_ == this)
      pending_ = outer_;
  }

  /// Uses up the innermost launch. Without one the grid is empty, which the runtime refuses.
  [[gnu::noinline]] static void submit(const void *kernel, void **arguments) {
    detail::launch_configuration next{dim3(0), dim3(0), 0, nullptr};
    if (pending_) {
      next = pending_->configuration_;
      pending_ = pending_->outer_;
    }
    gsLaunchKernel(kernel, next.grid, next.block, arguments, next.shared_bytes, next.stream);
  }

private:
  // A launch and its kernel may lie in different libraries.
  [[gnu::visibility("default")]] static inline thread_local launch *pending_ = nullptr;
  detail::launch_configuration configuration_;
  launch *outer_;
};

/// The postfix form of a launch, for chevrons that stand alone in a macro:
/// `k ->* gs::chevrons(g, b)(args)`.
class chevrons {
  template <class... Arguments> struct call {
    detail::launch_configuration configuration;
    std::tuple<Arguments &&...> arguments;

    template <class... Parameters>
    friend void operator->*(void (*kernel)(Parameters...), call &&c) {
      const auto &[grid, block, shared_bytes, stream] = c.configuration;
      launch(grid, block, shared_bytes, stream), std::apply(kernel, std::move(c.arguments));
    }
  };

public:
  chevrons(dim3 grid, dim3 block, size_t shared_bytes = 0, gsStream_t stream = nullptr)
      : configuration_{grid, block, shared_bytes, stream} {}

  template <class... Arguments> call<Arguments...> operator()(Arguments &&...arguments) const {
    return {configuration_, std::forward_as_tuple(std::forward<Arguments>(arguments)...)};
  }

private:
  detail::launch_configuration configuration_;
};

namespace detail {

/// Picks, among functions of one name, the one that has these parameters.
template <class... Parameters> struct overload {
  using function = void(Parameters...);
  static constexpr function *pick(function *kernel) { return kernel; }
  /// Reference parameters cannot be told from their names, so their kernels cannot be overloaded.
  template <class Function> static constexpr Function *pick(Function *kernel) { return kernel; }
};
template <class... Parameters>
overload<std::remove_cv_t<Parameters>...> overload_of(Parameters &...);

template <class Line, auto Function, unsigned long long Id, class = decltype(Function)>
struct kernel;

template <class Line, auto Function, unsigned long long Id, class... Parameters, bool NoThrow>
struct kernel<Line, Function, Id, void (*)(Parameters...) noexcept(NoThrow)> {
  static constexpr int parameter_count = sizeof...(Parameters);
  static constexpr unsigned uses =
      Line::declared() & (warps | dynamic_shared_memory | context_features);
  static constexpr unsigned features = uses | max_threads<Line, Id>() << gsKernelMaxThreadsShift;
  using entries = entry_points<Function, uses, Line, Id, Parameters...>;
  using block = typename entries::block;

#ifdef __SYCL_DEVICE_ONLY__
  // Naming `submit` instantiates its SYCL kernels without making it device code.
  using instantiated = std::integral_constant<decltype(&entries::submit), &entries::submit>;
#else
  // Runs before the program's global constructors, which may launch kernels.
  [[gnu::constructor(101), gnu::used]] static void announce() {
    static constexpr auto layout = block::layout();
    static const gsKernelInfo info = {sizeof(gsKernelInfo),
                                      reinterpret_cast<const void *>(Function),
                                      Line::name(),
                                      layout.parameters,
                                      sizeof...(Parameters),
                                      layout.bytes,
                                      alignof(block),
                                      entries::hidden_bytes,
                                      features | gsKernelTakesSteering | gsKernelFlattensInMemory,
                                      &entries::submit};
    gsRegisterKernel(&info);
  }

  template <class... Arguments> static void submit(Arguments &...arguments) {
    submit_values(parameter<Parameters>::value_of(arguments)...);
  }

private:
  template <class... Values> static void submit_values(Values &&...values) {
    void *addresses[] = {raw_address(std::addressof(values))..., nullptr};
    launch::submit(reinterpret_cast<const void *>(Function), addresses);
  }
#endif
};

/// The compiler gives this another id in each compilation.
static constexpr char this_file = 0;
static constexpr unsigned long long file_id = hash(__builtin_sycl_unique_stable_id(this_file));

} // namespace detail
} // namespace gs

#ifdef __SYCL_DEVICE_ONLY__
#define GS_DETAIL_ENTER(arguments) static_assert(gs_kernel::features + 1 != 0)
#else
#define GS_DETAIL_ENTER(arguments) return gs_kernel::submit arguments
#endif

#define GS_DETAIL_TEXT(...) #__VA_ARGS__

/// GS_KERNEL for a kernel that uses, itself or in what it calls, the given features.
// Without the file's id, kernels of one name in different files or libraries would share a SYCL
// kernel name, and so their code.
#define GS_KERNEL_USING(features, arguments, ...)                                                  \
  do {                                                                                             \
    struct gs_line {                                                                               \
      static constexpr const char *name() { return GS_DETAIL_TEXT(__VA_ARGS__); }                  \
      static constexpr unsigned declared() { return (features); }                                  \
    };                                                                                             \
    static_assert(::gs::detail::names_function(gs_line::name(), __func__),                         \
                  "GS_KERNEL must end with the name of the kernel that it stands in");             \
    [[maybe_unused]] auto gs_list = [](auto gs_any, decltype(gs_any.gs_listed arguments) *) {};    \
    constexpr int gs_count =                                                                       \
        ::gs::detail::count_in_order(__builtin_sycl_unique_stable_name(decltype(gs_list)));        \
    static_assert(gs_count >= 0, "GS_KERNEL is out of step with the kernel's parameters: "         \
                                 "it must list each of them, in their order, and nothing else");   \
    using gs_kernel =                                                                              \
        ::gs::detail::kernel<gs_line,                                                              \
                             decltype(::gs::detail::overload_of arguments)::pick(&__VA_ARGS__),    \
                             ::gs::detail::file_id>;                                               \
    static_assert(                                                                                 \
        gs_count < 0 || gs_count == gs_kernel::parameter_count,                                    \
        "GS_KERNEL is out of step with the kernel's parameters: it lacks the last of them");       \
    GS_DETAIL_ENTER(arguments);                                                                    \
  } while (false)

/// Makes the enclosing function a kernel: `GS_KERNEL((its, parameters), its_name<T>);`
#define GS_KERNEL(arguments, ...) GS_KERNEL_USING(0u, arguments, __VA_ARGS__)

#endif
