// Atomic operations on global and shared memory. All are relaxed and return the old value.
#ifndef GRAPHSHIFT_DEVICE_ATOMICS_HPP
#define GRAPHSHIFT_DEVICE_ATOMICS_HPP

#include "../vector_types.h"
#include "target.h"

#include <sycl/atomic_ref.hpp>

#include <cstdint>

namespace gs {
namespace detail {

/// Puts off the instantiation of what takes the scope until the caller is instantiated.
template <class> constexpr sycl::memory_scope dependent(sycl::memory_scope scope) { return scope; }

template <sycl::memory_scope Scope, class T> auto atomic(T *address) {
  return sycl::atomic_ref<T, sycl::memory_order::relaxed, Scope>(*address);
}

/// Replaces the value by `change(value)`.
template <sycl::memory_scope Scope, class T, class Change>
T atomic_update(T *address, Change change) {
  const auto word = atomic<Scope>(address);
  T old = word.load();
  while (!word.compare_exchange_strong(old, change(old))) {
  }
  return old;
}

/// SYCL has no 16-bit atomics, so this updates the 32-bit word around the value.
template <sycl::memory_scope Scope, class Change>
unsigned short atomic_update_16(void *address, Change change) {
  const unsigned offset = reinterpret_cast<std::uintptr_t>(address) & 2, shift = 8 * offset;
  auto *word = reinterpret_cast<unsigned *>(static_cast<char *>(address) - offset);
  const unsigned old = atomic_update<Scope>(word, [&](unsigned both) {
    const unsigned short changed = change(static_cast<unsigned short>(both >> shift));
    return (both & ~(0xffffu << shift)) | unsigned(changed) << shift;
  });
  return static_cast<unsigned short>(old >> shift);
}

#ifdef GS_DETAIL_PTX
#define GS_DETAIL_WRAPPING(operation)                                                              \
  (Scope == sycl::memory_scope::work_group ? __nvvm_atom_cta_##operation##_gen_ui(address, limit)  \
   : Scope == sycl::memory_scope::system   ? __nvvm_atom_sys_##operation##_gen_ui(address, limit)  \
                                           : __nvvm_atom_##operation##_gen_ui(address, limit))
template <sycl::memory_scope Scope> unsigned atomic_increment(unsigned *address, unsigned limit) {
  return GS_DETAIL_WRAPPING(inc);
}
template <sycl::memory_scope Scope> unsigned atomic_decrement(unsigned *address, unsigned limit) {
  return GS_DETAIL_WRAPPING(dec);
}
#undef GS_DETAIL_WRAPPING
#else
// Only the largest limit wraps as an addition does, which needs no retries.
template <sycl::memory_scope Scope> unsigned atomic_increment(unsigned *address, unsigned limit) {
  if (limit == ~0u)
    return atomic<Scope>(address).fetch_add(1u);
  return atomic_update<Scope>(address, [=](unsigned old) { return old >= limit ? 0 : old + 1; });
}
template <sycl::memory_scope Scope> unsigned atomic_decrement(unsigned *address, unsigned limit) {
  if (limit == ~0u)
    return atomic<Scope>(address).fetch_sub(1u);
  return atomic_update<Scope>(
      address, [=](unsigned old) { return old == 0 || old > limit ? limit : old - 1; });
}
#endif

} // namespace detail

// Each overload is a template without parameters: it converts arguments as a function does, costs
// nothing until it is used, and yields to a program's own function of the same signature.
#define GS_DETAIL_ATOMIC(name, scope, T, operation)                                                \
  template <class Unused = void> T name(T *address, T value) {                                     \
    return detail::atomic<detail::dependent<Unused>(scope)>(address).operation(value);             \
  }

#define GS_DETAIL_INTEGER_ATOMICS(suffix, scope, T)                                                \
  GS_DETAIL_ATOMIC(atomicAdd##suffix, scope, T, fetch_add)                                         \
  GS_DETAIL_ATOMIC(atomicSub##suffix, scope, T, fetch_sub)                                         \
  GS_DETAIL_ATOMIC(atomicExch##suffix, scope, T, exchange)                                         \
  GS_DETAIL_ATOMIC(atomicMin##suffix, scope, T, fetch_min)                                         \
  GS_DETAIL_ATOMIC(atomicMax##suffix, scope, T, fetch_max)                                         \
  GS_DETAIL_ATOMIC(atomicAnd##suffix, scope, T, fetch_and)                                         \
  GS_DETAIL_ATOMIC(atomicOr##suffix, scope, T, fetch_or)                                           \
  GS_DETAIL_ATOMIC(atomicXor##suffix, scope, T, fetch_xor)                                         \
  template <class Unused = void> T atomicCAS##suffix(T *address, T expected, T value) {            \
    detail::atomic<detail::dependent<Unused>(scope)>(address).compare_exchange_strong(expected,    \
                                                                                      value);      \
    return expected;                                                                               \
  }

#define GS_DETAIL_ATOMICS(suffix, scope)                                                           \
  GS_DETAIL_INTEGER_ATOMICS(suffix, scope, int)                                                    \
  GS_DETAIL_INTEGER_ATOMICS(suffix, scope, unsigned)                                               \
  GS_DETAIL_INTEGER_ATOMICS(suffix, scope, long long)                                              \
  GS_DETAIL_INTEGER_ATOMICS(suffix, scope, unsigned long long)                                     \
  GS_DETAIL_ATOMIC(atomicAdd##suffix, scope, float, fetch_add)                                     \
  GS_DETAIL_ATOMIC(atomicAdd##suffix, scope, double, fetch_add)                                    \
  GS_DETAIL_ATOMIC(atomicExch##suffix, scope, float, exchange)                                     \
  template <class Unused = void> float2 atomicAdd##suffix(float2 *address, float2 value) {         \
    return {atomicAdd##suffix<Unused>(&address->x, value.x),                                       \
            atomicAdd##suffix<Unused>(&address->y, value.y)};                                      \
  }                                                                                                \
  template <class Unused = void> float4 atomicAdd##suffix(float4 *address, float4 value) {         \
    return {atomicAdd##suffix<Unused>(&address->x, value.x),                                       \
            atomicAdd##suffix<Unused>(&address->y, value.y),                                       \
            atomicAdd##suffix<Unused>(&address->z, value.z),                                       \
            atomicAdd##suffix<Unused>(&address->w, value.w)};                                      \
  }                                                                                                \
  template <class Unused = void> unsigned atomicInc##suffix(unsigned *address, unsigned limit) {   \
    return detail::atomic_increment<detail::dependent<Unused>(scope)>(address, limit);             \
  }                                                                                                \
  template <class Unused = void> unsigned atomicDec##suffix(unsigned *address, unsigned limit) {   \
    return detail::atomic_decrement<detail::dependent<Unused>(scope)>(address, limit);             \
  }                                                                                                \
  template <class = void>                                                                          \
  unsigned short atomicCAS##suffix(unsigned short *address, unsigned short expected,               \
                                   unsigned short value) {                                         \
    return detail::atomic_update_16<scope>(                                                        \
        address, [=](unsigned short old) { return old == expected ? value : old; });               \
  }

inline namespace atomics {
GS_DETAIL_ATOMICS(, sycl::memory_scope::device)
GS_DETAIL_ATOMICS(_block, sycl::memory_scope::work_group)
GS_DETAIL_ATOMICS(_system, sycl::memory_scope::system)
} // namespace atomics

#undef GS_DETAIL_ATOMIC
#undef GS_DETAIL_INTEGER_ATOMICS
#undef GS_DETAIL_ATOMICS

} // namespace gs

// A program that overloads one of these names keeps calling it unqualified.
using namespace gs::atomics;

#endif
