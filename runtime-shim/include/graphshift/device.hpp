// The device language. What was a .cu file includes this first, in place of nvcc's implicit
// includes. It takes only the parts of SYCL that it needs, which halves a file's compile time.
#ifndef GRAPHSHIFT_DEVICE_HPP
#define GRAPHSHIFT_DEVICE_HPP

#ifndef SYCL_LANGUAGE_VERSION
#error "graphshift/device.hpp is for device code: compile this file with -fsycl"
#endif

/// Defined in what was a .cu file, in both passes, as the compiler of CUDA 13.0 would.
#define GS_DEVICE_COMPILER 1
#define GS_DEVICE_COMPILER_MAJOR 13
#define GS_DEVICE_COMPILER_MINOR 0
#define GS_DEVICE_COMPILER_BUILD 0

#include "architecture.h"

#define GS_DEVICE_ARCH_LIST GS_DETAIL_ARCH_LIST
#ifdef __SYCL_DEVICE_ONLY__
#define GS_DEVICE_ARCH GS_ARCH_LEVEL
#endif

#include "device/hide_macros.inc"

#include "device/stop.hpp"

#include "device/atomics.hpp"
#include "device/divergence.hpp"
#include "device/failures.hpp"
#include "device/fast_math.hpp"
#include "device/integer.hpp"
#include "device/math.hpp"
#include "device/ordered_atomics.hpp"
#include "device/orders.hpp"
#include "device/printf.hpp"
#include "device/rounding.hpp"
#include "device/services.hpp"
#include "device/static_locals.hpp"
#include "device/sync.hpp"
#include "device/variables.hpp"
#include "device/warp.hpp"
#include "kernel.hpp"
#include "vector_types.h"

#include <limits.h>
#include <string.h>

#include "device/restore_macros.inc"

#endif
