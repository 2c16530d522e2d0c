// A generator's settings and state, and the order in which its numbers come.
#ifndef GRAPHSHIFT_LIBRARIES_RAND_GENERATOR_HPP
#define GRAPHSHIFT_LIBRARIES_RAND_GENERATOR_HPP

#include "directions.hpp"

#include <graphshift/sycl.hpp>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace gs::random {
enum class family { xorwow, mrg32k3a, philox, sobol32, sobol64 };
}

struct gsrandGenerator_st {
  gs::random::family family;
  bool is_scrambled, is_on_host;
  gsStream_t stream = nullptr;
  gsrandOrdering_t order = GSRAND_ORDERING_PSEUDO_DEFAULT;
  unsigned long long seed = 0, offset = 0;
  unsigned dimensions = 1;

  /// What the numbers come from. Kernels advance it, so that each replay gives new ones.
  void *state = nullptr;
  size_t state_bytes = 0;
  /// Whether the state follows from the settings.
  bool is_seeded = false;
};

namespace gs::random {

using generator = gsrandGenerator_st;
using status = gsrandStatus_t;

/// Calls `body(i)` for each i below `count`: at once, or as a kernel on the generator's stream.
template <class Body> status for_each(generator &g, size_t count, Body body) {
  if (g.is_on_host) {
    for (size_t i = 0; i < count; ++i)
      body(i);
    return GSRAND_STATUS_SUCCESS;
  }
  const auto kernel = [=](sycl::handler &handler) {
    handler.parallel_for(sycl::range(count), [=](sycl::id<1> i) { body(i[0]); });
  };
  return gs::submit(g.stream, kernel, "random numbers") ? GSRAND_STATUS_LAUNCH_FAILURE
                                                        : GSRAND_STATUS_SUCCESS;
}

// A distribution makes `width` numbers at a time from a state, or one from a Sobol point.

template <class Word> struct raw {
  using result = Word;
  static constexpr int width = 1;
  template <class State> void draw(State *state, Word *out) const { *out = gsrand(state); }
  template <class Point> Word of(Point point) const { return point; }
};

template <class Real> struct uniforms {
  using result = Real;
  static constexpr int width = 1;
  template <class State> void draw(State *state, Real *out) const { *out = uniform<Real>(state); }
  template <class Point> Real of(Point point) const { return unit<Real>(point); }
};

template <class Real> struct normals {
  using result = Real;
  static constexpr int width = 2;
  Real scaled(Real it) const {
    return is_logarithmic ? log_normal<Real>{mean, deviation}(it) : mean + deviation * it;
  }
  template <class State> void draw(State *state, Real *out) const {
    const auto pair = normal_pair<Real>(state);
    out[0] = scaled(pair.x), out[1] = scaled(pair.y);
  }
  template <class Point> Real of(Point point) const { return scaled(quasi_normal<Real>(point)); }
  Real mean, deviation;
  bool is_logarithmic;
};

struct poissons {
  using result = unsigned;
  static constexpr int width = 1;
  template <class State> void draw(State *state, unsigned *out) const {
    *out = poisson(uniform<float>(state), lambda);
  }
  template <class Point> unsigned of(Point point) const {
    return poisson(unit<double>(point), lambda);
  }
  double lambda;
};

inline void release(generator &g) {
  if (g.is_on_host)
    std::free(g.state);
  else if (g.state)
    gsFree(g.state);
  g.state = nullptr, g.state_bytes = 0;
}

/// This fails in a capture, as a generator's first call does on CUDA.
inline status reserve(generator &g, size_t bytes) {
  if (bytes <= g.state_bytes)
    return GSRAND_STATUS_SUCCESS;
  release(g);
  if (g.is_on_host ? !(g.state = std::malloc(bytes)) : gsMalloc(&g.state, bytes) != gsSuccess)
    return GSRAND_STATUS_ALLOCATION_FAILED;
  g.state_bytes = bytes;
  return GSRAND_STATUS_SUCCESS;
}

/// XORWOW and MRG32k3a: the items come from a ring of subsequences, one from each in turn.
template <class State> struct in_lanes {
  /// cuRAND's number for MRG32k3a is the one of an H100.
  static size_t lanes(const generator &g) {
    return is_mrg<State> && g.order != GSRAND_ORDERING_PSEUDO_LEGACY ? 81920 : 4096;
  }

  static status seed(generator &g) {
    const size_t count = lanes(g);
    if (const status refusal = reserve(g, count * sizeof(State)))
      return refusal;
    return for_each(
        g, count,
        [=, states = static_cast<State *>(g.state), seed = g.seed, offset = g.offset](size_t lane) {
          gsrand_init(seed, lane, offset / count + (lane < offset % count), states + lane);
        });
  }

  template <class Shape>
  static status fill(generator &g, Shape shape, typename Shape::result *out, size_t count) {
    if (count % Shape::width)
      return GSRAND_STATUS_LENGTH_NOT_MULTIPLE;
    const size_t items = count / Shape::width, ring = lanes(g), start = g.offset % ring;
    g.offset += items;
    return for_each(g, std::min(items, ring),
                    [=, states = static_cast<State *>(g.state)](size_t first) {
                      State &kept = states[(start + first) % ring], state = kept;
                      for (size_t item = first; item < items; item += ring)
                        shape.draw(&state, out + item * Shape::width);
                      kept = state;
                    });
  }
};

/// Philox: a run of four numbers comes from each subsequence in turn.
struct in_runs {
  static constexpr uint64_t lanes = 65536, run = 4;

