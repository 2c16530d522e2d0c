// A planned transform, and how oneMKL computes it.
#ifndef GRAPHSHIFT_LIBRARIES_FFT_TRANSFORM_HPP
#define GRAPHSHIFT_LIBRARIES_FFT_TRANSFORM_HPP

#include "../onemkl.hpp"

#include <graphshift/fft.h>
#include <oneapi/mkl/dft.hpp>

#include <mutex>
#include <optional>

namespace gs::fft {

namespace dft = oneapi::mkl::dft;

using integer = std::int64_t;
using sizes = std::vector<integer>;

/// Where one side's elements lie, counted in elements.
struct layout {
  layout(const sizes &storage, integer stride) : strides(storage.size()) {
    for (size_t i = storage.size(); i-- > 0; stride *= storage[i])
      strides[i] = stride;
    distance = stride;
  }
  bool operator==(const layout &other) const {
    return strides == other.strides && distance == other.distance;
  }

  sizes strides;
  /// From one transform of a batch to the next.
  integer distance;
};

struct shape {
  bool is_double() const { return type >= GSFFT_Z2Z; }
  bool is_from_real() const { return type == GSFFT_R2C || type == GSFFT_D2Z; }
  bool is_to_real() const { return type == GSFFT_C2R || type == GSFFT_Z2D; }
  bool is_real() const { return is_from_real() || is_to_real(); }

  /// The elements of a side along each dimension.
  sizes counts(bool is_input) const {
    sizes all = lengths;
    if (is_input ? is_to_real() : is_from_real())
      all.back() = all.back() / 2 + 1;
    return all;
  }

  /// Without a layout of the program's, real rows in place have room for the complex ones.
  layout layout_of(bool is_input, bool is_in_place) const {
    if (const auto &given = is_input ? in : out)
      return *given;
    sizes storage = counts(is_input);
    if (is_in_place && (is_input ? is_from_real() : is_to_real()))
      storage.back() = 2 * (storage.back() / 2 + 1);
    return {storage, 1};
  }

  sizes lengths;
  gsfftType type;
  integer batch;
  std::optional<layout> in, out;
};

/// The work of calls shares this with their plan, and so outlives it.
class transform : public shape {
public:
  explicit transform(shape planned) : shape(std::move(planned)) {}

  void run(sycl::queue &queue, void *from, void *to, bool is_forward) {
    const std::lock_guard lock(mutex_);
    if (is_double())
      is_real() ? run<double, dft::domain::REAL>(queue, from, to, is_forward)
                : run<double, dft::domain::COMPLEX>(queue, from, to, is_forward);
    else
      is_real() ? run<float, dft::domain::REAL>(queue, from, to, is_forward)
                : run<float, dft::domain::COMPLEX>(queue, from, to, is_forward);
  }

private:
  /// oneMKL fixes these when a descriptor is committed, and cuFFT at each call.
  struct committed {
    ~committed() { queue.wait(); }
    sycl::queue queue;
    bool is_in_place, is_forward;
    std::shared_ptr<void> descriptor;
  };

  /// oneMKL works in place only if the two sides' rows start at the same bytes.
  bool lines_up(layout signal, layout spectrum) const {
    if (is_real()) {
      if (signal.strides.back() != 1 || spectrum.strides.back() != 1)
        return false;
      for (size_t i = 0; i + 1 < lengths.size(); ++i)
        spectrum.strides[i] *= 2;
      spectrum.distance *= 2;
    }
    return batch == 1 ? signal.strides == spectrum.strides : signal == spectrum;
  }

  integer input_span(const layout &input) const {
    integer last = (batch - 1) * input.distance;
    const sizes all = counts(true);
    for (size_t i = 0; i < all.size(); ++i)
      last += (all[i] - 1) * input.strides[i];
    return last + 1;
  }

  template <class Descriptor>
  void configure(Descriptor &it, layout signal, layout spectrum, bool overwrites) const {
    using parameter = dft::config_param;
    // The first number is an offset.
    signal.strides.insert(signal.strides.begin(), 0);
    spectrum.strides.insert(spectrum.strides.begin(), 0);
    it.set_value(parameter::PLACEMENT,
                 overwrites ? dft::config_value::INPLACE : dft::config_value::NOT_INPLACE);
    it.set_value(parameter::FWD_STRIDES, signal.strides);
    it.set_value(parameter::BWD_STRIDES, spectrum.strides);
    if (batch > 1) {
      it.set_value(parameter::NUMBER_OF_TRANSFORMS, batch);
      it.set_value(parameter::FWD_DISTANCE, signal.distance);
      it.set_value(parameter::BWD_DISTANCE, spectrum.distance);
    }
  }

  template <class Real, dft::domain Domain>
  void run(sycl::queue &queue, void *from, void *to, bool is_forward) {
    using descriptor =
        dft::descriptor<sizeof(Real) == 8 ? dft::precision::DOUBLE : dft::precision::SINGLE,
                        Domain>;
    using bin = std::complex<Real>;
    using sample = std::conditional_t<Domain == dft::domain::REAL, Real, bin>;
    const bool is_in_place = from == to;
    const layout signal = layout_of(is_forward, is_in_place),
                 spectrum = layout_of(!is_forward, is_in_place);
    const bool overwrites = is_in_place && lines_up(signal, spectrum);

    auto found = std::find_if(descriptors_.begin(), descriptors_.end(), [&](const auto &it) {
      return it->queue == queue && it->is_in_place == is_in_place && it->is_forward == is_forward;
    });
    if (found == descriptors_.end()) {
      const auto made = std::make_shared<descriptor>(lengths);
      configure(*made, signal, spectrum, overwrites);
      made->commit(queue);
      found = descriptors_.emplace(found, new committed{queue, is_in_place, is_forward, made});
    }
    descriptor &plan = *static_cast<descriptor *>((*found)->descriptor.get());

    std::optional<onemkl::scratch<char>> input;
    if (is_in_place && !overwrites) {
      const size_t bytes =
          is_forward ? input_span(signal) * sizeof(sample) : input_span(spectrum) * sizeof(bin);
      queue.memcpy(input.emplace(queue, bytes).get(), from, bytes).wait_and_throw();
      from = input->get();
    }
    if (overwrites)
      is_forward ? dft::compute_forward(plan, static_cast<sample *>(to))
                 : dft::compute_backward(plan, static_cast<sample *>(to));
    else if (is_forward)
      dft::compute_forward(plan, static_cast<sample *>(from), static_cast<bin *>(to));
    else
      dft::compute_backward(plan, static_cast<bin *>(from), static_cast<sample *>(to));
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<committed>> descriptors_;
};

} // namespace gs::fft

#endif
