// What the components that stand on oneMKL share.
#ifndef GRAPHSHIFT_LIBRARIES_ONEMKL_HPP
#define GRAPHSHIFT_LIBRARIES_ONEMKL_HPP

#include <graphshift/sycl.hpp>

#include <complex>
#include <memory>
#include <vector>

namespace gs::onemkl {

/// Issues `work(queue)`, which calls oneMKL.
template <class Work> gsError_t submit(gsStream_t stream, const char *name, Work work) {
  auto in_order = [work](sycl::queue &queue) mutable {
    if (queue.get_backend() == sycl::backend::ext_oneapi_cuda)
      throw sycl::exception(sycl::errc::feature_not_supported, "oneMKL needs a CPU or Intel GPU");
    // On a CPU oneMKL runs some routines at once, whatever the queue still holds.
    if (queue.get_device().is_cpu())
      queue.wait_and_throw();
    work(queue);
  };
  return gs::submit(stream, in_order, name);
}

/// False in global destructors, where SYCL must not be called, not even to free.
inline bool has_device() {
  int device = 0;
  return gsGetDevice(&device) == gsSuccess;
}

inline bool is_capturing(gsStream_t stream) {
  gsStreamCaptureStatus capture = gsStreamCaptureStatusNone;
  return gsStreamIsCapturing(stream, &capture) != gsSuccess || capture != gsStreamCaptureStatusNone;
}

/// Device memory for a piece of work. It waits for its queue before it goes.
template <class T> class scratch {
public:
  scratch(sycl::queue &queue, size_t count)
      : queue_(queue), items_(sycl::malloc_device<T>(count ? count : 1, queue)) {
    if (!items_)
      throw std::bad_alloc();
  }
  scratch(sycl::queue &queue, const std::vector<T> &values);
  scratch(const scratch &) = delete;
  ~scratch() {
    queue_.wait();
    sycl::free(items_, queue_);
  }
  T *get() const { return items_; }

private:
  sycl::queue queue_;
  T *items_;
};

template <class T> std::vector<T> download(sycl::queue &queue, const void *from, size_t count) {
  std::vector<T> values(count);
  if (count)
    queue.memcpy(values.data(), from, count * sizeof(T)).wait_and_throw();
  return values;
}

template <class T> void upload(sycl::queue &queue, void *to, const std::vector<T> &values) {
  if (!values.empty())
    queue.memcpy(to, values.data(), values.size() * sizeof(T)).wait_and_throw();
}

template <class T>
scratch<T>::scratch(sycl::queue &queue, const std::vector<T> &values)
    : scratch(queue, values.size()) {
  upload(queue, items_, values);
}

template <class T> inline constexpr bool is_complex = false;
template <class Real> inline constexpr bool is_complex<std::complex<Real>> = true;

template <class T> T conjugate_if(bool is_wanted, T value) {
  if constexpr (is_complex<T>)
    return is_wanted ? std::conj(value) : value;
  return value;
}

/// The standard type with the bytes of one of a C header.
template <class T>
using standard =
    std::conditional_t<std::is_same_v<T, float2>, std::complex<float>,
                       std::conditional_t<std::is_same_v<T, double2>, std::complex<double>, T>>;
template <class T> auto as_standard(T *items) { return reinterpret_cast<standard<T> *>(items); }
template <class T> auto as_standard(const T *items) {
  return reinterpret_cast<const standard<T> *>(items);
}

} // namespace gs::onemkl

#endif
