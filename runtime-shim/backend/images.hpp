// The device images that DPC++ links into a program or library, as its runtime is handed them.
// No installed header declares these records, but every compiled program depends on their layout.
#ifndef GRAPHSHIFT_BACKEND_IMAGES_HPP
#define GRAPHSHIFT_BACKEND_IMAGES_HPP

#include "cuda_arithmetic.hpp"
#include "dead_ends.hpp"
#include "indirect_calls.hpp"
#include "recursion.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace gs::backend {

template <class T> struct elements {
  const T *first, *last;
  const T *begin() const { return first; }
  const T *end() const { return last; }
};

struct image_property {
  const char *name;
  const char *value;
  uint32_t type;
  uint64_t value_bytes;
};

struct image_property_set {
  const char *name;
  elements<image_property> properties;
};

struct image_kernel {
  const void *address;
  const char *name;
  size_t size;
  int32_t flags, reserved;
};

struct image {
  uint16_t version;
  uint8_t offload_kind, format;
  const char *target, *compile_options, *link_options;
  elements<char> manifest, code;
  elements<image_kernel> kernels;
  elements<image_property_set> property_sets;
};

struct image_list {
  uint16_t version, count;
  const image *images;
  const void *unused[2];

  const image *begin() const { return images; }
  const image *end() const { return images + count; }
};

inline bool has_known_layout(const image_list &list) {
  return list.version == 1 &&
         std::all_of(list.begin(), list.end(), [](const image &one) { return one.version <= 2; });
}

/// What the names of migrated kernels hold.
inline constexpr std::string_view migrated_kernel = "2gs6detail12entry_points";

inline constexpr char large_blocks_setting[] = "UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS";

inline constexpr std::string_view variables_set = "SYCL/device globals";

struct variable_property {
  uint64_t own_bits;
  uint32_t bytes, lies_in_image;
};

struct image_variable {
  std::string_view name;
  uint32_t bytes;
};

/// The variables that SYCL keeps in device memory of their own, under their names.
inline std::vector<image_variable> variables_of(const image &one) {
  std::vector<image_variable> variables;
  for (const image_property_set &set : one.property_sets) {
    if (set.name != variables_set)
      continue;
    for (const image_property &property : set.properties) {
      variable_property value;
      std::memcpy(&value, property.value, sizeof value);
      if (!value.lies_in_image)
        variables.push_back({property.name, value.bytes});
    }
  }
  return variables;
}

/// New names for variables, each as long as the old, so that nothing in the code moves.
using renames = std::map<std::string, std::string, std::less<>>;

using kernel_names = std::set<std::string_view>;

/// A copy of a list of images, with direct calls, no recursion, CUDA's arithmetic and other names
/// for some variables.
class adapted_images {
public:
  /// `mended` gathers the kernels whose code changed, since each target has its own list.
  adapted_images(const image_list &original, kernel_names &mended)
      : images_(original.begin(), original.end()), list_(original), original_(original),
        mended_(mended) {
    list_.images = images_.data();
    mend_modules();
    for (image &one : images_)
      if (const std::string_view target = one.target; target == "spir64_gen" && has_large_blocks())
        one.kernels.last = one.kernels.first;
      else if (target == "spir64_gen" || target == "spir64_x86_64")
        hide_mended_kernels(one);
  }
  adapted_images(const adapted_images &) = delete;

  const image_list *list() const { return &list_; }

  /// The recursive function for which a kernel cannot run, or null.
  const std::string *obstacle_of(const std::string &kernel) const {
    const auto found = refused_.find(kernel);
    return found == refused_.end() ? nullptr : &found->second;
  }

  /// For the kernels that the driver has yet to compile, since SYCL keeps no copy of their code.
  void resize_stacks(uint32_t bytes) {
    // For all of a kernel's stacks. The CPU driver crashes at a barrier with twice as many.
    constexpr uint32_t most = 128 << 10, least = spirv::call_loop::least_stack_bytes;
    for (const auto &[length, margin, sharers] : stacks_) {
      const spirv::word value = std::max(least, std::min(bytes, most / sharers)) + margin;
      std::memcpy(length, &value, sizeof value);
    }
  }

  void rename(const renames &names) {
    if (names.empty())
      return;
    for (image &one : images_) {
      // NVIDIA's code does not hold the names: a property leads from each to its symbol.
      if (std::string_view(one.target) != "nvptx64")
        rename_in_code(one.code, names);
      for (image_property_set &set : copy(one.property_sets, sets_))
        for (image_property &property : copy(set.properties, properties_))
          rename_property(property, names);
    }
  }

private:
  struct stack {
    /// In the code.
    char *length;
    /// `sharers` counts the stacks of its module.
    uint32_t margin, sharers;
  };

  struct module_in_work {
    module_in_work(image &home, bool has_log)
        : home(home), module(code_of(home)), failures(module, has_log) {}

    image &home;
    spirv::indexed_module module;
    spirv::failed_calls failures;
  };

  template <class T> std::vector<T> &copy(elements<T> &of, std::deque<std::vector<T>> &store) {
    std::vector<T> &copied = store.emplace_back(of.begin(), of.end());
    of = {copied.data(), copied.data() + copied.size()};
    return copied;
  }

  static std::string_view code_of(const image &one) {
    return {one.code.first, size_t(one.code.last - one.code.first)};
  }

  bool has_migrated_kernels() const {
    for (const image &one : original_)
      for (const image_kernel &kernel : one.kernels)
        if (std::string_view(kernel.name).find(migrated_kernel) != std::string_view::npos)
          return true;
    return false;
  }

