// Vectors in host, device and managed memory, which convert to each other.
#ifndef GRAPHSHIFT_THRUST_VECTORS_HPP
#define GRAPHSHIFT_THRUST_VECTORS_HPP

#include "copy.hpp"
#include "reductions.hpp"

#include <initializer_list>

namespace gs::thrust {

template <class T> struct device_allocator {
  using value_type = T;
  using pointer = device_ptr<T>;
  using const_pointer = device_ptr<const T>;
  using size_type = size_t;
  pointer allocate(size_t n) { return device_malloc<T>(n); }
  /// Fails for a global vector that outlives the runtime, whose memory is gone anyway.
  void deallocate(pointer memory, size_t) { gsFree(memory.get()); }
};

template <class T> using device_malloc_allocator = device_allocator<T>;

template <class T> struct universal_allocator {
  using value_type = T;
  using pointer = universal_ptr<T>;
  using const_pointer = universal_ptr<const T>;
  pointer allocate(size_t n) {
    void *memory = nullptr;
    detail::check_allocation(gsMallocManaged(&memory, n * sizeof(T)));
    return pointer(static_cast<T *>(memory));
  }
  void deallocate(pointer memory, size_t) { gsFree(memory.get()); }
};

namespace detail {

template <class It> using if_iterator = typename iterator_traits<It>::iterator_category;

template <class T, class Allocator> class vector {
  using traits = std::allocator_traits<Allocator>;

public:
  using value_type = T;
  using allocator_type = Allocator;
  using size_type = size_t;
  using difference_type = offset;
  using pointer = typename traits::pointer;
  using const_pointer = typename traits::const_pointer;
  using iterator = pointer;
  using const_iterator = const_pointer;
  using reverse_iterator = thrust::reverse_iterator<iterator>;
  using const_reverse_iterator = thrust::reverse_iterator<const_iterator>;
  using reference = reference_t<iterator>;
  using const_reference = reference_t<const_iterator>;

  vector() = default;
  explicit vector(const Allocator &allocator) : allocator_(allocator) {}
  explicit vector(size_t n, const T &value = T(), const Allocator &allocator = Allocator())
      : vector(allocator) {
    resize(n, value);
  }
  template <class It, class = if_iterator<It>> vector(It first, It last) : vector() {
    assign(first, last);
  }
  vector(std::initializer_list<T> items) : vector(items.begin(), items.end()) {}
  vector(const vector &other) : vector(other.allocator_) { *this = other; }
  vector(vector &&other) noexcept : vector(other.allocator_) { swap(other); }
  template <class U, class A>
  vector(const vector<U, A> &other) : vector(other.begin(), other.end()) {}
  template <class U, class A>
  vector(const std::vector<U, A> &other) : vector(other.begin(), other.end()) {}

  ~vector() {
    if constexpr (has_live_spares)
      std::destroy_n(data_, capacity_);
    if (capacity_ != 0)
      allocator_.deallocate(data_, capacity_);
  }

  vector &operator=(const vector &other) {
    if (this != &other)
      assign(other.begin(), other.end());
    return *this;
  }
  vector &operator=(vector &&other) noexcept {
    vector(std::move(other)).swap(*this);
    return *this;
  }
  // These keep the memory when it is large enough, and graphs may hold its address.
  template <class U, class A> vector &operator=(const vector<U, A> &other) {
    assign(other.begin(), other.end());
    return *this;
  }
  template <class U, class A> vector &operator=(const std::vector<U, A> &other) {
    assign(other.begin(), other.end());
    return *this;
  }
  vector &operator=(std::initializer_list<T> items) {
    assign(items.begin(), items.end());
    return *this;
  }

  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  size_t max_size() const { return PTRDIFF_MAX / sizeof(T); }
  bool empty() const { return size_ == 0; }
  Allocator get_allocator() const { return allocator_; }

  pointer data() { return data_; }
  const_pointer data() const { return data_; }
  iterator begin() { return data_; }
  const_iterator begin() const { return data_; }
  const_iterator cbegin() const { return data_; }
  iterator end() { return data_ + size_; }
  const_iterator end() const { return data_ + size_; }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  const_reverse_iterator crbegin() const { return rbegin(); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  const_reverse_iterator crend() const { return rend(); }

  reference operator[](size_t i) { return begin()[i]; }
  const_reference operator[](size_t i) const { return begin()[i]; }
  reference front() { return *begin(); }
  const_reference front() const { return *begin(); }
  reference back() { return end()[-1]; }
  const_reference back() const { return end()[-1]; }

  void reserve(size_t n) {
    if (n > capacity_)
      reallocate(n);
  }
  void shrink_to_fit() {
    if (size_ < capacity_)
      reallocate(size_);
  }
  void resize(size_t n, const T &value = T()) {
    if (n > size_)
      insert(end(), n - size_, value);
    size_ = n;
  }
  void clear() { size_ = 0; }

  void assign(size_t n, T value) {
    clear();
    resize(n, value);
  }
  template <class It, class = if_iterator<It>> void assign(It first, It last) {
    clear();
    insert(end(), first, last);
  }

  void push_back(T value) { insert(end(), std::move(value)); }
  void pop_back() { --size_; }

  iterator insert(const_iterator where, T value) {
    const iterator gap = open_gap(where, 1);
    *gap = std::move(value);
    return gap;
  }
  iterator insert(const_iterator where, size_t n, T value) {
    const iterator gap = open_gap(where, n);
    thrust::fill_n(policy_for<iterator>(), gap, n, value);
    return gap;
  }
  template <class It, class = if_iterator<It>>
  iterator insert(const_iterator where, It first, It last) {
    const iterator gap = open_gap(where, std::distance(first, last));
    thrust::copy(first, last, gap);
    return gap;
  }

  iterator erase(const_iterator where) { return erase(where, where + 1); }
  iterator erase(const_iterator first, const_iterator last) {
    const iterator gap = begin() + (first - cbegin());
    move_tail(last, gap);
    size_ -= last - first;
    return gap;
  }

  void swap(vector &other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

private:
  /// Host items with constructors of their own exist up to the capacity, so that all is assignment.
  static constexpr bool has_live_spares = place_of<pointer> == place::host &&
                                          !std::is_trivially_copyable_v<T> &&
                                          std::is_default_constructible_v<T>;

  void reallocate(size_t n) {
    vector larger(allocator_);
    if (n != 0)
      larger.data_ = larger.allocator_.allocate(n);
    if constexpr (has_live_spares)
      std::uninitialized_value_construct_n(larger.data_, n);
    larger.capacity_ = n;
    larger.size_ = size_;
    thrust::copy(cbegin(), cend(), larger.begin());
    swap(larger);
  }

  /// The ranges overlap, so the items go by way of a copy.
  void move_tail(const_iterator from, iterator to) {
    if (from == cend())
      return;
    vector tail(allocator_);
    tail.reallocate(cend() - from);
    thrust::copy(tail.begin(), thrust::copy(from, cend(), tail.begin()), to);
  }

  iterator open_gap(const_iterator where, size_t n) {
    const offset index = where - cbegin();
    if (size_ + n > capacity_)
      reallocate(std::max(size_ + n, 2 * size_));
    move_tail(cbegin() + index, begin() + index + n);
    size_ += n;
    return begin() + index;
  }

  Allocator allocator_;
  pointer data_ = nullptr;
  size_t size_ = 0, capacity_ = 0;
};

template <class A, class B> bool have_equal_items(const A &a, const B &b) {
  using Host = vector<typename A::value_type, std::allocator<typename A::value_type>>;
  const Host first = a, second = b;
  return std::equal(first.begin(), first.end(), second.begin(), second.end());
}

#define GS_DETAIL_COMPARE(Left, Right)                                                             \
  template <class T, class A, class U, class B>                                                    \
  bool operator==(const Left<T, A> &a, const Right<U, B> &b) {                                     \
    return have_equal_items(a, b);                                                                 \
  }                                                                                                \
  template <class T, class A, class U, class B>                                                    \
  bool operator!=(const Left<T, A> &a, const Right<U, B> &b) {                                     \
    return !have_equal_items(a, b);                                                                \
  }
GS_DETAIL_COMPARE(vector, vector)
GS_DETAIL_COMPARE(vector, std::vector)
GS_DETAIL_COMPARE(std::vector, vector)
#undef GS_DETAIL_COMPARE

} // namespace detail

// Classes rather than aliases, so that overloads and deduction tell them apart.
#define GS_DETAIL_VECTOR(name, DefaultAllocator)                                                   \
  template <class T, class Allocator = DefaultAllocator<T>>                                        \
  class name : public detail::vector<T, Allocator> {                                               \
  public:                                                                                          \
    using detail::vector<T, Allocator>::vector;                                                    \
    using detail::vector<T, Allocator>::operator=;                                                 \
  };                                                                                               \
  template <class T> name(std::initializer_list<T>) -> name<T>;                                    \
  template <class T, class A> name(const detail::vector<T, A> &) -> name<T>;                       \
  template <class T, class A> name(const std::vector<T, A> &) -> name<T>;
GS_DETAIL_VECTOR(host_vector, std::allocator)
GS_DETAIL_VECTOR(device_vector, device_allocator)
GS_DETAIL_VECTOR(universal_vector, universal_allocator)
#undef GS_DETAIL_VECTOR

} // namespace gs::thrust

#endif
