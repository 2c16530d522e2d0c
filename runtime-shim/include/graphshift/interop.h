/* The C ABI under sycl.hpp, which is the form to use. Every `void *queue` is a sycl::queue *. */
#ifndef GRAPHSHIFT_INTEROP_H
#define GRAPHSHIFT_INTEROP_H

#include "runtime.h"

GS_BEGIN_C

typedef enum gsWorkKind {
  /* `run` gets a sycl::queue *, at every launch, and may submit any amount of work to it. */
  gsWorkOnQueue = 0,
  /* `run` gets a sycl::handler *, and may be called just once for many launches. */
  gsWorkInCommandGroup = 1
} gsWorkKind;

/* SYCL work that stands in a stream or a graph like a kernel. The runtime owns `data` from the
 * call on, also when the call fails, and releases it once no launch needs it. */
typedef struct gsWork {
  gsWorkKind kind;
  /* May throw. */
  void (*run)(void *queueOrHandler, void *data);
  void (*release)(void *data);
  void *data;
  /* Shown in logs and drawings; must outlive the work. */
  const char *name;
} gsWork;

gsError_t gsLaunchWork(gsStream_t stream, const gsWork *work);
gsError_t gsGraphAddWorkNode(gsGraphNode_t *node, gsGraph_t graph,
                             const gsGraphNode_t *dependencies, size_t dependencyCount,
                             const gsWork *work);

/* The queue stays valid until the stream is destroyed. */
gsError_t gsStreamGetQueue(gsStream_t stream, void **queue);
gsError_t gsStreamCreateFromQueue(gsStream_t *stream, const void *queue);
gsError_t gsGraphLaunchOnQueue(gsGraphExec_t exec, const void *queue);

GS_END_C

#endif
