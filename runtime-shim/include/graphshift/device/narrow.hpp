// What half and bfloat16 share: a 16-bit floating-point number, and a pair of them. Needs no SYCL.
//
// Where the device has no instruction, arithmetic is done in float and rounded. Float has over
// twice the digits, so that rounds correctly.
#ifndef GRAPHSHIFT_DEVICE_NARROW_HPP
#define GRAPHSHIFT_DEVICE_NARROW_HPP

#include "../vector_types.h"
#include "narrow_instructions.hpp"
#include "rounding.hpp"

#ifdef SYCL_LANGUAGE_VERSION
#include "atomics.hpp"
#endif

namespace gs {
namespace detail {

constexpr unsigned short narrow_sign = 0x8000, narrow_nan = 0x7fff;

/// Of the two floats around an inexact value, the odd one: rounding that again makes no new error.
inline float round_to_odd(float nearest, int exact_minus_rounded) {
  const int bits = float_as_int(nearest);
  if (exact_minus_rounded == 0 || bits & 1 || !__builtin_isfinite(nearest))
    return nearest;
  return int_as_float(bits + (bits < 0 ? -exact_minus_rounded : exact_minus_rounded));
}

inline float to_odd_float(float x) { return x; }
template <class Number>
typename std::enable_if<(sizeof(Number) < 4), float>::type to_odd_float(Number x) {
  return x;
}
template <class Number>
typename std::enable_if<(4 <= sizeof(Number)), float>::type to_odd_float(Number x) {
  return round_to_odd(float(x), conversion_error(x, float(x)));
}

template <class Format> struct alignas(2) narrow_raw { unsigned short x; };

template <class Format> struct alignas(4) narrow_pair_raw { unsigned short x, y; };

template <class Format> class narrow;
template <class Format> struct narrow_pair;

template <narrow_operation Operation, class Format>
narrow<Format> operate(narrow<Format> a, narrow<Format> b);
template <narrow_operation Operation, class Format>
narrow_pair<Format> operate(narrow_pair<Format> a, narrow_pair<Format> b);

#define GS_DETAIL_OPERATION(Type, op, name)                                                        \
  template <class = void> friend Type operator op(const Type &a, const Type &b) {                  \
    return operate<narrow_operation::name>(a, b);                                                  \
  }

// The operators are templates, so that a program's own are preferred.
#define GS_DETAIL_ASSIGNMENT(Type, op)                                                             \
  template <class = void> friend Type &operator op##=(Type &a, const Type &b) { return a = a op b; }

/// `Format` has to_float and from_float, which rounds to nearest.
template <class Format> class narrow {
  template <class T>
  using if_number =
      typename std::enable_if<std::is_arithmetic<T>::value || std::is_enum<T>::value>::type;

public:
  narrow() = default;
  constexpr narrow(const narrow_raw<Format> &raw) : bits_(raw.x) {}
  narrow(float x) : bits_(Format::from_float(x)) {}
  template <class Number, class = if_number<Number>> narrow(Number x) : narrow(to_odd_float(+x)) {}
  template <class Other> explicit narrow(narrow<Other> x) : narrow(float(x)) {}
  template <class = void> narrow(const volatile narrow &other) : bits_(other.bits_) {}

  template <class = void> void operator=(const narrow &other) volatile { bits_ = other.bits_; }

  operator float() const { return Format::to_float(bits_); }
  operator float() const volatile { return Format::to_float(bits_); }
  constexpr operator narrow_raw<Format>() const { return {bits_}; }

  static constexpr narrow from_bits(unsigned short bits) { return narrow_raw<Format>{bits}; }
  constexpr unsigned short bits() const { return bits_; }

  template <rounding Mode, class Number> static narrow rounded(Number number) {
    const float x = to_odd_float(number);
    const narrow nearest(x);
    const int error = (x > float(nearest)) - (x < float(nearest));
    return from_bits(nearest.bits_ + correction<Mode>(nearest.bits_ & narrow_sign, error));
  }

  static narrow fused(narrow a, narrow b, narrow c) {
#ifdef GS_DETAIL_PTX
    if constexpr (has_instructions<Format>)
      return from_bits(
          narrow_instructions<Format, unsigned short>::fused(a.bits_, b.bits_, c.bits_));
#endif
    const float product = plain_product<float>(a, b), sum = plain_sum<float>(product, c);
    if (!finite(product))
      return std::fma(float(a), float(b), float(c));
    return round_to_odd(sum, sign(sum_error<float>(product, c, sum)));
  }

#define GS_DETAIL_OPERATOR(Result, op)                                                             \
  template <class = void> friend Result operator op(const narrow &a, const narrow &b) {            \
    return float(a) op float(b);                                                                   \
  }
  GS_DETAIL_OPERATION(narrow, +, add)
  GS_DETAIL_OPERATION(narrow, -, sub)
  GS_DETAIL_OPERATION(narrow, *, mul)
  GS_DETAIL_OPERATOR(narrow, /)
  GS_DETAIL_OPERATOR(bool, ==)
  GS_DETAIL_OPERATOR(bool, !=)
  GS_DETAIL_OPERATOR(bool, <)
  GS_DETAIL_OPERATOR(bool, <=)
  GS_DETAIL_OPERATOR(bool, >)
  GS_DETAIL_OPERATOR(bool, >=)
#undef GS_DETAIL_OPERATOR
  GS_DETAIL_ASSIGNMENT(narrow, +)
  GS_DETAIL_ASSIGNMENT(narrow, -)
  GS_DETAIL_ASSIGNMENT(narrow, *)
  GS_DETAIL_ASSIGNMENT(narrow, /)

  narrow operator+() const { return *this; }
  narrow operator-() const { return from_bits(bits_ ^ narrow_sign); }
  narrow &operator++() { return *this += narrow(1.0f); }
  narrow &operator--() { return *this -= narrow(1.0f); }
  narrow operator++(int) {
    const narrow old = *this;
    return ++*this, old;
  }
  narrow operator--(int) {
    const narrow old = *this;
    return --*this, old;
  }

private:
  unsigned short bits_;
};

template <class Format> struct alignas(4) narrow_pair {
  using part = narrow<Format>;
  part x, y;

  narrow_pair() = default;
  constexpr narrow_pair(const part &low, const part &high) : x(low), y(high) {}
  constexpr narrow_pair(const narrow_pair_raw<Format> &raw)
      : x(part::from_bits(raw.x)), y(part::from_bits(raw.y)) {}
  constexpr operator narrow_pair_raw<Format>() const { return {x.bits(), y.bits()}; }

#ifdef GS_DETAIL_PTX
  // The assembler drops these moves between two instructions, but not the compiler's own shifts.
  static narrow_pair from_bits(unsigned bits) {
    narrow_pair_raw<Format> raw;
    asm("mov.b32 {%0, %1}, %2;" : "=h"(raw.x), "=h"(raw.y) : "r"(bits));
    return raw;
  }
  unsigned bits() const {
    unsigned both;
    asm("mov.b32 %0, {%1, %2};" : "=r"(both) : "h"(x.bits()), "h"(y.bits()));
    return both;
  }
#endif

  static narrow_pair fused(narrow_pair a, narrow_pair b, narrow_pair c) {
#ifdef GS_DETAIL_PTX
    if constexpr (has_instructions<Format>)
      return from_bits(narrow_instructions<Format, unsigned>::fused(a.bits(), b.bits(), c.bits()));
#endif
    return {part::fused(a.x, b.x, c.x), part::fused(a.y, b.y, c.y)};
  }

  GS_DETAIL_OPERATION(narrow_pair, +, add)
  GS_DETAIL_OPERATION(narrow_pair, -, sub)
  GS_DETAIL_OPERATION(narrow_pair, *, mul)
  template <class = void> friend narrow_pair operator/(const narrow_pair &a, const narrow_pair &b) {
    return {a.x / b.x, a.y / b.y};
  }
  GS_DETAIL_ASSIGNMENT(narrow_pair, +)
  GS_DETAIL_ASSIGNMENT(narrow_pair, -)
  GS_DETAIL_ASSIGNMENT(narrow_pair, *)
  GS_DETAIL_ASSIGNMENT(narrow_pair, /)

#define GS_DETAIL_RELATION(op)                                                                     \
  template <class = void> friend bool operator op(const narrow_pair &a, const narrow_pair &b) {    \
    return a.x op b.x && a.y op b.y;                                                               \
  }
  GS_DETAIL_RELATION(==)
  GS_DETAIL_RELATION(!=)
  GS_DETAIL_RELATION(<)
  GS_DETAIL_RELATION(<=)
  GS_DETAIL_RELATION(>)
  GS_DETAIL_RELATION(>=)
#undef GS_DETAIL_RELATION

  narrow_pair operator+() const { return *this; }
  narrow_pair operator-() const { return {-x, -y}; }
};

#undef GS_DETAIL_ASSIGNMENT
#undef GS_DETAIL_OPERATION

/// The larger (`Sign` 1) or smaller (-1) number. Not-a-number loses, and +0 is above -0.
template <int Sign, class Narrow> Narrow extreme(Narrow a, Narrow b) {
  if (a != a)
    return b != b ? Narrow::from_bits(narrow_nan) : b;
  if (a == b)
    return Narrow::from_bits(Sign > 0 ? a.bits() & b.bits() : a.bits() | b.bits());
  return (Sign > 0 ? b > a : b < a) ? b : a;
}

#ifdef GS_DETAIL_PTX
template <narrow_operation Operation, class Format>
inline constexpr bool is_instruction = has_instructions<Format> &&
                                       (Operation < narrow_operation::minimum || has_extremes);
#endif

template <narrow_operation Operation, class Format>
narrow<Format> operate(narrow<Format> a, narrow<Format> b) {
#ifdef GS_DETAIL_PTX
  if constexpr (is_instruction<Operation, Format>)
    return a.from_bits(
        narrow_instructions<Format, unsigned short>::template apply<Operation>(a.bits(), b.bits()));
#endif
  using is = narrow_operation;
  if (Operation == is::add || Operation == is::add_rn)
    return float(a) + float(b);
  if (Operation == is::sub || Operation == is::sub_rn)
    return float(a) - float(b);
  if (Operation == is::mul || Operation == is::mul_rn)
    return float(a) * float(b);
  return extreme < Operation == is::maximum ? 1 : -1 > (a, b);
}

template <narrow_operation Operation, class Format>
narrow_pair<Format> operate(narrow_pair<Format> a, narrow_pair<Format> b) {
#ifdef GS_DETAIL_PTX
  if constexpr (is_instruction<Operation, Format>)
    return a.from_bits(
        narrow_instructions<Format, unsigned>::template apply<Operation>(a.bits(), b.bits()));
#endif
  return {operate<Operation>(a.x, b.x), operate<Operation>(a.y, b.y)};
}

template <class Narrow> Narrow saturated(Narrow x) {
  return float(x) > 0 ? (float(x) < 1 ? x : Narrow(1.0f)) : Narrow(0.0f);
}

} // namespace detail
} // namespace gs

