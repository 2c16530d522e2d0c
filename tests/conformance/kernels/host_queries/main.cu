// The host calls that no other case makes: settings that are read back, hints, and the remaining
// forms of copies, fills and launches. Link with -lcuda.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>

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
extern "C" __global__ void digit(int *cell, int d) { *cell = *cell * 10 + d; }

__device__ int variable[2] = {5, 6};

static cudaStream_t stream;
static CUfunction digitFn;

static void dump(const char *label, const void *ptr, int n) {
  unsigned host[16];
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(host, ptr, n * sizeof(int), cudaMemcpyDefault));
  printf("%s:", label);
  for (int i = 0; i < n; i++) printf(" %x", host[i]);
  printf("\n");
}

static void settings() {
  int runtime, driver, again, least, greatest, driverLeast, driverGreatest, major, minor, value;
  unsigned flags;
  size_t limit;
  CHECK(cudaSetDeviceFlags(cudaDeviceScheduleYield));
  CHECK(cudaGetDeviceFlags(&flags));
  printf("schedule: %u\n", flags & cudaDeviceScheduleMask);
  CHECK(cudaSetDevice(0));
  CHECK(cudaRuntimeGetVersion(&runtime));
  CHECK(cudaDriverGetVersion(&driver));
  CHECK(cuDriverGetVersion(&again));
  printf("versions: %d %d\n", runtime, driver == again && driver >= runtime);
  cudaFuncCache cache;
  CHECK(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  CHECK(cudaDeviceGetCacheConfig(&cache));
  CHECK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 2048));
  CHECK(cuCtxGetLimit(&limit, CU_LIMIT_STACK_SIZE));
  printf("cache and stack: %d %zu\n", (int)cache, limit);
  code("bank size", cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeFourByte));
  code("profiler", cudaProfilerStart() + cudaProfilerStop());
  code("persisting lines", cudaCtxResetPersistingL2Cache());

  // Every field after the sizes, so that a shifted layout shows.
  cudaDeviceProp p;
  CUuuid uuid;
  CHECK(cudaGetDeviceProperties(&p, 0));
  CHECK(cuDeviceComputeCapability(&major, &minor, 0));
  CHECK(cuDeviceGetUuid(&uuid, 0));
  printf("capability and uuid agree: %d %d\n", major == p.major && minor == p.minor, !memcmp(&uuid, &p.uuid, 16));
  const struct { cudaDeviceAttr attribute; long long field; } pairs[] = {
      {cudaDevAttrMaxSharedMemoryPerBlock, (long long)p.sharedMemPerBlock},
      {cudaDevAttrTotalConstantMemory, (long long)p.totalConstMem},
      {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
      {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2]},
      {cudaDevAttrMaxGridDimY, p.maxGridSize[1]},
      {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor},
      {cudaDevAttrL2CacheSize, p.l2CacheSize},
      {cudaDevAttrIntegrated, p.integrated},
      {cudaDevAttrAsyncEngineCount, p.asyncEngineCount},
      {cudaDevAttrMemoryPoolsSupported, p.memoryPoolsSupported},
      {cudaDevAttrCooperativeLaunch, p.cooperativeLaunch}};
  printf("attributes match properties:");
  for (auto pair : pairs) {
    CHECK(cudaDeviceGetAttribute(&value, pair.attribute, 0));
    printf(" %d", value == pair.field);
  }
  printf("\n");
  CHECK(cudaDeviceCanAccessPeer(&value, 0, 0));
  printf("its own peer: %d\n", value);

  unsigned long long ids[2];
  CUcontext primary, ofStream;
  CHECK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  CHECK(cuCtxGetStreamPriorityRange(&driverLeast, &driverGreatest));
  printf("priorities: %d %d %d\n", least, greatest, least == driverLeast && greatest == driverGreatest);
  CHECK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100));
  CHECK(cudaStreamGetPriority(stream, &value));
  CHECK(cuStreamGetPriority(stream, &again));
  CHECK(cudaStreamGetFlags(stream, &flags));
  printf("stream priority and flags: %d %d %u\n", value, again, flags);
  CHECK(cudaStreamGetDevice(stream, &value));
  CHECK(cudaStreamGetId(stream, &ids[0]));
  CHECK(cudaStreamGetId(0, &ids[1]));
  CHECK(cuDevicePrimaryCtxRetain(&primary, 0));
  CHECK(cuStreamGetCtx(stream, &ofStream));
  CHECK(cuDevicePrimaryCtxRelease(0));
  printf("stream device, id and context: %d %d %d\n", value, ids[0] != ids[1], ofStream == primary);
  cudaStreamAttrValue policy = {};
  policy.syncPolicy = cudaSyncPolicyYield;
  CHECK(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &policy));
  policy = {};
  CHECK(cudaStreamGetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &policy));
  printf("stream policy: %d\n", (int)policy.syncPolicy);
}

