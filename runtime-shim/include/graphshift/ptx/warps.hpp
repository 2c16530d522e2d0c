// What the instructions that join a warp's lanes mean, those on matrices among them.
#ifndef GRAPHSHIFT_PTX_WARPS_HPP
#define GRAPHSHIFT_PTX_WARPS_HPP

#include "../device/matrix_units.hpp"
#include "bits.hpp"

namespace gs::detail::isa {

template <class T> T from_lane(T value, word32 source) {
  return shuffle<shuffle_mode::index>(all_lanes, value, source, warpSize);
}

template <class Op> word32 lane_register() {
  constexpr std::string_view name = Op::name;
  if constexpr (name == "%warpid") {
    return word32(item().get_local_linear_id()) / warpSize;
  } else if constexpr (name == "%laneid") {
    return lane();
  } else {
    constexpr char relation = name[name.size() - 2];
    constexpr bool has_own = name.back() != 't';
    const word32 own = 1u << lane(), below = own - 1;
    return (relation == 'l' ? below : relation == 'g' ? ~(below | own) : 0) | (has_own ? own : 0);
  }
}

/// `bounds` holds the last lane that may be read, and above it the bits that number a segment.
template <class Op> with_predicate shuffle_within(word32 value, word32 operand, word32 bounds) {
  constexpr bool is_up = Op::has("up"), is_down = Op::has("down"), is_xor = Op::has("bfly");
  const int self = lane(), b = operand % 32, segment = (bounds >> 8) % 32, first = self & segment;
  const int limit = first | (bounds % 32 & ~segment);
  const int source = is_up     ? self - b
                     : is_down ? self + b
                     : is_xor  ? self ^ b
                               : first | (b & ~segment);
  const bool is_inside = is_up ? source >= limit : source <= limit;
  return {from_lane(value, is_inside ? source : self), is_inside};
}

// Four lanes share each row of an 8 by 8 matrix of 16 bits, in the order of its columns.
inline word32 matrix_row() { return lane() / 4; }
inline word32 place_in_row() { return lane() % 4; }

template <class Op> word32 load_matrix(address_of<Op> row, word32 first_lane) {
  if constexpr (Op::has("trans")) {
    const auto element = [=](word32 index) -> word32 {
      return from_lane(row, first_lane + 2 * place_in_row() + index)
          .template as<word16>()[matrix_row()];
    };
    const word32 low = element(0);
    return low | element(1) << 16;
  } else {
    return from_lane(row, first_lane + matrix_row()).template as<word32>()[place_in_row()];
  }
}

/// The sum of the products of the elements in two registers.
template <class Op, class Sum> Sum dot(word32 a, word32 b) {
  using First = type_of<Op, 1>;
  if constexpr (std::is_same_v<First, float>) {
    constexpr word32 tf32 = ~0x1fffu;
    return from_bits<float>(a & tf32) * from_bits<float>(b & tf32);
  } else {
    Sum sum = 0;
    for (word32 shift = 0; shift < 32; shift += width<First>)
      sum += Sum(from_bits<First>(a >> shift)) * Sum(from_bits<type_of<Op, 2>>(b >> shift));
    return sum;
  }
}

/// A lane has two neighbouring columns of one row in each 8 of the result. Each register of the
/// factors holds a quarter of 128 bits of such a row, or of a column.
template <class Op> struct matrix_product {
  using Result = type_of<Op>;
  using Sum = std::conditional_t<std::is_integral_v<Result>, word32, float>;
  static constexpr int rows = Op::has("m8n8k16") ? 1 : 2;
  static constexpr int depth = Op::has("m16n8k4")    ? 4
                               : Op::has("m16n8k8")  ? 8
                               : Op::has("m16n8k32") ? 32
                                                     : 16;
  static constexpr int steps = depth * width<type_of<Op, 1>> / 128;
  using sums = braced<word32, rows * sizeof(Result) / 2>;

  sums operator()(braced<word32, rows * steps> a, braced<word32, steps> b, sums c) const {
    const auto start = __builtin_bit_cast(braced<Result, 2 * rows>, c);
    Sum sum[2 * rows];
    for (int i = 0; i < 2 * rows; ++i)
      sum[i] = start.elements[i];
    add_products(sum, a, b);
    braced<Result, 2 * rows> result;
    for (int i = 0; i < 2 * rows; ++i)
      result.elements[i] = Result(sum[i]);
    return __builtin_bit_cast(sums, result);
  }

private:
  static void add_products(Sum *sum, braced<word32, rows * steps> a, braced<word32, steps> b) {
#ifdef GS_DETAIL_SPIRV
    if constexpr (width<type_of<Op, 1>> == 16 && depth == 16) {
      if (has_matrix_units())
        return matrix_multiplier<Op::has("bf16")>(a.elements).add_product(sum, b.elements);
    }
#endif
    for (word32 quarter = 0; quarter < 4; ++quarter) {
      const auto of_rows = from_lane(a, 4 * matrix_row() + quarter);
      for (int column = 0; column < 2; ++column) {
        const auto of_column = from_lane(b, 4 * (2 * place_in_row() + column) + quarter);
        for (int i = 0; i < rows * steps; ++i)
          sum[i % rows * 2 + column] +=
              dot<Op, Sum>(of_rows.elements[i], of_column.elements[i / rows]);
      }
    }
  }
};

/// Volta's shape is four products, each by four lanes of the warp's lower half and four of its
/// upper. A lane holds one row of the first factor.
template <class Op> struct quad_pair_product {
  using Result = type_of<Op>;
  using sums = braced<word32, 2 * sizeof(Result)>;
  using factors = braced<type_of<Op, 1>, 4>;

  static factors held_by(word32 index, braced<word32, 2> own) {
    return __builtin_bit_cast(factors, from_lane(own, (lane() & 12) + index % 4 + index / 4 * 16));
  }

  static float element(braced<word32, 2> b, word32 row, word32 column) {
    if constexpr (Op::has("col"))
      return held_by(column, b).elements[row];
    else
      return held_by(row + (column & 4), b).elements[column % 4];
  }

  sums operator()(braced<word32, 2> a, braced<word32, 2> b, sums c) const {
    constexpr bool has_whole_row = sizeof(Result) == 2;
    auto result = __builtin_bit_cast(braced<Result, 8>, c);
    for (word32 i = 0; i < 8; ++i) {
      const word32 row = lane() / 16 * 4 + (has_whole_row ? lane() % 4 : lane() % 2 + (i & 2));
      const word32 column = has_whole_row ? i : (i & 5) + (lane() & 2);
      const factors of_row = held_by(row, a);
      float sum = result.elements[i];
      for (word32 k = 0; k < 4; ++k)
        sum += float(of_row.elements[k]) * element(b, k, column);
      result.elements[i] = sum;
    }
    return __builtin_bit_cast(sums, result);
  }
};

template <class Op> constexpr auto warp_meaning() {
  if constexpr (Op::text[0] == '%') {
    return [] { return lane_register<Op>(); };
  } else if constexpr (Op::is("shfl")) {
    return [](word32 value, word32 operand, word32 bounds, word32) {
      return shuffle_within<Op>(value, operand, bounds);
    };
  } else if constexpr (Op::is("vote")) {
    return [](bool yes, word32 mask) -> type_of<Op> {
      if constexpr (Op::has("all"))
        return gs::all_sync(mask, yes);
      else if constexpr (Op::has("uni"))
        return gs::uni_sync(mask, yes);
      else
        return gs::ballot_sync(mask, yes);
    };
  } else if constexpr (Op::is("match")) {
    return [](type_of<Op> value, word32 mask) { return gs::match_any_sync(mask, value); };
  } else if constexpr (Op::is("redux")) {
    using T = type_of<Op>;
    return [](T value, word32 mask) {
      return reduce_lanes(mask, value, [](T a, T b) {
        constexpr bool adds = Op::has("add"), orders = Op::has("min", "max"),
                       is_least = Op::has("min");
        return adds                  ? T(word32(a) + word32(b))
               : !orders             ? logic<Op>(a, b)
               : (a < b) == is_least ? a
                                     : b;
      });
    };
  } else if constexpr (Op::is("ldmatrix")) {
    return [](address_of<Op> row) {
      braced<word32, Op::length()> all;
      for (word32 i = 0; i < std::size(all.elements); ++i)
        all.elements[i] = load_matrix<Op>(row, 8 * i);
      // No lane may go on to overwrite what another has yet to read.
      sync_lanes(all_lanes);
      return all;
    };
  } else if constexpr (Op::is("movmatrix")) {
    return [](word32 pair) {
      const word32 source = 8 * place_in_row() + matrix_row() / 2, shift = matrix_row() % 2 * 16;
      const word32 low = from_lane(pair, source), high = from_lane(pair, source + 4);
      return (low >> shift & 0xffff) | high >> shift << 16;
    };
  } else if constexpr (Op::has("m8n8k4")) {
    return quad_pair_product<Op>();
  } else {
    return matrix_product<Op>();
  }
}

} // namespace gs::detail::isa

#endif
