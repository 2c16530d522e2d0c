__global__ void count_kernel(int *value) { *value += STEP; }

extern "C" void count(int *value, cudaStream_t stream) { count_kernel<<<1, 1, 0, stream>>>(value); }
