// Marsaglia's xorwow, seeded and split into subsequences as in cuRAND.
#ifndef GRAPHSHIFT_RAND_XORWOW_HPP
#define GRAPHSHIFT_RAND_XORWOW_HPP

#include <stdint.h>

namespace gs::random::xorwow {

inline void shift(unsigned (&words)[5]) {
  const unsigned mixed = words[0] ^ words[0] >> 2;
  for (int i = 0; i < 4; ++i)
    words[i] = words[i + 1];
  words[4] ^= words[4] << 4 ^ mixed ^ mixed << 1;
}

/// Over GF(2). `shift` is linear, so n shifts equal x^n, taken modulo the characteristic polynomial
/// of `shift`, with `shift` put in for x. That is 20 bytes where a matrix would take 3,200.
struct polynomial {
  constexpr bool has(int power) const { return bits[power / 64] >> power % 64 & 1; }
  uint64_t bits[3];
};

inline constexpr int degree = 160;
/// Berlekamp and Massey's algorithm gives it from any bit of the words.
inline constexpr polynomial characteristic{{0x0861003000060001, 0x0f3c003500062121, 0x100000f0e}};

constexpr polynomial squared(polynomial base) {
  uint64_t low = 0, middle = 0, high = 0;
  for (int power = degree - 1; power >= 0; --power) {
    high = high << 1 | middle >> 63, middle = middle << 1 | low >> 63, low <<= 1;
    if (high >> degree % 64)
      low ^= characteristic.bits[0], middle ^= characteristic.bits[1],
          high ^= characteristic.bits[2];
    if (base.has(power))
      low ^= base.bits[0], middle ^= base.bits[1], high ^= base.bits[2];
  }
  return {{low, middle, high}};
}

inline constexpr int subsequence_bits = 67;

/// Entry k stands for 2^k shifts.
struct jump_table {
  constexpr jump_table() {
    for (int k = 1; k < subsequence_bits + 64; ++k)
      entries[k] = squared(entries[k - 1]);
  }
  polynomial entries[subsequence_bits + 64] = {{{2, 0, 0}}};
};
inline constexpr jump_table jumps;

/// Shifts `count` times 2^`scale` times.
inline void jump(unsigned (&words)[5], unsigned long long count, int scale) {
  for (; count; count >>= 1, ++scale) {
    if (!(count & 1))
      continue;
    unsigned sum[5] = {};
    for (int power = 0; power < degree; ++power) {
      const unsigned mask = -unsigned(jumps.entries[scale].has(power));
      for (int i = 0; i < 5; ++i)
        sum[i] ^= words[i] & mask;
      shift(words);
    }
    for (int i = 0; i < 5; ++i)
      words[i] = sum[i];
  }
}

inline constexpr unsigned counter_step = 362437;

} // namespace gs::random::xorwow

typedef struct gsrandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} gsrandStateXORWOW_t, gsrandState_t, gsrandState;

inline unsigned gsrand(gsrandState *state) {
  gs::random::xorwow::shift(state->v);
  return state->v[4] + (state->d += gs::random::xorwow::counter_step);
}

inline void gsrand_skipahead(unsigned long long count, gsrandState *state) {
  gs::random::xorwow::jump(state->v, count, 0);
  state->d += gs::random::xorwow::counter_step * unsigned(count);
}

inline void gsrand_skipahead_sequence(unsigned long long count, gsrandState *state) {
  gs::random::xorwow::jump(state->v, count, gs::random::xorwow::subsequence_bits);
}

inline void gsrand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, gsrandState *state) {
  const unsigned low = (unsigned(seed) ^ 0xaad26b49) * 1099087573u;
  const unsigned high = (unsigned(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
  gsrandState made = {
      6615241 + low + high,
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
      0,
      0,
      0,
      0};
  gsrand_skipahead_sequence(subsequence, &made);
  gsrand_skipahead(offset, &made);
  *state = made;
}

#endif
