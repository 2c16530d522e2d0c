// Times cuBLAS, cuFFT and cuSPARSE calls in turn with direct calls of oneMKL, and checks both.
#include "libraries.h"
#include "timing.h"

#include <cublas_v2.h>
#include <cufft.h>
#include <cusparse.h>

#include <cmath>

void require(bool holds, const char *what) {
  if (!holds) {
    std::fprintf(stderr, "the benchmark got a wrong result from %s\n", what);
    std::exit(1);
  }
}

template <class T, class Item> T *onDevice(size_t count, Item item) {
  std::vector<T> items(count);
  for (size_t i = 0; i < count; ++i)
    items[i] = item(i);
  T *copy = nullptr;
  require(!cudaMalloc(&copy, count * sizeof(T)), "cudaMalloc");
  cudaMemcpy(copy, items.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  return copy;
}

float *unset(size_t count) {
  return onDevice<float>(count, [](size_t) { return NAN; });
}

/// Both calls write the `count` items of `result`, which must be within `tolerance` of `expected`.
template <class Migrated, class Expected>
void compare(const char *name, Call direct, Migrated migrated, float *result, size_t count,
             double tolerance, Expected expected) {
  const Call awaited = [&] { require(!migrated() && !cudaDeviceSynchronize(), name); };
  std::vector<float> found(count);
  for (const Call &call : {direct, awaited}) {
    cudaMemset(result, 0xff, count * sizeof(float));
    cudaDeviceSynchronize();
    call();
    cudaMemcpy(found.data(), result, count * sizeof(float), cudaMemcpyDeviceToHost);
    for (size_t i = 0; i < count; ++i)
      require(std::abs(found[i] - expected(i)) <= tolerance, name);
  }
  const auto times =
      medians({[&] { return timeOf(direct); }, [&] { return timeOf(awaited); }}, 6e6);
  std::printf("%-5s oneMKL %8.2f ms, migrated %8.2f ms, ratio %.2f\n", name, times[0] / 1e3,
              times[1] / 1e3, times[1] / times[0]);
}

const float one = 1, zero = 0;

void gemm(int n) {
  float *a = onDevice<float>(n * n, [=](size_t i) { return i % n % 7; }),
        *b = onDevice<float>(n * n, [=](size_t i) { return i / n % 5; }), *c = unset(n * n);
  cublasHandle_t handle;
  cublasCreate(&handle);
  compare(
      "gemm", directGemm(n, a, b, c),
      [&] {
        return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, b, n, &zero, c,
                           n);
      },
      c, n * n, 0, [=](size_t i) { return double(i % n % 7 * (i / n % 5) * n); });
  cublasDestroy(handle);
}

/// The spectrum of an impulse in the second column turns once along each row.
void fft(int n) {
  float *signal = onDevice<float>(2 * n * n, [](size_t i) { return i == 2; }),
        *spectrum = unset(2 * n * n);
  cufftHandle plan;
  cufftPlan2d(&plan, n, n, CUFFT_C2C);
  compare(
      "fft", directFft(n, signal, spectrum),
      [&] {
        return cufftExecC2C(plan, (cufftComplex *)signal, (cufftComplex *)spectrum, CUFFT_FORWARD);
      },
      spectrum, 2 * n * n, 1e-5,
      [=](size_t i) {
        const double angle = -2 * M_PI * (i / 2 % n) / n;
        return i % 2 ? std::sin(angle) : std::cos(angle);
      });
  cufftDestroy(plan);
}

void spmv(int rows, int inRow) {
  const auto column = [=](size_t i) { return i % inRow * (rows / inRow) + i / inRow / inRow; };
  const Csr a{rows, rows * inRow, onDevice<int>(rows + 1, [=](size_t i) { return i * inRow; }),
              onDevice<int>(rows * inRow, column),
              onDevice<float>(rows * inRow, [](size_t i) { return i % 3; })};
  float *x = onDevice<float>(rows, [](size_t i) { return i % 11; }), *y = unset(rows);
  cusparseHandle_t handle;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t from, to;
  cusparseCreate(&handle);
  cusparseCreateCsr(&matrix, rows, rows, a.count, a.offsets, a.columns, a.values,
                    CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&from, rows, x, CUDA_R_32F);
  cusparseCreateDnVec(&to, rows, y, CUDA_R_32F);
  const auto op = CUSPARSE_OPERATION_NON_TRANSPOSE;
  size_t bytes = 0;
  cusparseSpMV_bufferSize(handle, op, &one, matrix, from, &zero, to, CUDA_R_32F,
                          CUSPARSE_SPMV_ALG_DEFAULT, &bytes);
  void *buffer = unset(bytes);
  compare(
      "spmv", directSpmv(a, x, y),
      [&] {
        return cusparseSpMV(handle, op, &one, matrix, from, &zero, to, CUDA_R_32F,
                            CUSPARSE_SPMV_ALG_DEFAULT, buffer);
      },
      y, rows, 0,
      [=](size_t row) {
        double sum = 0;
        for (size_t i = row * inRow; i < (row + 1) * inRow; ++i)
          sum += i % 3 * (column(i) % 11);
        return sum;
      });
  cusparseDestroySpMat(matrix), cusparseDestroyDnVec(from), cusparseDestroyDnVec(to);
  cusparseDestroy(handle);
}

int main() {
  gemm(2048);
  fft(2048);
  spmv(1 << 20, 16);
}
