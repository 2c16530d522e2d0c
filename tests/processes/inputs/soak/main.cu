// Usage: PROGRAM LOOP ROUNDS. Prints the resident kilobytes after each quarter of the rounds, and
// fails if a call did or a kernel was lost.
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <thread>

#define CHECK(call) \
  if (cudaError_t status = (call)) printf("%s gave %d\n", #call, status), exit(1)

__global__ void add(unsigned *count, unsigned work) {
  for (volatile unsigned left = work; left; left = left - 1) {}
  atomicAdd(count, 1);
}

__global__ void wait_until_set(volatile unsigned *flag) {
  while (!*flag) {}
}

static unsigned *count, *pinned, expected;
static char *scratch;
static cudaStream_t stream, other;
static cudaEvent_t plain, timed;

static void launch(cudaStream_t on, unsigned work = 0) {
  add<<<1, 1, 0, on>>>(count, work);
  ++expected;
}

// Three kernels, and whatever `more` adds.
static cudaGraph_t capture(unsigned work, void (*more)() = [] {}) {
  cudaGraph_t graph;
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  for (int node = 0; node < 3; ++node) add<<<1, 1, 0, stream>>>(count, work);
  more();
  CHECK(cudaStreamEndCapture(stream, &graph));
  return graph;
}

static void other_nodes() {
  void *memory;
  CHECK(cudaEventRecord(plain, stream));
  CHECK(cudaStreamWaitEvent(other, plain));
  CHECK(cudaMemset2DAsync(scratch, 64, 0, 32, 4, other));
  CHECK(cudaEventRecord(plain, other));
  CHECK(cudaMallocAsync(&memory, 256, stream));
  CHECK(cudaMemcpyAsync(pinned, count, sizeof *count, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaLaunchHostFunc(stream, [](void *) {}, nullptr));
  CHECK(cudaFreeAsync(memory, stream));
  CHECK(cudaStreamWaitEvent(stream, plain));
}

static cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t exec;
  CHECK(cudaGraphInstantiate(&exec, graph, 0));
  return exec;
}

static void replay(cudaGraphExec_t exec) {
  CHECK(cudaGraphLaunch(exec, stream));
  expected += 3;
}

static void reach(cudaEvent_t event, cudaStream_t on) {
  CHECK(cudaEventRecord(event, on));
  CHECK(cudaEventSynchronize(event));
}

static void on_new_stream(const std::function<void(cudaStream_t)> &then) {
  cudaStream_t fresh;
  CHECK(cudaStreamCreate(&fresh));
  launch(fresh);
  then(fresh);
  CHECK(cudaStreamDestroy(fresh));
}

static long resident_kilobytes() {
  long pages = 0;
  FILE *file = fopen("/proc/self/statm", "r");
  if (fscanf(file, "%*d %ld", &pages) != 1) exit(1);
  fclose(file);
  return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

int main(int, char **arguments) {
  CHECK(cudaMalloc(&count, sizeof *count));
  CHECK(cudaMemset(count, 0, sizeof *count));
  CHECK(cudaMalloc(&scratch, 256));
  CHECK(cudaMallocHost(&pinned, sizeof *pinned));
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaStreamCreate(&other));
  CHECK(cudaEventCreate(&timed));
  CHECK(cudaEventCreateWithFlags(&plain, cudaEventDisableTiming));
  const cudaGraph_t graph = capture(0);
  const cudaGraphExec_t exec = instantiate(graph), slow = instantiate(capture(4000)),
                        mixed = instantiate(capture(0, other_nodes));
  cudaGraphNode_t first;
  size_t one = 1;
  CHECK(cudaGraphGetRootNodes(graph, &first, &one));

  unsigned round = 0;
  const std::map<std::string, std::function<void()>> loops = {
      {"replay", [&] { replay(exec); CHECK(cudaStreamSynchronize(stream)); }},
      {"replay-unawaited", [&] { replay(exec); }},
      {"replay-behind", [&] { replay(slow); }},
      {"replay-event", [&] { replay(exec), reach(plain, stream); }},
      {"replay-timed-event", [&] { replay(exec), reach(timed, stream); }},
      {"replay-query", [&] {
         replay(exec);
         while (cudaStreamQuery(stream) == cudaErrorNotReady) std::this_thread::yield();
       }},
      {"query-behind", [&] {
         if (round == 1) *pinned = 0, wait_until_set<<<1, 1, 0, stream>>>(pinned);
         for (int query = 0; query < 10; ++query)
           if (cudaStreamQuery(stream) != cudaErrorNotReady) exit(1);
         if (round == atoi(arguments[2])) *pinned = 1;
       }},
      {"pool", [&] {
         void *memory;
         CHECK(cudaMallocAsync(&memory, 4096 + round % 50 * 1024, stream));
         CHECK(cudaMemsetAsync(memory, 1, 4096, stream));
         CHECK(cudaEventRecord(plain, stream));
         CHECK(cudaStreamWaitEvent(other, plain));
         CHECK(cudaFreeAsync(memory, other));
       }},
      {"mixed", [&] { replay(mixed); CHECK(cudaStreamSynchronize(stream)); }},
      {"mixed-unawaited", [&] { replay(mixed); }},
      {"mixed-event", [&] { replay(mixed), reach(plain, stream); }},
      {"launch-behind", [&] { launch(stream, 4000); }},
      {"held-back", [&] {
         // The launches must return, although nothing can run until they have.
         if (round % 3000 != 1) return;
         static std::atomic<bool> is_open;
         is_open = false;
         CHECK(cudaLaunchHostFunc(stream, [](void *) { while (!is_open) usleep(100); }, nullptr));
         for (int queued = 0; queued < 300; ++queued) launch(stream);
         is_open = true;
         CHECK(cudaStreamSynchronize(stream));
       }},
      {"two-streams", [&] {
         launch(stream);
         CHECK(cudaEventRecord(plain, stream));
         CHECK(cudaStreamWaitEvent(other, plain));
         launch(other), launch(0);
       }},
      {"update", [&] {
         unsigned work = round % 7;
         void *values[] = {&count, &work};
         const cudaKernelNodeParams parameters = {(void *)add, 1, 1, 0, values};
         CHECK(cudaGraphExecKernelNodeSetParams(exec, first, &parameters));
         replay(exec);
       }},
      {"recapture", [&] {
         const cudaGraph_t again = capture(round % 7);
         cudaGraphExecUpdateResultInfo result;
         CHECK(cudaGraphExecUpdate(exec, again, &result));
         CHECK(cudaGraphDestroy(again));
         replay(exec);
       }},
      {"graphs", [&] {
         const cudaGraph_t fresh = round % 2 ? capture(0) : capture(0, other_nodes);
         const cudaGraphExec_t made = instantiate(fresh);
         replay(made);
         CHECK(cudaGraphExecDestroy(made));
         CHECK(cudaGraphDestroy(fresh));
       }},
      {"events", [&] {
         cudaEvent_t event;
         CHECK(cudaEventCreateWithFlags(&event, round % 2 ? cudaEventDisableTiming : 0));
         launch(stream);
         CHECK(cudaEventRecord(event, stream));
         CHECK(cudaStreamWaitEvent(other, event));
         CHECK(cudaEventDestroy(event));
       }},
      {"streams", [&] { on_new_stream([](cudaStream_t on) { CHECK(cudaStreamSynchronize(on)); }); }},
      {"streams-unawaited", [&] { on_new_stream([](cudaStream_t) {}); }},
      {"streams-event", [&] { on_new_stream([&](cudaStream_t on) { reach(round % 2 ? plain : timed, on); }); }},
      {"streams-host-function", [&] {
         on_new_stream([](cudaStream_t on) {
           CHECK(cudaLaunchHostFunc(on, [](void *) {}, nullptr));
           launch(on);
         });
       }},
      {"threads", [&] { std::thread([] { launch(cudaStreamPerThread); }).join(); }},
  };
  if (!arguments[1]) {
    for (const auto &loop : loops) puts(loop.first.c_str());
    return 0;
  }
  const std::function<void()> &body = loops.at(arguments[1]);
  const unsigned quarter = atoi(arguments[2]) / 4;
  for (round = 1; round <= 4 * quarter; ++round) {
    body();
    if (round % quarter == 0) printf("%ld ", resident_kilobytes());
  }
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(pinned, count, sizeof *count, cudaMemcpyDeviceToHost));
  if (*pinned != expected) return printf("%u of %u kernels ran\n", *pinned, expected), 1;
}
