// The same algorithms, with the same work-groups, as a SYCL programmer would write them.
#include "kernels.h"

#include <graphshift/sycl.hpp>

namespace {

sycl::nd_range<1> line(size_t n) { return {n, block}; }
sycl::nd_range<2> square(size_t edge) { return {{edge, edge}, {tile, tile}}; }

void saxpy(float a, const float *x, const float *y, float *out, int n) {
  gs::get_queue().parallel_for(line(n), [=](sycl::nd_item<1> item) {
    const size_t i = item.get_global_id(0);
    if (i < size_t(n))
      out[i] = a * x[i] + y[i];
  });
}

void stencil(const float *in, float *out, int edge) {
  gs::get_queue().parallel_for(square(edge), [=](sycl::nd_item<2> item) {
    const size_t x = item.get_global_id(1), y = item.get_global_id(0);
    if (x < 1 || y < 1 || x >= size_t(edge - 1) || y >= size_t(edge - 1))
      return;
    const size_t i = y * edge + x;
    out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - edge] + in[i + edge]);
  });
}

void product(const float *a, const float *b, float *out, int edge) {
  gs::get_queue().submit([&](sycl::handler &handler) {
    const sycl::local_accessor<float[tile]> a_tile(tile, handler), b_tile(tile, handler);
    handler.parallel_for(square(edge), [=](sycl::nd_item<2> item) {
      const size_t tx = item.get_local_id(1), ty = item.get_local_id(0);
      const size_t column = item.get_global_id(1), row = item.get_global_id(0);
      float sum = 0;
      for (size_t start = 0; start < size_t(edge); start += tile) {
        a_tile[ty][tx] = a[row * edge + start + tx];
        b_tile[ty][tx] = b[(start + ty) * edge + column];
        sycl::group_barrier(item.get_group());
        for (int k = 0; k < tile; ++k)
          sum += a_tile[ty][k] * b_tile[k][tx];
        sycl::group_barrier(item.get_group());
      }
      out[row * edge + column] = sum;
    });
  });
}

float warp_sum(sycl::sub_group warp, float value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += sycl::shift_group_left(warp, value, distance);
  return value;
}

void reduce(const float *in, float *block_sums, int n) {
  gs::get_queue().submit([&](sycl::handler &handler) {
    const sycl::local_accessor<float> warp_sums(block / 32, handler);
    handler.parallel_for(line(n), [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(32)]] {
      const size_t t = item.get_local_id(0), i = item.get_global_id(0);
      float sum = warp_sum(item.get_sub_group(), i < size_t(n) ? in[i] : 0);
      if (t % 32 == 0)
        warp_sums[t / 32] = sum;
      sycl::group_barrier(item.get_group());
      if (t < 32) {
        sum = warp_sum(item.get_sub_group(), t < block / 32 ? warp_sums[t] : 0);
        if (t == 0)
          block_sums[item.get_group(0)] = sum;
      }
    });
  });
}

void intrinsics(const float *in, float *out, int n) {
  gs::get_queue().parallel_for(line(n), [=](sycl::nd_item<1> item) {
    namespace fast = sycl::native;
    const size_t i = item.get_global_id(0);
    const float x = in[i] + 1;
    out[i] = fast::exp(-x) * fast::sin(x) + fast::log(x) * fast::cos(x);
  });
}

} // namespace

const Kernels handwritten_kernels = {saxpy, stencil, product, reduce, intrinsics};
