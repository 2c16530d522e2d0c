// An event orders kernels and host functions, whichever of them stand before and behind it.
#include <cstdio>

__global__ void put(volatile unsigned *cell, unsigned value, unsigned delay) {
  for (volatile unsigned left = delay; left; left = left - 1) {}
  *cell = value;
}

__global__ void copy(volatile unsigned *cells) { cells[1] = cells[0]; }

static volatile unsigned *cells;

int main() {
  cudaMallocHost((void **)&cells, 2 * sizeof *cells);
  const auto nothing = [](void *) {};
  // Each bit is one choice.
  for (unsigned form = 0; form < 32; ++form) {
    cudaStream_t from, to;
    cudaEvent_t start, event;
    cudaStreamCreateWithFlags(&from, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&to, cudaStreamNonBlocking);
    const bool is_timed = form & 1;
    cudaEventCreate(&start);
    cudaEventCreateWithFlags(&event, is_timed ? 0 : cudaEventDisableTiming);
    unsigned right = 0;
    for (unsigned round = 1; round <= 3; ++round) {
      cells[0] = cells[1] = 0;
      cudaEventRecord(start, from);
      if (form & 2) cudaLaunchHostFunc(from, nothing, nullptr);
      if (form & 4) cudaLaunchHostFunc(to, nothing, nullptr);
      put<<<1, 1, 0, from>>>(cells, round, 200000);
      cudaEventRecord(event, from);
      cudaStreamWaitEvent(to, event);
      if (form & 8 && form & 16) {
        cudaLaunchHostFunc(to, [](void *) { cells[1] = cells[0]; }, nullptr);
        cudaStreamSynchronize(to);
      } else if (form & 8) {
        copy<<<1, 1, 0, to>>>(cells);
        cudaStreamSynchronize(to);
      } else {
        if (form & 16)
          while (cudaStreamQuery(to) == cudaErrorNotReady) {}
        else
          cudaStreamSynchronize(to);
        cells[1] = cells[0];
      }
      float time = 1;
      if (is_timed && cudaEventElapsedTime(&time, start, event) != cudaSuccess) time = 0;
      right += cells[1] == round && time > 0 && cudaEventQuery(event) == cudaSuccess;
      cudaStreamSynchronize(from);
    }
    printf("%u%c", right, form % 8 == 7 ? '\n' : ' ');
    cudaEventDestroy(start), cudaEventDestroy(event);
    cudaStreamDestroy(from), cudaStreamDestroy(to);
  }
}
