#pragma once
#ifdef __CUDACC__
#define KERNEL __global__
#define BOTH __host__ __device__ inline
#define ON_DEVICE __device__
#define CONSTANT __constant__
#define SHARED __shared__
#else
#define BOTH inline
#endif
#define SAY(n) printf("%d\n", n)
#define BLOCK blockIdx.x
#define THREAD threadIdx.x
#define MEET() __syncthreads()
