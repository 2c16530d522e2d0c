// Turns a SPIR-V module's recursion into loops. The CPU driver compiles recursion, but calls a
// function for none of a vector's lanes without end, and loses values at a barrier.
//
// The functions that call each other become one loop over a choice among their blocks. Each value
// becomes a variable, and a call saves those that are still needed on a stack in private memory.
#ifndef GRAPHSHIFT_BACKEND_RECURSION_HPP
#define GRAPHSHIFT_BACKEND_RECURSION_HPP

#include "failed_calls.hpp"
#include "spirv_linking.hpp"

#include <set>

namespace gs::backend::spirv {

using id_set = std::set<word>;

/// What leads to what: functions to their callees, or blocks to the next.
struct id_graph {
  std::map<word, id_set> next;

  /// Does not go on from those among `ends`.
  id_set reached_from(word start, const id_set &ends = {}) const {
    id_set reached;
    for (words pending = {start}; !pending.empty();) {
      const auto found = next.find(pending.back());
      pending.pop_back();
      for (const word one : found == next.end() ? id_set() : found->second)
        if (reached.insert(one).second && !ends.count(one))
          pending.push_back(one);
    }
    return reached;
  }
};

/// The constant that is the length of a loop's stack: a thread's bytes, and this margin.
struct stack_length {
  word constant, margin;
};

/// Writes one function of a circle anew.
class call_loop : code_writer {
public:
  using bodies = std::map<word, std::vector<instruction>>;

  static constexpr word least_stack_bytes = 16 << 10;

  call_loop(indexed_module &module, failed_calls &failures, const bodies &circle)
      : code_writer(module), failures_(failures), circle_(circle) {}

  /// Threads that part in the loop do not meet again before its end.
  void write_refusal(word function) {
    const word result = write_head(function);
    failures_.fail(call_failure::recursion_waits, result);
    write(op::function_end);
  }

  stack_length write_function(word function) {
    const word result = write_head(function), done = module_.new_id();
    declare_variables();
    for (const instruction one : circle_.at(function))
      if (one.code() == op::parameter)
        store(variables_.at(one[1]), one[1]);
    store(top_, number(0)), store(way_back_, number(done));
    // A block's id is also its state. A function's stands for its start, a call's for its return.
    words choice = {0, full_};
    for (const word state : states_)
      choice.insert(choice.end(), {state, labels_[state] = module_.new_id()});
    choice.insert(choice.end(), {done, done});
    store(state_, number(function));
    write(op::branch, {head_});
    write(op::label, {head_});
    // Otherwise the optimiser makes jumps into loops, after which a shuffle gives wrong values.
    constexpr word is_volatile = 1;
    choice[0] = emit(op::load, integer(32), {state_, is_volatile});
    write(op::choose, choice);
    for (const auto &[id, body] : circle_)
      write_blocks(id, body);
    write(op::label, {again_});
    write(op::branch, {head_});
    write(op::label, {full_});
    failures_.fail(call_failure::stack_is_full, result);
    write(op::label, {done});
    is_void(result) ? write(op::leave) : write(op::leave_with, {load(variables_.at(function))});
    write(op::function_end);
    return length_;
  }

private:
  static constexpr word private_memory = 7, slot_bytes = 8;
  static constexpr word attribute = 38, by_value = 2, alignment = 44, widest = 128, aligned = 2;

  struct layout {
    word size, alignment;
  };
  static word round_up(word size, word unit) { return (size + unit - 1) / unit * unit; }

  layout layout_of(word type) const {
    const instruction one = *module_.definition(type);
    if (one.code() == op::type_int || one.code() == op::type_float)
      return {round_up(one[1], 8) / 8, round_up(one[1], 8) / 8};
    if (one.code() == op::type_vector) {
      const word size = layout_of(one[1]).size * (one[2] == 3 ? 4 : one[2]);
      return {size, size};
    }
    if (one.code() == op::type_array)
      return {layout_of(one[1]).size * (*module_.definition(one[2]))[2],
              layout_of(one[1]).alignment};
    if (one.code() != op::type_struct)
      return {slot_bytes, slot_bytes};
    layout all{0, 1};
    for (size_t at = 1; at + 1 < one.size(); ++at) {
      const layout member = layout_of(one[at]);
      all = {round_up(all.size, member.alignment) + member.size,
             std::max(all.alignment, member.alignment)};
    }
    return {round_up(all.size, all.alignment), all.alignment};
  }
  word slot_for(word type) const { return round_up(layout_of(type).size, slot_bytes); }
  word pointee(word pointer_type) const { return (*module_.definition(pointer_type))[2]; }

