// What NVIDIA's GPUs do with one instruction: vectors that are assigned whole, read-only loads,
// counters that wrap, and the arithmetic of pairs.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <type_traits>

union Words {
  int4 whole;
  int parts[4];
};
struct Body {
  float4 place;
  double2 speed;
};
static_assert(std::is_trivially_copyable<float4>::value && std::is_trivial<Words>::value, "");
static_assert(std::is_trivially_copy_assignable<Body>::value, "");

struct Data {
  Words words[4];
  Body bodies[2];
  signed char small;
  short2 shorts;
  __half2 halves;
  unsigned counters[4];
  unsigned short bits[14];
  int out[6];
};

__global__ void vectors(Data *data, const Data *fixed) {
  Words *words = data->words;
  words[1].whole = words[0].whole;
  words[2] = words[1];
  words[2].whole = {words[2].whole.w, words[2].whole.z, words[2].whole.y, words[2].whole.x};
  words[3] = Words{__ldg(&fixed->words[0].whole)};
  data->bodies[1] = data->bodies[0];
  data->bodies[0].speed = __ldg(&fixed->bodies[0].speed);
  data->out[0] = __ldg(&fixed->small);
  data->out[1] = __ldg(&fixed->shorts).y;
  data->out[2] = int(__ldg(&fixed->bodies[0].speed.y));
  data->out[3] = __dp4a(int(0x80ff0201), words[0].parts[0] * 0x01010101, 7);
  data->out[4] = __dp2a_hi(0xffff0002u, 0x03040506u * words[0].parts[0], 1u);
  data->out[5] = __float2int_rz(3e10f);
}

__global__ void count(Data *data) {
  atomicInc(&data->counters[0], 9);
  atomicDec(&data->counters[1], 9);
  atomicInc(&data->counters[2], ~0u);
  atomicDec(&data->counters[3], ~0u);
  atomicAdd(&data->halves, __floats2half2_rn(1, 0.5f));
}

template <class Pair> __device__ void arithmetic(Pair a, Pair b, unsigned short *bits) {
  const Pair results[] = {__hfma2(a, b, a), __hsub2_rn(__hmul2_rn(a, b), b), __hmax2(a, __hneg2(b))};
  memcpy(bits, results, sizeof results);
}

__global__ void pairs(Data *data, float tiny, float third) {
  arithmetic(__floats2half2_rn(tiny, third), __floats2half2_rn(third, -3), data->bits);
  arithmetic(__floats2bfloat162_rn(tiny, third), __floats2bfloat162_rn(third, -3), data->bits + 6);
  // Subnormal as a half, and so kept under --ftz too.
  data->bits[12] = __half_as_ushort(__float2half(tiny) + __float2half(tiny));
  data->bits[13] = __float2half(tiny) > __float2half(0);
}

int main() {
  Data host = {}, *data;
  host.words[0].whole = make_int4(1, 2, 3, 4);
  host.bodies[0] = {make_float4(5, 6, 7, 8), make_double2(9, 10)};
  host.small = -3;
  host.shorts = make_short2(4, -5);
  cudaMalloc(&data, 2 * sizeof host);
  for (int i = 0; i < 2; ++i)
    cudaMemcpy(data + i, &host, sizeof host, cudaMemcpyHostToDevice);
  vectors<<<1, 1>>>(data, data + 1);
  count<<<2, 32>>>(data);
  pairs<<<1, 1>>>(data, 1e-6f, 1 / 3.0f);
  printf("copy: %d\n", cudaMemcpy(&host, data, sizeof host, cudaMemcpyDeviceToHost));
  for (const Words &words : host.words)
    printf("words: %d %d %d %d\n", words.whole.x, words.whole.y, words.whole.z, words.whole.w);
  for (const Body &body : host.bodies)
    printf("body: %g %g %g %g\n", body.place.x, body.place.w, body.speed.x, body.speed.y);
  for (const int value : host.out)
    printf("value: %d\n", value);
  for (const unsigned value : host.counters)
    printf("counter: %u\n", value);
  printf("halves: %g %g\n", __low2float(host.halves), __high2float(host.halves));
  for (const unsigned short value : host.bits)
    printf("bits: %04x\n", value);
}
