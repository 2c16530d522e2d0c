/* The host API of migrated code, for C and C++. It has the shape of CUDA's runtime API under the
 * prefix "gs", and does not include SYCL. */
#ifndef GRAPHSHIFT_RUNTIME_H
#define GRAPHSHIFT_RUNTIME_H

/* The CUDA release whose behaviour the runtime follows. */
#define GSRT_VERSION 13000
#define GSRT_CB
#define GSRTAPI

#include "runtime/calls.h"
#include "runtime/data_types.h"
#include "runtime/graph_calls.h"
#include "runtime/other_forms.h"
#ifdef __cplusplus
extern "C++" {
#include "runtime/typed_calls.hpp"
}
#endif

#endif