  word decoration(word id, word kind, word wanted = 0) const {
    for (const instruction one : module_.decorations_of(id))
      if (one[1] == kind && (!wanted || one[2] == wanted))
        return one[2];
    return 0;
  }

  bool has_result(instruction one) const {
    const auto type = module_.definition(one[0]);
    return type && indexed_module::is_type(type->code());
  }
  bool is_recursive(instruction one) const {
    return one.code() == op::call && circle_.count(one[2]);
  }
  /// Such an address is worked out at each use, since a built-in variable's cannot be stored.
  bool is_fixed_address(instruction one) const {
    const id_set steps = {65, 66, 67, 70, 121, 122, 124}; // elements and casts
    return steps.count(word(one.code())) &&
           std::all_of(one.first + 3, one.first + one.size(),
                       [&](word id) { return module_.definition(id) || addresses_.count(id); });
  }
  bool needs_room(instruction one) const {
    return one.code() == op::variable ||
           (one.code() == op::parameter && decoration(one[1], attribute, by_value));
  }

  word load(word variable) {
    return emit(op::load, pointee(module_.type_of(variable)), {variable});
  }
  void store(word variable, word value) { write(op::store, {variable, value}); }
  word value_of(word id) {
    if (const auto fixed = addresses_.find(id); fixed != addresses_.end())
      return copy(fixed->second);
    return variables_.count(id) && !circle_.count(id) ? load(variables_[id]) : id;
  }
  word plus(word value, word constant) {
    return emit(op::add, integer(32), {value, number(constant)});
  }
  void go_on_at(word state) { store(state_, state), write(op::branch, {again_}); }

  word on_stack(word type, word offset) {
    const word byte_pointer = pointer_to(integer(8), private_memory);
    return as(pointer_to(type, private_memory), emit(op::element, byte_pointer, {stack_, offset}));
  }

  word write_head(word function) {
    constexpr word never_inline = 2;
    const instruction head = circle_.at(function)[0];
    write(op::function, {head[0], function, never_inline, head[3]});
    for (const instruction one : circle_.at(function))
      if (one.code() == op::parameter)
        write(one.code(), operands_of(one));
    write(op::label, {module_.new_id()});
    return head[0];
  }

  void declare_variables() {
    const auto variable = [&](word type) {
      return emit(op::variable, pointer_to(type, private_memory), {private_memory});
    };
    for (word *const one : {&state_, &top_, &base_, &way_back_})
      *one = variable(integer(32));
    // What a function's last variables and its saved values may need beyond the limit.
    word margin = 0;
    for (const auto &[id, body] : circle_) {
      word frame = 2 * slot_bytes;
      for (const instruction one : body) {
        if (one.code() == op::label)
          states_.push_back(one[0]);
        else if (one.code() == op::function || is_recursive(one))
          states_.push_back(one[1]);
        if (!has_result(one) || is_void(one[0]))
          continue;
        if (is_fixed_address(one)) {
          addresses_.emplace(one[1], one);
          continue;
        }
        variables_[one[1]] = variable(one[0]);
        if (one.code() == op::phi)
          arriving_[one[1]] = variable(one[0]);
        frame += slot_for(one[0]) + (needs_room(one) ? slot_for(pointee(one[0])) + widest : 0);
      }
      margin = std::max(margin, frame);
    }
    length_ = {module_.declare_adjustable(least_stack_bytes + margin), margin};
    stack_ = variable(module_.declare(op::type_array, {integer(8), length_.constant}));
    module_.add(part::annotations, op::decorate, {stack_, alignment, widest});
  }

  void write_blocks(word function, const std::vector<instruction> &body) {
    write(op::label, {labels_.at(function)});
    store(base_, load(top_));
    for (const instruction one : body)
      if (needs_room(one))
        make_room(one);
    word block = 0;
    for (size_t at = 0; at != body.size(); ++at) {
      const instruction one = body[at];
      if (one.code() == op::label) {
        if (!std::exchange(block, one[0]))
          go_on_at(number(block));
        write(op::label, {labels_.at(block)});
      } else if (one.code() == op::phi) {
        store(variables_.at(one[1]), load(arriving_.at(one[1])));
      } else if (is_recursive(one)) {
        write_call(one, needed_after(body, at));
      } else if (one.code() >= op::branch && one.code() <= op::choose) {
        write_jump(body, block, one);
      } else if (one.code() >= op::leave && one.code() <= op::unreachable) {
        if (one.code() == op::leave_with)
          store(variables_.at(function), value_of(one[0]));
        store(top_, load(base_));
        go_on_at(load(way_back_));
      } else if (block && does_work(one)) {
        const word result = copy(one);
        if (result && !is_void(one[0]))
          store(variables_.at(one[1]), result);
      }
    }
  }

