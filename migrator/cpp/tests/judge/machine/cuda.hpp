// CUDA's device language, for originals.
#pragma once

#include "fibres.hpp"

#include <type_traits>

const bool judge::threads_drop_out = true;

#define __global__
#define __device__
#define __forceinline__ inline
#define __shared__ static

// Threads at one barrier in different turns of a loop are at different barriers.
#define JUDGE_LOOP if (judge::Loop judge_loop; true)
#define JUDGE_TURN if (++judge_loop.turn; true)

inline const uint3 &threadIdx = judge::thread_index, &blockIdx = judge::block_index;
inline const dim3 blockDim(judge::threads);

inline void __syncthreads() { judge::barrier(false); }
inline int __syncthreads_count(int vote) { return judge::barrier(vote); }
inline int __syncthreads_or(int vote) { return judge::barrier(vote) != 0; }
inline int __syncthreads_and(int vote) { return judge::barrier(!vote) == 0; }
