// Less common host calls, runtime and driver: contexts, copies of pageable memory, pools, launch
// forms, and their error codes. Link with -lcuda.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(call)                                   \
  do {                                                \
    int err_ = (int)(call);                           \
    if (err_ != 0) {                                  \
      printf("line %d failed: %d\n", __LINE__, err_); \
      exit(1);                                        \
    }                                                 \
  } while (0)

// Prints a status and clears the last error.
static void code(const char *label, int status) {
  printf("%s: %d\n", label, status);
  (void)cudaGetLastError();
}

// Appends a decimal digit, so that the result spells the order of execution.
__global__ void digit(int *cell, int d) { *cell = *cell * 10 + d; }

__global__ void staged(int *cell) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) *cell = tile[3];
}
__device__ int variable[2];

static int read(const void *ptr) {
  int value;
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(&value, ptr, sizeof value, cudaMemcpyDefault));
  return value;
}

static void CUDART_CB callback(cudaStream_t, cudaError_t status, void *seen) { *(int *)seen = 10 + status; }
static void CUDA_CB driverCallback(CUstream, CUresult status, void *seen) { *(int *)seen += 100 + status; }
static void CUDA_CB triple(void *seen) { *(int *)seen *= 3; }

static void contexts() {
  CUdevice device;
  CUcontext primary, own, current;
  int count, warp;
  char name[8];
  size_t total, freeBytes, totalAgain;
  const char *text;
  CHECK(cuInit(0));
  code("init with flags", cuInit(1));
  CHECK(cuDeviceGetCount(&count));
  code("device past the count", cuDeviceGet(&device, count));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDeviceGetName(name, sizeof name, device));
  CHECK(cuDeviceGetAttribute(&warp, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device));
  CHECK(cuDeviceTotalMem(&total, device));
  printf("cut name: %zu, warp %d\n", strnlen(name, sizeof name), warp);
  CHECK(cuCtxGetCurrent(&current));
  printf("a context before any is made: %d\n", current != nullptr);
  CHECK(cuCtxCreate(&own, nullptr, 0, device));
  CHECK(cuDevicePrimaryCtxRetain(&primary, device));
  CHECK(cuCtxGetCurrent(&current));
  printf("a new context is current: %d\n", current == own && own != primary);
  CHECK(cuCtxPushCurrent(primary));
  CHECK(cuCtxPopCurrent(&current));
  printf("popped the pushed one: %d\n", current == primary);
  CHECK(cuCtxDestroy(own));
  code("pop from an empty stack", cuCtxPopCurrent(&current));
  code("destroy a null context", cuCtxDestroy(nullptr));
  CHECK(cuCtxSetCurrent(primary));
  CHECK(cuCtxGetDevice(&device));
  CHECK(cuMemGetInfo(&freeBytes, &totalAgain));
  printf("device and totals: %d %d\n", device, total == totalAgain && freeBytes <= total);
  CHECK(cuGetErrorName(CUDA_ERROR_INVALID_HANDLE, &text));
  printf("%s\n", text);
  CHECK(cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &text));
  printf("%s\n", text);
  code("name of an unknown code", cuGetErrorName((CUresult)998, &text));
  printf("%s: %s\n", cudaGetErrorName(cudaErrorInvalidPitchValue), cudaGetErrorString(cudaErrorInvalidPitchValue));
  printf("%s\n", cudaGetErrorName((cudaError_t)998));
}

static void driverMemory() {
  CUdeviceptr a, b, base;
  CUstream stream;
  size_t pitch, bytes;
  unsigned type, flags;
  int host[4] = {1, 2, 3, 4}, back[4] = {0}, seen = 1;
  CHECK(cuStreamCreateWithPriority(&stream, CU_STREAM_NON_BLOCKING, 0));
  CHECK(cuStreamGetFlags(stream, &flags));
  code("allocate nothing", cuMemAlloc(&a, 0));
  CHECK(cuMemAllocPitch(&a, &pitch, 8, 2, 4));
  CHECK(cuMemAllocAsync(&b, sizeof host, stream));
  CUDA_MEMCPY2D up = {};
  up.srcMemoryType = CU_MEMORYTYPE_HOST, up.srcHost = host, up.srcPitch = 8;
  up.dstMemoryType = CU_MEMORYTYPE_DEVICE, up.dstDevice = a, up.dstPitch = pitch;
  up.WidthInBytes = 8, up.Height = 2;
  CHECK(cuMemcpy2D(&up));
  CHECK(cuCtxSynchronize());
  CHECK(cuMemsetD16Async(b, 0x0102, 8, stream));
  CHECK(cuMemsetD8Async(b, 7, 1, stream));
  CHECK(cuMemcpyDtoDAsync(b + 4, a + pitch, 8, stream));
  CHECK(cuMemcpyDtoHAsync(back, b, sizeof back, stream));
  CHECK(cuStreamAddCallback(stream, driverCallback, &seen, 0));
  CHECK(cuLaunchHostFunc(stream, triple, &seen));
  CHECK(cuMemFreeAsync(b, stream));
  CHECK(cuStreamSynchronize(stream));
  printf("driver copies: %x %d %d %x, callbacks %d, flags %u\n", back[0], back[1], back[2], back[3], seen, flags);
  CHECK(cuMemGetAddressRange(&base, &bytes, a + 4));
  CHECK(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, a + 4));
  printf("range and type: %d %d %u\n", base == a, bytes == 2 * pitch, type);
  code("attribute of pageable memory", cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, (CUdeviceptr)host));
  code("misaligned fill", cuMemsetD32(a + 1, 0, 1));
  CHECK(cuMemFree(a));
  CHECK(cuStreamDestroy(stream));
}

