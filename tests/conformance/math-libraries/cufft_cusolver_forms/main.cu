// nvcc: -lcufft -lcusolver
// cuFFT's real, double, strided and in-place layouts, cuSOLVER's QR, SVD, complex and 64-bit forms, and bad arguments.
#include <cmath>
#include <cstdio>
#include <vector>

#include <cufftXt.h>
#include <cusolverDn.h>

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
template <class T> T *ramp(int count) {
  std::vector<T> host(count);
  for (int i = 0; i < count; i++) host[i] = i * i % 7 - 2;
  return upload(host);
}

void transforms() {
  cufftHandle p, q;
  size_t bytes;
  double *d = ramp<double>(64), *e = ramp<double>(64);
  cufftPlan2d(&p, 3, 4, CUFFT_D2Z), cufftPlan2d(&q, 3, 4, CUFFT_Z2D);
  show("2D real", cufftExecD2Z(p, d, (cufftDoubleComplex *)e), e, 18);
  show("in place", cufftExecD2Z(p, d, (cufftDoubleComplex *)d), d, 18);
  show("and back", cufftExecZ2D(q, (cufftDoubleComplex *)d, d), d, 4);
  float *f = ramp<float>(64), *g = ramp<float>(64);
  cufftComplex *cf = (cufftComplex *)f, *cg = (cufftComplex *)g;
  cufftCreate(&p), cufftSetAutoAllocation(p, 0), cufftMakePlan3d(p, 2, 2, 3, CUFFT_C2C, &bytes);
  cufftSetWorkArea(p, upload(std::vector<char>(bytes + 1)));
  show("3D inverse", cufftExecC2C(p, cf, cg, CUFFT_INVERSE), g, 24);
  cufftPlan1d(&q, 4, CUFFT_C2R, 2);
  show("imaginary ends", cufftExecC2R(q, (cufftComplex *)ramp<float>(12), g), g, 8);
  int n[] = {2, 3}, storage[] = {2, 4};
  cufftPlanMany(&q, 2, n, storage, 2, 1, n, 1, 6, CUFFT_C2C, 2);
  show("embedded", cufftExecC2C(q, cf, cg, CUFFT_INVERSE), g, 24);
  cufftPlanMany(&q, 1, n + 1, nullptr, 2, 7, n + 1, 2, 8, CUFFT_C2C, 2);
  show("one layout", cufftExecC2C(q, cf, cg, CUFFT_FORWARD), g, 14);
  long long length = 5;
  cufftCreate(&q), cufftXtMakePlanMany(q, 1, &length, nullptr, 1, 1, CUDA_R_32F, nullptr, 1, 1, CUDA_C_32F, 2, &bytes, CUDA_C_32F);
  show("typed, odd, in place", cufftXtExec(q, f, f, CUFFT_FORWARD), f, 12);

  printf("no direction %d,", cufftExecC2C(p, cf, cg, 0));
  printf(" no batch %d,", cufftPlan1d(&q, 4, CUFFT_C2C, 0));
  printf(" destroyed %d\n", cufftDestroy(p));
}

void factorizations() {
  cusolverDnHandle_t h;
  cusolverDnCreate(&h);
  const int lwork = 1 << 22;
  double *work = upload(std::vector<double>(2 * lwork));
  int *info = upload<int>({99});
  const auto lower = CUBLAS_FILL_MODE_LOWER;
  const std::vector<float> tall = {3, 4, 0, 1, 2, 2};
  float *a = upload(tall), *tau = ramp<float>(3), *b = upload<float>({1, 2, 3}), *w = (float *)work;
  show("QR", cusolverDnSgeqrf(h, 3, 2, a, 3, tau, w, lwork, info), a, 6);
  show("Q' b", cusolverDnSormqr(h, CUBLAS_SIDE_LEFT, CUBLAS_OP_T, 3, 1, 2, a, 3, tau, b, 3, w, lwork, info), b, 3);
  show("Q", cusolverDnSorgqr(h, 3, 2, 2, a, 3, tau, w, lwork, info), a, 6);
  show("singular values", cusolverDnSgesvd(h, 'A', 'S', 3, 2, upload(tall), 3, b, ramp<float>(9), 3, ramp<float>(4), 2, w, lwork, nullptr, info), b, 2);
  a = upload<float>({1, 4, 2, 3}), b = upload<float>({9, 8});
  show("no pivots", cusolverDnSgetrf(h, 2, 2, a, 2, w, nullptr, info), a, 4);
  show("transposed", cusolverDnSgetrs(h, CUBLAS_OP_T, 2, 1, a, 2, nullptr, b, 2, info), b, 2);
  show("a zero pivot", cusolverDnSgetrf(h, 2, 2, upload<float>({1, 2, 2, 4}), 2, w, nullptr, info), info, 1);
  double *values = ramp<double>(2), *z = upload<double>({4, 0, 2, 2, 0, 0, 6, 0});
  show("Hermitian", cusolverDnZheevd(h, CUSOLVER_EIG_MODE_NOVECTOR, lower, 2, (cuDoubleComplex *)upload<double>({4, 0, 2, 2, 0, 0, 6, 0}), 2, values, (cuDoubleComplex *)work, lwork, info), values, 2);
  show("Cholesky", cusolverDnZpotrf(h, lower, 2, (cuDoubleComplex *)z, 2, (cuDoubleComplex *)work, lwork, info), z, 4);
  show("inverse", cusolverDnZpotri(h, lower, 2, (cuDoubleComplex *)z, 2, (cuDoubleComplex *)work, lwork, info), z, 4);
  show("pencil", cusolverDnDsygvd(h, CUSOLVER_EIG_TYPE_1, CUSOLVER_EIG_MODE_VECTOR, lower, 2, upload<double>({2, 1, 1, 3}), 2, upload<double>({2, 0, 0, 1}), 2, values, work, lwork, info), values, 2);

  cusolverDnParams_t options;
  cusolverDnCreateParams(&options);
  size_t onDevice, onHost;
  int64_t *pivots = upload<int64_t>({0, 0});
  z = upload<double>({1, 4, 2, 3}), values = upload<double>({5, 10});
  cusolverDnXgetrf_bufferSize(h, options, 2, 2, CUDA_R_64F, z, 2, CUDA_R_64F, &onDevice, &onHost);
  std::vector<char> host(onHost);
  show("wide pivots", cusolverDnXgetrf(h, options, 2, 2, CUDA_R_64F, z, 2, pivots, CUDA_R_64F, work, onDevice, host.data(), onHost, info), pivots, 2);
  show("solution", cusolverDnXgetrs(h, options, CUBLAS_OP_N, 2, 1, CUDA_R_64F, z, 2, pivots, CUDA_R_64F, values, 2, info), values, 2);

  show("short columns", cusolverDnSgetrf(h, 2, 2, a, 1, w, nullptr, info), info, 1);
  show("a negative order", cusolverDnSpotrf(h, lower, -1, a, 2, w, lwork, info), info, 1);
  show("nothing", cusolverDnSpotrf(h, lower, 0, a, 2, w, lwork, info), info, 1);
  show("a wide SVD", cusolverDnSgesvd(h, 'N', 'N', 2, 3, upload(tall), 2, b, nullptr, 2, nullptr, 3, w, lwork, nullptr, info), info, 1);
  cusolverDnDestroy(h);
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  factorizations(), transforms();
}
