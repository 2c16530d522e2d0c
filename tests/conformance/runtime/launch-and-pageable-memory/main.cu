// A launch treats each copy of pageable memory as cudaMemcpyAsync would: the program may use that
// memory as soon as the launch returns. It does not wait for what follows, nor for registered memory.
#include <cuda_runtime.h>
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

static std::atomic<bool> open_;
static void gate(void *) {
  while (!open_) std::this_thread::yield();
}
static void delay(void *) { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }

// Launches a host function, a copy and another host function, and then opens the gate.
template <class Look> static void launch(cudaHostFn_t before, void *to, void *from, size_t bytes, Look look) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaLaunchHostFunc(stream, before, nullptr);
  cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream);
  cudaLaunchHostFunc(stream, gate, nullptr);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  open_ = false;
  cudaGraphLaunch(exec, stream);
  look();
  open_ = true;
  cudaStreamSynchronize(stream);
}

int main() {
  for (size_t count : {16, 1 << 20}) {
    const size_t bytes = count * sizeof(int);
    std::vector<int> pageable(count), other(count, 3), registered(count);
    int *device, *pinned, last;
    cudaMalloc(&device, bytes);
    cudaMallocHost(&pinned, bytes);
    cudaHostRegister(registered.data(), bytes, 0);
    printf("%zu bytes\n", bytes);

    pageable.back() = 7;
    launch(count == 16 ? gate : delay, device, pageable.data(), bytes, [&] { pageable.back() = -1; });
    cudaMemcpy(&last, device + count - 1, sizeof last, cudaMemcpyDeviceToHost);
    printf("  to the device: %d\n", last);
    launch(delay, pageable.data(), device, bytes, [&] { printf("  from the device: %d\n", pageable.back()); });
    launch(delay, pinned, pageable.data(), bytes, [&] { printf("  to pinned memory: %d\n", pinned[count - 1]); });
    launch(delay, pageable.data(), other.data(), bytes, [&] { printf("  within the host: %d\n", pageable.back()); });
    launch(gate, registered.data(), device, bytes, [&] { printf("  to registered memory: %d", registered.back()); });
    printf(", then %d\n", registered.back());
    cudaHostUnregister(registered.data());
  }
}
