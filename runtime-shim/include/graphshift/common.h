/* What the runtime and driver headers share: handle types, and macros that serve C and C++. */
#ifndef GRAPHSHIFT_COMMON_H
#define GRAPHSHIFT_COMMON_H

#include "architecture.h"
#include "unmigrated.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

/* Handles are checked numbers, never addresses: these structs have no definition. */
struct GSstream_st;
struct GSevent_st;
struct GSgraph_st;
struct GSgraphExec_st;
struct GSgraphNode_st;
struct GSuserObject_st;
struct GSfunc_st;
struct GSkern_st;
struct GSmemPoolHandle_st;
struct GSexternalSemaphore_st;

struct GSuuid_st {
  char bytes[16];
};

#ifdef __cplusplus
#define GS_DEFAULT(value) = value
#define GS_BEGIN_C extern "C" {
#define GS_END_C }
#else
#define GS_DEFAULT(value)
#define GS_BEGIN_C
#define GS_END_C
#endif

/* These only tell the reader: what counts is a kernel's first line, GS_KERNEL. */
#define GS_GLOBAL
#define GS_LAUNCH_BOUNDS(...)

/* On a header's inline function that uses variables of which each file has its own. The device's
   linker would keep one file's copy of the function for all. */
#ifdef __SYCL_DEVICE_ONLY__
#define GS_PER_FILE __attribute__((__always_inline__))
#else
#define GS_PER_FILE
#endif

/* Some calls have had several signatures. C++ overloads them; C picks by the argument count. */
#ifdef __cplusplus
#define GS_OTHER_FORM(result, name, count) inline result name
#else
#define GS_OTHER_FORM(result, name, count) static inline result name##With##count
#define GS_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define GS_JOIN_FORM(name, count) name##With##count
#define GS_NAME_FORM(name, count) GS_JOIN_FORM(name, count)
#define GS_CALL_FORM(name, ...)                                                                    \
  GS_NAME_FORM(name, GS_NINTH(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, 0))(__VA_ARGS__)
#endif

GS_BEGIN_C
/* Makes stream 0 mean the calling thread's own stream, for the whole process. */
void gsUsePerThreadDefaultStream(void);
/* Makes devices report a compute capability of at least this level, such as 860 for 8.6. */
void gsRequireArchitecture(unsigned level);
GS_END_C

#if !defined(GS_DETAIL_ARCH_IS_DEFAULT) && !defined(__SYCL_DEVICE_ONLY__)
__attribute__((constructor(101))) static void gsAnnounceArchitecture(void) {
  gsRequireArchitecture(GS_ARCH_LEVEL);
}
#endif

#if defined(GS_API_PER_THREAD_DEFAULT_STREAM) && !defined(__SYCL_DEVICE_ONLY__)
__attribute__((constructor(101))) static void gsChooseDefaultStream(void) {
  gsUsePerThreadDefaultStream();
}
#endif

#endif
