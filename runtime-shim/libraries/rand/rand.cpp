// What was cuRAND's host API. oneMKL has neither XORWOW nor cuRAND's orders, so these are kernels.
#include "../define.hpp"
#include "generator.hpp"

#include <new>
#include <optional>

namespace gs::random {
namespace {

std::optional<family> family_of(gsrandRngType_t type) {
  switch (type) {
  case GSRAND_RNG_PSEUDO_DEFAULT:
  case GSRAND_RNG_PSEUDO_XORWOW:
    return family::xorwow;
  case GSRAND_RNG_PSEUDO_MRG32K3A:
    return family::mrg32k3a;
  case GSRAND_RNG_PSEUDO_MTGP32:
  case GSRAND_RNG_PSEUDO_MT19937:
  case GSRAND_RNG_PSEUDO_PHILOX4_32_10:
    return family::philox;
  case GSRAND_RNG_QUASI_DEFAULT:
  case GSRAND_RNG_QUASI_SOBOL32:
  case GSRAND_RNG_QUASI_SCRAMBLED_SOBOL32:
    return family::sobol32;
  case GSRAND_RNG_QUASI_SOBOL64:
  case GSRAND_RNG_QUASI_SCRAMBLED_SOBOL64:
    return family::sobol64;
  default:
    return std::nullopt;
  }
}

bool is_sobol(const generator *g) { return g && g->family >= family::sobol32; }

template <bool OnHost> status create(generator **made, gsrandRngType_t type) {
  const auto found = family_of(type);
  if (!found)
    return GSRAND_STATUS_TYPE_ERROR;
  int device = 0;
  if (!made || (!OnHost && gsGetDevice(&device) != gsSuccess))
    return GSRAND_STATUS_INITIALIZATION_FAILED;
  const bool is_scrambled =
      type == GSRAND_RNG_QUASI_SCRAMBLED_SOBOL32 || type == GSRAND_RNG_QUASI_SCRAMBLED_SOBOL64;
  *made = new (std::nothrow) generator{*found, is_scrambled, OnHost};
  return *made ? GSRAND_STATUS_SUCCESS : GSRAND_STATUS_ALLOCATION_FAILED;
}

template <class T>
status set(generator *g, T generator::*setting, T value, bool suits_family, bool is_in_range) {
  if (!g)
    return GSRAND_STATUS_NOT_INITIALIZED;
  if (!suits_family || !is_in_range)
    return suits_family ? GSRAND_STATUS_OUT_OF_RANGE : GSRAND_STATUS_TYPE_ERROR;
  g->is_seeded &= g->*setting == value;
  g->*setting = value;
  return GSRAND_STATUS_SUCCESS;
}

template <class Shape>
status generate(generator *g, typename Shape::result *out, size_t count, Shape shape = {}) {
  return with_order(g, [&](auto order) {
    if (count == 0)
      return GSRAND_STATUS_SUCCESS;
    return out ? order.fill(*g, shape, out, count) : GSRAND_STATUS_LAUNCH_FAILURE;
  });
}

template <class Word> status generate_raw(generator *g, Word *out, size_t count) {
  if (g && (g->family == family::sobol64) != (sizeof(Word) == 8))
    return GSRAND_STATUS_TYPE_ERROR;
  return generate<raw<Word>>(g, out, count);
}

template <bool IsLogarithmic, class Real>
status generate_normal(generator *g, Real *out, size_t count, Real mean, Real deviation) {
  return generate(g, out, count, normals<Real>{mean, deviation, IsLogarithmic});
}

template <class Word, size_t Bits>
status lend_directions(Word (**vectors)[Bits], gsrandDirectionVectorSet_t set) {
  const int plain =
      Bits == 32 ? GSRAND_DIRECTION_VECTORS_32_JOEKUO6 : GSRAND_DIRECTION_VECTORS_64_JOEKUO6;
  if (!vectors || (set != plain && set != plain + 1))
    return GSRAND_STATUS_OUT_OF_RANGE;
  static std::vector<Word> all = directions<Word>(most_dimensions);
  *vectors = reinterpret_cast<Word(*)[Bits]>(all.data());
  return GSRAND_STATUS_SUCCESS;
}

template <class Word> status lend_scrambles(Word **constants) {
  if (!constants)
    return GSRAND_STATUS_OUT_OF_RANGE;
  static std::vector<Word> all = scrambles<Word>(most_dimensions);
  *constants = all.data();
  return GSRAND_STATUS_SUCCESS;
}

} // namespace
} // namespace gs::random

