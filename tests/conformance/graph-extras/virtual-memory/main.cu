// nvcc: -lcuda
// Reserved addresses and what is mapped at them, and the queries that growing pools make first.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>

#define TRY(label, call) printf("%s: %d\n", label, (int)(call))

__global__ void add(int *word, int amount) { *word += amount; }

static int at(CUdeviceptr address) {
  int value = -1;
  cudaMemcpy(&value, (void *)address, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

int main() {
  cudaFree(nullptr);
  int supported;
  cuDeviceGetAttribute(&supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0);
  CUmemAllocationProp prop = {}, read = {};
  prop.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  prop.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  size_t page;
  cuMemGetAllocationGranularity(&page, &prop, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED);
  CUdeviceptr base, other;
  CUmemGenericAllocationHandle first, second, wide, found;
  TRY("reserve nothing", cuMemAddressReserve(&other, 0, 0, 0, 0));
  TRY("reserve a part of a page", cuMemAddressReserve(&other, 100, 0, 0, 0));
  TRY("reserve with an odd alignment", cuMemAddressReserve(&other, page, 3 * page, 0, 0));
  TRY("reserve", cuMemAddressReserve(&base, 8 * page, 8 * page, 0, 0));
  printf("supported %d, aligned %d\n", supported, base % (8 * page) == 0);
  TRY("create a part of a page", cuMemCreate(&first, page + 8, &prop, 0));
  TRY("create", cuMemCreate(&first, page, &prop, 0));
  cuMemCreate(&second, page, &prop, 0);
  cuMemCreate(&wide, 2 * page, &prop, 0);
  cuMemGetAllocationPropertiesFromHandle(&read, first);
  printf("properties: %d %d %d\n", (int)read.type, (int)read.location.type, read.location.id);

  TRY("map too much", cuMemMap(base, 2 * page, 0, first, 0));
  TRY("map a part", cuMemMap(base + 6 * page, page, 0, wide, 0));
  TRY("map at an offset", cuMemMap(base + 5 * page, page, page, wide, 0));
  TRY("map", cuMemMap(base, page, 0, first, 0));
  TRY("map over it", cuMemMap(base, page, 0, second, 0));
  cuMemMap(base + page, page, 0, second, 0);
  TRY("map twice", cuMemMap(base + 2 * page, page, 0, first, 0));
  CUmemAccessDesc access = {prop.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  unsigned long long flags = 9;
  cuMemGetAccess(&flags, &prop.location, base);
  printf("access at first: %llu\n", flags);
  TRY("copy without access", cuMemcpyDtoH(&supported, base, 4));
  TRY("access to a gap", cuMemSetAccess(base + 3 * page, page, &access, 1));
  TRY("access", cuMemSetAccess(base, 3 * page, &access, 1));
  cuMemGetAccess(&flags, &prop.location, base + page);
  printf("access then: %llu\n", flags);

  TRY("fill across", cuMemsetD32(base, 5, 2 * page / 4));
  add<<<1, 1>>>((int *)base, 2);
  printf("both views: %d %d, next page %d\n", at(base), at(base + 2 * page), at(base + page));
  TRY("fill past the end", cuMemsetD8(base + 2 * page, 0, page + 4));
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, (void *)(base + 64));
  printf("pointer: type %d, device %d\n", (int)attributes.type, attributes.device);
  TRY("retain", cuMemRetainAllocationHandle(&found, (void *)(base + page + 8)));
  printf("the same handle: %d\n", found == second);
  cuMemRelease(found);

  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync((void *)(base + 4), 1, 4, stream);
  add<<<1, 1, 0, stream>>>((int *)base, 10);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, stream);
  cudaStreamSynchronize(stream);
  TRY("unmap", cuMemUnmap(base, page));
  cuMemMap(base, page, 0, second, 0);
  cuMemSetAccess(base, page, &access, 1);
  cudaGraphLaunch(exec, stream);
  printf("a graph follows the mapping: %d %d %x\n", at(base + 2 * page), at(base + page), at(base + page + 4));
  for (auto handle : {first, second, wide}) cuMemRelease(handle);
  printf("after the release: %d\n", at(base));
  TRY("free while mapped", cuMemAddressFree(base, 8 * page));
  TRY("unmap several", cuMemUnmap(base, 3 * page));
  TRY("unmap again", cuMemUnmap(base, page));
  TRY("free a part", cuMemAddressFree(base, page));
  TRY("free", cuMemAddressFree(base, 8 * page));

  char bus[32];
  int device = -1, value;
  TRY("bus", cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  TRY("by bus", cudaDeviceGetByPCIBusId(&device, bus));
  printf("length %zu, device %d\n", strlen(bus), device);
  TRY("bus, cut short", cudaDeviceGetPCIBusId(bus, 5, 0));
  TRY("bus of no device", cudaDeviceGetPCIBusId(bus, sizeof bus, 99));
  TRY("by no device's bus", cudaDeviceGetByPCIBusId(&device, "00ee:ee:1e.0"));
  TRY("by no bus", cudaDeviceGetByPCIBusId(&device, "bus"));
  TRY("peer of itself", cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
  cudaMemPool_t pool, own, current;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  cudaMemAccessDesc desc = {{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtReadWrite};
  cudaMemAccessFlags allowed;
  TRY("pool access", cudaMemPoolSetAccess(pool, &desc, 1));
  cudaMemPoolGetAccess(&allowed, pool, &desc.location);
  printf("allowed: %d\n", (int)allowed);
  desc.flags = cudaMemAccessFlagsProtNone;
  TRY("no access for its own device", cudaMemPoolSetAccess(pool, &desc, 1));
  cudaMemPoolProps poolProps = {};
  poolProps.allocType = cudaMemAllocationTypePinned;
  poolProps.location = desc.location;
  cudaMemPoolCreate(&own, &poolProps);
  TRY("choose a pool", cudaDeviceSetMemPool(0, own));
  void *block;
  cudaMallocAsync(&block, 1024, stream);
  cudaMemPoolGetAttribute(own, cudaMemPoolAttrUsedMemCurrent, &flags);
  cudaDeviceGetMemPool(&current, 0);
  printf("chosen %d, used %llu\n", current == own, flags);
  cudaFreeAsync(block, stream);
  cudaMemPoolDestroy(own);
  cudaDeviceGetMemPool(&current, 0);
  printf("the default again: %d\n", current == pool);
  return 0;
}
