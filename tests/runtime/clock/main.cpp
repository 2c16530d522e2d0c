// The time between two events 2,080 ns apart, as the process gets older.
#include "clock.hpp"

#include <cstdio>
#include <initializer_list>

using namespace gs::backend;

/// As SYCL's CUDA adapter gives it: through `float` milliseconds since the start.
static timestamp stamp(int64_t &nanoseconds) {
  return {static_cast<uint64_t>(static_cast<float>(nanoseconds / 1e6) * 1e6), &nanoseconds};
}

int main() {
  for (int64_t seconds : {0, 140, 365 * 24 * 3600}) {
    int64_t start = seconds * 1'000'000'000, end = start + 2080;
    std::printf("%lld ", static_cast<long long>(nanoseconds_between(stamp(start), stamp(end))));
  }
}
