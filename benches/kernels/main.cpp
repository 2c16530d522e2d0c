// Checks and times each kernel: microseconds a launch, the best of many rounds.
// With -DHANDWRITTEN, hand-written SYCL takes turns with the migrated code.
// Usage: kernels [EDGE [ROUNDS]]. Arrays are EDGE x EDGE floats; the product's have half that edge.
// With 0 rounds each kernel is launched but not checked, for a driver that executes nothing.
#include "kernels.h"

#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <vector>

namespace {

constexpr int launches_per_round = 4;

const std::vector<const Kernels *> all_variants = {
    &cuda_kernels,
#ifdef HANDWRITTEN
    &handwritten_kernels,
#endif
};

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

struct Benchmark {
  const char *name;
  int outputs;
  std::function<void(const Kernels &)> launch;
  std::function<float(int)> expected;
  std::vector<const Kernels *> variants = all_variants;
  float tolerance = 0;
};

void verify(const Benchmark &benchmark, const Kernels &kernels, float *out) {
  std::vector<float> found(benchmark.outputs);
  check(cudaMemset(out, 0, found.size() * sizeof(float)));
  benchmark.launch(kernels);
  check(cudaMemcpy(found.data(), out, found.size() * sizeof(float), cudaMemcpyDeviceToHost));
  for (int i = 0; i != benchmark.outputs; ++i) {
    if (!(std::abs(found[i] - benchmark.expected(i)) <= benchmark.tolerance)) {
      std::fprintf(stderr, "%s: output %d is %g, not %g\n", benchmark.name, i, found[i],
                   benchmark.expected(i));
      std::exit(1);
    }
  }
}

double time_round(const Benchmark &benchmark, const Kernels &kernels) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i != launches_per_round; ++i)
    benchmark.launch(kernels);
  check(cudaDeviceSynchronize());
  const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
  return taken.count() / launches_per_round;
}

void report(const Benchmark &benchmark, float *out, int rounds) {
  const auto &variants = benchmark.variants;
  if (rounds == 0) {
    for (const Kernels *kernels : variants)
      time_round(benchmark, *kernels);
    return check(cudaGetLastError());
  }
  for (const Kernels *kernels : variants)
    verify(benchmark, *kernels, out);
  std::vector<double> best(variants.size(), 1e30);
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i != variants.size(); ++i)
      best[i] = std::min(best[i], time_round(benchmark, *variants[i]));
  }
  std::printf("%-10s %10.1f us", benchmark.name, best[0]);
  if (best.size() == 2)
    std::printf("   hand-written %10.1f us   ratio %.2f", best[1], best[0] / best[1]);
  std::printf("\n");
}

} // namespace

int main(int argc, char **argv) {
  const int edge = argc > 1 ? std::atoi(argv[1]) : 1024, n = edge * edge, side = edge / 2;
  const int rounds = argc > 2 ? std::atoi(argv[2]) : 30;
  if (edge < 128 || edge > 16384 || edge % 128 != 0 || rounds < 0) {
    std::fprintf(stderr,
                 "the edge must be a multiple of 128, up to 16384, and the rounds not negative\n");
    return 2;
  }

  // Small whole numbers, so that every result is exact in any order. The second array repeats
  // every `period` columns, which makes the product quick to check.
  constexpr int period = 8;
  std::vector<float> a(n), b(n), products(side * period);
  for (int i = 0; i != n; ++i) {
    a[i] = float(i % 7 - 3);
    b[i] = float((i / side + i % period) % 5);
  }
  for (int i = 0; i != side * period; ++i) {
    for (int k = 0; k != side; ++k)
      products[i] += a[i / period * side + k] * b[k * side + i % period];
  }

  float *x, *y, *halves, *out;
  for (float **array : {&x, &y, &halves, &out})
    check(cudaMalloc(array, n * sizeof(float)));
  check(cudaMemcpy(x, a.data(), n * sizeof(float), cudaMemcpyHostToDevice));
  check(cudaMemcpy(y, b.data(), n * sizeof(float), cudaMemcpyHostToDevice));
  narrow_factors(x, y, halves, side);

  const auto product_at = [&](int i) { return products[i / side * period + i % period]; };
  const auto inside = [&](int at) { return at > 0 && at < edge - 1; };
  const Benchmark benchmarks[] = {
      {"saxpy", n, [&](const Kernels &k) { k.saxpy(2, x, y, out, n); },
       [&](int i) { return 2 * a[i] + b[i]; }},
      {"stencil", n, [&](const Kernels &k) { k.stencil(x, out, edge); },
       [&](int i) {
         const bool written = inside(i % edge) && inside(i / edge);
         return written ? (a[i - 1] + a[i + 1] + a[i - edge] + a[i + edge]) / 4 : 0;
       }},
      {"product", side * side, [&](const Kernels &k) { k.product(x, y, out, side); }, product_at},
      {"wmma",
       side * side,
       [&](const Kernels &) { wmma_product(halves, out, side); },
       product_at,
       {&cuda_kernels}},
      {"mma",
       side * side,
       [&](const Kernels &) { mma_product(halves, out, side); },
       product_at,
       {&cuda_kernels}},
      {"reduce", n / block, [&](const Kernels &k) { k.reduce(y, out, n); },
       [&](int i) { return std::accumulate(&b[i * block], &b[i * block] + block, 0.0f); }},
      {"intrinsics", n, [&](const Kernels &k) { k.intrinsics(y, out, n); },
       [&](int i) {
         const float x = b[i] + 1;
         return std::exp(-x) * std::sin(x) + std::log(x) * std::cos(x);
       },
       all_variants, 0.01f}};
  for (const Benchmark &benchmark : benchmarks)
    report(benchmark, out, rounds);
}
