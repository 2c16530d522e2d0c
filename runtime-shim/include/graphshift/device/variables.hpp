// __device__, __constant__ and __managed__ variables.
#ifndef GRAPHSHIFT_DEVICE_VARIABLES_HPP
#define GRAPHSHIFT_DEVICE_VARIABLES_HPP

#include "../kernel.hpp"

#include <sycl/detail/device_global_map.hpp>

namespace gs {
namespace detail {

template <class T> constexpr void copy_elements(T &to, const T &from) {
  if constexpr (std::is_array_v<T>) {
    for (size_t i = 0; i != std::extent_v<T>; ++i)
      copy_elements(to[i], from[i]);
  } else {
    to = from;
  }
}

template <class T, bool = std::is_array_v<T>> struct initial_value {
  constexpr initial_value() : value{} {}
  constexpr explicit initial_value(const T &from) : value(from) {}
  T value;
};

template <class T> struct initial_value<T, true> {
  constexpr initial_value() : value{} {}
  constexpr explicit initial_value(const T &from) : value{} { copy_elements(value, from); }
  T value;
};

/// What the SYCL runtime expects of a device global: the device's pointer, then the initial value.
/// They must be adjacent however the value is aligned.
#pragma pack(push, 8)
template <class T> struct device_global_image {
  void *device_address;
  initial_value<T> initial;
};
#pragma pack(pop)

#ifdef __SYCL_DEVICE_ONLY__
/// Where `address` points. Knowing its alignment, the compiler joins the loads of neighbours.
[[gnu::always_inline]] inline void *
variable_memory(const sycl::decorated_global_ptr<char>::pointer &address) {
#ifdef GS_DETAIL_PTX
  // No kernel changes the address, so it is read once, and not again after each store.
  const auto fixed = __nvvm_ldg_ul(reinterpret_cast<const unsigned long *>(&address));
  char *memory = reinterpret_cast<sycl::decorated_global_ptr<char>::pointer>(fixed);
#else
  char *memory = address;
#endif
  return __builtin_assume_aligned(memory, 16);
}
#endif

} // namespace detail

/// A variable in device memory, one per device. On the host, get() is a copy of the initial value
/// whose address names the variable in the symbol calls.
// This is SYCL's device_global but for its constructor, which needs C++20 and takes no nested
// braces. As in CUDA 13, variables are hidden from other libraries, so that each keeps its own.
template <class T>
class [[gnu::visibility("hidden")]]
#ifdef __SYCL_DEVICE_ONLY__
[[__sycl_detail__::global_variable_allowed, __sycl_detail__::device_global,
  __sycl_detail__::add_ir_attributes_global_variable("sycl-device-global-size", sizeof(T))]]
#endif
device_variable {
  using plain = std::remove_cv_t<T>;

public:
  device_variable(const device_variable &) = delete;
  device_variable &operator=(const device_variable &) = delete;

#ifdef __SYCL_DEVICE_ONLY__
  constexpr device_variable() = default;
  constexpr explicit device_variable(const plain &) {}
  T &get() const { return *static_cast<T *>(detail::variable_memory(address_)); }

private:
  mutable sycl::decorated_global_ptr<char>::pointer address_{};
#else
  constexpr device_variable() : image_{nullptr, detail::initial_value<plain>()} {}
  constexpr explicit device_variable(const plain &value)
      : image_{nullptr, detail::initial_value<plain>(value)} {}
  T &get() const {
    return *reinterpret_cast<T *>(static_cast<char *>(detail::raw_address(this)) + sizeof(void *));
  }

private:
  mutable detail::device_global_image<plain> image_;
#endif
};

template <class T> device_variable(const T &) -> device_variable<T>;

/// Gives an array whose size its initialiser decides: `gs::array_of<int>({2, 3, 5})`.
template <class Element, size_t Count> constexpr auto &array_of(const Element (&elements)[Count]) {
  return elements;
}

/// A variable that host and device share: a device variable that holds a managed pointer.
template <class T>
class [[gnu::visibility("hidden")]]
#ifdef __SYCL_DEVICE_ONLY__
[[__sycl_detail__::global_variable_allowed, __sycl_detail__::device_global,
  __sycl_detail__::add_ir_attributes_global_variable("sycl-device-global-size", sizeof(T *))]]
#endif
managed_variable {
  using plain = std::remove_cv_t<T>;

public:
  managed_variable(const managed_variable &) = delete;
  managed_variable &operator=(const managed_variable &) = delete;

#ifdef __SYCL_DEVICE_ONLY__
  constexpr managed_variable() = default;
  constexpr explicit managed_variable(const plain &) {}
  T &get() const { return **reinterpret_cast<T **>(static_cast<char *>(address_)); }

private:
  mutable sycl::decorated_global_ptr<char>::pointer address_{};
#else
  constexpr managed_variable() = default;
  constexpr explicit managed_variable(const plain &value) : initial_(value) {}
  /// A failure to allocate leaves the host's copy in use, and its code for gsGetLastError.
  T &get() const {
    if (!memory())
      gsAllocateManagedVariables();
    return *static_cast<T *>(memory() ? memory() : detail::raw_address(&initial_));
  }
  gsManagedInfo record(const char *name) const {
    return {sizeof(gsManagedInfo), &image_, &image_.initial.value, name, sizeof(T), &initial_};
  }

private:
  void *memory() const { return __atomic_load_n(&image_.initial.value, __ATOMIC_ACQUIRE); }

  mutable detail::device_global_image<void *> image_{};
  mutable detail::initial_value<plain> initial_;
#endif
};

template <class T> managed_variable(const T &) -> managed_variable<T>;

namespace detail {

/// `Name` is the hash of the variable's name, by which the runtime tells which file defines it.
template <auto *Variable, unsigned long long Name, unsigned long long File> class symbol {
  // A texture reference hides the `get` of its base.
  template <class T> static T &value_of(const device_variable<T> &it) { return it.get(); }
  template <class T> static T &value_of(const managed_variable<T> &it) { return it.get(); }

  static void query_value(void *handler, void **slot) {
    static_cast<sycl::handler *>(handler)->single_task(
        [=] { *slot = raw_address(std::addressof(value_of(*Variable))); });
  }

public:
  /// The symbol calls take the variable or its value.
  template <class T> static void announce(const device_variable<T> &variable, const char *name) {
    const void *value = raw_address(std::addressof(variable.get()));
    static const gsSymbolInfo records[] = {
        {sizeof(gsSymbolInfo), Variable, name, sizeof(T), &query_value},
        {sizeof(gsSymbolInfo), value, name, sizeof(T), &query_value}};
    for (const gsSymbolInfo &record : records)
      gsRegisterSymbol(&record);
  }

  /// The symbol calls take only the value.
  template <class T>
  static void announce([[maybe_unused]] const managed_variable<T> &variable,
                       [[maybe_unused]] const char *name) {
    // Its name is all that is needed of this kernel.
    static_cast<void>(&query_value);
#ifndef __SYCL_DEVICE_ONLY__
    static const gsManagedInfo record = variable.record(name);
    gsRegisterManaged(&record);
#endif
  }
};

template <auto *Variable> struct place_of {
  struct holder {
    std::remove_cv_t<std::remove_reference_t<decltype(Variable->get())>> value;
  };
  void *address = raw_address(std::addressof(Variable->get()));
};

template <auto *Variable, void (*Set)(place_of<Variable>), unsigned long long File>
void submit_first_value(void *handler, void **) {
  static_cast<sycl::handler *>(handler)->single_task([] { Set({}); });
}

} // namespace detail

/// What `decltype(auto)` makes of a variable's bare name.
template <class T> constexpr std::remove_cv_t<T> copy_of(T &variable) { return variable; }

/// An instance of a variable template, made known to the symbol calls.
template <auto *Variable> auto &registered() {
  [[maybe_unused]] static const bool once =
      (detail::symbol<Variable, 0, detail::file_id>::announce(*Variable, "a variable template"),
       true);
  return *Variable;
}

} // namespace gs

