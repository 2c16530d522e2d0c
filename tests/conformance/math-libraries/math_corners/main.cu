// Operands that must not be read, factors that half cannot hold, unsorted matrices, and the
// incomplete LU factorisation. Link with -lcublas -lcusparse.
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <cusparse.h>

#include <cmath>
#include <cstdio>
#include <vector>

template <class T> T *onDevice(std::vector<T> values) {
  T *items;
  cudaMalloc(&items, values.size() * sizeof(T));
  cudaMemcpy(items, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return items;
}
float *unset(int count) { return onDevice(std::vector<float>(count, NAN)); }

template <class T> void show(const char *label, int status, const T *items, int count) {
  std::vector<T> all(count);
  cudaMemcpy(all.data(), items, count * sizeof(T), cudaMemcpyDeviceToHost);
  printf("%s: %d:", label, status);
  for (T it : all) std::isnan(float(it)) ? printf(" nan") : printf(" %.4g", float(it) + 0.0);
  printf("\n");
}

const float zero = 0, one = 1, two = 2;

void dense() {
  cublasHandle_t h;
  cublasCreate(&h);
  const auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;
  float *a = onDevice<float>({1, 2, 3, 4, 5, 6}), *factors = onDevice<float>({0, 2}), *c;
  c = unset(6), show("geam of zeros", cublasSgeam(h, N, N, 2, 3, &zero, unset(6), 2, &zero, unset(6), 2, c, 2), c, 6);
  c = unset(4), show("gemm, alpha 0", cublasSgemm(h, N, N, 2, 2, 2, &zero, unset(4), 2, a, 2, &zero, c, 2), c, 4);
  c = unset(4), show("gemm, k 0", cublasSgemm(h, N, N, 2, 2, 0, &one, a, 2, a, 2, &zero, c, 2), c, 4);
  c = unset(4), show("gemv batch, one matrix", cublasSgemvStridedBatched(h, N, 2, 2, &one, a, 2, 0, a, 1, 2, &zero, c, 1, 2, 2), c, 4);
  c = unset(4), show("gemv batch, interleaved", cublasSgemvStridedBatched(h, N, 2, 2, &one, a, 2, 2, a, 1, 0, &zero, c, 2, 1, 2), c, 4);
  c = unset(6), show("dgmm backwards", cublasSdgmm(h, CUBLAS_SIDE_RIGHT, 2, 3, a, 2, a, -1, c, 2), c, 6);
  c = unset(6), show("dgmm by one item", cublasSdgmm(h, CUBLAS_SIDE_LEFT, 2, 3, a, 2, a + 1, 0, c, 2), c, 6);
  c = unset(3), show("copy of one item", cublasScopy(h, 3, a + 1, 0, c, 1), c, 3);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  c = unset(6), show("geam, beta 0 on the device", cublasSgeam(h, T, N, 3, 2, factors + 1, a, 2, factors, unset(6), 3, c, 3), c, 6);
  c = unset(6), show("geam, alpha 0 on the device", cublasSgeam(h, N, N, 2, 3, factors, unset(6), 2, factors + 1, a, 2, c, 2), c, 6);
  c = unset(1), show("empty dot", cublasSdot(h, 0, a, 1, a, 1, c), c, 1);
  c = unset(1), show("empty norm", cublasSnrm2(h, 0, a, 1, c), c, 1);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);

  const auto halves = [](float value) { return onDevice(std::vector<__half>(4, __half(value))); };
  const auto gemm = [&](const char *label, float alpha, float input, float beta, float before) {
    __half *in = halves(input), *out = halves(before);
    show(label, cublasGemmEx(h, N, N, 2, 2, 2, &alpha, in, CUDA_R_16F, 2, in, CUDA_R_16F, 2, &beta, out, CUDA_R_16F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT), out, 4);
  };
  gemm("half gemm, small alpha", 1e-8f, 1024, 0, NAN);
  gemm("half gemm, large factors", 1e5f, 1.f / 64, 1e5f, 1.f / 1024);
  const float small = 1e-7f, large = 1e5f;
  __half *x = halves(32768);
  show("half scal", cublasScalEx(h, 2, &small, CUDA_R_32F, x, CUDA_R_16F, 2, CUDA_R_32F), x, 4);
  x = halves(1);
  show("half axpy", cublasAxpyEx(h, 4, &large, CUDA_R_32F, halves(1.f / 1024), CUDA_R_16F, 1, x, CUDA_R_16F, 1, CUDA_R_32F), x, 4);
  cublasDestroy(h);
}

