// Products of halves and bfloat16 on the matrix units of Intel's GPUs.
//
// Programs rely on which elements a lane holds, and SYCL does not say which a joint_matrix gives
// it. So the operands pass through shared memory, where their layout is defined.
#ifndef GRAPHSHIFT_DEVICE_MATRIX_UNITS_HPP
#define GRAPHSHIFT_DEVICE_MATRIX_UNITS_HPP

#include "warp.hpp"

#ifdef GS_DETAIL_SPIRV

namespace gs::detail {

/// What joint_matrix_load, _mad and _store compile to. A kernel that names those is refused by
/// every device without matrix units, even if it never reaches them.
template <bool IsBfloat> class joint_matrices {
public:
  /// 16 by 16, with each pair of rows interleaved.
  [[gnu::always_inline]] void load_second(unsigned *from) {
    constexpr layout packed = layout::Packed;
    second_ = __spirv_CooperativeMatrixLoadKHR<local<factor>, factor, 16, 16, use::MatrixB, packed>(
        (local<factor> *)from, packed, 32);
  }

  /// 8 by 16, by rows.
  [[gnu::always_inline]] void load_first(unsigned *from) {
    first_ = __spirv_CooperativeMatrixLoadKHR<local<factor>, factor, 8, 16, use::MatrixA>(
        (local<factor> *)from, layout::RowMajor, 16);
  }

  /// 8 by 16 floats, by rows.
  [[gnu::always_inline]] void store_product(unsigned *to) const {
    constexpr auto kind = IsBfloat ? __spv::MatrixOperands::MatrixAAndBBFloat16ComponentsINTEL
                                   : __spv::MatrixOperands::NoneKHR;
    auto *zeros = __spirv_CompositeConstruct<float, float, 8, 16, use::Accumulator>(0.0f);
    auto *product = __spirv_CooperativeMatrixMulAddKHR<factor, factor, float, float>(
        first_, second_, zeros, size_t(kind));
    __spirv_CooperativeMatrixStoreKHR<local<float>, float, 8, 16, use::Accumulator>(
        (local<float> *)to, product, layout::RowMajor, 16);
  }

private:
  using factor = std::conditional_t<IsBfloat, unsigned short, _Float16>;
  using layout = __spv::MatrixLayout;
  using use = __spv::MatrixUse;
  template <class T> using local = __attribute__((opencl_local)) T;
  template <size_t Rows, use Use>
  using matrix = __spv::__spirv_CooperativeMatrixKHR<factor, __spv::Scope::Subgroup, Rows, 16, Use>;

  matrix<8, use::MatrixA> *first_;
  matrix<16, use::MatrixB> *second_;
};

#ifdef GS_DETAIL_MATRIX_UNITS
// A test's plain loops, with which any device takes this path.
template <bool IsBfloat> class GS_DETAIL_MATRIX_UNITS;
template <bool IsBfloat> using matrix_units = GS_DETAIL_MATRIX_UNITS<IsBfloat>;
#else
template <bool IsBfloat> using matrix_units = joint_matrices<IsBfloat>;
#endif

[[gnu::always_inline]] inline bool has_matrix_units() {
#if defined(GS_DETAIL_MATRIX_UNITS)
  return true;
#elif defined(GS_NO_MATRIX_UNITS)
  return false;
#else
  return holds(hardware_fact::matrix_units);
#endif
}

/// Multiplies 16 lines of 16 elements by groups of 8 such lines. The registers and the sums are
/// those of PTX's `mma.m16n8k16`. The units' shape is the transpose of that.
template <bool IsBfloat> class matrix_multiplier {
public:
  [[gnu::always_inline]] explicit matrix_multiplier(const unsigned (&lines)[4]) {
    require_warps();
#pragma unroll
    for (int i = 0; i < 4; ++i)
      stage()[(pair() + i / 2 * 4) * 16 + line() + i % 2 * 8] = lines[i];
    in_turn([&] { units_.load_second(stage()); });
  }

  [[gnu::always_inline]] void add_product(float *sums, const unsigned (&others)[2]) {
#pragma unroll
    for (int i = 0; i < 2; ++i)
      stage()[line() * 8 + pair() + i * 4] = others[i];
    in_turn([&] { units_.load_first(stage()); });
    units_.store_product(stage());
    in_turn([&] {
#pragma unroll
      for (int i = 0; i < 4; ++i)
        sums[i] +=
            __builtin_bit_cast(float, stage()[(2 * pair() + i % 2) * 16 + line() + i / 2 * 8]);
    });
  }

private:
  static unsigned line() { return lane() / 4; }
  static unsigned pair() { return lane() % 4; }

  [[gnu::always_inline]] static unsigned *stage() {
    constexpr unsigned most_warps = 32;
    return shared_storage<unsigned[most_warps][128], 64, hardware_fact>.get()
        [warp().get_group_linear_id()];
  }

  /// Reads the stage after all lanes have written it, and before any writes it again.
  template <class Read> [[gnu::always_inline]] static void in_turn(Read read) {
    sync_lanes(all_lanes);
    [[clang::always_inline]] read();
    sync_lanes(all_lanes);
  }

  matrix_units<IsBfloat> units_;
};

} // namespace gs::detail

#endif

#endif
