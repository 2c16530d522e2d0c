// Every conversion of fp8, fp6 and fp4, on the host and on the device, as a digest of the results'
// bits. The sources are all halves and bfloat16s, and the floats and doubles on and beside each tie.
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#include <cstdio>
#include <cstring>

#define BOTH __host__ __device__
constexpr unsigned PATTERNS = 65536, THREADS = 64, MOST_ROWS = 40;

template <class To, class From> BOTH To as(From from) {
  static_assert(sizeof(To) == sizeof(From), "");
  To to;
  memcpy((void *)&to, &from, sizeof to);
  return to;
}

struct Digests {
  unsigned sums[MOST_ROWS], pattern;
  int rows;

  template <class T> BOTH void add(T value) {
    unsigned words[(sizeof(T) + 3) / 4] = {}, hash = pattern;
    memcpy(words, &value, sizeof value);
    for (unsigned word : words) hash = (hash * 0x9e3779b1u ^ word) * 0x85ebca6bu, hash ^= hash >> 15;
    sums[rows - 1] += hash;
    pattern += PATTERNS;
  }
  template <class... T> BOTH void row(const char *name, T... values) {
#ifndef __CUDA_ARCH__
    names()[rows] = name;
#endif
    rows++;
    (add(values), ...);
  }
  static const char **names() {
    static const char *all[MOST_ROWS];
    return all;
  }
};

struct Sources {
  BOTH explicit Sources(unsigned pattern) {
    const unsigned short low = pattern, high = pattern * 40503u;
    h = as<__half2>(low | unsigned(high) << 16);
    b = as<__nv_bfloat162>(low | unsigned(high) << 16);
    const unsigned top = pattern << 16;
    f = make_float4(as<float>(top), as<float>(top + 1), as<float>(top - 1), as<float>(top ^ high));
    // Sixteen bits of a double hold only four of its fraction, which is enough for the ties.
    const unsigned long long wide = (unsigned long long)pattern << 48;
    d = {as<double>(wide), as<double>(wide + 1), as<double>(wide - 1), as<double>(wide ^ 1ull << 47)};
    n = (long long)((unsigned long long)(short)(pattern & 0xff80) >> 7 << pattern % 64) + (int)(pattern >> 6 & 1);
  }
  __half2 h;
  __nv_bfloat162 b;
  float4 f;
  double4 d;
  long long n;
};

template <class One, class Two, class Four> BOTH void classes(Digests &out, unsigned pattern) {
  const Sources s(pattern);
  out.row("sizes", sizeof(One), sizeof(Two), sizeof(Four), alignof(Two), alignof(Four));
  out.row("from half", One(s.h.x));
  out.row("from bfloat16", One(s.b.x));
  out.row("from float", One(s.f.x), One(s.f.y), One(s.f.z));
  out.row("from double", One(s.d.x), One(s.d.y), One(s.d.z));
  out.row("from short", One((short)pattern), One((unsigned short)pattern), One((signed char)pattern));
  out.row("from int", One((int)s.n), One((unsigned)s.n));
  out.row("from long", One(s.n), One((unsigned long long)s.n), One((long)s.n), One((unsigned long)s.n));
  out.row("pairs", Two(s.h), Two(s.b), Two(make_float2(s.f.x, s.f.w)), Two(make_double2(s.d.y, as<double>(as<unsigned long long>(s.d.w) ^ 1ull << 63))));
  out.row("fours", Four(s.h, __half2(s.h.y, s.h.x)), Four(s.b, __nv_bfloat162(s.b.y, s.b.x)), Four(s.f), Four(s.d));

  One one;
  Two two;
  Four four;
  one.__x = pattern, two.__x = pattern, four.__x = pattern * 0x9e3779b1u;
  out.row("to half", __half(one));
  out.row("to bfloat16", __nv_bfloat16(one));
  out.row("to float", float(one));
  out.row("to double", double(one));
  out.row("to char", (char)one, (signed char)one, (unsigned char)one, (bool)one);
  out.row("to short", (short)one, (unsigned short)one);
  out.row("to int", (int)one, (unsigned)one);
  out.row("to long", (long)one, (unsigned long)one, (long long)one, (unsigned long long)one);
  out.row("to pairs", __half2(two), float2(two));
  out.row("to fours", float4(four));
}

template <__nv_fp8_interpretation_t Kind, class... Types> struct Fp8 {
  static BOTH void run(Digests &out, unsigned pattern) {
    classes<Types...>(out, pattern);
    const Sources s(pattern);
    for (int i = 0; i < 2; i++) {
      const __nv_saturation_t mode = i ? __NV_SATFINITE : __NV_NOSAT;
      out.row(i ? "saturated" : "unsaturated", __nv_cvt_float_to_fp8(s.f.x, mode, Kind),
              __nv_cvt_double_to_fp8(s.d.x, mode, Kind), __nv_cvt_halfraw_to_fp8(s.h.x, mode, Kind),
              __nv_cvt_bfloat16raw_to_fp8(s.b.x, mode, Kind), __nv_cvt_float2_to_fp8x2({s.f.y, s.f.z}, mode, Kind),
              __nv_cvt_double2_to_fp8x2({s.d.y, s.d.z}, mode, Kind), __nv_cvt_halfraw2_to_fp8x2(s.h, mode, Kind),
              __nv_cvt_bfloat16raw2_to_fp8x2(s.b, mode, Kind));
    }
    out.row("widened", __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t(pattern), Kind),
            __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t(pattern), Kind));
  }
};

