// The bits of many filtered samples of volumes, mipmaps and normalized integers.
#include <cuda_runtime.h>
#include <cstring>
#include <cstdio>
#include <vector>

enum Call { FETCH, ROW, FLAT, VOLUME, ROWS, LAYERS, GATHER, CUBE, CUBES, LEVEL };

__global__ void sample(cudaTextureObject_t t, Call call, float4 *points) {
  float4 &p = points[blockIdx.x];
  switch (call) {
  case FETCH: tex1Dfetch(&p, t, (int)p.x); break;
  case ROW: p = tex1D<float4>(t, p.x); break;
  case FLAT: p = tex2D<float4>(t, p.x, p.y); break;
  case VOLUME: p = tex3D<float4>(t, p.x, p.y, p.z); break;
  case ROWS: p = tex1DLayered<float4>(t, p.x, (int)p.y); break;
  case LAYERS: p = tex2DLayered<float4>(t, p.x, p.y, (int)p.z); break;
  case GATHER: p = tex2Dgather<float4>(t, p.x, p.y, (int)p.z); break;
  case CUBE: p = texCubemap<float4>(t, p.x, p.y, p.z); break;
  case CUBES: p = texCubemapLayered<float4>(t, p.x, p.y, p.z, (int)p.w); break;
  case LEVEL: p = tex2DLod<float4>(t, p.x, p.y, p.z); break;
  }
}

static std::vector<float4> sampled(cudaResourceDesc res, cudaTextureDesc desc, Call call, std::vector<float4> points) {
  cudaTextureObject_t texture;
  if (cudaCreateTextureObject(&texture, &res, &desc, nullptr) != cudaSuccess) return {};
  float4 *on_device;
  size_t bytes = points.size() * sizeof(float4);
  cudaMalloc(&on_device, bytes);
  cudaMemcpy(on_device, points.data(), bytes, cudaMemcpyHostToDevice);
  sample<<<points.size(), 1>>>(texture, call, on_device);
  cudaMemcpy(points.data(), on_device, bytes, cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  cudaDestroyTextureObject(texture);
  return points;
}

static void upload(cudaArray_t to, void *from) {
  cudaChannelFormatDesc f;
  cudaMemcpy3DParms copy = {};
  cudaArrayGetInfo(&f, &copy.extent, nullptr, to);
  copy.extent.height += !copy.extent.height;
  copy.extent.depth += !copy.extent.depth;
  size_t row = copy.extent.width * (f.x + f.y + f.z + f.w) / 8;
  copy.srcPtr = make_cudaPitchedPtr(from, row, row, copy.extent.height);
  copy.dstArray = to;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
}

static cudaResourceDesc array(cudaChannelFormatDesc format, void *texels, int w, int h, int d = 0, unsigned flags = 0) {
  cudaResourceDesc res = {};
  cudaMalloc3DArray(&res.res.array.array, &format, make_cudaExtent(w, h, d), flags);
  upload(res.res.array.array, texels);
  return res;
}

static cudaTextureDesc modes(int address, int filter, int normalized, int read = 0) {
  cudaTextureDesc desc = {};
  for (auto &mode : desc.addressMode) mode = (cudaTextureAddressMode)address;
  desc.filterMode = (cudaTextureFilterMode)filter;
  desc.normalizedCoords = normalized;
  desc.readMode = (cudaTextureReadMode)read;
  return desc;
}

static unsigned draw() {
  static unsigned state = 1;
  return (state = state * 1664525 + 1013904223) >> 16;
}

// Hashes the bits of samples at random points, whose coordinates are multiples of span / 65536.
static void hash(const char *label, cudaResourceDesc res, cudaTextureDesc desc, Call call, float from, float span) {
  std::vector<float4> points(2000);
  for (float4 &p : points)
    for (float *axis : {&p.x, &p.y, &p.z, &p.w}) *axis = from + span * draw() / 65536;
  unsigned sum = 0;
  for (float4 p : sampled(res, desc, call, points))
    for (float value : {p.x, p.y, p.z, p.w}) {
      unsigned bits;
      memcpy(&bits, &value, 4);
      sum = (sum ^ bits ^ bits >> 15) * 16777619;
    }
  printf("%s: %08x\n", label, sum);
}

int main() {
  float floats[1024];
  unsigned short integers[1024];
  for (float &value : floats) value = draw() % 4096;
  for (unsigned short &bits : integers) bits = draw();
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  hash("volume", array(format, floats, 8, 8, 8), modes(0, 1, 1), VOLUME, -1, 2);
  hash("bytes", array(cudaCreateChannelDesc<uchar4>(), integers, 16, 16), modes(1, 1, 0, 1), FLAT, 0, 16);
  hash("shorts", array(cudaCreateChannelDesc<ushort2>(), integers, 16, 16), modes(1, 1, 0, 1), FLAT, 0, 16);
  hash("signed bytes", array(cudaCreateChannelDesc<char4>(), integers, 16, 16), modes(1, 0, 0, 1), FLAT, 0, 16);

  cudaResourceDesc res = {};
  res.resType = cudaResourceTypeMipmappedArray;
  cudaMallocMipmappedArray(&res.res.mipmap.mipmap, &format, make_cudaExtent(16, 8, 0), 5);
  for (int level = 0; level < 5; level++) {
    cudaArray_t one;
    cudaGetMipmappedArrayLevel(&one, res.res.mipmap.mipmap, level);
    upload(one, floats + 128 * level);
  }
  for (int filter = 0; filter < 2; filter++) {
    cudaTextureDesc desc = modes(0, filter, 1);
    desc.maxMipmapLevelClamp = 4;
    hash("nearest level", res, desc, LEVEL, -1, 8);
    desc.mipmapFilterMode = cudaFilterModeLinear;
    hash("between levels", res, desc, LEVEL, -1, 8);
  }
}
