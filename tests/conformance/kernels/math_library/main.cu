// Every family of the math library in a kernel, in single and double precision, and complex numbers.
#include <cstdio>
#include <cuComplex.h>

#define BOTH(label, single, twice, args) ROW(label, { typedef float T; const T x = in[i], y = 0.75f; *out++ = single args; (void)y; } \
                                                    { typedef double T; const T x = in[i], y = 0.75; *out++ = twice args; (void)y; })
#define ROWS \
  BOTH("acos", acosf, acos, (x / 40)) BOTH("asinh", asinhf, asinh, (x)) BOTH("atanh", atanhf, atanh, (x / 40)) \
  BOTH("cosh", coshf, cosh, (x)) BOTH("tan", tanf, tan, (x)) BOTH("cospi", cospif, cospi, (x)) \
  BOTH("exp10", exp10f, exp10, (x)) BOTH("expm1", expm1f, expm1, (x)) BOTH("log1p", log1pf, log1p, (x)) \
  BOTH("log2", log2f, log2, (x)) BOTH("logb", logbf, logb, (x)) BOTH("ilogb", ilogbf, ilogb, (x)) \
  BOTH("ldexp", ldexpf, ldexp, (x, 3)) BOTH("scalbn", scalbnf, scalbn, (x, -2)) BOTH("scalbln", scalblnf, scalbln, (x, 2L)) \
  BOTH("fdim", fdimf, fdim, (x, y)) BOTH("remainder", remainderf, remainder, (x, y)) BOTH("remquo", remquof, remquo, (x, y, &whole)) \
  BOTH("nextafter", nextafterf, nextafter, (x, y)) BOTH("nearbyint", nearbyintf, nearbyint, (x)) BOTH("trunc", truncf, trunc, (x)) \
  BOTH("lround", lroundf, lround, (-x)) BOTH("lrint", lrintf, lrint, (x)) BOTH("fma", fmaf, fma, (x, y, x)) \
  BOTH("rcbrt", rcbrtf, rcbrt, (x)) BOTH("rhypot", rhypotf, rhypot, (x, y)) BOTH("norm3d", norm3df, norm3d, (x, y, x)) \
  BOTH("rnorm4d", rnorm4df, rnorm4d, (x, y, x, y)) BOTH("erfc", erfcf, erfc, (x / 8)) BOTH("erfcx", erfcxf, erfcx, (x)) \
  BOTH("erfinv", erfinvf, erfinv, (x / 32)) BOTH("erfcinv", erfcinvf, erfcinv, (x / 20)) \
  BOTH("normcdfinv", normcdfinvf, normcdfinv, (x / 40)) BOTH("lgamma", lgammaf, lgamma, (x)) BOTH("tgamma", tgammaf, tgamma, (x)) \
  BOTH("j0", j0f, j0, (x)) BOTH("jn", jnf, jn, (3, x)) BOTH("y1", y1f, y1, (x)) BOTH("yn", ynf, yn, (2, x)) \
  BOTH("i0", cyl_bessel_i0f, cyl_bessel_i0, (x)) BOTH("i1", cyl_bessel_i1f, cyl_bessel_i1, (x)) \
  BOTH("integer power", powf, pow, (-x, 3)) BOTH("nan", isnan, isnan, (x > 3 ? (T)nanf("") : x > 1 ? (T)nan("") : x)) \
  ROW("modf", { float f; double d; *out++ = modff(in[i], &f) + 10 * f; *out++ = modf(in[i], &d) + 10 * d; }) \
  ROW("integer abs", *out++ = abs(-i) + labs(-2L * i); *out++ = llabs(-3LL * i) + ullmax(i, 1);) \
  ROW("complex", *out++ = cuCabsf(cuCmulf(make_cuComplex(in[i], 1), cuConjf(make_cuComplex(2, in[i])))); \
                 *out++ = cuCimag(cuCdiv(make_cuDoubleComplex(in[i], 1), make_cuDoubleComplex(2, -in[i])));)

constexpr int Points = 4, Width = 128;

__global__ void evaluate(const double *in, double *out) {
  const int i = threadIdx.x;
  int whole;
  out += i * Width;
#define ROW(label, ...) __VA_ARGS__
  ROWS
#undef ROW
}

int main() {
  const double points[Points] = {0.3125, 2.5625, 7.125, 30.25};
  double results[Points][Width], *in, *out;
  cudaMalloc(&in, sizeof points);
  cudaMalloc(&out, sizeof results);
  cudaMemcpy(in, points, sizeof points, cudaMemcpyHostToDevice);
  evaluate<<<1, Points>>>(in, out);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  int column = 0;
#define ROW(label, ...) label,
  for (const char *label : {ROWS}) {
    printf("%s:", label);
    for (const double *row : results) printf(" %.3e %.9e", row[column], row[column + 1]);
    printf("\n");
    column += 2;
  }
}
