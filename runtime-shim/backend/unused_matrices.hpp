// Removes the instructions of device/matrix_units.hpp for a GPU that does not use them. Intel's
// compiler crashes on a shape that the GPU lacks before it drops the branch.
#ifndef GRAPHSHIFT_BACKEND_UNUSED_MATRICES_HPP
#define GRAPHSHIFT_BACKEND_UNUSED_MATRICES_HPP

#include "spirv_module.hpp"

#include <set>

namespace gs::backend::spirv {

/// The labels that can be reached although the values in `untrue` are false.
inline std::set<word> reachable_blocks(const indexed_module &module, const std::set<word> &untrue) {
  std::map<word, words> successors;
  words pending;
  word block = 0;
  for (const instruction one : module.in(indexed_module::functions)) {
    if (one.code() == op::function) {
      block = 0;
    } else if (one.code() == op::label) {
      if (block == 0)
        pending.push_back(one[0]);
      block = one[0];
    } else if (one.code() == op::branch_if && untrue.count(one[0])) {
      successors[block] = {one[2]};
    } else if (one.code() >= op::branch && one.code() <= op::choose) {
      // Operands that are no labels can only make more seem reachable.
      successors[block] = operands_of(one);
    }
  }
  std::set<word> reached;
  while (!pending.empty()) {
    const word next = pending.back();
    pending.pop_back();
    if (reached.insert(next).second)
      pending.insert(pending.end(), successors[next].begin(), successors[next].end());
  }
  return reached;
}

/// The program's own matrices stay, since they can be reached.
inline void remove_unused_matrices(indexed_module &module, const std::set<word> &untrue) {
  const std::set<word> reached = reachable_blocks(module, untrue);
  bool is_reached = true;
  module.filter(indexed_module::functions, [&](instruction one) {
    if (one.code() == op::label || one.code() == op::function)
      is_reached = one.code() == op::function || reached.count(one[0]);
    if (is_reached)
      return true;
    const auto type = module.definition(one[0]);
    if (!type || type->code() != op::type_matrix || one.code() == op::phi)
      return one.code() != op::store_matrix;
    module.add(indexed_module::functions, op::undefined, {one[0], one[1]});
    return false;
  });
}

} // namespace gs::backend::spirv

#endif
