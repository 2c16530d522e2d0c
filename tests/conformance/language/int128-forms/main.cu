// 128-bit integers in kernels: aliases, members, arguments, every operator, and conversions.
#include <cstdio>

typedef unsigned __int128 u128;
using i128 = __int128;
using u64 = unsigned long long;

struct Padded {
  char tag;
  __uint128_t value;
};

__host__ __device__ u64 power(u64 base, u64 exponent, u64 modulus) {
  u64 result = 1;
  for (; exponent; exponent >>= 1, base = (u128)base * base % modulus)
    if (exponent & 1) result = u128(result) * base % modulus;
  return result;
}

template <class T> __global__ void operate(T a, T b, int n, T *out) {
  *out++ = a + b;
  *out++ = a - b;
  *out++ = a * b;
  *out++ = a / b;
  *out++ = a % b;
  *out++ = b / n;
  *out++ = -a % 1000000007;
  *out++ = (a & b) | (~a ^ 5u);
  *out++ = a << n;
  *out++ = a >> n;
  *out++ = a >> (n + 64);
  *out++ = 1 + (a < b) + 2 * (a >= 0) + 4 * (-1 == b) + 8 * !a + 16 * (a && b);
  T c = a;
  c += 3, c *= -7, c -= b, c /= 3, c <<= 2, c ^= b, c |= 1, c %= a, c >>= 1, c &= ~T(2);
  ++c, c--;
  *out++ = c++;
  *out++ = a > b ? a : b;
  *out++ = T(double(a) / 4096);
  *out++ = T(float(b));
  u64 low = a;
  low += b;
  *out++ = low;
  *out++ = static_cast<int>(a >> 100);
}

__global__ void mixed(Padded padded, __int128_t negative, u64 *out) {
  __shared__ unsigned __int128 parts[32];
  parts[threadIdx.x] = padded.value * __shfl_xor_sync(~0u, threadIdx.x, 1) / 3;
  __syncthreads();
  if (threadIdx.x) return;
  __int128 unsigned sum = 0;
  for (int i = 0; i < 32; ++i) sum += parts[i];
  out[0] = sum >> 64;
  out[1] = (u64)sum;
  out[2] = power(3, ~0ull, (1ull << 61) - 1);
  out[3] = (negative < sum) + 2 * (negative < 1ull) + 10 * sizeof padded;
  out[4] = negative * 0.5 + 100;
}

template <class T> void show(T a, T b) {
  T *out;
  cudaMallocManaged(&out, 18 * sizeof *out);
  operate<T><<<1, 1>>>(a, b, 13, out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 18; ++i) printf("%016llx%016llx%c", u64(out[i] >> 64), u64(out[i]), i % 3 == 2 ? '\n' : ' ');
}

int main() {
  constexpr u128 a = (u128)0xfedcba9876543211ull << 64 | 0x0123456789abcdefull;
  const u128 b = (u128)0x1234 << 64 | 0xfffffffffffffff1ull;
  show<unsigned __int128>(a, b);
  show<i128>(a, b);
  show<signed __int128>(b, -12345);
  u64 *out;
  cudaMallocManaged(&out, 5 * sizeof *out);
  mixed<<<1, 32>>>(Padded{'p', b}, -9, out);
  cudaDeviceSynchronize();
  printf("%llx %llx %d %llu %llu\n", out[0], out[1], out[2] == power(3, ~0ull, (1ull << 61) - 1), out[3], out[4]);
}
