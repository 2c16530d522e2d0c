// The descriptor of cuSPARSE's older calls, which cuSOLVER reads too.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_MATRIX_OPTIONS_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_MATRIX_OPTIONS_HPP

#include <graphshift/sparse.h>

struct gssparseMatDescr {
  gssparseMatrixType_t type{};
  gssparseFillMode_t fill{};
  gssparseDiagType_t diagonal{};
  gssparseIndexBase_t base{};
};

#endif
