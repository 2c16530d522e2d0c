#include "plain.h"
__device__ int elsewhere(int n) { return __shfl_sync(~0u, n, 0); }
