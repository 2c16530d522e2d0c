// The size of the __shared__ variables that a kernel uses, which SYCL does not tell. It is read
// from the compiled code, with or without what the runtime's headers add.
#ifndef GRAPHSHIFT_BACKEND_STATIC_SHARED_HPP
#define GRAPHSHIFT_BACKEND_STATIC_SHARED_HPP

#include "cooperation.hpp"
#include "level_zero.hpp"
#include "libraries.hpp"

namespace gs::backend {

struct type_extent {
  size_t bytes, alignment;
};

inline size_t round_up(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

inline type_extent extent_of(const spirv::indexed_module &module, spirv::word type) {
  using spirv::op;
  const spirv::instruction declared = *module.definition(type);
  switch (declared.code()) {
  case op::type_int:
  case op::type_float:
    return {declared[1] / 8, declared[1] / 8};
  case op::type_vector: {
    const size_t bytes =
        extent_of(module, declared[1]).bytes * (declared[2] == 3 ? 4 : declared[2]);
    return {bytes, bytes};
  }
  case op::type_array: {
    const auto [bytes, alignment] = extent_of(module, declared[1]);
    return {bytes * (*module.definition(declared[2]))[2], alignment};
  }
  case op::type_struct: {
    const bool is_packed = module.is_decorated(type, spirv::indexed_module::packed);
    type_extent whole{0, 1};
    for (size_t at = 1; at + 1 < declared.size(); ++at) {
      const type_extent member = extent_of(module, declared[at]);
      const size_t unit = is_packed ? 1 : member.alignment;
      whole = {round_up(whole.bytes, unit) + member.bytes, std::max(whole.alignment, unit)};
    }
    return {round_up(whole.bytes, whole.alignment), whole.alignment};
  }
  case op::type_pointer:
    return {sizeof(void *), sizeof(void *)};
  default:
    return {1, 1};
  }
}

/// Follows what the entry point names, since a module may hold other kernels.
inline size_t spirv_shared_bytes(std::string_view code, const std::string &kernel,
                                 bool with_runtimes) {
  using namespace spirv;
  constexpr word work_group = 4;
  const indexed_module module(code);
  const auto is_left_out = [&](std::string_view name) {
    const auto holds = [&](const char *part) { return name.find(part) != name.npos; };
    // Only Intel's GPUs keep the variable of device/matrix_units.hpp.
    if (with_runtimes)
      return holds("hardware_fact");
    // GS_SHARED tags a function's variable with a lambda.
    return name.rfind("_ZN2gs6detail", 0) == 0 && !holds("UlvE") && !holds("$_");
  };
  words pending;
  for (const instruction one : module.in(indexed_module::modes))
    if (one.code() == op::entry_point && text_at(one, 2) == kernel)
      pending.push_back(one[1]);
  const auto follow = [&](instruction one) {
    for (size_t at = 0; at + 1 < one.size(); ++at)
      if (one.code() != op::line && !module.is_for_debuggers(one) && module.is_id(one, at))
        pending.push_back(one[at]);
  };
  size_t bytes = 0;
  for (std::set<word> seen; !pending.empty();) {
    const word id = pending.back();
    pending.pop_back();
    const auto used = module.definition(id);
    if (!used || !seen.insert(id).second)
      continue;
    if (used->code() == op::function)
      for (const instruction one : module.body_of(id))
        follow(one);
    else if (used->code() == op::constant_operation || used->code() == op::constant_composite)
      follow(*used);
    else if (used->code() == op::variable && (*used)[2] == work_group &&
             !is_left_out(module.name_of(id)))
      bytes += extent_of(module, (*module.definition((*used)[0]))[2]).bytes;
  }
  return bytes;
}

/// 0 for a kernel that has no SPIR-V.
inline size_t static_shared_bytes(sycl::queue &queue, const kernel_command &work,
                                  bool with_runtimes) {
  // What is left of the runtime's depends on the GPU.
  if (with_runtimes && queue.get_backend() == level_zero::backend) {
    const sycl::kernel_id id = entry_id(queue, work);
    return round_up(level_zero::shared_bytes(compiled(queue, id), id.get_name()),
                    level_zero::shared_unit_bytes);
  }
  const std::string kernel = entry_name(queue, work);
  size_t bytes = 0;
  library_list::instance().visit_images([&](const image &one) {
    const auto is_wanted = [&](const image_kernel &listed) { return listed.name == kernel; };
    const std::string_view code(one.code.first, one.code.last - one.code.first);
    if (spirv::indexed_module::is_module(code) &&
        std::any_of(one.kernels.begin(), one.kernels.end(), is_wanted))
      bytes = spirv_shared_bytes(code, kernel, with_runtimes);
  });
  // Dynamic shared memory follows, in the units of device/shared.hpp.
  return with_runtimes ? round_up(bytes, 16) : bytes;
}

} // namespace gs::backend

#endif
