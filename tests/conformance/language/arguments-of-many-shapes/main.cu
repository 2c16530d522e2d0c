// Class arguments of many shapes reach each thread as its own bytes, in launches and in graphs.
#include <cstdio>

struct Counted {
  int value;
  Counted(int v) : value(v) {}
  Counted(const Counted &other) : value(other.value) {}
  ~Counted() { fflush(stdout); }
};
struct alignas(32) Holder {
  Counted first;
  double rest[40];
};
struct Empty {
  Empty() {}
  Empty(const Empty &) { fflush(stdout); }
};
struct Plain {
  short a, b;
};

__global__ void own_copy(Counted c, int *out) {
  c.value += threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = c.value;
}

template <class... Rest> __global__ void mixed(char tag, const Holder h, Empty, Plain p, int *out, Rest... rest) {
  int sum = tag + h.first.value + (int)h.rest[threadIdx.x] + p.b + (rest.value + ...);
  out[threadIdx.x] = __shfl_xor_sync(~0u, sum, 1);
}

void show(const int *out) {
  int error = cudaDeviceSynchronize();
  printf("%d %d %d, error %d\n", out[0], out[1], out[31], error);
}

int main() {
  int *out;
  cudaMallocManaged(&out, 32 * sizeof(int));
  own_copy<<<1, 32>>>(Counted(5), out);
  show(out);

  Holder h{Counted(100), {}};
  for (int i = 0; i < 40; ++i) h.rest[i] = i;
  mixed<<<1, 32>>>(1, h, Empty(), Plain{2, 3}, out, Counted(1000), Counted(2000));
  show(out);

  Counted c(7);
  void *arguments[] = {&c, &out};
  cudaKernelNodeParams params = {(void *)own_copy, dim3(1), dim3(32), 0, arguments, nullptr};
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t exec;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  cudaGraphInstantiate(&exec, graph, 0);
  for (int round = 0; round < 3; ++round) {
    cudaGraphLaunch(exec, 0);
    show(out);
    c.value += 10;
    cudaGraphExecKernelNodeSetParams(exec, node, &params);
  }
}
