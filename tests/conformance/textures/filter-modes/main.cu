// Filtered samples of every shape of array, under every mixture of address modes. The texels are
// small whole numbers, so each sum is exact. With an argument, it prints every sample.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>
#include <vector>

enum Shape { ROW, FLAT, VOLUME, ROWS, LAYERS, CUBE, CUBES, SHAPES };
static const char *names[] = {"1D", "2D", "3D", "1D layered", "2D layered", "cubemap", "cubemap layered"};
static const cudaExtent extents[] = {{6, 0, 0}, {6, 5, 0}, {6, 5, 4}, {6, 0, 3}, {6, 5, 3}, {4, 4, 6}, {4, 4, 12}};
static const unsigned flags[] = {0, 0, 0, cudaArrayLayered, cudaArrayLayered, cudaArrayCubemap,
                                 cudaArrayCubemap | cudaArrayLayered};
const int SAMPLES = 256;

__global__ void sample(cudaTextureObject_t t, Shape shape, const float4 *points, float *out) {
  const float4 p = points[threadIdx.x];
  const int layer = threadIdx.x % 3;
  float &value = out[threadIdx.x];
  switch (shape) {
  case ROW: value = tex1DLod<float>(t, p.x, p.w); break;
  case FLAT: value = tex2DLod<float>(t, p.x, p.y, p.w); break;
  case VOLUME: value = tex3DLod<float>(t, p.x, p.y, p.z, p.w); break;
  case ROWS: value = tex1DLayeredLod<float>(t, p.x, layer, p.w); break;
  case LAYERS: value = tex2DLayeredLod<float>(t, p.x, p.y, layer, p.w); break;
  case CUBE: value = texCubemapLod<float>(t, p.x, p.y, p.z, p.w); break;
  default: value = texCubemapLayeredLod<float>(t, p.x, p.y, p.z, layer, p.w); break;
  }
}

static unsigned state = 1;
static int below(int end) { return ((state = state * 1664525 + 1013904223) >> 8) % end; }

static void fill(cudaArray_t array) {
  cudaChannelFormatDesc format;
  cudaMemcpy3DParms copy = {};
  cudaArrayGetInfo(&format, &copy.extent, nullptr, array);
  copy.extent.height += !copy.extent.height;
  copy.extent.depth += !copy.extent.depth;
  std::vector<float> texels(copy.extent.width * copy.extent.height * copy.extent.depth);
  for (float &texel : texels) texel = below(256);
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), copy.extent.width * 4, copy.extent.width, copy.extent.height);
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
}

static cudaResourceDesc resource(Shape shape, bool has_levels) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc made = {};
  if (!has_levels) {
    cudaMalloc3DArray(&made.res.array.array, &format, extents[shape], flags[shape]);
    fill(made.res.array.array);
    return made;
  }
  made.resType = cudaResourceTypeMipmappedArray;
  cudaMallocMipmappedArray(&made.res.mipmap.mipmap, &format, extents[shape], 3, flags[shape]);
  for (int level = 0; level < 3; level++) {
    cudaArray_t array;
    cudaGetMipmappedArrayLevel(&array, made.res.mipmap.mipmap, level);
    fill(array);
  }
  return made;
}

static std::vector<float4> points_for(Shape shape, bool counts_texels) {
  std::vector<float4> points(SAMPLES);
  for (float4 &p : points) {
    float at[3];
    for (float &it : at) it = (below(2048) - 512) / (counts_texels ? 200.f : 1024.f);
    if (shape >= CUBE) {
      // The longest part is 1, so that the division is exact.
      for (float &it : at) it = (below(511) - 255) / 256.f;
      const int axis = below(3);
      at[axis] = below(2) ? 1 : -1;
    }
    p = make_float4(at[0], at[1], at[2], below(640) / 256.f);
  }
  return points;
}

int main(int argc, char **) {
  float4 *points;
  float *out, values[SAMPLES];
  cudaMalloc(&points, SAMPLES * sizeof(float4));
  cudaMalloc(&out, sizeof values);
  for (int shape = 0; shape < SHAPES; shape++)
    for (int has_levels = 0; has_levels < 2; has_levels++) {
      const cudaResourceDesc texels = resource(Shape(shape), has_levels);
      for (int normalized = 0; normalized < 2; normalized++) {
        const std::vector<float4> chosen = points_for(Shape(shape), !normalized && !has_levels);
        cudaMemcpy(points, chosen.data(), SAMPLES * sizeof(float4), cudaMemcpyHostToDevice);
        printf("%s, levels %d, normalized %d:", names[shape], has_levels, normalized);
        for (int filters = 0; filters < (has_levels ? 4 : 2); filters++) {
          unsigned hash = 0;
          for (int modes = 0; modes < 64; modes++) {
            cudaTextureDesc desc = {};
            for (int axis = 0; axis < 3; axis++) desc.addressMode[axis] = cudaTextureAddressMode(modes >> 2 * axis & 3);
            desc.borderColor[0] = 300;
            desc.normalizedCoords = normalized;
            desc.filterMode = cudaTextureFilterMode(filters & 1);
            desc.mipmapFilterMode = cudaTextureFilterMode(filters >> 1);
            desc.maxMipmapLevelClamp = 2;
            cudaTextureObject_t texture;
            if (cudaCreateTextureObject(&texture, &texels, &desc, nullptr) != cudaSuccess) return 1;
            sample<<<1, SAMPLES>>>(texture, Shape(shape), points, out);
            cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
            cudaDestroyTextureObject(texture);
            for (int i = 0; i < SAMPLES; i++) {
              hash = hash * 31 + unsigned(values[i] * 256);
              if (argc > 1)
                printf("\n%d %d %d %d %d%d%d %g %g %g %g: %.9g", shape, has_levels, normalized, filters, modes & 3,
                       modes >> 2 & 3, modes >> 4, chosen[i].x, chosen[i].y, chosen[i].z, chosen[i].w, values[i]);
            }
          }
          printf(argc > 1 ? "\n%08x" : " %08x", hash);
        }
        printf("\n");
      }
    }
  return cudaGetLastError();
}
