// The device code of the program and of its libraries, as they are loaded and unloaded.
//
// DPC++ knows a device variable by its name alone, so libraries would share those of one name. The
// linker sends its registrations here, where a name that is taken is exchanged for a free one.
#ifndef GRAPHSHIFT_BACKEND_LIBRARIES_HPP
#define GRAPHSHIFT_BACKEND_LIBRARIES_HPP

#include "../include/graphshift/name_hash.hpp"
#include "images.hpp"

#include <link.h>

#include <atomic>
#include <cstdio>
#include <mutex>
#include <set>

namespace gs::backend {

/// Where a program or library lies in memory.
struct extent {
  uintptr_t begin = UINTPTR_MAX, end = 0;
  /// Empty for the program.
  const char *path = "";

  static extent around(const void *address) {
    struct search {
      uintptr_t wanted;
      extent found;
    } state{reinterpret_cast<uintptr_t>(address), {}};
    const auto visit = [](dl_phdr_info *object, size_t, void *data) -> int {
      auto &[wanted, found] = *static_cast<search *>(data);
      found = {UINTPTR_MAX, 0, object->dlpi_name};
      for (const auto &segment :
           elements<ElfW(Phdr)>{object->dlpi_phdr, object->dlpi_phdr + object->dlpi_phnum}) {
        if (segment.p_type != PT_LOAD)
          continue;
        found.begin = std::min<uintptr_t>(found.begin, object->dlpi_addr + segment.p_vaddr);
        found.end = object->dlpi_addr + segment.p_vaddr + segment.p_memsz;
      }
      return found.begin <= wanted && wanted < found.end;
    };
    dl_iterate_phdr(visit, &state);
    return state.found;
  }
};

struct variable {
  /// As SYCL knows it.
  std::string name;
  uint32_t bytes = 0;
  /// The host's object, once its file has been initialised.
  const void *object = nullptr;
};

/// A variable that the runtime sets, in each library that has a kernel which uses it.
struct runtime_variable {
  const std::string_view name;
  /// How many libraries have had one so far.
  std::atomic<uint64_t> copies{0};

  /// A library's copy may have been renamed, in its first two letters.
  bool is_named(std::string_view other) const { return other.find(name.substr(2)) != other.npos; }
};

class library_list {
public:
  /// Never destroyed, since libraries are unloaded after global destructors have run.
  static library_list &instance() {
    static library_list *const list = new library_list;
    return *list;
  }

  /// Returns the images that SYCL should get.
  const image_list *load(const image_list &images) {
    if (!has_known_layout(images))
      return &images;
    const extent place = extent::around(&images);
    const std::lock_guard lock(mutex_);
    library &loaded = libraries_[place.begin];
    loaded.path = *place.path ? place.path : "the program";
    ++loaded.image_lists;
    for (const image &one : images)
      for (const image_kernel &kernel : one.kernels)
        loaded.kernels.insert(kernel.name);
    adapted_images &copy = copies_.try_emplace(&images, images, loaded.mended).first->second;
    copy.resize_stacks(stack_bytes_);
    renames names;
    for (const image &one : *copy.list()) {
      for (const auto &[name, bytes] : variables_of(one)) {
        has_variables_ = true;
        if (!is_programs(name))
          continue;
        auto known = loaded.variables.find(name);
        if (known == loaded.variables.end()) {
          known = loaded.variables.emplace(name, variable{free_name(name, loaded), bytes}).first;
          loaded.claimed.insert(known->second.name);
        }
        if (known->second.name != name)
          names.emplace(name, known->second.name);
      }
    }
    is_informed_ = true;
    copy.rename(names);
    return copy.list();
  }

  /// Returns the name under which SYCL should know the host's `object`, or null if it need not.
  const char *add_variable(const void *object, const char *name) {
    const extent place = extent::around(name);
    const std::lock_guard lock(mutex_);
    // Files have these whether they need them or not. One that no kernel uses must not stand for
    // another's.
    const char *const if_unused = is_informed_ && is_set_by_runtime(name) ? nullptr : name;
    const auto owner = libraries_.find(place.begin);
    if (owner == libraries_.end())
      return if_unused;
    const auto known = owner->second.variables.find(name);
    if (known == owner->second.variables.end())
      return if_unused;
    for (runtime_variable *const kind : {&failure_channel, &heap_place})
      kind->copies += !known->second.object && kind->is_named(name);
    known->second.object = object;
    return known->second.name.c_str();
  }

