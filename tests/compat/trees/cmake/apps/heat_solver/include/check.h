#pragma once
#include <cstdio>
#include <cstdlib>
#include <graphshift/runtime.h>

#define CUDA_CHECK(expr) checkCuda((expr), #expr, __FILE__, __LINE__)

inline void checkCuda(gsError_t status, const char *what, const char *file, int line) {
  if (status == gsSuccess) return;
  std::fprintf(stderr, "%s:%d: %s failed with %s\n", file, line, what, gsGetErrorName(status));
  std::exit(1);
}
