// nvcc: -lcublasLt -lcublas
// Products of 8-bit floats, with their scales and maxima; and geam's zero factors on the device.
#include <cmath>
#include <cstdio>
#include <vector>

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

template <class T> T *upload(std::vector<T> host) {
  T *device;
  cudaMalloc(&device, host.size() * sizeof(T));
  cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}
template <class T> T *ramp(int count, int period) {
  std::vector<T> host;
  for (int i = 0; i < count; i++) host.push_back(T((i * i / 3 % period - period / 2) / 2.f));
  return upload(host);
}
template <class T> void show(const T *device, int count, int step) {
  std::vector<T> host(count);
  cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  for (int i = 0; i < count; i += step) printf(" %g", float(host[i]) + 0.0);
}
float *scalar(float value) { return upload<float>({value}); }

cublasLtHandle_t handle;
constexpr int m = 32, n = 16, k = 48;
enum { scales_inputs = 1, scales_c = 2, scales_d = 4, finds_most = 8, adds_bias = 16 };

template <class A, class B, class C, class D>
void product(const char *name, cudaDataType a, cudaDataType b, cudaDataType c, cudaDataType d, int options) {
  cublasLtMatmulDesc_t op;
  cublasLtMatmulDescCreate(&op, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  const auto set = [&](cublasLtMatmulDescAttributes_t which, auto value) { cublasLtMatmulDescSetAttribute(op, which, &value, sizeof value); };
  float *most = scalar(1e6f);
  set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  if (options & scales_inputs) set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scalar(2)), set(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, scalar(.25f));
  if (options & scales_c) set(CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, scalar(4));
  if (options & scales_d) set(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, scalar(16));
  if (options & finds_most) set(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, most);
  if (options & adds_bias) set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_RELU_BIAS), set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, sizeof(C) == 4 ? (void *)ramp<__nv_bfloat16>(m, 11) : ramp<C>(m, 11));
  cublasLtMatrixLayout_t of[4];
  cublasLtMatrixLayoutCreate(of, a, k, m, k), cublasLtMatrixLayoutCreate(of + 1, b, k, n, k);
  cublasLtMatrixLayoutCreate(of + 2, c, m, n, m), cublasLtMatrixLayoutCreate(of + 3, d, m, n, m);
  const float alpha = 2, beta = .5f;
  D *result = ramp<D>(m * n, 3);
  const int status = cublasLtMatmul(handle, op, &alpha, ramp<A>(m * k, 7), of[0], ramp<B>(k * n, 5), of[1], &beta, ramp<C>(m * n, 9), of[2], result, of[3],
                                    nullptr, upload(std::vector<char>(1 << 22)), 1 << 22, 0);
  printf("%s (%d):", name, status);
  if (!status) show(result, m * n, 37), printf(", most"), show(most, 1, 1);
  printf("\n");
}

void sums() {
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  float *unset = upload(std::vector<float>(6, NAN)), *set = ramp<float>(6, 7);
  for (int which = 0; which < 4; which++) {
    float *sum = upload(std::vector<float>(6, NAN));
    const int status = cublasSgeam(blas, CUBLAS_OP_T, CUBLAS_OP_N, 2, 3, scalar(which & 1), which & 1 ? set : unset, 3, scalar(which & 2), which & 2 ? set : unset, 2, sum, 2);
    printf("geam %d (%d):", which, status), show(sum, 6, 1), printf("\n");
  }
}

int main() {
  using e4 = __nv_fp8_e4m3;
  using e5 = __nv_fp8_e5m2;
  using bf = __nv_bfloat16;
  const cudaDataType E4 = CUDA_R_8F_E4M3, E5 = CUDA_R_8F_E5M2, BF = CUDA_R_16BF, HALF = CUDA_R_16F, FULL = CUDA_R_32F;
  cublasLtCreate(&handle);
  product<e4, e4, float, float>("plain", E4, E4, FULL, FULL, 0);
  product<e4, e5, __half, __half>("scaled", E4, E5, HALF, HALF, scales_inputs);
  product<e5, e4, bf, bf>("with a bias", E5, E4, BF, BF, scales_inputs | adds_bias);
  product<e4, e4, float, float>("float with a bias", E4, E4, FULL, FULL, adds_bias);
  product<e4, e4, bf, e4>("to 8 bits", E4, E4, BF, E4, scales_inputs | scales_d | finds_most);
  product<e4, e5, __half, e5>("to 8 bits with a bias", E4, E5, HALF, E5, scales_d | finds_most | adds_bias);
  product<e4, e4, bf, e4>("with C's scale", E4, E4, BF, E4, scales_c | finds_most);
  product<e4, e4, bf, bf>("D's scale on 16 bits", E4, E4, BF, BF, scales_d);
  product<e4, e4, bf, bf>("the most of 16 bits", E4, E4, BF, BF, finds_most);
  product<e5, e5, bf, bf>("two of e5m2", E5, E5, BF, BF, 0);
  product<__half, __half, __half, __half>("scaled halves", HALF, HALF, HALF, HALF, scales_inputs);
  sums();
}
