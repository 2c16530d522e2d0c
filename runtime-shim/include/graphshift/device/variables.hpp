// __device__, __constant__ and __managed__ variables.
#ifndef GRAPHSHIFT_DEVICE_VARIABLES_HPP
#define GRAPHSHIFT_DEVICE_VARIABLES_HPP

#include "../kernel.hpp"

#include <mutex>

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

} // namespace detail

/// A variable in device memory, one per device. On the host, get() is a copy of the initial value
/// whose address names the variable in the symbol calls.
// This is SYCL's device_global but for its constructor, which needs C++20 and takes no nested
// braces.
template <class T>
class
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
  T &get() const { return *reinterpret_cast<T *>(static_cast<char *>(address_)); }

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

namespace detail {

/// Managed variables get their memory together, when the first is used or a kernel is launched.
class managed_memory {
public:
  /// `pointer` describes the device's pointer to the memory, and `value` the memory itself.
  managed_memory(const gsSymbolInfo &pointer, gsSymbolInfo &value, void **address)
      : pointer_(pointer), value_(value), address_(address) {
    const std::lock_guard lock(mutex_);
    next_ = std::exchange(waiting_, this);
    before_launch.store(&allocate_all, std::memory_order_release);
  }

  static void allocate_all() {
    const std::lock_guard lock(mutex_);
    for (; waiting_; waiting_ = waiting_->next_)
      waiting_->allocate();
    before_launch.store(nullptr, std::memory_order_release);
  }

private:
  /// A failure leaves the host's copy in use, and its code for gsGetLastError.
  void allocate() const {
    void *memory = nullptr;
    if (gsMallocManaged(&memory, value_.bytes, gsMemAttachGlobal) != gsSuccess)
      return;
    std::memcpy(memory, *address_, value_.bytes);
    if (gsMemcpyToSymbol(pointer_.symbol, &memory, sizeof memory, 0, gsMemcpyHostToDevice) !=
        gsSuccess)
      return;
    value_.symbol = *address_ = memory;
    gsRegisterSymbol(&value_);
  }

  static inline std::mutex mutex_;
  static inline managed_memory *waiting_ = nullptr;
  managed_memory *next_;
  const gsSymbolInfo &pointer_;
  gsSymbolInfo &value_;
  void **address_;
};

} // namespace detail

/// A variable that host and device share: a device variable that holds a managed pointer.
template <class T>
class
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
  T &get() const { return **slot(); }
  T **slot() const { return reinterpret_cast<T **>(static_cast<char *>(address_)); }

private:
  mutable sycl::decorated_global_ptr<char>::pointer address_{};
#else
  constexpr managed_variable() = default;
  constexpr explicit managed_variable(const plain &value) : initial_(value) {}
  T &get() const {
    if (auto prepare = detail::before_launch.load(std::memory_order_acquire))
      prepare();
    return *static_cast<T *>(address_);
  }
  void **slot() { return &address_; }

private:
  detail::device_global_image<void *> image_{};
  detail::initial_value<plain> initial_;
  void *address_ = &initial_.value;
#endif
};

template <class T> managed_variable(const T &) -> managed_variable<T>;

namespace detail {

template <auto *Variable, unsigned long long Id> class symbol {
  static void query_value(void *handler, void **slot) {
    static_cast<sycl::handler *>(handler)->single_task(
        [=] { *slot = raw_address(std::addressof(Variable->get())); });
  }

  static void query_pointer(void *handler, void **slot) {
    static_cast<sycl::handler *>(handler)->single_task(
        [=] { *slot = raw_address(Variable->slot()); });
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
  template <class T> static void announce(managed_variable<T> &variable, const char *name) {
    static const gsSymbolInfo pointer = {sizeof(gsSymbolInfo), &pointer, "", sizeof(T *),
                                         &query_pointer};
    static gsSymbolInfo value = {sizeof(gsSymbolInfo), nullptr, name, sizeof(T), &query_value};
    gsRegisterSymbol(&pointer);
    static managed_memory memory(pointer, value, reinterpret_cast<void **>(variable.slot()));
  }
};

} // namespace detail

/// An instance of a variable template, made known to the symbol calls.
template <auto *Variable> auto &registered() {
  [[maybe_unused]] static const bool once =
      (detail::symbol<Variable, 0>::announce(*Variable, "a variable template"), true);
  return *Variable;
}

} // namespace gs

#define GS_DETAIL_JOIN_EXPANDED(left, right) left##right
#define GS_DETAIL_JOIN(left, right) GS_DETAIL_JOIN_EXPANDED(left, right)

/// Follows a variable's definition, and makes it known to the symbol calls.
#define GS_SYMBOL(variable)                                                                        \
  [[gnu::constructor(101), maybe_unused]] static void GS_DETAIL_JOIN(gs_symbol_, __COUNTER__)() {  \
    ::gs::detail::symbol<&variable, ::gs::detail::hash(__builtin_sycl_unique_stable_id(            \
                                        variable))>::announce(variable, #variable);                \
  }                                                                                                \
  static_assert(true)

#endif
