// Direction numbers for Sobol sequences. The polynomials are the primitive ones in their usual
// order. From the third dimension on the first numbers are free, and here they are drawn at random.
#ifndef GRAPHSHIFT_LIBRARIES_RAND_DIRECTIONS_HPP
#define GRAPHSHIFT_LIBRARIES_RAND_DIRECTIONS_HPP

#include <graphshift/rand_kernel.hpp>

#include <vector>

namespace gs::random {
namespace {

constexpr unsigned most_dimensions = 20000;

int degree_of(unsigned polynomial) { return 31 - __builtin_clz(polynomial); }

unsigned power_of_x(unsigned exponent, unsigned modulus) {
  const int degree = degree_of(modulus);
  const auto times_x = [=](unsigned it) { return it << 1 ^ (it >> (degree - 1) ? modulus : 0); };
  unsigned power = 1;
  for (int bit = degree_of(exponent); bit >= 0; --bit) {
    unsigned square = 0;
    for (int i = degree - 1; i >= 0; --i)
      square = times_x(square) ^ (power >> i & 1 ? power : 0);
    power = exponent >> bit & 1 ? times_x(square) : square;
  }
  return power;
}

bool is_primitive(unsigned polynomial) {
  const unsigned order = (1u << degree_of(polynomial)) - 1;
  if (power_of_x(order, polynomial) != 1)
    return false;
  for (unsigned factor = 3; factor * factor <= order; factor += 2) {
    if (order % factor == 0 &&
        (power_of_x(factor, polynomial) == 1 || power_of_x(order / factor, polynomial) == 1))
      return false;
  }
  return true;
}

uint4 fixed_noise(unsigned dimension, unsigned index) {
  return gsrand_Philox4x32_10({dimension, index, 0, 0}, {0, 0});
}

/// A word for each bit of each dimension.
template <class Word> std::vector<Word> directions(unsigned dimensions) {
  constexpr int bits = sobol<Word>::bits;
  std::vector<Word> all(dimensions * bits);
  unsigned polynomial = 1;
  for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
    const int degree = dimension ? degree_of(polynomial) : bits;
    Word *const own = &all[dimension * bits];
    for (int i = 0; i < degree; ++i)
      own[i] = Word(dimension ? fixed_noise(dimension, i).x | 1 : 1) << (bits - 1 - i);
    for (int i = degree; i < bits; ++i) {
      own[i] = own[i - degree] >> degree;
      for (int back = 1; back <= degree; ++back)
        own[i] ^= polynomial >> (degree - back) & 1 ? own[i - back] : 0;
    }
    do
      polynomial += 2;
    while (!is_primitive(polynomial));
  }
  return all;
}

template <class Word> std::vector<Word> scrambles(unsigned dimensions) {
  std::vector<Word> all(dimensions);
  for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
    const uint4 noise = fixed_noise(dimension, ~0u);
    all[dimension] = Word(uint64_t(noise.x) << 32 | noise.y);
  }
  return all;
}

} // namespace
} // namespace gs::random

#endif
