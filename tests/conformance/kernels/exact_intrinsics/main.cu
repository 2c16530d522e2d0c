// Intrinsics whose results are exact, on every pair of edge values and on random ones: rounding
// modes, conversions, bit operations and packed arithmetic. Any argument prints every result.
#include <cstdio>
#include <cstring>
#include <vector>

typedef unsigned long long u64;
constexpr int Count = 2048, MaxRows = 256;
struct Input { float x, y, z; double a, b, c; unsigned u, v; u64 w; };

__device__ u64 bits(float x) { return x != x ? 1 : __float_as_uint(x); }
__device__ u64 bits(double x) { return x != x ? 1 : __double_as_longlong(x); }
template <class T> __device__ u64 bits(T x) { return x; }

#define MODES(label, rn, rz, ru, rd, args) ROW(label " rn", rn args) ROW(label " rz", rz args) ROW(label " ru", ru args) ROW(label " rd", rd args)
#define ROWS \
  MODES("fadd", __fadd_rn, __fadd_rz, __fadd_ru, __fadd_rd, (x, y)) \
  MODES("fmul", __fmul_rn, __fmul_rz, __fmul_ru, __fmul_rd, (x, y)) \
  MODES("fdiv", __fdiv_rn, __fdiv_rz, __fdiv_ru, __fdiv_rd, (x, y)) \
  MODES("fsqrt", __fsqrt_rn, __fsqrt_rz, __fsqrt_ru, __fsqrt_rd, (x)) \
  MODES("fmaf", __fmaf_rn, __fmaf_rz, __fmaf_ru, __fmaf_rd, (x, y, z)) \
  MODES("dsub", __dsub_rn, __dsub_rz, __dsub_ru, __dsub_rd, (a, b)) \
  MODES("dmul", __dmul_rn, __dmul_rz, __dmul_ru, __dmul_rd, (a, b)) \
  MODES("drcp", __drcp_rn, __drcp_rz, __drcp_ru, __drcp_rd, (a)) \
  MODES("fma", __fma_rn, __fma_rz, __fma_ru, __fma_rd, (a, b, c)) \
  MODES("float to int", __float2int_rn, __float2int_rz, __float2int_ru, __float2int_rd, (x)) \
  MODES("double to unsigned", __double2uint_rn, __double2uint_rz, __double2uint_ru, __double2uint_rd, (a)) \
  MODES("double to float", __double2float_rn, __double2float_rz, __double2float_ru, __double2float_rd, (a)) \
  MODES("int to float", __int2float_rn, __int2float_rz, __int2float_ru, __int2float_rd, (u)) \
  MODES("u64 to double", __ull2double_rn, __ull2double_rz, __ull2double_ru, __ull2double_rd, (w)) \
  ROW("float to u64", __float2ull_rz(x)) ROW("double to i64", __double2ll_rn(a)) \
  ROW("plain division", x / y) ROW("plain root", sqrtf(x)) ROW("rsqrt rn", __frsqrt_rn(x)) \
  ROW("saturate", __saturatef(x)) ROW("llrint", llrintf(x)) ROW("llround", llround(a)) \
  ROW("clz", __clz(u) + 100 * __clzll(w)) ROW("ffs", __ffs(u) + 100 * __ffsll(w)) ROW("popc", __popcll(w)) \
  ROW("brev", __brev(u) ^ __brevll(w)) ROW("fns", __fns(u, v % 32, (int)(w % 9) - 4)) \
  ROW("byte perm", __byte_perm(u, v, w & 0x7777)) ROW("funnel left", __funnelshift_l(u, v, w)) \
  ROW("funnel right clamped", __funnelshift_rc(u, v, w % 40)) ROW("mul24", __mul24(u, v)) ROW("umul24", __umul24(u, v)) \
  ROW("mulhi", __mulhi(u, v)) ROW("mul64hi", __mul64hi(w, w * u)) ROW("umul64hi", __umul64hi(w, w * v)) \
  ROW("rhadd", __rhadd(u, v)) ROW("uhadd", __uhadd(u, v)) ROW("sad", __sad(u, v, 3)) \
  ROW("dp4a", __dp4a((int)u, (int)v, 5)) ROW("dp2a", __dp2a_hi(u, v, 5u)) \
  ROW("vaddss4", __vaddss4(u, v)) ROW("vsubus2", __vsubus2(u, v)) ROW("vavgs4", __vavgs4(u, v)) ROW("vavgu2", __vavgu2(u, v)) \
  ROW("vabsdiffs2", __vabsdiffs2(u, v)) ROW("vcmplts4", __vcmplts4(u, v)) ROW("vsetgeu2", __vsetgeu2(u, v)) \
  ROW("vabsss4", __vabsss4(u)) ROW("vneg2", __vneg2(u)) ROW("vsadu4", __vsadu4(u, v)) ROW("vmaxs4", __vmaxs4(u, v))

__global__ void evaluate(const Input *in, u64 *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto [x, y, z, a, b, c, u, v, w] = in[i];
  out += i;
#define ROW(label, value) *out = bits(value), out += Count;
  ROWS
#undef ROW
}

static u64 next() {
  static u64 state = 1;
  state = state * 6364136223846793005ull + 1442695040888963407ull;
  return state ^ state >> 29;
}
static double moderate() {
  const double value = (long long)next();
  return ldexp(value, -25 - (int)(next() % 50));
}

int main(int argc, char **) {
  const double edges[16] = {0.0, -0.0, 1, -1, 0.5, -2.5, 3, 1.0 / 3, 1e-3, 16777217, 2147483648.0, -3e9, 1e19, 3e38, INFINITY, NAN};
  const unsigned words[16] = {0, 1, 2, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0x800000, 0x1000001, 0x7fffffff, 0x80000000, 0x80808080, 0x7f7f7f7f, 0xfffffffe, 0xffffffff};
  std::vector<Input> inputs(Count);
  for (int i = 0; i < Count; i++) {
    const bool edge = i < 256;
    const double a = edge ? edges[i % 16] : moderate(), b = edge ? edges[i / 16] : moderate();
    const double c = edge ? edges[i % 13] : moderate();
    const unsigned u = edge ? words[i % 16] : next(), v = edge ? words[i / 16] : next();
    inputs[i] = {(float)a, (float)b, (float)c, a, b, c, u, v, (u64)u << 32 | v};
  }
  Input *in;
  u64 *out;
  std::vector<u64> results(Count * MaxRows);
  cudaMalloc(&in, Count * sizeof(Input));
  cudaMalloc(&out, results.size() * sizeof(u64));
  cudaMemcpy(in, inputs.data(), Count * sizeof(Input), cudaMemcpyHostToDevice);
  evaluate<<<Count / 64, 64>>>(in, out);
  cudaMemcpy(results.data(), out, results.size() * sizeof(u64), cudaMemcpyDeviceToHost);

  const u64 *result = results.data();
#define ROW(label, value) label,
  for (const char *label : {ROWS}) {
    u64 hash = 0;
    for (int i = 0; i < Count; i++, result++) {
      hash = (hash ^ hash >> 31 ^ *result) * 0x100000001b3 + 1;
      if (argc > 1) printf("%s(%g, %g, %g | %x, %x) = %llx\n", label, inputs[i].a, inputs[i].b, inputs[i].c, inputs[i].u, inputs[i].v, *result);
    }
    printf("%s: %016llx\n", label, hash);
  }
}
