// Operators, iterators and traits that all levels of CUB share.
#ifndef GRAPHSHIFT_CUB_TYPES_HPP
#define GRAPHSHIFT_CUB_TYPES_HPP

#include "../device/narrow.hpp"
#include "../thrust/iterators.hpp"

#include <cstdint>

namespace gs::cub {

struct NullType {};

template <int Value> struct Int2Type {
  enum { VALUE = Value };
};

template <class KeyType, class ValueType> struct KeyValuePair {
  using Key = KeyType;
  using Value = ValueType;
  KeyValuePair() = default;
  constexpr KeyValuePair(const Key &key, const Value &value) : key(key), value(value) {}
  bool operator!=(const KeyValuePair &other) const {
    return key != other.key || value != other.value;
  }
  Key key;
  Value value;
};

/// Room for a T in shared memory.
template <class T> struct Uninitialized {
  T &Alias() { return *reinterpret_cast<T *>(&storage); }
  gs::detail::bytes_of<T> storage;
};

using Sum = thrust::plus<>;
using Difference = thrust::minus<>;
using Division = thrust::divides<>;
using Equality = thrust::equal_to<>;
using Inequality = thrust::not_equal_to<>;
using Min = thrust::minimum<>;
using Max = thrust::maximum<>;

// Of equal values, the one with the lower key wins.
struct ArgMin {
  template <class Pair> constexpr Pair operator()(const Pair &a, const Pair &b) const {
    return b.value < a.value || (b.value == a.value && b.key < a.key) ? b : a;
  }
};
struct ArgMax {
  template <class Pair> constexpr Pair operator()(const Pair &a, const Pair &b) const {
    return b.value > a.value || (b.value == a.value && b.key < a.key) ? b : a;
  }
};

template <class T> struct CastOp {
  template <class U> constexpr T operator()(const U &value) const { return T(value); }
};

template <class T, class = ptrdiff_t> using CountingInputIterator = thrust::counting_iterator<T>;
template <class T, class = ptrdiff_t> using ConstantInputIterator = thrust::constant_iterator<T>;
template <class = ptrdiff_t> using DiscardOutputIterator = thrust::discard_iterator<>;

template <class T, class F, class It, class = ptrdiff_t>
using TransformInputIterator = thrust::transform_iterator<F, It, T, T>;

namespace detail {

using thrust::detail::at;
using thrust::detail::offset;
using thrust::detail::value_t;

template <class T> inline constexpr bool is_floating = std::is_floating_point_v<T>;
template <class Format> inline constexpr bool is_floating<gs::detail::narrow<Format>> = true;

} // namespace detail

/// Maps numbers to unsigned ones of the same order.
template <class T> struct Traits {
  using UnsignedBits = std::conditional_t<
      sizeof(T) == 1, unsigned char,
      std::conditional_t<sizeof(T) == 2, unsigned short,
                         std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>>>;
  static constexpr UnsignedBits HIGH_BIT = UnsignedBits(1) << (8 * sizeof(T) - 1);

  static constexpr UnsignedBits TwiddleIn(UnsignedBits bits) {
    if (detail::is_floating<T> && (bits & HIGH_BIT))
      return ~bits;
    return detail::is_floating<T> || std::is_signed_v<T> ? bits ^ HIGH_BIT : bits;
  }
  static constexpr UnsignedBits TwiddleOut(UnsignedBits bits) {
    return detail::is_floating<T> ? TwiddleIn(bits ^ HIGH_BIT) ^ HIGH_BIT : TwiddleIn(bits);
  }
  static constexpr T Max() { return std::numeric_limits<T>::max(); }
  static constexpr T Lowest() { return std::numeric_limits<T>::lowest(); }
};

namespace detail {

/// What a radix sort orders by: some bits of a key, in which the two zeros are equal.
template <class T> struct radix_order {
  using bits = std::conditional_t<sizeof(T) <= 4, uint32_t, uint64_t>;

  bits operator()(T key) const {
    using traits = Traits<T>;
    auto own = __builtin_bit_cast(typename traits::UnsignedBits, key);
    if (is_floating<T> && own == traits::HIGH_BIT)
      own = 0;
    if (end_bit <= begin_bit)
      return 0;
    const bits ordered = descending ? ~bits(traits::TwiddleIn(own)) : traits::TwiddleIn(own);
    return ordered >> begin_bit & ~bits(0) >> (8 * sizeof(bits) - (end_bit - begin_bit));
  }

  bool descending;
  int begin_bit, end_bit;
};

} // namespace detail
} // namespace gs::cub

#endif
