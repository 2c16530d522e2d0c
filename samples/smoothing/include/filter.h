#pragma once

#include <cuda_runtime.h>

// Queues out[i] = (in[i - 1] + 2 in[i] + in[i + 1]) / 4 on a ring. n is a multiple of 128.
void smooth(const float *in, float *out, int n, cudaStream_t stream);
