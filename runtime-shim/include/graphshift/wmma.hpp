// nvcuda::wmma: products of small matrices that a warp holds together.
#if __cplusplus < 201703L
#error "wmma needs C++17 here: compile this file with -std=c++17"
#elif !defined(GRAPHSHIFT_WMMA_HPP)
#define GRAPHSHIFT_WMMA_HPP

#include "bfloat16.hpp"
#include "ptx.hpp"

#include "device/hide_macros.inc"

#ifdef GS_DETAIL_PTX
#include "wmma/tensor_cores.hpp"
#else
#include "wmma/portable.hpp"
#endif

namespace gs::nvcuda::wmma {

template <class = void> float __float_to_tf32(float x) { return ptx("cvt.rna.tf32.f32"_ptx, x); }

template <class Use, int M, int N, int K, class T, class Layout>
void fill_fragment(fragment<Use, M, N, K, T, Layout> &to,
                   typename detail::matrices::element<T>::stored value) {
  constexpr int bits = detail::matrices::element<T>::bits;
  if constexpr (bits < 8) {
    constexpr unsigned mask = (1u << bits) - 1;
    value = (value & mask) * (~0u / mask);
  }
#pragma unroll
  for (auto &element : to.x)
    element = value;
}

template <class Use, int M, int N, int K, class T, class Layout>
[[gnu::always_inline]] inline void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &to,
                                                    const detail::matrices::in_memory<T> *from,
                                                    unsigned stride) {
  static_assert(!std::is_same_v<Use, accumulator>, "an accumulator is loaded with a layout");
  detail::matrices::load<std::is_same_v<Layout, col_major>>(to, from, stride);
}

template <int M, int N, int K, class T>
[[gnu::always_inline]] inline void load_matrix_sync(fragment<accumulator, M, N, K, T> &to,
                                                    const detail::matrices::in_memory<T> *from,
                                                    unsigned stride, layout_t layout) {
  if (layout == mem_row_major)
    detail::matrices::load<false>(to, from, stride);
  else
    detail::matrices::load<true>(to, from, stride);
}

template <int M, int N, int K, class T>
[[gnu::always_inline]] inline void store_matrix_sync(detail::matrices::in_memory<T> *to,
                                                     const fragment<accumulator, M, N, K, T> &from,
                                                     unsigned stride, layout_t layout) {
  if (layout == mem_row_major)
    detail::matrices::store<false>(to, from, stride);
  else
    detail::matrices::store<true>(to, from, stride);
}

template <int M, int N, int K, class T, class Sum, class Start, class FirstLayout,
          class SecondLayout>
[[gnu::always_inline]] inline void mma_sync(fragment<accumulator, M, N, K, Sum> &d,
                                            const fragment<matrix_a, M, N, K, T, FirstLayout> &a,
                                            const fragment<matrix_b, M, N, K, T, SecondLayout> &b,
                                            const fragment<accumulator, M, N, K, Start> &c) {
  static_assert(detail::matrices::adds_to<T, Sum> && detail::matrices::adds_to<T, Start>,
                "these factors need accumulators of another type");
  static_assert(!std::is_same_v<T, experimental::precision::b1>, "single bits need bmma_sync");
  detail::matrices::multiply<false>(d, a, b, c);
}

template <int M, int N, int K, class First, class Second>
[[gnu::always_inline]] inline void
mma_sync(fragment<accumulator, M, N, K, int> &d, const First &a, const Second &b,
         const fragment<accumulator, M, N, K, int> &c, bool saturates) {
  if (saturates)
    detail::matrices::multiply<true>(d, a, b, c);
  else
    mma_sync(d, a, b, c);
}

template <int K>
[[gnu::always_inline]] inline void
bmma_sync(fragment<accumulator, 8, 8, K, int> &d,
          const fragment<matrix_a, 8, 8, K, experimental::precision::b1, row_major> &a,
          const fragment<matrix_b, 8, 8, K, experimental::precision::b1, col_major> &b,
          const fragment<accumulator, 8, 8, K, int> &c,
          experimental::bmmaBitOp join = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (join == experimental::bmmaBitOpAND)
    detail::matrices::multiply<true>(d, a, b, c);
  else
    detail::matrices::multiply<false>(d, a, b, c);
}

} // namespace gs::nvcuda::wmma

#include "device/restore_macros.inc"

#endif
