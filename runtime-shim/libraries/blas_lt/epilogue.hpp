// What follows a product: the factors, the bias, the activation, and their gradients.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_LT_EPILOGUE_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_LT_EPILOGUE_HPP

#include "../onemkl.hpp"

#include <graphshift/blas_lt.h>
#include <graphshift/fp8.hpp>

namespace gs::blas_lt {

using integer = std::int64_t;

inline bool is_fp8(gsDataType type) { return type == GS_R_8F_E4M3 || type == GS_R_8F_E5M2; }

/// A batch of matrices of a type that is known only at run time. Steps of 0 make it a vector or a
/// scalar. A place is the matrix, the column and the row.
struct matrix {
  template <class Stored> Stored &item(sycl::id<3> at) const {
    return static_cast<Stored *>(
        const_cast<void *>(address))[at[0] * stride + at[1] * column_step + at[2] * row_step];
  }
  template <class Real> Real load(sycl::id<3> at) const {
    return type == GS_R_16F       ? Real(float(item<half>(at)))
           : type == GS_R_16BF    ? Real(float(item<bfloat16>(at)))
           : type == GS_R_8F_E4M3 ? Real(float(item<fp8_e4m3>(at)))
           : type == GS_R_8F_E5M2 ? Real(float(item<fp8_e5m2>(at)))
           : type == GS_R_8I      ? Real(item<int8_t>(at))
                                  : item<Real>(at);
  }
  template <class Real> void store(sycl::id<3> at, Real value) const {
    if (type == GS_R_16F)
      item<half>(at) = half(float(value));
    else if (type == GS_R_16BF)
      item<bfloat16>(at) = bfloat16(float(value));
    else if (type == GS_R_8F_E4M3)
      item<fp8_e4m3>(at) = fp8_e4m3(float(value));
    else if (type == GS_R_8F_E5M2)
      item<fp8_e5m2>(at) = fp8_e5m2(float(value));
    else if (type == GS_R_8I)
      item<int8_t>(at) = int8_t(sycl::clamp(sycl::rint(float(value)), -128.0f, 127.0f));
    else
      item<Real>(at) = value;
  }
  matrix transposed() const {
    return {address, type, column_step, row_step, stride, columns, rows};
  }

  const void *address;
  gsDataType type;
  integer row_step = 0, column_step = 0, stride = 0, rows = 0, columns = 0;
};

/// Alpha or beta: on the device, or else a value that was read from the host.
template <class Real> struct factor {
  Real at(sycl::id<3> place) const {
    return on_device.address ? on_device.load<Real>(place) : value;
  }
  matrix on_device;
  Real value;
};

/// The bits that the epilogues' values are made of.
enum : unsigned {
  relu = 2,
  adds_bias = 4,
  relu_gradient = 8,
  sums_result = 16,
  gelu = 32,
  gelu_gradient = 64,
  has_aux = 128,
  sums_a = 256,
  sums_b = 512
};

/// What 8-bit floats add, on the device. Any may be null.
struct scaling {
  static float of(const float *scale) { return scale ? *scale : 1; }
  const float *a, *b, *c, *d;
  /// The result's largest magnitude, before its scale.
  float *most;
};

struct problem {
  /// ReLU's auxiliary matrix has a bit for each element.
  uint8_t &mask_byte(sycl::id<3> at) const {
    return static_cast<uint8_t *>(const_cast<void *>(
        aux.address))[(at[0] * aux.stride + at[1] * aux.column_step + at[2]) / 8];
  }