#define GS_DETAIL_JOIN_EXPANDED(left, right) left##right
#define GS_DETAIL_JOIN(left, right) GS_DETAIL_JOIN_EXPANDED(left, right)

/// Follows a variable's definition, and makes it known to the symbol calls. SYCL would learn of it
/// only after the file's global constructors, which may use it.
#define GS_SYMBOL(variable)                                                                        \
  [[gnu::constructor(101), maybe_unused]] static void GS_DETAIL_JOIN(gs_symbol_, __COUNTER__)() {  \
    constexpr const char *gs_id = __builtin_sycl_unique_stable_id(variable);                       \
    ::sycl::detail::device_global_map::add(&variable, gs_id);                                      \
    ::gs::detail::symbol<&variable, ::gs::detail::hash(gs_id), ::gs::detail::file_id>::announce(   \
        variable, #variable);                                                                      \
  }                                                                                                \
  static_assert(true)

/// Follows GS_SYMBOL, with a first value that only a device can work out, since it holds the
/// address of a device function or variable: `GS_FIRST_VALUE(table, {add, &scale.get()});`
#define GS_FIRST_VALUE(variable, ...)                                                              \
  static void gs_first_value(::gs::detail::place_of<&variable> gs_place) {                         \
    ::new (gs_place.address) decltype(gs_place)::holder{__VA_ARGS__};                              \
  }                                                                                                \
  [[gnu::constructor(101), maybe_unused]] static void GS_DETAIL_JOIN(gs_value_, __COUNTER__)() {   \
    gsRegisterFirstValue(                                                                          \
        &::gs::detail::submit_first_value<&variable, &gs_first_value, ::gs::detail::file_id>);     \
  }                                                                                                \
  static_assert(true)

#endif
