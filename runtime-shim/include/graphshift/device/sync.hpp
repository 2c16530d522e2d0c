// Block barriers and memory fences.
#ifndef GRAPHSHIFT_DEVICE_SYNC_HPP
#define GRAPHSHIFT_DEVICE_SYNC_HPP

#include "barrier_checks.hpp"
#include "fence.hpp"
#include "indices.hpp"

#include <sycl/group_algorithm.hpp>
#include <sycl/group_barrier.hpp>

/// The last parameter of a function that is a barrier, for checked builds to name its caller's
/// line.
#define GS_DETAIL_PLACE ::gs::detail::barrier_place place = ::gs::detail::barrier_place::here()

namespace gs {

#ifdef GS_DETAIL_PTX

inline void syncthreads(GS_DETAIL_PLACE) {
  detail::check_arrival(place);
  __nvvm_bar_sync(0);
}
inline int syncthreads_count(int predicate, GS_DETAIL_PLACE) {
  detail::check_arrival(place);
  return __nvvm_bar0_popc(predicate);
}
inline int syncthreads_and(int predicate, GS_DETAIL_PLACE) {
  detail::check_arrival(place);
  return __nvvm_bar0_and(predicate);
}
inline int syncthreads_or(int predicate, GS_DETAIL_PLACE) {
  detail::check_arrival(place);
  return __nvvm_bar0_or(predicate);
}
inline void threadfence_block() { __nvvm_membar_cta(); }
inline void threadfence() { __nvvm_membar_gl(); }
inline void threadfence_system() { __nvvm_membar_sys(); }

#else

inline void syncthreads(GS_DETAIL_PLACE) {
  detail::check_arrival(place);
  sycl::group_barrier(detail::item().get_group());
}

template <class = void> int syncthreads_count(int predicate, GS_DETAIL_PLACE) {
  syncthreads(place);
  return sycl::reduce_over_group(detail::item().get_group(), int(predicate != 0),
                                 sycl::plus<int>());
}

template <class = void> int syncthreads_and(int predicate, GS_DETAIL_PLACE) {
  return syncthreads_count(predicate == 0, place) == 0;
}

template <class = void> int syncthreads_or(int predicate, GS_DETAIL_PLACE) {
  return syncthreads_count(predicate, place) != 0;
}

inline void threadfence_block() {
  detail::fence(sycl::memory_order::seq_cst, sycl::memory_scope::work_group);
}

inline void threadfence() {
  detail::fence(sycl::memory_order::seq_cst, sycl::memory_scope::device);
}

inline void threadfence_system() {
  detail::fence(sycl::memory_order::seq_cst, sycl::memory_scope::system);
}

#endif

} // namespace gs

#endif
