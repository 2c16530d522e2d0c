/* How compiled kernels and device variables make themselves known to the runtime.
 * GS_KERNEL and GS_SYMBOL fill these records; programs do not use them directly. */
#ifndef GRAPHSHIFT_REGISTRY_H
#define GRAPHSHIFT_REGISTRY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A parameter's place in the argument block, which is laid out like a struct of the parameters. */
typedef struct gsParamLayout {
  unsigned offset;
  unsigned size;
} gsParamLayout;

typedef struct gsKernelLaunch {
  unsigned grid[3]; /* x, y, z */
  unsigned block[3];
  unsigned sharedBytes;
  /* The argument block on the host: 16-byte aligned, and valid during `submit` only. */
  const void *args;
  /* When not null, the kernel reads its argument block from this device address as it runs, and
   * `args` must not be passed to the device. Aligned to 16 bytes or `argAlign`, if larger. */
  const void *deviceArgs;
} gsKernelLaunch;

enum gsKernelFeature { gsKernelUsesWarps = 1, gsKernelUsesDynamicShared = 2 };
/* From this bit on, `features` holds the most threads that a block may have, or 0 for no bound. */
enum { gsKernelMaxThreadsShift = 16 };

typedef struct gsKernelInfo {
  /* sizeof(gsKernelInfo), so that later releases can append fields. */
  size_t structSize;
  const void *func;
  /* As written in the source, without a namespace: "add" or "add<T, B>". */
  const char *name;
  const gsParamLayout *params;
  unsigned paramCount;
  unsigned argBytes;
  unsigned argAlign;
  /* The most that `submit` passes to the device beside the argument block. */
  unsigned hiddenBytes;
  unsigned features;
  /* Adds the kernel to a command group; `handler` is a sycl::handler. May throw. */
  void (*submit)(void *handler, const gsKernelLaunch *launch);
} gsKernelInfo;

typedef struct gsSymbolInfo {
  size_t structSize;
  /* The host object's address, which the symbol calls take. */
  const void *symbol;
  const char *name;
  size_t bytes;
  /* Adds a kernel that stores the variable's device address in `*slot`. May throw. */
  void (*submitAddressQuery)(void *handler, void **slot);
} gsSymbolInfo;

typedef struct gsManagedInfo {
  size_t structSize;
  /* The host object, a SYCL device global whose value is the address of the managed memory. */
  void *variable;
  /* That value: null until the runtime has allocated the memory. */
  void **address;
  const char *name;
  size_t bytes;
  const void *firstValue;
} gsManagedInfo;

/* These keep the pointer, start no SYCL runtime, and ignore an address that is already known. */
void gsRegisterKernel(const gsKernelInfo *info);
void gsRegisterSymbol(const gsSymbolInfo *info);
void gsRegisterManaged(const gsManagedInfo *info);

/* Gives every managed variable its memory, as the next kernel launch would. Returns a status. */
unsigned gsAllocateManagedVariables(void);

#ifdef __cplusplus
}
#endif

#endif
