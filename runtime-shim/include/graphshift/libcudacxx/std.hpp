// What was cuda::std. SYCL kernels can use the standard library itself, so this adds only what
// libcu++ brings to C++17 from later standards, and a tuple that can be copied as bytes.
#if __cplusplus < 201703L
#error "cuda::std needs C++17 here: compile this file with -std=c++17"
#elif !defined(GRAPHSHIFT_LIBCUDACXX_STD_HPP)
#define GRAPHSHIFT_LIBCUDACXX_STD_HPP

#include "../thrust/functional.hpp"
#include "bit.hpp"
#include "span.hpp"

#include "../device/hide_macros.inc"

#include <algorithm>
#include <array>
#include <bitset>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <optional>
#include <string_view>
#include <variant>

namespace gs::cuda::std {

using namespace ::std;

using ::gs::thrust::get;
using ::gs::thrust::make_tuple;
using ::gs::thrust::tie;
using ::gs::thrust::tuple;
using ::std::get;

template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;
template <class T> using remove_cvref = remove_cv<remove_reference_t<T>>;
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

template <class... T> constexpr tuple<T &&...> forward_as_tuple(T &&...values) {
  return {::std::forward<T>(values)...};
}

namespace detail {
template <class F, class Tuple, size_t... Index>
constexpr decltype(auto) apply_each(F &&f, Tuple &&values, index_sequence<Index...>) {
  return ::std::forward<F>(f)(get<Index>(::std::forward<Tuple>(values))...);
}
} // namespace detail

template <class F, class Tuple> constexpr decltype(auto) apply(F &&f, Tuple &&values) {
  return detail::apply_each(::std::forward<F>(f), ::std::forward<Tuple>(values),
                            make_index_sequence<tuple_size_v<remove_cvref_t<Tuple>>>());
}

} // namespace gs::cuda::std

namespace gs::cuda {

template <class T, class U> constexpr ::std::common_type_t<T, U> ceil_div(T value, U divisor) {
  return value / divisor + (value % divisor != 0);
}
template <class T, class U> constexpr auto round_up(T value, U step) {
  return cuda::ceil_div(value, step) * step;
}
template <class T, class U> constexpr auto round_down(T value, U step) {
  return value / step * step;
}

} // namespace gs::cuda

#include "../device/restore_macros.inc"

#endif
