// The kernels of the benchmark, as functions that launch them on the default stream.
#pragma once

constexpr int tile = 16;   // the edge of a 2D block
constexpr int block = 256; // the size of a 1D block

struct Kernels {
  void (*saxpy)(float a, const float *x, const float *y, float *out, int n);
  void (*stencil)(const float *in, float *out, int edge);
  void (*product)(const float *a, const float *b, float *out, int edge);
  void (*reduce)(const float *in, float *block_sums, int n);
  void (*intrinsics)(const float *in, float *out, int n);
};

extern const Kernels cuda_kernels;
extern const Kernels handwritten_kernels;

// Products on tensor cores, which have no hand-written twin. `factors` holds both as halves.
void narrow_factors(const float *a, const float *b, void *factors, int edge);
void wmma_product(const void *factors, float *out, int edge);
void mma_product(const void *factors, float *out, int edge);
