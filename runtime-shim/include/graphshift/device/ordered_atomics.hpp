// Atomic operations that name their memory order and scope, on objects of 4 or 8 bytes.
#ifndef GRAPHSHIFT_DEVICE_ORDERED_ATOMICS_HPP
#define GRAPHSHIFT_DEVICE_ORDERED_ATOMICS_HPP

#include "atomics.hpp"
#include "fence.hpp"

namespace gs {

// Plain enumerations, because programs pass these as int.
enum : int {
  order_relaxed = int(sycl::memory_order::relaxed),
  order_acquire = int(sycl::memory_order::acquire),
  order_release = int(sycl::memory_order::release),
  order_acq_rel = int(sycl::memory_order::acq_rel),
  order_seq_cst = int(sycl::memory_order::seq_cst),
};
enum : int {
  scope_block = int(sycl::memory_scope::work_group),
  scope_device = int(sycl::memory_scope::device),
  scope_system = int(sycl::memory_scope::system),
};

inline void atomic_thread_fence(int order, int scope = scope_system) {
  if (order != order_relaxed)
    detail::fence(sycl::memory_order(order), sycl::memory_scope(scope));
}

namespace detail {

template <class T> using plain_value = std::common_type_t<std::remove_cv_t<T>>;

/// A relaxed operation between fences: not every device has every order for the operation itself.
template <class T, class Operation>
auto ordered(T *address, int order, int scope, Operation operation) {
  const auto fence_unless = [=](int other_side) {
    if (order != other_side)
      gs::atomic_thread_fence(order, scope);
  };
  auto *plain = const_cast<plain_value<T> *>(address);
  fence_unless(order_acquire);
  const auto result = scope == scope_system ? operation(atomic<sycl::memory_scope::system>(plain))
                                            : operation(atomic<sycl::memory_scope::device>(plain));
  fence_unless(order_release);
  return result;
}

} // namespace detail

template <class T> auto atomic_load_n(T *address, int order, int scope = scope_system) {
  return detail::ordered(address, order, scope, [](auto word) { return word.load(); });
}

template <class T>
void atomic_store_n(T *address, detail::plain_value<T> value, int order, int scope = scope_system) {
  detail::ordered(address, order, scope, [=](auto word) { return word.store(value), 0; });
}

template <class T>
bool atomic_compare_exchange_n(T *address, detail::plain_value<T> *expected,
                               detail::plain_value<T> value, bool /* weak */, int order,
                               int failure_order, int scope = scope_system) {
  return detail::ordered(address, failure_order == order_relaxed ? order : order_seq_cst, scope,
                         [=](auto word) { return word.compare_exchange_strong(*expected, value); });
}

#define GS_DETAIL_ORDERED(name, operation)                                                         \
  template <class T>                                                                               \
  auto name(T *address, detail::plain_value<T> value, int order, int scope = scope_system) {       \
    return detail::ordered(address, order, scope,                                                  \
                           [=](auto word) { return word.operation(value); });                      \
  }
GS_DETAIL_ORDERED(atomic_exchange_n, exchange)
GS_DETAIL_ORDERED(atomic_fetch_add, fetch_add)
GS_DETAIL_ORDERED(atomic_fetch_sub, fetch_sub)
GS_DETAIL_ORDERED(atomic_fetch_and, fetch_and)
GS_DETAIL_ORDERED(atomic_fetch_or, fetch_or)
GS_DETAIL_ORDERED(atomic_fetch_xor, fetch_xor)
GS_DETAIL_ORDERED(atomic_fetch_min, fetch_min)
GS_DETAIL_ORDERED(atomic_fetch_max, fetch_max)
#undef GS_DETAIL_ORDERED

} // namespace gs

#endif
