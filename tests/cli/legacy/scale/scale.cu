__global__ void scale_kernel(int *value) {
  int unused;
  *value *= FACTOR;
}

extern "C" void scale(int *value, cudaStream_t stream) { scale_kernel<<<1, 1, 0, stream>>>(value); }
