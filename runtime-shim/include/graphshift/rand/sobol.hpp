// One dimension of a Sobol sequence, in Gray code order.
#ifndef GRAPHSHIFT_RAND_SOBOL_HPP
#define GRAPHSHIFT_RAND_SOBOL_HPP

namespace gs::random {

template <class Word> Word sobol_point(const Word *directions, Word index) {
  Word point = 0;
  for (Word gray = index ^ index >> 1; gray; gray >>= 1, ++directions)
    point ^= gray & 1 ? *directions : 0;
  return point;
}

template <class Word> struct sobol {
  using word = Word;
  static constexpr int bits = 8 * sizeof(Word);
  /// The index, its point, and the constant that scrambles all points.
  Word i, x, c;
  Word direction_vectors[bits];
};

} // namespace gs::random

typedef struct gsrandStateSobol32 : gs::random::sobol<unsigned> {
} gsrandStateSobol32_t;
typedef struct gsrandStateScrambledSobol32 : gs::random::sobol<unsigned> {
} gsrandStateScrambledSobol32_t;
typedef struct gsrandStateSobol64 : gs::random::sobol<unsigned long long> {
} gsrandStateSobol64_t;
typedef struct gsrandStateScrambledSobol64 : gs::random::sobol<unsigned long long> {
} gsrandStateScrambledSobol64_t;

template <class Word> Word gsrand(gs::random::sobol<Word> *state) {
  const Word point = state->x;
  state->x ^= state->direction_vectors[++state->i ? __builtin_ctzll(state->i) : state->bits - 1];
  return point;
}

template <class Word>
void gsrand_skipahead(typename gs::random::sobol<Word>::word count,
                      gs::random::sobol<Word> *state) {
  state->x = state->c ^ gs::random::sobol_point(state->direction_vectors, state->i += count);
}

template <class Word>
void gsrand_init(const Word *directions, typename gs::random::sobol<Word>::word scramble,
                 typename gs::random::sobol<Word>::word offset, gs::random::sobol<Word> *state) {
  for (int bit = 0; bit < state->bits; ++bit)
    state->direction_vectors[bit] = directions[bit];
  state->i = 0, state->c = scramble;
  gsrand_skipahead(offset, state);
}

template <class Word>
void gsrand_init(const Word *directions, typename gs::random::sobol<Word>::word offset,
                 gs::random::sobol<Word> *state) {
  gsrand_init(directions, 0, offset, state);
}

#endif
