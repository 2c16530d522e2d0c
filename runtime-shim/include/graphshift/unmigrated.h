/* The marks that the migrator leaves on errors. `graphshift explain CODE` says what to do; remove a
 * mark when its place is mended. */
#ifndef GRAPHSHIFT_UNMIGRATED_H
#define GRAPHSHIFT_UNMIGRATED_H

#define GS_DETAIL_PRAGMA_OF(text) _Pragma(#text)
/* Stands between any two tokens, and fails wherever it is read. */
#define GS_UNMIGRATED_HERE(code) GS_DETAIL_PRAGMA_OF(GCC error #code " was left by the migration")

/* A statement that fails unless its function is inline or a template, and unused. */
#define GS_UNMIGRATED_ON_HOST(code)                                                                \
  do {                                                                                             \
    __attribute__((__error__(#code " was left by the migration"))) void unmigrated_host_##code(    \
        void);                                                                                     \
    unmigrated_host_##code();                                                                      \
  } while (0)

#ifdef __SYCL_DEVICE_ONLY__
/* A statement that drops what follows the code. The compiler refuses a call of an undefined
 * function only if a kernel reaches it. */
#define GS_UNMIGRATED(code, ...)                                                                   \
  do {                                                                                             \
    void unmigrated_##code();                                                                      \
    unmigrated_##code();                                                                           \
  } while (false)
#define GS_UNMIGRATED_TOKEN(code) GS_UNMIGRATED_HERE(code)
#else
/* The host may share the function, but cannot go on without code that was dropped. */
#define GS_UNMIGRATED(code, ...) (sizeof(#__VA_ARGS__) > 1 ? __builtin_trap() : (void)0)
#define GS_UNMIGRATED_TOKEN(code)
#endif

#endif
