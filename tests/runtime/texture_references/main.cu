// CUDA 13 has no texture references, so these values are worked out from those of objects.
#include <cstdio>

texture<float> line, never_bound;
static texture<float, cudaTextureType2D, cudaReadModeElementType> image;
namespace pictures {
texture<uchar2, 2, cudaReadModeNormalizedFloat> bytes;
}
#ifdef WITH_OBJECTS
__device__ cudaTextureObject_t either;
__device__ cudaSurfaceObject_t canvas;
#else
texture<float> either;
surface<void, 2> canvas;
__device__ float first(texture<float> from) { return tex1Dfetch(from, 0); }
#endif

template <class T> __device__ T at(const texture<T, 2, cudaReadModeElementType> from, float x) {
  return tex2D(from, x, 0.5f);
}

__global__ void fetch(float *out, int index) { *out = tex1Dfetch(line, index) + tex1Dfetch(never_bound, 0) + first(either); }
__global__ void sample(float *out, float x) { *out = at(image, x); }
__global__ void sample_bytes(float *out) { *out = tex2D(pictures::bytes, 1, 1).y; }
__global__ void paint() { surf2Dwrite(50.0f, canvas, 4, 0); }

int main() {
  float ramp[256], *memory, *out, results[8];
  for (int i = 0; i < 256; i++) ramp[i] = i;
  cudaMalloc(&memory, sizeof ramp);
  cudaMalloc(&out, sizeof results);
  cudaMemcpy(memory, ramp, sizeof ramp, cudaMemcpyHostToDevice);

  cudaBindTexture(0, line, memory);
  fetch<<<1, 1>>>(out, 7);
  size_t offset;
  cudaBindTexture(&offset, &line, memory + 3, &line.channelDesc, 16);
  fetch<<<1, 1>>>(out + 1, offset / 4 + 2);
  cudaUnbindTexture(line);
  fetch<<<1, 1>>>(out + 2, 7);

  cudaArray *array;
  cudaMallocArray(&array, &image.channelDesc, 4, 1, cudaArraySurfaceLoadStore);
  cudaMemcpyToArray(array, 0, 0, ramp + 1, 16, cudaMemcpyHostToDevice);
  cudaBindTextureToArray(image, array);
  sample<<<1, 1>>>(out + 3, 1.25f);
  image.filterMode = cudaFilterModeLinear;
  sample<<<1, 1>>>(out + 4, 1.25f);
  image.addressMode[0] = image.addressMode[1] = cudaAddressModeWrap;
  image.normalized = true;
  sample<<<1, 1>>>(out + 5, 2);
  cudaBindSurfaceToArray(canvas, array);
  paint<<<1, 1>>>();
  sample<<<1, 1>>>(out + 6, 0.375f);

  cudaMemset(memory, 51, 64);
  cudaBindTexture2D(nullptr, pictures::bytes, memory, 4, 2, 32);
  sample_bytes<<<1, 1>>>(out + 7);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  for (float value : results) printf("%g ", value);
  printf("error %d", (int)cudaGetLastError());
  printf(", misaligned %d\n", (int)cudaBindTexture(nullptr, line, memory + 3, 16));
}
