// What was CUB's device-wide algorithms, on oneDPL, in the namespace gs::cub.
#ifndef GRAPHSHIFT_CUB_DEVICE_HPP
#define GRAPHSHIFT_CUB_DEVICE_HPP

#include "cub.hpp"

#include "device/hide_macros.inc"

#include "cub/device_reduce.hpp"
#include "cub/device_scan.hpp"
#include "cub/device_select.hpp"
#include "cub/device_sort.hpp"

#include "device/restore_macros.inc"

#endif
