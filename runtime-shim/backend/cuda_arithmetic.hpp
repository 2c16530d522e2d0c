// Gives a SPIR-V module the results of NVIDIA's hardware where C++ promises none: shifts by the
// operand's width or more, and conversions of floats that do not fit. The compiler has no option
// for the first. It marks the second as saturating, which the CPU device's library lacks for
// sub-groups of 32, and which is not quite what CUDA does.
#ifndef GRAPHSHIFT_BACKEND_CUDA_ARITHMETIC_HPP
#define GRAPHSHIFT_BACKEND_CUDA_ARITHMETIC_HPP

#include "spirv_module.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

namespace gs::backend::spirv {

class cuda_arithmetic {
public:
  /// The module with CUDA's results, or nothing if it needs no change or is not SPIR-V.
  static std::optional<std::vector<char>> apply(std::string_view bytes) {
    cuda_arithmetic pass(bytes);
    pass.run();
    return pass.module_.is_changed() ? std::optional(pass.module_.bytes()) : std::nullopt;
  }

private:
  static constexpr word saturated_conversion = 28, rounding_mode = 39;

  explicit cuda_arithmetic(std::string_view bytes) : module_(bytes) {}

  void run() {
    std::set<word> saturating, replaced;
    for (const instruction one : module_.instructions()) {
      if (one.code() == op::decorate && one[1] == saturated_conversion)
        saturating.insert(one[0]);
    }
    // A conversion with a rounding mode was asked for by name, and is no cast.
    for (const instruction one : module_.instructions()) {
      if (one.code() == op::decorate && one[1] == rounding_mode)
        saturating.erase(one[0]);
    }
    for (const instruction one : module_.instructions()) {
      const op code = one.code();
      if (code >= op::shift_right && code <= op::shift_left && may_shift_too_far(one))
        clamp_shift(one);
      else if ((code == op::float_to_signed || code == op::float_to_unsigned) &&
               saturating.count(one[1]))
        saturate(one);
      else
        continue;
      module_.replace(one, std::move(code_));
      code_.clear();
      replaced.insert(one[1]);
    }
    // These results now come from other instructions, of which the old promises do not hold.
    for (const instruction one : module_.instructions()) {
      if (one.code() == op::decorate && replaced.count(one[0]))
        module_.replace(one, {});
    }
  }

  bool may_shift_too_far(instruction shift) const {
    const word bits = module_.type_of(shift[0]).bits;
    return (bits == 32 || bits == 64) && !module_.is_constant(shift[3]) &&
           module_.type_of(shift[3]).bits == bits;
  }

  /// All bits leave, and a signed shift leaves the sign.
  void clamp_shift(instruction shift) {
    const number_type type = module_.type_of(shift[0]);
    const word result = shift[1], value = shift[2], count = shift[3];
    const word fits = test(op::unsigned_less, type, {count, module_.constant(type, type.bits)});
    if (shift.code() == op::shift_right_signed) {
      const word most = module_.constant(type, type.bits - 1);
      emit(shift.code(), type, {value, emit(op::select, type, {fits, count, most})}, result);
    } else {
      const word shifted = emit(shift.code(), type, {value, count});
      emit(op::select, type, {fits, shifted, module_.constant(type, 0)}, result);
    }
  }

  /// A narrower type gets the low bits of a saturated int. NaN gives 0 from a float to 32 bits, and
  /// otherwise the highest bit.
  void saturate(instruction conversion) {
    const word result = conversion[1], value = conversion[2];
    const number_type wanted = module_.type_of(conversion[0]), from = module_.type_of(value);
    if (wanted.bits > 64 || from.bits < 32) {
      emit(conversion.code(), wanted, {value}, result);
      return;
    }
    const number_type to{op::type_int, std::max<word>(wanted.bits, 32), wanted.lanes};
    const bool is_signed = conversion.code() == op::float_to_signed;
    const uint64_t top_bit = uint64_t(1) << (to.bits - 1);
    const double end = std::ldexp(1.0, to.bits - is_signed);
    const auto unless = [&](word condition, uint64_t instead, word otherwise, word id = 0) {
      return emit(op::select, to, {condition, module_.constant(to, instead), otherwise}, id);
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
    return module_.constant(type, bits);
  }

  word test(op code, number_type like, words operands) {
    return emit(code, {op::type_bool, 0, like.lanes}, std::move(operands));
  }

  word emit(op code, number_type type, words operands, word result = 0) {
    result = result ? result : module_.new_id();
    operands.insert(operands.begin(), {module_.type(type), result});
    append(code_, code, operands);
    return result;
  }

  module_editor module_;
  /// What takes the place of the current instruction.
  words code_;
};

} // namespace gs::backend::spirv

#endif
