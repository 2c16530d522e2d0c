// What the instructions on bits and bytes mean.
#ifndef GRAPHSHIFT_PTX_BITS_HPP
#define GRAPHSHIFT_PTX_BITS_HPP

#include "integers.hpp"

namespace gs::detail::isa {

inline word64 low_bits(word32 count) { return count >= 64 ? ~0ull : (1ull << count) - 1; }

template <class Op, class T> T logic(T a, T b) {
  constexpr bool is_and = Op::is("and") || Op::has("and"), is_or = Op::is("or") || Op::has("or");
  return T(is_and ? a & b : is_or ? a | b : a ^ b);
}

/// The selector of a plain `prmt` that does what this one does.
template <class Op> word32 byte_selector(word32 c) {
  constexpr word64 of_mode = Op::has("f4e")    ? 0x6543'5432'4321'3210
                             : Op::has("b4e")  ? 0x0123'7012'6701'5670
                             : Op::has("rc8")  ? 0x3333'2222'1111'0000
                             : Op::has("ecl")  ? 0x3333'3222'3211'3210
                             : Op::has("ecr")  ? 0x3210'2210'1110'0000
                             : Op::has("rc16") ? 0x3232'1010'3232'1010
                                               : 0;
  return of_mode == 0 ? c : word32(of_mode >> c % 4 * 16);
}

/// Of a field's position or length, the instructions on 32 bits read one byte.
template <class T> word32 field_operand(word32 x) { return sizeof(T) == 4 ? x & 0xff : x; }

template <class Op> constexpr auto bit_meaning() {
  using T = type_of<Op>;
  if constexpr (Op::is("and", "or", "xor")) {
    return [](T a, T b) { return logic<Op>(a, b); };
  } else if constexpr (Op::is("cnot") || (Op::is("not") && std::is_same_v<T, bool>)) {
    return [](T a) { return T(!a); };
  } else if constexpr (Op::is("not")) {
    return [](T a) { return T(~a); };
  } else if constexpr (Op::is("shl")) {
    return [](T a, word32 count) { return T(count < width<T> ? word64(a) << count : 0); };
  } else if constexpr (Op::is("shr")) {
    return [](T a, word32 count) {
      return T(count < width<T> ? a >> count : a >> (width<T> - 1) >> 1);
    };
  } else if constexpr (Op::is("shf")) {
    return [](word32 low, word32 high, word32 count) {
      constexpr bool wraps = Op::has("wrap"), is_left = Op::has("l");
      count = wraps ? count % 32 : count;
      return is_left ? gs::funnelshift_lc(low, high, count) : gs::funnelshift_rc(low, high, count);
    };
  } else if constexpr (Op::is("popc")) {
    return [](T a) { return word32(gs::popcll(a)); };
  } else if constexpr (Op::is("clz")) {
    return [](T a) { return word32(__builtin_clzg(a, int(width<T>))); };
  } else if constexpr (Op::is("brev")) {
    return [](T a) { return T(gs::brevll(a) >> (64 - width<T>)); };
  } else if constexpr (Op::is("bfind")) {
    return [](T a) {
      constexpr bool as_shift = Op::has("shiftamt");
      const word32 position =
          63 - gs::clzll(std::is_signed_v<T> && signed64(a) < 0 ? ~word64(a) : word64(a));
      return as_shift && position != ~0u ? width<T> - 1 - position : position;
    };
  } else if constexpr (Op::is("bfe")) {
    return [](T a, word32 start, word32 length) {
      start = field_operand<T>(start), length = field_operand<T>(length);
      const word64 rest = word64(start < width<T> ? a >> start : a >> (width<T> - 1) >> 1);
      const word64 mask = low_bits(length);
      const bool is_negative = std::is_signed_v<T> && (rest & (mask ^ mask >> 1)) != 0;
      return T(is_negative ? rest | ~mask : rest & mask);
    };
  } else if constexpr (Op::is("bfi")) {
    return [](T field, T into, word32 start, word32 length) {
      start = field_operand<T>(start), length = field_operand<T>(length);
      if (start >= width<T>)
        return into;
      const word64 mask = low_bits(length) << start;
      return T((into & ~mask) | (word64(field) << start & mask));
    };
  } else if constexpr (Op::is("bmsk")) {
    return [](word32 start, word32 length) {
      if constexpr (Op::has("wrap"))
        start %= 32, length %= 32;
      return start < 32 ? word32(low_bits(length) << start) : 0;
    };
  } else if constexpr (Op::is("szext")) {
    return [](T a, word32 length) {
      if constexpr (Op::has("wrap"))
        length %= 32;
      return length == 0    ? T(0)
             : length >= 32 ? a
                            : T(T(word32(a) << (32 - length)) >> (32 - length));
    };
  } else if constexpr (Op::is("lop3")) {
    return [](word32 a, word32 b, word32 c, constant table) {
      word32 result = 0;
#pragma unroll
      for (int row = 0; row < 8; ++row)
        if (table.value >> row & 1)
          result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
      return result;
    };
  } else if constexpr (Op::is("prmt")) {
    return [](word32 a, word32 b, word32 c) {
      const word32 selector = byte_selector<Op>(c), bytes = gs::byte_perm(a, b, selector & 0x7777);
      word32 as_signs = 0;
      for (int i = 0; i < 4; ++i)
        as_signs |= (selector >> (4 * i + 3) & 1) * 0xff << 8 * i;
      return (bytes & ~as_signs) | ((bytes >> 7 & 0x01010101) * 0xff & as_signs);
    };
  } else if constexpr (Op::is("pack", "unpack")) {
    // These stand for `mov` with a vector.
    using parts = braced<unsigned_of<sizeof(T) / Op::length()>, Op::length()>;
    if constexpr (Op::is("pack"))
      return [](parts all) { return __builtin_bit_cast(T, all); };
    else
      return [](T whole) { return __builtin_bit_cast(parts, whole); };
  }
}

} // namespace gs::detail::isa

#endif
