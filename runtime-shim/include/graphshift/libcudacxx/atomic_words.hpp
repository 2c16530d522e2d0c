// The steps that libcu++'s atomics are made of, on unsigned words of 1 to 8 bytes.
#ifndef GRAPHSHIFT_LIBCUDACXX_ATOMIC_WORDS_HPP
#define GRAPHSHIFT_LIBCUDACXX_ATOMIC_WORDS_HPP

#include "thread_scope.hpp"

#include "../device/hide_macros.inc"

#ifdef __SYCL_DEVICE_ONLY__
#include "../device/ordered_atomics.hpp"
#endif

#include <atomic>
#include <cstdint>

namespace gs::cuda::words {

using order = ::std::memory_order;

enum class change { exchange, add, bit_and, bit_or, bit_xor };

template <change How, class Word> constexpr Word changed(Word old, Word operand) {
  return How == change::exchange  ? operand
         : How == change::add     ? old + operand
         : How == change::bit_and ? old & operand
         : How == change::bit_or  ? old | operand
                                  : old ^ operand;
}

#ifdef __SYCL_DEVICE_ONLY__

constexpr int in_sycl(order it) {
  return it == ::std::memory_order_relaxed   ? order_relaxed
         : it == ::std::memory_order_release ? order_release
         : it == ::std::memory_order_acq_rel ? order_acq_rel
         : it == ::std::memory_order_seq_cst ? order_seq_cst
                                             : order_acquire;
}
constexpr int in_sycl(thread_scope it) {
  return it == thread_scope_system   ? scope_system
         : it == thread_scope_device ? scope_device
                                     : scope_block;
}

inline void fence(order how, thread_scope scope) {
  gs::atomic_thread_fence(in_sycl(how), in_sycl(scope));
}

/// SYCL has no atomics below 4 bytes, so these work on the word around the value.
template <class Word> struct part {
  explicit part(Word *address)
      : shift(8 * (reinterpret_cast<::std::uintptr_t>(address) & 3)),
        whole(reinterpret_cast<unsigned *>(reinterpret_cast<char *>(address) - shift / 8)) {}
  unsigned shift, *whole;
};

template <class Word> Word load(Word *address, order how, thread_scope scope) {
  if constexpr (sizeof(Word) >= 4) {
    return gs::atomic_load_n(address, in_sycl(how), in_sycl(scope));
  } else {
    const part within(address);
    return Word(words::load(within.whole, how, scope) >> within.shift);
  }
}

template <class Word>
bool replace(Word *address, Word &expected, Word value, order how, thread_scope scope) {
  if constexpr (sizeof(Word) >= 4) {
    return gs::atomic_compare_exchange_n(address, &expected, value, false, in_sycl(how),
                                         order_relaxed, in_sycl(scope));
  } else {
    const part within(address);
    const unsigned flipped = unsigned(expected ^ value) << within.shift;
    unsigned all = words::load(within.whole, how, scope);
    while (Word(all >> within.shift) == expected) {
      if (words::replace(within.whole, all, all ^ flipped, how, scope))
        return true;
    }
    expected = Word(all >> within.shift);
    return false;
  }
}

template <change How, class Word>
Word fetch(Word *address, Word operand, order how, thread_scope scope) {
  if constexpr (sizeof(Word) >= 4) {
    return gs::detail::ordered(address, in_sycl(how), in_sycl(scope), [=](auto word) {
      return How == change::exchange  ? word.exchange(operand)
             : How == change::add     ? word.fetch_add(operand)
             : How == change::bit_and ? word.fetch_and(operand)
             : How == change::bit_or  ? word.fetch_or(operand)
                                      : word.fetch_xor(operand);
    });
  } else {
    Word old = words::load(address, ::std::memory_order_relaxed, scope);
    while (!words::replace(address, old, changed<How>(old, operand), how, scope)) {
    }
    return old;
  }
}

#else

inline void fence(order how, thread_scope) { ::std::atomic_thread_fence(how); }

template <class Word> Word load(Word *address, order, thread_scope) {
  return __atomic_load_n(address, __ATOMIC_SEQ_CST);
}

template <class Word> bool replace(Word *address, Word &expected, Word value, order, thread_scope) {
  return __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_SEQ_CST,
                                     __ATOMIC_SEQ_CST);
}

template <change How, class Word>
Word fetch(Word *address, Word operand, order how, thread_scope scope) {
  Word old = words::load(address, how, scope);
  while (!words::replace(address, old, changed<How>(old, operand), how, scope)) {
  }
  return old;
}

#endif

} // namespace gs::cuda::words

#include "../device/restore_macros.inc"

#endif
