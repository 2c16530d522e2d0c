// Function objects. Most are the standard library's, which oneDPL and SYCL have fast paths for.
#ifndef GRAPHSHIFT_THRUST_FUNCTIONAL_HPP
#define GRAPHSHIFT_THRUST_FUNCTIONAL_HPP

#include "../libcudacxx/version.h"
#include "tuple.hpp"

#include "../device/hide_macros.inc"

#include <functional>
#include <limits>

namespace gs::thrust {

using std::bit_and;
using std::bit_or;
using std::bit_xor;
using std::divides;
using std::equal_to;
using std::greater;
using std::greater_equal;
using std::less;
using std::less_equal;
using std::logical_and;
using std::logical_not;
using std::logical_or;
using std::minus;
using std::modulus;
using std::multiplies;
using std::negate;
using std::not_equal_to;
using std::not_fn;
using std::plus;

template <class T, class Less = less<>> constexpr T min(const T &a, const T &b, Less before = {}) {
  return before(b, a) ? b : a;
}
template <class T, class Less = less<>> constexpr T max(const T &a, const T &b, Less before = {}) {
  return before(a, b) ? b : a;
}

#define GS_DETAIL_BINARY(name, expression)                                                         \
  template <class T = void> struct name {                                                          \
    constexpr T operator()(const T &a, const T &b) const { return expression; }                    \
  };                                                                                               \
  template <> struct name<void> {                                                                  \
    template <class T, class U>                                                                    \
    constexpr std::common_type_t<T, U> operator()(const T &a, const U &b) const {                  \
      return expression;                                                                           \
    }                                                                                              \
  };
GS_DETAIL_BINARY(minimum, b < a ? b : a)
GS_DETAIL_BINARY(maximum, a < b ? b : a)
#undef GS_DETAIL_BINARY

#define GS_DETAIL_UNARY(name, expression)                                                          \
  template <class T = void> struct name {                                                          \
    constexpr T operator()(const T &x) const { return expression; }                                \
  };                                                                                               \
  template <> struct name<void> {                                                                  \
    template <class T> constexpr T operator()(const T &x) const { return expression; }             \
  };
GS_DETAIL_UNARY(identity, x)
GS_DETAIL_UNARY(square, (x * x))
#undef GS_DETAIL_UNARY

using any_identity = identity<>;

template <class Argument, class Result> struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result> struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

/// Calls a function with the items of a tuple.
template <class F> class zip_function {
public:
  zip_function(F function = {}) : function_(function) {}
  template <class Tuple> decltype(auto) operator()(Tuple &&items) const {
    return items.apply(function_);
  }

private:
  mutable F function_;
};

template <class F> zip_function<F> make_zip_function(F function) { return function; }

/// Expressions such as `2 * _1 + _2` are function objects.
namespace placeholders {

template <class F> struct expression {
  template <class... T> constexpr decltype(auto) operator()(T &&...arguments) const {
    return evaluate(arguments...);
  }
  F evaluate;
};
template <class F> expression(F) -> expression<F>;

template <class T> inline constexpr bool is_expression = false;
template <class F> inline constexpr bool is_expression<expression<F>> = true;

template <class Operand, class... T>
constexpr decltype(auto) value_of(const Operand &operand, T &...arguments) {
  if constexpr (is_expression<Operand>)
    return operand(arguments...);
  else
    return operand;
}

template <size_t Index> struct argument {
  template <class... T> constexpr auto &operator()(T &...arguments) const {
    return thrust::get<Index>(thrust::tie(arguments...));
  }
};

inline constexpr expression<argument<0>> _1{};
inline constexpr expression<argument<1>> _2{};
inline constexpr expression<argument<2>> _3{};

#define GS_DETAIL_BINARY(op)                                                                       \
  template <class L, class R, class = std::enable_if_t<is_expression<L> || is_expression<R>>>      \
  constexpr auto operator op(L left, R right) {                                                    \
    return expression{[=](auto &...x) { return value_of(left, x...) op value_of(right, x...); }};  \
  }
#define GS_DETAIL_ARITHMETIC(op) GS_DETAIL_BINARY(op) GS_DETAIL_BINARY(op## =)
GS_DETAIL_ARITHMETIC(+)
GS_DETAIL_ARITHMETIC(-)
GS_DETAIL_ARITHMETIC(*)
GS_DETAIL_ARITHMETIC(/)
GS_DETAIL_ARITHMETIC(%)
GS_DETAIL_ARITHMETIC(&)
GS_DETAIL_ARITHMETIC(|)
GS_DETAIL_ARITHMETIC(^)
GS_DETAIL_ARITHMETIC(<<)
GS_DETAIL_ARITHMETIC(>>)
GS_DETAIL_ARITHMETIC(<)
GS_DETAIL_ARITHMETIC(>)
GS_DETAIL_BINARY(==)
GS_DETAIL_BINARY(!=)
GS_DETAIL_BINARY(&&)
GS_DETAIL_BINARY(||)
#undef GS_DETAIL_ARITHMETIC
#undef GS_DETAIL_BINARY

#define GS_DETAIL_UNARY(op)                                                                        \
  template <class F> constexpr auto operator op(expression<F> operand) {                           \
    return expression{[=](auto &...x) { return op operand(x...); }};                               \
  }
GS_DETAIL_UNARY(-)
GS_DETAIL_UNARY(!)
GS_DETAIL_UNARY(~)
#undef GS_DETAIL_UNARY

} // namespace placeholders
} // namespace gs::thrust

#include "../device/restore_macros.inc"

#endif
