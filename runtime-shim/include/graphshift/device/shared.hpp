// __shared__ memory: static, at file scope, and sized at the launch.
#ifndef GRAPHSHIFT_DEVICE_SHARED_HPP
#define GRAPHSHIFT_DEVICE_SHARED_HPP

#include "arguments.hpp"
#include "hardware.hpp"
#include "indices.hpp"

#include <sycl/pointers.hpp>

namespace gs {
namespace detail {

/// Shared memory is never constructed, so a T that has a constructor is kept as bytes.
template <class T, size_t Alignment, bool = std::is_trivial_v<T>>
struct alignas(T) alignas(Alignment) shared_object {
  T &get() { return *reinterpret_cast<T *>(&bytes); }
  bytes_of<T> bytes;
};

/// A reference from here is a constant, so a lambda that captures by value does not copy the
/// object.
template <class T, size_t Alignment>
struct alignas(T) alignas(Alignment) shared_object<T, Alignment, true> {
  constexpr T &get() { return object; }
  std::remove_cv_t<T> object;
};

} // namespace detail

/// A __shared__ variable at namespace scope: SYCL's work_group_static, for any type.
template <class T, size_t Alignment = 1>
class
#ifdef __SYCL_DEVICE_ONLY__
    [[__sycl_detail__::wg_scope]]
#endif
    shared_variable {
public:
  constexpr T &get() { return storage_.get(); }

private:
  detail::shared_object<T, Alignment> storage_;
};

namespace detail {

template <class T, size_t Alignment, class Tag> inline shared_variable<T, Alignment> shared_storage;

/// The tag tells variables of one type apart.
template <class T, size_t Alignment, class Tag> constexpr T &shared(Tag) {
  return shared_storage<T, Alignment, Tag>.get();
}

template <class T, class Tag> constexpr T &shared_aligned(Tag tag) {
  return shared<T, alignof(decltype(tag()))>(tag);
}

struct alignas(16) dynamic_shared_unit {
  unsigned char bytes[16];
};

using dynamic_shared_pointer = sycl::decorated_local_ptr<dynamic_shared_unit>::pointer;

/// Where a kernel's entry point leaves the address of its dynamic shared memory.
inline shared_variable<dynamic_shared_pointer> dynamic_shared_address;
inline dynamic_shared_pointer &dynamic_shared_start() { return dynamic_shared_address.get(); }

#if defined(GS_DETAIL_BARE_ENTRIES) && defined(GS_DETAIL_PTX)
/// SYCL allows only a `const` global.
struct alignas(dynamic_shared_unit) writable_shared_unit {
  mutable dynamic_shared_unit unit;
};

/// One for all kernels. An accessor makes one for each, and NVIDIA's assembler then takes time and
/// memory by the square of their number.
extern const __attribute__((opencl_local)) writable_shared_unit dynamic_shared_array[];
#endif

inline shared_variable<volatile int> lane_sink;

/// When every side effect of a kernel is guarded by a test of the index, the CPU device skips the
/// other work-items, although shuffles read from them. This is a side effect that all have.
[[gnu::always_inline]] inline void keep_all_lanes_running() {
  if constexpr (!this_target_has_warps) {
    if (!on_intel_gpu())
      lane_sink.get() = 0;
  }
}

} // namespace detail

/// The start of the memory that `extern __shared__` names.
template <class T> [[gnu::always_inline]] inline T *dynamic_shared() {
#if defined(GS_DETAIL_BARE_ENTRIES) && defined(GS_DETAIL_PTX)
  detail::dynamic_shared_unit *start = &detail::dynamic_shared_array->unit;
#else
  detail::dynamic_shared_unit *start = detail::dynamic_shared_start();
#endif
  // Knowing the alignment, NVIDIA's assembler joins the loads of neighbours.
  if constexpr (detail::this_target_has_warps)
    return static_cast<T *>(__builtin_assume_aligned(start, sizeof *start));
  return reinterpret_cast<T *>(start);
}

/// An `extern __shared__` array at namespace scope.
template <class T>
struct
#ifdef __SYCL_DEVICE_ONLY__
    [[__sycl_detail__::wg_scope]]
#endif
    dynamic_shared_variable {
  static T *get() { return dynamic_shared<T>(); }
};

} // namespace gs

/// A __shared__ variable in a function: `auto &tile = GS_SHARED(float[16][16]);`
#define GS_SHARED(...) ::gs::detail::shared<__VA_ARGS__, 1>([] {})
/// `alignment` is a number or a type, as for `alignas`.
#define GS_SHARED_ALIGNED(alignment, ...)                                                          \
  ::gs::detail::shared_aligned<__VA_ARGS__>([] {                                                   \
    struct alignas(alignment) unit {};                                                             \
    return unit();                                                                                 \
  })

#endif
