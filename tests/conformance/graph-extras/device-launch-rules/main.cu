// The order of graphs that kernels launch, and what is refused.
#include <cstdio>

#define TRY(label, call) printf("%s: %d\n", label, (int)(call))

struct Log { int count, items[32]; };

__device__ void put(Log *log, int value) { log->items[atomicAdd(&log->count, 1)] = value; }
__global__ void note(Log *log, int value) { put(log, value); }
__global__ void start(Log *log, int value, cudaGraphExec_t graph, cudaStream_t mode) {
  put(log, value);
  if (const int error = cudaGraphLaunch(graph, mode)) put(log, -error);
}
__global__ void current(Log *log) { put(log, cudaGetCurrentGraphExec() != nullptr); }
static void CUDART_CB nothing(void *) {}

static cudaStream_t stream;
static Log *entries;

template <class Work> static cudaGraph_t captured(Work work) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  work();
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

template <class Work> static cudaGraphExec_t made(Work work, int flags = cudaGraphInstantiateFlagDeviceLaunch) {
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, captured(work), flags);
  cudaGraphUpload(exec, stream);
  return exec;
}

static void show(const char *label, cudaGraphExec_t exec) {
  Log host;
  cudaGraphLaunch(exec, stream);
  printf("%s (%d):", label, (int)cudaMemcpy(&host, entries, sizeof host, cudaMemcpyDeviceToHost));
  for (int i = 0; i < host.count; i++) printf(" %d", host.items[i]);
  printf("\n");
  cudaMemset(entries, 0, sizeof host);
}

int main() {
  cudaStreamCreate(&stream);
  cudaMalloc(&entries, sizeof(Log));
  cudaMemset(entries, 0, sizeof(Log));
  const cudaStream_t tail = cudaStreamGraphTailLaunch, forget = cudaStreamGraphFireAndForget;
  auto four = made([&] { note<<<1, 1, 0, stream>>>(entries, 4); });
  auto five = made([&] { note<<<1, 1, 0, stream>>>(entries, 5); });
  auto three = made([&] { start<<<1, 1, 0, stream>>>(entries, 3, four, tail); });
  show("a tail's tail comes first", made([&] {
         start<<<1, 1, 0, stream>>>(entries, 1, three, tail);
         start<<<1, 1, 0, stream>>>(entries, 2, five, tail);
       }));
  show("a tail waits for what was fired", made([&] {
         start<<<1, 1, 0, stream>>>(entries, 1, five, tail);
         start<<<1, 1, 0, stream>>>(entries, 2, three, forget);
       }));
  show("queued twice", made([&] {
         start<<<1, 1, 0, stream>>>(entries, 1, five, tail);
         start<<<1, 1, 0, stream>>>(entries, 2, five, tail);
       }));
  show("from a host's graph", made([&] { start<<<1, 1, 0, stream>>>(entries, 1, five, forget); }, 0));
  show("current in a device graph", made([&] { current<<<1, 1, 0, stream>>>(entries); }));
  show("current in a host's graph", made([&] { current<<<1, 1, 0, stream>>>(entries); }, 0));
  show("into a plain stream", made([&] { start<<<1, 1, 0, stream>>>(entries, 1, five, nullptr); }));

  cudaGraphExec_t exec;
  const int flag = cudaGraphInstantiateFlagDeviceLaunch;
  TRY("empty", cudaGraphInstantiate(&exec, captured([] {}), flag));
  TRY("host node", cudaGraphInstantiate(&exec, captured([] { cudaLaunchHostFunc(stream, nothing, nullptr); }), flag));
  static int pageable;
  TRY("pageable copy", cudaGraphInstantiate(&exec, captured([] {
        cudaMemcpyAsync(entries, &pageable, 4, cudaMemcpyHostToDevice, stream);
      }), flag));
  TRY("fill", cudaGraphInstantiate(&exec, captured([] { cudaMemsetAsync(entries, 0, 4, stream); }), flag));
  cudaGetLastError();
  start<<<1, 1, 0, stream>>>(entries, 1, five, forget);
  TRY("outside a graph", cudaGetLastError());
  show("after it", four);
  return 0;
}
