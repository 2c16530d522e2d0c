// Lets a rewritten SPIR-V module fail its kernel at a call that cannot be made, through the log of
// device/failures.hpp.
#ifndef GRAPHSHIFT_BACKEND_FAILED_CALLS_HPP
#define GRAPHSHIFT_BACKEND_FAILED_CALLS_HPP

#include "../include/graphshift/failure_log.hpp"
#include "spirv_writer.hpp"

#include <cstddef>

namespace gs::backend {

using gs::detail::call_failure;

/// The variable of device/failures.hpp.
inline constexpr std::string_view failure_channel_name = "_ZN11gs_failures7channelE";

inline const char *reason_for(call_failure failure) {
  switch (failure) {
  case call_failure::no_such_function:
    return "a kernel called through a pointer that is no device function of that type or comes "
           "from device code that was linked apart, or a virtual function that lacks GS_EXTERNAL";
  case call_failure::stack_is_full:
    return "a kernel's recursion overflowed its stack: raise cudaLimitStackSize before the "
           "kernel's first launch";
  default:
    return "a kernel's recursion reaches a barrier or a warp operation, which only NVIDIA's GPUs "
           "allow: use a loop";
  }
}

namespace spirv {

class failed_calls : code_writer {
public:
  /// Only a program with migrated kernels `has_log`. Others end at a failure.
  failed_calls(indexed_module &module, bool has_log) : code_writer(module), has_log_(has_log) {}

  /// Must come before any function that fails, and lie in none.
  void prepare() {
    if (!reporter_)
      write_reporter(abort_function());
  }

  /// Ends the block. The thread goes on, with a result of zeros.
  void fail(call_failure failure, word result_type) {
    emit(op::call, nothing(), {reporter_, number(word(failure)), text(reason_for(failure))});
    leave_with_zeros(result_type);
  }

private:
  static constexpr word global_memory = 5, any_memory = 8;

  word nothing() { return module_.declare(op::type_void, {}); }
  word global(word type) { return pointer_to(type, global_memory); }
  word text_type() { return pointer_to(integer(8), any_memory); }
  word wide_number(word value) { return module_.declare(op::constant, {integer(64), value, 0}); }

  word text(std::string_view letters) {
    const word byte = integer(8);
    words all = {module_.declare(op::type_array, {byte, number(word(letters.size() + 1))})};
    for (const char letter : std::string(letters) + '\0')
      all.push_back(module_.declare(op::constant, {byte, word(letter)}));
    const word variable = module_.new_id();
    module_.add(
        part::globals, op::variable,
        {global(all[0]), variable, global_memory, module_.declare(op::constant_composite, all)});
    return emit(op::to_generic, text_type(), {as(global(byte), variable)});
  }

  word with_linkage(std::string_view name, word kind) {
    words linkage = text_operands(name);
    linkage.insert(linkage.begin(), {module_.new_id(), indexed_module::linkage});
    linkage.push_back(kind);
    module_.add(part::annotations, op::decorate, linkage);
    return linkage[0];
  }

  /// The driver's own, as in device/stop.hpp.
  word abort_function() {
    constexpr std::string_view name = "__devicelib_assert_fail";
    constexpr word imported = 1, bytes = 39, generic_pointers = 38;
    module_.allow(bytes), module_.allow(generic_pointers);
    if (const word known = module_.named(name))
      return known;
    words types = {nothing(), text_type(), text_type(), integer(32), text_type()};
    types.insert(types.end(), 6, integer(64));
    const word id = emit(op::function, nothing(), {0, module_.declare(op::type_function, types)},
                         with_linkage(name, imported));
    for (size_t at = 1; at != types.size(); ++at)
      emit(op::parameter, types[at]);
    write(op::function_end);
    return id;
  }

  /// As the compiler declares a device variable: it holds the address of its value.
  word channel_variable() {
    constexpr word exported = 0, may_have_host_access = 6146, host_access = 6147, read_write = 2;
    if (const word known = module_.named(failure_channel_name))
      return known;
    module_.allow(may_have_host_access), module_.allow("SPV_INTEL_global_variable_decorations");
    const word id = with_linkage(failure_channel_name, exported);
    words access = text_operands(failure_channel_name);
    access.insert(access.begin(), {id, host_access, read_write});
    module_.add(part::annotations, op::decorate, access);
    const word type = module_.declare(op::type_struct, {global(integer(8))});
    module_.add(part::globals, op::variable,
                {global(type), id, global_memory, module_.declare(op::constant_null, {type})});
    return id;
  }

  word member(word type, word record, size_t offset) {
    const word address = emit(op::add, integer(64), {record, wide_number(word(offset))});
    return emit(op::number_to_pointer, global(type), {address});
  }

  /// What `note_failure` does for a trap.
  void write_reporter(word abort) {
    using channel = gs::detail::failure_channel;
    constexpr word never_inline = 2, device_scope = 1, relaxed = 0;
    const word narrow = integer(32), wide = integer(64);
    reporter_ =
        emit(op::function, nothing(),
             {never_inline, module_.declare(op::type_function, {nothing(), narrow, text_type()})});
    const word failure = emit(op::parameter, narrow), reason = emit(op::parameter, text_type());
    write(op::label, {module_.new_id()});
    if (has_log_) {
      const word record = emit(op::load, wide, {as(global(wide), channel_variable())});
      const word log = emit(op::load, wide, {member(wide, record, offsetof(channel, log))});
      const word earlier = emit(op::atomic_add, narrow,
                                {member(narrow, record, offsetof(channel, failures)),
                                 number(device_scope), number(relaxed), number(1)});
      const word lacks_log =
          emit(op::equal, module_.declare(op::type_bool, {}), {log, wide_number(0)});
      const word first = module_.new_id(), later = module_.new_id(), last = module_.new_id();
      write(op::choose, {emit(op::select, narrow, {lacks_log, number(channel::most), earlier}),
                         later, 0, first, channel::most, last});
      write(op::label, {first});
      write(op::store,
            {member(narrow, log, offsetof(gs::detail::failure_log, failed_call)), failure});
      write(op::leave);
      write(op::label, {later});
      write(op::leave);
      write(op::label, {last});
    }
    words call = {abort, reason, text("graphshift"), number(0), text("a kernel")};
    call.insert(call.end(), 6, wide_number(0));
    emit(op::call, nothing(), call);
    write(op::leave);
    write(op::function_end);
  }

  const bool has_log_;
  word reporter_ = 0;
};

} // namespace spirv
} // namespace gs::backend

#endif
