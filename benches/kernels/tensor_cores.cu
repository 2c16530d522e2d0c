// Products of halves, with the second factor transposed. Four warps share a tile of 64 x 64.
#include "kernels.h"

#include <cuda_fp16.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

namespace {

constexpr int span = 64, depth = 32, stride = depth + 8, threads = 128;
using Staged = half[span][stride];

__device__ void stage(Staged &to, const half *from, int edge) {
#pragma unroll
  for (int first = 0; first < span * depth / 8; first += threads) {
    const int i = first + threadIdx.x, row = i / (depth / 8), column = i % (depth / 8) * 8;
    // By its members: DPC++ would split the assignment of a whole vector into two loads.
    const int4 v = *reinterpret_cast<const int4 *>(from + row * edge + column);
    *reinterpret_cast<int4 *>(&to[row][column]) = make_int4(v.x, v.y, v.z, v.w);
  }
}

__global__ void narrow(const float *a, const float *b, half *out, int edge) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = a[i];
  out[edge * edge + i] = b[i % edge * edge + i / edge];
}

__global__ void by_wmma(const half *a, const half *b, float *out, int edge) {
  __shared__ __align__(32) Staged a_tile;
  __shared__ __align__(32) Staged b_tile;
  const int row = threadIdx.x / 64 * 32, column = threadIdx.x / 32 % 2 * 32;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[4];
  for (auto &sum : sums)
    wmma::fill_fragment(sum, 0.0f);
  for (int start = 0; start < edge; start += depth) {
    stage(a_tile, a + blockIdx.y * span * edge + start, edge);
    stage(b_tile, b + blockIdx.x * span * edge + start, edge);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < depth; k += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> rows[2];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> columns[2];
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        wmma::load_matrix_sync(rows[i], &a_tile[row + 16 * i][k], stride);
        wmma::load_matrix_sync(columns[i], &b_tile[column + 16 * i][k], stride);
      }
#pragma unroll
      for (int i = 0; i < 4; ++i)
        wmma::mma_sync(sums[i], rows[i / 2], columns[i % 2], sums[i]);
    }
    __syncthreads();
  }
  float *corner = out + (blockIdx.y * span + row) * edge + blockIdx.x * span + column;
#pragma unroll
  for (int i = 0; i < 4; ++i)
    wmma::store_matrix_sync(corner + i / 2 * 16 * edge + i % 2 * 16, sums[i], edge,
                            wmma::mem_row_major);
}

/// 16 lines of 16, as four matrices of 8 x 8: down first, then across.
__device__ void load_matrices(unsigned (&to)[4], const Staged &from, int line, int k) {
  const int lane = threadIdx.x % 32;
  const unsigned address = __cvta_generic_to_shared(&from[line + lane % 16][k + lane / 16 * 8]);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(address));
}

__device__ void add_product(float (&sum)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__global__ void by_mma(const half *a, const half *b, float *out, int edge) {
  __shared__ __align__(32) Staged a_tile;
  __shared__ __align__(32) Staged b_tile;
  const int row = threadIdx.x / 64 * 32, column = threadIdx.x / 32 % 2 * 32;
  float sums[8][4] = {};
  for (int start = 0; start < edge; start += depth) {
    stage(a_tile, a + blockIdx.y * span * edge + start, edge);
    stage(b_tile, b + blockIdx.x * span * edge + start, edge);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < depth; k += 16) {
      unsigned rows[2][4], columns[2][4];
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        load_matrices(rows[i], a_tile, row + 16 * i, k);
        load_matrices(columns[i], b_tile, column + 16 * i, k);
      }
#pragma unroll
      for (int i = 0; i < 8; ++i)
        add_product(sums[i], rows[i / 4], columns[i / 2 % 2][i % 2], columns[i / 2 % 2][i % 2 + 2]);
    }
    __syncthreads();
  }
  const int lane = threadIdx.x % 32;
  float *corner =
      out + (blockIdx.y * span + row + lane / 4) * edge + blockIdx.x * span + column + lane % 4 * 2;
#pragma unroll
  for (int i = 0; i < 32; ++i)
    corner[(i / 16 * 16 + i / 2 % 2 * 8) * edge + i / 4 % 4 * 8 + i % 2] = sums[i / 4][i % 4];
}

} // namespace

void narrow_factors(const float *a, const float *b, void *factors, int edge) {
  narrow<<<edge * edge / block, block>>>(a, b, static_cast<half *>(factors), edge);
}

void wmma_product(const void *factors, float *out, int edge) {
  const half *a = static_cast<const half *>(factors);
  by_wmma<<<dim3(edge / span, edge / span), threads>>>(a, a + edge * edge, out, edge);
}

void mma_product(const void *factors, float *out, int edge) {
  const half *a = static_cast<const half *>(factors);
  by_mma<<<dim3(edge / span, edge / span), threads>>>(a, a + edge * edge, out, edge);
}
