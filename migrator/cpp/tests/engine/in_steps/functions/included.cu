__device__ int hits;
__device__ int lane() { return threadIdx.x % 32; }
