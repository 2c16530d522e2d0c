// half and bfloat16: conversions, arithmetic and comparisons on edge and random values, pairs,
// shuffles and atomics, and the same conversions on the host. Any argument prints every result.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>

constexpr int Count = 1024, MaxRows = 128;
struct Input { float x, y, z; int n; };

__host__ __device__ unsigned bits(__half x) { return __hisnan(x) ? 1 : __half_as_ushort(x); }
__host__ __device__ unsigned bits(__nv_bfloat16 x) { return __hisnan(x) ? 1 : __bfloat16_as_ushort(x); }
__device__ unsigned bits(__half2 v) { return bits(v.x) << 16 | bits(v.y); }
__device__ unsigned bits(nv_bfloat162 v) { return bits(v.x) << 16 | bits(v.y); }
template <class T> __device__ unsigned bits(T x) { return x; }

#define SHARED_ROWS(type, a, b, c, p, q) \
  ROW(type " sum", a + b) ROW(type " product", __hmul(a, b)) ROW(type " fma", __hfma(a, b, c)) \
  ROW(type " saturated", __hsub_sat(a, b)) ROW(type " relu", __hfma_relu(a, b, c)) \
  ROW(type " max", __hmax(a, b)) ROW(type " min", __hmin_nan(a, b)) ROW(type " abs", __habs(-a)) \
  ROW(type " order", __hlt(a, b) + 2 * __hgeu(a, b) + 4 * __hne(a, b) + 8 * (a != b) + 16 * __hisinf(a)) \
  ROW(type " pair fma", __hfma2(p, q, p)) ROW(type " pair difference", p - q) ROW(type " pair swap", __lowhigh2highlow(p)) \
  ROW(type " pair order", __hgt2(p, q)) ROW(type " pair mask", __hle2_mask(p, q)) \
  ROW(type " pair relations", (p == q) + 2 * (p != q) + 4 * (p < q) + 8 * __hbne2(p, q)) \
  ROW(type " floor", hfloor(a)) ROW(type " rint", h2rint(p)) ROW(type " shuffle", __shfl_xor_sync(~0u, p, 3))
#define ROWS \
  ROW("to half", a) ROW("to half rz", __float2half_rz(x)) ROW("to half ru", __float2half_ru(x)) ROW("to half rd", __float2half_rd(x)) \
  ROW("double to half", __double2half(x * (1 + 1e-12))) ROW("int to half", __int2half_rd(n >> 14)) ROW("half to int", __half2int_rn(a)) \
  ROW("half to ushort", __half2ushort_ru(a)) ROW("to bf16", d) ROW("to bf16 rz", __float2bfloat16_rz(x)) \
  ROW("to bf16 ru", __float2bfloat16_ru(x)) ROW("int to bf16", __int2bfloat16_rn(n)) ROW("bf16 to int", __bfloat162int_rd(d)) \
  SHARED_ROWS("half", a, b, c, p, q) SHARED_ROWS("bf16", d, e, f, r, s)

__global__ void evaluate(const Input *in, unsigned *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto [x, y, z, n] = in[i];
  const half a = x, b = __float2half(y), c(z);
  const __nv_bfloat16 d = x, e = __float2bfloat16(y), f(z);
  const half2 p = __halves2half2(a, b), q = __floats2half2_rn(y, z);
  const __nv_bfloat162 r = make_bfloat162(d, e), s = __float22bfloat162_rn(make_float2(y, z));
  out += i;
#define ROW(label, value) *out = bits(value), out += Count;
  ROWS
#undef ROW
}

__global__ void accumulate(half *singles, half2 *pair, __nv_bfloat16 *wide) {
  atomicAdd(singles + threadIdx.x % 3, __float2half(0.25f));
  atomicAdd(pair, __floats2half2_rn(1, -2));
  atomicAdd(wide + 1, __float2bfloat16(2));
}

static unsigned next() {
  static unsigned long long state = 1;
  return (state = state * 6364136223846793005ull + 1442695040888963407ull) >> 32;
}
static float moderate() {
  const float value = (int)next();
  return ldexpf(value, -14 - (int)(next() % 40));
}

int main(int argc, char **) {
  const float edges[16] = {0.0f, -0.0f, 1, -1, 0.5f, -2.5f, 2049, 257, 65504, 65520, -1e5f, 6e-8f, 2.9e-8f, -6.1e-5f, INFINITY, NAN};
  std::vector<Input> inputs(Count);
  for (int i = 0; i < Count; i++)
    inputs[i] = i < 256 ? Input{edges[i % 16], edges[i / 16], edges[i % 13], i} : Input{moderate(), moderate(), moderate(), (int)next()};
  Input *in;
  unsigned *out;
  std::vector<unsigned> results(Count * MaxRows);
  cudaMalloc(&in, Count * sizeof(Input));
  cudaMalloc(&out, results.size() * sizeof(unsigned));
  cudaMemcpy(in, inputs.data(), Count * sizeof(Input), cudaMemcpyHostToDevice);
  evaluate<<<Count / 64, 64>>>(in, out);
  cudaMemcpy(results.data(), out, results.size() * sizeof(unsigned), cudaMemcpyDeviceToHost);

  const unsigned *result = results.data();
#define ROW(label, value) label,
  for (const char *label : {ROWS}) {
    unsigned hash = 0;
    for (int i = 0; i < Count; i++, result++) {
      hash = (hash ^ hash >> 15 ^ *result) * 16777619 + 1;
      if (argc > 1) printf("%s(%g, %g, %g) = %x\n", label, inputs[i].x, inputs[i].y, inputs[i].z, *result);
    }
    printf("%s: %08x\n", label, hash);
  }

  int same = 0, roundTrips = 0;
  for (int i = 0; i < Count; i++) same += bits(half(inputs[i].x)) == results[i];
  for (unsigned short i = 0; i <= 0x7c00; i++) roundTrips += bits(__float2half(__half2float(__ushort_as_half(i)))) == i;
  printf("host conversions that agree: %d, round trips: %d\n", same, roundTrips);

  struct { half singles[4]; half2 pair; __nv_bfloat16 wide[2]; } sums;
  cudaMemset(out, 0, sizeof sums);
  accumulate<<<2, 50>>>((half *)out, (half2 *)(out + 2), (__nv_bfloat16 *)(out + 3));
  cudaMemcpy(&sums, out, sizeof sums, cudaMemcpyDeviceToHost);
  for (half sum : sums.singles) printf("half sum: %g\n", (float)sum);
  printf("pair sum: %g %g\n", __low2float(sums.pair), __high2float(sums.pair));
  printf("bf16 sums: %g %g\n", (float)sums.wide[0], (float)sums.wide[1]);
}
