// nvcc: -lcuda
// The driver's arrays, textures and surfaces: what they read, what they tell, and what they refuse.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>
#include <initializer_list>

static void show(const char *what, int status) { printf("%s: %d\n", what, status); }

template <class T> __global__ void read2D(CUtexObject texture, T *out, float x, float y, float step) {
  out[threadIdx.x] = tex2D<T>(texture, x + step * threadIdx.x, y);
}
__global__ void fetch(CUtexObject texture, float *out) { out[threadIdx.x] = tex1Dfetch<float2>(texture, threadIdx.x).y; }
__global__ void readLevels(CUtexObject texture, float *out) {
  out[threadIdx.x] = tex2DLod<float>(texture, 0.5f, 0.5f, 0.5f * threadIdx.x);
}
__global__ void readLayers(CUtexObject texture, float *out) {
  out[threadIdx.x] = tex2DLayered<float>(texture, 1.5f, 0.5f, threadIdx.x);
}
__global__ void square(CUsurfObject surface) {
  const float value = surf2Dread<float>(surface, threadIdx.x * 4, threadIdx.y);
  surf2Dwrite(value * value, surface, threadIdx.x * 4, threadIdx.y);
}

static CUdeviceptr results;

template <class T> static void print(const char *what, int count) {
  T host[8];
  cuMemcpyDtoH(host, results, count * sizeof(T));
  printf("%s:", what);
  for (int at = 0; at < count; ++at) printf(" %g", (double)host[at]);
  printf("\n");
}

static CUarray flat(CUarray_format format, size_t width, size_t height, const void *texels, size_t rowBytes) {
  CUDA_ARRAY_DESCRIPTOR shape = {width, height, format, 1};
  CUarray array = nullptr;
  cuArrayCreate(&array, &shape);
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = texels;
  copy.srcPitch = copy.WidthInBytes = rowBytes;
  copy.Height = height;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = array;
  cuMemcpy2D(&copy);
  return array;
}

static CUDA_RESOURCE_DESC of(CUarray array) {
  CUDA_RESOURCE_DESC resource;
  memset(&resource, 0, sizeof resource);
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = array;
  return resource;
}

static CUtexObject over(CUDA_RESOURCE_DESC resource, unsigned flags, CUfilter_mode filter = CU_TR_FILTER_MODE_POINT,
                        CUaddress_mode mode = CU_TR_ADDRESS_MODE_CLAMP) {
  CUDA_TEXTURE_DESC sampling = {};
  sampling.addressMode[0] = sampling.addressMode[1] = mode;
  sampling.filterMode = sampling.mipmapFilterMode = filter;
  sampling.flags = flags;
  sampling.maxMipmapLevelClamp = 8;
  sampling.borderColor[0] = -1;
  CUtexObject texture = 0;
  if (CUresult status = cuTexObjectCreate(&texture, &resource, &sampling, nullptr)) printf("refused: %d\n", (int)status);
  return texture;
}

static void tell(const char *what, CUtexObject texture) {
  CUDA_TEXTURE_DESC driver = {};
  cudaTextureDesc runtime = {};
  cuTexObjectGetTextureDesc(&driver, texture);
  cudaGetTextureObjectTextureDesc(&runtime, texture);
  printf("%s: flags %u, filter %d, mode %d, border %g; read mode %d, normalized %d\n", what, driver.flags,
         (int)driver.filterMode, (int)driver.addressMode[0], driver.borderColor[0], (int)runtime.readMode,
         runtime.normalizedCoords);
}

static int made(size_t width, size_t height, size_t depth, int format, unsigned channels, unsigned flags) {
  CUDA_ARRAY3D_DESCRIPTOR shape = {width, height, depth, (CUarray_format)format, channels, flags};
  CUarray array = nullptr;
  const CUresult status = cuArray3DCreate(&array, &shape);
  if (status == CUDA_SUCCESS) cuArrayDestroy(array);
  return status;
}

