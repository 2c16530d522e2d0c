// Usage: PROGRAM ENDING. Each ending must run the program's own handlers and keep its output.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

__device__ int first_value = 42;
__global__ void fetch(int *out) { *out = first_value; }
__global__ void spin(volatile int *until) {
  while (!*until) {}
}

struct Global {
  // Runs before the file's other initializers have told SYCL of its variables.
  Global() {
    if (!getenv("START_EARLY")) return;
    int *out;
    cudaMallocManaged(&out, sizeof *out);
    fetch<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    printf("constructor: %d\n", *out);
  }
  ~Global() { puts("destructor"); }
} global;

static void leave(void *) { exit(7); }

static void fork_and_exit() {
  fflush(stdout);
  if (fork() == 0) {
    void *memory;
    printf("child: %d\n", cudaMalloc(&memory, 4));
    exit(5);
  }
  int status;
  wait(&status);
  printf("parent: %d\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
}

int main(int, char **arguments) {
  const std::string ending = arguments[1];
  atexit([] { puts("early handler"); });
  cudaStream_t stream;
  int *flag;
  cudaStreamCreate(&stream);
  cudaMallocHost(&flag, sizeof *flag);
  *flag = 0;
  atexit([] { cudaDeviceSynchronize(), puts("late handler"); });

  if (ending == "host-node") {
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    fetch<<<1, 1, 0, stream>>>(flag);
    cudaLaunchHostFunc(stream, leave, nullptr);
    fetch<<<1, 1, 0, stream>>>(flag);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&exec, graph, 0);
    cudaGraphLaunch(exec, stream);
    cudaDeviceSynchronize();
  } else if (ending == "callback") {
    cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void *) { exit(7); }, nullptr, 0);
    cudaStreamSynchronize(stream);
  } else if (ending == "after-main") {
    cudaLaunchHostFunc(stream, [](void *) { usleep(200000), exit(7); }, nullptr);
  } else if (ending == "during-first-launch") {
    // The argument is in microseconds, and chooses how far the driver's compiler gets.
    cudaLaunchHostFunc(stream, [](void *delay) { usleep(atoi((char *)delay)), exit(7); }, arguments[2]);
    fetch<<<1, 1, 0, stream>>>(flag);
    pause();
  } else if (ending == "polled") {
    cudaLaunchHostFunc(stream, leave, nullptr);
    while (cudaStreamQuery(stream) == cudaErrorNotReady) {}
  } else {
    if (ending == "fork-after-host-function") {
      cudaLaunchHostFunc(stream, [](void *) {}, nullptr);
      cudaStreamSynchronize(stream);
    } else if (ending == "fork-during-kernel") {
      spin<<<1, 1, 0, stream>>>(flag);
    } else if (ending == "fork-during-host-function") {
      cudaLaunchHostFunc(stream, [](void *flag) { while (!*(volatile int *)flag) usleep(100); }, flag);
    }
    fork_and_exit();
    *flag = 1;
    printf("afterwards: %d\n", cudaDeviceSynchronize());
  }
  return 0;
}
