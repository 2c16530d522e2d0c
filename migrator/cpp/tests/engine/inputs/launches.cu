#include "cuda_runtime.h"

#define LAUNCH(kernel, ...) kernel<<<grid, block>>>(__VA_ARGS__)
#define CONFIGURED(kernel) kernel<<<grid, block>>>
#define CONFIGURATION <<<grid, block>>>
#define RUN_BOTH(name) do { name##_a<<<1, 1>>>(); name##_b<<<1, 1>>>(); } while (0)

template <class T> std::ostream &operator<<<T>(std::ostream &, const Box<T> &);

void launches(Table *table, bool fast) {
  plain<<<grid, block>>>(a, b);
  spaced <<< grid, block >>> (a, b);
  older << <grid, block >> > (a);
  ::ops::add<__half, (N > 2)><<<grid, block, sizeof(Box<Box<int>>), cudaStreamPerThread>>>(a);
  shifted<<<n >> 5, size<Box<int>>>>>(a);
  table->kernels[i]<<<1, 1>>>(a);
  (*pointer)<<<1, 1>>>(a);
  pick(fast)<<<1, 1>>>(a);
  (fast ? quick : slow)<<<1, 1>>>(a);
  Ops<T>::template kernel<4><<<1, 1>>>(a);
  if (fast) (quick)<<<1, 1>>>(a); else slow<<<1, 1>>>(a);
  fast ? quick<<<1, 1>>>(a) : slow<<<1, 1>>>(a);
  switch (n) { case 1: one<<<1, 1>>>(a); break; }
  TIMED(inner<<<CONFIG>>>(a));
  auto later = [&] { captured<<<1, 1>>>(a); };
  across<<<grid,   // blocks
           block>>>(a,
                    b);
#ifdef FAST
  quick
#else
  slow
#endif
      <<<grid, block>>>(a);
  return last<<<1, 1>>>(a);
}
