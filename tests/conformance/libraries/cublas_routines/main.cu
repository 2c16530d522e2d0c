// cuBLAS by kind: each level, complex and mixed types, batches, refusals, and what a graph does with
// captured calls. The numbers are small integers, so every result is exact. Link with -lcublas.
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <vector>

template <class T> T number(int i) { return T(float(i)); }
template <> cuComplex number(int i) { return make_cuComplex(i, (i + 5) % 3 - 1); }
template <class T> void print(T x) { printf(" %g", double(x) + 0.0); }
void print(__half x) { print(__half2float(x)); }
void print(__nv_bfloat16 x) { print(__bfloat162float(x)); }
void print(cuComplex x) { printf(" (%g,%g)", cuCrealf(x) + 0.0, cuCimagf(x) + 0.0); }

template <class T> T *onDevice(const std::vector<T> &items) {
  T *d;
  cudaMalloc(&d, items.size() * sizeof(T));
  cublasSetVector(items.size(), sizeof(T), items.data(), 1, d, 1);
  return d;
}
template <class T> T *pattern(int step) {
  std::vector<T> items;
  for (int i = 0; i < 64; i++) items.push_back(number<T>((i * step + 1) % 7 - 3));
  return onDevice(items);
}
template <class T> void show(const char *label, cublasStatus_t status, const T *d, int n) {
  std::vector<T> h(n);
  cublasGetVector(n, sizeof(T), d, 1, h.data(), 1);
  printf("%s: %d,", label, (int)status);
  for (T x : h) print(x);
  printf("\n");
}

const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T, C = CUBLAS_OP_C;
const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER, upper = CUBLAS_FILL_MODE_UPPER;
const float zero = 0, two = 2, three = 3;

void vectors(cublasHandle_t h) {
  float *x = pattern<float>(3), *y = pattern<float>(5), sum = -1;
  int place = -1;
  show("scal", cublasSscal(h, 3, &two, x, 2), x, 6);
  show("axpy backwards", cublasSaxpy(h, 4, &three, x, -1, y, 2), y, 8);
  show("swap", cublasSswap(h, 3, x, 1, y, 3), x, 4);
  show("rot", cublasSrot(h, 3, x, 1, y, 1, &two, &three), y, 4);
  show("negative length", cublasSaxpy(h, -1, &three, x, 1, y, 1), y, 2);
  cublasSasum(h, 9, x, 1, &sum), printf("asum %g\n", sum);
  cublasSnrm2(h, 0, x, 1, &sum), printf("nrm2 of nothing %g\n", sum);
  cublasIsamax(h, 9, x, 1, &place), printf("amax %d\n", place);
  cublasIsamin(h, 9, x, 2, &place), printf("amin %d\n", place);
  cublasIsamax(h, 0, x, 1, &place), printf("amax of nothing %d\n", place);

  cuComplex *u = pattern<cuComplex>(2), *v = pattern<cuComplex>(3), dot;
  cublasCdotc(h, 5, u, 1, v, 1, &dot), printf("dotc %g %g\n", dot.x, dot.y);
  cublasCdotu(h, 5, u, 1, v, 1, &dot), printf("dotu %g %g\n", dot.x, dot.y);
  show("real scal of complex", cublasCsscal(h, 2, &two, u, 1), u, 3);

  int *found = pattern<int>(1);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  show("amax on the device", cublasIsamax(h, 20, y, 1, found), found, 2);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);

  float strided[6] = {};
  cublasGetVector(3, sizeof(float), x, 3, strided, 2);
  printf("strided copy %g %g %g %g\n", strided[0], strided[1], strided[2], strided[4]);
}

