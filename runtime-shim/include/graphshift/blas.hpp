// The header of code that release 0.1.0 migrated: blas.h, with that release's sizes and oneMKL's
// names.
#ifndef GRAPHSHIFT_BLAS_HPP
#define GRAPHSHIFT_BLAS_HPP

#include "blas/wide_names.h"

#ifdef SYCL_LANGUAGE_VERSION
#include "device/hide_macros.inc"

#include "sycl.hpp"

#include <oneapi/mkl/blas.hpp>

#include <complex>
#include <cstdio>
#include <memory>

#include "device/restore_macros.inc"
#endif

#endif
