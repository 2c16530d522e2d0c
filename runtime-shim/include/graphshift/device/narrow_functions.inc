// The functions of a 16-bit type. half.hpp and bfloat16.hpp each include this, with GS_NUMBER and
// GS_PAIR as the number and the pair, and GS_NAME(before, after) putting the type's name between
// two words. They are overloads, not templates, so that their arguments convert.

namespace gs {

// Conversions

inline GS_NUMBER GS_NAME(float2, )(float x) { return x; }
inline GS_NUMBER GS_NAME(double2, )(double x) { return x; }
inline float GS_NAME(, 2float)(GS_NUMBER x) { return x; }
constexpr short GS_NAME(, _as_short)(GS_NUMBER x) { return short(x.bits()); }
constexpr unsigned short GS_NAME(, _as_ushort)(GS_NUMBER x) { return x.bits(); }
constexpr GS_NUMBER GS_NAME(short_as_, )(short bits) { return GS_NUMBER::from_bits(bits); }
constexpr GS_NUMBER GS_NAME(ushort_as_, )(unsigned short bits) {
  return GS_NUMBER::from_bits(bits);
}

#define GS_DETAIL_FROM(mode, name, Number)                                                         \
  template <detail::rounding Mode = detail::rounding::mode>                                        \
  GS_NUMBER GS_NAME(name##2, _##mode)(Number x) {                                                  \
    return GS_NUMBER::rounded<Mode>(x);                                                            \
  }
#define GS_DETAIL_TO(mode, name, Integer)                                                          \
  template <detail::rounding Mode = detail::rounding::mode>                                        \
  Integer GS_NAME(, 2##name##_##mode)(GS_NUMBER x) {                                               \
    return detail::to_integer<Integer, Mode>(float(x));                                            \
  }
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_FROM, float, float)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_FROM, short, short)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_FROM, ushort, unsigned short)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_FROM, int, int)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_FROM, uint, unsigned)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_FROM, ll, long long)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_FROM, ull, unsigned long long)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_TO, short, short)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_TO, ushort, unsigned short)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_TO, int, int)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_TO, uint, unsigned)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_TO, ll, long long)
GS_DETAIL_EACH_ROUNDING(GS_DETAIL_TO, ull, unsigned long long)
GS_DETAIL_TO(rz, char, signed char)
GS_DETAIL_TO(rz, uchar, unsigned char)
#undef GS_DETAIL_FROM
#undef GS_DETAIL_TO

// Pairs

inline GS_PAIR GS_NAME(float2, 2_rn)(float x) { return {x, x}; }
inline GS_PAIR GS_NAME(floats2, 2_rn)(float x, float y) { return {x, y}; }
inline GS_PAIR GS_NAME(float22, 2_rn)(float2 v) { return {v.x, v.y}; }
inline float2 GS_NAME(, 22float2)(GS_PAIR v) { return {v.x, v.y}; }
inline GS_PAIR GS_NAME(halves2, 2)(GS_NUMBER x, GS_NUMBER y) { return {x, y}; }
inline GS_NUMBER GS_NAME(low2, )(GS_PAIR v) { return v.x; }
inline GS_NUMBER GS_NAME(high2, )(GS_PAIR v) { return v.y; }
inline GS_PAIR GS_NAME(low2, 2)(GS_PAIR v) { return {v.x, v.x}; }
inline GS_PAIR GS_NAME(high2, 2)(GS_PAIR v) { return {v.y, v.y}; }
inline GS_PAIR GS_NAME(lows2, 2)(GS_PAIR a, GS_PAIR b) { return {a.x, b.x}; }
inline GS_PAIR GS_NAME(highs2, 2)(GS_PAIR a, GS_PAIR b) { return {a.y, b.y}; }
inline float low2float(GS_PAIR v) { return v.x; }
inline float high2float(GS_PAIR v) { return v.y; }
inline GS_PAIR lowhigh2highlow(GS_PAIR v) { return {v.y, v.x}; }