void matrices(cublasHandle_t h) {
  float *a = pattern<float>(2), *b = pattern<float>(3), *c = pattern<float>(4);
  const auto left = CUBLAS_SIDE_LEFT, right = CUBLAS_SIDE_RIGHT;
  const auto unit = CUBLAS_DIAG_UNIT;
  show("gemv", cublasSgemv(h, T, 3, 2, &two, a, 4, b, 2, &three, c, 1), c, 3);
  show("gbmv", cublasSgbmv(h, N, 4, 4, 1, 1, &two, a, 3, b, 1, &zero, c, 1), c, 4);
  show("ger", cublasSger(h, 2, 3, &two, a, 1, b, 1, c, 2), c, 6);
  show("symv", cublasSsymv(h, upper, 3, &two, a, 3, b, 1, &zero, c, 1), c, 3);
  show("spr", cublasSspr(h, lower, 3, &two, a, 1, c), c, 6);
  show("trsv", cublasStrsv(h, lower, N, unit, 3, a, 3, c, 1), c, 3);
  show("symm", cublasSsymm(h, right, lower, 2, 3, &two, a, 3, b, 2, &zero, c, 2), c, 6);
  show("syrk", cublasSsyrk(h, upper, T, 2, 3, &two, a, 3, &three, c, 2), c, 4);
  show("trmm", cublasStrmm(h, left, upper, N, CUBLAS_DIAG_NON_UNIT, 2, 3, &two, a, 2, b, 2, c, 2), c, 6);
  show("trmm in place", cublasStrmm(h, right, lower, T, unit, 2, 3, &two, a, 3, c, 2, c, 2), c, 6);
  show("trsm", cublasStrsm(h, left, lower, T, unit, 3, 2, &two, a, 3, c, 3), c, 6);
  show("geam", cublasSgeam(h, T, N, 2, 3, &two, a, 3, &three, b, 2, c, 2), c, 6);
  show("geam in place", cublasSgeam(h, N, T, 2, 3, &two, c, 2, &three, b, 3, c, 2), c, 6);
  show("transpose", cublasSgeam(h, T, N, 2, 3, &two, a, 3, &zero, nullptr, 2, c, 2), c, 6);
  show("dgmm", cublasSdgmm(h, right, 2, 3, a, 2, b, 1, c, 2), c, 6);
  show("gemm with no inner size", cublasSgemm(h, N, N, 2, 2, 0, &two, a, 2, b, 1, &three, c, 2), c, 4);

  cuComplex *u = pattern<cuComplex>(2), *v = pattern<cuComplex>(3), *w = pattern<cuComplex>(4);
  const cuComplex i = make_cuComplex(0, 1);
  show("complex gemm", cublasCgemm(h, C, T, 2, 2, 3, &i, u, 3, v, 2, &i, w, 2), w, 4);
  show("herk", cublasCherk(h, lower, N, 2, 3, &two, u, 2, &zero, w, 2), w, 4);
  show("gerc", cublasCgerc(h, 2, 2, &i, u, 1, v, 1, w, 2), w, 4);

  show("shared operand", cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &two, a, 2, 0, b, 2, 4, &zero, c, 2, 4, 2), c, 8);
  show("interleaved", cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &two, a, 4, 2, b, 4, 2, &zero, c, 4, 2, 2), c, 8);
  float **as = onDevice<float *>({a + 8, a}), **bs = onDevice<float *>({b, b + 4}), **cs = onDevice<float *>({c + 4, c});
  show("gemm batch", cublasSgemmBatched(h, T, N, 2, 2, 2, &three, as, 2, bs, 2, &two, cs, 2, 2), c, 8);
  show("trsm batch", cublasStrsmBatched(h, left, upper, N, unit, 2, 2, &two, as, 2, cs, 2, 2), c, 8);
  show("gemv batch", cublasSgemvBatched(h, N, 2, 2, &two, as, 2, bs, 1, &zero, cs, 1, 2), c, 8);
  float *factors = onDevice<float>({-1, 0});
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  show("device factors", cublasSgemmBatched(h, N, N, 2, 2, 2, factors, as, 2, bs, 2, factors + 1, cs, 2, 2), c, 8);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
}

