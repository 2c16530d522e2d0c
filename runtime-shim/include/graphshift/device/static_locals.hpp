// The static locals of device code. SYCL's device variables cannot lie in a function, so each is a
// variable template's instance, whose argument tells the function, its instance and its file.
#ifndef GRAPHSHIFT_DEVICE_STATIC_LOCALS_HPP
#define GRAPHSHIFT_DEVICE_STATIC_LOCALS_HPP

#include "variables.hpp"

// Outside gs, since the back end resets only the program's variables.
namespace gs_statics {

template <unsigned long long Id> struct key {
  friend void static_local_that_only_the_device_pass_sees(key);
};

template <unsigned long long Id, size_t Bytes> struct storage {
  unsigned char bytes[Bytes];

#ifndef __SYCL_DEVICE_ONLY__
  /// The first value comes from the host's pass. Where that skips the declaration, the link fails.
  [[gnu::used]] static void require_first_value() {
    static_local_that_only_the_device_pass_sees(key<Id>{});
  }
#endif
};

template <unsigned long long Id, size_t Bytes> gs::device_variable<storage<Id, Bytes>> variable{};

/// `Home::get()` is the host's variable, which a function for both sides has apart. The compiler
/// writes `Id` out as a signed literal, so it has 63 bits.
template <class Home, unsigned long long File,
          unsigned long long Id =
              (gs::detail::hash(__builtin_sycl_unique_stable_name(Home)) ^ File) / 2>
class local {
  using type = std::remove_reference_t<decltype(Home::get())>;

public:
#ifdef __SYCL_DEVICE_ONLY__
  static type &get() { return reinterpret_cast<type &>(variable<Id, sizeof(type)>.get()); }
#else
  static type &get() { return Home::get(); }

private:
  [[gnu::constructor(101), gnu::used]] static void announce() {
    __builtin_memcpy(variable<Id, sizeof(type)>.get().bytes,
                     gs::detail::raw_address(std::addressof(get())), sizeof(type));
    sycl::detail::device_global_map::add(
        &variable<Id, sizeof(type)>, __builtin_sycl_unique_stable_id((variable<Id, sizeof(type)>)));
  }

  friend void static_local_that_only_the_device_pass_sees(key<Id>) {}
#endif
};

} // namespace gs_statics

/// A static local of device code: `GS_STATIC(count, int count = 1);`
#define GS_STATIC(name, ...)                                                                       \
  struct gs_home_of_##name {                                                                       \
    static auto &get() {                                                                           \
      static __VA_ARGS__;                                                                          \
      return name;                                                                                 \
    }                                                                                              \
  };                                                                                               \
  auto &name = ::gs_statics::local<gs_home_of_##name, ::gs::detail::file_id>::get()

#endif
