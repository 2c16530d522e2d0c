// L'Ecuyer's MRG32k3a: the difference of two recurrences of order 3.
#ifndef GRAPHSHIFT_RAND_MRG32K3A_HPP
#define GRAPHSHIFT_RAND_MRG32K3A_HPP

#include <stdint.h>

typedef struct gsrandStateMRG32k3a {
  unsigned s1[3], s2[3];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} gsrandStateMRG32k3a_t;

namespace gs::random::mrg {

inline constexpr int subsequence_bits = 76, sequence_bits = 127;

/// The next value is the sum of the last three, oldest first, times these factors.
template <unsigned Modulus, unsigned... Factors> struct recurrence {
  using triple = unsigned[3];
  static constexpr unsigned modulus = Modulus;

  static constexpr unsigned dot(const triple &row, uint64_t x, uint64_t y, uint64_t z) {
    return (row[0] * x % Modulus + row[1] * y % Modulus + row[2] * z % Modulus) % Modulus;
  }

  /// Matrix k makes 2^k steps.
  struct jump_table {
    constexpr jump_table() {
      for (int k = 1; k < sequence_bits + 64; ++k) {
        const auto &half = entries[k - 1];
        for (int at = 0; at < 9; ++at)
          entries[k][at / 3][at % 3] =
              dot(half[at / 3], half[0][at % 3], half[1][at % 3], half[2][at % 3]);
      }
    }
    triple entries[sequence_bits + 64][3] = {{{0, 1, 0}, {0, 0, 1}, {Factors...}}};
  };
  static constexpr jump_table jumps{};

  static unsigned step(triple &last) {
    const unsigned next = dot({Factors...}, last[0], last[1], last[2]);
    last[0] = last[1], last[1] = last[2];
    return last[2] = next;
  }

  static void jump(triple &last, unsigned long long count, int scale) {
    for (; count; count >>= 1, ++scale) {
      const unsigned x = last[0], y = last[1], z = last[2];
      for (int i = 0; i < 3 && count & 1; ++i)
        last[i] = dot(jumps.entries[scale][i], x, y, z);
    }
  }
};

using first = recurrence<4294967087, 4294967087 - 810728, 1403580, 0>;
using second = recurrence<4294944443, 4294944443 - 1370589, 0, 527612>;

/// From 1 to the first modulus.
inline unsigned next(gsrandStateMRG32k3a *state) {
  const unsigned x = first::step(state->s1), y = second::step(state->s2);
  return x > y ? x - y : x - y + first::modulus;
}

inline void jump(gsrandStateMRG32k3a *state, unsigned long long count, int scale) {
  first::jump(state->s1, count, scale);
  second::jump(state->s2, count, scale);
}

} // namespace gs::random::mrg

inline unsigned gsrand(gsrandStateMRG32k3a *state) {
  return unsigned(gs::random::mrg::next(state) * 1.000000048662);
}

inline void gsrand_skipahead(unsigned long long count, gsrandStateMRG32k3a *state) {
  gs::random::mrg::jump(state, count, 0);
}
inline void gsrand_skipahead_subsequence(unsigned long long count, gsrandStateMRG32k3a *state) {
  gs::random::mrg::jump(state, count, gs::random::mrg::subsequence_bits);
}
inline void gsrand_skipahead_sequence(unsigned long long count, gsrandStateMRG32k3a *state) {
  gs::random::mrg::jump(state, count, gs::random::mrg::sequence_bits);
}

inline void gsrand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, gsrandStateMRG32k3a *state) {
  const uint64_t halves[2] = {unsigned(seed) ^ 0x55555555, seed >> 32 ^ 0xaaaaaaaa};
  gsrandStateMRG32k3a made = {};
  for (int i = 0; i < 3; ++i) {
    made.s1[i] = (seed ? halves[i % 2] : 1) * 12345 % gs::random::mrg::first::modulus;
    made.s2[i] = (seed ? halves[1 - i % 2] : 1) * 12345 % gs::random::mrg::second::modulus;
  }
  gsrand_skipahead_subsequence(subsequence, &made);
  gsrand_skipahead(offset, &made);
  *state = made;
}

#endif
