// nvcc: -rdc=true -lcufft_static -lculibos
// Load and store callbacks: their offsets, types and data, in place, replayed, and cleared.
#include <cmath>
#include <cstdio>
#include <vector>

#include <cufftXt.h>

template <class T> T *ramp(int count) {
  std::vector<T> host(count);
  for (int i = 0; i < count; i++) host[i] = i * i % 7 - 2;
  T *device;
  cudaMalloc(&device, count * sizeof(T));
  cudaMemcpy(device, host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}
template <class T> void show(const char *label, int status, const T *device, int count) {
  std::vector<T> host(count);
  cudaDeviceSynchronize();
  cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  printf("%s (%d):", label, status);
  for (T value : host) printf(" %g", std::round((double)value * 100) / 100 + 0.0);
  printf("\n");
}

__device__ float bias = 0.5f;

__device__ cufftReal widen(void *in, size_t at, void *window, void *) {
  return ((signed char *)in)[at] * ((float *)window)[at % 8] + bias;
}
__device__ void power(void *out, size_t at, cufftComplex bin, void *, void *) { ((float *)out)[at] = bin.x * bin.x + bin.y * bin.y; }
__device__ cufftComplex tilt(void *in, size_t at, void *, void *) {
  const cufftComplex it = ((cufftComplex *)in)[at];
  return {it.x + at, it.y};
}
__device__ cufftDoubleReal lift(void *in, size_t at, void *, void *) { return ((double *)in)[at] + at; }
__device__ void shrink(void *out, size_t at, cufftDoubleReal sample, void *, void *) { ((double *)out)[at] = sample / 8 + at; }

__device__ cufftCallbackLoadR widen_address = widen;
__device__ cufftCallbackStoreC power_address = power;
__device__ cufftCallbackLoadC tilt_address = tilt;
__device__ cufftCallbackLoadD lift_address = lift;
__device__ cufftCallbackStoreD shrink_address = shrink;

#define SET(plan, name, type, data)                                     \
  [&] {                                                                 \
    void *address;                                                      \
    cudaMemcpyFromSymbol(&address, name##_address, sizeof address);     \
    return cufftXtSetCallback(plan, &address, type, (void **)(data));   \
  }()

int main() {
  cufftHandle plan;
  size_t bytes;
  float *window = ramp<float>(8), *out = ramp<float>(64);
  signed char *samples = ramp<signed char>(64);
  cufftCreate(&plan);
  cufftMakePlan1d(plan, 8, CUFFT_R2C, 2, &bytes);
  printf("set: %d", SET(plan, widen, CUFFT_CB_LD_REAL, &window));
  printf(" %d\n", SET(plan, power, CUFFT_CB_ST_COMPLEX, nullptr));
  show("powers", cufftExecR2C(plan, (cufftReal *)samples, (cufftComplex *)out), out, 10);
  cufftDestroy(plan);

  int length = 4;
  float *in = ramp<float>(64);
  cufftPlanMany(&plan, 1, &length, &length, 2, 9, &length, 1, 5, CUFFT_C2C, 2);
  SET(plan, tilt, CUFFT_CB_LD_COMPLEX, nullptr);
  out = ramp<float>(64);
  show("strided", cufftExecC2C(plan, (cufftComplex *)in, (cufftComplex *)out, CUFFT_INVERSE), out, 20);
  printf("cleared: %d\n", cufftXtClearCallback(plan, CUFFT_CB_LD_COMPLEX));
  show("plain", cufftExecC2C(plan, (cufftComplex *)in, (cufftComplex *)out, CUFFT_INVERSE), out, 20);
  cufftDestroy(plan);

  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamCreate(&stream);
  cufftPlan2d(&plan, 2, 4, CUFFT_C2C), cufftSetStream(plan, stream);
  SET(plan, tilt, CUFFT_CB_LD_COMPLEX, nullptr);
  printf("shared size: %d\n", cufftXtSetCallbackSharedSize(plan, CUFFT_CB_LD_COMPLEX, 64));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  const int status = cufftExecC2C(plan, (cufftComplex *)in, (cufftComplex *)in, CUFFT_FORWARD);
  if (!cudaStreamEndCapture(stream, &graph) && !cudaGraphInstantiate(&exec, graph, 0))
    cudaGraphLaunch(exec, stream), cudaGraphLaunch(exec, stream);
  show("two replays in place", status, in, 16);
  cufftDestroy(plan);

  double *both = ramp<double>(12), *apart = ramp<double>(8);
  cufftPlan1d(&plan, 4, CUFFT_D2Z, 2);
  SET(plan, lift, CUFFT_CB_LD_REAL_DOUBLE, nullptr);
  show("padded rows", cufftExecD2Z(plan, both, (cufftDoubleComplex *)both), both, 12);
  cufftDestroy(plan);
  cufftPlan1d(&plan, 4, CUFFT_Z2D, 2);
  SET(plan, shrink, CUFFT_CB_ST_REAL_DOUBLE, nullptr);
  show("back", cufftExecZ2D(plan, (cufftDoubleComplex *)both, apart), apart, 8);
  cufftDestroy(plan);
}