static void kernels() {
  const char *name, *driverName;
  int blocks, driverBlocks, threads, value, d = 3, *cell;
  CHECK(cudaGetFuncBySymbol(&digitFn, (const void *)digit));
  CHECK(cudaFuncGetName(&name, digit));
  CHECK(cuFuncGetName(&driverName, digitFn));
  printf("names: %s %s\n", name, driverName);
  code("cache hints", cudaFuncSetCacheConfig(digit, cudaFuncCachePreferShared) + cuFuncSetCacheConfig(digitFn, CU_FUNC_CACHE_PREFER_L1));
  code("bank hint", cudaFuncSetSharedMemConfig(digit, cudaSharedMemBankSizeFourByte));
  CHECK(cuFuncSetAttribute(digitFn, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 4096));
  CHECK(cuFuncGetAttribute(&value, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, digitFn));
  CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, digit, 256, 0));
  CHECK(cuOccupancyMaxActiveBlocksPerMultiprocessor(&driverBlocks, digitFn, 256, 0));
  printf("shared limit and resident blocks: %d %d %d\n", value, blocks, driverBlocks);
  CHECK(cuOccupancyMaxPotentialBlockSize(&blocks, &threads, digitFn, nullptr, 0, 64));
  printf("suggested launch: %d %d\n", blocks > 0, threads);

  CUevent events[2];
  float ms = -1;
  for (CUevent &event : events) CHECK(cuEventCreate(&event, CU_EVENT_DEFAULT));
  CHECK(cuMemAllocManaged((CUdeviceptr *)&cell, sizeof(int), CU_MEM_ATTACH_GLOBAL));
  *cell = 1;
  cudaMemLocation location = {cudaMemLocationTypeDevice, 0};
  code("advice", cudaMemAdvise(cell, sizeof(int), cudaMemAdviseSetPreferredLocation, location));
  code("prefetch", cudaMemPrefetchAsync(cell, sizeof(int), location, 0, stream));
  code("attach", cudaStreamAttachMemAsync(stream, cell));
  void *args[] = {&cell, &d};
  cudaLaunchConfig_t config = {dim3(1), dim3(1), 0, stream, nullptr, 0};
  CUlaunchConfig driverConfig = {1, 1, 1, 1, 1, 1, 0, stream, nullptr, 0};
  CHECK(cuEventRecordWithFlags(events[0], stream, CU_EVENT_RECORD_DEFAULT));
  CHECK(cudaLaunchCooperativeKernel((void *)digit, 1, 1, args, 0, stream));
  d++;
  CHECK(cudaLaunchKernelExC(&config, (void *)digit, args));
  d++;
  CHECK(cuLaunchKernelEx(&driverConfig, digitFn, args, nullptr));
  CHECK(cuEventRecord(events[1], stream));
  while (cuEventQuery(events[1]) == CUDA_ERROR_NOT_READY) {}
  CHECK(cuEventElapsedTime(&ms, events[0], events[1]));
  while (cuStreamQuery(stream) == CUDA_ERROR_NOT_READY) {}
  printf("launch forms: %d, time is positive %d\n", *cell, ms > 0);

  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaKernelNodeAttrValue priority;
  size_t one = 1;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  digit<<<1, 1, 0, stream>>>(cell, 0);
  CHECK(cudaStreamEndCapture(stream, &graph));
  CHECK(cudaGraphGetNodes(graph, &node, &one));
  CHECK(cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributePriority, &priority));
  printf("captured priority: %d\n", priority.priority);
}

