// The bits of many filtered samples, in each address mode, of flat images and cubes.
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
  unsigned short halves[1024];
  for (float &value : floats) value = draw() % 4096;
  for (unsigned short &bits : halves) bits = 0x3000 + draw() % 4096;
  const cudaChannelFormatDesc pairs = cudaCreateChannelDesc<float2>();
  for (int mode = 0; mode < 4; mode++)
    for (int filter = 0; filter < 2; filter++) {
      printf("mode %d, filter %d\n", mode, filter);
      hash("in texels", array(pairs, floats, 7, 5), modes(mode, filter, 0), FLAT, -2, 16);
      hash("normalized", array(pairs, floats, 7, 5), modes(mode, filter, 1), FLAT, -2, 4);
    }
  hash("layers", array(pairs, floats, 3, 4, 3, cudaArrayLayered), modes(1, 1, 0), LAYERS, 0, 4);
  hash("halves", array(cudaCreateChannelDescHalf4(), halves, 16, 16), modes(1, 1, 0), FLAT, 0, 16);
  hash("gather", array(cudaCreateChannelDesc<float4>(), floats, 3, 4, 0, cudaArrayTextureGather), modes(1, 0, 0), GATHER, 0, 4);
  hash("cube", array(pairs, floats, 4, 4, 6, cudaArrayCubemap), modes(1, 0, 1), CUBE, -1, 2);
  hash("filtered cube", array(pairs, floats, 4, 4, 6, cudaArrayCubemap), modes(0, 1, 1), CUBE, -1, 2);
}
