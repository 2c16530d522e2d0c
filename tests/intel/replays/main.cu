// Replays a chain of 200 kernels ten times with no wait between, and then once more.
__global__ void add(unsigned *count, unsigned step) { *count += step; }

int main() {
  unsigned *count;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaMalloc(&count, sizeof *count);
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (unsigned step = 0; step < 200; ++step) add<<<1, 1, 0, stream>>>(count, step);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphUpload(exec, stream);
  cudaStreamSynchronize(stream);
  for (int replays : {10, 1}) {
    while (replays--) cudaGraphLaunch(exec, stream);
    cudaStreamSynchronize(stream);
  }
  return cudaGetLastError();
}
