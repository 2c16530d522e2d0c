// Copies functions from one SPIR-V module into another, with all that they use.
#ifndef GRAPHSHIFT_BACKEND_SPIRV_LINKING_HPP
#define GRAPHSHIFT_BACKEND_SPIRV_LINKING_HPP

#include "spirv_module.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <utility>

namespace gs::backend::spirv {

inline words text_operands(std::string_view text) {
  words operands(text.size() / sizeof(word) + 1);
  std::memcpy(operands.data(), text.data(), text.size());
  return operands;
}

inline std::string_view text_at(instruction one, size_t operand) {
  return reinterpret_cast<const char *>(one.first + 1 + operand);
}

inline words operands_of(instruction one) { return {one.first + 1, one.first + one.size()}; }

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

/// A module in its sections, with what each id stands for. Instructions keep their addresses.
class indexed_module {
public:
  enum section { capabilities, extensions, sets, modes, annotations, globals, functions, count };
  static constexpr word packed = 10, linkage = 41;

  explicit indexed_module(std::string_view bytes) : original_(bytes) {
    std::memcpy(header_.data(), bytes.data(), sizeof header_);
    section current = capabilities;
    for (const instruction one : original_.instructions())
      note(current = std::max(current, first_section_of(one.code())), one);
  }

  word new_id() { return header_[id_bound]++; }
  const std::vector<instruction> &in(section part) const { return sections_[part]; }

  void add(section part, op code, const words &operands) { note(part, kept(code, operands)); }

  /// Keeps those for which `edit` returns true, after what it has added to the section itself.
  template <class Edit> void filter(section part, Edit &&edit) {
    for (const instruction one : std::exchange(sections_[part], {}))
      if (edit(one))
        sections_[part].push_back(one);
  }

  /// A type or a constant, which is declared once. `operands` lack the result.
  word declare(op code, words operands, bool is_packed = false) {
    if (const auto found = declared_.find(key_of(code, operands, is_packed));
        found != declared_.end())
      return found->second;
    const word id = new_id();
    if (is_packed)
      add(annotations, op::decorate, {id, packed});
    operands.insert(operands.begin() + !is_type(code), id);
    add(globals, code, operands);
    return id;
  }

  /// Of a type, a constant, a global variable, a function or a set of instructions; or null.
  const instruction *definition(word id) const { return find(definitions_, id); }
  word type_of(word value) const { return value_or(types_, value); }
  std::string_view name_of(word id) const { return value_or(names_, id); }
  word named(std::string_view name) const { return value_or(by_name_, name); }
  const std::vector<instruction> &body_of(word function) const { return bodies_.at(function); }
  std::vector<instruction> decorations_of(word id) const { return value_or(decorations_, id); }

  bool is_decorated(word id, word decoration) const {
    const auto all = decorations_of(id);
    return std::any_of(all.begin(), all.end(), [&](auto one) { return one[1] == decoration; });
  }

  void decorate_like(word id, const std::vector<instruction> &decorations) {
    for (const instruction one : decorations) {
      words operands = operands_of(one);
      operands[0] = id;
      add(annotations, op::decorate, operands);
    }
  }

  bool is_for_debuggers(instruction one) const {
    return one.code() == op::extended && text_at(*definition(one[2]), 1) != "OpenCL.std";
  }

  /// Equal in all modules for types that are passed alike. C++ has one type where pointers differ.
  std::string shape_of(word type) const {
    const instruction declared = *definition(type);
    std::string shape = '(' + std::to_string(word(declared.code()));
    for (size_t at = 1; at + 1 < declared.size(); ++at) {
      if (!is_id(declared, at))
        shape += ' ' + std::to_string(declared[at]);
      else if (declared.code() != op::type_pointer && is_type(definition(declared[at])->code()))
        shape += shape_of(declared[at]);
    }
    return shape + ')';
  }

  /// Whether an operand of a type, a constant, a variable or a function's instruction is an id.
  bool is_id(instruction one, size_t at) const {
    const word code = word(one.code());
    const auto is_among = [](word value, std::initializer_list<word> values) {
      return std::find(values.begin(), values.end(), value) != values.end();
    };
    if (one.code() == op::choose) {
      const size_t words_per_case = 1 + ((*definition(type_of(one[0])))[1] + 31) / 32;
      return at < 2 || (at - 1) % words_per_case == 0;
    }
    if (one.code() == op::extended) {
      const bool ends_in_number = is_among(one[3], {171, 174, 176, 178, 179, 181}); // vloadn & co.
      return at != 3 && !(ends_in_number && at + 2 == one.size());
    }
    const bool is_group_operation = (code >= 264 && code <= 271) || code == 342 ||
                                    (code >= 349 && code <= 364) || (code >= 6401 && code <= 6408);
    if (is_group_operation)
      return at != 3;
    switch (code) {
    case 32: // a pointer's storage class
      return at != 1;
    case 52: // an operation on constants,
    case 54: // a function's control,
    case 59: // and a variable's storage class
      return at != 2;
    }
    const size_t first_literal = code == 5887                                    ? 0
                                 : is_among(code, {21, 22, 31, 247, 256, 257})   ? 1
                                 : is_among(code, {23, 25, 43, 50, 62, 63, 246}) ? 2
                                 : is_among(code, {61, 64, 81, 123, 250})        ? 3
                                 : is_among(code, {79, 82})                      ? 4
                                                                                 : SIZE_MAX;
    return at < first_literal;
  }