  bool does_work(instruction one) const {
    // Lines, hints for loops and branches, and lifetimes.
    const id_set hints = {8, 317, 246, 247, 5887, 256, 257};
    return !hints.count(word(one.code())) && one.code() != op::variable &&
           one.code() != op::function_end && !module_.is_for_debuggers(one) &&
           !(has_result(one) && addresses_.count(one[1]));
  }

  void make_room(instruction one) {
    const word type = pointee(one[0]), variable = variables_.at(one[1]);
    const word unit =
        std::max({slot_bytes, layout_of(type).alignment, decoration(one[1], alignment)});
    const word start =
        emit(op::bits_of_both, integer(32), {plus(load(top_), unit - 1), number(-unit)});
    const word room = as(one[0], on_stack(type, start));
    if (one.code() == op::parameter)
      store(room, emit(op::load, type, {load(variable)}));
    store(variable, room);
    store(top_, plus(start, slot_for(type)));
  }

  word copy(instruction one) {
    words operands = operands_of(one);
    const bool gives = has_result(one);
    for (size_t at = gives ? 2 : 0; at != operands.size(); ++at)
      if (module_.is_id(one, at))
        operands[at] = value_of(operands[at]);
    drop_aliasing_hints(one.code(), operands);
    if (gives)
      module_.decorate_like(operands[1] = module_.new_id(), module_.decorations_of(one[1]));
    write(one.code(), operands);
    return gives ? operands[1] : 0;
  }

  void write_jump(const std::vector<instruction> &body, word block, instruction jump) {
    for (const instruction one : body)
      for (size_t at = 2; one.code() == op::phi && at + 2 < one.size(); at += 2)
        if (one[at + 1] == block)
          store(arriving_.at(one[1]), value_of(one[at]));
    words operands = operands_of(jump);
    std::map<word, word> stubs;
    for (size_t at = 0; at != operands.size(); ++at)
      if (module_.is_id(jump, at))
        operands[at] = !module_.type_of(jump[at])
                           ? stubs.try_emplace(jump[at], module_.new_id()).first->second
                           : value_of(jump[at]);
    write(jump.code(), operands);
    for (const auto &[target, stub] : stubs)
      write(op::label, {stub}), go_on_at(number(target));
  }

  /// The variables of the values that are made before the call, and may be used after it.
  words needed_after(const std::vector<instruction> &body, size_t call) const {
    id_graph flow;
    words block_at;
    for (const instruction one : body) {
      block_at.push_back(one.code() == op::label ? one[0] : block_at.empty() ? 0 : block_at.back());
      for (size_t at = 0;
           one.code() >= op::branch && one.code() <= op::choose && at + 1 < one.size(); ++at)
        if (module_.is_id(one, at))
          flow.next[block_at.back()].insert(one[at]);
    }
    const id_set later = flow.reached_from(block_at[call]);
    id_set used;
    for (size_t index = 0; index != body.size(); ++index) {
      const instruction one = body[index];
      if (later.count(block_at[index]) || (block_at[index] == block_at[call] && index > call))
        for (size_t at = has_result(one) ? 2 : 0; at + 1 < one.size(); ++at)
          if (module_.is_id(one, at))
            used.insert(one[at]);
    }
    words needed = {base_, way_back_};
    for (size_t index = 1; index != call; ++index)
      if (has_result(body[index]) && used.count(body[index][1]) &&
          !addresses_.count(body[index][1]))
        needed.push_back(variables_.at(body[index][1]));
    return needed;
  }

  void write_call(instruction call, const words &saved) {
    const auto each_slot = [&](word start, auto &&visit) {
      word size = 0;
      for (const word variable : saved) {
        const word type = pointee(module_.type_of(variable));
        visit(variable, type, on_stack(type, plus(start, size)));
        size += slot_for(type);
      }
      return size;
    };
    const word start = load(top_);
    const word size = each_slot(start, [&](word variable, word, word slot) {
      write(op::store, {slot, load(variable), aligned, slot_bytes});
    });
    words arguments;
    for (size_t at = 3; at + 1 < call.size(); ++at)
      arguments.push_back(value_of(call[at]));
    size_t next = 0;
    for (const instruction one : circle_.at(call[2]))
      if (one.code() == op::parameter)
        store(variables_.at(one[1]), as(one[0], arguments.at(next++)));
    store(top_, plus(start, size)), store(way_back_, number(call[1]));
    const word fits = emit(op::unsigned_less, module_.declare(op::type_bool, {}),
                           {plus(load(top_), length_.margin), length_.constant});
    go_on_at(emit(op::select, integer(32), {fits, number(call[2]), number(0)}));

    write(op::label, {labels_.at(call[1])});
    store(top_, plus(load(top_), -size));
    each_slot(load(top_), [&](word variable, word type, word slot) {
      store(variable, emit(op::load, type, {slot, aligned, slot_bytes}));
    });
    if (!is_void(call[0]))
      store(variables_.at(call[1]), as(call[0], load(variables_.at(call[2]))));
  }

