/* The C library's header, made to agree with SYCL's <cmath>. That declares the complex functions
 * without noexcept, and cpow with one parameter. */
#pragma GCC system_header
#if !defined(__cplusplus) || !defined(SYCL_LANGUAGE_VERSION)
#include_next <complex.h>
#elif !defined(GRAPHSHIFT_C_COMPLEX_H)
#define GRAPHSHIFT_C_COMPLEX_H
#include <complex>

#pragma push_macro("__THROW")
#undef __THROW
#define __THROW
#define cpow gs_unused_cpow
#define cpowf gs_unused_cpowf
#define cpowl gs_unused_cpowl
#include_next <complex.h>
#undef cpow
#undef cpowf
#undef cpowl
#pragma pop_macro("__THROW")

extern "C++" {
inline _Complex float cpowf(_Complex float x, _Complex float y) { return __builtin_cpowf(x, y); }
inline _Complex double cpow(_Complex double x, _Complex double y) { return __builtin_cpow(x, y); }
}
extern "C" _Complex long double cpowl(_Complex long double, _Complex long double);
#endif
