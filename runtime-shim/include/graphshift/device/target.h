/* Which pass is being compiled. Needs no SYCL. */
#ifndef GRAPHSHIFT_DEVICE_TARGET_H
#define GRAPHSHIFT_DEVICE_TARGET_H

#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
/* In the device's pass for NVIDIA GPUs. */
#define GS_DETAIL_PTX 1
#elif defined(__SYCL_DEVICE_ONLY__) && defined(__SPIR__)
/* In the device's pass for CPUs and Intel GPUs. */
#define GS_DETAIL_SPIRV 1
#endif

#endif
