#pragma once
__device__ inline int twice(int n) { return 2 * n; }
__device__ inline void assign(int &to, int from) { to = from; }
struct Range {
  int end;
  __device__ Range(int n) : end(n) {}
  __device__ bool has(int i) const { return i < end; }
};
__device__ int elsewhere(int n);
