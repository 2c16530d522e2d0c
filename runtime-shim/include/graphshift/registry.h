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

/* What the blocks of a cooperative launch share. */
typedef struct gsGridState {
  /* Its highest bit flips when all blocks have arrived at a barrier. */
  unsigned arrivals;
  /* Counted down only where no driver promises that the blocks run at once. */
  unsigned unstarted;
  unsigned hasGivenUp;
} gsGridState;

enum gsOrderKind { gsOrderKernel, gsOrderCopy, gsOrderFill, gsOrderGraph };

/* Work that a kernel leaves for the runtime. A kernel's argument block follows it. */
typedef struct gsOrder {
  /* With what follows. */
  unsigned bytes;
  unsigned short kind, isTail;
  /* A kernel's id, a graph, or the address that is written. */
  unsigned long long target;
  /* The address that is read, or the value of a fill. */
  unsigned long long source;
  unsigned long long count;
  unsigned grid[3], block[3], sharedBytes, unused;
} gsOrder;

enum { gsMaxTailGraphs = 256 };

/* The orders follow it. */
typedef struct gsOrderList {
  /* In bytes. */
  unsigned long long asked, capacity;
  unsigned long long isInGraph, currentGraph;
  unsigned long long tailGraphs[gsMaxTailGraphs];
} gsOrderList;

/* Each is null unless the launch needs it. */
typedef struct gsKernelContext {
  gsGridState *grid;
  gsOrderList *orders;
} gsKernelContext;

/* What a plan asks of a launch that reads its arguments from device memory. Zeros ask nothing. */
typedef struct gsKernelSteering {
  /* Unless this is null, the kernel runs only if it finds `body` there. */
  const unsigned *gate;
  unsigned body;
  /* The bytes from one argument block to the next, where each layer of the grid is a launch. */
  unsigned stride;
} gsKernelSteering;

/* What a `submit` is given the first member of. */
typedef struct gsLaunchInContext {
  gsKernelLaunch launch;
  size_t argBytes;
  gsKernelContext context;
  gsKernelSteering steering;
} gsLaunchInContext;

enum gsKernelFeature {
  gsKernelUsesWarps = 1,
  gsKernelUsesDynamicShared = 2,
  gsKernelUsesGrid = 256,
  gsKernelLaunches = 512,
  gsKernelLaunchesGraphs = 1024,
  gsKernelTakesSteering = 2048,
  /* A block whose rows end within warps needs its arguments in device memory, except on NVIDIA's
     GPUs. */
  gsKernelFlattensInMemory = 4096
};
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

/* `submit` adds a kernel that gives a variable its first value, and leaves `*slot` alone. It runs
 * on each device before any other work, and again after a reset. */
void gsRegisterFirstValue(void (*submit)(void *handler, void **slot));

/* Says which kernel the id of an order stands for. */
void gsRegisterChild(unsigned long long id, const void *func);

/* Gives every managed variable its memory, as the next kernel launch would. Returns a status. */
unsigned gsAllocateManagedVariables(void);

#ifdef __cplusplus
}
#endif

#endif
