// The inverse error functions and Bessel functions, which SYCL lacks. They are iterations and
// quadratures rather than fitted polynomials: short and accurate, but slower than CUDA's.
#ifndef GRAPHSHIFT_DEVICE_SPECIAL_FUNCTIONS_HPP
#define GRAPHSHIFT_DEVICE_SPECIAL_FUNCTIONS_HPP

#include <cmath>
#include <limits>

namespace gs::detail {

template <class Real> inline constexpr Real pi = Real(3.14159265358979323846);
template <class Real> inline constexpr Real root_pi = Real(1.77245385090551602730);
template <class Real> inline constexpr Real root_two = Real(1.41421356237309504880);
template <class Real> inline constexpr Real infinity = std::numeric_limits<Real>::infinity();
template <class Real> inline constexpr Real not_a_number = std::numeric_limits<Real>::quiet_NaN();
template <class Real> inline constexpr Real epsilon = std::numeric_limits<Real>::epsilon();

/// exp(x * x) * erfc(x)
template <class Real> Real scaled_erfc(Real x) {
  if (x < 5) {
    const Real square = x * x, grown = std::exp(square);
    return grown == infinity<Real> ? grown : grown * (1 + std::fma(x, x, -square)) * std::erfc(x);
  }
  Real fraction = x; // Laplace's continued fraction
  for (int k = 24; k != 0; --k)
    fraction = x + Real(k) / 2 / fraction;
  return 1 / (root_pi<Real> * fraction);
}

/// Solves erf(x) = y for |y| <= 1/2 by Halley's method.
template <class Real> Real inverse_erf_near_zero(Real y) {
  Real x = root_pi<Real> / 2 * y * (1 + pi<Real> / 12 * y * y);
  for (int step = 0; step != 2; ++step) {
    const Real ratio = (std::erf(x) - y) * root_pi<Real> / 2 * std::exp(x * x);
    x -= ratio / (1 + x * ratio);
  }
  return x;
}

/// Solves log(erfc(x)) = log(y) for y <= 1/2 by Newton's method.
template <class Real> Real inverse_erfc_tail(Real y) {
  if (!(y > 0))
    return y == 0 ? infinity<Real> : not_a_number<Real>;
  const Real target = std::log(y);
  Real x = std::sqrt(-target - std::log(root_pi<Real> * std::sqrt(-target)));
  for (int step = 0; step != (sizeof(Real) == 4 ? 3 : 4); ++step) {
    const Real scaled = scaled_erfc(x);
    x += (std::log(scaled) - std::fma(x, x, target)) * root_pi<Real> / 2 * scaled;
  }
  return x;
}

template <class Real> Real inverse_erf(Real y) {
  return 2 * std::fabs(y) <= 1 ? inverse_erf_near_zero(y)
                               : std::copysign(inverse_erfc_tail(1 - std::fabs(y)), y);
}

template <class Real> Real inverse_erfc(Real y) {
  return 2 * y < 1 ? inverse_erfc_tail(y) : inverse_erf(1 - y);
}

template <class Real> Real normal_cdf(Real x) { return std::erfc(-x / root_two<Real>) / 2; }
template <class Real> Real inverse_normal_cdf(Real p) {
  return 0 - root_two<Real> * inverse_erfc(2 * p);
}

/// I0 or I1: the power series, or for a large argument the asymptotic one.
template <class Real> Real bessel_i(int order, Real x) {
  const Real size = std::fabs(x);
  Real term = 1, sum = 1;
  if (size < 20) {
    for (int k = 1; term > sum * epsilon<Real> / 4; ++k)
      sum += term *= size * size / Real(4 * k * (k + order));
    return order == 0 ? sum : sum * x / 2;
  }
  for (int k = 1; k != 30; ++k)
    sum += term *= Real((2 * k - 1) * (2 * k - 1) - 4 * order) / (Real(8 * k) * size);
  const Real root = std::exp(size / 2);
  const Real value =
      size == infinity<Real> ? size : root * sum / std::sqrt(2 * pi<Real> * size) * root;
  return order == 0 ? value : std::copysign(value, x);
}

template <class Real> struct bessel_pair { Real j, y; };

/// Hankel's expansion of order 0 or 1, for x >= 25.
template <class Real> bessel_pair<Real> bessel_asymptotic(int order, Real x) {
  if (x == infinity<Real>)
    return {0, 0};
  Real p = 1, q = 0, term = 1;
  for (int k = 1; k != 24; ++k) {
    term *= Real(4 * order - (2 * k - 1) * (2 * k - 1)) / (Real(8 * k) * x);
    (k % 2 ? q : p) += k & 2 ? -term : term;
  }
  const Real sum = std::cos(x) + std::sin(x), difference = std::sin(x) - std::cos(x);
  const Real cosine = order == 0 ? sum : difference, sine = order == 0 ? difference : -sum;
  const Real scale = 1 / (root_pi<Real> * std::sqrt(x));
  return {scale * (p * cosine - q * sine), scale * (p * sine + q * cosine)};
}

/// J of any order by Miller's downward recurrence, and beside it Y0 or Y1 by Neumann's series.
template <class Real> bessel_pair<Real> bessel_downwards(int order, Real x) {
  const int larger = order > int(x) ? order : int(x);
  Real above = 0, current = 1, wanted = 0, total = 0, even = 0, odd = 0;
  for (int n = 2 * ((larger + 20 + int(std::sqrt(Real(60 * larger)))) / 2); n != 0; --n) {
    const int k = n / 2;
    if (n == order)
      wanted = current;
    if (n % 2 == 0) {
      total += 2 * current;
      even += (k % 2 ? -current : current) / Real(k);
    } else if (k != 0) {
      odd += (k % 2 ? -current : current) * Real(n) / Real(k * (k + 1));
    }
    const Real below = Real(2 * n) / x * current - above;
    const Real scale = std::fabs(below) > Real(1e10) ? 1 / std::fabs(below) : 1;
    above = current * scale, current = below * scale;
    wanted *= scale, total *= scale, even *= scale, odd *= scale;
  }
  total += current;
  const Real logarithm = std::log(x / 2) + Real(0.57721566490153286061);
  const Real y =
      order == 0 ? logarithm * current - 2 * even : (logarithm - 1) * above - current / x - odd;
  return {(order == 0 ? current : wanted) / total, 2 / pi<Real> * y / total};
}

template <class Real> bessel_pair<Real> bessel_low_order(int order, Real x) {
  if (x >= 25)
    return bessel_asymptotic(order, x);
  if (x > Real(1e-10))
    return bessel_downwards(order, x);
  if (order == 0)
    return {1, 2 / pi<Real> * (std::log(x / 2) + Real(0.57721566490153286061))};
  return {x / 2, -2 / pi<Real> / x};
}

template <class Real> Real bessel_upwards(int order, Real x, Real zeroth, Real first) {
  for (int n = 1; n < order && __builtin_isfinite(first); ++n) {
    const Real next = Real(2 * n) / x * first - zeroth;
    zeroth = first, first = next;
  }
  return order == 0 ? zeroth : first;
}

template <class Real> Real bessel_j(int order, Real x) {
  if (order < 0 || __builtin_isnan(x))
    return not_a_number<Real>;
  const Real size = std::fabs(x);
  Real value = 1;
  if (size <= Real(1e-10)) {
    for (int n = 1; n <= order; ++n)
      value *= size / Real(2 * n);
  } else if (size >= 25 && size > Real(order)) {
    value = bessel_upwards(order, size, bessel_asymptotic(0, size).j, bessel_asymptotic(1, size).j);
  } else {
    value = bessel_downwards(order, size).j;
  }
  return x < 0 && order % 2 ? -value : value;
}

template <class Real> Real bessel_y(int order, Real x) {
  if (order < 0 || !(x >= 0))
    return not_a_number<Real>;
  return bessel_upwards(order, x, bessel_low_order(0, x).y, bessel_low_order(1, x).y);
}

} // namespace gs::detail

#endif
