// Turns a SPIR-V module's calls through pointers, virtual ones among them, into direct calls.
//
// Each kernel is a module of its own, so an address would lead into another kernel's code. And what
// the CPU driver calls through a pointer gets wrong indices and shuffles, and crashes at a barrier.
// So a function's address becomes a number, and a call becomes a choice among all functions of that
// signature whose address the program takes. The module borrows those that it lacks.
#ifndef GRAPHSHIFT_BACKEND_INDIRECT_CALLS_HPP
#define GRAPHSHIFT_BACKEND_INDIRECT_CALLS_HPP

#include "failed_calls.hpp"
#include "spirv_linking.hpp"

#include <atomic>
#include <set>

namespace gs::backend::spirv {

/// The functions whose address is taken, in the modules of one link.
class pointed_functions {
public:
  struct function {
    const indexed_module *home;
    word id, number;
    std::string shape;
  };

  /// Whether a module takes addresses of functions or calls them.
  static bool are_used_by(std::string_view bytes) {
    // Extensions are named near the start.
    return bytes.substr(0, 4096).find("SPV_INTEL_function_pointers") != bytes.npos;
  }

  void add_those_of(const indexed_module &home) {
    for (const instruction one : home.in(indexed_module::globals))
      if (one.code() == op::function_address && !all_.count(home.name_of(one[2])))
        all_.emplace(home.name_of(one[2]), function{&home, one[2], next_number(),
                                                    home.shape_of((*home.definition(one[2]))[3])});
  }

  const std::map<std::string_view, function> &by_name() const { return all_; }

private:
  /// Different in each library. An odd one would be taken for a virtual member's offset.
  static word next_number() {
    static std::atomic<word> next{0x10000};
    return next += 16;
  }

  std::map<std::string_view, function> all_;
};

class direct_calls : code_writer {
public:
  direct_calls(indexed_module &module, failed_calls &failures, const pointed_functions &functions)
      : code_writer(module), failures_(failures), functions_(functions) {}

  /// What is borrowed may make such calls too, and joins the end of the list.
  void borrow_callees() {
    for (size_t at = 0; at != module_.in(part::functions).size(); ++at) {
      const instruction call = module_.in(part::functions)[at];
      if (call.code() != op::indirect_call || callees_.count(types_of(call)))
        continue;
      const std::string shape =
          module_.shape_of(module_.declare(op::type_function, types_of(call)));
      auto &callees = callees_[types_of(call)];
      for (const auto &[name, function] : functions_.by_name())
        if (function.shape == shape)
          callees[function.number] = borrow(function);
    }
  }

  /// Follows the borrowing of all modules. Returns the functions that stand for the calls.
  std::set<word> replace() {
    std::set<word> choosers = replace_calls();
    replace_addresses();
    return choosers;
  }

private:
  /// The types of the result and of the arguments.
  words types_of(instruction call) const {
    words types = {call[0]};
    for (size_t at = 3; at + 1 < call.size(); ++at)
      types.push_back(module_.type_of(call[at]));
    return types;
  }

  word borrow(const pointed_functions::function &function) {
    if (function.home == &module_)
      return function.id;
    loan &lent = loans_.try_emplace(function.home, *function.home, module_).first->second;
    return lent.borrow(function.id);
  }

  std::set<word> replace_calls() {
    std::set<word> all;
    std::map<words, word> choosers;
    if (!callees_.empty())
      failures_.prepare();
    for (const auto &[types, callees] : callees_)
      all.insert(choosers[types] = add_chooser(types, callees));
    std::set<word> replaced;
    module_.filter(part::functions, [&](instruction call) {
      if (call.code() != op::indirect_call)
        return true;
      words operands = operands_of(call);
      // Only the low half, since a cast to a generic pointer may tag the other.
      operands[2] = emit(op::pointer_to_number, integer(32), {call[2]});
      operands.insert(operands.begin() + 2, choosers.at(types_of(call)));
      write(op::call, operands);
      replaced.insert(call[1]);
      return false;
    });
    constexpr word referenced_indirectly = 5602;
    module_.filter(part::annotations, [&](instruction one) {
      const bool decorates = one.code() == op::decorate || one.code() == op::decorate_id;
      return !decorates || (!replaced.count(one[0]) && one[1] != referenced_indirectly);
    });
    return all;
  }

  void replace_addresses() {
    const word wide = integer(64);
    module_.filter(part::globals, [&](instruction one) {
      // The numbers' type may have been declared later.
      if (one.code() == op::type_int && one[0] == wide)
        return false;
      if (module_.in(part::globals).empty())
        module_.add(part::globals, op::type_int, {wide, 64, 0});
      if (one.code() != op::function_address)
        return true;
      const word number = module_.new_id();
      module_.add(part::globals, op::constant,
                  {wide, number, functions_.by_name().at(module_.name_of(one[2])).number, 0});
      module_.add(part::globals, op::constant_operation,
                  {one[0], one[1], word(op::number_to_pointer), number});
      return false;
    });
  }

  /// A function that takes a number and the arguments, and calls the function of that number.
  word add_chooser(words types, const std::map<word, word> &callees) {
    const word result = types[0];
    types.insert(types.begin() + 1, integer(32));
    const word chooser = emit(op::function, result, {0, module_.declare(op::type_function, types)});
    words parameters;
    for (size_t at = 1; at != types.size(); ++at)
      parameters.push_back(emit(op::parameter, types[at]));
    words choice = {parameters[0], module_.new_id()};
    for (const auto &[number, callee] : callees)
      choice.insert(choice.end(), {number, module_.new_id()});
    write(op::label, {module_.new_id()});
    write(op::choose, choice);
    for (size_t at = 2; at != choice.size(); at += 2) {
      write(op::label, {choice[at + 1]});
      words call = {callees.at(choice[at])};
      const instruction type = *module_.definition((*module_.definition(call[0]))[3]);
      for (size_t next = 1; next != parameters.size(); ++next)
        call.push_back(as(type[next + 1], parameters[next]));
      const word value = emit(op::call, type[1], call);
      is_void(result) ? write(op::leave) : write(op::leave_with, {as(result, value)});
    }
    write(op::label, {choice[1]});
    failures_.fail(call_failure::no_such_function, result);
    write(op::function_end, {});
    return chooser;
  }

  failed_calls &failures_;
  const pointed_functions &functions_;
  std::map<const indexed_module *, loan> loans_;
  /// For the types of a call, the ids of the functions that it may reach, by their numbers.
  std::map<words, std::map<word, word>> callees_;
};

} // namespace gs::backend::spirv

#endif