  /// Modules with pointers borrow from each other, and so are kept until all are read.
  void mend_modules() {
    const bool has_log = has_migrated_kernels();
    std::deque<module_in_work> pointing;
    spirv::pointed_functions functions;
    for (image &one : images_) {
      if (!spirv::indexed_module::is_module(code_of(one)))
        continue;
      if (spirv::pointed_functions::are_used_by(code_of(one))) {
        functions.add_those_of(pointing.emplace_back(one, has_log).module);
      } else {
        module_in_work alone(one, has_log);
        finish(alone, {});
      }
    }
    std::deque<spirv::direct_calls> calls;
    for (module_in_work &work : pointing)
      calls.emplace_back(work.module, work.failures, functions).borrow_callees();
    for (size_t at = 0; at != calls.size(); ++at)
      finish(pointing[at], calls[at].replace());
  }

  void finish(module_in_work &work, const spirv::id_set &choosers) {
    auto loops = spirv::recursion_loops::apply(work.module, work.failures, choosers);
    const bool has_new_calls = work.module.is_changed();
    spirv::cuda_arithmetic::apply(work.module);
    spirv::dead_ends::apply(work.module);
    if (!work.module.is_changed())
      return;
    std::vector<char> &code = code_.emplace_back(work.module.bytes());
    work.home.code = {code.data(), code.data() + code.size()};
    for (const image_kernel &kernel : work.home.kernels)
      mended_.insert(kernel.name);
    for (const auto [constant, margin] : loops.stacks)
      stacks_.push_back(
          {&code[work.module.offset_of_value(constant)], margin, uint32_t(loops.stacks.size())});
    refused_.merge(loops.refused);
    if (has_new_calls)
      list_new_variables(work.home);
  }

  /// SYCL sets up only the variables that an image lists. Borrowed functions bring their own, and
  /// calls that can fail the channel to the log.
  void list_new_variables(image &one) {
    constexpr uint32_t array_of_bytes = 2;
    static constexpr variable_property channel = {64, sizeof(gs::detail::failure_channel), 0};
    std::map<std::string_view, image_property> used;
    const auto add_if_used = [&](const image_property &variable) {
      const std::string_view terminated(variable.name, std::strlen(variable.name) + 1);
      if (code_of(one).find(terminated) != terminated.npos)
        used.emplace(variable.name, variable);
    };
    for (const image &lender : original_)
      for (const image_property_set &set : lender.property_sets)
        for (const image_property &variable : set.properties)
          if (set.name == variables_set)
            add_if_used(variable);
    add_if_used({failure_channel_name.data(), reinterpret_cast<const char *>(&channel),
                 array_of_bytes, sizeof channel});
    if (used.empty())
      return;
    std::vector<image_property> &variables = properties_.emplace_back();
    for (const auto &[name, variable] : used)
      variables.push_back(variable);
    std::vector<image_property_set> &sets = sets_.emplace_back();
    for (const image_property_set &set : one.property_sets)
      if (set.name != variables_set)
        sets.push_back(set);
    sets.push_back({variables_set.data(), {variables.data(), variables.data() + variables.size()}});
    one.property_sets = {sets.data(), sets.data() + sets.size()};
  }

  /// An Intel GPU's machine code may reach only 4 GB into an allocation. With this setting, SYCL
  /// has the SPIR-V compiled for larger ones.
  static bool has_large_blocks() {
    const char *const setting = std::getenv(large_blocks_setting);
    return setting && std::atoi(setting) != 0;
  }

  /// Machine code cannot be mended, so SYCL gets only the SPIR-V of such kernels.
  void hide_mended_kernels(image &one) {
    std::vector<image_kernel> &kernels = copy(one.kernels, kernels_);
    const auto is_mended = [&](const image_kernel &kernel) { return mended_.count(kernel.name); };
    one.kernels.last = std::remove_if(kernels.data(), kernels.data() + kernels.size(), is_mended);
  }

  void rename_in_code(elements<char> &original, const renames &names) {
    // Code that was mended stays where it is, for `resize_stacks`.
    const auto own = std::find_if(code_.begin(), code_.end(),
                                  [&](const auto &code) { return code.data() == original.first; });
    std::vector<char> &code = own == code_.end() ? copy(original, code_) : *own;
    const std::string_view bytes(code.data(), code.size());
    for (const auto &[from, to] : names) {
      const std::string_view terminated(from.c_str(), from.size() + 1);
      for (size_t at = 0; (at = bytes.find(terminated, at)) != bytes.npos; at += to.size())
        to.copy(&code[at], to.size());
    }
  }

  /// A variable's properties are called NAME or NAME@ASPECT.
  void rename_property(image_property &property, const renames &names) {
    const std::string_view name = property.name, subject = name.substr(0, name.find('@'));
    if (const auto found = names.find(subject); found != names.end())
      property.name = names_.emplace_back(name).replace(0, subject.size(), found->second).c_str();
  }

  std::vector<image> images_;
  image_list list_;
  const image_list &original_;
  kernel_names &mended_;
  std::map<std::string, std::string> refused_;
  std::vector<stack> stacks_;
  std::deque<std::vector<char>> code_;
  std::deque<std::vector<image_kernel>> kernels_;
  std::deque<std::vector<image_property_set>> sets_;
  std::deque<std::vector<image_property>> properties_;
  std::deque<std::string> names_;
};

} // namespace gs::backend

#endif
