// __constant__ and __device__ variables with initialisers, offsets and symbol addresses,
// and device functions and variables that are defined in another file.
#include <graphshift/device.hpp>
#include <cstdio>
#include "model.cuh"

gs::device_variable primes(gs::array_of<int>({2, 3, 5, 7, 11})); GS_SYMBOL(primes);
gs::device_variable<short[2][3]> grid({{1, 2, 3}, {4, 5, 6}}); GS_SYMBOL(grid);
gs::device_variable<int> bias(100); GS_SYMBOL(bias); gs::device_variable<int> launches; GS_SYMBOL(launches);
gs::device_variable<int[8]> results; GS_SYMBOL(results);
gs::device_variable<int *> target; GS_SYMBOL(target);
namespace tuning { gs::device_variable<float> gain(1.5f); GS_SYMBOL(gain); }

void evaluateAll() {
  GS_KERNEL((), evaluateAll);
  const int t = gs::threadIdx().x;
  const int *table = primes.get();
  results.get()[t] = evaluate(t) + table[t % (sizeof(primes.get()) / sizeof(primes.get()[0]))] * grid.get()[t & 1][t % 3] + bias.get();
  if (t == 0) ++launches.get();
}

void publish() { GS_KERNEL((), publish); target.get()[gs::threadIdx().x] = (int)(results.get()[gs::threadIdx().x] * tuning::gain.get()); }

static void print(const char *label, const int *v, int n) {
  printf("%s:", label);
  for (int i = 0; i < n; i++) printf(" %d", v[i]);
  printf("\n");
}

int main() {
  int h[8], *d;
  gsMemcpyFromSymbol(h, primes.get(), sizeof(primes.get()));
  print("initial primes", h, 5);
  gsMemcpyFromSymbol(h, results.get(), sizeof(results.get()));
  print("initial results", h, 8);
  size_t bytes;
  gsGetSymbolSize(&bytes, grid.get());
  printf("size of grid: %zu\n", bytes);

  gsMalloc(&d, sizeof h);
  gsMemcpyToSymbol(target.get(), &d, sizeof d);
  setModel(Model{2, {1, 0, 2, 0}});

  int *nextBias;
  gsMallocHost(&nextBias, sizeof(int));
  gsStream_t s;
  gsGraph_t graph;
  gsGraphExec_t exec;
  gsStreamCreate(&s);
  gsStreamBeginCapture(s, gsStreamCaptureModeGlobal);
  gs::launch(1, 8, 0, s), evaluateAll();
  gs::launch(1, 8, 0, s), publish();
  gsMemcpyToSymbolAsync(bias.get(), nextBias, sizeof(int), 0, gsMemcpyHostToDevice, s);
  gsStreamEndCapture(s, &graph);
  gsGraphInstantiate(&exec, graph);

  auto replay = [&](const char *label, int biasAfterwards) {
    *nextBias = biasAfterwards;
    gsGraphLaunch(exec, s);
    gsMemcpy(h, d, sizeof h, gsMemcpyDeviceToHost);
    print(label, h, 8);
  };
  replay("initial values", 0);
  replay("bias copied by the graph", 0);
  const int two[2] = {50, 70};
  gsMemcpyToSymbol(primes.get(), two, sizeof two, 2 * sizeof(int));
  replay("primes patched at an offset", 0);
  float gain = -2;
  gsMemcpyToSymbol(tuning::gain.get(), &gain, sizeof gain);
  Model cubic = {3, {0, 0, 0, 1}};
  gsMemcpyToSymbol(model.get(), &cubic, sizeof cubic);
  replay("new gain and model", 9);

  gsMemcpyFromSymbol(h, results.get(), 2 * sizeof(int), 6 * sizeof(int));
  print("tail of results", h, 2);
  void *address;
  gsGetSymbolAddress(&address, results.get());
  gsMemset(address, 0, 4 * sizeof(int));
  gsMemcpyFromSymbol(d, results.get(), sizeof h, 0, gsMemcpyDeviceToDevice);
  gsMemcpy(h, d, sizeof h, gsMemcpyDeviceToHost);
  print("half cleared through its address", h, 8);
  gsMemcpyFromSymbol(&h[0], launches.get(), sizeof(int));
  gsMemcpyFromSymbol(&h[1], bias.get(), sizeof(int));
  gsMemcpyFromSymbol(&h[2], evaluations.get(), sizeof(int));
  print("launches, bias, evaluations", h, 3);
  printf("horner on the host: %d\n", horner(cubic, 5));
  printf("copy past the end: %d\n", (int)gsMemcpyToSymbol(bias.get(), two, sizeof two));

  gsGraphExecDestroy(exec);
  gsGraphDestroy(graph);
  gsStreamDestroy(s);
  gsFreeHost(nextBias);
  gsFree(d);
}
