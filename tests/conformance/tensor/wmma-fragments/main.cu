// nvcc: -arch=sm_90
// Which element of its matrix each lane's fragment holds, and a product, for every shape and type of wmma.
#include <cuda_bf16.h>
#include <mma.h>
#include <climits>
#include <cstdio>
#include <cstring>
#include <type_traits>

namespace wmma = nvcuda::wmma;
using nvcuda::wmma::col_major;
using wmma::row_major;
using tf32 = wmma::precision::tf32;
namespace small = nvcuda::wmma::experimental::precision;

// Plane p of a matrix holds bit p of each element's offset. The last plane holds a product's operand.
constexpr int PLANES = 12, ELEMENTS = 1 << PLANES, MOST_HELD = 32;

template <class T> struct Stored { using type = T; static constexpr int bits = 8 * sizeof(T); };
template <> struct Stored<tf32> { using type = float; static constexpr int bits = 32; };
template <> struct Stored<small::u4> { using type = int; static constexpr int bits = 4; };
template <> struct Stored<small::s4> { using type = int; static constexpr int bits = 4; };
template <> struct Stored<small::b1> { using type = int; static constexpr int bits = 1; };

template <class T> struct alignas(32) Planes {
  typename Stored<T>::type planes[PLANES + 1][ELEMENTS];

  void set(int plane, int at, int value) {
    constexpr int bits = Stored<T>::bits;
    if constexpr (bits < 8)
      planes[plane][at * bits / 32] |= unsigned(value & ((1 << bits) - 1)) << at * bits % 32;
    else if constexpr (std::is_integral_v<T>)
      planes[plane][at] = value;
    else
      planes[plane][at] = float(value);
  }
  void fill(int seed, int range) {
    for (int at = 0; at < ELEMENTS; at++) {
      for (int plane = 0; plane < PLANES; plane++) set(plane, at, at >> plane & 1);
      set(PLANES, at, int((at + seed) * 2654435761u >> 9) % range - range / 2);
    }
  }
};

struct Held { int count, words, bytes, offsets[32][MOST_HELD]; };

template <class In, class Start, class Sum> struct Work {
  Planes<In> a, b;
  Planes<Start> c;
  alignas(32) Sum d[ELEMENTS];
  Held held[3];
  bool saturates;
  wmma::layout_t order;
};

template <class T, class Fragment, class... Order>
__device__ void trace(Fragment &fragment, const Planes<T> &from, int stride, Held &held, Order... order) {
  constexpr int bits = Stored<T>::bits;
  held.count = Fragment::num_elements, held.words = fragment.num_storage_elements, held.bytes = sizeof fragment;
  for (int plane = 0; plane <= PLANES; plane++) {
    wmma::load_matrix_sync(fragment, from.planes[plane], stride, order...);
    for (int i = 0; i < fragment.num_elements && plane < PLANES; i++) {
      if constexpr (bits < 8)
        held.offsets[threadIdx.x][i] |= (fragment.x[0] >> i * bits & 1) << plane;
      else
        held.offsets[threadIdx.x][i] |= (float(fragment.x[i]) != 0) << plane;
    }
  }
}

template <class In> constexpr int STRIDE = Stored<In>::bits == 1 ? 256 : 64;

template <int M, int N, int K, class In, class Start, class Sum, class OrderA, class OrderB>
__global__ void multiply(Work<In, Start, Sum> *work) {
  wmma::fragment<wmma::matrix_a, M, N, K, In, OrderA> a;
  wmma::fragment<wmma::matrix_b, M, N, K, In, OrderB> b;
  wmma::fragment<wmma::accumulator, M, N, K, Start> c;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> d;
  trace(a, work->a, STRIDE<In>, work->held[0]);
  trace(b, work->b, STRIDE<In>, work->held[1]);
  trace(c, work->c, 64, work->held[2], work->order);
  if constexpr (std::is_same_v<In, tf32>) {
    // The first factor is rounded, and the product cuts the second.
    for (float &x : a.x) x = wmma::__float_to_tf32(x * (1 + 1.0f / 2048));
    for (float &x : b.x) x += x / 65536;
  }
  if constexpr (std::is_same_v<In, small::b1>) {
    using namespace wmma::experimental;
    wmma::bmma_sync(d, a, b, c);
    wmma::fill_fragment(c, 3);
    for (int i = 0; i < c.num_elements; i++) c.x[i] += 256 * d.x[i];
    wmma::bmma_sync(d, a, b, c, bmmaBitOpAND, bmmaAccumulateOpPOPC);
  } else if constexpr (std::is_same_v<Sum, int>) {
    if (work->saturates)
      for (int &x : c.x) x = x < 0 ? INT_MIN - x : INT_MAX - x;
    wmma::mma_sync(d, a, b, c, work->saturates);
    if (work->order == wmma::mem_col_major) {
      wmma::fill_fragment(a, 3);
      wmma::mma_sync(d, a, b, d);
    }
  } else {
    wmma::mma_sync(d, a, b, c);
  }
  wmma::store_matrix_sync(work->d, d, 64, work->order);
}

