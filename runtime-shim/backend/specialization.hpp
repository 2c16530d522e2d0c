// Answers the questions of device/hardware.hpp in a copy of a SPIR-V module.
#ifndef GRAPHSHIFT_BACKEND_SPECIALIZATION_HPP
#define GRAPHSHIFT_BACKEND_SPECIALIZATION_HPP

#include "../include/graphshift/hardware_facts.hpp"
#include "unified_runtime.hpp"
#include "unused_matrices.hpp"

#include <set>

namespace gs::backend {

class specialization {
public:
  /// Empty if no fact holds of all `devices`, for any of which a program may be built.
  static std::vector<char> apply(std::string_view code,
                                 const std::vector<ur_device_handle_t> &devices) {
    const std::set<spirv::word> facts = facts_of(devices);
    return facts.empty() ? std::vector<char>() : specialized(code, facts);
  }

private:
  using fact = gs::detail::hardware_fact;

  static bool holds(fact wanted, ur_device_handle_t device) {
    constexpr uint32_t intel = 0x8086;
    if (ur::ask<ur_device_type_t>(device, UR_DEVICE_INFO_TYPE) != UR_DEVICE_TYPE_GPU ||
        ur::ask<uint32_t>(device, UR_DEVICE_INFO_VENDOR_ID) != intel)
      return false;
    // Ponte Vecchio, two Battlemages and Lunar Lake, without the revision in the lowest bits.
    constexpr uint32_t with_matrix_units[] = {0x030f0000, 0x05004000, 0x05008000, 0x05010000};
    const uint32_t architecture = ur::ask<uint32_t>(device, UR_DEVICE_INFO_IP_VERSION) & ~0x3fffu;
    return wanted == fact::intel_gpu ||
           std::count(std::begin(with_matrix_units), std::end(with_matrix_units), architecture);
  }

  static std::set<spirv::word> facts_of(const std::vector<ur_device_handle_t> &devices) {
    std::set<spirv::word> facts;
    for (const fact one : {fact::intel_gpu, fact::matrix_units})
      if (std::all_of(devices.begin(), devices.end(), [&](auto on) { return holds(one, on); }))
        facts.insert(spirv::word(one));
    return facts;
  }

  static bool has_only_warps(const spirv::indexed_module &module) {
    constexpr spirv::word sub_group_size = 35;
    int kernels = 0, with_warps = 0;
    for (const spirv::instruction one : module.in(spirv::indexed_module::modes)) {
      kernels += one.code() == spirv::op::entry_point;
      with_warps +=
          one.code() == spirv::op::execution_mode && one[1] == sub_group_size && one[2] == 32;
    }
    return kernels != 0 && with_warps == kernels;
  }

  static std::vector<char> specialized(std::string_view code, std::set<spirv::word> facts) {
    using namespace spirv;
    indexed_module module(code);
    if (has_only_warps(module))
      facts.insert(word(fact::whole_warps));
    std::set<word> lacks_matrix_units;
    module.filter(indexed_module::globals, [&](instruction one) {
      if (one.code() != op::adjustable_false)
        return true;
      for (const instruction decoration : module.decorations_of(one[1])) {
        if (decoration[1] != indexed_module::constant_id)
          continue;
        if (facts.count(decoration[2])) {
          module.add(indexed_module::globals, op::adjustable_true, operands_of(one));
          return false;
        }
        if (decoration[2] == word(fact::matrix_units))
          lacks_matrix_units.insert(one[1]);
      }
      return true;
    });
    if (!lacks_matrix_units.empty())
      remove_unused_matrices(module, lacks_matrix_units);
    return module.is_changed() ? module.bytes() : std::vector<char>(code.begin(), code.end());
  }
};

} // namespace gs::backend

#endif