using namespace gs::random;

GS_DEFINE(gsrandCreateGenerator, create<false>)
GS_DEFINE(gsrandCreateGeneratorHost, create<true>)
GS_DEFINE(gsrandGenerate, generate_raw)
GS_DEFINE(gsrandGenerateLongLong, generate_raw)
GS_DEFINE(gsrandGenerateUniform, generate<uniforms<float>>)
GS_DEFINE(gsrandGenerateUniformDouble, generate<uniforms<double>>)
GS_DEFINE(gsrandGenerateNormal, generate_normal<false>)
GS_DEFINE(gsrandGenerateNormalDouble, generate_normal<false>)
GS_DEFINE(gsrandGenerateLogNormal, generate_normal<true>)
GS_DEFINE(gsrandGenerateLogNormalDouble, generate_normal<true>)
GS_DEFINE(gsrandGetDirectionVectors32, lend_directions)
GS_DEFINE(gsrandGetDirectionVectors64, lend_directions)
GS_DEFINE(gsrandGetScrambleConstants32, lend_scrambles)
GS_DEFINE(gsrandGetScrambleConstants64, lend_scrambles)

GS_PUBLIC status gsrandGeneratePoisson(generator *g, unsigned *out, size_t count, double lambda) {
  if (g && !(lambda > 0 && lambda <= 400000))
    return GSRAND_STATUS_OUT_OF_RANGE;
  return generate(g, out, count, poissons{lambda});
}

GS_PUBLIC status gsrandGenerateSeeds(generator *g) {
  return with_order(g, [](auto) { return GSRAND_STATUS_SUCCESS; });
}

GS_PUBLIC status gsrandDestroyGenerator(generator *g) {
  if (!g)
    return GSRAND_STATUS_NOT_INITIALIZED;
  release(*g);
  delete g;
  return GSRAND_STATUS_SUCCESS;
}

GS_PUBLIC status gsrandSetStream(generator *g, gsStream_t stream) {
  if (!g)
    return GSRAND_STATUS_NOT_INITIALIZED;
  g->stream = stream;
  return GSRAND_STATUS_SUCCESS;
}

GS_PUBLIC status gsrandSetPseudoRandomGeneratorSeed(generator *g, unsigned long long seed) {
  return set(g, &generator::seed, seed, !is_sobol(g), true);
}

GS_PUBLIC status gsrandSetGeneratorOffset(generator *g, unsigned long long offset) {
  // Replays may have taken the state past the offset that is noted here.
  if (g && !is_sobol(g))
    g->is_seeded = false;
  return set(g, &generator::offset, offset, true, true);
}

GS_PUBLIC status gsrandSetGeneratorOrdering(generator *g, gsrandOrdering_t order) {
  const bool is_pseudo =
      order >= GSRAND_ORDERING_PSEUDO_BEST && order <= GSRAND_ORDERING_PSEUDO_DYNAMIC &&
      (order != GSRAND_ORDERING_PSEUDO_SEEDED || (g && g->family == family::xorwow));
  return set(g, &generator::order, order, true,
             is_sobol(g) ? order == GSRAND_ORDERING_QUASI_DEFAULT : is_pseudo);
}

GS_PUBLIC status gsrandSetQuasiRandomGeneratorDimensions(generator *g, unsigned dimensions) {
  return set(g, &generator::dimensions, dimensions, is_sobol(g),
             dimensions > 0 && dimensions <= most_dimensions);
}

GS_PUBLIC status gsrandGetVersion(int *version) {
  if (!version)
    return GSRAND_STATUS_OUT_OF_RANGE;
  *version = GSRAND_VERSION;
  return GSRAND_STATUS_SUCCESS;
}