  struct progress {
    uint64_t position;
    /// The draws that each subsequence's finished runs took.
    uint64_t used[lanes];
  };

  static status seed(generator &g) {
    if (const status refusal = reserve(g, sizeof(progress)))
      return refusal;
    return for_each(
        g, lanes, [kept = static_cast<progress *>(g.state), offset = g.offset](size_t lane) {
          kept->used[lane] = run * (offset / run / lanes + (lane < offset / run % lanes));
          if (lane == 0)
            kept->position = offset;
        });
  }

  template <class Shape>
  static status fill(generator &g, Shape shape, typename Shape::result *out, size_t count) {
    using result = typename Shape::result;
    auto *const kept = static_cast<progress *>(g.state);
    g.offset += count;
    const status filled =
        for_each(g, std::min(count / run + 2, lanes), [=, seed = g.seed](size_t nth) {
          const uint64_t start = kept->position, end = start + count,
                         lane = (start / run + nth) % lanes;
          uint64_t used = kept->used[lane];
          gsrandStatePhilox4_32_10 state;
          gsrand_init(seed, lane, used, &state);
          for (uint64_t first = (start / run + nth) * run; first < end; first += lanes * run) {
            result made[run];
            for (size_t i = 0; i < run; i += Shape::width)
              shape.draw(&state, made + i);
            for (size_t i = 0; i < run; ++i) {
              if (first + i >= start && first + i < end)
                out[first + i - start] = made[i];
            }
            used += first + run <= end ? run * sizeof(result) / sizeof(unsigned) : 0;
          }
          kept->used[lane] = used;
        });
    return filled ? filled : advance(g, kept, count);
  }

  static status advance(generator &g, progress *kept, size_t count) {
    return for_each(g, 1, [=](size_t) { kept->position += count; });
  }
};

/// Sobol: all of the first dimension, then all of the second. The offset counts points.
template <class Word> struct by_dimension {
  static status seed(generator &g) {
    std::vector<Word> words = directions<Word>(g.dimensions);
    const auto constants =
        g.is_scrambled ? scrambles<Word>(g.dimensions) : std::vector<Word>(g.dimensions);
    words.insert(words.end(), constants.begin(), constants.end());
    const size_t bytes = words.size() * sizeof(Word);
    if (const status refusal = reserve(g, bytes))
      return refusal;
    if (g.is_on_host)
      std::memcpy(g.state, words.data(), bytes);
    else if (gsMemcpyAsync(g.state, words.data(), bytes, gsMemcpyHostToDevice, g.stream) ||
             gsStreamSynchronize(g.stream))
      return GSRAND_STATUS_INITIALIZATION_FAILED;
    return GSRAND_STATUS_SUCCESS;
  }

  template <class Shape>
  static status fill(generator &g, Shape shape, typename Shape::result *out, size_t count) {
    if (count % g.dimensions)
      return GSRAND_STATUS_LENGTH_NOT_MULTIPLE;
    constexpr int bits = sobol<Word>::bits;
    const size_t points = count / g.dimensions, start = g.offset;
    const Word *const vectors = static_cast<Word *>(g.state), *const constants =
                                                                  vectors + g.dimensions * bits;
    g.offset += points;
    return for_each(g, count, [=](size_t at) {
      const size_t dimension = at / points;
      out[at] = shape.of(constants[dimension] ^
                         sobol_point(vectors + dimension * bits, Word(start + at % points)));
    });
  }
};

/// Calls `use` with the generator's order, once it is seeded.
template <class Use> status with_order(generator *g, Use use) {
  if (!g)
    return GSRAND_STATUS_NOT_INITIALIZED;
  const auto seeded = [&](auto order) {
    if (const status refusal = g->is_seeded ? GSRAND_STATUS_SUCCESS : order.seed(*g))
      return refusal;
    g->is_seeded = true;
    return use(order);
  };
  switch (g->family) {
  case family::xorwow:
    return seeded(in_lanes<gsrandStateXORWOW>());
  case family::mrg32k3a:
    return seeded(in_lanes<gsrandStateMRG32k3a>());
  case family::philox:
    return seeded(in_runs());
  case family::sobol32:
    return seeded(by_dimension<unsigned>());
  case family::sobol64:
    return seeded(by_dimension<unsigned long long>());
  }
  return GSRAND_STATUS_INTERNAL_ERROR;
}

} // namespace gs::random

#endif
