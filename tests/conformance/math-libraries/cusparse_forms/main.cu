// nvcc: -lcusparse
// cuSPARSE in each format, base, order and transpose; complex values; conversions, sorting and bad arguments.
#include <cmath>
#include <cstdio>
#include <vector>

#include <cusparse.h>

template <class T> T *upload(std::vector<T> host) {
  T *device;
  cudaMalloc(&device, host.size() * sizeof(T));
  cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}
template <class T> void show(const char *label, int status, const T *device, int count) {
  std::vector<T> host(count);
  cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  printf("%s (%d):", label, status);
  for (T value : host) printf(" %g", std::round((double)value * 100) / 100 + 0.0);
  printf("\n");
}

const auto I32 = CUSPARSE_INDEX_32I, I64 = CUSPARSE_INDEX_64I;
const auto ZERO = CUSPARSE_INDEX_BASE_ZERO, ONE = CUSPARSE_INDEX_BASE_ONE;
const auto PLAIN = CUSPARSE_OPERATION_NON_TRANSPOSE, FLIPPED = CUSPARSE_OPERATION_TRANSPOSE;
const auto F = CUDA_R_32F;

int main() {
  cusparseHandle_t h;
  cusparseCreate(&h);
  char *buffer = upload(std::vector<char>(1 << 24)), *second = upload(std::vector<char>(1 << 24));
  size_t bytes;
  const float two = 2, zero = 0, one = 1;
  // 2 0 1 / 3 4 0 / 0 5 8
  cusparseSpMatDescr_t forms[3];
  float *values = upload<float>({2, 1, 3, 4, 5, 8});
  int *offsets = upload<int>({0, 2, 4, 6}), *columns = upload<int>({0, 2, 0, 1, 1, 2});
  cusparseCreateCsr(forms, 3, 3, 6, offsets, columns, values, I32, I32, ZERO, F);
  cusparseCreateCsc(forms + 1, 3, 3, 6, upload<long>({1, 3, 5, 7}), upload<long>({1, 2, 2, 3, 1, 3}), upload<float>({2, 3, 4, 5, 1, 8}), I64, I64, ONE, F);
  cusparseCreateCoo(forms + 2, 3, 3, 6, upload<int>({1, 1, 2, 2, 3, 3}), upload<int>({1, 3, 1, 2, 2, 3}), values, I32, ONE, F);
  float *in = upload<float>({1, 2, 3, 4, 5, 6}), *out = upload(std::vector<float>(9));
  cusparseDnVecDescr_t x, y, longer;
  cusparseCreateDnVec(&x, 3, in, F), cusparseCreateDnVec(&y, 3, out, F), cusparseCreateDnVec(&longer, 4, out, F);
  cusparseDnMatDescr_t tall, wide, result, square;
  cusparseCreateDnMat(&tall, 3, 2, 2, in, F, CUSPARSE_ORDER_ROW), cusparseCreateDnMat(&wide, 2, 3, 3, in, F, CUSPARSE_ORDER_ROW);
  cusparseCreateDnMat(&result, 3, 2, 3, out, F, CUSPARSE_ORDER_COL), cusparseCreateDnMat(&square, 3, 3, 3, out, F, CUSPARSE_ORDER_ROW);

  for (auto a : forms) {
    for (auto op : {PLAIN, FLIPPED}) {
      cudaMemset(out, 0xff, 9 * sizeof(float));
      show("SpMV over NaN", cusparseSpMV(h, op, &two, a, x, &zero, y, F, CUSPARSE_SPMV_ALG_DEFAULT, buffer), out, 3);
      show("SpMM over NaN", cusparseSpMM(h, op, PLAIN, &two, a, tall, &zero, result, F, CUSPARSE_SPMM_ALG_DEFAULT, buffer), out, 6);
      show("SpMM, added", cusparseSpMM(h, op, FLIPPED, &one, a, wide, &two, result, F, CUSPARSE_SPMM_ALG_DEFAULT, buffer), out, 6);
    }
    show("dense", cusparseSparseToDense(h, a, square, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer), out, 9);
  }
  cusparseSpMatDescr_t a = forms[0], packed, product;
  int *newOffsets = upload(std::vector<int>(4)), *newIndices = upload(std::vector<int>(9));
  float *newValues = upload(std::vector<float>(9));
  cusparseCreateCsr(&packed, 3, 3, 0, newOffsets, nullptr, nullptr, I32, I32, ONE, F);
  cusparseDenseToSparse_analysis(h, square, packed, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer);
  int64_t rows, count;
  cusparseSpMatGetSize(packed, &rows, &rows, &count);
  cusparseCsrSetPointers(packed, newOffsets, newIndices, newValues);
  show("packed", cusparseDenseToSparse_convert(h, square, packed, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer), newValues, count);
  show("offsets", 0, newOffsets, 4), show("indices", 0, newIndices, count);
  show("SDDMM", cusparseSDDMM(h, PLAIN, PLAIN, &two, tall, wide, &one, packed, F, CUSPARSE_SDDMM_ALG_DEFAULT, buffer), newValues, 6);

  cusparseSpGEMMDescr_t plan;
  cusparseSpGEMM_createDescr(&plan);
  cusparseCreateCsr(&product, 3, 3, 0, newOffsets, nullptr, nullptr, I32, I32, ZERO, F);
  for (char *it : {(char *)nullptr, buffer}) cusparseSpGEMM_workEstimation(h, PLAIN, PLAIN, &two, a, a, &zero, product, F, CUSPARSE_SPGEMM_DEFAULT, plan, &bytes, it);
  for (char *it : {(char *)nullptr, second}) cusparseSpGEMM_compute(h, PLAIN, PLAIN, &two, a, a, &zero, product, F, CUSPARSE_SPGEMM_DEFAULT, plan, &bytes, it);
  cusparseSpMatGetSize(product, &rows, &rows, &count);
  cusparseCsrSetPointers(product, newOffsets, newIndices, newValues);
  show("SpGEMM", cusparseSpGEMM_copy(h, PLAIN, PLAIN, &two, a, a, &zero, product, F, CUSPARSE_SPGEMM_DEFAULT, plan), newValues, count);
  show("indices", 0, newIndices, count);
  cusparseSpGEMM_destroyDescr(plan);

  for (int option = 0; option < 4; option++) {
    int fill = option & 1, diagonal = option == 3;
    const auto op = option & 2 ? FLIPPED : PLAIN;
    cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill);
    cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal);
    cusparseSpSMDescr_t solver;
    cusparseSpSM_createDescr(&solver);
    cusparseSpSM_bufferSize(h, op, PLAIN, &two, a, tall, result, F, CUSPARSE_SPSM_ALG_DEFAULT, solver, &bytes);
    cusparseSpSM_analysis(h, op, PLAIN, &two, a, tall, result, F, CUSPARSE_SPSM_ALG_DEFAULT, solver, buffer);
    show("SpSM", cusparseSpSM_solve(h, op, PLAIN, &two, a, tall, result, F, CUSPARSE_SPSM_ALG_DEFAULT, solver), out, 6);
    cusparseSpSM_destroyDescr(solver);
  }

  cusparseSpMatDescr_t z;
  cusparseDnVecDescr_t zx, zy;
  double *zOut = upload(std::vector<double>(6)), *factors = upload<double>({0, 1, 0, 0});
  cusparseCreateCsr(&z, 3, 3, 6, offsets, columns, upload<double>({1, 1, 2, 0, 0, 3, 1, -1, 2, 2, 0, 1}), I32, I32, ZERO, CUDA_C_64F);
  cusparseCreateDnVec(&zx, 3, upload<double>({1, 2, 3, 4, 5, 6}), CUDA_C_64F), cusparseCreateDnVec(&zy, 3, zOut, CUDA_C_64F);
  cusparseSetPointerMode(h, CUSPARSE_POINTER_MODE_DEVICE);
  for (auto op : {FLIPPED, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE})
    show("complex", cusparseSpMV(h, op, factors, z, zx, factors + 2, zy, CUDA_C_64F, CUSPARSE_SPMV_ALG_DEFAULT, buffer), zOut, 6);
  cusparseSetPointerMode(h, CUSPARSE_POINTER_MODE_HOST);

  cusparseSpVecDescr_t few;
  cusparseCreateSpVec(&few, 3, 2, upload<int>({3, 1}), newValues, I32, ONE, F);
  show("gather", cusparseGather(h, x, few), newValues, 2);
  cudaMemset(out, 0, 9 * sizeof(float));
  show("scatter", cusparseScatter(h, few, y), out, 3);
  show("axpby", cusparseAxpby(h, &one, few, &two, y), out, 3);

  cusparseMatDescr_t options;
  cusparseCreateMatDescr(&options);
  int *order = upload(std::vector<int>(6)), *mixed = upload<int>({2, 0, 1, 0, 2, 1}), *someRows = upload<int>({2, 0, 2, 1, 0, 1});
  cusparseCreateIdentityPermutation(h, 6, order);
  show("csrsort", cusparseXcsrsort(h, 3, 3, 6, options, offsets, mixed, order, buffer), order, 6);
  show("coosort", cusparseXcoosortByRow(h, 3, 3, 6, someRows, mixed, order, buffer), order, 6);
  show("columns", 0, mixed, 6);
  show("csr2coo", cusparseXcsr2coo(h, offsets, 6, 3, someRows, ZERO), someRows, 6);
  int total = 0;
  show("nnz", cusparseSnnz(h, CUSPARSE_DIRECTION_ROW, 2, 2, options, upload<float>({1, -0.0f, 2, 3}), 2, order, &total), order, 2);

  printf("total %d; no handle %d,", total, cusparseSpMV(nullptr, PLAIN, &two, a, x, &zero, y, F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  printf(" a longer result %d,", cusparseSpMV(h, PLAIN, &two, a, x, &zero, longer, F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  printf(" mixed types %d,", cusparseSpMV(h, PLAIN, &two, a, x, &zero, zy, F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  printf(" negative rows %d,", cusparseCreateCsr(&z, -1, 3, 6, offsets, columns, values, I32, I32, ZERO, F));
  printf(" short rows %d\n", cusparseCreateDnMat(&tall, 3, 2, 1, in, F, CUSPARSE_ORDER_ROW));
  for (int i = 0; i < 13; i++) printf("%s: %s\n", cusparseGetErrorName((cusparseStatus_t)i), cusparseGetErrorString((cusparseStatus_t)i));
  cusparseDestroy(h);
}