static void sampling() {
  const float floats[] = {1, 2, 3, 4, 5, 6, 7, 8};
  const unsigned char bytes[] = {0, 51, 102, 255};
  const int words[] = {-7, 8, 9, 10};
  CUarray a = flat(CU_AD_FORMAT_FLOAT, 4, 2, floats, 16), b = flat(CU_AD_FORMAT_UNSIGNED_INT8, 4, 1, bytes, 4),
          c = flat(CU_AD_FORMAT_SIGNED_INT32, 4, 1, words, 16);
  float *out = (float *)results;
  CUtexObject t = over(of(a), CU_TRSF_NORMALIZED_COORDINATES, CU_TR_FILTER_MODE_LINEAR, CU_TR_ADDRESS_MODE_WRAP);
  read2D<<<1, 6>>>(t, out, 0.f, 0.5f, 0.25f);
  print<float>("wrapped", 6);
  tell("floats", t);
  t = over(of(a), CU_TRSF_READ_AS_INTEGER, CU_TR_FILTER_MODE_POINT, CU_TR_ADDRESS_MODE_BORDER);
  read2D<<<1, 6>>>(t, out, -0.5f, 1.5f, 1.f);
  print<float>("bordered", 6);
  tell("floats as integers", t);
  t = over(of(b), 0);
  read2D<<<1, 4>>>(t, out, 0.5f, 0.5f, 1.f);
  print<float>("promoted bytes", 4);
  tell("bytes", t);
  t = over(of(b), CU_TRSF_READ_AS_INTEGER | CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION);
  read2D<<<1, 4>>>(t, (unsigned char *)out, 0.5f, 0.5f, 1.f);
  print<unsigned char>("plain bytes", 4);
  tell("bytes as integers", t);
  t = over(of(c), 0);
  read2D<<<1, 4>>>(t, (int *)out, 0.5f, 0.5f, 1.f);
  print<int>("words", 4);
  tell("words", t);
  CUDA_RESOURCE_DESC back = {};
  show("cuTexObjectGetResourceDesc(&back, t)", cuTexObjectGetResourceDesc(&back, t));
  printf("same array: %d\n", back.resType == CU_RESOURCE_TYPE_ARRAY && back.res.array.hArray == c);
  show("cuTexObjectDestroy(t)", cuTexObjectDestroy(t));

  cudaResourceDesc mixed = {};
  mixed.res.array.array = (cudaArray_t)a;
  cudaTextureDesc plain = {};
  cudaCreateTextureObject(&t, &mixed, &plain, nullptr);
  tell("the runtime's", t);

  CUdeviceptr memory;
  size_t pitch;
  cuMemAllocPitch(&memory, &pitch, 16, 2, 4);
  cuMemcpyHtoD(memory, floats, 32);
  cuMemcpyHtoD(memory + pitch, floats + 4, 16);
  CUDA_RESOURCE_DESC linear = {};
  linear.resType = CU_RESOURCE_TYPE_LINEAR;
  linear.res.linear = {memory, CU_AD_FORMAT_FLOAT, 2, 32};
  fetch<<<1, 5>>>(t = over(linear, 0), out);
  print<float>("fetched", 5);
  cuTexObjectGetResourceDesc(&back, t);
  printf("linear: %d %d %u %zu\n", back.res.linear.devPtr == memory, (int)back.res.linear.format,
         back.res.linear.numChannels, back.res.linear.sizeInBytes);
  CUDA_RESOURCE_DESC pitched = {};
  pitched.resType = CU_RESOURCE_TYPE_PITCH2D;
  pitched.res.pitch2D = {memory, CU_AD_FORMAT_FLOAT, 1, 4, 2, pitch};
  read2D<<<1, 4>>>(t = over(pitched, 0, CU_TR_FILTER_MODE_LINEAR), out, 0.5f, 1.f, 1.f);
  print<float>("pitched", 4);
  cuTexObjectGetResourceDesc(&back, t);
  printf("pitched: %zu %zu %d\n", back.res.pitch2D.width, back.res.pitch2D.height, back.res.pitch2D.pitchInBytes == pitch);

  CUDA_TEXTURE_DESC zero = {};
  linear.res.linear.numChannels = 3;
  show("cuTexObjectCreate(&t, &linear, &zero, nullptr)", cuTexObjectCreate(&t, &linear, &zero, nullptr));
  show("cuTexObjectCreate(&t, &pitched, nullptr, nullptr)", cuTexObjectCreate(&t, &pitched, nullptr, nullptr));
  show("cuTexObjectCreate(&t, nullptr, &zero, nullptr)", cuTexObjectCreate(&t, nullptr, &zero, nullptr));
  show("cuTexObjectCreate(nullptr, &pitched, &zero, nullptr)", cuTexObjectCreate(nullptr, &pitched, &zero, nullptr));
  pitched.flags = 1;
  show("cuTexObjectCreate(&t, &pitched, &zero, nullptr)", cuTexObjectCreate(&t, &pitched, &zero, nullptr));
  pitched = of(nullptr);
  show("cuTexObjectCreate(&t, &pitched, &zero, nullptr)", cuTexObjectCreate(&t, &pitched, &zero, nullptr));
  pitched = of(a);
  zero.flags = 0x1000;
  show("cuTexObjectCreate(&t, &pitched, &zero, nullptr)", cuTexObjectCreate(&t, &pitched, &zero, nullptr));
}

