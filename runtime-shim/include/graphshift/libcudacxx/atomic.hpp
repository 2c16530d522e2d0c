// What were cuda::atomic and cuda::atomic_ref, for the host and for kernels.
#if __cplusplus < 201703L
#error "cuda::atomic needs C++17 here: compile this file with -std=c++17"
#elif !defined(GRAPHSHIFT_LIBCUDACXX_ATOMIC_HPP)
#define GRAPHSHIFT_LIBCUDACXX_ATOMIC_HPP

#include "atomic_words.hpp"
#include "std.hpp"

#include "../device/hide_macros.inc"

namespace gs::cuda {

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

inline void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
  words::fence(order, scope);
}

namespace words {

template <::std::size_t Bytes>
using of_size = ::std::conditional_t<
    Bytes == 1, ::std::uint8_t,
    ::std::conditional_t<Bytes == 2, ::std::uint16_t,
                         ::std::conditional_t<Bytes == 4, ::std::uint32_t, ::std::uint64_t>>>;

template <class T> struct owned {
  owned() = default;
  constexpr explicit owned(T first) : value(first) {}
  T *address() const volatile { return const_cast<T *>(&value); }
  alignas(sizeof(T)) T value;
};

template <class T> struct borrowed {
  T *address() const volatile { return place; }
  T *place;
};

/// The operations of both classes. They are const for the sake of `atomic_ref`.
template <class T, thread_scope Scope, class Storage> class operations {
  static_assert(sizeof(T) == sizeof(of_size<sizeof(T)>), "an atomic has 1, 2, 4 or 8 bytes");
  using word = of_size<sizeof(T)>;
  static constexpr order strict = memory_order_seq_cst;

public:
  using value_type = T;
  using difference_type = ::std::conditional_t<::std::is_pointer_v<T>, ::std::ptrdiff_t, T>;

  static constexpr bool is_always_lock_free = true;
  bool is_lock_free() const volatile { return true; }

  T load(order how = strict) const volatile {
    return std::bit_cast<T>(words::load(address(), how, Scope));
  }
  void store(T value, order how = strict) const volatile { exchange(value, how); }
  T exchange(T value, order how = strict) const volatile {
    return fetch<change::exchange>(std::bit_cast<word>(value), how);
  }
  operator T() const volatile { return load(); }

  bool compare_exchange_strong(T &expected, T value, order how = strict,
                               order on_failure = memory_order_relaxed) const volatile {
    word found = std::bit_cast<word>(expected);
    if (words::replace(address(), found, std::bit_cast<word>(value),
                       on_failure == memory_order_relaxed ? how : strict, Scope))
      return true;
    expected = std::bit_cast<T>(found);
    return false;
  }
  bool compare_exchange_weak(T &expected, T value, order how = strict,
                             order on_failure = memory_order_relaxed) const volatile {
    return compare_exchange_strong(expected, value, how, on_failure);
  }

  T fetch_add(difference_type step, order how = strict) const volatile {
    if constexpr (::std::is_integral_v<T>)
      return fetch<change::add>(word(step), how);
    else
      return update([=](T old) { return old + step; }, how);
  }
  T fetch_sub(difference_type step, order how = strict) const volatile {
    if constexpr (::std::is_integral_v<T>)
      return fetch<change::add>(word(0) - word(step), how);
    else
      return update([=](T old) { return old - step; }, how);
  }
  T fetch_and(T bits, order how = strict) const volatile {
    return fetch<change::bit_and>(bits, how);
  }
  T fetch_or(T bits, order how = strict) const volatile { return fetch<change::bit_or>(bits, how); }
  T fetch_xor(T bits, order how = strict) const volatile {
    return fetch<change::bit_xor>(bits, how);
  }
  T fetch_min(T value, order how = strict) const volatile {
    return update([=](T old) { return value < old ? value : old; }, how);
  }
  T fetch_max(T value, order how = strict) const volatile {
    return update([=](T old) { return old < value ? value : old; }, how);
  }

  T operator++(int) const volatile { return fetch_add(1); }
  T operator--(int) const volatile { return fetch_sub(1); }
  T operator++() const volatile { return *this += 1; }
  T operator--() const volatile { return *this -= 1; }
  T operator+=(difference_type step) const volatile { return fetch_add(step) + step; }
  T operator-=(difference_type step) const volatile { return fetch_sub(step) - step; }
  T operator&=(T bits) const volatile { return fetch_and(bits) & bits; }
  T operator|=(T bits) const volatile { return fetch_or(bits) | bits; }
  T operator^=(T bits) const volatile { return fetch_xor(bits) ^ bits; }

  /// Waiting polls, so nobody needs to be told.
  void wait(T old, order how = strict) const volatile {
    while (words::load(address(), how, Scope) == std::bit_cast<word>(old)) {
    }
  }
  void notify_one() const volatile {}
  void notify_all() const volatile {}

protected:
  operations() = default;
  constexpr explicit operations(Storage storage) : storage_(storage) {}

private:
  word *address() const volatile { return reinterpret_cast<word *>(storage_.address()); }

  template <change How> T fetch(word operand, order how) const volatile {
    return std::bit_cast<T>(words::fetch<How>(address(), operand, how, Scope));
  }
  template <class Next> T update(Next next, order how) const volatile {
    T old = load(memory_order_relaxed);
    while (!compare_exchange_strong(old, next(old), how)) {
    }
    return old;
  }

  Storage storage_;
};

} // namespace words

