// The argument block: a kernel's parameters laid out like a struct, in types that SYCL can pass.
#ifndef GRAPHSHIFT_DEVICE_ARGUMENTS_HPP
#define GRAPHSHIFT_DEVICE_ARGUMENTS_HPP

#include "../registry.h"

#include <memory>
#include <type_traits>
#include <utility>

namespace gs::detail {

/// Room for a T that runs none of T's constructors.
template <class T> struct alignas(T) bytes_of { unsigned char bytes[sizeof(T)]; };

/// The same, for an argument. Intel's GPU compiler makes an argument of each element, and allows
/// far fewer of them than bytes.
template <class T, size_t Rest = sizeof(T) % 8, bool = (sizeof(T) > 8)>
struct argument_words : bytes_of<T> {};
template <class T, size_t Rest> struct [[gnu::packed]] alignas(T) argument_words<T, Rest, true> {
  unsigned long long words[sizeof(T) / 8];
  unsigned char rest[Rest];
};
template <class T> struct [[gnu::packed]] alignas(T) argument_words<T, 0, true> {
  unsigned long long words[sizeof(T) / 8];
};

template <class T> void *raw_address(T *address) {
  return (void *)address; // the one cast that drops const, volatile and restrict
}

/// Whether C++ passes a T as the address of a copy, which the caller makes and destroys.
template <class T, class = void> inline constexpr bool is_passed_by_address = false;
template <class T>
inline constexpr bool
    is_passed_by_address<T, std::enable_if_t<std::is_class_v<T> || std::is_union_v<T>>> =
        !__can_pass_in_regs(T);

/// Is passed as such a T is, but made from bytes and never destroyed.
template <class T> struct stand_in {
  stand_in(const argument_words<T> &value) : bytes(value) {}
  stand_in(const stand_in &) = delete;
  argument_words<T> bytes;
};

/// Class objects travel as bytes, as in CUDA, which spares them SYCL's device-copyable rule.
template <class T, class = void> struct parameter {
  using stored = argument_words<T>;
  template <class Argument> static Argument &value_of(Argument &argument) { return argument; }
  static decltype(auto) load(const stored &value) {
    using source = std::conditional_t<std::is_copy_constructible_v<T>, T &, T &&>;
    if constexpr (is_passed_by_address<T>)
      return stand_in<T>(value);
    else
      return static_cast<source>(*static_cast<T *>(raw_address(&value)));
  }
};

template <class T> struct parameter<T, std::enable_if_t<std::is_arithmetic_v<T>>> {
  using stored = T;
  template <class Argument> static Argument &value_of(Argument &argument) { return argument; }
  static T load(T value) { return value; }
};

/// Pointers stay pointers, so that the compiler knows them to be in global memory.
template <class T> struct parameter<T *, std::enable_if_t<!std::is_function_v<T>>> {
  using stored = void *;
  template <class Argument> static Argument &value_of(Argument &argument) { return argument; }
  static T *load(void *value) { return static_cast<T *>(value); }
};

template <class T> struct parameter<T &> {
  using stored = void *;
  static void *value_of(T &argument) { return raw_address(std::addressof(argument)); }
  static T &load(void *value) { return *static_cast<T *>(value); }
};

template <size_t Index, class T> struct slot { typename parameter<T>::stored value; };

template <class Indices, class... Parameters> struct argument_block;

template <size_t... Indices, class... Parameters>
struct argument_block<std::index_sequence<Indices...>, Parameters...>
    : slot<Indices, Parameters>... {
  struct description {
    gsParamLayout parameters[sizeof...(Parameters) + 1];
    unsigned bytes;
  };

  static constexpr description layout() {
    constexpr unsigned sizes[] = {sizeof(slot<Indices, Parameters>)..., 0};
    constexpr unsigned alignments[] = {alignof(slot<Indices, Parameters>)..., 1};
    description result{};
    unsigned end = 0;
    for (size_t i = 0; i != sizeof...(Parameters); ++i) {
      const unsigned offset = (end + alignments[i] - 1) / alignments[i] * alignments[i];
      result.parameters[i] = {offset, sizes[i]};
      end = offset + sizes[i];
    }
    result.bytes = end == 0 ? 0 : sizeof(argument_block);
    return result;
  }

  /// Inlining lets the compiler fold what the entry point knows into the kernel's body.
  template <auto Function> [[gnu::always_inline]] void call() const {
    if constexpr ((is_passed_by_address<Parameters> || ...)) {
      // SYCL calls only through constants, and only this test makes one of a cast.
      using twin = void (*)(std::conditional_t<is_passed_by_address<Parameters>,
                                               stand_in<Parameters>, Parameters>...);
      constexpr twin function =
          __builtin_constant_p(0) ? twin((void (*)())Function) : twin((void (*)())Function);
      [[clang::always_inline]] function(
          parameter<Parameters>::load(slot<Indices, Parameters>::value)...);
    } else {
      [[clang::always_inline]] Function(
          parameter<Parameters>::load(slot<Indices, Parameters>::value)...);
    }
  }
};

} // namespace gs::detail

#endif
