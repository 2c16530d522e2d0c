/* Complex numbers as float2 and double2, for C, C++ and device code. */
#ifndef GRAPHSHIFT_COMPLEX_H
#define GRAPHSHIFT_COMPLEX_H

#include "vector_types.h"

#include <math.h>

typedef float2 gsFloatComplex;
typedef double2 gsDoubleComplex;
typedef gsFloatComplex gsComplex;

/* `f` is the suffix of the single-precision names, or nothing. */
#define GS_COMPLEX_FUNCTIONS(Complex, Real, f)                                                     \
  static __inline__ Complex make_##Complex(Real real, Real imaginary) {                            \
    Complex made = {real, imaginary};                                                              \
    return made;                                                                                   \
  }                                                                                                \
  static __inline__ Real gsCreal##f(Complex a) { return a.x; }                                     \
  static __inline__ Real gsCimag##f(Complex a) { return a.y; }                                     \
  static __inline__ Real gsCabs##f(Complex a) { return hypot##f(a.x, a.y); }                       \
  static __inline__ Complex gsConj##f(Complex a) { return make_##Complex(a.x, -a.y); }             \
  static __inline__ Complex gsCadd##f(Complex a, Complex b) {                                      \
    return make_##Complex(a.x + b.x, a.y + b.y);                                                   \
  }                                                                                                \
  static __inline__ Complex gsCsub##f(Complex a, Complex b) {                                      \
    return make_##Complex(a.x - b.x, a.y - b.y);                                                   \
  }                                                                                                \
  static __inline__ Complex gsCmul##f(Complex a, Complex b) {                                      \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                           \
  }                                                                                                \
  static __inline__ Complex gsCfma##f(Complex a, Complex b, Complex c) {                           \
    return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);               \
  }                                                                                                \
  /* Scaled, so that the squares neither overflow nor vanish. */                                   \
  static __inline__ Complex gsCdiv##f(Complex a, Complex b) {                                      \
    const Real scale = fabs##f(b.x) + fabs##f(b.y);                                                \
    const Complex unit = make_##Complex(b.x / scale, -b.y / scale);                                \
    const Complex top = gsCmul##f(make_##Complex(a.x / scale, a.y / scale), unit);                 \
    const Real bottom = unit.x * unit.x + unit.y * unit.y;                                         \
    return make_##Complex(top.x / bottom, top.y / bottom);                                         \
  }

GS_COMPLEX_FUNCTIONS(gsFloatComplex, float, f)
GS_COMPLEX_FUNCTIONS(gsDoubleComplex, double, )
#undef GS_COMPLEX_FUNCTIONS

static __inline__ gsComplex make_gsComplex(float real, float imaginary) {
  return make_gsFloatComplex(real, imaginary);
}
static __inline__ gsDoubleComplex gsComplexFloatToDouble(gsFloatComplex a) {
  return make_gsDoubleComplex(a.x, a.y);
}
static __inline__ gsFloatComplex gsComplexDoubleToFloat(gsDoubleComplex a) {
  return make_gsFloatComplex((float)a.x, (float)a.y);
}

#endif
