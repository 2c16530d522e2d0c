// Thrust's complex numbers are the standard library's, which SYCL kernels can use.
#ifndef GRAPHSHIFT_THRUST_COMPLEX_HPP
#define GRAPHSHIFT_THRUST_COMPLEX_HPP

#include <complex>

namespace gs::thrust {

using std::abs;
using std::acos;
using std::acosh;
using std::arg;
using std::asin;
using std::asinh;
using std::atan;
using std::atanh;
using std::complex;
using std::conj;
using std::cos;
using std::cosh;
using std::exp;
using std::log;
using std::log10;
using std::norm;
using std::polar;
using std::pow;
using std::proj;
using std::sin;
using std::sinh;
using std::sqrt;
using std::tan;
using std::tanh;

} // namespace gs::thrust

#endif
