#include <graphshift/device.hpp>
struct Line {
  int slope;
  int offset;
};

extern "C" void ramp(int *samples, int count, Line line) {
  GS_KERNEL((samples, count, line), ramp);
  int i = gs::blockIdx().x * gs::blockDim().x + gs::threadIdx().x;
  if (i < count) samples[i] = line.slope * i + line.offset;
}

extern "C" void clip(int *samples, int count, int limit) {
  GS_KERNEL((samples, count, limit), clip);
  int i = gs::blockIdx().x * gs::blockDim().x + gs::threadIdx().x;
  if (i < count) samples[i] = min(samples[i], limit);
}

extern "C" void total(const int *samples, int count, int *sum) {
  GS_KERNEL((samples, count, sum), total);
  auto &partial = GS_SHARED(int[BLOCK]);
  int i = gs::blockIdx().x * gs::blockDim().x + gs::threadIdx().x;
  partial[gs::threadIdx().x] = i < count ? samples[i] : 0;
  gs::syncthreads();
  for (unsigned step = BLOCK / 2; step > 0; step /= 2) {
    if (gs::threadIdx().x < step) partial[gs::threadIdx().x] += partial[gs::threadIdx().x + step];
    gs::syncthreads();
  }
  if (gs::threadIdx().x == 0) atomicAdd(sum, partial[0]);
}