  /// `a` and `b` are already transposed as asked.
  matrix a, b, c, d, bias, aux;
  integer batch;
  unsigned epilogue;
  scaling scales = {};
};

/// oneMKL has no 8-bit floats, so it multiplies copies in `float`, which holds them exactly.
inline matrix widened(sycl::queue &queue, matrix from, integer batch, float *memory) {
  const matrix to{memory,    GS_R_32F,    1, from.rows, from.rows * from.columns,
                  from.rows, from.columns};
  queue.parallel_for(sycl::range<3>(batch, from.columns, from.rows),
                     [=](sycl::id<3> at) { to.item<float>(at) = from.load<float>(at); });
  return to;
}

inline void raise_to(float &most, float size) {
  const sycl::atomic_ref<float, sycl::memory_order::relaxed, sycl::memory_scope::device> it(most);
  if (size > it.load())
    it.fetch_max(size);
}

/// GELU's tanh form, or its derivative.
template <class Real> Real gelu_of(Real x, bool is_derivative) {
  constexpr Real scale = 0.7978845608028654, cubic = 0.044715;
  const Real bend = sycl::tanh(scale * (x + cubic * x * x * x)), gate = (1 + bend) / 2;
  return is_derivative ? gate + x * (1 - bend * bend) * scale * (1 + 3 * cubic * x * x) / 2
                       : x * gate;
}

template <class Real> void sum_rows(sycl::queue &queue, matrix from, matrix to, integer batch) {
  queue.parallel_for(sycl::range<3>(batch, 1, from.rows), [=](sycl::id<3> at) {
    Real sum = 0;
    for (integer column = 0; column < from.columns; ++column)
      sum += from.load<Real>({at[0], size_t(column), at[2]});
    to.store(at, sum);
  });
}

/// `sums` holds the product as `Sum`, and afterwards, as `Real`, what the mask or the bias's
/// gradient needs.
template <class Sum, class Real>
void finish(sycl::queue &queue, const problem &it, matrix sums, factor<Real> alpha,
            factor<Real> beta) {
  const size_t batch = it.batch, rows = it.d.rows, columns = it.d.columns;
  if (it.scales.most)
    queue.memset(it.scales.most, 0, sizeof(float));
  queue.parallel_for(sycl::range(batch, columns, rows), [=](sycl::id<3> at) {
    Real value = alpha.at(at) * (it.a.columns ? Real(sums.item<Sum>(at)) : 0);
    value *= Real(scaling::of(it.scales.a) * scaling::of(it.scales.b));
    if (beta.at(at) != 0)
      value += beta.at(at) * Real(scaling::of(it.scales.c)) * it.c.load<Real>(at);
    if constexpr (std::is_floating_point_v<Real>) {
      if (it.epilogue & adds_bias)
        value += it.bias.load<Real>(at);
      if (it.epilogue & relu_gradient && !(it.mask_byte(at) >> at[2] % 8 & 1))
        value = 0;
      if (it.epilogue & gelu_gradient)
        value *= gelu_of(it.aux.load<Real>(at), true);
      sums.item<Real>(at) = value;
      if (it.epilogue & gelu && it.epilogue & has_aux)
        it.aux.store(at, value);
      value = it.epilogue & gelu                ? gelu_of(value, false)
              : it.epilogue & relu && value < 0 ? 0
                                                : value;
      if (it.scales.most)
        raise_to(*it.scales.most, sycl::fabs(float(value)));
      value *= scaling::of(it.scales.d);
    }
    it.d.store(at, value);
  });
  if (it.epilogue & relu && it.epilogue & has_aux) {
    queue.parallel_for(sycl::range(batch, columns, (rows + 7) / 8), [=](sycl::id<3> at) {
      unsigned bits = 0;
      for (size_t row = 8 * at[2]; row < sycl::min(rows, 8 * at[2] + 8); ++row)
        bits |= (sums.item<Real>({at[0], at[1], row}) >= 0) << row % 8;
      it.mask_byte({at[0], at[1], 8 * at[2]}) = bits;
    });
  }
  if (it.epilogue & (sums_result | sums_a | sums_b))
    sum_rows<Real>(queue,
                   it.epilogue & sums_a   ? it.a
                   : it.epilogue & sums_b ? it.b.transposed()
                                          : sums,
                   it.bias, batch);
}

} // namespace gs::blas_lt

#endif
