// Kernels and variables whose declarations are hidden by macros, split over #if branches,
// or lack names; and a portable branch for SYCL that CUDA's compiler never takes.
#include <graphshift/device.hpp>
#include <cstdio>
#include <type_traits>

#define KERNEL(name) extern "C" void name(int *out, int k)
#define PARAMETERS int *out, int k
#define PREFIXED(name) my_##name
#define LOCAL
#define TABLE static
#define ALIGNED(bytes) GS_ALIGN(bytes)
#define NAME_OF(symbol) #symbol
#define WARP_KERNEL(name, value) void name(int *out, int k) { GS_KERNEL_USING(gs::warps, (out, k), name); out[gs::threadIdx().x] = value; }
#define WITH_SCALE

struct Point { int x, y; };
TABLE gs::device_variable squares(gs::array_of<int>({0, 1, 4, 9})); GS_SYMBOL(squares);
gs::device_variable<int[4]> zeros(std::remove_cv_t<int[4]>{0}); GS_SYMBOL(zeros); gs::device_variable<int[1]> one(std::remove_cv_t<int[1]>{1}); GS_SYMBOL(one);
gs::device_variable corners(gs::array_of<Point[2]>({{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}})); GS_SYMBOL(corners);
struct gs_counters_type { int hits; }; gs::device_variable<gs_counters_type> counters; GS_SYMBOL(counters);
gs::device_variable<int> braced(int{6}); GS_SYMBOL(braced);
template <class T> gs::device_variable<T> perType(T(3));
gs::device_variable word(gs::array_of<char>("abc")); GS_SYMBOL(word);
constexpr gs::dynamic_shared_variable<int> pool{};

struct Holder {
  int zeros;
  int twice() const;
};
int Holder::twice() const { return 2 * zeros; }

KERNEL(wholeSignature) { GS_KERNEL((out, k), wholeSignature); out[gs::threadIdx().x] = k + squares.get()[gs::threadIdx().x]; }

void listInMacro(PARAMETERS) { GS_KERNEL((out, k), listInMacro); out[gs::threadIdx().x] = k * corners.get()[1][gs::threadIdx().x % 2].y + zeros.get()[gs::threadIdx().x] + one.get()[0]; }

void PREFIXED(pasted)(int *out, int k) {
  GS_KERNEL((out, k), PREFIXED(pasted));
  auto &cells = GS_SHARED_ALIGNED(32, int[4]);
  union gs_both_type {
    int words[4];
    char bytes[16];
  }; auto &both = GS_SHARED(gs_both_type);
  struct gs_named_type { int first; }; auto &named = GS_SHARED(gs_named_type);
  cells[gs::threadIdx().x] = both.words[gs::threadIdx().x] = k + gs::threadIdx().x;
  if (gs::threadIdx().x == 0) named.first = (size_t)cells % 32;
  gs::syncthreads();
  out[gs::threadIdx().x] = cells[3 - gs::threadIdx().x] + both.bytes[4] + named.first;
}

void
splitParameters(int *out,
#ifdef WITH_SCALE
                int scale,
#endif
                int k) {
#if defined(WITH_SCALE)
  GS_KERNEL((out, scale, k), splitParameters);
#else
  GS_KERNEL((out, k), splitParameters);
#endif
#ifdef WITH_SCALE
  k *= scale;
#endif
  out[gs::threadIdx().x] = k + braced.get() + perType<int>.get() + word.get()[gs::threadIdx().x];
}

template <class T, int gs_Parameter2, class gs_Parameter3 = std::enable_if_t<std::is_integral<T>::value>>
void unnamed(T *out, const Point gs_argument2, int gs_argument3[2]) {
  GS_KERNEL((out, gs_argument2, gs_argument3), unnamed<T, gs_Parameter2, gs_Parameter3>);
  int squares = 5;
  out[gs::threadIdx().x] = squares + ::squares.get()[2] + Holder{4}.twice() + atomicAdd(&counters.get().hits, 0);
}

namespace outer {
void k(int *out, int k) {
  GS_KERNEL_USING(gs::dynamic_shared_memory, (out, k), ::outer::k);
  pool.get()[gs::threadIdx().x] = k;
  gs::syncthreads();
#if (defined(SYCL_LANGUAGE_VERSION) && !defined(GS_DEVICE_COMPILER))
  out[gs::threadIdx().x] = -1;
#else
  out[gs::threadIdx().x] = pool.get()[3 - gs::threadIdx().x];
#endif
}
} // namespace outer

WARP_KERNEL(fromLane, gs::shfl_sync(0xf, k * gs::threadIdx().y + gs::threadIdx().x, 3))

static int *d;
static void show(const char *label) {
  int h[4];
  gsMemcpy(h, d, sizeof h, gsMemcpyDeviceToHost);
  printf("%s: %d %d %d %d\n", label, h[0], h[1], h[2], h[3]);
}

int main() {
  gsMalloc(&d, 4 * sizeof(int));
  gs::launch(1, 4), wholeSignature(d, 10);
  show("signature in a macro");
  gs::launch(1, 4), listInMacro(d, 2);
  show("parameters in a macro");
  gs::launch(1, 4), PREFIXED(pasted)(d, 7);
  show("name from a macro");
  gs::launch(1, 4), splitParameters(d, 3, 100);
  show("parameters in branches");
  gs::launch(1, 4), unnamed<int, 1>(d, Point{}, nullptr);
  show("unnamed parameters");
  gs::launch(1, 4, 4 * sizeof(int)), outer::k(d, 8);
  show("parameter named like its kernel");
  gs::launch(1, dim3(2, 2)), fromLane(d, 50);
  show("shuffle in a macro's argument");
  printf("%s %s\n", NAME_OF(cudaMalloc), NAME_OF(squares));
  printf("last error: %d\n", (int)gsGetLastError());
}
