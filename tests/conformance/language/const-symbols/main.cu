// Constants reach the symbol calls through helpers, macros, lambdas and pointers. Others stay constant expressions.
#include <cstdio>

#define FETCH(to, symbol) cudaMemcpyFromSymbol(to, symbol, sizeof(symbol))

struct Range {
  int low, high;
};

__device__ const int count = 2;
__device__ const int limit = 8;
__constant__ const Range range = {3, 4};
__device__ const int by_macro[count] = {10, 11};
__device__ const int by_lambda[count] = {20, 21};
__device__ const int by_pointer[count] = {30, 31};
namespace tables {
__constant__ const int untyped[count] = {40, 41};
}
__device__ int scratch[count];

template <class T> int download(void *to, const T &symbol) { return cudaMemcpyFromSymbol(to, symbol, sizeof symbol); }
template <class T> T value_of(const T &symbol) {
  T value{};
  download(&value, symbol);
  return value;
}
int read(int *to, const void *symbol, int elements) { return cudaMemcpyFromSymbol(to, symbol, elements * sizeof *to); }

__global__ void use(int i) {
  int local[count] = {limit, range.low};
  scratch[0] = local[i] + by_macro[i] + by_lambda[i] + by_pointer[i] + tables::untyped[i];
}

int main() {
  use<<<1, 1>>>(1);
  int host[count] = {};
  const auto show = [&](int status) { printf("%d: %d %d\n", status, host[0], host[1]); };
  const auto get = [&](const auto &symbol) { return download(host, symbol); };
  const void *chosen = by_pointer;
  printf("%d %d\n", value_of(limit), value_of(range).high);
  show(FETCH(host, by_macro));
  show(get(by_lambda));
  show(read(host, chosen, count));
  show(read(host, tables::untyped, count));
  show(cudaMemcpyFromSymbol(host, scratch, count * sizeof(int)));
}
