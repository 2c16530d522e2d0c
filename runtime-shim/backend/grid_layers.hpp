// Whether a kernel's compiled code ignores the grid's third dimension, so that launches of it can
// be merged into the layers of one grid. Code that is not understood counts as reading it.
#ifndef GRAPHSHIFT_BACKEND_GRID_LAYERS_HPP
#define GRAPHSHIFT_BACKEND_GRID_LAYERS_HPP

#include "libraries.hpp"

namespace gs::backend {

/// The bodies of a fat binary's PTX by their functions' names. Compressed text has none.
inline std::map<std::string_view, std::string_view> ptx_functions(std::string_view code) {
  std::map<std::string_view, std::string_view> bodies;
  const size_t start = std::min(code.find("\n.version "), code.size());
  std::string_view text = code.substr(start, code.find('\0', start) - start);
  for (size_t open; (open = text.find("\n{\n")) != text.npos;) {
    const std::string_view head = text.substr(0, open);
    // One more than `npos` is 0.
    const size_t word = std::max(head.rfind(".func ") + 1, head.rfind(".entry ") + 1);
    const size_t close = text.find("\n}\n", open);
    if (word == 0 || close == text.npos)
      return {};
    std::string_view name = head.substr(head.find_first_not_of(' ', head.find(' ', word)));
    if (name.front() == '(')
      name.remove_prefix(name.find(") ") + 2);
    bodies[name.substr(0, name.find_first_of("( \n"))] = text.substr(open, close - open);
    text.remove_prefix(close + 1);
  }
  return bodies;
}

inline bool ptx_ignores_layers(std::string_view code, const std::string &kernel) {
  auto unreached = ptx_functions(code);
  const auto entry = unreached.extract(kernel);
  if (!entry)
    return false;
  for (std::vector<std::string_view> pending{entry.mapped()}; !pending.empty();) {
    const auto holds = [body = pending.back()](std::string_view words) {
      return body.find(words) != body.npos;
    };
    pending.pop_back();
    if (holds("ctaid.z") || holds("clusterid.z") || holds(".callprototype"))
      return false;
    if (!holds("call"))
      continue;
    for (auto next = unreached.begin(); next != unreached.end();) {
      const auto one = next++;
      if (holds(one->first))
        pending.push_back(unreached.extract(one).mapped());
    }
  }
  return true;
}

/// Follows the addresses of the built-in vectors, which the compiler reads a member at a time.
inline bool spirv_ignores_layers(std::string_view code) {
  using namespace spirv;
  constexpr word built_in = 11, groups = 24, group = 26, item = 28, items = 31, linear_item = 34;
  constexpr op step_in_bounds = op(70);
  constexpr uint64_t z_offset = 2 * sizeof(uint64_t);
  const indexed_module module(code);
  std::map<word, uint64_t> offsets;
  for (const instruction one : module.in(indexed_module::annotations)) {
    if (one.code() != op::decorate || one[1] != built_in)
      continue;
    if (one[2] == linear_item)
      return false;
    if (one[2] == groups || one[2] == group || one[2] == item || one[2] == items)
      offsets[one[0]] = 0;
  }
  const auto integer_bytes = [&](word type) -> uint64_t {
    const auto declared = module.definition(type);
    return declared && declared->code() == op::type_int ? (*declared)[1] / 8 : 0;
  };
  const auto is_harmless = [&](instruction use, uint64_t offset) {
    if (use.code() == op::load)
      return integer_bytes(use[0]) != 0 && offset + integer_bytes(use[0]) <= z_offset;
    if (use.code() == step_in_bounds) {
      const auto count = module.definition(use[3]);
      const uint64_t unit = integer_bytes((*module.definition(use[0]))[2]);
      if (use.size() != 5 || unit == 0 || !count || count->code() != op::constant)
        return false;
      offset += unit * (*count)[2];
    } else if (use.code() != op::bitcast) {
      return false;
    }
    offsets[use[1]] = offset;
    return true;
  };
  for (const instruction one : module.in(indexed_module::globals))
    if (one.code() == op::constant_operation && offsets.count(one[3]))
      return false;
  // The second round finds the uses that stand before their definitions, as in a loop's head.
  for (int round = 0; round != 2; ++round)
    for (const instruction one : module.in(indexed_module::functions))
      for (size_t at = 0; at + 1 < one.size(); ++at) {
        const auto place = offsets.find(one[at]);
        const bool defines = at == 1 && (one.code() == op::bitcast || one.code() == step_in_bounds);
        if (place == offsets.end() || defines || one.code() == op::line ||
            module.is_for_debuggers(one) || !module.is_id(one, at))
          continue;
        if (at != 2 || !is_harmless(one, place->second))
          return false;
      }
  return !module.in(indexed_module::functions).empty();
}

inline bool ignores_layers(const std::string &kernel) {
  bool is_read = false, ignores = true;
  library_list::instance().visit_images([&](const image &one) {
    const auto is_wanted = [&](const image_kernel &listed) { return listed.name == kernel; };
    const std::string_view target = one.target,
                           code(one.code.first, one.code.last - one.code.first);
    if ((target != "spir64" && target != "nvptx64") ||
        std::none_of(one.kernels.begin(), one.kernels.end(), is_wanted))
      return;
    is_read = true;
    ignores &= target == "spir64" ? spirv_ignores_layers(code) : ptx_ignores_layers(code, kernel);
  });
  return is_read && ignores;
}

} // namespace gs::backend

#endif
