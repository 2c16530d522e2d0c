#pragma once

template <class T> __device__ T counter;
template <class T, int Start> __device__ T ticket = Start;

template <class T> __device__ __noinline__ T count(T step) { return counter<T> += step; }
inline __device__ __noinline__ int next_ticket() { return ticket<int, 40>++; }

template <class T> __global__ void advance(T step, T *out) { *out = count(step); }
