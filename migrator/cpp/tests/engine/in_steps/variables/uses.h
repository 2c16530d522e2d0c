#pragma once
#include "state.cuh"
#define LIMIT limits[0]
__device__ inline float first() { return pool[0] * scale + zero<float>; }
