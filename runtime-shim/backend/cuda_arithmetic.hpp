// Gives a SPIR-V module the results of NVIDIA's hardware where C++ promises none: shifts by the
// operand's width or more, and conversions of floats that do not fit. The compiler has no option
// for the first. It marks the second as saturating, which the CPU device's library lacks for
// sub-groups of 32, and which is not quite what CUDA does.
#ifndef GRAPHSHIFT_BACKEND_CUDA_ARITHMETIC_HPP
#define GRAPHSHIFT_BACKEND_CUDA_ARITHMETIC_HPP

#include "spirv_writer.hpp"

#include <cmath>
#include <set>

namespace gs::backend::spirv {

class cuda_arithmetic : code_writer {
public:
  static void apply(indexed_module &module) { cuda_arithmetic(module).run(); }

private:
  static constexpr word saturated_conversion = 28, rounding_mode = 39;

  /// A scalar or a vector. `kind` is the instruction that declares the scalar.
  struct number_type {
    op kind{};
    word bits = 0, lanes = 1;
  };

  explicit cuda_arithmetic(indexed_module &module) : code_writer(module) {}

  void run() {
    std::set<word> replaced;
    module_.filter(part::functions, [&](instruction one) {
      const op code = one.code();
      if (code >= op::shift_right && code <= op::shift_left && may_shift_too_far(one))
        clamp_shift(one);
      else if ((code == op::float_to_signed || code == op::float_to_unsigned) && is_cast(one))
        saturate(one);
      else
        return true;
      replaced.insert(one[1]);
      return false;
    });
    // These results now come from other instructions, of which the old promises do not hold.
    if (!replaced.empty())
      module_.filter(part::annotations, [&](instruction one) {
        return one.code() != op::decorate || !replaced.count(one[0]);
      });
  }

  /// A conversion with a rounding mode was asked for by name.
  bool is_cast(instruction conversion) const {
    return module_.is_decorated(conversion[1], saturated_conversion) &&
           !module_.is_decorated(conversion[1], rounding_mode);
  }

  bool may_shift_too_far(instruction shift) const {
    const word bits = type_of(shift[1]).bits;
    const auto count = module_.definition(shift[3]);
    return (bits == 32 || bits == 64) && type_of(shift[3]).bits == bits &&
           !(count && indexed_module::is_plain_constant(count->code()));
  }

  /// All bits leave, and a signed shift leaves the sign.
  void clamp_shift(instruction shift) {
    const number_type type = type_of(shift[1]);
    const word result = shift[1], value = shift[2], count = shift[3];
    const word fits = test(op::unsigned_less, type, {count, constant(type, type.bits)});
    if (shift.code() == op::shift_right_signed) {
      const word most = constant(type, type.bits - 1);
      emit(shift.code(), type, {value, emit(op::select, type, {fits, count, most})}, result);
    } else {
      const word shifted = emit(shift.code(), type, {value, count});
      emit(op::select, type, {fits, shifted, constant(type, 0)}, result);
    }
  }

  /// A narrower type gets the low bits of a saturated int. NaN gives 0 from a float to 32 bits, and
  /// otherwise the highest bit.
  void saturate(instruction conversion) {
    const word result = conversion[1], value = conversion[2];
    const number_type wanted = type_of(result), from = type_of(value);
    if (wanted.bits > 64 || from.bits < 32) {
      emit(conversion.code(), wanted, {value}, result);
      return;
    }
    const number_type to{op::type_int, std::max<word>(wanted.bits, 32), wanted.lanes};
    const bool is_signed = conversion.code() == op::float_to_signed;
    const uint64_t top_bit = uint64_t(1) << (to.bits - 1);
    const double end = std::ldexp(1.0, to.bits - is_signed);
    const auto unless = [&](word condition, uint64_t instead, word otherwise, word id = 0) {
      return emit(op::select, to, {condition, constant(to, instead), otherwise}, id);
    };
    word converted = emit(conversion.code(), to, {value});
    converted = unless(test(op::float_less, to, {value, real(from, is_signed ? -end : 0)}),
                       is_signed ? top_bit : 0, converted);
    converted = unless(test(op::float_not_less, to, {value, real(from, end)}),
                       is_signed ? top_bit - 1 : ~uint64_t(0), converted);
    converted =
        unless(test(op::is_nan, to, {value}), from.bits == 32 && to.bits == 32 ? 0 : top_bit,
               converted, wanted.bits == to.bits ? result : 0);
    if (wanted.bits != to.bits)
      emit(op::resize_unsigned, wanted, {converted}, result);
  }

  word real(number_type type, double value) {
    uint64_t bits = 0;
    const float narrow = float(value);
    if (type.bits == 32)
      std::memcpy(&bits, &narrow, sizeof narrow);
    else
      std::memcpy(&bits, &value, sizeof value);
    return constant(type, bits);
  }

  word test(op code, number_type like, words operands) {
    return emit(code, {op::type_bool, 0, like.lanes}, std::move(operands));
  }

  word emit(op code, number_type type, words operands, word result = 0) {
    return code_writer::emit(code, id_of(type), std::move(operands), result);
  }

  number_type type_of(word value) const {
    const instruction type = *module_.definition(module_.type_of(value));
    if (type.code() != op::type_vector)
      return {type.code(), type[1]};
    const instruction lane = *module_.definition(type[1]);
    return {lane.code(), lane[1], type[2]};
  }

  word id_of(number_type type) {
    if (type.lanes > 1)
      return module_.declare(op::type_vector, {id_of({type.kind, type.bits}), type.lanes});
    if (type.kind == op::type_int)
      return integer(type.bits);
    return module_.declare(type.kind, type.kind == op::type_bool ? words() : words{type.bits});
  }

  /// The same bits in every lane.
  word constant(number_type type, uint64_t bits) {
    words operands = {id_of(type)};
    if (type.lanes > 1) {
      operands.insert(operands.end(), type.lanes, constant({type.kind, type.bits}, bits));
      return module_.declare(op::constant_composite, operands);
    }
    operands.push_back(word(bits));
    if (type.bits > 32)
      operands.push_back(word(bits >> 32));
    return module_.declare(op::constant, operands);
  }
};

} // namespace gs::backend::spirv

#endif
