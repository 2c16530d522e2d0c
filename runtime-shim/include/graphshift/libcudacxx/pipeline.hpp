// cuda::pipeline and its primitives. From sm_80 on, copies from global to shared memory are
// asynchronous. All others end at once, which their waits allow.
#ifndef GRAPHSHIFT_LIBCUDACXX_PIPELINE_HPP
#define GRAPHSHIFT_LIBCUDACXX_PIPELINE_HPP

#include "../cooperative_groups.hpp"
#include "barrier.hpp"

#include "../device/hide_macros.inc"

namespace gs {
namespace detail {

#if defined(GS_DETAIL_PTX) && __SYCL_CUDA_ARCH__ >= 800

template <size_t Unit> struct copy_later {
  void operator()(void *to, const void *from) const {
    if constexpr (Unit >= 4) {
      if (__nvvm_isspacep_shared(to) && __nvvm_isspacep_global(from)) {
        const auto shared = unsigned(size_t((__attribute__((opencl_local)) void *)to));
        if constexpr (Unit == 16)
          asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared), "l"(from)
                       : "memory");
        else
          asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(shared), "l"(from),
                       "n"(Unit)
                       : "memory");
        return;
      }
    }
    copy_at_once<Unit>()(to, from);
  }
};

inline void commit_copies() { asm volatile("cp.async.commit_group;" ::: "memory"); }

/// Waits until at most `pending` batches are left. The instruction takes a constant.
template <unsigned Most = 8> void await_copies(size_t pending) {
  if (pending >= Most)
    asm volatile("cp.async.wait_group %0;" ::"n"(Most) : "memory");
  else if constexpr (Most > 0)
    await_copies<Most - 1>(pending);
}

#else

template <size_t Unit> using copy_later = copy_at_once<Unit>;
inline void commit_copies() {}
inline void await_copies(size_t) {}

#endif

template <size_t Unit>
void start_copy(void *to, const void *from, size_t bytes, size_t rank = 0, size_t threads = 1) {
  copy_share<Unit>(to, from, bytes, rank, threads, copy_later<Unit>());
}

} // namespace detail

/// `bytes` is 4, 8 or 16, and the addresses are multiples of it.
inline void pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0) {
  if (zeros != 0) {
    for (size_t at = 0; at < bytes; ++at)
      static_cast<char *>(to)[at] = at < bytes - zeros ? static_cast<const char *>(from)[at] : 0;
  } else if (bytes == 16) {
    detail::copy_later<16>()(to, from);
  } else if (bytes == 8) {
    detail::copy_later<8>()(to, from);
  } else {
    detail::copy_later<4>()(to, from);
  }
}
inline void pipeline_commit() { detail::commit_copies(); }
inline void pipeline_wait_prior(size_t pending) { detail::await_copies(pending); }

namespace cuda {

template <thread_scope Scope, unsigned char Stages> class pipeline_shared_state {};

/// Every thread both produces and consumes.
template <thread_scope Scope> class pipeline {
  static_assert(Scope == thread_scope_thread || Scope == thread_scope_block,
                "SYCL has barriers only within a block");

public:
  explicit pipeline(unsigned lanes = whole_block) : lanes_(lanes) {}

  void producer_acquire() {}
  void producer_commit() {
    detail::commit_copies();
    ++pending_;
  }
  void consumer_wait(GS_DETAIL_PLACE) {
    wait_prior(pending_ == 0 ? 0 : pending_ - 1);
    meet(place);
  }
  /// No thread may go on to refill the stage while another reads it.
  void consumer_release(GS_DETAIL_PLACE) { meet(place); }

  void wait_prior(unsigned pending) {
    detail::await_copies(pending);
    pending_ = pending < pending_ ? pending : pending_;
  }

private:
  static constexpr unsigned whole_block = 0;

  void meet(detail::barrier_place place) const {
    if constexpr (Scope != thread_scope_thread)
      lanes_ == whole_block ? syncthreads(place) : syncwarp(lanes_);
  }

  unsigned lanes_, pending_ = 0;
};

template <class = void> pipeline<thread_scope_thread> make_pipeline() {
  return pipeline<thread_scope_thread>();
}

template <class Group, thread_scope Scope, unsigned char Stages>
pipeline<Scope> make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *) {
  if constexpr (std::is_same_v<Group, cooperative_groups::thread_block>)
    return pipeline<Scope>();
  else
    return pipeline<Scope>(group.lanes());
}

template <class Group, thread_scope Scope, unsigned char Stages, class Role>
__attribute__((unavailable("SYCL cannot let producers and consumers wait apart: give each thread "
                           "both roles"))) pipeline<Scope>
make_pipeline(const Group &, pipeline_shared_state<Scope, Stages> *, Role);

template <unsigned char Pending>
void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &pipe) {
  pipe.wait_prior(Pending);
}

/// The barrier's phase then ends after the thread's copies.
template <thread_scope Scope, class Completion>
void pipeline_producer_commit(pipeline<thread_scope_thread> &, barrier<Scope, Completion> &) {
  detail::commit_copies();
  detail::await_copies(0);
}

template <class Group, class To, class From, class Bytes, thread_scope Scope>
void memcpy_async(const Group &group, To *to, const From *from, Bytes bytes, pipeline<Scope> &) {
  detail::start_copy<detail::copy_unit<To, From, Bytes>>(to, from, bytes, group.thread_rank(),
                                                         group.size());
}

template <class To, class From, class Bytes, thread_scope Scope>
void memcpy_async(To *to, const From *from, Bytes bytes, pipeline<Scope> &) {
  detail::start_copy<detail::copy_unit<To, From, Bytes>>(to, from, bytes);
}

} // namespace cuda
} // namespace gs

#include "../device/restore_macros.inc"

#endif
