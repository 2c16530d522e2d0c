// A fragment is one lane's share of a matrix. The shares are those of NVIDIA's GPUs from sm_80 on.
#ifndef GRAPHSHIFT_WMMA_FRAGMENT_HPP
#define GRAPHSHIFT_WMMA_FRAGMENT_HPP

namespace gs::nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

} // namespace gs::nvcuda::wmma

namespace gs::detail::matrices {

using nvcuda::wmma::accumulator;
using nvcuda::wmma::col_major;
using nvcuda::wmma::matrix_a;
using nvcuda::wmma::experimental::precision::b1;
using nvcuda::wmma::experimental::precision::s4;
using nvcuda::wmma::experimental::precision::u4;
using nvcuda::wmma::precision::tf32;

/// How elements are stored, and their name in PTX.
template <class T> struct element;
#define GS_DETAIL_ELEMENT(Type, Stored, width, text)                                               \
  template <> struct element<Type> {                                                               \
    using stored = Stored;                                                                         \
    static constexpr int bits = width;                                                             \
    static constexpr std::string_view name = text;                                                 \
  };
GS_DETAIL_ELEMENT(double, double, 64, ".f64")
GS_DETAIL_ELEMENT(float, float, 32, ".f32")
GS_DETAIL_ELEMENT(tf32, float, 32, ".tf32")
GS_DETAIL_ELEMENT(half, half, 16, ".f16")
GS_DETAIL_ELEMENT(bfloat16, bfloat16, 16, ".bf16")
GS_DETAIL_ELEMENT(int, int, 32, ".s32")
GS_DETAIL_ELEMENT(signed char, signed char, 8, ".s8")
GS_DETAIL_ELEMENT(unsigned char, unsigned char, 8, ".u8")
GS_DETAIL_ELEMENT(s4, int, 4, ".s4")
GS_DETAIL_ELEMENT(u4, unsigned, 4, ".u4")
GS_DETAIL_ELEMENT(b1, unsigned, 1, ".b1")
#undef GS_DETAIL_ELEMENT

template <class T, class... Others> constexpr bool is_any = (std::is_same_v<T, Others> || ...);

template <class T> constexpr bool is_factor(int m, int n, int k) {
  if (is_any<T, half, bfloat16, signed char, unsigned char>)
    return k == 16 && m * n == 256 && m >= 8 && n >= 8;
  if (is_any<T, tf32>)
    return m == 16 && n == 16 && k == 8;
  return is_any<T, double, s4, u4, b1> && m == 8 && n == 8 &&
         k == (is_any<T, double> ? 4 : 128 / element<T>::bits);
}

template <class Factor, class Sum>
constexpr bool adds_to = is_any<Factor, half>             ? is_any<Sum, half, float>
                         : is_any<Factor, bfloat16, tf32> ? is_any<Sum, float>
                         : is_any<Factor, double>         ? is_any<Sum, double>
                                                          : is_any<Sum, int>;

template <class Sum, class... Factors> constexpr bool is_sum_of(int m, int n, int k) {
  return ((adds_to<Factors, Sum> && is_factor<Factors>(m, n, k)) || ...);
}

struct place {
  unsigned row, column;
};

/// A factor's *lines* are the first one's rows or the second one's columns, in *tiles* of eight.
/// Four lanes share a line: in each *step* along it, each has one register's worth of elements.
template <class Use, int M, int N, int K, class T> struct share {
  static_assert(is_factor<T>(M, N, K), "wmma has no factor of this shape and type");
  static constexpr bool is_first = is_any<Use, matrix_a>;
  static constexpr int tiles = (is_first ? M : N) / 8;
  static constexpr int per_register = element<T>::bits < 32 ? 32 / element<T>::bits : 1;
  static constexpr int steps = K / per_register / 4, registers = tiles * steps;
  /// Halves are repeated to fill eight registers.
  static constexpr int elements = is_any<T, half> ? 16 : registers * per_register;

  static constexpr int register_of(int tile, int step) {
    const bool pairs_tiles = tiles == 4 || (tiles == 2 && is_first);
    return pairs_tiles ? (tile / 2 * steps + step) * 2 + tile % 2 : tile * steps + step;
  }

  static place place_of(int tile, int step, int part) {
    const unsigned line = 8 * tile + lane() / 4;
    const unsigned depth = (4 * step + lane() % 4) * per_register + part;
    return is_first ? place{line, depth} : place{depth, line};
  }
};

/// A lane has two neighbours in each 8 by 8 tile. A wide matrix is held as its transpose.
template <int M, int N, int K, class T> struct share<accumulator, M, N, K, T> {
  static_assert(is_sum_of<T, half, tf32, double, signed char, s4, b1>(M, N, K),
                "wmma has no accumulator of this shape and type");
  static constexpr bool is_transposed = N > M;
  static constexpr int elements = M * N / 32, tiles = (is_transposed ? N : M) / 8;

  static place place_of(int index) {
    const unsigned line = 8 * (index / 2 % tiles) + lane() / 4;
    const unsigned across = 8 * (index / 2 / tiles) + 2 * (lane() % 4) + index % 2;
    return is_transposed ? place{across, line} : place{line, across};
  }
};

/// Elements of less than a byte have no type of their own in memory.
template <class T>
using in_memory = std::conditional_t<(element<T>::bits < 8), void, typename element<T>::stored>;

} // namespace gs::detail::matrices

namespace gs::nvcuda::wmma {

template <class Use, int M, int N, int K, class T, class Layout = void> class alignas(8) fragment {
  static_assert(std::is_same_v<Use, accumulator> == std::is_void_v<Layout>,
                "a factor is row_major or col_major, and an accumulator is neither");
  static_assert(detail::matrices::element<T>::bits >= 8 ||
                    std::is_same_v<Use, matrix_a> == std::is_same_v<Layout, row_major>,
                "elements of less than a byte are packed along the product's depth");

public:
  using element_type = T;
  using storage_element_type = typename detail::matrices::element<T>::stored;
  enum {
    num_elements = detail::matrices::share<Use, M, N, K, T>::elements,
    num_storage_elements = detail::matrices::element<T>::bits < 8 ? 1 : num_elements
  };

  storage_element_type x[num_storage_elements];
};

} // namespace gs::nvcuda::wmma

#endif
