#include "state.cuh"

namespace state {
__device__ int steps = 10 * VALUE;
}
__device__ int next_step() { return ++state::steps; }
