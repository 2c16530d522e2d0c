// Execution policies, and how an algorithm runs under each.
#ifndef GRAPHSHIFT_THRUST_POLICIES_HPP
#define GRAPHSHIFT_THRUST_POLICIES_HPP

#include "on_host.hpp"
#include "on_queue.hpp"

#include <optional>

namespace gs::thrust {

struct host_policy {};

struct device_policy {
  constexpr device_policy on(gsStream_t other) const { return {other, waits, has_allocator}; }
  /// oneDPL allocates for itself, so the allocator is not used.
  template <class Allocator> constexpr device_policy operator()(Allocator &&) const {
    return {stream, waits, true};
  }

  gsStream_t stream = nullptr;
  bool waits = true;
  bool has_allocator = false;
};

inline constexpr host_policy host, seq;
inline constexpr device_policy device;

namespace cuda {
inline constexpr device_policy par, par_nosync{nullptr, false};
}
namespace system {
namespace cuda = thrust::cuda;
}

namespace detail {

template <class P>
inline constexpr bool is_policy =
    std::is_same_v<P, host_policy> || std::is_same_v<P, device_policy>;
template <class P> using if_policy = std::enable_if_t<is_policy<P>, int>;

/// The policy of a call that names none.
template <class... Arguments>
using policy_for =
    std::conditional_t<common_place<Arguments...> == place::host, host_policy, device_policy>;

/// Fails on a capturing stream, and ends the capture, as in CUDA.
inline void wait_for(device_policy policy, const char *name) {
  check(gsStreamSynchronize(policy.stream), name);
}

/// Under a policy that waits, Thrust allocates temporary memory in a way that most captures forbid.
inline void check_may_allocate(device_policy policy) {
  gsStreamCaptureStatus capture = gsStreamCaptureStatusNone;
  if (!policy.waits || policy.has_allocator ||
      gsStreamIsCapturing(policy.stream, &capture) != gsSuccess ||
      capture == gsStreamCaptureStatusNone)
    return;
  void *memory = nullptr;
  check_allocation(gsMalloc(&memory, 1));
  gsFree(memory);
}

template <class F>
gsError_t submit_each(gsStream_t stream, const char *name, offset n, const F &f) {
  // The closure keeps `f` alive for the bytes that the kernel gets.
  const auto add = [=](sycl::handler &handler) { add_each(handler, n, box(f)); };
  return n > 0 ? gs::submit(stream, add, name) : gsSuccess;
}

template <class Body> gsError_t submit_steps(gsStream_t stream, const char *name, Body body) {
  return gs::submit(
      stream, [=](sycl::queue &queue) { body(on_queue(queue)); }, name);
}

struct host_calls {
  template <class F> static void each(device_policy policy, const char *name, offset n, F f) {
    check(submit_each(policy.stream, name, n, f), name);
    if (policy.waits && n > 0)
      wait_for(policy, name);
  }

  template <class Body> static void run(device_policy policy, const char *name, Body body) {
    check_may_allocate(policy);
    check(submit_steps(policy.stream, name, body), name);
    if (policy.waits)
      wait_for(policy, name);
  }

  template <class Body> static auto fetch(device_policy policy, const char *name, Body body) {
    check_may_allocate(policy);
    wait_for(policy, name);
    std::optional<decltype(body(on_host()))> result;
    check(submit_steps(policy.stream, name, [&](on_queue on) { result.emplace(body(on)); }), name);
    wait_for(policy, name);
    return *result;
  }
};

// Inside a kernel every policy means "in sequence". The device pass still has to instantiate the
// kernels of the host's calls, which naming the function does without making it device code.
#ifdef __SYCL_DEVICE_ONLY__
#define GS_DETAIL_DISPATCH(function, in_sequence, ...)                                             \
  using instantiated [[maybe_unused]] = std::integral_constant<decltype(&function), &function>;    \
  return in_sequence
#else
#define GS_DETAIL_DISPATCH(function, in_sequence, ...) return function(__VA_ARGS__)
#endif

/// Calls `f` with each index. On a stream that is one kernel, which can join a native graph.
template <class F> void each(host_policy, const char *, offset n, F f) { on_host().each(n, f); }
template <class F>
void each([[maybe_unused]] device_policy policy, [[maybe_unused]] const char *name, offset n, F f) {
  GS_DETAIL_DISPATCH(host_calls::each<F>, on_host().each(n, f), policy, name, n, f);
}

/// Calls `body` with an executor, now or at each launch of a graph: it must capture by value.
template <class Body> void run(host_policy, const char *, Body body) { body(on_host()); }
template <class Body>
void run([[maybe_unused]] device_policy policy, [[maybe_unused]] const char *name, Body body) {
  GS_DETAIL_DISPATCH(host_calls::run<Body>, body(on_host()), policy, name, body);
}

/// As `run`, for a body whose result the caller waits for.
template <class Body> auto fetch(host_policy, const char *, Body body) { return body(on_host()); }
template <class Body>
auto fetch([[maybe_unused]] device_policy policy, [[maybe_unused]] const char *name, Body body) {
  GS_DETAIL_DISPATCH(host_calls::fetch<Body>, body(on_host()), policy, name, body);
}

#undef GS_DETAIL_DISPATCH

} // namespace detail
} // namespace gs::thrust

/// Begins an algorithm's form with a policy. The arguments are its other template parameters.
#define GS_THRUST_TEMPLATE(...) template <class P, __VA_ARGS__, detail::if_policy<P> = 0>

/// Adds the form without a policy, which runs where the iterators point.
#define GS_THRUST_WITHOUT_POLICY(name)                                                             \
  template <class First, class... Rest, std::enable_if_t<!detail::is_policy<First>, int> = 0>      \
  auto name(First first, Rest... rest) {                                                           \
    return thrust::name(detail::policy_for<First, Rest...>(), first, rest...);                     \
  }

#endif
