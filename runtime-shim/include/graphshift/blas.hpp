// What was cuBLAS, on oneMKL. The calls keep their shape under the prefix "gsblas".
#ifndef GRAPHSHIFT_BLAS_HPP
#define GRAPHSHIFT_BLAS_HPP

#if !defined(__cplusplus) || !defined(SYCL_LANGUAGE_VERSION)
#error "graphshift/blas.hpp calls oneMKL: compile this file as C++, with -fsycl"
#endif

#include "device/hide_macros.inc"

#include "blas/batched.hpp"
#include "blas/handle.hpp"
#include "blas/level1.hpp"
#include "blas/level2.hpp"
#include "blas/level3.hpp"
#include "blas/mixed.hpp"
#include "blas/transfers.hpp"

#include "device/restore_macros.inc"

#endif
