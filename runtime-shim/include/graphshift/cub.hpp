// What was CUB's thread, warp and block level, in the namespace gs::cub. It needs no library beyond
// SYCL; the device-wide algorithms are in cub_device.hpp.
#ifndef GRAPHSHIFT_CUB_HPP
#define GRAPHSHIFT_CUB_HPP

/// The CUB release whose behaviour this follows.
#define GS_CUB_MAJOR_VERSION 3
#define GS_CUB_MINOR_VERSION 0
#define GS_CUB_SUBMINOR_VERSION 0
#define GS_CUB_VERSION 300000

#include "device.hpp"
#include "libcudacxx/version.h"

#include "device/hide_macros.inc"

#include "cub/block_items.hpp"
#include "cub/block_reduce.hpp"
#include "cub/block_scan.hpp"
#include "cub/block_sort.hpp"
#include "cub/host.hpp"
#include "cub/warp.hpp"

// Programs rely on CUB to include these.
#include <cfloat>
#include <iostream>

#include "device/restore_macros.inc"

#endif
