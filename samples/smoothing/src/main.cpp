// Captures two smoothing steps from a stream, and replays them to spread a spike.
#include "filter.h"

#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cudaError_t error) {
  if (error != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    exit(1);
  }
}

int main() {
  const int n = 512, spike = 128;
  const size_t bytes = n * sizeof(float);
  std::vector<float> signal(n);
  signal[spike] = 4096;

  float *even, *odd;
  check(cudaMalloc(&even, bytes));
  check(cudaMalloc(&odd, bytes));
  check(cudaMemcpy(even, signal.data(), bytes, cudaMemcpyHostToDevice));

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  check(cudaStreamCreate(&stream));
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  smooth(even, odd, n, stream);
  smooth(odd, even, n, stream);
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&exec, graph, 0));

  for (int steps = 2; steps <= 6; steps += 2) {
    check(cudaGraphLaunch(exec, stream));
    check(cudaStreamSynchronize(stream));
    check(cudaMemcpy(signal.data(), even, bytes, cudaMemcpyDeviceToHost));
    printf("%d steps: %g %g %g\n", steps, signal[spike - 1], signal[spike], signal[spike + 1]);
  }

  check(cudaGraphExecDestroy(exec));
  check(cudaGraphDestroy(graph));
  check(cudaStreamDestroy(stream));
  check(cudaFree(even));
  check(cudaFree(odd));
}
