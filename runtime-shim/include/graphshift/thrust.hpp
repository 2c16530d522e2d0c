// What was Thrust, on oneDPL, in the namespace gs::thrust.
#if __cplusplus < 201703L
#error "Thrust needs C++17 here: compile this file with -std=c++17"
#elif !defined(GRAPHSHIFT_THRUST_HPP)
#define GRAPHSHIFT_THRUST_HPP

/// The Thrust release whose behaviour the algorithms follow.
#define GS_THRUST_MAJOR_VERSION 3
#define GS_THRUST_MINOR_VERSION 0
#define GS_THRUST_SUBMINOR_VERSION 0
#define GS_THRUST_VERSION 300000

#include "device/hide_macros.inc"

#include "thrust/copy.hpp"
#include "thrust/elementwise.hpp"
#include "thrust/random.hpp"
#include "thrust/reductions.hpp"
#include "thrust/scans.hpp"
#include "thrust/selections.hpp"
#include "thrust/sorting.hpp"
#include "thrust/vectors.hpp"

// Programs rely on Thrust to include these.
#include <cassert>
#include <iostream>

#include "device/restore_macros.inc"

#endif
