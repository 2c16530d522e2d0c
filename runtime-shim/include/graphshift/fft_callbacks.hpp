// cuFFT's callbacks. A device function's address is valid only in its own device link, so the
// kernels that call them are compiled with the program.
#ifndef GRAPHSHIFT_FFT_CALLBACKS_HPP
#define GRAPHSHIFT_FFT_CALLBACKS_HPP

#include "device.hpp"
#include "fft.h"

namespace gs::detail {

template <class Element, bool Stores> void fft_callback_kernel(gsfftCallbackPass pass) {
  GS_KERNEL_USING(gs::dynamic_shared_memory, (pass), fft_callback_kernel<Element, Stores>);
  const size_t index = size_t(gs::blockIdx().x) * gs::blockDim().x + gs::threadIdx().x;
  if (index >= pass.total)
    return;
  size_t offset = 0, rest = index;
  for (int axis = 3; axis >= 0; rest /= pass.counts[axis--])
    offset += rest % pass.counts[axis] * pass.strides[axis];
  Element &packed = static_cast<Element *>(pass.packed)[index];
  void *const shared = gs::dynamic_shared<char>();
  if constexpr (Stores)
    reinterpret_cast<void (*)(void *, size_t, Element, void *, void *)>(pass.routine)(
        pass.data, offset, packed, pass.info, shared);
  else
    packed = reinterpret_cast<Element (*)(void *, size_t, void *, void *)>(pass.routine)(
        pass.data, offset, pass.info, shared);
}

} // namespace gs::detail

static inline gsfftResult gsfftXtSetCallback(gsfftHandle plan, void **routines,
                                             gsfftXtCallbackType type, void **infos) {
  using gs::detail::fft_callback_kernel;
  void (*const kernels[])(gsfftCallbackPass) = {
      fft_callback_kernel<gsfftComplex, false>, fft_callback_kernel<gsfftDoubleComplex, false>,
      fft_callback_kernel<float, false>,        fft_callback_kernel<double, false>,
      fft_callback_kernel<gsfftComplex, true>,  fft_callback_kernel<gsfftDoubleComplex, true>,
      fft_callback_kernel<float, true>,         fft_callback_kernel<double, true>};
  return gsfftSetCallbackKernel(
      plan, routines, type, infos,
      reinterpret_cast<const void *>(kernels[unsigned(type) % GSFFT_CB_UNDEFINED]));
}

#endif
