#pragma once
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#define TRACE(n) printf("%d\n", n)
template <class F> __global__ void each(F f) { f(threadIdx.x); }
