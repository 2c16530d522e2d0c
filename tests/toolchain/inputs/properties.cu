// Prints what the device tells of itself, or tries what the argument names.
#include <cuda_runtime.h>
#include <graphshift/sycl.hpp>

#include <cstdio>
#include <cstring>

struct cell { char tag; long long value; };
__shared__ int counts[100];

__global__ void bare(int *out) { *out = 1; }

__global__ void tiled(int *out) {
  __shared__ float tile[24][256];
  __shared__ cell cells[10];
  extern __shared__ int more[];
  const int at = threadIdx.x;
  tile[out[0]][at] = at, cells[out[1]] = {char(at), {}}, counts[out[2]] = at, more[at] = at;
  __syncthreads();
  out[at] = __shfl_sync(~0u, __float_as_int(tile[at][out[3]]) + cells[at].tag + counts[at] + more[out[4]], 1);
}

__global__ void halve(double *value) { *value /= 2; }

int main(int count, char **arguments) {
  const auto is = [&](const char *name) { return count > 1 && !strcmp(arguments[1], name); };
  double *memory;
  if (is("large"))
    return cudaMalloc(&memory, 5ull << 30);
  if (is("doubles")) {
    cudaMallocHost(&memory, sizeof *memory);
    halve<<<1, 1>>>(memory);
    return cudaGetLastError();
  }
  if (is("priorities")) {
    // The first three are destroyed unseen, so that their queues are used again.
    for (int turn = 0; turn < 7; ++turn) {
      cudaStream_t stream;
      cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, turn % 2 ? 0 : -1 - turn / 2);
      using high = sycl::ext::oneapi::property::queue::priority_high;
      if (turn >= 3)
        printf("%d ", gs::get_queue(stream).has_property<high>());
      cudaStreamDestroy(stream);
    }
    return 0;
  }
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  printf("%d multiprocessors of %d threads\n", device.multiProcessorCount, device.maxThreadsPerMultiProcessor);
  printf("integrated %d, managed %d, concurrently %d, registered %d\n", device.integrated, device.managedMemory,
         device.concurrentManagedAccess, device.hostRegisterSupported);
  cudaFuncAttributes of_bare, of_tiled;
  cudaFuncGetAttributes(&of_bare, bare);
  cudaFuncGetAttributes(&of_tiled, tiled);
  printf("static shared bytes %zu and %zu\n", of_bare.sharedSizeBytes, of_tiled.sharedSizeBytes);
  int bare_blocks, tiled_blocks;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&bare_blocks, bare, 256, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&tiled_blocks, tiled, 64, 1024);
  printf("blocks %d and %d\n", bare_blocks, tiled_blocks);
  const size_t fitting = device.sharedMemPerMultiprocessor / (of_tiled.sharedSizeBytes + 1024);
  return cudaGetLastError() || tiled_blocks < 1 || size_t(tiled_blocks) > fitting;
}
