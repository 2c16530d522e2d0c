// wmma without tensor cores: each lane loads its own elements, and products are made of shuffles.
#ifndef GRAPHSHIFT_WMMA_PORTABLE_HPP
#define GRAPHSHIFT_WMMA_PORTABLE_HPP

#include "fragment.hpp"

namespace gs::detail::matrices {

using nvcuda::wmma::fragment;

template <bool ByColumns> size_t offset_of(place at, size_t stride) {
  return ByColumns ? at.column * stride + at.row : at.row * stride + at.column;
}

template <bool ByColumns, class Use, int M, int N, int K, class T, class Layout>
void load(fragment<Use, M, N, K, T, Layout> &to, const void *from, unsigned stride) {
  using held = share<Use, M, N, K, T>;
  const auto *stored = static_cast<const typename element<T>::stored *>(from);
  sync_lanes(all_lanes);
  if constexpr (is_any<Use, accumulator>) {
#pragma unroll
    for (int i = 0; i < held::elements; ++i)
      to.x[i] = stored[offset_of<ByColumns>(held::place_of(i), stride)];
  } else if constexpr (element<T>::bits < 8) {
    to.x[0] = stored[offset_of<ByColumns>(held::place_of(0, 0, 0), stride) / held::per_register];
  } else {
    constexpr int parts = held::per_register, distinct = held::registers * parts;
#pragma unroll
    for (int i = 0; i < distinct; ++i) {
      const int part = i % parts, step = i / parts % held::steps, tile = i / parts / held::steps;
      to.x[held::register_of(tile, step) * parts + part] =
          stored[offset_of<ByColumns>(held::place_of(tile, step, part), stride)];
    }
#pragma unroll
    for (int i = distinct; i < held::elements; ++i)
      to.x[i] = to.x[i - distinct];
  }
  sync_lanes(all_lanes);
}

template <bool ByColumns, int M, int N, int K, class T>
void store(T *to, const fragment<accumulator, M, N, K, T> &from, unsigned stride) {
  using held = share<accumulator, M, N, K, T>;
#pragma unroll
  for (int i = 0; i < held::elements; ++i)
    to[offset_of<ByColumns>(held::place_of(i), stride)] = from.x[i];
  sync_lanes(all_lanes);
}

template <class T>
using computed =
    std::conditional_t<adds_to<T, int>, int, std::conditional_t<is_any<T, double>, double, float>>;

/// Another lane's share of a factor, in the type in which it is multiplied.
template <class Held, class T> struct borrowed {
  /// Single bits stay in their register.
  static constexpr int parts = is_any<T, b1> ? 1 : Held::per_register;
  using word = std::conditional_t<is_any<T, double>, double, unsigned>;
  computed<T> values[Held::tiles][Held::steps * parts];

  [[gnu::always_inline]] borrowed(const void *own, unsigned source) {
    word words[Held::registers];
    __builtin_memcpy(words, own, sizeof words);
#pragma unroll
    for (int i = 0; i < Held::registers; ++i) {
      const int tile = i / Held::steps, step = i % Held::steps;
      const word found = isa::from_lane(words[Held::register_of(tile, step)], source);
#pragma unroll
      for (int part = 0; part < parts; ++part)
        values[tile][step * parts + part] = unpacked(found, part);
    }
  }

  static computed<T> unpacked(word found, int part) {
    constexpr int bits = element<T>::bits;
    if constexpr (is_any<T, double, b1>)
      return found;
    else if constexpr (is_any<T, tf32>)
      return uint_as_float(found & ~0x1fffu);
    else if constexpr (bits == 16)
      return T::from_bits(found >> 16 * part);
    else if constexpr (is_any<T, signed char, s4>)
      return int(found << (32 - bits - bits * part)) >> (32 - bits);
    else
      return found << (32 - bits - bits * part) >> (32 - bits);
  }
};

/// `Variant` saturates a sum of integers, and joins single bits by `and` in place of `xor`.
template <bool Variant, int M, int N, int K, class T, class Sum, class Start, class FirstLayout,
          class SecondLayout>
void multiply(fragment<accumulator, M, N, K, Sum> &d,
              const fragment<matrix_a, M, N, K, T, FirstLayout> &a,
              const fragment<nvcuda::wmma::matrix_b, M, N, K, T, SecondLayout> &b,
              const fragment<accumulator, M, N, K, Start> &c) {
  using sums = share<accumulator, M, N, K, Sum>;
  using first = share<matrix_a, M, N, K, T>;
  using second = share<nvcuda::wmma::matrix_b, M, N, K, T>;
  // The factor whose lines the accumulator's lanes share in the same way, and the other.
  using along = borrowed<std::conditional_t<sums::is_transposed, second, first>, T>;
  using across = borrowed<std::conditional_t<sums::is_transposed, first, second>, T>;
  const void *const factors[] = {a.x, b.x};

  // The products of integers cannot overflow before they are added to `c`.
  computed<T> sum[sums::elements];
#pragma unroll
  for (int i = 0; i < sums::elements; ++i)
    sum[i] = is_any<Sum, int> ? 0 : computed<T>(c.x[i]);
#pragma nounroll
  for (unsigned quarter = 0; quarter < 4; ++quarter) {
    const along lines(factors[sums::is_transposed], lane() / 4 * 4 + quarter);
#pragma unroll
    for (int neighbour = 0; neighbour < 2; ++neighbour) {
      const across others(factors[!sums::is_transposed], lane() % 4 * 8 + neighbour * 4 + quarter);
#pragma unroll
      for (int tile = 0; tile < sums::elements / 2; ++tile) {
        const auto &x = lines.values[tile % sums::tiles], &y = others.values[tile / sums::tiles];
#pragma unroll
        for (size_t k = 0; k < std::size(x); ++k) {
          if constexpr (is_any<T, b1>)
            sum[2 * tile + neighbour] += popc(Variant ? x[k] & y[k] : x[k] ^ y[k]);
          else
            sum[2 * tile + neighbour] += x[k] * y[k];
        }
      }
    }
  }
#pragma unroll
  for (int i = 0; i < sums::elements; ++i) {
    if constexpr (!is_any<Sum, int>)
      d.x[i] = sum[i];
    else if constexpr (Variant && !is_any<T, b1>)
      d.x[i] = isa::clamped<int>(static_cast<long long>(c.x[i]) + sum[i]);
    else
      d.x[i] = unsigned(c.x[i]) + sum[i];
  }
}

} // namespace gs::detail::matrices

#endif
