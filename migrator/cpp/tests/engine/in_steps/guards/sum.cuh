#pragma once
__device__ int total(int value);
__device__ inline int twice_total(int value) { return 2 * total(value); }
