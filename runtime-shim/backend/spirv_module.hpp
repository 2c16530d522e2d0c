// Reads a SPIR-V module as far as its numeric types, and writes a copy with instructions replaced.
#ifndef GRAPHSHIFT_BACKEND_SPIRV_MODULE_HPP
#define GRAPHSHIFT_BACKEND_SPIRV_MODULE_HPP

#include <cstdint>
#include <cstring>
#include <map>
#include <string_view>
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
  unsigned_less = 176,
  float_less = 184,
  float_not_less = 190,
  shift_right = 194,
  shift_right_signed = 195,
  shift_left = 196,
  bits_of_both = 199,
  phi = 245,
  label = 248,
  branch = 249,
  choose = 251,
  leave = 253,
  leave_with = 254,
  unreachable = 255,
  no_line = 317,
  decorate_id = 332,
  function_address = 5600,
  indirect_call = 5601,
  alias_domain = 5911,
};

/// A view of one instruction. Operand 0 is its type and 1 its result, if it has both.
struct instruction {
  const word *first;

  op code() const { return op(*first & 0xffff); }
  size_t size() const { return *first >> 16; }
  word operator[](size_t operand) const { return operand + 1 < size() ? first[operand + 1] : 0; }
};

/// A scalar or a vector. `kind` is the instruction that declares the scalar.
struct number_type {
  op kind{};
  word bits = 0, lanes = 1;
};

inline void append(words &to, op code, const words &operands) {
  to.push_back(word(operands.size() + 1) << 16 | word(code));
  to.insert(to.end(), operands.begin(), operands.end());
}

class module_editor {
public:
  /// Anything but a well-formed module has no instructions.
  explicit module_editor(std::string_view bytes) {
    constexpr std::string_view magic = "\x03\x02\x23\x07";
    if (bytes.substr(0, magic.size()) != magic || bytes.size() < header_words * sizeof(word))
      return;
    original_.resize(bytes.size() / sizeof(word));
    std::memcpy(original_.data(), bytes.data(), original_.size() * sizeof(word));
    next_id_ = original_[id_bound];
    for (size_t at = header_words; at < original_.size(); at += instructions_.back().size()) {
      const instruction next{&original_[at]};
      if (next.size() == 0 || next.size() > original_.size() - at) {
        instructions_.clear();
        return;
      }
      instructions_.push_back(next);
      note(next);
    }
  }
  module_editor(const module_editor &) = delete;

  const std::vector<instruction> &instructions() const { return instructions_; }

  /// That of a value, or the type that `id` itself is. It has no bits for anything but a number.
  number_type type_of(word id) const {
    return id < known_.size() ? known_[id].type : number_type{};
  }
  bool is_constant(word id) const { return id < known_.size() && known_[id].is_constant; }
  word new_id() { return next_id_++; }

  word type(number_type wanted) {
    if (wanted.lanes > 1)
      return declare({word(op::type_vector), type({wanted.kind, wanted.bits}), wanted.lanes}, 1);
    if (wanted.kind == op::type_bool)
      return declare({word(wanted.kind)}, 1);
    if (wanted.kind == op::type_int)
      return declare({word(wanted.kind), wanted.bits, 0}, 1);
    return declare({word(wanted.kind), wanted.bits}, 1);
  }

  /// The same bits in every lane.
  word constant(number_type of, uint64_t bits) {
    if (of.lanes > 1) {
      words lanes = {word(op::constant_composite), type(of)};
      lanes.insert(lanes.end(), of.lanes, constant({of.kind, of.bits}, bits));
      return declare(lanes, 2);
    }
    words scalar = {word(op::constant), type(of), word(bits)};
    if (of.bits > 32)
      scalar.push_back(word(bits >> 32));
    return declare(scalar, 2);
  }

  /// The copy has `code` in place of `old`.
  void replace(instruction old, words code) { replaced_[old.first] = std::move(code); }
  bool is_changed() const { return !replaced_.empty(); }

  std::vector<char> bytes() const {
    words copy(original_.begin(), original_.begin() + header_words);
    copy[id_bound] = next_id_;
    bool is_in_functions = false;
    for (const instruction old : instructions_) {
      if (old.code() == op::function && !is_in_functions) {
        copy.insert(copy.end(), new_declarations_.begin(), new_declarations_.end());
        is_in_functions = true;
      }
      if (const auto found = replaced_.find(old.first); found != replaced_.end())
        copy.insert(copy.end(), found->second.begin(), found->second.end());
      else
        copy.insert(copy.end(), old.first, old.first + old.size());
    }
    const char *const start = reinterpret_cast<const char *>(copy.data());
    return {start, start + copy.size() * sizeof(word)};
  }

private:
  static constexpr size_t header_words = 5, id_bound = 3;

  struct facts {
    number_type type;
    bool is_type = false, is_constant = false;
  };

  void note(instruction one) {
    const op code = one.code();
    if (code >= op::type_bool && code <= op::type_vector) {
      words key(one.first + 1, one.first + one.size());
      key.at(0) = word(code);
      declared_.emplace(key, one[0]);
      const number_type lane = type_of(one[1]);
      set(one[0], {code == op::type_vector ? number_type{lane.kind, lane.bits, one[2]}
                                           : number_type{code, one[1]},
                   true});
    } else if (one[0] < known_.size() && known_[one[0]].is_type) {
      // Once a type is declared, only an instruction that gives such a value starts with it.
      set(one[1], {type_of(one[0]), false, code >= op::constant && code <= op::constant_null});
    }
  }

  void set(word id, facts found) {
    known_.resize(next_id_);
    if (id < known_.size())
      known_[id] = found;
  }

  /// `key` is the code and the operands, without the result, whose place in it is `result_at`.
  word declare(const words &key, size_t result_at) {
    const auto [found, is_new] = declared_.try_emplace(key, next_id_);
    if (is_new) {
      words operands(key.begin() + 1, key.end());
      operands.insert(operands.begin() + (result_at - 1), new_id());
      append(new_declarations_, op(key[0]), operands);
    }
    return found->second;
  }

  words original_, new_declarations_;
  word next_id_ = 0;
  std::vector<instruction> instructions_;
  std::vector<facts> known_;
  /// A module may declare a numeric type only once.
  std::map<words, word> declared_;
  std::map<const word *, words> replaced_;
};

} // namespace gs::backend::spirv

#endif
