// C++20's span, which libcu++ offers to C++17.
#ifndef GRAPHSHIFT_LIBCUDACXX_SPAN_HPP
#define GRAPHSHIFT_LIBCUDACXX_SPAN_HPP

#include "../device/hide_macros.inc"

#include <array>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace gs::cuda::std {

using ::std::size_t;

inline constexpr size_t dynamic_extent = size_t(-1);

template <class T, size_t Extent = dynamic_extent> class span {
  template <class Range>
  using item_of = ::std::remove_pointer_t<decltype(::std::data(::std::declval<Range &>()))>;
  template <class U>
  using if_viewable = ::std::enable_if_t<::std::is_convertible_v<U (*)[], T (*)[]>>;

public:
  using element_type = T;
  using value_type = ::std::remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = ::std::ptrdiff_t;
  using pointer = T *;
  using const_pointer = const T *;
  using reference = T &;
  using const_reference = const T &;
  using iterator = T *;
  using reverse_iterator = ::std::reverse_iterator<T *>;

  static constexpr size_t extent = Extent;

  constexpr span() = default;
  constexpr span(T *first, size_t count) : data_(first), size_(count) {}
  /// A template, so that a count of 0 is not taken for a pointer.
  template <class U, class = if_viewable<U>>
  constexpr span(T *first, U *last) : span(first, size_t(last - first)) {}
  template <class Range, class = if_viewable<item_of<Range>>>
  constexpr span(Range &&range) : span(::std::data(range), size_t(::std::size(range))) {}

  constexpr T *data() const { return data_; }
  constexpr size_t size() const { return Extent == dynamic_extent ? size_ : Extent; }
  constexpr size_t size_bytes() const { return size() * sizeof(T); }
  constexpr bool empty() const { return size() == 0; }

  constexpr T &operator[](size_t index) const { return data_[index]; }
  constexpr T &front() const { return data_[0]; }
  constexpr T &back() const { return data_[size() - 1]; }
  constexpr T *begin() const { return data_; }
  constexpr T *end() const { return data_ + size(); }
  constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }

  constexpr span<T> first(size_t count) const { return {data_, count}; }
  constexpr span<T> last(size_t count) const { return {end() - count, count}; }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {data_ + offset, count == dynamic_extent ? size() - offset : count};
  }
  template <size_t Count> constexpr span<T, Count> first() const { return first(Count); }
  template <size_t Count> constexpr span<T, Count> last() const { return last(Count); }
  template <size_t Offset, size_t Count = dynamic_extent> constexpr auto subspan() const {
    constexpr bool is_rest = Count == dynamic_extent && Extent != dynamic_extent;
    return span<T, (is_rest ? Extent - Offset : Count)>(subspan(Offset, Count));
  }

private:
  T *data_ = nullptr;
  size_t size_ = 0;
};

template <class T, class End> span(T *, End) -> span<T>;
template <class T, size_t Count> span(T (&)[Count]) -> span<T, Count>;
template <class T, size_t Count> span(::std::array<T, Count> &) -> span<T, Count>;
template <class T, size_t Count> span(const ::std::array<T, Count> &) -> span<const T, Count>;
template <class Range>
span(Range &&) -> span<::std::remove_pointer_t<decltype(::std::declval<Range &>().data())>>;

template <class T, size_t Extent> span<const ::std::byte> as_bytes(span<T, Extent> items) {
  return {reinterpret_cast<const ::std::byte *>(items.data()), items.size_bytes()};
}
template <class T, size_t Extent> span<::std::byte> as_writable_bytes(span<T, Extent> items) {
  return {reinterpret_cast<::std::byte *>(items.data()), items.size_bytes()};
}

} // namespace gs::cuda::std

#include "../device/restore_macros.inc"

#endif