  static bool is_type(op code) { return code >= op::type_void && code <= op::type_last; }
  static bool is_plain_constant(op code) { return code >= op(41) && code <= op::constant_null; }

  /// Takes on the version, the capabilities and the extensions of a module that it borrows from.
  void allow_all_of(const indexed_module &other) {
    header_[version] = std::max(header_[version], other.header_[version]);
    for (const section part : {capabilities, extensions})
      for (const instruction wanted : other.in(part))
        add_once(part, wanted.code(), operands_of(wanted));
  }
  void allow(word capability) { add_once(capabilities, op::capability, {capability}); }

  /// The id of OpenCL's library of instructions.
  word library() {
    constexpr std::string_view name = "OpenCL.std";
    for (const instruction set : in(sets))
      if (text_at(set, 1) == name)
        return set[0];
    words operands = text_operands(name);
    operands.insert(operands.begin(), new_id());
    add(sets, op::import_set, operands);
    return operands[0];
  }

  std::vector<char> bytes() const {
    words all(header_.begin(), header_.end());
    for (const auto &part : sections_)
      for (const instruction one : part)
        all.insert(all.end(), one.first, one.first + one.size());
    const char *const start = reinterpret_cast<const char *>(all.data());
    return {start, start + all.size() * sizeof(word)};
  }

private:
  static constexpr size_t version = 1, id_bound = 3;

  template <class Map, class Key>
  static const typename Map::mapped_type *find(const Map &map, const Key &key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
  }
  template <class Map, class Key>
  static typename Map::mapped_type value_or(const Map &map, const Key &key) {
    const auto *const found = find(map, key);
    return found ? *found : typename Map::mapped_type{};
  }

  static section first_section_of(op code) {
    return code == op::extension                              ? extensions
           : code == op::import_set                           ? sets
           : code == op::memory_model                         ? modes
           : code == op::decorate || code == op::alias_domain ? annotations
           : is_type(code)                                    ? globals
           : code == op::function                             ? functions
                                                              : capabilities;
  }

  static words key_of(op code, words operands, bool is_packed) {
    operands.insert(operands.end(), {word(code), is_packed});
    return operands;
  }

  void add_once(section part, op code, const words &operands) {
    const auto is_same = [&](instruction has) { return operands_of(has) == operands; };
    if (std::none_of(in(part).begin(), in(part).end(), is_same))
      add(part, code, operands);
  }

  instruction kept(op code, const words &operands) {
    append(added_.emplace_back(), code, operands);
    return {added_.back().data()};
  }

  void note(section part, instruction one) {
    const op code = one.code();
    sections_[part].push_back(one);
    if (code == op::name) {
      names_.emplace(one[0], text_at(one, 1));
    } else if (code == op::decorate) {
      decorations_[one[0]].push_back(one);
      if (one[1] == linkage)
        names_[one[0]] = text_at(one, 2);
    } else if (code == op::import_set) {
      definitions_.emplace(one[0], one);
    } else if (part >= globals && code != op::line && code != op::no_line) {
      note_code(part, one);
    }
  }

  void note_code(section part, instruction one) {
    const op code = one.code();
    const word result = one[!is_type(code)];
    if (const instruction *const type = definition(one[0]); type && is_type(type->code()))
      types_.emplace(result, one[0]);
    if (part == globals || code == op::function)
      definitions_.emplace(result, one);
    if (code == op::function || (part == globals && code == op::variable))
      by_name_.emplace(name_of(result), result);
    if (is_type(code) || is_plain_constant(code)) {
      words operands = operands_of(one);
      operands.erase(operands.begin() + !is_type(code));
      declared_.emplace(key_of(code, operands, is_decorated(result, packed)), result);
    }
    if (code == op::function)
      open_body_ = &bodies_[result];
    if (part == functions)
      open_body_->push_back(one);
  }

  const module_editor original_;
  std::array<word, 5> header_;
  std::deque<words> added_;
  std::array<std::vector<instruction>, count> sections_;
  std::map<word, instruction> definitions_;
  std::map<word, word> types_;
  std::map<word, std::string_view> names_;
  std::map<std::string_view, word> by_name_;
  std::map<word, std::vector<instruction>> decorations_, bodies_;
  std::vector<instruction> *open_body_ = nullptr;
  std::map<words, word> declared_;
};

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
    const instruction *const found = from_.definition(id);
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
