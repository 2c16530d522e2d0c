// Copies to, from and between arrays: as calls, under capture and as a node.
#include <cuda_runtime.h>
#include <cstdio>

static void show(const char *what, cudaError_t status) { printf("%s: %d\n", what, (int)status); }

static const cudaChannelFormatDesc floats = {32, 0, 0, 0, cudaChannelFormatKindFloat};

static cudaArray_t array(cudaChannelFormatDesc format, size_t w, size_t h, size_t d = 0, unsigned flags = 0) {
  cudaArray_t made = nullptr;
  cudaMalloc3DArray(&made, &format, make_cudaExtent(w, h, d), flags);
  return made;
}

int main() {
  char *memory;
  cudaMalloc(&memory, 1 << 16);
  float host[64] = {}, back[64] = {};
  for (int i = 0; i < 64; i++) host[i] = i;
  const cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost, across = cudaMemcpyDeviceToDevice;
  cudaArray_t image = array(floats, 4, 4), other = array(floats, 6, 3), bytes = array(cudaCreateChannelDesc<char>(), 16, 4);
  auto print = [&](cudaArray_t from, int w, int h) {
    cudaMemcpy2DFromArray(back, 4 * w, from, 0, 0, 4 * w, h, down);
    for (int i = 0; i < w * h; i++) printf(" %g", back[i]);
    printf("\n");
  };
  show("whole", cudaMemcpy2DToArray(image, 0, 0, host, 16, 16, 4, up));
  show("part", cudaMemcpy2DToArray(image, 4, 1, host + 40, 20, 8, 2, cudaMemcpyDefault));
  print(image, 4, 4);
  show("too wide", cudaMemcpy2DToArray(image, 4, 0, host, 16, 16, 4, up));
  show("too high", cudaMemcpy2DToArray(image, 0, 1, host, 16, 16, 4, up));
  show("narrow pitch", cudaMemcpy2DToArray(image, 0, 0, host, 8, 16, 4, up));
  show("narrow pitch, one row", cudaMemcpy2DToArray(image, 0, 0, host, 0, 16, 1, up));
  show("part of an element", cudaMemcpy2DToArray(image, 0, 0, host, 16, 6, 1, up));
  show("within an element", cudaMemcpy2DToArray(image, 2, 0, host, 16, 4, 1, up));
  show("wrong way", cudaMemcpy2DToArray(image, 0, 0, host, 16, 16, 4, down));
  show("no array", cudaMemcpy2DToArray(nullptr, 0, 0, host, 16, 16, 4, up));
  show("nothing", cudaMemcpy2DToArray(image, 0, 0, host, 16, 0, 4, up));
  show("run of bytes", cudaMemcpyToArray(other, 0, 0, host, 72, up));
  show("run across rows", cudaMemcpyToArray(image, 8, 0, host + 20, 44, up));
  print(image, 4, 4);
  show("run too long", cudaMemcpyToArray(image, 8, 3, host, 12, up));
  show("run back", cudaMemcpyFromArray(back, image, 12, 1, 12, down));
  printf("%g %g %g\n", back[0], back[1], back[2]);
  show("run between arrays", cudaMemcpyArrayToArray(other, 4, 0, image, 8, 0, 40));
  show("between arrays", cudaMemcpy2DArrayToArray(other, 16, 1, image, 0, 2, 8, 2));
  print(other, 6, 3);
  show("between formats", cudaMemcpy2DArrayToArray(bytes, 0, 0, image, 0, 0, 16, 4));

  cudaMemcpy3DParms p = {};
  p.srcArray = image, p.dstArray = bytes, p.extent = make_cudaExtent(4, 4, 1), p.kind = across;
  show("3D, between formats", cudaMemcpy3D(&p));
  p.dstPtr = make_cudaPitchedPtr(memory, 32, 8, 4);
  show("3D, array and pointer", cudaMemcpy3D(&p));
  p.dstArray = nullptr, p.srcPos = make_cudaPos(1, 1, 0), p.dstPos = make_cudaPos(4, 0, 0), p.extent = make_cudaExtent(2, 2, 1);
  show("3D, with places", cudaMemcpy3D(&p));
  cudaMemcpy(back, memory, 64, down);
  for (int i = 0; i < 16; i++) printf(" %g", back[i]);
  printf("\n");
  p.extent.depth = 2;
  show("3D, too deep", cudaMemcpy3D(&p));
  p.extent.depth = 1, p.dstPtr.pitch = 4;
  show("3D, narrow pitch", cudaMemcpy3D(&p));
  p.dstPtr.pitch = 32, p.kind = up;
  show("3D, wrong way", cudaMemcpy3D(&p));
  cudaArray_t rows = array(floats, 4, 0, 3, cudaArrayLayered), volume = array(floats, 4, 2, 2);
  p = {};
  p.srcPtr = make_cudaPitchedPtr(host, 16, 4, 1), p.dstArray = rows, p.extent = make_cudaExtent(4, 1, 3), p.kind = up;
  show("3D, layers of rows", cudaMemcpy3D(&p));
  show("2D call, volume", cudaMemcpy2DToArray(volume, 0, 0, host, 16, 16, 2, up));
  show("2D call, beyond a slice", cudaMemcpy2DToArray(volume, 0, 0, host, 16, 16, 4, up));

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec = nullptr;
  cudaGraphNode_t node;
  size_t count = 1;
  cudaMemcpy(memory, host, 256, up);
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  show("captured copy", cudaMemcpy2DToArrayAsync(image, 4, 2, memory + 128, 32, 12, 2, across, stream));
  show("end", cudaStreamEndCapture(stream, &graph));
  cudaGraphGetNodes(graph, &node, &count);
  show("node", cudaGraphMemcpyNodeGetParams(node, &p));
  printf("array %d, pointer %d, at %zu %zu, extent %zu %zu %zu, kind %d\n", p.dstArray == image, p.dstPtr.ptr != nullptr,
         p.dstPos.x, p.dstPos.y, p.extent.width, p.extent.height, p.extent.depth, (int)p.kind);
  show("instantiate", cudaGraphInstantiate(&exec, graph, 0));
  show("launch", cudaGraphLaunch(exec, stream));
  print(image, 4, 4);
  p.dstArray = other, p.dstPos.y = 0;
  show("another array", cudaGraphExecMemcpyNodeSetParams(exec, node, &p));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  show("array under capture", cudaMallocArray(&other, &floats, 4, 4));
  show("end", cudaStreamEndCapture(stream, &graph));
}