static void levelsLayersAndSurfaces() {
  float *out = (float *)results;
  CUDA_ARRAY3D_DESCRIPTOR shape = {4, 4, 0, CU_AD_FORMAT_FLOAT, 1, 0};
  CUmipmappedArray mipmap;
  show("cuMipmappedArrayCreate(&mipmap, &shape, 3)", cuMipmappedArrayCreate(&mipmap, &shape, 3));
  CUarray level;
  for (unsigned at = 0; at < 3; ++at) {
    cuMipmappedArrayGetLevel(&level, mipmap, at);
    CUDA_ARRAY_DESCRIPTOR size;
    cuArrayGetDescriptor(&size, level);
    printf("level %u: %zu x %zu, format %d, %u channel\n", at, size.Width, size.Height, (int)size.Format, size.NumChannels);
    float texels[16];
    for (float &texel : texels) texel = 10.f * (at + 1);
    cudaMemcpy2DToArray((cudaArray_t)level, 0, 0, texels, 16, size.Width * 4, size.Height, cudaMemcpyHostToDevice);
  }
  show("cuMipmappedArrayGetLevel(&level, mipmap, 3)", cuMipmappedArrayGetLevel(&level, mipmap, 3));
  CUDA_RESOURCE_DESC resource = {};
  resource.resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
  resource.res.mipmap.hMipmappedArray = mipmap;
  CUtexObject t = over(resource, CU_TRSF_NORMALIZED_COORDINATES, CU_TR_FILTER_MODE_LINEAR);
  readLevels<<<1, 6>>>(t, out);
  print<float>("levels", 6);
  cuTexObjectDestroy(t);
  show("cuMipmappedArrayDestroy(mipmap)", cuMipmappedArrayDestroy(mipmap));

  const float floats[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  shape = {2, 2, 3, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_LAYERED};
  CUarray layers;
  cuArray3DCreate(&layers, &shape);
  CUDA_MEMCPY3D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = floats;
  copy.srcPitch = copy.WidthInBytes = 8;
  copy.srcHeight = copy.Height = 2;
  copy.Depth = 3;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = layers;
  show("cuMemcpy3D(&copy)", cuMemcpy3D(&copy));
  readLayers<<<1, 4>>>(over(of(layers), 0), out);
  print<float>("layers", 4);
  CUDA_ARRAY3D_DESCRIPTOR told = {};
  cuArray3DGetDescriptor(&told, layers);
  printf("layered: %zu %zu %zu, flags %u\n", told.Width, told.Height, told.Depth, told.Flags);
  CUDA_ARRAY_DESCRIPTOR size;
  show("cuArrayGetDescriptor(&size, layers)", cuArrayGetDescriptor(&size, layers));

  shape = {4, 2, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST};
  CUarray canvas;
  cuArray3DCreate(&canvas, &shape);
  cudaMemcpy2DToArray((cudaArray_t)canvas, 0, 0, floats, 16, 16, 2, cudaMemcpyHostToDevice);
  resource = of(canvas);
  CUsurfObject surface;
  show("cuSurfObjectCreate(&surface, &resource)", cuSurfObjectCreate(&surface, &resource));
  square<<<1, dim3(4, 2)>>>(surface);
  read2D<<<1, 4>>>(over(resource, 0), out, 0.5f, 1.5f, 1.f);
  print<float>("squared", 4);
  resource = {};
  show("cuSurfObjectGetResourceDesc(&resource, surface)", cuSurfObjectGetResourceDesc(&resource, surface));
  printf("same array: %d\n", resource.res.array.hArray == canvas);
  show("cuSurfObjectDestroy(surface)", cuSurfObjectDestroy(surface));
}

static void copies() {
  CUDA_ARRAY_DESCRIPTOR shape = {8, 0, CU_AD_FORMAT_SIGNED_INT16, 1};
  CUarray a, b;
  cuArrayCreate(&a, &shape);
  cuArrayCreate(&b, &shape);
  const short from[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  short back[8] = {};
  CUstream stream;
  cuStreamCreate(&stream, 0);
  show("cuMemcpyHtoA(a, 0, from, 16)", cuMemcpyHtoA(a, 0, from, 16));
  show("cuMemcpyHtoAAsync(a, 4, from, 4, stream)", cuMemcpyHtoAAsync(a, 4, from, 4, stream));
  show("cuMemcpyAtoD(results, a, 0, 16)", cuMemcpyAtoD(results, a, 0, 16));
  print<short>("array to device", 8);
  show("cuMemcpyDtoA(b, 0, results, 16)", cuMemcpyDtoA(b, 0, results, 16));
  show("cuMemcpyAtoA(b, 12, a, 0, 4)", cuMemcpyAtoA(b, 12, a, 0, 4));
  show("cuMemcpyAtoH(back, b, 8, 8)", cuMemcpyAtoH(back, b, 8, 8));
  show("cuMemcpyAtoHAsync(back + 4, b, 0, 8, stream)", cuMemcpyAtoHAsync(back + 4, b, 0, 8, stream));
  cuStreamSynchronize(stream);
  for (short value : back) printf("%d ", value);
  printf("\n");
  show("cuMemcpyHtoA(a, 8, from, 16)", cuMemcpyHtoA(a, 8, from, 16));
  show("cuMemcpyHtoA(a, 0, from, 0)", cuMemcpyHtoA(a, 0, from, 0));
  show("cuMemcpyAtoH(back, nullptr, 0, 2)", cuMemcpyAtoH(back, nullptr, 0, 2));
  show("cuArrayDestroy(a)", cuArrayDestroy(a));
}

int main() {
  cudaFree(nullptr);
  cuMemAlloc(&results, 64);
  sampling();
  levelsLayersAndSurfaces();
  copies();
  for (unsigned channels : {0, 1, 2, 3, 4, 5}) printf("%u channels: %d\n", channels, made(4, 4, 0, CU_AD_FORMAT_HALF, channels, 0));
  for (int format : {0, 1, 2, 3, 4, 8, 9, 10, 11}) printf("format %d: %d\n", format, made(4, 4, 0, format, 1, 0));
  show("made(0, 4, 0, CU_AD_FORMAT_FLOAT, 1, 0)", made(0, 4, 0, CU_AD_FORMAT_FLOAT, 1, 0));
  show("made(4, 0, 4, CU_AD_FORMAT_FLOAT, 1, 0)", made(4, 0, 4, CU_AD_FORMAT_FLOAT, 1, 0));
  show("made(4, 4, 6, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_CUBEMAP)", made(4, 4, 6, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_CUBEMAP));
  show("made(4, 4, 5, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_CUBEMAP)", made(4, 4, 5, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_CUBEMAP));
  show("made(4, 4, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_TEXTURE_GATHER)", made(4, 4, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_TEXTURE_GATHER));
  show("cuArrayDestroy(nullptr)", cuArrayDestroy(nullptr));
  show("cuMipmappedArrayDestroy(nullptr)", cuMipmappedArrayDestroy(nullptr));
  show("cuTexObjectDestroy(0)", cuTexObjectDestroy(0));
  show("cudaGetLastError()", cudaGetLastError());
}
