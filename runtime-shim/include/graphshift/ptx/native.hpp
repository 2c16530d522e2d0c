// On NVIDIA GPUs: the instruction itself, spelled from its opcode and the types of its operands.
#ifndef GRAPHSHIFT_PTX_NATIVE_HPP
#define GRAPHSHIFT_PTX_NATIVE_HPP

#include "operands.hpp"

#ifdef GS_DETAIL_PTX

namespace gs::detail::isa {

/// An `asm` cannot expand a pack, so each has this many operands, and its text names some.
inline constexpr int most_results = 8, most_operands = most_results + most_sources;

/// What `asm` takes in place of a string literal.
struct asm_text {
  constexpr const char *data() const { return letters; }
  constexpr size_t size() const { return length; }
  constexpr asm_text &operator<<(char letter) { return letters[length++] = letter, *this; }
  constexpr asm_text &operator<<(int number) {
    return (number < 10 ? *this : *this << number / 10) << char('0' + number % 10);
  }
  constexpr asm_text &operator<<(std::string_view text) {
    for (const char letter : text)
      *this << letter;
    return *this;
  }
  char letters[320] = {};
  size_t length = 0;
};

struct spelling {
  /// No constraint stands for a predicate, so one passes through a register.
  template <class T> constexpr void add(int &at) {
    using shape = operand<T>;
    constexpr bool is_pair = std::is_same_v<T, with_predicate>;
    if (shape::count != 0)
      operands << (operands.size() == 0 ? " " : ", ") << shape::open;
    for (int i = 0; i < shape::count; ++i, ++at) {
      const bool is_predicate = shape::constraint == 'p' || (is_pair && i == 1);
      constraints[at] = is_predicate ? 'r' : shape::constraint;
      operands << (i == 0 ? "" : is_pair ? "|" : ", ") << (is_predicate ? "p" : "%") << at;
      if (is_predicate)
        before << ".reg .pred p" << at << "; ";
      if (is_predicate && at < most_results)
        after << " selp.u32 %" << at << ", 1, 0, p" << at << ';';
      else if (is_predicate)
        before << "setp.ne.u32 p" << at << ", %" << at << ", 0; ";
    }
    operands << shape::close;
  }
  asm_text before, operands, after;
  char constraints[most_operands + 1] = "rrrrrrrrnnnnnnnnnnnn";
};

template <class Op, class Result, class... Parameters> struct native {
  static constexpr spelling parts = [] {
    spelling parts;
    int result = 0, source = most_results;
    parts.add<Result>(result);
    (parts.add<Parameters>(source), ...);
    return parts;
  }();

  static constexpr asm_text text = [] {
    const auto all = [](const asm_text &part) {
      return std::string_view(part.data(), part.size());
    };
    asm_text text;
    if (Op::text[0] == '%')
      return text << "mov.u32 %0, %" << Op::text << ';';
    return text << "{ " << all(parts.before) << Op::text << all(parts.operands) << ';'
                << all(parts.after) << " }";
  }();

  template <int At>
  using word = unsigned_of<parts.constraints[At] == 'h'   ? 2
                           : parts.constraints[At] == 'l' ? 8
                                                          : 4>;

  static constexpr asm_text constraint(int at) {
    return at < most_results ? asm_text() << '=' << parts.constraints[0]
                             : asm_text() << parts.constraints[at];
  }

  /// `sources` has room for all operands, and ends with zeros.
  template <bool IsVolatile, bool UsesMemory>
  [[gnu::always_inline]] static Result run(const word64 *sources) {
    // An instruction's results all have one size.
    word<0> written[most_results];
#define GS_DETAIL_OUT(at) (constraint(at))(written[at])
#define GS_DETAIL_IN(at) (constraint(at))(word<at>(sources[(at)-most_results]))
#define GS_DETAIL_FOUR(each, at) each(at), each(at + 1), each(at + 2), each(at + 3)
#define GS_DETAIL_OPERANDS                                                                         \
  (text)                                                                                           \
      : GS_DETAIL_FOUR(GS_DETAIL_OUT, 0), GS_DETAIL_FOUR(GS_DETAIL_OUT, 4)                         \
      : GS_DETAIL_FOUR(GS_DETAIL_IN, 8), GS_DETAIL_FOUR(GS_DETAIL_IN, 12),                         \
        GS_DETAIL_FOUR(GS_DETAIL_IN, 16)
    if constexpr (UsesMemory)
      asm volatile(GS_DETAIL_OPERANDS : "memory");
    else if constexpr (IsVolatile)
      asm volatile(GS_DETAIL_OPERANDS);
    else
      asm(GS_DETAIL_OPERANDS);
#undef GS_DETAIL_OPERANDS
#undef GS_DETAIL_FOUR
#undef GS_DETAIL_IN
#undef GS_DETAIL_OUT
    if constexpr (!std::is_void_v<Result>) {
      word64 bits[operand<Result>::count];
      for (int i = 0; i < operand<Result>::count; ++i)
        bits[i] = written[i];
      return operand<Result>::read(bits);
    }
  }
};

} // namespace gs::detail::isa

#endif

#endif
