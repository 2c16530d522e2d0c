// While a host function blocks one stream, whatever waits for that stream leaves the others free.
#include <atomic>
#include <chrono>
#include <cstdio>
#include <functional>
#include <thread>

using namespace std::chrono_literals;

std::atomic<bool> released, timedOut;
cudaStream_t held, other;
int *cells;

void CUDART_CB hold(void *) {
  const auto limit = std::chrono::steady_clock::now() + 20s;
  while (!released && !(timedOut = std::chrono::steady_clock::now() > limit)) std::this_thread::sleep_for(1ms);
}

__global__ void bump(int *cell) { ++*cell; }
__global__ void turn(int *cell, cudaGraphConditionalHandle handle) { cudaGraphSetConditional(handle, ++*cell % 4 != 0); }

cudaGraphExec_t loopOn(int *cell) {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphNodeParams loop = {cudaGraphNodeTypeConditional};
  cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1, cudaGraphCondAssignDefault);
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  cudaGraphNode_t node;
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop);
  void *arguments[] = {&cell, &loop.conditional.handle};
  const cudaKernelNodeParams kernel = {(void *)turn, dim3(1), dim3(1), 0, arguments};
  cudaGraphAddKernelNode(&node, loop.conditional.phGraph_out[0], nullptr, 0, &kernel);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  return exec;
}

int main() {
  cudaStreamCreateWithFlags(&held, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaMalloc(&cells, 3 * sizeof(int));
  cudaMemset(cells, 0, 3 * sizeof(int));
  cudaEvent_t event;
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  const cudaGraphExec_t heldLoop = loopOn(cells), otherLoop = loopOn(cells + 1);
  cudaDeviceSynchronize();
  // Loading a kernel may wait for the whole device.
  bump<<<1, 1, 0, held>>>(cells + 2);
  cudaGraphLaunch(heldLoop, held);
  cudaGraphLaunch(otherLoop, other);

  const auto beside = [&](const char *label, const std::function<void()> &wait) {
    cudaDeviceSynchronize();
    released = timedOut = false;
    cudaLaunchHostFunc(held, hold, nullptr);
    bump<<<1, 1, 0, held>>>(cells + 2);
    cudaEventRecord(event, held);
    std::thread waiter(wait);
    std::this_thread::sleep_for(50ms);
    cudaGraphLaunch(otherLoop, other);
    const cudaError_t status = cudaStreamSynchronize(other);
    released = true;
    waiter.join();
    cudaDeviceSynchronize();
    printf("beside %s: status %d, held up %d\n", label, status, timedOut.load());
  };
  beside("a loop", [&] { cudaGraphLaunch(heldLoop, held); });
  beside("a wait for the stream", [&] { cudaStreamSynchronize(held); });
  beside("a wait for an event", [&] { cudaEventSynchronize(event); });

  int counts[3];
  cudaMemcpy(counts, cells, sizeof counts, cudaMemcpyDeviceToHost);
  printf("counts: %d %d %d\n", counts[0], counts[1], counts[2]);
}
