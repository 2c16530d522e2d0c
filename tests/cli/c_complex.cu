// C's complex numbers on the host, in a file with a kernel.
#include <complex.h>
#include <stdio.h>

__global__ void square(float *x) { *x *= *x; }

int main() {
  float *x, value = 3;
  cudaMalloc(&x, sizeof value);
  cudaMemcpy(x, &value, sizeof value, cudaMemcpyHostToDevice);
  square<<<1, 1>>>(x);
  cudaMemcpy(&value, x, sizeof value, cudaMemcpyDeviceToHost);
  double _Complex z;
  __real__ z = value, __imag__ z = 2;
  const double _Complex power = cpow(z, 1.5), turned = cexp(z - value);
  printf("%.3f %.3f, %.3f %.3f, %.3f\n", creal(power), cimag(power), creal(turned), cimag(turned), crealf(cpowf(z, 2)));
}
