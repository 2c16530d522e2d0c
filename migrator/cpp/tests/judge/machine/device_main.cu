// Follows the kernels and their table, and prints for each what fibres.cpp prints.
#include <cstdio>
#include <cstdlib>
#include <type_traits>

static void check(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::printf(" %s\n", cudaGetErrorName(status));
  std::exit(1);
}

int main() {
  unsigned *out, *in, cells[judge::cells];
  check(cudaMalloc(&out, sizeof cells));
  check(cudaMalloc(&in, sizeof judge::input));
  check(cudaMemcpy(in, judge::input, sizeof judge::input, cudaMemcpyHostToDevice));
  for (const Case &one : cases) {
    std::printf("%llu cells", one.seed);
    std::fflush(stdout);
    for (unsigned n : judge::sizes) {
      void *arguments[] = {&out, &in, &n};
      check(cudaMemset(out, 0, sizeof cells));
      check(cudaLaunchKernel((const void *)one.kernel, judge::blocks, judge::threads, arguments));
      check(cudaMemcpy(cells, out, sizeof cells, cudaMemcpyDeviceToHost));
      for (unsigned cell : cells)
        std::printf(" %u", cell);
    }
    std::printf("\n");
  }
}
