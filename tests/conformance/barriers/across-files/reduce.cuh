#pragma once

// The sum of the values of the first `count` threads, in all of them.
template <class T> __device__ T block_sum(T value, int count) {
    __shared__ T partial[128];
    partial[threadIdx.x] = value;
    __syncthreads();
#pragma unroll
    for (int step = 64; step > 0; step /= 2) {
        // The upper half is added to the lower.
        if (threadIdx.x < step && threadIdx.x + step < count)
            partial[threadIdx.x] += partial[threadIdx.x + step];
        __syncthreads();
    }
    return partial[0];
}

__device__ int neighbour(int value, int count);

inline __device__ auto mean(int value, int count) {
    const int sum = block_sum(value, count);
    return sum / count;
}
