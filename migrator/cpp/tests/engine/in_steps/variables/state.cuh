#pragma once
namespace model {
extern __device__ int steps;
}
static __constant__ const int limits[] = {4, 8};
static __device__ const float scale = 2;
static __managed__ long total;
__shared__ int turn;
extern __shared__ float pool[];
template <class T> __device__ T zero = T();
