// Copies, graphs and kernels over memory that the program has registered.
#include <cstdio>
#include <vector>

__global__ void twice(int *cells) { cells[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

int main() {
  const int count = 1 << 16;
  const size_t bytes = count * sizeof(int);
  std::vector<int> host(count, 1);
  int *device, *mapped = nullptr;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMalloc(&device, bytes);
  printf("register: %d\n", cudaHostRegister(host.data(), bytes, cudaHostRegisterMapped));
  printf("again: %d\n", cudaHostRegister(host.data(), bytes, 0));
  cudaGetLastError();

  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(device, host.data(), bytes, cudaMemcpyHostToDevice, stream);
  twice<<<count / 256, 256, 0, stream>>>(device);
  cudaMemcpyAsync(host.data(), device, bytes, cudaMemcpyDeviceToHost, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  for (int launch = 0; launch < 3; ++launch) cudaGraphLaunch(exec, stream);
  cudaStreamSynchronize(stream);
  printf("after the graph: %d %d\n", host.front(), host.back());

  cudaMemset(device, 0, bytes);
  cudaMemcpy2D(host.data(), 64, device, 32, 16, 100, cudaMemcpyDeviceToHost);
  printf("after rows: %d %d %d\n", host[3], host[4], host[16]);

  printf("address: %d\n", cudaHostGetDevicePointer(&mapped, host.data(), 0));
  twice<<<count / 256, 256, 0, stream>>>(mapped);
  cudaStreamSynchronize(stream);
  printf("after a kernel: %d\n", host.back());
  printf("free as pinned: %d\n", cudaFreeHost(host.data()));
  printf("unregister: %d\n", cudaHostUnregister(host.data()));
  printf("again: %d\n", cudaHostUnregister(host.data()));
  printf("register anew: %d\n", cudaHostRegister(host.data(), bytes, 0));
  printf("unregister: %d\n", cudaHostUnregister(host.data()));
}
