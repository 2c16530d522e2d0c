// Fits each SPIR-V module to its device, as SYCL hands it to the driver. Only then is the device
// known, and one process may use several kinds.
#ifndef GRAPHSHIFT_BACKEND_DRIVER_PROGRAMS_HPP
#define GRAPHSHIFT_BACKEND_DRIVER_PROGRAMS_HPP

#include "imports.hpp"
#include "kernel_cache.hpp"
#include "loop_hints.hpp"
#include "specialization.hpp"

namespace gs::backend {

class driver_programs {
public:
  static void watch() { redirect("urProgramCreateWithIL", create_program, original_); }

private:
  static ur_result_t create_program(ur_context_handle_t context, const void *code, size_t bytes,
                                    const ur_program_properties_t *properties,
                                    ur_program_handle_t *program) {
    const auto create_from = [&](std::string_view module) {
      return original_(context, module.data(), module.size(), properties, program);
    };
    const std::string_view given(static_cast<const char *>(code), bytes);
    if (!spirv::indexed_module::is_module(given))
      return create_from(given);
    const std::vector<ur_device_handle_t> devices = ur::devices_of(context);
    const bool is_for_cpu = std::all_of(devices.begin(), devices.end(), ur::is_cpu);
    const std::vector<char> copy = is_for_cpu ? spirv::with_fewer_unrolled_loops(given)
                                              : specialization::apply(given, devices);
    const std::string_view fitted =
        copy.empty() ? given : std::string_view(copy.data(), copy.size());
    if (!is_for_cpu || devices.size() != 1)
      return create_from(fitted);
    return kernel_cache::load_or([&] { return create_from(fitted); },
                                 {context, devices[0], given.data(), fitted, properties}, program);
  }

  static inline decltype(&urProgramCreateWithIL) original_;
};

} // namespace gs::backend

#endif
