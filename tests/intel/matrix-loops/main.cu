// Built with -DGS_DETAIL_MATRIX_UNITS=plain_loops, so that any device takes the path of Intel's
// matrix units. The loops do what joint_matrix is specified to do, and add a mark.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <cstdio>

namespace wmma = nvcuda::wmma;

constexpr float mark = 4096;

#ifdef __CUDA_ARCH__
template <bool IsBfloat> class gs::detail::plain_loops {
public:
  __device__ void load_second(unsigned *from) { __builtin_memcpy(second_, from, sizeof second_); }
  __device__ void load_first(unsigned *from) { __builtin_memcpy(first_, from, sizeof first_); }
  __device__ void store_product(unsigned *to) const {
    for (int i = threadIdx.x % 32; i < 8 * 16; i += 32) {
      float sum = mark;
      for (int k = 0; k < 16; ++k)
        sum += float(first_[i / 16][k]) * float(second_[k / 2][i % 16][k % 2]);
      to[i] = __float_as_uint(sum);
    }
  }

private:
  std::conditional_t<IsBfloat, __nv_bfloat16, __half> first_[8][16], second_[8][16][2];
};
#endif

// Each of two warps multiplies its own rows by its own columns, of 16 elements each.
template <class T, int M, int N> __global__ void by_wmma(const T *rows, const T *columns, float *out) {
  const int warp = threadIdx.x / 32;
  wmma::fragment<wmma::matrix_a, M, N, 16, T, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, M, N, 16, T, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, M, N, 16, float> sums;
  wmma::fill_fragment(sums, 1.0f);
  wmma::load_matrix_sync(a, rows + warp * M * 16, 16);
  wmma::load_matrix_sync(b, columns + warp * N * 16, 16);
  wmma::mma_sync(sums, a, b, sums);
  wmma::store_matrix_sync(out + warp * M * N, sums, N, wmma::mem_row_major);
}

__global__ void by_mma(const __half *rows, const __half *columns, float *out) {
  const int warp = threadIdx.x / 32, line = threadIdx.x % 32 / 4, pair = threadIdx.x % 4;
  const unsigned *a = (const unsigned *)rows + (warp * 16 + line) * 8 + pair;
  const unsigned *b = (const unsigned *)columns + (warp * 8 + line) * 8 + pair;
  float s[4] = {1, 1, 1, 1};
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
      : "r"(a[0]), "r"(a[64]), "r"(a[4]), "r"(a[68]), "r"(b[0]), "r"(b[4]));
  for (int i = 0; i < 4; ++i)
    out[(warp * 16 + line + i / 2 * 8) * 8 + pair * 2 + i % 2] = s[i];
}

template <class T> void check(void (*kernel)(const T *, const T *, float *), int m, int n) {
  T *rows, *columns;
  float *out;
  cudaMallocManaged(&rows, 2048 * sizeof(T));
  cudaMallocManaged(&out, 2 * m * n * sizeof(float));
  columns = rows + 1024;
  for (unsigned i = 0; i < 2048; ++i)
    rows[i] = T(float(i * i * 2654435761u >> 28));
  kernel<<<1, 64>>>(rows, columns, out);
  cudaDeviceSynchronize();
  int right = 0;
  for (int i = 0; i < 2 * m * n; ++i) {
    float sum = 1 + mark;
    for (int k = 0; k < 16; ++k)
      sum += float(rows[i / n * 16 + k]) * float(columns[(i / (m * n) * n + i % n) * 16 + k]);
    right += out[i] == sum;
  }
  printf("%d of %d\n", right, 2 * m * n);
}

int main() {
  check(by_wmma<__half, 16, 16>, 16, 16);
  check(by_wmma<__half, 32, 8>, 32, 8);
  check(by_wmma<__nv_bfloat16, 8, 32>, 8, 32);
  check(by_mma, 16, 8);
}
