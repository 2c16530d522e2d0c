#include <graphshift/device.hpp>
#include "include/check.h"
#include "include/heat.h"

static constexpr int kMaxHeaters = 8;
gs::device_variable<Heater[kMaxHeaters]> c_heaters; GS_SYMBOL(c_heaters);
gs::device_variable<int> c_heaterCount; GS_SYMBOL(c_heaterCount);

template <int BX, int BY>
void stepKernel(const Plate plate, const double *__restrict__ in, double *__restrict__ out) {
  GS_KERNEL((plate, in, out), stepKernel<BX, BY>);
  auto &tile = GS_SHARED(double[BY + 2][BX + 2]);
  const int x0 = gs::blockIdx().x * BX, y0 = gs::blockIdx().y * BY;
  for (int j = gs::threadIdx().y; j < BY + 2; j += BY)
    for (int i = gs::threadIdx().x; i < BX + 2; i += BX) tile[j][i] = in[plate.at(x0 + i - 1, y0 + j - 1)];
  gs::syncthreads();

  const int x = x0 + gs::threadIdx().x, y = y0 + gs::threadIdx().y;
  if (x >= plate.nx || y >= plate.ny) return;
  const int i = gs::threadIdx().x + 1, j = gs::threadIdx().y + 1;
  double u = tile[j][i];
  u += plate.alpha * (tile[j][i - 1] + tile[j][i + 1] + tile[j - 1][i] + tile[j + 1][i] - 4 * u);
#pragma unroll 4
  for (int h = 0; h < c_heaterCount.get(); ++h)
    if (c_heaters.get()[h].x == x && c_heaters.get()[h].y == y) u += c_heaters.get()[h].power;
  out[plate.at(x, y)] = u;
}

void statsKernel(const double *field, int n, Stats *stats) {
  GS_KERNEL_USING(gs::dynamic_shared_memory, (field, n, stats), statsKernel);
  double *partial = gs::dynamic_shared<double>();
  const int i = gs::blockIdx().x * gs::blockDim().x + gs::threadIdx().x;
  const double u = i < n ? field[i] : 0.0;
  partial[gs::threadIdx().x] = u;
  const int warm = gs::syncthreads_count(u > 10.123);
  for (unsigned s = gs::blockDim().x / 2; s > 0; s >>= 1) {
    if (gs::threadIdx().x < s) partial[gs::threadIdx().x] += partial[gs::threadIdx().x + s];
    gs::syncthreads();
  }
  if (gs::threadIdx().x == 0) {
    atomicAdd(&stats->heat, partial[0]);
    atomicAdd(&stats->warmCells, warm);
  }
}

static unsigned divUp(int a, int b) { return (a + b - 1) / b; }

void uploadHeaters(const Heater *heaters, int count, gsStream_t stream) {
  CUDA_CHECK(gsMemcpyToSymbolAsync(c_heaters.get(), heaters, count * sizeof(Heater), 0, gsMemcpyHostToDevice, stream));
  CUDA_CHECK(gsMemcpyToSymbolAsync(c_heaterCount.get(), &count, sizeof count, 0, gsMemcpyHostToDevice, stream));
  CUDA_CHECK(gsStreamSynchronize(stream));
}

void launchStep(const Plate &plate, const double *in, double *out, gsStream_t stream) {
  const dim3 block(16, 8), grid(divUp(plate.nx, block.x), divUp(plate.ny, block.y));
  gs::launch(grid, block, 0, stream), stepKernel<16, 8>(plate, in, out);
  CUDA_CHECK(gsGetLastError());
}

void launchStats(const Plate &plate, const double *field, Stats *stats, gsStream_t stream) {
  const int threads = 128;
  gs::launch(divUp(plate.cells(), threads), threads, threads * sizeof(double), stream), statsKernel(field, plate.cells(), stats);
  CUDA_CHECK(gsGetLastError());
}