void mixedTypes(cublasHandle_t h) {
  __half *a = pattern<__half>(2), *b = pattern<__half>(3), *c = pattern<__half>(4), one = __float2half(1), dot;
  float *f = pattern<float>(5);
  const auto any = CUBLAS_GEMM_DEFAULT;
  show("half", cublasHgemm(h, N, T, 2, 2, 3, &one, a, 2, b, 2, &one, c, 2), c, 4);
  show("half in float", cublasGemmEx(h, N, N, 2, 2, 3, &two, a, CUDA_R_16F, 2, b, CUDA_R_16F, 3, &three, c, CUDA_R_16F, 2, CUBLAS_COMPUTE_32F, any), c, 4);
  show("half to float", cublasGemmEx(h, N, N, 2, 2, 3, &two, a, CUDA_R_16F, 2, b, CUDA_R_16F, 3, &three, f, CUDA_R_32F, 2, CUDA_R_32F, any), f, 4);
  __nv_bfloat16 *p = pattern<__nv_bfloat16>(2), *q = pattern<__nv_bfloat16>(3);
  show("bfloat16 batch", cublasGemmStridedBatchedEx(h, T, N, 2, 2, 2, &two, p, CUDA_R_16BF, 2, 4, p + 8, CUDA_R_16BF, 2, 4, &zero, q, CUDA_R_16BF, 2, 4, 2, CUBLAS_COMPUTE_32F, any), q, 8);
  signed char *bytes = pattern<signed char>(3);
  int *wide = pattern<int>(2), factor = 2;
  show("bytes", cublasGemmEx(h, T, N, 4, 4, 4, &factor, bytes, CUDA_R_8I, 4, bytes + 16, CUDA_R_8I, 4, &factor, wide, CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, any), wide, 6);
  show("unequal types", cublasGemmEx(h, N, N, 2, 2, 2, &two, a, CUDA_R_16F, 2, f, CUDA_R_32F, 2, &two, f, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, any), f, 1);
  show("half axpy", cublasAxpyEx(h, 4, &two, CUDA_R_32F, a, CUDA_R_16F, 1, b, CUDA_R_16F, 1, CUDA_R_32F), b, 4);

  // Summed in half, this would stop growing at 2048.
  __half *ones = onDevice(std::vector<__half>(6000, one));
  cublasDotEx(h, 6000, ones, CUDA_R_16F, 1, ones, CUDA_R_16F, 1, &dot, CUDA_R_16F, CUDA_R_32F);
  printf("half dot %g\n", __half2float(dot));
}

void refusals(cublasHandle_t h) {
  float *a = pattern<float>(2);
  printf("no handle: %d\n", (int)cublasSscal(nullptr, 1, &two, a, 1));
  printf("short leading dimension: %d\n", (int)cublasSgemm(h, N, N, 3, 3, 3, &two, a, 2, a, 3, &two, a, 3));
  printf("negative size: %d\n", (int)cublasSgemv(h, N, -1, 3, &two, a, 2, a, 1, &two, a, 1));
  printf("no step: %d\n", (int)cublasSetVector(2, sizeof(float), &two, 0, a, 1));
  printf("last error: %d\n", (int)cudaGetLastError());
  for (int code : {0, 1, 3, 7, 8, 11, 13, 14, 15, 16})
    printf("%s: %s\n", cublasGetStatusName((cublasStatus_t)code), cublasGetStatusString((cublasStatus_t)code));
  cublasMath_t mode;
  cublasSetMathMode(h, CUBLAS_TF32_TENSOR_OP_MATH), cublasGetMathMode(h, &mode);
  printf("math mode: %d\n", (int)mode);
  cublasSetMathMode(h, CUBLAS_DEFAULT_MATH);
}

__global__ void point(float **matrices, float *first, int step) { matrices[threadIdx.x] = first + threadIdx.x * step; }

void graphs(cublasHandle_t h) {
  float *a = pattern<float>(2), *c = pattern<float>(3), **as = onDevice<float *>({0, 0}), **cs = onDevice<float *>({c, c + 4});
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cublasSetStream(h, stream);
  const auto capture = [&](float factor) {
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    point<<<1, 2, 0, stream>>>(as, a, 4);
    cublasSgemmBatched(h, N, N, 2, 2, 2, &factor, as, 2, as, 2, &two, cs, 2, 2);
    cublasSaxpy(h, 8, &factor, a, 1, c, 1);
    cudaStreamEndCapture(stream, &graph);
    return graph;
  };
  cudaGraph_t first = capture(2), second = capture(-3), clone;
  cudaGraphClone(&clone, first);
  cudaGraphDestroy(first);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, clone);
  cudaGraphLaunch(exec, stream);
  show("clone", CUBLAS_STATUS_SUCCESS, c, 8);
  cudaGraphExecUpdateResultInfo info;
  printf("update: %d\n", (int)cudaGraphExecUpdate(exec, second, &info));
  cudaGraphLaunch(exec, stream), cudaGraphLaunch(exec, stream);
  show("updated", CUBLAS_STATUS_SUCCESS, c, 8);

  float result = -1;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  printf("host result in a capture: %d\n", (int)cublasSdot(h, 4, a, 1, a, 1, &result));
  printf("end capture: %d, result %g\n", (int)cudaStreamEndCapture(stream, &first), result);
}

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  for (auto part : {vectors, matrices, mixedTypes, refusals, graphs}) part(handle);
  cublasDestroy(handle);
}
