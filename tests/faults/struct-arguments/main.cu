// Structures up to the 2,048 bytes of arguments that Intel's GPUs allow, whatever their members.
#include <cstdio>

template <class T, int Count> struct Table { T values[Count]; };

// The first parameter leaves a table of bytes at an odd offset.
template <class T, int Count> __global__ void sum(char first, Table<T, Count> table, int *out) {
  int total = first;
  for (int i = threadIdx.x; i < Count; i += blockDim.x)
    total += table.values[i];
  *out = total;
}

template <class T, int Count> void check(int *out) {
  Table<T, Count> table;
  int expected = 1, found = 0;
  for (int i = 0; i < Count; ++i)
    expected += table.values[i] = i % 100 + 1;
  sum<<<1, 1>>>(1, table, out);
  const int error = cudaGetLastError();
  cudaMemcpy(&found, out, sizeof found, cudaMemcpyDeviceToHost);
  printf("%zu bytes: error %d, %s\n", sizeof table, error, found == expected ? "right" : "wrong");
}

int main() {
  int *out;
  cudaMalloc(&out, sizeof *out);
  check<char, 11>(out);
  check<float, 256>(out);
  check<char, 1533>(out);
  check<short, 1015>(out);
  check<long, 254>(out);
}