struct Scale {
  static BOTH void run(Digests &out, unsigned pattern) {
    classes<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>(out, pattern);
    const Sources s(pattern);
    for (int i = 0; i < 4; i++) {
      const __nv_saturation_t mode = i % 2 ? __NV_SATFINITE : __NV_NOSAT;
      const cudaRoundMode way = i / 2 ? cudaRoundPosInf : cudaRoundZero;
      out.row(i / 2 ? "up" : "to zero", __nv_cvt_float_to_e8m0(s.f.x, mode, way), __nv_cvt_double_to_e8m0(s.d.x, mode, way),
              __nv_cvt_bfloat16raw_to_e8m0(s.b.x, mode, way), __nv_cvt_float2_to_e8m0x2({s.f.y, s.f.z}, mode, way),
              __nv_cvt_double2_to_e8m0x2({s.d.y, s.d.z}, mode, way), __nv_cvt_bfloat162raw_to_e8m0x2(s.b, mode, way));
    }
    __nv_fp8x2_e8m0 two;
    two.__x = pattern;
    out.row("widened", __nv_cvt_e8m0_to_bf16raw(pattern), __nv_cvt_e8m0x2_to_bf162raw(pattern), __nv_bfloat162(two));
  }
};

template <__nv_fp6_interpretation_t Kind, class... Types> struct Fp6 {
  static BOTH void run(Digests &out, unsigned pattern) {
    classes<Types...>(out, pattern);
    const Sources s(pattern);
    for (int i = 0; i < 2; i++) {
      const cudaRoundMode way = i ? cudaRoundZero : cudaRoundNearest;
      out.row(i ? "to zero" : "nearest", __nv_cvt_float_to_fp6(s.f.x, Kind, way), __nv_cvt_double_to_fp6(s.d.x, Kind, way),
              __nv_cvt_halfraw_to_fp6(s.h.x, Kind, way), __nv_cvt_bfloat16raw_to_fp6(s.b.x, Kind, way),
              __nv_cvt_float2_to_fp6x2({s.f.y, s.f.z}, Kind, way), __nv_cvt_double2_to_fp6x2({s.d.y, s.d.z}, Kind, way),
              __nv_cvt_halfraw2_to_fp6x2(s.h, Kind, way), __nv_cvt_bfloat16raw2_to_fp6x2(s.b, Kind, way));
    }
    out.row("widened", __nv_cvt_fp6_to_halfraw(pattern, Kind), __nv_cvt_fp6x2_to_halfraw2(pattern, Kind));
  }
};

struct Fp4 {
  static BOTH void run(Digests &out, unsigned pattern) {
    classes<__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1>(out, pattern);
    const Sources s(pattern);
    const __nv_fp4_interpretation_t kind = __NV_E2M1;
    for (int i = 0; i < 2; i++) {
      const cudaRoundMode way = i ? cudaRoundZero : cudaRoundNearest;
      out.row(i ? "to zero" : "nearest", __nv_cvt_float_to_fp4(s.f.x, kind, way), __nv_cvt_double_to_fp4(s.d.x, kind, way),
              __nv_cvt_halfraw_to_fp4(s.h.x, kind, way), __nv_cvt_bfloat16raw_to_fp4(s.b.x, kind, way),
              __nv_cvt_float2_to_fp4x2({s.f.y, s.f.z}, kind, way), __nv_cvt_double2_to_fp4x2({s.d.y, s.d.z}, kind, way),
              __nv_cvt_halfraw2_to_fp4x2(s.h, kind, way), __nv_cvt_bfloat16raw2_to_fp4x2(s.b, kind, way));
    }
    out.row("widened", __nv_cvt_fp4_to_halfraw(pattern, kind), __nv_cvt_fp4x2_to_halfraw2(pattern, kind));
  }
};

template <class Format> BOTH Digests digest(unsigned first, unsigned step) {
  Digests out = {};
  for (unsigned pattern = first; pattern < PATTERNS; pattern += step) {
    out.rows = 0, out.pattern = pattern;
    Format::run(out, pattern);
  }
  return out;
}

template <class Format> __global__ void digestAll(Digests *out) { out[threadIdx.x] = digest<Format>(threadIdx.x, THREADS); }

template <class Format> void report(const char *format) {
  Digests *onDevice, parts[THREADS];
  cudaMalloc(&onDevice, sizeof parts);
  digestAll<Format><<<1, THREADS>>>(onDevice);
  if (cudaMemcpy(parts, onDevice, sizeof parts, cudaMemcpyDeviceToHost)) printf("failed\n");
  cudaFree(onDevice);
  const Digests onHost = digest<Format>(0, 1);
  for (int row = 0; row < onHost.rows; row++) {
    unsigned sum = 0;
    for (const Digests &part : parts) sum += part.sums[row];
    printf("%s %s: %08x", format, Digests::names()[row], onHost.sums[row]);
    printf(sum == onHost.sums[row] ? "\n" : ", on the device %08x\n", sum);
  }
}

int main() {
  report<Fp8<__NV_E4M3, __nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>>("e4m3");
  report<Fp8<__NV_E5M2, __nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>>("e5m2");
  report<Scale>("e8m0");
  report<Fp6<__NV_E2M3, __nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3>>("e2m3");
  report<Fp6<__NV_E3M2, __nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2>>("e3m2");
  report<Fp4>("e2m1");
}
