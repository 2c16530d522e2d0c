// What was cuBLAS, on oneMKL or on NVIDIA's own. It is one unit because oneMKL's headers take
// seconds to read. It has no kernels, so the device's pass reads nothing.
#ifndef __SYCL_DEVICE_ONLY__
#include "batched.hpp"
#include "factorisations.hpp"
#include "handle.hpp"
#include "level1.hpp"
#include "level2.hpp"
#include "level3.hpp"
#include "mixed.hpp"
#include "transfers.hpp"
#endif
