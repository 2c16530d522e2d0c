// Graphs of the shapes that plans optimise: fans of one kernel, conditional nodes whose bodies are
// kernels, and branches beside a host function. Each is launched, updated and launched again.
#include <cstdio>
#include <vector>

using Nodes = std::vector<cudaGraphNode_t>;

__global__ void scale(int *out, int factor) {
  out[(blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x] += factor;
}
__device__ __noinline__ int layer() { return blockIdx.z * 100 + gridDim.z; }
__global__ void layered(int *out, int factor) { out[threadIdx.x] += layer() * factor; }
__global__ void sum_rows(int *out, int factor) {
  __shared__ int partial[2];
  int value = threadIdx.x + threadIdx.y * factor;
  for (int step = 16; step; step /= 2) value += __shfl_down_sync(~0u, value, step);
  const int rank = threadIdx.y * blockDim.x + threadIdx.x;
  if (rank % 32 == 0) partial[rank / 32] = value;
  __syncthreads();
  if (rank == 0) out[blockIdx.x] += partial[0] + partial[1];
}
__global__ void set(cudaGraphConditionalHandle handle, const int *counter, int modulus) {
  cudaGraphSetConditional(handle, *counter % modulus);
}
// Its first block ends the loop while the others have still to run.
__global__ void count(cudaGraphConditionalHandle handle, int *counters, int period) {
  const int turns = ++counters[blockIdx.x];
  if (blockIdx.x == 0) cudaGraphSetConditional(handle, turns % period != 0);
}

template <class... Values>
cudaGraphNode_t add(cudaGraph_t graph, const Nodes &after, void (*kernel)(Values...), dim3 grid,
                    dim3 block, Values... values) {
  void *arguments[] = {&values...};
  const cudaKernelNodeParams params = {(void *)kernel, grid, block, 0, arguments, nullptr};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &params);
  return node;
}

cudaGraph_t *add_conditional(cudaGraph_t graph, cudaGraphNode_t &last,
                             cudaGraphConditionalHandle handle, cudaGraphConditionalNodeType type,
                             unsigned bodies) {
  cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
  params.conditional.handle = handle;
  params.conditional.type = type;
  params.conditional.size = bodies;
  const cudaGraphNode_t after = last;
  cudaGraphAddNode(&last, graph, after ? &after : nullptr, nullptr, after ? 1 : 0, &params);
  return params.conditional.phGraph_out;
}

constexpr int size = 1024;
int *cells;
cudaStream_t stream;

void show(const char *what, cudaGraphExec_t exec) {
  for (int i = 0; i < 3; ++i) cudaGraphLaunch(exec, stream);
  const int status = cudaStreamSynchronize(stream);
  std::vector<int> host(size);
  cudaMemcpy(host.data(), cells, size * sizeof(int), cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (const int value : host) hash = hash * 31 + value;
  printf("%s: status %d, first %d, hash %08x\n", what, status, host[0], hash);
}

cudaGraphExec_t start(cudaGraph_t graph) {
  cudaGraphExec_t exec;
  cudaMemset(cells, 0, size * sizeof(int));
  cudaGraphInstantiate(&exec, graph, 0);
  return exec;
}

void set_factor(cudaGraphExec_t exec, cudaGraphNode_t node, int factor) {
  cudaKernelNodeParams params;
  cudaGraphKernelNodeGetParams(node, &params);
  void *arguments[] = {params.kernelParams[0], &factor};
  params.kernelParams = arguments;
  cudaGraphExecKernelNodeSetParams(exec, node, &params);
}

void fans() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  const cudaGraphNode_t root = add(graph, {}, scale, 4, 256, cells, 1);
  Nodes fan;
  for (int i = 0; i < 6; ++i) {
    fan.push_back(add(graph, {root}, scale, dim3(2, 3), 8, cells + i * 64, i + 2));
    fan.push_back(add(graph, {root}, layered, 1, 4, cells + 512 + i * 4, i + 1));
    fan.push_back(add(graph, {root}, sum_rows, 2, dim3(8, 8), cells + 768 + i * 2, i));
  }
  add(graph, fan, scale, 4, 256, cells, 1000);
  const cudaGraphExec_t exec = start(graph);
  show("fans", exec);
  set_factor(exec, fan[3], 50);
  set_factor(exec, fan[5], 60);
  show("fans, set", exec);
  cudaGraphNodeSetEnabled(exec, fan[0], 0);
  show("fans, one disabled", exec);
}

void conditionals() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphConditionalHandle loop, choice, parity;
  cudaGraphConditionalHandleCreate(&loop, graph, 1, cudaGraphCondAssignDefault);
  cudaGraphNode_t last = nullptr;
  const cudaGraph_t body = add_conditional(graph, last, loop, cudaGraphCondTypeWhile, 1)[0];
  cudaGraphConditionalHandleCreate(&choice, body);
  cudaGraphNode_t inner = add(body, {}, count, 16, 1, loop, cells, 23);
  inner = add(body, {inner}, set, 1, 1, choice, (const int *)cells, 4);
  const cudaGraph_t *cases = add_conditional(body, inner, choice, cudaGraphCondTypeSwitch, 3);
  const cudaGraphNode_t first = add(cases[0], {}, scale, 1, 8, cells + 32, 1);
  add(cases[1], {}, sum_rows, 2, dim3(8, 8), cells + 64, 3);
  add(cases[2], {}, scale, 1, 8, cells + 96, 5);
  add(cases[2], {}, scale, 1, 8, cells + 128, 7);

  cudaGraphConditionalHandleCreate(&parity, graph);
  last = add(graph, {last}, set, 1, 1, parity, (const int *)cells, 2);
  const cudaGraph_t *sides = add_conditional(graph, last, parity, cudaGraphCondTypeIf, 2);
  const cudaGraphNode_t odd = add(sides[0], {}, scale, 1, 8, cells + 160, 11);
  add(sides[1], {}, layered, dim3(1, 1, 1), 4, cells + 192, 13);
  const cudaGraphExec_t exec = start(graph);
  show("conditionals", exec);
  set_factor(exec, first, 100);
  set_factor(exec, odd, 200);
  show("conditionals, set", exec);
}

void branches() {
  static int calls;
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  const cudaGraphNode_t root = add(graph, {}, scale, 4, 256, cells, 1);
  Nodes ends;
  for (int branch = 0; branch < 5; ++branch) {
    cudaGraphNode_t last = add(graph, {root}, scale, 1, 64, cells + branch * 64, branch);
    if (branch != 0) {
      const cudaHostNodeParams host = {[](void *) { __sync_fetch_and_add(&calls, 1); }, nullptr};
      const cudaGraphNode_t after = last;
      cudaGraphAddHostNode(&last, graph, &after, 1, &host);
    }
    ends.push_back(add(graph, {last}, sum_rows, 2, dim3(8, 8), cells + branch * 64, branch));
  }
  add(graph, ends, scale, 4, 256, cells, 1000);
  const cudaGraphExec_t exec = start(graph);
  show("branches", exec);
  set_factor(exec, ends[0], 9);
  show("branches, set", exec);
  printf("host calls: %d\n", calls);
}

int main() {
  cudaMalloc(&cells, size * sizeof(int));
  cudaStreamCreate(&stream);
  fans();
  conditionals();
  branches();
  printf("last error %d\n", cudaGetLastError());
}