static void copies() {
  int host[8] = {1, 2, 3, 4, 5, 6, 7, 8}, back[4] = {0}, *pinned, *a, *b;
  CUdeviceptr mapped;
  cudaMemPool_t pool;
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  CHECK(cudaMemPoolCreate(&pool, &properties));
  CHECK(cudaMallocFromPoolAsync(&a, 64, pool, stream));
  CHECK(cudaMalloc(&b, 64));
  CHECK(cudaStreamSynchronize(stream));
  CHECK(cuMemHostAlloc((void **)&pinned, 16, CU_MEMHOSTALLOC_DEVICEMAP));
  CHECK(cuMemHostGetDevicePointer(&mapped, pinned, 0));
  const CUdeviceptr A = (CUdeviceptr)a, B = (CUdeviceptr)b;

  CHECK(cuMemsetD8(A, 1, 64));
  CHECK(cuMemsetD16(A, 0x2233, 2));
  CHECK(cudaMemset2D(a + 2, 16, 4, 4, 2));
  CHECK(cudaMemset3D(make_cudaPitchedPtr(a + 1, 8, 8, 4), 5, make_cudaExtent(2, 1, 2)));
  dump("fills", a, 10);

  CHECK(cuMemcpyHtoD(A, host, 32));
  CHECK(cuMemcpyDtoD(B, A + 16, 8));
  CHECK(cuMemcpy(B + 8, A, 4));
  CHECK(cudaMemcpyPeer(b + 3, 0, a + 7, 0, 4));
  CHECK(cudaDeviceSynchronize());
  CHECK(cuMemcpyHtoDAsync(B + 16, host + 2, 4, stream));
  CHECK(cudaMemcpyFromSymbolAsync(b + 5, variable, 4, 4, cudaMemcpyDeviceToDevice, stream));
  CHECK(cuMemcpyAsync(mapped, B + 16, 8, stream));
  dump("linear copies", b, 6);
  printf("mapped: %d %d\n", pinned[0], pinned[1]);

  // Takes the second column of a 2x2x2 block.
  cudaMemcpy3DParms column = {};
  column.srcPtr = make_cudaPitchedPtr(a, 8, 8, 2);
  column.srcPos = make_cudaPos(4, 0, 0);
  column.dstPtr = make_cudaPitchedPtr(back, 4, 4, 2);
  column.extent = make_cudaExtent(4, 2, 2);
  column.kind = cudaMemcpyDefault;
  CHECK(cudaMemcpy3D(&column));
  dump("3D to the host", back, 4);
  column.dstPtr.ptr = b;
  column.srcPos.x = 0;
  CHECK(cudaMemcpy3DAsync(&column, stream));
  dump("3D on the device", b, 4);

  CUDA_MEMCPY3D box = {};
  box.srcMemoryType = CU_MEMORYTYPE_HOST, box.srcHost = host, box.srcPitch = 8, box.srcHeight = 2, box.srcY = 1;
  box.dstMemoryType = CU_MEMORYTYPE_DEVICE, box.dstDevice = B, box.dstPitch = 8, box.dstHeight = 1;
  box.WidthInBytes = 8, box.Height = 1, box.Depth = 2;
  CHECK(cuMemcpy3D(&box));
  box.srcY = 0, box.dstZ = 2;
  CHECK(cuMemcpy3DAsync(&box, stream));
  dump("driver 3D", b, 8);
  alignas(4096) static int registered[1024];
  CHECK(cuMemHostRegister(registered, sizeof registered, 0));
  CUDA_MEMCPY2D plane = {};
  plane.srcMemoryType = CU_MEMORYTYPE_DEVICE, plane.srcDevice = B, plane.srcPitch = 12;
  plane.dstMemoryType = CU_MEMORYTYPE_HOST, plane.dstHost = registered, plane.dstPitch = 8, plane.dstXInBytes = 1;
  plane.WidthInBytes = 1, plane.Height = 2;
  CHECK(cuMemcpy2DAsync(&plane, stream));
  dump("driver 2D", registered, 3);
  CHECK(cuMemHostUnregister(registered));

  unsigned long long used = 1;
  CHECK(cudaFree(a));
  CHECK(cudaMemPoolTrimTo(pool, 0));
  CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &used));
  printf("pool after trimming: %llu\n", used);
  CHECK(cudaMemPoolDestroy(pool));
}

int main() {
  settings();
  kernels();
  copies();
  return 0;
}
