// nvcc: -lcuda
// Waits for values and writes of them: each comparison, who may release a wait, and batch nodes.
#include <cuda.h>
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>

#define SHOW(call) printf("%s: %d\n", label, (int)(call))
#define TRY(text, call) do { const char *label = text; SHOW(call); } while (0)

__global__ void add(unsigned *word, unsigned amount) { *word += amount; }
static void CUDART_CB release(void *flag) { *(volatile unsigned *)flag = 1; }

static CUstreamBatchMemOpParams wait32(CUdeviceptr address, unsigned value, unsigned flags) {
  CUstreamBatchMemOpParams op = {};
  op.waitValue.operation = CU_STREAM_MEM_OP_WAIT_VALUE_32;
  op.waitValue.address = address;
  op.waitValue.value = value;
  op.waitValue.flags = flags;
  return op;
}

static CUstreamBatchMemOpParams write32(CUdeviceptr address, unsigned value) {
  CUstreamBatchMemOpParams op = {};
  op.writeValue.operation = CU_STREAM_MEM_OP_WRITE_VALUE_32;
  op.writeValue.address = address;
  op.writeValue.value = value;
  return op;
}

int main() {
  unsigned *words, *flag, host[4];
  cudaMalloc(&words, 64);
  cudaMemset(words, 0, 64);
  cudaMallocHost(&flag, 64);
  add<<<1, 1>>>(words + 1, 0);
  cudaDeviceSynchronize();
  const CUdeviceptr at = (CUdeviceptr)words, pinned = (CUdeviceptr)flag;
  cudaStream_t a, b, c;
  for (cudaStream_t *stream : {&a, &b, &c}) cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking);
  auto counted = [&] {
    cudaMemcpyAsync(host, words, sizeof host, cudaMemcpyDeviceToHost, a);
    cudaStreamSynchronize(a);
    return host[1];
  };

  const struct { const char *name; unsigned flags, value, holds, releases; } waits[] = {
      {"at least", CU_STREAM_WAIT_VALUE_GEQ, 5, 4, 6},
      {"at least, wrapped", CU_STREAM_WAIT_VALUE_GEQ, 0xfffffff0, 0xffffffef, 2},
      {"equal", CU_STREAM_WAIT_VALUE_EQ, 5, 6, 5},
      {"and", CU_STREAM_WAIT_VALUE_AND, 6, 9, 2},
      {"nor", CU_STREAM_WAIT_VALUE_NOR, 0xfffffff0, 15, 7}};
  for (const auto &wait : waits) {
    cuStreamWriteValue32(a, at, wait.holds, 0);
    cudaStreamSynchronize(a);
    cuStreamWaitValue32(a, at, wait.value, wait.flags);
    add<<<1, 1, 0, a>>>(words + 1, 1);
    const int pending = cudaStreamQuery(a);
    cuStreamWriteValue32(b, at, wait.releases, 0);
    printf("%s: pending %d, then %u\n", wait.name, pending, counted());
  }

  cuStreamWaitValue64(a, at + 8, 1ull << 40, CU_STREAM_WAIT_VALUE_GEQ);
  TRY("64 bits, pending", cudaStreamQuery(a));
  cuStreamWriteValue64(b, at + 8, (1ull << 40) + 3, 0);
  counted();
  printf("64 bits: %u %u\n", host[2], host[3]);

  cudaEvent_t event;
  cudaEventCreate(&event);
  *flag = 0;
  cuStreamWaitValue32(a, pinned, 1, CU_STREAM_WAIT_VALUE_EQ);
  add<<<1, 1, 0, a>>>(words + 1, 10);
  cudaEventRecord(event, a);
  cudaStreamWaitEvent(c, event);
  add<<<1, 1, 0, c>>>(words + 1, 100);
  printf("behind an event: %d %d\n", (int)cudaEventQuery(event), (int)cudaStreamQuery(c));
  cudaLaunchHostFunc(b, release, flag);
  cudaStreamSynchronize(c);
  printf("released by a host function: %u\n", counted());

  TRY("misaligned", cuStreamWriteValue32(a, at + 2, 1, 0));
  TRY("misaligned, 64 bits", cuStreamWriteValue64(a, at + 4, 1, 0));
  TRY("null", cuStreamWriteValue32(a, 0, 1, 0));
  TRY("pageable", cuStreamWriteValue32(a, (CUdeviceptr)host, 1, 0));
  TRY("unknown comparison", cuStreamWaitValue32(a, at, 1, 8));
  TRY("unknown flag", cuStreamWriteValue32(a, at, 1, 64));
  CUstreamBatchMemOpParams many[300];
  for (auto &op : many) op = write32(at, 0);
  TRY("no operations", cuStreamBatchMemOp(a, 0, many, 0));
  TRY("255 operations", cuStreamBatchMemOp(a, 255, many, 0));
  TRY("257 operations", cuStreamBatchMemOp(a, 257, many, 0));
  TRY("batch flags", cuStreamBatchMemOp(a, 1, many, 1));
  many[0].operation = (CUstreamBatchMemOpType)77;
  TRY("unknown operation", cuStreamBatchMemOp(a, 1, many, 0));
  cudaStreamSynchronize(a);

  cudaGraph_t graph, clone;
  cudaGraphNode_t nodes[3];
  size_t count = 3;
  cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal);
  cuStreamWaitValue32(a, pinned, 2, CU_STREAM_WAIT_VALUE_EQ);
  add<<<1, 1, 0, a>>>(words + 1, 1000);
  cuStreamWriteValue32(a, pinned + 4, 8, 0);
  cudaStreamEndCapture(a, &graph);
  cudaGraphGetNodes(graph, nodes, &count);
  CUgraphNodeType type;
  CUDA_BATCH_MEM_OP_NODE_PARAMS params;
  cuGraphNodeGetType(nodes[0], &type);
  cuGraphBatchMemOpNodeGetParams(nodes[0], &params);
  printf("captured: %zu nodes, type %d, %u operation %d for %u, context %d\n", count, (int)type, params.count,
         (int)params.paramArray[0].operation, params.paramArray[0].waitValue.value, params.ctx != nullptr);
  TRY("parameters of a kernel", cuGraphBatchMemOpNodeGetParams(nodes[1], &params));
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);
  auto run = [&](const char *label, unsigned value) {
    cudaGraphLaunch(exec, a);
    const int pending = cudaStreamQuery(a);
    *(volatile unsigned *)flag = value;
    const unsigned total = counted();
    printf("%s: pending %d, then %u, wrote %u\n", label, pending, total, flag[1]);
  };
  run("launched", 2);

  cuGraphBatchMemOpNodeGetParams(nodes[0], &params);
  CUstreamBatchMemOpParams ops[2] = {wait32(pinned, 3, CU_STREAM_WAIT_VALUE_EQ), write32(at, 1)};
  params.paramArray = ops;
  TRY("set", cuGraphBatchMemOpNodeSetParams(nodes[0], &params));
  TRY("clone", cudaGraphClone(&clone, graph));
  cudaGraphExecUpdateResultInfo info;
  TRY("update", cudaGraphExecUpdate(exec, clone, &info));
  run("updated", 3);
  params.count = 2;
  TRY("exec-set of another count", cuGraphExecBatchMemOpNodeSetParams(exec, nodes[0], &params));
  TRY("set of another count", cuGraphBatchMemOpNodeSetParams(nodes[0], &params));
  TRY("update to another count", cudaGraphExecUpdate(exec, graph, &info));
  printf("its result: %d\n", (int)info.result);
  params.count = 1;
  ops[0].waitValue.flags = CU_STREAM_WAIT_VALUE_GEQ;
  TRY("exec-set of another comparison", cuGraphExecBatchMemOpNodeSetParams(exec, nodes[0], &params));
  ops[0] = wait32(at, 3, CU_STREAM_WAIT_VALUE_EQ);
  TRY("exec-set of another address", cuGraphExecBatchMemOpNodeSetParams(exec, nodes[0], &params));
  ops[0] = write32(pinned, 3);
  TRY("exec-set of another operation", cuGraphExecBatchMemOpNodeSetParams(exec, nodes[0], &params));
  TRY("disable", cudaGraphNodeSetEnabled(exec, nodes[0], 0));
  return 0;
}
