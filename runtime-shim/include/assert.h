/* The C library's header, but that a kernel's failed assertion reaches the runtime. A program may
 * include it again at any time, so no other header could keep `assert` redefined. */
#pragma GCC system_header
#include_next <assert.h>

#if defined(GS_DETAIL_FAIL) && !defined(NDEBUG)
#undef assert
#define assert(...)                                                                                \
  (static_cast<bool>(__VA_ARGS__)                                                                  \
       ? void()                                                                                    \
       : GS_DETAIL_FAIL(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
