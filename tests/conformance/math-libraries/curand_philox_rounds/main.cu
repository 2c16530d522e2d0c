// nvcc: -lcurand
// Philox's host order past the first run of each subsequence, when floats and doubles are mixed.
#include <cstdio>
#include <vector>

#include <curand.h>

int main() {
  const int n = 600002;
  std::vector<double> wide(n);
  std::vector<float> narrow(n);
  for (int offset : {0, 300001}) {
    curandGenerator_t g;
    curandCreateGeneratorHost(&g, CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curandSetGeneratorOffset(g, offset);
    for (int turn = 0; turn < 2; turn++) {
      curandGenerateUniformDouble(g, wide.data(), n);
      curandGenerateUniform(g, narrow.data(), n);
      for (int i : {0, 1, 300000, n - 1}) printf(" %.8f %.5f", wide[i], narrow[i]);
      printf("\n");
    }
    curandDestroyGenerator(g);
  }
}
