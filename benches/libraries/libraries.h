// The direct calls of oneMKL. Each function prepares one, and gives what makes it and waits.
#ifndef GRAPHSHIFT_BENCH_LIBRARIES_H
#define GRAPHSHIFT_BENCH_LIBRARIES_H

#include <functional>

using Call = std::function<void()>;

struct Csr {
  int rows, count, *offsets, *columns;
  float *values;
};

Call directGemm(int n, const float *a, const float *b, float *c);
/// Of n by n complex numbers.
Call directFft(int n, float *signal, float *spectrum);
Call directSpmv(Csr a, const float *x, float *y);

#endif
