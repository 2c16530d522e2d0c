// Pointers and references to device memory. On the host, each access is a copy.
#ifndef GRAPHSHIFT_THRUST_DEVICE_PTR_HPP
#define GRAPHSHIFT_THRUST_DEVICE_PTR_HPP

#include "errors.hpp"
#include "iterator_facade.hpp"
#include "tuple.hpp"

#include <iosfwd>

namespace gs::thrust {

template <class T> class device_ptr;

template <class T> class device_reference {
public:
  using value_type = std::remove_cv_t<T>;

  explicit device_reference(device_ptr<T> address) : address_(address.get()) {}
  device_reference(const device_reference &) = default;
  template <class U, class = std::enable_if_t<std::is_convertible_v<U *, T *>>>
  device_reference(const device_reference<U> &other) : address_((&other).get()) {}

  operator value_type() const {
#ifdef __SYCL_DEVICE_ONLY__
    return *address_;
#else
    alignas(T) unsigned char bytes[sizeof(T)];
    detail::check(gsMemcpy(bytes, address_, sizeof(T), gsMemcpyDefault), "reading device memory");
    return *reinterpret_cast<value_type *>(bytes);
#endif
  }

  const device_reference &operator=(const value_type &value) const {
#ifdef __SYCL_DEVICE_ONLY__
    *address_ = value;
#else
    detail::check(gsMemcpy(address_, std::addressof(value), sizeof(T), gsMemcpyDefault),
                  "writing device memory");
#endif
    return *this;
  }
  const device_reference &operator=(const device_reference &other) const {
    return *this = other.value();
  }
  template <class U> const device_reference &operator=(const device_reference<U> &other) const {
    return *this = value_type(other.value());
  }

  value_type value() const { return operator value_type(); }
  device_ptr<T> operator&() const { return device_ptr<T>(address_); }

#define GS_DETAIL_UPDATE(op)                                                                       \
  const device_reference &operator op(const value_type &operand) const {                           \
    value_type changed = value();                                                                  \
    changed op operand;                                                                            \
    return *this = changed;                                                                        \
  }
  GS_DETAIL_UPDATE(+=)
  GS_DETAIL_UPDATE(-=)
  GS_DETAIL_UPDATE(*=)
  GS_DETAIL_UPDATE(/=)
  GS_DETAIL_UPDATE(%=)
  GS_DETAIL_UPDATE(&=)
  GS_DETAIL_UPDATE(|=)
  GS_DETAIL_UPDATE(^=)
  GS_DETAIL_UPDATE(<<=)
  GS_DETAIL_UPDATE(>>=)
#undef GS_DETAIL_UPDATE

  const device_reference &operator++() const { return *this += 1; }
  const device_reference &operator--() const { return *this -= 1; }
  value_type operator++(int) const { return exchange(value() + 1); }
  value_type operator--(int) const { return exchange(value() - 1); }

  value_type exchange(const value_type &replacement) const {
    const value_type old = value();
    *this = replacement;
    return old;
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out,
                                                      const device_reference &reference) {
    return out << reference.value();
  }

private:
  T *address_;
};

template <class T> void swap(device_reference<T> a, device_reference<T> b) { b = a.exchange(b); }

template <class T>
class device_ptr : public detail::iterator_facade<device_ptr<T>, T *, T, device_reference<T>,
                                                  detail::place::device> {
public:
  using element_type = T;
  using pointer = device_ptr;

  constexpr device_ptr(std::nullptr_t = nullptr) {}
  template <class U>
  constexpr explicit device_ptr(U *address)
      : device_ptr::iterator_facade(static_cast<T *>(address)) {}
  template <class U, class = std::enable_if_t<std::is_convertible_v<U *, T *>>>
  constexpr device_ptr(const device_ptr<U> &other) : device_ptr(other.get()) {}

  constexpr T *get() const { return this->base(); }
  constexpr T *operator->() const { return get(); }
  constexpr explicit operator bool() const { return get() != nullptr; }
  device_reference<T> operator*() const { return device_reference<T>(*this); }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out,
                                                      const device_ptr &address) {
    return out << static_cast<const void *>(address.get());
  }
};

/// An address in managed memory: algorithms run on the device, and the host reads it directly.
template <class T>
class universal_ptr
    : public detail::iterator_facade<universal_ptr<T>, T *, T, T &, detail::place::device> {
public:
  constexpr universal_ptr(std::nullptr_t = nullptr) {}
  constexpr explicit universal_ptr(T *address) : universal_ptr::iterator_facade(address) {}
  template <class U, class = std::enable_if_t<std::is_convertible_v<U *, T *>>>
  constexpr universal_ptr(const universal_ptr<U> &other) : universal_ptr(other.get()) {}

  constexpr T *get() const { return this->base(); }
  constexpr T *operator->() const { return get(); }
  constexpr T &operator*() const { return *get(); }
};

template <class T> constexpr T *raw_pointer_cast(T *address) { return address; }
template <class T> constexpr T *raw_pointer_cast(device_ptr<T> address) { return address.get(); }
template <class T> constexpr T *raw_pointer_cast(universal_ptr<T> address) { return address.get(); }

template <class T> constexpr device_ptr<T> device_pointer_cast(T *address) {
  return device_ptr<T>(address);
}
template <class T> constexpr device_ptr<T> device_pointer_cast(device_ptr<T> address) {
  return address;
}

namespace detail {

/// What code that runs beside the memory uses in place of a reference of type R.
template <class R> struct raw {
  static R of(R reference) { return reference; }
};
template <class R> using raw_t = decltype(raw<R>::of(std::declval<R>()));

template <class T> struct raw<device_reference<T>> {
  static T &of(device_reference<T> reference) { return *(&reference).get(); }
};
template <class... R> struct raw<tuple<R...>> {
  static tuple<raw_t<R>...> of(const tuple<R...> &references) {
    return references.apply([](auto &...it) { return tuple<raw_t<R>...>(raw<R>::of(it)...); });
  }
};

/// An item, for code that runs beside it. An iterator that can only be written ignores the index.
template <class It> decltype(auto) at(const It &first, offset index) {
  if constexpr (is_random_access<It>)
    return raw<decltype(first[index])>::of(first[index]);
  else if constexpr (std::is_void_v<value_t<It>>)
    return It(first);
  else
    return *std::next(first, index);
}

template <class It> It advanced(It first, offset n) {
  if constexpr (is_random_access<It> || !std::is_void_v<value_t<It>>)
    std::advance(first, n);
  return first;
}

/// An argument such as `v[0]` is read before the work starts.
template <class T> const T &loaded(const T &value) { return value; }
template <class T> auto loaded(const device_reference<T> &reference) { return reference.value(); }

} // namespace detail

template <class T> T &raw_reference_cast(T &reference) { return reference; }
template <class T> T &raw_reference_cast(device_reference<T> reference) {
  return *(&reference).get();
}

template <class T> device_ptr<T> device_malloc(size_t count) {
  void *address = nullptr;
  detail::check_allocation(gsMalloc(&address, count * sizeof(T)));
  return device_ptr<T>(address);
}
inline device_ptr<void> device_malloc(size_t bytes) { return device_malloc<char>(bytes); }
inline void device_free(device_ptr<void> address) {
  detail::check(gsFree(address.get()), "device_free");
}

} // namespace gs::thrust

#endif
