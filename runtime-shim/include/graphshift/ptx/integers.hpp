// What the instructions of integer arithmetic mean. Each function gives a lambda, or nothing.
#ifndef GRAPHSHIFT_PTX_INTEGERS_HPP
#define GRAPHSHIFT_PTX_INTEGERS_HPP

#include "../device/integer.hpp"
#include "operands.hpp"

#include <limits>

namespace gs::detail::isa {

template <class T> inline constexpr word32 width = 8 * sizeof(T);

template <class To, class From> To clamped(From x) {
  using limits = std::numeric_limits<To>;
  if (std::is_signed_v<From> && signed64(x) < 0)
    return signed64(x) < signed64(limits::min()) ? limits::min() : To(x);
  return word64(x) > word64(limits::max()) ? limits::max() : To(x);
}

template <class Op, class T> T half_of_product(T a, T b) {
  if constexpr (Op::is("mul24", "mad24")) {
    const auto cut = [](T x) { return signed64(T(word32(x) << 8) >> 8); };
    return T(cut(a) * cut(b) >> (Op::has("hi") ? 16 : 0));
  } else if constexpr (!Op::has("hi")) {
    return T(word64(a) * word64(b));
  } else if constexpr (sizeof(T) < 8) {
    return T(word64(a) * word64(b) >> width<T>);
  } else {
    return std::is_signed_v<T> ? T(gs::mul64hi(a, b)) : T(gs::umul64hi(a, b));
  }
}

/// A thread's carry flag lasts from one statement or function to the next, so it lies in memory.
template <class Unused> bool &carry_flag() {
  constexpr unsigned largest_block = 1024;
  return shared_storage<bool[largest_block], 1, with_predicate>.get()[item().get_local_linear_id()];
}

/// As in the hardware, a subtraction adds the complement, and its flag is set if it did not borrow.
template <class Op, class T> T add_with_carry(T first, T second) {
  using word = std::make_unsigned_t<T>;
  constexpr bool subtracts = Op::is("sub", "subc"), reads = Op::is("addc", "subc", "madc");
  const word a = first, part = a + word(subtracts ? ~second : second);
  const word sum = part + (reads ? carry_flag<Op>() : subtracts);
  if constexpr (Op::has("cc"))
    carry_flag<Op>() = part < a || sum < part;
  return T(sum);
}

template <class Op> constexpr auto carry_meaning() {
  if constexpr (Op::has("cc") || Op::is("addc", "subc", "madc")) {
    using T = type_of<Op>;
    if constexpr (Op::is("mad", "madc"))
      return [](T a, T b, T c) { return add_with_carry<Op>(half_of_product<Op>(a, b), c); };
    else
      return [](T a, T b) { return add_with_carry<Op>(a, b); };
  }
}

/// The `index`th part of a word, with the sign that `Whole` has.
template <class Whole, int Bytes> int part_of(word32 word, int index) {
  return integer_of<Bytes, std::is_signed_v<Whole>>(word >> 8 * Bytes * index);
}

template <class Op> signed64 video_operation(signed64 a, signed64 b) {
  constexpr std::string_view name = word_at(Op::name, 0, "24");
  if constexpr (name == "vshl" || name == "vshr") {
    const signed64 count = Op::has("wrap") ? b % 32 : b < 32 ? b : 32;
    return name == "vshl" ? signed64(word64(a) << count) : a >> count;
  } else if constexpr (name == "vadd" || name == "vsub") {
    return name == "vadd" ? a + b : a - b;
  } else if constexpr (name == "vmin" || name == "vmax") {
    return (a < b) == (name == "vmin") ? a : b;
  } else if constexpr (name == "vavrg") {
    return (a + b + (a + b >= 0)) >> 1;
  } else {
    return a < b ? b - a : a - b;
  }
}

template <class Op> constexpr auto video_meaning() {
  using First = type_of<Op, 1>;
  using Second = type_of<Op, 2>;
  if constexpr (Op::name.back() == '2' || Op::name.back() == '4')
    return [](word32 a, word32 b, word32 c) {
      constexpr int bytes = Op::name.back() == '2' ? 2 : 1;
      constexpr bool sums = Op::has("add"), saturates = Op::has("sat");
      using part = integer_of<bytes, std::is_signed_v<type_of<Op>>>;
      word32 result = sums ? c : 0;
      for (int i = 0; i < 4 / bytes; ++i) {
        const signed64 x =
            video_operation<Op>(part_of<First, bytes>(a, i), part_of<Second, bytes>(b, i));
        result += sums ? word32(x)
                       : word32(unsigned_of<bytes>(saturates ? clamped<part>(x) : x))
                             << 8 * bytes * i;
      }
      return result;
    };
  else if constexpr (Op::has("add"))
    return [](First a, Second b, word32 c) { return word32(video_operation<Op>(a, b)) + c; };
  else if constexpr (Op::has("min") || Op::has("max"))
    return [](First a, Second b, type_of<Op> c) {
      constexpr bool is_least = Op::has("min");
      const signed64 first = video_operation<Op>(a, b);
      return word32((first < c) == is_least ? first : c);
    };
  else
    return [](First a, Second b) {
      constexpr bool saturates = Op::has("sat");
      const signed64 exact = video_operation<Op>(a, b);
      return word32(saturates ? clamped<type_of<Op>>(exact) : exact);
    };
}

template <class Op> constexpr auto integer_meaning() {
  using T = type_of<Op>;
  if constexpr (Op::is("add", "sub")) {
    return [](T a, T b) {
      constexpr bool adds = Op::is("add"), saturates = Op::has("sat");
      const word64 exact = adds ? word64(a) + word64(b) : word64(a) - word64(b);
      return saturates ? clamped<T>(signed64(exact)) : T(exact);
    };
  } else if constexpr (Op::has("wide")) {
    using wide = integer_of<2 * sizeof(T), std::is_signed_v<T>>;
    if constexpr (Op::is("mul"))
      return [](T a, T b) { return wide(word64(a) * word64(b)); };
    else
      return [](T a, T b, wide c) { return wide(word64(a) * word64(b) + word64(c)); };
  } else if constexpr (Op::is("mul", "mul24")) {
    return [](T a, T b) { return half_of_product<Op>(a, b); };
  } else if constexpr (Op::is("mad", "mad24")) {
    return [](T a, T b, T c) { return T(word64(half_of_product<Op>(a, b)) + word64(c)); };
  } else if constexpr (Op::is("div", "rem")) {
    // A CPU would trap where a GPU gives these.
    return [](T a, T b) {
      constexpr bool divides = Op::is("div");
      if (b == 0)
        return T(-1);
      if (std::is_signed_v<T> && b == T(-1))
        return T(divides ? -word64(a) : 0);
      return T(divides ? a / b : a % b);
    };
  } else if constexpr (Op::is("min", "max")) {
    return [](T a, T b) {
      constexpr bool is_least = Op::is("min"), rectifies = Op::has("relu");
      const T chosen = (a < b) == is_least ? a : b;
      return rectifies && signed64(chosen) < 0 ? T(0) : chosen;
    };
  } else if constexpr (Op::is("abs")) {
    return [](T a) { return T(a < 0 ? -word64(a) : word64(a)); };
  } else if constexpr (Op::is("neg")) {
    return [](T a) { return T(-word64(a)); };
  } else if constexpr (Op::is("sad")) {
    return [](T a, T b, T c) {
      return T(word64(c) + (a < b ? word64(b) - word64(a) : word64(a) - word64(b)));
    };
  } else if constexpr (Op::is("dp4a", "dp2a")) {
    return [](word32 a, word32 b, word32 sum) {
      constexpr int bytes = Op::is("dp4a") ? 1 : 2, first = Op::has("hi") ? 2 : 0;
      for (int i = 0; i < 4 / bytes; ++i)
        sum += part_of<T, bytes>(a, i) * part_of<type_of<Op, 1>, 1>(b, first + i);
      return sum;
    };
  } else if constexpr (Op::name[0] == 'v') {
    return video_meaning<Op>();
  }
}

} // namespace gs::detail::isa

#endif
