/* What was cuFFT, for C and C++. The calls keep their shape under the prefix "gsfft". */
#ifndef GRAPHSHIFT_FFT_H
#define GRAPHSHIFT_FFT_H

#include "complex.h"
#include "runtime.h"

/* Programs test this to learn whether the header was included. */
#define GSFFT_H_

#define GSFFT_VER_MAJOR 12
#define GSFFT_VER_MINOR 0
#define GSFFT_VER_PATCH 0
#define GSFFT_VERSION 12000

#define GSFFT_FORWARD (-1)
#define GSFFT_INVERSE 1

typedef int gsfftHandle;
typedef float gsfftReal;
typedef double gsfftDoubleReal;
typedef gsComplex gsfftComplex;
typedef gsDoubleComplex gsfftDoubleComplex;

/* With those that only CUDA 12 has, since programs list them all. */
typedef enum gsfftResult_t {
  GSFFT_SUCCESS,
  GSFFT_INVALID_PLAN,
  GSFFT_ALLOC_FAILED,
  GSFFT_INVALID_TYPE,
  GSFFT_INVALID_VALUE,
  GSFFT_INTERNAL_ERROR,
  GSFFT_EXEC_FAILED,
  GSFFT_SETUP_FAILED,
  GSFFT_INVALID_SIZE,
  GSFFT_UNALIGNED_DATA,
  GSFFT_INCOMPLETE_PARAMETER_LIST,
  GSFFT_INVALID_DEVICE,
  GSFFT_PARSE_ERROR,
  GSFFT_NO_WORKSPACE,
  GSFFT_NOT_IMPLEMENTED,
  GSFFT_LICENSE_ERROR,
  GSFFT_NOT_SUPPORTED,
  GSFFT_MISSING_DEPENDENCY,
  GSFFT_NVRTC_FAILURE,
  GSFFT_NVJITLINK_FAILURE,
  GSFFT_NVSHMEM_FAILURE
} gsfftResult;

typedef enum gsfftType_t {
  GSFFT_C2C = 41,
  GSFFT_R2C = 42,
  GSFFT_C2R = 44,
  GSFFT_Z2Z = 105,
  GSFFT_D2Z = 106,
  GSFFT_Z2D = 108
} gsfftType;

typedef enum gsfftXtCallbackType_t {
  GSFFT_CB_LD_COMPLEX,
  GSFFT_CB_LD_COMPLEX_DOUBLE,
  GSFFT_CB_LD_REAL,
  GSFFT_CB_LD_REAL_DOUBLE,
  GSFFT_CB_ST_COMPLEX,
  GSFFT_CB_ST_COMPLEX_DOUBLE,
  GSFFT_CB_ST_REAL,
  GSFFT_CB_ST_REAL_DOUBLE,
  GSFFT_CB_UNDEFINED
} gsfftXtCallbackType;

typedef gsfftComplex (*gsfftCallbackLoadC)(void *in, size_t offset, void *info, void *shared);
typedef gsfftDoubleComplex (*gsfftCallbackLoadZ)(void *in, size_t offset, void *info, void *shared);
typedef gsfftReal (*gsfftCallbackLoadR)(void *in, size_t offset, void *info, void *shared);
typedef gsfftDoubleReal (*gsfftCallbackLoadD)(void *in, size_t offset, void *info, void *shared);
typedef void (*gsfftCallbackStoreC)(void *out, size_t offset, gsfftComplex element, void *info,
                                    void *shared);
typedef void (*gsfftCallbackStoreZ)(void *out, size_t offset, gsfftDoubleComplex element,
                                    void *info, void *shared);
typedef void (*gsfftCallbackStoreR)(void *out, size_t offset, gsfftReal element, void *info,
                                    void *shared);
typedef void (*gsfftCallbackStoreD)(void *out, size_t offset, gsfftDoubleReal element, void *info,
                                    void *shared);

/* The argument of the kernels in fft_callbacks.hpp. The first axis is the batch. */
typedef struct {
  void *routine, *info, *data, *packed;
  size_t total, counts[4], strides[4];
} gsfftCallbackPass;

