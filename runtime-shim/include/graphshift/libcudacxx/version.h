/* The release of CUB, Thrust and libcu++ whose behaviour the headers follow. */
#ifndef GRAPHSHIFT_LIBCUDACXX_VERSION_H
#define GRAPHSHIFT_LIBCUDACXX_VERSION_H

#define GS_CCCL_MAJOR_VERSION 3
#define GS_CCCL_MINOR_VERSION 0
#define GS_CCCL_PATCH_VERSION 0
#define GS_CCCL_VERSION 3000000

#endif
