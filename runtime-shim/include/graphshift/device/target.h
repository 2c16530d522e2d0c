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

#if defined(__INTEL_LLVM_COMPILER) && __INTEL_LLVM_COMPILER == 20250302 &&                         \
    !defined(__INTEL_PREVIEW_BREAKING_CHANGES) && !defined(GS_PLAIN_SUBMISSION)
#define GS_DETAIL_KNOWS_HANDLER 1
#endif

#if defined(GS_DETAIL_KNOWS_HANDLER) && defined(GS_DETAIL_FOR_NVIDIA)
/* In both passes. Entry points then have the form that nvcc would give them. */
#define GS_DETAIL_BARE_ENTRIES 1
#ifdef GS_DETAIL_SPIRV
#error "The flags of the target nvidia are for it alone. Beside another, add -DGS_PLAIN_SUBMISSION."
#endif
#endif

#endif
