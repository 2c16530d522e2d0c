// Blocks of threads that take turns on one core.
#pragma once

#include "launch.hpp"

struct uint3 {
  unsigned x, y, z;
};

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  dim3(uint3 from) : dim3(from.x, from.y, from.z) {}
};

inline unsigned atomicAdd(unsigned *to, unsigned value) { return (*to += value) - value; }

namespace judge {

extern uint3 thread_index, block_index;
/// Whether a barrier goes on without the threads that have ended, as in CUDA.
extern const bool threads_drop_out;
/// Ends with a null.
extern const Kernel kernels[];

/// Waits for the block, and counts the waiting threads whose vote is true.
int barrier(bool vote);

/// A loop that the running thread is in. Its turn is part of the place of a barrier.
struct Loop {
  Loop();
  ~Loop();
  Loop *outer;
  unsigned turn = 0;
};

} // namespace judge
