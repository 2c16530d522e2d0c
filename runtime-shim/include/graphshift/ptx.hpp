// Inline PTX as calls, such as `gs::ptx("bfe.u32"_ptx, word, 4, 7)`. On NVIDIA GPUs a call is that
// instruction. Elsewhere it is a lambda from ptx/, whose parameters also tell the operands' types.
#ifndef GRAPHSHIFT_PTX_HPP
#define GRAPHSHIFT_PTX_HPP

#include "device.hpp"

#include "device/hide_macros.inc"
#pragma push_macro("u16")
#undef word16
#pragma push_macro("u32")
#undef word32
#pragma push_macro("u64")
#undef word64
#pragma push_macro("s64")
#undef signed64

#include "ptx/conversions.hpp"
#include "ptx/memory.hpp"
#include "ptx/native.hpp"
#include "ptx/warps.hpp"

#include <tuple>

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgnu-string-literal-operator-template"
template <class Letter, Letter... Letters> constexpr auto operator""_ptx() {
  return gs::detail::isa::opcode<Letters...>();
}
#pragma clang diagnostic pop

namespace gs {
namespace detail::isa {

/// For an instruction whose result depends on its sources alone.
template <class Op> constexpr auto pure_meaning() {
  if constexpr (Op::is("cvta"))
    return address_meaning<Op>();
  else if constexpr (Op::is("cvt"))
    return conversion_meaning<Op>();
  else if constexpr (Op::is("setp", "set", "selp", "slct", "testp"))
    return comparison_meaning<Op>();
  else if constexpr (!std::is_integral_v<type_of<Op>>)
    return real_meaning<Op>();
  else if constexpr (!std::is_void_v<decltype(bit_meaning<Op>())>)
    return bit_meaning<Op>();
  else
    return integer_meaning<Op>();
}

enum class effect { none, ordered, memory };

template <class Op, effect Effect, class Meaning, class = decltype(&Meaning::operator())>
struct instruction;

template <class Op, effect Effect, class Meaning, class Result, class... Parameters>
struct instruction<Op, Effect, Meaning, Result (Meaning::*)(Parameters...) const> {
  [[gnu::always_inline]] static Result evaluate(Meaning meaning, const word64 *sources) {
#ifdef GS_DETAIL_PTX
    if constexpr (!Op::is("pack", "unpack"))
      return native<Op, Result, Parameters...>::template run<Effect != effect::none,
                                                             Effect == effect::memory>(sources);
#endif
    // Braces evaluate in order.
    const std::tuple<Parameters...> arguments{operand<Parameters>::read(
        (sources += operand<Parameters>::count) - operand<Parameters>::count)...};
    return std::apply(meaning, arguments);
  }

  template <class... Sources>
  [[gnu::always_inline]] static auto run(Meaning meaning, Sources... sources) {
    static_assert(sizeof...(Sources) == (0 + ... + operand<Parameters>::count),
                  "the instruction takes another number of operands");
    const word64 bits[most_sources] = {to_bits(sources)...};
    if constexpr (std::is_void_v<Result>) {
      evaluate(meaning, bits);
    } else {
      results<operand<Result>::count> written;
      operand<Result>::write(evaluate(meaning, bits), written.bits);
      return written;
    }
  }
};

template <class Op, effect Effect, class Meaning, class... Sources>
[[gnu::always_inline]] inline auto run(Meaning meaning, Sources... sources) {
  return instruction<Op, Effect, Meaning>::run(meaning, sources...);
}

template <class... Places> struct result_places {
  void operator=(const results<sizeof...(Places)> &written) {
    const word64 *next = written.bits;
    std::apply([&](auto &...place) { ((place = results<1>{{*next++}}), ...); }, places);
  }
  std::tuple<Places &...> places;
};

} // namespace detail::isa

/// Takes the bits of any number or pointer, and gives them to any.
class ptx_register {
public:
  ptx_register() = default;
  template <class T> ptx_register(T value) : bits_(detail::isa::to_bits(value)) {}
  /// A shuffle also gives a predicate.
  ptx_register(detail::isa::results<2> both) : bits_(both.bits[0]) {}

  template <class T, class = std::enable_if_t<std::is_scalar_v<T>>> operator T() const {
    return detail::isa::from_bits<T>(bits_);
  }

private:
  detail::isa::word64 bits_ = 0;
};

/// Runs an instruction on the bits of its sources, with those of a vector one by one.
template <class Op, class... Sources>
[[gnu::always_inline]] inline auto ptx(Op, Sources... sources) {
  namespace isa = detail::isa;
  using isa::effect;
  if constexpr (!std::is_void_v<decltype(isa::memory_meaning<Op, sizeof...(Sources)>())>)
    return isa::run<Op, effect::memory>(isa::memory_meaning<Op, sizeof...(Sources)>(), sources...);
  else if constexpr (!std::is_void_v<decltype(isa::carry_meaning<Op>())>)
    return isa::run<Op, effect::ordered>(isa::carry_meaning<Op>(), sources...);
  else
    return isa::run<Op, effect::none>(isa::pure_meaning<Op>(), sources...);
}

/// The same for an instruction or a special register that needs `gs::warps`.
template <class Op, class... Sources>
[[gnu::always_inline]] inline auto ptx_warp(Op, Sources... sources) {
  using detail::isa::effect;
  constexpr effect kind = Op::is("ldmatrix") ? effect::memory : effect::ordered;
  return detail::isa::run<Op, kind>(detail::isa::warp_meaning<Op>(), sources...);
}

/// Stands before `=` for an instruction with several results.
template <class... Places> auto ptx_results(Places &&...places) {
  return detail::isa::result_places<std::remove_reference_t<Places>...>{{places...}};
}

/// `[base+bytes]`
template <class Base, class Bytes> ptx_register ptx_offset(Base base, Bytes bytes) {
  return detail::isa::to_bits(base) + detail::isa::to_bits(bytes);
}

template <class = void> size_t cvta_generic_to_shared(const volatile void *pointer) {
  return ptx("cvta.to.shared.u64"_ptx, pointer);
}
template <class = void> void *cvta_shared_to_generic(size_t address) {
  return ptx("cvta.shared.u64"_ptx, address);
}
inline size_t cvta_generic_to_global(const volatile void *pointer) { return size_t(pointer); }
inline void *cvta_global_to_generic(size_t address) { return reinterpret_cast<void *>(address); }

} // namespace gs

#pragma pop_macro("u16")
#pragma pop_macro("u32")
#pragma pop_macro("u64")
#pragma pop_macro("s64")
#include "device/restore_macros.inc"

#endif
