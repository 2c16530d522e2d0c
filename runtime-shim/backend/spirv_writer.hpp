// Adds instructions to the end of a SPIR-V module's functions.
#ifndef GRAPHSHIFT_BACKEND_SPIRV_WRITER_HPP
#define GRAPHSHIFT_BACKEND_SPIRV_WRITER_HPP

#include "spirv_linking.hpp"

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

  /// Returns the result.
  word emit(op code, word type, words operands = {}) {
    operands.insert(operands.begin(), {type, module_.new_id()});
    write(code, operands);
    return operands[1];
  }

  word as(word type, word value) {
    return module_.type_of(value) == type ? value : emit(op::bitcast, type, {value});
  }

  /// Ends the block with a failed assertion, which ends the process.
  void stop(std::string_view reason, word result_type) {
    constexpr word global_memory = 5, any_memory = 8, bytes = 39, generic_pointers = 38;
    module_.allow(bytes), module_.allow(generic_pointers);
    const word byte = integer(8), text_type = pointer_to(byte, any_memory);
    const auto text = [&](std::string_view letters) {
      words all = {module_.declare(op::type_array, {byte, number(word(letters.size() + 1))})};
      for (const char letter : std::string(letters) + '\0')
        all.push_back(module_.declare(op::constant, {byte, word(letter)}));
      const word variable = module_.new_id();
      module_.add(part::globals, op::variable,
                  {pointer_to(all[0], global_memory), variable, global_memory,
                   module_.declare(op::constant_composite, all)});
      return emit(op::to_generic, text_type, {as(pointer_to(byte, global_memory), variable)});
    };
    words call = {module_.named(handler), text(reason), text("graphshift"), number(0),
                  text("a kernel")};
    call.insert(call.end(), 6, module_.declare(op::constant, {integer(64), 0, 0}));
    emit(op::call, module_.declare(op::type_void, {}), call);
    if (is_void(result_type))
      write(op::leave);
    else
      write(op::leave_with, {emit(op::undefined, result_type)});
  }

  /// Must come before any function that stops, and lie in none.
  void declare_stop() {
    constexpr word any_memory = 8, imported = 1;
    if (module_.named(handler))
      return;
    const word text = pointer_to(integer(8), any_memory), id = module_.new_id();
    words types = {module_.declare(op::type_void, {}), text, text, integer(32), text};
    types.insert(types.end(), 6, integer(64));
    words linkage = text_operands(handler);
    linkage.insert(linkage.begin(), {id, indexed_module::linkage});
    linkage.push_back(imported);
    module_.add(part::annotations, op::decorate, linkage);
    write(op::function, {types[0], id, 0, module_.declare(op::type_function, types)});
    for (size_t at = 1; at != types.size(); ++at)
      emit(op::parameter, types[at]);
    write(op::function_end);
  }

  indexed_module &module_;

private:
  /// The driver's own, as in device/stop.hpp.
  static constexpr std::string_view handler = "__devicelib_assert_fail";
};

} // namespace gs::backend::spirv

#endif
