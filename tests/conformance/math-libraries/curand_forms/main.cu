// nvcc: -lcurand
// cuRAND beyond floats: doubles, vector forms, skipping and MRG32k3a in kernels; calls of mixed kinds,
// the CPU generator, Sobol's first dimensions, Poisson's moments and bad arguments on the host.
#include <cmath>
#include <cstdio>
#include <vector>

#include <curand_kernel.h>

struct Row {
  int count;
  double values[40];
  __device__ void add(double x) { values[count++] = x; }
  template <class Pair> __device__ void add2(Pair v) { add(v.x), add(v.y); }
  template <class Four> __device__ void add4(Four v) { add2(v), add(v.z), add(v.w); }
};

__device__ void nextStream(curandState *s) { skipahead_sequence(3, s); }
__device__ void nextStream(curandStatePhilox4_32_10_t *s) { skipahead_sequence(3, s); }
__device__ void nextStream(curandStateMRG32k3a *s) { skipahead_subsequence(3, s), skipahead_sequence(2, s); }

template <class State> __global__ void scalars(unsigned long long seed, Row *row) {
  State s;
  curand_init(seed, 77, 3, &s);
  row->add(curand(&s)), row->add(curand_uniform(&s)), row->add(curand_uniform_double(&s));
  for (int i = 0; i < 3; i++) row->add(curand_normal_double(&s));
  row->add(curand_normal(&s)), row->add(curand_log_normal(&s, 0.5f, 0.25f));
  row->add(curand_log_normal_double(&s, 0.5, 0.25));
  row->add2(curand_normal2(&s)), row->add2(curand_normal2_double(&s));
  row->add2(curand_log_normal2(&s, 0.5f, 0.25f)), row->add2(curand_log_normal2_double(&s, 0.5, 0.25));
  skipahead(1000003ULL, &s);
  row->add(curand(&s));
  nextStream(&s);
  row->add(curand(&s));
}

__global__ void vectors(unsigned long long offset, Row *row) {
  curandStatePhilox4_32_10_t s;
  curand_init(9, 2, offset, &s);
  row->add4(curand4(&s)), row->add4(curand_uniform4(&s)), row->add4(curand_normal4(&s));
  row->add2(curand_uniform2_double(&s)), row->add4(curand_uniform4_double(&s));
  row->add4(curand_normal4_double(&s)), row->add4(curand_log_normal4(&s, 0.5f, 0.25f));
  row->add(curand(&s));
}

__global__ void quasi(unsigned *directions, unsigned long long *wide, Row *row) {
  curandStateSobol32 s;
  curand_init(directions, 5, &s);
  row->add(curand(&s)), row->add(curand_uniform(&s)), row->add(curand_normal(&s));
  skipahead(100u, &s);
  row->add(curand_uniform_double(&s)), row->add(curand_normal_double(&s));
  curandStateScrambledSobol32 scrambled;
  curand_init(directions, 0x12345678u, 5, &scrambled);
  row->add(curand(&scrambled));
  curandStateSobol64 w;
  curand_init(wide, 5, &w);
  row->add(curand(&w) >> 40), row->add(curand_uniform_double(&w)), row->add(curand_normal_double(&w));
}

__global__ void poissonMean(double lambda, Row *row) {
  curandState s;
  curand_init(1, 0, 0, &s);
  double sum = 0;
  for (int i = 0; i < 20000; i++) sum += curand_poisson(&s, lambda);
  row->add(fabs(sum / 20000 - lambda) < 5 * sqrt(lambda / 20000));
}

void show(const char *label, Row *device) {
  Row row;
  cudaMemcpy(&row, device, sizeof row, cudaMemcpyDeviceToHost);
  cudaMemset(device, 0, sizeof row);
  printf("%s:", label);
  for (int i = 0; i < row.count; i++) printf(row.values[i] > 1000 ? " %.0f" : " %.3f", row.values[i]);
  printf("\n");
}

template <class T> std::vector<T> fetch(void *from, int n) {
  std::vector<T> host(n);
  cudaMemcpy(host.data(), from, n * sizeof(T), cudaMemcpyDefault);
  return host;
}
template <class T> void ends(const char *format, curandStatus_t status, void *from, int n) {
  const auto host = fetch<T>(from, n);
  printf(" | %d", status);
  for (int i : {0, 1, n - 1}) printf(format, host[i]);
}

