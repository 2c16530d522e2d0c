// A baton passes through kernels, host functions, copies and graphs on streams chosen at random.
// Events or the legacy stream order each leg after the one before, and the host runs far ahead.
// This is no conformance case: CUDA 13.0 itself printed differently from run to run.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <thread>

#define CHECK(call)                                   \
  do {                                                \
    int err_ = (int)(call);                           \
    if (err_ != 0) {                                  \
      printf("line %d failed: %d\n", __LINE__, err_); \
      exit(1);                                        \
    }                                                 \
  } while (0)

// The result depends on the order of all legs.
__host__ __device__ unsigned mix(unsigned baton, unsigned leg) { return baton * 31 + leg; }

__global__ void pass(unsigned *baton, unsigned leg) { *baton = mix(*baton, leg); }

static unsigned *baton, *spare, expected;

static void CUDART_CB passOnHost(void *leg) {
  const unsigned seen = *baton;
  if ((size_t)leg % 8 == 0) std::this_thread::sleep_for(std::chrono::microseconds(300));
  *baton = mix(seen, (unsigned)(size_t)leg);
}

static unsigned choose(unsigned count) {
  static unsigned state = 1;
  state = state * 1664525u + 1013904223u;
  return (state >> 16) % count;
}

// One leg, as one of three kinds of work.
static void run(cudaStream_t stream, unsigned kind, unsigned leg) {
  if (kind == 0) {
    pass<<<1, 1, 0, stream>>>(baton, leg);
  } else if (kind == 1) {
    CHECK(cudaLaunchHostFunc(stream, passOnHost, (void *)(size_t)leg));
  } else {
    CHECK(cudaMemcpyAsync(spare, baton, 4, cudaMemcpyDefault, stream));
    CHECK(cudaMemsetAsync(baton, 0, 4, stream));
    pass<<<1, 1, 0, stream>>>(spare, leg);
    CHECK(cudaMemcpyAsync(baton, spare, 4, cudaMemcpyDefault, stream));
  }
  expected = mix(expected, leg);
}

void relay() {
  // The legacy stream, two blocking ones and two that do not block.
  cudaStream_t streams[5] = {0}, recorder;
  cudaEvent_t events[2];
  cudaGraphExec_t execs[9] = {};
  CHECK(cudaMallocHost(&baton, 4));
  CHECK(cudaMalloc(&spare, 4));
  for (int i = 1; i < 5; i++) CHECK(cudaStreamCreateWithFlags(&streams[i], i < 3 ? cudaStreamDefault : cudaStreamNonBlocking));
  CHECK(cudaStreamCreateWithFlags(&recorder, cudaStreamNonBlocking));
  CHECK(cudaEventCreate(&events[0]));
  CHECK(cudaEventCreateWithFlags(&events[1], cudaEventDisableTiming));
  *baton = 0;

  unsigned last = 0, checks = 0, right = 0;
  for (unsigned leg = 1; leg <= 3000; leg++) {
    const unsigned next = choose(5);
    const bool implied = next == last || (next < 3 && last < 3 && (next == 0 || last == 0));
    if (!implied) {
      cudaEvent_t event = events[choose(2)];
      CHECK(cudaEventRecord(event, streams[last]));
      CHECK(cudaStreamWaitEvent(streams[next], event, 0));
    }
    last = next;
    if (choose(2)) {
      run(streams[next], choose(3), leg);
    } else {
      const unsigned shape = choose(9);
      cudaGraph_t graph;
      cudaGraphExecUpdateResultInfo info;
      CHECK(cudaStreamBeginCapture(recorder, cudaStreamCaptureModeGlobal));
      for (unsigned kind : {shape / 3, 0u, shape % 3}) run(recorder, kind, leg);
      CHECK(cudaStreamEndCapture(recorder, &graph));
      CHECK(execs[shape] ? cudaGraphExecUpdate(execs[shape], graph, &info) : cudaGraphInstantiate(&execs[shape], graph, 0));
      CHECK(cudaGraphDestroy(graph));
      CHECK(cudaGraphLaunch(execs[shape], streams[next]));
      if (choose(20) == 0) {
        CHECK(cudaGraphExecDestroy(execs[shape]));
        execs[shape] = nullptr;
      }
    }
    if (choose(12) != 0) continue;

    // Each way of waiting must cover all legs so far.
    const unsigned way = choose(5);
    cudaEvent_t event = events[choose(2)];
    if (way == 0) CHECK(cudaStreamSynchronize(streams[last]));
    if (way == 1) CHECK(cudaDeviceSynchronize());
    if (way >= 3) CHECK(cudaEventRecord(event, streams[last]));
    if (way == 3) CHECK(cudaEventSynchronize(event));
    while ((way == 2 && cudaStreamQuery(streams[last])) || (way == 4 && cudaEventQuery(event))) std::this_thread::yield();
    checks++;
    right += *baton == expected;
    expected = *baton;
  }
  CHECK(cudaDeviceSynchronize());
  printf("%u of %u checks were right\n", right, checks);
}