#ifdef SYCL_LANGUAGE_VERSION
namespace gs {
inline namespace atomics {

template <class Format>
detail::narrow<Format> atomicAdd(detail::narrow<Format> *address,
                                 std::common_type_t<detail::narrow<Format>> value) {
  using number = detail::narrow<Format>;
#ifdef GS_DETAIL_PTX
  if constexpr (detail::has_atomic_add<Format>)
    return number::from_bits(
        detail::narrow_instructions<Format, unsigned short>::atomic_add(address, value.bits()));
#endif
  return number::from_bits(detail::atomic_update_16<sycl::memory_scope::device>(
      address, [=](unsigned short old) { return (number::from_bits(old) + value).bits(); }));
}

template <class Format>
detail::narrow_pair<Format> atomicAdd(detail::narrow_pair<Format> *address,
                                      std::common_type_t<detail::narrow_pair<Format>> value) {
  using pair = detail::narrow_pair<Format>;
#ifdef GS_DETAIL_PTX
  if constexpr (detail::has_atomic_add<Format>)
    return pair::from_bits(
        detail::narrow_instructions<Format, unsigned>::atomic_add(address, value.bits()));
#endif
  const auto add = [=](unsigned old) {
    return __builtin_bit_cast(unsigned, __builtin_bit_cast(pair, old) + value);
  };
  auto *word = reinterpret_cast<unsigned *>(address);
  return __builtin_bit_cast(pair, detail::atomic_update<sycl::memory_scope::device>(word, add));
}

} // namespace atomics
} // namespace gs
#endif

#endif
