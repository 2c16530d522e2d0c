// Keeps what the CPU's driver compiles, so that a second start compiles nothing. The drivers of
// GPUs do that themselves. SYCL's own cache can only be turned on for all code and all child
// processes, is reported to crash on some libraries' images, and does not tell processors apart.
#ifndef GRAPHSHIFT_BACKEND_KERNEL_CACHE_HPP
#define GRAPHSHIFT_BACKEND_KERNEL_CACHE_HPP

#include "imports.hpp"
#include "kernel_folder.hpp"
#include "libraries.hpp"
#include "unified_runtime.hpp"

namespace gs::backend {

class kernel_cache {
public:
  static void watch() {
    if (kernel_folder *const folder = kernel_folder::open()) {
      instance_ = new kernel_cache(*folder);
      redirect("urProgramBuild", build, original_build_);
    }
  }

  struct request {
    ur_context_handle_t context;
    ur_device_handle_t cpu;
    /// Where the module lies in its image, and what the driver gets of it.
    const char *origin;
    std::string_view code;
    const ur_program_properties_t *properties;
  };

  /// Makes `program` from kept code, or else by `create`.
  template <class Create>
  static ur_result_t load_or(Create create, request wanted, ur_program_handle_t *program) {
    std::optional<std::string> key = instance_ ? key_of(wanted) : std::nullopt;
    if (const auto binary = key ? instance_->folder_.find(*key) : std::nullopt) {
      size_t bytes = binary->size();
      const auto *start = reinterpret_cast<const uint8_t *>(binary->data());
      if (!GS_UR(urProgramCreateWithBinary)(wanted.context, 1, &wanted.cpu, &bytes, &start,
                                            wanted.properties, program))
        return UR_RESULT_SUCCESS;
    }
    const ur_result_t result = create();
    if (key && result == UR_RESULT_SUCCESS) {
      // So that no other program gets its address while it is listed.
      GS_UR(urProgramRetain)(*program);
      const std::lock_guard lock(instance_->mutex_);
      instance_->unbuilt_.emplace(*program, std::move(*key));
    }
    return result;
  }

private:
  explicit kernel_cache(kernel_folder &folder) : folder_(folder) {}

  static bool begins_with(std::string_view text, std::string_view start) {
    return text.substr(0, start.size()) == start;
  }

  /// A program may link its own SYCL kernels, or set constants in them, which needs their SPIR-V.
  static bool is_built_as_it_is(const image &one) {
    const auto is_runtimes = [](const image_kernel &kernel) {
      return std::strstr(kernel.name, "N2gs") || std::strstr(kernel.name, "N6oneapi3dpl");
    };
    const auto has_constants = [](const image_property_set &set) {
      return begins_with(set.name, "SYCL/specialization constants") &&
             set.properties.begin() != set.properties.end();
    };
    return one.kernels.begin() != one.kernels.end() &&
           std::all_of(one.kernels.begin(), one.kernels.end(), is_runtimes) &&
           std::none_of(one.property_sets.begin(), one.property_sets.end(), has_constants);
  }

  /// The processor's instruction sets, and the variables that the compiler and the driver read.
  static std::string surroundings() {
    std::string text;
    std::ifstream processors("/proc/cpuinfo");
    while (std::getline(processors, text) && !begins_with(text, "flags")) {
    }
    for (char **setting = environ; *setting; ++setting)
      for (const char *const prefix : {"SYCL_PROGRAM_", "CL_CONFIG_", "INTEL_ENABLE_"})
        if (begins_with(*setting, prefix))
          text.append("\n").append(*setting);
    return text;
  }

  /// All that the compiled code depends on, or nothing for code that is not kept.
  static std::optional<std::string> key_of(const request &wanted) {
    static const std::string &settings = *new std::string(surroundings());
    std::optional<std::string> key;
    library_list::instance().visit_images([&](const image &one) {
      if (one.code.first != wanted.origin || !is_built_as_it_is(one))
        return;
      key.emplace();
      for (const char *const options : {one.compile_options, one.link_options})
        key->append(options ? options : "").push_back('\n');
    });
    if (key)
      key->append(ur::ask_text(wanted.cpu, UR_DEVICE_INFO_NAME))
          .append(ur::ask_text(wanted.cpu, UR_DEVICE_INFO_DRIVER_VERSION))
          .append(settings)
          .append("\n" + std::to_string(wanted.code.size()) + "\n")
          .append(wanted.code);
    return key;
  }

  static std::string binary_of(ur_program_handle_t program) {
    auto *const describe = GS_UR(urProgramGetInfo);
    size_t bytes = 0;
    describe(program, UR_PROGRAM_INFO_BINARY_SIZES, sizeof bytes, &bytes, nullptr);
    std::string binary(bytes, '\0');
    char *start = binary.data();
    return describe(program, UR_PROGRAM_INFO_BINARIES, sizeof start, &start, nullptr) ? "" : binary;
  }

  static ur_result_t build(ur_context_handle_t context, ur_program_handle_t program,
                           const char *options) {
    const ur_result_t result = original_build_(context, program, options);
    std::unique_lock lock(instance_->mutex_);
    const auto listed = instance_->unbuilt_.extract(program);
    lock.unlock();
    if (!listed)
      return result;
    if (const std::string binary = result ? "" : binary_of(program); !binary.empty())
      instance_->folder_.store(listed.mapped(), binary);
    GS_UR(urProgramRelease)(program);
    return result;
  }

  /// Never destroyed, since kernels may be compiled while the process exits.
  static inline kernel_cache *instance_;
  static inline decltype(&urProgramBuild) original_build_;

  kernel_folder &folder_;
  std::mutex mutex_;
  /// With their keys.
  std::map<ur_program_handle_t, std::string> unbuilt_;
};

} // namespace gs::backend

#endif