template <class T, thread_scope Scope = thread_scope_system>
struct atomic : words::operations<T, Scope, words::owned<T>> {
  atomic() = default;
  constexpr atomic(T value) : atomic::operations(words::owned<T>(value)) {}
  T operator=(T value) volatile { return this->store(value), value; }
  T operator=(T value) { return this->store(value), value; }
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref
    : words::operations<::std::remove_cv_t<T>, Scope, words::borrowed<::std::remove_cv_t<T>>> {
  using value_type = ::std::remove_cv_t<T>;
  static constexpr ::std::size_t required_alignment = sizeof(T);

  explicit atomic_ref(T &value)
      : atomic_ref::operations({const_cast<value_type *>(::std::addressof(value))}) {}
  atomic_ref(const atomic_ref &) = default;
  atomic_ref &operator=(const atomic_ref &) = delete;
  value_type operator=(value_type value) const { return this->store(value), value; }
};

namespace std {

template <class T> using atomic = cuda::atomic<T>;
template <class T> struct atomic_ref : cuda::atomic_ref<T> {
  explicit atomic_ref(T &value) : cuda::atomic_ref<T>(value) {}
  using cuda::atomic_ref<T>::operator=;
};
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_long = atomic<long>;
using atomic_ulong = atomic<unsigned long>;
using atomic_llong = atomic<long long>;
using atomic_ullong = atomic<unsigned long long>;
using atomic_int32_t = atomic<int32_t>;
using atomic_uint32_t = atomic<uint32_t>;
using atomic_int64_t = atomic<int64_t>;
using atomic_uint64_t = atomic<uint64_t>;
using atomic_size_t = atomic<size_t>;
using cuda::atomic_thread_fence;

class atomic_flag {
public:
  constexpr atomic_flag(bool is_set = false) : is_set_(is_set) {}
  bool test(memory_order order = memory_order_seq_cst) const { return is_set_.load(order); }
  bool test_and_set(memory_order order = memory_order_seq_cst) {
    return is_set_.exchange(1, order);
  }
  void clear(memory_order order = memory_order_seq_cst) { is_set_.store(0, order); }

private:
  atomic<unsigned> is_set_;
};

} // namespace std
} // namespace gs::cuda

#include "../device/restore_macros.inc"

#endif