template <class T> unsigned digest(const T &object) {
  unsigned hash = 0;
  for (size_t i = 0; i < sizeof object; i++) hash = (hash ^ ((const unsigned char *)&object)[i]) * 16777619u;
  return hash;
}

template <int M, int N, int K, class In, class Sum, class OrderA = row_major, class OrderB = col_major, class Start = Sum>
void report(const char *name, wmma::layout_t order, bool saturates = false) {
  static Work<In, Start, Sum> work;
  memset((void *)&work, 0, sizeof work);
  const int range = std::is_same_v<Sum, int> ? 251 : 11;
  work.a.fill(1, range), work.b.fill(5000, range), work.c.fill(9000, 99);
  work.order = order, work.saturates = saturates;
  decltype(&work) onDevice;
  cudaMalloc(&onDevice, sizeof work);
  cudaMemcpy(onDevice, &work, sizeof work, cudaMemcpyHostToDevice);
  multiply<M, N, K, In, Start, Sum, OrderA, OrderB><<<1, 32>>>(onDevice);
  if (cudaMemcpy(&work, onDevice, sizeof work, cudaMemcpyDeviceToHost)) printf("failed\n");
  cudaFree(onDevice);

  printf("%dx%dx%d %s: %.4f %.4f, all %08x\n", M, N, K, name, (double)work.d[1], (double)work.d[69], digest(work.d));
  const bool byRows[] = {std::is_same_v<OrderA, row_major>, std::is_same_v<OrderB, row_major>, order == wmma::mem_row_major};
  for (int matrix = 0; matrix < 3; matrix++) {
    const Held &held = work.held[matrix];
    const int stride = matrix == 2 ? 64 : STRIDE<In>;
    printf("  %c by %s, %d in %d of %d bytes, all %08x, lane 22:", "abc"[matrix], byRows[matrix] ? "rows" : "columns",
           held.count, held.words, held.bytes, digest(held.offsets));
    for (int i = 0; i < held.count && i < 16; i++) {
      const int line = held.offsets[22][i] / stride, place = held.offsets[22][i] % stride;
      printf(" %d,%d", byRows[matrix] ? line : place, byRows[matrix] ? place : line);
    }
    printf("\n");
  }
}

template <int M, int N> void reportShape() {
  report<M, N, 16, half, float>("half", wmma::mem_row_major);
  report<M, N, 16, half, half, col_major, row_major>("half sums", wmma::mem_col_major);
  report<M, N, 16, __nv_bfloat16, float>("bfloat16", wmma::mem_col_major);
  report<M, N, 16, __nv_bfloat16, float, col_major, row_major>("bfloat16", wmma::mem_row_major);
  report<M, N, 16, signed char, int>("signed", wmma::mem_col_major);
  report<M, N, 16, signed char, int>("saturated", wmma::mem_row_major, true);
  report<M, N, 16, unsigned char, int, col_major, row_major>("unsigned", wmma::mem_row_major);
}

int main() {
  reportShape<16, 16>();
  reportShape<32, 8>();
  reportShape<8, 32>();
  report<16, 16, 16, half, float, row_major, row_major, half>("half to float", wmma::mem_row_major);
  report<8, 32, 16, half, half, col_major, col_major, float>("float to half", wmma::mem_row_major);
  report<16, 16, 8, tf32, float>("tf32", wmma::mem_row_major);
  report<16, 16, 8, tf32, float, col_major, row_major>("tf32", wmma::mem_col_major);
  report<8, 8, 4, double, double>("double", wmma::mem_row_major);
  report<8, 8, 4, double, double, col_major, row_major>("double", wmma::mem_col_major);
  report<8, 8, 32, small::u4, int>("u4", wmma::mem_row_major);
  report<8, 8, 32, small::s4, int>("s4", wmma::mem_col_major);
  report<8, 8, 32, small::s4, int>("saturated s4", wmma::mem_row_major, true);
  report<8, 8, 128, small::b1, int>("b1", wmma::mem_row_major);
}
