/* What was cuBLAS, for C and C++. The calls keep their shape under the prefix "gsblas". */
#ifndef GRAPHSHIFT_BLAS_H
#define GRAPHSHIFT_BLAS_H

#include "blas/calls.h"
#include "blas/handles.h"
#include "blas/older_forms.h"

#endif
