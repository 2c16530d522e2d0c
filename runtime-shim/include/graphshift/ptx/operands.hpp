// Registers hold bits, which each instruction reads as its own types.
#ifndef GRAPHSHIFT_PTX_OPERANDS_HPP
#define GRAPHSHIFT_PTX_OPERANDS_HPP

#include "../device/shared.hpp"
#include "opcode.hpp"

namespace gs::detail::isa {

inline constexpr int most_sources = 12;

/// An operand that the assembler must know.
struct constant {
  word32 value;
};

/// Registers in braces.
template <class T, int Length> struct braced { T elements[Length]; };

/// The result `d|p`.
struct with_predicate {
  word32 value;
  bool predicate;
};

template <int Count> struct results;

/// A signed value fills a wider register with its sign.
template <class T> [[gnu::always_inline]] inline word64 to_bits(T value) {
  if constexpr (std::is_pointer_v<T> || std::is_integral_v<T> || std::is_enum_v<T>)
    return word64(value);
  else if constexpr (std::is_same_v<T, results<1>>)
    return value.bits[0];
  else
    return __builtin_bit_cast(unsigned_of<sizeof(T)>, value);
}

template <class T> [[gnu::always_inline]] inline T from_bits(word64 bits) {
  if constexpr (std::is_pointer_v<T> || std::is_integral_v<T> || std::is_enum_v<T>)
    return T(bits);
  else
    return __builtin_bit_cast(T, unsigned_of<sizeof(T)>(bits));
}

/// What an instruction wrote. It converts to the first of those.
template <int Count> struct results {
  template <class T, class = std::enable_if_t<std::is_scalar_v<T>>> operator T() const {
    return from_bits<T>(bits[0]);
  }
  word64 bits[Count];
};

/// An address in shared memory has 32 bits. Except on NVIDIA GPUs it counts from here, which keeps
/// its alignment.
template <class Unused = void> word64 shared_origin() {
  constexpr word64 alignment = 1 << 16, reach = 1 << 30;
  return (word64(&shared_storage<char, 1, constant>.get()) & -alignment) - reach;
}

template <bool IsShared> struct address {
  template <class T> T *as() const {
    if constexpr (IsShared)
      return reinterpret_cast<T *>(shared_origin<T>() + bits);
    else
      return reinterpret_cast<T *>(bits);
  }
  std::conditional_t<IsShared, word32, word64> bits;
};

template <class Op> using address_of = address<Op::has("shared", "shared::cta")>;

/// How a parameter or a result lies in registers, and how PTX spells it.
template <class T> struct one_register {
  static constexpr int count = 1;
  static constexpr char constraint = std::is_same_v<T, bool>       ? 'p'
                                     : std::is_same_v<T, constant> ? 'n'
                                     : sizeof(T) <= 2              ? 'h'
                                     : sizeof(T) == 4              ? 'r'
                                                                   : 'l';
  static constexpr const char *open = "", *close = "";
  static T read(const word64 *bits) { return from_bits<T>(*bits); }
  static void write(T value, word64 *bits) { *bits = to_bits(value); }
};

template <class T> struct operand : one_register<T> {};

template <> struct operand<void> : one_register<word32> { static constexpr int count = 0; };

template <bool IsShared> struct operand<address<IsShared>> : one_register<address<IsShared>> {
  static constexpr const char *open = "[", *close = "]";
};

template <class T, int Length> struct operand<braced<T, Length>> : one_register<T> {
  static constexpr int count = Length;
  static constexpr const char *open = "{", *close = "}";
  static braced<T, Length> read(const word64 *bits) {
    braced<T, Length> all;
    for (int i = 0; i < Length; ++i)
      all.elements[i] = from_bits<T>(bits[i]);
    return all;
  }
  static void write(braced<T, Length> all, word64 *bits) {
    for (int i = 0; i < Length; ++i)
      bits[i] = to_bits(all.elements[i]);
  }
};

template <> struct operand<with_predicate> : one_register<word32> {
  static constexpr int count = 2;
  static with_predicate read(const word64 *bits) { return {word32(bits[0]), bits[1] != 0}; }
  static void write(with_predicate both, word64 *bits) {
    bits[0] = both.value, bits[1] = both.predicate;
  }
};

} // namespace gs::detail::isa

#endif
