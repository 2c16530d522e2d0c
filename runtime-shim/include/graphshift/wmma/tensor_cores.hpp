// wmma on NVIDIA GPUs: PTX's instructions of that name, spelled from the fragments' types.
#ifndef GRAPHSHIFT_WMMA_TENSOR_CORES_HPP
#define GRAPHSHIFT_WMMA_TENSOR_CORES_HPP

#include "fragment.hpp"

namespace gs::detail::matrices {

using isa::asm_text;
using nvcuda::wmma::fragment;

/// An `asm` cannot expand a pack, so each fragment has eight operands, and the text names some.
template <class Fragment> struct registers {
  static constexpr bool is_wide = is_any<typename Fragment::element_type, double>;
  using word = std::conditional_t<is_wide, unsigned long long, unsigned>;
  static constexpr int count = sizeof(Fragment::x) / sizeof(word);
  static constexpr asm_text in = asm_text() << (is_wide ? "l" : "r");
  static constexpr asm_text out = asm_text() << (is_wide ? "=l" : "=r");

  static constexpr asm_text listed(asm_text text, int first) {
    for (int i = 0; i < count; ++i)
      text << (i == 0 ? " {%" : ", %") << first + i;
    return text << '}';
  }

  registers() = default;
  explicit registers(const Fragment &from) { __builtin_memcpy(words, from.x, sizeof from.x); }
  void copy_to(Fragment &to) const { __builtin_memcpy(to.x, words, sizeof to.x); }

  word words[8] = {};
};

#define GS_DETAIL_FOUR(way, of, at)                                                                \
  (decltype(of)::way)(of.words[at]), (decltype(of)::way)(of.words[at + 1]),                        \
      (decltype(of)::way)(of.words[at + 2]), (decltype(of)::way)(of.words[at + 3])
#define GS_DETAIL_EIGHT(way, of) GS_DETAIL_FOUR(way, of, 0), GS_DETAIL_FOUR(way, of, 4)

constexpr std::string_view order(bool by_columns) { return by_columns ? ".col" : ".row"; }

constexpr asm_text shaped(asm_text text, int m, int n, int k) {
  return text << ".m" << m << 'n' << n << 'k' << k;
}

// With a generic address the assembler would not use `ldmatrix`. The test for shared memory costs
// nothing where the compiler knows the pointer's origin.
inline size_t shared_address(const void *at) {
  return size_t((const __attribute__((opencl_local)) void *)at);
}
inline size_t global_address(const void *at) {
  return size_t((const __attribute__((opencl_global)) void *)at);
}

template <class Use, int M, int N, int K, class T>
constexpr asm_text transfer(bool loads, bool by_columns, bool is_shared) {
  constexpr char matrix = is_any<Use, accumulator> ? 'c' : is_any<Use, matrix_a> ? 'a' : 'b';
  asm_text text;
  text << (loads ? "wmma.load." : "wmma.store.") << (loads ? matrix : 'd') << ".sync.aligned"
       << order(by_columns);
  return shaped(text, M, N, K) << (is_shared ? ".shared" : ".global") << element<T>::name;
}

template <bool ByColumns, class Use, int M, int N, int K, class T, class Layout>
[[gnu::always_inline]] inline void load(fragment<Use, M, N, K, T, Layout> &to, const void *from,
                                        unsigned stride) {
  registers<fragment<Use, M, N, K, T, Layout>> loaded;
  constexpr auto text = [](bool is_shared) {
    return decltype(loaded)::listed(transfer<Use, M, N, K, T>(true, ByColumns, is_shared), 0)
           << ", [%8], %9;";
  };
  if (__nvvm_isspacep_shared(from))
    asm volatile((text(true))
                 : GS_DETAIL_EIGHT(out, loaded)
                 : "l"(shared_address(from)), "r"(stride)
                 : "memory");
  else
    asm volatile((text(false))
                 : GS_DETAIL_EIGHT(out, loaded)
                 : "l"(global_address(from)), "r"(stride)
                 : "memory");
  loaded.copy_to(to);
}

template <bool ByColumns, int M, int N, int K, class T>
[[gnu::always_inline]] inline void store(T *to, const fragment<accumulator, M, N, K, T> &from,
                                         unsigned stride) {
  const registers stored(from);
  constexpr auto text = [](bool is_shared) {
    return decltype(stored)::listed(
               transfer<accumulator, M, N, K, T>(false, ByColumns, is_shared) << " [%8],", 0)
           << ", %9;";
  };
  if (__nvvm_isspacep_shared(to))
    asm volatile((text(true))
                 :
                 : GS_DETAIL_EIGHT(in, stored), "l"(shared_address(to)), "r"(stride)
                 : "memory");
  else
    asm volatile((text(false))
                 :
                 : GS_DETAIL_EIGHT(in, stored), "l"(global_address(to)), "r"(stride)
                 : "memory");
}

/// `Variant` saturates a sum of integers, and joins single bits by `and` in place of `xor`.
template <bool Variant, int M, int N, int K, class T, class Sum, class Start, class FirstLayout,
          class SecondLayout>
[[gnu::always_inline]] inline void
multiply(fragment<accumulator, M, N, K, Sum> &d,
         const fragment<matrix_a, M, N, K, T, FirstLayout> &a,
         const fragment<nvcuda::wmma::matrix_b, M, N, K, T, SecondLayout> &b,
         const fragment<accumulator, M, N, K, Start> &c) {
  registers<fragment<accumulator, M, N, K, Sum>> sum;
  const registers first(a);
  const registers second(b);
  const registers start(c);
  constexpr asm_text text = [] {
    asm_text text;
    text << "wmma.mma"
         << (!is_any<T, b1> ? ""
             : Variant      ? ".and.popc"
                            : ".xor.popc")
         << ".sync.aligned" << order(is_any<FirstLayout, col_major>)
         << order(is_any<SecondLayout, col_major>);
    text = shaped(text, M, N, K) << element<Sum>::name;
    if (!is_any<T, half>)
      text << element<T>::name << element<T>::name;
    text << element<Start>::name << (Variant && !is_any<T, b1> ? ".satfinite" : "");
    text = decltype(sum)::listed(text, 0) << ',';
    text = decltype(first)::listed(text, 8) << ',';
    text = decltype(second)::listed(text, 16) << ',';
    return decltype(start)::listed(text, 24) << ';';
  }();
  asm volatile((text)
               : GS_DETAIL_EIGHT(out, sum)
               : GS_DETAIL_EIGHT(in, first), GS_DETAIL_EIGHT(in, second),
                 GS_DETAIL_EIGHT(in, start));
  sum.copy_to(d);
}

#undef GS_DETAIL_EIGHT
#undef GS_DETAIL_FOUR

} // namespace gs::detail::matrices

#endif
