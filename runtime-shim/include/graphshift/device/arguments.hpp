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

template <class T> void *raw_address(T *address) {
  return (void *)address; // the one cast that drops const, volatile and restrict
}

/// Class objects travel as bytes, as in CUDA, which spares them SYCL's device-copyable rule.
template <class T, class = void> struct parameter {
  using stored = bytes_of<T>;
  template <class Argument> static Argument &value_of(Argument &argument) { return argument; }
  static decltype(auto) load(const stored &value) {
    using source = std::conditional_t<std::is_copy_constructible_v<T>, T &, T &&>;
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
    [[clang::always_inline]] Function(
        parameter<Parameters>::load(slot<Indices, Parameters>::value)...);
  }
};

} // namespace gs::detail

#endif
