// Lets one SPIR-V image hold forms for several kinds of device, of which the driver compiles one.
// A fact is false unless backend/specialization.hpp sets it, so that form must be right everywhere.
#ifndef GRAPHSHIFT_DEVICE_HARDWARE_HPP
#define GRAPHSHIFT_DEVICE_HARDWARE_HPP

#include "../hardware_facts.hpp"
#include "target.h"

#ifdef GS_DETAIL_SPIRV
[[gnu::const]] __attribute__((sycl_device)) bool __spirv_SpecConstant(int id, bool otherwise);
#endif

namespace gs::detail {

[[gnu::always_inline]] inline bool holds([[maybe_unused]] hardware_fact fact) {
#if !defined(GS_DETAIL_SPIRV)
  return false;
// Code that is compiled ahead of time does not pass through the back end.
#elif __SYCL_TARGET_INTEL_GPU_PVC__ || __SYCL_TARGET_INTEL_GPU_BMG_G21__ ||                        \
    __SYCL_TARGET_INTEL_GPU_BMG_G31__ || __SYCL_TARGET_INTEL_GPU_LNL_M__
  return fact != hardware_fact::whole_warps;
#elif __SYCL_TARGET_INTEL_GPU_ACM_G10__ || __SYCL_TARGET_INTEL_GPU_ACM_G11__ ||                    \
    __SYCL_TARGET_INTEL_GPU_ACM_G12__ || __SYCL_TARGET_INTEL_GPU_PVC_VG__ ||                       \
    __SYCL_TARGET_INTEL_GPU_MTL_H__ || __SYCL_TARGET_INTEL_GPU_MTL_U__ ||                          \
    __SYCL_TARGET_INTEL_GPU_ARL_H__ || __SYCL_TARGET_INTEL_GPU_PTL_H__ ||                          \
    __SYCL_TARGET_INTEL_GPU_PTL_U__ || __SYCL_TARGET_INTEL_GPU_WCL__
  return fact == hardware_fact::intel_gpu;
#else
  return __spirv_SpecConstant(int(fact), false);
#endif
}

[[gnu::always_inline]] inline bool on_intel_gpu() { return holds(hardware_fact::intel_gpu); }

} // namespace gs::detail

#endif
