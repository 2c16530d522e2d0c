#pragma once

__noinline__ inline __device__ int sides() { return SIDES; }

template <class T> __global__ void perimeter(T *out, T side) { *out = side * sides(); }
