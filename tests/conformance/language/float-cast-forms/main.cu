// Conversions of floating-point values that do not fit: every width, explicit or not, also in warps.
#include <cmath>
#include <cstdio>

struct Results {
  signed char i8;
  unsigned char u8;
  short i16;
  unsigned short u16;
  int i32;
  unsigned u32;
  long long i64;
  unsigned long long u64;
  int compound, shuffled;
};

template <class To, class From> __device__ To converted(From value) { return value; }

template <class Real> __global__ void convert(const Real *in, Results *out) {
  const Real x = in[threadIdx.x];
  Results &r = out[threadIdx.x];
  r.i8 = (signed char)x;
  r.u8 = x;
  r.i16 = short(x);
  r.u16 = static_cast<unsigned short>(x);
  r.i32 = x;
  r.u32 = converted<unsigned>(x);
  r.i64 = x;
  r.u64 = x;
  r.compound = threadIdx.x;
  r.compound += x;
  r.shuffled = __shfl_xor_sync(~0u, (int)(2 * x), 1);
}

template <class Real> void show() {
  const double values[] = {0.9, -0.9, -5.5, 300.5, -300.5, 70000, -70000, 2147483520.0, 2147483647.5, 2147483648.0,
                           -2147483648.0, -2147483904.0, 4294967040.0, 4294967296.0, 9223372036854775808.0, -1e19,
                           18446744073709551616.0, INFINITY, -INFINITY, NAN};
  const int count = sizeof values / sizeof *values;
  Real *in;
  Results *out;
  cudaMallocManaged(&in, 32 * sizeof *in);
  cudaMallocManaged(&out, 32 * sizeof *out);
  for (int i = 0; i < 32; ++i) in[i] = values[i % count];
  convert<<<1, 32>>>(in, out);
  cudaDeviceSynchronize();
  for (int i = 0; i < count; ++i) {
    const Results &r = out[i];
    printf("%.1f: %d %d %d %d %d %u %lld %llu %d %d\n", in[i], r.i8, r.u8, r.i16, r.u16, r.i32, r.u32, r.i64, r.u64,
           r.compound, r.shuffled);
  }
}

int main() {
  show<float>();
  show<double>();
}
