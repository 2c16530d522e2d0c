// How draws become uniform, normal and Poisson numbers. All but the last are cuRAND's numbers.
#ifndef GRAPHSHIFT_RAND_DISTRIBUTIONS_HPP
#define GRAPHSHIFT_RAND_DISTRIBUTIONS_HPP

#include "../device/special_functions.hpp"
#include "mrg32k3a.hpp"
#include "philox.hpp"
#include "sobol.hpp"
#include "xorwow.hpp"

#include <cmath>
#include <type_traits>

namespace gs::random {

template <class Real> inline constexpr bool is_float = std::is_same_v<Real, float>;
template <class Real> using pair_of = std::conditional_t<is_float<Real>, float2, double2>;
template <class State> inline constexpr bool is_mrg = std::is_same_v<State, gsrandStateMRG32k3a>;
template <class State>
inline constexpr bool is_quasi = std::is_base_of_v<sobol<unsigned>, State> ||
                                 std::is_base_of_v<sobol<unsigned long long>, State>;

/// Above 0, and at most 1.
template <class Real> Real unit(unsigned bits) {
  if constexpr (is_float<Real>)
    return bits * 0x1p-32f + 0x1p-33f;
  else
    return bits * 0x1p-32 + 0x1p-32;
}
template <class Real> Real unit(unsigned long long bits) {
  if constexpr (is_float<Real>)
    return unit<float>(unsigned(bits >> 32));
  else
    return (bits >> 11) * 0x1p-53 + 0x1p-54;
}

/// With all of the type's precision, for which a double takes two draws.
template <class Real, class State> Real uniform(State *state) {
  if constexpr (is_mrg<State>) {
    return Real(mrg::next(state) * 2.3283065498378288e-10);
  } else if constexpr (is_float<Real> || is_quasi<State>) {
    return unit<Real>(gsrand(state));
  } else {
    const uint64_t low = gsrand(state), high = gsrand(state);
    return (low ^ high << 21) * 0x1p-53 + 0x1p-54;
  }
}

/// Box and Muller's transform.
template <class Real, class State> pair_of<Real> normal_pair(State *state) {
  const Real radius = std::sqrt(-2 * std::log(uniform<Real>(state)));
  const Real angle = 2 * detail::pi<Real> * uniform<Real>(state);
  return {radius * std::sin(angle), radius * std::cos(angle)};
}

/// By inversion, which keeps a sequence's even spread.
template <class Real, class Word> Real quasi_normal(Word point) {
  constexpr int bits = 8 * sizeof(Word);
  const bool is_upper = point >> (bits - 1);
  const Word nearer = is_upper ? ~point : point;
  const Real tail = (Real(nearer) + Real(0.5)) * Real(bits == 32 ? 0x1p-32f : 0x1p-64f);
  const Real value = detail::inverse_normal_cdf(tail);
  return is_upper ? -value : value;
}

/// Numbers are made in pairs, and the state keeps the second for the next call of the same kind.
template <class Real, class State, class Shape> Real one_of_pair(State *state, Shape shape) {
  const auto next = [&](int &kind_kept, Real &kept) {
    kind_kept = kind_kept == Shape::kind ? 0 : Shape::kind;
    if (!kind_kept)
      return kept;
    const auto pair = normal_pair<Real>(state);
    kept = shape(pair.y);
    return shape(pair.x);
  };
  if constexpr (is_quasi<State>)
    return shape(quasi_normal<Real>(gsrand(state)));
  else if constexpr (is_float<Real>)
    return next(state->boxmuller_flag, state->boxmuller_extra);
  else
    return next(state->boxmuller_flag_double, state->boxmuller_extra_double);
}

struct standard_normal {
  static constexpr int kind = 1;
  template <class Real> Real operator()(Real normal) const { return normal; }
};

template <class Real> struct log_normal {
  static constexpr int kind = 2;
  Real operator()(Real normal) const { return std::exp(mean + deviation * normal); }
  pair_of<Real> operator()(pair_of<Real> it) const { return {(*this)(it.x), (*this)(it.y)}; }
  Real mean, deviation;
};

/// By inversion of one draw, so that quasi-random points work too. The values are taken in turn
/// from both sides of the mode, and so the search takes about the root of `lambda` steps.
inline unsigned poisson(double draw, double lambda) {
  if (!(lambda > 0))
    return 0;
  const double mode = std::floor(lambda);
  double above = std::exp(mode * std::log(lambda) - lambda - std::lgamma(mode + 1)), below = above;
  draw -= above;
  for (double step = 1; draw > 0 && above > 1e-18; ++step) {
    below *= (step <= mode ? mode - step + 1 : 0) / lambda;
    if ((draw -= below) <= 0)
      return unsigned(mode - step);
    above *= lambda / (mode + step);
    if ((draw -= above) <= 0)
      return unsigned(mode + step);
  }
  return unsigned(mode);
}

} // namespace gs::random

#endif
