// What the calls for arrays, textures and surfaces accept, refuse and tell.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>
#include <initializer_list>

static void show(const char *what, cudaError_t status) { printf("%s: %d\n", what, (int)status); }

static const cudaChannelFormatDesc floats = {32, 0, 0, 0, cudaChannelFormatKindFloat};

static cudaArray_t array(cudaChannelFormatDesc format, size_t w, size_t h, size_t d = 0, unsigned flags = 0) {
  cudaArray_t made = nullptr;
  cudaMalloc3DArray(&made, &format, make_cudaExtent(w, h, d), flags);
  return made;
}

static cudaResourceDesc of(cudaArray_t array) {
  cudaResourceDesc res = {};
  res.resType = cudaResourceTypeArray;
  res.res.array.array = array;
  return res;
}

static cudaResourceDesc linear(void *memory, size_t bytes, cudaChannelFormatDesc format = floats) {
  cudaResourceDesc res = {};
  res.resType = cudaResourceTypeLinear;
  res.res.linear.devPtr = memory;
  res.res.linear.desc = format;
  res.res.linear.sizeInBytes = bytes;
  return res;
}

static cudaResourceDesc pitched(void *memory, size_t w, size_t h, size_t pitch) {
  cudaResourceDesc res = {};
  res.resType = cudaResourceTypePitch2D;
  res.res.pitch2D.devPtr = memory;
  res.res.pitch2D.desc = floats;
  res.res.pitch2D.width = w;
  res.res.pitch2D.height = h;
  res.res.pitch2D.pitchInBytes = pitch;
  return res;
}

static int create(cudaResourceDesc res, cudaTextureDesc desc = {}) {
  cudaTextureObject_t made = 0;
  cudaError_t status = cudaCreateTextureObject(&made, &res, &desc, nullptr);
  if (status == cudaSuccess) cudaDestroyTextureObject(made);
  return status;
}

static void formats(char *memory) {
  const int bits[][4] = {{8}, {16}, {32}, {64}, {0}, {7}, {8, 8}, {8, 16}, {8, 8, 8}, {8, 0, 8}, {32, 32, 32, 32}};
  for (auto &b : bits) {
    printf("format %d %d %d %d:", b[0], b[1], b[2], b[3]);
    for (int kind = 0; kind < 4; kind++) {
      cudaChannelFormatDesc format = cudaCreateChannelDesc(b[0], b[1], b[2], b[3], (cudaChannelFormatKind)kind);
      cudaArray_t made = nullptr;
      printf(" | %d", (int)cudaMallocArray(&made, &format, 4, 4));
      for (int modes = 0; modes < 4; modes++) {
        cudaTextureDesc desc = {};
        desc.filterMode = (cudaTextureFilterMode)(modes & 1);
        desc.readMode = (cudaTextureReadMode)(modes >> 1);
        printf(" %d", create(linear(memory, 256, format), desc));
        if (made) printf("/%d", create(of(made), desc));
      }
      cudaFreeArray(made);
    }
    printf("\n");
  }
  for (cudaChannelFormatDesc f :
       {cudaCreateChannelDesc<char>(), cudaCreateChannelDesc<ushort2>(), cudaCreateChannelDesc<int4>(),
        cudaCreateChannelDesc<float1>(), cudaCreateChannelDesc<float3>(), cudaCreateChannelDesc<double>(),
        cudaCreateChannelDesc<long>(), cudaCreateChannelDesc<bool>(), cudaCreateChannelDescHalf(), cudaCreateChannelDescHalf4()})
    printf("type: %d %d %d %d kind %d\n", f.x, f.y, f.z, f.w, (int)f.f);
}

