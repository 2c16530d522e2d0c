#include <graphshift/device.hpp>
#include "model.cuh"

gs::device_variable<Model> model; GS_SYMBOL(model);
gs::device_variable<int> evaluations(0); GS_SYMBOL(evaluations);

int horner(const Model &m, int x) {
  int y = 0;
  for (int i = m.degree; i >= 0; i--) y = y * x + m.coefficient[i];
  return y;
}

GS_EXTERNAL GS_NOINLINE int evaluate(int x) {
  atomicAdd(&evaluations.get(), 1);
  return horner(model.get(), x) + (gs::threadIdx().x == gs::blockDim().x - 1 ? 1000 : 0);
}

void setModel(const Model &m) { gsMemcpyToSymbol(model.get(), &m, sizeof(Model)); }
