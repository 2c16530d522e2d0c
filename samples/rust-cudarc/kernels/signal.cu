struct Line {
  int slope;
  int offset;
};

extern "C" __global__ void ramp(int *samples, int count, Line line) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) samples[i] = line.slope * i + line.offset;
}

extern "C" __global__ void clip(int *samples, int count, int limit) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) samples[i] = min(samples[i], limit);
}

extern "C" __global__ void total(const int *samples, int count, int *sum) {
  __shared__ int partial[BLOCK];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  partial[threadIdx.x] = i < count ? samples[i] : 0;
  __syncthreads();
  for (unsigned step = BLOCK / 2; step > 0; step /= 2) {
    if (threadIdx.x < step) partial[threadIdx.x] += partial[threadIdx.x + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) atomicAdd(sum, partial[0]);
}
