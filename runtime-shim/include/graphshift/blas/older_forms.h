/* The overloads that C++ has for older programs. */
#ifndef GRAPHSHIFT_BLAS_OLDER_FORMS_H
#define GRAPHSHIFT_BLAS_OLDER_FORMS_H

#include "calls.h"

#ifdef __cplusplus
extern "C++" {
namespace gs {
namespace detail {

/* For a type that nothing is computed in, a value that the calls refuse. */
inline gsblasComputeType_t compute_type_of(gsDataType type) {
  switch (type) {
  case GS_R_16F:
    return GSBLAS_COMPUTE_16F;
  case GS_R_32F:
  case GS_C_32F:
    return GSBLAS_COMPUTE_32F;
  case GS_R_64F:
  case GS_C_64F:
    return GSBLAS_COMPUTE_64F;
  case GS_R_32I:
    return GSBLAS_COMPUTE_32I;
  default:
    return gsblasComputeType_t();
  }
}

} // namespace detail
} // namespace gs

#define GS_BLAS_INT int
#define GS_BLAS_CALL(name) gsblas##name
#include "older_forms.inc"
#undef GS_BLAS_INT
#undef GS_BLAS_CALL

#define GS_BLAS_INT int64_t
#define GS_BLAS_CALL(name) gsblas##name##_64
#include "older_forms.inc"
#undef GS_BLAS_INT
#undef GS_BLAS_CALL
}
#endif

#endif
