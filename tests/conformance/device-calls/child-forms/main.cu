// nvcc: -rdc=true
// Launches from kernels in their forms: recursive, from helpers and macros, of templates and
// overloads, on streams of their own, with copies, and with errors.
#include <cstdio>

struct Log { int count, items[64]; };
struct Pair { char tag; double value; };

__global__ void note(Log *log, int value) { log->items[atomicAdd(&log->count, 1)] = value; }
__global__ void note(Log *log, Pair pair) { log->items[atomicAdd(&log->count, 1)] = pair.tag + int(pair.value); }
__global__ void note(Log *log, char tag, long more) { log->items[log->count++] = tag + more; }
template <class T> __global__ void deduced(Log *log, T value) { log->items[log->count++] = sizeof value; }
template <int A, int B> __global__ void product(Log *log, const int *unused, long more) {
  extern __shared__ int cells[];
  cells[threadIdx.x] = A * B + more;
  __syncthreads();
  if (threadIdx.x == 0) log->items[log->count++] = cells[blockDim.x - 1];
}

#define NOTE(log, value) note<<<1, 1>>>(log, value)
__device__ void helper(Log *log) { NOTE(log, 7); }

__global__ void forms(Log *log) {
  helper(log);
  note<<<1, 1>>>(log, Pair{1, 20.0});
  note<<<1, 1>>>(log, char(30), true);
  deduced<<<1, 1>>>(log, short(1));
  product<3, 4><<<1, 8, 8 * sizeof(int)>>>(log, NULL, 1);
}

// A tail launch waits for the children, and their tails, but comes before its parent's next.
__global__ void descend(Log *log, int depth) {
  log->items[log->count++] = depth;
  note<<<1, 1, 0, cudaStreamTailLaunch>>>(log, 10 + depth);
  if (depth < 3) descend<<<1, 1, 0, cudaStreamFireAndForget>>>(log, depth + 1);
}

__global__ void count_down(int *left) {
  if (--*left > 0) count_down<<<1, 1, 0, cudaStreamTailLaunch>>>(left);
}

__global__ void put(int *word, int value) { *word = value; }

__global__ void streams(Log *log, int *scratch) {
  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  note<<<1, 2, 0, first>>>(log, 1);
  put<<<1, 1, 0, first>>>(scratch, 5);
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event, 0);
  cudaMemcpyAsync(log->items, scratch, 4, cudaMemcpyDeviceToDevice, second);
  note<<<1, 1, 0, second>>>(log, 2);
  cudaEventDestroy(event);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}

__global__ void errors(Log *log) {
  if (threadIdx.x == 1) note<<<1, 2000>>>(log, 0);
  if (threadIdx.x == 2) note<<<0, 1>>>(log, 0);
  int *own = log->items + 3 * threadIdx.x;
  own[0] = cudaPeekAtLastError();
  own[1] = cudaGetLastError();
  own[2] = cudaGetLastError();
  log->count = 9;
}

static void show(const char *label, Log *log) {
  Log host;
  const int status = cudaMemcpy(&host, log, sizeof host, cudaMemcpyDeviceToHost);
  printf("%s (%d):", label, status);
  for (int i = 0; i < host.count; i++) printf(" %d", host.items[i]);
  printf("\n");
  cudaMemset(log, 0, sizeof host);
}

int main() {
  Log *log;
  int *scratch, left = 300;
  cudaMalloc(&log, sizeof *log);
  cudaMalloc(&scratch, 4);
  cudaMemset(log, 0, sizeof *log);
  forms<<<1, 1>>>(log);
  show("forms", log);
  descend<<<1, 1>>>(log, 0);
  show("tails", log);
  streams<<<1, 1>>>(log, scratch);
  show("streams", log);
  errors<<<1, 3>>>(log);
  show("errors", log);
  cudaMemcpy(scratch, &left, 4, cudaMemcpyHostToDevice);
  count_down<<<1, 1>>>(scratch);
  cudaMemcpy(&left, scratch, 4, cudaMemcpyDeviceToHost);
  printf("left: %d\n", left);
  return 0;
}
