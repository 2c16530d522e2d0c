// cuda::barrier. On NVIDIA GPUs a thread waits only for the phase. Other devices cannot let one
// thread wait for another, so there each arrival is a barrier of the whole block.
#ifndef GRAPHSHIFT_LIBCUDACXX_BARRIER_HPP
#define GRAPHSHIFT_LIBCUDACXX_BARRIER_HPP

#include "../device.hpp"

#include "../device/hide_macros.inc"

#include "../device/copies.hpp"
#include "thread_scope.hpp"

namespace gs::detail {

struct no_completion {
  void operator()() const {}
};

} // namespace gs::detail

namespace gs::cuda {

template <thread_scope Scope, class Completion = detail::no_completion> class barrier {
  static_assert(Scope == thread_scope_block, "SYCL has barriers only within a block");

public:
  struct arrival_token {
    unsigned phase;
  };

  barrier() = default;
  barrier(ptrdiff_t expected, Completion completion = Completion())
      : expected_(expected), missing_(expected), phase_(0), completion_(completion) {}
  barrier(const barrier &) = delete;
  barrier &operator=(const barrier &) = delete;

  friend void init(barrier *place, ptrdiff_t expected) { new (place) barrier(expected); }
  friend void init(barrier *place, ptrdiff_t expected, Completion completion) {
    new (place) barrier(expected, completion);
  }

  static constexpr ptrdiff_t max() { return (1 << 20) - 1; }

  arrival_token arrive(ptrdiff_t count = 1, GS_DETAIL_PLACE) {
    const unsigned own = phase();
    if (atomic_fetch_sub(&missing_, int(count), order_acq_rel, scope_block) == count) {
      completion_();
      missing_ = expected_;
      atomic_store_n(&phase_, own + 1, order_release, scope_block);
    }
    if constexpr (!detail::this_target_has_warps)
      syncthreads(place);
    return {own};
  }
  void wait(arrival_token &&token) const { wait_parity(token.phase % 2); }
  void wait_parity(bool parity) const {
    if constexpr (detail::this_target_has_warps) {
      while (phase() % 2 == parity) {
      }
    } else if (phase() % 2 == parity) {
      detail::stop("all that a cuda::barrier waits for arrives at one place, with the whole block");
    }
  }
  void arrive_and_wait(GS_DETAIL_PLACE) { wait(arrive(1, place)); }
  void arrive_and_drop(GS_DETAIL_PLACE) {
    atomic_fetch_sub(&expected_, 1, order_relaxed, scope_block);
    arrive(1, place);
  }

private:
  unsigned phase() const { return atomic_load_n(&phase_, order_acquire, scope_block); }

  int expected_, missing_;
  mutable unsigned phase_;
  Completion completion_;
};

// These copy at once, and so before the thread arrives.

template <class Group, class To, class From, class Bytes, thread_scope Scope, class Completion>
void memcpy_async(const Group &group, To *to, const From *from, Bytes bytes,
                  barrier<Scope, Completion> &) {
  detail::copy_share<detail::copy_unit<To, From, Bytes>>(to, from, bytes, group.thread_rank(),
                                                         group.size());
}

template <class To, class From, class Bytes, thread_scope Scope, class Completion>
void memcpy_async(To *to, const From *from, Bytes bytes, barrier<Scope, Completion> &) {
  detail::copy_share<detail::copy_unit<To, From, Bytes>>(to, from, bytes, 0, 1);
}

} // namespace gs::cuda

#include "../device/restore_macros.inc"

#endif