// Arithmetic: each line gives the function of numbers and that of pairs.

#define GS_DETAIL_UNARY(one, two, ...)                                                             \
  inline GS_NUMBER one(GS_NUMBER a) { return __VA_ARGS__; }                                        \
  inline GS_PAIR two(GS_PAIR a) { return {one(a.x), one(a.y)}; }
#define GS_DETAIL_BINARY(one, two, ...)                                                            \
  inline GS_NUMBER one(GS_NUMBER a, GS_NUMBER b) { return __VA_ARGS__; }                           \
  inline GS_PAIR two(GS_PAIR a, GS_PAIR b) { return {one(a.x, b.x), one(a.y, b.y)}; }
#define GS_DETAIL_TERNARY(one, two, ...)                                                           \
  inline GS_NUMBER one(GS_NUMBER a, GS_NUMBER b, GS_NUMBER c) { return __VA_ARGS__; }              \
  inline GS_PAIR two(GS_PAIR a, GS_PAIR b, GS_PAIR c) {                                            \
    return {one(a.x, b.x, c.x), one(a.y, b.y, c.y)};                                               \
  }
#define GS_DETAIL_OPERATE(Type, name, operation)                                                   \
  inline Type name(Type a, Type b) {                                                               \
    return detail::operate<detail::narrow_operation::operation>(a, b);                             \
  }
#define GS_DETAIL_INSTRUCTION(one, two, operation)                                                 \
  GS_DETAIL_OPERATE(GS_NUMBER, one, operation) GS_DETAIL_OPERATE(GS_PAIR, two, operation)
