#include "state.cuh"
__device__ int model::steps = 1;
