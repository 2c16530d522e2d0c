// nvcc: -lcublasLt -lcublas
// cuBLASLt's 16-bit types, batches, row order, auxiliary outputs and gradients; batched inverses and least squares.
#include <cmath>
#include <cstdio>
#include <vector>

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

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
template <class T> T *pattern(int count, int period) {
  std::vector<T> host;
  for (int i = 0; i < count; i++) host.push_back(T(float(i * i % period - period / 2) / 2));
  return upload(host);
}
#define SET(kind, target, name, ...) \
  { const auto value = __VA_ARGS__; cublasLt##kind##SetAttribute(target, name, &value, sizeof value); }

constexpr int m = 128, n = 16, k = 16;
cublasLtHandle_t lt;
char *workspace;

template <class T> void product(const char *label, cudaDataType type, cublasLtEpilogue_t epilogue, void *aux = nullptr, int batch = 1, bool byRows = false) {
  cublasLtMatmulDesc_t op;
  cublasLtMatmulDescCreate(&op, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  T *bias = pattern<T>(m, 5), *d = pattern<T>(2 * m * n, 3);
  SET(MatmulDesc, op, CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue)
  if (epilogue != CUBLASLT_EPILOGUE_DEFAULT && epilogue != CUBLASLT_EPILOGUE_DGELU)
    SET(MatmulDesc, op, CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias)
  SET(MatmulDesc, op, CUBLASLT_MATMUL_DESC_TRANSB, epilogue == CUBLASLT_EPILOGUE_BGRADB ? CUBLAS_OP_T : CUBLAS_OP_N)
  if (aux) {
    SET(MatmulDesc, op, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux)
    SET(MatmulDesc, op, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(m))
  }
  cublasLtMatrixLayout_t layouts[3];
  const int shapes[3][2] = {{m, k}, {k, n}, {m, n}};
  for (int i = 0; i < 3; i++) {
    cublasLtMatrixLayoutCreate(layouts + i, type, shapes[i][0], shapes[i][1], shapes[i][byRows]);
    SET(MatrixLayout, layouts[i], CUBLASLT_MATRIX_LAYOUT_ORDER, byRows ? CUBLASLT_ORDER_ROW : CUBLASLT_ORDER_COL)
    SET(MatrixLayout, layouts[i], CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, batch)
    SET(MatrixLayout, layouts[i], CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t(shapes[i][0] * shapes[i][1]))
  }
  const float alpha = 0.5f, beta = 2;
  const int status = cublasLtMatmul(lt, op, &alpha, pattern<T>(2 * m * k, 7), layouts[0], pattern<T>(2 * k * n, 11), layouts[1], &beta,
                                    aux ? pattern<T>(2 * m * n, 13) : d, layouts[2], d, layouts[2], nullptr, workspace, 1 << 24, 0);
  show(label, status, d + batch * m * n - 8, 8);
  if (epilogue & (CUBLASLT_EPILOGUE_BGRADA | CUBLASLT_EPILOGUE_BGRADB | 16)) show("  bias gradient", 0, bias, 6);
  cublasLtMatmulDescDestroy(op);
}

int main() {
  cublasLtCreate(&lt);
  workspace = upload(std::vector<char>(1 << 24));
  float *aux = pattern<float>(m * n, 3);
  product<__half>("half", CUDA_R_16F, CUBLASLT_EPILOGUE_RELU_BIAS);
  product<__nv_bfloat16>("bfloat16", CUDA_R_16BF, CUBLASLT_EPILOGUE_BIAS, nullptr, 2);
  product<float>("batch", CUDA_R_32F, CUBLASLT_EPILOGUE_DEFAULT, nullptr, 2);
  product<float>("rows", CUDA_R_32F, CUBLASLT_EPILOGUE_DEFAULT, nullptr, 1, true);
  product<float>("gelu", CUDA_R_32F, CUBLASLT_EPILOGUE_GELU_AUX_BIAS, aux);
  show("  its input", 0, aux, 6);
  product<float>("dgelu", CUDA_R_32F, CUBLASLT_EPILOGUE_DGELU, aux);
  product<float>("relu", CUDA_R_32F, CUBLASLT_EPILOGUE_RELU_AUX_BIAS, aux);
  show("  its mask", 0, (unsigned char *)aux, 20);
  product<float>("drelu", CUDA_R_32F, CUBLASLT_EPILOGUE_DRELU_BGRAD, aux);
  product<float>("of A", CUDA_R_32F, CUBLASLT_EPILOGUE_BGRADA);
  product<float>("of B", CUDA_R_32F, CUBLASLT_EPILOGUE_BGRADB);

  cublasLtMatmulDescOpaque_t op;
  cublasLtMatmulDescInit(&op, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  int value = 0;
  size_t written = 0;
  int status = cublasLtMatmulDescGetAttribute(&op, CUBLASLT_MATMUL_DESC_EPILOGUE, &value, sizeof value, &written);
  printf("default epilogue (%d): %d in %zu bytes,", status, value, written);
  printf(" a short value %d\n", cublasLtMatmulDescSetAttribute(&op, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &value, sizeof value));
  cublasLtMatrixLayoutOpaque_t tall;
  cublasLtMatrixLayoutInit(&tall, CUDA_R_32F, 4, 2, 4);
  const float one = 1;
  printf("shapes that do not fit: %d\n", cublasLtMatmul(lt, &op, &one, aux, &tall, aux, &tall, &one, aux, &tall, aux, &tall, nullptr, nullptr, 0, 0));

  cublasHandle_t h;
  cublasCreate(&h);
  double *a = upload<double>({1, 4, 2, 3, 1, 2, 2, 4}), *inverses = pattern<double>(8, 3);
  double **from = upload<double *>({a, a + 4}), **to = upload<double *>({inverses, inverses + 4});
  int *infos = upload<int>({9, 9}), *pivots = upload<int>({0, 0, 0, 0}), info = 9;
  show("matinv", cublasDmatinvBatched(h, 2, from, 2, to, 2, infos, 2), inverses, 4), show("infos", 0, infos, 2);
  show("no pivots", cublasDgetrfBatched(h, 2, from, 2, nullptr, infos, 2), a, 4), show("infos", 0, infos, 2);
  show("getri", cublasDgetriBatched(h, 2, from, 2, nullptr, to, 2, infos, 2), inverses, 4), show("infos", 0, infos, 2);
  float *system = upload<float>({3, 4, 0, 1, 2, 2}), *side = upload<float>({1, 2, 3}), *qr = upload<float>({3, 4, 0, 1, 2, 2});
  show("least squares", cublasSgelsBatched(h, CUBLAS_OP_N, 3, 2, 1, upload<float *>({system}), 3, upload<float *>({side}), 3, &info, infos, 1), side, 2);
  show("QR", cublasSgeqrfBatched(h, 3, 2, upload<float *>({qr}), 3, upload<float *>({side}), &info, 1), qr, 6);
  status = cublasDgetrsBatched(h, CUBLAS_OP_N, 2, 1, from, 1, pivots, to, 2, &info, 2);
  printf("short columns: %d, info %d\n", status, info);
}
