// Threads that leave a kernel at different times while the others go on through barriers:
// by return, by break, at the end of a bounds check, and from a loop with a bound of their own.
#include <cstdio>
#include <vector>

#define SYNC() __syncthreads()

struct Pair {
  int a, b;
};

__global__ void valuesAcrossBarriers(const int *in, int *out, int n) {
  __shared__ int s[96];
  const int t = threadIdx.x;
  if (t >= n) return;
  int own = in[t], twice = 2 * own;
  const Pair pair = reinterpret_cast<const Pair *>(in)[t / 2];
  auto next = in[t + 1] * 0.5f;
  const int *row = in + in[t] % 3;
  int &slot = s[t];
  slot = own;
  SYNC();
  int sum = s[n - 1 - t];
  SYNC();
  slot = sum + twice;
  __syncthreads();
  out[t] = s[(t + 1) % n] + pair.b + (int)next + row[0];
}

__global__ void returnFromInnerLoop(const int *in, int *out, int n) {
  __shared__ int s[96];
  const int t = threadIdx.x;
  s[t] = 0;
  for (int k = 0; k < 4; k++) {
    if (t >= n || in[t + k] % 11 == 0) {
      out[t] = -k;
      return;
    }
    s[t] += in[t + k];
  }
  __syncthreads();
  out[t] = s[t] + s[95 - t];
}

__global__ void boundsCheck(const int *in, int *out, int n) {
  __shared__ int s[96];
  const int t = threadIdx.x;
  if (t < n) {
    s[t] = in[t];
#pragma unroll
    for (int step = 1; step <= 4; step *= 2) {
      __syncthreads();
      const int left = t >= step ? s[t - step] : 0;
      __syncthreads();
      s[t] += left;
    }
    out[t] = s[t];
  }
}

__global__ void ownLoopBound(const int *in, int *out, int n) {
  __shared__ int s[96];
  int total = 0;
#pragma unroll 1
  for (int i = threadIdx.x; i < n + 96; i += blockDim.x) {
    s[threadIdx.x] = in[i];
    __syncthreads();
    total += s[threadIdx.x / 2];
    out[threadIdx.x] = total;
    __syncthreads();
  }
}

__global__ void untilDone(const int *in, int *out, int n) {
  __shared__ int rounds;
  int left = threadIdx.x < n ? in[threadIdx.x] % 7 : 0;
  if (threadIdx.x == 0) rounds = 0, left = 9;
  while (true) {
    __syncthreads();
    if (left-- == 0) break;
    out[threadIdx.x] += rounds;
    __syncthreads();
    if (threadIdx.x == 0) rounds++;
  }
}

__global__ void votesOfTheRest(const int *in, int *out, int n) {
  const int t = threadIdx.x;
  if (t >= (n + 31) / 32 * 32) return;
  int value = in[t];
  const int odd = __syncthreads_count(value & 1);
  int rounds = 0;
  do {
    value /= 2;
    if (++rounds == 2) continue;
    out[t] += rounds;
  } while (__syncthreads_or(value > 0));
  out[t] += 1000 * odd;
}

__global__ void branchOnLoadedValue(const int *in, int *out, int n) {
  __shared__ int s[96];
  const int t = threadIdx.x;
  if (t >= n) return;
  const int mode = in[n] & 1;
  s[t] = t;
  if (mode) {
    __syncthreads();
    out[t] = s[n - 1 - t];
  } else {
    s[t] *= 3;
    __syncthreads();
    out[t] = s[t / 2];
  }
}

