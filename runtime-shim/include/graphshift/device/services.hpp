// Cache-hinted loads and stores, and clocks.
#ifndef GRAPHSHIFT_DEVICE_SERVICES_HPP
#define GRAPHSHIFT_DEVICE_SERVICES_HPP

#include "atomics.hpp"
#include "stop.hpp"
#include "variables.hpp"

#include <sycl/atomic_fence.hpp>

#include <time.h>

namespace gs {

#ifdef GS_DETAIL_PTX
namespace detail {

template <size_t Bytes> void load_read_only(void *to, const void *from) {
  if constexpr (Bytes == 16) {
    unsigned words[4];
    asm volatile("ld.global.nc.v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "l"(from));
    __builtin_memcpy(to, words, Bytes);
  } else if constexpr (Bytes == 8) {
    unsigned long long word;
    asm volatile("ld.global.nc.b64 %0, [%1];" : "=l"(word) : "l"(from));
    __builtin_memcpy(to, &word, Bytes);
  } else {
    unsigned word;
    if constexpr (Bytes == 4)
      asm volatile("ld.global.nc.b32 %0, [%1];" : "=r"(word) : "l"(from));
    else if constexpr (Bytes == 2)
      asm volatile("ld.global.nc.u16 %0, [%1];" : "=r"(word) : "l"(from));
    else
      asm volatile("ld.global.nc.u8 %0, [%1];" : "=r"(word) : "l"(from));
    __builtin_memcpy(to, &word, Bytes);
  }
}

} // namespace detail
#endif

/// NVIDIA's assembler may move such a load past stores.
template <class T> T ldg(const T *address) {
#ifdef GS_DETAIL_PTX
  if constexpr (std::is_trivial_v<T> && sizeof(T) == alignof(T) && sizeof(T) <= 16) {
    T value;
    detail::load_read_only<sizeof(T)>(&value, address);
    return value;
  }
#endif
  return *address;
}

// The other hints change no result, so these are plain accesses; those that bypass a cache are
// volatile.
template <class T> T ldca(const T *address) { return *address; }
template <class T> T ldcs(const T *address) { return *address; }
template <class T> T ldlu(const T *address) { return *address; }
template <class T> T ldcv(const T *address) {
  if constexpr (std::is_scalar_v<T>) {
    return *static_cast<const volatile T *>(address);
  } else {
    sycl::atomic_fence(sycl::memory_order::acquire, sycl::memory_scope::device);
    return *address;
  }
}
template <class T> T ldcg(const T *address) { return ldcv(address); }
template <class T> void stwb(T *address, std::common_type_t<T> value) { *address = value; }
template <class T> void stcg(T *address, std::common_type_t<T> value) { *address = value; }
template <class T> void stcs(T *address, std::common_type_t<T> value) { *address = value; }
template <class T> void stwt(T *address, std::common_type_t<T> value) { *address = value; }

namespace detail {
template <class Unused> inline device_variable<unsigned long long> ticks;
}

/// SYCL has no device clock. Except on NVIDIA GPUs this counts its own calls, so that waiting loops
/// end.
template <class Unused = void> long long clock64() {
#if defined(GS_DETAIL_PTX)
  return __nvvm_read_ptx_sreg_clock64();
#else
  constexpr unsigned long long cycles_per_call = 64;
  return atomicAdd(&detail::ticks<Unused>.get(), cycles_per_call);
#endif
}

template <class Unused = void> clock_t clock() {
#ifdef __SYCL_DEVICE_ONLY__
  return clock64<Unused>();
#else
  return ::clock();
#endif
}

/// CUDA promises a sleep of zero to twice the time asked.
inline void nanosleep([[maybe_unused]] unsigned nanoseconds) {
#ifdef GS_DETAIL_PTX
  asm volatile("nanosleep.u32 %0;" ::"r"(nanoseconds));
#endif
}

} // namespace gs

// A lambda here is plain C++, which both sides can call, so none is one of nvcc's extended ones.
#define GS_IS_EXTENDED_LAMBDA(...) false

// A kernel starts only after the one before it has ended, so these have nothing to do.
inline void gsGridDependencySynchronize() {}
inline void gsTriggerProgrammaticLaunchCompletion() {}

#endif
