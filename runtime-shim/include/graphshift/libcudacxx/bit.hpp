// C++20's <bit>, which libcu++ offers to C++17.
#ifndef GRAPHSHIFT_LIBCUDACXX_BIT_HPP
#define GRAPHSHIFT_LIBCUDACXX_BIT_HPP

#include "../device/hide_macros.inc"

#include <climits>

namespace gs::cuda::std {

template <class To, class From> constexpr To bit_cast(const From &from) {
  return __builtin_bit_cast(To, from);
}

template <class T> constexpr int popcount(T word) { return __builtin_popcountll(word); }
template <class T> constexpr bool has_single_bit(T word) { return std::popcount(word) == 1; }
template <class T> constexpr int bit_width(T word) { return word ? 64 - __builtin_clzll(word) : 0; }
template <class T> constexpr int countl_zero(T word) {
  return int(CHAR_BIT * sizeof(T)) - std::bit_width(word);
}
template <class T> constexpr int countr_zero(T word) {
  return word ? __builtin_ctzll(word) : int(CHAR_BIT * sizeof(T));
}
template <class T> constexpr int countl_one(T word) { return std::countl_zero(T(~word)); }
template <class T> constexpr int countr_one(T word) { return std::countr_zero(T(~word)); }
template <class T> constexpr T bit_floor(T word) {
  return word ? T(1) << (std::bit_width(word) - 1) : 0;
}
template <class T> constexpr T bit_ceil(T word) {
  return word > 1 ? T(1) << std::bit_width(T(word - 1)) : 1;
}
template <class T> constexpr T rotl(T word, int places) {
  constexpr unsigned last = CHAR_BIT * sizeof(T) - 1;
  return T(word << (places & last) | word >> (-unsigned(places) & last));
}
template <class T> constexpr T rotr(T word, int places) { return std::rotl(word, -places); }

} // namespace gs::cuda::std

#include "../device/restore_macros.inc"

#endif
