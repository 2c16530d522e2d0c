// The device images that DPC++ links into a program or library, as its runtime is handed them.
// No installed header declares these records, but every compiled program depends on their layout.
#ifndef GRAPHSHIFT_BACKEND_IMAGES_HPP
#define GRAPHSHIFT_BACKEND_IMAGES_HPP

#include "cuda_arithmetic.hpp"
#include "indirect_calls.hpp"
#include "recursion.hpp"

#include <algorithm>
#include <cstdint>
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

inline constexpr std::string_view variables_set = "SYCL/device globals";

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
      struct {
        uint64_t own_bits;
        uint32_t bytes, lies_in_image;
      } value;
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
  adapted_images(const image_list &original, const renames &names, kernel_names &mended)
      : images_(original.begin(), original.end()), list_(original) {
    list_.images = images_.data();
    make_calls_direct(original, mended);
    for (image &one : images_) {
      if (auto changed = spirv::recursion_loops::apply(code_of(one)))
        replace_code(one, std::move(*changed), mended);
      use_cuda_arithmetic(one, mended);
      if (names.empty())
        continue;
      // NVIDIA's code does not hold the names: a property leads from each to its symbol.
      if (std::string_view(one.target) != "nvptx64")
        rename_in_code(one.code, names);
      for (image_property_set &set : copy(one.property_sets, sets_))
        for (image_property &property : copy(set.properties, properties_))
          rename_property(property, names);
    }
  }
  adapted_images(const adapted_images &) = delete;

  const image_list *list() const { return &list_; }

private:
  template <class T> std::vector<T> &copy(elements<T> &of, std::deque<std::vector<T>> &store) {
    std::vector<T> &copied = store.emplace_back(of.begin(), of.end());
    of = {copied.data(), copied.data() + copied.size()};
    return copied;
  }

  static std::string_view code_of(const image &one) {
    return {one.code.first, size_t(one.code.last - one.code.first)};
  }

  void replace_code(image &one, std::vector<char> code, kernel_names &mended) {
    const std::vector<char> &kept = code_.emplace_back(std::move(code));
    one.code = {kept.data(), kept.data() + kept.size()};
    for (const image_kernel &kernel : one.kernels)
      mended.insert(kernel.name);
  }

  void make_calls_direct(const image_list &original, kernel_names &mended) {
    std::vector<image *> users;
    spirv::pointed_functions functions;
    for (image &one : images_)
      if (functions.add_those_of(code_of(one)))
        users.push_back(&one);
    for (image *const one : users) {
      replace_code(*one, spirv::direct_calls::apply(code_of(*one), functions), mended);
      list_borrowed_variables(*one, original);
    }
  }

  /// SYCL sets up only the variables that an image lists, and borrowed functions bring their own.
  void list_borrowed_variables(image &one, const image_list &lenders) {
    std::map<std::string_view, image_property> used;
    for (const image &lender : lenders)
      for (const image_property_set &set : lender.property_sets)
        for (const image_property &variable : set.properties)
          if (set.name == variables_set &&
              code_of(one).find({variable.name, std::strlen(variable.name) + 1}) !=
                  std::string_view::npos)
            used.emplace(variable.name, variable);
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

  void use_cuda_arithmetic(image &one, kernel_names &mended) {
    if (auto changed = spirv::cuda_arithmetic::apply(code_of(one))) {
      replace_code(one, std::move(*changed), mended);
    } else if (std::string_view(one.target) == "spir64_x86_64") {
      // Machine code cannot be mended, so SYCL gets only the SPIR-V of such kernels.
      std::vector<image_kernel> &kernels = copy(one.kernels, kernels_);
      const auto is_mended = [&](const image_kernel &kernel) { return mended.count(kernel.name); };
      one.kernels.last = std::remove_if(kernels.data(), kernels.data() + kernels.size(), is_mended);
    }
  }

  void rename_in_code(elements<char> &original, const renames &names) {
    std::vector<char> &code = copy(original, code_);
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
  std::deque<std::vector<char>> code_;
  std::deque<std::vector<image_kernel>> kernels_;
  std::deque<std::vector<image_property_set>> sets_;
  std::deque<std::vector<image_property>> properties_;
  std::deque<std::string> names_;
};

} // namespace gs::backend

#endif
