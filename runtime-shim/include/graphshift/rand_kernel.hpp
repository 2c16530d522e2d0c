// What was cuRAND's device API. It is plain C++, so the host can call it too.
#if __cplusplus < 201703L
#error "cuRAND's device API needs C++17 here: compile this file with -std=c++17"
#elif !defined(GRAPHSHIFT_RAND_KERNEL_HPP)
#define GRAPHSHIFT_RAND_KERNEL_HPP

#include "device/hide_macros.inc"

#include "rand.h"
#include "rand/distributions.hpp"

template <class State> float gsrand_uniform(State *state) {
  return gs::random::uniform<float>(state);
}
template <class State> double gsrand_uniform_double(State *state) {
  return gs::random::uniform<double>(state);
}
inline double gsrand_uniform_double(gsrandStatePhilox4_32_10 *state) {
  return gs::random::unit<double>(gsrand(state));
}

inline float4 gsrand_uniform4(gsrandStatePhilox4_32_10 *state) {
  const uint4 bits = gsrand4(state);
  using gs::random::unit;
  return {unit<float>(bits.x), unit<float>(bits.y), unit<float>(bits.z), unit<float>(bits.w)};
}
inline double2 gsrand_uniform2_double(gsrandStatePhilox4_32_10 *state) {
  return {gs::random::uniform<double>(state), gs::random::uniform<double>(state)};
}
inline double4 gsrand_uniform4_double(gsrandStatePhilox4_32_10 *state) {
  const double2 first = gsrand_uniform2_double(state), second = gsrand_uniform2_double(state);
  return {first.x, first.y, second.x, second.y};
}

#define GS_RAND_NORMALS(suffix, Real)                                                              \
  template <class State> Real gsrand_normal##suffix(State *state) {                                \
    return gs::random::one_of_pair<Real>(state, gs::random::standard_normal());                    \
  }                                                                                                \
  template <class State> Real##2 gsrand_normal2##suffix(State *state) {                            \
    return gs::random::normal_pair<Real>(state);                                                   \
  }                                                                                                \
  template <class State> Real##4 gsrand_normal4##suffix(State *state) {                            \
    const Real##2 first = gsrand_normal2##suffix(state), second = gsrand_normal2##suffix(state);   \
    return {first.x, first.y, second.x, second.y};                                                 \
  }                                                                                                \
  template <class State> Real gsrand_log_normal##suffix(State *state, Real mean, Real deviation) { \
    return gs::random::one_of_pair<Real>(state, gs::random::log_normal<Real>{mean, deviation});    \
  }                                                                                                \
  template <class State>                                                                           \
  Real##2 gsrand_log_normal2##suffix(State *state, Real mean, Real deviation) {                    \
    return gs::random::log_normal<Real>{mean, deviation}(gsrand_normal2##suffix(state));           \
  }                                                                                                \
  template <class State>                                                                           \
  Real##4 gsrand_log_normal4##suffix(State *state, Real mean, Real deviation) {                    \
    const gs::random::log_normal<Real> scale{mean, deviation};                                     \
    const Real##4 it = gsrand_normal4##suffix(state);                                              \
    return {scale(it.x), scale(it.y), scale(it.z), scale(it.w)};                                   \
  }
GS_RAND_NORMALS(, float)
GS_RAND_NORMALS(_double, double)
#undef GS_RAND_NORMALS

template <class State> unsigned gsrand_poisson(State *state, double lambda) {
  return gs::random::poisson(gs::random::uniform<double>(state), lambda);
}
inline uint4 gsrand_poisson4(gsrandStatePhilox4_32_10 *state, double lambda) {
  return {gsrand_poisson(state, lambda), gsrand_poisson(state, lambda),
          gsrand_poisson(state, lambda), gsrand_poisson(state, lambda)};
}

#include "device/restore_macros.inc"

#endif