static void runtimeMemory() {
  int *cell, *pooled, *none = (int *)1, value = 41, onHost[2] = {0};
  cudaStream_t stream;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaMalloc(&cell, 64));
  code("allocate nothing", cudaMalloc(&none, 0));
  printf("it gave null: %d\n", none == nullptr);
  code("allocate too much", cudaMalloc(&none, 1ull << 60));
  code("free pageable memory", cudaFree(onHost));
  code("free inside an allocation", cudaFree(cell + 1));
  code("free device memory as pinned", cudaFreeHost(cell));
  code("copy nothing", cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  code("copy to null", cudaMemcpy(nullptr, &value, 4, cudaMemcpyHostToDevice));
  code("copy past the end", cudaMemcpy(cell + 15, onHost, 8, cudaMemcpyHostToDevice));
  code("fill past the end", cudaMemset(cell, 0, 1 << 30));
  code("fill nothing", cudaMemset(nullptr, 0, 0));
  code("unknown direction", cudaMemcpy(cell, &value, 4, (cudaMemcpyKind)9));
  code("not a symbol", cudaMemcpyToSymbol(value, &value, 4));
  code("past a symbol's end", cudaMemcpyToSymbol(variable, onHost, 8, 4));
  code("2D copy with a short pitch", cudaMemcpy2D(cell, 4, onHost, 4, 8, 1, cudaMemcpyHostToDevice));

  // A pageable source may be reused, and a pageable destination read, as soon as the call returns.
  CHECK(cudaMemcpyAsync(cell, &value, 4, cudaMemcpyHostToDevice, stream));
  value = 0;
  digit<<<1, 1, 0, stream>>>(cell, 2);
  CHECK(cudaMemcpyAsync(onHost, cell, 4, cudaMemcpyDeviceToHost, stream));
  printf("pageable round trip: %d\n", onHost[0]);

  cudaPointerAttributes attributes;
  code("attributes of pageable memory", cudaPointerGetAttributes(&attributes, onHost));
  printf("type: %d\n", (int)attributes.type);
  static int registered[1024];
  CHECK(cudaHostRegister(registered, sizeof registered, cudaHostRegisterDefault));
  code("register twice", cudaHostRegister(registered, 8, cudaHostRegisterDefault));
  CHECK(cudaPointerGetAttributes(&attributes, registered + 5));
  printf("registered type: %d\n", (int)attributes.type);
  CHECK(cudaHostUnregister(registered));
  code("unregister twice", cudaHostUnregister(registered));

  cudaMemPool_t pool;
  unsigned long long threshold = 1 << 20, got = 0;
  CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
  CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
  CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &got));
  printf("release threshold: %llu\n", got);
  CHECK(cudaMallocFromPoolAsync(&pooled, 4096, pool, stream));
  CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &got));
  printf("pool use: %llu\n", got);
  CHECK(cudaMemset3DAsync(make_cudaPitchedPtr(pooled, 16, 4, 2), 1, make_cudaExtent(4, 2, 2), stream));
  CHECK(cudaMemcpyPeerAsync(cell, 0, pooled + 12, 0, 4, stream));
  CHECK(cudaFreeAsync(pooled, stream));
  printf("last row of a 3D fill: %x\n", read(cell));
  code("destroy the default pool", cudaMemPoolDestroy(pool));

  size_t limit;
  CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  CHECK(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
  printf("stack limit: %zu\n", limit);
  CHECK(cudaStreamAddCallback(stream, callback, &value, 0));
  CHECK(cudaStreamSynchronize(stream));
  printf("callback: %d\n", value);
  code("stream with unknown flags", cudaStreamCreateWithFlags(&stream, 8));
  code("destroy stream 0", cudaStreamDestroy(0));

  cudaEvent_t timed, untimed, unused;
  float ms;
  CHECK(cudaEventCreate(&timed));
  CHECK(cudaEventCreate(&unused));
  CHECK(cudaEventCreate(&untimed, cudaEventDisableTiming));
  CHECK(cudaEventRecord(timed));
  CHECK(cudaEventRecord(untimed));
  CHECK(cudaDeviceSynchronize());
  code("time to an event without timing", cudaEventElapsedTime(&ms, timed, untimed));
  code("time to an event never recorded", cudaEventElapsedTime(&ms, timed, unused));
  code("query an event never recorded", cudaEventQuery(unused));
  code("record a null event", cudaEventRecord(nullptr));

  cudaLaunchAttribute priority = {cudaLaunchAttributePriority};
  cudaLaunchConfig_t config = {dim3(1), dim3(1), 0, 0, &priority, 1};
  CHECK(cudaMemset(cell, 0, 4));
  CHECK(cudaLaunchKernelEx(&config, digit, cell, (short)9));
  printf("extended launch: %d\n", read(cell));
  digit<<<1, 2048>>>(cell, 1);
  code("block too large", cudaGetLastError());
  digit<<<dim3(1, 70000), 1>>>(cell, 1);
  code("grid too tall", cudaGetLastError());
  staged<<<1, 4, 50000>>>(cell);
  code("shared memory over the default", cudaGetLastError());
  cudaFuncAttributes limits;
  CHECK(cudaFuncSetAttribute(staged, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024));
  CHECK(cudaFuncGetAttributes(&limits, staged));
  staged<<<1, 4, 2048>>>(cell);
  code("shared memory over the kernel's own limit", cudaGetLastError());
  staged<<<1, 4, 1024>>>(cell);
  printf("within it: %d of %d\n", read(cell), limits.maxDynamicSharedSizeBytes);
  code("launch a host function", cudaLaunchKernel((void *)triple, 1, 1, nullptr));
  code("launch null", cudaLaunchKernel((void *)nullptr, 1, 1, nullptr));
}

int main() {
  contexts();
  driverMemory();
  runtimeMemory();
  return 0;
}
