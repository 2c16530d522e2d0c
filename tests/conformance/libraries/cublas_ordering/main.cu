// cuBLAS calls that run later than they are made: behind a host function, in two branches of one
// capture with one handle, after an update, and after the handle has gone. Link with -lcublas.
#include <cublas_v2.h>

#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

// Long and thin, so that a product is split and needs a workspace.
const int m = 8, k = 1 << 16;

__global__ void halve(float *items) { items[threadIdx.x] /= 2; }

float *filled(size_t count, float value) {
  float *items;
  cudaMalloc(&items, count * sizeof(float));
  cudaMemcpy(items, std::vector<float>(count, value).data(), count * sizeof(float), cudaMemcpyHostToDevice);
  return items;
}

void show(const char *label, const float *items, int count) {
  std::vector<float> all(count);
  const int error = cudaMemcpy(all.data(), items, count * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%s: %d, first %.0f, last %.0f\n", label, error, all.front(), all.back());
}

int main() {
  float *ones = filled(m * k, 1), *twos = filled(m * k, 2), *left = filled(m * m, 0),
        *right = filled(m * m, 0), *total = filled(1, 0);
  cudaStream_t stream, side;
  cudaEvent_t fork, join;
  cudaStreamCreate(&stream), cudaStreamCreate(&side);
  cudaEventCreate(&fork), cudaEventCreate(&join);
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetStream(blas, stream);

  float alpha = 3, found = 0, kept = 2;
  cudaLaunchHostFunc(stream, [](void *) { std::this_thread::sleep_for(std::chrono::milliseconds(300)); }, nullptr);
  printf("axpy: %d\n", (int)cublasSaxpy(blas, m * m, &alpha, ones, 1, left, 1));
  alpha = 1000;
  printf("bad leading dimension: %d\n", (int)cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, m, m, &alpha, ones, m, ones, m, &alpha, right, 1));
  printf("dot: %d\n", (int)cublasSdot(blas, m * m, left, 1, twos, 1, &found));
  printf("behind a host function: %.0f\n", found);

  for (int i = 0; i < 50; ++i) {
    alpha = kept = 2;
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, m, m, k, &alpha, ones, m, ones, m, &kept, right, m);
    alpha = kept = 0;
    halve<<<1, m * m, 0, stream>>>(right);
  }
  show("between kernels", right, m * m);

  const auto capture = [&](float factor) {
    const float beta = 1;
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaEventRecord(fork, stream), cudaStreamWaitEvent(side, fork);
    cublasSetStream(blas, side);
    int failures = cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, m, m, k, &factor, twos, m, ones, m, &beta, right, m);
    cublasSetStream(blas, stream);
    failures += cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, m, m, k, &factor, ones, m, ones, m, &beta, left, m);
    failures += cublasSscal(blas, 0, &factor, left, 1);
    cudaEventRecord(join, side), cudaStreamWaitEvent(stream, join);
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    failures += cublasSdot(blas, m * k, ones, 1, twos, 1, total);
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST);
    printf("capture: %d %d\n", failures, (int)cudaStreamEndCapture(stream, &graph));
    return graph;
  };
  cudaGraph_t first = capture(1), second = capture(0.5f);
  cudaGraphExec_t exec;
  printf("instantiate: %d\n", (int)cudaGraphInstantiate(&exec, first));
  for (int round = 0; round < 2; ++round) {
    for (int launch = 0; launch < 3; ++launch) cudaGraphLaunch(exec, stream);
    show("left", left, m * m), show("right", right, m * m), show("total", total, 1);
    cudaGraphExecUpdateResultInfo outcome;
    printf("update: %d\n", (int)cudaGraphExecUpdate(exec, second, &outcome));
  }

  cudaGraph_t alone;
  alpha = 2;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cublasSscal(blas, 1, &alpha, total, 1);
  cudaStreamEndCapture(stream, &alone);
  cudaGraphExecDestroy(exec);
  cudaGraphInstantiate(&exec, alone);
  printf("destroy: %d\n", (int)cublasDestroy(blas));
  cudaGraphLaunch(exec, stream), cudaGraphLaunch(exec, stream);
  show("doubled twice", total, 1);
  cudaGraphExecDestroy(exec);
  for (cudaGraph_t graph : {first, second, alone}) cudaGraphDestroy(graph);
}
