// The marks that the migrator leaves on errors in device code. `graphshift explain CODE` says what
// to do; remove a mark when its place is mended.
#ifndef GRAPHSHIFT_DEVICE_UNMIGRATED_HPP
#define GRAPHSHIFT_DEVICE_UNMIGRATED_HPP

#ifdef __SYCL_DEVICE_ONLY__
/// A statement that drops what follows the code. The compiler refuses a call of an undefined
/// function only if a kernel reaches it.
#define GS_UNMIGRATED(code, ...)                                                                   \
  do {                                                                                             \
    void unmigrated_##code();                                                                      \
    unmigrated_##code();                                                                           \
  } while (false)
#define GS_DETAIL_PRAGMA_OF(text) _Pragma(#text)
/// Stands between any two tokens, and fails wherever it is read.
#define GS_UNMIGRATED_TOKEN(code) GS_DETAIL_PRAGMA_OF(GCC error #code " was left by the migration")
#else
// The host may share the function, but cannot go on without code that was dropped.
#define GS_UNMIGRATED(code, ...) (sizeof(#__VA_ARGS__) > 1 ? __builtin_trap() : void())
#define GS_UNMIGRATED_TOKEN(code)
#endif

#endif
