// Prints what the device tells of itself, or tries what the argument names.
#include <cooperative_groups.h>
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
  out[at] = __shfl_sync(~0u, __float_as_int(tile[at % 8][out[3]]) + cells[at % 8].tag + counts[at] + more[out[4]], 1);
}

__global__ void halve(double *value) { *value /= 2; }

__global__ void meet(int *out) {
  cooperative_groups::this_grid().sync();
  *out = 1;
}

// Gives `tiled` all the dynamic shared memory that is said to fit.
void fill_shared_memory(const cudaDeviceProp &device, int *out) {
  // The driver remembers the last launch's.
  tiled<<<1, 32, 8192>>>(out);
  cudaFuncAttributes told;
  cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, device.sharedMemPerBlockOptin);
  cudaFuncGetAttributes(&told, tiled);
  const int most = told.maxDynamicSharedSizeBytes;
  int fitting, over;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&fitting, tiled, 32, most);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&over, tiled, 32, most + 1);
  cudaMemset(out, 0, 1024);
  tiled<<<1, 32, most>>>(out);
  const size_t added = device.sharedMemPerBlockOptin - told.sharedSizeBytes - most;
  printf("the runtime takes %zu KB, blocks %d and %d, error %d\n", added / 1024, fitting, over, cudaDeviceSynchronize() | cudaGetLastError());
}

void fill_grid(const cudaDeviceProp &device, int *out) {
  int each;
  void *arguments[] = {&out};
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 128, 0);
  const int whole = cudaLaunchCooperativeKernel((void *)meet, each * device.multiProcessorCount, 128, arguments);
  const int single = cudaLaunchCooperativeKernel((void *)meet, 1, 128, arguments);
  printf("cooperative %d, errors %d and %d\n", device.cooperativeLaunch, whole, single);
  cudaDeviceSynchronize();
}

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
  if (is("poll")) {
    cudaMalloc(&memory, sizeof *memory);
    bare<<<1, 1>>>((int *)memory);
    fputs("polling\n", stderr);
    for (int turn = 0; turn < 10 && cudaStreamQuery(0) == cudaErrorNotReady; ++turn) {}
    fputs("polled\n", stderr);
    return 0;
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
  if (is("limits")) {
    int *out;
    cudaMalloc(&out, 1024);
    cudaMemset(out, 0, 1024);
    fill_shared_memory(device, out);
    fill_grid(device, out);
    return 0;
  }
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
