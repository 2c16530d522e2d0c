// A transform with callbacks: a kernel loads a packed copy of the input, or stores one of the
// output.
#ifndef GRAPHSHIFT_LIBRARIES_FFT_CALLBACKS_HPP
#define GRAPHSHIFT_LIBRARIES_FFT_CALLBACKS_HPP

#include "transform.hpp"

namespace gs::fft {

struct callback {
  /// With the program's layout of this side.
  gsError_t launch(const shape &of, bool is_input, bool is_in_place, void *data,
                   gsStream_t stream) const {
    const sizes counts = of.counts(is_input);
    const layout given = of.layout_of(is_input, is_in_place);
    gsfftCallbackPass pass{routine,
                           info,
                           data,
                           packed.get(),
                           size_t(of.batch),
                           {size_t(of.batch), 1, 1, 1},
                           {size_t(given.distance)}};
    for (size_t i = 0; i < counts.size(); ++i)
      pass.total *= pass.counts[i + 1] = counts[i], pass.strides[i + 1] = given.strides[i];
    constexpr unsigned block = 128;
    void *arguments[] = {&pass};
    return gsLaunchKernel(kernel, dim3((pass.total + block - 1) / block), dim3(block), arguments,
                          shared_bytes, stream);
  }

  const void *kernel = nullptr;
  void *routine = nullptr, *info = nullptr;
  std::shared_ptr<void> packed;
  size_t shared_bytes = 0;
};

inline bool is_load(gsfftXtCallbackType type) { return type < GSFFT_CB_ST_COMPLEX; }

inline bool fits(gsfftXtCallbackType type, const shape &of) {
  const bool is_real = is_load(type) ? of.is_from_real() : of.is_to_real();
  return type >= 0 && type < GSFFT_CB_UNDEFINED && type % 4 == 2 * is_real + of.is_double();
}

struct callbacks {
  callback &of(gsfftXtCallbackType type) { return is_load(type) ? load : store; }

  /// Plans what lies between the callbacks.
  void replan(const shape &whole) {
    for (const bool is_in_place : {false, true}) {
      shape inner = whole;
      inner.in = load.kernel ? layout(whole.counts(true), 1) : whole.layout_of(true, is_in_place);
      inner.out =
          store.kernel ? layout(whole.counts(false), 1) : whole.layout_of(false, is_in_place);
      between[is_in_place] =
          load.kernel || store.kernel ? std::make_shared<transform>(inner) : nullptr;
    }
  }

  callback load, store;
  /// Out of place, and in place.
  std::shared_ptr<transform> between[2];
};

} // namespace gs::fft

#endif
