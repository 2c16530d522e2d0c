/* The driver API of migrated code, for C and C++: CUDA's "cu" calls under the prefix "gsDrv". Its
 * streams, events and graphs are the runtime's. */
#ifndef GRAPHSHIFT_DRIVER_H
#define GRAPHSHIFT_DRIVER_H

/* Programs rely on CUDA's driver header to bring this in. */
#include <stdlib.h>

/* The CUDA release whose behaviour the runtime follows. */
#define GS_VERSION 13000
#define GS_CB
#define GSAPI

#include "driver/calls.h"
#include "driver/graph_calls.h"
#include "driver/other_forms.h"
#include "driver/textures.h"

#endif
