// What loads, stores, atomics and fences mean. Hints for caches change nothing.
#ifndef GRAPHSHIFT_PTX_MEMORY_HPP
#define GRAPHSHIFT_PTX_MEMORY_HPP

#include "../device/ordered_atomics.hpp"
#include "reals.hpp"

namespace gs::detail::isa {

template <class Op>
inline constexpr int scope_of = Op::has("cta")   ? scope_block
                                : Op::has("sys") ? scope_system
                                                 : scope_device;

template <class Op>
inline constexpr int order_of = Op::has("acquire")   ? order_acquire
                                : Op::has("release") ? order_release
                                : Op::has("acq_rel") ? order_acq_rel
                                                     : order_relaxed;

/// What another thread may write meanwhile is read from memory each time.
template <class Op>
using element_of =
    std::conditional_t<Op::has("volatile", "relaxed", "acquire", "release", "cg", "cv"),
                       volatile type_of<Op>, type_of<Op>>;

/// For the updates that SYCL lacks. A sum of floats in global memory has no subnormals.
template <class Op, class T> T updated(T old, T x) {
  if constexpr (Op::has("add"))
    return without_subnormal(without_subnormal(old) + without_subnormal(x));
  else if constexpr (Op::has("inc"))
    return old >= x ? 0 : old + 1;
  else
    return old == 0 || old > x ? x : old - 1;
}

template <class Op, class Word, class T> T update(Word word, T x) {
  if constexpr (Op::has("add") && (!std::is_same_v<T, float> || Op::has("shared", "shared::cta"))) {
    return word.fetch_add(x);
  } else if constexpr (Op::has("min")) {
    return word.fetch_min(x);
  } else if constexpr (Op::has("max")) {
    return word.fetch_max(x);
  } else if constexpr (Op::has("and")) {
    return word.fetch_and(x);
  } else if constexpr (Op::has("or")) {
    return word.fetch_or(x);
  } else if constexpr (Op::has("xor")) {
    return word.fetch_xor(x);
  } else if constexpr (Op::has("exch")) {
    return word.exchange(x);
  } else {
    T old = word.load();
    while (!word.compare_exchange_strong(old, updated<Op>(old, x))) {
    }
    return old;
  }
}

template <class Op> constexpr auto atomic_meaning() {
  using T = type_of<Op>;
  if constexpr (Op::has("cas"))
    return [](address_of<Op> at, T expected, T value) {
      gs::atomic_compare_exchange_n(at.template as<T>(), &expected, value, false, order_of<Op>,
                                    order_relaxed, scope_of<Op>);
      return expected;
    };
  else
    return [](address_of<Op> at, T x) {
      return std::conditional_t<Op::is("red"), void, T>(
          ordered(at.template as<T>(), order_of<Op>, scope_of<Op>,
                  [=](auto word) { return update<Op>(word, x); }));
    };
}

/// An asynchronous copy may end at any time before its wait, so here it ends at once.
inline void copy_and_fill(word32 *to, const unsigned char *from, word32 size, word32 filled_from) {
  if (filled_from >= size)
    for (word32 i = 0; i < size / 4; ++i)
      to[i] = reinterpret_cast<const word32 *>(from)[i];
  else
    for (word32 i = 0; i < size; ++i)
      reinterpret_cast<unsigned char *>(to)[i] = i < filled_from ? from[i] : 0;
}

template <class Op, int Sources> constexpr auto memory_meaning() {
  if constexpr (Op::is("ld", "ldu")) {
    return [](address_of<Op> at) {
      braced<type_of<Op>, Op::length()> all;
      for (size_t i = 0; i < std::size(all.elements); ++i)
        all.elements[i] = at.template as<element_of<Op>>()[i];
      gs::atomic_thread_fence(order_of<Op>, scope_of<Op>);
      return all;
    };
  } else if constexpr (Op::is("st")) {
    return [](address_of<Op> at, braced<type_of<Op>, Op::length()> all) {
      gs::atomic_thread_fence(order_of<Op>, scope_of<Op>);
      for (size_t i = 0; i < std::size(all.elements); ++i)
        at.template as<element_of<Op>>()[i] = all.elements[i];
    };
  } else if constexpr (Op::is("atom", "red")) {
    return atomic_meaning<Op>();
  } else if constexpr (Op::is("membar", "fence")) {
    return [] { gs::atomic_thread_fence(order_seq_cst, scope_of<Op>); };
  } else if constexpr (Op::is("prefetch")) {
    return [](address<false>) {};
  } else if constexpr (Op::is("cp")) {
    using to = address_of<Op>;
    if constexpr (Sources == 0)
      return [] {};
    else if constexpr (Sources == 1)
      return [](constant) {};
    else if constexpr (Sources == 3)
      return [](to shared, address<false> global, constant size) {
        copy_and_fill(shared.template as<word32>(), global.as<unsigned char>(), size.value,
                      size.value);
      };
    else
      return [](to shared, address<false> global, constant size, word32 read) {
        copy_and_fill(shared.template as<word32>(), global.as<unsigned char>(), size.value, read);
      };
  }
}

template <class Op> constexpr auto address_meaning() {
  return [](word64 bits) {
    if constexpr (Op::has("global"))
      return bits;
    else if constexpr (Op::has("to"))
      return bits - shared_origin<Op>();
    else
      return bits + shared_origin<Op>();
  };
}

} // namespace gs::detail::isa

#endif