void mixed(curandRngType_t type, bool onHost, void *out) {
  curandGenerator_t g;
  onHost ? curandCreateGeneratorHost(&g, type) : curandCreateGenerator(&g, type);
  curandSetPseudoRandomGeneratorSeed(g, 42);
  curandSetGeneratorOffset(g, 8);
  printf("type %d, host %d", type, onHost);
  ends<unsigned>(" %u", curandGenerate(g, (unsigned *)out, 5003), out, 5003);
  ends<float>(" %.2f", curandGenerateNormal(g, (float *)out, 9000, 1, 2), out, 9000);
  ends<double>(" %.9f", curandGenerateUniformDouble(g, (double *)out, 4099), out, 4099);
  ends<double>(" %.6f", curandGenerateNormalDouble(g, (double *)out, 10, 1, 2), out, 10);
  ends<float>(" %.2f", curandGenerateLogNormal(g, (float *)out, 6, 0.5f, 0.25f), out, 6);
  ends<double>(" %.6f", curandGenerateLogNormalDouble(g, (double *)out, 6, 0.5, 0.25), out, 6);
  ends<float>(" %.5f", curandGenerateUniform(g, (float *)out, 300001), out, 300001);
  printf("\n");
  curandDestroyGenerator(g);
}

int main() {
  Row *row;
  void *out;
  cudaMalloc(&row, sizeof *row);
  cudaMalloc(&out, 1 << 22);
  cudaMemset(row, 0, sizeof *row);
  printf("sizes: %zu %zu %zu\n", sizeof(curandState), sizeof(curandStatePhilox4_32_10_t), sizeof(curandStateMRG32k3a));
  for (unsigned long long seed : {0ULL, 0xabcdef012345ULL}) {
    scalars<curandState><<<1, 1>>>(seed, row), show("xorwow", row);
    scalars<curandStatePhilox4_32_10_t><<<1, 1>>>(seed, row), show("philox", row);
    scalars<curandStateMRG32k3a><<<1, 1>>>(seed, row), show("mrg32k3a", row);
  }
  for (int offset : {0, 3}) vectors<<<1, 1>>>(offset, row), show("vectors", row);
  for (double lambda : {0.5, 30.0, 5000.0}) poissonMean<<<1, 1>>>(lambda, row), show("poisson", row);

  curandDirectionVectors32_t *narrow;
  curandDirectionVectors64_t *wide;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  unsigned long long *second = (unsigned long long *)out + 64;
  cudaMemcpy(out, narrow[1], sizeof narrow[1], cudaMemcpyHostToDevice);
  cudaMemcpy(second, wide[1], sizeof wide[1], cudaMemcpyHostToDevice);
  quasi<<<1, 1>>>((unsigned *)out, second, row), show("sobol", row);

  std::vector<double> host(1 << 19);
  for (curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A})
    mixed(type, false, out), mixed(type, true, host.data());

  curandGenerator_t g, q;
  curandCreateGenerator(&q, CURAND_RNG_QUASI_SOBOL32);
  curandSetQuasiRandomGeneratorDimensions(q, 2);
  curandSetGeneratorOffset(q, 3);
  printf("sobol");
  ends<unsigned>(" %u", curandGenerate(q, (unsigned *)out, 10), out, 10);
  ends<float>(" %.4f", curandGenerateUniform(q, (float *)out, 10), out, 10);
  ends<float>(" %.3f", curandGenerateNormal(q, (float *)out, 10, 0, 1), out, 10);
  printf("\n");

  curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
  curandGeneratePoisson(g, (unsigned *)out, 50000, 12);
  double sum = 0, squares = 0;
  for (unsigned k : fetch<unsigned>(out, 50000)) sum += k, squares += (k - 12.0) * (k - 12.0);
  printf("poisson: mean %.0f, variance %.0f\n", sum / 50000, squares / 50000);

  curandGenerator_t none;
#define STATUS(label, call) printf("%s: %d\n", label, call)
  STATUS("an unknown type", curandCreateGenerator(&none, (curandRngType_t)7));
  STATUS("no generator", curandGenerate(nullptr, (unsigned *)out, 4));
  STATUS("no numbers", curandGenerate(g, (unsigned *)out, 0));
  STATUS("64 bits of 32", curandGenerateLongLong(g, (unsigned long long *)out, 4));
  STATUS("a seed for Sobol", curandSetPseudoRandomGeneratorSeed(q, 1));
  STATUS("dimensions for XORWOW", curandSetQuasiRandomGeneratorDimensions(g, 2));
  STATUS("no dimensions", curandSetQuasiRandomGeneratorDimensions(q, 0));
  STATUS("too many dimensions", curandSetQuasiRandomGeneratorDimensions(q, 20001));
  STATUS("half a point", curandGenerate(q, (unsigned *)out, 5));
  STATUS("a quasi order", curandSetGeneratorOrdering(g, CURAND_ORDERING_QUASI_DEFAULT));
  STATUS("a negative lambda", curandGeneratePoisson(g, (unsigned *)out, 4, -1));
  curandDestroyGenerator(g), curandDestroyGenerator(q);
  printf("last error: %d\n", cudaDeviceSynchronize());
}
