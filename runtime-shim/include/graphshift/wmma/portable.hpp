// wmma without NVIDIA's tensor cores: each lane loads its own elements, and products are made of
// shuffles or by Intel's matrix units.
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

/// `Along` is the factor whose lines the accumulator's lanes share in the same way.
template <bool Variant, class Sums, class Along, class Across, class T>
[[gnu::always_inline]] inline void add_by_shuffles(computed<T> *sum, const void *own_lines,
                                                   const void *own_others) {
#pragma nounroll
  for (unsigned quarter = 0; quarter < 4; ++quarter) {
    const borrowed<Along, T> lines(own_lines, lane() / 4 * 4 + quarter);
#pragma unroll
    for (int neighbour = 0; neighbour < 2; ++neighbour) {
      const borrowed<Across, T> others(own_others, lane() % 4 * 8 + neighbour * 4 + quarter);
#pragma unroll
      for (int tile = 0; tile < Sums::elements / 2; ++tile) {
        const auto &x = lines.values[tile % Sums::tiles], &y = others.values[tile / Sums::tiles];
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
}

template <class Sums, class Along, class Across, class T>
[[gnu::always_inline]] inline bool add_by_matrix_units([[maybe_unused]] computed<T> *sum,
                                                       [[maybe_unused]] const void *own_lines,
                                                       [[maybe_unused]] const void *own_others) {
#ifdef GS_DETAIL_SPIRV
  if constexpr (is_any<T, half, bfloat16>) {
    if (!has_matrix_units())
      return false;
    unsigned lines[Along::registers], others[Across::registers];
    __builtin_memcpy(lines, own_lines, sizeof lines);
    __builtin_memcpy(others, own_others, sizeof others);
#pragma unroll
    for (int tile = 0; tile < Along::tiles; tile += 2) {
      matrix_multiplier<is_any<T, bfloat16>> multiplier(
          {lines[Along::register_of(tile, 0)], lines[Along::register_of(tile + 1, 0)],
           lines[Along::register_of(tile, 1)], lines[Along::register_of(tile + 1, 1)]});
#pragma unroll
      for (int other = 0; other < Across::tiles; ++other)
        multiplier.add_product(
            sum + 2 * (other * Sums::tiles + tile),
            {others[Across::register_of(other, 0)], others[Across::register_of(other, 1)]});
    }
    return true;
  }
#endif
  return false;
}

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
  using along = std::conditional_t<sums::is_transposed, second, first>;
  using across = std::conditional_t<sums::is_transposed, first, second>;
  const void *const factors[] = {a.x, b.x};
  const void *const lines = factors[sums::is_transposed], *others = factors[!sums::is_transposed];

  // The products of integers cannot overflow before they are added to `c`.
  computed<T> sum[sums::elements];
#pragma unroll
  for (int i = 0; i < sums::elements; ++i)
    sum[i] = is_any<Sum, int> ? 0 : computed<T>(c.x[i]);
  if (!add_by_matrix_units<sums, along, across, T>(sum, lines, others))
    add_by_shuffles<Variant, sums, along, across, T>(sum, lines, others);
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
