// An instruction's name and modifiers, as a type.
#ifndef GRAPHSHIFT_PTX_OPCODE_HPP
#define GRAPHSHIFT_PTX_OPCODE_HPP

#include "../device/narrow_formats.hpp"

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace gs::detail::isa {

using word16 = std::uint16_t;
using word32 = std::uint32_t;
using word64 = unsigned long long;
using signed64 = long long;

/// Up to the next of `ends`. SYCL refuses `substr`, which may throw.
constexpr std::string_view word_at(std::string_view text, size_t start, const char *ends = ".") {
  const size_t end = text.find_first_of(ends, start);
  return {text.data() + start, (end == text.npos ? text.size() : end) - start};
}

template <char... Letters> struct opcode {
  static constexpr char letters[] = {Letters..., 0};
  static constexpr std::string_view text{letters, sizeof...(Letters)};
  static constexpr std::string_view name = word_at(text, 0);

  template <class... Names> static constexpr bool is(Names... names) {
    return ((name == names) || ...);
  }

  /// The modifier that is the `index`th, from 0, to pass the test.
  template <class Test> static constexpr std::string_view modifier(Test test, int index = 0) {
    for (size_t dot = name.size(); dot < text.size();) {
      const std::string_view word = word_at(text, dot + 1);
      if (test(word) && index-- == 0)
        return word;
      dot += word.size() + 1;
    }
    return {};
  }

  template <class... Words> static constexpr bool has(Words... words) {
    return !modifier([=](std::string_view word) { return ((word == words) || ...); }).empty();
  }

  /// Such as "u32" or "f16x2".
  static constexpr std::string_view type(int index = 0) {
    const auto is_type = [](std::string_view word) {
      const size_t size = word.find_first_not_of("bfstu");
      return word == "pred" || (size != 0 && size < word.size() && word[size] <= '9');
    };
    return modifier(is_type, index);
  }

  /// How many elements a vector has.
  static constexpr int length() { return has("v4", "x4") ? 4 : has("v2", "x2") ? 2 : 1; }

  static constexpr rounding mode() {
    return has("rz", "rzi")   ? rounding::rz
           : has("rp", "rpi") ? rounding::ru
           : has("rm", "rmi") ? rounding::rd
                              : rounding::rn;
  }
};

template <int Bytes>
using unsigned_of = std::conditional_t<
    Bytes == 1, unsigned char,
    std::conditional_t<Bytes == 2, word16, std::conditional_t<Bytes == 4, word32, word64>>>;

template <int Bytes, bool IsSigned>
using integer_of =
    std::conditional_t<IsSigned, std::make_signed_t<unsigned_of<Bytes>>, unsigned_of<Bytes>>;

/// Two numbers of 16 bits in one register.
template <class Number> struct packed { Number low, high; };

template <class T> inline constexpr bool is_packed = false;
template <class Number> inline constexpr bool is_packed<packed<Number>> = true;

template <class Op, int Index> constexpr auto zero_of_type() {
  constexpr std::string_view type = Op::type(Index);
  if constexpr (type == "pred") {
    return false;
  } else if constexpr (type == "f32" || type == "tf32") {
    return 0.0f;
  } else if constexpr (type == "f64") {
    return 0.0;
  } else if constexpr (type.find('f') != type.npos) {
    using number = narrow<std::conditional_t<type[0] == 'b', bfloat16_format, half_format>>;
    return std::conditional_t<type.back() == '2', packed<number>, number>();
  } else {
    constexpr int bytes = type[1] == '8' ? 1 : type[1] == '1' ? 2 : type[1] == '3' ? 4 : 8;
    return integer_of<bytes, type[0] == 's'>();
  }
}

/// The C++ type for one of the instruction's types.
template <class Op, int Index = 0> using type_of = decltype(zero_of_type<Op, Index>());

} // namespace gs::detail::isa

#endif
