// Copies functions from one SPIR-V module into another, with all that they use.
#ifndef GRAPHSHIFT_BACKEND_SPIRV_LINKING_HPP
#define GRAPHSHIFT_BACKEND_SPIRV_LINKING_HPP

#include "spirv_module.hpp"

namespace gs::backend::spirv {

/// They follow an access's mask and its alignment.
inline void drop_aliasing_hints(op code, words &operands) {
  constexpr word aligned = 2, core_bits = 7;
  const size_t mask = code == op::store || code == op::copy        ? 2
                      : code == op::load || code == op::copy_sized ? 3
                                                                   : SIZE_MAX;
  if (mask < operands.size() && operands[mask] > core_bits) {
    operands[mask] &= core_bits;
    operands.resize(mask + 1 + ((operands[mask] & aligned) != 0));
  }
}

/// Both modules come from one link, so a name means the same in each.
class loan {
public:
  loan(const indexed_module &from, indexed_module &to) : from_(from), to_(to) {
    to.allow_all_of(from);
  }

  /// The borrower's id for one of the lender's.
  word borrow(word id) {
    if (const auto known = ids_.find(id); known != ids_.end())
      return known->second;
    const auto found = from_.definition(id);
    if (!found)
      return make(id);
    const op code = found->code();
    if (code == op::import_set)
      return to_.library();
    if (indexed_module::is_type(code) || indexed_module::is_plain_constant(code))
      return ids_[id] = declare(*found, id);
    const bool is_shared = code == op::function || (code == op::variable && is_one_object(*found));
    const std::string_view name = is_shared ? from_.name_of(id) : "";
    if (const word own = name.empty() ? 0 : to_.named(name))
      return ids_[id] = own;
    const word made = make(id);
    if (!name.empty()) {
      words operands = text_operands(name);
      operands.insert(operands.begin(), made);
      to_.add(indexed_module::modes, op::name, operands);
    }
    if (code == op::function)
      copy_function(id);
    else
      to_.add(indexed_module::globals, code, translated(*found));
    return made;
  }

private:
  /// Constants may be copied, but shared memory and variables of the program may not.
  bool is_one_object(instruction variable) const {
    constexpr word work_group = 4;
    return variable[2] == work_group || from_.is_decorated(variable[1], indexed_module::linkage);
  }

  word make(word id) {
    const word made = ids_[id] = to_.new_id();
    to_.decorate_like(made, from_.decorations_of(id));
    return made;
  }

  word declare(instruction one, word id) {
    words operands;
    for (size_t at = 0; at + 1 < one.size(); ++at)
      if (at != !indexed_module::is_type(one.code()))
        operands.push_back(from_.is_id(one, at) ? borrow(one[at]) : one[at]);
    return to_.declare(one.code(), operands, from_.is_decorated(id, indexed_module::packed));
  }

  words translated(instruction one) {
    words operands = operands_of(one);
    for (size_t at = 0; at != operands.size(); ++at)
      if (from_.is_id(one, at))
        operands[at] = borrow(operands[at]);
    drop_aliasing_hints(one.code(), operands);
    return operands;
  }

  /// Callees are added while the body is translated, so it is added afterwards, in one piece.
  void copy_function(word id) {
    std::vector<std::pair<op, words>> body;
    for (const instruction one : from_.body_of(id)) {
      if (!from_.is_for_debuggers(one))
        body.emplace_back(one.code(), translated(one));
    }
    for (const auto &[code, operands] : body)
      to_.add(indexed_module::functions, code, operands);
  }

  const indexed_module &from_;
  indexed_module &to_;
  std::map<word, word> ids_;
};

} // namespace gs::backend::spirv

#endif