GS_BEGIN_C

#define GS_FFT(name, ...) gsfftResult gsfft##name(__VA_ARGS__)
#define GS_FFT_SHAPE(shape, ...)                                                                   \
  GS_FFT(Plan##shape, gsfftHandle *made, __VA_ARGS__);                                             \
  GS_FFT(Estimate##shape, __VA_ARGS__, size_t *workBytes);                                         \
  GS_FFT_OF_PLAN(, shape, __VA_ARGS__)
#define GS_FFT_OF_PLAN(part, shape, ...)                                                           \
  GS_FFT(part##MakePlan##shape, gsfftHandle plan, __VA_ARGS__, size_t *workBytes);                 \
  GS_FFT(part##GetSize##shape, gsfftHandle plan, __VA_ARGS__, size_t *workBytes)
#define GS_FFT_LAYOUT(Size, side) Size *side##Storage, Size side##Stride, Size side##Distance
#define GS_FFT_MANY(Size)                                                                          \
  int rank, Size *lengths, GS_FFT_LAYOUT(Size, in), GS_FFT_LAYOUT(Size, out), gsfftType type,      \
      Size batch

GS_FFT_SHAPE(1d, int length, gsfftType type, int batch);
GS_FFT_SHAPE(2d, int rows, int columns, gsfftType type);
GS_FFT_SHAPE(3d, int planes, int rows, int columns, gsfftType type);
GS_FFT_SHAPE(Many, GS_FFT_MANY(int));
GS_FFT_OF_PLAN(, Many64, GS_FFT_MANY(long long));

#define GS_FFT_TYPED(name)                                                                         \
  GS_FFT(name, gsfftHandle plan, int rank, long long *lengths, GS_FFT_LAYOUT(long long, in),       \
         gsDataType inType, GS_FFT_LAYOUT(long long, out), gsDataType outType, long long batch,    \
         size_t *workBytes, gsDataType executionType)
GS_FFT_TYPED(XtMakePlanMany);
GS_FFT_TYPED(XtGetSizeMany);

GS_FFT(Create, gsfftHandle *made);
GS_FFT(Destroy, gsfftHandle plan);
GS_FFT(GetVersion, int *version);
GS_FFT(GetSize, gsfftHandle plan, size_t *workBytes);
GS_FFT(SetStream, gsfftHandle plan, gsStream_t stream);
GS_FFT(SetWorkArea, gsfftHandle plan, void *area);
GS_FFT(SetAutoAllocation, gsfftHandle plan, int isAutomatic);

GS_FFT(ExecC2C, gsfftHandle plan, gsfftComplex *in, gsfftComplex *out, int direction);
GS_FFT(ExecR2C, gsfftHandle plan, gsfftReal *in, gsfftComplex *out);
GS_FFT(ExecC2R, gsfftHandle plan, gsfftComplex *in, gsfftReal *out);
GS_FFT(ExecZ2Z, gsfftHandle plan, gsfftDoubleComplex *in, gsfftDoubleComplex *out, int direction);
GS_FFT(ExecD2Z, gsfftHandle plan, gsfftDoubleReal *in, gsfftDoubleComplex *out);
GS_FFT(ExecZ2D, gsfftHandle plan, gsfftDoubleComplex *in, gsfftDoubleReal *out);
GS_FFT(XtExec, gsfftHandle plan, void *in, void *out, int direction);

/* gsfftXtSetCallback is in fft_callbacks.hpp, and calls this. */
GS_FFT(SetCallbackKernel, gsfftHandle plan, void **routines, gsfftXtCallbackType type, void **infos,
       const void *kernel);
GS_FFT(XtClearCallback, gsfftHandle plan, gsfftXtCallbackType type);
GS_FFT(XtSetCallbackSharedSize, gsfftHandle plan, gsfftXtCallbackType type, size_t bytes);

#undef GS_FFT
#undef GS_FFT_SHAPE
#undef GS_FFT_OF_PLAN
#undef GS_FFT_LAYOUT
#undef GS_FFT_MANY
#undef GS_FFT_TYPED

GS_END_C

#endif
