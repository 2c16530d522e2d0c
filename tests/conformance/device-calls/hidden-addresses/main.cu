// First values that hold an address which their text does not show.
#include <cstdio>

typedef int (*Operation)(int, int);
#define OPERATIONS(X) X(add, +) X(sub, -) X(mul, *)
#define DEFINE(name, sign) __device__ int op_##name(int a, int b) { return a sign b; }
OPERATIONS(DEFINE)
#define ADDRESS(name, sign) op_##name,
__device__ Operation table[] = {OPERATIONS(ADDRESS)};

__device__ int larger(int a, int b) { return a > b ? a : b; }
#define CHOSEN larger
__device__ Operation chosen = CHOSEN;

__device__ int storage[4] = {1, 2, 3, 4};
#define SECOND (storage + 1)
__device__ int *second = SECOND;

struct Shape {
  __device__ virtual int area() const { return 0; }
};
struct Square : Shape {
  int side = 3;
  __device__ int area() const override { return side * side; }
};
__device__ Square square;

__global__ void use(int *out, bool isSquare) {
  for (int i = 0; i < 3; i++) out[i] = table[i](7, 3);
  out[3] = sizeof table / sizeof table[0];
  out[4] = chosen(7, 3);
  *second += 5;
  out[5] = storage[1];
  Shape plain;
  const Shape *shape = isSquare ? &square : &plain;
  out[6] = shape->area();
}

int main() {
  int *out, host[7] = {};
  cudaMalloc(&out, sizeof host);
  use<<<1, 1>>>(out, true);
  printf("status %d:", cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost));
  for (int value : host) printf(" %d", value);
  printf("\n");
}
