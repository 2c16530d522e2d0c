// Stands in for the runtime's header, for migrations. The guards' own header is the real one.
#pragma once

#include "../fibres.hpp"

#include <type_traits>

const bool judge::threads_drop_out = false;

#define GS_DETAIL_PLACE int place = 0
#define GS_GLOBAL
#define GS_KERNEL(...)
#define GS_KERNEL_USING(...)
#define GS_SHARED(...) ::judge::shared<__VA_ARGS__>([] {})

namespace judge {

template <class T, class Place> T &shared(Place) {
  static T variable;
  return variable;
}

} // namespace judge

namespace gs {

inline uint3 threadIdx() { return judge::thread_index; }
inline uint3 blockIdx() { return judge::block_index; }
inline dim3 blockDim() { return judge::threads; }

inline void syncthreads() { judge::barrier(false); }
inline int syncthreads_count(int vote) { return judge::barrier(vote); }
inline int syncthreads_or(int vote, int = 0) { return judge::barrier(vote) != 0; }
inline int syncthreads_and(int vote) { return judge::barrier(!vote) == 0; }

} // namespace gs

// The barriers above replace those that need SYCL.
#define GRAPHSHIFT_DEVICE_SYNC_HPP
#include <graphshift/device/divergence.hpp>
#include <graphshift/unmigrated.h>
