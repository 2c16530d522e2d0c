// Adds instructions to the end of a SPIR-V module's functions.
#ifndef GRAPHSHIFT_BACKEND_SPIRV_WRITER_HPP
#define GRAPHSHIFT_BACKEND_SPIRV_WRITER_HPP

#include "spirv_module.hpp"

namespace gs::backend::spirv {

class code_writer {
protected:
  using part = indexed_module::section;

  explicit code_writer(indexed_module &module) : module_(module) {}

  word integer(word bits) { return module_.declare(op::type_int, {bits, 0}); }
  word number(word value) { return module_.declare(op::constant, {integer(32), value}); }
  word pointer_to(word type, word memory) {
    return module_.declare(op::type_pointer, {memory, type});
  }
  bool is_void(word type) const { return module_.definition(type)->code() == op::type_void; }

  void write(op code, const words &operands = {}) { module_.add(part::functions, code, operands); }

  /// Returns the result, which is a new id unless one is given.
  word emit(op code, word type, words operands = {}, word result = 0) {
    operands.insert(operands.begin(), {type, result ? result : module_.new_id()});
    write(code, operands);
    return operands[1];
  }

  void leave_with_zeros(word result_type) {
    if (is_void(result_type))
      write(op::leave);
    else
      write(op::leave_with, {module_.declare(op::constant_null, {result_type})});
  }

  word as(word type, word value) {
    return module_.type_of(value) == type ? value : emit(op::bitcast, type, {value});
  }

  indexed_module &module_;
};

} // namespace gs::backend::spirv

#endif
