// Resets while graphs exist and work is queued, with every kind of variable. Each round starts afresh.
#include <cstdio>

struct Pair { int first; float second; };

__device__ int counter = 7;
__device__ int zeroed[3];
static __device__ Pair pair = {2, 0.5f};
__constant__ int weights[2] = {10, 20};
__managed__ int total = 9;
template <class T> __device__ T tally = T(3);

__global__ void bump(int *seen) {
  seen[0] = ++counter;
  seen[1] = ++zeroed[2];
  seen[2] = ++pair.first;
  seen[3] = weights[1];
  seen[4] = ++tally<int>;
  ++total;
}

int main() {
  for (int round = 0; round < 3; ++round) {
    int first[2], *seen, host[5];
    cudaMemcpyFromSymbol(first, weights, sizeof first);
    printf("weights %d %d\n", first[0], first[1]);
    const int changed[2] = {round, round + 1};
    if (round != 1) cudaMemcpyToSymbol(weights, changed, sizeof changed);

    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    void *scratch;
    cudaMalloc(&seen, sizeof host);
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&scratch, 1024, stream);
    cudaMemsetAsync(scratch, 0, 1024, stream);
    bump<<<1, 1, 0, stream>>>(seen);
    bump<<<1, 1, 0, stream>>>(seen);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&exec, graph, cudaGraphInstantiateFlagAutoFreeOnLaunch);
    cudaGraphLaunch(exec, stream);
    cudaMemcpy(host, seen, sizeof host, cudaMemcpyDeviceToHost);
    printf("seen %d %d %d %d %d, total %d\n", host[0], host[1], host[2], host[3], host[4], total);

    total += 100;
    cudaGraphLaunch(exec, stream);
    cudaStreamSynchronize(stream);
    int status = cudaGetLastError();
    printf("status %d, reset %d\n", status, (int)cudaDeviceReset());
  }
  int last = 0;
  cudaMemcpyFromSymbol(&last, counter, sizeof last);
  printf("counter %d, total %d\n", last, total);
}