void products(cusparseHandle_t h, void *buffer) {
  // Unsorted within its rows, one of which is empty.
  int *offsets = onDevice<int>({0, 2, 2, 5}), *rows = onDevice<int>({0, 0, 2, 2, 2}), *columns = onDevice<int>({2, 0, 1, 2, 0});
  float *values = onDevice<float>({1, 2, 3, 4, 5}), *x = onDevice<float>({1, 10, 100, 2, 20, 200});
  cusparseSpMatDescr_t forms[2];
  cusparseCreateCsr(&forms[0], 3, 3, 5, offsets, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateCoo(&forms[1], 3, 3, 5, rows, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  for (auto a : forms)
    for (auto op : {CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE}) {
      size_t bytes;
      cusparseDnVecDescr_t from, to;
      float *y = unset(3);
      cusparseCreateDnVec(&from, 3, x, CUDA_R_32F), cusparseCreateDnVec(&to, 3, y, CUDA_R_32F);
      cusparseSpMV_bufferSize(h, op, &two, a, from, &zero, to, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &bytes);
      show("SpMV into NaN", cusparseSpMV(h, op, &two, a, from, &zero, to, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer), y, 3);
      for (auto order : {CUSPARSE_ORDER_COL, CUSPARSE_ORDER_ROW}) {
        cusparseDnMatDescr_t b, c;
        const int leading = order == CUSPARSE_ORDER_COL ? 3 : 2;
        y = unset(6);
        cusparseCreateDnMat(&b, 3, 2, leading, x, CUDA_R_32F, order), cusparseCreateDnMat(&c, 3, 2, leading, y, CUDA_R_32F, order);
        show("SpMM into NaN", cusparseSpMM(h, op, CUSPARSE_OPERATION_NON_TRANSPOSE, &two, a, b, &zero, c, CUDA_R_32F, CUSPARSE_SPMM_ALG_DEFAULT, buffer), y, 6);
      }
    }

  for (auto sort : {cusparseXcoosortByRow, cusparseXcoosortByColumn}) {
    int *r = onDevice<int>({2, 0, 2, 0, 1, 2}), *c = onDevice<int>({2, 1, 0, 0, 1, 1}), *order = onDevice<int>({0, 1, 2, 3, 4, 5});
    show("COO sort", sort(h, 3, 3, 6, r, c, order, buffer), order, 6);
  }
}

template <class Real, class Size, class Step>
void factorise(const char *label, cusparseHandle_t h, void *buffer, int base, std::vector<int> offsets,
               std::vector<int> columns, std::vector<Real> given, Size size, Step analyse, Step factor, int shown) {
  for (int &it : offsets) it += base;
  for (int &it : columns) it += base;
  const int m = offsets.size() - 1, count = columns.size();
  int *outer = onDevice(offsets), *inner = onDevice(columns), bytes = 0, position = 99;
  Real *values = onDevice(given);
  cusparseMatDescr_t options;
  csrilu02Info_t info;
  cusparseCreateMatDescr(&options), cusparseCreateCsrilu02Info(&info);
  cusparseSetMatIndexBase(options, cusparseIndexBase_t(base));
  int status = size(h, m, count, options, values, outer, inner, info, &bytes);
  printf("%s: size %d %d", label, status, bytes > 0);
  printf(", analysis %d", (int)analyse(h, m, count, options, values, outer, inner, info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer));
  status = cusparseXcsrilu02_zeroPivot(h, info, &position);
  printf(", pivot %d at %d\n", status, position);
  if (status == 0) {
    show("factors", factor(h, m, count, options, values, outer, inner, info, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer), values, shown);
    status = cusparseXcsrilu02_zeroPivot(h, info, &position);
    printf("pivot %d at %d\n", status, position);
  }
  cusparseDestroyCsrilu02Info(info), cusparseDestroyMatDescr(options);
}

int main() {
  dense();
  cusparseHandle_t h;
  void *buffer;
  cusparseCreate(&h);
  cudaMalloc(&buffer, 1 << 20);
  products(h, buffer);
  using inFloat = cusparseStatus_t (*)(cusparseHandle_t, int, int, cusparseMatDescr_t, float *, const int *, const int *, csrilu02Info_t, cusparseSolvePolicy_t, void *);
  const inFloat analyse = [](auto... all) { return cusparseScsrilu02_analysis(all...); };
  for (int base : {0, 1}) {
    const auto run = [&](const char *label, std::vector<int> offsets, std::vector<int> columns, std::vector<float> values, int shown) {
      factorise(label, h, buffer, base, offsets, columns, values, cusparseScsrilu02_bufferSize, analyse, inFloat(cusparseScsrilu02), shown);
    };
    run("arrow", {0, 3, 5, 7}, {0, 1, 2, 0, 1, 0, 2}, {4, 1, 2, 3, 5, 1, 6}, 7);
    run("tiny", {0, 2, 4}, {0, 1, 0, 1}, {4e-20f, 1e-20f, 2e-20f, 3e-20f}, 4);
    run("no diagonal", {0, 1, 2, 3}, {0, 0, 2}, {1, 2, 3}, 0);
    run("singular", {0, 2, 4, 5}, {0, 1, 0, 1, 2}, {1, 2, 2, 4, 1}, 0);
    run("zero first", {0, 1, 2}, {0, 1}, {0, 1}, 0);
  }
  using inDouble = cusparseStatus_t (*)(cusparseHandle_t, int, int, cusparseMatDescr_t, double *, const int *, const int *, csrilu02Info_t, cusparseSolvePolicy_t, void *);
  factorise<double>("double", h, buffer, 0, {0, 2, 4}, {0, 1, 0, 1}, {3, 1, 2, 5}, cusparseDcsrilu02_bufferSize,
                    inDouble([](auto... all) { return cusparseDcsrilu02_analysis(all...); }), inDouble(cusparseDcsrilu02), 4);
  cusparseDestroy(h);
}
