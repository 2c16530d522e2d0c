// A SPIR-V module, read so that passes can change it.
#ifndef GRAPHSHIFT_BACKEND_SPIRV_MODULE_HPP
#define GRAPHSHIFT_BACKEND_SPIRV_MODULE_HPP

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace gs::backend::spirv {

using word = uint32_t;
using words = std::vector<word>;

/// With the numbers of the SPIR-V specification.
enum class op : uint16_t {
  undefined = 1,
  name = 5,
  line = 8,
  extension = 10,
  import_set = 11,
  extended = 12,
  memory_model = 14,
  entry_point = 15,
  execution_mode = 16,
  capability = 17,
  type_void = 19,
  type_bool = 20,
  type_int = 21,
  type_float = 22,
  type_vector = 23,
  type_array = 28,
  type_struct = 30,
  type_pointer = 32,
  type_function = 33,
  type_last = 39,
  constant = 43,
  constant_composite = 44,
  constant_null = 46,
  adjustable_true = 48,
  adjustable_false = 49,
  constant_operation = 52,
  function = 54,
  parameter = 55,
  function_end = 56,
  call = 57,
  variable = 59,
  load = 61,
  store = 62,
  copy = 63,
  copy_sized = 64,
  element = 66,
  decorate = 71,
  float_to_unsigned = 109,
  float_to_signed = 110,
  resize_unsigned = 113,
  pointer_to_number = 117,
  number_to_pointer = 120,
  to_generic = 121,
  bitcast = 124,
  add = 128,
  is_nan = 156,
  select = 169,
  equal = 170,
  unsigned_less = 176,
  float_less = 184,
  float_not_less = 190,
  shift_right = 194,
  shift_right_signed = 195,
  shift_left = 196,
  bits_of_both = 199,
  atomic_add = 234,
  phi = 245,
  loop = 246,
  label = 248,
  branch = 249,
  branch_if = 250,
  choose = 251,
  leave = 253,
  leave_with = 254,
  unreachable = 255,
  no_line = 317,
  decorate_id = 332,
  type_matrix = 4456,
  store_matrix = 4458,
  function_address = 5600,
  indirect_call = 5601,
  unstructured_loop = 5887,
  alias_domain = 5911,
};

/// A view of one instruction. Operand 0 is its type and 1 its result, if it has both.
struct instruction {
  const word *first;

  op code() const { return op(*first & 0xffff); }
  size_t size() const { return *first >> 16; }
  word operator[](size_t operand) const { return operand + 1 < size() ? first[operand + 1] : 0; }
};

inline void append(words &to, op code, const words &operands) {
  to.push_back(word(operands.size() + 1) << 16 | word(code));
  to.insert(to.end(), operands.begin(), operands.end());
}

inline words text_operands(std::string_view text) {
  words operands(text.size() / sizeof(word) + 1);
  std::memcpy(operands.data(), text.data(), text.size());
  return operands;
}

inline std::string_view text_at(instruction one, size_t operand) {
  return reinterpret_cast<const char *>(one.first + 1 + operand);
}

inline words operands_of(instruction one) { return {one.first + 1, one.first + one.size()}; }

/// A module in its sections, with what each id stands for. Instructions keep their addresses.
class indexed_module {
public:
  enum section { capabilities, extensions, sets, modes, annotations, globals, functions, count };
  static constexpr word constant_id = 1, packed = 10, linkage = 41;

  static bool is_module(std::string_view bytes) {
    return bytes.size() >= sizeof header_ && bytes.substr(0, 4) == "\x03\x02\x23\x07";
  }

  /// `is_module` must hold. One that is cut short has no instructions.
  explicit indexed_module(std::string_view bytes) : original_(bytes.size() / sizeof(word)) {
    std::memcpy(original_.data(), bytes.data(), original_.size() * sizeof(word));
    std::copy_n(original_.begin(), header_.size(), header_.begin());
    ids_.resize(header_[id_bound]);
    section current = capabilities;
    for (size_t at = header_.size(); at != original_.size();) {
      const instruction one{&original_[at]};
      if (one.size() == 0 || one.size() > original_.size() - at) {
        sections_ = {};
        return;
      }
      note(current = std::max(current, first_section_of(one.code())), one);
      at += one.size();
    }
  }
  indexed_module(const indexed_module &) = delete;

  bool is_changed() const { return !added_.empty(); }

  word new_id() { return ids_.emplace_back(), header_[id_bound]++; }
  const std::vector<instruction> &in(section part) const { return sections_[part]; }

  void add(section part, op code, const words &operands) { note(part, kept(code, operands)); }

  /// Keeps those for which `edit` returns true, after what it has added to the section itself.
  template <class Edit> void filter(section part, Edit &&edit) {
    if (part == annotations)
      decorations_.clear();
    for (const instruction one : std::exchange(sections_[part], {}))
      if (edit(one))
        place(part, one);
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

  /// An integer of 32 bits that nothing else shares, so that it can be changed in the bytes.
  word declare_adjustable(word value) {
    const word type = declare(op::type_int, {32, 0}), id = new_id();
    const instruction constant = kept(op::constant, {type, id, value});
    place(globals, constant);
    ids_[id].definition = constant, ids_[id].type = type;
    return id;
  }

  /// Where `bytes` puts the value of such an integer.
  size_t offset_of_value(word constant) const {
    size_t before = header_.size();
    for (const auto &part : sections_)
      for (const instruction one : part) {
        if (one.first == definition(constant)->first)
          return (before + 3) * sizeof(word);
        before += one.size();
      }
    return 0;
  }

  /// Of a type, a constant, a global variable, a function or a set of instructions.
  std::optional<instruction> definition(word id) const {
    const instruction found = facts_of(id).definition;
    return found.first ? std::optional(found) : std::nullopt;
  }
  word type_of(word value) const { return facts_of(value).type; }
  std::string_view name_of(word id) const { return facts_of(id).name; }
  word named(std::string_view name) const { return value_or(by_name_, name); }
  std::vector<instruction> decorations_of(word id) const { return value_or(decorations_, id); }

  std::vector<instruction> body_of(word function) const {
    const auto first = in(functions).begin() + facts_of(function).body;
    const auto is_end = [](instruction one) { return one.code() == op::function_end; };
    return {first, std::find_if(first, in(functions).end(), is_end) + 1};
  }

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
                                 : is_among(code, {79, 82, 4458})                ? 4
                                 : is_among(code, {4457, 4459})                  ? 5
                                                                                 : SIZE_MAX;
    return at < first_literal;
  }

  static bool is_type(op code) {
    return (code >= op::type_void && code <= op::type_last) || code == op::type_matrix;
  }
  static bool is_plain_constant(op code) { return code >= op(41) && code <= op::constant_null; }

  /// Takes on the version, the capabilities and the extensions of a module that it borrows from.
  void allow_all_of(const indexed_module &other) {
    header_[version] = std::max(header_[version], other.header_[version]);
    for (const section part : {capabilities, extensions})
      for (const instruction wanted : other.in(part))
        add_once(part, wanted.code(), operands_of(wanted));
  }
  void allow(word capability) { add_once(capabilities, op::capability, {capability}); }
  void allow(std::string_view name) { add_once(extensions, op::extension, text_operands(name)); }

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

  struct facts {
    instruction definition{};
    std::string_view name;
    word type = 0;
    /// Where a function starts in its section.
    word body = 0;
  };
  const facts &facts_of(word id) const { return ids_[id < ids_.size() ? id : 0]; }

  template <class Map, class Key>
  static typename Map::mapped_type value_or(const Map &map, const Key &key) {
    const auto found = map.find(key);
    return found == map.end() ? typename Map::mapped_type{} : found->second;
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

  void place(section part, instruction one) {
    if (one.code() == op::function)
      ids_.at(one[1]).body = word(in(part).size());
    else if (one.code() == op::decorate)
      decorations_[one[0]].push_back(one);
    sections_[part].push_back(one);
  }

  void note(section part, instruction one) {
    const op code = one.code();
    place(part, one);
    if (code == op::name && name_of(one[0]).empty())
      ids_.at(one[0]).name = text_at(one, 1);
    else if (code == op::decorate && one[1] == linkage)
      ids_.at(one[0]).name = text_at(one, 2);
    else if (code == op::import_set)
      ids_.at(one[0]).definition = one;
    else if (part >= globals && code != op::line && code != op::no_line)
      note_code(part, one);
  }

  void note_code(section part, instruction one) {
    const op code = one.code();
    const word result = one[!is_type(code)];
    const auto type = definition(one[0]);
    const bool is_value = !is_type(code) && type && is_type(type->code());
    if (!is_value && !is_type(code))
      return;
    if (is_value)
      ids_.at(result).type = one[0];
    if (part == globals || code == op::function)
      ids_.at(result).definition = one;
    if (code == op::function || (part == globals && code == op::variable))
      by_name_.emplace(name_of(result), result);
    if (is_type(code) || is_plain_constant(code)) {
      words operands = operands_of(one);
      operands.erase(operands.begin() + !is_type(code));
      const bool is_packed = code == op::type_struct && is_decorated(result, packed);
      declared_.emplace(key_of(code, std::move(operands), is_packed), result);
    }
  }

  words original_;
  std::array<word, 5> header_;
  std::deque<words> added_;
  std::array<std::vector<instruction>, count> sections_;
  std::vector<facts> ids_;
  std::unordered_map<std::string_view, word> by_name_;
  std::unordered_map<word, std::vector<instruction>> decorations_;
  std::map<words, word> declared_;
};

} // namespace gs::backend::spirv

#endif