  failed_calls &failures_;
  const bodies &circle_;
  stack_length length_{};
  /// By the ids of the old code. A function's variable holds its result.
  std::map<word, word> variables_, arriving_, labels_;
  std::map<word, instruction> addresses_;
  words states_;
  word state_ = 0, top_ = 0, base_ = 0, way_back_ = 0, stack_ = 0;
  const word head_ = module_.new_id(), again_ = module_.new_id(), full_ = module_.new_id();
};

class recursion_loops : code_writer {
public:
  struct outcome {
    std::vector<stack_length> stacks;
    /// The kernels whose direct calls lead to recursion that waits, each with such a function.
    std::map<std::string, std::string> refused;
  };

  /// `choosers` stand for calls through pointers.
  static outcome apply(indexed_module &module, failed_calls &failures, const id_set &choosers) {
    id_graph calls;
    id_set waiting;
    word current = 0;
    for (const instruction one : module.in(part::functions)) {
      if (one.code() == op::function)
        current = one[1];
      else if (one.code() == op::call)
        calls.next[current].insert(one[2]);
      else if (needs_other_threads(word(one.code())))
        waiting.insert(current);
    }
    std::map<word, id_set> recursive;
    for (const auto &[function, callees] : calls.next)
      if (id_set reached = calls.reached_from(function); reached.count(function))
        recursive[function] = std::move(reached);
    if (recursive.empty())
      return {};
    recursion_loops pass(module, failures);
    pass.run(recursive, waiting);
    outcome done{std::move(pass.stacks_), {}};
    for (const instruction kernel : module.in(part::modes))
      if (kernel.code() == op::entry_point)
        for (const word callee : calls.reached_from(kernel[1], choosers))
          if (const id_set direct = calls.reached_from(callee, choosers);
              !choosers.count(callee) && direct.count(callee) && reaches_any(direct, waiting))
            done.refused.emplace(text_at(kernel, 2), module.name_of(callee));
    return done;
  }

private:
  recursion_loops(indexed_module &module, failed_calls &failures)
      : code_writer(module), failures_(failures) {}

  static bool reaches_any(const id_set &reached, const id_set &wanted) {
    return std::any_of(reached.begin(), reached.end(), [&](word id) { return wanted.count(id); });
  }

  /// A barrier, or an operation of a group.
  static bool needs_other_threads(word code) {
    return code == 224 || (code >= 259 && code <= 271) || (code >= 333 && code <= 366) ||
           (code >= 5571 && code <= 5578) || (code >= 6401 && code <= 6408);
  }

  /// Each recursive function comes with all that it reaches.
  void run(const std::map<word, id_set> &recursive, const id_set &waiting) {
    call_loop::bodies old;
    id_set gone;
    for (const auto &[function, reached] : recursive)
      for (const instruction one : old[function] = module_.body_of(function))
        if (one.code() == op::label || (module_.type_of(one[1]) == one[0] && one[0] != 0 &&
                                        one.code() != op::function && one.code() != op::parameter))
          gone.insert(one[one.code() != op::label]);
    word current = 0;
    module_.filter(part::functions, [&](instruction one) {
      return !old.count(current = one.code() == op::function ? one[1] : current);
    });
    for (const part section : {part::modes, part::annotations})
      module_.filter(section, [&](instruction one) {
        const bool describes =
            one.code() == op::name || one.code() == op::decorate || one.code() == op::decorate_id;
        return !describes || !gone.count(one[0]);
      });
    failures_.prepare();
    for (const auto &[function, reached] : recursive) {
      call_loop::bodies circle;
      for (const word callee : reached)
        if (recursive.count(callee) && recursive.at(callee).count(function))
          circle[callee] = old[callee];
      call_loop loop(module_, failures_, circle);
      if (reaches_any(reached, waiting))
        loop.write_refusal(function);
      else
        stacks_.push_back(loop.write_function(function));
    }
  }

  failed_calls &failures_;
  std::vector<stack_length> stacks_;
};

} // namespace gs::backend::spirv

#endif
