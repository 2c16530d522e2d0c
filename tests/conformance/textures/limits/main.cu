// nvcc: -lcuda
// The sizes that textures and surfaces may have, as attributes and as properties.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>

static void show(const char *name, cudaDeviceAttr of_runtime, CUdevice_attribute of_driver, int property) {
  int first = -1, second = -1;
  cudaDeviceGetAttribute(&first, of_runtime, 0);
  cuDeviceGetAttribute(&second, of_driver, 0);
  printf("%s: %d, %d %d %d\n", name, of_runtime == (int)of_driver ? of_runtime : -1, first, second, property);
}
#define SHOW(field, of_runtime, of_driver) show(#field, of_runtime, of_driver, p.field)

int main() {
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  SHOW(maxTexture1D, cudaDevAttrMaxTexture1DWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH);
  SHOW(maxTexture1DMipmap, cudaDevAttrMaxTexture1DMipmappedWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH);
  SHOW(maxTexture2D[0], cudaDevAttrMaxTexture2DWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH);
  SHOW(maxTexture2D[1], cudaDevAttrMaxTexture2DHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT);
  SHOW(maxTexture2DMipmap[0], cudaDevAttrMaxTexture2DMipmappedWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH);
  SHOW(maxTexture2DMipmap[1], cudaDevAttrMaxTexture2DMipmappedHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT);
  SHOW(maxTexture2DLinear[0], cudaDevAttrMaxTexture2DLinearWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH);
  SHOW(maxTexture2DLinear[1], cudaDevAttrMaxTexture2DLinearHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT);
  SHOW(maxTexture2DLinear[2], cudaDevAttrMaxTexture2DLinearPitch, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH);
  SHOW(maxTexture2DGather[0], cudaDevAttrMaxTexture2DGatherWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH);
  SHOW(maxTexture2DGather[1], cudaDevAttrMaxTexture2DGatherHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT);
  SHOW(maxTexture3D[0], cudaDevAttrMaxTexture3DWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH);
  SHOW(maxTexture3D[1], cudaDevAttrMaxTexture3DHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT);
  SHOW(maxTexture3D[2], cudaDevAttrMaxTexture3DDepth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH);
  SHOW(maxTexture3DAlt[0], cudaDevAttrMaxTexture3DWidthAlt, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE);
  SHOW(maxTexture3DAlt[1], cudaDevAttrMaxTexture3DHeightAlt, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE);
  SHOW(maxTexture3DAlt[2], cudaDevAttrMaxTexture3DDepthAlt, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE);
  SHOW(maxTextureCubemap, cudaDevAttrMaxTextureCubemapWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH);
  SHOW(maxTexture1DLayered[0], cudaDevAttrMaxTexture1DLayeredWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH);
  SHOW(maxTexture1DLayered[1], cudaDevAttrMaxTexture1DLayeredLayers, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS);
  SHOW(maxTexture2DLayered[0], cudaDevAttrMaxTexture2DLayeredWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH);
  SHOW(maxTexture2DLayered[1], cudaDevAttrMaxTexture2DLayeredHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT);
  SHOW(maxTexture2DLayered[2], cudaDevAttrMaxTexture2DLayeredLayers, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS);
  SHOW(maxTextureCubemapLayered[0], cudaDevAttrMaxTextureCubemapLayeredWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH);
  SHOW(maxTextureCubemapLayered[1], cudaDevAttrMaxTextureCubemapLayeredLayers, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS);
  SHOW(maxSurface1D, cudaDevAttrMaxSurface1DWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH);
  SHOW(maxSurface2D[0], cudaDevAttrMaxSurface2DWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH);
  SHOW(maxSurface2D[1], cudaDevAttrMaxSurface2DHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT);
  SHOW(maxSurface3D[0], cudaDevAttrMaxSurface3DWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH);
  SHOW(maxSurface3D[1], cudaDevAttrMaxSurface3DHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT);
  SHOW(maxSurface3D[2], cudaDevAttrMaxSurface3DDepth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH);
  SHOW(maxSurface1DLayered[0], cudaDevAttrMaxSurface1DLayeredWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH);
  SHOW(maxSurface1DLayered[1], cudaDevAttrMaxSurface1DLayeredLayers, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS);
  SHOW(maxSurface2DLayered[0], cudaDevAttrMaxSurface2DLayeredWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH);
  SHOW(maxSurface2DLayered[1], cudaDevAttrMaxSurface2DLayeredHeight, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT);
  SHOW(maxSurface2DLayered[2], cudaDevAttrMaxSurface2DLayeredLayers, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS);
  SHOW(maxSurfaceCubemap, cudaDevAttrMaxSurfaceCubemapWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH);
  SHOW(maxSurfaceCubemapLayered[0], cudaDevAttrMaxSurfaceCubemapLayeredWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH);
  SHOW(maxSurfaceCubemapLayered[1], cudaDevAttrMaxSurfaceCubemapLayeredLayers, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS);
  SHOW(textureAlignment, cudaDevAttrTextureAlignment, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT);
  SHOW(texturePitchAlignment, cudaDevAttrTexturePitchAlignment, CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
  SHOW(surfaceAlignment, cudaDevAttrSurfaceAlignment, CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT);
  show("linear", cudaDevAttrMaxTexture1DLinearWidth, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH, 0);
  return cudaGetLastError();
}
