// nvcc: -lcublas
// Where libcu++'s types differ from the standard library's, and the limit of matinv.
#include <cstdio>

#include <cublas_v2.h>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

template <class T> __global__ void limits_of(float *out) {
  using limits = cuda::std::numeric_limits<T>;
  const T values[] = {limits::min(), limits::max(), limits::lowest(), limits::epsilon(), limits::round_error(), limits::infinity(), limits::quiet_NaN(), limits::denorm_min()};
  for (int i = 0; i < 8; i++) out[i] = values[i];
}

template <class T> void show_limits(float *device) {
  using limits = cuda::std::numeric_limits<T>;
  float host[8];
  limits_of<T><<<1, 1>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (float it : host) printf("%g ", it);
  printf("| %d %d %d %d %d %d %d %d %d\n", limits::is_specialized, limits::is_signed, limits::digits, limits::digits10, limits::max_digits10,
         limits::min_exponent, limits::max_exponent, limits::min_exponent10, limits::max_exponent10);
}

template <class T> void show_range() {
  using limits = cuda::std::numeric_limits<T>;
  printf("%g %g %g %g\n", float(limits::min()), float(limits::max()), float(limits::lowest()), float(limits::denorm_min()));
}

int main() {
  float *device;
  cudaMalloc(&device, 1 << 16);
  show_limits<__half>(device), show_limits<__nv_bfloat16>(device);
  show_range<__nv_fp8_e4m3>(), show_range<__nv_fp8_e5m2>();
  cublasHandle_t blas;
  cublasCreate(&blas);
  printf("matinv of 33: %d\n", cublasSmatinvBatched(blas, 33, (float **)device, 33, (float **)device, 33, (int *)device, 0));
}
