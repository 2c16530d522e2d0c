// Threads make the program's first launches at once, of several kernels, on streams of their own,
// some directly and some in graphs. Every kernel reads the program's variables.
#include <cstdio>
#include <thread>
#include <vector>

__device__ int low = 1, high = 2, stride = 3;
__constant__ int bias = 4;
__managed__ int extra = 5;

template <int Kind> __global__ void count(int *total) { *total += low + high + stride + bias + extra + Kind; }

template <int Kind> void work(int *total, bool in_graph) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  if (in_graph) {
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal);
    for (int i = 0; i < 4; ++i) count<Kind><<<1, 1, 0, stream>>>(total);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&exec, graph, 0);
    for (int i = 0; i < 50; ++i) cudaGraphLaunch(exec, stream);
  } else {
    for (int i = 0; i < 200; ++i) count<Kind><<<1, 1, 0, stream>>>(total);
  }
  cudaStreamSynchronize(stream);
}

int main() {
  int *totals, host[6];
  cudaMalloc(&totals, sizeof host);
  cudaMemset(totals, 0, sizeof host);
  cudaDeviceSynchronize();
  std::vector<std::thread> threads;
  for (int i = 0; i < 6; ++i) threads.emplace_back(i % 2 ? work<1> : work<0>, totals + i, i >= 4);
  for (std::thread &thread : threads) thread.join();
  int status = cudaMemcpy(host, totals, sizeof host, cudaMemcpyDeviceToHost);
  for (int total : host) printf("%d ", total);
  printf("status %d\n", status);
}
