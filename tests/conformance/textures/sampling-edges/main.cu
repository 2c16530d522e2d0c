// Samples at the edges: odd coordinates, borders, layers, the wrong function, and surfaces.
#include <cuda_runtime.h>
#include <cmath>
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

static void show(const char *label, cudaResourceDesc res, cudaTextureDesc desc, Call call, std::vector<float4> points) {
  printf("%s:", label);
  for (float4 p : sampled(res, desc, call, points)) printf(" [%g %g %g %g]", p.x, p.y, p.z, p.w);
  printf("\n");
}

__global__ void integers(cudaTextureObject_t bytes, cudaTextureObject_t shorts) {
  char2 pair = tex2D<char2>(bytes, 1, 0);
  printf("integers: %d %d %d %u\n", pair.x, pair.y, tex2D<int>(bytes, 1, 0), tex1D<unsigned short>(shorts, 1));
}

__global__ void surfaces(cudaSurfaceObject_t flat, cudaSurfaceObject_t volume) {
  printf("clamped: %g %g %g %d\n", surf2Dread<float>(flat, -4, 0, cudaBoundaryModeClamp),
         surf2Dread<float>(flat, 400, 9, cudaBoundaryModeClamp), surf2Dread<float2>(flat, 400, 0, cudaBoundaryModeClamp).x,
         surf2Dread<unsigned char>(flat, 403, 0, cudaBoundaryModeClamp));
  float beyond;
  surf2Dread(&beyond, flat, 16, 0, cudaBoundaryModeZero);
  printf("zero: %g, volume: %g\n", beyond, surf3Dread<float>(volume, 4, 1, 1));
  surf2Dwrite(50.0f, flat, 0, 7, cudaBoundaryModeClamp);
  surf2Dwrite(60.0f, flat, 4, 7, cudaBoundaryModeZero);
  surf2Dwrite(make_float2(70, 80), flat, 0, 0);
}

int main() {
  float ramp[256];
  for (int i = 0; i < 256; i++) ramp[i] = i + 1;
  unsigned char bytes[] = {32, 4, 200, 7, 1, 2, 3, 4};
  unsigned short halves[16] = {0x3c00, 0x4000, 0x4200, 0x4400};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const cudaResourceDesc row = array(format, ramp, 4, 0), flat = array(format, ramp, 4, 1);
  for (int mode = 0; mode < 4; mode++)
    for (int filter = 0; filter < 2; filter++)
      show("odd", flat, modes(mode, filter, 1), FLAT,
           {{NAN, .5}, {INFINITY, .5}, {-INFINITY, .5}, {1e20, .5}, {-1e20, .5}, {-1e-9, .5}});

  cudaTextureDesc desc = modes(3, 0, 0);
  for (int i = 0; i < 4; i++) desc.borderColor[i] = 0.3f + i;
  const std::vector<float4> out_and_in = {{-1, 0}, {.25, .5}};
  show("border of floats", flat, desc, FLAT, out_and_in);
  show("border of halves", array(cudaCreateChannelDescHalf4(), halves, 4, 1), desc, FLAT, out_and_in);
  desc.readMode = cudaReadModeNormalizedFloat;
  show("border of bytes", array(cudaCreateChannelDesc<uchar2>(), bytes, 4, 1), desc, FLAT, out_and_in);
  show("border of signed bytes", array(cudaCreateChannelDesc<char2>(), bytes, 4, 1), desc, FLAT, out_and_in);
  show("a row has a border above", row, modes(3, 1, 0), ROW, {{1.5}, {.25}});
  show("a row as a flat image", row, modes(3, 1, 0), FLAT, {{1.5, .5}, {1.5, 3}});
  show("a volume as a flat image", array(format, ramp, 4, 2, 2), modes(1, 0, 0), FLAT, {{1.5, 1.5}});
  show("a fetch from an array", row, modes(1, 0, 0), FETCH, {{1}});
  show("layers", array(format, ramp, 2, 2, 3, cudaArrayLayered), modes(3, 0, 0), LAYERS, {{0, 0, -1}, {0, 0, 1}, {0, 0, 7}});
  show("layers of rows", array(format, ramp, 3, 0, 2, cudaArrayLayered), modes(1, 1, 0), ROWS, {{1, 0}, {2.25, 1}});
  show("gather", array(format, ramp, 4, 4), modes(1, 0, 0), GATHER, {{1.499, 1}, {1.497, 1}, {0, 0}});
  show("a cube's edges", array(format, ramp, 4, 4, 6, cudaArrayCubemap), modes(1, 0, 1), CUBE,
       {{1, 1, 1}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}, {-1, -1, -1}, {0, 0, 0}});
  show("layers of cubes", array(format, ramp, 2, 2, 12, cudaArrayCubemap | cudaArrayLayered), modes(1, 0, 1), CUBES,
       {{1, .5, .5, 0}, {.5, -1, .5, 1}});
  float extremes[] = {1, INFINITY, NAN, 1e-40f};
  show("extremes", array(format, extremes, 4, 0), modes(1, 1, 0), ROW, {{.5}, {1}, {1.5}, {3.5}});

  cudaResourceDesc linear = {};
  linear.resType = cudaResourceTypeLinear;
  cudaMalloc(&linear.res.linear.devPtr, sizeof ramp);
  cudaMemcpy(linear.res.linear.devPtr, ramp, sizeof ramp, cudaMemcpyHostToDevice);
  linear.res.linear.desc = format;
  linear.res.linear.sizeInBytes = 18;
  show("fetch", linear, modes(1, 0, 1), FETCH, {{-1}, {3}, {4}});
  show("linear memory as a row", linear, modes(1, 0, 0), ROW, {{1.5}});

  const cudaResourceDesc of_bytes = array(cudaCreateChannelDesc<char2>(), bytes, 4, 1);
  const cudaResourceDesc of_shorts = array(cudaCreateChannelDesc<unsigned short>(), bytes, 4, 0);
  cudaTextureObject_t textures[2];
  desc = modes(1, 0, 0);
  cudaCreateTextureObject(&textures[0], &of_bytes, &desc, nullptr);
  cudaCreateTextureObject(&textures[1], &of_shorts, &desc, nullptr);
  integers<<<1, 1>>>(textures[0], textures[1]);
  cudaDeviceSynchronize();

  const cudaResourceDesc canvas = array(format, ramp, 3, 2, 0, cudaArraySurfaceLoadStore);
  const cudaResourceDesc volume = array(format, ramp, 3, 2, 2, cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t objects[2];
  cudaCreateSurfaceObject(&objects[0], &canvas);
  cudaCreateSurfaceObject(&objects[1], &volume);
  surfaces<<<1, 1>>>(objects[0], objects[1]);
  cudaDeviceSynchronize();
  cudaMemcpy2DFromArray(ramp, 12, canvas.res.array.array, 0, 0, 12, 2, cudaMemcpyDeviceToHost);
  printf("written: %g %g %g %g %g %g\n", ramp[0], ramp[1], ramp[2], ramp[3], ramp[4], ramp[5]);
}
