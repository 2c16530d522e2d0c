// Shared and device variables under decltype, captures, jumps and initializers.
#include <cstdio>
#include <type_traits>

struct Pair {
  int a, b;
};

struct Cell {
  int value;
  __device__ Cell() {}
};

#define CORNERS {1, 2, 3, 4}
#define GREETING "hi"
#define FIRST cells[0].value

namespace config {
__device__ int limit = 5;
}
__device__ Pair pairs[2] = {1, 2, 3, 4};
__device__ int rows[][2] = {1, 2, 3, 4, 5, 6};
__device__ int square[2][2] = CORNERS;
__constant__ unsigned char letters[] = "ab" "cd";
__constant__ char padded[8] = GREETING;
__constant__ char words[2][4] = {"one", "to"};

template <class T> __device__ auto reader() {
  extern __shared__ int pool[];
  __shared__ T kept;
  kept.value = 7;
  return [&](int i) { return pool[i] + kept.value; };
}

__global__ void forms(int *out, int mode) {
  extern __shared__ int pool[];
  __shared__ Cell cells[2], last;
  __shared__ decltype(config::limit) count;
  __shared__ decltype(count) twin;
  static_assert(std::is_same<decltype(twin), int>::value, "");
  static_assert(std::is_same<decltype((twin)), int &>::value, "");
  static_assert(std::is_same<decltype(rows), int[3][2]>::value, "");
  {
    int &count = out[0];
    static_assert(std::is_same<decltype(count), int &>::value, "");
  }
  cells[0].value = last.value = pool[0] = 0;
  auto all = [](auto i) { return cells[i].value + last.value + pool[i]; };
  auto nested = [=] { return [=] { return last.value; }(); };
  auto by_macro = [=] { return FIRST; };
  auto hidden = [=](int last) { return last; };
  auto writes = [mode]() mutable { cells[1].value = ++mode; };
  cells[0].value = 1, last.value = 20, pool[0] = 300;
  writes();
  out[0] = all(0), out[1] = nested(), out[2] = by_macro(), out[3] = hidden(4);
  out[4] = cells[1].value, out[5] = reader<Cell>()(0);
  out[6] = pairs[mode].a + rows[2][mode] * 10 + square[mode][0] * 100;
  out[7] = letters[mode + 2] + padded[mode] + padded[mode + 6] + words[mode][1] + sizeof letters;
}

template <class T> __global__ void jumps(T *out, int mode) {
  if (mode)
    goto read;
  __shared__ T slot[2];
  slot[1] = 0;
read:
  slot[0] = 9;
  *out = [=] { return slot[0]; }();
}

int main() {
  int *out;
  cudaMallocManaged(&out, 9 * sizeof(int));
  forms<<<1, 1, sizeof(int)>>>(out, 1);
  jumps<<<1, 1>>>(out + 8, 1);
  cudaDeviceSynchronize();
  for (int i = 0; i < 9; ++i)
    printf("%d\n", out[i]);
}
