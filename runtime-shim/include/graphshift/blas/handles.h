/* Handles and their settings, and the names of statuses. */
#ifndef GRAPHSHIFT_BLAS_HANDLES_H
#define GRAPHSHIFT_BLAS_HANDLES_H

#include "elements.h"
#include "types.h"

GS_BEGIN_C

gsblasStatus_t gsblasCreate(gsblasHandle_t *handle);
gsblasStatus_t gsblasDestroy(gsblasHandle_t handle);
gsblasStatus_t gsblasGetVersion(gsblasHandle_t handle, int *version);
gsblasStatus_t gsblasSetWorkspace(gsblasHandle_t handle, void *workspace, size_t bytes);
gsblasStatus_t gsblasSetStream(gsblasHandle_t handle, gsStream_t stream);
gsblasStatus_t gsblasGetStream(gsblasHandle_t handle, gsStream_t *stream);
gsblasStatus_t gsblasSetPointerMode(gsblasHandle_t handle, gsblasPointerMode_t mode);
gsblasStatus_t gsblasGetPointerMode(gsblasHandle_t handle, gsblasPointerMode_t *mode);
gsblasStatus_t gsblasSetMathMode(gsblasHandle_t handle, gsblasMath_t mode);
gsblasStatus_t gsblasGetMathMode(gsblasHandle_t handle, gsblasMath_t *mode);
gsblasStatus_t gsblasSetAtomicsMode(gsblasHandle_t handle, gsblasAtomicsMode_t mode);
gsblasStatus_t gsblasGetAtomicsMode(gsblasHandle_t handle, gsblasAtomicsMode_t *mode);

const char *gsblasGetStatusName(gsblasStatus_t status);
const char *gsblasGetStatusString(gsblasStatus_t status);

GS_END_C

#endif
