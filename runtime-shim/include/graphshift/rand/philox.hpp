// Philox 4x32-10, by Salmon, Moraes, Dror and Shaw. The counter's upper half is the subsequence.
#ifndef GRAPHSHIFT_RAND_PHILOX_HPP
#define GRAPHSHIFT_RAND_PHILOX_HPP

#include "../vector_types.h"

typedef struct gsrandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  /// How much of `output` is used up.
  unsigned STATE;
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} gsrandStatePhilox4_32_10_t;

inline uint4 gsrand_Philox4x32_10(uint4 block, uint2 key) {
  for (int round = 0; round < 10; ++round) {
    const uint64_t first = uint64_t(0xd2511f53) * block.x, second = uint64_t(0xcd9e8d57) * block.z;
    block = {unsigned(second >> 32) ^ block.y ^ key.x, unsigned(second),
             unsigned(first >> 32) ^ block.w ^ key.y, unsigned(first)};
    key = {key.x + 0x9e3779b9, key.y + 0xbb67ae85};
  }
  return block;
}

namespace gs::random::philox {

inline void advance(gsrandStatePhilox4_32_10 *state, uint64_t blocks, uint64_t subsequences) {
  uint4 &counter = state->ctr;
  const uint64_t low = (uint64_t(counter.y) << 32 | counter.x) + blocks;
  const uint64_t high = (uint64_t(counter.w) << 32 | counter.z) + subsequences + (low < blocks);
  counter = {unsigned(low), unsigned(low >> 32), unsigned(high), unsigned(high >> 32)};
  state->output = gsrand_Philox4x32_10(counter, state->key);
}

} // namespace gs::random::philox

inline unsigned gsrand(gsrandStatePhilox4_32_10 *state) {
  const uint4 block = state->output;
  const unsigned at = state->STATE;
  state->STATE = (at + 1) % 4;
  if (at == 3)
    gs::random::philox::advance(state, 1, 0);
  return at == 0 ? block.x : at == 1 ? block.y : at == 2 ? block.z : block.w;
}

inline uint4 gsrand4(gsrandStatePhilox4_32_10 *state) {
  const uint4 old = state->output;
  gs::random::philox::advance(state, 1, 0);
  const uint4 next = state->output;
  const unsigned at = state->STATE;
  return at == 0   ? old
         : at == 1 ? uint4{old.y, old.z, old.w, next.x}
         : at == 2 ? uint4{old.z, old.w, next.x, next.y}
                   : uint4{old.w, next.x, next.y, next.z};
}

inline void gsrand_skipahead(unsigned long long count, gsrandStatePhilox4_32_10 *state) {
  const unsigned at = state->STATE + count % 4;
  state->STATE = at % 4;
  gs::random::philox::advance(state, count / 4 + at / 4, 0);
}

inline void gsrand_skipahead_sequence(unsigned long long count, gsrandStatePhilox4_32_10 *state) {
  gs::random::philox::advance(state, 0, count);
}

inline void gsrand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, gsrandStatePhilox4_32_10 *state) {
  *state = {};
  state->key = {unsigned(seed), unsigned(seed >> 32)};
  state->STATE = offset % 4;
  gs::random::philox::advance(state, offset / 4, subsequence);
}

#endif