#define GS_DETAIL_OPERATION(name)                                                                  \
  GS_DETAIL_INSTRUCTION(h##name, h##name##2, name)                                                 \
  GS_DETAIL_INSTRUCTION(h##name##_rn, h##name##2_rn, name##_rn)                                    \
  GS_DETAIL_BINARY(h##name##_sat, h##name##2_sat, detail::saturated(h##name(a, b)))

GS_DETAIL_OPERATION(add)
GS_DETAIL_OPERATION(sub)
GS_DETAIL_OPERATION(mul)
GS_DETAIL_BINARY(hdiv, h2div, a / b)
GS_DETAIL_UNARY(hneg, hneg2, -a)
GS_DETAIL_UNARY(habs, habs2, GS_NUMBER::from_bits(a.bits() & ~detail::narrow_sign))
GS_DETAIL_INSTRUCTION(hmax, hmax2, maximum)
GS_DETAIL_INSTRUCTION(hmin, hmin2, minimum)
GS_DETAIL_BINARY(hmax_nan, hmax2_nan,
                 a != a || b != b ? GS_NUMBER::from_bits(detail::narrow_nan) : hmax(a, b))
GS_DETAIL_BINARY(hmin_nan, hmin2_nan,
                 a != a || b != b ? GS_NUMBER::from_bits(detail::narrow_nan) : hmin(a, b))
inline GS_NUMBER hfma(GS_NUMBER a, GS_NUMBER b, GS_NUMBER c) { return GS_NUMBER::fused(a, b, c); }
inline GS_PAIR hfma2(GS_PAIR a, GS_PAIR b, GS_PAIR c) { return GS_PAIR::fused(a, b, c); }
GS_DETAIL_TERNARY(hfma_sat, hfma2_sat, detail::saturated(hfma(a, b, c)))
GS_DETAIL_TERNARY(hfma_relu, hfma2_relu, hmax_nan(hfma(a, b, c), GS_NUMBER(0.0f)))

/// a * b + c, of complex numbers.
inline GS_PAIR hcmadd(GS_PAIR a, GS_PAIR b, GS_PAIR c) {
  return {hfma(-a.y, b.y, hfma(a.x, b.x, c.x)), hfma(a.y, b.x, hfma(a.x, b.y, c.y))};
}

// Comparisons: of numbers, of pairs as 1 or 0, of pairs as masks, and of both parts at once.

#define GS_DETAIL_COMPARISON(name, ...)                                                            \
  inline bool h##name(GS_NUMBER a, GS_NUMBER b) { return __VA_ARGS__; }                            \
  inline GS_PAIR h##name##2(GS_PAIR a, GS_PAIR b) {                                                \
    return {h##name(a.x, b.x), h##name(a.y, b.y)};                                                 \
  }                                                                                                \
  inline unsigned h##name##2_mask(GS_PAIR a, GS_PAIR b) {                                          \
    return h##name(a.x, b.x) * 0xffffu | h##name(a.y, b.y) * 0xffff0000u;                          \
  }                                                                                                \
  inline bool hb##name##2(GS_PAIR a, GS_PAIR b) { return h##name(a.x, b.x) && h##name(a.y, b.y); }
#define GS_DETAIL_RELATION(name, ...)                                                              \
  GS_DETAIL_COMPARISON(name, __VA_ARGS__)                                                          \
  GS_DETAIL_COMPARISON(name##u, a != a || b != b || h##name(a, b))

GS_DETAIL_RELATION(eq, a == b)
GS_DETAIL_RELATION(ne, (a < b) || (a > b))
GS_DETAIL_RELATION(lt, a < b)
GS_DETAIL_RELATION(le, a <= b)
GS_DETAIL_RELATION(gt, a > b)
GS_DETAIL_RELATION(ge, a >= b)

inline bool hisnan(GS_NUMBER a) { return a != a; }
inline GS_PAIR hisnan2(GS_PAIR a) { return {hisnan(a.x), hisnan(a.y)}; }
inline int hisinf(GS_NUMBER a) { return __builtin_isinf(float(a)) ? detail::sign(float(a)) : 0; }

/// These have no underscores in CUDA, and keep their global names.
inline namespace narrow_math {

inline GS_PAIR GS_NAME(make_, 2)(GS_NUMBER x, GS_NUMBER y) { return {x, y}; }

#define GS_DETAIL_MATH(name, ...) GS_DETAIL_UNARY(h##name, h2##name, __VA_ARGS__)
GS_DETAIL_MATH(ceil, std::ceil(float(a)))
GS_DETAIL_MATH(floor, std::floor(float(a)))
GS_DETAIL_MATH(trunc, std::trunc(float(a)))
GS_DETAIL_MATH(rint, std::rint(float(a)))
GS_DETAIL_MATH(rcp, 1 / float(a))
GS_DETAIL_MATH(sqrt, std::sqrt(float(a)))
GS_DETAIL_MATH(rsqrt, 1 / std::sqrt(float(a)))
GS_DETAIL_MATH(sin, std::sin(float(a)))
GS_DETAIL_MATH(cos, std::cos(float(a)))
GS_DETAIL_MATH(exp, std::exp(float(a)))
GS_DETAIL_MATH(exp2, std::exp2(float(a)))
GS_DETAIL_MATH(exp10, std::pow(10.0f, float(a)))
GS_DETAIL_MATH(log, std::log(float(a)))
GS_DETAIL_MATH(log2, std::log2(float(a)))
GS_DETAIL_MATH(log10, std::log10(float(a)))
GS_DETAIL_MATH(tanh, std::tanh(float(a)))
GS_DETAIL_MATH(tanh_approx, htanh(a))

} // namespace narrow_math
} // namespace gs

using namespace gs::narrow_math;

#undef GS_DETAIL_UNARY
#undef GS_DETAIL_BINARY
#undef GS_DETAIL_TERNARY
#undef GS_DETAIL_OPERATE
#undef GS_DETAIL_INSTRUCTION
#undef GS_DETAIL_OPERATION
#undef GS_DETAIL_COMPARISON
#undef GS_DETAIL_RELATION
#undef GS_DETAIL_MATH
#undef GS_NUMBER
#undef GS_PAIR
#undef GS_NAME
