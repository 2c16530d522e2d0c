// Stands in for libcuda.so.1. An event is the address of a time in nanoseconds.
#include <cstdint>

extern "C" int cuEventElapsedTime(float *milliseconds, const int64_t *start, const int64_t *end) {
  *milliseconds = static_cast<float>((*end - *start) / 1e6);
  return 0;
}