  /// What `load` returned.
  const image_list *registered(const image_list &images) {
    const std::lock_guard lock(mutex_);
    const auto copy = copies_.find(&images);
    return copy == copies_.end() ? &images : copy->second.list();
  }

  void unload(const image_list &images, const extent &place) {
    const std::lock_guard lock(mutex_);
    copies_.erase(&images);
    const auto owner = libraries_.find(place.begin);
    if (owner != libraries_.end() && --owner->second.image_lists == 0)
      libraries_.erase(owner);
  }

  /// False in a program that was linked without the runtime's flags.
  bool is_informed() const { return is_informed_; }
  bool may_have_variables() const { return has_variables_ || !is_informed_; }

  /// Those of device/failures.hpp and device/heap.hpp.
  runtime_variable failure_channel{failure_channel_name}, heap_place{"_ZN7gs_heap5placeE"};

  bool is_set_by_runtime(std::string_view name) const {
    return failure_channel.is_named(name) || heap_place.is_named(name);
  }

  /// The recursive function for which a kernel's SPIR-V cannot run, if there is one.
  std::optional<std::string> obstacle_of(const std::string &kernel) {
    const std::lock_guard lock(mutex_);
    for (const auto &[original, copy] : copies_)
      if (const std::string *const function = copy.obstacle_of(kernel))
        return *function;
    return std::nullopt;
  }

  /// All devices run the same code, so it has the largest stack that any was asked for.
  void grow_stacks(uint32_t bytes) {
    const std::lock_guard lock(mutex_);
    stack_bytes_ = std::max(stack_bytes_, bytes);
    for (auto &[original, copy] : copies_)
      copy.resize_stacks(stack_bytes_);
  }

  template <class Visit> void visit_images(Visit &&visit) {
    const std::lock_guard lock(mutex_);
    for (const auto &[original, adapted] : copies_)
      std::for_each(adapted.list()->begin(), adapted.list()->end(), visit);
  }

  std::vector<variable> variables() {
    std::vector<variable> all;
    const std::lock_guard lock(mutex_);
    for (const auto &[begin, loaded] : libraries_)
      for (const auto &[name, known] : loaded.variables)
        if (known.object)
          all.push_back(known);
    return all;
  }

private:
  struct library {
    std::string path;
    size_t image_lists = 0;
    kernel_names kernels, mended;
    /// By their names in the library's code.
    std::map<std::string, variable, std::less<>> variables;
    std::set<std::string> claimed;
  };

  /// Those of the runtime and of SYCL's own libraries may be shared, and need no reset.
  static bool is_programs(std::string_view name) {
    return name.find("_Z") != name.npos && name.find("_ZN2gs") == name.npos;
  }

  const library *holder_of(const std::string &name) const {
    for (const auto &[begin, loaded] : libraries_)
      if (loaded.claimed.count(name))
        return &loaded;
    return nullptr;
  }

  std::string free_name(std::string_view wanted, const library &loaded) const {
    std::string name(wanted);
    const library *holder = holder_of(name);
    if (holder && may_share_definition(name, loaded, *holder)) {
      std::fprintf(stderr,
                   "graphshift: %s and %s link the same object file, so they share the device "
                   "variable %s. Compile its source for each of them to keep them apart.\n",
                   holder->path.c_str(), loaded.path.c_str(), name.c_str());
      return name;
    }
    for (unsigned attempt = 0; holder_of(name); ++attempt) {
      name[0] = static_cast<char>('A' + attempt / 26);
      name[1] = static_cast<char>('a' + attempt % 26);
    }
    return name;
  }

  /// Kernels of one name are one kernel to DPC++, so the variables that they use cannot be parted.
  /// Migrated kernels have one name only if they come from one object file. Among them is the one
  /// that finds a variable's address, which has the hash of the variable's name in its own.
  static bool may_share_definition(const std::string &name, const library &one,
                                   const library &other) {
    const std::string hash = std::to_string(gs::detail::hash(name.c_str()));
    bool share_a_file = false;
    for (const std::string_view kernel : one.kernels) {
      const bool is_shared = other.kernels.count(kernel) != 0;
      if (kernel.find(hash) != kernel.npos)
        return is_shared;
      share_a_file |= is_shared && kernel.find(migrated_kernel) != kernel.npos;
    }
    return share_a_file;
  }

  std::mutex mutex_;
  /// By their first address.
  std::map<uintptr_t, library> libraries_;
  std::map<const image_list *, adapted_images> copies_;
  std::atomic<bool> is_informed_{false}, has_variables_{false};
  uint32_t stack_bytes_ = spirv::call_loop::least_stack_bytes;
};

} // namespace gs::backend

#endif