static void shapes() {
  const size_t sizes[][3] = {{0, 0, 0}, {0, 4, 0}, {4, 0, 0}, {4, 4, 0}, {4, 0, 6}, {4, 4, 1}, {4, 4, 6},
                             {4, 5, 6}, {4, 4, 12}, {131072, 0, 0}, {131073, 0, 0}, {1, 65537, 0}, {32769, 1, 0}, {32769, 1, 6}, {16385, 1, 6}, {1, 1, 2049}};
  for (auto &s : sizes) {
    printf("array %zu %zu %zu:", s[0], s[1], s[2]);
    for (unsigned flags : {0, 1, 2, 4, 5, 8, 9, 0x1000}) {
      cudaArray_t made = nullptr;
      printf(" %d", (int)cudaMalloc3DArray(&made, &floats, make_cudaExtent(s[0], s[1], s[2]), flags));
      cudaFreeArray(made);
    }
    printf("\n");
  }
  cudaArray_t made = nullptr;
  show("no width", cudaMallocArray(&made, &floats, 0, 4));
  show("2D call, layered", cudaMallocArray(&made, &floats, 4, 4, cudaArrayLayered));
  show("no format", cudaMallocArray(&made, nullptr, 4, 4));
  cudaChannelFormatDesc format;
  cudaExtent extent;
  unsigned flags;
  made = array(cudaCreateChannelDesc<short2>(), 5, 0, 3, cudaArrayLayered);
  show("info", cudaArrayGetInfo(&format, &extent, &flags, made));
  printf("%d %d %d kind %d, %zu %zu %zu, flags %u\n", format.x, format.y, format.z, (int)format.f, extent.width,
         extent.height, extent.depth, flags);
  show("info of nothing", cudaArrayGetInfo(&format, &extent, &flags, nullptr));
  show("format of nothing", cudaGetChannelDesc(&format, nullptr));
  show("free", cudaFreeArray(made));
  show("free nothing", cudaFreeArray(nullptr));
  for (unsigned levels : {0, 1, 3, 9}) {
    cudaMipmappedArray_t chain;
    printf("%u levels: %d", levels, (int)cudaMallocMipmappedArray(&chain, &floats, make_cudaExtent(10, 3, 0), levels));
    for (unsigned level = 0; level < 5; level++) {
      cudaError_t status = cudaGetMipmappedArrayLevel(&made, chain, level);
      if (status == cudaSuccess) cudaArrayGetInfo(nullptr, &extent, nullptr, made);
      status == cudaSuccess ? printf(" %zux%zu", extent.width, extent.height) : printf(" (%d)", (int)status);
    }
    printf(" %d\n", (int)cudaFreeMipmappedArray(chain));
  }
}

static void resources(char *memory) {
  static float on_host[256] __attribute__((aligned(512)));
  printf("linear offsets:");
  for (int offset : {1, 4, 16, 32, 128, 256, 512}) printf(" %d", create(linear(memory + offset, 64)));
  printf("\nlinear: null %d, empty %d, part of an element %d, too long %d, on the host %d\n", create(linear(nullptr, 64)),
         create(linear(memory, 0)), create(linear(memory, 6)), create(linear(memory, 1 << 28)), create(linear(on_host, 64)));
  printf("pitched offsets:");
  for (int offset : {4, 32, 256, 512}) printf(" %d", create(pitched(memory + offset, 4, 4, 32)));
  printf("\npitches:");
  for (int pitch : {0, 32, 48, 64, 80, 96}) printf(" %d", create(pitched(memory, 12, 4, pitch)));
  printf("\npitched: no width %d, no height %d, too high %d, null %d\n", create(pitched(memory, 0, 4, 32)),
         create(pitched(memory, 4, 0, 32)), create(pitched(memory, 4, 60000, 512)), create(pitched(nullptr, 4, 4, 32)));
  cudaArray_t image = array(floats, 4, 4);
  cudaResourceDesc res = of(image);
  res.resType = (cudaResourceType)7;
  printf("no array %d, no such type %d\n", create(of(nullptr)), create(res));
  cudaTextureDesc desc = {};
  desc.addressMode[0] = (cudaTextureAddressMode)4;
  printf("no such address mode %d", create(of(image), desc));
  desc = {};
  desc.filterMode = (cudaTextureFilterMode)2;
  printf(", filter %d", create(of(image), desc));
  desc = {};
  desc.readMode = (cudaTextureReadMode)2;
  printf(", read mode %d\n", create(of(image), desc));

  cudaTextureObject_t texture;
  desc = {};
  desc.addressMode[1] = cudaAddressModeMirror;
  desc.filterMode = cudaFilterModeLinear;
  desc.borderColor[2] = 3;
  res = of(image);
  show("no description", cudaCreateTextureObject(&texture, &res, nullptr, nullptr));
  show("texture", cudaCreateTextureObject(&texture, &res, &desc, nullptr));
  cudaTextureDesc told;
  show("its description", cudaGetTextureObjectTextureDesc(&told, texture));
  printf("%d %d, filter %d, read %d, border %g\n", (int)told.addressMode[0], (int)told.addressMode[1],
         (int)told.filterMode, (int)told.readMode, told.borderColor[2]);
  show("destroy", cudaDestroyTextureObject(texture));
  show("destroy again", cudaDestroyTextureObject(texture));
  show("destroy nothing", cudaDestroyTextureObject(0));
  show("resource of nothing", cudaGetTextureObjectResourceDesc(&res, 0));

  cudaSurfaceObject_t surface;
  res = of(image);
  show("surface without the flag", cudaCreateSurfaceObject(&surface, &res));
  res = linear(memory, 64);
  show("surface of linear memory", cudaCreateSurfaceObject(&surface, &res));
  res = of(nullptr);
  show("surface of nothing", cudaCreateSurfaceObject(&surface, &res));
  show("destroy no surface", cudaDestroySurfaceObject(0));
}

int main() {
  char *memory;
  cudaMalloc(&memory, 1 << 16);
  formats(memory);
  shapes();
  resources(memory);

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  printf("texture under capture: %d\n", create(linear(memory, 64)));
  show("end", cudaStreamEndCapture(stream, &graph));
}
