// Takes the calls with which compiled code registers with DPC++: the link flags wrap them.
#ifndef GRAPHSHIFT_BACKEND_REGISTRATION_HPP
#define GRAPHSHIFT_BACKEND_REGISTRATION_HPP

#include "devices.hpp"
#include "libraries.hpp"

namespace gs::backend {

// Weak, since only a link that wraps the calls has these, and only such a link needs them.
[[gnu::weak, gnu::visibility("default")]] void
sycl_register(const image_list *) asm("__real___sycl_register_lib");
[[gnu::weak, gnu::visibility("default")]] void
sycl_unregister(const image_list *) asm("__real___sycl_unregister_lib");
[[gnu::weak, gnu::visibility("default")]] void
sycl_add_variable(const void *,
                  const char *) asm("__real__ZN4sycl3_V16detail17device_global_map3addEPKvPKc");

struct registrar {
  const image_list *(*load)(const image_list *);
  void (*unload)(const image_list *, void (*unregister)(const image_list *));
  const char *(*add_variable)(const void *object, const char *name);
};

inline void unload(const image_list *images, void (*unregister)(const image_list *)) {
  library_list &libraries = library_list::instance();
  const extent place = extent::around(images);
  // The program's own code stays to the end.
  if (*place.path && gsForgetLibrary(place.begin, place.end))
    target_list::instance().forget_code_in(place);
  unloaded_programs::keep_during([&] { unregister(libraries.registered(*images)); });
  libraries.unload(*images, place);
}

/// That of the copy of the runtime which serves the process.
static const registrar *serving_registrar() {
  static constexpr registrar own = {
      [](const image_list *images) { return library_list::instance().load(*images); }, unload,
      [](const void *object, const char *name) {
        return library_list::instance().add_variable(object, name);
      }};
  const auto other =
      reinterpret_cast<decltype(&serving_registrar)>(gsFindInServingCopy("gsRegistrar"));
  return other ? other() : &own;
}

// Weak, since each Cargo package of a program brings a copy of the back end.
#pragma GCC visibility push(default)
extern "C" [[gnu::weak]] const registrar *gsRegistrar() { return serving_registrar(); }
[[gnu::weak]] void register_images(const image_list *) asm("__wrap___sycl_register_lib");
[[gnu::weak]] void unregister_images(const image_list *) asm("__wrap___sycl_unregister_lib");
[[gnu::weak]] void
add_variable(const void *,
             const char *) asm("__wrap__ZN4sycl3_V16detail17device_global_map3addEPKvPKc");
#pragma GCC visibility pop

void register_images(const image_list *images) { sycl_register(serving_registrar()->load(images)); }

void unregister_images(const image_list *images) {
  serving_registrar()->unload(images, sycl_unregister);
}

void add_variable(const void *object, const char *name) {
  if (const char *const free_name = serving_registrar()->add_variable(object, name))
    sycl_add_variable(object, free_name);
}

} // namespace gs::backend

#endif
